import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import norm

import harness
from harness import stats
from tests.simulated import cohort, cohort_of, frames, signature

SIGNATURES = [
    signature(trained_on=[]),
    signature("half", genes={"SIM0": 1, "SIM2": 1}),
    signature("noise", genes={"SIM3": 1, "ABSENT": 0.1}, trained_on=[]),
]


def three_cohorts():
    return [cohort(f"c{seed}", seed, n=100 + 20 * seed, accession="none") for seed in range(3)]


def board(result, metric="c_index"):
    return result.leaderboard[result.leaderboard.metric == metric].set_index("signature")


@pytest.mark.parametrize("metric", ["c_index", "auc_3y", "hr_sd"])
def test_pools_are_on_the_logit_or_log_scale(metric):
    result = harness.sweep(signatures=SIGNATURES, cohorts=three_cohorts())
    estimate, se = (result.matrix(metric, column).loc["half"] for column in ("estimate", "se"))
    y, se, back = (
        (np.log(estimate), se, np.exp)
        if metric == "hr_sd"
        else (logit(estimate), se / (estimate * (1 - estimate)), expit)
    )
    mean, error = np.average(y, weights=se**-2), (se**-2).sum() ** -0.5
    row, random = board(result, metric).loc["half"], stats.pool_random(y, se)
    assert row.estimate == pytest.approx(back(mean), abs=1e-12)
    assert row.ci_low == pytest.approx(back(mean - norm.ppf(0.975) * error), abs=1e-12)
    assert row.p == pytest.approx(2 * norm.sf(abs(mean) / error), rel=1e-9)
    assert (row.re_high, row.pi_low) == pytest.approx((back(random.ci_high), back(random.pi_low)))


def test_the_leader_and_the_counts():
    result = harness.sweep(signatures=SIGNATURES, cohorts=three_cohorts())
    rows = board(result)
    assert list(rows.index) == ["planted", "half", "noise"]
    assert rows[["rank", "cohorts", "cohorts_unknown", "cohorts_partial"]].values.tolist() == [
        [1, 3, 0, 0], [2, 3, 3, 0], [3, 3, 0, 3],
    ]  # fmt: skip
    assert np.isnan(rows.rank_full_coverage["noise"])
    pairs = result.comparisons.query("metric == 'c_index' and a == 'planted' and b == 'half'")
    mean = np.average(pairs.difference, weights=result.matrix("c_index", "events").loc["half"])
    assert rows.behind_leader["half"] == pytest.approx(mean, abs=1e-12)
    assert list(rows.p_leader) == list(rows.p_best)
    assert rows.behind_leader["planted"] == 0


def test_a_reference_takes_the_leaders_place():
    rows = board(harness.sweep(signatures=SIGNATURES, cohorts=three_cohorts(), reference="half"))
    assert set(rows.leader) == {"half"}
    assert rows.behind_leader["planted"] < 0 < rows.behind_leader["noise"]


def test_training_cohorts_stay_out_and_two_cohorts_predict_nothing():
    trained = signature(trained_on=["c2"])
    row = board(harness.sweep(signatures=trained, cohorts=three_cohorts())).iloc[0]
    assert (row.pooled_cohorts, row.n) == ("c1; c0", 220)
    assert np.isnan([row.re_estimate, row.pi_low, row.tau2]).all()
    row = board(harness.sweep(signatures=trained, cohorts=three_cohorts()[2])).iloc[0]
    assert np.isnan([row.estimate, row["rank"]]).all()
    assert "trained on" in row.reason


def test_of_cohorts_that_share_patients_each_signature_keeps_its_largest():
    large, small = cohort("large", 1, n=200, genes=3), cohort("small", shares_patients_with="large")
    rows = board(harness.sweep(signatures=SIGNATURES, cohorts=[small, large]))
    assert rows.pooled_cohorts.to_dict() == {"planted": "large", "half": "large", "noise": "small"}
    assert "shares no cohort" in rows.reason["noise"]


def test_pools_keep_cancers_and_outcomes_apart_and_rank_no_stranger():
    def ending(name):
        return {name: {"time": "time", "event": "event", "unit": "years"}}

    cohorts = [
        cohort("a", 0),
        cohort("b", 1, endpoints=ending("dss")),
        cohort("c", 2, endpoints=ending("rfs")),
        cohort("d", 3, cancer="lung"),
    ]
    rows = board(harness.sweep(signatures=signature(cancer="simulated"), cohorts=cohorts))
    assert rows[["cancer", "outcome", "cohorts"]].values.tolist() == [
        ["lung", "death", 1], ["simulated", "death", 2], ["simulated", "recurrence", 1],
    ]  # fmt: skip
    assert list(rows["rank"].notna()) == [False, True, True]


def test_a_sweep_too_large_to_hold_gives_the_same_tables(monkeypatch):
    expression, clinical = frames(7)
    clinical["age"] = clinical["age"].mask(clinical.index % 5 == 0)
    settings = {
        "signatures": [*SIGNATURES, "age"],
        "cohorts": [*three_cohorts(), cohort_of("gaps", expression, clinical)],
    }
    held = harness.sweep(**settings)
    monkeypatch.setattr("harness.commands.run.analysis.MOST_SCORES_IN_MEMORY", 0)
    stored = harness.sweep(**settings)
    for table in ("leaderboard", "yardsticks", "scores"):
        assert len(getattr(held, table))
        pd.testing.assert_frame_equal(
            getattr(held, table), getattr(stored, table), check_exact=True
        )
