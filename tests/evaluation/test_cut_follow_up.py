"""``censor_at`` equals a table that was cut beforehand, and leaves earlier horizons alone."""

import numpy as np
import pandas as pd
import pytest

import harness
from harness import stats
from harness.cli import main
from harness.errors import InputError
from tests import simulated
from tests.simulated import cell, cohort_of, signature

NUMBERS = ["estimate", "se", "ci_low", "ci_high", "p"]


def sweep(cut_by_hand=False, **settings):
    """Times are in half years, so events and censorings lie at the cut itself."""
    expression, clinical = simulated.frames(n=200)
    clinical["time"] = np.ceil(clinical["time"] * 2) / 2
    assert set(clinical["event"][clinical["time"] == 3]) == {0, 1}
    if cut_by_hand:
        clinical.loc[clinical["time"] > 3, ["time", "event"]] = 3, 0
    signatures = [signature(), signature("other", risk=["SIM0", "SIM4"])]
    cohorts = [cohort_of("sim", expression, clinical)]
    return harness.sweep(signatures=signatures, cohorts=cohorts, random_sets=0, **settings)


def numbers(result, *metrics):
    return result.cells.loc[result.cells["metric"].isin(metrics), NUMBERS].reset_index(drop=True)


def test_every_metric_is_that_of_a_table_cut_by_hand():
    cut, by_hand = sweep(censor_at=3, horizons=[1, 2]), sweep(True, horizons=[1, 2])
    pd.testing.assert_frame_equal(cut.cells, by_hand.cells, rtol=1e-10)
    assert cut.scores["time"].max() == cut.run["cohorts"]["sim"]["longest_follow_up_years"] == 3
    assert "censored at 3 years" in cut.methods


def test_a_horizon_at_the_cut_is_that_of_the_whole_follow_up_and_a_later_one_is_empty():
    cut, whole = sweep(censor_at=3, horizons=[1, 3, 5]), sweep(horizons=[1, 3])
    same = ("auc_1y", "auc_3y", "c_uno", "rmst_diff")
    pd.testing.assert_frame_equal(numbers(cut, *same), numbers(whole, *same), rtol=1e-10)
    tests = [each.comparisons.set_index("metric").loc["auc_3y", "se"] for each in (cut, whole)]
    assert tests[0] == pytest.approx(tests[1], rel=1e-10)
    late = cell(cut, "auc_5y", "planted")
    assert np.isnan(late.estimate)
    assert "cut at 3 years" in late.reason
    assert "Uno's C was taken up to 3 years" in cut.methods


def test_a_brier_score_and_a_curve_at_the_cut_are_those_of_the_whole_follow_up():
    time, event = np.array([1, 2, 3, 3, 4, 5, 6.0]), np.array([1, 0, 1, 0, 1, 0, 1])
    cut = stats.FollowUp(np.minimum(time, 3), event * (time <= 3), cut=time > 3)
    whole, risk = stats.FollowUp(time, event), np.linspace(0.9, 0.1, 7)
    assert stats.brier(cut, risk, 3).se == pytest.approx(stats.brier(whole, risk, 3).se)
    assert stats.kaplan_meier(cut).at(3) == stats.kaplan_meier(whole).at(3)
    assert stats.kaplan_meier(cut).times.max() == 3


def test_a_baseline_keeps_the_cut(tmp_path):
    simulated.write_workspace(tmp_path)
    words = [f"workspace={tmp_path}", "cancer=simulated", "signatures=sim_*", "random_sets=0"]
    assert main(["baseline", *words, "censor_at=3"]) == 0
    assert main(["check", f"workspace={tmp_path}"]) == 0
    assert main([*words, "report=false", f"out={tmp_path / 'whole'}"]) == 0
    assert main(["check", f"workspace={tmp_path}", f"against={tmp_path / 'whole'}"]) == 1


@pytest.mark.parametrize(
    "guess", ["max_follow_up_days", "max_follow_up", "truncate", "max_time", "censor", "tau"]
)
def test_a_guess_leads_to_the_cut(guess, capsys):
    assert main([f"{guess}=5"]) == 2
    assert "censor_at" in capsys.readouterr().err
    with pytest.raises((InputError, TypeError), match="censor_at"):
        harness.sweep(**{guess: 5})


def test_a_least_follow_up_of_one_day_is_named_in_the_singular():
    expression, clinical = simulated.frames()
    clinical.loc[0, "time"] = 0.001
    for keys, settings in (({"min_follow_up_days": 1}, {}), ({}, {"min_follow_up_days": 1})):
        own = cohort_of("sim", expression, clinical, **keys)
        run = harness.sweep(signatures=signature(), cohorts=own, random_sets=0, **settings).run
        assert run["cohorts"]["sim"]["flow"] == {"patients followed for under 1 day": 1}
