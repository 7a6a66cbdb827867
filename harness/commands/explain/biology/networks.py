"""Networks of transcription factors, miRNA targets, proteins and gene sets, and their GraphML."""

from __future__ import annotations

import io
import math
import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from harness.commands.explain import tables
from harness.commands.explain.biology.association import correlations, with_fdr
from harness.commands.explain.biology.subjects import SignatureInCohort, Tumors
from harness.data.references.mirna_targets import is_mirna
from harness.errors import printable, some_of
from harness.reasons import NotAnalysable, Reason
from harness.results.table import Rows

MAP_TERMS = 60
MIN_SIMILARITY = 0.25
OWN = "signature"

# Whether the edges have a direction, and what a node's value and an edge's weight are.
_MEANINGS = {
    "regulators": (True, "value", "pearson_r"),
    "mirna_targets": (True, "value", "spearman_rho"),
    "interactions": (False, "log_fc", "score"),
    "enrichment_map": (False, "nes", "similarity"),
}


def regulators(signature: SignatureInCohort) -> Rows:
    """Correlate each gene with its listed factors, and link those above ``min_correlation``."""
    tumors = signature.tumors
    factors = tumors.shared(_factors_by_target)
    parts = [
        correlations(tumors.values(factors[row]), tumors.values([row])[0]).assign(
            factor=tumors.symbols[factors[row]], row=factors[row], target=gene
        )
        for gene, row in signature.require_rows().items()
        if row in factors
    ]
    if not parts:
        text = "the regulons list no measured factor for any of its genes"
        raise NotAnalysable(Reason("no_links", text))
    table = with_fdr(pd.concat(parts)).sort_values("r", ascending=False, kind="stable")
    table["kept"] = table["r"] > tumors.settings.min_correlation
    yield tables.REGULATORS, table
    kept = table[table["kept"]]
    roles = dict.fromkeys(kept["factor"], "factor") | dict.fromkeys(signature.rows, OWN)
    yield from _graph("regulators", kept[["factor", "target", "r"]], roles)


def _factors_by_target(tumors: Tumors) -> dict[int, list[int]]:
    """Give, for each measured target's row, the rows of its measured factors other than itself."""
    regulons = tumors.references.require("regulons")
    names = list(dict.fromkeys(name for tf, genes in regulons.items() for name in (tf, *genes)))
    rows, factors = tumors.rows_of(names), defaultdict(set)
    for factor in regulons.keys() & rows.keys():
        for target in regulons[factor]:
            if rows.get(target, rows[factor]) != rows[factor]:
                factors[rows[target]].add(rows[factor])
    if not factors:
        raise NotAnalysable(tumors.unmatched("regulons", names))
    return {target: sorted(each) for target, each in factors.items()}


def mirna_targets(signature: SignatureInCohort) -> Rows:
    """Give the measured targets of each miRNA and, where it is measured too, Spearman's rho."""
    if not any(map(is_mirna, signature.genes)):
        raise NotAnalysable(Reason("no_mirna", "it has no miRNA"))
    tumors, listed = signature.tumors, signature.tumors.references.require("mirna_targets")
    listed = listed[listed["mirna"].isin(signature.genes)]
    if listed.empty:
        raise NotAnalysable(Reason("no_links", "the table lists no human target of its miRNAs"))
    names = listed["target"].unique().tolist()
    rows = tumors.rows_of(names)
    if not rows:
        raise NotAnalysable(tumors.unmatched("targets", names))
    listed = listed[listed["target"].isin(list(rows))]
    parts = []
    for mirna, own in listed.assign(row=listed["target"].map(rows)).groupby("mirna"):
        sources = own.groupby("row")["listed_as"].agg(lambda each: ";".join(sorted(set(each))))
        targets = sources.index.to_numpy()
        row = tumors.expression.match([mirna])[0].row
        level = np.full(tumors.analysed.sum(), np.nan) if row is None else tumors.values([row])[0]
        parts.append(
            correlations(tumors.values(targets), level, ranks=True).assign(
                mirna=mirna, listed_as=sources.tolist(), target=tumors.symbols[targets], row=targets
            )
        )
    table = with_fdr(pd.concat(parts)).rename(columns={"r": "rho"})
    table = table.sort_values("rho", kind="stable")
    yield tables.MIRNA_TARGETS, table
    roles = dict.fromkeys(table["target"], "target")
    roles |= dict.fromkeys({*table["mirna"]} | (roles.keys() & signature.rows.keys()), OWN)
    yield from _graph("mirna_targets", table[["mirna", "target", "rho"]], roles)


def interactions(signature: SignatureInCohort, differing: pd.DataFrame | None) -> Rows:
    """Give the interactions among a signature's genes and those that differ between its groups."""
    settings, pairs = signature.tumors.settings, signature.tumors.references.require("network")
    roles, log_fc = {}, {}
    if differing is not None:
        chosen = differing[differing["higher_in"].notna()]
        roles = dict(zip(chosen["gene"], "higher in " + chosen["higher_in"], strict=True))
        log_fc = dict(zip(differing["gene"], differing["log_fc"], strict=True))
    roles |= dict.fromkeys(signature.genes, OWN)
    edges = pairs[pairs["a"].isin(list(roles)) & pairs["b"].isin(list(roles))]
    if edges.empty:
        known = len({*pairs["a"], *pairs["b"]} & roles.keys())
        text = (
            f"no two of its genes{' and differing genes' if log_fc else ''} ({len(roles):,}) "
            f"interact with a score of {settings.min_score:g} or more; the table, which names "
            f"{some_of(pairs['a'].unique(), 2) or 'none at that score'}, has {known:,} of them"
        )
        raise NotAnalysable(Reason("no_links", text))
    linked = {*edges["a"], *edges["b"]}
    roles = {gene: role for gene, role in roles.items() if gene in linked or role == OWN}
    yield from _graph("interactions", edges, roles, log_fc, hub_degree=settings.hub_degree)


def enrichment_map(gsea: pd.DataFrame, max_fdr: float) -> Rows:
    """Link the strongest enriched terms where their leading edges overlap.

    Similarity is the mean of Jaccard's index and the overlap coefficient. Where no term passes
    the FDR, those with a nominal p below 0.05 are mapped, in a role that says so.
    """
    passes = gsea["fdr"] < max_fdr
    terms = gsea[passes if passes.any() else gsea["p"] < 0.05]
    terms = terms.iloc[np.argsort(-terms["nes"].abs().to_numpy(), kind="stable")[:MAP_TERMS]]
    terms.index = [f"{each.collection}: {each.term}" for each in terms.itertuples()]
    leading = {node: set(genes.split(";")) for node, genes in terms["leading_edge"].items()}
    edges = []
    for (a, first), (b, second) in combinations(leading.items(), 2):
        shared = len(first & second)
        similarity = (shared / len(first | second) + shared / min(len(first), len(second))) / 2
        if similarity >= MIN_SIMILARITY:
            edges.append((a, b, similarity))
    claim = "higher in" if passes.any() else "only nominally higher in"
    nes, labels = terms["nes"].to_dict(), terms["term"].to_dict()
    roles = {node: f"{claim} {'high' if nes[node] > 0 else 'low'} risk" for node in nes}
    yield from _graph("enrichment_map", pd.DataFrame(edges, columns=range(3)), roles, nes, labels)


def _graph(
    network: str,
    edges: pd.DataFrame,
    roles: Mapping[str, str],
    values: Mapping[str, float] | None = None,
    labels: Mapping[str, str] | None = None,
    hub_degree: float = math.inf,
) -> Rows:
    """Give a network's rows. ``edges`` has the two ends and the weight, in that order."""
    edges = edges.set_axis(["source", "target", "weight"], axis=1)
    yield tables.EDGES, edges.assign(network=network)
    partners = defaultdict(set)
    for source, target in zip(edges["source"], edges["target"], strict=True):
        partners[source].add(target)
        partners[target].add(source)
    nodes = sorted(roles, key=lambda node: (-len(partners[node]), node))
    degree = np.array([len(partners[node]) for node in nodes])
    table = {"network": network, "node": nodes, "degree": degree, "hub": degree > hub_degree}
    table["role"] = [roles[node] for node in nodes]
    table["label"] = [labels[node] for node in nodes] if labels else nodes
    if values:
        table["value"] = [values.get(node, np.nan) for node in nodes]
    yield tables.NODES, table


def graphml_files(nodes: pd.DataFrame, edges: pd.DataFrame) -> dict[str, str]:
    """Give the text of each network's file for Cytoscape, by the file's name."""
    files: dict[str, str] = {}
    keys = ["network", "signature", "cohort"]
    edges_of = dict(list(edges.groupby(keys)))
    for key, own in nodes.groupby(keys, sort=False):
        stem = re.sub(r"[^\w-]+", "_", "-".join(key))
        while f"{stem}.graphml".casefold() in map(str.casefold, files):
            stem += "_"
        files[f"{stem}.graphml"] = _graphml(key[0], own, edges_of.get(key, edges[:0]))
    return files


def _graphml(network: str, nodes: pd.DataFrame, edges: pd.DataFrame) -> str:
    import networkx as nx

    directed, value, weight = _MEANINGS[network]
    graph = nx.DiGraph() if directed else nx.Graph()
    for node in nodes.itertuples():
        known = {} if math.isnan(node.value) else {value: node.value}
        described = {"role": node.role, "degree": node.degree, "hub": node.hub, **known}
        graph.add_node(printable(node.node), name=printable(node.label), **described)
    for edge in edges.itertuples():
        known = {} if math.isnan(edge.weight) else {weight: edge.weight}
        graph.add_edge(printable(edge.source), printable(edge.target), **known)
    text = io.BytesIO()
    nx.write_graphml_xml(graph, text, named_key_ids=True)
    return text.getvalue().decode()
