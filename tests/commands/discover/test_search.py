"""The search as a whole: its winner, its honesty, and the signatures that it leaves."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import harness
from harness import stats
from harness.commands.discover.report.answer import answer
from harness.commands.discover.search import learners
from harness.errors import InputError
from harness.scoring.model import Model
from harness.stats.learners import choice
from tests.browser import LAPTOP, PHONE, browser, label_faults, open_report  # noqa: F401
from tests.simulated import cell, cohort, cohort_of, frames, write_cohort
from tests.stats.oracles import assert_close


def search(cohorts, keys=(), **settings):
    keys = {"use": "all", "folds": 3, "trees": 60} | dict(keys)
    quick = {"cross_validate": {"folds": 3, "repeats": 1}, "select": "z_order", "random_sets": 0}
    return harness.discover(cohorts=cohorts, search=keys, **quick | settings)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    expression, clinical = frames(2)
    others = [cohort("sim_b", 1), cohort_of("sim_c", expression.drop("SIM7"), clinical)]
    others.append(cohort_of("sim_few_genes", *(frames(3)[0][20:], frames(3)[1])))
    out = tmp_path_factory.mktemp("search")
    return harness.load(search(cohort(), validate_on=others, screen={"p": 0.3}, out=out).folder)


@pytest.fixture(scope="module")
def forest(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("forest")
    write_cohort(workspace, "sim")
    keys = {"learners": "forest", "selectors": "none"}
    settings = {"workspace": workspace, "screen": {"p": 0.3}, "validate_on": cohort("sim_b", 1)}
    return search("sim", keys, out=workspace / "out", **settings)


def test_the_winner_is_the_smallest_of_a_hundred_near_the_best(whole):
    table = whole.search
    assert len(table) == table.c_cross_validated.count() == 100
    near, [won] = table[table.behind_best <= table.se_behind], table[table.chosen].itertuples()
    assert won.Index in near.index
    assert won.genes == near.genes.min() == len(whole.signature.genes)
    assert list(whole.signature.genes)[:2] == ["SIM0", "SIM1"]
    pick = whole.search_choice.iloc[0]
    assert pick.c_highest == table.c_cross_validated.max()
    assert whole.performance.c_cross_validated[0] == pick.c_corrected <= won.c_cross_validated


def test_the_validation_cohorts_have_no_say(whole):
    alone = search(cohort(), screen={"p": 0.3}, jobs=1)
    assert alone.signature == whole.signature
    assert_close(alone.search.c_cross_validated, whole.search.c_cross_validated)


def test_any_row_sweeps_to_its_figure_in_the_heat_map(whole):
    rows = [("none", learner) for learner in ("ridge", "svm", "pls", "boosting")]
    rows.append(("lasso", "forest"))
    signatures = [whole.combination(*row) for row in rows]
    swept = harness.sweep(signatures=signatures, cohorts=cohort("sim_b", 1), random_sets=0)
    shown = whole.search_validation.set_index(["cohort", "selector", "learner"]).c_index["sim_b"]
    for row, each in zip(rows, signatures, strict=True):
        assert_close(cell(swept, "c_index", each.id).estimate, shown[row])
    with pytest.raises(InputError, match="no model of lasso"):
        whole.combination("lasso", "nothing")


def test_what_picking_on_the_validation_cohorts_would_claim(whole):
    cells, pick = whole.search_validation, whole.search_choice.iloc[1]
    assert cells.query("cohort == 'sim_few_genes'").reason.notna().all()
    wide = cells.pivot(index=["selector", "learner"], columns="cohort", values="c_index")
    means = wide[["sim_b", "sim_c"]].mean(axis=1, skipna=False)
    assert (pick.cohorts, pick.combinations) == ("sim_b and sim_c", means.count())
    assert_close([pick.c_highest, means[pick.selector, pick.learner]], means.max())
    assert_close(whole.search.set_index(["selector", "learner"]).c_validation[means.index], means)
    assert pick.luck > 0


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_page_shows_the_luck(whole, open_report, width):  # noqa: F811
    page = open_report(whole.folder / "report.html", width=width)
    assert label_faults(page) == []
    text = page.inner_text("#the-search")
    for pick in whole.search_choice.itertuples():
        assert f"would have claimed {pick.c_highest:.3f}" in text
        assert f"{pick.luck:.3f}" in text
    assert page.locator("#the-search .chart").count() == 2


def test_on_shuffled_outcomes_the_quoted_c_is_a_half(monkeypatch):
    """``benchmarks/test_search.py`` does this with all the combinations."""
    monkeypatch.setattr(choice, "DRAWS", 50)
    keys = {"learners": ["forward", "superpc", "pls", "forest"], "selectors": ["none", "forest"]}
    picks = []
    for seed in range(20):
        expression, clinical = frames(seed, n=200, genes=150)
        noise = cohort_of("noise", expression[2:], clinical)
        result = search(noise, keys | {"top": 10, "trees": 20}, screen="none", jobs=1)
        picks.append(result.search_choice)
    mean = pd.concat(picks).mean(numeric_only=True)
    assert 0.48 < mean.c_corrected < 0.52
    assert mean.c_highest > mean.c_corrected + 0.02


def test_a_tree_model_wins_on_a_planted_interaction():
    expression, clinical = frames(n=300, genes=6)
    a, b = expression.to_numpy()[:2] - 8
    clinical["time"] = np.random.default_rng(0).exponential(np.exp(-1.2 * a * b))
    result = search(cohort_of("sim", expression, clinical), {"trees": 200}, screen="none")
    assert result.search.query("chosen").learner.item() in ("forest", "boosting")
    assert set(list(result.signature.genes)[:2]) == {"SIM0", "SIM1"}
    assert result.performance.c_cross_validated[0] > 0.62


def test_jobs_change_nothing():
    keys = {"learners": ["lasso", "coxboost", "boosting", "forest", "svm"]}
    one, two = (search(cohort(), keys, jobs=jobs).record for jobs in (1, 2))
    assert one.texts == two.texts
    for name, table in one.tables.items():
        pd.testing.assert_frame_equal(table, two.tables[name], check_exact=True)


def test_a_selector_runs_once_a_fold_and_a_failure_is_a_row(monkeypatch):
    calls, fit = [], learners.Learners.fit

    def failing(self, learner):
        calls.append(learner)
        if learner == "coxboost":
            raise FloatingPointError("an infinite coefficient")
        return fit(self, learner)

    monkeypatch.setattr(learners.Learners, "fit", failing)
    keys = {"selectors": ["lasso", "coxboost"], "learners": ["pls", "superpc", "forward"]}
    table = search(cohort(), keys, jobs=1).search
    assert calls.count("lasso") == calls.count("coxboost") == 4  # three folds, and all patients
    assert list(table.reason_code.fillna("")) == [""] * 3 + ["selector_failed"] * 3
    assert "an infinite coefficient" in table.reason[3]
    assert table.chosen[:3].sum() == 1


def test_with_no_model_at_all_there_is_no_signature(tmp_path, monkeypatch):
    def failing(self, learner):
        raise ValueError("no")

    monkeypatch.setattr(learners.Learners, "fit", failing)
    with pytest.warns(UserWarning, match="search"):
        result = search(cohort(), out=tmp_path)
    assert result.signature is None
    assert result.search.reason.notna().all()
    assert "the fit failed" in (tmp_path / "report.html").read_text()


def test_a_dozen_patients_and_twin_genes_end_no_run():
    expression, clinical = frames(n=14, genes=8)
    expression.loc["SIM2"] = expression.loc["SIM0"]
    table = search(cohort_of("sim", expression, clinical), screen="none").search
    assert (table.reason.notna() != table.c_cross_validated.notna()).all()
    assert table.chosen.sum() == 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"keys": {"learners": ["forrest"]}}, "forest"),
        ({"keys": {"selectors": ["svm"]}}, "not one of the selectors"),
        ({"keys": {"learners": []}}, "empty"),
        ({"cross_validate": "none"}, "by cross-validation"),
    ],
)
def test_bad_settings(settings, words):
    with pytest.raises(InputError, match=words):
        search(cohort(), **settings)


SWEEP_WITHOUT_THE_EXTRA = """
import sys
sys.modules["sksurv"] = sys.modules["sklearn"] = None
import harness
result = harness.sweep(workspace=".", signatures="out/signature.yaml", cohorts="sim", random_sets=0)
print(result.scores.to_json(double_precision=15))
"""


def test_a_saved_forest_gives_its_scores_in_a_fresh_process(forest):
    command = [sys.executable, "-c", SWEEP_WITHOUT_THE_EXTRA]
    scores = json.loads(subprocess.check_output(command, cwd=forest.folder.parent))
    swept = dict(zip(scores["sample"].values(), scores["score"].values(), strict=True))
    assert_close([swept[sample] for sample in forest.patients["sample"]], forest.patients.score)


def scores_in(given, signature):
    result = harness.sweep(signatures=signature, cohorts=given, random_sets=0)
    return result.scores.score.to_numpy()


def test_a_forest_on_another_platform_and_without_a_gene(forest):
    (expression, clinical), signature = frames(5), forest.signature
    usual = scores_in(cohort_of("new", expression, clinical), signature)
    assert_close(scores_in(cohort_of("new", expression / 2 + 3, clinical), signature), usual)
    least = list(signature.genes)[-1]
    lacking = scores_in(cohort_of("new", expression.drop(least), clinical), signature)
    file = json.loads(signature.data_files[0].read_text())
    z = stats.standardize(expression.loc[file["genes"]].to_numpy())
    z[file["genes"].index(least)] = 0

    def leaf(tree, patient, node=0):
        if tree["gene"][node] < 0:
            return tree["value"][node]
        is_higher = patient[tree["gene"][node]] > tree["value"][node]
        return leaf(tree, patient, tree["left"][node] + is_higher)

    assert_close(lacking, [sum(leaf(tree, each) for tree in file["trees"]) for each in z.T])


def test_a_forest_is_profiled(forest):
    profile = harness.profile(signatures=forest.folder / "signature.yaml", cohorts=cohort("new", 5))
    assert profile.run["errors"] == []


def test_a_frozen_forest_scores_one_new_patient_as_in_training(forest):
    expression = frames()[0]
    settings = {"workspace": forest.folder.parent, "freeze_on": "sim"}
    result = harness.score(
        signatures=forest.signature, expression=expression.iloc[:, [7]], scale="log2", **settings
    )
    assert_close(result.scores.score, forest.patients.score[7])


@pytest.fixture
def copied(forest, tmp_path):
    """The forest's two files, in another folder."""
    for name in ("signature.yaml", forest.run["signature"]["model"]):
        shutil.copy(forest.folder / name, tmp_path)
    return harness.Signature.from_file(tmp_path / "signature.yaml")


def test_the_trees_count_in_the_hash_that_check_compares(forest, copied):
    original = Model.of(harness.Signature.from_file(forest.folder / "signature.yaml")).fingerprint
    assert Model.of(copied).fingerprint == original
    validated = forest.run["validation"]["signatures"]["discovered"]
    assert (validated["hash"], validated["model"]) == (original, str(copied.model))
    [path] = copied.data_files
    path.write_text(path.read_text().replace('"value":[', '"value":[1', 1).replace("[1-", "[1"))
    assert Model.of(copied).fingerprint != original


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-40], "holds no trees"),
        (lambda text: text.replace('"format":1', '"format":2'), "format"),
        (lambda text: text.replace('"left":[1,', '"left":[0,'), "make no tree"),
        (lambda text: text.replace('"gene":[', '"gene":[9', 1), "make no tree"),
        (lambda text: text.replace("SIM0", "OTHER"), "must be both"),
    ],
)
def test_a_damaged_file_is_named(copied, damage, words):
    [path] = copied.data_files
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=words) as refusal:
        harness.sweep(signatures=copied.file, cohorts=cohort(), random_sets=0)
    assert path.name in str(refusal.value)


def test_a_file_that_was_left_behind_is_named(copied):
    [path] = copied.data_files
    path.unlink()
    with pytest.raises(InputError, match=path.name):
        harness.sweep(signatures=copied.file, cohorts=cohort(), random_sets=0)


def test_the_page_holds_the_files(forest, open_report):  # noqa: F811
    page = open_report(forest.folder / "report.html")
    assert "Importance" in page.inner_text("#the-signature")
    for name in ("signature.yaml", forest.run["signature"]["model"]):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        assert download.value.path().read_text() == (forest.folder / name).read_text()
        assert str(forest.folder.parent.parent) not in (forest.folder / name).read_text()


def test_competing_events_count_as_censored():
    expression, clinical = frames()
    clinical["cause"] = np.where(clinical.event, 1, 2 * (np.arange(150) % 2))
    endpoint = {"time": "time", "event": "cause", "unit": "years", "event_values": [1]}
    endpoints = {"dss": endpoint | {"censored_values": [0], "competing_values": [2]}}
    keys = {"learners": ["forward", "forest"], "selectors": "none"}
    result = search(cohort_of("sim", expression, clinical, endpoints=endpoints), keys)
    censored = search(cohort(), keys)
    pd.testing.assert_frame_equal(result.search, censored.search)
    assert f"{(clinical.cause == 2).sum()} competing events counted" in answer(result.record)[-1]
    pd.testing.assert_frame_equal(result.risk_groups, censored.risk_groups)
