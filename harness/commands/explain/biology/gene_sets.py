"""Match the collections of gene sets to a cohort, and test them by GSEA and over-representation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from harness.commands.explain.biology.association import with_fdr
from harness.commands.explain.biology.differential import compared_values
from harness.commands.explain.biology.gsea import gsea
from harness.commands.explain.biology.subjects import SignatureInCohort, Tumors
from harness.commands.explain.tables import OVER_REPRESENTATION, SECTIONS
from harness.reasons import NotAnalysable, Reason
from harness.results.table import Rows
from harness.stats.checks import Array
from harness.stats.classical import hypergeometric

# Where under this share of a collection is measured, the ids are the likely cause.
_FEW = 0.05


@dataclass(frozen=True)
class Collection:
    """The rows of each term's measured genes."""

    name: str
    terms: dict[str, Array]
    mismatch: Reason | None
    """Why next to none of its genes are measured, if that is so."""


def enrichment(signature: SignatureInCohort) -> Rows:
    """Run GSEA on the largest assay, since only within one do genes share a scale and patients."""
    tumors, settings = signature.tumors, signature.tumors.settings
    collections, groups = tumors.shared(_collections), signature.require_groups()
    if not len(tumors.background):
        raise NotAnalysable(Reason("only_mirnas", "the cohort measures miRNAs only"))
    assay = np.asarray(tumors.expression.assay)[tumors.background]
    largest = tumors.background[assay == np.bincount(assay).argmax()]
    rows, values, high = compared_values(tumors, largest, groups)
    tested, status = _testable(collections, rows, settings.gsea_sizes, "gsea_sizes")
    yield SECTIONS, {"section": "gsea", **status}
    if tested:
        yield from gsea(tumors.symbols[rows], values, high, tested, settings)


def over_represented(signature: SignatureInCohort, queries: Mapping[str, list[int]]) -> Rows:
    """Test whether each list holds more of a term's genes than a draw from the measured ones."""
    tumors = signature.tumors
    collections, background = tumors.shared(_collections), tumors.background
    masks = {name: np.isin(background, rows) for name, rows in queries.items()}
    masks = {name: chosen for name, chosen in masks.items() if chosen.any()}
    if not masks:
        signature.require_rows()
        text = "gene sets hold no miRNAs, and it has no other genes or targets"
        raise NotAnalysable(Reason("only_mirnas", text))
    tested, status = _testable(collections, background, tumors.settings.ora_sizes, "ora_sizes")
    yield SECTIONS, {"section": "over_representation", **status}
    for name, terms in tested.items():
        for query, chosen in masks.items():
            table = _hypergeometric(chosen, tumors.symbols[background], terms)
            yield OVER_REPRESENTATION, table.assign(query=query, collection=name)


def _collections(tumors: Tumors) -> list[Collection]:
    collections = []
    for name, sets in tumors.references.require("gene_sets").items():
        genes = list(dict.fromkeys(gene for own in sets.values() for gene in own))
        rows = tumors.rows_of(genes)
        terms = {
            term: np.array(sorted({rows[g] for g in own if g in rows}), np.intp)
            for term, own in sets.items()
        }
        mismatch = tumors.unmatched("gene sets", genes) if len(rows) < _FEW * len(genes) else None
        collections.append(Collection(name, terms, mismatch))
    return collections


def _testable(
    collections: Sequence[Collection], rows: Array, sizes: Sequence[int], setting: str
) -> tuple[dict[str, dict[str, Array]], dict[str, Any]]:
    """Give the terms of a testable size, as positions in ``rows``, and the rows of ``sections``."""
    fewest, most = sizes
    advice = f"no set has from {fewest} to {most} measured genes; see {setting}="
    tested, reasons = {}, []
    for collection in collections:
        highest = max(each.max(initial=0) for each in (rows, *collection.terms.values()))
        position = np.full(highest + 1, -1)
        position[rows] = np.arange(len(rows))
        terms = {}
        for term, members in collection.terms.items():
            kept = position[members][position[members] >= 0]
            if fewest <= len(kept) <= min(most, len(rows) - 1):
                terms[term] = kept
        if terms:
            tested[collection.name] = terms
        reasons.append(None if terms else collection.mismatch or Reason("no_gene_sets", advice))
    return tested, {"collection": [each.name for each in collections], "reason": reasons}


def _hypergeometric(chosen: Array, genes: Array, terms: Mapping[str, Array]) -> pd.DataFrame:
    """Give P(X >= overlap) for each term that holds a chosen gene.

    ``genes`` is the background, ``chosen`` a mask over it, and a term gives positions in it. The
    FDR counts every term, also those without a chosen gene: they were tested too.
    """
    shared = [members[chosen[members]] for members in terms.values()]
    counts = np.array([(len(a), len(b)) for a, b in zip(shared, terms.values(), strict=True)])
    (overlap, size), drawn = counts.T, int(chosen.sum())
    distinct, which = np.unique(counts, axis=0, return_inverse=True)
    tail = np.array([_upper_tail(k, n, drawn, len(genes)) for k, n in distinct])
    table = pd.DataFrame(
        {
            "term": list(terms),
            "overlap": overlap,
            "query_size": drawn,
            "set_size": size,
            "background": len(genes),
            "fold": overlap / size * len(genes) / drawn,
            "p": np.minimum(tail[which.ravel()], 1),
            "genes": [";".join(sorted(genes[each])) for each in shared],
        }
    )
    return with_fdr(table)[overlap > 0].sort_values(["p", "term"])


def _upper_tail(overlap: int, size: int, drawn: int, genes: int) -> float:
    overlaps, chances = hypergeometric(size, drawn, genes)
    return float(chances[overlaps >= overlap].sum() / chances.sum())
