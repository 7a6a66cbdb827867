"""Scores of new patients: frozen, equal to a sweep's, and on the page."""

import numpy as np
import pandas as pd
import pytest

import harness
from harness import Cohort, InputError
from harness.catalog.registry import installed
from harness.cli import main
from tests.browser import browser, label_faults, open_report  # noqa: F401 (fixtures)
from tests.shared import ROOT
from tests.simulated import PLANTED, cohort_of, frames, signature, write_signature, write_workspace

LISTS = {"risk": ["SIM0", "SIM3", "SIM4"], "protective": ["SIM1", "SIM5"]}
CENTROIDS = {"bad": {"weight": 1, "genes": {"SIM0": 1, "SIM1": -0.7, "SIM3": 0.2, "SIM4": 0.1}}}
TREES = str(ROOT / "tests/scoring/simulated_trees.json")
FORMS = {
    "weights": {},
    "z_scored": {"standardize": True},
    "unlogged": {"scale": "linear", "standardize": True},
    "lists": LISTS,
    "centroid": {"centroids": CENTROIDS},
    "by_mean": {"centroids": CENTROIDS, "options": {"method": "spearman", "center": "mean"}},
    "gene_pairs": {"pairs": {"SIM0 > SIM1": 1, "SIM3 > SIM4": 0.5, "SIM6 > SIM7": 0.3}},
    "pc1": LISTS | {"scorer": "pc1"},
    "ssgsea": LISTS | {"scorer": "ssgsea"},
    "trees": {"genes": ["SIM0", "SIM1"], "scorer": "trees", "standardize": True, "model": TREES},
    "fitted": {"genes": ["SIM0", "SIM1", "SIM3"], "fit_on": "old"},
    "fitted_z": {"genes": ["SIM0", "SIM1", "SIM3"], "fit_on": "old", "standardize": True},
}
SIGNATURES = [signature(name, **keys) for name, keys in FORMS.items()]
OLD, NEW = frames(1, n=151)[0], frames(2, n=500)[0]


@pytest.fixture(scope="module")
def old():
    clinical = frames(1, n=151)[1]
    clinical.loc[:9, "time"] = np.nan
    return cohort_of("old", OLD, clinical)


def frozen(expression, old, signatures=SIGNATURES, **settings):
    settings = {"scale": "log2", "freeze_on": old} | settings
    return harness.score(signatures=signatures, expression=expression, **settings)


def by_patient(result):
    return result.scores.set_index(["signature", "sample"])


def test_every_built_in_scorer_is_tried_here():
    built_in = {
        n for n, point in installed("scorer").items() if point.module.startswith("harness.")
    }
    assert built_in <= {each.scorer_name for each in SIGNATURES}


@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_frozen_score_is_the_same_alone_and_among_500(old, size):
    new = NEW.copy()
    new.iloc[3, 0] = np.nan  # a gap is filled from the frozen cohort too
    among, few = (by_patient(frozen(e, old, min_coverage=0.5)) for e in (new, new.iloc[:, :size]))
    assert len(few) == size * len(FORMS)
    assert few["score"].notna().all()
    np.testing.assert_allclose(few["score"], among.loc[few.index, "score"], rtol=0, atol=1e-12)
    assert few["risk_group"].tolist() == among.loc[few.index, "risk_group"].tolist()


def test_frozen_scores_and_groups_follow_the_formula(old):
    followed = OLD.iloc[:, 10:]

    def formula(values):
        z = values.sub(followed.mean(axis=1), axis=0).div(followed.std(axis=1), axis=0)
        return 0.8 * z.loc["SIM0"] - 0.5 * z.loc["SIM1"]

    found = frozen(NEW, old, signature(standardize=True), split="tertile").scores
    expected = formula(NEW)[found["sample"]]
    np.testing.assert_allclose(found["score"], expected, atol=1e-12)
    edges = [-np.inf, *formula(followed).quantile([1 / 3, 2 / 3]), np.inf]
    groups = pd.cut(expected, edges, labels=["low", "middle", "high"])
    assert found["risk_group"].tolist() == groups.tolist()


@pytest.mark.parametrize("way", ["itself", "frozen", "as_new"])
def test_scores_equal_the_sweeps(old, way):
    swept = harness.sweep(signatures=SIGNATURES, cohorts=old, random_sets=0)
    expected = by_patient(swept)["score"].dropna()
    assert len(expected) == 141 * len(FORMS)
    if way == "as_new":
        result = frozen(OLD, old)
    else:
        freeze_on = old if way == "frozen" else None
        result = harness.score(signatures=SIGNATURES, cohorts=old, freeze_on=freeze_on)
    found = by_patient(result).loc[expected.index]
    np.testing.assert_allclose(found["score"], expected, rtol=0, atol=1e-12)
    is_high = expected > expected.groupby("signature").transform("median")
    assert (found["risk_group"] == "high").tolist() == is_high.tolist()


@pytest.mark.parametrize("way", ["itself", "frozen", "as_new"])
@pytest.mark.parametrize("split", ["median", "tertile"])
def test_the_settings_of_a_profile_give_its_scores_and_groups(way, split):
    clinical = frames(1, n=151)[1]
    clinical["site"] = np.where(OLD.loc["SIM0"] > OLD.loc["SIM0"].median(), "a", "b")
    cohort, mine = cohort_of("old", OLD, clinical), signature(standardize=True)
    settings = {"subset": "site=a", "min_follow_up_days": 200, "split": split}
    profile = harness.profile(signatures=mine, cohorts=cohort, bootstraps=0, **settings)
    expected = profile.patients.set_index("sample")
    assert 30 < len(expected) < 75
    if way == "as_new":
        result = frozen(OLD, cohort, mine, **settings)
    else:
        freeze_on = cohort if way == "frozen" else None
        result = harness.score(signatures=mine, cohorts=cohort, freeze_on=freeze_on, **settings)
    found = result.scores.set_index("sample")
    assert found["risk_group"].notna().sum() == 151
    np.testing.assert_allclose(found.loc[expected.index, "score"], expected["score"], atol=1e-12)
    assert found.loc[expected.index, "risk_group"].tolist() == expected["group"].tolist()
    assert result.distributions["patients"].sum() == len(expected)


def test_a_reference_that_the_settings_leave_too_small():
    clinical = frames(1, n=151)[1].assign(site=["a"] * 9 + ["b"] * 142)
    cohort = cohort_of("old", OLD, clinical)
    groups = frozen(NEW, cohort, signature(), subset="site=a").groups
    assert groups["scored"][0] == 500
    assert groups["reason"][0] == "no risk groups: in old, too few of the subset have a score"
    with pytest.raises(InputError, match="fewer than 10 patients of old are followed that long"):
        frozen(NEW, cohort, signature(), min_follow_up_days=30_000)
    with pytest.raises(InputError, match="no selected cohort records place"):
        frozen(NEW, cohort, signature(), subset="place=a")
    groups = harness.score(
        signatures=signature(), cohorts=[cohort, cohort_of("new", *frames(2))], subset="site=b"
    ).groups
    assert groups["reason_code"].tolist() == [None, "no_variable"]


def test_one_patient_without_freezing_gets_only_scores_that_stand_alone(old):
    standing = [each for each in SIGNATURES if not each.fit_on]
    result = frozen(NEW.iloc[:, 0], None, standing)
    assert set(result.scores["signature"]) == {"weights", "gene_pairs", "ssgsea"}
    assert set(result.groups["reason_code"]) == {"needs_freezing"}
    assert result.scores["score"][0] == pytest.approx(NEW.iloc[:2, 0] @ pd.Series(PLANTED))


def test_a_published_cutoff_places_one_patient():
    result = frozen(NEW.iloc[:, :1], None, signature(cutoff=-50), split="published")
    assert result.scores["risk_group"].tolist() == ["high"]


def test_the_frozen_cohort_chooses_among_probes(old):
    probes = {f"p{at}": gene for at, gene in enumerate(OLD.index)} | {"dim": "SIM0"}

    def on_probes(values, dim):
        return pd.concat([values.set_axis(list(probes)[:-1]), dim.to_frame("dim").T])

    arrays = cohort_of("old", on_probes(OLD, OLD.iloc[9] - 3), frames(1, 151)[1], probes=probes)
    found = frozen(on_probes(NEW, NEW.iloc[9] + 1).iloc[:, :3], arrays, signature())
    np.testing.assert_allclose(found.scores["score"], pd.Series(PLANTED) @ NEW.iloc[:2, :3])


def test_a_gene_that_the_new_file_lacks_is_left_out_of_the_cutoff_too(old):
    found = frozen(NEW.drop("SIM1"), old, signature(), min_coverage=0.5).groups.iloc[0]
    assert found["high_above"] == pytest.approx(0.8 * OLD.loc["SIM0"].iloc[10:].median())


def test_a_model_that_looks_across_patients_is_not_frozen(old):
    models = {"ranked": lambda x: x["SIM0"].rank(), "plain": lambda x: x["SIM0"]}
    result = frozen(NEW, old, models)
    assert result.groups["reason_code"].fillna("").tolist() == ["cannot_be_frozen", ""]


@pytest.mark.parametrize("size", [1, 40])
@pytest.mark.parametrize("change", [lambda x: x - 8, lambda x: x * 1.7])
def test_values_on_another_scale_give_a_warning(old, size, change):
    with pytest.warns(UserWarning, match="another scale"):
        frozen(change(NEW.iloc[:, :size]), old, signature())
    assert frozen(NEW.iloc[:, :size], old, signature()).run["warnings"] == []


def test_one_patient_alone_sets_off_no_warning_of_numpy(recwarn):
    harness.score(signatures=SIGNATURES[:-2], expression=NEW.iloc[:, :1], scale="log2")
    assert not [each for each in recwarn if each.category is RuntimeWarning]


def test_bad_references_are_refused(old):
    with pytest.raises(InputError, match="at least 10"):
        frozen(NEW, Cohort.from_frames("few", OLD.iloc[:, :5], scale="log2"), signature())
    with pytest.raises(InputError, match="no patients are named"):
        harness.score(signatures=signature(), freeze_on=old)
    with pytest.raises(InputError, match=r"no reference cohort has the endpoint oss\n.*mean os"):
        frozen(NEW, old, signature(), endpoint="oss")


@pytest.fixture
def scored(tmp_path, monkeypatch):
    monkeypatch.chdir(write_workspace(tmp_path))
    NEW.iloc[:, :3].to_csv("new.csv")
    assert (
        main(["score", "expression=new.csv", "freeze_on=sim_one", "signatures=sim*", "out=o"]) == 0
    )
    return tmp_path


def test_the_command_writes_scores_that_check_compares(scored):
    table = pd.read_csv("o/scores.csv")
    assert " ".join(table.columns) == "signature cohort sample score risk_group"
    assert len(table) == len(harness.load("o").scores) == 9
    assert harness.check(baseline="o").passed
    write_signature(scored, "sim_planted", genes=PLANTED | {"SIM1": -0.51})
    findings = harness.check(baseline="o").findings
    assert set(findings["cause"]) == {"the signature file of sim_planted changed"}


def test_a_file_that_was_added_is_scored_as_the_bare_file(scored):
    harness.add(expression="new.csv", id="new", probes="none", endpoint="none")
    added = harness.score(signatures="sim*", cohorts="new", freeze_on="sim_one")
    pd.testing.assert_frame_equal(added.scores, harness.load("o").scores)


def test_the_page_draws_the_patients_and_names_none(scored, open_report):  # noqa: F811
    page = open_report(scored / "o/report.html")
    assert page.locator(".chart svg").count() == 3
    assert label_faults(page) == []
    assert NEW.columns[0] not in (scored / "o/report.html").read_text("utf-8")


def test_a_column_of_notes_beside_a_few_patients_changes_nothing(old):
    few = NEW.iloc[:, :3]
    noted, plain = (frozen(each, old, signature()) for each in (few.assign(notes="seen"), few))
    pd.testing.assert_frame_equal(noted.scores, plain.scores)


def test_frozen_z_scores_are_not_said_to_be_the_new_cohorts(old, tmp_path):
    folder = frozen(NEW, old, signature(standardize=True)).save(tmp_path / "out")
    assert "z-scores against the reference patients" in (folder / "report.html").read_text("utf-8")


def test_a_sample_without_a_name_is_counted(tmp_path, capsys):
    OLD.rename(columns={OLD.columns[5]: ""}).to_csv(tmp_path / "new.csv")
    (tmp_path / "own.yaml").write_text("genes: {SIM0: 1}")
    files = {"expression": "new.csv", "signatures": "own.yaml", "out": "out"}
    assert main(["score", "scale=log2", *(f"{k}={tmp_path / v}" for k, v in files.items())]) == 0
    assert len(harness.load(tmp_path / "out").scores) == 150
    assert "columns of numbers without a name (1)" in capsys.readouterr().out
