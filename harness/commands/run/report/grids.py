"""The heat maps: one metric's matrix, and one cohort's paired tests."""

from __future__ import annotations

import numpy as np
import pandas as pd

from harness import wording
from harness.commands.run.report.view import SIGNIFICANT, Sweep, marked, marks_key, shown_of
from harness.evaluation.metrics.base import LOG, Metric
from harness.evaluation.pools import Pool
from harness.figures import charts
from harness.figures.figure import Figure
from harness.figures.registry import NothingToDraw
from harness.wording import ALPHA

MOST_COLUMNS_WITH_NUMBERS = 16
_DIFFERENCE_LIMIT = 0.2


def matrix_map(sweep: Sweep, metric: Metric, cells: pd.DataFrame) -> Figure:
    return charts.heat_map(
        cells,
        legend_title=sweep.titles[metric.name],
        centre=metric.null,
        limit=metric.colour_limit,
        reverse=not metric.higher_is_better,
        log=metric.scale is LOG,
    )


def matrix(sweep: Sweep, metric: Metric, pools: list[Pool], top: int) -> Figure:
    """Draw the best signatures in these pools' cohorts. Many columns leave only the marks."""
    everyone, cohorts = sweep.row_names(*pools), [id_ for pool in pools for id_ in pool.cohorts]
    if not (names := sweep.first(everyone, top)):
        raise NothingToDraw("no signature has a value there")
    cells = sweep.block(metric.name, names, cohorts)
    is_numbered = cells["estimate"].notna() & (len(cohorts) <= MOST_COLUMNS_WITH_NUMBERS)
    numbers = cells["interval"].str.partition(" ")[0].where(is_numbered, "")
    tiles = {
        "row": cells["signature"].map(names),
        "column": cells["cohort"],
        "value": cells["estimate"],
        "text": numbers + cells["marks"],
        "tip": cells["interval"].where(cells["estimate"].notna(), cells["reason"]),
        "outlined": cells["trained"] & cells["estimate"].notna(),
        "bold": cells["signature"] == sweep.reference,
    }
    figure, title = matrix_map(sweep, metric, pd.DataFrame(tiles)), sweep.titles[metric.name]
    notes = shown_of(len(names), len(everyone)), marks_key(cells["marks"])
    if len(pools) > 1:
        return figure.titled(title, *notes)
    return sweep.titled(figure, pools[0], title, *notes)


def contestants(sweep: Sweep, cohort: str, metric: Metric) -> pd.DataFrame:
    """Give the cells of a cohort's own signatures that have this metric, the best first."""
    names = sweep.row_names(*(pool for pool in sweep.pools if cohort in pool.cohorts))
    cells = sweep.block(metric.name, names, [cohort]).assign(label=list(names.values()))
    return cells.dropna(subset="estimate").sort_values("estimate", ascending=False, kind="stable")


def pairs_map(sweep: Sweep, metric: Metric, cells: pd.DataFrame) -> Figure:
    title = f"{sweep.titles[metric.name]}, row minus column"
    return charts.heat_map(cells, legend_title=title, limit=_DIFFERENCE_LIMIT)


def pairs(sweep: Sweep, cohort: str, metric: Metric, top: int, *, full: bool) -> Figure:
    """Draw row minus column, among a cohort's best signatures."""
    everyone = contestants(sweep, cohort, metric)
    everyone = everyone[~everyone["partial"]] if full else everyone
    shown = everyone[:top].set_index("signature")
    tests = sweep.record.rows("comparisons", cohort=cohort, metric=metric.name)
    tests = tests[tests["a"].isin(everyone["signature"]) & tests["b"].isin(everyone["signature"])]
    is_shown = tests["a"].isin(shown.index) & tests["b"].isin(shown.index)
    if not is_shown.any():
        raise NothingToDraw("no two signatures were compared there")
    labels = dict(zip(shown.index, map(marked, shown["label"], shown["marks"]), strict=True))
    found = {(t.a, t.b): (t.difference, t.p_adjusted) for t in tests[is_shown].itertuples()}
    found |= {(b, a): (-difference, p) for (a, b), (difference, p) in found.items()}
    with_numbers = len(labels) <= MOST_COLUMNS_WITH_NUMBERS
    cells = [
        {"row": labels[a], "column": labels[b]}
        | _pair_cell(*found.get((a, b), (np.nan, np.nan)), with_numbers)
        for a in labels
        for b in labels
    ]
    if cut := shown_of(len(shown), len(everyone)):
        hidden = int((tests["p_adjusted"][~is_shown] < ALPHA).sum())
        cut += f"; the others are in {wording.count(hidden, 'significant pair')}"
    figure = pairs_map(sweep, metric, pd.DataFrame(cells))
    key = marks_key([SIGNIFICANT, *shown["marks"]])
    return sweep.titled(figure, cohort, "Paired tests", cut, key)


def _pair_cell(difference: float, p: float, with_numbers: bool) -> dict[str, object]:
    if np.isnan(difference):
        return {"value": np.nan, "text": "", "tip": "not compared", "bold": False}
    number = wording.number(difference, 3)
    test = "no test" if np.isnan(p) else f"corrected {wording.p_equals(p)}"
    text = (number if with_numbers else "") + (SIGNIFICANT if p < ALPHA else "")
    return {"value": difference, "text": text, "tip": f"{number}, {test}", "bold": p < ALPHA}
