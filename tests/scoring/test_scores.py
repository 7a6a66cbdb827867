from dataclasses import replace
from importlib.metadata import EntryPoint
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter
from scipy import stats as classical

import harness
from harness import Cohort, InputError
from harness.catalog.registry import installed
from harness.scoring.fitting import fit
from harness.scoring.model import Model
from harness.scoring.panel import Panel
from harness.scoring.scores import score
from harness.stats.scores import midranks
from tests.simulated import ENDPOINTS, cell, cohort_of, frames, signature

EXPRESSION, CLINICAL = frames()
Z = EXPRESSION.sub(EXPRESSION.mean(axis=1), axis=0).div(EXPRESSION.std(axis=1), axis=0)
FIVE = [f"SIM{i}" for i in range(5)]


def scored(cohort=None, min_coverage=0.7, **keys):
    panel = Panel(cohort or cohort_of("sim", EXPRESSION, CLINICAL))
    found = score([Model.of(signature(**keys))], panel, min_coverage)
    return found.values[0], found.matched[0], found.reasons[0] and found.reasons[0].text


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-10)


def test_weights_apply_to_log2_values_or_to_z_scores():
    genes = {"SIM3": 2, "SIM1": -0.5}
    assert_close(scored(genes=genes)[0], pd.Series(genes) @ EXPRESSION.loc[list(genes)])
    assert_close(scored(genes=genes, standardize=True)[0], pd.Series(genes) @ Z.loc[list(genes)])


def test_lists_score_the_signed_mean_of_the_measured_genes():
    values, matched, _ = scored(risk=["SIM0", "SIM1", "ABSENT"], protective=["SIM2"])
    assert_close(values, (Z.loc["SIM0"] + Z.loc["SIM1"] - Z.loc["SIM2"]) / 3)
    assert matched.coverage == 0.75


@pytest.mark.parametrize(("gene", "how"), [("ABSENT", "absent"), ("ZEROS", "constant")])
def test_a_gene_that_is_not_measured_is_named_and_costs_its_weight(gene, how):
    cohort = cohort_of("sim", EXPRESSION.T.assign(ZEROS=0.0).T, CLINICAL)
    values, matched, reason = scored(cohort, genes={"SIM0": 7, gene: -3})
    assert_close(values, 7 * EXPRESSION.loc["SIM0"])
    assert (matched.coverage, reason, matched.genes[1][3]) == (0.7, None, how)
    values, _, reason = scored(cohort, genes={"SIM0": 6.99, gene: -3.01})
    assert np.isnan(values).all()
    assert reason == f"coverage 69% is below 70%; not measured: {gene}"


def test_a_gene_that_varies_only_among_patients_without_follow_up_is_constant():
    cohort = cohort_of("sim", EXPRESSION.T.assign(RARE=[1.0] + [0.0] * 149).T, CLINICAL)
    panel = Panel(cohort, np.arange(150) > 0)
    found = score([Model.of(signature(genes={"SIM0": 4, "RARE": 1}))], panel, 0.7).matched[0]
    assert (found.coverage, found.genes[1][3]) == (0.8, "constant")


def test_a_gene_is_z_scored_among_the_patients_with_follow_up():
    clinical = CLINICAL.assign(time=CLINICAL.time.where(CLINICAL.index >= 50))
    mine = signature(genes={"SIM0": 1}, standardize=True)
    result = harness.sweep(signatures=mine, cohorts=cohort_of("sim", EXPRESSION, clinical))
    assert_close(result.scores.score, classical.zscore(EXPRESSION.iloc[0, 50:], ddof=1))


def test_clinical_contestants_follow_their_order_and_skip_the_unknown():
    stage = CLINICAL.stage.where(CLINICAL.index > 0, "Stage X")
    cohort = cohort_of("sim", EXPRESSION, CLINICAL.assign(stage=stage, site=list("abc") * 50))
    expected = stage.map({"Stage I": 1, "Stage II": 2, "Stage III": 3})
    assert_close(scored(cohort, clinical={"stage": 1})[0], expected)
    mixed = scored(cohort, genes={"SIM0": 1}, clinical={"age": 0.1})[0]
    assert_close(mixed, EXPRESSION.iloc[0].to_numpy() + 0.1 * CLINICAL.age)
    assert "no order" in scored(cohort, clinical={"site": 1})[2]
    assert scored(cohort, clinical={"gleason": 1})[2] == "the cohort does not record gleason"


@pytest.mark.parametrize(
    ("term", "levels", "numbers"),
    [
        ("stage", ["I", "IIIA", "IV"], [1, 3, 4]),
        ("gleason", ["3+4", "9", "6"], [7, 9, 6]),
        ("ki67", ["High", "Low", "low"], [1, 0, 0]),
        ("node", ["N+", "N0", "NX"], [1, 0, np.nan]),
        ("sex=male", ["F", "M", None], [0, 1, np.nan]),
    ],
)
def test_a_level_has_the_same_number_in_every_cohort(term, levels, numbers):
    clinical = CLINICAL.assign(**{term.partition("=")[0]: levels * 50})
    assert_close(
        scored(cohort_of("sim", EXPRESSION, clinical), clinical={term: 1})[0], numbers * 50
    )


def test_the_alphabet_gives_no_direction():
    cohort = cohort_of("sim", EXPRESSION, CLINICAL.assign(side=["left", "right"] * 75))
    assert "write side=LEVEL" in scored(cohort, clinical={"side": 1})[2]
    assert "none is lfet" in scored(cohort, clinical={"side=lfet": 1})[2]


@pytest.mark.parametrize(("asked", "used"), [("rfs", "dfs"), ("recurrence", "dfs"), (None, "os")])
def test_fit_on_keeps_to_the_signatures_outcome(asked, used):
    cohort = cohort_of("sim", EXPRESSION, CLINICAL, endpoints=ENDPOINTS | {"dfs": ENDPOINTS["os"]})
    model = Model.of(signature(genes=FIVE, fit_on="sim", endpoint=asked))
    assert fit(model, cohort, 0.7).fit_endpoint == used


def test_a_patient_without_an_assay_leaves_only_the_cells_that_need_it():
    mirna = EXPRESSION.iloc[5:8, :100].set_axis(["hsa-mir-1", "hsa-mir-2", "hsa-mir-3"])
    cohort = Cohort.from_frames(
        "sim", [EXPRESSION, mirna], CLINICAL, scale="log2", sample="sample", endpoints=ENDPOINTS
    )
    both = signature("both", genes={"SIM0": 1, "hsa-miR-1": 1})
    result = harness.sweep(signatures=[signature(), both], cohorts=cohort)
    assert (cell(result, "c_index", "planted").n, cell(result, "c_index", "both").n) == (150, 100)


def test_fit_on_gives_lifelines_weights_and_marks_its_cohort():
    train, other = (
        cohort_of("train", EXPRESSION, CLINICAL),
        cohort_of("other", *frames(1), accession="none"),
    )
    mine = signature(genes=FIVE, fit_on="train", trained_on=[])
    result = harness.sweep(signatures=mine, cohorts=[train, other])
    table = EXPRESSION.loc[FIVE].T.assign(time=CLINICAL.time.values, event=CLINICAL.event.values)
    expected = CoxPHFitter().fit(table, "time", "event", fit_options={"precision": 1e-12}).params_
    weights = pd.Series(result.run["signatures"]["planted"]["fitted_weights"])
    np.testing.assert_allclose(weights, expected, atol=2e-5)
    assert_close(result.scores.query("cohort == 'other'").score, weights @ frames(1)[0].loc[FIVE])
    assert list(result.matrix("c_index", "overlap").iloc[0]) == ["training", "independent"]


def test_a_gene_that_the_fit_lacks_gets_no_weight_and_lowers_coverage():
    cohort = cohort_of("sim", EXPRESSION, CLINICAL)
    model = fit(Model.of(signature(genes=[*FIVE[:3], "ABSENT"], fit_on="sim")), cohort, 0.7)
    assert score([model], Panel(cohort), 0.7).matched[0].coverage == 0.75
    assert "ABSENT" not in model.weights
    assert "lacks ABSENT" in fit(Model.of(model.signature), cohort, 0.9).reason.text


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_centroids_equal_pandas_correlations(method):
    good, poor = (dict(zip(FIVE, w, strict=True)) for w in ([1, 2, 2, -1, 0], [0, -3, 1, 2, 5]))
    centroids = {"good": {"weight": -1, "genes": good}, "poor": {"weight": 0.5, "genes": poor}}
    centred = EXPRESSION.loc[FIVE].sub(EXPRESSION.loc[FIVE].median(axis=1), axis=0)
    good_r, poor_r = (centred.corrwith(pd.Series(c), method=method) for c in (good, poor))
    assert_close(scored(centroids=centroids, options={"method": method})[0], 0.5 * poor_r - good_r)


def test_gene_pairs_need_both_genes():
    values, matched, _ = scored(pairs={"SIM0 > SIM1": 2, "SIM2>SIM0": -1, "SIM3 > ABSENT": 1})
    first, second, third = EXPRESSION.iloc[:3].to_numpy()
    assert_close(values, 2 * (first > second) - (third > first))
    assert matched.coverage == 0.75


@pytest.mark.parametrize("patients", [150, 4])
def test_the_first_component_takes_its_sign_from_the_lists(patients):
    cohort = cohort_of("sim", EXPRESSION.iloc[:, :patients], CLINICAL[:patients])
    z = classical.zscore(EXPRESSION.iloc[:5, :patients].to_numpy(), axis=1, ddof=1)
    _, singular, right = np.linalg.svd(z)
    component = singular[0] * right[0] * np.sign(right[0] @ z.sum(axis=0))
    assert_close(scored(cohort, risk=FIVE, scorer="pc1")[0], component)
    assert_close(scored(cohort, protective=FIVE, scorer="pc1")[0], -component)


def running_sum_area(sample, members, alpha):
    ranks = sample.rank().sort_values(ascending=False)
    hit = ranks.index.isin(members)
    steps = np.where(hit, ranks**alpha / (ranks[hit] ** alpha).sum(), -1 / (~hit).sum())
    return steps.cumsum().sum()


def test_ssgsea_equals_its_running_sum():
    untied = EXPRESSION + np.arange(30)[:, None] * 1e-7
    expected = [
        running_sum_area(untied[s], FIVE[:3], 0.75) - running_sum_area(untied[s], FIVE[3:], 0.75)
        for s in untied
    ]
    keys = {"risk": FIVE[:3], "protective": FIVE[3:], "options": {"alpha": "0.75"}}
    assert_close(scored(cohort_of("sim", untied, CLINICAL), scorer="ssgsea", **keys)[0], expected)


@pytest.mark.parametrize("shape", [(2, 0), (1, 1), (50, 12), (700, 101), (3, 40_000)])
def test_midranks_equal_scipys(shape):
    rng = np.random.default_rng(0)
    odd = [0.0, -0.0, 5e-324, np.inf, -np.inf, np.nan, -np.nan]
    last_bits = rng.integers(-3, 3, shape) * (1 + rng.integers(0, 4, shape) * 2.0**-52)
    for rows in (rng.normal(size=shape), last_bits, rng.choice(odd, shape)):
        expected = classical.rankdata(rows, axis=1, nan_policy="omit")
        np.testing.assert_array_equal(midranks(rows), expected)


def test_moments_leave_out_missing_values_and_know_a_constant_gene():
    cohort = cohort_of("sim", EXPRESSION, CLINICAL)
    values = cohort.expression.values.copy()
    values[0, 5:9], values[1], values[2, 1:], values[3] = np.nan, 0.1, np.nan, np.nan
    cohort = replace(cohort, expression=replace(cohort.expression, values=values))
    mean, per_sd = Panel(cohort).moments(np.array([0, 4, 0, 1, 2, 3]))
    assert_close(mean[:5], np.nanmean(values[[0, 4, 0, 1, 2]], axis=1))
    assert_close(per_sd[:3], 1 / np.nanstd(values[[0, 4, 0]], axis=1, ddof=1))
    assert not per_sd[3:].any()


TREES = str(Path(__file__).with_name("simulated_trees.json"))
FORMS = {
    "gene_pairs": {"pairs": {"SIM0 > SIM1": 1, "SIM2 > SIM3": 0.5}},
    "trees": {"genes": FIVE[:2], "model": TREES, "standardize": True},
}


@pytest.mark.parametrize("name", installed("scorer"))
def test_every_scorer_keeps_the_contract(name):
    """Finite, varying, and the same whatever the order of genes and patients."""
    keys = FORMS.get(name, {"genes": dict(zip(FIVE, [1, -2, 3, 1, 2], strict=True))})
    values, _, reason = scored(scorer=name, **keys)
    assert reason is None
    assert np.isfinite(values).all()
    assert values.std() > 0
    shuffled = cohort_of("sim", EXPRESSION.iloc[::-1, ::-1], CLINICAL[::-1])
    assert_close(scored(shuffled, scorer=name, **keys)[0], values)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"scorer": "sgsea"}, "did you mean ssgsea"),
        ({"scorer": "ssgsea", "options": {"alfa": 1}}, "did you mean alpha"),
        ({"scorer": "centroid", "options": {"method": "x"}}, "'pearson' or 'spearman'"),
        ({"options": {"alpha": 1}}, "options needs a scorer"),
    ],
)
def test_a_bad_scorer_or_option_is_refused_before_any_work(keys, message):
    with pytest.raises(InputError, match=message):
        Model.of(signature(**keys))


def raises(genes):
    raise RuntimeError("boom")


def too_short(genes):
    return genes.values[0, :3]


@pytest.mark.parametrize(("name", "reason"), [("raises", "boom"), ("too_short", "one finite")])
def test_a_failing_plug_in_costs_its_own_cell_alone(monkeypatch, name, reason):
    point = EntryPoint(name, f"{__name__}:{name}", "harness.scorers")
    monkeypatch.setitem(installed("scorer"), name, point)
    signatures = [signature("bad", scorer=name), signature()]
    result = harness.sweep(signatures=signatures, cohorts=cohort_of("sim", EXPRESSION, CLINICAL))
    assert reason in cell(result, "c_index", "bad").reason
    assert cell(result, "c_index", "planted").estimate > 0.65
