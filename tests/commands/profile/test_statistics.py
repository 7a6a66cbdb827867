"""The array-level statistics that a profile adds, against R's records and slow oracles."""

import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter, KaplanMeierFitter
from lifelines.statistics import multivariate_logrank_test
from lifelines.utils import concordance_index

from harness import stats
from harness.errors import InputError
from tests.optional import sksurv
from tests.shared import REFERENCE, needs_shared
from tests.stats.oracles import assert_close
from tests.stats.test_reference import CASES, read


def simulated(seed, n=80):
    """Follow-up and scores with many ties."""
    rng = np.random.default_rng(seed)
    score = rng.normal(size=n).round(1)
    years = np.ceil(rng.exponential(np.exp(-0.7 * score)) * 8) / 2
    return years, rng.random(n) < 0.7, score, rng


def survival_at(years, event, horizon):
    """Kaplan-Meier by its definition."""
    times = np.unique(years[event & (years <= horizon)])
    return np.prod([1 - (event & (years == t)).sum() / (years >= t).sum() for t in times])


@pytest.fixture(params=CASES)
def case(request):
    table, expected = read(REFERENCE / request.param)
    return table, stats.FollowUp(table.time, table.event), expected


@needs_shared
def test_brier_equals_risk_regression(case):
    table, follow_up, r = case
    blocks = [block for block in r["riskRegression_brier"] if block["horizon"] < table.time.max()]
    assert blocks
    for block in blocks:
        horizon = block["horizon"]
        risks = [np.full(follow_up.n, 1 - stats.kaplan_meier(follow_up).at(horizon).survival)]
        for score in (table.score_a, table.score_b):
            fit = stats.cox(follow_up, score)
            hazard = fit.cumulative_hazard(horizon) * np.exp(fit.linear_predictor())
            risks.append(-np.expm1(-hazard))
        found = stats.brier(follow_up, risks, horizon)
        assert_close(found.estimate, block["brier"], 1e-8)
        assert_close(found.se, block["se"], 1e-8)
        assert_close(stats.paired_differences(found, 1, 2).se, block["diff_se"], 1e-8)


@needs_shared
@pytest.mark.parametrize("score", ["score_a", "score_b"])
def test_km_auc_equals_survival_roc(case, score):
    table, follow_up, r = case
    curves = stats.km_roc_curves(follow_up, table[score], r["horizons"])
    for curve, block in zip(curves, r[score]["survivalROC"], strict=True):
        if block["horizon"] >= table.time.max():
            assert np.isnan(curve.area)
        else:
            assert_close(curve.area, block["auc"], 1e-10)
            assert_close(curve.true_positive_rate.max(), block["max_tp"], 1e-10)


def test_brier_worked_by_hand():
    # G falls to 2/3 at time 2. The case loses 0.2², the controls 0.3² and 0.1² over 2/3.
    follow_up = stats.FollowUp([1, 2, 4, 5], [1, 0, 1, 0])
    found = stats.brier(follow_up, [0.8, 0.5, 0.3, 0.1], 3)
    assert_close(found.estimate, (0.04 + 0.09 * 1.5 + 0.01 * 1.5) / 4)
    assert np.isnan(stats.brier(follow_up, [0.8, 0.5, 0.3, 0.1], 5).estimate)
    with pytest.raises(InputError, match="risks lie from 0 to 1"):
        stats.brier(follow_up, [2, 0.5, 0.3, 0.1], 3)


def test_brier_equals_scikit_survival_without_ties():
    years, event, _, rng = simulated(0)
    years, risk = years + rng.random(len(years)) / 4, rng.random(len(years))
    outcome = sksurv("util").Surv.from_arrays(event, years)
    expected = sksurv("metrics").brier_score(outcome, outcome, 1 - risk, 3)[1][0]
    assert_close(stats.brier(stats.FollowUp(years, event), risk, 3).estimate, expected)


@pytest.mark.parametrize("seed", range(4))
def test_km_roc_by_brute_force(seed):
    years, event, score, _ = simulated(seed)
    curves = stats.km_roc_curves(stats.FollowUp(years, event), score, [4, 1.5])
    for horizon, curve in zip([4, 1.5], curves, strict=True):
        overall = survival_at(years, event, horizon)
        above = score >= curve.threshold[:, None]
        left = np.array([survival_at(years[who], event[who], horizon) for who in above])
        assert_close(curve.true_positive_rate, (1 - left) * above.mean(axis=1) / (1 - overall))
        assert_close(curve.false_positive_rate, left * above.mean(axis=1) / overall)


@pytest.mark.parametrize("seed", range(3))
def test_net_benefit_with_lifelines_curves(seed):
    years, event, _, rng = simulated(seed)
    risk, thresholds = rng.random(len(years)).round(1) * 0.9, [0.45, 0, 0.2, 0.95]
    expected = []
    for threshold in thresholds[:-1]:
        who = risk >= threshold
        left = KaplanMeierFitter().fit(years[who], event[who]).predict(2)
        expected.append(who.mean() * (1 - left - left * threshold / (1 - threshold)))
    found = stats.net_benefit(stats.FollowUp(years, event), risk, 2, thresholds)
    assert_close(found, [*expected, 0])


def test_net_benefit_is_unknown_when_the_treated_are_lost_early():
    follow_up = stats.FollowUp([1, 2, 6, 7], [1, 0, 0, 1])
    found = stats.net_benefit(follow_up, [0.9, 0.6, 0.2, 0.1], 5, [0.5, 0.8])
    assert_close(found, [np.nan, 0.25])


@pytest.mark.parametrize("seed", range(4))
def test_logrank_of_groups(seed):
    years, event, score, rng = simulated(seed)
    groups = rng.integers(4, size=len(years))
    expected = multivariate_logrank_test(years, groups, event)
    found = stats.logrank_groups(stats.FollowUp(years, event), groups)
    assert_close([found.chisq, found.df, found.p], [expected.test_statistic, 3, expected.p_value])
    within = stats.FollowUp(years, event, groups)
    two = stats.logrank_groups(within, score > 0)
    assert_close(two.chisq, stats.logrank(within, score > 0).chisq, 1e-10)


def test_logrank_of_groups_counts_only_those_at_risk():
    follow_up = stats.FollowUp([0.5, 1, 2, 3, 4], [0, 1, 1, 1, 0])
    assert stats.logrank_groups(follow_up, [2, 0, 1, 0, 1]).df == 1
    assert np.isnan(stats.logrank_groups(follow_up, [0] * 5).p)


def lifelines_coefficients(years, event, x):
    table = pd.DataFrame(x.T).rename(columns=str).assign(years=years, event=event)
    options = {"precision": 1e-12, "r_precision": 1e-15}
    return CoxPHFitter().fit(table, "years", "event", fit_options=options).params_.to_numpy()


def test_refits_equal_a_lifelines_loop():
    years, event, score, rng = simulated(5)
    x = np.array([score, rng.integers(2, size=len(years))], float)
    draws = list(stats.resamples(len(years), 4, seed=1))
    found = stats.bootstrap_refits(stats.FollowUp(years, event), x, draws)
    for number, draw in enumerate(draws):
        beta = lifelines_coefficients(years[draw], event[draw], x[:, draw])
        risk = beta[0] * x[0] + beta[1] * x[1]
        own = concordance_index(years[draw], -risk[draw], event[draw])
        assert_close(found.c_resample[number], own)
        assert_close(found.c_original[number], concordance_index(years, -risk, event))
        assert_close(found.slope[number], lifelines_coefficients(years, event, risk[None])[0], 1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_fast_refits_equal_the_general_method(seed):
    years, event, score, rng = simulated(seed, 40)
    x = [score, rng.random(40) < 0.15, rng.lognormal(0, 2, 40) * 1e4]
    follow_up, draws = stats.FollowUp(years, event), list(stats.resamples(40, 60, seed))
    fast = stats.bootstrap_refits(follow_up, x, draws)
    general = stats.bootstrap_refits(follow_up, x, draws, lambda *_: np.ones(3, bool))
    assert_close(fast.c_optimism, general.c_optimism)
    assert_close(fast.slope, general.slope, 1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_fast_refits_diverge_as_the_general_method_does(seed):
    years, event, score, rng = simulated(seed, 30)
    level = rng.permutation(np.repeat([0, 1, 2, 3], [3, 3, 4, 20]))
    x = [score, level == 1, level == 2, level == 3]
    follow_up, draws = stats.FollowUp(years, event), list(stats.resamples(30, 80, seed))
    fast = stats.bootstrap_refits(follow_up, x, draws)
    general = stats.bootstrap_refits(follow_up, x, draws, lambda *_: np.ones(4, bool))
    assert (np.isnan(fast.slope) & np.isfinite(fast.c_optimism)).any()
    assert_close(fast.c_optimism, general.c_optimism)
    assert_close(fast.slope, general.slope, 1e-6)
    without = stats.bootstrap_refits(follow_up, x, draws, slopes=False)
    assert_close(without.c_optimism, fast.c_optimism)
    assert np.isnan(without.slope).all()


def test_refits_that_lack_a_level_or_its_events():
    years, event, score, _ = simulated(6)
    everyone = np.arange(len(years))
    died, lived = (everyone[mask & (years > 2)][0] for mask in (event, ~event))
    x = [score, np.isin(everyone, [died, lived])]
    draws = [everyone, np.delete(everyone, died), np.delete(everyone, [died, lived])]
    found = stats.bootstrap_refits(stats.FollowUp(years, event), x, draws)
    assert_close([found.c_optimism[0], found.slope_optimism[0]], [0, 0], 1e-7)
    assert np.isnan(found.c_optimism).tolist() == [False, False, True]
    assert np.isnan(found.slope).tolist() == [False, True, True]


def test_refits_repeat_the_selection():
    years, event, score, rng = simulated(7)
    follow_up, x = stats.FollowUp(years, event), np.array([rng.normal(size=len(years)), score])
    draws = list(stats.resamples(len(years), 5, seed=0))
    chosen = stats.bootstrap_refits(follow_up, x, draws, lambda *_: np.array([False, True]))
    assert_close(chosen.c_optimism, stats.bootstrap_refits(follow_up, score, draws).c_optimism)


def test_the_optimism_of_noise_takes_its_c_back_to_a_half():
    corrected, apparent = [], []
    for seed in range(12):
        years, event, _, rng = simulated(seed, 150)
        follow_up, noise = stats.FollowUp(years, event), rng.normal(size=(6, 150))
        c = stats.harrell_c_only(follow_up, stats.cox(follow_up, noise).linear_predictor())
        refits = stats.bootstrap_refits(follow_up, noise, stats.resamples(150, 50, seed))
        apparent.append(c)
        corrected.append(c - refits.c_optimism.mean())
    assert np.mean(apparent) > 0.55
    assert np.mean(corrected) < 0.535
