"""Whether a score predicts the benefit of a treatment."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from harness import stats
from harness.data.clinical.covariates import Covariate
from harness.evaluation.batch import Batch
from harness.evaluation.cells import cells_of, empty_cells, few_events
from harness.evaluation.metrics.base import NO_EVENTS, Metric
from harness.evaluation.metrics.hazards import hazard_ratios
from harness.evaluation.risk_groups import HIGH, LOW, groups_of_signature
from harness.reasons import Reason, joined
from harness.stats.checks import Array

_UNTESTED = Reason("no_test", "no test: it needs two arms with events, in which the score varies")
_NOT_COMPARED = Reason("one_arm", "no two patients of this risk group compare the arms")
_MANY_ARMS = Reason("many_arms", "there are over two arms; profile gives each one's HR")


class _TreatmentMetric(Metric):
    """It is not pooled, since the arms of two cohorts need not be the same treatments."""

    needs = "treatment"

    @abstractmethod
    def of_arms(self, batch: Batch, arms: Covariate) -> Array:
        """Compute the cells. Some patient's arm is known."""

    def cells(self, batch: Batch) -> Array:
        if not isinstance(batch.arms, Covariate):
            return empty_cells(len(batch), reason=batch.arms)
        if not batch.arms.known.any():
            return empty_cells(len(batch), reason=_UNTESTED)
        return self.of_arms(batch, batch.arms)


class Interaction(_TreatmentMetric):
    """The likelihood-ratio chi-square for score × treatment."""

    name = "lrt_interaction"
    title = "Score × treatment, χ²"
    position = 110
    methods = (
        "The interaction of the score with {treatment} was tested by the likelihood ratio, in "
        "Cox models of these two variables alone and in patients whose arm was known."
    )

    def of_arms(self, batch: Batch, arms: Covariate) -> Array:
        known = arms.known
        follow_up, scores = batch.follow_up[known], stats.standardize(batch.scores[:, known])
        tests = [stats.interaction(follow_up, score, arms.values[known]) for score in scores]
        cells = cells_of(follow_up, len(batch), estimate=[test.chisq for test in tests])
        cells["p"] = [test.p for test in tests]
        cells["reason"][np.isnan(cells["p"])] = _UNTESTED
        return cells


class _TreatmentEffect(_TreatmentMetric):
    """The second arm's hazard ratio against the first's, in one of the cohort's risk groups."""

    null = 1
    group: ClassVar[int]

    def of_arms(self, batch: Batch, arms: Covariate) -> Array:
        if len(arms.levels) > 2:
            return empty_cells(len(batch), reason=_MANY_ARMS)
        cells = empty_cells(len(batch))
        for row, matched in enumerate(batch.matched):
            groups = groups_of_signature(matched, batch.scores[row], batch.split)
            if isinstance(groups, Reason):
                cells["reason"][row] = groups
            else:
                cells[row] = _effect(batch, arms, (groups == self.group) & arms.known)
        return cells


def _effect(batch: Batch, arms: Covariate, members: Array) -> Array:
    if not members.any():
        return empty_cells(1, reason=_NOT_COMPARED)[0]
    follow_up = batch.follow_up[members]
    fit = stats.cox_each(follow_up, arms.values[None, members])
    cell = hazard_ratios(follow_up, fit, "one arm has no events while the other is followed")[0]
    if np.isfinite(fit.log_hr[0]):
        direction = Reason("arms", f"{arms.name}: {arms.levels[1]} against {arms.levels[0]}")
        cell["caution"] = joined(direction, few_events(follow_up.events))
    elif not fit.infinite[0]:
        cell["reason"] = _NOT_COMPARED if follow_up.events else NO_EVENTS
    return cell


class EffectAtLowRisk(_TreatmentEffect):
    """The treatment's hazard ratio in the low-risk group."""

    name = "hr_treatment_low"
    title = "Treatment's HR at low risk"
    position = 120
    group = LOW
    methods = (
        "The treatment's hazard ratio was estimated within each of the whole cohort's two risk "
        "groups. Neither it nor the interaction was pooled or corrected for multiple tests."
    )


class EffectAtHighRisk(_TreatmentEffect):
    """The treatment's hazard ratio in the high-risk group."""

    name = "hr_treatment_high"
    title = "Treatment's HR at high risk"
    position = 130
    group = HIGH
    methods = ""  # that of the low-risk group covers both
