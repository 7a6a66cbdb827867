"""Normalisation, the LASSO and the likelihood, against R and against their definitions."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest

from harness import stats
from harness.commands.discover.steps import lasso
from harness.errors import InputError
from harness.stats.learners import elastic_net
from tests.commands.discover.reference import expected, limma_table, pbc
from tests.optional import sksurv
from tests.rscript import Record
from tests.shared import needs_shared
from tests.stats.oracles import assert_close


@needs_shared
@pytest.mark.parametrize("tied", ["", "_tied"])
def test_quantile_normalisation_equals_limma(tied):
    ours = stats.quantile_normalize(limma_table(f"expr{tied}"))
    assert_close(ours, limma_table(f"quantile{tied}"))


def test_quantile_normalisation_by_hand():
    values = np.array([[1.0, 5], [2, 5], [6, 3]])  # the ranks' means are 2, 3.5 and 5.5
    assert_close(stats.quantile_normalize(values), [[2, 4.5], [3.5, 4.5], [5.5, 2]])
    assert values[0, 0] == 1


@needs_shared
@pytest.mark.parametrize("name", ["combat", "combat_group", "combat_ref"])
def test_combat_equals_sva(name):
    samples = limma_table("samples")
    group = samples.group == "tumour" if name == "combat_group" else None
    reference = "b1" if name == "combat_ref" else None
    ours = stats.combat(limma_table("expr"), samples.batch, group, reference)
    assert_close(ours, limma_table(name), 1e-10)


def test_combat_leaves_a_constant_gene_and_refuses_a_confounded_covariate():
    values, batch = np.random.default_rng(0).normal(size=(20, 10)), np.arange(10) < 4
    values[0, :4] = 1
    assert_close(stats.combat(values, batch)[0], values[0], 0)
    with pytest.raises(InputError, match="confounded"):
        stats.combat(values, batch, batch)


@needs_shared
@pytest.mark.parametrize(("block", "alpha"), [("lasso_breslow", 1), ("enet_breslow", 0.5)])
def test_fixed_penalties_equal_glmnet(block, alpha):
    (follow_up, features), r = pbc(), expected("lasso")
    data = features.to_numpy().T, follow_up
    ours = [elastic_net.weights_at(*data, alpha, penalty) for penalty in r[block]["lambda"]]
    assert_close(ours, r[block]["coef_by_lambda"], 1e-6)
    assert_close(elastic_net.penalty_grid(*data, 1)[0], r["lambda_max_breslow"]["value"], 1e-9)


def simulated(genes, n=120, generator=np.random.default_rng):
    rng = generator(genes)
    values = rng.normal(size=(genes, n)) * rng.uniform(0.5, 2, (genes, 1))
    time = np.ceil(20 * rng.exponential(np.exp(-values[0] + 0.5 * values[1])))
    return values, time, rng.random(n) < 0.7


def glmnet_inputs(genes, alpha):
    values, time, event = simulated(genes, generator=np.random.RandomState)
    fold = np.arange(120) % 5 + 1
    return {"values": values, "time": time, "event": event, "fold": fold, "alpha": alpha}


GLMNET = {
    name: Record(name, Path(__file__).with_name("cv_glmnet.R"), ["glmnet"], inputs)
    for name, inputs in [
        ("lasso", partial(glmnet_inputs, 15, 1)),
        ("elastic_net", partial(glmnet_inputs, 131, 0.5)),
        ("slow_start", partial(glmnet_inputs, 130, 0.5)),
    ]
}


@pytest.mark.parametrize("name", GLMNET)
def test_cross_validation_equals_cv_glmnet(name):
    values, time, event, fold, alpha = GLMNET[name].inputs().values()
    ours, r = lasso.tune(values, stats.FollowUp(time, event), fold - 1, alpha), GLMNET[name].read()
    least = ours.best("min")[0] + 1
    assert_close(ours.penalties[:least], r["lambda"][:least], 1e-9)
    assert_close(ours.penalties[least - 1], r["lambda.min"], 1e-9)
    assert_close(ours.penalties[ours.best("1se")[0]], r["lambda.1se"], 1e-9)
    # Both fit the path only to 1e-7 of the likelihood, and R interpolates along it.
    assert_close(ours.deviance[:least, 0], r["cvm"][:least], 5e-3)
    assert_close(ours.se[:least, 0], r["cvsd"][:least], 5e-3)


@pytest.mark.parametrize(("genes", "n", "alpha"), [(5, 200, 1), (15, 120, 0.3), (60, 80, 1)])
def test_the_path_equals_scikit_survivals_and_ends_where_it_does(genes, n, alpha):
    """Without tied times, for which its share of the deviance is not glmnet's."""
    values, time, event = simulated(genes, n)
    values, time = values / values.std(axis=1)[:, None], time + np.linspace(0, 0.5, n)
    follow_up = stats.FollowUp(time, event)
    penalties = elastic_net.penalty_grid(values, follow_up, alpha)[1 : 40 if genes > 50 else None]
    model = sksurv("linear_model").CoxnetSurvivalAnalysis(alphas=penalties, l1_ratio=alpha)
    model.set_params(tol=1e-18, max_iter=10**7)
    theirs = model.fit(values.T, sksurv().Surv.from_arrays(event, time)).coef_.T
    assert_close(elastic_net.fit(values, follow_up, alpha, penalties), theirs, 1e-6)


def test_weights_that_run_away_are_not_taken_for_a_fit():
    """The gene orders the times perfectly, and the last patient is far from the others."""
    gene, time = np.append(-np.arange(29.0), -1e4), np.arange(30)
    follow_up = stats.FollowUp(time, np.ones(30))
    assert not elastic_net.weights_at(gene[None], follow_up, 1, 1e-6).any()
    penalties = elastic_net.penalty_grid(gene[None], follow_up, 1)
    assert np.isfinite(elastic_net.path(gene[None], follow_up, 1, penalties)).all()


def test_the_path_is_extended_only_while_the_optimum_is_at_its_end():
    values, time, event = simulated(3, n=2000)
    fold = np.arange(2000) % 3
    strong = lasso.tune(values[:2], stats.FollowUp(time, event), fold, 1)
    assert strong.penalties[strong.best("min")[0]] < 0.04 * strong.penalties[0]
    noise = lasso.tune(
        np.random.default_rng(9).normal(size=(20, 2000)), stats.FollowUp(time, event), fold, 1
    )
    assert noise.penalties[-1] >= 0.1 * noise.penalties[0]


def test_the_relaxed_path_ends_in_the_cox_refit():
    (values, time, event), fold = simulated(15), np.arange(120) % 3
    tuning, total = lasso.tune(values, stats.FollowUp(time, event), fold, 1, relax=True), 0
    for others in (fold != f for f in range(3)):
        theirs = stats.FollowUp(time[others], event[others])
        genes = elastic_net.weights_at(values[:, others], theirs, 1, tuning.penalties[8])
        scores = stats.cox(theirs, values[genes != 0][:, others]).coef @ values[genes != 0]
        total += stats.breslow_deviance(stats.FollowUp(time, event), scores)
        total -= stats.breslow_deviance(theirs, scores[others])
    assert_close(tuning.deviance[8, -1], total / 120, 1e-9)


def test_log_likelihood():
    values, time, event = simulated(4)
    follow_up = stats.FollowUp(time, event, np.arange(120) % 3)
    fit = stats.cox(follow_up, values)
    scores = [fit.linear_predictor(), np.zeros(120)]
    assert_close(stats.log_likelihood(follow_up, scores), [fit.loglik, fit.loglik_null], 1e-9)
    tied = stats.FollowUp([1, 1, 2], [1, 1, 0])
    assert_close(stats.log_likelihood(tied, np.log([1, 2, 3]), "breslow"), np.log(1 / 6 * 2 / 6))
    assert_close(stats.log_likelihood(tied, np.log([1, 2, 3])), np.log(1 / 6 * 2 / 4.5))


@pytest.mark.parametrize(
    ("genes", "n", "share"), [(5, 200, 1e-5), (5, 200, 0.99), (60, 25, 0.05), (400, 60, 0.01)]
)
def test_weights_meet_the_optimality_conditions(genes, n, share):
    """The gradient is ± the penalty for a gene with a weight, and within it for the others."""
    values, time, event = simulated(genes, n)
    values = (values - values.mean(axis=1)[:, None]) / values.std(axis=1)[:, None]
    penalty = share * elastic_net.penalty_grid(values, stats.FollowUp(time, event), 1)[0]
    weights = elastic_net.weights_at(values, stats.FollowUp(time, event), 1, penalty)
    risk, at_risk = np.exp(weights @ values), time >= time[event, None]
    gradient = values @ (event - risk * (at_risk.T @ (1 / (at_risk @ risk)))) / n
    assert weights.any()
    assert_close(gradient[weights != 0], penalty * np.sign(weights[weights != 0]), 1e-8)
    assert np.abs(gradient).max() < penalty + 1e-8
