"""Figures of cell types, of methylation, and of tumour against normal tissue."""

from __future__ import annotations

from functools import partial
from typing import Any

import altair as alt
import pandas as pd

from harness.commands.explain.report.pathways import starred_heat_map
from harness.commands.explain.report.view import (
    RISK_COLORS,
    Cell,
    Explanation,
    Parts,
    drawable,
    figure,
)
from harness.evaluation.metrics.hazards import HrBetweenGroups
from harness.figures import charts, drawing
from harness.figures.figure import Figure
from harness.figures.measuring import shortened, text_width
from harness.figures.registry import NothingToDraw
from harness.figures.theme import BLUE, GREEN, PURPLE, VERMILION
from harness.wording import number, p_value

MOST_GENES, MOST_CELL_TYPES, MOST_CURVES = 20, 12, 6
_UNITS = {"expression": "log2 expression", "methylation": "Beta value"}


@figure("cells")
def cell_correlations(cell: Cell) -> Any:
    """Spearman's correlation of each cell type's abundance with any score and with genes."""
    rows = drawable(cell.rows("cell_correlations"))
    by_gene = rows[~rows["is_score"]]
    genes = by_gene["against"].unique()
    if len(genes) > MOST_GENES:
        genes = by_gene.sort_values("p", kind="stable")["against"].unique()[:MOST_GENES]
    rows = rows[rows["is_score"] | rows["against"].isin(genes)]
    rows = rows.assign(row=rows["against"].mask(rows["is_score"], "Risk score"))
    cut = f"The {len(genes)} strongest genes" if len(genes) < by_gene["against"].nunique() else None
    against = "the score and genes" if rows["is_score"].any() else "the genes"
    return _rho_map(cell, rows).titled(f"Cell types against {against}", cell.title, cut)


@figure("cells", of="run")
def cell_comparison(run: Explanation) -> Any:
    """Spearman's correlation of each cell type's abundance with each score."""
    rows = run.labelled("cell_correlations").query("is_score")
    if rows["cell"].nunique() < 2:
        raise NothingToDraw("fewer than two scores were compared with cell types")
    return _rho_map(run, rows.assign(row=rows["cell"])).titled("Cell types against each score")


def _rho_map(run: Explanation | Cell, rows: pd.DataFrame) -> Figure:
    tiles = rows.assign(column=rows["cell_type"], value=rows["rho"], outlined=rows["is_marker"])
    key = ["Dashed: shares a marker gene"] if rows["is_marker"].any() else []
    return starred_heat_map(tiles, "Spearman's ρ", run.settings["max_fdr"], *key)


@figure("cells")
def cell_groups(cell: Cell) -> Any:
    """Each cell type's abundance in the risk groups. A box spans the quartiles."""
    rows = drawable(cell.rows("cell_groups")).rename(columns={"cell_type": "label"})
    from_markers = cell.rows("cell_types")["markers"].any()
    unit = "Mean log2 expression of the markers" if from_markers else "Abundance"
    return _boxes(rows, RISK_COLORS, unit, "Cell types by risk group", cell.title)


@figure("cells", of="cohort")
def cell_survival(cell: Cell) -> Any:
    """The hazard ratio above against below each cell type's median abundance."""
    rows = cell.rows("cell_survival").rename(columns={"cell_type": "label"})
    drawable(rows["hr"].dropna())
    chart = charts.ratio_forest(rows, HrBetweenGroups.title, {"FDR": "fdr"})
    where = f"{cell.cohort}, {rows['endpoint'].iloc[0].upper()}; split at the median"
    return chart.titled("Survival by each cell type's level", where)


def _strongest_types(cell: Cell) -> Parts:
    tests = cell.rows("cell_survival").dropna(subset="p").sort_values("p", kind="stable")
    return {test.cell_type: test for test in tests.head(MOST_CELL_TYPES).itertuples()}


@figure("cells", _strongest_types, of="cohort")
def cell_curves(cell: Cell, name: str, test: Any) -> Any:
    """The patients are split at this cell type's median abundance."""
    steps = cell.rows("cell_curves", cell_type=name).groupby("level", sort=False)
    levels = {level.capitalize(): rows for level, rows in steps}
    axis = charts.curve_axis(cell.record.run["cohorts"][cell.cohort])
    chart = charts.stored_kaplan_meier(levels, **axis)
    line = f"{charts.logrank_line(test.p, axis)}, FDR {p_value(test.fdr)}"
    return chart.titled(shortened(name), cell.cohort, line)


@figure("methylation")
def methylation(cell: Cell) -> Any:
    """Each gene's strongest site. A dot is a tumour, and the line is the least-squares fit."""
    tests, panels = cell.rows("methylation").set_index(["gene", "site"]), []
    x = drawing.x_axis("beta", _UNITS["methylation"], 3, domain=[0, 1])
    y = drawing.y_axis("expression", _UNITS["expression"], 4, zero=False)
    sites = drawable(cell.rows("methylation_points")).groupby(["gene", "site"], sort=False)
    for key, points in sites:
        test, span = tests.loc[key], points["beta"].agg(["min", "max"]).to_numpy()
        line = pd.DataFrame({"beta": span, "expression": test["intercept"] + test["slope"] * span})
        dots = alt.Chart(points[["beta", "expression"]].round(3))
        panel = dots.mark_circle(size=12, opacity=0.45, color=BLUE).encode(x, y)
        panel += alt.Chart(line).mark_line(color=VERMILION, strokeWidth=1.5).encode(x, y)
        below = f"r = {number(test['r'])}, FDR {p_value(test['fdr'])}"
        title = alt.Title(_site_label(*key), subtitle=below, fontSize=11, offset=4)
        panels.append(panel.properties(width=170, height=140, title=title))
    chart = alt.concat(*panels, columns=3)
    return drawing.titled(chart, "Methylation against expression", cell.title)


def _assays(cell: Cell) -> Parts:
    return dict(list(cell.rows("tumor_normal").groupby("assay")))


@figure("tumor_normal", _assays)
def tumor_normal(cell: Cell, assay: str, tests: pd.DataFrame) -> Any:
    """Each gene in tumour and in normal tissue. A box spans the quartiles."""
    best, keys = tests.drop_duplicates("gene").head(MOST_GENES), ["assay", "gene", "site"]
    rows = best[[*keys, "fdr"]].merge(cell.rows("tumor_normal_boxes"), on=keys)
    rows["label"] = list(map(_site_label, rows["gene"], rows["site"]))
    sizes = f"{tests['n_tumor'].max():,} tumours, {tests['n_normal'].max():,} normal samples"
    title = f"{assay.capitalize()} in tumour and normal tissue"
    return _boxes(
        rows, {"tumour": PURPLE, "normal": GREEN}, _UNITS[assay], title, cell.title, sizes
    )


@figure("tumor_normal", _assays)
def diagnostic_roc(cell: Cell, assay: str, tests: pd.DataFrame) -> Any:
    """How well each of the strongest genes tells tumours from normal tissue."""
    curves = {}
    for test in tests.drop_duplicates("gene").head(MOST_CURVES).itertuples():
        rows = cell.rows("tumor_normal_roc", assay=assay, gene=test.gene, site=test.site)
        side = "high" if test.higher_in == "tumour" else "low"
        curves[f"{_site_label(test.gene, test.site)} {side}: AUC {number(test.auc)}"] = rows
    return charts.stored_roc(curves).titled(f"Telling tumours by {assay}", cell.title)


def _site_label(gene: str, site: str) -> str:
    return gene if site == gene else f"{gene} {site}"


def _boxes(rows: pd.DataFrame, colors: dict[str, str], unit: str, title: str, *lines: str) -> Any:
    """Draw two boxes on each line, and the FDR of their difference."""
    boxes = rows[["label", "group", "q1", "median", "q3"]].assign(
        low=rows["whisker_low"], high=rows["whisker_high"], fdr=rows["fdr"].map(p_value)
    )
    x = partial(drawing.x_axis, title=unit, zero=False, nice=False, padding=4)
    y = drawing.name_axis(alt.Y, "label", boxes["label"])
    y = y.scale(domain=list(boxes["label"].unique()), paddingInner=0.3)
    offset = alt.YOffset("group:N").scale(domain=list(colors), paddingInner=0.15)
    base = alt.Chart(boxes).encode(y=y, yOffset=offset)
    fdr = alt.Chart(boxes.drop_duplicates("label")).mark_text(align="left", dx=8)
    chart = alt.layer(
        *drawing.box_plots(base, x, drawing.colored("group", colors)),
        fdr.encode(x=alt.XValue("width"), y=y, text=alt.Text("fdr:N")),
    ).properties(height=alt.Step(30, **{"for": "position"}))
    room, key = text_width(boxes["label"]), "Figures are FDRs of Wilcoxon's test"
    return drawing.fitted(chart, room + 380, max(330, room + 220), title, *lines, key)
