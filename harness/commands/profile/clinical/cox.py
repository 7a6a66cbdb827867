"""A Cox model of named variables, with a reason wherever it gives no hazard ratio."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness import stats
from harness.data.clinical.covariates import Covariate
from harness.evaluation.cells import few_events
from harness.evaluation.metrics.base import NO_EVENTS
from harness.evaluation.metrics.hazards import wald_interval
from harness.reasons import Reason, joined
from harness.stats.checks import Array
from harness.wording import count

FEW_EVENTS_A_TERM = 5
# With this standard error, for a level or an SD, an interval spans eight powers of ten.
LARGEST_SE = 5.0
# How many times the other terms may inflate a number's variance before that is pointed out.
LARGEST_INFLATION = 10.0
_NEARLY_COLLINEAR = Reason("nearly_collinear", "nearly collinear with other terms")
_NO_FIT = Reason("infinite_hr", "no finite HR in Fine and Gray's model")


@dataclass(frozen=True)
class Term:
    """One coefficient: a number, or one level against the reference level."""

    variable: Covariate
    level: int | None = None
    reference: int = 0

    @property
    def row(self) -> Array:
        """The term's row of the design matrix."""
        values = self.variable.values
        return values if self.level is None else (values == self.level).astype(float)

    def describe(self, follow_up: stats.FollowUp) -> dict[str, Any]:
        """Give its names, and count the patients at its level."""
        name, levels, event = self.variable.name, self.variable.levels, follow_up.event
        names = {"term": name, "variable": name}
        if self.level is not None:
            level, event = levels[self.level], event[self.variable.values == self.level]
            names.update(term=f"{name}: {level}", level=level, reference=levels[self.reference])
        return names | {"level_n": len(event), "level_events": int(event.sum())}


def terms_of(variable: Covariate, follow_up: stats.FollowUp) -> list[Term]:
    """Code a variable. The reference is the first level or, if that has no events, a later one.

    Against a level without events, every other level's hazard ratio would be infinite.
    """
    present = variable.levels_present()
    if len(present) < 2:
        return [Term(variable)]
    with_events = [code for code in present if follow_up.event[variable.values == code].any()]
    reference = with_events[0] if len(with_events) > 1 else present[0]
    return [Term(variable, code, reference) for code in present if code != reference]


def design(variable: Covariate, follow_up: stats.FollowUp) -> Array:
    """Give the variable's rows of a design matrix."""
    return np.array([term.row for term in terms_of(variable, follow_up)])


@dataclass(frozen=True)
class CoxModel:
    """A model of variables that every patient has. Of collinear ones, the later is left out."""

    terms: list[Term]
    fit: stats.CoxFit

    @classmethod
    def of(cls, follow_up: stats.FollowUp, variables: Sequence[Covariate]) -> CoxModel:
        """Fit the model. Without variables, it is the null model."""
        terms = [term for each in variables for term in terms_of(each, follow_up)]
        rows = [term.row for term in terms] or [np.zeros(follow_up.n)]
        return cls(terms, stats.cox(follow_up, rows))

    @property
    def df(self) -> int:
        """The number of coefficients that were fitted."""
        return int((~self.fit.aliased).sum())

    @property
    def too_few_events(self) -> Reason | None:
        """Why no coefficient can be believed."""
        events = self.fit.follow_up.events
        if not events:
            return NO_EVENTS
        if self.df > 1 and self.df >= events:
            text = f"{count(events, 'event')} can't support {self.df} coefficients"
            return Reason("too_many_terms", text)
        return None

    @property
    def caution(self) -> Reason | None:
        """Why every coefficient needs care."""
        events = self.fit.follow_up.events
        if self.df > 1 and events < FEW_EVENTS_A_TERM * self.df:
            return Reason("few_events", f"only {count(events, 'event')} for {self.df} coefficients")
        return few_events(events)

    def log_risk(self, variables: Sequence[Covariate]) -> Array:
        """Give any patients' linear predictor, added term by term so that equal ones tie."""
        named = {each.name: each for each in variables}
        rows = np.array([replace(t, variable=named[t.variable.name]).row for t in self.terms])
        return ((rows - self.fit.means[:, None]) * self.fit.working_coef[:, None]).sum(axis=0)

    def risk(self, log_risk: Array, horizon: float) -> Array:
        """Give the chance of an event by the horizon, from the fitted patients' baseline hazard."""
        with np.errstate(over="ignore"):
            return -np.expm1(-self.fit.cumulative_hazard(horizon) * np.exp(log_risk))

    def likelihood_ratio(self, smaller: CoxModel) -> stats.GroupTest:
        """Test what this model adds to one that is nested in it."""
        df = self.df - smaller.df
        if df < 1 or self.too_few_events:
            return stats.GroupTest(np.nan, 0, np.nan)
        chisq = max(2 * (self.fit.loglik - smaller.fit.loglik), 0.0)
        return stats.GroupTest(chisq, df, float(stats.chi2_p(chisq, df)))

    def hazard_ratios(self) -> Iterator[dict[str, Any]]:
        """Yield each term's row, with Wald's interval and p."""
        follow_up, coef, se, p = self.fit.follow_up, self.fit.coef, self.fit.se, self.fit.p
        if len(coef) == 1 and np.isfinite(coef[0]):
            # The sweep's kernel for one score, so that the two agree to the last digit.
            alone = stats.cox_each(follow_up, self.fit.covariates)
            coef, se, p = alone.log_hr, alone.se, alone.p
        for index, term in enumerate(self.terms):
            row = term.describe(follow_up) | {"n": follow_up.n, "events": follow_up.events}
            if reason := self.too_few_events or self.why_no_estimate(index):
                yield row | {"reason": reason}
                continue
            row |= wald_interval(coef[index], se[index]) | {"se": se[index], "p": p[index]}
            caution = joined(self.caution, self._term_caution(index))
            yield row | {"hr": row["estimate"], "caution": caution}

    def subdistribution_ratios(self) -> Iterator[dict[str, Any]]:
        """Yield the same rows for Fine and Gray's model of the same terms."""
        used = ~self.fit.aliased
        coef, se, p = np.full((3, len(used)), np.nan)
        if used.any() and not self.too_few_events:
            fit = stats.fine_gray(self.fit.follow_up, self.fit.covariates[used])
            coef[used], se[used], p[used] = fit.log_hr, fit.se, fit.p
        for index, row in enumerate(self.hazard_ratios()):
            if "reason" in row:
                yield row
                continue
            row |= wald_interval(coef[index], se[index]) | {"se": se[index], "p": p[index]}
            yield row | {"hr": row["estimate"], "reason": _NO_FIT if np.isnan(p[index]) else None}

    def why_no_estimate(self, index: int) -> Reason | None:
        """Say why one term has no hazard ratio."""
        term, fit = self.terms[index], self.fit
        if len(term.variable.distinct()) < 2:
            return Reason("constant_variable", "it is the same for all these patients")
        if fit.aliased[index]:
            if partners := self._collinear_with(index):
                return Reason("collinear", f"it is collinear with {partners}")
            return Reason("constant_variable", "it is the same for all at risk")
        if fit.infinite[index]:
            for level, events in self._level_events(term):
                if not events:
                    return Reason("infinite_hr", f"no finite HR: no events at the level {level}")
            return Reason("infinite_hr", "no finite HR: it orders the events perfectly")
        if fit.se[index] * (1 if term.level is not None else term.row.std()) > LARGEST_SE:
            text = "no usable HR: the data can hardly tell its effect from the other terms'"
            return Reason("imprecise_hr", text)
        if abs(fit.coef[index]) + stats.Z_95 * fit.se[index] > np.log(np.finfo(float).max):
            text = "the HR of a whole unit is too large to write: give it in smaller units"
            return Reason("overflow", text)
        return None

    def _level_events(self, term: Term) -> list[tuple[str, int]]:
        """Count the events at the term's level and at its reference."""
        variable, event = term.variable, self.fit.follow_up.event
        codes = () if term.level is None else (term.level, term.reference)
        return [(variable.levels[c], int(event[variable.values == c].sum())) for c in codes]

    def _collinear_with(self, index: int) -> str:
        z = stats.standardize(self.fit.covariates)
        earlier = np.flatnonzero(~self.fit.aliased[:index])
        weights = np.linalg.lstsq(z[earlier].T, z[index], rcond=None)[0]
        if not np.allclose(weights @ z[earlier], z[index], atol=1e-4):
            return ""
        names = (self.terms[i].variable.name for i in earlier[np.abs(weights) > 1e-4])
        own = self.terms[index].variable.name
        return ", ".join(dict.fromkeys(name for name in names if name != own))

    def _term_caution(self, index: int) -> Reason | None:
        term, finite = self.terms[index], np.isfinite(self.fit.se)
        if term.level is not None:
            level, events = min(self._level_events(term), key=lambda pair: pair[1])
            few = Reason("few_events", f"only {count(events, 'event')} at the level {level}")
            return few if events < FEW_EVENTS_A_TERM else None
        se = self.fit.se[finite]
        correlation = self.fit.covariance[np.ix_(finite, finite)] / se / se[:, None]
        inflation = np.linalg.pinv(correlation).diagonal()[finite[:index].sum()]
        return _NEARLY_COLLINEAR if inflation > LARGEST_INFLATION else None
