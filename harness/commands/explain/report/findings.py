"""What was found and what did not run, in sentences for the page and the terminal."""

from __future__ import annotations

from collections.abc import Callable

import pandas as pd

from harness.commands.explain.biology.gsea import surest_first
from harness.commands.explain.report.view import (
    QUERIES,
    TITLES,
    Cell,
    Explanation,
    term_name,
)
from harness.evaluation.overlap import SUSPECTED, TRAINING
from harness.results.table import has_code
from harness.wording import count, listing, number


def headlines(cell: Cell) -> dict[str, str]:
    """Write one line for each section that ran."""
    lines = {"Genes": _genes(cell)}
    return lines | {TITLES[name]: say(cell) for name, say in _LINES.items() if cell.ran(name)}


def gaps(run: Explanation, section: str | None = None) -> list[str]:
    """Say why sections did not run. Cells with the same reason share a line."""
    rows = run.record.rows("sections", section=section).dropna(subset="reason")
    no_mirna = has_code(rows["reason_code"], "no_mirna")  # its stored "it" reads as the cohort
    rows = rows.assign(reason=rows["reason"].mask(no_mirna, "no gene to explain is a miRNA"))
    lines: dict[tuple[str, str], list[str]] = {}
    keys = [rows["section"], rows["collection"].fillna(""), rows["reason"]]
    cells = len(run.record.tables["sections"].drop_duplicates(["signature", "cohort"]))
    for (name, collection, reason), own in rows.groupby(keys, sort=False):
        where = listing(own["signature"] + " in " + own["cohort"], 3) if len(own) < cells else ""
        topic = f"{TITLES[name]} with {collection}" if collection else TITLES[name]
        lines.setdefault((where, reason), []).append(topic)
    return [
        f"{', '.join(topics)}{f' ({where})' if where else ''}: {reason}"
        for (where, reason), topics in lines.items()
    ]


def _genes(cell: Cell) -> str:
    genes, groups = cell.rows("genes"), cell.rows("groups").iloc[0]
    missing = genes["gene"][genes["matched_as"].isna()]
    line = f"{len(genes) - len(missing):,} of {len(genes):,} measured"
    line += f" (not {listing(missing, 5)})" if len(missing) else ""
    renamed = cell.record.run.get("renamed", {})
    if now := [f"{gene} as {renamed[gene]}" for gene in genes["gene"] if gene in renamed]:
        line += f"; shown under today's symbols: {listing(now, 5)}"
    if groups["n_high"]:
        line += f"; {groups['n_high']:,} patients at high risk and {groups['n_low']:,} at low risk"
    overlap = cell.record.run["cohorts"][cell.cohort]["overlap"].get(cell.signature)
    if overlap == SUSPECTED:
        return f"{line}; it was probably trained on these patients"
    return f"{line}; it was trained on these patients" if overlap == TRAINING else line


def _differential(cell: Cell) -> str:
    rows = cell.rows("differential")
    up, down = ((rows["higher_in"] == side).sum() for side in ("high risk", "low risk"))
    higher = f"{count(up, 'is', 'are')} higher in high risk"
    return f"of {len(rows):,} genes, {higher} and {down:,} in low risk"


def _none_passes(cell: Cell, things: str) -> str:
    return f"no {things} has an FDR below {cell.settings['max_fdr']:g}"


def _gsea(cell: Cell) -> str:
    found, parts = cell.significant("gsea"), []
    for side, terms in (("high", found[found["nes"] > 0]), ("low", found[found["nes"] < 0])):
        strongest = terms.sort_values("nes", ascending=side == "low", kind="stable")["term"]
        if len(terms):
            parts.append(f"{side} risk is enriched for {listing(map(term_name, strongest), 3)}")
    best = surest_first(cell.rows("gsea")).iloc[0]
    nearest = f"{term_name(best['term'])} (NES {number(best['nes'])}, FDR {number(best['fdr'])})"
    # About half of the permutations have a set's sign, so the least p is near 2 / permutations.
    if best["p"] < 3 / cell.settings["permutations"]:
        nearest += ", whose p is as low as the permutations allow: raise permutations="
    return "; ".join(parts) or f"{_none_passes(cell, 'set')}; the nearest is {nearest}"


def why_the_tests_differ(cell: Cell) -> str:
    """Say why GSEA found nothing, if over-representation among the differing genes did."""
    found = cell.significant("over_representation")["query"].str.startswith("higher in")
    if not (cell.ran("gsea") and cell.significant("gsea").empty and found.any()):
        return ""
    return (
        "GSEA finds nothing here, though terms are over-represented among the genes that differ. "
        "The two ask different questions. Over-representation takes genes as independent, and "
        "genes that rise together make its FDRs far too small. GSEA shuffles the patients, which "
        "allows for that, and finds much less. Take the over-represented terms as a description."
    )


def _over_representation(cell: Cell) -> str:
    found = cell.significant("over_representation").sort_values("p", kind="stable")
    parts = [
        f"{count(len(terms), 'term')} among {name} ({term_name(terms.iloc[0])})"
        for query, name in QUERIES.items()
        if len(terms := found["term"][found["query"] == query])
    ]
    return "; ".join(parts) or _none_passes(cell, "term")


def _regulators(cell: Cell) -> str:
    rows = cell.rows("regulators")
    kept, listed = rows["factor"][rows["kept"]].unique(), rows["factor"].nunique()
    least = cell.settings["min_correlation"]
    line = f"{len(kept):,} of {count(listed, 'listed factor')} with r above {least:g}"
    return f"{line}: {listing(kept, 5)}" if len(kept) else line


def _mirna_targets(cell: Cell) -> str:
    rows, found = cell.rows("mirna_targets"), cell.significant("mirna_targets")
    line = f"{count(rows['target'].nunique(), 'measured target')} of "
    line += listing(rows["mirna"].unique(), 3)
    if rows["rho"].isna().all():
        return line
    falling = found["target"][found["rho"] < 0].nunique()
    return f"{line}, of which {count(falling, 'falls', 'fall')} as it rises"


def _interactions(cell: Cell) -> str:
    nodes, edges = (cell.rows(name, network="interactions") for name in ("nodes", "edges"))
    line = f"{count(len(edges), 'interaction')} among {(nodes['degree'] > 0).sum():,} genes; "
    if lacking := cell.not_in_network:
        own = (nodes["role"] == "signature").sum()
        line = f"the network file lacks {len(lacking):,} of its {count(own, 'gene')}; {line}"
    if len(hubs := nodes["node"][nodes["hub"]]):
        return f"{line}hubs: {listing(hubs, 5)}"
    return f"{line}none has more than {cell.settings['hub_degree']} partners"


def _with_numbers(rows: pd.DataFrame, name: str, value: str, symbol: str) -> str:
    rows = rows.sort_values(value, key=abs, ascending=False, kind="stable").drop_duplicates(name)
    pairs = zip(rows[name], rows[value], strict=True)
    return listing((f"{label} ({symbol} {number(each)})" for label, each in pairs), 3)


def _cells(cell: Cell) -> str:
    rows, found = cell.rows("cell_correlations"), cell.significant("cell_correlations")
    if not rows["is_score"].any():
        tested = f"{count(rows['fdr'].count(), 'correlation')} of a gene with a cell type"
        return f"the FDR is below {cell.settings['max_fdr']:g} for {len(found):,} of {tested}"
    if (found := found[found["is_score"]]).empty:
        return _none_passes(cell, "cell type's correlation with the score")
    return f"the score correlates with {_with_numbers(found, 'cell_type', 'rho', 'ρ')}"


def _methylation(cell: Cell) -> str:
    if (found := cell.significant("methylation")).empty:
        return _none_passes(cell, "correlation with expression")
    return f"correlates with expression for {_with_numbers(found, 'gene', 'r', 'r')}"


def _tumor_normal(cell: Cell) -> str:
    parts = [
        f"{assay} differs for {_with_numbers(rows, 'gene', 'auc', 'AUC')}"
        for assay, rows in cell.significant("tumor_normal").groupby("assay")
    ]
    return "; ".join(parts) or _none_passes(cell, "difference")


_LINES: dict[str, Callable[[Cell], str]] = {
    "differential": _differential,
    "gsea": _gsea,
    "over_representation": _over_representation,
    "regulators": _regulators,
    "mirna_targets": _mirna_targets,
    "interactions": _interactions,
    "cells": _cells,
    "methylation": _methylation,
    "tumor_normal": _tumor_normal,
}
