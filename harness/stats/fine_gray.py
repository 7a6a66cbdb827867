"""Fine and Gray's model of the cumulative incidence, with the numbers of R's ``cmprsk::crr``.

A patient with a competing event at T stays in every later risk set, at time t with the weight
G(t-)/G(T-). That is a factor of the patient times a factor of the time, so each sum over a risk set
is two running sums, and a fit takes O(n). Designs have the shape (models, covariates, patients).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from harness.stats.checks import Array, finite_rows, like_input
from harness.stats.cox_models import in_time_order
from harness.stats.follow_up import FollowUp
from harness.stats.inference import two_sided_p

TOLERANCE = 1e-12  # of log-likelihood, for each event
MAX_STEPS = 100
# On values within ±1, a diverging coefficient's steps stay above this, however little they gain.
DIVERGING_STEP = 0.1
LARGEST_LOG_RISK = 300
VALUES_AT_ONCE = 20_000  # so that the running sums stay in the processor's cache


@dataclass(frozen=True)
class FineGray:
    """Subdistribution hazard ratios, with one entry for each score or covariate.

    Attributes
    ----------
    log_hr, se, p : ndarray
        With the robust standard error and Wald's p. NaN if ``infinite``, or if the model has a
        constant or collinear covariate.
    infinite : ndarray of bool
        Whether the likelihood rises for ever with the coefficient.
    """

    log_hr: Array
    se: Array
    p: Array
    infinite: Array


def fine_gray(follow_up: FollowUp, covariates: ArrayLike) -> FineGray:
    """Fit one Fine-Gray model of all the covariates, as R's ``cmprsk::crr``.

    Ties are Breslow's. The variance is the sandwich that allows for estimating the censoring
    curve G. Each stratum has its own baseline hazard and its own G.

    Parameters
    ----------
    follow_up : FollowUp
    covariates : array-like, shape (m, n)

    Returns
    -------
    FineGray

    Examples
    --------
    >>> print(fine_gray(with_competing, [a, b]).log_hr.round(3))
    [1.687 1.48 ]
    """
    follow_up = follow_up.prepared(_as_recorded)
    rows, _ = finite_rows(covariates, follow_up.n, "covariates")
    scaled, scale = in_time_order(follow_up, rows)
    return _result(_fit(follow_up, scaled[None])[:, 0], scale, single=False)


def fine_gray_each(follow_up: FollowUp, scores: ArrayLike) -> FineGray:
    """Fit one Fine-Gray model for each score, as `fine_gray` would.

    Parameters
    ----------
    follow_up : FollowUp
    scores : array-like, shape (k, n) or (n,)

    Returns
    -------
    FineGray

    Examples
    --------
    >>> print(fine_gray_each(with_competing, [a, b]).log_hr.round(3))
    [0.178 0.21 ]
    """
    follow_up = follow_up.prepared(_as_recorded)
    rows, single = finite_rows(scores, follow_up.n)
    scaled, scale = in_time_order(follow_up, rows)
    fits = np.empty((3, len(rows)))
    for batch in batches(len(rows), follow_up.n):
        fits[:, batch] = _fit(follow_up, scaled[batch, None])[..., 0]
    return _result(fits, scale, single)


def batches(rows: int, patients: int) -> list[slice]:
    """Cut rows into batches of about ``VALUES_AT_ONCE`` values."""
    size = max(VALUES_AT_ONCE // patients, 1)
    return [slice(start, start + size) for start in range(0, rows, size)]


def _as_recorded(follow_up: FollowUp) -> FollowUp:
    """In crr's variance it matters that those who were cut are tied with the events at the cut."""
    time, event, strata = follow_up.recorded_time, follow_up.event, follow_up.strata
    return FollowUp(time, event, strata, competing=follow_up.competing)


def _result(fits: Array, scale: Array, single: bool) -> FineGray:
    log_hr, se = fits[:2] / scale
    return FineGray(*like_input(single, log_hr, se, two_sided_p(log_hr / se), fits[2] == 1))


class _Stratum(NamedTuple):
    """One stratum's patients in order of time. Positions count from its first."""

    inside: slice
    first: Array  # of each patient: the first position with their time,
    after: Array  # the first with a later time,
    staying: Array  # 1/G(T-) after a competing event and otherwise 0,
    leaving: Array  # and 1/Y for a censoring and otherwise 0
    event: Array  # the positions of the events
    uncensored: Array  # G(t-) at each event
    events_before: Array  # for each position, and for the end

    def risk_sums(self, values: Array) -> Array:
        """Sum the patients' values over each event's weighted risk set."""
        start = self.first[self.event]
        stayed = _sums_before(values * self.staying, start)
        return _sums_from(values, start) + self.uncensored * stayed

    def exposure(self, values: Array) -> Array:
        """Sum the events' values over the risk sets that hold each patient, by their weight."""
        passed = self.events_before[self.after]
        later = _sums_from(values * self.uncensored, passed)
        return _sums_before(values, passed) + self.staying * later


def _sums_before(values: Array, positions: Array) -> Array:
    sums = np.zeros((*values.shape[:-1], values.shape[-1] + 1))
    np.cumsum(values, axis=-1, out=sums[..., 1:])
    return sums.take(positions, axis=-1)


def _sums_from(values: Array, positions: Array) -> Array:
    return _sums_before(values[..., ::-1], values.shape[-1] - positions)


def _strata(follow_up: FollowUp) -> list[_Stratum]:
    """List the strata that have an event."""
    sets, strata = follow_up.risk_sets, []
    status = follow_up.status[sets.patient]
    # As in crr, G counts an event as at risk of a censoring at the same time, and at time 0 it
    # has already fallen by the censorings there.
    kept = 1 - np.bincount(sets.first, status == 0)[sets.first] / sets.at_risk
    uncensored = np.where(sets.time == 0, kept, sets.product_before(kept))
    for inside in sets.strata:
        own, first = status[inside], sets.first[inside] - inside.start
        if (event := np.flatnonzero(own == 1)).size:
            stratum = _Stratum(
                inside=inside,
                first=first,
                after=first + sets.tied[inside],
                staying=(own == 2) / uncensored[inside],
                leaving=(own == 0) / sets.at_risk[inside],
                event=event,
                uncensored=uncensored[inside][event],
                events_before=np.append(0, np.cumsum(own == 1)),
            )
            strata.append(stratum)
    return strata


class _RiskSets:
    """One stratum's risk sets under some coefficients."""

    def __init__(self, stratum: _Stratum, design: Array, beta: Array) -> None:
        self.stratum, self.x = stratum, design[..., stratum.inside]
        log_risk = (beta[..., None] * self.x).sum(axis=1, keepdims=True)
        self.risk = np.exp(log_risk.clip(-LARGEST_LOG_RISK, LARGEST_LOG_RISK))
        self.hazard = 1 / stratum.risk_sums(self.risk)
        self.mean = stratum.risk_sums(self.risk * self.x) * self.hazard
        self.expected = self.risk * stratum.exposure(self.hazard)
        self.residual = self.x.take(stratum.event, axis=-1) - self.mean
        self.loglik = np.log(self.risk.take(stratum.event, axis=-1) * self.hazard).sum(axis=(1, 2))
        self.gradient = self.residual.sum(axis=-1)
        self.information = _cross(self.expected * self.x, self.x) - _cross(self.mean, self.mean)

    def influence(self) -> Array:
        """Give each patient's part of the gradient: directly (eta), and through G (psi)."""
        stratum, weighted_mean = self.stratum, self.hazard * self.mean
        eta = self.risk * stratum.exposure(weighted_mean) - self.expected * self.x
        eta[..., stratum.event] += self.residual
        # q(u) is what those with a competing event before u add to the gradient from u on.
        stayed, upcoming = self.risk * stratum.staying, stratum.events_before[stratum.first]
        hazards = _sums_from(stratum.uncensored * self.hazard, upcoming)
        means = _sums_from(stratum.uncensored * weighted_mean, upcoming)
        q = _sums_before(stayed * self.x, stratum.first) * hazards
        q -= _sums_before(stayed, stratum.first) * means
        jump = q * stratum.leaving
        return eta + jump - _sums_before(jump * stratum.leaving, stratum.after)


def _cross(a: Array, b: Array) -> Array:
    """Give a b' for each model, without BLAS, whose rounding may depend on the batch."""
    return np.einsum("kan,kbn->kab", a, b)


def _fit(follow_up: FollowUp, design: Array) -> Array:
    """Give each model's coefficients, their standard errors and whether they diverge."""
    strata = follow_up.prepared(_strata)
    beta, step = np.zeros((2, *design.shape[:2]))
    if not strata:
        return np.array([beta + np.nan, beta + np.nan, beta])
    best, active = np.full(len(design), -np.inf), np.arange(len(design))
    for number in range(MAX_STEPS):
        parts = [_RiskSets(stratum, design[active], beta[active]) for stratum in strata]
        loglik, gradient, information = (
            np.sum([getattr(part, name) for part in parts], axis=0)
            for name in ("loglik", "gradient", "information")
        )
        if number == 0:
            aliased = np.linalg.eigvalsh(information)[:, 0] < TOLERANCE * follow_up.events
        newton = (np.linalg.pinv(information, hermitian=True) * gradient[:, None]).sum(axis=-1)
        # Where the likelihood fell, go back half of the last step.
        fell = loglik < best[active] - TOLERANCE * (1 + np.abs(loglik))
        step[active] = np.where(fell[:, None], step[active] / 2, newton)
        beta[active] += np.where(fell[:, None], -step[active], newton)
        best[active] = np.where(fell, best[active], loglik)
        promised = (newton * gradient).sum(axis=-1)
        active = active[(fell | (promised > TOLERANCE * follow_up.events)) & ~aliased[active]]
        if not active.size:
            break
    parts = [_RiskSets(stratum, design, beta) for stratum in strata]
    inverse = np.linalg.pinv(np.sum([part.information for part in parts], axis=0), hermitian=True)
    influence = np.concatenate([part.influence() for part in parts], axis=-1)
    se = np.sqrt((np.einsum("kab,kbn->kan", inverse, influence) ** 2).sum(axis=-1))
    infinite = (np.abs(step) > DIVERGING_STEP) & ~aliased[:, None]
    infinite[active] = True
    return np.array([*np.where(infinite | aliased[:, None], np.nan, [beta, se]), infinite])
