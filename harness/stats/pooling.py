"""Meta-analysis of many rows at once, as R's ``metafor::rma`` gives it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from harness.errors import InputError
from harness.stats.checks import Array, like_input, numbers
from harness.stats.inference import Z_95, two_sided_p

BISECTIONS = 24  # a straight line through what is left then doubles the correct digits


@dataclass(frozen=True)
class FixedPool:
    """The result of ``pool_fixed``, with Wald's 95% interval. Each field has shape (k,)."""

    estimate: Array
    se: Array
    ci_low: Array
    ci_high: Array
    p: Array


@dataclass(frozen=True)
class RandomPool:
    """The result of ``pool_random``.

    Attributes
    ----------
    estimate, se, ci_low, ci_high, p : ndarray, shape (k,)
    pi_low, pi_high : ndarray, shape (k,)
        The 95% prediction interval for a new cohort.
    tau2, i2 : ndarray, shape (k,)
        The variance between cohorts, and its share of all variance, from 0 to 1.
    """

    estimate: Array
    se: Array
    ci_low: Array
    ci_high: Array
    pi_low: Array
    pi_high: Array
    tau2: Array
    i2: Array
    p: Array


def pool_fixed(y: ArrayLike, se: ArrayLike) -> FixedPool:
    """Take each row's mean with weights 1/se², as metafor's ``rma(method = "EE")``.

    Parameters
    ----------
    y, se : array-like, shape (k, cohorts) or (cohorts,)
        Estimates and their standard errors. NaN marks an absent cohort.

    Returns
    -------
    FixedPool
        NaN for an empty row.

    Examples
    --------
    >>> print(pool_fixed([0.2, 0.7], [0.1, 0.2]).estimate.round(3))
    0.3
    """
    values, variance, single = _values_and_variances(y, se, at_least=1)
    _, total, mean = _weighted(values, variance)
    error = total**-0.5
    low, high = mean - Z_95 * error, mean + Z_95 * error
    return FixedPool(*like_input(single, mean, error, low, high, two_sided_p(mean / error)))


def pool_random(y: ArrayLike, se: ArrayLike) -> RandomPool:
    """Pool by REML with the Hartung-Knapp interval, as metafor's ``rma(test = "adhoc")``.

    With w = 1/(se² + tau²) and k cohorts, SE² = max(1, sum(w (y - mean)²)/(k - 1)) / sum(w).
    Both intervals use t with k - 1 degrees of freedom. A row of fewer than two is NaN.

    Parameters
    ----------
    y, se : array-like, shape (k, cohorts) or (cohorts,)
        Estimates and their standard errors. NaN marks an absent cohort.

    Returns
    -------
    RandomPool

    Examples
    --------
    >>> print(pool_random([0.2, 0.7], [0.1, 0.2]).tau2.round(3))
    0.1
    """
    values, variance, single = _values_and_variances(y, se, at_least=2)
    df = np.maximum(np.isfinite(variance).sum(axis=1) - 1, 1)
    tau2 = _reml(values, variance, df)
    weight, total, mean = _weighted(values, variance + tau2[:, None])
    spread = (weight * (values - mean[:, None]) ** 2).sum(axis=1) / df
    error = np.sqrt(np.maximum(spread, 1) / total)
    t = special.stdtrit(df, 0.975)
    ci, pi = t * error, t * np.sqrt(error**2 + tau2)
    typical_variance = df / _trace(*_weighted(values, variance)[:2])
    i2, p = tau2 / (tau2 + typical_variance), 2 * special.stdtr(df, -np.abs(mean / error))
    return RandomPool(
        *like_input(single, mean, error, mean - ci, mean + ci, mean - pi, mean + pi, tau2, i2, p)
    )


def _values_and_variances(y: ArrayLike, se: ArrayLike, at_least: int) -> tuple[Array, Array, bool]:
    """Check the input. An absent cohort gets infinite variance, and so no weight."""
    values, errors = numbers(y, "y"), numbers(se, "se")
    if values.shape != errors.shape or values.ndim not in (1, 2):
        raise InputError(
            "y and se must have one shape, (cohorts,) or (k, cohorts), "
            f"but have {values.shape} and {errors.shape}"
        )
    present = ~(np.isnan(values) | np.isnan(errors))
    if (bad := present & (np.isinf(values) | np.isinf(errors) | (errors <= 0))).any():
        raise InputError(
            f"entry {np.argwhere(bad)[0].tolist()} has y = {values[bad][0]:g} and "
            f"se = {errors[bad][0]:g}; both must be finite, and se above 0",
            fix="set it to NaN to leave it out",
        )
    present &= present.sum(axis=-1, keepdims=True) >= at_least
    rows = np.atleast_2d(np.where(present, values, 0), np.where(present, errors**2, np.inf))
    return np.ascontiguousarray(rows[0]), np.ascontiguousarray(rows[1]), values.ndim == 1


def _weighted(values: Array, variance: Array) -> tuple[Array, Array, Array]:
    """Return the weights, their sum (NaN for an empty row) and the weighted mean."""
    weight = 1 / variance
    total = weight.sum(axis=1)
    total[total == 0] = np.nan
    return weight, total, (weight * values).sum(axis=1) / total


def _trace(weight: Array, total: Array) -> Array:
    return (weight * (total[:, None] - weight)).sum(axis=1) / total


def _reml(values: Array, variance: Array, df: Array) -> Array:
    """Find tau² as the root of sum(w² (y - mean)²) = sum(w) - sum(w²)/sum(w), or 0.

    The likelihood can have two peaks. Like metafor, climb from Hedges' estimate, and take 0
    instead if it is likelier than the peak found.
    """

    def slope(tau2: Array) -> Array:
        weight, total, mean = _weighted(values, variance + tau2[:, None])
        return ((weight * (values - mean[:, None])) ** 2).sum(axis=1) - _trace(weight, total)

    def loglik(tau2: Array) -> Array:
        weight, total, mean = _weighted(values, variance + tau2[:, None])
        terms = np.log(np.where(present, weight, 1)) - weight * (values - mean[:, None]) ** 2
        return terms.sum(axis=1) - np.log(total)

    present = np.isfinite(variance)
    scatter = (present * (values - (values.sum(axis=1) / (df + 1))[:, None]) ** 2).sum(axis=1) / df
    hedges = np.maximum(scatter - variance.sum(axis=1, where=present) / (df + 1), 0)
    # Walk uphill, in steps that scale the smallest total variance, until the slope turns.
    floor = np.where(present.any(axis=1), variance.min(axis=1, initial=np.inf), np.nan)
    upwards = slope(hedges) > 0
    near, far, walking = hedges, hedges, upwards | (hedges > 0)
    while walking.any():
        stride = np.maximum((far + floor) * np.where(upwards, 1.5, 1 / 1.5) - floor, 0)
        near, far = np.where(walking, far, near), np.where(walking, stride, far)
        walking &= ((slope(far) > 0) == upwards) & (far > 0)
    peak = _root(slope, np.minimum(near, far), np.maximum(near, far))
    zero = 0 * floor
    return np.where(loglik(peak) >= loglik(zero) - 1e-12, peak, zero)


def _root(falling: Callable[[Array], Array], low: Array, high: Array) -> Array:
    """Find where a function turns negative in each interval; ``low`` if it already has."""
    if not (high > low).any():
        return low
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        is_before = falling(middle) > 0
        low, high = np.where(is_before, middle, low), np.where(is_before, high, middle)
    first, last = falling(low), falling(high)
    crosses = (first > 0) & (last <= 0)
    return low + (high - low) * np.divide(first, first - last, np.zeros(len(low)), where=crosses)
