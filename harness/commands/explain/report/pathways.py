"""Figures of the differing genes, of GSEA and of over-representation."""

from __future__ import annotations

from collections import Counter
from itertools import zip_longest
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from harness.commands.explain.biology.gsea import surest_first
from harness.commands.explain.report.view import (
    QUERIES,
    RISK_COLORS,
    Cell,
    Explanation,
    Parts,
    drawable,
    figure,
    term_labels,
    term_name,
)
from harness.figures import charts
from harness.figures.drawing import (
    colored,
    fitted,
    gradient,
    name_axis,
    with_narrow,
    x_axis,
    y_axis,
)
from harness.figures.figure import Figure
from harness.figures.measuring import text_width
from harness.figures.narrow import FIT_WIDTH
from harness.figures.theme import BLUE, FAINT, GREY, HIGH_RISK, INK, LOW_RISK, MUTED, PALETTE
from harness.wording import number, p_value

TERMS_A_SIDE, MOST_TERMS, MOST_GENES, CURVES = 10, 25, 30, 5
_CHANGE = "log2 fold change, high against low risk"
_FDR_SHADES = ("#fde0c5", "#e8853a", "#7f2704")


@figure("differential")
def volcano(cell: Cell) -> Any:
    """Each point is a gene, compared between the risk groups by limma's moderated t."""
    rows, settings = drawable(cell.rows("differential")), cell.settings
    points = rows[["gene", "log_fc", "p"]].set_axis(["label", "effect", "p"], axis=1)
    passing = cell.significant("differential")["p"]
    chart = charts.volcano(
        points.assign(selected=rows["higher_in"].notna()),
        x_title=_CHANGE,
        effect_limit=settings["min_log_fc"],
        p_limit=max(passing.max(), 1e-300) if len(passing) else None,
        kinds=("Low risk", "Neither", "High risk"),
    )
    rule = f"FDR < {settings['max_fdr']:g}, |log2 fold change| > {settings['min_log_fc']:g}"
    return chart.titled("Genes that differ between the groups", cell.title, rule)


def _collections(cell: Cell) -> Parts:
    return dict(list(cell.rows("gsea").groupby("collection", sort=False)))


@figure("gsea", _collections)
def gsea(cell: Cell, collection: str, rows: pd.DataFrame) -> Any:
    """The gene sets with the lowest FDRs on each side. NES is the normalised enrichment score."""
    rows = surest_first(rows).groupby(rows["nes"] > 0).head(TERMS_A_SIDE).sort_index()
    labels, limit = term_labels(rows["term"]), cell.settings["max_fdr"]
    bars = rows[["term", "nes"]].assign(
        label=rows["term"].map(labels),
        side=np.where(rows["nes"] > 0, "high risk", "low risk"),
        passes=rows["fdr"] < limit,
        fdr=rows["fdr"].map(p_value),
    )
    base = alt.Chart(bars).encode(y=name_axis(alt.Y, "label", labels.values()))
    bar = base.mark_bar(opacity=alt.ExprRef("datum.passes ? 1 : 0.3")).encode(
        x=x_axis("nes", "NES"),
        color=colored("side", RISK_COLORS),
        tooltip=_tooltips("term:N", "fdr:N"),
    )
    text = base.mark_text(align="left", dx=8).encode(x=alt.XValue("width"), text=alt.Text("fdr:N"))
    chart = alt.layer(bar, text).properties(height=alt.Step(17))
    room = text_width(labels.values())
    key = f"Figures are FDRs; pale bars are not below {limit:g}"
    return fitted(chart, room + 400, room + 220, f"GSEA: {collection}", cell.title, key)


def _enriched_sides(cell: Cell) -> Parts:
    """Find each side's enriched sets; where a collection has none, its strongest set."""
    parts = {}
    for collection, rows in _collections(cell).items():
        rows = surest_first(rows)
        found = rows[rows["fdr"] < cell.settings["max_fdr"]]
        found = found if len(found) else rows.head(1)
        found = found[found["term"].isin(cell.rows("gsea_curves", collection=collection)["term"])]
        for side, terms in (("high", found[found["nes"] >= 0]), ("low", found[found["nes"] < 0])):
            if len(terms):
                parts[f"{collection} {side}"] = collection, side, terms.head(CURVES)
    return parts


@figure("gsea", _enriched_sides)
def running_score(cell: Cell, part: str, found: tuple[str, str, pd.DataFrame]) -> Any:
    """The running enrichment score along the ranked genes. Ticks are each set's genes."""
    collection, side, terms = found
    chart = _running_score(terms, cell.rows("gsea_curves", collection=collection))
    return fitted(chart, 620, 420, f"Running score, {side} risk: {collection}", cell.title)


def _running_score(terms: pd.DataFrame, curves: pd.DataFrame) -> Any:
    """Between a set's genes the score falls evenly, so the points at its genes give it exactly."""
    last, labels = int(curves["ranked"].iloc[0]), term_labels(terms["term"])
    lines, ticks = [], []
    for lane, term in enumerate(terms.itertuples()):
        hits = curves[curves["term"] == term.term]
        label = f"{labels[term.term]} (NES {number(term.nes)}, FDR {p_value(term.fdr)})"
        ranks = np.column_stack([hits["rank"] - 1, hits["rank"]]).ravel()
        scores = hits[["before", "after"]].to_numpy().ravel().round(4)
        lines.append(pd.DataFrame({"rank": [0, *ranks, last], "score": [0, *scores, 0]}))
        ticks.append(pd.DataFrame({"rank": hits["rank"], "lane": lane, "set": label}))
        lines[-1]["set"] = label
    color = alt.Color("set:N").scale(domain=[each["set"].iloc[0] for each in lines], range=PALETTE)
    two_lines = "split(replace(datum.label, ' (NES', '\\n(NES'), '\\n')"
    color = color.legend(
        title=None, orient="top", direction="vertical", symbolType="stroke", labelExpr=two_lines
    )
    x = alt.X("rank:Q", title="Genes, from higher in high risk to higher in low risk")
    x = x.scale(domain=[0, last], nice=False).axis(tickCount=5, offset=8 + 10 * len(terms))
    y = y_axis("score", "Enrichment score")
    line = alt.Chart(pd.concat(lines)).mark_line(strokeWidth=1.5).encode(x=x, y=y, color=color)
    zero = alt.Chart(pd.DataFrame({"score": [0]})).mark_rule(color=GREY).encode(y=y)
    rug = alt.Chart(pd.concat(ticks)).mark_rule(strokeWidth=0.6, opacity=0.7)
    top, bottom = (alt.ExprRef(f"height + {at} + 10 * datum.lane") for at in (6, 14))
    rug = rug.encode(x=x, y=alt.YValue(top), y2=alt.Y2Value(bottom), color=color)
    return alt.layer(line, zero, rug).properties(height=200)


def _shared_collections(run: Explanation) -> Parts:
    collections = run.labelled("gsea").groupby("collection", sort=False)
    return {name: rows for name, rows in collections if rows["cell"].nunique() > 1}


@figure("gsea", _shared_collections, of="run")
def gsea_comparison(run: Explanation, collection: str, rows: pd.DataFrame) -> Any:
    """The normalised enrichment score (NES) of the sets that are strongest in any column."""
    limit = run.settings["max_fdr"]
    ranked = rows.assign(weak=rows["fdr"] >= limit, strength=-rows["nes"].abs())
    chosen = ranked.sort_values(["weak", "strength"])["term"].unique()[:MOST_TERMS]
    rows = rows[rows["term"].isin(chosen)]
    order = rows.groupby("term")["nes"].mean().sort_values(ascending=False, kind="stable").index
    grid = pd.MultiIndex.from_product([order, rows["cell"].unique()], names=["term", "column"])
    rows = rows.set_index(["term", "cell"]).reindex(grid).reset_index()
    rows = rows.assign(row=rows["term"].map(term_labels(order)), value=rows["nes"])
    chart = starred_heat_map(rows, "NES", limit)
    return chart.titled(f"GSEA: {collection}", "Positive: enriched in high risk")


def _queries_with_findings(run: Explanation) -> Parts:
    table, parts = run.labelled("over_representation"), {}
    for query in QUERIES:
        for collection, rows in table[table["query"] == query].groupby("collection", sort=False):
            if (rows["fdr"] < run.settings["max_fdr"]).any():
                parts[f"{collection} {query}"] = rows
    return parts


@figure("over_representation", _queries_with_findings, of="run")
def over_representation(run: Explanation, part: str, rows: pd.DataFrame) -> Any:
    """A dot's size is the number of the list's genes in a term, and its shade the FDR."""
    first, cells, limit = rows.iloc[0], rows["cell"].unique(), run.settings["max_fdr"]
    each = max(2, min(15, MOST_TERMS // len(cells)))
    labels = term_labels(rows[rows["fdr"] < limit].groupby("cell", sort=False).head(each)["term"])
    dots = _dots(rows[rows["term"].isin(list(labels))], labels, cells, limit)
    lines = [first["collection"], f"Hollow: FDR not below {limit:g}"]
    if len(cells) == 1:
        lines = [f"{first['signature']} in {first['cohort']}", first["collection"]]
    least = text_width(labels.values()) + 25 + max(250, 26 * len(cells))
    title = f"Over-represented among {QUERIES[first['query']]}"
    return fitted(dots, least + 90, least, title, *lines)


def _dots(rows: pd.DataFrame, labels: dict[str, str], cells: Any, limit: float) -> Any:
    points = rows[["cell", "term", "overlap", "fold"]].assign(
        label=rows["term"].map(labels),
        strength=-np.log10(rows["fdr"].clip(lower=1e-300)),
        passes=rows["fdr"] < limit,
        fdr=rows["fdr"].map(p_value),
    )
    if len(cells) == 1:
        x = x_axis("fold", "Fold enrichment", 4, padding=10, zero=True, nice=False)
    else:
        x = name_axis(alt.X, "cell", cells, labelAngle=-40)
    most = int(points["overlap"].max())
    ticks = sorted({1 + most // 5, 1 + most // 2, most})
    sizes = alt.Legend(title="Genes", orient="bottom", values=ticks, format="d")
    size = alt.Size("overlap:Q", legend=sizes).scale(domain=[0, most], range=[12, 230])
    base = alt.Chart(points).encode(y=name_axis(alt.Y, "label", labels.values()))
    dots = base.encode(x=x, size=size, tooltip=_tooltips("term:N", "overlap:Q", "fdr:N"))
    weakest, strongest = -np.log10(limit), points["strength"].max()
    key = gradient("−log10 FDR", 90, format=".3~r", orient="bottom", tickCount=3)
    shade = alt.Fill("strength:Q", legend=key).scale(
        domain=np.linspace(weakest, strongest + 0.01, 3).tolist(), range=list(_FDR_SHADES)
    )
    return alt.layer(
        base.mark_rule(color=FAINT),
        dots.transform_filter("!datum.passes").mark_point(
            stroke=MUTED, strokeWidth=1, fill="white"
        ),
        dots.transform_filter("datum.passes")
        .mark_point(stroke=INK, strokeWidth=0.5, opacity=1)
        .encode(fill=shade),
    ).properties(height=alt.Step(20))


@figure("over_representation")
def gene_terms(cell: Cell) -> Any:
    """A square marks a gene that belongs to one of the terms with the lowest p."""
    found = drawable(cell.significant("over_representation")).sort_values("p", kind="stable")
    query = next(query for query in QUERIES if (found["query"] == query).any())
    terms = found[found["query"] == query].drop_duplicates("term").head(12)
    labels = term_labels(terms["term"])
    pairs = [(t.term, gene) for t in terms.itertuples() for gene in t.genes.split(";")]
    counts = Counter(gene for _, gene in pairs)
    # The terms take turns to name a gene, so that no line is empty.
    turns = zip_longest(
        *(sorted(g.split(";"), key=lambda gene: -counts[gene]) for g in terms["genes"])
    )
    shown = list(dict.fromkeys(gene for turn in turns for gene in turn if gene))[:MOST_GENES]
    genes = [gene for gene in counts if gene in shown]
    differing = cell.rows("differential").set_index("gene")["log_fc"]
    tiles = pd.DataFrame([pair for pair in pairs if pair[1] in genes], columns=["term", "gene"])
    tiles = tiles.assign(label=tiles["term"].map(labels), term=tiles["term"].map(term_name))
    fill: Any = alt.FillValue(BLUE)
    if len(differing):
        tiles["log_fc"] = tiles["gene"].map(differing).fillna(0)
        limit = float(tiles["log_fc"].abs().max()) or 1
        fill = alt.Fill(
            "log_fc:Q", legend=gradient(_CHANGE, 150, orient="bottom", tickCount=3)
        ).scale(domain=[-limit, 0, limit], range=[LOW_RISK, "white", HIGH_RISK], interpolate="lab")
    names = {"label": list(labels.values()), "gene": genes}

    def grid(rows: str, columns: str) -> Any:
        base = alt.Chart(tiles).encode(y=name_axis(alt.Y, rows, names[rows]))
        marks = base.mark_point(shape="square", size=130, stroke=MUTED, strokeWidth=0.6, opacity=1)
        marks = marks.encode(
            x=name_axis(alt.X, columns, names[columns], labelAngle=-90),
            fill=fill,
            tooltip=_tooltips("gene:N", "term:N"),
        )
        return alt.layer(base.mark_rule(color=FAINT), marks).properties(height=alt.Step(18))

    least = text_width(labels.values()) + 25 + max(220, 14 * len(genes))
    cut = f"{len(genes)} of {len(counts):,} genes" if len(genes) < len(counts) else None
    title = f"Terms of {QUERIES[query]}"
    wide = fitted(grid("label", "gene"), least + 5 * len(genes), least, title, cell.title, cut)
    # The genes' names would cover each other across a narrow page.
    return with_narrow(wide, grid("gene", "label").properties(**FIT_WIDTH))


def _tooltips(*fields: str) -> list[Any]:
    """Altair takes milliseconds to make a channel of a string, and next to none for a class."""
    return [alt.Tooltip(field) for field in fields]


def starred_heat_map(rows: pd.DataFrame, title: str, limit: float, *key: str) -> Figure:
    """Draw ``row``, ``column``, ``value`` and any ``outlined``, with a star at a low ``fdr``."""
    passes = rows["fdr"] < limit
    tiles = rows.filter(["row", "column", "value", "outlined"])
    tiles = tiles.assign(text=rows["value"].map(number) + np.where(passes, "*", ""), bold=passes)
    return charts.heat_map(tiles, legend_title=title, key=[f"* FDR < {limit:g}", *key])
