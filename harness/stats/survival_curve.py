"""Kaplan-Meier curves, their areas and the log-rank test, as R's survival gives them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from harness.errors import InputError
from harness.stats.checks import (
    Array,
    as_rows,
    column,
    group_rows,
    like_input,
    numbers,
    require_finite,
    time_point,
)
from harness.stats.compiled import kernel
from harness.stats.follow_up import TIME_TOLERANCE, FollowUp
from harness.stats.inference import Z_95, ChiSquare, chi2_p, two_sided_p


@dataclass(frozen=True)
class SurvivalAt:
    """Survival at some times, with Greenwood's SE and the 95% band S exp(±1.96 SE/S).

    Where survival is 0, the SE and the band are NaN.
    """

    times: Array
    survival: Array
    se: Array
    ci_low: Array
    ci_high: Array
    at_risk: Array


@dataclass(frozen=True)
class KaplanMeier(SurvivalAt):
    """The curve at each distinct time. A median or a limit that is never reached is NaN."""

    events: Array
    censored: Array
    median: float
    median_low: float
    median_high: float

    def at(self, times: ArrayLike) -> SurvivalAt:
        """Read the curve, as R's ``summary(fit, times, extend=TRUE)``.

        Past the last follow-up it keeps its last value, with nobody at risk.
        """
        points = numbers(times, "times")
        require_finite(points, "times")
        passed = np.searchsorted(self.times, points * (1 + TIME_TOLERANCE), side="right")
        upcoming = np.searchsorted(self.times, points * (1 - TIME_TOLERANCE))
        return SurvivalAt(
            times=points[()],
            survival=np.append(1.0, self.survival)[passed],
            se=np.append(0.0, self.se)[passed],
            ci_low=np.append(1.0, self.ci_low)[passed],
            ci_high=np.append(1.0, self.ci_high)[passed],
            at_risk=np.append(self.at_risk, 0)[upcoming],
        )


def kaplan_meier(follow_up: FollowUp) -> KaplanMeier:
    """Estimate the survival curve as R's ``survfit``, ignoring strata.

    With d events among Y at risk, S is the product of 1 - d/Y, and Greenwood's Var(log S) the
    sum of d/(Y (Y - d)).

    Parameters
    ----------
    follow_up : FollowUp

    Returns
    -------
    KaplanMeier

    Examples
    --------
    >>> print(kaplan_meier(follow_up).at([2, 4]).survival.round(3))
    [0.667 0.444]
    """
    sets = follow_up.without_strata().risk_sets
    first = np.unique(sets.first)
    at_risk, events = sets.at_risk[first], sets.deaths[first]
    times = np.minimum(sets.time[first], follow_up.recorded_time.max())  # a cut is shown as it is
    survival = np.cumprod(1 - events / at_risk)
    survivors = np.where(at_risk > events, at_risk - events, np.nan)
    log_se = np.sqrt(np.cumsum(events / (at_risk * survivors)))
    low, high = survival * np.exp(-Z_95 * log_se), np.minimum(survival * np.exp(Z_95 * log_se), 1)
    return KaplanMeier(
        times=times,
        survival=survival,
        se=survival * log_se,
        ci_low=low,
        ci_high=high,
        at_risk=at_risk,
        events=events,
        censored=sets.tied[first] - events,
        median=time_at_half(times, survival),
        median_low=time_at_half(times, low),
        median_high=time_at_half(times, high),
    )


def time_at_half(times: Array, curve: Array) -> float:
    """Find the first time at or below 1/2; midway to the next drop if the curve rests at 1/2."""
    reached = np.flatnonzero(curve < 0.5 + TIME_TOLERANCE)
    if not reached.size:
        return np.nan
    first, lower = reached[0], np.flatnonzero(curve < curve[reached[0]])
    if abs(curve[first] - 0.5) < TIME_TOLERANCE and lower.size:
        return float(times[first] + times[lower[0]]) / 2
    return float(times[first])


@dataclass(frozen=True)
class RmstDifference:
    """The result of ``rmst_difference``, in the unit of the follow-up times.

    Attributes
    ----------
    difference, se, p : ndarray, shape (k,)
        ``high - low``, its standard error and Wald's p, which is NaN where ``se`` is 0.
    high, low : ndarray, shape (k,)
        Each group's restricted mean; NaN for an empty group.
    extrapolated : ndarray of bool, shape (k,)
        Whether a group's follow-up ends before the horizon with its curve above zero.
        The curve is then continued level, as in R, which overstates that group's mean.
    """

    difference: Array
    se: Array
    p: Array
    high: Array
    low: Array
    extrapolated: Array


def rmst_difference(follow_up: FollowUp, high: ArrayLike, horizon: float) -> RmstDifference:
    """Compare the areas under two groups' Kaplan-Meier curves, from 0 to the horizon.

    With d events among Y at risk at a time, and A the area from that time to the horizon, a
    group's variance is the sum of A² d/(Y (Y - d)). Strata are ignored.

    Parameters
    ----------
    follow_up : FollowUp
    high : array-like of bool, shape (k, n) or (n,)
        True for the high-risk group of each split.
    horizon : float

    Returns
    -------
    RmstDifference

    Examples
    --------
    >>> print(rmst_difference(follow_up, [1, 1, 0, 0, 0, 0], 4).difference)
    -2.5
    """
    return difference_in_time_lost(_by_kaplan_meier, follow_up, high, horizon)


def difference_in_time_lost(
    estimate: Callable[[FollowUp, Array, Array], Array],
    follow_up: FollowUp,
    high: ArrayLike,
    horizon: float,
) -> RmstDifference:
    """Compare two groups by an estimate of the time that they lose to the event by the horizon.

    ``estimate`` takes the follow-up, the splits, and the time left at each position. It gives
    3 × splits × (low, high): the time lost, its variance, and whether follow-up ends too soon.
    """
    rows, single = group_rows(high, follow_up.n)
    if np.isinf(end := time_point(horizon, "horizon")):
        raise InputError("a restricted mean needs a finite horizon")
    follow_up = follow_up.without_strata()
    time = follow_up.risk_sets.time
    left = np.where(time < end * (1 - TIME_TOLERANCE), end - time, 0)
    found = estimate(follow_up, rows, left)
    is_empty = np.column_stack([rows.all(axis=1), ~rows.any(axis=1)])
    lost, variance = np.where(is_empty, np.nan, found[:2])
    difference, se = lost[:, 0] - lost[:, 1], np.sqrt(variance.sum(axis=1))
    p = two_sided_p(difference / np.where(se > 0, se, np.nan))
    extrapolated = found[2].any(axis=1) & ~np.isnan(difference)
    low_mean, high_mean = end - lost.T
    return RmstDifference(*like_input(single, difference, se, p, high_mean, low_mean, extrapolated))


def _by_kaplan_meier(follow_up: FollowUp, high: Array, left: Array) -> Array:
    sets, found = follow_up.risk_sets, np.empty((3, len(high), 2))
    is_step = (sets.first == np.arange(follow_up.n)) & (sets.deaths > 0)
    terms = sets.patient, sets.event, is_step, left
    _time_lost(high, *(term[::-1].copy() for term in terms), (left == 0).sum(), found)
    return found


@kernel
def _time_lost(
    high: Array, patient: Array, event: Array, is_step: Array, left: Array, late: int, found: Array
) -> None:
    """Walk back through each group, from the ``late`` patients who reach the horizon.

    A step turns the curve of those who outlive a time into the curve of those who reach it.
    """
    for row in range(len(high)):
        for group in range(2):
            at_risk, deaths, lost, variance = 0, 0, 0.0, 0.0
            for i in range(late):
                at_risk += high[row, patient[i]] == group
            is_open = at_risk == 0
            for i in range(late, len(patient)):
                is_member = high[row, patient[i]] == group
                at_risk += is_member
                deaths += is_member & event[i]
                if is_step[i] and at_risk:
                    share, area = 1 / at_risk, left[i] - lost
                    dying, surviving = deaths * share, (at_risk - deaths) * share
                    variance = surviving * (surviving * variance + area * area * dying * share)
                    lost += dying * area
                    is_open &= deaths < at_risk
                    deaths = 0
            found[0, row, group] = lost
            found[1, row, group] = variance
            found[2, row, group] = is_open


def logrank(follow_up: FollowUp, high: ArrayLike) -> ChiSquare:
    """Test each split by (O - E)²/V, summed over strata, as R's ``survdiff``.

    At a time with d events among Y at risk, H of them in the high group, E grows by d H/Y
    and V by d H (Y - H)(Y - d) / (Y² (Y - 1)).

    Parameters
    ----------
    follow_up : FollowUp
    high : array-like of bool, shape (k, n) or (n,)
        True for the high-risk group of each split.

    Returns
    -------
    ChiSquare
        NaN where V is 0.

    Examples
    --------
    >>> print(logrank(follow_up, above_median(a)).p.round(3))
    0.364
    """
    rows, single = group_rows(high, follow_up.n)
    chisq = np.empty(len(rows))
    _chi_squares(rows, follow_up.prepared(_log_rank_terms), chisq)
    return ChiSquare.of(chisq, single)


def _log_rank_terms(follow_up: FollowUp) -> tuple[Array, ...]:
    """List the factors of E and V from the last position back; a time's are at its first."""
    sets = follow_up.risk_sets
    at_risk = sets.at_risk.astype(float)
    hazard = np.where(sets.first == np.arange(follow_up.n), sets.deaths / at_risk, 0)
    spread = hazard * (at_risk - sets.deaths) / (at_risk * np.maximum(at_risk - 1, 1))
    terms = sets.patient, sets.event, sets.ends_stratum, at_risk, hazard, spread
    return tuple(term[::-1].copy() for term in terms)


@kernel
def _chi_squares(high: Array, terms: tuple[Array, ...], chisq: Array) -> None:
    patient, event, ends_stratum, at_risk, hazard, spread = terms
    for row in range(len(high)):
        in_high, observed, expected, variance = 0, 0, 0.0, 0.0
        for i in range(len(patient)):
            is_high = high[row, patient[i]]
            in_high = is_high + (0 if ends_stratum[i] else in_high)
            observed += is_high & event[i]
            expected += hazard[i] * in_high
            variance += spread[i] * in_high * (at_risk[i] - in_high)
        excess = observed - expected
        chisq[row] = excess * excess / variance if variance > 0 else np.nan


@dataclass(frozen=True)
class GroupTest:
    """A chi-square with its degrees of freedom. With none, ``chisq`` and ``p`` are NaN."""

    chisq: float
    df: int
    p: float

    @classmethod
    def of(cls, excess: Array, covariance: Array, events: int) -> "GroupTest":
        """Test the groups' excess of events, in the directions in which it can vary."""
        sizes, directions = np.linalg.eigh(covariance)
        informative = sizes > 1e-11 * max(events, 1)
        if not (df := int(informative.sum())):
            return cls(np.nan, 0, np.nan)
        chisq = float(((excess @ directions[:, informative]) ** 2 / sizes[informative]).sum())
        return cls(chisq, df, float(chi2_p(chisq, df)))


def logrank_groups(follow_up: FollowUp, groups: ArrayLike) -> GroupTest:
    """Test any number of groups by (O - E)' V⁻ (O - E), summed over strata, as R's ``survdiff``.

    At a time with d events among Y at risk, a share s_g of them in group g, E_g grows by d s_g
    and V_gh by d (Y - d)/(Y - 1) s_g ([g = h] - s_h). A group that is never at risk at an event
    adds no degree of freedom.

    Parameters
    ----------
    follow_up : FollowUp
    groups : array-like of numbers, shape (n,)

    Returns
    -------
    GroupTest

    Examples
    --------
    >>> print(logrank_groups(follow_up, [0, 1, 2, 0, 1, 2]).df)
    2
    """
    sets = follow_up.risk_sets
    labels = as_rows(column(groups, "groups"), follow_up.n, "groups")[0][sets.patient]
    member = labels == np.unique(labels)[:, None]
    before = np.pad(member.cumsum(axis=1), ((0, 0), (1, 0)))
    first = np.unique(sets.first[sets.event])
    at_risk, deaths = sets.at_risk[first], sets.deaths[first]
    share = (before[:, first + at_risk] - before[:, first]) / at_risk
    excess = member[:, sets.event].sum(axis=1) - share @ deaths
    spread = share * (deaths * (at_risk - deaths) / np.maximum(at_risk - 1, 1))
    return GroupTest.of(excess, np.diag(spread.sum(axis=1)) - spread @ share.T, follow_up.events)
