"""How well the nomogram predicts in one cohort, and the bootstrap's correction for optimism."""

from __future__ import annotations

from typing import Any

import numpy as np

from harness import stats
from harness.commands.profile import tables
from harness.commands.profile.clinical.cox import CoxModel
from harness.commands.profile.clinical.cox_tables import forward
from harness.commands.profile.clinical.nomogram import CompleteCases, Nomogram
from harness.commands.profile.clinical.risk import group_curves, survival_at
from harness.commands.profile.clinical.variables import NOMOGRAM, TERTILES
from harness.data.clinical.covariates import Covariate
from harness.evaluation.batch import Batch
from harness.evaluation.metrics.discrimination import Auc, HarrellC
from harness.parallel import in_parallel
from harness.progress import Progress
from harness.reasons import Reason, joined
from harness.results.table import Part, Rows, Table, columns_of, with_keys
from harness.stats.checks import Array

APPARENT = "apparent"  # on the patients that it was fitted on
CORRECTED = "corrected"  # the same, less the bootstrap's optimism
VALIDATED = "validated"  # frozen, on other patients
OVERLAPPING = "overlapping"  # frozen, on patients of whom some fitted it or trained the signature

THRESHOLDS = np.arange(1, 100) / 100
TREAT_ALL = "treat all"
PATIENTS_A_CALIBRATION_GROUP = 60
LEAST_USABLE_SHARE = 0.25
# The slope of a model with no signal is a ratio of noise to noise, which has no mean.
LARGEST_SLOPE_SD = 1.0


class Performance:
    """The nomogram and its parts on one cohort's patients. The caution goes into every row."""

    def __init__(
        self, nomogram: Nomogram, cases: CompleteCases, basis: str, caution: Reason | None
    ) -> None:
        self.nomogram, self.cases, self.basis, self.caution = nomogram, cases, basis, caution
        self.follow_up, self.settings = cases.follow_up, cases.cohort.settings
        self.models = {NOMOGRAM: nomogram.model} | nomogram.parts
        self.log_risks = {name: m.log_risk(cases.variables) for name, m in self.models.items()}
        self.batch = Batch(self.follow_up, np.array(list(self.log_risks.values())))
        self.c_indexes = [columns_of(cell) for cell in HarrellC().cells(self.batch)]

    def rows(self) -> Rows:
        """Give discrimination, calibration, net benefit, and the groups by tertile of points."""
        for model, cell in zip(self.models, self.c_indexes, strict=True):
            yield self._row(model, "c_index", **cell)
        yield self._row(NOMOGRAM, "slope", **self._slope())
        yield from self._comparisons()
        for horizon in self.settings.horizons:
            yield from with_keys(self._at_horizon(horizon), basis=self.basis, horizon=horizon)
        yield from self._predictions()

    def corrected_rows(self, progress: Progress) -> Rows:
        """Take the optimism from C and the slope. An interval is the apparent one, moved down."""
        models, jobs, estimates = self.models.values(), self.settings.jobs, {}
        refits = list(in_parallel(self._refit, models, jobs, progress, "Bootstrap"))
        for model, cell, each in zip(self.models, self.c_indexes, refits, strict=True):
            found = _less_optimism(each.c_optimism, cell, "lack a level")
            estimates[model] = found.get("estimate", np.nan)
            yield self._row(model, "c_index", basis=CORRECTED, **found)
        whole = refits[0]
        slope = _less_optimism(whole.slope_optimism, {"estimate": 1}, "lack a level or its events")
        if "estimate" in slope and np.nanstd(whole.slope) > LARGEST_SLOPE_SD:
            slope = {"reason": Reason("weak_model", "the model is too weak to have a steady slope")}
        yield self._row(NOMOGRAM, "slope", basis=CORRECTED, **slope)
        for part in self.nomogram.parts:
            row = {"model": part, "basis": CORRECTED, "n": self.follow_up.n}
            yield tables.COMPARISONS, row | {"difference": estimates[NOMOGRAM] - estimates[part]}

    def _row(self, model: str, metric: str, **found: Any) -> tuple[Table, Part]:
        row: dict[str, Any] = {"model": model, "metric": metric, "basis": self.basis}
        row |= {"n": self.follow_up.n, "events": self.follow_up.events} | found
        return tables.PERFORMANCE, row | {"caution": joined(self.caution, found.get("caution"))}

    def _slope(self) -> dict[str, Any]:
        """Fit a coefficient to the linear predictor. Below 1, predictions are too extreme."""
        if self.basis == APPARENT:
            reason = Reason("no_interval", "no interval: it is 1 by construction")
            return {"estimate": 1.0, "reason": reason}
        fit = stats.cox_each(self.follow_up, self.log_risks[NOMOGRAM])
        if np.isnan(fit.log_hr):
            text = "the predictions do not vary, or order the events perfectly"
            return {"reason": Reason("infinite_hr" if fit.infinite else "constant_score", text)}
        return _with_interval(fit.log_hr, fit.se)

    def _comparisons(self) -> Rows:
        """Compare each part's C with the whole's. A paired test holds only for frozen models."""
        c_index = HarrellC().estimate_of(self.batch)
        for index, (name, part) in enumerate(self.nomogram.parts.items(), 1):
            contrast = stats.paired_differences(c_index, 0, index)
            row = {"model": name, "basis": self.basis, "n": self.follow_up.n}
            if self.basis != APPARENT:
                row |= _with_interval(contrast.difference, contrast.se)
                row |= {"test": "paired_c", "p": contrast.p}
            elif not self.nomogram.candidates:  # a p-value after selection is too small
                test = self.nomogram.model.likelihood_ratio(part)
                row |= {"test": "likelihood_ratio", "p": test.p}
            yield tables.COMPARISONS, row | {"difference": contrast.difference}

    def _at_horizon(self, horizon: float) -> Rows:
        follow_up, auc = self.follow_up, Auc(horizon)
        brier, ratio = f"brier_{horizon:g}y", f"observed_expected_{horizon:g}y"
        areas = auc.cells(self.batch)
        for model, cell in zip(self.models, areas, strict=True):
            yield self._row(model, auc.name, **columns_of(cell))
        if reason := self.nomogram.why_no_prediction(horizon) or auc.why_no_estimate(follow_up):
            yield self._row(NOMOGRAM, brier, reason=reason)
            yield self._row(NOMOGRAM, ratio, reason=reason)
            yield tables.CALIBRATION, {"reason": reason}
            return
        risks = {name: m.risk(self.log_risks[name], horizon) for name, m in self.models.items()}
        overall, caution = stats.kaplan_meier(follow_up).at(horizon), areas[0]["caution"]
        for model, risk in (risks | {"null": np.full(follow_up.n, 1 - overall.survival)}).items():
            error = stats.brier(follow_up, risk, horizon)
            found = _with_interval(error.estimate, error.se)
            found["ci_low"] = max(found["ci_low"], 0.0)
            yield self._row(model, brier, **found, caution=caution)
        observed = 1 - np.array([overall.survival, overall.ci_high, overall.ci_low])
        value, low, high = observed / (risks[NOMOGRAM].mean() or np.nan)
        yield self._row(NOMOGRAM, ratio, estimate=value, ci_low=low, ci_high=high, caution=caution)
        yield from self._calibration(risks[NOMOGRAM], horizon)
        for model, risk in (risks | {TREAT_ALL: np.ones(follow_up.n)}).items():
            benefit = stats.net_benefit(follow_up, risk, horizon, THRESHOLDS)
            curve = {"model": model, "threshold": THRESHOLDS, "net_benefit": benefit}
            yield tables.DECISION_CURVES, curve

    def _calibration(self, risk: Array, horizon: float) -> Rows:
        """Set mean predicted survival against Kaplan-Meier's, in groups of equal size."""
        log_risk, count = self.log_risks[NOMOGRAM], self.settings.calibration_groups
        count = count or min(max(self.follow_up.n // PATIENTS_A_CALIBRATION_GROUP, 3), 10)
        groups = np.searchsorted(np.quantile(log_risk, np.arange(1, count) / count), log_risk)
        for group in np.unique(groups):
            follow_up, predicted = self.follow_up[groups == group], 1 - risk[groups == group].mean()
            found = survival_at(stats.kaplan_meier(follow_up), horizon)
            row = {"n": follow_up.n, "events": follow_up.cases_and_controls(horizon)[0]}
            survival = {"predicted": predicted, "observed": found.get("survival", np.nan)}
            yield tables.CALIBRATION, found | row | survival

    def _predictions(self) -> Rows:
        cohort, mask, log_risk = self.cases.cohort, self.cases.mask, self.log_risks[NOMOGRAM]
        groups = Covariate("points", "ordered", np.full(len(mask), np.nan), TERTILES)
        # A patient at a limit is in the lower group.
        groups.values[mask] = np.searchsorted(self.nomogram.tertiles, log_risk)
        yield from group_curves(cohort, groups, "points", NOMOGRAM, self.basis)
        row = {"basis": self.basis, "sample": cohort.samples[mask]}
        row |= {"points": self.nomogram.points(log_risk), "group": np.array(groups.labels())[mask]}
        for horizon in self.settings.horizons:
            if not self.nomogram.why_no_prediction(horizon):
                survival = 1 - self.nomogram.model.risk(log_risk, horizon)
                yield tables.PREDICTIONS, row | {"horizon": horizon, "survival": survival}

    def _refit(self, model: CoxModel) -> stats.Refits:
        """Refit on the resamples that all models share. The nomogram repeats its selection."""
        settings, designs = self.settings, self.nomogram.candidates
        draws = stats.resamples(self.follow_up.n, settings.bootstraps, settings.seed)
        is_whole, covariates = model is self.nomogram.model, model.fit.covariates
        if not (is_whole and designs):
            return stats.bootstrap_refits(self.follow_up, covariates, draws, slopes=is_whole)
        variable = np.repeat(np.arange(len(designs)), [len(rows) for rows in designs])

        def select(resample: stats.FollowUp, rows: Array) -> Array:
            terms = [rows[variable == index] for index in range(len(designs))]
            found = forward(resample, terms, p_enter=settings.p_enter, keep=[0])
            return np.isin(variable, found.terms)

        return stats.bootstrap_refits(self.follow_up, np.vstack(designs), draws, select)


def _with_interval(estimate: Any, se: Any) -> dict[str, Any]:
    low, high = estimate - stats.Z_95 * se, estimate + stats.Z_95 * se
    return {"estimate": estimate, "se": se, "ci_low": low, "ci_high": high}


def _less_optimism(optimism: Array, apparent: dict[str, Any], fault: str) -> dict[str, Any]:
    usable = optimism[~np.isnan(optimism)]
    lost = f"{len(optimism) - len(usable)} of {len(optimism)} resamples {fault}"
    if len(usable) < LEAST_USABLE_SHARE * len(optimism):
        fix = "join rare levels with cuts=, or use fewer covariates"
        return {"refits": len(usable), "reason": Reason("lost_resamples", f"{lost}; {fix}")}
    shifted = ("estimate", "ci_low", "ci_high")
    row = {name: apparent[name] - usable.mean() for name in shifted if name in apparent}
    some_lost = Reason("lost_resamples", lost) if len(usable) < len(optimism) else None
    caution = joined(apparent.get("caution"), some_lost)
    return row | {"refits": len(usable), "optimism": usable.mean(), "caution": caution}
