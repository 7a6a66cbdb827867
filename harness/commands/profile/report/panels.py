"""The profile's small charts: lines, bars and boxes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from harness.commands.profile.clinical.performance import TREAT_ALL
from harness.commands.profile.clinical.variables import COVARIATES, NOMOGRAM, RISK_GROUP, SCORE
from harness.commands.profile.report.tables import TESTS
from harness.commands.profile.report.view import (
    Name,
    ProfileView,
    drawable,
    each_cohort,
    each_value,
    figure,
    model_label,
    significant,
)
from harness.figures import drawing
from harness.figures.charts import MOST_LINES, curve_axis, evenly
from harness.figures.drawing import guide_line, titled, x_axis, y_axis
from harness.figures.measuring import shortened, text_width
from harness.figures.registry import NothingToDraw
from harness.figures.style import style
from harness.figures.theme import BLUE, GREY, GROUP_COLORS, MUTED, PALETTE
from harness.wording import number, p_equals, years

WIDTH, HEIGHT = 270, 230
_RATES = "An event rate ignores how long patients were followed; the curves do not."
_LOG_LOG = "If the hazards are proportional, the curves are parallel."
_AUC = "Any band is the 95% interval of the score's AUC, and 0.5 is what chance gives."
_CALIBRATION = "Calibration is perfect on the diagonal. A point is a group, with its 95% interval."
_BENEFIT = "A model is of use where its decision curve is above treating all and treating none."
_BOXES = "A box holds the middle half of the scores, and its whiskers reach the extremes."


@figure(section="Risk groups", caption=_RATES, each=each_cohort)
def event_rates(profile: ProfileView, cohort: Name = None) -> Any:
    """The share of each risk group that had an event."""
    view = profile.of(cohort)
    groups = drawable(view.rows("groups", panel="risk").query("n > 0"))
    labels = [f"{row.events:,} of {row.n:,} ({row.event_rate:.0%})" for row in groups.itertuples()]
    base = alt.Chart(groups[["group", "event_rate"]].assign(label=labels)).encode(
        x=alt.X("group:N", title="Risk group", sort=None).axis(labelAngle=0),
        y=y_axis("event_rate", "Patients with an event", style="%", domain=[0, 1]),
    )
    color = drawing.colored("group", GROUP_COLORS).legend(None)
    bars = base.mark_bar(width=alt.RelativeBandSize(0.6)).encode(color=color)
    p = view.row("group_tests", panel="risk", test="chi_square").p
    chart = _panel(bars, base.mark_text(dy=-8).encode(text=alt.Text("label:N")))
    test = None if pd.isna(p) else f"Chi-square {p_equals(p)}"
    return titled(chart, "Events by risk group", view.subject, test)


@figure(section="Cox models", caption=_LOG_LOG, each=each_cohort)
def log_log(profile: ProfileView, cohort: Name = None) -> Any:
    """The risk groups' curves on the scales where proportional hazards are parallel."""
    view = profile.of(cohort)
    steps = view.rows("curves", panel="risk").query("events > 0 and survival > 0 and time > 0")
    groups = drawable(steps).groupby("group", sort=False)
    steps = pd.concat(rows.iloc[evenly(len(rows))] for _, rows in groups)
    drawn = pd.DataFrame({"time": significant(steps["time"] * style().per_year)}, steps.index)
    drawn = drawn.assign(line=steps["group"], height=np.log(-np.log(steps["survival"])).round(4))
    names = list(drawn["line"].unique())
    free, hazards = " survival", "hazards"
    if view.has_competing_risks:
        free, hazards = "(1 − incidence)", "subdistribution hazards"
    x = alt.X("time:Q", title=style().time_unit.title()).scale(type="log", nice=False)
    ticks = [0.001, 0.01, 0.1, 1, 10, 100, 1000, 10_000]
    line = alt.Chart(drawn).mark_line(interpolate="step-after", strokeWidth=1.8)
    line = line.encode(
        x=x.axis(values=ticks, format="~f"),
        y=y_axis("height", f"log(−log{free})", zero=False),
        **_by_line(names, [GROUP_COLORS[name] for name in names]),
    )
    return titled(_panel(line), f"Proportional {hazards} of the risk groups", view.subject)


@figure(section="ROC", caption=_AUC, each=each_cohort)
def auc(profile: ProfileView, cohort: Name = None) -> Any:
    """The AUC over time."""
    view = profile.of(cohort)
    rows = view.rows("auc").dropna(subset="estimate")
    if rows["horizon"].nunique() < 2:
        raise NothingToDraw("fewer than two horizons have an AUC")
    names = list(rows["predictor"].unique())[:MOST_LINES]
    rows = rows[rows["predictor"].isin(names)]
    rows = rows[["horizon", "estimate", "ci_low", "ci_high"]].assign(line=rows["predictor"])
    rows["horizon"] *= style().per_year
    x = x_axis("horizon", style().time_unit.title(), 6)
    y = y_axis("estimate", "AUC", 6, domain=[min(0.4, rows["estimate"].min() // 0.1 / 10), 1])
    line = alt.Chart(rows).mark_line(strokeWidth=1.8).encode(x, y, **_by_line(names))
    own = alt.Chart(rows[rows["line"] == SCORE].dropna(subset="ci_low"))
    band = own.mark_area(opacity=0.13, color=BLUE, clip=True)
    band = band.encode(x, alt.Y("ci_low:Q", title="AUC"), y2=alt.Y2("ci_high:Q"))
    chart = _panel(line, band, guide_line(y=0.5))
    return titled(chart, "AUC over time", view.subject, view.auc_estimator)


@figure(section="Clinical variables", caption=_BOXES, each=each_value("score_by_level", "variable"))
def score_by(profile: ProfileView, variable: str, cohort: Name = None) -> Any:
    """The score in each level of a covariate."""
    view = profile.of(cohort)
    rows = view.chosen("score_by_level", "variable", variable).query("n > 0")
    if len(rows) < 2:
        raise NothingToDraw(f"the patients are all in one level of {variable}")
    labels = [f"{shortened(row.level)} ({row.n:,})" for row in rows.itertuples()]
    boxes = rows[["q1", "median", "q3"]].assign(low=rows["minimum"], high=rows["maximum"])
    base = alt.Chart(boxes.assign(label=labels)).encode(drawing.name_axis(alt.Y, "label", labels))
    chart = alt.layer(*drawing.box_plots(base, partial(x_axis, title="Score", zero=False)))
    chart = chart.properties(width=max(130, WIDTH + 30 - text_width(labels)), height=alt.Step(28))
    tests = []
    for row in view.tuples("associations", variable=variable):
        if row.test not in ("student_t", "pearson") and not pd.isna(row.p):
            statistic = f" = {number(row.statistic)}," if row.test == "spearman" else ""
            tests.append(f"{TESTS[row.test]}{statistic} {p_equals(row.p)}")
    return titled(chart, shortened(f"Score by {variable}"), view.subject, *tests)


@figure(section="Validation", caption=_CALIBRATION, each=each_value("calibration", "horizon"))
def calibration(profile: ProfileView, horizon: float | None = None, cohort: Name = None) -> Any:
    """Observed against predicted survival; by default at the last horizon."""
    view = profile.of(cohort)
    horizon = horizon or _last_horizon(view)
    rows = drawable(view.chosen("calibration", "horizon", horizon).dropna(subset="observed"))
    rows = rows[["predicted", "observed", "ci_low", "ci_high"]]
    low = min(np.floor(np.nanmin(rows.to_numpy()) * 10) / 10, 0.9)
    observed = "Observed (Kaplan-Meier)"
    base = alt.Chart(rows).encode(x_axis("predicted", "Predicted", domain=[low, 1], nice=False))
    dots = base.encode(y_axis("observed", observed, domain=[low, 1], nice=False))
    bars = base.mark_rule(color=BLUE, opacity=0.6)
    chart = _panel(
        dots.mark_line(strokeWidth=1.5),
        guide_line(x=low, y=low, x2=1, y2=1),
        bars.encode(y=alt.Y("ci_low:Q", title=observed), y2=alt.Y2("ci_high:Q")),
        dots.mark_circle(size=45, opacity=1),
    )
    title = f"Calibration at {years(horizon)}: {view.basis}"
    return titled(chart, title, view.subject, curve_axis(view.described)["y_title"])


@figure(section="Validation", caption=_BENEFIT, each=each_value("decision_curves", "horizon"))
def decision_curve(profile: ProfileView, horizon: float | None = None, cohort: Name = None) -> Any:
    """Net benefit; by default at the last horizon."""
    view = profile.of(cohort)
    horizon = horizon or _last_horizon(view)
    rows = view.chosen("decision_curves", "horizon", horizon)
    models = list(rows["model"].unique())
    main = [name for name in models if name in (NOMOGRAM, SCORE, RISK_GROUP, COVARIATES)]
    shown = [*(main if COVARIATES in main else models[:-1]), TREAT_ALL]
    rows = rows[rows["model"].isin(shown)]
    top = float(rows["net_benefit"].max())
    if not top > 0:
        raise NothingToDraw("no model has a net benefit")
    last = rows.loc[rows["net_benefit"] > 0.02 * top, "threshold"].max()
    last = min(np.ceil(last * 10 + 0.5) / 10, 1)
    lines = rows[["threshold", "net_benefit"]].assign(line=rows["model"].map(model_label))
    nobody = pd.DataFrame({"threshold": [0, last], "net_benefit": 0.0, "line": "treat none"})
    lines, colors = pd.concat([lines, nobody]), [*PALETTE[: len(shown) - 1], MUTED, GREY]
    line = alt.Chart(lines[lines["threshold"] <= last].round(5)).mark_line(
        strokeWidth=1.8, clip=True
    )
    line = line.encode(
        x_axis("threshold", "Risk at which one would treat", 5, "%", domain=[0, last], nice=False),
        y_axis("net_benefit", "Net benefit", domain=[-0.15 * top, 1.05 * top], nice=False),
        **_by_line([*map(model_label, shown), "treat none"], colors),
    )
    return titled(_panel(line), f"Decision curve at {years(horizon)}: {view.basis}", view.subject)


def _last_horizon(view: ProfileView) -> float:
    """Find the last horizon that the cohort's follow-up reaches."""
    return max(view.rows("decision_curves")["horizon"], default=view.settings["horizons"][-1])


def _by_line(names: list[str], colors: Sequence[str] = PALETTE) -> dict[str, Any]:
    columns = max(1, WIDTH // (text_width(names) + 35))
    return drawing.by_line("line", names, list(colors), orient="bottom", columns=columns)


def _panel(*layers: Any) -> Any:
    return alt.layer(*layers).properties(width=WIDTH, height=HEIGHT)
