"""The optimism of a Cox model's C and slope, by the bootstrap of R's ``rms::validate``.

A resample is a count for each patient, and most are refitted by a fast method, `_refit_each`.
With r = count × exp(x beta), each of Efron's terms has a risk-set total R and a mean x̄. With H_i
the sum of 1/R over the terms that hold patient i (times i's share in each):

    gradient = sum((events_i - r_i H_i) x_i)        information = sum(r_i H_i x_i x_i') - sum(x̄ x̄')

Nothing there guards against overflow or cancellation: a resample that does not settle is left as
NaN, for the general method.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from harness.errors import InputError
from harness.stats import cox_newton
from harness.stats.checks import Array, finite_rows
from harness.stats.compiled import kernel, vector_kernel
from harness.stats.concordance import harrell_c_only, harrell_pairs
from harness.stats.cox_models import cox, cox_each, in_time_order
from harness.stats.follow_up import FollowUp, RiskSets

VALUES_AT_ONCE = 1 << 17
MAX_STEPS = 35  # a diverging coefficient takes about 25
# These hold for covariates within ±1. A larger variance at the start points to a level that the
# resample lacks, and later on to an information that is only rounding noise.
LARGEST_FIRST_VARIANCE, LARGEST_VARIANCE = 1e4, 1e12
LAST_STEP = 1e-4  # the error left is about its square
DIVERGING_STEP = 0.1

Chooser = Callable[[FollowUp, Array], Array]


@dataclass(frozen=True)
class Refits:
    """The result of ``bootstrap_refits``.

    Attributes
    ----------
    c_resample, c_original, c_optimism : ndarray, shape (draws,)
        Each refit's C on its resample and on the original patients, and their difference. NaN if
        a coefficient can't be estimated (a level is lacking, say), as rms leaves such draws out.
    slope, slope_optimism : ndarray, shape (draws,)
        The Cox coefficient of the refit's predictor on the original patients, and 1 less that.
        Also NaN for a refit with an infinite coefficient.
    """

    c_resample: Array
    c_original: Array
    slope: Array

    @property
    def c_optimism(self) -> Array:
        return self.c_resample - self.c_original

    @property
    def slope_optimism(self) -> Array:
        return 1 - self.slope


def resamples(n: int, count: int, seed: int) -> Iterator[Array]:
    """Draw patients with replacement, for ``bootstrap_refits``.

    Parameters
    ----------
    n, count, seed : int
        The number of patients, the number of draws, and the seed.

    Returns
    -------
    iterator of ndarray, shape (n,)

    Examples
    --------
    >>> [len(draw) for draw in resamples(6, count=2, seed=0)]
    [6, 6]
    """
    generator = np.random.default_rng(seed)
    return (generator.integers(n, size=n) for _ in range(count))


def bootstrap_refits(
    follow_up: FollowUp,
    covariates: ArrayLike,
    draws: Iterable[Array],
    choose: Chooser | None = None,
    *,
    slopes: bool = True,
) -> Refits:
    """Refit a Cox model on each resample to measure its optimism, as R's ``rms::validate``.

    Parameters
    ----------
    follow_up : FollowUp
        Without strata.
    covariates : array-like, shape (m, n)
    draws : iterable of ndarray
        The patient numbers of each resample.
    choose : callable, optional
        Repeats a selection of covariates in each resample: from its follow-up and all the
        candidates to a mask of those that its model takes.
    slopes : bool, default True
        False leaves the slopes NaN, which saves a Cox model for each resample.

    Returns
    -------
    Refits

    Examples
    --------
    >>> print(bootstrap_refits(follow_up, [a], [np.array([0, 1, 1, 3, 4, 5])]).c_optimism.round(3))
    [0.036]
    """
    if follow_up.stratified:
        raise InputError("the bootstrap takes no strata", fix="pass follow_up.without_strata()")
    rows, _ = finite_rows(covariates, follow_up.n, "covariates")
    scaled, scale = in_time_order(follow_up, rows)
    x, start = scaled.T.copy(), np.nan_to_num(cox(follow_up, rows).coef) * scale
    sets = follow_up.risk_sets
    position = sets.by_patient(np.arange(follow_up.n))
    found, remaining = [np.empty((3, 0))], iter(draws)
    while block := list(islice(remaining, max(1, VALUES_AT_ONCE // follow_up.n))):
        counts = np.array([np.bincount(position[draw], minlength=follow_up.n) for draw in block])
        beta = np.full((len(counts), len(start)), np.nan)
        fitted, finite = np.ones((2, len(counts)), bool)
        if choose is None:
            _refit_each(scaled, sets, counts, start, beta, finite)
        for row in np.flatnonzero(np.isnan(beta).any(axis=1)):
            beta[row], fitted[row], finite[row] = _refit(follow_up, x, start, counts[row], choose)
        predictors = np.zeros(counts.shape)
        # Term by term, and not by BLAS, so that patients with equal covariates tie exactly.
        for coefficients, values in zip(beta.T, scaled, strict=True):
            predictors += coefficients[:, None] * values
        by_patient, slope = predictors[:, position], np.full(len(counts), np.nan)
        if slopes:
            slope = np.where(finite, cox_each(follow_up, by_patient).log_hr, np.nan)
        within = _c_of_resamples(follow_up, predictors, counts)
        measures = [within, harrell_c_only(follow_up, by_patient), slope]
        found.append(np.where(fitted, measures, np.nan))
    return Refits(*np.hstack(found))


def _refit(
    follow_up: FollowUp, x: Array, start: Array, counts: Array, choose: Chooser | None
) -> tuple[Array, bool, bool]:
    """Return a resample's coefficients, whether it has them all, and whether they are finite.

    Repeating each position of the sorted cohort gives a resample that is sorted already.
    """
    sets, drawn = follow_up.risk_sets, np.repeat(np.arange(follow_up.n), counts)
    event, first, x = sets.event[drawn], sets.first[drawn], x[drawn]
    taken: Array | slice = slice(None)
    if choose is not None:
        taken = choose(FollowUp(sets.time[drawn], event), x.T)
        x = x[:, taken]
    deaths = np.bincount(np.searchsorted(first, first[event]), minlength=len(drawn))
    is_last = np.arange(len(drawn)) == len(drawn) - 1
    times = cox_newton.Timeline(event, is_last, deaths, int(event.sum()))
    top, beta = cox_newton.maximize(times, x.T, start[taken]), np.zeros(len(start))
    beta[taken] = top.beta
    return beta, not top.aliased.any(), not top.infinite.any()


@np.errstate(all="ignore")
def _c_of_resamples(follow_up: FollowUp, scores: Array, counts: Array) -> Array:
    """Compute Harrell's C where each patient counts ``counts`` times."""
    sets, twice_credit = follow_up.risk_sets, np.zeros(len(counts))
    place = follow_up.prepared(harrell_pairs).place[sets.patient].astype(np.intp)
    trees = np.zeros((len(counts), place[-1] + 2), np.int64)
    _concordant(place, sets.event, scores, np.argsort(scores, axis=1), counts, trees, twice_credit)
    so_far = counts.cumsum(axis=1)
    later = so_far[:, -1:] - so_far[:, (sets.first + sets.deaths - 1)[sets.event]]
    return twice_credit / (2 * (counts[:, sets.event] * later).sum(axis=1))


@kernel
def _concordant(
    place: Array,
    event: Array,
    scores: Array,
    orders: Array,
    counts: Array,
    trees: Array,
    twice_credit: Array,
) -> None:
    """From the lowest score up, patients join a Fenwick tree over the places in time.

    An event counts the later patients in it before and after its run of tied scores joins.
    """
    n, places = len(place), place[-1] + 1
    for row in range(len(counts)):
        credit, start = 0, 0
        for stop in range(1, n + 1):
            if stop < n and scores[row, orders[row, stop]] == scores[row, orders[row, start]]:
                continue
            for has_joined in range(2):
                for at in range(start, stop):
                    i = orders[row, at]
                    node = places - 1 - place[i] if event[i] and counts[row, i] else 0
                    while node > 0:
                        credit += counts[row, i] * trees[row, node]
                        node -= node & -node
                if has_joined:
                    break
                for at in range(start, stop):
                    i = orders[row, at]
                    node = places - place[i] if counts[row, i] else places + 1
                    while node <= places:
                        trees[row, node] += counts[row, i]
                        node += node & -node
            start = stop
        twice_credit[row] = credit


@np.errstate(all="ignore")
def _refit_each(
    x: Array, sets: RiskSets, counts: Array, start: Array, result: Array, finite: Array
) -> None:
    """Fill in the coefficients of each row of ``counts`` that settles, and whether they are finite.

    ``x`` has one row a covariate, and is in the order of ``sets``, as ``counts`` is. A diverging
    coefficient stops where the general method's does: at a step that promises next to nothing.
    """
    (m, n), died = x.shape, counts * sets.event
    terms, tolerance = _efron_terms(sets, died), cox_newton.TOLERANCE * (1 + died.sum(axis=1))
    scratch = np.zeros(n + 1), np.zeros(n + 1), np.zeros((m + 1, died.sum(axis=1).max()))
    rows, beta = np.arange(len(counts)), start[None]
    for largest in [LARGEST_FIRST_VARIANCE] + [LARGEST_VARIANCE] * MAX_STEPS:
        expected, information = counts[rows] * np.exp(beta @ x), np.zeros((len(rows), m, m))
        _information(x, rows, *terms, *scratch, expected, information)
        gradient = (died[rows] - expected) @ x.T
        covariance = cox_newton.invert(information, np.zeros(gradient.shape, bool))
        step, variance = (covariance * gradient[:, None]).sum(axis=2), covariance.diagonal(0, 1, 2)
        is_sound = ((variance > 0) & (variance < largest)).all(axis=1)
        longest, gain = abs(step).max(axis=1), (step * gradient).sum(axis=1)
        is_last = is_sound & ((longest < LAST_STEP) | (gain < tolerance[rows]))
        beta = beta + step
        result[rows[is_last]] = beta[is_last]
        finite[rows[is_last]] = longest[is_last] < DIVERGING_STEP
        rows, beta = rows[is_sound & ~is_last], beta[is_sound & ~is_last]
        if not len(rows):
            return


def _efron_terms(sets: RiskSets, died: Array) -> tuple[Array, Array, Array, Array]:
    """List one term for each event, resample after resample.

    Gives where each resample's terms begin; and for each term, the positions at which its tied
    events start and stop, and the share of them that is gone.
    """
    starts = np.unique(sets.first[sets.event])
    tied = np.add.reduceat(died, starts, axis=1).ravel()
    run = np.repeat(np.arange(len(tied)), tied)
    gone = (np.arange(len(run)) - (np.cumsum(tied) - tied)[run]) / tied[run]
    first = np.tile(starts, len(died))[run]
    bounds = np.append(0, np.cumsum(died.sum(axis=1)))
    return bounds, first.astype(np.uint32), (first + sets.deaths[first]).astype(np.uint32), gone


@vector_kernel
def _information(  # noqa: C901 (in parts, it would take longer to compile)
    x: Array,
    rows: Array,
    bounds: Array,
    starts: Array,
    stops: Array,
    gone: Array,
    onward: Array,
    hazard: Array,
    means: Array,
    risk: Array,
    information: Array,
) -> None:
    """Fill in the information of the resamples in ``rows``, and turn their r into r H.

    ``onward``, ``hazard`` and ``means`` are scratch. The last row of ``means`` holds 1/R.
    """
    m, n = x.shape
    for row in range(len(rows)):
        own = slice(bounds[rows[row]], bounds[rows[row] + 1])
        start, stop, share = starts[own], stops[own], gone[own]
        running = 0.0
        for i in range(n - 1, -1, -1):
            running += risk[row, i]
            onward[i], hazard[i] = running, 0.0
        for t in range(len(share)):
            means[m, t] = 1 / ((1 - share[t]) * onward[start[t]] + share[t] * onward[stop[t]])
            hazard[start[t]] += (1 - share[t]) * means[m, t]
            hazard[stop[t]] += share[t] * means[m, t]
        for a in range(m):
            running = 0.0
            for i in range(n - 1, -1, -1):
                running += risk[row, i] * x[a, i]
                onward[i] = running
            for t in range(len(share)):
                total = (1 - share[t]) * onward[start[t]] + share[t] * onward[stop[t]]
                means[a, t] = total * means[m, t]
        running = 0.0
        for i in range(n):
            running += hazard[i]
            risk[row, i] *= running
        for a in range(m):
            for b in range(a + 1):
                moment = 0.0
                for i in range(n):
                    moment += risk[row, i] * x[a, i] * x[b, i]
                for t in range(len(share)):
                    moment -= means[a, t] * means[b, t]
                information[row, a, b] = information[row, b, a] = moment
