"""The first rows of the result tables, worded for the page."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pandas as pd

from harness.commands.explain.biology.gsea import surest_first
from harness.commands.explain.report.view import QUERIES, Cell, Explanation, term_name
from harness.figures.page import Blocks, Details, PageTable
from harness.wording import interval, listing, number, p_value

ROWS = 25
Columns = dict[str, str | tuple[str, Callable[[Any], str]]]
_TEST: Columns = {"p": ("p", p_value), "FDR": ("fdr", p_value)}


def _genes(joined: Any) -> str:
    return listing(joined.split(";"), 8) if isinstance(joined, str) else ""


def folded(title: str, rows: pd.DataFrame, file: str, columns: Columns) -> Blocks:
    """Fold the first rows away. A column is its name, or that and the wording of its values."""
    first = rows.head(ROWS)
    worded = {
        heading: first[column] if isinstance(column, str) else first[column[0]].map(column[1])
        for heading, column in columns.items()
    }
    cut = f"The first {ROWS} of {len(rows):,} rows. " if len(rows) > ROWS else ""
    return [Details(title, [PageTable(pd.DataFrame(worded), f"{cut}See {file}.csv.")])]


def differential(cell: Cell) -> Blocks:
    """Give the strongest genes, and the signature's own."""
    rows = cell.rows("differential")
    columns: Columns = {"Gene": "gene", "log2 fold change": ("log_fc", number)}
    columns |= {"t": ("t", number), **_TEST}
    return [
        *folded("The strongest genes", rows, "differential", columns),
        *folded("The signature's own genes", rows[rows["in_signature"]], "differential", columns),
    ]


def gsea(cell: Cell) -> Blocks:
    """Give the strongest sets."""
    rows = surest_first(cell.rows("gsea"))
    columns: Columns = {"Gene set": ("term", term_name), "Collection": "collection"}
    columns |= {"Genes": "size", "NES": ("nes", number), **_TEST}
    columns["GSEA's own FDR"] = ("fdr_gsea", p_value)
    columns["Leading edge"] = ("leading_edge", _genes)
    return folded("The strongest sets", rows, "gsea", columns)


def over_representation(cell: Cell) -> Blocks:
    """Give the strongest terms for each list of genes."""
    rows = cell.rows("over_representation").sort_values("p", kind="stable")
    columns: Columns = {"Term": ("term", term_name), "Collection": "collection"}
    columns |= {"Found": "overlap", "In the set": "set_size", **_TEST, "Genes": ("genes", _genes)}
    blocks = []
    for query, own in rows.groupby("query"):
        tested = f"{own['query_size'].iloc[0]:,} tested: those measured, without miRNAs"
        title = f"Terms among {QUERIES[str(query)]} ({tested})"
        blocks += folded(title, own, "over_representation", columns)
    return blocks


def regulators(cell: Cell) -> Blocks:
    """Give the listed factors and their targets."""
    columns: Columns = {"Factor": "factor", "Target": "target", "r": ("r", number)}
    columns |= {**_TEST, "Kept": "kept"}
    return folded("Factors and targets", cell.rows("regulators"), "regulators", columns)


def shared_factors(run: Explanation) -> Blocks:
    """Give the factors that are kept for more than one signature."""
    kept = run.record.rows("regulators", kept=True)
    owners = kept.groupby(["factor", "cohort"])["signature"].unique().reset_index()
    owners = owners.assign(count=owners["signature"].map(len)).query("count > 1")
    columns: Columns = {"Factor": "factor", "Cohort": "cohort"}
    columns["Signatures"] = ("signature", listing)
    owners = owners.sort_values("count", ascending=False, kind="stable")
    return folded("Factors that signatures share", owners, "regulators", columns)


def mirna_targets(cell: Cell) -> Blocks:
    """Give the miRNAs' targets."""
    columns: Columns = {"miRNA": "mirna", "Listed as": "listed_as", "Target": "target"}
    columns |= {"Patients": "n", "ρ": ("rho", number), **_TEST}
    return folded("Targets", cell.rows("mirna_targets"), "mirna_targets", columns)


def interactions(cell: Cell) -> Blocks:
    """Give the genes with the most partners."""
    columns: Columns = {"Gene": "node", "Role": "role"}
    columns |= {"Partners": "degree", "Hub": "hub"}
    return folded("Genes by partners", cell.rows("nodes", network="interactions"), "nodes", columns)


def cell_types(cell: Cell) -> Blocks:
    """Give each cell type's markers."""
    columns: Columns = {"Cell type": "cell_type", "Markers": "markers"}
    columns |= {"Measured": "measured", "Genes": ("genes", _genes)}
    return folded("Markers", cell.rows("cell_types").query("markers > 0"), "cell_types", columns)


def methylation(cell: Cell) -> Blocks:
    """Give each site's correlation with expression."""
    columns: Columns = {"Gene": "gene", "Site": "site", "Patients": "n"}
    columns |= {"r": ("r", number), **_TEST, "Spearman's ρ": ("rho", number)}
    return folded("Every site", cell.rows("methylation"), "methylation", columns)


def tumor_normal(cell: Cell) -> Blocks:
    """Give each gene's difference between the tissues."""
    rows = cell.rows("tumor_normal")
    rows = rows.assign(area=list(map(interval, rows["auc"], rows["ci_low"], rows["ci_high"])))
    columns: Columns = {"Assay": "assay", "Gene": "gene", "Site": "site"}
    columns |= {"Higher in": "higher_in", "Difference": ("difference", number)}
    return folded("Every gene", rows, "tumor_normal", columns | {"AUC (95% CI)": "area", **_TEST})
