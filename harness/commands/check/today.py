"""The numbers that a baseline is compared with, and why any recorded input has none."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable, Mapping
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


def stored(old: Baseline, path: Path) -> Today:
    """Take the numbers of a result folder."""
    new = Baseline.read(path)
    absent = {key: f"{path} lacks the {_name(key)}" for key in old.lacking(new)}
    gone = {key.cohort for key in absent} - {key.cohort for key in new.facts}
    return Today(new, absent=absent, gone=gone)


def run_again(old: Baseline, recorded: dict[str, Any], progress: Progress) -> Today:
    """Run with the recorded settings. What is gone is for the check to report, and is no error."""
    catalog, stopped = Catalog.open(recorded["workspace"]), None
    named = [*(recorded.get("signatures") or ()), recorded.get("reference") or ""]
    signatures = _with_files(catalog.signatures, named)
    cohorts = _with_files(catalog.cohorts, recorded.get("cohorts") or ())
    if old.command:
        today = _run_other_command(*old.command, recorded, progress)
    else:
        reference = recorded["reference"] if recorded.get("reference") in signatures else None
        settings = SweepSettings(**recorded | {"reference": reference})
        try:
            today = _sweep(old, settings, catalog, progress)
        except NothingToDo as error:
            facts = {key: value for key, value in old.facts.items() if key.kind not in INPUTS}
            today, stopped = Today(Baseline(facts, {})), f"nothing could be run: {error.cause}"

    def fault(id_: str, what: str = "data of the fit_on cohort") -> str:
        why = _why_gone(cohorts.get(id_)) or ("can't be read" if id_ in today.errors else None)
        return f"the {what} {id_} {why}" if why else ""

    def cause(key: Key) -> str:
        otherwise = stopped or "the recorded settings no longer select the " + _name(key)
        if key.kind == "fit":
            return fault(key.cohort)
        if key.kind == "cohort":
            return fault(key.cohort, "cohort data of") or otherwise
        if key.signature not in signatures:
            return f"the signature file of {key.signature} is missing"
        # The baseline may be from before the signature had a fit_on.
        fit_on = signatures[key.signature].fit_on
        return (fit_on and fault(_id_of(fit_on, cohorts) or fit_on)) or otherwise

    absent = {key: cause(key) for key in old.lacking(today.baseline)}
    ids = {*today.errors, *(key.cohort for key in absent if key.cohort)}
    gone = {id_ for id_ in ids if _why_gone(cohorts.get(id_))}
    errors = {id_: error for id_, error in today.errors.items() if id_ not in gone}
    return replace(today, errors=errors, absent=absent, gone=gone)


def _with_files(registry: Registry[Any], names: Iterable[str]) -> Mapping[str, Any]:
    """Add the entries that are named by the path of a file, under that and under their id."""
    files = [name for name in names if names_a_file(name) and Path(name).is_file()]
    own = {key: registry.select(file)[0] for file in files for key in (file, Path(file).stem)}
    return ChainMap(own, registry)  # type: ignore[arg-type]


def _id_of(name: str, cohorts: Mapping[str, CohortSpec]) -> str | None:
    if name in cohorts:
        return name
    return next((spec.id for spec in cohorts.values() if names_cohort(name, spec)), None)


def _name(key: Key) -> str:
    if key.kind == "fit":
        return f"fit of {key.signature} on {key.cohort}"
    return f"{key.kind} {key.signature or key.cohort}"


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


def _sweep(old: Baseline, settings: SweepSettings, catalog: Catalog, progress: Progress) -> Today:
    cohorts = settings.cohorts
    if cohorts and settings.may_lack("cohorts"):
        cohorts = tuple(find_series(cohorts, catalog.cohorts)[0])
    settings = settings.replace(
        signatures=_still_there(catalog.signatures, settings.signatures),
        cohorts=_still_there(catalog.cohorts, cohorts),
    )
    selection = select(settings)
    known = selection.known_cohorts
    can_be_fitted = [s for s in selection.signatures if not s.fit_on or _id_of(s.fit_on, known)]
    selection = replace(selection, signatures=can_be_fitted)
    selection = without_repeats(selection, keep={key.signature for key in old.facts})
    inputs, plan = prepare(selection, settings, progress, strict=False)
    record = evaluate(inputs, plan, settings, progress)
    cells = record.tables["cells"]
    empty = cells.loc[cells["estimate"].isna(), ["signature", "cohort", "metric", "reason"]]
    reasons = {(s, c, metric): reason for s, c, metric, reason in empty.to_numpy().tolist()}
    errors = {id_: str(error) for id_, error in inputs.failures.items()}
    return Today(Baseline.of(record), reasons, errors)


def _still_there(
    registry: Registry[Any], patterns: tuple[str, ...] | None
) -> tuple[str, ...] | None:
    if patterns is None:
        return None
    if kept := tuple(each for each in patterns if registry.ids(each) or Path(each).is_file()):
        return kept
    raise NothingToDo(f"no {registry.noun} is left")
