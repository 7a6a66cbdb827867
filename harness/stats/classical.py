"""The classical tests of samples and counts, two-sided and with R's defaults.

scipy.stats has them too, but takes longer to import than a profile takes to run them.
A test that the values do not allow has a statistic or a p that is not finite.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from harness.stats.checks import Array
from harness.stats.scores import midranks

_EXACT_BELOW = 50


class Tested(NamedTuple):
    """A test's result. ``df`` is NaN for a test without degrees of freedom."""

    statistic: Any
    df: Any
    p: Any


@np.errstate(all="ignore")
def t_test(first: Array, second: Array, *, pooled: bool) -> Tested:
    """Test the first mean against the second: Student's t if ``pooled``, and else Welch's."""
    n, squares = np.array([(len(each), _squares(each)) for each in (first, second)]).T
    if pooled:
        df = n.sum() - 2
        variances = squares.sum() / df / n
    else:
        variances = squares / (n - 1) / n
        df = variances.sum() ** 2 / (variances**2 / (n - 1)).sum()
    t = (first.mean() - second.mean()) / np.sqrt(variances.sum())
    return Tested(t, df, 2 * special.stdtr(df, -abs(t)))


@np.errstate(all="ignore")
def anova(samples: Sequence[Array]) -> Tested:
    """Give the F of a one-way ``aov``. ``df`` is that between the samples."""
    df, residual_df = len(samples) - 1, sum(len(each) - 1 for each in samples)
    f = _squares_between(samples) / df * residual_df / sum(map(_squares, samples))
    return Tested(f, df, special.fdtrc(df, residual_df, f))


@np.errstate(all="ignore")
def kruskal_wallis(samples: Sequence[Array]) -> Tested:
    """Give H, corrected for ties: the ranks' squares between the samples, over their variance."""
    ranks, df = midranks(np.concatenate(samples)), len(samples) - 1
    by_sample = np.split(ranks, np.cumsum([len(each) for each in samples])[:-1])
    h = _squares_between(by_sample) / ranks.var(ddof=1)
    return Tested(h, df, special.chdtrc(df, h))


def rank_sum(first: Array, second: Array) -> Tested:
    """Run ``wilcox.test``, which is exact under 50 a group and without ties.

    W counts the pairs in which the first sample's value is the larger, and half of the ties.
    """
    (m, n), values = (len(first), len(second)), np.concatenate([first, second])
    if not m or not n or not np.ptp(values) > 0:
        return Tested(np.nan, np.nan, np.nan)
    ranks = midranks(values)
    w = ranks[:m].sum() - m * (m + 1) / 2
    if max(m, n) < _EXACT_BELOW and len(np.unique(ranks)) == m + n:
        return Tested(w, np.nan, min(2 * _rank_sum_cdf(m, n)[int(min(w, m * n - w))], 1.0))
    z = max(abs(w - m * n / 2) - 0.5, 0) / np.sqrt(m * n / (m + n) * ranks.var(ddof=1))
    return Tested(w, np.nan, 2 * special.ndtr(-z))


@lru_cache
def _rank_sum_cdf(m: int, n: int) -> Array:
    """Give P(W ≤ w) for each w, by counting the ways for up to m ranks to reach each sum."""
    least = m * (m + 1) // 2
    ways = np.zeros((m + 1, least + m * n + 1))
    ways[0, 0] = 1
    for rank in range(1, m + n + 1):
        ways[1:, rank:] = ways[1:, rank:] + ways[:-1, :-rank]
    return np.cumsum(ways[m, least:]) / ways[m].sum()


def pearson(x: Array, y: Array) -> Tested:
    """Correlate along the last axis, where neither is NaN. The statistic is r.

    p is from t = r sqrt(df / (1 - r²)). r is NaN under three pairs, or if a side is constant.
    """
    known = ~np.isnan(x) & ~np.isnan(y)
    n, sides = known.sum(axis=-1), []
    is_defined = n > 2
    for side in (np.where(known, x, np.nan), np.where(known, y, np.nan)):
        highest = np.fmax.reduce(side, axis=-1, initial=-np.inf, keepdims=True)
        is_defined &= (side < highest).any(axis=-1)
        mean = np.nansum(side, axis=-1) / np.maximum(n, 1)
        sides.append(np.where(known, side - mean[..., None], 0))
    x, y = sides
    scale = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    r = np.clip((x * y).sum(axis=-1) / np.where(is_defined, scale, np.nan), -1, 1)
    return Tested(r, n - 2, special.betainc((n - 2) / 2, 0.5, (1 - r) * (1 + r)))


def spearman(x: Array, y: Array) -> Tested:
    """Run ``cor.test(method = "spearman", exact = FALSE)`` on two samples without NaN."""
    return pearson(midranks(x), midranks(y))


def expected_counts(counts: Array) -> Array:
    """Give the counts of a table with these margins, if its rows and columns were independent."""
    return np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()


def chi_square(counts: Array) -> Tested:
    """Run ``chisq.test``; on a 2 × 2 table, with Yates's correction."""
    expected, df = expected_counts(counts), (counts.shape[0] - 1) * (counts.shape[1] - 1)
    gaps = np.maximum(abs(counts - expected) - (0.5 if df == 1 else 0), 0)
    statistic = (gaps**2 / expected).sum()
    return Tested(statistic, df, special.chdtrc(df, statistic))


def fisher(counts: Array) -> float:
    """Give the p of ``fisher.test``: the chance of the 2 × 2 tables no likelier than this one."""
    overlaps, chances = hypergeometric(counts[0].sum(), counts[:, 0].sum(), counts.sum())
    # Rounding must not part two tables that are equally likely.
    own = chances[overlaps == counts[0, 0]] * (1 + 1e-7)
    return float(chances[chances <= own].sum() / chances.sum())


def hypergeometric(size: int, drawn: int, total: int) -> tuple[Array, Array]:
    """List the overlaps that a set and a random draw can have, and their relative chances."""
    k = np.arange(max(0, size + drawn - total), min(size, drawn) + 1)
    cells = np.array([k, size - k, drawn - k, total - size - drawn + k])
    logs = -special.gammaln(1 + cells).sum(axis=0)
    return k, np.exp(logs - logs.max())


def _squares(values: Array) -> Any:
    """Add up the squares about the mean. Moved to 0 first, a constant gives exactly 0."""
    return (values - values[0]).var() * len(values)


def _squares_between(samples: Sequence[Array]) -> Any:
    mean = np.concatenate(samples).mean()
    return sum(len(each) * (each.mean() - mean) ** 2 for each in samples)
