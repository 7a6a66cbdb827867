"""The figures of a discovery's steps, from all genes to the chosen few."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from harness import wording
from harness.commands.discover.names import name_of
from harness.commands.discover.report.view import MOST_GENES, DiscoveryView, figure
from harness.figures import charts, drawing
from harness.figures.figure import Figure
from harness.figures.measuring import text_width
from harness.figures.registry import Arguments, NothingToDraw, choose
from harness.figures.theme import BLUE, FAINT, GREY, INK, VERMILION

_TESTED_STEPS = ["differential", "methylation"]
_PATH_SIZE = {"width": 380, "height": 250}
_RULES = {"min": "Least deviance", "1se": "Within 1 SE of it"}
_PENALTY = (
    "The curve chooses the penalty. It is no measure of how well the signature does: the "
    "cross-validated C is."
)


@figure(section="From all genes to a few", caption="A grey step lacked its data, and was skipped.")
def funnel(view: DiscoveryView) -> Any:
    """The genes left after each step."""
    table, rows = view.record.tables["funnel"], []
    for step, own in table.groupby("step", sort=False):
        is_skipped = own["skipped"].iloc[0]
        text = "skipped" if is_skipped else " + ".join(f"{genes:,}" for genes in own["genes"])
        rows.append((step, own["genes"].sum(), text, "Skipped" if is_skipped else "Run"))
    bars = pd.DataFrame(rows, columns=["label", "value", "text", "kind"])
    largest, assays = max(bars["value"].max(), 1), table["assay"].unique()
    ticks = [0, *(10 ** np.arange(1, int(np.log10(largest)) + 1)).tolist()]
    title = f"{' + '.join(assays) if len(assays) > 1 else 'Genes'} left (log scale)"
    x = alt.X("value:Q", title=title).scale(type="symlog", domain=[0, largest]).axis(values=ticks)
    chart = _bars(bars, x, {"Run": BLUE, "Skipped": GREY}, legend=False)
    return drawing.titled(chart, "The genes left after each step")


def _with_normals(view: DiscoveryView) -> dict[str, dict[str, Any]]:
    data_sets = view.run["data_sets"]
    return {f"{each['cohort']}_{each['assay']}": each for each in data_sets if each["normals"]}


@figure(
    section="Candidates",
    caption="Tumour against normal tissue, by the moderated t.",
    about=lambda view, _: [],  # its title gives the samples
    each=lambda view: [{"data_set": name} for name in _with_normals(view)],
)
def volcano(view: DiscoveryView, data_set: str | None = None) -> Figure:
    """Tumour against normal in one cohort and assay, such as ``tcga_kirc_mRNA``."""
    tested = _with_normals(view)
    chosen = tested[choose("data set", data_set, list(tested))]
    cohort, assay = chosen["cohort"], chosen["assay"]
    if assay == "methylation":
        rows, keys = view.record.rows("methylation", cohort=cohort), view.settings["methylation"]
        points = rows.assign(effect=rows["delta_beta"], selected=rows["opposite"])
        style = {"x_title": "Change in mean beta value", "kinds": ("Lost", "Other", "Gained")}
        chart = _volcano(points, keys, effect_limit=keys["delta"], **style)
    else:
        rows = view.record.rows("differential", cohort=cohort, assay=assay)
        points = rows.assign(effect=rows["log_fc"], selected=rows["direction"] != 0)
        keys, kinds = view.settings["differential"], ("Lower", "Neither", "Higher")
        chart = _volcano(points, keys, effect_limit=keys["log_fc"], kinds=kinds)
    tissues = f"{chosen['tumors']:,} tumours against {chosen['normals']:,} normals"
    key = "In colour: CpGs that oppose their gene's expression" if assay == "methylation" else None
    return chart.titled(f"Tumour against normal {assay} in {cohort}", tissues, key)


@figure(
    section="Candidates",
    caption="Each bar counts the genes of just those data sets.",
    about=lambda view, chosen: [
        f"{name}: {each['tumors']:,} tumours and {each['normals']:,} normals"
        for name, each in _with_normals(view).items()
        if (each["assay"] == "methylation") == (chosen["step"] == "methylation")
    ],
    each=lambda view: [{"step": step} for step in _TESTED_STEPS],
)
def overlaps(view: DiscoveryView, step: str = "differential") -> Any:
    """How far the data sets of ``differential`` or ``methylation`` agree."""
    table = view.rows(choose("step", step, _TESTED_STEPS), "no data set was tested")
    changed = table[table["opposite"] if step == "methylation" else table["direction"] != 0]
    total = table["cohort"].nunique()
    if total < 2 or changed.empty:
        raise NothingToDraw("no two data sets were tested, or no gene changed")
    sets = changed.groupby(["direction", "gene"])["cohort"].unique().rename("sets").reset_index()
    sets["place"] = [_combination(list(each), total) for each in sets["sets"]]
    bars = sets.groupby([sets["sets"].map(len), "place", "direction"]).size().rename("value")
    bars = bars.reset_index().sort_values(["sets", "value"], ascending=False)[:MOST_GENES]
    way = bars["direction"].map({1: "higher", -1: "lower"})
    bars = bars.assign(label=bars["place"] + ": " + way, kind=way)
    what = "Methylation" if step == "methylation" else "Expression"
    x = alt.X("value:Q", title="Genes").axis(tickMinStep=1, tickCount=5, format=",d")
    chart = _bars(bars, x, {"higher": VERMILION, "lower": BLUE}, legend=False)
    return chart.properties(title=f"{what} in tumours against normal tissue")


def _combination(cohorts: list[str], total: int) -> str:
    if len(cohorts) == total:
        return "Both" if total == 2 else f"All {total}"
    return f"Only {wording.listing(cohorts, 2)}"


@figure(section="Candidates", caption="The candidates with the most links in the network.")
def hubs(view: DiscoveryView) -> Any:
    """The best-linked candidates."""
    top = view.rows("network", "no network was used").query("degree > 0")[: MOST_GENES // 2]
    if top.empty:
        raise NothingToDraw("no candidate was linked in the network")
    kind = np.where(top["passed"], "Hub", "Other")
    bars = pd.DataFrame({"label": top["gene"], "value": top["degree"], "kind": kind})
    x = alt.X("value:Q", title="Links to other candidates").axis(tickMinStep=1, format="d")
    return drawing.titled(_bars(bars, x, {"Hub": BLUE, "Other": GREY}), "Hubs among the candidates")


@figure(section="Screen and selection")
def screen(view: DiscoveryView) -> Figure:
    """A volcano plot of each candidate's own hazard ratio."""
    table, kinds = view.rows("screen", "no screen was run"), ("Protective", "Neither", "Risk")
    points = table.assign(effect=table["log_hr_sd"], selected=table["passed"])
    chart = _volcano(
        points, view.settings["screen"], x_title="ln(hazard ratio) per SD", kinds=kinds
    )
    passed = f"{table['passed'].sum():,} of {wording.count(len(table), 'candidate')} passed"
    return chart.titled("The screen: one gene at a time", passed)


def _volcano(points: pd.DataFrame, keys: Mapping[str, float], **style: Any) -> Figure:
    """Draw a step's tests against the threshold that its settings, ``keys``, give."""
    column, name = ("fdr", "FDR") if keys["adjust"] else ("p", "p")
    points = points.assign(label=points["gene"], p=points[column])
    return charts.volcano(points, y_title=f"−log10 {name}", p_limit=keys["p"], **style)


def _assays(view: DiscoveryView) -> list[str]:
    """List the assays that have a penalised path."""
    return list(dict.fromkeys(view.record.tables.get("lasso_cv", {}).get("assay", ())))


def _each_path(view: DiscoveryView) -> list[Arguments]:
    assays = _assays(view)
    return [{"assay": assay} for assay in assays] if len(assays) > 1 else [{}]


@figure(section="Screen and selection", caption=_PENALTY, each=_each_path)
def lasso_path(view: DiscoveryView, assay: str | None = None) -> Any:
    """Each gene's weight as the penalty falls. The genes of the chosen point are in colour."""
    assay = choose("LASSO path", assay, _assays(view))
    curve = view.record.rows("lasso_cv", assay=assay)
    table = view.rows("lasso_path", "no gene entered the path", assay=assay)
    wide = table.pivot(index="penalty", columns="gene", values="weight_sd")
    wide = wide.reindex(curve["penalty"].unique()).fillna(0)
    rule = view.run["methods"][curve["method"].iloc[0]]["rule"]
    at_choice = np.sign(wide.loc[curve.loc[curve[f"is_{rule}"], "penalty"].iloc[0]])
    kinds = {"Risk": VERMILION, "Protective": BLUE, "Not chosen": GREY}
    # A gene's line starts at the last penalty that holds it at zero.
    lines = wide.where(wide.ne(0).cummax().shift(-1, fill_value=True)).stack().dropna()
    lines = lines.round(5).rename("weight").reset_index()
    lines["x"] = np.log(lines.pop("penalty")).round(4)
    lines["kind"] = lines["gene"].map(at_choice.map(dict(zip((1, -1, 0), kinds, strict=True))))
    channels = _x(curve), alt.Y("weight:Q", title="Weight per SD"), drawing.colored("kind", kinds)
    is_chosen = lines["kind"] != "Not chosen"
    layers = [
        alt.Chart(part)
        .mark_line(strokeWidth=width)
        .encode(*channels, alt.Detail("gene:N"), alt.Tooltip("gene:N"))
        for part, width in ((lines[~is_chosen], 0.6), (lines[is_chosen], 1.3))
    ]
    chart = alt.layer(*layers, _rules(curve))
    return chart.properties(
        title=f"The weights along the path: {_selector(view, curve)}", **_PATH_SIZE
    )


@figure(section="Screen and selection", caption=_PENALTY, each=_each_path)
def lasso_cv(view: DiscoveryView, assay: str | None = None) -> Any:
    """The held-out deviance that chose the penalty; if relaxed, at the best blend's share."""
    curve = view.record.rows("lasso_cv", assay=choose("LASSO path", assay, _assays(view)))
    gamma = curve.loc[curve["is_min"], "gamma"].iloc[0]
    points = curve[curve["gamma"] == gamma].dropna(subset="deviance")
    points = points.assign(x=np.log(points["penalty"]), low=points["deviance"] - points["se"])
    points = points.assign(high=points["deviance"] + points["se"])
    base = alt.Chart(points[["x", "genes", "deviance", "low", "high"]]).encode(_x(curve))
    y = alt.Y("low:Q", title="Held-out deviance ± SE").scale(zero=False)
    band = base.mark_area(color=FAINT).encode(y, alt.Y2("high:Q"))
    tips = [alt.Tooltip("genes:Q"), alt.Tooltip("deviance:Q", format=".3f")]
    dots = base.mark_circle(size=22, opacity=1).encode(alt.Y("deviance:Q"), tooltip=tips)
    title = f"The choice of the penalty: {_selector(view, curve)}"
    if gamma < 1:
        title += f", gamma {gamma:g}"
    return (band + dots + _rules(curve)).properties(title=title, **_PATH_SIZE)


def _selector(view: DiscoveryView, curve: pd.DataFrame) -> str:
    name = name_of(view.run["methods"][curve["method"].iloc[0]]["use"])
    return f"{name}, {curve['assay'].iloc[0]}" if len(_assays(view)) > 1 else name


def _x(curve: pd.DataFrame) -> Any:
    ends = np.log([curve["penalty"].min(), curve["penalty"].max()]) + np.array([-0.05, 0.05])
    return drawing.x_axis("x", "ln(penalty)", 6, domain=ends.tolist(), nice=False, zero=False)


def _rules(curve: pd.DataFrame) -> Any:
    chosen = {name: curve[curve[f"is_{rule}"]].iloc[0] for rule, name in _RULES.items()}
    names = [f"{name}: {wording.count(row['genes'], 'gene')}" for name, row in chosen.items()]
    rules = pd.DataFrame({"x": np.log([row["penalty"] for row in chosen.values()]), "rule": names})
    dash = alt.StrokeDash("rule:N", title=None).scale(domain=names, range=[[6, 3], [1, 3]])
    dash = dash.legend(orient="bottom", direction="vertical")
    return alt.Chart(rules).mark_rule(color=INK).encode(_x(curve), dash)


@figure(
    section="The signature",
    caption="A gene that few folds choose owes its place to a few patients, "
    "or stands in for others like it.",
)
def stability(view: DiscoveryView, method: str | None = None) -> Any:
    """How often the folds chose each gene; by default, with the signature's method."""
    method = choose("method", method, list(view.run["methods"]))
    own = view.rows("stability", "no fold chose a gene", method=method)
    top = own.sort_values("in_model", ascending=False, kind="stable")[:MOST_GENES].sort_index()
    kinds = {"In the final model": BLUE, "Not in it": GREY}
    bars = pd.DataFrame({"label": top["gene"], "value": top["share"]})
    bars = bars.assign(
        text=top["share"].map("{:.0%}".format), kind=np.where(top["in_model"], *kinds)
    )
    x = drawing.x_axis("value", "Share of the folds that chose the gene", style="%", domain=[0, 1])
    shown = f"{len(top)} of the {len(own):,} that were ever chosen" if len(own) > len(top) else ""
    return drawing.titled(
        _bars(bars, x, kinds), f"{name_of(method)}: genes in the folds", shown or None
    )


def _bars(bars: pd.DataFrame, x: Any, kinds: Mapping[str, str], *, legend: bool = True) -> Any:
    """Draw ``label``, ``value`` and ``kind`` in the table's order, with any ``text`` beside."""
    if "text" not in bars:
        bars = bars.assign(text=bars["value"].map("{:,}".format))
    base = alt.Chart(bars[["label", "value", "text", "kind"]])
    base = base.encode(x, drawing.name_axis(alt.Y, "label", bars["label"]))
    color = drawing.colored("kind", kinds)
    chart = base.mark_bar().encode(color if legend else color.legend(None))
    chart += base.mark_text(align="left", dx=4).encode(alt.Text("text:N"))
    width = max(200, 440 - text_width(bars["label"]) - text_width(bars["text"]))
    return chart.properties(width=width, height=alt.Step(22 if len(bars) < 15 else 15))
