"""``check`` across the two editions of the rules, and with a reference that is a file."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import harness
from harness.errors import InputError
from tests import stored_runs
from tests.shared import ROOT
from tests.simulated import PLANTED, frames, write_cohort, write_signature

FIRST = ROOT / "tests/stored/format1"
SIM = {"signatures": "sim_*", "cohorts": "sim_*", "horizons": [2], "random_sets": 0}
BASELINE = Path("results/baseline.csv")


@pytest.fixture
def as_stored(tmp_path, monkeypatch):
    """The workspace behind the first release's stored sweep, with that sweep in ``old``."""
    stored_runs.write_workspace(tmp_path)
    shutil.copytree(FIRST / "commands/run", tmp_path / "old")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit(path, query, column, value):
    table = pd.read_csv(path, float_precision="round_trip")
    assert table.eval(query).any()
    table.loc[table.eval(query), column] = value
    table.to_csv(path, index=False)


def failures(checked):
    assert not checked.passed
    return checked.findings.query("status in ['drifted', 'lost']")


def as_of_the_first_rules():
    """Take from today's baseline what the first release did not record."""
    table = pd.read_csv(BASELINE, dtype=str)
    table = table.query("metric != 'rules' and kind not in ['year', 'released', 'copies']")
    table = table.assign(p=table.p.where(table.kind == "cell"))
    table.drop(columns=["p_best", "rank_low", "rank_high"]).to_csv(BASELINE, index=False)


def test_what_only_the_rules_changed_is_listed_and_passes(run, as_stored):
    done = run("check", "baseline=old")
    assert done.code == 0
    assert "Changed only by this release's rules" in done.out
    assert "| independent | unknown |" in Path("results/check/check.md").read_text("utf-8")
    listed = harness.check(baseline="old").findings.query("status == 'new rules'")
    assert set(listed.column) == {"overlap", "rank", "behind_leader", "p_leader"}


def test_the_recorded_adjust_is_used_and_a_run_with_auto_can_be_compared(as_stored):
    shutil.rmtree("cohorts/sim_two")
    for id_ in ("partial", "absent", "fitted"):
        Path(f"signatures/sim_{id_}.yaml").unlink()
    harness.sweep(**SIM | {"random_sets": 9}, out="new", report=False)
    for old in (FIRST / "baseline.csv", FIRST / "result"):
        again, beside = harness.check(baseline=old), harness.check(baseline=old, against="new")
        assert (again.passed, beside.passed) == (True, True)
        assert "hr_adjusted" not in set(again.findings.metric)
        assert "hr_adjusted" in set(beside.findings.metric)


@pytest.mark.parametrize(
    ("table", "column"),
    [("cells", "estimate"), ("cells", "p"), ("leaderboard", "estimate"), ("leaderboard", "ci_low")],
)
def test_a_number_that_no_rule_changes_still_fails(as_stored, table, column):
    edit(f"old/{table}.csv", "signature == 'sim_noise' and metric == 'c_index'", column, 0.123)
    found = failures(harness.check(baseline="old"))
    assert set(zip(found.signature, found.column, strict=True)) == {("sim_noise", column)}
    assert "stangene is gone" in found.cause.iloc[0]


def test_an_edited_training_or_accession_is_not_put_down_to_the_rules(as_stored):
    write_signature(as_stored, "sim_planted", genes=PLANTED, trained_on=["sim_two"])
    causes = set(failures(harness.check(baseline="old")).cause)
    assert causes == {"the signature file of sim_planted changed"}
    write_signature(as_stored, "sim_planted", genes=PLANTED)
    write_cohort(as_stored, "sim_two", seed=2, n=40, genes=40, shares_patients_with=["sim_one"])
    assert "overlaps of sim_two" in "".join(failures(harness.check(baseline="old")).cause)
    write_cohort(as_stored, "sim_two", seed=2, n=40, genes=40, accession="GSE1")
    write_cohort(as_stored, "sim_one", seed=1, n=60, genes=1000, accession="GSE1")
    assert "training" in set(failures(harness.check(baseline="old")).new)


def test_a_pool_that_loses_a_suspected_cohort_passes(workspace):
    write_cohort(workspace, "sim_one", seed=1, accession="TCGA-KIRC")
    write_signature(
        workspace, "sim_half", genes={"SIM0": 1}, trained_on=None, source={"year": 2005}
    )
    harness.baseline(**SIM, adjust="none")
    as_of_the_first_rules()
    write_signature(workspace, "sim_half", genes={"SIM0": 1}, trained_on=None)
    checked = harness.check()
    assert checked.passed
    assert {"suspected", "sim_two"} <= set(checked.findings.new)


def test_copies_that_only_todays_rules_find_pass(workspace, monkeypatch):
    folder = write_cohort(workspace, "sim_two", seed=1)
    (frames(1)[0].rank() / 3).to_csv(folder / "expression.tsv", sep="\t")
    write_signature(workspace, "sim_half", genes={"SIM0": 1}, trained_on=["sim_one"])
    with monkeypatch.context() as first_release:
        first_release.setattr("harness.evaluation.overlap.find_copies", lambda cohorts: [])
        harness.baseline(**SIM, adjust="none")
    assert not harness.check().passed
    as_of_the_first_rules()
    checked = harness.check()
    assert checked.passed
    assert {"training", "sim_one"} <= set(checked.findings.new)


@pytest.mark.parametrize(
    ("kind", "column", "value"),
    [
        ("pool", "rank", 9),
        ("pool", "p", 0.5),
        ("pool", "p_best", 0.5),
        ("pool", "rank_high", 9),
        ("cell", "value", "independent"),
    ],
)
def test_under_one_edition_a_changed_verdict_fails(workspace, kind, column, value):
    harness.baseline(**SIM)
    edit(
        BASELINE,
        f"kind == '{kind}' and signature == 'sim_half' and metric == 'c_index'",
        column,
        value,
    )
    found = failures(harness.check())
    assert set(found.column) == {"overlap" if column == "value" else column}
    assert set(found.cause) == {"no input changed, so code or a dependency did"}


@pytest.mark.parametrize(
    ("year", "released", "cause"),
    [
        (2010, 2011, "the key released of sim_one changed"),
        (2010, None, "the key released of sim_one changed"),
        (2011, 2012, "the source.year of sim_half changed"),
    ],
)
def test_a_changed_year_is_named(workspace, year, released, cause):
    def write(year, released):
        write_signature(workspace, "sim_half", genes={"SIM0": 1}, source={"year": year})
        write_cohort(workspace, "sim_one", seed=1, released=released)

    write(2010, 2012)
    harness.baseline(**SIM)
    write(year, released)
    assert set(failures(harness.check()).cause) == {cause}


def test_an_excuse_covers_a_trained_on_that_names_nothing_without_the_cohort(workspace):
    write_cohort(workspace, "sim_one", seed=1, accession="GSE1")
    write_signature(workspace, "sim_half", genes={"SIM0": 1}, trained_on=["sim_two"])
    harness.baseline(**SIM)
    shutil.rmtree("cohorts/sim_two")
    assert harness.check(allow_missing="sim_two").passed


def test_a_baseline_in_another_encoding_is_refused_and_can_be_recorded_again(workspace):
    harness.baseline(**SIM)
    BASELINE.write_bytes(BASELINE.read_bytes().replace(b"sim_half", "sim_hälf".encode("cp1252")))
    with pytest.raises(InputError, match="not UTF-8"):
        harness.check()
    harness.baseline(**SIM)
    assert harness.check().passed


@pytest.fixture
def mine(workspace):
    """A signature's file that is in no catalogue."""
    path = write_signature(workspace, "mine", genes={"SIM0": 1, "SIM1": -1})
    return path.rename(workspace / "mine.yaml")


def test_a_reference_may_be_a_file(run, mine):
    words = ("signatures=sim_*", "cohorts=sim_*", "horizons=[2]", "random_sets=0", "report=false")
    assert run(*words, "reference=mine.yaml", "out=typed").code == 0
    expected = harness.sweep(**SIM | {"signatures": [str(mine), "sim_*"]}, reference="mine")
    assert set(expected.leaderboard.leader.dropna()) == {"mine"}
    for found in (harness.load("typed"), harness.sweep(**SIM, reference=mine)):
        pd.testing.assert_frame_equal(found.leaderboard, expected.leaderboard)
        assert found.answer == expected.answer


def test_a_references_file_must_exist_and_not_take_anothers_id(run, mine):
    shutil.copy(mine, "sim_half.yaml")
    for name, message in [("absent.yaml", "absent.yaml"), ("sim_half.yaml", "has the id sim_half")]:
        done = run("signatures=sim_*", "cohorts=sim_*", f"reference={name}")
        assert done.code == 2
        assert message in done.err
    same = harness.sweep(**SIM, reference="signatures/sim_half.yaml")
    assert len(same.run["signatures"]) == 3


def test_a_references_file_moves_with_the_workspace(workspace, mine):
    harness.baseline(**SIM, reference=mine)
    assert str(workspace) not in BASELINE.read_text()
    moved = shutil.copytree(workspace, workspace.parent / "moved")
    mine.unlink()
    assert harness.check(workspace=moved).findings.empty
    edit(moved / BASELINE, "kind == 'pool' and metric == 'c_index'", "p_leader", 0.5)
    assert "code or a dependency" in failures(harness.check(workspace=moved)).cause.iloc[0]
    assert set(failures(harness.check()).signature) == {"mine"}
