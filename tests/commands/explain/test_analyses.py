"""Each table against a computation of its own, on the simulated cohort."""

import io
from fractions import Fraction
from math import comb

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats as oracle

from harness import stats
from harness.commands.explain.biology.association import box, correlations
from harness.commands.explain.biology.networks import enrichment_map
from harness.commands.explain.tables import EDGES, NODES
from harness.results.table import frames_of
from harness.stats.classical import rank_sum
from tests.commands.explain import world


def hypergeometric_tail(row):
    N, K, n = int(row.background), int(row.set_size), int(row.query_size)
    ways = sum(comb(K, k) * comb(N - K, n - k) for k in range(row.overlap, min(K, n) + 1))
    return float(Fraction(ways, comb(N, n)))


def test_every_section_is_filled_and_every_test_has_an_fdr(result):
    assert world.reasons(result) == {}
    for name, table in result.record.tables.items():
        assert len(table), name
        if "p" in table:
            assert (table.fdr.isna() == table.p.isna()).all(), name


def test_differing_genes_are_the_moderated_t_within_each_assay(result, tumors):
    scored, table = tumors.dropna(subset="score"), result.differential.set_index("gene")
    genes = world.sims(0, world.GENES)
    expected = stats.moderated_t(scored[genes].T, scored.high)
    np.testing.assert_allclose(table.t[genes], expected.t)
    np.testing.assert_allclose(table.fdr[genes], oracle.false_discovery_control(expected.p))
    means = scored.groupby("high").SIM5.mean()
    assert table.log_fc["SIM5"] == pytest.approx(means[True] - means[False])
    assert table.higher_in[["SIM5", "SIM35"]].tolist() == ["high risk", "low risk"]
    assert table.in_signature.sum() == 3
    assert result.groups[["n_high", "n_low"]].to_numpy().tolist() == [[42, 43]]


def test_over_representation_is_the_hypergeometric_tail(result):
    table = result.over_representation
    assert set(table["query"]) == {
        "genes",
        "with factors",
        "miRNA targets",
        "higher in high risk",
        "higher in low risk",
    }
    assert set(table.background) == {world.GENES}  # without the miRNAs
    np.testing.assert_allclose(
        table.p, list(map(hypergeometric_tail, table.itertuples())), rtol=1e-10
    )
    up = set(result.differential.gene[result.differential.higher_in == "high risk"])
    up -= {"MIR21", "MIR10B", "hsa-mir-21", "hsa-mir-10b"}
    rows = table[table["query"] == "higher in high risk"]
    for row in rows.itertuples():
        assert (row.query_size, set(row.genes.split(";"))) == (
            len(up),
            up & set(world.SETS[row.term]),
        )
    untouched = [1.0] * (len(world.SETS) - 1 - len(rows))
    expected = oracle.false_discovery_control([*rows.p, *untouched])[: len(rows)]
    np.testing.assert_allclose(rows.fdr, expected)


def test_a_factor_is_kept_only_for_a_positive_correlation(result, tumors):
    table = result.regulators.set_index("factor")
    assert table.kept.to_dict() == {"SIM5": True, "SIM250": False, "SIM35": False}
    assert table.r["SIM35"] < -0.3
    assert tuple(table.loc["SIM5", ["r", "p"]]) == pytest.approx(
        oracle.pearsonr(tumors.SIM5, tumors.SIM0), rel=1e-9, abs=0
    )
    assert set(result.over_representation.query("query == 'with factors'").query_size) == {3}


def test_mirna_targets_are_correlated_in_the_patients_who_have_both(result, tumors):
    table = result.mirna_targets
    assert sorted(table.target) == sorted(world.sims(99, 112))
    expected = oracle.spearmanr(tumors["hsa-mir-21"], tumors.SIM99, nan_policy="omit")
    assert table.iloc[0][["mirna", "target", "n"]].tolist() == ["hsa-mir-21", "SIM99", 85]
    assert (table.rho[0], table.p[0]) == pytest.approx(expected, rel=1e-9, abs=0)


def test_interactions_hubs_and_graphml(result):
    graph = nx.read_graphml(io.StringIO(result.record.texts["interactions-planted-sim.graphml"]))
    assert set(map(frozenset, graph.edges)) == {frozenset(["SIM1", "SIM2"])} | {
        frozenset(["SIM0", gene]) for gene in world.sims(1, 11)
    }
    assert [node for node, hub in graph.nodes("hub") if hub] == ["SIM0"]
    assert (graph.nodes["SIM0"]["degree"], graph.edges["SIM1", "SIM2"]["score"]) == (10, 0.7)
    factors = nx.read_graphml(io.StringIO(result.record.texts["regulators-planted-sim.graphml"]))
    assert factors.is_directed() and list(factors.edges) == [("SIM5", "SIM0")]  # noqa: PT018


def test_the_enrichment_map_joins_overlapping_leading_edges():
    terms = pd.DataFrame(
        {"term": list("abcd"), "nes": [2, 2, -2, 1.0], "fdr": [0.01, 0.01, 0.01, 0.5]}
    )
    terms = terms.assign(collection="c", p=0.01, leading_edge=["1;2;3;4", "3;4;5", "6;7", "1;2"])
    graph, nominal = (frames_of([NODES, EDGES], enrichment_map(terms, q)) for q in (0.05, 0.001))
    assert graph["edges"].weight.tolist() == [(2 / 5 + 2 / 3) / 2]
    assert graph["nodes"].role.tolist() == ["higher in high risk"] * 2 + ["higher in low risk"]
    assert nominal["nodes"].role.str.startswith("only nominally").all()


def test_cell_types(result, tumors):
    hot = tumors[world.sims(0, 5)].mean(axis=1)
    assert result.cell_types[["markers", "measured"]].to_numpy().tolist() == [
        [6, 5],
        [3, 3],
        [1, 0],
    ]
    abundance = result.cell_abundance.query("cell_type == 'Hot'").set_index("sample").abundance
    np.testing.assert_allclose(abundance[hot.index], hot)
    table = result.cell_correlations.query("cell_type == 'Hot'").set_index("against")
    for against in ("score", "SIM30"):
        expected = oracle.spearmanr(hot, tumors[against], nan_policy="omit")
        assert (table.rho[against], table.p[against]) == pytest.approx(expected, rel=1e-9, abs=0)
    assert table.is_marker[["score", "SIM0", "SIM30"]].tolist() == [True, True, False]
    groups = result.cell_groups.query("cell_type == 'Hot'").set_index("group")
    low, high = (hot[tumors.score.notna() & (tumors.high == side)] for side in (False, True))
    assert groups["median"].tolist() == pytest.approx([low.median(), high.median()])
    assert groups.p.iloc[0] == pytest.approx(
        oracle.mannwhitneyu(low, high, method="exact").pvalue, abs=0
    )


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # the oracle's own, under pandas 3
def test_survival_by_a_cell_type_equals_lifelines(result, tumors):
    lifelines = pytest.importorskip("lifelines")
    hot = tumors[world.sims(0, 5)].mean(axis=1)
    data = tumors[["time", "event"]].assign(above=hot > hot.median())
    found = result.cell_survival.set_index("cell_type").loc["Hot"]
    fit = lifelines.CoxPHFitter().fit(data, "time", "event", fit_options={"precision": 1e-12})
    assert found.hr == pytest.approx(fit.hazard_ratios_.iloc[0], rel=1e-4)
    test = lifelines.statistics.multivariate_logrank_test(data.time, data.above, data.event)
    assert found.p == pytest.approx(test.p_value, rel=1e-6, abs=0)


def test_methylation_is_joined_to_expression_by_patient(result, tumors):
    beta, found = world.frames()[2].loc["SIM0", tumors.index], result.methylation.iloc[0]
    line = oracle.linregress(beta, tumors.SIM0)
    assert found.gene == "SIM0" and found.r < -0.5  # noqa: PT018
    assert (found.r, found.p, found.slope) == pytest.approx(
        (line.rvalue, line.pvalue, line.slope), rel=1e-8, abs=0
    )
    assert found.rho == pytest.approx(oracle.spearmanr(beta, tumors.SIM0)[0])


@pytest.mark.parametrize(
    ("assay", "frame", "higher"), [("expression", 0, "tumour"), ("methylation", 2, "normal")]
)
def test_tumor_against_normal(result, assay, frame, higher):
    values = world.frames()[frame].loc["SIM0", world.SAMPLES].to_numpy()
    tumor, normal = values[: world.TUMORS], values[world.TUMORS :]
    wins = (np.sign(tumor[:, None] - normal) + 1).mean() / 2
    found = result.tumor_normal.set_index(["assay", "gene"]).loc[assay, "SIM0"]
    assert (found.higher_in, found.n_tumor, found.n_normal) == (higher, 90, 20)
    assert found.auc == pytest.approx(max(wins, 1 - wins))
    assert found.ci_low < found.auc < found.ci_high
    assert found.p == pytest.approx(oracle.mannwhitneyu(tumor, normal).pvalue, abs=0)
    curve = result.tumor_normal_roc.query("assay == @assay and gene == 'SIM0'")
    assert np.trapezoid(curve.true_positive_rate, curve.false_positive_rate) == pytest.approx(
        found.auc
    )


@pytest.mark.parametrize("seed", range(10))
def test_correlations_with_ties_and_gaps_equal_scipys(seed):
    rng = np.random.default_rng(seed)
    values = np.where(rng.random((4, 30)) < 0.15, np.nan, rng.integers(0, 6, (4, 30)))
    for ranks, test in ((False, oracle.pearsonr), (True, oracle.spearmanr)):
        found = correlations(values[1:], values[0], ranks=ranks)
        for row, (n, r, p) in zip(values[1:], found.to_numpy(), strict=True):
            both = ~np.isnan(row + values[0])
            assert (n, r, p) == pytest.approx((both.sum(), *test(row[both], values[0][both])))


def test_small_cases_worked_by_hand():
    rows = np.array([[0.1] * 6, [np.nan] * 6, [1, 2, 3, 4, np.nan, np.nan], [6, 5, 4, 3, 2, 1]])
    found = correlations(rows, np.arange(6.0))
    assert found.r.isna().tolist() == [True, True, True, False]
    assert (found.r[3], found.p[3]) == (-1, 0)
    assert rank_sum(np.array([1, 2, 3]), np.array([4, 5, 6])).p == pytest.approx(2 / 20)
    assert list(box(np.array([1, 2, 3, 4, 100])).values()) == [5, 2, 3, 4, 1, 4]
