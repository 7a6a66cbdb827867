"""The sections of a sweep's report, in order."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from harness.commands.run.figures import FIGURES
from harness.commands.run.report import answer, inventory, reported
from harness.commands.run.report.cell_data import Detail
from harness.commands.run.report.checklist import EDITIONS, checklist
from harness.commands.run.report.methods import Methods
from harness.commands.run.report.page_data import page_data
from harness.commands.run.report.view import Sweep
from harness.commands.run.report.workbook import write_workbook
from harness.evaluation.pools import Pool
from harness.figures.flow import flow_details
from harness.figures.page import (
    Bullets,
    Details,
    Heading,
    Note,
    PageTable,
    Part,
    Row,
    Section,
    Widget,
    methods_section,
)
from harness.figures.registry import Gallery
from harness.results.record import Record
from harness.wording import count, listing

# Past this many signatures × cohorts, the page and the workbook hold the best-ranked signatures.
# With many horizons the limit on values, which counts every metric, comes first.
MOST_CELLS, MOST_VALUES = 20_000, 240_000
_SCRIPT_FOLDER = Path(__file__).parent / "report" / "scripts"
_SCRIPTS = ("controls", "cell", "forests", "grids", "spread")


def write_report(record: Record, folder: Path) -> None:
    """Write ``report.html`` and ``results.xlsx``."""
    sweep = Sweep(record, min(MOST_CELLS, MOST_VALUES // len(record.run["metrics"])))
    detail = Detail.that_fits(sweep)
    methods, gallery = Methods(sweep), Gallery(FIGURES, sweep)
    items = checklist(sweep, methods)
    remarks = [
        *_cautions(sweep, detail),
        Details("Notes on this run", [Bullets(sweep.run["notes"])]),
    ]
    sections = [
        Section("The answer", [*_answer(sweep), *_only_cell(gallery), *remarks]),
        *(_charts(sweep) if sweep.pools else ()),
        Section("Treatment", _by_pool(sweep, lambda pool: _treatment(gallery, pool))),
        Section("Reported figures", _by_pool(sweep, lambda pool: _reported(gallery, pool))),
        Section("Cohorts", _inputs(sweep)),
        methods_section([methods.text], methods.references),
        Section("Reporting checklists", _checklists(items)),
    ]
    scripts = [str(_SCRIPT_FOLDER / f"{name}.js") for name in _SCRIPTS]
    data = page_data(sweep, detail)
    gallery.write_page(folder, *_titles(sweep), sections, scripts=scripts, data=data)
    write_workbook(sweep, items, folder / "results.xlsx")


def _titles(sweep: Sweep) -> tuple[str, str]:
    names, cohorts = sweep.names, sweep.cohorts
    what = next(iter(names.values())) if len(names) == 1 else count(len(names), "signature")
    if sweep.reference and len(names) > 1:
        what = f"{names[sweep.reference]} and {count(len(names) - 1, 'other signature')}"
    where = cohorts[0] if len(cohorts) == 1 else count(len(cohorts), "cohort")
    cancers = dict.fromkeys(pool.cancer.replace("_", " ") for pool in sweep.pools if pool.cancer)
    about = f" · {listing(cancers, 4)}" if cancers else ""
    return f"{what} on {where}", f"Prognostic performance{about} · {sweep.run['created'][:10]}"


def _by_pool(sweep: Sweep, blocks_of: Callable[[Pool], list[Any]]) -> list[Part]:
    """Give each pool its own blocks, of which the screen shows the chosen pool's."""
    found = [blocks_of(pool) for pool in sweep.pools]
    if not any(found):
        return []
    return [
        Part(str(at), [Heading(pool.title), *(blocks or ["There is none for this choice."])])
        for at, (pool, blocks) in enumerate(zip(sweep.pools, found, strict=True))
    ]


def _answer(sweep: Sweep) -> list[Any]:
    if not sweep.pools:
        return [f"{answer.NO_COHORT} The table of cohorts says why."]
    return _by_pool(
        sweep, lambda pool: [answer.with_names(sweep, answer.Verdict(sweep, pool).paragraph)]
    )


def _only_cell(gallery: Gallery[Sweep]) -> list[Row]:
    """A run of one cell shows its curves without a click."""
    if len(gallery.view.run["signatures"]) * len(gallery.view.cohorts) > 1:
        return []
    return [Row(gallery.charts("kaplan_meier", "roc", "random"))]


def _cautions(sweep: Sweep, detail: Detail) -> list[Note]:
    notes = []
    lost = [id_ for id_, cohort in sweep.run["cohorts"].items() if "reason" in cohort]
    if lost and sweep.pools:
        notes.append(f"Not analysed: {listing(lost)}. The table of cohorts says why.")
    if sweep.is_cut:
        notes.append(
            f"This run is too large for one page. The answer counts all "
            f"{len(sweep.run['signatures']):,} signatures, but the charts and the workbook hold "
            f"the best-ranked {len(sweep.signatures):,}. The CSV files hold everything."
        )
    if len(detail.signatures) < len(sweep.signatures):
        notes.append(
            f"To keep this file small, only the best-ranked {len(detail.signatures):,} "
            "signatures have curves here. Python draws the others from the result folder."
        )
    return [Note(note) for note in notes]


def _charts(sweep: Sweep) -> list[Section]:
    """List the sections that the scripts draw."""
    is_compared = not sweep.record.tables["comparisons"].empty
    is_spread = any(len(pool.cohorts) > 1 and sweep.board(pool) for pool in sweep.pools)
    return [
        Section("Leaderboard", _leaderboard(sweep)),
        Section("Comparison", _COMPARISON if is_compared else ()),
        Section("Matrices", _MATRICES),
        Section("Paired tests", _PAIRS if is_compared else ()),
        Section("Across cohorts", _SPREAD if is_spread else ()),
    ]


def _leaderboard(sweep: Sweep) -> list[Any]:
    if sweep.record.tables["leaderboard"].empty:
        return []
    key = [_POOL_KEY]
    if len(sweep.signatures) > 1:
        verdict = [_INTERVAL_KEY, _REFERENCE_KEY if sweep.reference else _P_BEST_KEY]
        key = [_RANK_KEY, *(verdict if sweep.has_todays_rules else ()), _POOL_KEY]
    return [
        "Each signature's pooled value, with its 95% interval. Click a name to open its cohorts.",
        Widget("leaders"),
        Markup('<span class="quiet">{}</span>').format(" ".join(key)),
    ]


_RANK_KEY = (
    "A rank follows the value under “Ranked by”. That is the value in the average cohort, which "
    "allows for how hard each signature's cohorts are."
)
_INTERVAL_KEY = "In brackets is the rank's 95% interval. Clinical yardsticks have no rank."
_P_BEST_KEY = (
    "“p, best” below 0.05 rules a signature out as the best; that test is one-sided, so the "
    "interval may still reach 1. “p, random” is not corrected."
)
_REFERENCE_KEY = (
    "“p, reference” tests the difference from the reference, two-sided and with Holm's "
    "correction. “p, random” is not corrected."
)
_POOL_KEY = (
    "A cohort is left out of the pool if the signature was trained on it or probably was, if a "
    "larger one shares its patients, or if its value has no interval."
)
_COMPARISON = (
    "The reference, or else the leader, among its rivals. Click a point for its curves.",
    Widget("rivals"),
)
_MATRICES = (
    "Each signature in each cohort. White is no information, orange is the expected direction "
    "and blue the opposite. Click a cell for its curves, its random rivals and its missing genes.",
    Widget("heat-maps"),
)
_PAIRS = ("Two signatures are always compared on the same patients.", Widget("pairs"))
_SPREAD = (
    "How each signature's three metrics vary over the cohorts, and how closely the three agree.",
    Widget("spread"),
)


def _treatment(gallery: Gallery[Sweep], pool: Pool) -> list[Any]:
    return [chart for id_ in pool.cohorts for chart in gallery.charts("treatment", cohort=id_)]


def _reported(gallery: Gallery[Sweep], pool: Pool) -> list[Any]:
    if (rows := reported.reported_rows(gallery.view, pool.cohorts)).empty:
        return []
    return [
        "The figures that the signatures' papers give for these cohorts, beside this run's.",
        *gallery.charts("reported", cancer=pool.label, outcome=pool.outcome),
        PageTable(reported.reported_table(gallery.view, rows)),
    ]


def _inputs(sweep: Sweep) -> list[Any]:
    caption = (
        "Years are of follow-up. The median is the reverse Kaplan-Meier estimate, where that is "
        "reached. A single cell has fewer patients where some lack an assay or a clinical value."
    )
    return [
        PageTable(inventory.cohort_table(sweep), caption),
        flow_details(sweep.record),
        Details("Where the cohorts come from", [PageTable(inventory.source_table(sweep))]),
        Details("The contestants and their sources", [PageTable(inventory.signature_table(sweep))]),
    ]


def _checklists(items: pd.DataFrame) -> list[Any]:
    filled = items.fillna({"This run": "Only the authors know this."})
    return [
        f"What this run can say to each item of the two checklists. {EDITIONS}",
        Details("REMARK and TRIPOD, item by item", [PageTable(filled)]),
    ]
