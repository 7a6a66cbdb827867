import json
from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from lifelines import KaplanMeierFitter
from lifelines.utils import restricted_mean_survival_time

from harness import InputError, stats
from tests.shared import REFERENCE, needs_shared
from tests.stats.oracles import assert_close, simulate


def test_worked_case():
    """High: 3/4 from 1 and 3/8 from 3. Low: 2/3 from 2. The horizon is 4."""
    follow_up = stats.FollowUp([1, 1, 3, 5, 2, 4, 6], [1, 0, 1, 1, 1, 1, 0])
    found = stats.rmst_difference(follow_up, [1, 1, 1, 1, 0, 0, 0], 4)
    high, low = 1 + 2 * 3 / 4 + 3 / 8, 2 + 2 * 2 / 3
    se = np.sqrt((high - 1) ** 2 / (4 * 3) + (3 / 8) ** 2 / (2 * 1) + (low - 2) ** 2 / (3 * 2))
    p = stats.two_sided_p((high - low) / se)
    assert_close(astuple(found), [high - low, se, p, high, low, False])


@pytest.mark.parametrize("ties", [True, False])
def test_against_lifelines(ties):
    cohort = simulate(0, n=200, strata=2, ties=ties)
    splits = stats.above_median(cohort.scores)
    follow_up = stats.FollowUp(cohort.time, cohort.event, cohort.strata)
    found = stats.rmst_difference(follow_up, splits, 5)
    for row, high in enumerate(splits):
        fits = [KaplanMeierFitter().fit(cohort.time[g], cohort.event[g]) for g in (high, ~high)]
        theirs = [restricted_mean_survival_time(fit, 5) for fit in fits]
        assert_close([found.high[row], found.low[row]], theirs, 1e-9)
        assert stats.rmst_difference(follow_up, high, 5).se == found.se[row]


@needs_shared
@pytest.mark.parametrize("name", ["pbc", "mgus2"])
def test_against_the_reference(name):
    table = pd.read_csv(REFERENCE / "competing" / name / "input.csv")
    r = json.loads((REFERENCE / "competing" / name / "expected.json").read_text())
    follow_up = stats.FollowUp(table.time, table.status > 0)
    found = stats.rmst_difference(follow_up, stats.above_median(table.score_a), r["horizons"][-1])
    expected = [r["rmst"][key] for key in ("high", "low", "se")]
    assert_close([found.high, found.low, found.se], expected, 1e-10)


@pytest.mark.parametrize(
    ("last_events", "horizon", "extrapolated"),
    [
        ([0, 0], 3, True),
        ([1, 0], 3, True),
        ([1, 1], 3, False),  # the curve has reached zero
        ([0, 0], 2, False),
        ([0, 0], 2 + 1e-12, False),
    ],
)
def test_follow_up_that_ends_before_the_horizon(last_events, horizon, extrapolated):
    follow_up = stats.FollowUp([1, 2, 2, 1, 9], [1, *last_events, 1, 0])
    found = stats.rmst_difference(follow_up, [[1, 1, 1, 0, 0], [0, 0, 0, 1, 1]], horizon)
    assert found.extrapolated.tolist() == [extrapolated] * 2
    assert found.difference[0] == -found.difference[1]


def test_without_a_group_or_an_event():
    follow_up = stats.FollowUp([1, 2, 3, 4], [0, 0, 1, 1])
    found = stats.rmst_difference(follow_up, [[0, 0, 0, 0], [1, 1, 1, 1], [1, 0, 1, 0]], 2.5)
    assert_close([found.difference, found.se], [[np.nan, np.nan, 0]] * 2)
    assert np.isnan(found.p).all()
    assert not found.extrapolated.any()
    assert stats.rmst_difference(follow_up, [1, 0, 1, 0], 0.5).high == 0.5


@pytest.mark.parametrize(
    ("high", "horizon", "message"),
    [([0.2, 1], 1, "above_median"), ([0, 1], np.inf, "finite"), ([0, 1], -1, "0 or later")],
)
@pytest.mark.parametrize("difference", [stats.rmst_difference, stats.time_free_difference])
def test_bad_input(difference, high, horizon, message):
    with pytest.raises(InputError, match=message):
        difference(stats.FollowUp([1, 2], [1, 1]), high, horizon)
