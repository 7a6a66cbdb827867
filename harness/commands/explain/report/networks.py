"""Drawings of the networks. Each shows its strongest part; the GraphML files hold everything."""

from __future__ import annotations

import math
import textwrap
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from harness.commands.explain.report.view import Cell, drawable, figure, term_name
from harness.figures.drawing import colored, titled, with_narrow
from harness.figures.measuring import text_width
from harness.figures.narrow import ROOM
from harness.figures.theme import BLUE, DIVERGING, GREEN, GREY, INK, PURPLE, VERMILION
from harness.stats.checks import Array
from harness.wording import ALPHA, listing

MOST_PROTEINS, MOST_TERMS, MOST_IN_A_COLUMN = 45, 20, 25
LEAST_WIDTH, WIDTH = 460, 680
_ROLES = {
    "signature": GREEN,
    "gene list": GREEN,
    "factor": PURPLE,
    "target": GREY,
    "higher in high risk": VERMILION,
    "higher in low risk": BLUE,
    "only nominally higher in high risk": DIVERGING[3],
    "only nominally higher in low risk": DIVERGING[1],
}


@figure("regulators")
def regulators(cell: Cell) -> Any:
    """A line joins a listed factor (left) to a target with which it correlates."""
    rule = f"Pearson's r above {cell.settings['min_correlation']:g}"
    return _two_columns(cell, "regulators", "Transcription factors and their targets", "r", rule)


@figure("mirna_targets")
def mirna_targets(cell: Cell) -> Any:
    """A line joins a miRNA (left) to a listed target."""
    measured = cell.rows("mirna_targets")["rho"].notna().any()
    rule = "The most negative Spearman's ρ first" if measured else "The miRNAs are not measured"
    return _two_columns(cell, "mirna_targets", "miRNAs and their targets", "|ρ|", rule)


@figure("interactions")
def interactions(cell: Cell) -> Any:
    """The best-linked proteins among the signature's genes and those that differ."""
    nodes, edges = (cell.rows(name, network="interactions") for name in ("nodes", "edges"))
    linked = drawable(nodes[nodes["degree"] > 0])
    own = linked[linked["role"] == "signature"].head(MOST_PROTEINS // 2)
    shown = pd.concat([own, linked]).drop_duplicates("node").head(MOST_PROTEINS)
    shown = shown.assign(text=shown["label"], size=shown["degree"])
    spacing = min(text_width(shown["label"]) + 26, 160), 48
    lines = [
        f"{cell.title}; {_part(len(shown), len(linked), 'linked genes')}",
        f"Score of {cell.settings['min_score']:g} or more; hubs in bold; size by partners",
    ]
    lacking = cell.not_in_network
    if alone := [gene for gene in nodes["label"][nodes["degree"] == 0] if gene not in lacking]:
        lines.append(f"Without a partner here: {listing(alone, 5)}")
    if lacking:
        lines.append(f"Not in the network file at that score: {listing(lacking, 5)}")
    return titled(_free(cell, shown, edges, spacing, "Score"), "Protein interactions", *lines)


@figure("gsea")
def enrichment_map(cell: Cell) -> Any:
    """Each dot is an enriched gene set. Thicker lines join sets that overlap more."""
    nodes, edges = (cell.rows(name, network="enrichment_map") for name in ("nodes", "edges"))
    shown = nodes.sort_values("value", key=abs, ascending=False, kind="stable").head(MOST_TERMS)
    # Without a line it would only repeat the bars.
    drawable(edges[edges["source"].isin(shown["node"]) & edges["target"].isin(shown["node"])])
    texts = [
        "\n".join(textwrap.wrap(name, 19 if name.isupper() else 24, max_lines=3, placeholder="…"))
        for name in map(term_name, shown["label"])
    ]
    shown = shown.assign(text=texts, size=shown["value"].abs())
    rule = f"FDR < {cell.settings['max_fdr']:g}"
    if found := len(cell.significant("gsea")):
        which = _part(len(shown), found, f"sets with {rule}")
    else:
        which = f"no set has {rule}, and these have p < {ALPHA}"
    lines = [
        f"{cell.title}; {which}",
        "Sets are joined where their leading edges overlap; size by |NES|",
    ]
    return titled(_free(cell, shown, edges, (130, 78), "Overlap"), "Enrichment map", *lines)


def _part(shown: int, of: int, noun: str) -> str:
    return f"all {noun}" if shown == of else f"{shown} of {of:,} {noun}"


def _two_columns(cell: Cell, network: str, title: str, weight: str, rule: str) -> Any:
    """Draw regulators on the left and their targets on the right. Edges come strongest first."""
    every = edges = drawable(cell.rows("edges", network=network))
    for end in ("source", "target"):
        edges = edges[edges[end].isin(edges[end].unique()[:MOST_IN_A_COLUMN])]
    place = {"target": {name: at for at, name in enumerate(edges["target"].unique())}}
    # A regulator stands opposite the middle of its targets, which spares crossings.
    middles = edges["target"].map(place["target"]).groupby(edges["source"]).mean()
    place["source"] = {name: at for at, name in enumerate(middles.sort_values(kind="stable").index)}
    height = 19 * max(3, *map(len, place.values()))
    y = {
        end: {n: (at + 0.5) / len(its) * height for n, at in its.items()}
        for end, its in place.items()
    }
    roles = cell.rows("nodes", network=network).set_index("node")["role"]
    nodes = pd.DataFrame(
        {"text": name, "x": x, "y": at, "role": _role(cell, roles[name]), "side": side}
        for end, x, side in (("source", 0, -1), ("target", 300, 1))
        for name, at in y[end].items()
    )
    lines = edges[["source", "target"]].assign(x=0, x2=300)
    lines = lines.assign(
        y=edges["source"].map(y["source"]),
        y2=edges["target"].map(y["target"]),
        weight=edges["weight"].abs().fillna(0),
        negative=edges["weight"] < 0,
    )
    base = alt.Chart(nodes).encode(**_positions(300, height))
    align = alt.ExprRef("datum.side < 0 ? 'right' : 'left'")
    chart = alt.layer(
        _edges(lines, 300, height, weight, f"datum.negative ? '{BLUE}' : '{VERMILION}'"),
        base.mark_circle(size=90, opacity=1).encode(color=_by_role(nodes)),
        base.mark_text(align=align, dx=alt.ExprRef("9 * datum.side")).encode(
            text=alt.Text("text:N")
        ),
    )
    shown = f"{cell.title}; {_part(len(edges), len(every), 'links')}"
    key = f"{rule}; blue lines are negative" if lines["negative"].any() else rule
    return titled(chart.properties(width=200, height=height), title, shown, key)


def _free(
    cell: Cell, nodes: pd.DataFrame, edges: pd.DataFrame, spacing: tuple[int, int], weight: str
) -> Any:
    """Draw a network whose nodes may stand anywhere, for a wide page and for a narrow one."""
    edges = edges[edges["source"].isin(nodes["node"]) & edges["target"].isin(nodes["node"])]
    nodes = nodes.assign(role=[_role(cell, role) for role in nodes["role"]])
    places = _kamada_kawai(nodes["node"].tolist(), edges)
    wide, narrow = (
        _drawn(nodes, edges, weight, *_on_grid(places, spacing, room))
        for room in (WIDTH, ROOM - 10)
    )
    return with_narrow(wide, narrow)


def _drawn(
    nodes: pd.DataFrame, edges: pd.DataFrame, weight: str, at: Array, width: int, height: int
) -> Any:
    nodes = nodes.assign(x=at[:, 0], y=at[:, 1])
    place = nodes.set_index("node")[["x", "y"]]
    ends = np.hstack([place.loc[edges["source"]], place.loc[edges["target"]]])
    lines = edges[["source", "target", "weight"]].copy()
    lines[["x", "y", "x2", "y2"]] = ends
    base = alt.Chart(nodes[["label", "text", "role", "hub", "size", "x", "y"]])
    base = base.encode(**_positions(width, height))
    size = alt.Size("size:Q", legend=None).scale(domain=[0, nodes["size"].max()], range=[30, 300])
    words: dict[str, Any] = {"fontSize": 10, "dy": 11, "baseline": "top", "lineBreak": "\n"}
    words["fontWeight"] = alt.ExprRef("datum.hub ? 'bold' : 'normal'")
    dots = base.mark_circle(opacity=1, stroke="white", strokeWidth=1)
    # The first text is a white halo that keeps the lines out of the second.
    layers = [
        dots.encode(color=_by_role(nodes), size=size, tooltip=alt.Tooltip("label:N")),
        base.mark_text(
            stroke="white", strokeWidth=3, strokeJoin="round", aria=False, **words
        ).encode(text=alt.Text("text:N")),
        base.mark_text(color=INK, **words).encode(text=alt.Text("text:N")),
    ]
    under = [_edges(lines, width, height, weight, f"'{GREY}'")] if len(lines) else []
    return alt.layer(*under, *layers).properties(width=width, height=height)


def _kamada_kawai(nodes: list[str], edges: pd.DataFrame) -> Array:
    import networkx as nx

    graph = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(zip(edges["source"], edges["target"], strict=True))
    steps = nx.floyd_warshall_numpy(graph)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1  # separate parts stay close by
    distances = {a: dict(zip(nodes, row, strict=True)) for a, row in zip(nodes, steps, strict=True)}
    return np.array(list(nx.kamada_kawai_layout(graph, distances).values()))


def _on_grid(free: Array, spacing: tuple[int, int], room: int) -> tuple[Array, int, int]:
    """Move places to the nearest points of a grid, so that no labels collide; give its size."""
    from scipy.optimize import linear_sum_assignment

    columns = min(int(room / spacing[0] - 0.5), math.ceil(math.sqrt(1.5 * len(free))))
    rows = math.ceil(1.4 * len(free) / columns)
    row, column = np.divmod(np.arange(rows * columns), columns)
    # Staggered and wavy, so that a line seldom runs through a node that it does not join.
    grid = np.column_stack(
        [column + 0.5 + row % 2 / 2, row + 0.3 + 0.13 * np.sin(2.4 * column + row)]
    )
    spread = (free - free.min(axis=0)) / np.maximum(np.ptp(free, axis=0), 1e-9)
    wanted = grid.min(axis=0) + spread * np.ptp(grid, axis=0)
    cost = (((wanted[:, None] - grid[None]) * spacing) ** 2).sum(axis=2)
    chosen = grid[linear_sum_assignment(cost)[1]] * spacing
    width = round(max((columns + 0.5) * spacing[0], min(room, LEAST_WIDTH)))
    chosen[:, 0] *= width / (columns + 0.5) / spacing[0]
    return chosen.round(1), width, rows * spacing[1]


def _positions(width: int, height: int) -> dict[str, Any]:
    return {
        "x": alt.X("x:Q", axis=None).scale(domain=[0, width], nice=False),
        "y": alt.Y("y:Q", axis=None).scale(domain=[0, height], nice=False, reverse=True),
    }


def _edges(lines: pd.DataFrame, width: int, height: int, weight: str, color: str) -> Any:
    weakest, strongest = float(lines["weight"].min()), float(lines["weight"].max())
    ticks = sorted({round(weakest, 2), round(strongest, 2)})
    legend = alt.Legend(title=weight, orient="bottom", titleOrient="left", symbolStrokeColor=GREY)
    legend.values, legend.format = ticks, ".2f"
    thickness = alt.StrokeWidth("weight:Q", legend=legend if strongest else None).scale(
        domain=[weakest - 0.005, strongest + 0.005], range=[0.7, 1.8 if len(lines) > 100 else 3]
    )
    rules = alt.Chart(lines).mark_rule(color=alt.ExprRef(color), opacity=0.5)
    return rules.encode(
        **_positions(width, height), x2=alt.X2("x2:Q"), y2=alt.Y2("y2:Q"), strokeWidth=thickness
    )


def _role(cell: Cell, role: str) -> str:
    return "gene list" if role == "signature" and cell.is_list else role


def _by_role(nodes: pd.DataFrame) -> Any:
    return colored("role", {role: hue for role, hue in _ROLES.items() if role in {*nodes["role"]}})
