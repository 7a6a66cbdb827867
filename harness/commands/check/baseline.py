"""A sweep's metrics with the settings and inputs behind them, as one CSV file to commit.

The first column says what a row is. Rows are sorted and hold no patient's data, so that the file
can be public and its diffs read.
"""

from __future__ import annotations

import csv
import json
import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from harness.catalog.registry import names_a_file
from harness.commands.check.other_commands import OTHER_COMMANDS
from harness.errors import InputError
from harness.results.csv_files import as_text, csv_line, from_text
from harness.results.record import Record, refuse_newer_format
from harness.settings.common import MetricSettings

FORMAT = 1
CELL, POOL = "cell", "pool"
NUMBERS = (
    *("estimate", "se", "ci_low", "ci_high", "p", "n", "events", "coverage"),
    *("re_estimate", "tau2", "p_random", "rank", "behind_leader", "p_leader", "full_estimate"),
    *("p_best", "rank_low", "rank_high"),
)
_HASH_DIGITS = 16
_DEFAULTS = MetricSettings().as_plain()
_NOT_RECORDED = ("workspace", "study", "jobs")


class Key(NamedTuple):
    """What a row is about. In a pool's row, cohort is the cancer and endpoint the outcome."""

    kind: str
    signature: str = ""
    cohort: str = ""
    endpoint: str = ""
    metric: str = ""


RULES = Key("version", metric="rules")
"""The edition of the rules for overlap, pools and ranks. The first did not record it."""
OVERLAP_FACTS = ("year", "released", "copies")
"""The kinds of fact that only today's rules for overlap read."""
INPUTS = ("signature", "fit", "cohort")
"""The kinds of fact that hold the hash of an input."""
COLUMNS = (*Key._fields, "value", *NUMBERS)


class Row(NamedTuple):
    """``value`` is a cell's overlap or a pool's cohorts. ``numbers`` has no empty ones."""

    value: str
    numbers: dict[str, float]


@dataclass(frozen=True)
class Baseline:
    """``facts`` are the settings, versions and hashes; ``rows`` the cells and pools."""

    facts: dict[Key, str]
    rows: dict[Key, Row]
    columns: Collection[str] = NUMBERS
    """Those that the release which wrote it had."""
    command: tuple[str, dict[str, Any]] | None = None
    """The name and the settings of the command that it was taken from, if not from a sweep."""

    @property
    def settings(self) -> dict[str, Any]:
        return {key.metric: json.loads(v) for key, v in self.facts.items() if key.kind == "setting"}

    @property
    def reference(self) -> str | None:
        """The reference's id, wherever its file lies."""
        name = self.settings.get("reference")
        return Path(name).stem if name and names_a_file(name) else name

    def listed(self, kind: str, cohort: str) -> list[Any]:
        """Give a cohort's ``copies``, or its ``links``: cancer, accession, and then neighbours."""
        return json.loads(self.facts.get(Key(kind, cohort=cohort), "[]"))

    def lacking(self, other: Baseline) -> list[Key]:
        """List the inputs that the other one does not have."""
        return [key for key in self.facts if key.kind in INPUTS and key not in other.facts]

    @classmethod
    def of(cls, record: Record) -> Baseline:
        rows = {}
        pools = record.tables["leaderboard"].rename(
            columns={"cancer": "cohort", "outcome": "endpoint", "pooled_cohorts": "value"}
        )
        cells = record.tables["cells"].rename(columns={"overlap": "value"})
        for kind, table in ((CELL, cells), (POOL, pools)):
            names = [name for name in NUMBERS if name in table]
            table = table.loc[table["estimate"].notna(), [*Key._fields[1:], "value", *names]]
            for signature, cohort, endpoint, metric, value, *numbers in table.to_numpy().tolist():
                known = {n: _rounded(x) for n, x in zip(names, numbers, strict=True) if x == x}
                rows[Key(kind, signature, cohort, endpoint, metric)] = Row(value, known)
        columns = [name for name in NUMBERS if name in cells or name in pools]
        return cls(_facts(record.run), rows, columns)

    def to_csv(self) -> str:
        lines = [COLUMNS, _fields(Key("format"), Row(str(FORMAT), {}))]
        lines += [_fields(key, Row(value, {})) for key, value in self.facts.items()]
        lines += [_fields(key, self.rows[key]) for key in sorted(self.rows)]
        return "".join(map(csv_line, lines))

    @classmethod
    def _of_folder(cls, path: Path) -> Baseline:
        record = Record.read(path)
        name = record.run["command"]
        if name in OTHER_COMMANDS:
            *_, as_sweep = OTHER_COMMANDS[name]
            return replace(cls.of(as_sweep(record)), command=(name, record.run["settings"]))
        if name != "run":
            fix = "name one, or that of scan or score"
            raise InputError("it is not a sweep's result", file=path, fix=fix)
        return cls.of(record)

    @classmethod
    def read(cls, path: Path) -> Baseline:
        """Read a baseline file, or take the same from a result folder."""
        if path.is_dir():
            return cls._of_folder(path)
        if not path.exists():
            raise InputError(
                "there is no baseline", file=path, fix="record one: python -m harness baseline"
            )
        facts, rows = {}, {}
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = csv.DictReader(file, restval="")
            try:
                for line in lines:
                    key, row = _parse(line, path)
                    if key in facts or key in rows:
                        raise ValueError("a row is there twice")
                    if key.kind in (CELL, POOL):
                        rows[key] = row
                    else:
                        facts[key] = row.value
                del facts[Key("format")]
            except InputError:
                raise
            except UnicodeDecodeError:
                fix = "restore it from version control, or save it as UTF-8"
                raise InputError("it is not UTF-8 text", file=path, fix=fix) from None
            except (KeyError, ValueError, csv.Error):
                raise InputError(
                    "this is not as the baseline command wrote it",
                    file=path,
                    place=f"line {lines.line_num}",
                    fix="restore it from version control, or record it again",
                ) from None
        columns = [name for name in NUMBERS if name in (lines.fieldnames or ())]
        return cls(_setting_facts({}) | facts, rows, columns)


def _setting_facts(settings: dict[str, Any]) -> dict[Key, str]:
    """A setting that did not exist when the run was made had its default."""
    values = {name: settings.get(name, default) for name, default in _DEFAULTS.items()}
    return {
        Key("setting", metric=name): json.dumps(value, sort_keys=True)
        for name, value in values.items()
        if name not in _NOT_RECORDED and value is not None
    }


def _facts(run: dict[str, Any]) -> dict[Key, str]:
    facts = _setting_facts(run["settings"])
    facts |= {Key("version", metric=name): version for name, version in run["versions"].items()}
    if "rules" in run:
        facts[RULES] = str(run["rules"])
    for id_, signature in sorted((run["adjusted_for"] | run["signatures"]).items()):
        facts[Key("signature", id_)] = signature["hash"][:_HASH_DIGITS]
        if year := signature.get("source", {}).get("year"):
            facts[Key("year", id_)] = str(year)
        if "fit_hash" in signature:
            facts[Key("fit", id_, signature["fit_cohort"])] = signature["fit_hash"][:_HASH_DIGITS]
    for id_, cohort in sorted(run["cohorts"].items()):
        if "hash" in cohort:
            facts[Key("cohort", cohort=id_)] = cohort["hash"][:_HASH_DIGITS]
            links = [cohort["cancer"], cohort["accession"], *cohort["shares_patients_with"]]
            facts[Key("links", cohort=id_)] = json.dumps(links)
            for kind in ("released", "copies"):
                if cohort.get(kind):
                    facts[Key(kind, cohort=id_)] = json.dumps(cohort[kind])
    return facts


def _rounded(number: float) -> float:
    """Twelve digits: far finer than any tolerance, and coarser than a processor's whims."""
    return float(f"{number:.12g}")


def _fields(key: Key, row: Row) -> tuple[str, ...]:
    numbers = (f"{row.numbers[name]:.12g}" if name in row.numbers else "" for name in NUMBERS)
    return (*map(as_text, (*key, row.value)), *numbers)


def _parse(line: dict[str, str], path: Path) -> tuple[Key, Row]:
    key = Key(*(from_text(line[name]) for name in Key._fields))
    value = from_text(line["value"])
    if key.kind == "format":
        refuse_newer_format(int(float(value)), FORMAT, path)
    elif key.kind in ("setting", "links", *OVERLAP_FACTS):
        json.loads(value)
    elif key.kind not in (CELL, POOL, "version", *INPUTS):
        raise ValueError(key.kind)
    numbers = {name: float(line[name]) for name in NUMBERS if line.get(name)}
    if key.kind in (CELL, POOL) and math.isnan(numbers["estimate"]):
        raise ValueError("no estimate")
    return key, Row(value, numbers)
