import numpy as np
import pytest
import scipy.stats

from harness.stats import classical


def samples(seed, count, least, most):
    """Three seeds in four give ties."""
    rng = np.random.default_rng(seed)
    digits = (0, 1, 2, 12)[seed % 4]
    return [rng.normal(at / 3, 1, rng.integers(least, most)).round(digits) for at in range(count)]


def assert_same(found, expected):
    assert (found.statistic, found.p) == pytest.approx(tuple(expected)[:2], rel=1e-11)


@pytest.mark.parametrize("seed", range(20))
def test_the_normal_approximation_is_scipys(seed):
    two = samples(seed, 2, 50, 90)
    assert_same(classical.rank_sum(*two), scipy.stats.mannwhitneyu(*two, method="asymptotic"))


@pytest.mark.parametrize(("m", "n"), [(1, 1), (1, 9), (3, 3), (12, 5), (49, 2), (49, 49)])
@pytest.mark.parametrize("shift", [-1, 0, 9])
def test_the_exact_rank_sum_is_scipys(m, n, shift):
    rng = np.random.default_rng(m)
    two = rng.normal(shift, size=m), rng.normal(size=n)
    assert_same(classical.rank_sum(*two), scipy.stats.mannwhitneyu(*two, method="exact"))


@pytest.mark.parametrize("seed", range(8))
def test_tests_of_samples_are_scipys(seed):
    several = samples(seed, 4, 5, 40)
    assert_same(classical.anova(several), scipy.stats.f_oneway(*several))
    assert_same(classical.kruskal_wallis(several), scipy.stats.kruskal(*several))
    for pooled in (False, True):
        found = classical.t_test(*several[:2], pooled=pooled)
        expected = scipy.stats.ttest_ind(*several[:2], equal_var=pooled)
        assert_same(found, expected)
        assert found.df == pytest.approx(expected.df)
    x, y = samples(seed, 2, 30, 31)
    assert_same(classical.pearson(x, x + y), scipy.stats.pearsonr(x, x + y))
    assert_same(classical.spearman(x, x + y), scipy.stats.spearmanr(x, x + y))


@pytest.mark.parametrize(
    "counts",
    [
        [[3, 1], [1, 3]],
        [[5, 5], [5, 6]],
        [[0, 9], [7, 2]],
        [[900, 600], [500, 1000]],
        [[4, 9, 2], [8, 1, 7]],
    ],
)
def test_tests_of_counts_are_scipys(counts):
    counts = np.array(counts)
    assert_same(classical.chi_square(counts), scipy.stats.chi2_contingency(counts))
    if counts.shape == (2, 2):
        expected = scipy.stats.fisher_exact(counts).pvalue
        assert classical.fisher(counts) == pytest.approx(expected, rel=1e-10, abs=0)


def test_samples_that_do_not_vary_within_have_no_t_or_f():
    constants = [np.full(3, 0.1), np.full(7, 0.7), np.full(6, 0.3)]
    for pooled in (False, True):
        assert not np.isfinite(classical.t_test(*constants[:2], pooled=pooled).statistic)
    assert not np.isfinite(classical.anova(constants).statistic)
    assert np.isnan(classical.kruskal_wallis([np.ones(2)] * 3).statistic)
    assert np.isnan(classical.t_test(np.ones(1), np.arange(3.0), pooled=False).p)


@pytest.mark.parametrize("x", [[], [1], [1, 2], [1, 2, np.nan], [2, 2, 2]])
def test_no_correlation_where_r_gives_none(x):
    found = classical.pearson(np.array(x, float), np.arange(len(x), dtype=float))
    assert np.isnan(found.statistic)
    assert np.isnan(found.p)
