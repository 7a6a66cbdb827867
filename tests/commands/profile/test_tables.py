"""A profile's tables beside the sweep's, lifelines and sums worked in the test."""

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from lifelines import CoxPHFitter, KaplanMeierFitter
from lifelines.statistics import logrank_test

import harness
from harness import stats
from harness.commands.profile.clinical.associations import count_tests, location_tests
from harness.commands.profile.clinical.nomogram import round_ticks
from tests import simulated
from tests.commands.profile.cohorts import cohort, one, profile
from tests.shared import WORKSPACE, needs_shared
from tests.stats.oracles import assert_close

EXACT = {"fit_options": {"precision": 1e-12, "r_precision": 1e-15}}
ESTIMATE = ["estimate", "se", "ci_low", "ci_high", "p", "n", "events"]


def with_gaps(clinical):
    return clinical.assign(age=clinical["age"].mask(clinical.index % 13 == 0))


@pytest.fixture(scope="module")
def result():
    return profile(cohort(change=with_gaps), bootstraps=30)


@pytest.fixture(scope="module")
def data(result):
    clinical = with_gaps(simulated.frames()[1])[["sample", "age", "stage"]]
    table = result.patients.merge(clinical, on="sample")
    return table.assign(z=(table["score"] - table["score"].mean()) / table["score"].std())


def lifelines_fit(table, formula):
    return CoxPHFitter().fit(table, "time", "event", formula=formula, **EXACT)


@pytest.mark.parametrize("settings", [{}, {"split": "tertile"}, {"subset": "age>=50"}])
def test_a_number_is_the_sweeps(settings):
    settings = settings | {"signatures": simulated.signature(), "adjust": ["age", "stage"]}
    own = cohort(change=with_gaps)
    ours, swept = profile(own, **settings), harness.sweep(cohorts=own, random_sets=0, **settings)
    cells = swept.cells.set_index("metric")
    assert_close(ours.cells[ESTIMATE], cells.loc[ours.cells["metric"], ESTIMATE], 0)
    for model, term, metric in [
        ("univariate", "score", "hr_sd"),
        ("univariate", "risk group: high", "hr_split"),
        ("multivariable", "score", "hr_adjusted"),
    ]:
        row = one(ours.cox, model=model, term=term)
        assert_close(row[["hr", *ESTIMATE[1:]]], cells.loc[metric, ESTIMATE], 1e-9)
    added = one(ours.cox_tests, model="multivariable", variable="score")
    assert_close(added["lrt_chisq"], cells.loc["lrt_added", "estimate"], 1e-9)
    area = one(ours.auc, predictor="score", horizon=3)
    assert_close(area[ESTIMATE[:4]], cells.loc["auc_3y", ESTIMATE[:4]], 0)


def test_a_covariates_auc_is_the_clinical_contestants(result):
    signatures = [simulated.signature(), "age"]
    swept = harness.sweep(signatures=signatures, cohorts=cohort(change=with_gaps), random_sets=0)
    ours = one(result.auc, predictor="age", horizon=3)
    assert ours["estimate"] == one(swept.cells, signature="age", metric="auc_3y")["estimate"]
    assert_close(ours["p"], one(swept.comparisons, metric="auc_3y")["p"])


def test_cox_table_equals_lifelines(result, data):
    complete = data.dropna().assign(z=lambda d: (d["score"] - d["score"].mean()) / d["score"].std())
    expected = lifelines_fit(complete, "z + age + stage").summary
    ours = result.cox.query("model == 'multivariable'")
    assert list(ours.columns[:8]) == [
        "cohort",
        "model",
        "term",
        "hr",
        "ci_low",
        "ci_high",
        "p",
        "n",
    ]
    assert list(ours["term"]) == ["score", "age", "stage: II", "stage: III"]
    columns = ["exp(coef)", "exp(coef) lower 95%", "exp(coef) upper 95%", "p"]
    assert_close(ours[["hr", "ci_low", "ci_high", "p"]], expected[columns], 1e-6)
    assert (set(ours["n"]), set(ours["missing"])) == ({138}, {12})
    assert one(result.cox, model="univariate", term="stage: II")["n"] == 150


def test_subgroups_equal_lifelines(result, data):
    for level, rows in data.groupby("stage"):
        key = {"variable": "stage", "level": level.removeprefix("Stage ")}
        ours = one(result.subgroups, metric="hr_sd", **key)
        assert_close(ours["hr"], lifelines_fit(rows, "z").hazard_ratios_.iloc[0], 1e-6)
        high, low = (rows[rows["group"] == name] for name in ("high", "low"))
        test = logrank_test(high["time"], low["time"], high["event"], low["event"])
        halves = one(result.subgroups, metric="hr_split", **key)
        assert_close(halves[["logrank_p", "n_low", "n_high"]], [test.p_value, len(low), len(high)])
    fits = [lifelines_fit(data, formula).log_likelihood_ for formula in ("z * stage", "z + stage")]
    assert_close(ours["p_interaction"], scipy.stats.chi2.sf(2 * (fits[0] - fits[1]), 2), 1e-7)


def test_curves_and_medians_equal_lifelines(result, data):
    for group, rows in data.groupby("group"):
        expected = KaplanMeierFitter().fit(rows["time"], rows["event"])
        steps = result.curves.query("panel == 'risk' and group == @group")
        assert_close(steps["survival"], expected.predict(steps["time"].to_numpy()))
        ours = one(result.groups, panel="risk", group=group)
        assert_close(ours["median"], expected.median_survival_time_)
        assert_close(ours["event_rate"], rows["event"].mean())


def test_each_gene_alone(result):
    swept = harness.sweep(signatures=simulated.signature(genes={"SIM1": 1}), cohorts=cohort())
    for metric in ("hr_sd", "hr_split"):
        ours = one(result.gene_hazards, gene="SIM1", metric=metric)
        assert_close(ours["hr"], one(swept.cells, metric=metric)["estimate"], 1e-9)
    gene = simulated.frames()[0].loc["SIM0", result.patients["sample"]]
    heat = result.expression.query("gene == 'SIM0'")
    assert_close(heat["z"], (gene - gene.mean()) / gene.std(), 1e-5)


def test_characteristics_count_everyone(result, data):
    counts = pd.crosstab(data["stage"], data["group"])
    table = result.characteristics
    assert list(table.query("variable == 'stage' and group == 'high'")["n"]) == list(counts["high"])
    assert one(table, variable="age", group="all", level="(unknown)")["n"] == 12
    assert (
        table.query("variable == 'age' and group == 'all'")["median"].iloc[0] == data.age.median()
    )
    expected = np.outer(counts.sum(axis=1), counts.sum()) / 150
    chisq = ((counts - expected) ** 2 / expected).sum().sum()
    assert_close(one(result.characteristic_tests, variable="stage")["statistic"], chisq)


def test_classical_tests_worked_by_hand():
    # Yates: 40 (|15·15 - 5·5| - 20)² / 20⁴. Wilcoxon: 2 of the 20 orders are as extreme.
    assert_close(count_tests(np.array([[15, 5], [5, 15], [0, 0]]))[0]["statistic"], 8.1)
    welch, student, wilcoxon = location_tests([np.array([1.0, 2, 3]), np.array([4.0, 6, 8])])
    assert_close([student["statistic"], student["df"]], [-4 / np.sqrt(5 / 3), 4])
    assert_close([welch["df"], wilcoxon["p"]], [50 / 17, 0.1])
    anova, _ = location_tests([np.array([0.0, 2]), np.array([2.0, 4]), np.array([4.0, 6])])
    assert_close(anova["statistic"], 4)


def test_forward_selection_takes_what_matters():
    def add_marker(clinical):
        return clinical.assign(marker=simulated.frames(0, 400)[0].loc["SIM1"].to_numpy())

    own = cohort(n=400, change=add_marker, covariates=["age", "marker", "stage"])
    signature = simulated.signature(genes={"SIM0": 1})
    found = profile(own, signatures=signature, selection="forward", p_enter=0.001, bootstraps=10)
    assert list(found.selection.query("model == 'forward'")["variable"]) == ["score", "marker"]
    assert one(found.cox, model="forward", term="age")["reason"] == "not selected"
    direct = profile(own, signatures=signature, adjust="marker", bootstraps=10)
    kept = found.cox.query("model == 'forward'")["hr"][:2]
    assert_close(kept, direct.cox.query("model == 'multivariable'")["hr"])
    assert_close(found.nomogram_points["points"], direct.nomogram_points["points"])
    assert found.comparisons["p"].isna().all()


def test_selection_is_repeated_in_the_bootstrap():
    noise = {f"x{i}": np.random.default_rng(i).normal(size=150) for i in range(8)}
    own = cohort(change=lambda clinical: clinical.assign(**noise), covariates=noise)
    found = profile(own, selection="forward", p_enter=0.2, bootstraps=60)
    chosen = list(found.selection.query("model == 'nomogram'")["variable"])
    key = {"model": "nomogram", "metric": "c_index", "basis": "corrected"}
    fixed = profile(own, adjust=chosen, bootstraps=60)
    assert one(found.performance, **key)["optimism"] > one(fixed.performance, **key)["optimism"]


def test_cuts_and_the_score_as_a_group(data):
    found = profile(cuts={"age": 60, "stage": "III"}, score_as="group")
    clinical = simulated.frames()[1].set_index("sample").loc[data["sample"]]
    table = data.assign(high=data["group"] == "high", late=data["stage"] == "Stage III")
    expected = lifelines_fit(
        table.assign(old=clinical["age"].to_numpy() >= 60), "high + old + late"
    )
    ours = found.cox.query("model == 'multivariable'")
    assert list(ours["term"]) == ["risk group: high", "age: ≥ 60", "stage: ≥ III"]
    assert_close(ours["hr"], expected.hazard_ratios_, 1e-6)


def test_raw_score_is_per_unit(data):
    ours = one(profile(score_as="raw").cox, model="univariate", term="score")
    assert ours["unit"] == "unit"
    assert_close(ours["hr"], lifelines_fit(data, "score").hazard_ratios_.iloc[0], 1e-6)


@needs_shared
def test_another_signature_as_a_covariate():
    settings = {"workspace": WORKSPACE, "signatures": "bai2020_meso5", "cohorts": "tcga_meso"}
    settings["adjust"] = ["age", "aurka_alone"]
    ours = harness.profile(**settings, bootstraps=0).cox.query("model == 'multivariable'")
    swept = one(harness.sweep(**settings, random_sets=0).cells, metric="hr_adjusted")
    assert_close(ours["hr"].iloc[0], swept["estimate"], 1e-9)
    assert list(ours["unit"]) == ["SD", "unit", "SD"]


def test_km_method(data):
    found = profile(auc_method="km")
    (curve,) = stats.km_roc_curves(stats.FollowUp(data["time"], data["event"]), data["score"], [3])
    ours = one(found.auc, predictor="score", horizon=3)
    assert ours["estimate"] == curve.area != one(found.cells, metric="auc_3y")["estimate"]
    assert np.isnan(ours["ci_low"])


@pytest.mark.parametrize(
    ("low", "high", "first", "last", "count"),
    [(26, 90, 25, 90, 14), (-2.3, 3.1, -2.5, 3.5, 13), (0.011, 0.093, 0.01, 0.1, 10)],
)
def test_round_ticks_are_those_of_pretty(low, high, first, last, count):
    assert_close(round_ticks(low, high), np.linspace(first, last, count))


def test_points_and_predictions_follow_from_the_model(result, data):
    complete = data.dropna().set_index("sample")
    fit = lifelines_fit(complete, "score + age + stage")
    assert_close(result.nomogram_terms["coef"], fit.params_, 1e-6)
    scales = dict(list(result.nomogram_points.groupby("variable")))
    total = complete["stage"].str[6:].map(scales["stage"].set_index("label")["points"])
    for name in ("score", "age"):
        total += np.interp(complete[name], scales[name]["value"], scales[name]["points"])
    assert [rows["points"].min() for rows in scales.values()] == [0, 0, 0]
    assert_close(result.nomogram_points["points"].max(), 100)

    ours = result.predictions.query("horizon == 3").set_index("sample").loc[complete.index]
    base = one(result.nomogram_baseline, horizon=3)
    by_points = np.exp(-base["cumulative_hazard"] * np.exp(base["log_hazard_per_point"] * total))
    assert_close(ours["points"], total, 1e-9)
    assert_close(ours["survival"], by_points)
    # lifelines interpolates its baseline, and so it is read at the last event before 3 years.
    last = complete.query("event == 1 and time <= 3")["time"].max()
    assert_close(ours["survival"], fit.predict_survival_function(complete, [last]).iloc[0], 1e-3)
    ticks = result.nomogram_survival.query("horizon == 3")
    hazard = base["cumulative_hazard"] * np.exp(base["log_hazard_per_point"] * ticks["points"])
    assert_close(np.exp(-hazard), ticks["survival"])
    assert list(ours["group"].value_counts()) == [46, 46, 46]


def test_calibration_and_decision_curve(result, data):
    table = result.predictions.query("horizon == 3").merge(data[["sample", "time", "event"]])
    points = result.calibration.query("horizon == 3")
    for (_, rows), point in zip(
        table.groupby(pd.qcut(table["points"], 3, labels=False)), points.itertuples(), strict=True
    ):
        observed = KaplanMeierFitter().fit(rows["time"], rows["event"]).predict(3)
        assert_close([point.predicted, point.observed], [rows["survival"].mean(), observed])
    for model, rows in (("nomogram", table[table["survival"] <= 0.6]), ("treat all", table)):
        left = KaplanMeierFitter().fit(rows["time"], rows["event"]).predict(3)
        ours = one(result.decision_curves, horizon=3, model=model, threshold=0.4)
        assert_close(ours["net_benefit"], len(rows) / len(table) * (1 - left - left * 0.4 / 0.6))


def test_results_depend_on_the_seed_and_not_on_jobs(result):
    again = profile(cohort(change=with_gaps), bootstraps=30, jobs=1)
    for name, table in result.record.tables.items():
        pd.testing.assert_frame_equal(table, again.record.tables[name], check_exact=True)
    other = profile(cohort(change=with_gaps), bootstraps=30, seed=1)
    assert other.performance["optimism"].max() != result.performance["optimism"].max()


def test_a_roc_curve_takes_its_direction_from_the_levels_or_names_it():
    def change(table):
        old = table["age"] >= 60
        words = {"marker": ("high", "low"), "site": ("right", "left"), "side": ("left", "right")}
        return table.assign(**{name: np.where(old, *pair) for name, pair in words.items()})

    covariates = ["age", "marker", "site", "side"]
    found = profile(cohort(change=change, covariates=covariates), cuts={"age": 60})
    at_3 = found.auc.query("horizon == 3").set_index("predictor")
    assert list(at_3.index) == ["score", "age", "marker", "site: right", "side: right"]
    assert set(found.roc["predictor"]) == set(at_3.index)
    area = at_3["estimate"]["age"]
    assert area != 0.5
    assert list(at_3["estimate"][2:]) == pytest.approx([area, area, 1 - area])
    assert list(at_3["p"].notna()) == [False, True, True, False, False]


def test_a_covariate_may_be_a_signature_object(tmp_path):
    """It is used as given, though the workspace has another of its id."""
    simulated.write_signature(tmp_path, "saved", genes={"SIM2": 1})
    simulated.write_signature(tmp_path, "rival", genes={"SIM3": 1})
    rival = simulated.signature("rival", genes={"SIM2": 1})
    given = profile(adjust=["age", rival], workspace=tmp_path)
    saved = profile(adjust=["age", "saved"], workspace=tmp_path)
    assert list(given.cox["hr"]) == list(saved.cox["hr"])
    assert given.run["settings"]["adjust"] == ["age", "rival"]
