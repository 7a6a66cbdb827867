"""What is reported must be what a sweep finds, and no patient may help to predict themselves."""

import json

import numpy as np
import pandas as pd
import pytest

import harness
from harness import stats
from harness.commands.discover.report.answer import answer
from harness.errors import InputError
from tests.commands.discover.simulated import QUICK, TISSUE, tissue_frames, with_mirna
from tests.shared import WORKSPACE, needs_shared
from tests.simulated import cell, cohort, cohort_of, frames, write_cohort, write_workspace

METHODS = ["lasso_1se", "elastic_net", "lasso_refit", "forward", "stepwise", "z_order"]
METHODS += ["significant", "relaxed_lasso"]


def swept(folder, cohorts, **settings):
    return harness.sweep(
        signatures=folder / "signature.yaml", cohorts=cohorts, random_sets=0, **settings
    )


def test_every_method_finds_the_planted_genes():
    result = harness.discover(
        cohorts=cohort(n=300, genes=500),
        **QUICK | {"compare": [*METHODS, "forest", "svm"]},
        screen={"p": 0.01},
    )
    assert list(result.performance.method) == ["lasso", *METHODS, "forest", "svm"]
    expression, clinical = frames(n=300, genes=500)
    truth = 0.8 * expression.loc["SIM0"] - 0.5 * expression.loc["SIM1"]
    best = stats.harrell_c(stats.FollowUp(clinical.time, clinical.event), truth).estimate
    unshrunken = result.performance.query("method != 'lasso_1se'")  # that one gives up some fit
    assert (unshrunken.c_apparent > best - 0.01).all()
    for _, genes in result.weights.groupby("method"):
        assert list(genes.gene[:2]) == ["SIM0", "SIM1"]
        assert list(np.sign(genes.weight[:2])) == [1, -1]


def test_noise_looks_good_only_until_it_is_cross_validated():
    found = []
    for seed in range(12):
        expression, clinical = frames(seed, n=150, genes=602)
        noise = cohort_of("noise", expression[2:], clinical)
        settings = {"select": {"folds": 3}, "compare": []}
        settings["cross_validate"] = {"folds": 4, "repeats": 1}
        found.append(harness.discover(cohorts=noise, seed=seed, jobs=1, **settings).performance)
    mean = pd.concat(found).mean(numeric_only=True)
    assert mean.c_apparent > 0.7
    assert 0.47 < mean.c_cross_validated < 0.53


def test_cross_validated_c_by_hand():
    """With one gene a fold, only its choice and its sign matter, and both are the others'."""
    expression, clinical = frames(5, n=60, genes=42)
    expression = expression[2:]
    result = harness.discover(
        cohorts=cohort_of("noise", expression, clinical),
        screen={"top": 1, "p": 1},
        select="none",
        **QUICK | {"cross_validate": {"folds": 3, "repeats": 1}},
    )
    values, time, event = expression.to_numpy(), clinical.time.to_numpy(), clinical.event.to_numpy()
    fold, credit = result.patients.fold.to_numpy(), []
    for inside in (fold == f for f in set(fold)):
        fits = stats.cox_each(stats.FollowUp(time[~inside], event[~inside]), values[:, ~inside])
        score = values[fits.p.argmin()] * fits.log_hr[fits.p.argmin()]
        pairs = [
            (i, j) for i in np.flatnonzero(inside & (event == 1)) for j in np.flatnonzero(inside)
        ]
        credit += [score[i] > score[j] for i, j in pairs if time[i] < time[j]]
    assert result.performance.c_cross_validated[0] == pytest.approx(np.mean(credit), abs=1e-12)
    assert result.stability.folds.sum() == 3


def shifted(id, seed):
    expression, clinical = frames(seed, genes=120)
    return cohort_of(id, 2 ** (expression / 3) + seed, clinical)


@pytest.mark.parametrize(
    ("cohorts", "settings"),
    [
        (lambda: [cohort()], {}),
        (lambda: [cohort()], {"standardize": True, "subset": "age>=50"}),
        (lambda: [cohort()], {"holdout": "random", "select": "relaxed_lasso"}),
        (lambda: [cohort(genes=120), shifted("other", 1)], {}),
        (lambda: [cohort(genes=120), shifted("other", 1)], {"merge": "none", "select": "stepwise"}),
        (
            lambda: [cohort(genes=120), shifted("other", 1)],
            {"merge": {"use": "combat", "reference": "sim"}},
        ),
        (lambda: [with_mirna()], {"standardize": True}),
        (lambda: [with_mirna()], {"combine": "apart", "prune": "significant"}),
    ],
)
def test_the_written_file_scores_as_the_model_did(cohorts, settings, tmp_path):
    cohorts = cohorts()
    result = harness.discover(cohorts=cohorts, out=tmp_path, report=False, **QUICK | settings)
    sweep = swept(tmp_path, cohorts, subset=settings.get("subset"))
    both = result.patients.dropna(subset="score").merge(sweep.scores, on="sample", how="outer")
    np.testing.assert_allclose(both.score_x, both.score_y, rtol=0, atol=1e-12, equal_nan=False)
    assert ((both.score_y > result.signature.cutoff) == (both.group == "high")).all()
    assert set(sweep.cells.overlap) == {"training"}
    if len(cohorts) == 1 and "holdout" not in settings:
        assert cell(sweep, "c_index").estimate == pytest.approx(result.performance.c_apparent[0])


def test_the_test_set_has_no_bearing_on_the_signature():
    expression, clinical = tissue_frames(0, 150, 30, {f"SIM{i}": 2 for i in range(10)})

    def run():
        given = cohort_of("sim", expression, clinical, patient="patient", tissue=TISSUE)
        return harness.discover(cohorts=given, holdout="random", **QUICK)

    first = run()
    test = first.patients.query("set == 'test'")
    assert len(test) == 45
    assert abs(test.event.mean() - first.patients.event.mean()) < 0.02
    theirs = clinical.patient.isin(test["sample"])
    clinical.loc[theirs, "time"] = 13 - clinical.time[theirs]
    expression[clinical["sample"][theirs]] *= 2
    second = run()
    assert second.signature == first.signature
    pd.testing.assert_frame_equal(second.differential, first.differential)
    assert second.performance.c_test[0] < 0.5 < first.performance.c_test[0]


def test_jobs_change_nothing_and_the_seed_does():
    settings = {"cohorts": cohort(genes=200), "cross_validate": {"folds": 3, "repeats": 2}}
    one, four, other = (
        harness.discover(**settings, compare="z_order", select={"folds": 3}, **own)
        for own in ({"jobs": 1}, {"jobs": 4}, {"seed": 1})
    )
    assert one.signature == four.signature
    for name, table in one.record.tables.items():
        pd.testing.assert_frame_equal(table, four.record.tables[name], check_exact=True)
    assert one.performance.c_cross_validated[0] != other.performance.c_cross_validated[0]
    assert one.stability.folds.max() == 6


def test_validation_is_a_sweep_that_discovery_never_sees(tmp_path):
    settings = {"workspace": write_workspace(tmp_path / "w"), "cohorts": "sim_one", **QUICK}
    out, held_out = tmp_path / "out", next(settings["workspace"].rglob("sim_two.yaml"))
    held_out.write_text(json.dumps(json.loads(held_out.read_text()) | {"accession": "none"}))
    result = harness.discover(**settings, validate_on="sim_two", out=out, report=False)
    assert result.signature == harness.discover(**settings).signature
    alone = swept(out, "sim_two", workspace=settings["workspace"])
    ours = cell(result, "c_index", "discovered")
    assert (ours.estimate, ours.overlap) == (cell(alone, "c_index").estimate, "independent")
    rivals = set(harness.load(out).matrix("c_index").index)
    assert {"sim_planted", "sim_noise", "age"} <= rivals
    assert "paik2004_oncotype21" not in rivals


@pytest.mark.parametrize(
    "other",
    [
        lambda training: training,
        lambda training: cohort("copy"),
        lambda training: cohort("same_series", seed=1, accession="GSE1"),
        lambda training: cohort("declared", seed=1, shares_patients_with="sim"),
    ],
)
def test_shared_patients_are_refused(other):
    training = cohort(accession="GSE1")
    other = other(training)
    with pytest.raises(InputError, match="shares patients with sim"):
        harness.discover(cohorts=training, validate_on=other)
    if other is not training:
        with pytest.raises(InputError, match="both sides of a fold"):
            harness.discover(cohorts=[training, other])


def test_a_data_set_of_normals_counts_as_seen():
    seen = cohort("seen", seed=1)
    with pytest.raises(InputError, match="shares patients with seen"):
        harness.discover(cohorts=cohort(), differential={"cohorts": seen}, validate_on=seen)


@needs_shared
def test_tcga_kirc_from_all_genes_to_a_file(tmp_path):
    settings = {"workspace": WORKSPACE, "cohorts": "tcga_kirc"}
    result = harness.discover(**settings, **QUICK, out=tmp_path, report=False)
    assert result.run["data_sets"] == [
        {"cohort": "tcga_kirc", "assay": "mRNA", "tumors": 533, "normals": 72}
    ]
    assert result.funnel.genes[0] == 20_501 - 283  # less the constant ones
    assert result.signature.trained_on == ("tcga_kirc", "TCGA-KIRC")
    found = cell(swept(tmp_path, **settings), "c_index")
    assert (found.estimate, found.n) == tuple(result.performance.loc[0, ["c_apparent", "n"]])


def test_screening_again_undoes_the_screens_pull_on_the_penalty():
    """The folds then choose about the penalty that they would without any screen."""
    given = cohort(n=300, genes=2000)
    plain, again, unscreened = (
        harness.discover(cohorts=given, **QUICK, **own).lasso_cv.query("is_min").penalty.item()
        for own in ({}, {"select": "lasso_rescreen"}, {"screen": "none"})
    )
    assert plain < again
    assert abs(np.log(again / unscreened)) < abs(np.log(plain / unscreened))


def test_a_gene_that_passes_no_folds_screen_is_not_chosen():
    limit = 1.01 * harness.discover(cohorts=with_mirna(), **QUICK).screen.p.min()
    select = {"use": "relaxed_lasso", "rescreen": True}
    with pytest.warns(UserWarning, match="nothing passed the step select"):
        harness.discover(cohorts=with_mirna(), screen={"p": limit}, select=select, **QUICK)


def test_the_rivals_are_also_those_of_the_validation_cohorts_cancer(tmp_path):
    settings = {"workspace": write_workspace(tmp_path), "select": "stepwise", **QUICK}
    result = harness.discover(cohorts=cohort(cancer=None), validate_on="sim_two", **settings)
    assert {"sim_planted", "sim_noise"} <= set(result.cells.signature)


def test_the_answer_says_when_few_events_are_behind_a_figure():
    expression, clinical = frames(3)
    few = cohort_of("few", expression, clinical.assign(event=(clinical.index < 2).astype(int)))
    settings = {"holdout": "random", "select": "stepwise", "random_sets": 0, **QUICK}
    result = harness.discover(cohorts=cohort(), validate_on=few, **settings)
    _, _, tested, validated, *_ = answer(result.record)
    events = result.patients.query("set == 'test'").event.sum()
    assert tested.startswith(f"On the 45 patients set aside, with {events} events, it is 0.")
    assert "only 2 events" in validated


@pytest.mark.parametrize("pattern", ["hsa-miR-{}-5p", "MIMAT0000{}", "hsa_mir_{}", "MIR{}"])
def test_mirnas_are_an_assay_of_their_own_however_they_are_named(pattern):
    expression, clinical = frames()
    mirnas = expression[:6].set_axis([pattern.format(number) for number in range(140, 146)])
    given = cohort_of("sim", [expression[6:], mirnas], clinical)
    result = harness.discover(cohorts=given, select="stepwise", **QUICK)
    assert result.candidates.assay.value_counts().to_dict() == {"mRNA": 24, "miRNA": 6}
    swept = harness.sweep(signatures=result.signature, cohorts=given, random_sets=0)
    assert cell(swept, "c_index").estimate == pytest.approx(result.performance.c_apparent[0])


def test_a_glob_leaves_out_the_patients_whom_discovery_sees(tmp_path):
    write_cohort(tmp_path, "sim_one", seed=1, accession="GSE1")
    write_cohort(tmp_path, "sim_again", seed=1, accession="GSE1")
    write_cohort(tmp_path, "sim_two", seed=2)
    settings = {"workspace": tmp_path, "cohorts": "sim_one", "select": "forward", **QUICK}
    result = harness.discover(**settings, validate_on="sim_*", random_sets=0)
    assert list(result.run["validation"]["cohorts"]) == ["sim_two"]
    notes = " ".join(result.run["notes"])
    assert "Not validated on sim_one" in notes
    assert "Not validated on sim_again: it shares patients with sim_one" in notes
    for refused in (["sim_*", "sim_again"], "sim_o*"):
        with pytest.raises(InputError, match="shares patients with sim_one"):
            harness.discover(**settings, validate_on=refused)
