"""One signature minus each rival, as a forest plot: the reference, or else the best."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf, isnan
from typing import Any, NamedTuple

import pandas as pd

from harness import wording
from harness.commands.run.report.forests import tested
from harness.commands.run.report.view import (
    PARTIAL,
    TRAINED,
    UNSTATED,
    Row,
    Sweep,
    marked,
    marks_key,
    shown_of,
)
from harness.evaluation.metrics.base import Metric
from harness.evaluation.pools import Pool
from harness.figures import charts
from harness.figures.figure import Figure
from harness.figures.registry import NothingToDraw

READING = (
    "Right of the line, it does better than the rival. Significant differences come first, as "
    "diamonds. The intervals are not corrected for multiple comparisons. A difference that is "
    "pooled over several cohorts leaves out those on which either was trained"
)
P_BEST = "A ranked contestant's p is one-sided: under 0.05, it is ruled out as the best"


class Difference(NamedTuple):
    """The signature ``first`` minus a rival. ``cohort`` is empty among a pool's lines."""

    cohort: str
    first: str
    first_marked: str
    signature: str
    label: str
    estimate: float
    low: float
    high: float
    text: str
    partial: bool
    p: str
    diamond: bool
    marks: str
    ahead: str = ""
    new: str = ""


def difference_lines(sweep: Sweep, pool: Pool, metric: str, board: list[Row]) -> list[Difference]:
    """Give a pool's lines, and those of its cohorts in which only one signature was tested.

    ``board`` is its `Sweep.standings`. The significant come first, and then the closest.
    """
    lines = list(_pooled(sweep, board))
    first = sweep.reference or next((row.leader for row in board if row.rank > 0), None)
    if len(pool.cohorts) == 1:  # as in the comparison, a rival with no pooled test has the cohort's
        have_one = {line.signature for line in lines}
        own = _in_cohort(sweep, pool, pool.cohorts[0], metric, first)
        lines += (line._replace(cohort="") for line in own if line.signature not in have_one)
    for cohort in pool.cohorts:
        if not sweep.has_all_pairs(cohort):
            best = next(iter(sweep.tests(cohort, metric)["b"]), None)  # it is always b
            lines += _in_cohort(sweep, pool, cohort, metric, sweep.reference or best)
    return sorted(lines, key=lambda d: (not d.diamond, inf if isnan(d.estimate) else d.estimate))


def _pooled(sweep: Sweep, board: list[Row]) -> Iterator[Difference]:
    own_marks = next((row.marks for row in board if row.signature == row.leader), "")
    for row in board:
        if row.signature == row.leader or isnan(row.behind_leader):
            continue
        marks, more = row.marks, {}
        # Only a reference is tested against a rival on that rival's suspected cohorts.
        if sweep.reference and row.cohorts_suspected > 0:
            marks = TRAINED + UNSTATED + marks.replace(UNSTATED, "")
        if row.cohorts_compared:
            more["ahead"] = f"{row.cohorts_ahead} of {row.cohorts_compared}"
        if not isnan(row.behind_i2):
            limits = wording.between(row.behind_re_low, row.behind_re_high, 3)
            more["new"] = f"{limits}, {row.behind_i2:.0%}"
        test = Row(
            estimate=row.behind_leader, low=row.behind_low, high=row.behind_high, p=row.p_rival
        )
        yield _line(sweep, row.leader, own_marks, row, marks, test, cohort="", **more)


def _in_cohort(
    sweep: Sweep, pool: Pool, cohort: str, metric: str, first: str | None
) -> Iterator[Difference]:
    column = sweep.matrix("c_index", "marks")[:, sweep.cohorts.index(cohort)]
    marks, entrants = dict(zip(sweep.signatures, column, strict=True)), sweep.entrants(pool)
    if first not in marks:
        return
    for id_, test in sweep.against(first, cohort, metric).items():
        if id_ in entrants:
            yield _line(sweep, first, marks[first], entrants[id_], marks[id_], test, cohort=cohort)


def _line(
    sweep: Sweep, first: str, own_marks: str, rival: Row, marks: str, test: Row, **more: Any
) -> Difference:
    return Difference(
        first=first,
        first_marked=marked(sweep.names[first], own_marks),
        signature=rival.signature,
        label=marked(rival.label, marks),
        estimate=test.estimate,
        low=test.low,
        high=test.high,
        text=wording.interval(test.estimate, test.low, test.high, 3),
        partial=PARTIAL in marks,
        **tested(test.p, f"{marks} {own_marks}"),
        **more,
    )


def difference_forest(sweep: Sweep, metric: Metric, rows: pd.DataFrame) -> Figure:
    columns = {"Difference (95% CI)": "text", "Corrected p": "p"}
    for heading, name in (("Ahead in", "ahead"), ("Random effects, I²", "new")):
        if any(rows[name]):
            columns[heading] = name
    x_title = f"Difference in {sweep.titles[metric.name]}"
    return charts.forest(rows, x_title=x_title, null=0, columns=columns)


def against_rivals(sweep: Sweep, where: Pool | str, metric: Metric, top: int) -> Figure:
    """Draw every significant difference, and the closest other rivals up to ``top`` rows."""
    cohort = where if isinstance(where, str) else ""
    lines = [
        line
        for pool in sweep.pools
        if pool is where or cohort in pool.cohorts
        for line in difference_lines(sweep, pool, metric.name, sweep.standings(pool, metric.name))
        if line.cohort == cohort and not sweep.entrants(pool)[line.signature].aside
    ]
    if not lines:
        raise NothingToDraw("no two signatures were compared there")
    shown = pd.DataFrame(lines[: max(top, sum(line.diamond for line in lines))])
    has_p_best = isinstance(where, Pool) and sweep.has_todays_rules and not sweep.reference
    notes = shown_of(len(shown), len(lines)), marks_key(shown["marks"])
    figure = difference_forest(sweep, metric, shown)
    title = f"{lines[0].first_marked} minus each rival"
    return sweep.titled(figure, where, title, *notes, P_BEST if has_p_best else None)
