"""The numbers that a baseline is compared with, and why any recorded input has none."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.catalog.cohort import CohortSpec
from harness.catalog.registry import Catalog, Registry, names_a_file
from harness.commands.check.baseline import INPUTS, Baseline, Key
from harness.commands.check.drift import Today
from harness.commands.check.other_commands import OTHER_COMMANDS
from harness.commands.run.analysis import evaluate, prepare
from harness.commands.run.settings import SweepSettings
from harness.data.assembly.files import named_paths
from harness.data.downloads.reference import fetch_command
from harness.data.portals.local import is_on_disk
from harness.errors import NothingToDo
from harness.evaluation.overlap import names_cohort
from harness.evaluation.repeats import without_repeats
from harness.evaluation.selection import find_series, select
from harness.progress import Progress

_NAMES = {
    "signature": "signature {0.signature}",
    "cohort": "cohort {0.cohort}",
    "fit": "fit of {0.signature} on {0.cohort}",
}


def stored(old: Baseline, path: Path) -> Today:
    """Take the numbers of a result folder."""
    new = Baseline.read(path)
    absent = {key: f"{path} lacks the {_NAMES[key.kind].format(key)}" for key in old.lacking(new)}
    gone = {key.cohort for key in absent} - {key.cohort for key in new.facts}
    return Today(new, absent=absent, gone=gone)


def run_again(old: Baseline, recorded: dict[str, Any], progress: Progress) -> Today:
    """Run with the recorded settings. What is gone is for the check to report, and is no error."""
    catalog, stopped = Catalog.open(recorded["workspace"]), None
    named = [*(recorded.get("signatures") or ()), recorded.get("reference") or ""]
    signatures = {*catalog.signatures, *(Path(file).stem for file in _files_among(named))}
    if old.command:
        today = _run_other_command(*old.command, recorded, progress)
    else:
        try:
            today = _sweep(old, SweepSettings(**recorded), catalog, signatures, progress)
        except NothingToDo as error:
            facts = {key: value for key, value in old.facts.items() if key.kind not in INPUTS}
            today, stopped = Today(Baseline(facts, {})), f"nothing could be run: {error.cause}"

    lacking, cohorts = old.lacking(today.baseline), dict(catalog.cohorts)
    for file in _files_among(recorded.get("cohorts") or ()):
        cohorts[Path(file).stem] = catalog.cohorts.select(file)[0]
    ids = {*today.errors, *(key.cohort for key in lacking if key.cohort)}
    gone = {id_: why for id_ in ids if (why := _why_gone(cohorts.get(id_)))}
    faults = dict.fromkeys(today.errors, "can't be read") | gone
    unfitted = {key.signature for key in lacking if key.cohort in faults}

    def cause(key: Key) -> str:
        if key.cohort in faults:
            what = "data of the fit_on cohort" if key.kind == "fit" else "cohort data of"
            return f"the {what} {key.cohort} {faults[key.cohort]}"
        if key.kind == "signature" and key.signature not in signatures:
            return f"the signature file of {key.signature} is missing"
        if key.kind == "fit" or (key.kind == "signature" and key.signature in unfitted):
            return ""  # of a signature and its fit, the other has the cause
        return (
            stopped or f"the recorded settings no longer select the {_NAMES[key.kind].format(key)}"
        )

    errors = {id_: error for id_, error in today.errors.items() if id_ not in gone}
    return replace(today, errors=errors, absent={key: cause(key) for key in lacking}, gone=gone)


def _why_gone(spec: CohortSpec | None) -> str | None:
    if spec and not is_on_disk(spec):
        return f"has not been fetched (to get it: {fetch_command(spec.id, key='cohorts')})"
    is_there = spec and (spec.survset or all(path.exists() for path in named_paths(spec)))
    return None if is_there else "is missing"


def _run_other_command(
    name: str, given: dict[str, Any], recorded: dict[str, Any], progress: Progress
) -> Today:
    model, analysis, as_sweep = OTHER_COMMANDS[name]
    here = ("workspace", "signatures", "cohorts", "optional", "jobs")
    given = given | {key: recorded.get(key) for key in here}
    known = {key: value for key, value in given.items() if key in model.declared()}
    record = analysis(model(**known), progress).record
    failed = [id_ for id_, cohort in record.run["cohorts"].items() if "hash" not in cohort]
    errors = dict.fromkeys(failed, "\n".join(record.run["errors"]))
    return Today(Baseline.of(as_sweep(record)), errors=errors)


def _sweep(
    old: Baseline,
    settings: SweepSettings,
    catalog: Catalog,
    signatures: set[str],
    progress: Progress,
) -> Today:
    cohorts = settings.cohorts
    if cohorts and settings.may_lack("cohorts"):
        cohorts = tuple(find_series(cohorts, catalog.cohorts)[0])
    settings = settings.replace(
        signatures=_still_there(catalog.signatures, settings.signatures),
        cohorts=_still_there(catalog.cohorts, cohorts),
        reference=settings.reference if _is_there(settings.reference, signatures) else None,
    )
    selection = select(settings)
    known = selection.known_cohorts.values()
    can_be_fitted = [
        each
        for each in selection.signatures
        if not each.fit_on or any(names_cohort(each.fit_on, spec) for spec in known)
    ]
    selection = replace(selection, signatures=can_be_fitted)
    selection = without_repeats(selection, keep={key.signature for key in old.facts})
    inputs, plan = prepare(selection, settings, progress, strict=False)
    record = evaluate(inputs, plan, settings, progress)
    cells = record.tables["cells"]
    empty = cells.loc[cells["estimate"].isna(), ["signature", "cohort", "metric", "reason"]]
    reasons = {(s, c, metric): reason for s, c, metric, reason in empty.to_numpy().tolist()}
    errors = {id_: str(error) for id_, error in inputs.failures.items()}
    return Today(Baseline.of(record), reasons, errors)


def _is_there(reference: str | None, signatures: set[str]) -> bool:
    return reference is not None and (reference in signatures or bool(_files_among([reference])))


def _files_among(names: Iterable[str]) -> list[str]:
    return [name for name in names if names_a_file(name) and Path(name).is_file()]


def _still_there(
    registry: Registry[Any], patterns: tuple[str, ...] | None
) -> tuple[str, ...] | None:
    if patterns is None:
        return None
    if kept := tuple(each for each in patterns if registry.ids(each) or Path(each).is_file()):
        return kept
    raise NothingToDo(f"no {registry.noun} is left")
