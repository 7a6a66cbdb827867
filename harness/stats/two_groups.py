"""Compare two groups of samples by limma's moderated t."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from harness.errors import InputError
from harness.stats.checks import Array, as_rows, column, numbers, yes_or_no
from harness.stats.inference import benjamini_hochberg

_ROWS_AT_ONCE = 256  # so that the working copies stay in the processor's cache


@dataclass(frozen=True)
class ModeratedT:
    """The result of ``moderated_t``: limma's ``topTable``, and the prior that the genes share.

    Attributes
    ----------
    log_fc, mean, t, p, fdr, df_residual : ndarray, shape (genes,)
        ``log_fc`` is the cases' mean less the others'. NaN without a value in each group.
    df_prior, variance_prior : float
        d₀ and s₀².
    """

    log_fc: Array
    mean: Array
    t: Array
    p: Array
    fdr: Array
    df_residual: Array
    df_prior: float
    variance_prior: float


def moderated_t(
    values: ArrayLike, is_case: ArrayLike, pairs: ArrayLike | None = None
) -> ModeratedT:
    """Test each gene as limma's ``eBayes(lmFit(values, ~ group))``, or ``~ pair + group``.

    With s² a gene's residual variance on d degrees of freedom, t uses (d₀ s₀² + d s²) / (d₀ + d)
    in its place and has d₀ + d degrees of freedom (Smyth 2004, doi:10.2202/1544-6115.1027).

    Parameters
    ----------
    values : array-like, shape (genes, samples)
        Log values. NaN leaves that sample out for that gene.
    is_case : array-like of bool, shape (samples,)
    pairs : array-like, shape (samples,), optional
        Labels of the patients, or of any other block such as a batch.

    Returns
    -------
    ModeratedT

    Examples
    --------
    >>> print(moderated_t([a, b], [1, 1, 1, 0, 0, 0]).log_fc.round(3))
    [ 2.333 -1.   ]
    """
    case = yes_or_no(column(is_case, "is_case"), "is_case", "mark the cases with 1")
    rows = as_rows(numbers(values, "values"), len(case), "values")
    if case.all() or not case.any() or not len(rows):
        raise InputError("a moderated t needs a gene, and samples in both groups")
    blocks = _indicators(pairs, len(case))
    parts = [
        _least_squares(rows[start : start + _ROWS_AT_ONCE], case, blocks)
        for start in range(0, len(rows), _ROWS_AT_ONCE)
    ]
    log_fc, mean, unscaled, squares, df = np.concatenate(parts, axis=1)
    if not (df > 0).any() or np.isnan(log_fc).all():
        raise InputError(
            "too few samples are left to estimate a variance",
            fix="give three samples or more, or two complete pairs or more",
        )
    df_prior, variance_prior = _prior(squares[df > 0] / df[df > 0], df[df > 0])
    variance = (
        (df_prior * variance_prior + squares) / (df_prior + df)
        if np.isfinite(df_prior)
        else variance_prior
    )
    t = log_fc / np.sqrt(unscaled * variance)
    p = 2 * special.stdtr(np.minimum(df + df_prior, df.sum()), -np.abs(t))
    return ModeratedT(log_fc, mean, t, p, benjamini_hochberg(p), df, df_prior, variance_prior)


def _indicators(pairs: ArrayLike | None, n: int) -> Array:
    """Code the blocks with one row a sample and one column a block."""
    labels = np.zeros(n) if pairs is None else np.asarray(pairs).astype(str)
    if labels.shape != (n,):
        raise InputError(f"pairs must hold one label for each of {n} samples: {labels.shape}")
    distinct, block = np.unique(labels, return_inverse=True)
    return np.equal.outer(block, np.arange(len(distinct))).astype(float)


def _least_squares(rows: Array, case: Array, blocks: Array) -> Array:
    """Return each row's effect, mean, unscaled variance, residual squares, and their df.

    Taking each block's mean out of both sides leaves a line through the origin.
    """
    known = np.isfinite(rows)
    counts = known.astype(float) @ blocks
    values, group = np.where(known, rows, 0.0), (known & case).astype(float)
    y, x = (
        (side - (side @ blocks / np.maximum(counts, 1)) @ blocks.T) * known
        for side in (values, group)
    )
    spread = np.einsum("ij,ij->i", x, x)
    estimable = spread > 1e-9
    unscaled = 1 / np.where(estimable, spread, np.nan)
    effect = np.einsum("ij,ij->i", x, y) * unscaled
    y -= np.nan_to_num(effect)[:, None] * x
    samples = counts.sum(axis=1)
    mean = values.sum(axis=1) / np.where(samples > 0, samples, np.nan)
    df = samples - np.count_nonzero(counts, axis=1) - estimable
    return np.array([effect, mean, unscaled, np.einsum("ij,ij->i", y, y), df])


def _prior(variance: Array, df: Array) -> tuple[float, float]:
    """Estimate d₀ and s₀² from the moments of log s²; d₀ is infinite if all genes agree."""
    # limma's floor, so that a constant gene has a logarithm.
    variance = np.maximum(variance, 1e-5 * (np.median(variance) or 1))
    if len(variance) == 1:
        return 0.0, float(variance[0])
    unbiased = np.log(variance) - special.digamma(df / 2) + np.log(df / 2)
    excess = unbiased.var(ddof=1) - special.polygamma(1, df / 2).mean()
    if excess <= 0:
        return np.inf, float(variance.mean())
    half = _inverse_trigamma(excess)
    return 2 * half, float(np.exp(unbiased.mean() + special.digamma(half) - np.log(half)))


def _inverse_trigamma(target: float) -> float:
    """Solve by Newton's method on 1/trigamma, which is convex and nearly straight."""
    root = 0.5 + 1 / target
    for _ in range(50):
        reached = special.polygamma(1, root)
        step = reached * (1 - reached / target) / special.polygamma(2, root)
        root += step
        if abs(step) < 1e-12 * root:
            break
    return float(root)
