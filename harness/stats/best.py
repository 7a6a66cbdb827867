"""Which of several correlated estimates could be the largest, and what rank each could have."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from harness.errors import InputError
from harness.stats.checks import Array, numbers
from harness.stats.compiled import vector_kernel

DRAWS = 2000
"""Each is also used with its sign reversed."""
# Two estimates count as one if their difference has less than this share of their variances.
_SAME_BELOW = 1e-10


@dataclass(frozen=True)
class Standings:
    """The result of ``standings``.

    Attributes
    ----------
    p_best : ndarray, shape (k,)
        The one-sided p-value of "this one is the largest".
    rank_low, rank_high : ndarray, shape (k,)
        The 95% interval of its rank, where 1 is the largest.
    """

    p_best: Array
    rank_low: Array
    rank_high: Array


def standings(
    estimates: ArrayLike, covariance: ArrayLike, df: ArrayLike = np.inf, seed: int = 0
) -> Standings:
    """Compare each estimate with the best of the others (Gupta 1965; Hsu 1984).

    For each j, the statistic is the largest (estimate i - estimate j)/se over the others, turned
    from Student's t into a z. It is set against the same maximum over Gaussian draws with this
    covariance. Those with ``p_best`` of 0.05 or more hold the true largest 95% of the time. The
    95% quantile of the two-sided maximum says which others are surely ahead of j or behind it,
    and so bounds its rank.

    Parameters
    ----------
    estimates : array-like, shape (k,)
    covariance : array-like, shape (k, k)
    df : float or array-like of shape (k,), default infinite
        Each estimate's degrees of freedom. A pair has the lesser of its two.
    seed : int, default 0

    Returns
    -------
    Standings

    Examples
    --------
    >>> print(standings([0.9, 0.8, 0.1], np.eye(3) / 100).rank_high)
    [2. 2. 3.]
    """
    values, matrix = numbers(estimates, "estimates"), numbers(covariance, "covariance")
    if not (k := values.size):
        raise InputError("estimates is empty")
    if matrix.shape != (k, k) or not np.isfinite(values).all() or not np.isfinite(matrix).all():
        raise InputError(f"{k} finite estimates need a finite covariance of shape ({k}, {k})")
    own_df = numbers(df, "df")
    if own_df.size not in (1, k) or not (own_df > 0).all():
        raise InputError(f"df must be one positive number, or one for each of the {k} estimates")
    both = matrix.diagonal()[:, None] + matrix.diagonal()
    variance = both - 2 * matrix
    per_se = np.where(variance > _SAME_BELOW * both, variance, np.inf) ** -0.5
    own_df = np.broadcast_to(own_df, k)
    i, j = np.triu_indices(k, 1)  # Student's t is slow, and the other half only has the other sign
    ahead = np.zeros((k, k))
    ahead[i, j] = z_of_t((values[j] - values[i]) * per_se[i, j], np.minimum(own_df[i], own_df[j]))
    ahead -= ahead.T

    largest, least = (np.full((k, DRAWS), end, np.float32) for end in (-1e30, 1e30))
    # An estimate is no rival of itself, or of its like. In their place another counts twice.
    rivals = np.where(per_se > 0, np.arange(k), per_se.argmax(axis=1)[:, None])
    rivals = np.pad(rivals, [(0, 0), (0, -k % 3)], "edge")
    _extremes(_gaussian_draws(matrix, seed), rivals, per_se.astype(np.float32), largest, least)
    observed = np.where(per_se > 0, ahead, -np.inf).max(axis=1, initial=-np.inf)
    bar = observed.astype(np.float32)[:, None]
    as_large = (largest >= bar).sum(axis=1) + (least <= -bar).sum(axis=1)
    # The exact p lies between one test's and Bonferroni's, which reach further than the draws.
    one_test = special.ndtr(-observed)
    bonferroni = np.minimum(one_test * np.maximum((per_se > 0).sum(axis=1), 1), 1)
    p_best = np.clip((1 + as_large) / (1 + 2 * DRAWS), one_test, bonferroni)

    # NumPy sorts several times faster than it finds a quantile of unsorted rows.
    widest, (part, below) = np.sort(np.maximum(largest, -least)), math.modf(0.95 * (DRAWS - 1))
    critical = (1 - part) * widest[:, int(below), None] + part * widest[:, int(below) + 1, None]
    is_sure = (np.abs(ahead) > critical) & (per_se > 0)
    better, worse = (is_sure & (ahead > 0)).sum(axis=1), (is_sure & (ahead < 0)).sum(axis=1)
    return Standings(p_best, 1.0 + better, float(k) - worse)


def z_of_t(t: Array, df: Array | float) -> Array:
    """Give the normal deviates that have the tail areas of these values of Student's t."""
    return -np.sign(t) * special.ndtri(special.stdtr(df, -np.abs(t)).clip(1e-300))


def _gaussian_draws(covariance: Array, seed: int) -> Array:
    """Of a matrix's roots, only the symmetric one moves little when the matrix does."""
    variances, axes = np.linalg.eigh(covariance)
    root = (axes * np.sqrt(variances.clip(0))) @ axes.T
    # Only differences count, and a part that all share would cost digits.
    return ((root - root.mean(axis=0)) @ _normal_deviates(len(root), seed)).astype(np.float32)


@lru_cache(1)
def _normal_deviates(rows: int, seed: int) -> Array:
    """A pool's metrics all ask for the same."""
    return np.random.default_rng(seed).standard_normal((rows, DRAWS))


@vector_kernel
def _extremes(draws: Array, rivals: Array, per_se: Array, largest: Array, least: Array) -> None:
    """For each estimate and draw, find the range of its rivals' standardized leads over it.

    Rivals go three at a time, since to load and store the range costs more than the arithmetic.
    """
    for j in range(len(draws)):
        own, high, low = draws[j], largest[j], least[j]
        for at in range(0, rivals.shape[1], 3):
            a, b, c = rivals[j, at], rivals[j, at + 1], rivals[j, at + 2]
            scale_a, scale_b, scale_c = per_se[j, a], per_se[j, b], per_se[j, c]
            for draw in range(len(own)):
                lead_a = (draws[a, draw] - own[draw]) * scale_a
                lead_b = (draws[b, draw] - own[draw]) * scale_b
                lead_c = (draws[c, draw] - own[draw]) * scale_c
                high[draw] = max(max(high[draw], lead_a), max(lead_b, lead_c))
                low[draw] = min(min(low[draw], lead_a), min(lead_b, lead_c))
