"""The leaderboard as a forest plot. A figure takes some of a pool's lines, and the page all."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from math import inf, isnan, nan
from typing import Any, NamedTuple

import pandas as pd

from harness import wording
from harness.commands.run.report.view import (
    PARTIAL,
    SIGNIFICANT,
    Row,
    Sweep,
    marked,
    marks_key,
    rows_of,
    shown_of,
)
from harness.evaluation.metrics.base import LOG, Metric, PairedMetric
from harness.evaluation.pools import Pool
from harness.evaluation.roles import YARDSTICK
from harness.figures import charts
from harness.figures.figure import Figure
from harness.figures.registry import NothingToDraw
from harness.reasons import codes_in

ALL, FULL, WITHIN = "all", "full", "within"
_SUMMARY: dict[str, Any] = {"minor": True, "diamond": True}
_WHY_NOT_POOLED = {
    "training_only": "training cohorts only",
    "suspected_only": "suspected training only",
    "no_interval": "no interval to pool",
}


class Line(NamedTuple):
    """A line of one of the two rankings (``view`` ALL or FULL), or one WITHIN an opened row."""

    signature: str
    view: str
    estimate: float
    low: float
    high: float
    text: str
    label: str = ""
    marks: str = ""
    cohorts: str = ""
    ranked_by: str = ""
    p: str = ""
    p_random: str = ""
    minor: bool = False
    hollow: bool = False
    diamond: bool = False
    highlight: bool = False
    pinned: bool = False


def leader_lines(sweep: Sweep, metric: Metric, board: list[Row]) -> Iterator[Line]:
    """Give both rankings of one pool's `Sweep.standings`, and the summaries that each opens to."""
    for row in sorted(board, key=_place):
        yield _main_line(sweep, metric, row)
    whole = [row for row in board if row.rank_full_coverage > 0]
    for row in sorted(whole, key=lambda row: row.rank_full_coverage):
        marks = row.marks.replace(PARTIAL, "")
        yield _line(metric, row, FULL, row.full_estimate, row.full_low, row.full_high)._replace(
            label=marked(f"{row.rank_full_coverage:.0f}. {row.label}", marks),
            marks=marks,
            cohorts=f"{row.full_cohorts:.0f}",
            ranked_by=wording.number(row.fair_full_coverage, metric.digits),
            highlight=row.signature == sweep.reference,
        )
    for row in board:
        if not isnan(row.re_estimate):
            mean = _line(metric, row, WITHIN, row.re_estimate, row.re_low, row.re_high)
            yield mean._replace(label="Random effects", cohorts=f"I² {row.i2:.0%}", **_SUMMARY)
            new = _line(metric, row, WITHIN, row.re_estimate, row.pi_low, row.pi_high)
            yield new._replace(label="In a new cohort", hollow=True, **_SUMMARY)


def _place(row: Row) -> tuple[Any, ...]:
    return row.aside, not row.cohorts, inf if isnan(row.rank) else row.rank, row.position


def _line(metric: Metric, row: Row, view: str, estimate: float, low: float, high: float) -> Line:
    text = wording.interval(estimate, low, high, metric.digits)
    return Line(row.signature, view, estimate, low, high, text)


def _main_line(sweep: Sweep, metric: Metric, row: Row) -> Line:
    line = _line(metric, row, ALL, row.estimate, row.ci_low, row.ci_high)
    codes, by = codes_in(row.reason_code), wording.number(row.fair_estimate, metric.digits)
    p = row.p_rival if sweep.reference else row.p_leader
    if row.signature == row.leader and (sweep.reference or not sweep.has_todays_rules):
        p = nan
    return line._replace(
        label=marked(row.label if isnan(row.rank) else f"{row.rank:.0f}. {row.label}", row.marks),
        text=next((why for code, why in _WHY_NOT_POOLED.items() if code in codes), line.text),
        cohorts=str(row.cohorts),
        ranked_by=by if isnan(row.rank_low) else f"{by} ({row.rank_low:.0f}–{row.rank_high:.0f})",
        p_random=wording.p_value(row.p_random),
        highlight=row.signature == sweep.reference,
        pinned=row.role == YARDSTICK and row.cohorts > 0,
        **tested(p, row.marks),
    )


def tested(p: float, marks: str) -> dict[str, Any]:
    """Give the fields that show a line's p-value, and mark it if it is significant."""
    mark = SIGNIFICANT if p < wording.ALPHA else ""
    return {"p": marked(wording.p_value(p), mark), "diamond": bool(mark), "marks": marks + mark}


def _cohort_lines(metric: Metric, cells: pd.DataFrame, *, full: bool) -> Iterator[Line]:
    """Give a signature's line for each cohort. ``forests.js`` has the same function."""
    for cell in rows_of(cells.dropna(subset="estimate")):
        is_pooled = cell.pooled_full_coverage if full else cell.pooled
        yield _line(metric, cell, WITHIN, cell.estimate, cell.ci_low, cell.ci_high)._replace(
            label=marked(cell.cohort, cell.marks),
            marks=cell.marks,
            cohorts="" if is_pooled else "left out",
            hollow=cell.trained,
            minor=True,
        )


def leader_forest(sweep: Sweep, metric: Metric, rows: pd.DataFrame, *, tests: bool) -> Figure:
    title = sweep.titles[metric.name]
    columns = {f"{title} (95% CI)": "text", "Cohorts": "cohorts"}
    is_tested = tests and isinstance(metric, PairedMetric) and len(sweep.signatures) > 1
    has_intervals = is_tested and sweep.has_todays_rules
    if len(sweep.signatures) > 1:
        columns["Ranked by (95% ranks)" if has_intervals else "Ranked by"] = "ranked_by"
    if is_tested:
        versus = "best" if has_intervals else "leader"
        columns[f"p, {'reference' if sweep.reference else versus}"] = "p"
    if tests and metric.name == "c_index" and sweep.settings["random_sets"]:
        columns["p, random"] = "p_random"
    return charts.forest(
        rows, x_title=title, null=metric.null, log=metric.scale is LOG, columns=columns
    )


def leaderboard(
    sweep: Sweep, pool: Pool, metric: Metric, top: float, *, full: bool, opened: Collection[str]
) -> Figure:
    """Draw the first ``top`` of one pool, with the reference, the yardsticks and the opened."""
    board = sweep.standings(pool, metric.name)
    everything = list(leader_lines(sweep, metric, board))
    wanted = {*opened, sweep.reference} if top else set(opened)
    hidden = {row.signature for row in board if row.aside} - wanted
    view = FULL if full else ALL
    heads = [line for line in everything if line.view == view and line.signature not in hidden]
    shown = [
        line
        for place, line in enumerate(heads)
        if place < top or line.signature in wanted or (top and line.pinned)
    ]
    if not shown:
        raise NothingToDraw("no signature has a value to rank")
    below = list(_cohort_lines(metric, sweep.block(metric.name, opened, pool.cohorts), full=full))
    if not full:
        below += (line for line in everything if line.view == WITHIN and line.signature in opened)
    lines = pd.DataFrame(
        each for head in shown for each in (head, *below) if each.signature == head.signature
    )
    figure, key = leader_forest(sweep, metric, lines, tests=not full), marks_key(lines["marks"])
    if not top:
        return sweep.titled(figure, pool, "By cohort", key)
    cut = shown_of(len(shown), len(heads))
    if cut and all(line.cohorts == "0" or line in shown for line in heads):
        cut += "; the others have no pooled value"
    title = "Ranks on cells with all their genes" if full else "Leaderboard"
    return sweep.titled(figure, pool, title, cut, key)
