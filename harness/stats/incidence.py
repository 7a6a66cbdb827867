"""Cumulative incidence beside competing events, and Gray's test, as R's ``cmprsk::cuminc``."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from harness.stats.checks import Array, as_rows, column, group_rows
from harness.stats.fine_gray import batches
from harness.stats.follow_up import FollowUp
from harness.stats.inference import Z_95, ChiSquare
from harness.stats.survival_curve import (
    GroupTest,
    KaplanMeier,
    RmstDifference,
    difference_in_time_lost,
    kaplan_meier,
    time_at_half,
)

_LEAST_VARIANCE = 1e-11  # below it, there is only rounding


class _Counts(NamedTuple):
    """Groups of patients at some times, which are the last axis."""

    at_risk: Array
    events: Array
    competing: Array
    free: Array  # S: the chance of neither event by then
    rescaled: Array  # Y/S(t-): the number at risk, had nobody had either event

    @classmethod
    def of(cls, members: Array, status: Array, starts: Array) -> "_Counts":
        """Count patients who are in order of time, at the times that begin at ``starts``."""
        leaving, events, competing = (
            np.add.reduceat(members & which, starts, axis=-1, dtype=float)
            for which in (True, status == 1, status == 2)
        )
        at_risk = leaving[..., ::-1].cumsum(axis=-1)[..., ::-1]
        free = np.cumprod(1 - _ratio(events + competing, at_risk), axis=-1)
        return cls(at_risk, events, competing, free, _ratio(at_risk, _before(free, 1)))

    def variance_of(self, ends: Array) -> Array:
        """Give the variance of the step that some of the ends make in their incidence."""
        return _ratio(ends * (1 - _ratio(ends - 1, self.at_risk - 1)), self.rescaled**2)


def _ratio(top: Array, bottom: Array) -> Array:
    """Divide, with 0 where nobody is left to divide by."""
    return top / np.where(bottom == 0, np.inf, bottom)


def _before(values: Array, start: float) -> Array:
    return np.concatenate([np.full((*values.shape[:-1], 1), start), values[..., :-1]], axis=-1)


@dataclass(frozen=True)
class Incidence:
    """The chance of the event by each time, with Aalen's SE and the 95% log(-log) band."""

    times: Array
    incidence: Array
    se: Array
    ci_low: Array
    ci_high: Array
    at_risk: Array
    events: Array
    censored: Array


def cumulative_incidence(follow_up: FollowUp) -> Incidence:
    """Estimate the chance of the event before any competing one, ignoring strata.

    With S the Kaplan-Meier curve of either event, and d events among Y at risk, the incidence
    F is the sum of S(t-) d/Y (Aalen and Johansen).

    Parameters
    ----------
    follow_up : FollowUp

    Returns
    -------
    Incidence

    Examples
    --------
    >>> print(cumulative_incidence(with_competing).incidence.round(3))
    [0.167 0.333 0.333 0.5   0.667 0.667]
    """
    either, sets = kaplan_meier(follow_up.either_event), follow_up.without_strata().risk_sets
    counts = _Counts.of(
        np.ones(follow_up.n, bool), follow_up.status[sets.patient], np.unique(sets.first)
    )
    incidence = np.minimum(np.cumsum(counts.events / counts.rescaled), 1)
    # A step at u moves F(t) by its own size, if it is the event's, less (F(t) - F(u))/S(u).
    slope, variance = _ratio(np.ones(len(incidence)), counts.free), np.zeros(len(incidence))
    for own, ends in ((1, counts.events), (0, counts.competing)):
        level, weight = own + slope * incidence, counts.variance_of(ends)
        variance += np.cumsum(weight * level**2) - 2 * incidence * np.cumsum(weight * level * slope)
        variance += incidence**2 * np.cumsum(weight * slope**2)
    se = np.sqrt(np.maximum(variance, 0))
    spread = np.exp(Z_95 * _ratio(se, -xlogy(incidence, incidence)))
    low, high, events = incidence**spread, incidence ** (1 / spread), counts.events.astype(int)
    return Incidence(
        either.times, incidence, se, low, high, either.at_risk, events, either.censored
    )


def event_free(follow_up: FollowUp, *, competing: bool = False) -> KaplanMeier:
    """Estimate the chance of not having had the event, by each time.

    Beside competing events that is 1 minus the cumulative incidence, which Kaplan-Meier's curve
    would understate. Without them, it is that curve.

    Parameters
    ----------
    follow_up : FollowUp
    competing : bool
        Take the incidence's SE and band even without competing events, as for one of several
        groups of which others have some.

    Returns
    -------
    KaplanMeier

    Examples
    --------
    >>> print(event_free(with_competing).at([2, 4]).survival.round(3))
    [0.667 0.5  ]
    """
    if not competing and not follow_up.competing_events:
        return kaplan_meier(follow_up)
    found = cumulative_incidence(follow_up)
    free, low, high = 1 - found.incidence, 1 - found.ci_high, 1 - found.ci_low
    counts = found.at_risk, found.events, found.censored
    medians = (time_at_half(found.times, curve) for curve in (free, low, high))
    return KaplanMeier(found.times, free, found.se, low, high, *counts, *medians)


def time_free_difference(follow_up: FollowUp, high: ArrayLike, horizon: float) -> RmstDifference:
    """Compare the areas above two groups' cumulative incidences, from 0 to the horizon.

    The horizon less a group's area is its time lost to the event: the ``rmean`` of that state in
    R's multi-state ``survfit``, whose infinitesimal jackknife gives the variance. Without
    competing events, the result is that of `rmst_difference`. Strata are ignored.

    Parameters
    ----------
    follow_up : FollowUp
    high : array-like of bool, shape (k, n) or (n,)
    horizon : float

    Returns
    -------
    RmstDifference

    Examples
    --------
    >>> print(time_free_difference(with_competing, [1, 1, 0, 0, 0, 0], 4).difference)
    -2.5
    """
    return difference_in_time_lost(_by_incidence, follow_up, high, horizon)


def _by_incidence(follow_up: FollowUp, high: Array, left: Array) -> Array:
    patients = follow_up.risk_sets.patient
    # All times from the horizon on are one step, at which no time is left to lose.
    starts = np.flatnonzero(np.append(True, left[1:] != left[:-1]))
    found = np.empty((3, len(high), 2))
    for batch in batches(len(high), follow_up.n):
        some = high[batch].take(patients, axis=1)
        counts = _Counts.of(np.stack([~some, some], axis=1), follow_up.status[patients], starts)
        found[:, batch] = _time_lost(counts, left[starts])
    return found


def _time_lost(counts: _Counts, left: Array) -> tuple[Array, Array, Array]:
    """Give the area under each incidence, its variance, and whether follow-up ends too soon."""
    per_event = _ratio(left, counts.rescaled)
    lost = np.cumsum(per_event * counts.events, axis=-1)
    # One more end of either kind at a time spares that patient's share of all later losses.
    ends = counts.events + counts.competing
    spared = _ratio(lost[..., -1:] - lost, counts.at_risk - ends)
    squares = counts.events * (per_event - spared) ** 2 + counts.competing * spared**2
    squares -= _ratio((counts.events * per_event - ends * spared) ** 2, counts.at_risk)
    is_followed = (counts.at_risk * (left == 0)).any(axis=-1)
    return lost[..., -1], squares.sum(axis=-1).clip(0), ~is_followed & (counts.free[..., -1] > 0)


def gray(follow_up: FollowUp, high: ArrayLike) -> ChiSquare:
    """Test whether each split's groups have one cumulative incidence, summed over strata.

    Parameters
    ----------
    follow_up : FollowUp
    high : array-like of bool, shape (k, n) or (n,)
        True for the high-risk group of each split.

    Returns
    -------
    ChiSquare
        NaN where the variance is not positive.

    Examples
    --------
    >>> print(gray(with_competing, above_median(a)).p.round(3))
    0.504
    """
    rows, single = group_rows(high, follow_up.n)
    chisq = np.empty(len(rows))
    for batch in batches(len(rows), follow_up.n):
        some = rows[batch]
        excess, variance = _gray_scores(follow_up, np.stack([some, ~some], axis=1))
        variance = np.where(variance > _LEAST_VARIANCE, variance, np.nan)
        chisq[batch] = excess.ravel() ** 2 / variance.ravel()
    return ChiSquare.of(chisq, single)


def gray_groups(follow_up: FollowUp, groups: ArrayLike) -> GroupTest:
    """Test any number of groups as `gray` tests two.

    Parameters
    ----------
    follow_up : FollowUp
    groups : array-like of numbers, shape (n,)

    Returns
    -------
    GroupTest

    Examples
    --------
    >>> print(gray_groups(with_competing, [0, 1, 2, 0, 1, 2]).df)
    2
    """
    labels = as_rows(column(groups, "groups"), follow_up.n, "groups")[0]
    excess, variance = _gray_scores(follow_up, (labels == np.unique(labels)[:, None])[None])
    return GroupTest.of(excess[0], np.nan_to_num(variance[0]), follow_up.events)


def _gray_scores(follow_up: FollowUp, members: Array) -> tuple[Array, Array]:
    """Give all but the last group's excess of events, and their covariance (Gray 1988).

    ``members`` is splits × groups × patients. A group expects the share of a time's events that
    it has of Y (1 - F(t-))/S(t-), with its own Y, F and S.
    """
    sets, (k, g, _) = follow_up.risk_sets, members.shape
    excess, covariance = np.zeros((k, g - 1)), np.zeros((k, g - 1, g - 1))
    for inside in sets.strata:
        patients = sets.patient[inside]
        status = follow_up.status[patients]
        if not (status == 1).any():
            continue
        starts = np.unique(sets.first[inside][status > 0]) - inside.start
        own = _Counts.of(members.take(patients, axis=-1), status, starts)
        events, rescaled = (each.sum(axis=1, keepdims=True) for each in (own.events, own.rescaled))
        exposed = own.rescaled * (1 - _before(_ratio(own.events, own.rescaled).cumsum(axis=-1), 0))
        expected = events * _ratio(exposed, exposed.sum(axis=1, keepdims=True))
        excess += (own.events - expected).sum(axis=-1)[:, :-1]

        step = events / rescaled  # of the incidence that all groups share under the null
        spared = 1 - step.cumsum(axis=-1)
        # How a step in group j's incidence moves group i's excess: at once, and at later times.
        share = (own.rescaled / rescaled)[:, None]
        at_once = own.rescaled[:, :-1, None] * (np.eye(g)[:-1, :, None] - share)
        so_far = (at_once * _ratio(step, _before(spared, 1))[:, None]).cumsum(axis=-1)
        later = so_far[..., -1:] - so_far
        by_competing = later * _ratio(spared, own.free)[:, None]
        ties = 1 - _ratio(events - 1, rescaled * _before(own.free, 1) - 1)
        for effect, weight in (
            (at_once + later - by_competing, ties * _ratio(step, own.rescaled)),
            (by_competing, own.variance_of(own.competing)),
        ):
            covariance += np.einsum("kajt,kbjt->kab", effect * weight[:, None], effect)
    return excess, covariance
