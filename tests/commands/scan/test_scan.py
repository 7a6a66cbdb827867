"""Which genes, patients and cohorts a scan takes, and what it writes."""

import re

import numpy as np
import pandas as pd
import pytest

import harness
from harness import InputError
from harness.cli import main
from harness.commands.scan.page import show_scan
from tests.browser import browser, label_faults, open_report  # noqa: F401 (fixtures)
from tests.evaluation.test_competing_risks import cohort as with_competing
from tests.evaluation.test_competing_risks import table
from tests.simulated import cell, cohort, cohort_of, frames, signature, write_workspace

REAL = {"SIM0": "AURKA", "SIM1": "ERBB2", "SIM2": "TP53"}


def with_real_names(id_="sim", seed=0, names=REAL):
    expression, clinical = frames(seed)
    return cohort_of(id_, expression.rename(names), clinical)


def row_of(table, gene, **equal):
    rows = table[table["gene"] == gene]
    for column, value in equal.items():
        rows = rows[rows[column] == value]
    assert len(rows) == 1
    return rows.iloc[0]


@pytest.fixture(scope="module")
def three():
    return [cohort(f"sim{seed}", seed, n=200 - 30 * seed) for seed in range(3)]


def test_methods_tell_of_cut_follow_up_and_competing_events(three):
    assert not re.search("censored at|competing", harness.scan(cohorts=three[:1]).methods)
    methods = harness.scan(cohorts=[with_competing(table())], censor_at=3).methods
    assert "censored at 3 years" in methods
    assert "cause-specific" in methods


def test_planted_genes_are_found_in_both_directions(three):
    result = harness.scan(cohorts=three)
    assert (
        " ".join(result.scan.columns[:10])
        == "cancer outcome gene cohorts hr ci_low ci_high p fdr i2"
    )
    assert result.scan["p"].is_monotonic_increasing
    assert result.scan.loc[result.scan["fdr"] < 0.05, "gene"].tolist() == ["SIM0", "SIM1"]
    assert result.scan["cohorts_agreeing"].tolist()[:2] == [3, 3]
    assert "a higher hazard for 1 and a lower hazard for 1" in result.answer
    assert "Hartung-Knapp" in result.methods


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"adjust": "auto"},
        {"adjust": "AGE", "strata": "stage"},
        {"subset": {"age": ">=55"}, "min_follow_up_days": 100},
    ],
)
def test_a_gene_gets_the_sweeps_numbers_for_a_signature_of_it(three, settings):
    ours = harness.scan(cohorts=three, genes="SIM1", **settings)
    alone = signature(genes={"SIM1": 1}, trained_on=[])
    sweep = harness.sweep(signatures=[alone], cohorts=three, random_sets=0, **settings)
    metric = "hr_adjusted" if "adjust" in settings else "hr_sd"
    board = sweep.leaderboard.set_index("metric").loc[metric]
    theirs = board[["estimate", "ci_low", "p", "i2", "re_low"]].astype(float)
    np.testing.assert_allclose(
        ours.scan[["hr", "ci_low", "p", "i2", "re_low"]].iloc[0], theirs, 1e-6
    )
    assert (
        row_of(ours.by_cohort, "SIM1", cohort="sim2")["n"] == cell(sweep, metric, cohort="sim2").n
    )


def test_a_signature_can_be_adjusted_for(tmp_path):
    settings = {"workspace": write_workspace(tmp_path), "cohorts": "sim_one", "adjust": "sim_half"}
    ours = harness.scan(**settings)
    sweep = harness.sweep(signatures=[signature(genes={"SIM1": 1})], random_sets=0, **settings)
    assert row_of(ours.scan, "SIM1")["hr"] == pytest.approx(cell(sweep, "hr_adjusted").estimate)
    assert "for sim_half in sim_one" in ours.methods


def test_shared_patients_count_once_and_a_part_stands_in_for_what_the_whole_lacks():
    expression, clinical = frames(1)
    whole = cohort_of("whole", expression.drop("SIM29"), clinical)
    part = cohort_of("part", expression.iloc[:, :90], clinical[:90])
    result = harness.scan(cohorts=[part, whole, cohort("other", 2, n=70)])
    assert row_of(result.scan, "SIM0")[["cohorts", "n"]].tolist() == [2, 220]
    assert row_of(result.scan, "SIM29")[["cohorts", "n"]].tolist() == [2, 160]
    assert not row_of(result.by_cohort, "SIM0", cohort="part")["pooled"]
    assert result.counts.set_index("cohort")["not_measured"].to_dict() == {
        "whole": 1,
        "part": 0,
        "other": 0,
    }
    assert result.scan["re_hr"].isna().all()


def test_each_cancer_has_its_own_pool_and_fdr():
    first, second = cohort("one", 1), cohort("two", 2, cancer="another")
    both = harness.scan(cohorts=[first, second]).scan
    own = both[both["cancer"] == "another"].reset_index(drop=True)
    pd.testing.assert_frame_equal(own, harness.scan(cohorts=[second]).scan)


def test_genes_without_a_sound_fit_are_left_out_and_counted():
    expression, clinical = frames(n=100)
    expression.iloc[3, :51] = expression.iloc[4, :50] = 2
    expression.loc["SIM5"] = (20 - clinical["time"].rank(method="first") / 10).to_numpy()
    clinical["time"] = clinical["time"].rank(method="first") / 10
    expression.iloc[6, :10] = np.nan
    expression.loc["SIM7"] = clinical["age"].to_numpy() / 8
    result = harness.scan(cohorts=[cohort_of("sim", expression, clinical)], adjust="age")
    left_out = result.by_cohort.set_index("gene")["reason_code"].dropna().to_dict()
    assert left_out == {"SIM3": "at_minimum", "SIM5": "infinite_hr", "SIM7": "redundant_gene"}
    assert not set(left_out) & set(result.scan["gene"])
    counted = result.counts[["fitted", "incomplete", "at_minimum", "no_estimate"]]
    assert counted.iloc[0].tolist() == [27, 1, 1, 2]
    assert row_of(result.scan, "SIM6")["n"] == 90


def test_a_named_gene_that_cannot_be_tested_is_named(tmp_path):
    expression, clinical = frames()
    expression.iloc[3, :100] = 2
    result = harness.scan(
        cohorts=[cohort_of("sim", expression, clinical)], genes="SIM3", out=tmp_path
    )
    assert result.scan.empty
    assert "no test of SIM3" in result.answer
    assert harness.load(tmp_path).answer == result.answer


def test_a_gene_whose_patients_have_no_event_has_a_reason():
    expression, clinical = frames(n=100)
    clinical["event"] = (np.arange(100) < 10).astype(int)
    expression.iloc[4, :10] = np.nan
    result = harness.scan(cohorts=[cohort_of("sim", expression, clinical)])
    assert row_of(result.by_cohort, "SIM4")["reason_code"] == "no_events"


def test_named_genes_may_have_any_spelling_and_get_the_numbers_of_a_full_scan():
    cohorts = [with_real_names(), with_real_names("old", 1, {"SIM0": "STK15", "SIM1": "ERBB2"})]
    result = harness.scan(cohorts=cohorts, genes="[stk15,aurka,HER2,tp53,BRCA1]")
    full = harness.scan(cohorts=cohorts).scan.set_index("gene")
    ours = result.scan.set_index("gene")
    assert ours["cohorts"].to_dict() == {"AURKA": 2, "ERBB2": 2, "TP53": 1}
    pd.testing.assert_series_equal(ours["hr"], full.loc[ours.index, "hr"])
    assert {"HER2 is listed as ERBB2.", "No cohort measures BRCA1."} <= set(result.run["notes"])


def test_a_mirna_is_pooled_across_its_spellings():
    names = ["hsa-miR-200c-3p", "miR-200c-3p"]
    cohorts = [with_real_names(f"sim{n}", n, {"SIM0": name}) for n, name in enumerate(names)]
    assert row_of(harness.scan(cohorts=cohorts).scan, names[0])["cohorts"] == 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"genes": ["TP53", "AURKAA"]}, r"no gene AURKAA\s+Fix: did you mean AURKA\?"),
        ({"genes": "BRCA1"}, "No cohort measures BRCA1"),
        ({"genes": "p16"}, "p16"),
        ({"genes": []}, "name genes"),
        ({"adjust": "stge"}, "did you mean stage"),
        ({"strata": "stge"}, "did you mean stage"),
        ({"split": "tertile"}, "split is not a setting here"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        harness.scan(cohorts=[with_real_names()], **settings)


def test_a_cohort_that_cannot_be_adjusted_is_not_pooled_with_those_that_can():
    expression, clinical = frames(5)
    bare = cohort_of("bare", expression, clinical.drop(columns=["age", "stage"]))
    result = harness.scan(cohorts=[cohort(), bare], adjust="auto")
    assert set(result.by_cohort["cohort"]) == {"sim"}
    assert result.run["cohorts"]["bare"]["reason_code"] == "no_variable"
    with pytest.raises(InputError, match="no cohort can be scanned"):
        harness.scan(cohorts=[bare], adjust="auto")


def test_curves_split_at_the_median():
    from lifelines import KaplanMeierFitter
    from lifelines.statistics import logrank_test

    expression, clinical = frames(n=151)
    curves = harness.scan(cohorts=[cohort_of("sim", expression, clinical)], top=1).curves
    high = (expression.loc["SIM0"] > expression.loc["SIM0"].median()).to_numpy()
    up, down, steps = clinical[high], clinical[~high], curves[curves["group"] == "high"]
    theirs = KaplanMeierFitter().fit(up["time"], up["event"]).predict(steps["time"])
    np.testing.assert_allclose(steps["survival"], theirs, atol=1e-12)
    test = logrank_test(up["time"], down["time"], up["event"], down["event"])
    np.testing.assert_allclose(curves["logrank_p"], test.p_value)
    assert set(curves["gene"]) == {"SIM0"}


def test_the_command_writes_a_folder_that_loads_draws_and_checks(tmp_path, capsys):
    workspace, out = write_workspace(tmp_path), tmp_path / "scanned"
    words = [f"workspace={workspace}", "cohorts=sim_*", "top=1", "figures=svg", f"out={out}"]
    assert main(["scan", *words]) == 0
    assert "SIM0" in capsys.readouterr().out
    kinds = [path.name.partition("-")[0] for path in sorted((out / "figures").glob("*.svg"))]
    assert kinds == ["forest", "kaplan_meier", "kaplan_meier", "strongest", "volcano"]
    result = harness.load(out)
    assert result.plot.forest("SIM9").to_dict()["title"]["text"] == ["SIM9 in each cohort"]
    assert harness.report(out=out).is_file()
    assert harness.check(workspace=workspace, baseline=out).passed

    matrix = workspace / "cohorts/sim_two/expression.tsv"
    values = pd.read_csv(matrix, sep="\t", index_col=0)
    values.iloc[4, 0] += 1
    values.to_csv(matrix, sep="\t")
    findings = harness.check(workspace=workspace, baseline=out).findings
    found = findings[["status", "signature", "cause"]].to_numpy().tolist()
    assert found == [["drifted", "SIM4", "the cohort data of sim_two changed"]]


@pytest.mark.parametrize("command", [["scan"], ["score", "signatures=sim_planted"]])
def test_a_check_with_an_unreadable_cohort_is_bad_input(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(write_workspace(tmp_path))
    assert main([*command, "cohorts=sim_*", "report=false", "out=o"]) == 0
    (tmp_path / "cohorts/sim_two/clinical.tsv").write_text("sample\tother\nS0\t1\n")
    capsys.readouterr()
    assert main(["check", "baseline=o"]) == 2
    assert "sim_two" in capsys.readouterr().err
    checked = harness.check(baseline="o")
    assert len(checked.errors) == 1
    assert set(checked.findings["cause"]) == {"the cohort data of sim_two can't be read"}


def test_the_page_of_many_genes_is_small_and_says_that_the_strongest_flatter(tmp_path, open_report):  # noqa: F811
    expression, clinical = frames(n=80, genes=20_000)
    expression.iloc[2:10_000] += (
        np.random.default_rng(0).normal(size=(9998, 1)) * (expression.iloc[0].to_numpy() - 8) / 2
    )
    result = harness.scan(cohorts=[cohort_of("sim", expression, clinical)], out=tmp_path)
    assert (result.scan["fdr"] < 0.05).sum() > 1000
    assert (tmp_path / "report.html").stat().st_size < 2e6
    page = open_report(tmp_path / "report.html")
    assert "flatter" in page.inner_text("body")
    assert label_faults(page) == []


@pytest.mark.parametrize(
    ("gene", "finding"),
    [("SIM0", "went with a higher"), ("SIM1", "went with a lower"), ("SIM9", "had no clear link")],
)
def test_the_answer_for_one_gene_is_about_that_gene(gene, finding):
    answer = harness.scan(cohorts=[cohort_of("sim", *frames())], genes=gene).answer
    assert f"Higher expression of {gene} {finding}" in answer


@pytest.mark.parametrize(
    ("adjust", "heading"), [("age", "adjusted HR per SD"), ("none", "HR per SD")]
)
def test_the_terminal_says_whether_its_ratios_are_adjusted(capsys, adjust, heading):
    show_scan(harness.scan(cohorts=cohort(), genes="SIM0", adjust=adjust))
    assert re.search(rf"gene +{heading} \(95% CI\)", capsys.readouterr().out)


def test_the_methods_name_every_cohort_with_its_covariates():
    cohorts = [cohort(f"sim{seed}", seed, n=60, covariates=["age"]) for seed in range(8)]
    methods = harness.scan(cohorts=cohorts, genes="SIM0", adjust="age").methods
    assert [methods.count(each.id) for each in cohorts] == [2] * 8
