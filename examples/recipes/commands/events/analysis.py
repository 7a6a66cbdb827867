"""Count each cohort's events."""

from dataclasses import replace

from harness.commands.events.settings import EventsSettings
from harness.commands.events.tables import COUNTS
from harness.commands.result import Result
from harness.data.cohort import Cohort
from harness.evaluation.inputs import gather
from harness.evaluation.patients import Patients
from harness.evaluation.selection import select
from harness.progress import Progress
from harness.reasons import NotAnalysable
from harness.results.table import Part


def run_events(settings: EventsSettings, progress: Progress) -> Result:
    selection = replace(select(settings), signatures=[])
    inputs = gather(selection, settings, progress=progress, needs_signature=False)
    counts = COUNTS.frame(_count(cohort, settings) for cohort in inputs.cohorts.values())
    return Result.of("events", settings, inputs, {"counts": counts})


def _count(cohort: Cohort, settings: EventsSettings) -> Part:
    try:
        follow_up = Patients.choose(cohort, settings.endpoint, settings.subset).follow_up
    except NotAnalysable as error:
        return {"cohort": cohort.id, "reason": error.reason}
    events, _ = follow_up.cases_and_controls(settings.within)
    return {"cohort": cohort.id, "n": follow_up.n, "events": events}
