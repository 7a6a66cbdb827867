"""The risk plot: ranked scores, survival status and the genes' heat map, on one axis."""

from __future__ import annotations

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from harness.commands.profile.report.view import Name, ProfileView, each_cohort, figure, significant
from harness.figures import drawing
from harness.figures.charts import evenly
from harness.figures.style import style
from harness.figures.theme import DIVERGING, GREY, GROUP_COLORS, INK, MUTED

WIDTH = 560
MOST_DOTS = 2000
Z_LIMIT = 2.5
_CAPTION = "The patients stand in order of score, and a dotted line parts the risk groups."
_FILLS = {"censored": "white", "event": INK, "competing": GREY}


@figure(section="Risk groups", caption=_CAPTION, each=each_cohort)
def risk(profile: ProfileView, cohort: Name = None) -> Any:
    """Ranked scores, survival status and the genes' heat map."""
    view = profile.of(cohort)
    everyone = view.rows("patients")
    n = len(everyone)
    patients = everyone[["rank", "score", "group", "time", "event"]].iloc[evenly(n, MOST_DOTS)]
    patients = patients.assign(
        group=patients["group"].fillna("no group"),
        score=significant(patients["score"]),
        time=(patients["time"] * style().per_year).round(4),
        status=np.array(list(_FILLS))[patients["event"]],
    )
    expression = view.rows("expression")

    def x(field: str, last: bool) -> Any:
        axis = alt.Axis(title="Patients in order of score", format=",d", tickCount=8, tickMinStep=1)
        bare = alt.Axis(title=None, labels=False, ticks=False)
        scale = alt.Scale(domain=[0.5, n + 0.5], nice=False, zero=False)
        return alt.X(f"{field}:Q", scale=scale, axis=axis if last else bare)

    groups = everyone["group"].fillna("").to_numpy()
    limits = pd.DataFrame({"rank": np.flatnonzero(groups[1:] != groups[:-1]) + 1.5})
    limit = alt.Chart(limits).mark_rule(color=MUTED, strokeDash=drawing.DOTTED)
    size = 28 if n < 200 else 12
    dots = alt.Chart(patients)
    names = list(patients["group"].unique())
    scores = dots.mark_circle(size=size, opacity=1).encode(
        x=x("rank", False),
        y=drawing.y_axis("score", "Score", 4, zero=False, padding=6, nice=False),
        color=alt.Color("group:N", title="Risk group").scale(
            domain=names, range=[GROUP_COLORS.get(name, GREY) for name in names]
        ),
    )
    ends = ["event", "competing", "censored"] if view.has_competing_risks else ["event", "censored"]
    status = dots.mark_point(size=size, strokeWidth=0.8, stroke=MUTED, opacity=0.9).encode(
        x=x("rank", expression.empty),
        y=drawing.y_axis("time", f"{style().time_unit.title()} of follow-up", 4),
        fill=alt.Fill("status:N", title=view.described["endpoint"].upper()).scale(
            domain=ends, range=[_FILLS[end] for end in ends]
        ),
    )
    panels = [
        (scores + limit.encode(x=x("rank", False))).properties(width=WIDTH, height=120),
        (status + limit.encode(x=x("rank", expression.empty))).properties(width=WIDTH, height=130),
    ]
    if not expression.empty:
        panels.append(_heat_map(expression, x("start", True)))
    chart = alt.vconcat(*panels, spacing=12).resolve_scale(color="independent", fill="independent")
    shown, measured = expression["gene"].nunique(), view.rows("gene_hazards")["gene"].nunique()
    some = f"Dots are for {MOST_DOTS:,} evenly spaced patients of {n:,}" if n > MOST_DOTS else None
    genes = f"The {shown} weightiest of {measured:,} genes" if shown < measured else None
    return drawing.titled(chart, "Scores and outcomes", view.subject, some, genes)


def _heat_map(expression: pd.DataFrame, x: Any) -> Any:
    """Store one record for each gene, and unfold it in the chart: a tenth of the size."""
    genes = [
        {"gene": gene, "z": rows["z"].round(2).tolist()}
        | {"first": rows["rank_from"].tolist(), "last": rows["rank_to"].tolist()}
        for gene, rows in expression.groupby("gene", sort=False)
    ]
    # Each tile reaches under the next, or a viewer would draw a pale seam between them.
    n = int(expression["rank_to"].max())
    tiles = alt.Chart(pd.DataFrame(genes)).transform_flatten(["z", "first", "last"])
    tiles = tiles.transform_calculate(
        start="datum.first - 0.5", stop=f"min(datum.last + 0.5 + {n / WIDTH}, {n + 0.5})"
    )
    shades = np.linspace(-Z_LIMIT, Z_LIMIT, len(DIVERGING)).tolist()
    colors = alt.Scale(domain=shades, range=list(DIVERGING), clamp=True, interpolate="rgb")
    tiles = tiles.mark_rect(aria=False).encode(
        x=x,
        x2=alt.X2("stop:Q"),
        y=drawing.name_axis(alt.Y, "gene", expression["gene"].unique(), labelPadding=4),
        color=alt.Color(
            "z:Q", scale=colors, legend=drawing.gradient("z-score", 60, values=[-2, 0, 2])
        ),
    )
    return tiles.properties(width=WIDTH, height=alt.Step(18 if len(genes) < 15 else 12))
