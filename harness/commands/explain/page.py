"""The page of ``explain``: a summary, then one section an analysis."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from harness.commands.explain.figures import FIGURES
from harness.commands.explain.report import tables
from harness.commands.explain.report.findings import gaps, headlines, why_the_tests_differ
from harness.commands.explain.report.view import TITLES, Cell, Explanation
from harness.evaluation.methods import filled_gaps, missing_genes, patients_chosen, software
from harness.evaluation.risk_groups import SPLITS
from harness.figures.page import (
    Blocks,
    Bullets,
    Chart,
    Details,
    Facts,
    Heading,
    Note,
    PageTable,
    Row,
    Section,
    methods_section,
)
from harness.figures.registry import Gallery
from harness.figures.standalone import on_whom
from harness.figures.style import display_names
from harness.results.record import Record
from harness.wording import capitalized, listing

_Gallery = Gallery[Explanation]
_OPEN_CELLS, _OPEN_FIGURES = 2, 4
_NARROW = {"cell_curves", "cell_correlations", "cell_groups", "tumor_normal", "diagnostic_roc"}
_METHODS = {
    "differential": "High- and low-risk patients were compared gene by gene with limma's moderated "
    "t (Smyth 2004). A gene differs if its FDR is below {max_fdr:g} and its log2 fold change "
    "beyond ±{min_log_fc:g}. The signature's own genes differ by construction.",
    "gsea": "For gene set enrichment analysis (Subramanian 2005), genes were ranked by "
    "{gsea_metric} between the risk groups, and the patients' labels were permuted "
    "{permutations:,} times. Sets of {gsea_sizes[0]} to {gsea_sizes[1]} measured genes were "
    "tested. A positive NES means high risk. Each collection has its own FDR.",
    "over_representation": "Terms of {ora_sizes[0]} to {ora_sizes[1]} measured genes were tested "
    "by the hypergeometric test, against the genes that the cohort measured. miRNAs were left out "
    "of both. The FDR is over all of a collection's terms.",
    "regulators": "A listed transcription factor was kept where Pearson's correlation with its "
    "target in the cohort was above {min_correlation:g}. That is evidence of co-expression, not "
    "of regulation.",
    "mirna_targets": "Listed targets that the cohort measures were correlated with their miRNA by "
    "Spearman's ρ. A precursor stands for both of its arms.",
    "interactions": "Interactions with a score of {min_score:g} or more were taken among the "
    "signature's genes and those that differ between its groups. A hub has more than "
    "{hub_degree} partners among them.",
    "cells": "A cell type's abundance is {abundance}. It can be compared between patients, not "
    "between cell types. It was related {relations}.",
    "methylation": "Beta values were related to expression in the tumours by Pearson's "
    "correlation. A gene with several CpGs is drawn with its strongest; the FDR counts them all.",
    "tumor_normal": "Tumours and normal tissue were compared by Wilcoxon's rank-sum test, without "
    "pairing. Each AUC is for the direction seen here, and a gene with several CpGs is drawn with "
    "its best.",
}
_CITED = (
    "Benjamini Y, Hochberg Y. J R Stat Soc B 1995;57:289–300.",
    "Smyth GK. Stat Appl Genet Mol Biol 2004;3:Article 3.",
    "Subramanian A et al. Proc Natl Acad Sci USA 2005;102:15545–15550.",
)
# For each section: the figures of a cell, and its tables.
_PARTS: dict[str, tuple[tuple[str, ...], Callable[[Cell], Blocks]]] = {
    "differential": (("volcano",), tables.differential),
    "gsea": (("gsea", "running_score", "enrichment_map"), tables.gsea),
    "over_representation": (("gene_terms",), tables.over_representation),
    "regulators": (("regulators",), tables.regulators),
    "mirna_targets": (("mirna_targets",), tables.mirna_targets),
    "interactions": (("interactions",), tables.interactions),
    "cells": (("cell_correlations", "cell_groups"), lambda cell: []),
    "methylation": (("methylation",), tables.methylation),
    "tumor_normal": (("tumor_normal", "diagnostic_roc"), tables.tumor_normal),
}
_ACROSS_CELLS = {
    "gsea": "gsea_comparison",
    "over_representation": "over_representation",
    "cells": "cell_comparison",
}


def write_report(record: Record, folder: Path) -> None:
    """Write ``report.html``."""
    gallery, run = FIGURES.of(record), record.run
    summary: Blocks = [Note(text) for text in (*run["errors"], *run["notes"])]
    summary += _by_cell(gallery, None, lambda cell: [Facts(headlines(cell))])
    analyses = [_section(gallery, name) for name in TITLES if name in run["settings"]["sections"]]
    sections = [Section("Summary", summary), *analyses, _methods(gallery.view), _files(record)]
    names = list(display_names(record).values())
    subjects = [*names, "the gene list"] if run["gene_list"] else names
    title = f"What {listing(subjects, 2)} {'measures' if len(subjects) == 1 else 'measure'}"
    gallery.write_page(folder, title, f"In {listing(run['cohorts'])}", sections)


def _section(gallery: _Gallery, name: str) -> Section:
    run, title, (figures, own_tables) = gallery.view, TITLES[name], _PARTS[name]
    notes = [Note(line) for line in gaps(run, name)]
    if not any(cell.ran(name) for cell in run.cells):
        return Section(title, notes)

    def of_a_cell(cell: Cell) -> Blocks:
        charts = _charts(gallery, *figures, signature=cell.signature, cohort=cell.cohort)
        why = Note(why_the_tests_differ(cell)) if name == "gsea" else None
        return [f"{capitalized(headlines(cell)[title])}.", why, *charts, *own_tables(cell)]

    blocks: Blocks = [*notes]
    if name in _ACROSS_CELLS:
        blocks += _charts(gallery, _ACROSS_CELLS[name])
    if name == "regulators":
        blocks += tables.shared_factors(run)
    blocks += _by_cell(gallery, name, of_a_cell)
    if name == "cells":
        for cell in run.one_for_each_cohort:
            blocks += _cell_types(gallery, cell)
    return Section(title, blocks)


def _methods(run: Explanation) -> Section:
    """Describe the analyses that gave a result."""
    settings = run.settings
    words = {"gsea_metric": settings["gsea_metric"].replace("_", "-")}
    words["abundance"] = "the mean log2 expression of its measured markers"
    if settings["timer"]:
        words["abundance"] = "that of the table given"
    words["relations"] = listing(_cell_relations(run.record))
    lead = [f"{line}." for line in on_whom(run.record, {})]
    lead += patients_chosen(run.record, after_scoring=bool(run.record.run["signatures"]))
    if run.record.run["signatures"]:
        lead.append(missing_genes(settings))
    lead += filled_gaps(run.record.run)
    if any(cell.rows("groups")["n_high"].any() for cell in run.cells):
        lead.append(f"High and low risk are the patients {SPLITS[settings['split']]}.")
    lead.append("FDRs are those of Benjamini and Hochberg (1995), for each signature and cohort.")
    ran = [text for name, text in _METHODS.items() if any(cell.ran(name) for cell in run.cells)]
    paragraphs = [" ".join(lead), *(text.format_map(settings | words) for text in ran)]
    cited = [work for work in _CITED if work.split()[0] in " ".join(paragraphs)]
    return methods_section([*paragraphs, software(run.record.run)], cited)


def _cell_relations(record: Record) -> Iterator[str]:
    """A gene list has no score or risk groups, and a cohort may have no follow-up."""
    kinds = record.rows("cell_correlations")["is_score"].unique()
    against = listing("the score" if is_score else "each gene" for is_score in kinds)
    yield f"to {against} by Spearman's ρ"
    if len(record.rows("cell_groups")):
        yield "to the risk groups by Wilcoxon's test"
    if len(record.rows("cell_survival")):
        yield "to the outcome by Cox regression at its median"


def _by_cell(gallery: _Gallery, section: str | None, blocks: Callable[[Cell], Blocks]) -> Blocks:
    """Give the blocks of each cell in which a section ran; where there are many, folded."""
    cells = [cell for cell in gallery.view.cells if section is None or cell.ran(section)]
    if len(gallery.view.cells) == 1:
        return blocks(cells[0])
    if len(cells) > _OPEN_CELLS:
        return [Details(cell.title, blocks(cell)) for cell in cells]
    return [block for cell in cells for block in (Heading(cell.title), *blocks(cell))]


def _charts(gallery: _Gallery, *names: str, **where: Any) -> Blocks:
    """Draw these figures, and fold away those of one kind beyond the first few."""
    blocks: Blocks = []
    for name in names:
        for place, (arguments, chart) in enumerate(gallery.drawn(name, **where)):
            is_open = place < _OPEN_FIGURES or name == "cell_curves"
            chart = Chart(chart.chart) if place and is_open else chart  # one caption for a kind
            blocks.append(chart if is_open else Details(f"Figure: {arguments['part']}", [chart]))
    if {*names} <= _NARROW:
        return [Row(blocks[at : at + 2]) for at in range(0, len(blocks), 2)]
    return blocks


def _cell_types(gallery: _Gallery, cell: Cell) -> Blocks:
    types = cell.rows("cell_types")
    if types.empty:
        return []
    blocks: Blocks = [Heading(f"Cell types in {cell.cohort}")]
    if len(thin := types["cell_type"][types["measured"] * 2 < types["markers"]]):
        blocks.append(Note(f"Under half of the markers are measured for {listing(thin, 12)}."))
    blocks += gallery.charts("cell_survival", cohort=cell.cohort)
    curves = Details("Survival curves", _charts(gallery, "cell_curves", cohort=cell.cohort))
    return [*blocks, curves, *tables.cell_types(cell)]


def _files(record: Record) -> Section:
    read = PageTable.of(
        {"Table": name, "File": each["file"], "Hash": each["hash"][:12]}
        for name, each in record.run["references"].items()
    )
    networks = "Whole networks for Cytoscape, beside this page:" if record.texts else None
    return Section("Files", [read, networks, Bullets(list(record.texts))])
