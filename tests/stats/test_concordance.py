import numpy as np
import pytest
from lifelines.utils import concordance_index
from scipy.stats import rankdata

from harness import stats
from tests.optional import sksurv
from tests.stats import oracles
from tests.stats.oracles import assert_close, simulate


@pytest.mark.parametrize(
    ("score", "c"), [([3, 2, 1], 1), ([1, 2, 3], 0), ([2, 1, 1], 5 / 6), ([1, 1, 1], 0.5)]
)
def test_a_higher_score_means_an_earlier_event_and_a_tie_counts_half(score, c):
    follow_up = stats.FollowUp([1, 2, 3], [1, 1, 1])
    assert stats.harrell_c(follow_up, score).estimate == c
    assert stats.harrell_c_only(follow_up, score) == c


def test_worked_case():
    # A beats B, C and D; C loses to D. G falls to 2/3 at B, so Uno weighs C's pair by 9/4.
    follow_up, score = stats.FollowUp([1, 2, 3, 4], [1, 0, 1, 0]), [4, 3, 1, 2]
    c = stats.harrell_c(follow_up, score)
    assert c.estimate == 3 / 4
    assert_close(c.influence, np.array([3 - 9 / 4, 1 - 3 / 4, 1 - 6 / 4, 1 - 6 / 4]) / 4)
    assert_close(stats.uno_c(follow_up, score, tau=3).estimate, 3 / (3 + 9 / 4))
    assert stats.uno_c(follow_up, score, tau=2.9).estimate == 1


def test_a_stratum_with_one_event_is_not_weighted_as_in_r():
    follow_up = stats.FollowUp([1, 2, 3, 1, 2], [0, 1, 0, 1, 1], strata=list("aaabb"))
    assert stats.uno_c(follow_up, [0, 2, 1, 1, 2], tau=5).estimate == 0.5


@pytest.mark.parametrize("tau", [None, 4])
@pytest.mark.parametrize("seed", range(8))
def test_against_a_count_of_all_pairs(seed, tau):
    cohort = simulate(seed, n=40 + 9 * seed, strata=1 + seed % 3, ties=seed % 2)
    follow_up, scores = stats.FollowUp(cohort.time, cohort.event, cohort.strata), cohort.scores
    c = stats.uno_c(follow_up, scores, tau) if tau else stats.harrell_c(follow_up, scores)
    weights = oracles.pair_weights(cohort, tau)
    estimate, influence = zip(*(oracles.concordance(weights, s) for s in scores), strict=True)
    assert_close(c.estimate, estimate)
    assert_close(c.influence, influence)
    assert_close(c.se, np.linalg.norm(influence, axis=1))
    assert tau or np.array_equal(stats.harrell_c_only(follow_up, scores), c.estimate)


def test_against_lifelines_and_scikit_survival():
    cohort = simulate(0, n=300, ties=False)
    follow_up = stats.FollowUp(cohort.time, cohort.event)
    outcome = sksurv("util").Surv.from_arrays(cohort.event, cohort.time)
    for score in cohort.scores:
        harrell = concordance_index(cohort.time, -score, cohort.event)
        assert_close(stats.harrell_c(follow_up, score).estimate, harrell)
        uno = sksurv("metrics").concordance_index_ipcw(outcome, outcome, score, tau=5)[0]
        assert_close(stats.uno_c(follow_up, score, 5).estimate, uno)


def test_perfect_and_constant_scores_are_exact_and_have_no_interval():
    time = np.arange(1.0, 101)
    follow_up, scores = stats.FollowUp(time, time % 3 > 0), [-time, time, 0 * time + 0.1]
    for result in (
        stats.harrell_c(follow_up, scores),
        stats.uno_c(follow_up, scores, 70),
        stats.auc(follow_up, scores, 70),
    ):
        assert result.estimate.tolist() == [1, 0, 0.5]
        assert result.se.tolist() == [0, 0, 0]
        assert np.isnan(stats.logit_interval(result.estimate, result.se)).all()


@pytest.mark.parametrize(("time", "event"), [([1, 2, 3], [0, 0, 0]), ([2, 2], [1, 1]), ([1], [1])])
def test_nothing_is_estimated_without_a_comparable_pair(time, event):
    follow_up, score = stats.FollowUp(time, event), np.arange(len(time))
    c = stats.harrell_c(follow_up, score)
    others = stats.harrell_c_only(follow_up, score), stats.kang_se(follow_up, score)
    assert np.isnan([c.estimate, c.se, stats.uno_c(follow_up, score, 9).estimate, *others]).all()


def test_scores_that_differ_in_their_last_digit_are_not_tied():
    cohort = simulate(1)
    follow_up = stats.FollowUp(cohort.time, cohort.event)
    ranks = cohort.scores[1] - cohort.scores[1].min()
    zeros_of_both_signs = cohort.scores[1]
    scores = [
        ranks,
        1 + ranks * 2.0**-52,
        ranks * 2.0**-52 - 1,
        ranks * 5e-324,
        zeros_of_both_signs,
    ]
    assert len(set(stats.harrell_c(follow_up, scores).estimate)) == 1


@pytest.mark.parametrize("n", [63, 64, 65, 128, 256, 700])
def test_c_only_is_the_same_on_either_side_of_a_word_of_patients(n):
    rng = np.random.default_rng(n)
    time, event, strata = rng.integers(1, 40, n), rng.random(n) < 0.7, rng.integers(0, 3, n)
    scores = np.vstack([rng.normal(size=(3, n)), rng.integers(0, 9, (3, n))])
    for follow_up in (stats.FollowUp(time, event), stats.FollowUp(time, event, strata=strata)):
        expected = stats.harrell_c(follow_up, scores).estimate
        assert np.array_equal(stats.harrell_c_only(follow_up, scores), expected)


@pytest.mark.parametrize("n", [1, 2, 7, 64, 301])
def test_ranked_scores_give_scipys_midranks(n):
    rng = np.random.default_rng(n)
    scores = np.vstack([rng.normal(size=(2, n)), rng.integers(0, 4, (2, n)), np.zeros(n)])
    ranked = stats.RankedScores(stats.FollowUp(np.arange(n), np.ones(n)), scores)
    np.testing.assert_array_equal(ranked.midranks(), rankdata(scores, axis=1))
