"""``results.xlsx``: the matrices, the leaderboard and the tests, with every digit and a key."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter

from harness.commands.run.report.treatment import cohorts_with_arms
from harness.commands.run.report.view import MARKS, NO_ESTIMATE, SIGNIFICANT, Sweep
from harness.evaluation import tables
from harness.evaluation.flow import FLOW
from harness.evaluation.metrics.base import LOG
from harness.figures.standalone import without_folders
from harness.figures.theme import DIVERGING
from harness.wording import listing

_DECLARED = (tables.LEADERBOARD, tables.CELLS, tables.COMPARISONS, tables.YARDSTICKS, FLOW)
# Past so many rows, the cells and the paired tests keep three metrics, or else one.
_MOST_ROWS = 20_000
_NAME = "The signature's name in the figures."
_LEFT_OUT = ("endpoint", "se", "z", "coverage_a", "coverage_b", "pooled_full_coverage")
# Each rank stands beside the value that it follows.
_FIRST_COLUMNS = (
    *("cancer", "outcome", "signature", "name", "metric", "role"),
    *("rank", "fair_estimate", "rank_low", "rank_high", "p_best", "estimate", "ci_low", "ci_high"),
    *("rank_full_coverage", "fair_full_coverage"),
)


def write_workbook(sweep: Sweep, checklist: pd.DataFrame, path: Path) -> None:
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheets, found = _Sheets(book), _tables(sweep)
        sheets.table("leaderboard", found["leaderboard"])
        for name in sweep.all_metrics:
            sheets.matrix(sweep, name)
        for name in list(found)[1:]:
            sheets.table(name, found[name])
        sheets.table("checklist", checklist)
        key = pd.DataFrame(_key(sweep, found), columns=["sheet", "heading or mark", "meaning"])
        sheets.table("key", key)
        sheets.table("about", pd.DataFrame({"About this workbook": _about(sweep)}))


def _tables(sweep: Sweep) -> dict[str, pd.DataFrame]:
    """Take the rows of each pool's own signatures, and the paired tests of its focus."""
    stored = sweep.record.tables
    own, tests = set(), []
    is_own = np.zeros((len(sweep.signatures), len(sweep.cohorts)), bool)
    for pool in sweep.pools:
        ids = sweep.row_names(pool)
        own |= {(pool.label, pool.outcome, id_) for id_ in ids}
        is_own |= np.outer(
            [id_ in ids for id_ in sweep.signatures], np.isin(sweep.cohorts, pool.cohorts)
        )
        for cohort, metric in product(pool.cohorts, sweep.run["metrics"]):
            rivals = sweep.against(sweep.focus(pool), cohort, metric)
            tests += [test.row for id_, test in rivals.items() if id_ in ids]

    def own_rows(table: pd.DataFrame) -> pd.DataFrame:
        keys = zip(
            *(table[key].tolist() for key in ("cancer", "outcome", "signature")), strict=True
        )
        return table.take([row for row, key in enumerate(keys) if key in own])

    board = own_rows(stored["leaderboard"])
    board["name"] = board["signature"].map(sweep.names)
    metrics = [sweep.run["metrics"].index(name) for name in sweep.all_metrics]
    cells = stored["cells"].reindex(sweep.rows_of_cells[metrics][:, is_own].ravel())
    found = {
        "leaderboard": board[list(dict.fromkeys([*_FIRST_COLUMNS, *board]))],
        "cells": cells.dropna(subset="estimate"),
        "comparisons": stored["comparisons"].take(sorted(tests)),
        "yardsticks": own_rows(stored["yardsticks"]),
        "flow": stored.get("flow", pd.DataFrame()),
    }
    for name in ("cells", "comparisons"):
        rows = found[name]
        for fewer in (["hr_sd", "c_index", sweep.usual_auc], ["c_index"]):
            rows = rows[rows["metric"].isin(fewer)] if len(rows) > _MOST_ROWS else rows
        found[name] = rows.drop(columns=list(_LEFT_OUT), errors="ignore")
    return {
        name: rows[[column for column in rows.columns if not column.endswith("_code")]]
        for name, rows in found.items()
        if len(rows) or name == "leaderboard"
    }


def _key(sweep: Sweep, found: dict[str, pd.DataFrame]) -> Iterator[tuple[str, str, str]]:
    for name, title in sweep.titles.items():
        yield name, "", f"{title}. Rows are signatures, and columns are cohorts."
    for mark, meaning in MARKS.items():
        if mark not in (NO_ESTIMATE, SIGNIFICANT):
            yield "the sheets above", mark, f"After a number: {meaning}."
    for table in _DECLARED:
        meanings = {"name": _NAME} | {column.name: column.meaning for column in table.columns}
        for heading in found[table.name].columns if table.name in found else ():
            yield table.name, heading, meanings.get(heading, "").replace("`", "")


def _about(sweep: Sweep) -> list[str]:
    lines = [
        "Each metric's sheet has every signature. An empty cell has no estimate.",
        "The sheet cells has the intervals and p-values; in a large run, of the main metrics.",
        "The sheet comparisons has the paired tests of the reference, or else the leader.",
        "Those two and the leaderboard leave out other cancers' signatures. The CSV files don't.",
        f"Command: {without_folders(sweep.run['repeat'])}",
    ]
    if competing := sweep.with_competing_risks(sweep.cohorts):
        lines.append(f"In {listing(competing)}, Cox HRs, logrank and the Cs are cause-specific.")
    for id_ in cohorts_with_arms(sweep):
        first, *others = (each["arm"] for each in sweep.run["cohorts"][id_]["arms"])
        lines.append(f"In {id_}, the treatment is {listing(others)} against {first}.")
    if sweep.is_cut:
        held = f"{len(sweep.signatures):,} of {len(sweep.run['signatures']):,} signatures"
        lines.insert(0, f"It holds the best-ranked {held}; leaderboard.csv and matrices/ hold all.")
    return lines


class _Sheets:
    def __init__(self, book: Any) -> None:
        self._book = book
        self._heading = book.add_format({"bold": True, "bottom": 1})
        self._number = cache(lambda pattern: book.add_format({"num_format": pattern}))

    def table(self, name: str, table: pd.DataFrame) -> None:
        sheet = self._sheet(name, list(table.columns), frozen=3 if len(table.columns) > 3 else 0)
        for column, (heading, series) in enumerate(table.items()):
            values, widest = series.to_numpy(), len(heading)
            if values.dtype.kind == "b":
                values = np.where(values, "yes", "no")
            if values.dtype.kind in "fiu":
                is_whole = values.dtype.kind != "f" or heading.startswith("rank")
                is_plain = is_whole or heading.partition("_")[0] == "p"
                style = None if is_plain else self._number("0.000")
                for row, value in _filled(values, np.isfinite(values)):
                    sheet.write_number(row + 1, column, value, style)
            else:
                for row, text in _filled(values, pd.notna(values)):
                    _write_text(sheet, row + 1, column, text)
                    widest = max(widest, len(text))
            sheet.set_column(column, column, min(max(widest, 7) + 3, 80))
        if len(table.columns) > 1:
            sheet.autofilter(0, 0, len(table), len(table.columns) - 1)

    def matrix(self, sweep: Sweep, name: str) -> None:
        metric, cells = sweep.all_metrics[name], sweep.cells(name)
        sheet = self._sheet(name, ["signature", *sweep.cohorts], frozen=1)
        for row, id_ in enumerate(sweep.signatures, 1):
            _write_text(sheet, row, 0, id_)
        digits = "0." + "0" * metric.digits
        values, marks = cells["estimate"].to_numpy(), cells["marks"].tolist()
        styles = {
            each: self._number(digits + (each and f'"{each}"')) for each in dict.fromkeys(marks)
        }
        for at, value in _filled(values, np.isfinite(values)):
            row, column = divmod(at, len(sweep.cohorts))
            sheet.write_number(row + 1, column + 1, value, styles[marks[at]])
        sheet.set_column(0, 0, min(max(map(len, ["signature", *sweep.signatures])) + 2, 60))
        sheet.set_column(1, len(sweep.cohorts), min(max(9, *map(len, sweep.cohorts)) + 2, 30))
        if metric.scale:
            steps, limit = np.array([-1.0, 0, 1]), metric.colour_limit
            ends = limit**steps if metric.scale is LOG else metric.null + steps * limit
            colours = DIVERGING[:: 2 * metric.sign]
            scale: dict[str, Any] = {"type": "3_color_scale"}
            for end, value, colour in zip(("min", "mid", "max"), ends, colours, strict=True):
                scale |= {f"{end}_type": "num", f"{end}_value": value, f"{end}_color": colour}
            sheet.conditional_format(1, 1, len(sweep.signatures), len(sweep.cohorts), scale)

    def _sheet(self, name: str, headings: list[str], frozen: int) -> Any:
        sheet = self._book.add_worksheet(name)
        for column, heading in enumerate(headings):
            _write_text(sheet, 0, column, heading, self._heading)
        sheet.freeze_panes(1, frozen)
        return sheet


def _filled(values: np.ndarray, is_filled: np.ndarray) -> Iterator[tuple[int, Any]]:
    return zip(np.flatnonzero(is_filled).tolist(), values[is_filled].tolist(), strict=True)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    """Always as a string, never a formula or a link."""
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy this into the file as XML. In pieces, it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    else:
        sheet.write_string(row, column, text, style)
