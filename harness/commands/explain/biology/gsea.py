"""GSEA of high against low risk, by permuting the patients (Subramanian 2005, PMID 16199517)."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from harness.commands.explain.biology.association import with_fdr
from harness.commands.explain.biology.networks import enrichment_map
from harness.commands.explain.settings import ExplainSettings
from harness.commands.explain.tables import GSEA, GSEA_CURVES
from harness.results.table import Rows, with_keys
from harness.settings.common import cores
from harness.stats.checks import Array
from harness.stats.enrichment import enrichment_scores, falling_order, ranking_metrics, shuffles

CURVES_A_SIDE = 5


@dataclass(frozen=True)
class Ranking:
    """Genes from the one most raised in the high-risk group to the one most lowered."""

    genes: Array
    metric: Array

    def walk(self, hits: Array) -> tuple[Array, Array]:
        """Return the running score just before and just after each of a set's genes.

        A gene of the set adds its share of the set's |metric|; any other takes 1 / (N - size).
        """
        weight = np.abs(self.metric[hits])
        step = weight / (weight.sum() or 1)
        after = np.cumsum(step) - (hits - np.arange(len(hits))) / (len(self.genes) - len(hits))
        return after - step, after

    def leading_edge(self, hits: Array, es: float) -> Array:
        """List the set's genes up to the peak, or from the trough, the most extreme first."""
        before, after = self.walk(hits)
        edge = hits[: after.argmax() + 1] if es >= 0 else hits[before.argmin() :][::-1]
        return self.genes[edge]


def gsea(
    genes: Array,
    values: Array,
    high: Array,
    collections: Mapping[str, Mapping[str, Array]],
    settings: ExplainSettings,
) -> Rows:
    """Test each collection, and map the enriched terms. A term is given as positions in ``genes``.

    The collections share the permutations, which take most of the time; each has its own FDR.
    """
    t_test = settings.gsea_metric == "t_test"
    splits = np.vstack([high, shuffles(high, settings.permutations, settings.seed)])
    sets = [members for terms in collections.values() for members in terms.values()]
    scores = enrichment_scores(values, splits, sets, t_test, cores(settings.jobs)).T
    metric = ranking_metrics(values, splits[:1], t_test)[0]
    order = falling_order(metric)
    ranking, rank = Ranking(genes[order], metric[order]), np.argsort(order)
    tables = []
    for name, terms in collections.items():
        hits = {term: np.sort(rank[members]) for term, members in terms.items()}
        tables.append(_table(hits, scores[: len(terms)], ranking).assign(collection=name))
        scores = scores[len(terms) :]
        yield GSEA, tables[-1]
        yield from with_keys(_curves(tables[-1], hits, ranking), collection=name)
    yield from enrichment_map(pd.concat(tables), settings.max_fdr)


def surest_first(table: pd.DataFrame) -> pd.DataFrame:
    """Sort by rising FDR, and then by falling |NES|."""
    return table.iloc[np.lexsort((-table["nes"].abs(), table["fdr"]))]


def permutation_p(es: float, null: Array) -> float:
    """Return (1 + as extreme) / (1 + of the same sign), which is never 0."""
    same_sign = np.abs(null[(null >= 0) == (es >= 0)])
    return float((1 + (same_sign >= abs(es)).sum()) / (1 + len(same_sign)))


def _normalized(scores: Array) -> Array:
    """Divide a set's score, and the null scores after it, by the null's mean of the same sign."""
    result = np.sign(scores)
    for side in (scores >= 0, scores < 0):
        if (null := scores[1:][side[1:]]).any():
            result[side] = scores[side] / abs(null.mean())
    return result


def _gsea_fdr(nes: Array, null: Array) -> Array:
    """Divide the share of null NES as extreme by that of observed NES, within each sign."""
    fdr = np.empty(len(nes))
    for side, null_side in ((nes >= 0, null >= 0), (nes < 0, null < 0)):
        size = np.abs(nes[side])
        expected, observed = (
            (len(pool) - np.searchsorted(pool, size)) / max(len(pool), 1)
            for pool in (np.sort(np.abs(null[null_side])), np.sort(size))
        )
        fdr[side] = expected / observed
    return fdr.clip(1 / (1 + null.shape[1]), 1)


def _table(hits: Mapping[str, Array], scores: Array, ranking: Ranking) -> pd.DataFrame:
    """Tabulate one collection. A row of ``scores`` is a term's own score, then its null scores."""
    normalized = np.array([_normalized(row) for row in scores])
    edges = map(ranking.leading_edge, hits.values(), scores[:, 0])
    table = pd.DataFrame(
        {
            "term": list(hits),
            "es": scores[:, 0],
            "nes": normalized[:, 0],
            "p": [permutation_p(row[0], row[1:]) for row in scores],
            "fdr_gsea": _gsea_fdr(normalized[:, 0], normalized[:, 1:]),
            "size": [len(ranks) for ranks in hits.values()],
            "leading_edge": [";".join(edge) for edge in edges],
        }
    ).sort_values(["nes", "term"], ascending=[False, True], ignore_index=True)
    # GSEA's own FDR is reckoned for each sign apart, and so gives twice the false alarms it states.
    return with_fdr(table)


def _curves(table: pd.DataFrame, hits: Mapping[str, Array], ranking: Ranking) -> Rows:
    """Give the running scores of the surest terms on each side."""
    surest = surest_first(table)
    for side in (surest["nes"] >= 0, surest["nes"] < 0):
        for term in surest["term"][side].head(CURVES_A_SIDE):
            before, after = ranking.walk(hits[term])
            genes = {"term": term, "gene": ranking.genes[hits[term]], "rank": hits[term] + 1}
            yield GSEA_CURVES, dict(genes, ranked=len(ranking.genes), before=before, after=after)
