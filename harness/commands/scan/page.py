"""The page of a scan, and what the terminal shows of it."""

from __future__ import annotations

from pathlib import Path

from harness.commands.result import Result
from harness.commands.scan import text
from harness.commands.scan.figures import FIGURES, Pools
from harness.figures import terminal
from harness.figures.page import (
    Blocks,
    Bullets,
    Details,
    Facts,
    Note,
    PageTable,
    Row,
    Section,
    methods_section,
)
from harness.figures.registry import Gallery
from harness.results.record import Record
from harness.wording import count, interval

_GENES_IN_DETAIL = 20  # on the whole page, however many cancers it has
_ROWS_IN_THE_TERMINAL = 12
_FLATTERS = (
    "These genes were picked as the strongest on the same patients. Their hazard ratios, curves "
    "and log-rank tests therefore flatter, and need a new cohort to confirm them."
)
_COUNTS = {
    "n": "Patients",
    "events": "Events",
    "fitted": "Genes fitted",
    "incomplete": "With gaps",
    "at_minimum": "At minimum",
    "no_estimate": "No HR",
    "not_measured": "Not measured",
}


def write_report(record: Record, folder: Path) -> None:
    """Write ``report.html``."""
    gallery, run = FIGURES.of(record), record.run
    pools = gallery.view
    answers = Facts({view.pool.title: text.answer(view) for view in pools})
    notes = Bullets([*_not_scanned(record), *run["errors"], *run["notes"]])
    sections = [
        Section("The answer", [answers, notes]),
        *(Section(view.pool.title, _pool(gallery, view)) for view in pools),
        Section("Cohorts", [_cohorts(record)]),
        methods_section([text.methods(record)]),
    ]
    genes, cohorts = record.tables["scan"]["gene"].nunique(), len(record.tables["counts"])
    subtitle = f"{count(genes, 'gene')} in {count(cohorts, 'cohort')}"
    gallery.write_page(folder, "One gene at a time", subtitle, sections)


def _pool(gallery: Gallery[Pools], view: text.PoolView) -> Blocks:
    blocks: Blocks = gallery.charts("volcano", "strongest", **view.names)
    shown = view.top[: max(1, _GENES_IN_DETAIL // len(gallery.view))]
    if view.picks(len(shown)):
        blocks.append(Note(_FLATTERS))
    if shown and view.is_adjusted:
        blocks.append("The curves and their log-rank tests are not adjusted.")
    for gene in shown:
        curves = [
            chart
            for cohort in view.pool.cohorts
            for chart in gallery.charts("kaplan_meier", gene=gene, cohort=cohort)
        ]
        own = [*gallery.charts("forest", gene=gene, **view.names), Row(curves)]
        blocks += own if gene == shown[0] else [Details(gene, own)]
    return blocks


def _cohorts(record: Record) -> PageTable:
    rows = []
    for counts in record.tables["counts"].to_dict("records"):
        cohort = record.run["cohorts"][counts["cohort"]]
        row = {"Cohort": counts["cohort"], "Endpoint": cohort["endpoint"]}
        rows.append(row | {heading: counts[name] for name, heading in _COUNTS.items()})
    caption = (
        "A gene with gaps was fitted on the patients who have a value. by_cohort.csv has each."
    )
    return PageTable.of(rows, caption)


def _not_scanned(record: Record) -> list[str]:
    cohorts = record.run["cohorts"]
    return [f"{id_} was not scanned: {c['reason']}." for id_, c in cohorts.items() if not c["n"]]


def show_scan(result: Result) -> None:
    """Print the cohorts, and each cancer's strongest genes and answer."""
    record = result.record
    terminal.page_table("Cohorts", _cohorts(record), _not_scanned(record), left=2)
    pools = text.pools_of(record)
    for view in pools:
        terminal.heading(view.pool.title)
        shown = view.genes[: _ROWS_IN_THE_TERMINAL // len(pools)]
        rows = [
            (g.gene, interval(g.hr, g.ci_low, g.ci_high), f"{g.p:.2g}", f"{g.fdr:.2g}", g.cohorts)
            for g in shown.itertuples()
        ]
        if rows:
            terminal.table(("gene", f"{view.ratio} (95% CI)", "p", "FDR", "cohorts"), rows)
            terminal.say()
        terminal.paragraph(text.answer(view))
