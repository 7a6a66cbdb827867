"""The cohort of ``expression=``, which has no file of its own."""

from dataclasses import replace
from pathlib import Path

from harness.commands.add.cohorts.frames import cohort_of_data
from harness.commands.add.cohorts.proposal import propose_cohort
from harness.commands.add.ids import cohort_name, id_from
from harness.commands.add.questions import Findings, Unsure
from harness.commands.add.settings import AddSettings
from harness.commands.score.settings import GivenFrame
from harness.data.cohort import Cohort
from harness.data.downloads.download import Downloader


def cohort_of_matrix(given: Path | GivenFrame, scale: str | None) -> Cohort:
    """Make a cohort of a matrix alone. Its scale is found as ``add`` finds it, or asked for."""
    if isinstance(given, GivenFrame):
        return cohort_of_data(
            given.id, given.frame, {"scale": scale, "endpoints": {}}, "give scale="
        )
    unwritten = given.absolute().with_name(f"{id_from(cohort_name(given) or GivenFrame.id)}.yaml")
    settings = AddSettings(expression=given, scale=scale, endpoint="none", probes="none")
    findings = Findings()
    try:
        cohort, _ = propose_cohort(settings, unwritten, Downloader(False, None), findings)
    except Unsure as unsure:
        unsure.fix = "give scale= here; for any other setting, use add and then score cohorts=ID"
        raise
    notes = tuple(f"{reason}." for reason in findings.reasons)
    return replace(cohort, spec=cohort.spec.model_copy(update={"file": None}), notes=notes)
