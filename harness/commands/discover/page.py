"""The page of a discovery, in the order in which a reader asks: is it any good, and then how."""

from __future__ import annotations

from base64 import b64encode
from pathlib import Path

from markupsafe import Markup

from harness.commands.discover.figures import FIGURES
from harness.commands.discover.files import SIGNATURE_FILE
from harness.commands.discover.report import answer, rivals, search
from harness.commands.discover.report.methods import Methods
from harness.commands.discover.report.view import DiscoveryView
from harness.figures.page import Blocks, Bullets, Details, PageTable, Section, methods_section
from harness.figures.registry import Gallery
from harness.results.record import Record
from harness.wording import listing

_Gallery = Gallery[DiscoveryView]


def write_report(record: Record, folder: Path) -> None:
    """Write ``report.html``."""
    gallery, run = FIGURES.of(record), record.run
    methods = Methods(gallery.view)
    notes = Details("Notes on this run", [Bullets(run["notes"])])
    every_rival = Details("Every rival", [rivals.rivals_table(gallery.view)])
    sections = [
        Section("What was found", [Bullets(answer.answer(record)), notes]),
        Section("Against the published signatures", _validation(gallery)),
        Section(rivals.SECTION, [*gallery.charts("rivals"), every_rival]),
        Section(search.SECTION, _search(gallery, record) if "search" in record.tables else []),
        Section("The methods compared", _methods(gallery, record)),
        Section("The signature", _signature(gallery, record) if run["signature"] else []),
        Section("From all genes to a few", [*gallery.row("funnel"), answer.funnel_table(record)]),
        Section("Candidates", []),
        Section(
            "Screen and selection", gallery.row("screen") + gallery.row("lasso_path", "lasso_cv")
        ),
        methods_section(methods.paragraphs, methods.references),
    ]
    trained = [f"{id_} ({keys['endpoint']})" for id_, keys in run["cohorts"].items() if "n" in keys]
    title = "A new signature" if run["signature"] else "No signature was found"
    gallery.write_page(folder, title, f"Trained on {listing(trained)}", sections)


def _validation(gallery: _Gallery) -> Blocks:
    more = gallery.charts("leaderboard", "validation_differences", "validation_matrix")
    blocks = gallery.charts("validation_comparison") + gallery.row("validation_kaplan_meier")
    return [*blocks, Details("The leaderboard, the paired differences, and each cohort", more)]


def _search(gallery: _Gallery, record: Record) -> Blocks:
    failures = Details("Combinations without a model", [search.failures_table(record)])
    in_folds = [*search.luck_of(record, "cross_validated"), *gallery.charts("search"), failures]
    return [*in_folds, *search.luck_of(record, "validation"), *gallery.charts("search_validation")]


def _methods(gallery: _Gallery, record: Record) -> Blocks:
    if not (charts := gallery.charts("methods")):
        return []
    table = answer.performance_table(record).frame
    caption = (
        "The first method gives the signature. Compare AICs only on the same patients. "
        "Taking the best of several cross-validated figures flatters a little again."
    )
    weights = Details("Each method's genes", gallery.row("weights"))
    return [*charts, PageTable(table, caption), weights]


def _signature(gallery: _Gallery, record: Record) -> Blocks:
    names = filter(None, [SIGNATURE_FILE, record.run["signature"].get("model")])
    links = Markup(" and ").join(_download(name, record.texts[name]) for name in names)
    genes = [Markup("Download {}.").format(links), answer.weights_table(record)]
    return [*genes, *gallery.row("kaplan_meier"), *gallery.row("stability", "heat_map")]


def _download(name: str, text: str) -> Markup:
    """Make a link that holds the file, since the page is often sent without its folder."""
    link = Markup('<a download="{0}" href="data:application/octet-stream;base64,{1}">{0}</a>')
    return link.format(name, b64encode(text.encode()).decode())
