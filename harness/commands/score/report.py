"""The figure, the page and the terminal's summary of ``score``. The page holds no sample id."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

from harness.catalog.signature import Signature
from harness.commands.result import Result
from harness.errors import some_of
from harness.evaluation.methods import filled_gaps, missing_genes, score_form, software
from harness.figures import terminal
from harness.figures.charts import evenly
from harness.figures.figure import Figure
from harness.figures.page import Bullets, Note, PageTable, Section, methods_section
from harness.figures.registry import Figures, choose
from harness.figures.style import display_names
from harness.figures.theme import GROUP_COLORS, MUTED
from harness.results.record import Record
from harness.results.sharing import subset_words
from harness.wording import between, count, days, listing, number, percent_below

FOR_RESEARCH = (
    "These scores are for research. They are not a validated clinical test, and must not guide "
    "the care of a patient."
)
MOST_FIGURES, MOST_MARKS, MOST_PRINTED = 24, 300, 30
FIGURES: Figures[Record] = Figures(lambda record: record)


def _drawn(record: Record) -> list[dict[str, str]]:
    pairs = record.rows("distributions")[["signature", "cohort"]].drop_duplicates()
    return [{"signature": name, "cohort": id_} for name, id_ in pairs.to_numpy()[:MOST_FIGURES]]


@FIGURES.figure(
    section="Where the patients lie",
    caption="The bars are the reference patients, and a dashed line is a cutoff. "
    "Each mark below them is a patient who was scored.",
    each=_drawn,
    about=lambda record, arguments: ["For research only: not a validated clinical test"],
)
def distribution(record: Record, signature: str | None = None, cohort: str | None = None) -> Figure:
    """The patients' scores among those of the reference patients."""
    signature = choose(
        "signature", signature, list(record.rows("distributions")["signature"].unique())
    )
    own = record.rows("distributions", signature=signature)
    cohort = choose("cohort", cohort, list(own["cohort"].unique()))
    bars, groups, scores = (
        record.rows(table, signature=signature, cohort=cohort)
        for table in ("distributions", "groups", "scores")
    )
    scores = scores[["score", "risk_group"]].dropna(subset="score").sort_values("score")
    marks = scores.iloc[evenly(len(scores), MOST_MARKS)].fillna({"risk_group": "no group"})
    cutoffs = groups[["low_up_to", "high_above"]].melt(value_name="score").dropna()
    colors = {name: GROUP_COLORS.get(name, MUTED) for name in marks["risk_group"]}
    source = record.run["frozen_on"] or cohort
    values = {
        "bars": bars[["start", "stop", "patients"]],
        "cutoffs": cutoffs,
        "marks": marks,
        "size": 110 if len(marks) < 10 else 40,
        "groups": list(colors),
        "colors": list(colors.values()),
        "y_title": f"Patients of {source}",
    }
    shown = f"{len(marks):,} evenly spaced of " if len(marks) < len(scores) else ""
    title = f"Scores of {display_names(record)[signature]}"
    whom = f"{shown}{count(len(scores), 'patient')} of {cohort}"
    among = f"Among {count(bars['patients'].sum(), 'reference patient')} of {source}"
    return Figure("distribution", values, 420, 300).titled(title, whom, among)


def _overview(record: Record) -> PageTable:
    rows = []
    for row in record.rows("groups").query("scored > 0").to_dict("records"):
        shown = {"Signature": row["signature"], "Cohort": row["cohort"], "Scored": row["scored"]}
        if row["unscored"]:
            shown["No score"] = row["unscored"]
        shown |= {"Coverage": percent_below(row["coverage"]), "Median score": row["median"]}
        if record.run["frozen_on"]:
            shown["Its percentile"] = number(row["percentile"], 0)
        if not isinstance(row["reason"], str):
            lower, upper = row["low_up_to"], row["high_above"]
            shown["Cutoff"] = number(lower, 3) if lower == upper else between(lower, upper, 3)
            groups = ("low", "high") if lower == upper else ("low", "middle", "high")
            shown |= {f"{name.capitalize()} risk": row[name] for name in groups}
        rows.append(shown)
    return PageTable.of(rows)


def _left_out(record: Record) -> list[str]:
    """Write one line for each reason in a cohort, with its signatures, and what loading lost."""
    signatures = defaultdict(list)
    for row in record.rows("groups").dropna(subset="reason").itertuples():
        signatures[row.cohort, row.reason].append(row.signature)
    lines = [f"{some_of(names)} in {id_}: {why}." for (id_, why), names in signatures.items()]
    for id_, cohort in record.run["cohorts"].items():
        if dropped := [f"{why} ({n:,})" for why, n in cohort.get("dropped", {}).items()]:
            lines.append(f"In loading {id_}: {'; '.join(dropped)}.")
    return lines


def _methods(record: Record) -> str:
    run, names = record.run, display_names(record)
    splits = {
        "median": "High risk is above the reference patients' median score.",
        "tertile": "The risk groups are the thirds of the reference patients' scores.",
        "published": "High risk is above the signature's published cutoff.",
    }
    source = "The reference patients are each cohort's own."
    if run["frozen_on"]:
        source = (
            f"The reference patients are those of {run['frozen_on']}. They fix centring, scaling "
            "and the filling of missing values, so no patient's result depends on the others."
        )
    forms = defaultdict(list)
    for id_ in record.rows("groups").query("scored > 0")["signature"].unique():
        signature = Signature.model_construct(**run["signatures"][id_])
        forms[score_form(signature, "against the reference patients")].append(names[id_])
    sentences = [f"For {listing(own, 20)}, the score was {form}." for form, own in forms.items()]
    sentences += ["A higher score means a higher risk.", missing_genes(run["settings"]), source]
    if not run["frozen_on"]:
        sentences += filled_gaps(run)
    if least := run["settings"].get("min_follow_up_days"):
        sentences.append(f"Patients who were followed for under {days(least)} were no reference.")
    if run["settings"].get("subset"):
        sentences.append(f"The cutoffs came from those selected by {subset_words(record)}.")
    return " ".join([*sentences, splits[run["settings"]["split"]], software(run)])


def write_report(record: Record, folder: Path) -> None:
    """Write ``report.html``."""
    run, gallery = record.run, FIGURES.of(record)
    cautions = [Note(text) for text in (FOR_RESEARCH, *run["warnings"], *run["errors"])]
    private = "This page holds no sample ids. Each patient's score and group are in scores.csv."
    figures = gallery.row("distribution")
    if record.rows("distributions").groupby(["signature", "cohort"]).ngroups > MOST_FIGURES:
        figures.append(f"The first {MOST_FIGURES} are shown. Name fewer signatures to see others.")
    sections = [
        Section("Scores", [*cautions, _overview(record), private]),
        Section("Where the patients lie", figures),
        Section("Notes", [Bullets([*_left_out(record), *run["notes"]])]),
        methods_section([_methods(record)]),
    ]
    scores = record.rows("scores").dropna(subset="score")
    patients = count(len(scores[["cohort", "sample"]].drop_duplicates()), "patient")
    subtitle = f"{count(scores['signature'].nunique(), 'signature')}, {patients}"
    gallery.write_page(folder, "Risk scores", subtitle, sections)


def show_scores(result: Result) -> None:
    """Print the overview and, if they are few, each patient's score."""
    overview, left_out = _overview(result.record).frame, _left_out(result.record)
    shown = PageTable(overview[:MOST_PRINTED])
    terminal.page_table("Risk groups", shown, _the_rest(len(overview)), left=2)
    if len(result.scores) <= MOST_PRINTED:
        terminal.page_table("Scores", PageTable(result.scores), left=3)
    terminal.lines("Left out or changed", left_out[:MOST_PRINTED] + _the_rest(len(left_out)))
    terminal.say()
    for warning in result.run["warnings"]:
        terminal.say(f"Warning: {warning}", "yellow")
    terminal.say(FOR_RESEARCH)


def _the_rest(rows: int) -> list[str]:
    return [f"and {rows - MOST_PRINTED:,} more, in groups.csv"] if rows > MOST_PRINTED else []
