"""What can't be estimated gets a reason, and never a crash or an absurd hazard ratio."""

import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter

import harness
from harness.errors import InputError
from tests import simulated
from tests.commands.profile.cohorts import cohort, one, profile
from tests.shared import WORKSPACE, needs_shared
from tests.stats.oracles import assert_close


def with_columns(**columns):
    own = cohort(change=lambda table: table.assign(**columns), covariates=["age", *columns])
    return profile(own, bootstraps=20)


def multivariable(result):
    return result.cox.query("model == 'multivariable'")


def test_a_gene_with_gaps_has_the_hazard_ratio_and_curves_of_a_scan():
    expression, clinical = simulated.frames()
    expression.iloc[1, :25] = np.nan
    own = simulated.cohort_of("sim", expression, clinical)
    found, scan = profile(own), harness.scan(cohorts=own, genes=["SIM0", "SIM1"])
    for gene, n in (("SIM0", 150), ("SIM1", 125)):
        ours, theirs = one(found.gene_hazards, gene=gene, metric="hr_sd"), one(scan.scan, gene=gene)
        values = expression.loc[gene].to_numpy()
        table = clinical[["time", "event"]].assign(x=values).dropna()
        fit = CoxPHFitter().fit(table.assign(x=table.x / table.x.std()), "time", "event")
        assert_close([ours.hr, theirs.hr], [fit.hazard_ratios_["x"]] * 2, 1e-4)
        halves = one(found.gene_hazards, gene=gene, metric="hr_split")
        assert ours.n == theirs.n == halves.n == n
        steps = found.curves.query("panel == 'gene' and variable == @gene")
        expected = scan.curves.query("gene == @gene")
        assert_close(steps.survival, expected.survival)
        assert_close(halves.logrank_p, expected.logrank_p.iloc[0])


def test_a_gene_that_no_patient_of_the_subset_has():
    expression, clinical = simulated.frames()
    expression.iloc[1, :25] = np.nan
    own = simulated.cohort_of("sim", expression, clinical.assign(site=["a"] * 25 + ["b"] * 125))
    row = one(profile(own, subset="site=a").gene_hazards, gene="SIM1", metric="hr_sd")
    assert (row.n, row.reason_code) == (0, "no_events")


def test_adjust_auto_takes_the_variables_of_a_sweep():
    own = cohort(covariates=[])
    bare = cohort("bare", 1, change=lambda t: t.drop(columns=["age", "stage"]), covariates=[])
    found = profile(own, bare, adjust="Auto")
    assert found.cox.query("cohort == 'sim'").equals(profile(own, adjust=["age", "stage"]).cox)
    swept = harness.sweep(signatures=simulated.signature(), cohorts=own, random_sets=0)
    adjusted = one(multivariable(found), cohort="sim", variable="score")
    assert_close(adjusted.hr, one(swept.cells, metric="hr_adjusted").estimate, 1e-6)
    assert one(found.left_out, cohort="bare", what="auto").reason_code == "no_variable"
    assert "age: ≥ 60" in set(profile(own, adjust="auto", cuts={"age": 60}).cox.term)
    assert multivariable(profile(adjust="none")).empty


def test_a_first_level_without_events_is_not_the_reference():
    found = with_columns(
        grade=lambda t: np.select([(t.event == 0) & (t.age < 50), t.age % 2 == 0], [1, 2], 3)
    )
    first, third = (one(multivariable(found), level=level) for level in ("G1", "G3"))
    assert first["reason"] == "no finite HR: no events at the level G1"
    assert third["reference"] == "G2"
    assert 0.3 < third["hr"] < 3
    assert list(found.nomogram_points.query("variable == 'grade'")["label"]) == ["G1 + G2", "G3"]
    assert "joined in G1 + G2" in one(found.left_out, analysis="nomogram")["reason"]
    subgroup = one(found.subgroups, level="G1", metric="hr_sd")
    assert (subgroup["reason"], subgroup["events"]) == ("no patient has an event", 0)


def test_an_empty_subgroup():
    found = profile(subset="stage=[II,III]")
    assert set(found.subgroups.query("level == 'I'")["reason"]) == {"no patients"}
    assert one(multivariable(found), variable="stage")["reference"] == "II"


def test_collinear_covariates():
    found = with_columns(months=lambda t: t.age * 12)
    assert one(multivariable(found), term="months")["reason"] == "it is collinear with age"
    assert one(found.left_out, analysis="nomogram")["what"] == "months"
    assert_close(multivariable(found)["hr"][:2], multivariable(with_columns())["hr"], 1e-9)


@pytest.mark.parametrize(("noise", "column"), [(1, "caution"), (1e-3, "reason")])
def test_nearly_collinear_covariates(noise, column):
    jitter = np.random.default_rng(0).normal(0, noise, 150)
    row = one(multivariable(with_columns(copy=lambda t: t.age + jitter)), term="copy")
    assert "other terms" in row[column]
    assert np.isnan(row["hr"]) == (column == "reason")


def test_covariates_that_hold_the_score():
    found = profile(signatures="age")
    assert one(multivariable(found), term="score")["reason"] == "it is collinear with age"
    assert one(found.left_out, analysis="nomogram")["what"] == "age"


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ("same", "it is the same for all these patients"),
        (np.nan, "no patient's odd is known"),
        (lambda t: t["sample"], "odd differs for every patient, as an id does"),
        (
            lambda t: "site" + t["sample"].str[-2:],
            "odd has 100 levels, and a covariate may have 30",
        ),
        (lambda t: t.event, "no finite HR: it orders the events perfectly"),
        (lambda t: t.event.map({0: "a", 1: "b"}), "no finite HR: no events at the level a"),
    ],
)
def test_a_useless_covariate_costs_only_itself(values, reason):
    found = with_columns(odd=values)
    assert one(multivariable(found), variable="odd")["reason"] == reason
    assert set(found.nomogram_points["variable"]) == {"score", "age"}
    assert "odd" in set(found.left_out["what"])


def test_covariates_that_nobody_has_together():
    found = with_columns(a=lambda t: t.age.where(t.index < 70), b=lambda t: t.age[70:])
    assert set(multivariable(found)["reason"]) == {"no patient has every covariate"}
    assert one(found.left_out, analysis="multivariable Cox")["reason"] == "80 lack a, 70 lack b"
    assert one(found.left_out, analysis="nomogram")["what"] == "everything"


def test_more_coefficients_than_events():
    noise = {f"x{i}": np.random.default_rng(i).normal(size=20) for i in range(18)}
    found = profile(cohort(n=20, change=lambda t: t.assign(**noise), covariates=noise))
    assert multivariable(found)["reason"].str.contains("events can't support").all()
    assert "choose fewer covariates" in one(found.left_out, analysis="nomogram")["reason"]


def test_a_column_called_score():
    found = with_columns(score=lambda t: t.age % 7)
    assert list(multivariable(found)["term"]) == ["score", "age", "score (clinical)"]


def test_a_horizon_past_the_follow_up_predicts_nothing():
    found = profile(horizons=[3, 40])
    assert "followed beyond 40 years" in one(found.nomogram_baseline, horizon=40)["reason"]
    assert set(found.predictions["horizon"]) == set(found.roc["horizon"]) == {3}
    assert np.isnan(one(found.performance, metric="brier_40y")["estimate"])


def test_without_risk_groups_the_rest_stands():
    found = profile(split="published")
    reason = "the signature has no published cutoff"
    assert one(found.left_out, analysis="risk groups")["reason"] == reason
    assert set(found.subgroups.query("metric == 'hr_split'")["reason"]) == {reason}
    assert one(multivariable(found), term="score")["hr"] > 1
    cut = profile(signatures=simulated.signature(cutoff=2.9), split="published").patients
    assert ((cut["group"] == "high") == (cut["score"] > 2.9)).all()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"signatures": ["age", "stage"]}, "one signature, and 2 are selected"),
        ({"adjust": "agee"}, "no selected cohort records agee"),
        ({"cuts": {"size": 2}}, "size is not among the covariates"),
        ({"cuts": {"stage": "late-ish"}}, "can't be compared"),
        ({"cuts": "age<60"}, "give one value a variable"),
        ({"subset": "age>200"}, "no patient has the age >200"),
        ({"signatures": simulated.signature(genes={"ABSENT": 1})}, "none of its genes is measured"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        profile(**settings)


@needs_shared
def test_kirc_with_stage_and_grade():
    settings = {"signatures": "chang2018_ccrcc6", "cohorts": "tcga_kirc", "workspace": WORKSPACE}
    found = harness.profile(**settings, adjust=["stage", "grade"], bootstraps=50)
    assert one(multivariable(found), level="G1")["level_events"] == 0
    assert multivariable(found)["ci_high"].max() < 10
    assert found.performance["refits"].max() == 50
    assert set(found.cox["overlap"]) == {"training"}


def hostile(id_, rng):
    """A few patients, with ties, gaps, rare levels and few events."""
    n = rng.choice([4, 8, 15, 40])
    expression, clinical = simulated.frames(rng.integers(1000), n, 3)
    clinical["time"] = clinical["time"].round(rng.choice([0, 2]))
    clinical["event"] = (rng.random(n) < rng.choice([0.2, 0.6, 1])) | (clinical.index == 0)
    clinical["age"] = clinical["age"].mask(rng.random(n) < 0.2)
    clinical["site"] = rng.choice(["a", "b", "c", None], n, p=[0.6, 0.2, 0.1, 0.1])
    clinical["flag"] = rng.integers(2, size=n)
    names = list(rng.choice(["age", "stage", "site", "flag"], rng.integers(4), replace=False))
    expression = expression.round(rng.choice([0, 3]))
    return simulated.cohort_of(id_, expression, clinical, covariates=names)


def hostile_profile(seed):
    rng = np.random.default_rng(seed)
    choices = {"split": ["median", "tertile"], "score_as": ["sd", "raw", "group"]}
    choices |= {"selection": ["all", "forward"], "auc_method": ["ipcw", "km"]}
    settings = {name: str(rng.choice(options)) for name, options in choices.items()}
    return profile(hostile("a", rng), hostile("b", rng), bootstraps=8, **settings)


@pytest.mark.parametrize("seed", [*range(20), 235, 299])
def test_every_gap_has_a_reason_and_no_number_is_absurd(seed):
    found = hostile_profile(seed)
    for table, value in [
        *((table, "hr") for table in (found.cox, found.subgroups, found.gene_hazards)),
        *((table, "estimate") for table in (found.cells, found.auc, found.performance)),
    ]:
        assert (table[value].notna() | table["reason"].notna()).all(), table
    for table in found.record.tables.values():
        assert not np.isinf(
            table.select_dtypes(float).drop(columns="threshold", errors="ignore")
        ).any(axis=None)
    assert pd.concat([found.cox["hr"], found.subgroups["hr"]]).dropna().between(1e-4, 1e4).all()
