"""The tables of Cox models: of each variable and of all, within subgroups, and of treatments."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from harness import stats
from harness.commands.profile import tables
from harness.commands.profile.clinical.cohort import ScoredCohort
from harness.commands.profile.clinical.cox import CoxModel, design
from harness.commands.profile.clinical.risk import group_curves
from harness.commands.profile.clinical.variables import (
    FINE_GRAY,
    RISK_GROUP,
    SCORE,
    WHOLE_MODEL,
    as_levels,
    complete_cases,
)
from harness.data.clinical.covariates import Covariate
from harness.reasons import Reason
from harness.results.table import Rows, with_keys
from harness.stats.checks import Array
from harness.stats.stepwise import Stepwise, stepwise

NOT_SELECTED = Reason("not_selected", "not selected")
# Where a few patients span a sliver of the cohort's SD, the HR of a whole SD is anything at all.
LARGEST_SUBGROUP_SE = 2.5

forward = partial(stepwise, direction="forward", criterion="p")
"""Adds the term with the smallest likelihood-ratio p, while that is below ``p_enter``."""


def cox_tables(cohort: ScoredCohort) -> Rows:
    """Fit each variable alone on those who have it; then all, on those who have them all."""
    settings = cohort.settings
    groups = cohort.groups if settings.score_as == "group" else cohort.high_against_low
    for variable in (cohort.score, groups, *cohort.covariates):
        if isinstance(variable, Reason):
            yield from _no_estimate("univariate", [RISK_GROUP], variable)
        else:
            yield from _model(cohort, "univariate", [variable], variable.known)
    screened = []
    for variable in cohort.covariates:
        if settings.p_screen is None or _univariate_p(cohort, variable) < settings.p_screen:
            screened.append(variable)
        else:
            text = f"its own p is not below p_screen={settings.p_screen:g}"
            yield tables.left_out("multivariable Cox", variable.name, Reason("screened_out", text))
    if isinstance(cohort.score_term, Reason):
        yield from _no_estimate("multivariable", [RISK_GROUP], cohort.score_term)
    elif screened:
        # The score comes last, so that it is the one to go where the covariates already hold it.
        yield from _joint_models(cohort, [*screened, cohort.score_term])
    for name, reason in cohort.lacking.items():
        yield from _no_estimate("univariate", [name], reason)
        yield from _no_estimate("multivariable", [name], reason)


def selection_rows(model: str, found: Stepwise, variables: Sequence[Covariate]) -> Rows:
    """List the steps of a selection."""
    for number, step in enumerate(found.steps, 1):
        row = {"model": model, "step": number, "variable": variables[step.term].name}
        yield tables.SELECTION, row | {"lrt_chisq": step.chisq, "df": step.df, "p": step.p}


def _univariate_p(cohort: ScoredCohort, variable: Covariate) -> float:
    """Give the likelihood-ratio p that ``cox_tests`` shows."""
    follow_up = cohort.follow_up[variable.known]
    alone = CoxModel.of(follow_up, [variable.among(variable.known)])
    return alone.likelihood_ratio(CoxModel.of(follow_up, [])).p


def _joint_models(cohort: ScoredCohort, variables: Sequence[Covariate]) -> Rows:
    complete, lacking = complete_cases(variables)
    if not complete.all():
        yield tables.left_out("multivariable Cox", "patients", lacking, (~complete).sum())
    if not complete.any():
        nobody = Reason("no_patients", "no patient has every covariate")
        yield from _no_estimate("multivariable", [each.name for each in variables], nobody)
        return
    yield from _model(cohort, "multivariable", variables, complete)
    follow_up = cohort.follow_up[complete]
    if cohort.settings.selection != "forward" or not follow_up.events:
        return
    designs = [design(each.among(complete), follow_up) for each in variables]
    found = forward(follow_up, designs, p_enter=cohort.settings.p_enter)
    yield from selection_rows("forward", found, variables)
    if found.terms:
        yield from _model(cohort, "forward", [variables[i] for i in sorted(found.terms)], complete)
    others = [each.name for index, each in enumerate(variables) if index not in found.terms]
    yield from _no_estimate("forward", others, NOT_SELECTED)


def _no_estimate(model: str, names: list[str], reason: Reason) -> Rows:
    yield tables.COX, {"model": model, "term": names, "variable": names, "reason": reason}


def _model(cohort: ScoredCohort, name: str, variables: Sequence[Covariate], mask: Array) -> Rows:
    """Fit one model on the patients in a mask. A signature's SD is that of these patients."""
    per_sd = {each.name for each in variables if cohort.is_signature(each.name)}
    if cohort.settings.score_as != "raw":
        per_sd.add(SCORE)
    variables = [each.among(mask) for each in variables]
    variables = [
        replace(each, values=stats.standardize(each.values)) if each.name in per_sd else each
        for each in variables
    ]
    model = CoxModel.of(cohort.follow_up[mask], variables)
    fits = {name: model.hazard_ratios()}
    if cohort.has_competing_risks and name != "forward":
        fits[name + FINE_GRAY] = model.subdistribution_ratios()
    for kind, rows in fits.items():
        for row in sorted(rows, key=lambda row: row["variable"] not in (SCORE, RISK_GROUP)):
            if "level" not in row:
                row["unit"] = "SD" if row["variable"] in per_sd else "unit"
            yield tables.COX, row | {"model": kind, "missing": (~mask).sum()}
    if not model.too_few_events:
        yield from with_keys(_tests(model, variables, logrank=name == "univariate"), model=name)


def _tests(model: CoxModel, variables: Sequence[Covariate], *, logrank: bool) -> Rows:
    """Test what each variable adds to the others (``drop1``), and its proportional hazards."""
    follow_up = model.fit.follow_up
    ph = stats.ph_table(model.fit, [term.variable.name for term in model.terms])
    without = {v.name: [other for other in variables if other is not v] for v in variables}
    if len(variables) > 1:
        without[WHOLE_MODEL] = []
    for index, (name, others) in enumerate(without.items()):
        test = model.likelihood_ratio(CoxModel.of(follow_up, others))
        row = {"variable": name, "n": follow_up.n, "events": follow_up.events}
        row |= {"lrt_chisq": test.chisq, "df": test.df, "lrt_p": test.p}
        row |= {"ph_chisq": ph.chisq[index], "ph_df": ph.df[index], "ph_p": ph.p[index]}
        if logrank and variables[0].kind != "numeric":
            row["logrank_p"] = stats.logrank_groups(follow_up, variables[0].values).p
        yield tables.COX_TESTS, row


def subgroups(cohort: ScoredCohort) -> Rows:
    """Fit each level on the whole cohort's SD and risk groups, so that levels can be compared."""
    per_sd = replace(cohort.score, values=stats.standardize(cohort.score.values))
    effects = {"hr_sd": per_sd, "hr_split": cohort.high_against_low}
    for variable in map(as_levels, cohort.covariates):
        masks = variable.masks_by_level()
        for metric, effect in effects.items():
            key: dict[str, Any] = {"variable": variable.name, "metric": metric}
            if isinstance(effect, Reason):
                yield tables.SUBGROUPS, key | {"level": list(masks), "reason": effect}
                continue
            key["p_interaction"] = _interaction_p(cohort, effect, variable)
            for level, mask in masks.items():
                row = _within(cohort, effect, mask) | key | {"level": level}
                if isinstance(cohort.high_against_low, Covariate):
                    codes = cohort.high_against_low.values[mask]
                    row |= {"n_low": (codes == 0).sum(), "n_high": (codes == 1).sum()}
                yield tables.SUBGROUPS, row
        for level, mask in masks.items():
            if mask.any() and isinstance(cohort.groups, Covariate):
                groups = cohort.groups.only(mask)
                yield from group_curves(cohort, groups, "subgroup", variable.name, level)
    for name, reason in cohort.lacking.items():
        yield tables.SUBGROUPS, {"variable": name, "metric": list(effects), "reason": reason}


def _within(cohort: ScoredCohort, effect: Covariate, subgroup: Array) -> dict[str, Any]:
    mask = subgroup & effect.known
    if not mask.any():
        text = "all are in the middle tertile" if subgroup.any() else "no patients"
        return {"reason": Reason("no_patients", text)}
    follow_up, effect = cohort.follow_up[mask], effect.among(mask)
    (row,) = CoxModel.of(follow_up, [effect]).hazard_ratios()
    if row.get("se", 0) > LARGEST_SUBGROUP_SE:
        text = "no usable HR: too few patients, with scores too much alike"
        row = {"n": follow_up.n, "events": follow_up.events, "reason": Reason("imprecise_hr", text)}
    if effect.kind == "numeric":
        return row
    high = effect.values == 1
    if follow_up.events and (high.all() or not high.any()):
        group = effect.levels[int(high[0])]
        row["reason"] = Reason("one_risk_group", f"all are in the {group}-risk group")
    return row | {"logrank_p": stats.logrank(follow_up, high).p}


def _interaction_p(cohort: ScoredCohort, effect: Covariate, variable: Covariate) -> float:
    mask = effect.known & variable.known
    if not mask.any():
        return np.nan
    return stats.interaction(cohort.follow_up[mask], effect.values[mask], variable.values[mask]).p


def treatment(cohort: ScoredCohort) -> Rows:
    """Compare the arms among all patients, and then in each of the whole cohort's risk groups."""
    if (arms := cohort.arms) is None:
        return
    if isinstance(arms, Reason):
        yield tables.left_out("treatment", "everything", arms)
        return
    if unknown := int((~arms.known).sum()):
        reason = Reason("missing_values", f"their {arms.name} is unknown")
        yield tables.left_out("treatment", "patients", reason, unknown)
    for group, members in {"all": arms.known, **cohort.group_masks}.items():
        mask = members & arms.known
        if len(arms.among(mask).distinct()) < 2:
            reason = Reason("one_arm", "its patients are not in two arms")
            yield tables.left_out("treatment", f"the {group}-risk group", reason)
            continue
        for row in CoxModel.of(cohort.follow_up[mask], [arms.among(mask)]).hazard_ratios():
            yield tables.TREATMENT, row | {"group": group}
        if group in cohort.group_masks:
            yield from group_curves(cohort, arms.only(mask), "treatment", arms.name, group)
