"""The profile's forest plots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from harness.commands.profile.clinical.performance import APPARENT, OVERLAPPING
from harness.commands.profile.clinical.variables import FINE_GRAY, NOMOGRAM, RISK_GROUP, SCORE
from harness.commands.profile.report.tables import MODELS, estimate
from harness.commands.profile.report.view import (
    Name,
    ProfileView,
    drawable,
    each_cohort,
    each_value,
    figure,
    fitted_on,
    in_model,
    model_label,
    term_label,
    text,
)
from harness.evaluation.metrics.hazards import HrBetweenGroups, HrPerSd
from harness.figures import charts
from harness.figures.figure import Figure
from harness.figures.registry import Arguments, NothingToDraw
from harness.figures.standalone import on_whom
from harness.wording import p_equals, p_value

MOST_GENES = 40
_EFFECTS = {"hr_sd": f"{HrPerSd.title} of the score", "hr_split": f"{HrBetweenGroups.title} risk"}
_COLUMNS = {"Events / n": "sizes", "HR (95% CI)": "text", "p": "p"}


@figure(section="Summary")
def hazard_ratios(profile: ProfileView) -> Figure:
    """The score's HR in each of several cohorts, and pooled."""
    if len(profile.cohorts) < 2:
        raise NothingToDraw("only one cohort was profiled")
    lines: list[dict[str, Any]] = []
    for pool in profile.pools:
        pooled = profile.row("pooled", metric="hr_sd", cancer=pool.label, outcome=pool.outcome)
        lines.append({"label": pool.title, "heading": True})
        for view in map(profile.of, pool.cohorts):
            is_out = pooled and view.cohort not in pooled.pooled_cohorts.split("; ")
            row = view.row("cells", metric="hr_sd")
            lines.append(_line(view.name, row, hollow=bool(is_out or view.is_training)))
        if pooled:
            lines.append(_line("Pooled", pooled, diamond=True, highlight=True))
        if pooled and not pd.isna(pooled.re_estimate):
            limits = {"ci_low": pooled.re_low, "ci_high": pooled.re_high, "p": None, "n": 0}
            random = pooled._replace(estimate=pooled.re_estimate, **limits)
            lines.append(_line(f"Random effects, I² {pooled.i2:.0%}", random, diamond=True))
    key = "Hollow: not pooled, for training or for shared patients"
    chart, is_keyed = _forest(lines, _EFFECTS["hr_sd"]), any(line.get("hollow") for line in lines)
    return chart.titled(f"{profile.subject} in each cohort", key if is_keyed else None)


@figure(section="Genes", each=each_cohort)
def genes(profile: ProfileView, cohort: Name = None) -> Figure:
    """Each gene's own HR."""
    view = profile.of(cohort)
    every = view.rows("gene_hazards", metric="hr_sd")
    shown = every.sort_values("p", kind="stable")[:MOST_GENES]
    shown = shown.sort_values("hr", ascending=False, kind="stable")
    lines = [_line(row.gene, row, fdr=p_value(row.p_adjusted)) for row in shown.itertuples()]
    part = f"The {len(shown)} of {len(every):,} with the smallest p"
    chart = _forest(lines, f"{HrPerSd.title} of expression", FDR="fdr")
    return chart.titled("Each gene alone", view.subject, part if len(shown) < len(every) else None)


@figure(section="Cox models", each=each_value("cox", "model"))
def cox(profile: ProfileView, model: str = "multivariable", cohort: Name = None) -> Figure:
    """The forest plot of the univariate, multivariable or forward model."""
    view = profile.of(cohort)
    lines: list[dict[str, Any]] = []
    terms = in_model(view.chosen("cox", "model", model))
    for variable, rows in terms.groupby("variable", sort=False):
        first, *_ = own = list(rows.itertuples())
        is_score = variable in (SCORE, RISK_GROUP)
        if not text(first.level):
            lines.append(_line(term_label(first), first, highlight=is_score))
            continue
        events, n = first.events - rows["level_events"].sum(), first.n - rows["level_n"].sum()
        base = {"label": first.reference, "estimate": 1, "sizes": _sizes(events, n), "minor": True}
        lines += [
            {"label": variable, "heading": True},
            base | {"text": "reference", "hollow": True},
        ]
        for row in own:
            sizes = _sizes(row.level_events, row.level_n)
            lines.append(_line(row.level, row, minor=True, highlight=is_score, sizes=sizes))
    kind = "Cox"
    ratio = "Cause-specific hazard ratio" if view.has_competing_risks else "Hazard ratio"
    if model.endswith(FINE_GRAY):
        kind, ratio = "Fine-Gray", "Subdistribution hazard ratio"
    whom = fitted_on(terms["n"].max(), terms["events"].max())
    if model.startswith("univariate"):
        whom = "Each variable is fitted on the patients who have it"
    title = f"{MODELS[model.removesuffix(FINE_GRAY)]} {kind} regression"
    return _forest(lines, ratio).titled(title, view.subject, whom)


@figure(section="Subgroups", each=each_value("subgroups", "metric"))
def subgroups(profile: ProfileView, metric: str = "hr_sd", cohort: Name = None) -> Figure:
    """``hr_sd`` or ``hr_split`` in every subgroup."""
    view = profile.of(cohort)
    rows = drawable(view.chosen("subgroups", "metric", metric).dropna(subset="level"))
    lines = [_line("All patients", view.row("cells", metric=metric), diamond=True)]
    for variable, levels in rows.groupby("variable", sort=False):
        p = levels["p_interaction"].iloc[0]
        test = "" if pd.isna(p) else f" (interaction {p_equals(p)})"
        lines.append({"label": f"{variable}{test}", "heading": True})
        lines += [_line(row.level, row, minor=True) for row in levels.itertuples()]
    return _forest(lines, _EFFECTS[metric]).titled(f"{_EFFECTS[metric]}, by subgroup", view.subject)


def _on_validated(profile: ProfileView, arguments: Arguments) -> list[str]:
    """Leave out the cohorts on which the nomogram could not be tried."""
    tried = {view.cohort: view.described for view in profile.cohorts if view.basis}
    record = replace(profile.record, run=profile.run | {"cohorts": tried})
    return on_whom(record, {"signature": profile.signature})


@figure(section="Validation", about=_on_validated)
def c_index(profile: ProfileView) -> Figure:
    """The nomogram's C beside that of its parts, in every cohort."""
    lines: list[dict[str, Any]] = []
    estimates = drawable(profile.rows("performance", metric="c_index"))
    for (cohort, basis), rows in estimates.groupby(["cohort", "basis"], sort=False):
        view = profile.of(cohort)
        lines.append({"label": f"{view.name}: {basis}", "heading": True})
        is_hollow = basis in (APPARENT, OVERLAPPING) or view.is_training
        for row in rows.itertuples():
            look = {"highlight": row.model == NOMOGRAM, "minor": row.model != NOMOGRAM}
            line = _line(model_label(row.model), row, hollow=is_hollow, **look)
            lines.append(line | {"text": estimate(row, 3)})
    columns = {"C (95% CI)": "text"}
    chart = charts.forest(pd.DataFrame(lines), x_title="Harrell's C", null=0.5, columns=columns)
    key = "Hollow: apparent, overlapping, or in a training cohort"
    return chart.titled("The nomogram and its parts", profile.subject, key)


def _line(label: str, row: Any, **more: Any) -> dict[str, Any]:
    value = row.hr if hasattr(row, "hr") else row.estimate
    line = {"label": label, "estimate": value, "low": row.ci_low, "high": row.ci_high}
    line |= {"text": "no estimate" if pd.isna(value) else estimate(row)}
    p = getattr(row, "p", None)
    return line | {"p": "" if pd.isna(p) else p_value(p), "sizes": _sizes(row.events, row.n)} | more


def _sizes(events: int, n: int) -> str:
    return f"{events:,} / {n:,}" if n else ""


def _forest(lines: Sequence[dict[str, Any]], x_title: str, **columns: str) -> Figure:
    table = drawable(pd.DataFrame(lines))
    if table["estimate"].isna().all():
        raise NothingToDraw("none of its hazard ratios has an estimate")
    return charts.forest(table, x_title=x_title, null=1, log=True, columns=_COLUMNS | columns)
