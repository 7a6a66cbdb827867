"""The contest's numbers, by hand from the cells and the patients, and what must not move them."""

from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import norm, t

import harness
from harness import stats
from harness.evaluation import contest
from tests.evaluation.test_ranking import linear_map
from tests.shared import WORKSPACE, needs_shared
from tests.simulated import cohort, cohort_of, frames, signature
from tests.stats.oracles import concordance, pair_weights

Z = norm.ppf(0.975)
PROLIFERATION = "venet2011_metapcna"
SIZES = {"c0": (70, 30), "c1": (90, 30), "c2": (120, 12), "c3": (60, 30)}
# In the order of their ids. "gaps" can't be scored on c2, and "trained" is not pooled on c1.
CONTESTANTS = [
    signature("gaps", genes={"SIM0": 1, "SIM20": 1}),
    signature("half", genes={"SIM0": 1, "SIM2": 1}),
    signature("noise", genes={"SIM3": 1}),
    signature("one", genes={"SIM0": 1}),
    signature("planted"),
    signature("trained", genes={"SIM1": -1, "SIM0": 0.3}, trained_on=["c1"]),
]
IDS = [each.id for each in CONTESTANTS]
STRANGERS = [signature(f"lung{i}", genes={"SIM0": 2, "SIM1": -i}, cancer="lung") for i in range(3)]
EVERYONE = [*CONTESTANTS, "age", "stage"]


def tables_of(id_):
    expression, clinical = frames(int(id_[1]), *SIZES[id_])
    return expression, clinical.assign(age=clinical.age.where(clinical.index >= 5))


def sweep(signatures=EVERYONE, **settings):
    cohorts = [cohort_of(id_, *tables_of(id_)) for id_ in SIZES]
    settings = {"cohorts": cohorts, "random_sets": 0, "horizons": [3]} | settings
    return harness.sweep(signatures=signatures, **settings)


def board(result, metric="c_index"):
    return result.leaderboard[result.leaderboard.metric == metric].set_index("signature")


def holm(p):
    rising = p.dropna().sort_values()
    return (rising * np.arange(len(rising), 0, -1)).cummax().clip(upper=1).reindex(p.index)


def head_to_head(result, a, b, metric="c_index"):
    """Pool the rows of comparisons.csv by events, where neither was trained."""
    tests = result.comparisons.query("metric == @metric and a in [@a, @b] and b in [@a, @b]")
    tests = tests.dropna(subset="p")
    if "trained" in (a, b):
        tests = tests[tests.cohort != "c1"]
    y, se = np.where(tests.a == a, 1, -1) * tests.difference.to_numpy(), tests.se.to_numpy()
    events = np.array([tables_of(id_)[1].event.sum() for id_ in tests.cohort])
    mean, error = np.average(y, weights=events), np.linalg.norm(events * se) / events.sum()
    random = stats.pool_random(y, se)
    spread = [random.ci_low, random.ci_high, random.i2] if len(y) >= 3 else [np.nan] * 3
    test = [mean, mean - Z * error, mean + Z * error, 2 * norm.sf(abs(mean) / error)]
    return [*test, *spread, len(y), (y > 0).sum()]


@pytest.fixture(scope="module")
def result():
    return sweep()


@pytest.fixture(scope="module")
def by_hand(result):
    """The contestants' effects, their covariance and their events, from a count of all pairs."""
    present = result.matrix("c_index", "pooled").loc[IDS].to_numpy(bool)
    events = np.array([tables_of(id_)[1].event.sum() for id_ in SIZES])
    parts, effects, covariance = linear_map(present, events), 0, 0
    for column, id_ in enumerate(SIZES):
        clinical = tables_of(id_)[1]
        follow_up = {"time": clinical.time.to_numpy(), "event": clinical.event.to_numpy(bool)}
        weights = pair_weights(SimpleNamespace(**follow_up, strata=np.zeros(len(clinical))))
        scores = result.scores.set_index(["cohort", "signature", "sample"]).score.sort_index()
        influence = 0
        for row in np.flatnonzero(present[:, column]):
            c, own = concordance(weights, scores[id_, IDS[row]][clinical["sample"]].to_numpy())
            effects += parts[:, row, column] * logit(c)
            influence += np.outer(parts[:, row, column], own / (c * (1 - c)))
        covariance += influence @ influence.T
    assert (~present).sum() == 2
    return effects, covariance, present @ events - 1


def test_ranks_follow_the_least_squares_effects(result, by_hand):
    rows, effects = board(result).loc[IDS], by_hand[0]
    np.testing.assert_allclose(rows.fair_estimate, expit(effects), atol=1e-12)
    assert list(rows["rank"]) == list(pd.Series(-effects).rank())


def test_the_standings_rest_on_the_covariance_of_each_patients_influence(by_hand, monkeypatch):
    calls, standings = [], stats.standings
    monkeypatch.setattr(stats, "standings", lambda *given: calls.append(given) or standings(*given))
    # One thread, so that the first call is that of Harrell's C.
    rows, expected = board(sweep(seed=7, jobs=1)).loc[IDS], standings(*by_hand, seed=7)
    for given, by_count in zip(calls[0], by_hand, strict=False):
        np.testing.assert_allclose(given, by_count, atol=1e-12)
    for name in ("p_best", "rank_low", "rank_high"):
        np.testing.assert_allclose(rows[name], getattr(expected, name), rtol=1e-9)


def test_past_the_limit_each_is_tested_against_the_leader_alone(by_hand, monkeypatch):
    monkeypatch.setattr(contest, "MOST_CONTESTANTS_FOR_ALL_PAIRS", 5)
    rows, (effects, covariance, df) = board(sweep()).loc[IDS], by_hand
    best = effects.argmax()
    for row in set(range(6)) - {best}:
        se = np.sqrt(covariance[best, best] + covariance[row, row] - 2 * covariance[best, row])
        p = t.sf((effects[best] - effects[row]) / se, min(df[best], df[row]))
        assert rows.p_best.iloc[row] == pytest.approx(min(5 * p, 1), rel=1e-9)
    assert rows.p_best.iloc[best] == 1
    assert rows[["rank_low", "rank_high"]].isna().all(axis=None)
    assert rows.reason_code.str.contains("too_many_contestants").all()


@pytest.mark.parametrize("metric", ["c_index", "c_uno", "auc_3y"])
@pytest.mark.parametrize("reference", [None, "trained"])
def test_differences_from_the_leader_pool_the_cohorts_own(result, metric, reference):
    rows = board(sweep(reference=reference) if reference else result, metric)
    leader = reference or rows["rank"].idxmin()
    columns = ["behind_leader", "behind_low", "behind_high", "p_behind", "behind_re_low"]
    columns += ["behind_re_high", "behind_i2", "cohorts_compared", "cohorts_ahead"]
    for id_, found in rows.drop(leader)[columns].iterrows():
        expected = head_to_head(result, leader, id_, metric)
        np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-12, err_msg=id_)
    expected = rows.groupby("role").p_behind.transform(holm) if reference else rows.p_best
    np.testing.assert_allclose(rows.p_leader, expected)


@pytest.mark.parametrize("reference", [None, "half"])
def test_each_contestant_is_set_against_each_yardstick_and_proliferation(reference):
    everyone = [*EVERYONE, *STRANGERS, signature(PROLIFERATION, genes={"SIM0": 1, "SIM4": 2})]
    paired, rows = sweep(everyone), sweep(everyone, reference=reference).yardsticks
    assert set(zip(rows.signature, rows.yardstick, strict=True)) == {
        (a, b) for a in [*IDS, PROLIFERATION] for b in ("age", "stage", PROLIFERATION) if a != b
    }
    columns = ["difference", "ci_low", "ci_high", "p", "re_low", "re_high", "i2", "cohorts"]
    for _, row in rows.iterrows():
        expected = head_to_head(paired, row.signature, row.yardstick)
        found = row[[*columns, "cohorts_ahead"]].astype(float)
        np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-12)
    family = rows.yardstick.where(rows.signature != reference, "the reference's")
    np.testing.assert_allclose(rows.p_adjusted, rows.groupby(family).p.transform(holm))
    assert rows.query("signature == 'one' and yardstick == 'age'").n.item() == 340 - 4 * 5


def test_the_gain_in_c_is_pooled_by_events(result):
    cells = result.cells.query("metric == 'c_added' and signature == 'trained' and cohort != 'c1'")
    events = np.array([tables_of(id_)[1].event.sum() for id_ in cells.cohort])
    share, row = events / events.sum(), board(result, "c_added").loc["trained"]
    mean = share @ cells.estimate
    down, up = (np.linalg.norm(share * (cells[n] - cells.estimate)) for n in ("ci_low", "ci_high"))
    expected = mean, mean - down, mean + up
    assert (row.estimate, row.ci_low, row.ci_high) == pytest.approx(expected, abs=1e-12)


def test_only_contestants_are_ranked():
    rows = sweep([*EVERYONE, *STRANGERS]).leaderboard
    roles = dict.fromkeys(IDS, "contestant") | {"age": "yardstick", "stage": "yardstick"}
    assert list(rows.role) == [roles.get(id_, "other_cancer") for id_ in rows.signature]
    assert list(rows["rank"].notna()) == list(rows.role == "contestant")
    columns = ["rank_full_coverage", "fair_estimate", "p_best", "rank_low", "rank_high"]
    assert rows.query("role != 'contestant'")[columns].isna().all(axis=None)
    assert set(rows.leader.dropna()) <= set(IDS)


def test_a_contest_of_one_and_of_none():
    row = board(sweep([CONTESTANTS[0], "age"])).loc["gaps"]
    assert list(row[["rank", "p_best", "rank_low", "rank_high"]]) == [1, 1, 1, 1]
    assert board(sweep(["age", "stage"]))[["rank", "leader", "p_best"]].isna().all(axis=None)


def test_signatures_that_rank_patients_alike_share_their_standing():
    rows = board(sweep([*CONTESTANTS, signature("twin")]))
    columns = ["rank", "p_best", "rank_low", "rank_high", "behind_leader"]
    assert list(rows.loc["twin", columns]) == list(rows.loc["planted", columns])
    assert (rows["rank"]["twin"], rows.reason_code["twin"]) == (1, "same_ranking")


@pytest.mark.parametrize(
    ("events", "trained_on", "is_ranked"), [(40, [], True), (41, [], False), (41, ["wide"], True)]
)
def test_a_rank_needs_a_third_of_the_events_that_are_open_to_it(events, trained_on, is_ranked):
    def with_events(id_, seed, genes, events):
        expression, clinical = frames(seed, 80, genes)
        return cohort_of(id_, expression, clinical.assign(event=(clinical.index < events) * 1))

    cohorts = [with_events("deep", 0, 30, 20), with_events("wide", 1, 12, events)]
    rare = signature("rare", genes={"SIM20": 1}, trained_on=trained_on)
    rows = sweep([signature(), rare], cohorts=cohorts).leaderboard.query("signature == 'rare'")
    rows = rows[rows.cohorts > 0]
    assert set(rows["rank"].notna()) == {is_ranked}
    assert set(rows.reason_code.str.contains("little_tested")) == {not is_ranked}


@pytest.mark.parametrize("seed", range(4))
def test_two_on_the_same_cohorts_rank_as_they_do_head_to_head_whoever_else_runs(seed):
    rng = np.random.default_rng(seed)
    field = [
        signature(f"s{i}", genes={"SIM0": 1, f"SIM{gene}": 1.5 + rng.random() / 100})
        for i, gene in enumerate(rng.choice([2, 3, 4, 15, 16, 25, 26], 14))
    ]
    cohorts = [cohort(f"c{i}", seed + i, 40 + 50 * i, n) for i, n in enumerate([30, 30, 20, 12])]
    whole = sweep(field, cohorts=cohorts, adjust="none")
    fewer = sweep(field[:7], cohorts=cohorts, adjust="none", reference="s0")
    for metric in ("c_index", "c_uno", "auc_3y", "hr_sd"):
        before, after = (board(each, metric).dropna(subset="rank") for each in (whole, fewer))
        for _, alike in after.groupby("pooled_cohorts"):
            for a, b in combinations(alike.index, 2):
                lead = np.sign(alike["rank"][b] - alike["rank"][a])
                assert lead == np.sign(before["rank"][b] - before["rank"][a])
        for rows in (before, after) if metric != "hr_sd" else ():
            if (leader := rows.leader.iloc[0]) in rows.index:
                alike = rows[rows.pooled_cohorts == rows.pooled_cohorts[leader]]
                behind = np.sign(alike["rank"] - rows["rank"][leader])
                assert list(np.sign(alike.behind_leader.round(12))) == list(behind)


def test_in_a_near_tie_the_difference_takes_the_sign_of_the_ranks():
    """A lead where C is high counts for more on the logit scale than one where it is near 0.5."""

    def ordered(swaps):
        """Scores of 30 patients, of whose 435 pairs so many are the wrong way round."""
        left, scores = list(range(30, 0, -1)), []
        while left:
            scores.append(left.pop(at := min(swaps, len(left) - 1)))
            swaps -= at
        return np.array(scores) / 3

    def made(id_, a, b):
        expression, clinical = frames(a, 30)
        expression.loc["SIM0"], expression.loc["SIM1"] = ordered(a), ordered(b)
        return cohort_of(id_, expression, clinical.assign(time=np.arange(1, 31) / 5, event=1))

    pair = [signature("a", genes={"SIM0": 1}), signature("b", genes={"SIM1": 1})]
    rows = board(sweep(pair, cohorts=[made("high", 20, 40), made("low", 210, 180)]))
    a, b = (expit(logit(1 - np.array(swaps) / 435).mean()) for swaps in ([20, 210], [40, 180]))
    assert list(rows.index) == ["a", "b"]
    assert rows.behind_leader["b"] == pytest.approx(a - b, abs=1e-12)


KEYS = {
    "cells": ["signature", "cohort", "metric"],
    "leaderboard": ["signature", "metric"],
    "yardsticks": ["signature", "yardstick"],
    "comparisons": ["a", "b", "cohort", "metric"],
}


def rows_of(result, table, ids):
    """A table's rows about these signatures, with each pair in the order of its ids."""
    rows = getattr(result, table)
    if table == "comparisons":
        a, b = np.sort(rows[["a", "b"]], axis=1).T
        rows = rows.assign(a=a, b=b)[[*KEYS[table], "se", "p", "p_adjusted", "n"]]
    about = rows[[key for key in KEYS[table] if key in ("signature", "a", "b")]]
    return rows[about.isin(ids).all(axis=1)].sort_values(KEYS[table], ignore_index=True)


def assert_same_tables(one, other, ids):
    for table in KEYS:
        ours, theirs = rows_of(one, table, ids), rows_of(other, table, ids)
        assert len(ours)
        pd.testing.assert_frame_equal(ours, theirs, rtol=1e-9, atol=1e-12, obj=table)


@pytest.mark.parametrize(
    "settings",
    [{}, {"all_pairs_up_to": 8}, {"all_pairs_up_to": 3}, {"reference": "half"}],
    ids=str,
)
def test_other_cancers_signatures_change_no_number_of_this_ones(settings, tmp_path):
    folder = tmp_path / "signatures"
    folder.mkdir()
    for each in (*STRANGERS, *CONTESTANTS):
        keys = each.model_dump_json(exclude={"id"}, exclude_defaults=True)
        (folder / f"{each.id}.yaml").write_text(keys)
    cohorts = [cohort(f"c{seed}", seed, 70, genes) for seed, genes in enumerate([1000, 1000, 12])]
    everyone, ids = ["lung?", *IDS, "age", "stage"], [*IDS, "age", "stage"]
    settings = settings | {"workspace": tmp_path, "cohorts": cohorts, "random_sets": 19}
    whole, own = sweep(everyone, **settings), sweep(everyone, cancer="simulated", **settings)
    assert (len(whole.run["signatures"]), len(own.run["signatures"])) == (11, 8)
    assert board(own).p_random.notna().any()
    assert_same_tables(whole, own, ids)


@pytest.mark.parametrize("settings", [{}, {"all_pairs_up_to": 3}, {"reference": "half"}], ids=str)
def test_the_order_of_the_signatures_and_the_jobs_change_nothing(settings):
    everyone = [*EVERYONE, signature("twin")]
    one, other = sweep(everyone, jobs=1, **settings), sweep(everyone[::-1], jobs=3, **settings)
    assert_same_tables(one, other, [*IDS, "twin", "age", "stage"])


@needs_shared
def test_many_glioma_signatures_are_ruled_out_and_no_clinical_variable_is_ranked():
    rows = board(harness.sweep(workspace=WORKSPACE, cancer="glioma", random_sets=0))
    assert (rows.p_best < 0.05).sum() >= 15
    assert rows["rank"][["age", "grade"]].isna().all()
