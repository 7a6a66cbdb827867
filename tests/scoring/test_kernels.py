"""Spearman's correlation against SciPy's ranks, and the first component against an SVD."""

import numpy as np
import pytest
from scipy.stats import rankdata
from threadpoolctl import threadpool_limits

from harness.scoring import component
from harness.scoring.spearman import _network, add_spearman
from harness.stats.checks import read_only

VALUES = {
    "distinct": lambda rng, shape: rng.normal(size=shape),
    "one decimal": lambda rng, shape: rng.normal(8, 1, shape).round(1),
    "mostly zeros": lambda rng, shape: rng.normal(size=shape) * (rng.random(shape) < 0.2),
    "last bits": lambda rng, shape: rng.choice([-1, 1], shape) + rng.integers(0, 4, shape) * 1e-15,
    "extreme": lambda rng, shape: rng.choice([0.0, -0.0, 1e-60, -1e-60, 1e60, 2e60, -1e60], shape),
    "flat": lambda _, shape: np.ones(shape),
}


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """As in a run. On a busy machine, BLAS's threads wait for each other."""
    with threadpool_limits(1):
        yield


@pytest.mark.parametrize("centred", [False, True])
@pytest.mark.parametrize(("size", "n"), [(3, 1), (4, 9), (31, 1100), (64, 37), (257, 101)])
@pytest.mark.parametrize("kind", VALUES)
def test_spearman_is_that_of_exact_midranks(kind, size, n, centred):
    rng = np.random.default_rng(size)
    values = VALUES[kind](rng, (300, n))
    centres = np.median(values, axis=1) if centred else np.zeros(300)
    draws = rng.random((6, 300)).argsort()[:, :size].copy()
    levels = np.array([rng.normal(size=size), rng.integers(0, 3, size), np.ones(size)])
    weights, found = np.array([1, -0.5, 2]), np.zeros((6, n))
    add_spearman(read_only(values), draws, centres, weights, levels, found)

    ranks = rankdata(values[draws] - centres[draws, None], axis=1) - (size + 1) / 2
    expected = np.zeros((6, n))
    for weight, level in zip(weights, rankdata(levels, axis=1) - (size + 1) / 2, strict=True):
        spread = np.sqrt((ranks**2).sum(axis=1) * (level @ level))
        expected += weight * (level @ ranks / np.where(spread > 0, spread, 1))
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("size", range(2, 15))
def test_the_network_sorts_all_zeros_and_ones_and_so_anything(size):
    rows = np.arange(2**size) >> np.arange(size)[:, None] & 1
    for low, high in _network(size):
        rows[low], rows[high] = rows[low] & rows[high], rows[low] | rows[high]
    assert (np.diff(rows, axis=0) >= 0).all()


def with_eigenvalues(size, n, eigenvalues):
    rng = np.random.default_rng(size)
    left, right = (np.linalg.qr(rng.normal(size=(k, len(eigenvalues))))[0] for k in (size, n))
    return left * np.sqrt(eigenvalues) @ right.T, left[:, 0]


@pytest.mark.parametrize(("size", "n"), [(5, 3), (3, 40), (131, 203), (203, 131)])
@pytest.mark.parametrize("gap", [0.999, 0.9, 0.1, 1e-3, 1e-5, 1e-7, 1e-9])
@pytest.mark.parametrize("rank", [2, 130])
def test_the_loadings_converge_however_close_the_second_component(size, n, gap, rank):
    rest = np.linspace(1 - gap, 0, min(rank, size, n))[:-1]
    z, expected = with_eigenvalues(size, n, 500 * np.append(1, rest))
    found = component.first_loadings(z)
    # No method does better than rounding over the gap.
    limit = max(1e-9, 1e-14 / gap)
    np.testing.assert_allclose(found * np.sign(found @ expected), expected, rtol=0, atol=limit)


@pytest.mark.parametrize("factors", [0, 1, 5])
def test_iteration_needs_no_help_on_usual_data(factors):
    rng = np.random.default_rng(factors)
    for _ in range(10):
        z = rng.normal(size=(120, 150)) + rng.normal(size=(120, factors)) @ rng.normal(
            size=(factors, 150)
        )
        z[7] = 0
        found, expected = component._by_iteration(z), np.linalg.svd(z)[0][:, 0]
        np.testing.assert_allclose(found * np.sign(found @ expected), expected, rtol=0, atol=1e-10)


def test_z_scores_of_a_constant_gene_are_zeros():
    values = np.random.default_rng(0).normal(1e6, 1, (4, 77))
    values[2] = 0.1
    z, (means, per_sds) = np.empty((3, 77)), np.empty((2, 3))
    component.z_scores(read_only(values), np.array([3, 0, 2]), z, means, per_sds)
    varying = values[[3, 0]]
    np.testing.assert_allclose(means, [*varying.mean(axis=1), 0.1], rtol=1e-14)
    np.testing.assert_allclose(per_sds, [*1 / varying.std(axis=1, ddof=1), 0], rtol=1e-12)
    np.testing.assert_allclose(z, (values[[3, 0, 2]] - means[:, None]) * per_sds[:, None])
