"""Fit the nomogram on one cohort, and lay out its scales as R's ``rms::nomogram`` does.

Each variable has 0 points where its risk is least, and the one with the widest effect reaches 100.

    survival = exp(-cumulative hazard at 0 points × exp(points × log hazard per point))
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness import stats
from harness.commands.profile import tables
from harness.commands.profile.clinical.cohort import ScoredCohort
from harness.commands.profile.clinical.cox import CoxModel, design
from harness.commands.profile.clinical.cox_tables import NOT_SELECTED, forward, selection_rows
from harness.commands.profile.clinical.variables import (
    COVARIATES,
    NOMOGRAM,
    TERTILES,
    complete_cases,
)
from harness.commands.profile.tables import left_out
from harness.data.clinical.covariates import Covariate
from harness.data.tables.values import value_key
from harness.evaluation.metrics.discrimination import Auc
from harness.reasons import NotAnalysable, Reason
from harness.results.table import Part, Rows, Table
from harness.stats.checks import Array

TICKS = 10
SURVIVAL_TICKS = np.array([0.99, 0.98, 0.95, *np.arange(9, 0, -1) / 10, 0.05, 0.01])


@dataclass(frozen=True)
class Predictor:
    """A variable of the nomogram: a number, or levels, of which some may be joined."""

    name: str
    levels: list[list[str]]
    values: Array
    """The distinct values that it was fitted on, rising."""

    @classmethod
    def of(cls, variable: Covariate, follow_up: stats.FollowUp) -> Predictor:
        """Join each level without events to another, since it would have no finite points.

        That is the next level up (or down) if they are ordered, and otherwise the largest.
        """
        with_events = variable.among(follow_up.event).levels_present()
        levels: dict[int, list[str]] = {code: [] for code in with_events}
        for code in variable.levels_present():
            if code in with_events or variable.kind == "ordered":
                target = next((other for other in with_events if other >= code), with_events[-1])
            else:
                target = max(with_events, key=lambda other: (variable.values == other).sum())
            levels[target].append(variable.levels[code])
        return cls(variable.name, list(levels.values()), variable.distinct())

    @property
    def labels(self) -> list[str]:
        """The names of the levels, such as ``G1 + G2``."""
        return [" + ".join(level) for level in self.levels]

    def recode(self, variable: Covariate) -> Covariate:
        """Give the variable these levels, matched by name. Any other level is unknown."""
        if not self.levels:
            return variable
        codes = {value_key(name): code for code, level in enumerate(self.levels) for name in level}
        labels = variable.labels()
        own = {label: codes.get(value_key(label), np.nan) for label in set(labels) if label}
        values = np.array([own[label] if label else np.nan for label in labels], float)
        return Covariate(self.name, "factor", values, tuple(self.labels))

    def axis(self, coef: Array) -> tuple[dict[str, Any], Array]:
        """Give its ticks, and what each adds to the log hazard."""
        key, values = {"variable": self.name}, self.values
        if self.levels:
            return key | {"kind": "levels", "label": self.labels}, np.append(0.0, coef)
        ticks = values if len(values) <= TICKS else round_ticks(values[0], values[-1])
        labels = [f"{tick:z.6g}" for tick in ticks]
        return key | {"kind": "number", "label": labels, "value": ticks}, coef[0] * ticks


def round_ticks(low: float, high: float) -> Array:
    """Cover a range in about `TICKS` steps of 1, 2 or 5 times a power of ten, as R's ``pretty``."""
    step = (high - low) / TICKS
    power = math.floor(math.log10(step))
    unit = (1, 2, 5, 10)[np.searchsorted([1.4, 2.8, 7], step / 10.0**power)] * 10.0**power
    multiples = np.arange(math.floor(low / unit + 1e-7), math.ceil(high / unit - 1e-7) + 1)
    return np.round(multiples * unit, max(0, -power))


@dataclass(frozen=True)
class CompleteCases:
    """A cohort's patients who have all of the nomogram's variables, in its levels."""

    cohort: ScoredCohort
    mask: Array
    follow_up: stats.FollowUp
    variables: list[Covariate]


class Nomogram:
    """The Cox model of the score and the covariates, and the parts that it is compared with.

    The score is the first predictor. ``candidates`` has the design matrix of each variable that
    forward selection chose from, if it ran.
    """

    def __init__(
        self,
        predictors: list[Predictor],
        training: CompleteCases,
        candidates: list[Array],
        caution: Reason | None,
    ) -> None:
        self.predictors, self.training = predictors, training
        self.candidates, self.caution = candidates, caution
        follow_up, variables = training.follow_up, training.variables
        self.model, self.parts = CoxModel.of(follow_up, variables), {}
        if len(variables) > 1:
            self.parts = {each.name: CoxModel.of(follow_up, [each]) for each in variables}
        if len(variables) > 2:
            self.parts[COVARIATES] = CoxModel.of(follow_up, variables[1:])
        fit, names = self.model.fit, np.array([term.variable.name for term in self.model.terms])
        self._axes = [each.axis(fit.coef[names == each.name]) for each in predictors]
        self._per_point = (max(np.ptp(effects) for _, effects in self._axes) or 1.0) / 100
        # The linear predictor of a patient with no points, and its tertiles.
        self._at_zero = sum(effects.min() for _, effects in self._axes) - fit.means @ fit.coef
        self.tertiles = np.quantile(self.model.log_risk(variables), [1 / 3, 2 / 3])

    def points(self, log_risk: Array) -> Array:
        """Give the total points of patients with this linear predictor."""
        return (log_risk - self._at_zero) / self._per_point

    def why_no_prediction(self, horizon: float) -> Reason | None:
        """Say why the training cohort gives no baseline hazard at a horizon."""
        reason = Auc(horizon).why_no_estimate(self.training.follow_up)
        return reason and Reason(reason.code, f"in {self.training.cohort.id}, {reason}")

    def rows(self) -> Rows:
        """Give all that it takes to draw the nomogram and to calculate with it."""
        fit = self.model.fit
        for term, coef, se in zip(self.model.terms, fit.coef, fit.se, strict=True):
            yield tables.NOMOGRAM_TERMS, term.describe(fit.follow_up) | {"coef": coef, "se": se}
        most = 0.0
        for ticks, effects in self._axes:
            points = (effects - effects.min()) / self._per_point
            most += points.max()
            yield tables.NOMOGRAM_POINTS, ticks | {"points": points}
        for horizon in self.training.cohort.settings.horizons:
            row = {"horizon": horizon, "log_hazard_per_point": self._per_point, "most_points": most}
            if reason := self.why_no_prediction(horizon):
                yield tables.NOMOGRAM_BASELINE, row | {"reason": reason}
                continue
            hazard = fit.cumulative_hazard(horizon)
            row["cumulative_hazard"] = hazard * np.exp(self._at_zero)
            yield tables.NOMOGRAM_BASELINE, row
            points = self.points(np.log(-np.log(SURVIVAL_TICKS) / hazard))
            on_axis = (points >= 0) & (points <= most)
            ticks = {"survival": SURVIVAL_TICKS[on_axis], "points": points[on_axis]}
            yield tables.NOMOGRAM_SURVIVAL, {"horizon": horizon} | ticks
        limits = np.array([np.nan, *self.points(self.tertiles), np.nan])
        yield tables.NOMOGRAM_GROUPS, {"group": TERTILES, "above": limits[:-1], "up_to": limits[1:]}


def fit_nomogram(cohort: ScoredCohort, rows: list[tuple[Table, Part]]) -> Nomogram:
    """Fit it or raise `NotAnalysable`. What is left out on the way is added to ``rows``."""
    refuse_competing_events(cohort)
    predictors, cases, model = _fit_usable_variables(cohort, rows)
    follow_up, variables, candidates = cases.follow_up, cases.variables, []
    if cohort.settings.selection == "forward":
        candidates = [design(each, follow_up) for each in variables]
        found = forward(follow_up, candidates, p_enter=cohort.settings.p_enter, keep=[0])
        rows += selection_rows(NOMOGRAM, found, variables)
        others = [each for index, each in enumerate(variables) if index not in found.terms]
        rows += [left_out(NOMOGRAM, each.name, NOT_SELECTED) for each in others]
        predictors = [predictors[index] for index in sorted(found.terms)]
        variables = [variables[index] for index in sorted(found.terms)]
    for each in predictors:
        for level, label in zip(each.levels, each.labels, strict=True):
            if len(level) > 1:
                reason = Reason("level_joined", f"it has no events, and is joined in {label}")
                rows.append(left_out(NOMOGRAM, f"a level of {each.name}", reason))
    return Nomogram(predictors, replace(cases, variables=variables), candidates, model.caution)


def refuse_competing_events(cohort: ScoredCohort) -> None:
    """Raise `NotAnalysable` for a cohort in which no nomogram can be fitted or validated."""
    if cohort.follow_up.competing_events:
        text = "a Cox model can't allow for competing events, and would overstate the absolute risk"
        raise NotAnalysable(Reason("competing_events", text))


def _fit_usable_variables(
    cohort: ScoredCohort, rows: list[tuple[Table, Part]]
) -> tuple[list[Predictor], CompleteCases, CoxModel]:
    """Drop variables one at a time, as each gives back the patients who lacked only it."""
    if isinstance(cohort.score_term, Reason):
        raise NotAnalysable(cohort.score_term)
    variables = [cohort.score_term, *cohort.covariates]
    while True:
        mask, lacking = complete_cases(variables)
        if not cohort.follow_up.event[mask].any():
            text = "no patient with every covariate has an event; choose with adjust="
            raise NotAnalysable(Reason("no_events", text))
        follow_up = cohort.follow_up[mask]
        predictors = [Predictor.of(each.among(mask), follow_up) for each in variables]
        recoded = [p.recode(v.among(mask)) for p, v in zip(predictors, variables, strict=True)]
        model = CoxModel.of(follow_up, recoded)
        unusable = _unusable_variable(model, predictors)
        if not unusable:
            break
        name, reason = unusable
        if name == variables[0].name:
            raise NotAnalysable(Reason(reason.code, f"the score can't be in it: {reason}"))
        rows.append(left_out(NOMOGRAM, name, reason))
        variables = [each for each in variables if each.name != name]
    if not mask.all():
        rows.append(left_out(NOMOGRAM, "patients", lacking, (~mask).sum()))
    return predictors, CompleteCases(cohort, mask, follow_up, recoded), model


def _unusable_variable(
    model: CoxModel, predictors: Sequence[Predictor]
) -> tuple[str, Reason] | None:
    """Name a constant variable, or else the last that has no usable coefficient, and say why."""
    for each in predictors:
        if len(each.values) < 2:
            return each.name, Reason("constant_variable", "it does not vary")
        if len(each.levels) == 1:
            return each.name, Reason("infinite_hr", "only one of its levels has events")
    if reason := model.too_few_events:
        raise NotAnalysable(Reason(reason.code, f"{reason}; choose fewer covariates with adjust="))
    for index, term in reversed(list(enumerate(model.terms))):
        if reason := model.why_no_estimate(index):
            return term.variable.name, reason
    return None
