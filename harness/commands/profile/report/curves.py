"""The profile's Kaplan-Meier and ROC curves."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pandas as pd

from harness.commands.profile.clinical.variables import SCORE
from harness.commands.profile.report.tables import estimate
from harness.commands.profile.report.view import (
    Name,
    ProfileView,
    drawable,
    each_cohort,
    each_value,
    figure,
    lacking,
)
from harness.figures import charts
from harness.figures.figure import Figure
from harness.figures.measuring import shortened
from harness.figures.registry import Arguments, NothingToDraw, choose
from harness.figures.style import style
from harness.figures.theme import GROUP_COLORS, PALETTE
from harness.wording import count, number, p_equals, years


def _each_curve(panel: str, **places: int) -> Callable[[ProfileView], list[Arguments]]:
    """List a panel's figures. An argument is a figure's variable (0) or its level (1)."""
    return lambda profile: [
        {"cohort": view.cohort} | {name: key[place] for name, place in places.items()}
        for view in profile.cohorts
        for key in view.curves.get(panel, ())
    ]


def _each_roc(profile: ProfileView) -> list[Arguments]:
    return [*each_cohort(profile), *each_value("roc", "horizon")(profile)]


@figure(section="Risk groups", each=each_cohort)
def kaplan_meier(profile: ProfileView, cohort: Name = None) -> Figure:
    """The risk groups' curves."""
    view = profile.of(cohort)
    ratio = view.row("cells", metric="hr_split")
    name = "Cause-specific HR" if view.has_competing_risks else "HR"
    hazard = None if pd.isna(ratio.estimate) else f"{name}, high vs low: {estimate(ratio)}"
    medians, unit = [], style()
    for row in view.tuples("groups", panel="risk"):
        median = "not reached" if pd.isna(row.median) else number(row.median * unit.per_year, 1)
        medians += [f"{row.group} {median}"] if row.n else []
    line = f"Median {unit.time_unit}: {', '.join(medians)}"
    return _curves(view, _steps(view, "risk"), "Risk groups", hazard, line)


@figure(section="Genes", each=_each_curve("gene", gene=0))
def gene_curves(profile: ProfileView, gene: str, cohort: Name = None) -> Figure:
    """The curves above and below one gene's median."""
    view = profile.of(cohort)
    return _curves(view, _steps(view, "gene", gene), f"{gene}, split at its median")


@figure(section="Subgroups", each=_each_curve("subgroup", variable=0, level=1))
def subgroup_curves(profile: ProfileView, variable: str, level: str, cohort: Name = None) -> Figure:
    """The risk groups' curves in one subgroup."""
    view = profile.of(cohort)
    steps = _steps(view, "subgroup", variable, str(level))
    if steps["group"].nunique() < 2:
        raise NothingToDraw("this subgroup's patients are all in one risk group")
    return _curves(view, steps, shortened(f"Risk groups, {variable}: {level}"))


@figure(section="Treatment", each=_each_curve("treatment", group=1))
def treatment_curves(profile: ProfileView, group: str = "high", cohort: Name = None) -> Figure:
    """The arms' curves in one risk group."""
    view = profile.of(cohort)
    steps = _steps(view, "treatment", level=group)
    return _curves(view, steps, shortened(f"Risk group {group}, by {view.settings['treatment']}"))


@figure(section="Validation", each=each_cohort)
def points_groups(profile: ProfileView, cohort: Name = None) -> Figure:
    """The curves of the tertiles of points."""
    view = profile.of(cohort)
    return _curves(view, _steps(view, "points"), f"Nomogram's tertiles: {view.basis}")


def _steps(
    view: ProfileView, panel: str, variable: Name = None, level: Name = None
) -> pd.DataFrame:
    if panel not in view.curves:
        raise lacking()
    figures = view.curves[panel]
    variable = choose("curves for", variable, [key[0] for key in figures])
    level = choose("level", level, [key[1] for key in figures if key[0] == variable])
    return figures[variable, level]


def _curves(view: ProfileView, steps: pd.DataFrame, title: str, *lines: str | None) -> Figure:
    panel, variable, level = steps[["panel", "variable", "level"]].iloc[0]
    test, name = ("gray", "Gray's") if view.has_competing_risks else ("logrank", "Log-rank")
    p = view.row("group_tests", panel=panel, variable=variable, level=level or None, test=test).p
    groups: dict[Any, pd.DataFrame] = dict(list(steps.groupby("group", sort=False)))
    colors = PALETTE[2:] if panel == "treatment" else [GROUP_COLORS[group] for group in groups]
    chart = charts.stored_kaplan_meier(groups, colors=colors, **charts.curve_axis(view.described))
    return chart.titled(
        title, view.subject, *lines, None if pd.isna(p) else f"{name} {p_equals(p)}"
    )


@figure(section="ROC", each=_each_roc)
def roc(profile: ProfileView, horizon: float | None = None, cohort: Name = None) -> Figure:
    """The score at every horizon; or at one, beside the covariates."""
    view = profile.of(cohort)
    if horizon is None:
        title, parts = "ROC curves of the score", drawable(view.rows("roc", predictor=SCORE))
    else:
        parts = view.chosen("roc", "horizon", horizon)
        if parts["predictor"].nunique() < 2:
            raise NothingToDraw("no covariate has an ROC curve", fix="leave out the horizon")
        own = view.row("auc", horizon=horizon, predictor=SCORE)
        title = (
            f"ROC at {years(horizon)}: {count(own.cases, 'case')}, {count(own.controls, 'control')}"
        )
    curves = {}
    for (predictor, at), rows in parts.groupby(["predictor", "horizon"], sort=False):
        label = years(at) if horizon is None else shortened(predictor)
        curves[f"{label}: AUC {estimate(view.row('auc', predictor=predictor, horizon=at))}"] = rows
    return charts.stored_roc(curves).titled(title, view.subject, view.auc_estimator)
