"""The search's learners, against R and against their defining formulas."""

from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize

from harness import stats
from harness.commands.discover.search.learners import Learners
from harness.commands.discover.settings import MIXTURES
from harness.stats.learners import choice, components, elastic_net, growing
from harness.stats.learners.coxboost import coxboost
from harness.stats.learners.elimination import Elimination
from harness.stats.learners.svm import ranking_svm
from harness.stats.learners.trees import LEAF
from tests.commands.discover import splits
from tests.optional import sksurv
from tests.rscript import Record
from tests.stats.oracles import assert_close

PENALTIES = [0.3, 0.1, 0.03]


def simulated(seed=0, n=150, genes=12):
    """Correlated genes on unequal scales, and tied times."""
    rng = np.random.RandomState(seed)
    z = rng.normal(size=(genes, n)) + 0.7 * rng.normal(size=n)
    time = np.ceil(20 * rng.exponential(np.exp(-0.7 * z[0] + 0.5 * z[1] - 0.3 * z[2])))
    return z * rng.uniform(0.5, 2, (genes, 1)), time, rng.random(n) < 0.7


def linear_inputs():
    values, time, event = simulated()
    tunings = {"mixtures": list(MIXTURES.values()), "penalties": PENALTIES}
    return {"values": values, "time": time, "event": event * 1, **tunings}


def simulated_splits():
    """The hazard has a slope, a step and an interaction. Each split has patients of its own."""
    pairs = []
    for seed in range(splits.SPLITS):
        rng = np.random.RandomState(seed)
        z = rng.normal(size=(8, 450))
        time = rng.exponential(np.exp(-0.6 * z[0] - (z[1] > 0.5) - 0.5 * z[2] * z[3]))
        data, is_test = splits.training(z, time, rng.random(450) < 0.7), np.arange(450) >= 150
        pairs.append((data.of_patients(~is_test), data.of_patients(is_test)))
    return pairs


LINEAR = Record(
    "learners",
    Path(__file__).with_name("learners.R"),
    ["survival", "glmnet", "CoxBoost"],
    linear_inputs,
)
TREES = Record(
    "trees",
    splits.TREES_SCRIPT,
    splits.TREE_PACKAGES,
    lambda: splits.trees_input(simulated_splits()),
)


@pytest.fixture(scope="module")
def data():
    return splits.training(*simulated())


def weights_of(learner, data):
    model, weights = Learners(data, splits.EVERYTHING, [0]).fit(learner), np.zeros(len(data.genes))
    weights[model.rows] = model.weights
    return weights


def test_every_mixture_equals_glmnet(data):
    for alpha, theirs in zip(MIXTURES.values(), LINEAR.read()["net"], strict=True):
        given = data.values, data.follow_up, alpha, np.array(PENALTIES)
        assert_close(elastic_net.fit(*given), theirs, 1e-6)


def test_coxboost_equals_r(data):
    ours = coxboost(data.follow_up, data.values, 100)
    assert_close(ours[[1, 10, 100]], LINEAR.read()["coxboost"], 1e-9)


@pytest.mark.parametrize("learner", ["stepwise", "backward", "forward"])
def test_stepwise_equals_rs_step(data, learner):
    assert_close(weights_of(learner, data), LINEAR.read()[learner], 1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_elimination_ends_where_fitting_every_neighbour_does(seed):
    values, time, event = simulated(seed, n=60 + 10 * seed, genes=16)
    follow_up = stats.FollowUp(time, event)
    slow = stats.stepwise(follow_up, values, start=range(16))
    assert list(Elimination(follow_up, values).run(may_return=True)) == sorted(slow.terms)


def test_partial_least_squares_by_its_definition(data):
    follow_up, z = data.follow_up, stats.standardize(data.values)
    ours, found = components.partial_least_squares(follow_up, data.values, 3), np.empty((0, data.n))
    for weights in ours:
        slopes = [stats.cox(follow_up, np.vstack([gene, found])).coef[0] for gene in z]
        left = z - (z @ np.linalg.pinv(found)) @ found
        found = np.vstack([found, slopes @ left])
        score = weights @ data.values
        assert_close(score - score.mean(), stats.cox(follow_up, found).coef @ found, 1e-6)


def test_supervised_components_by_their_definition(data):
    follow_up, z = data.follow_up, stats.standardize(data.values)
    fits = [stats.cox(follow_up, gene) for gene in z]
    order = np.argsort([-abs(fit.coef[0] / fit.se[0]) for fit in fits])
    ours = components.supervised_components(follow_up, data.values, [2, 7])
    for size, score in zip([2, 7], ours @ data.values, strict=True):
        first = np.linalg.svd(z[order[:size]], full_matrices=False).Vh[0]
        assert_close(score - score.mean(), stats.cox(follow_up, first).coef * first, 1e-6)


@pytest.mark.parametrize("spread", [0, 0.5])
def test_the_svm_minimises_the_squared_hinge_over_comparable_pairs(spread):
    values, time, event = simulated(n=80, genes=4)
    time = time + np.linspace(0, spread, 80)
    sd = values.std(axis=1)
    outlives = (time[:, None] < time) | ((time[:, None] == time) & ~event)
    earlier, later = np.nonzero(event[:, None] & outlives)
    gaps, cost = (values[:, earlier] - values[:, later]).T / sd, 2 / (80 * event.sum())
    best = minimize(lambda w: w @ w + cost * (np.maximum(1 - gaps @ w, 0) ** 2).sum(), np.zeros(4))
    assert_close(weights_of("svm", splits.training(values, time, event)) * sd, best.x, 1e-5)


def test_the_svm_equals_scikit_survivals():
    """Without tied times, which it orders at random."""
    values, time, event = simulated()
    time, sd = time + np.linspace(0, 0.5, 150), values.std(axis=1)
    theirs = sksurv("svm").FastSurvivalSVM(6 / (150 * event.sum()), max_iter=1000, tol=1e-6)
    theirs.fit(values.T / sd, sksurv().Surv.from_arrays(event, time))
    assert_close(ranking_svm(stats.FollowUp(time, event), values, 3) * sd, -theirs.coef_, 1e-5)


@pytest.mark.parametrize("learner", ["forest", "boosting"])
def test_trees_do_as_well_as_rs_over_20_splits(learner):
    theirs = np.mean([split[learner] for split in TREES.read()])
    assert splits.mean_held_out_c(learner, simulated_splits()) > theirs - 0.01


def walk(trees, root, patient):
    node = root
    while trees.gene[node] != LEAF:
        node = trees.left[node] + (patient[trees.gene[node]] > trees.value[node])
    return node


@pytest.mark.parametrize("grow", [growing.forest, growing.boosting])
def test_a_score_is_the_sum_of_the_leaves_reached(data, grow):
    trees = grow(data.follow_up, data.values, np.random.default_rng(0), 10).trees
    new = simulated(1, n=30)[0]
    slow = [sum(trees.value[walk(trees, root, x)] for root in trees.roots[:-1]) for x in new.T]
    assert_close(trees.predict(new), slow)
    assert_close(trees.part(0, 4).predict(new) + trees.part(4, 10).predict(new), slow)


def test_boosting_takes_newtons_steps_on_the_best_cuts(data):
    time, event = data.follow_up.time, data.event
    trees = growing.boosting(data.follow_up, data.values, np.random.default_rng(0), 3, 0.5, 1).trees
    score = np.zeros(data.n)
    for root in trees.roots[:-1]:
        risk = np.exp(score)
        expected = risk * ((time[:, None] >= time) @ (event / ((time[:, None] <= time) @ risk)))
        residual = event - expected
        leaves = np.array([walk(trees, root, x) for x in data.values.T])
        for leaf in np.unique(leaves):
            step = residual[leaves == leaf].sum() / (expected[leaves == leaf].sum() + 1)
            assert_close(trees.value[leaf], 0.5 * step, 1e-7)
        sizes = np.arange(1, growing.BINS) * data.n // growing.BINS
        sizes = sizes[(sizes >= 10) & (sizes <= data.n - 10)]
        sums = np.cumsum(residual[np.argsort(data.values)], axis=1)[:, sizes - 1]
        gene, cut = np.unravel_index((sums**2 / sizes / (data.n - sizes)).argmax(), sums.shape)
        assert trees.gene[root] == gene
        assert (data.values[gene] <= trees.value[root]).sum() == sizes[cut]
        score += trees.value[leaves]


def test_the_fewest_genes_win_among_those_near_the_best(data):
    truth = stats.cox(data.follow_up, data.values[:3]).coef @ data.values[:3]
    scores = np.array([truth, truth, data.values[5], -truth])
    c = choice.mean_c([choice.HeldOut(data.follow_up, scores)], np.arange(data.n))
    chosen = choice.choose(c, np.array([9, 3, 1, 1]))
    assert chosen.chosen == 1
    assert_close(chosen.se_behind, stats.paired_differences(c, 0, np.arange(4)).se)


def test_the_corrected_c_takes_the_luck_off_the_best_of_noise(data, monkeypatch):
    monkeypatch.setattr(choice, "DRAWS", 100)
    highest, corrected = [], []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        parts = [choice.HeldOut(data.follow_up, rng.normal(size=(40, data.n)))]
        highest.append(choice.mean_c(parts, np.arange(data.n)).estimate.max())
        corrected.append(choice.corrected_c(parts, np.ones(40), rng)[0])
    assert np.mean(highest) > 0.55
    assert 0.48 < np.mean(corrected) < 0.52
