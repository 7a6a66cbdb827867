"""What loading the cohorts and matching the genes finds, as data and in the terminal."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from harness.data.cohort import Cohort
from harness.data.genes.symbols import ENSEMBL, EXACT, PROBE
from harness.errors import some_of
from harness.evaluation.inputs import gather
from harness.evaluation.patients import Patients
from harness.evaluation.selection import select
from harness.evaluation.summary import describe_patients
from harness.figures import terminal
from harness.progress import Progress
from harness.reasons import NotAnalysable, Reason
from harness.scoring.matching import match_all
from harness.scoring.model import Model
from harness.scoring.panel import Panel
from harness.settings.common import SurvivalSettings
from harness.wording import count, percent_below

_REASON = ("reason", "reason_code")
_COLUMNS = {
    "cohorts": ["cohort", "tumours", "normals", "genes", "methylation_rows", "other_signatures"],
    "endpoints": ["cohort", "endpoint", "n", "events", "median_follow_up_years", *_REASON],
    "dropped": ["cohort", "endpoint", "cause", "count"],
    "signatures": ["cohort", "signature", "coverage", *_REASON],
    "genes": ["cohort", "signature", "gene", "matched_as", "how", "measured"],
}
_Rows = dict[str, list[tuple[Any, ...]]]


@dataclass(frozen=True, repr=False)
class Validation:
    """What loading found, in tables that each have a column ``cohort``."""

    cohorts: pd.DataFrame
    """Their sizes. ``other_signatures`` counts those for other cancers, which were not matched."""
    endpoints: pd.DataFrame
    dropped: pd.DataFrame
    """What was left out and why: from one endpoint or, where that is empty, from the cohort."""
    signatures: pd.DataFrame
    """Each one's coverage, and the reason if it would get no score."""
    genes: pd.DataFrame
    signatures_read: int
    signatures_were_named: bool
    built_in: frozenset[str]
    """The ids of the signatures that come with the package."""
    notes: list[str]
    errors: list[str]
    """Why each cohort that can't be read is missing from the tables."""

    def __repr__(self) -> str:
        return "\n".join([f"Validation, with the tables {', '.join(_COLUMNS)}", *self.errors])


def validate(settings: SurvivalSettings, progress: Progress) -> Validation:
    """Unless signatures are named, match in each cohort only those for its cancer."""
    selection = select(settings)
    inputs = gather(selection, settings, progress=progress, needs_endpoint=False)
    were_named = settings.signatures is not None
    rows: _Rows = {name: [] for name in _COLUMNS}
    for cohort in inputs.cohorts.values():
        models = [m for m in inputs.models if were_named or m.signature.is_for(cohort.spec.cancer)]
        normals = len(cohort.normals.samples) if cohort.normals else 0
        genes = [len(a.genes) if a else 0 for a in (cohort.expression, cohort.methylation)]
        others = len(inputs.models) - len(models) if cohort.expression else 0
        rows["cohorts"].append((cohort.id, len(cohort.samples), normals, *genes, others))
        rows["dropped"] += [(cohort.id, "", *lost) for lost in cohort.dropped.items()]
        _add_endpoints(rows, cohort, settings)
        if cohort.expression or not cohort.methylation:
            _add_matches(rows, cohort, models, settings)
    return Validation(
        **{name: pd.DataFrame(rows[name], columns=names) for name, names in _COLUMNS.items()},
        signatures_read=len(selection.signatures),
        signatures_were_named=were_named,
        built_in=frozenset(selection.catalog.signatures) - selection.catalog.signatures.own,
        notes=inputs.notes,
        errors=[str(error) for error in inputs.failures.values()],
    )


def _fields(reason: Reason | None) -> tuple[str | None, str | None]:
    return (reason.text, reason.code) if reason else (None, None)


def _add_endpoints(rows: _Rows, cohort: Cohort, settings: SurvivalSettings) -> None:
    for endpoint in cohort.endpoints:
        try:
            patients = Patients.choose(cohort, endpoint, settings.subset)
        except NotAnalysable as obstacle:
            rows["endpoints"].append((cohort.id, endpoint, 0, 0, None, *_fields(obstacle.reason)))
            continue
        found = describe_patients(cohort, patients)
        figures = (found["n"], found["events"], found["median_follow_up_years"])
        rows["endpoints"].append((cohort.id, endpoint, *figures, *_fields(None)))
        rows["dropped"] += [(cohort.id, endpoint, *lost) for lost in patients.dropped.items()]


def _add_matches(
    rows: _Rows, cohort: Cohort, models: list[Model], settings: SurvivalSettings
) -> None:
    try:
        panel = Patients.choose(cohort, settings.endpoint).panel()
    except NotAnalysable:
        panel = Panel(cohort)
    for matched in match_all(models, panel, settings.min_coverage):
        model = matched.model
        rows["signatures"].append((cohort.id, model.id, matched.coverage, *_fields(matched.reason)))
        found = set(matched.names)
        for gene, _, matched_as, how in matched.genes:
            is_recorded = gene in model.signature.clinical and matched_as is not None
            measured = gene in found or is_recorded
            rows["genes"].append((cohort.id, model.id, gene, matched_as, how, measured))


def show_validation(found: Validation) -> int:
    """Print each cohort with its signatures, and return the exit code."""
    # Signatures that were named show every gene; a survey of the catalogue stays short.
    limit = 10_000 if found.signatures_were_named else 8
    genes = defaultdict(list)
    for gene in found.genes.itertuples():
        genes[gene.cohort, gene.signature].append(gene)
    for cohort in found.cohorts.itertuples():
        _show_cohort(cohort, found)
        rows = found.signatures[found.signatures.cohort == cohort.cohort]
        in_brief = rows.signature.isin(() if found.signatures_were_named else found.built_in)
        for signature in rows[~in_brief].itertuples():
            _show_match(signature, genes[cohort.cohort, signature.signature], limit)
        if in_brief.any():
            _show_built_in(rows[in_brief])
        if cohort.other_signatures:
            terminal.say(f"  Made for other cancers: {cohort.other_signatures}.", "dim")
    hint = [] if found.signatures_were_named else ["signatures=ID shows how any one's genes match."]
    for line in ("", *hint, *found.notes):
        terminal.say(line)
    read = f"Signatures read: {found.signatures_read}. Cohorts read: {len(found.cohorts)}."
    terminal.say(read, "bold")
    return terminal.failures(found.errors)


def _show_built_in(rows: pd.DataFrame) -> None:
    unscored = rows.signature[rows.reason.notna()]
    line = f"  Built-in signatures with a score: {len(rows) - len(unscored)} of {len(rows)}."
    terminal.say(line + (f" Without: {some_of(unscored, 3)}." if len(unscored) else ""))


def _show_cohort(cohort: Any, found: Validation) -> None:
    sizes = {"tumour": cohort.tumours, "normal": cohort.normals, "gene": cohort.genes}
    facts = [count(size, noun) for noun, size in sizes.items() if size]
    if rows := cohort.methylation_rows:
        facts.append(f"methylation of {count(rows, 'gene or site', 'genes or sites')}")
    terminal.heading(f"{cohort.cohort}: {', '.join(facts)}")
    _show_dropped(found, cohort.cohort, "")
    for row in found.endpoints[found.endpoints.cohort == cohort.cohort].itertuples():
        if pd.notna(row.reason):
            terminal.say(f"  {row.endpoint}: {row.reason}", "yellow")
            continue
        median = row.median_follow_up_years
        terminal.say(
            f"  {row.endpoint}: {count(row.n, 'patient')}, {count(row.events, 'event')}, "
            f"median follow-up {'not reached' if pd.isna(median) else f'{median:.1f} years'}"
        )
        _show_dropped(found, row.cohort, row.endpoint)


def _show_dropped(found: Validation, cohort: str, endpoint: str) -> None:
    for row in found.dropped.itertuples():
        if (row.cohort, row.endpoint) == (cohort, endpoint):
            terminal.say(f"  {row.count:>7,}  {row.cause}")


def _show_match(signature: Any, genes: list[Any], limit: int) -> None:
    renamed, missing = [], defaultdict(list)
    for row in genes:
        if not row.measured:
            missing[row.how].append(row.gene)
        elif row.matched_as != row.gene and row.how not in (EXACT, PROBE, ENSEMBL):
            renamed.append(f"{row.gene} as {row.matched_as} ({row.how})")
    measured = sum(row.measured for row in genes)
    line = f"  {signature.signature}: {measured} of {len(genes)} matched"
    if pd.notna(signature.reason):
        terminal.say(f"{line}; no score: {signature.reason}", "yellow")
    else:
        terminal.say(f"{line}, coverage {percent_below(signature.coverage)}" if missing else line)
    for label, names in ({"renamed": renamed} | missing).items():
        if names:
            terminal.say(f"      {label}: {some_of(names, limit)}", "dim")
