"""Every discovery meets the published signatures, on patients whom it did not see."""

import numpy as np
import pytest

import harness
from harness import stats
from harness.commands.discover.report.answer import answer
from harness.errors import InputError
from tests.commands.discover.simulated import QUICK
from tests.simulated import PLANTED, cohort, frames, signature, write_signature, write_workspace
from tests.stats.oracles import assert_close

FORWARD = QUICK | {"select": "forward"}


@pytest.fixture
def workspace(tmp_path):
    write_signature(tmp_path, "sim_insider", genes=PLANTED, trained_on=["sim_one"])
    write_signature(tmp_path, "sim_elsewhere", genes=PLANTED, cancer="lung")
    write_signature(tmp_path, "sim_unmeasured", genes={"ABSENT": 1})
    return write_workspace(tmp_path)


def test_on_the_test_set_by_hand(workspace):
    result = harness.discover(workspace=workspace, cohorts="sim_one", holdout="random", **FORWARD)
    rivals, test = result.rivals.set_index("signature"), result.patients.query("set == 'test'")
    noise = [1, 1, -1] @ stats.standardize(frames(1)[0][3:6].to_numpy())
    theirs = noise[frames(1)[0].columns.get_indexer(test["sample"])]
    c = stats.harrell_c(stats.FollowUp(test.time, test.event), [test.score, theirs])
    paired, row = stats.paired_differences(c, 0, np.array([1])), rivals.loc["sim_noise"]
    assert (row.basis, row.n) == ("test", len(test))
    assert_close([row.c_discovered, row.c_index], c.estimate)
    assert_close([row.difference, row.p], [paired.difference[0], paired.p[0]])
    contestants = rivals.query("role == 'contestant'").dropna(subset="p")
    assert_close(contestants.p_holm, stats.holm(contestants.p.to_numpy()))
    assert "sim_elsewhere" not in rivals.index
    assert rivals.role["stage"] == "yardstick"
    assert rivals.reason.notna()["sim_unmeasured"]
    groups = result.risk_groups.set_index("patients")
    follow_up, is_high = stats.FollowUp(test.time, test.event), (test.group == "high").to_numpy()
    assert_close(groups.p["test"], stats.logrank(follow_up, is_high).p)
    assert_close(groups.hr["test"], np.exp(stats.cox(follow_up, is_high * 1.0).coef[0]), 1e-8)
    assert "log-rank p" in result.plot.kaplan_meier("test").to_json()


def test_in_the_folds_and_what_a_rivals_training_means(workspace):
    folds = {"cross_validate": {"folds": 3, "repeats": 1}}
    result = harness.discover(workspace=workspace, cohorts="sim_one", **FORWARD | folds)
    row, patients = result.rivals.set_index("signature").loc["sim_insider"], result.patients
    truth = list(PLANTED.values()) @ frames(1)[0][patients["sample"]][:2].to_numpy()
    within = stats.FollowUp(patients.time, patients.event, patients.fold)
    assert_close(row.c_index, stats.harrell_c(within, truth).estimate)
    assert_close(row.c_discovered, result.performance.c_cross_validated[0])
    assert row.overlap == "training"
    [line] = [line for line in answer(result.record) if "sim_insider" in line]
    assert "beating it is telling, and trailing it is not" in line


def test_named_rivals_are_used_and_the_yardsticks_stay(workspace):
    settings = {"workspace": workspace, "cohorts": "sim_one", **FORWARD}
    result = harness.discover(signatures="sim_elsewhere", **settings)
    assert list(result.rivals.query("role != 'yardstick'").signature) == ["sim_elsewhere"]
    assert "age" in set(result.rivals.signature)
    assert result.rivals.p.isna().all()  # nobody was held out
    with pytest.raises(InputError, match="sim_planted"):
        harness.discover(signatures="sim_plantde", **settings)


def test_a_copy_of_a_built_in_signature_is_one_rival(tmp_path):
    genes = {"HOXB13": 1, "IL17RB": -1}
    write_signature(tmp_path, "ma2008_mine", cancer="breast", standardize=True, genes=genes)
    training, validation = (cohort(f"sim{seed}", seed, cancer="breast") for seed in (1, 2))
    settings = {"workspace": tmp_path, "signatures": "ma2008*", "random_sets": 0, **FORWARD}
    result = harness.discover(cohorts=training, validate_on=validation, **settings)
    for table in (result.rivals, result.cells):
        rivals = {id_ for id_ in table.signature if id_.startswith("ma2008")}
        assert rivals == {"ma2008_mine", "ma2008_mgi"}
    assert sum("ma2008_hoxb13_il17br (ma2008_mine)" in note for note in result.run["notes"]) == 1


def test_a_rival_has_its_authors_name_without_a_validation():
    rival = signature("r1", source={"author": "Simulated", "year": 2004})
    result = harness.discover(cohorts=cohort(), signatures=rival, holdout="random", **FORWARD)
    assert "Simulated 2004" in result.answer
    assert "Simulated 2004" in result.plot.rivals().to_json()


def test_hundreds_of_rivals_make_a_short_answer_and_hide_no_significant_test():
    rng = np.random.default_rng(0)
    many = [
        signature(f"r{i}", genes={f"SIM{gene}": 1 for gene in rng.integers(30, size=3)})
        for i in range(300)
    ]
    result = harness.discover(cohorts=cohort(), signatures=many, holdout="random", **FORWARD)
    assert result.rivals.query("role == 'contestant'").p.count() == 300
    contestants, drawn = result.rivals.query("role == 'contestant'"), result.plot.rivals().to_json()
    expected = {*contestants.signature[:6], *contestants.query("p_holm < 0.05").signature}
    assert 6 < len(expected) < 300
    assert {id_ for id_ in contestants.signature if f'"{id_}"' in drawn} == expected
    assert len(" ".join(answer(result.record))) < 900


def test_the_answer_names_a_rival_alike_in_training_and_in_validation(workspace):
    source = {"author": "Smith", "year": 2004}
    write_signature(workspace, "sim_rival", genes=PLANTED, source=source, trained_on=["GSE1"])
    settings = {"signatures": "sim_rival", "validate_on": "sim_two", "random_sets": 0}
    given = {
        "workspace": workspace,
        "cohorts": "sim_one",
        "screen": {"top": 1},
        "holdout": "random",
    }
    result = harness.discover(**given, **settings, **FORWARD)
    training, validation = result.answer.split("In the validation cohorts")
    assert "Smith 2004" in training
    assert "Smith 2004" in validation
    assert "sim_rival" not in result.answer
