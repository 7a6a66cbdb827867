"""The data behind the page's controls. The scripts only choose among rows that are made here."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from harness import stats, wording
from harness.commands.run.report import cell_data, differences, forests, grids, one_cell, spread
from harness.commands.run.report.comparison import among_rivals, rival_rows
from harness.commands.run.report.inventory import trained_on
from harness.commands.run.report.view import MARKS, Sweep
from harness.evaluation.metrics.base import Metric, PairedMetric
from harness.evaluation.pools import Pool
from harness.evaluation.risk_groups import HIGH, LOW
from harness.figures.charts import curve_axis
from harness.figures.figure import Figure, layout, plain
from harness.figures.measuring import RATIO_TICKS, time_ticks
from harness.figures.packing import pack
from harness.figures.registry import NothingToDraw
from harness.figures.style import style
from harness.figures.theme import PALETTE

MOST_PAIRS = 250_000
_ONE_CELL = pd.DataFrame([{"row": "", "column": "", "value": 0.0, "text": "", "tip": ""}])
_LAYOUTS = (
    *("forest", "forest_log", "heat_map", "heat_map_log", "panels", "boxes", "correlations"),
    *("kaplan_meier", "roc", "histogram"),
)


def page_data(sweep: Sweep, detail: cell_data.Detail) -> dict[str, Any]:
    """Each entry is unpacked only when a control first needs it."""
    data: dict[str, Any] = {"layouts": {name: style().applied(layout(name)) for name in _LAYOUTS}}
    data["sweep"] = plain(_outline(sweep, detail))
    entrants = [
        (at, row.signature, row.label, row.aside)
        for at, pool in enumerate(sweep.pools)
        for row in sweep.entrants(pool).values()
    ]
    data["entrants"] = pack(pd.DataFrame(entrants, columns=["pool", "signature", "label", "aside"]))
    for name in sweep.all_metrics:
        cells = sweep.cells(name)
        columns = ["estimate", "ci_low", "ci_high", "interval", "n", "events", "reason", "caution"]
        columns += ["marks", "trained", "partial", "pooled", "pooled_full_coverage"]
        p = np.array(list(map(wording.p_value, cells["p"].tolist())), object)
        data[f"cells:{name}"] = pack({key: cells[key] for key in columns} | {"p": p})
    for metric in sweep.metrics:
        data |= _heat_maps(sweep, metric) | _forests(sweep, metric)
    for at, pool in enumerate(sweep.pools):
        with suppress(NothingToDraw):
            data |= _comparison(sweep, at, pool)
    genes, pairs = cell_data.gene_data(sweep), _pairs(sweep, data["sweep"]["pairsAmong"])
    # Cohorts go by position, as an id may hold anything.
    for at, cohort in enumerate(sweep.cohorts):
        data[f"curves:{at}"] = cell_data.curve_data(sweep, cohort, detail)
        data[f"random:{at}"] = cell_data.random_data(sweep, cohort)
        data[f"genes:{at}"], data[f"pairs:{at}"] = genes.get(cohort), pairs.get(cohort)
    return data


def _outline(sweep: Sweep, detail: cell_data.Detail) -> dict[str, Any]:
    signatures, cells, label = sweep.run["signatures"], sweep.cells("c_index"), style().label
    return {
        "signatures": [
            {"id": id_, "name": sweep.names[id_], "title": signatures[id_].get("title")}
            | {"trained": trained_on(signatures[id_])}
            | {"paper": signatures[id_].get("source", {}).get("title")}
            for id_ in sweep.signatures
        ],
        "cohorts": [_cohort(sweep, id_) for id_ in sweep.cohorts],
        "coverage": [wording.percent_below(share) for share in cells["coverage"].tolist()],
        "overlap": "".join(status[0] for status in cells["overlap"]),
        "pools": [
            {"title": label(pool.title), "cohorts": pool.cohorts, "about": _about(sweep, pool)}
            for pool in sweep.pools
        ],
        "metrics": [
            {"name": name, "title": sweep.titles[name], "nothing": metric.null}
            | {"family": metric.scale and metric.family}
            for name, metric in sweep.all_metrics.items()
        ],
        "auc": sweep.usual_auc,
        "reference": sweep.reference,
        "pBest": sweep.has_todays_rules and not sweep.reference and differences.P_BEST,
        "differences": differences.READING,
        "hollow": spread.HOLLOW,
        "marks": list(MARKS.items()),
        "split": sweep.settings["split"],
        "stratified": bool(sweep.settings["strata"]),
        "steps": None if detail.is_exact else detail.steps,
        "groups": [label(one_cell.GROUPS[group]) for group in (LOW, HIGH)],
        "randomTitles": style().applied(one_cell.RANDOM_TITLES, in_data=True),
        "bins": one_cell.BINS,
        "colors": PALETTE,
        "ratioTicks": RATIO_TICKS,
        "z": stats.Z_95,
        "mostNumbers": grids.MOST_COLUMNS_WITH_NUMBERS,
        "pairsAmong": _pairs_among(sweep),
    }


def _about(sweep: Sweep, where: Pool | str) -> list[str]:
    return list(map(style().label, sweep.about(where)))


def _cohort(sweep: Sweep, id_: str) -> dict[str, Any]:
    cohort = sweep.run["cohorts"][id_]
    return {
        "id": id_,
        "name": style().label(id_),
        "about": _about(sweep, id_),
        "allPairs": sweep.has_all_pairs(id_),
        "axis": style().applied(curve_axis(cohort), in_data=True),
        "results": one_cell.result_names(sweep, id_),
        "ticks": time_ticks(cohort.get("longest_follow_up_years", 1)),
    }


def _heat_maps(sweep: Sweep, metric: Metric) -> dict[str, Any]:
    """A heat map's values are those of one cell; the page sizes it for the rows that it shows."""
    data = {f"matrix:{metric.name}": _without_rows(grids.matrix_map(sweep, metric, _ONE_CELL))}
    if isinstance(metric, PairedMetric):
        data[f"grid:{metric.name}"] = _without_rows(grids.pairs_map(sweep, metric, _ONE_CELL))
    return data


def _forests(sweep: Sweep, metric: Metric) -> dict[str, Any]:
    """Give every pool's leaderboard as one forest, and its differences as another."""
    leaders, rivals = list[Any](), list[Any]()
    for at, pool in enumerate(sweep.pools):
        board = sweep.standings(pool, metric.name)
        leaders += ((at, *line) for line in forests.leader_lines(sweep, metric, board))
        if isinstance(metric, PairedMetric):
            lines = differences.difference_lines(sweep, pool, metric.name, board)
            rivals += ((at, *line) for line in lines)
    rows = pd.DataFrame(leaders, columns=["pool", *forests.Line._fields])
    figure = forests.leader_forest(sweep, metric, rows, tests=True)
    data = _forest(f"leaders:{metric.name}", figure, rows, "view", "pinned")
    if rivals:
        rows = pd.DataFrame(rivals, columns=["pool", *differences.Difference._fields])
        figure = differences.difference_forest(sweep, metric, rows)
        keys = ["cohort", "first", "first_marked", "partial"]
        data |= _forest(f"differences:{metric.name}", figure, rows, *keys)
    return data


def _forest(name: str, figure: Figure, rows: pd.DataFrame, *keys: str) -> dict[str, Any]:
    drawn = {a: b for a, b in figure.values["rows"].items() if a not in ("position", "indent")}
    drawn |= {key: rows[key] for key in ("pool", "signature", "marks", *keys)}
    return {name: _without_rows(figure), f"rows:{name}": pack(drawn)}


def _comparison(sweep: Sweep, at: int, pool: Pool) -> dict[str, Any]:
    """Give the rows once, and the figure around them with and without other cancers'."""
    metric = sweep.metric("c_index")
    rows = rival_rows(sweep, pool, metric)
    data = {f"rows:comparison:{at}": pack(rows)}
    for name, some in (("all", rows), ("own", rows[~rows["aside"]])):
        with suppress(NothingToDraw):
            figure = among_rivals(sweep, pool, some, metric)
            data[f"comparison:{at}:{name}"] = _without_rows(figure)
    return data


def _without_rows(figure: Figure) -> dict[str, Any]:
    values = {name: each for name, each in figure.values.items() if name not in ("rows", "cells")}
    blanks = replace(figure, values=values).blanks() | {"about": figure.meta.get("about")}
    return style().applied(blanks, in_data=True) | {"layout": figure.layout}


def _pairs_among(sweep: Sweep) -> int | None:
    """Where all pairs would not fit the page, the number of best signatures whose pairs do."""
    cohorts = [id_ for id_ in sweep.cohorts if sweep.has_all_pairs(id_)]
    if sweep.record.tables["comparisons"]["cohort"].isin(cohorts).sum() <= MOST_PAIRS:
        return None
    grids_to_hold = len(cohorts) * sum(isinstance(metric, PairedMetric) for metric in sweep.metrics)
    return max(int(np.sqrt(2 * MOST_PAIRS / grids_to_hold)), 2)


def _pairs(sweep: Sweep, most: int | None) -> dict[str, dict[str, Any]]:
    tests = sweep.record.tables["comparisons"][
        ["cohort", "metric", "a", "b", "difference", "p_adjusted"]
    ]
    packed = {}
    for cohort, rows in tests.groupby("cohort", sort=False).indices.items():
        if not sweep.has_all_pairs(cohort):
            continue
        here = tests.iloc[rows, 1:]
        if most:
            parts = []
            for metric, part in here.groupby("metric", sort=False):
                best = grids.contestants(sweep, cohort, sweep.all_metrics[metric])[:most].signature
                parts.append(part[part["a"].isin(best) & part["b"].isin(best)])
            here = pd.concat(parts)
        packed[cohort] = pack(here.assign(significant=here["p_adjusted"] < wording.ALPHA))
    return packed
