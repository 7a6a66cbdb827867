"""Each step keeps the genes that it should, or says why it was skipped or left none."""

import numpy as np
import pandas as pd
import pytest

import harness
from harness import stats
from harness.errors import InputError
from tests.commands.discover.simulated import (
    QUICK,
    methylation_only,
    tissue_frames,
    whole_study,
    with_mirna,
    with_normals,
)
from tests.simulated import cohort, cohort_of, frames
from tests.stats.oracles import assert_close


def discover(cohorts, **settings):
    return harness.discover(cohorts=cohorts, **QUICK | {"select": "z_order"} | settings)


def candidates(result):
    return {int(gene.removeprefix("SIM")) for gene in result.screen.gene}


def test_filters():
    expression, clinical = frames(n=100, genes=6)
    expression.iloc[2, :51], expression.iloc[3, :50] = 0, 0
    expression.iloc[4] -= 4
    given = cohort_of("sim", expression, clinical)
    assert candidates(discover(given)) == {0, 1, 3, 4, 5}
    assert candidates(discover(given, filter={"above": 5, "share": 0.9})) == {0, 1, 5}
    assert candidates(discover(given, filter="none")) == set(range(6))
    most = discover(given, filter={"use": "variable", "top": 2}, screen={"p": 1}, select="none")
    assert candidates(most) == {2, 3}


def test_data_sets_must_agree_in_direction_and_are_all_named_as_seen():
    a = with_normals("a", {"SIM0": 2, "SIM1": -2, "SIM2": 2, "SIM3": 2}, seed=1, endpoints={})
    b = with_normals("b", {"SIM0": 2, "SIM1": -2, "SIM2": -2}, seed=2, endpoints={}, accession="G1")
    idle = cohort("idle", seed=3, endpoints={})
    both = discover([cohort(), a, b, idle])
    assert candidates(both) == {0, 1}
    assert both.signature.trained_on == ("sim", "a", "b", "G1")
    assert "No step had a use for idle." in both.run["notes"]
    assert candidates(discover([cohort(), a, b], differential={"overlap": 1})) == {0, 1, 3}
    assert candidates(discover([cohort(), b], differential={"cohorts": [a]})) == {0, 1, 2, 3}
    with pytest.raises(InputError, match="only 2 of the data sets"):
        discover([cohort(), a, b], differential={"overlap": 3})


def test_paired_uses_the_patients_with_both_tissues():
    changes = {"SIM0": 2, "SIM1": -2}
    result = discover(with_normals("sim", changes), differential="paired")
    values = tissue_frames(0, 150, 30, changes)[0].sort_index().to_numpy()[:, np.r_[:30, 150:180]]
    assert_close(
        result.differential.t, stats.moderated_t(values, np.r_[:60] < 30, np.r_[:60] % 30).t
    )


def test_methylation_must_oppose_expression():
    training = with_normals("sim", {"SIM0": 2, "SIM1": -2, "SIM2": 2, "SIM3": 2, "SIM4": 2})
    sites = [("SIM0", 0), ("SIM0", -0.3), ("SIM1", 0.3), ("SIM2", 0.3), ("SIM3", -0.05)]
    cpgs = {f"cg{i:08}": site for i, site in enumerate([*sites, ("SIM9", -0.3)])}
    cohorts = [training, methylation_only("meth", cpgs)]
    result = discover(cohorts)
    assert candidates(result) == {0, 1}
    assert result.signature.trained_on == ("sim", "meth")
    assert candidates(discover(cohorts, methylation={"delta": 0})) == {0, 1, 3}
    skipped = discover(cohorts, differential="none")
    assert "no change of expression to oppose" in " ".join(skipped.run["notes"])


def test_every_step_in_one_run(tmp_path):
    result = harness.discover(**whole_study(tmp_path) | QUICK | {"validate_on": None})
    counts = dict(zip(result.funnel.step, result.funnel.genes, strict=True))
    assert list(counts.items())[:6] == [
        ("measured", 30),
        ("filter", 30),
        ("merge", 30),
        ("differential", 16),
        ("methylation", 12),
        ("network", 10),
    ]
    assert list(result.network.degree[:3]) == [11, 10, 9]


def test_steps_without_data_are_skipped_and_said_to_be():
    result = discover(cohort())
    assert list(result.funnel.query("skipped").step) == ["differential", "methylation"]
    assert "differential was skipped: no data set has normal tissue" in result.run["notes"][0]
    with pytest.raises(InputError, match="fetch tables=string"):
        discover(cohort(), network="hubs")


def test_assays_are_screened_apart_on_their_own_patients():
    result = discover(with_mirna(), screen={"top": 1})
    assert result.screen.groupby("assay").n.first().to_dict() == {"mRNA": 200, "miRNA": 160}
    assert set(result.signature.genes) == {"SIM0", "hsa-mir-100"}
    assert result.performance.n[0] == 160
    alone = discover(with_mirna(), combine="none")
    assert (set(alone.screen.assay), alone.performance.n[0]) == ({"mRNA"}, 200)
    apart = discover(with_mirna(), combine="apart", select="lasso")
    assert set(apart.lasso_cv.assay) == {"mRNA", "miRNA"}


def test_screens_and_weights_are_the_plain_statistics():
    expression, clinical = frames()
    expression = expression.sort_index()
    follow_up, values = stats.FollowUp(clinical.time, clinical.event), expression.to_numpy()
    result = discover(cohort(), screen="logrank", select="none")
    p = stats.logrank(follow_up, stats.above_median(values)).p
    assert_close(result.screen.p, p)
    fit = stats.cox(follow_up, values[p < 0.05])
    assert_close([result.signature.genes[gene] for gene in expression.index[p < 0.05]], fit.coef)
    assert_close(result.performance.aic[0], 2 * len(fit.coef) - 2 * fit.loglik, 1e-9)
    pruned = discover(cohort(), screen="logrank", select="none", prune={"use": "significant"})
    assert set(pruned.signature.genes) == set(expression.index[p < 0.05][fit.p < 0.05])
    assert pruned.run["method"] == "cox + significant"


def test_z_order_stops_at_the_first_gene_that_does_not_help():
    expression, clinical = frames()
    expression.loc["TWIN"] = expression.loc["SIM1"] + 1e-3 * expression.loc["SIM9"]
    given = cohort_of("sim", expression, clinical)
    assert len(discover(given).signature.genes) == 1
    assert "SIM0" in discover(given, select="forward").signature.genes


def test_leave_one_out_has_no_use_for_the_seed():
    one, other = (
        discover(cohort(n=40), select={"use": "lasso", "folds": "loo"}, seed=s) for s in (0, 1)
    )
    assert one.signature == other.signature


def test_the_order_of_the_samples_has_no_bearing():
    expression, clinical = frames()
    turned = cohort_of("sim", expression.iloc[:, ::-1], clinical[::-1])
    one, other = (discover(each, select="lasso", holdout="random") for each in (cohort(), turned))
    assert one.signature.genes == pytest.approx(other.signature.genes, abs=1e-7)


@pytest.mark.parametrize(
    ("step", "settings"),
    [
        ("filter", {"filter": {"above": 99}}),
        ("differential", {"differential": {"log_fc": 9}}),
        ("genes", {"genes": "SIM9"}),
        ("screen", {"screen": {"p": 1e-99}}),
        ("select", {"select": {"penalty": 9}}),
        ("prune", {"prune": {"use": "significant", "p": 1e-99}}),
        ("weights", {"differential": "none", "screen": "none", "select": "none"}),
    ],
)
def test_when_nothing_passes_the_step_is_named_and_no_file_is_written(step, settings, tmp_path):
    given = with_normals("sim", {"SIM0": 2}, n=40, genes=60)
    with pytest.warns(UserWarning, match=f"nothing passed the step {step} "):
        result = discover(given, out=tmp_path, **{"cross_validate": {"folds": 2}} | settings)
    assert (result.signature, result.run["stopped"]["step"]) == (None, step)
    assert not (tmp_path / "signature.yaml").exists()
    assert f"nothing passed the step {step}" in (tmp_path / "report.html").read_text()


def test_too_few_events_or_patients_are_refused():
    with pytest.raises(InputError, match="5 or more are needed"):
        discover(cohort(n=5))
    with pytest.raises(InputError, match="7 folds or fewer"):
        discover(cohort(n=15), cross_validate="kfold")


def test_the_users_list_takes_old_symbols_and_names_what_is_absent():
    expression, clinical = frames()
    given = cohort_of("sim", expression.rename({"SIM0": "AURKA"}), clinical)
    result = discover(given, genes=pd.Series(["STK15", "SIM5", "NOPE"]))
    assert list(result.screen.gene) == ["AURKA", "SIM5"]
    assert "Listed in genes= but not measured: NOPE." in result.run["notes"]


def test_the_list_may_be_a_file(tmp_path):
    (tmp_path / "mine.txt").write_text("SIM1\nSIM7\n")
    assert list(discover(cohort(), genes=tmp_path / "mine.txt").candidates.gene) == ["SIM1", "SIM7"]
    with pytest.raises(InputError, match=r"nowhere\.txt"):
        discover(cohort(), genes=tmp_path / "nowhere.txt")


@pytest.mark.parametrize("genes", [99, 100])
def test_merging_chooses_genes_on_the_normalised_values(genes):
    parts = [frames(seed, 60, genes) for seed in (1, 2)]
    result = discover([cohort_of(id_, *part) for id_, part in zip("ab", parts, strict=True)])
    values, batch = np.hstack([part[0].sort_index() for part in parts]), np.repeat(["a", "b"], 60)
    values = stats.combat(stats.quantile_normalize(values) if genes >= 100 else values, batch)
    clinical = pd.concat([part[1] for part in parts])
    fits = stats.cox_each(stats.FollowUp(clinical.time, clinical.event, batch), values)
    assert_close(result.screen.p, fits.p, 1e-9)
    assert result.signature.standardize


def test_few_events_are_said_and_split_more_often():
    result = discover(cohort(n=24), screen={"p": 0.5}, cross_validate={"folds": 2})
    assert result.run["cross_validation_repeats"] == 5
    assert "very unsure" in result.run["notes"][0]


def test_a_validation_is_independent_of_training_cohorts_that_no_workspace_has():
    other = cohort("other", seed=1, accession="none")
    result = discover(cohort("mine"), validate_on=other, random_sets=0)
    assert set(result.cells.query("signature == 'discovered'").overlap) == {"independent"}
    assert not [note for note in result.run["notes"] if "trained_on" in note]


def test_a_run_does_not_replace_the_result_that_holds_its_gene_list(tmp_path):
    keys = {"out": tmp_path, "report": False, "overwrite": True}
    discover(cohort(), **keys)
    with pytest.raises(InputError, match="this run reads it"):
        discover(cohort(), genes=tmp_path / "candidates.csv", **keys)
    for genes in (tmp_path, tmp_path / "candidates.csv"):
        with pytest.raises(InputError, match="this run reads it"):
            harness.explain(genes=genes, cohorts=cohort(), **keys)
    assert harness.load(tmp_path).signature
