"""Record a sweep's metrics, and check later that they have not drifted."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import pandas as pd

from harness.catalog.registry import names_a_file, workspace_folder
from harness.commands.check import reports
from harness.commands.check.baseline import COLUMNS, Baseline, Key
from harness.commands.check.drift import Check
from harness.commands.check.settings import BaselineSettings, CheckSettings
from harness.commands.check.today import run_again, stored
from harness.commands.result import Result
from harness.commands.run.analysis import run_sweep
from harness.errors import InputError, suggest
from harness.progress import Progress, silent
from harness.results.folders import check_destination, results_folder, write_text
from harness.results.ownership import sealed
from harness.settings.base import Origin
from harness.settings.files import BUILT_IN, PRIMARY
from harness.settings.repeat import command_line


def baseline_path(settings: BaselineSettings | CheckSettings) -> Path:
    return settings.baseline or (settings.workspace or Path()) / "results" / "baseline.csv"


@dataclass(frozen=True)
class Recorded:
    """A baseline that was written."""

    path: Path
    result: Result
    """The sweep that it records."""
    baseline: Baseline = field(repr=False)


def record_baseline(settings: BaselineSettings, progress: Progress = silent) -> Recorded:
    """Sweep and write the baseline. An incomplete one is not written."""
    check_destination(settings.out, settings.overwrite)
    path = baseline_path(settings)
    if path.is_dir() or (path.exists() and not _is_replaceable(path)):
        raise InputError("it is not a baseline file", file=path, fix="set baseline= to a new file")
    result = run_sweep(settings, progress)
    if errors := result.run["errors"]:
        raise InputError(f"{errors[0]}\n  No baseline was written.")
    # The baseline moves with its workspace, so files are named from there.
    workspace = workspace_folder(settings.workspace)
    portable = _with_files(
        result.run["settings"], lambda file: os.path.relpath(Path(file).expanduser(), workspace)
    )
    baseline = Baseline.of(replace(result.record, run=result.run | {"settings": portable}))
    if not baseline.rows:
        raise InputError(
            "no cell has an estimate, so no baseline was written",
            fix="run the sweep with the same settings, and read the reasons in cells.csv",
        )
    if settings.out is not None:
        result.write(settings)
    write_text(path, baseline.to_csv())
    return Recorded(path, result, baseline)


@dataclass(frozen=True, repr=False)
class Checked:
    """What a check found."""

    check: Check
    errors: list[str]
    """Cohorts that are there but can't be read: bad input, not drift."""
    folder: Path
    """It holds check.md and check.xml."""
    accept: str | None
    """The command that would record today's numbers, if a baseline file met a new run."""

    @property
    def passed(self) -> bool:
        """Whether nothing drifted or was lost, and every cohort that is here could be read."""
        return self.check.passed and not self.errors

    @property
    def findings(self) -> pd.DataFrame:
        """One row for each metric that drifted, was lost or excused, or is new."""
        rows = [(f.status, *f.key, f.column, f.old, f.new, f.cause) for f in self.check.findings]
        return pd.DataFrame(rows, columns=["status", *Key._fields, "column", "old", "new", "cause"])

    def __repr__(self) -> str:
        return "\n".join([reports.verdict(self.check), *self.errors])


def check_baseline(settings: CheckSettings, progress: Progress = silent) -> Checked:
    """Sweep with the recorded settings, compare, and write ``check.xml`` and ``check.md``."""
    folder = settings.out or results_folder(settings.workspace) / "check"
    reports.refuse_users_files(folder)
    path = baseline_path(settings)
    old = Baseline.read(path)
    if not old.rows:
        raise InputError("it holds no metric", file=path, fix="record it again")
    metrics = {"default", *(key.metric for key in old.rows)}
    for name in settings.tolerance:
        if not any(fnmatchcase(metric, name) for metric in metrics):
            cause = f"the baseline has no metric {name}"
            raise InputError(cause, place="tolerance=", fix=suggest(name, metrics))
    recorded = _with_files(old.settings, lambda file: str((settings.workspace or Path()) / file))
    recorded = {"optional": _lacking_then(old)} | recorded | {"workspace": settings.workspace}
    if settings.against is not None:
        today = stored(old, settings.against)
    else:
        today = run_again(old, recorded | {"jobs": settings.jobs}, progress)
    excused = {
        id_
        for id_ in today.gone
        if any(id_ == each or fnmatchcase(id_, each) for each in settings.allow_missing)
    }
    check = Check(old, today, settings.tolerance, excused)
    write_text(folder / "check.xml", sealed(reports.junit(check)))
    write_text(folder / "check.md", sealed(reports.markdown(check)))
    can_accept = settings.against is None and not path.is_dir()
    accept = _recording_command(recorded, settings) if can_accept else None
    return Checked(check, list(dict.fromkeys(today.errors.values())), folder, accept)


def _lacking_then(old: Baseline) -> list[str] | None:
    """Work out ``optional`` for a baseline that has none, from the names that gave it no rows."""
    had = {(f"{key.kind}s", key.signature or key.cohort) for key in old.facts}
    lacking = [
        setting
        for setting in ("cohorts", "signatures")
        for name in old.settings.get(setting, ())
        if not names_a_file(name) and (setting, name) not in had and not set(name) & set("*?[")
    ]
    return lacking or None


def _recording_command(recorded: dict[str, Any], settings: CheckSettings) -> str:
    again = BaselineSettings(**recorded, baseline=settings.baseline)
    # The recorded settings are complete, so the workspace's own primary config must add none.
    if (workspace_folder(settings.workspace) / "conf" / f"{PRIMARY}.yaml").exists():
        again.with_origin(Origin(flags={"config_name": BUILT_IN}))
    return command_line("baseline", again)


def _with_files(settings: dict[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    """The settings, with the paths among ``signatures``, ``cohorts`` and ``reference`` changed."""
    reference = settings.get("reference")
    if reference and names_a_file(reference):
        settings = settings | {"reference": change(reference)}
    return settings | {
        name: [change(each) if names_a_file(each) else each for each in settings[name]]
        for name in ("signatures", "cohorts")
        if settings.get(name)
    }


def _is_replaceable(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(100_000)
    return not start or ",".join(COLUMNS[:6]).encode() in start
