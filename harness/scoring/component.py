"""The first principal component of a set of genes."""

from __future__ import annotations

import numpy as np
from scipy.linalg.lapack import dstebz, dstein, dsyevr

from harness.stats.checks import Array
from harness.stats.compiled import vector_kernel

_MOST_FOR_LAPACK = 90  # genes or patients; with more of both, iteration is the faster
_TOLERANCE = 1e-12  # for the residual, as a share of the eigenvalue
_SINGLE_GAIN = 3e-7  # the share of a residual that single precision can't remove
_MOST_ROUNDS, _MOST_STEPS, _STEPS_AT_ONCE = 4, 120, 10


@vector_kernel
def z_scores(reference: Array, rows: Array, z: Array, means: Array, per_sds: Array) -> None:
    """Fill in these rows' z-scores, means and 1/SD. A constant row gets 0 for 1/SD."""
    n = z.shape[1]
    for gene in range(len(rows)):
        row, total, squares = rows[gene], 0.0, 0.0
        origin = reference[row, 0]  # measured from here, a constant row is exactly 0
        for i in range(n):
            x = reference[row, i] - origin
            total, squares = total + x, squares + x * x
        mean = origin + total / n
        per_sd = ((n - 1) / (squares - total * total / n)) ** 0.5 if squares > 0 else 0.0
        means[gene], per_sds[gene] = mean, per_sd
        for i in range(n):
            z[gene, i] = (reference[row, i] - mean) * per_sd


def first_loadings(z: Array) -> Array:
    """Give the first left singular vector of ``z``, however close the second is."""
    size, n = z.shape
    if size > n:
        loadings = z @ first_loadings(z.T)
        return loadings / np.linalg.norm(loadings)
    if size > _MOST_FOR_LAPACK and (found := _by_iteration(z)) is not None:
        return found
    return dsyevr((z @ z.T).T, range="I", il=size, iu=size, overwrite_a=True)[1][:, 0]


def _by_iteration(z: Array) -> Array | None:
    """Improve a vector v until z z'v is a multiple of it; None if that takes too long.

    The residual is taken in double precision. A correction is about as small as the residual, so
    single precision, which is twice as fast, is enough to find it.
    """
    single = z.astype(np.float32)
    gram = single @ single.T
    vector = np.sin(np.arange(1, len(z) + 1) ** 2)  # of no pattern that genes would share
    for _ in range(_MOST_ROUNDS):
        vector /= np.linalg.norm(vector)
        product = z @ (vector @ z)
        eigenvalue = vector @ product
        residual = product - eigenvalue * vector
        if np.linalg.norm(residual) <= _TOLERANCE * eigenvalue:
            return vector
        vector = _lanczos(gram, vector, eigenvalue, residual)
    return None


def _lanczos(gram: Array, vector: Array, eigenvalue: float, residual: Array) -> Array:
    """Give the best mixture of v, Gv, G²v and so on, where Gv = eigenvalue × v + residual."""
    basis = np.empty((_MOST_STEPS + 2, len(gram)))
    diagonal, beside = np.empty((2, _MOST_STEPS + 1))
    diagonal[0], beside[0] = eigenvalue, np.linalg.norm(residual)
    basis[0], basis[1] = vector, residual / beside[0]
    for start in range(1, _MOST_STEPS, _STEPS_AT_ONCE):
        end = start + _STEPS_AT_ONCE
        _add_steps(gram, start, end, basis, diagonal, beside)
        # The eigenvector of the tridiagonal matrix's last, and so largest, eigenvalue.
        tridiagonal = diagonal[:end], beside[: end - 1]
        _, largest, *splits, _ = dstebz(*tridiagonal, 2, 0, 0, end, end, 0, "B")
        mixture = dstein(*tridiagonal, largest[:1], *splits)[0][:, 0]
        remaining = abs(beside[end - 1] * mixture[-1])
        if remaining <= max(_SINGLE_GAIN * beside[0], _TOLERANCE / 2 * largest[0]):
            break
    return mixture @ basis[:end]


@vector_kernel
def _add_steps(
    gram: Array, start: int, end: int, basis: Array, diagonal: Array, beside: Array
) -> None:
    """Lanczos's recurrence: beside[k] q[k+1] = G q[k] - diagonal[k] q[k] - beside[k-1] q[k-1].

    Each q is also kept at right angles to the first, which rounding would otherwise bring back.
    """
    size = len(gram)
    single = np.empty(size, np.float32)
    for step in range(start, end):
        first, previous, current, new = basis[0], basis[step - 1], basis[step], basis[step + 1]
        along_current = along_first = squares = 0.0
        for i in range(size):
            single[i] = current[i]
        product = gram @ single
        for i in range(size):
            new[i] = product[i] - beside[step - 1] * previous[i]
            along_current += new[i] * current[i]
        for i in range(size):
            new[i] -= along_current * current[i]
            along_first += new[i] * first[i]
        for i in range(size):
            new[i] -= along_first * first[i]
            squares += new[i] * new[i]
        diagonal[step], beside[step] = along_current, np.sqrt(squares)
        for i in range(size if squares > 0 else 0):
            new[i] /= beside[step]
