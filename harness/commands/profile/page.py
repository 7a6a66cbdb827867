"""The profile's page."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from markupsafe import Markup

from harness.commands.profile.clinical.variables import FINE_GRAY, NOMOGRAM
from harness.commands.profile.figures import FIGURES
from harness.commands.profile.report import findings, tables
from harness.commands.profile.report.methods import Methods
from harness.commands.profile.report.nomogram import calculator_data
from harness.commands.profile.report.view import ProfileView
from harness.evaluation.risk_groups import SPLITS
from harness.figures.flow import flow_details
from harness.figures.page import (
    Blocks,
    Bullets,
    Code,
    Details,
    Heading,
    Note,
    PageTable,
    Row,
    Section,
    Widget,
    methods_section,
    shown,
)
from harness.figures.registry import Gallery
from harness.figures.standalone import without_folders
from harness.results.record import Record
from harness.results.sharing import without_patients
from harness.settings.repeat import as_typed
from harness.wording import count, listing, number, p_equals

_Gallery = Gallery[ProfileView]
_CALCULATOR = str(Path(__file__).parent / "report" / "calculator.js")
# With more patients in all, only one cohort has every curve, to keep the page under 5 MB.
_COHORTS_IN_FULL, _MANY_PATIENTS = 3, 10_000
_ROC = (
    "A case has an event by the horizon, and a control is known to have none by then. A covariate "
    "is read as it stands: a higher value, or yes against no, means a higher risk. So a protective "
    "one has an AUC below 0.5. Of two levels without an order, the named one counts as high."
)
_SUBGROUPS = (
    "The SD and the risk groups are those of the whole cohort. Whether the score works differently "
    "between levels is for the interaction test to say, not the levels' own p-values. No p-value "
    "here is corrected for the number of subgroups."
)
_TREATMENT = (
    "Whether the treatment works differently with the score is for the interaction test to say, "
    "not the groups' own p-values. Unless the arms were randomized, these unadjusted Cox hazard "
    "ratios may only show who was given the treatment."
)
_BASES = {
    "apparent": "on the patients that the nomogram was fitted on. It flatters the nomogram",
    "corrected": "the same, less the optimism found by refitting on bootstrap resamples",
    "validated": "frozen, on other patients",
    "overlapping": "frozen, but some patients fitted it, or may have trained a signature in it",
}


def write_report(record: Record, folder: Path) -> None:
    """Write ``report.html``."""
    gallery = FIGURES.of(record)
    profile, run, methods = gallery.view, record.run, Methods(record)
    has_nomogram = profile.row("nomogram_baseline") is not None
    split = f"High and low risk are each cohort's patients {SPLITS[profile.settings['split']]}."
    sections = [
        Section("Summary", _summary(gallery, profile)),
        _by_cohort("Risk groups", gallery, _risk_groups, split),
        _by_cohort("Genes", gallery, _genes),
        _by_cohort("ROC", gallery, _roc, _ROC),
        _by_cohort("Clinical variables", gallery, _clinical),
        _by_cohort("Cox models", gallery, _cox),
        _by_cohort("Subgroups", gallery, _subgroups, _SUBGROUPS),
        _by_cohort("Treatment", gallery, _treatment, _TREATMENT),
        Section("Nomogram", _nomogram(gallery) if has_nomogram else [_note(profile, NOMOGRAM)]),
        Section("Validation", _validation(gallery) if has_nomogram else []),
        Section("Left out", [_left_out(profile), flow_details(record)]),
        methods_section(methods.paragraphs, methods.references),
    ]
    subtitle = f"A clinical profile in {listing(view.cohort for view in profile.cohorts)}."
    name = profile.signature_name
    if title := run["signatures"][profile.signature].get("title"):
        subtitle = f"{title}. {subtitle}"
    data = {"nomogram": calculator_data(profile.cohorts[0])} if has_nomogram else {}
    scripts = [_CALCULATOR] if has_nomogram else []
    gallery.write_page(folder, name, subtitle, sections, scripts=scripts, data=data)


def _by_cohort(
    title: str, gallery: _Gallery, blocks: Callable[[_Gallery, ProfileView], Blocks], lead: str = ""
) -> Section:
    """Make a section in which the first cohort is open, and the others are folded."""
    cohorts = gallery.view.cohorts
    found = [(view.name, own) for view in cohorts if (own := shown(blocks(gallery, view)))]
    if not found:
        return Section(title, [])
    (first, opened), *others = found
    heading = Heading(first) if len(cohorts) > 1 else None
    folded = [Details(f"{title} in {name}", own) for name, own in others]
    return Section(title, [lead, heading, *opened, *folded])


def _note(view: ProfileView, analysis: str) -> Note:
    return Note(Markup("<br>").join(map(without_folders, tables.left_out(view, analysis))))


def _summary(gallery: _Gallery, profile: ProfileView) -> Blocks:
    overview, remarks = tables.without_remarks(tables.overview(profile))
    caption = " ".join(["Intervals are 95% confidence intervals throughout.", *remarks])
    return [
        *map(Note, [*profile.run["errors"], *findings.warnings(profile)]),
        Bullets(findings.findings(profile)),
        PageTable(overview.frame, caption),
        *gallery.charts("hazard_ratios"),
        _note(profile, "profile"),
    ]


def _risk_groups(gallery: _Gallery, view: ProfileView) -> Blocks:
    return [
        _note(view, "risk groups"),
        *gallery.charts("risk", cohort=view.cohort),
        *gallery.row("kaplan_meier", "event_rates", cohort=view.cohort),
        tables.groups(view, "risk"),
    ]


def _many_curves(gallery: _Gallery, view: ProfileView, name: str) -> Blocks:
    """These are half of a cohort's charts, so the page has them for the first cohorts only."""
    cohorts = gallery.view.cohorts
    is_large = sum(each.described["n"] for each in cohorts) > _MANY_PATIENTS
    in_full = cohorts[: 1 if is_large else _COHORTS_IN_FULL]
    if view in in_full or not gallery.arguments(name, cohort=view.cohort):
        return gallery.row(name, cohort=view.cohort)
    some = count(len(in_full), "cohort")
    return [f"The page has these for {some}. figures=pdf writes them for all."]


def _genes(gallery: _Gallery, view: ProfileView) -> Blocks:
    measured = set(view.rows("gene_hazards")["gene"])
    if not measured:
        return []
    used = {*measured, *view.run["signatures"][view.signature].get("clinical", ())}
    absent = [gene for gene in view.rows("genes")["gene"] if gene not in used]
    note = f"Not measured, and left out of the score: {listing(absent, 20)}."
    curves = _many_curves(gallery, view, "gene_curves")
    return [
        Note(note) if absent else None,
        *gallery.charts("genes", cohort=view.cohort),
        Details("Curves above and below each gene's median", curves),
        Details(f"Table of {count(len(measured), 'gene')}", [tables.genes(view)]),
    ]


def _roc(gallery: _Gallery, view: ProfileView) -> Blocks:
    charts = gallery.row("auc", "roc", cohort=view.cohort)
    return [_note(view, "ROC"), *charts, Details("Table of AUCs", [tables.aucs(view)])]


def _clinical(gallery: _Gallery, view: ProfileView) -> Blocks:
    return [
        tables.characteristics(view),
        *gallery.row("score_by", cohort=view.cohort),
        Details("Tests of the score by level", [tables.associations(view)]),
    ]


def _cox(gallery: _Gallery, view: ProfileView) -> Blocks:
    table, remarks = tables.without_remarks(tables.cox(view))
    caption = "Forward selection. A selected model's intervals and p-values are too optimistic."
    tests = [tables.cox_tests(view), *gallery.charts("log_log", cohort=view.cohort)]
    return [
        _note(view, "multivariable Cox"),
        *gallery.charts("cox", cohort=view.cohort),
        table,
        Bullets(remarks),
        tables.cox(view, FINE_GRAY),
        tables.selection(view, "forward", caption),
        Note(findings.not_proportional(view)),
        Details("Likelihood-ratio tests and proportional hazards", tests),
    ]


def _subgroups(gallery: _Gallery, view: ProfileView) -> Blocks:
    return [
        *gallery.charts("subgroups", cohort=view.cohort),
        Bullets(findings.empty_subgroups(view)),
        Details("Curves in each subgroup", _many_curves(gallery, view, "subgroup_curves")),
    ]


def _treatment(gallery: _Gallery, view: ProfileView) -> Blocks:
    curves = gallery.row("treatment_curves", cohort=view.cohort)
    return [_note(view, "treatment"), tables.treatment(view), *curves]


def _nomogram(gallery: _Gallery) -> Blocks:
    profile, source = gallery.view, gallery.view.run["fitted_on"]
    unreached = profile.rows("nomogram_baseline")["reason"].dropna()
    return [
        _note(profile, NOMOGRAM),
        *(Note(f"No prediction: {reason}.") for reason in unreached),
        *gallery.charts("nomogram"),
        tables.selection(profile, NOMOGRAM, "Forward selection, with the score kept in."),
        Heading("Calculator"),
        f"It opens at a typical patient of {source}: the medians, and the commonest levels. To get "
        f"a patient's score and risk group on that cohort's scale, from the same platform, run:",
        Code(_score_command(profile)),
        Widget("calculator"),
        f"It restates the model of {source}, for research. It is no basis for a patient's care.",
        Details(
            "Tables of points", [Row([tables.points(profile), tables.survival_points(profile)])]
        ),
    ]


def _score_command(profile: ProfileView) -> str:
    """Give every setting on which the first cohort's scores and cutoffs depend."""
    settings = profile.settings
    given = next(iter(settings["signatures"] or ()), profile.signature)  # it may be a file
    keys = {"expression": "patients.csv", "signatures": given}
    keys["freeze_on"] = profile.run["fitted_on"]
    chosen = ("workspace", "endpoint", "min_follow_up_days", "subset", "split")
    keys |= {key: settings[key] for key in chosen if settings.get(key)}
    keys["min_coverage"] = settings["min_coverage"]
    words = (f"{key}={as_typed(value)}" for key, value in keys.items())
    return without_patients(f"python -m harness score {shlex.join(words)}", profile.record)


def _validation(gallery: _Gallery) -> Blocks:
    profile = gallery.view
    bases = set(profile.rows("performance")["basis"])
    blocks = [
        Bullets([f"{basis.capitalize()}: {_BASES[basis]}." for basis in _BASES if basis in bases]),
        tables.nomogram_overview(profile),
        _note(profile, "validation"),
        *gallery.charts("c_index"),
    ]
    limits = listing(number(x, 1) for x in profile.rows("nomogram_groups")["up_to"][:2])
    for view in profile.cohorts:
        if view.basis is None:
            continue
        caption = f"Tertiles of points, {view.basis}: the limits are {limits}."
        rates = view.row("group_tests", panel="points", test="chi_square")
        if not pd.isna(rates.p):
            caption += f" Event rates: chi-square {p_equals(rates.p)}."
        blocks += [
            Heading(f"{view.name}: {view.basis}"),
            tables.at_horizons(view),
            *gallery.row("calibration", "decision_curve", "points_groups", cohort=view.cohort),
            tables.groups(view, "points", caption),
            Details("The nomogram against its parts", [tables.rivals(view)]),
        ]
    return blocks


def _left_out(profile: ProfileView) -> Bullets:
    lines = [*profile.run["notes"], *tables.left_out(profile)]
    for view in profile.cohorts:
        if dropped := view.described["dropped"]:
            counts = "; ".join(f"{reason} ({n:,})" for reason, n in dropped.items())
            lines.append(f"{view.cohort}, before any analysis: {counts}.")
    return Bullets(lines)
