"""Each gene's Cox model and curves in one cohort."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness import stats
from harness.data.cohort import Cohort
from harness.evaluation.adjustment import variables_to_adjust_for
from harness.evaluation.gaps import by_patients, measured_values
from harness.evaluation.one_cohort import SweepPlan, covariate_rows
from harness.evaluation.patients import Patients
from harness.evaluation.summary import describe_adjustment, describe_patients
from harness.reasons import NotAnalysable, Reason
from harness.results.columns import EVENTS, REASON, SE, N
from harness.results.table import Number, Part, Table
from harness.scoring.panel import Panel
from harness.stats.checks import Array

AT_MINIMUM = Reason("at_minimum", "it is at its minimum in over half the patients")
_NO_EVENTS = Reason("no_events", "no patient with the values that the model needs has an event")
_INFINITE = Reason("infinite_hr", "no finite HR: the gene orders the events perfectly")
_REDUNDANT = Reason("redundant_gene", "it does not vary within the strata or beside the covariates")
_VALUES_AT_ONCE = 250_000
_FITS = Table(
    "fits",
    "What a cohort gives for each gene.",
    *(Number("log_hr", "Per standard deviation."), SE, N, EVENTS, REASON),
)


@dataclass(frozen=True)
class ScannedCohort:
    """The patients of one cohort who have follow-up and every covariate."""

    panel: Panel
    follow_up: stats.FollowUp
    covariates: Array
    summary: dict[str, Any]

    @classmethod
    def of(cls, cohort: Cohort, plan: SweepPlan) -> ScannedCohort:
        """Choose the patients and covariates as the sweep does. Raises `NotAnalysable`."""
        settings = plan.settings
        patients = Patients.choose(cohort, settings.endpoint, settings.subset, settings.strata)
        panel = patients.panel()
        names = variables_to_adjust_for(settings.adjust, panel, patients, settings.strata)
        if isinstance(names, Reason):
            raise NotAnalysable(names)
        covariates = covariate_rows(names, panel, patients, plan)
        if isinstance(covariates, Reason):
            raise NotAnalysable(covariates)
        if covariates is None:
            covariates = np.empty((0, patients.follow_up.n))
        complete = np.isnan(covariates).sum(axis=0) == 0
        if not patients.follow_up.event[complete].any():
            raise NotAnalysable(_NO_EVENTS)
        summary = describe_patients(cohort, patients) | {"adjusted_for": names}
        summary["adjusted_as"] = describe_adjustment(panel, names)
        panel = Panel(cohort, np.flatnonzero(patients.analysed)[complete])
        return cls(panel, patients.follow_up[complete], covariates[:, complete], summary)

    def fit(self, rows: Array) -> Array:
        """Fit a model for each of these rows of the matrix, but for those that are -1."""
        fits, measured = _FITS.empty(len(rows)), np.flatnonzero(rows >= 0)
        step = _VALUES_AT_ONCE // self.follow_up.n + 1
        for start in range(0, len(measured), step):
            genes = measured[start : start + step]
            values = measured_values(self.panel, rows[genes])
            if not np.isnan(values).any():
                fits[genes] = _fit(self.follow_up, values, self.covariates)
                continue
            for some, patients in by_patients(~np.isnan(values)):
                if not self.follow_up.event[patients].any():
                    fits["n"][genes[some]], fits["reason"][genes[some]] = patients.sum(), _NO_EVENTS
                    continue
                follow_up, covariates = self.follow_up[patients], self.covariates[:, patients]
                fits[genes[some]] = _fit(follow_up, values[np.ix_(some, patients)], covariates)
        return fits

    def curves(self, row: int) -> Iterator[Part]:
        """Give the curves up to and above a gene's median, if anybody is above it."""
        values = measured_values(self.panel, np.array([row]))[0]
        known = ~np.isnan(values)
        follow_up, high = self.follow_up[known], stats.above_median(values[known])
        if not high.any():
            return
        test = {"logrank_p": stats.logrank(follow_up, high).p}
        for group, members in (("low", ~high), ("high", high)):
            curve = stats.event_free(
                follow_up[members], competing="competing_events" in self.summary
            )
            yield vars(curve) | test | {"group": group, "time": curve.times}


def _fit(follow_up: stats.FollowUp, values: Array, covariates: Array) -> Array:
    """Fit the genes whose values all these patients have."""
    fits = _FITS.empty(len(values))
    fits["n"], fits["events"] = follow_up.n, follow_up.events
    at_minimum = 2 * (values == values.min(axis=1, keepdims=True)).sum(axis=1) > follow_up.n
    fits["reason"][at_minimum] = AT_MINIMUM
    if len(fitted := np.flatnonzero(~at_minimum)):
        scores = stats.standardize(values[fitted] if at_minimum.any() else values)
        each = stats.cox_each(follow_up, scores, covariates)
        fits["log_hr"][fitted], fits["se"][fitted] = each.log_hr, each.se
        fits["reason"][fitted[np.isnan(each.log_hr)]] = _REDUNDANT
        fits["reason"][fitted[each.infinite]] = _INFINITE
    return fits
