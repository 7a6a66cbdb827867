import shutil
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

import harness
from tests.shared import ROOT
from tests.simulated import PLANTED, write_cohort, write_signature

SIM = ("signatures=sim_*", "cohorts=sim_*")
BASELINE = Path("results/baseline.csv")


@pytest.fixture(autouse=True)
def recorded(run, workspace):
    assert run("baseline", *SIM, "horizons=[2]", "adjust=age").code == 0


def everything_said(done):
    root = ElementTree.parse("results/check/check.xml").getroot()
    failed = [ElementTree.tostring(c, "unicode") for c in root.iterfind(".//testcase[failure]")]
    return done.out + Path("results/check/check.md").read_text() + "".join(failed)


def edit_baseline(query, column, change):
    table = pd.read_csv(BASELINE)
    table.loc[table.eval(query), column] += change
    table.to_csv(BASELINE, index=False)


def test_the_file_is_stable_and_holds_no_patient_or_place(run, workspace):
    text = BASELINE.read_text()
    assert text.splitlines()[1].startswith("format,,,,,1,")
    assert "S1_0" not in text
    assert str(workspace) not in text
    run("baseline", *SIM, "horizons=[2]", "adjust=age", "jobs=1")
    assert BASELINE.read_text() == text


def test_an_unchanged_workspace_passes_anywhere_with_any_jobs(run, workspace):
    moved = shutil.copytree(workspace, workspace.parent / "moved")
    shutil.rmtree(workspace / "cohorts")
    write_signature(moved, "sim_planted", title="Only the title is new", genes=PLANTED)
    for jobs in (1, 3):
        done = run("check", f"workspace={moved}", f"jobs={jobs}", "tolerance=0")
        assert (done.code, done.err) == (0, "")
    suite = ElementTree.parse(moved / "results/check/check.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("9", "0")


def test_a_changed_weight_names_that_signature_and_no_other(run, workspace):
    write_signature(workspace, "sim_planted", genes=PLANTED | {"SIM0": -0.8})  # first to last
    done = run("check")
    assert done.code == 1
    said = everything_said(done)
    assert "the signature file of sim_planted changed" in said
    assert not any(other in said for other in ("sim_half", "sim_noise", "cohort data", "code"))
    old = pd.read_csv(BASELINE).query("signature == 'sim_planted' and metric == 'c_index'")
    assert f"{old.estimate.iloc[0]:.9g}" in said


def test_changed_data_names_that_cohort(run, workspace):
    write_cohort(workspace, "sim_two", seed=3)
    said = everything_said(run("check"))
    assert "the cohort data of sim_two changed" in said
    assert not any(other in said for other in ("sim_one", "signature file", "code"))


@pytest.mark.parametrize(
    ("kind", "column"), [("cell", "estimate"), ("cell", "p"), ("pool", "ci_low"), ("pool", "rank")]
)
def test_a_move_without_a_changed_input_is_the_codes(run, kind, column):
    edit_baseline(f"kind == '{kind}' and signature == 'sim_half' and metric == 'c_uno'", column, 1)
    done = run("check")
    assert done.code == 1
    assert "code or a dependency" in done.out


def test_a_setting_that_is_newer_than_the_baseline_is_not_blamed(run):
    pd.read_csv(BASELINE).query("metric != 'split'").to_csv(BASELINE, index=False)
    edit_baseline("kind == 'cell' and metric == 'c_uno'", "estimate", 1)
    assert "code or a dependency" in run("check").out


def test_a_tolerance_can_be_set_for_each_metric(run):
    edit_baseline("metric == 'auc_2y'", "estimate", 1e-4)
    for passing in ("tolerance=1e-3", "tolerance={auc_2y:1e-3}", "tolerance.auc_*=1e-3"):
        assert run("check", passing).code == 0
    assert run("check", "tolerance={c_index:1e-3}").code == 1
    assert "did you mean c_index" in run("check", "tolerance={cindex:1}").err


def test_new_cells_are_listed_and_pass_though_they_move_ranks_and_pools(run, workspace):
    write_signature(workspace, "sim_new", genes={"SIM0": 1})
    write_cohort(workspace, "sim_three", seed=3)
    done = run("check")
    assert done.code == 0
    assert "sim_new on sim_one" in done.out
    assert "sim_half on sim_three" in done.out


def test_a_lost_signature_fails_even_if_it_was_named(run, workspace):
    run("baseline", "signatures=[sim_half,sim_noise]", "cohorts=sim_one")
    (workspace / "signatures/sim_half.yaml").unlink()
    done = run("check")
    assert done.code == 1
    assert "the signature file of sim_half is missing" in done.out
    assert "sim_noise" not in Path("results/check/check.md").read_text()
    (workspace / "signatures/sim_noise.yaml").unlink()
    assert run("check").code == 1


@pytest.mark.parametrize("gone", ["cohorts/sim_two/expression.tsv", "cohorts/sim_two/sim_two.yaml"])
def test_a_missing_cohort_fails_unless_it_is_excused_with_what_is_fitted_on_it(
    run, workspace, gone
):
    write_signature(workspace, "sim_fitted", genes=["SIM0", "SIM1"], fit_on="sim_two")
    run("baseline", *SIM)
    (workspace / gone).unlink()
    done = run("check")
    assert done.code == 1
    assert "the cohort data of sim_two is missing" in done.out
    assert run("check", "allow_missing=[sim_two]").code == 0
    assert run("check", "allow_missing=[sim_one]").code == 1


def causes(**settings):
    return set(harness.check(**settings).findings.query("status == 'lost'")["cause"])


def test_a_fit_on_cohort_that_is_not_fetched_is_the_cause_and_not_the_signature(run, workspace):
    words = ("baseline", "signatures=sim_*", "cohorts=sim_one", "random_sets=0")
    write_signature(workspace, "sim_fitted", genes={"SIM0": 1})
    run(*words, "baseline=before_it_was_fitted.csv")
    write_signature(workspace, "sim_fitted", genes=["SIM0", "SIM1"], fit_on="sim_two")
    run(*words)
    shutil.rmtree("cohorts/sim_two")
    shutil.copy(ROOT / "cohorts/mesothelioma/tcga_meso.yaml", "cohorts/sim_two.yaml")
    assert causes() == {
        "the data of the fit_on cohort sim_two has not been fetched "
        "(to get it: python -m harness fetch cohorts=sim_two)"
    }
    assert causes(baseline="before_it_was_fitted.csv") == causes()
    assert harness.check(allow_missing="sim_two").passed
    Path("cohorts/sim_two.yaml").unlink()
    write_cohort(workspace, "sim_two", seed=2)
    Path("signatures/sim_fitted.yaml").unlink()
    assert causes() == {"the signature file of sim_fitted is missing"}


def test_what_is_there_but_not_selected_is_neither_missing_nor_excused(run, workspace):
    run("baseline", *SIM, "cancer=simulated", "random_sets=0")
    write_signature(workspace, "sim_half", genes={"SIM0": 1}, cancer="breast")
    write_cohort(workspace, "sim_two", seed=2, cancer="breast")
    signature, cohort = (
        f"the recorded settings no longer select the {name}"
        for name in ("signature sim_half", "cohort sim_two")
    )
    assert causes(allow_missing="sim_two") == {signature, cohort, f"{signature}; {cohort}"}
    write_cohort(workspace, "sim_one", seed=1, cancer="breast")
    assert all(cause.startswith("nothing could be run: no cohort") for cause in causes())


def test_a_folder_that_lacks_a_signature_is_not_said_to_lack_its_file(run):
    run("signatures=[sim_planted,sim_noise]", *SIM[1:], "horizons=[2]", "report=false", "out=b")
    assert all("b lacks the signature sim_half" in cause for cause in causes(against="b"))


def test_an_excuse_covers_what_the_absent_cohort_declared_and_a_whole_cancer(run, workspace):
    write_cohort(workspace, "sim_two", seed=2, shares_patients_with=["sim_one"])
    write_signature(workspace, "sim_planted", genes=PLANTED, trained_on=["sim_two"])
    run("baseline", *SIM, "cancer=simulated")
    shutil.rmtree(workspace / "cohorts/sim_two")
    assert run("check", "allow_missing=sim_two").code == 0
    shutil.rmtree(workspace / "cohorts")
    done = run("check")
    assert (done.code, "setting" in done.out, "signature file" in done.out) == (1, False, False)
    assert run("check", "allow_missing=sim_*").code == 0


def test_a_signature_named_by_its_path_moves_with_the_workspace(run, workspace):
    run("baseline", f"signatures={workspace / 'signatures/sim_half.yaml'}", "cohorts=sim_one")
    moved = shutil.copytree(workspace, workspace.parent / "moved")
    shutil.rmtree(workspace / "signatures")
    assert run("check", f"workspace={moved}").code == 0


def test_an_empty_baseline_is_never_written(run):
    text = BASELINE.read_text()
    assert run("baseline", "signatures=paik*", "cohorts=sim_one").code == 2
    assert BASELINE.read_text() == text


def test_an_excuse_covers_neither_drift_nor_a_damaged_file(run, workspace):
    folder = write_cohort(workspace, "sim_two", seed=3)
    assert run("check", "allow_missing=sim_two").code == 1
    (folder / "clinical.tsv").write_text("sample\tage\nS3_000000\t1\n")
    done = run("check", "allow_missing=sim_two")
    assert (done.code, "the cohort data of sim_two can't be read" in done.out) == (2, True)
    text = BASELINE.read_text()
    assert run("baseline", *SIM).code == 2
    assert BASELINE.read_text() == text


def test_a_new_overlap_is_a_drift_with_its_cause(run, workspace):
    write_signature(workspace, "sim_planted", genes=PLANTED, trained_on=["sim_one"])
    assert "training" in run("check").out
    run("baseline", *SIM)
    write_cohort(workspace, "sim_two", seed=2, shares_patients_with=["sim_one"])
    assert "overlaps of sim_two changed" in run("check").out


def test_a_changed_adjuster_is_blamed_for_the_adjusted_rows(run, workspace):
    run("baseline", "signatures=sim_planted", "cohorts=sim_one", "adjust=sim_half")
    write_signature(workspace, "sim_half", genes={"SIM0": 1, "SIM2": 2})
    said = everything_said(run("check"))
    assert "the signature file of sim_half changed" in said
    assert "hr_adjusted" in said
    assert "hr_sd" not in said


def test_two_result_folders_can_be_compared(run):
    for out, split in (("a", "median"), ("b", "median"), ("c", "tertile")):
        run(*SIM, "report=false", f"split={split}", f"out={out}")
    assert run("check", "baseline=a", "against=b").code == 0
    done = run("check", "baseline=a", "against=c")
    assert done.code == 1
    assert "the setting split differs" in done.out


def test_a_bad_baseline_is_bad_input_and_no_other_file_is_overwritten(run):
    text = BASELINE.read_text()
    for changed, message in [
        (text.replace("format,,,,,1", "format,,,,,2"), "upgrade"),
        (text.replace("\ncell,", "\n<<<<<<< HEAD\ncell,", 1), "restore it"),
        ("", "restore it"),
    ]:
        BASELINE.write_text(changed)
        done = run("check")
        assert done.code == 2
        assert message in done.err
    assert "record one" in run("check", "baseline=absent.csv").err
    assert "not a baseline" in run("baseline", *SIM, "baseline=cohorts/sim_one/clinical.tsv").err
