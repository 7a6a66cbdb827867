"""The nomogram is frozen on the first cohort, and each figure says what kind it is."""

import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter
from lifelines.utils import concordance_index

import harness
from harness import stats
from harness.commands.profile.figures import FIGURES
from harness.figures.figure import meta_of
from tests import simulated
from tests.commands.profile.cohorts import cohort, one, profile
from tests.shared import WORKSPACE, needs_shared
from tests.stats.oracles import assert_close

C_INDEX = {"model": "nomogram", "metric": "c_index"}


def bases(result, table="performance"):
    return {id_: set(rows) for id_, rows in getattr(result, table).groupby("cohort")["basis"]}


def joined(result, id_, seed):
    clinical = simulated.frames(seed)[1][["sample", "age", "stage"]]
    return result.patients.query("cohort == @id_").merge(clinical)


@pytest.fixture(scope="module")
def result():
    return profile(cohort("z_first", 1), cohort("a_second", 2), bootstraps=40)


def test_apparent_corrected_and_validated_stay_apart(result):
    assert result.run["fitted_on"] == "z_first"
    for table in ("performance", "comparisons"):
        expected = {"z_first": {"apparent", "corrected"}, "a_second": {"validated"}}
        assert bases(result, table) == expected
    for table in ("calibration", "decision_curves", "predictions"):
        assert bases(result, table) == {"z_first": {"apparent"}, "a_second": {"validated"}}
    tests = result.comparisons.fillna({"test": ""}).groupby("basis")["test"].agg(set).to_dict()
    assert tests == {"apparent": {"likelihood_ratio"}, "corrected": {""}, "validated": {"paired_c"}}


def test_corrected_is_apparent_less_the_optimism(result):
    table = joined(result, "z_first", 1).set_index("sample").sort_index()
    rows = [table["score"], table["age"], *(table["stage"] == f"Stage {s}" for s in ("II", "III"))]
    follow_up = stats.FollowUp(table["time"], table["event"])
    refits = stats.bootstrap_refits(follow_up, rows, stats.resamples(150, 40, seed=0))
    apparent, corrected = (
        one(result.performance, basis=basis, **C_INDEX) for basis in ("apparent", "corrected")
    )
    assert_close(corrected["estimate"], apparent["estimate"] - refits.c_optimism.mean())
    slope = one(result.performance, basis="corrected", metric="slope")
    assert_close(slope[["estimate", "refits"]], [refits.slope.mean(), 40], 1e-7)


def test_validation_equals_a_frozen_lifelines_model(result):
    first, second = joined(result, "z_first", 1), joined(result, "a_second", 2)
    fit = CoxPHFitter().fit(first, "time", "event", formula="score + age + stage")
    z = (second["score"] - second["score"].mean()) / second["score"].std()
    second["score"] = first["score"].mean() + first["score"].std() * z
    second["risk"] = fit.predict_log_partial_hazard(second)
    expected = concordance_index(second["time"], -second["risk"], second["event"])
    assert_close(one(result.performance, cohort="a_second", **C_INDEX)["estimate"], expected, 1e-4)
    slope = CoxPHFitter().fit(second, "time", "event", formula="risk").params_.iloc[0]
    assert_close(
        one(result.performance, cohort="a_second", metric="slope")["estimate"], slope, 1e-3
    )


def test_other_cohorts_outcomes_change_no_prediction(result):
    def shuffled(clinical):
        return clinical.assign(time=clinical["time"].to_numpy()[::-1])

    other = profile(cohort("z_first", 1), cohort("a_second", 2, change=shuffled))
    for table in ("predictions", "nomogram_points", "nomogram_groups"):
        pd.testing.assert_frame_equal(getattr(other, table), getattr(result, table))


def test_another_platforms_scale_changes_nothing_unless_the_score_is_raw(result):
    expression, clinical = simulated.frames(2)
    cohorts = cohort("z_first", 1), simulated.cohort_of("a_second", expression * 1.5, clinical)
    assert_close(profile(*cohorts).predictions["survival"], result.predictions["survival"], 1e-5)
    raw = one(profile(*cohorts, score_as="raw").performance, cohort="a_second", **C_INDEX)
    assert "score is outside the fitted range" in raw["caution"]


def test_a_probable_training_cohort_validates_nothing():
    cohorts = (
        cohort("a", 1, cancer="breast"),
        cohort("b", 2, cancer="breast", accession="TCGA-BRCA"),
    )
    found = profile(*cohorts, signatures=simulated.signature(cancer="breast"))
    row = one(found.performance, cohort="b", **C_INDEX)
    assert (row.overlap, row.basis) == ("suspected", "overlapping")
    assert row.caution == "the signature was probably trained on these patients"


def test_shared_and_training_patients_validate_nothing():
    second = cohort("b", 2, shares_patients_with=["a"], accession="none")
    cohorts = cohort("a", 1), second, cohort("c", 3)
    found = profile(*cohorts, cohort("d", 4), signatures=simulated.signature(trained_on=["c"]))
    assert bases(found) == {
        "a": {"apparent"}, "b": {"overlapping"}, "c": {"overlapping"}, "d": {"validated"},
    }  # fmt: skip
    assert one(found.performance, cohort="b", **C_INDEX)["caution"] == "it shares patients with a"
    for table in (found.cells, found.cox, found.subgroups, found.auc, found.performance):
        assert set(table.query("overlap == 'training'")["cohort"]) == {"c"}


def test_a_fitted_signature_is_marked_where_it_was_fitted():
    signature = simulated.signature(genes=["SIM0", "SIM1"], fit_on="sim")
    row = one(profile(signatures=signature, bootstraps=5).performance, basis="corrected", **C_INDEX)
    assert row["overlap"] == "training"
    assert "no correction here undoes" in row["caution"]


def test_a_covariate_that_one_cohort_lacks():
    lacking = cohort("b", 2, change=lambda table: table.drop(columns="age"), covariates=["stage"])
    found = profile(cohort("a", 1), lacking, adjust=["age", "stage"])
    assert set(found.performance["cohort"]) == {"a"}
    reason = one(found.left_out, cohort="b", analysis="validation")["reason"]
    assert reason == "the cohort does not record age; to validate here, use adjust=[stage]"
    rows = found.cox.query("cohort == 'b' and model == 'multivariable'")
    assert one(rows, term="age")["reason"] == "the cohort does not record age"
    assert one(rows, term="score")["hr"] > 1


def test_levels_are_matched_by_name_and_new_ones_are_counted():
    def other_stages(clinical):
        return clinical.assign(stage=clinical["stage"].replace({"Stage I": "IV", "Stage II": "2b"}))

    found = profile(cohort("a", 1), cohort("b", 1, change=other_stages), adjust="stage")
    stage = simulated.frames(1)[1].set_index("sample")["stage"]
    row = one(found.left_out, cohort="b")
    assert (row["patients"], row["reason"]) == (
        (stage == "Stage I").sum(),
        "a has no patient with stage IV",
    )
    wide = found.predictions.query("horizon == 1").pivot(index="sample", columns="cohort")["points"]
    assert_close(wide["b"], wide["a"].where(stage != "Stage I"), 1e-9)


def test_another_outcome_is_no_validation():
    relapse = {"rfs": simulated.ENDPOINTS["os"]}
    found = profile(cohort("a", 1), cohort("b", 2, endpoints=relapse))
    assert "its outcome is recurrence" in one(found.left_out, cohort="b")["reason"]


def test_the_second_cohort_does_not_take_the_place_of_the_first():
    expression, clinical = simulated.frames(1)
    without_genes = simulated.cohort_of("a", expression.iloc[2:], clinical)
    found = profile(without_genes, cohort("b", 2))
    assert found.performance.empty
    assert set(found.cox["cohort"]) == {"b"}
    assert "put another first" in one(found.left_out, analysis="nomogram")["reason"]


def test_a_true_model_is_calibrated_in_a_new_cohort():
    found = profile(cohort("a", 1, 3000), cohort("b", 2, 3000), gene_curves=0, horizons=3)
    rows = found.performance.query("cohort == 'b' and model == 'nomogram'").set_index("metric")
    assert_close(rows.loc[["slope", "observed_expected_3y"], "estimate"], [1, 1], 0.08)
    points = found.calibration.query("cohort == 'b'")
    assert np.abs(points["observed"] - points["predicted"]).mean() < 0.04


@needs_shared
def test_breast_cohorts():
    settings = {"workspace": WORKSPACE, "signatures": "aurka_alone", "bootstraps": 20}
    cohorts = [f"breast7g_{name}" for name in ("transbig", "nki", "unt", "vdx")]
    found = harness.profile(**settings, cohorts=cohorts, adjust=["age", "er", "grade"])
    assert [bases(found)[id_] for id_ in cohorts[1:]] == [
        {"validated"}, {"overlapping"}, {"validated"},
    ]  # fmt: skip
    assert one(found.left_out, cohort="breast7g_vdx", analysis="validation")["patients"] == 147


@pytest.mark.parametrize(
    "change",
    [lambda table: table, lambda table: table.round(2), lambda table: table.iloc[:12, 100:]],
    ids=["copy", "rounded", "part"],
)
def test_the_same_samples_under_another_id_validate_nothing(change):
    expression, clinical = simulated.frames(1)
    again = simulated.cohort_of("again", change(expression), clinical)
    signature = simulated.signature(trained_on=["first"])
    found = profile(cohort("first", 1), again, signatures=signature)
    assert bases(found)["again"] == {"overlapping"}
    assert set(found.cells["overlap"]) == {"training"}


def test_other_patients_with_the_same_sample_ids_do_validate():
    """Both are numbered from 1, and most of their genes are not expressed."""
    ids, cohorts = [f"P{number}" for number in range(150)], []
    for seed in (1, 2):
        expression, clinical = simulated.frames(seed, genes=100)
        expression.iloc[10:, 2:] = 0
        frames = expression.set_axis(ids, axis=1), clinical.assign(sample=ids)
        cohorts.append(simulated.cohort_of(f"sim{seed}", *frames))
    assert bases(profile(*cohorts))["sim2"] == {"validated"}


def test_a_cohort_that_trained_a_covariate_validates_nothing(tmp_path):
    simulated.write_signature(tmp_path, "rival", genes={"SIM2": 1}, trained_on=["second"])
    cohorts = cohort("first", 1), cohort("second", 2), cohort("third", 3)
    found = profile(*cohorts, adjust=["rival"], workspace=tmp_path)
    assert (bases(found)["second"], bases(found)["third"]) == ({"overlapping"}, {"validated"})
    caution = one(found.performance, cohort="second", **C_INDEX)["caution"]
    assert "rival was trained on these patients" in caution


def test_the_figure_of_c_names_only_the_cohorts_that_it_shows():
    found = profile(
        cohort("first"),
        cohort("ageless", 1, change=lambda c: c.drop(columns="age"), covariates=["stage"]),
    )
    assert set(found.performance["cohort"]) == {"first"}
    events = found.run["cohorts"]["first"]["events"]
    about = meta_of(FIGURES.of(found.record).files()["c_index"])["about"]
    assert about == [f"Cohort first has 150 patients and {events} events (OS)"]


def test_one_patient_lacks_a_covariate_in_the_singular():
    found = profile(cohort(change=lambda c: c.assign(age=c["age"].mask(c.index == 0))))
    assert one(found.left_out, analysis="nomogram")["reason"] == "1 lacks age"
