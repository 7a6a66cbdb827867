"""A sweep's record, arranged for drawing: its cells by metric, its pools, and an order of rows."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from math import isnan
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from harness import wording
from harness.catalog.signature import Signature
from harness.evaluation.cells import FEW_EVENTS
from harness.evaluation.metrics import metric_named
from harness.evaluation.metrics.base import Metric
from harness.evaluation.overlap import SUSPECTED, TRAINING, UNKNOWN
from harness.evaluation.pools import Pool, find_pools
from harness.evaluation.roles import CONTESTANT, OTHER_CANCER, YARDSTICK, role_of
from harness.figures.figure import Figure, with_meta
from harness.figures.measuring import shortened
from harness.figures.registry import choose
from harness.figures.standalone import on_whom
from harness.figures.style import display_names, style
from harness.results.record import Record
from harness.results.table import has_code
from harness.settings.common import AUTO
from harness.stats.checks import Array

TRAINED, PARTIAL, FEW, UNSTATED, NO_ESTIMATE, SIGNIFICANT = "*", "~", "!", "?", "×", "•"
MARKS = {
    SIGNIFICANT: f"corrected p < {wording.ALPHA}",
    TRAINED + UNSTATED: "suspected training patients",
    TRAINED: "training patients",
    UNSTATED: "may include training patients",
    PARTIAL: "some genes missing",
    FEW: f"under {FEW_EVENTS} events or 10 controls",
    NO_ESTIMATE: "no estimate",
}
Row = SimpleNamespace
"""A row of a table, with its columns as attributes."""


class Sweep:
    """With ``most_cells``, it holds only as many signatures as fit, the best-ranked first."""

    def __init__(self, record: Record, most_cells: int | None = None) -> None:
        self.record, self.run, self.settings = record, record.run, record.run["settings"]
        self.cohorts: list[str] = list(self.run["cohorts"])
        self.reference: str | None = self.run.get("reference", self.settings["reference"])
        self.has_todays_rules = "rules" in self.run
        self.signatures: list[str] = list(self.run["signatures"])
        room = len(self.signatures) if most_cells is None else most_cells // len(self.cohorts)
        if len(self.signatures) > room:
            self.signatures = self._best_ranked(max(room, 1))
        self._cells: dict[str, pd.DataFrame] = {}
        self._boards: dict[tuple[str, str, str], list[Row]] = {}

    @property
    def is_cut(self) -> bool:
        return len(self.signatures) < len(self.run["signatures"])

    def _best_ranked(self, count: int) -> list[str]:
        board = self.record.tables["leaderboard"]
        board = board[board["metric"] == "c_index"]
        ranked = board.sort_values(["rank", "estimate"], ascending=[True, False])["signature"]
        # A cohort's best is the one against which a large run tests all the others there.
        cells = self.record.tables["cells"]
        cells = cells[cells["metric"] == "c_index"].dropna(subset="estimate")
        bests = cells["signature"][cells.groupby("cohort")["estimate"].idxmax()]
        first = [*filter(None, [self.reference]), *board["leader"].dropna().unique(), *bests]
        wanted = dict.fromkeys([*first, *ranked, *self.signatures])
        return list(wanted)[:count]

    def with_competing_risks(self, cohorts: Iterable[str]) -> list[str]:
        """Keep the cohorts whose endpoint has ``competing_values``."""
        return [id_ for id_ in cohorts if "competing_events" in self.run["cohorts"][id_]]

    def has_all_pairs(self, cohort: str) -> bool:
        """Whether every pair was tested there, and not just one signature against the rest."""
        return self.reference is None and self.run["cohorts"][cohort].get("all_pairs", True)

    @cached_property
    def pools(self) -> list[Pool]:
        """One for each cancer and outcome, that with the most patients first."""
        cohorts = self.run["cohorts"]
        pools = find_pools(cohorts)
        return sorted(pools, key=lambda pool: -sum(cohorts[id_]["n"] for id_ in pool.cohorts))

    @cached_property
    def all_metrics(self) -> dict[str, Metric]:
        """By name, but for those of a later release, and those of adjust if none has a value."""
        found = list(filter(None, map(metric_named, self.run["metrics"])))
        if not self.record.rows("cells", metric="hr_adjusted")["estimate"].count():
            found = [metric for metric in found if metric.needs != "adjust"]
        return {metric.name: metric for metric in found}

    @cached_property
    def metrics(self) -> list[Metric]:
        """Those that are pooled and drawn."""
        return [metric for metric in self.all_metrics.values() if metric.scale]

    @cached_property
    def titles(self) -> dict[str, str]:
        """Each metric's title, which in a run with ``strata`` says whether it allows for them."""
        titles = {name: style().label(metric.title) for name, metric in self.all_metrics.items()}
        for name in titles if self.settings["strata"] else ():
            ignores = has_code(self.cells(name)["caution_code"], "ignores_strata").any()
            is_plain = ignores or self.all_metrics[name].family == "auc"
            titles[name] += ", unstratified" if is_plain else ", stratified"
        return titles

    @cached_property
    def usual_auc(self) -> str:
        """The AUC with the most intervals; of several such, the one nearest the middle horizon."""
        names = [metric.name for metric in self.metrics if metric.family == "auc"]
        cells = self.record.tables["cells"]
        intervals = cells["metric"][cells["ci_low"].notna()].value_counts()
        known = [intervals.get(name, 0) for name in names]
        best = max(range(len(names)), key=lambda at: (known[at], -abs(at - len(names) // 2)))
        return names[best]

    def board(self, pool: Pool, metric: str = "c_index") -> list[Row]:
        """One pool's rows of the leaderboard, in order of rank, with every signature of the run."""
        if (key := (pool.label, pool.outcome, metric)) not in self._boards:
            self._boards[key] = self._read_board(key)
        return self._boards[key]

    def _read_board(self, key: tuple[str, str, str]) -> list[Row]:
        rows: Any = self._rows_of_boards.get(key, [])
        return rows_of(self.record.tables["leaderboard"].take(rows))

    @cached_property
    def _rows_of_boards(self) -> dict[Any, Array]:
        return self.record.tables["leaderboard"].groupby(["cancer", "outcome", "metric"]).indices

    def yardsticks(self, pool: Pool) -> list[Row]:
        """One pool's rows of ``yardsticks.csv``."""
        key = pool.label, pool.outcome
        return [test for test in self._yardsticks if (test.cancer, test.outcome) == key]

    @cached_property
    def _yardsticks(self) -> list[Row]:
        return rows_of(self.record.tables["yardsticks"])

    def standings(self, pool: Pool, metric: str) -> list[Row]:
        """Give those rows of `board` that are `entrants`, with their attributes and two more.

        ``marks`` are as a cell's. ``p_rival`` is the answer's corrected p: against the leader, or
        of being the best.
        """
        entrants, board = self.entrants(pool), self._read_board((pool.label, pool.outcome, metric))
        tests = self.yardsticks(pool) if metric == "c_index" else []
        as_yardstick = {(test.signature, test.yardstick): test.p_adjusted for test in tests}
        rows = [row for row in board if row.signature in entrants]
        for row in rows:
            entrant = entrants[row.signature]
            row.position, row.label, row.aside = entrant.position, entrant.label, entrant.aside
            flags = {UNSTATED: row.cohorts_unknown > 0, PARTIAL: row.cohorts_partial > 0}
            flags[FEW] = row.cohorts > 0 and row.events < FEW_EVENTS
            row.marks = "".join(mark for mark, holds in flags.items() if holds)
            tested = as_yardstick.get((row.leader, row.signature), np.nan)
            preferred, other = (tested, row.p_leader) if self.reference else (row.p_leader, tested)
            row.p_rival = other if isnan(preferred) else preferred
        return rows

    def tests(self, cohort: str, metric: str) -> dict[str, Array]:
        """One cohort's paired tests of a metric, by column. ``row`` is the place in their table."""
        rows = self._rows_of_tests.get((cohort, metric), np.zeros(0, int))
        return {name: column[rows] for name, column in self._tests.items()} | {"row": rows}

    @cached_property
    def _tests(self) -> dict[str, Array]:
        names = ("a", "b", "difference", "ci_low", "ci_high", "p_adjusted")
        return {name: self.record.tables["comparisons"][name].to_numpy() for name in names}

    @cached_property
    def _rows_of_tests(self) -> dict[Any, Array]:
        return self.record.tables["comparisons"].groupby(["cohort", "metric"], sort=False).indices

    def against(self, first: str | None, cohort: str, metric: str) -> dict[str, Row]:
        """Give those `tests` that hold ``first``, as it minus each rival, by the rival."""
        tests, found = self.tests(cohort, metric), {}
        is_kept = (tests["a"] == first) | (tests["b"] == first)
        kept = (column[is_kept].tolist() for column in tests.values())
        for a, b, estimate, low, high, p, row in zip(*kept, strict=True):
            if a == first:
                found[b] = Row(estimate=estimate, low=low, high=high, p=p, row=row)
            else:
                found[a] = Row(estimate=-estimate, low=-high, high=-low, p=p, row=row)
        return found

    @cached_property
    def as_recorded(self) -> list[Signature]:
        """Every signature of the run, which checked these keys already."""
        recorded = self.run["signatures"].items()
        return [Signature.model_construct(id=id_, **keys) for id_, keys in recorded]

    def count_contestants(self, pool: Pool) -> int:
        """Count the run's signatures that compete in this pool, scored there or not."""
        return sum(role_of(each, pool.cancer) == CONTESTANT for each in self.as_recorded)

    def adjusted_for(self, cohorts: Iterable[str]) -> tuple[str, bool]:
        """Name what was adjusted for in these cohorts, and say whether all of it is clinical."""
        own = [list(self.run["cohorts"][id_].get("adjusted_as", ())) for id_ in cohorts]
        clinical = dict.fromkeys(name for names in own for name in names)
        named = [name for name in self.settings["adjust"] if name != AUTO]
        words = wording.listing(dict.fromkeys([*clinical, *named]), 50)
        if any(len(names) < len(clinical) for names in own):
            words += " where usable"
        return words, set(named) <= set(clinical)

    @cached_property
    def names(self) -> dict[str, str]:
        """Each signature's name for a reader, by id."""
        return display_names(self.record)

    def focus(self, pool: Pool) -> str | None:
        """Give the reference, or else the first on the pool's leaderboard."""
        return self.reference or next((row.signature for row in self.board(pool)), None)

    def about(self, where: Pool | str | None, signature: str | None = None) -> list[str]:
        """Say whom a figure of a pool or a cohort is about, and if they trained this signature."""
        cohorts = where.cohorts if isinstance(where, Pool) else [where] if where else self.cohorts
        described = {id_: self.run["cohorts"][id_] for id_ in cohorts}
        run: dict[str, Any] = {"cohorts": described}
        if signature:
            overlaps = self.matrix("c_index", "overlap")[self.signatures.index(signature)]
            for id_ in cohorts:
                described[id_] = described[id_] | {"overlap": overlaps[self.cohorts.index(id_)]}
            run["signatures"] = self.run["signatures"]
        lines = on_whom(replace(self.record, run=run), {"signature": signature})
        if (events := sum(cohort["events"] for cohort in described.values())) < FEW_EVENTS:
            lines.append(f"With {wording.count(events, 'event')}, nothing firm can be said")
        return lines

    def titled(self, figure: Figure, where: Pool | str, title: str, *lines: str | None) -> Figure:
        """Give a figure of several signatures its title and its patients."""
        place = where.title if isinstance(where, Pool) else where
        figure = figure.titled(f"{title}: {place}", *lines)
        return with_meta(figure, about=self.about(where))

    def entrants(self, pool: Pool) -> dict[str, Row]:
        """A pool's signatures in order: by rank, the unranked, yardsticks, other cancers'.

        ``label`` is the name with the role. Another cancer's signature is ``aside`` unless it is
        the reference, or the pool has no contestant; it is left out if it has no value there.
        """
        return self._entrants[self.number(pool)]

    @cached_property
    def _entrants(self) -> list[dict[str, Row]]:
        return [self._list_entrants(pool) for pool in self.pools]

    def _list_entrants(self, pool: Pool) -> dict[str, Row]:
        ranks, held = {row.signature: row.rank for row in self.board(pool)}, set(self.signatures)
        roles = {each.id: role_of(each, pool.cancer) for each in self.as_recorded}
        has_contest = CONTESTANT in map(roles.get, ranks)
        own = [id_ for id_, role in roles.items() if role == CONTESTANT or id_ == self.reference]
        rows = []
        for id_ in filter(held.__contains__, dict.fromkeys([*ranks, *own])):
            cancer = (self.run["signatures"][id_].get("cancer") or "").replace("_", " ")
            role = {YARDSTICK: " (clinical)", OTHER_CANCER: f" ({cancer})"}.get(roles[id_], "")
            unranked = None if ranks.get(id_, 0) > 0 else roles[id_]
            aside = unranked == OTHER_CANCER and id_ != self.reference and has_contest
            rows.append((aside, unranked == YARDSTICK, id_, shortened(self.names[id_] + role)))
        rows.sort(key=lambda row: row[:2])
        return {
            id_: Row(signature=id_, position=position, label=label, aside=aside)
            for position, (aside, _, id_, label) in enumerate(rows)
        }

    def row_names(self, *pools: Pool, others: bool = False, scored: bool = False) -> dict[str, str]:
        """Name these pools' entrants, in order, for a chart that has no way to highlight."""
        rows = [row for pool in pools for row in self.entrants(pool).values()]
        if scored:
            ids = {row.signature for pool in pools for row in self.board(pool)}
            rows = [row for row in rows if row.signature in ids]
        rows.sort(key=lambda row: row.aside)
        names = {row.signature: row.label for row in rows if others or not row.aside}
        if len(pools) > 1:  # a role holds in one cancer only
            names = {id_: shortened(self.names[id_]) for id_ in names}
        if self.reference in names:
            names[self.reference] += " (reference)"
        return names

    def first(self, names: dict[str, str], top: int) -> dict[str, str]:
        """Keep the first of these, and the reference."""
        kept = {*list(names)[:top], self.reference}
        return {id_: name for id_, name in names.items() if id_ in kept}

    def number(self, pool: Pool) -> int:
        """Give a pool's position."""
        return [each.cohorts for each in self.pools].index(pool.cohorts)

    @cached_property
    def order(self) -> list[str]:
        """Every signature: the reference, each pool's own, and then the rest."""
        shown = self.row_names(*self.pools, others=True)
        return list(dict.fromkeys([*filter(None, [self.reference]), *shown, *self.signatures]))

    @cached_property
    def rows_of_cells(self) -> Array:
        """The row of ``cells.csv`` for each metric, signature and cohort."""
        table = self.record.tables["cells"]
        axes = {"metric": self.run["metrics"], "signature": self.signatures, "cohort": self.cohorts}
        places = np.array([pd.Index(ids).get_indexer(table[name]) for name, ids in axes.items()])
        rows, held = np.full([len(ids) for ids in axes.values()], -1), (places >= 0).all(axis=0)
        rows[tuple(places[:, held])] = np.flatnonzero(held)
        return rows

    def cells(self, name: str) -> pd.DataFrame:
        """One metric's cells, signature by signature, with their marks and their text."""
        if name not in self._cells:
            rows = self.rows_of_cells[self.run["metrics"].index(name)].ravel()
            cells = self.record.tables["cells"].reindex(rows).reset_index(drop=True)
            overlap, partial = cells["overlap"].to_numpy(), cells["coverage"].to_numpy() < 1
            suspected = overlap == SUSPECTED
            trained = suspected | (overlap == TRAINING)
            few = has_code(cells["caution_code"], "few_events")
            few = few | has_code(cells["reason_code"], "few_cases_or_controls")
            flags = {TRAINED: trained, UNSTATED: suspected | (overlap == UNKNOWN)}
            marks = _marks(flags | {PARTIAL: partial, FEW: few})
            limits = [cells[column].to_numpy() for column in ("estimate", "ci_low", "ci_high")]
            texts = wording.intervals(
                limits[0], limits[1], limits[2], self.all_metrics[name].digits
            )
            added = {"trained": trained, "partial": partial, "interval": texts}
            added["marks"] = np.where(np.isnan(limits[0]), NO_ESTIMATE, marks)
            self._cells[name] = pd.concat([cells, pd.DataFrame(added)], axis="columns")
        return self._cells[name]

    def block(self, metric: str, signatures: Iterable[str], cohorts: Iterable[str]) -> pd.DataFrame:
        """These signatures' `cells` in these cohorts."""
        rows = pd.Index(self.signatures).get_indexer(pd.Index(list(signatures)))
        columns = pd.Index(self.cohorts).get_indexer(pd.Index(list(cohorts)))
        return self.cells(metric).iloc[(rows[:, None] * len(self.cohorts) + columns).ravel()]

    def cell(self, metric: str, signature: str, cohort: str) -> pd.Series:
        """One row of `cells`."""
        row = self.signatures.index(signature) * len(self.cohorts) + self.cohorts.index(cohort)
        return self.cells(metric).iloc[row]

    def matrix(self, metric: str, column: str = "estimate") -> Array:
        """One column of `cells`, as signatures × cohorts."""
        return self.cells(metric)[column].to_numpy().reshape(len(self.signatures), -1)

    def metric(self, name: str, *families: str) -> Metric:
        """The metric that a caller names, which must be of one of these families."""
        known = {m.name: m for m in self.metrics if not families or m.family in families}
        return known[choose("metric", name, list(known))]

    def pool(self, cancer: str | None, outcome: str | None) -> Pool:
        """The pool that a caller names; of several that fit, that with the most patients."""
        cancer = choose("cancer", cancer, [pool.label for pool in self.pools])
        pools = {pool.outcome: pool for pool in self.pools if pool.label == cancer}
        return pools[choose("outcome", outcome, list(pools))]


def rows_of(table: pd.DataFrame) -> list[Row]:
    """List a table's rows. For a few rows of many columns, pandas' own ways are far slower."""
    names = list(table.columns)
    return [Row(**dict(zip(names, row, strict=True))) for row in table.to_numpy(object).tolist()]


def _marks(where: dict[str, Any]) -> Array:
    """For each row, the marks whose flag is set, joined."""
    parts = [np.array(["", mark], object)[np.asarray(flags, int)] for mark, flags in where.items()]
    return np.sum(parts, axis=0)


def marks_key(marks: Iterable[str]) -> str | None:
    """Say what these marks mean. ``controls.js`` has the same function."""
    used = set(re.findall("|".join(map(re.escape, MARKS)), " ".join(set(marks))))
    return "; ".join(f"{mark} {meaning}" for mark, meaning in MARKS.items() if mark in used) or None


def marked(label: str, marks: str) -> str:
    """Put a row's marks after its label."""
    return f"{label} {marks}" if marks else label


def shown_of(shown: int, signatures: int) -> str | None:
    """A line for a figure that leaves signatures out."""
    return f"{shown:,} of {signatures:,} signatures" if shown < signatures else None
