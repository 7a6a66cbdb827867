"""What the catalogue holds. Nothing needs pandas until a DataFrame is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from harness.catalog.registry import installed
from harness.catalog.signature import Publication, Signature
from harness.commands.listing.settings import ListSettings
from harness.data.portals.local import is_on_disk
from harness.errors import nearest
from harness.evaluation.selection import select
from harness.progress import Progress
from harness.settings.files import ConfFolders
from harness.wording import count, listing

if TYPE_CHECKING:
    import pandas as pd


class SignatureRow(NamedTuple):
    """A signature in a few facts."""

    id: str
    cancer: str | None
    score: str
    trained_on: tuple[str, ...] | None
    origin: str
    subtype: str | None
    year: int | None
    title: str | None
    file: Path | None


class CohortRow(NamedTuple):
    """A cohort in a few facts."""

    id: str
    cancer: str | None
    endpoints: tuple[str, ...]
    on_disk: bool
    origin: str
    subtype: str | None
    released: int | None
    title: str | None
    file: Path | None


@dataclass(frozen=True)
class Listing:
    """The selected signatures and cohorts, and what else a workspace can name."""

    settings: ListSettings
    signature_rows: list[SignatureRow]
    cohort_rows: list[CohortRow]
    studies: list[str]
    presets: list[str]
    scorers: list[str]
    readers: list[str]
    notes: list[str]

    @property
    def signatures(self) -> pd.DataFrame:
        """One row a signature, with the fields of `SignatureRow`. trained_on is None if unknown."""
        return _frame(self.signature_rows, SignatureRow._fields)

    @property
    def cohorts(self) -> pd.DataFrame:
        """One row a cohort, with the fields of `CohortRow`."""
        return _frame(self.cohort_rows, CohortRow._fields)

    def __repr__(self) -> str:
        return f"Listing of {len(self.signature_rows)} signatures, {len(self.cohort_rows)} cohorts"


def _frame(rows: list[Any], columns: Sequence[str]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows, columns=columns)


def list_catalog(settings: ListSettings, progress: Progress) -> Listing:
    """Read the YAML files that the settings pick, and no data."""
    selection = select(settings)
    catalog, signatures, cohorts = selection.catalog, selection.signatures, selection.cohorts
    notes = list(selection.notes)
    if settings.gene:
        signatures, cohorts = _with_genes(signatures, settings.gene, notes), []
    if settings.year:
        years = [s.source and s.source.year for s in signatures] + [c.released for c in cohorts]
        if undated := years.count(None):
            notes.append(f"Entries that give no year, and so are left out: {undated:,}.")
    signature_rows, cohort_rows = [], []
    for s in sorted(signatures, key=lambda s: (s.cancer or "", s.id)):
        paper = s.source or Publication()
        texts = (s.id, s.title, paper.title, paper.author, paper.journal, paper.citation)
        if _is_wanted(paper.year, texts, settings):
            facts = (s.id, s.cancer, form_of(s), training_of(s), catalog.signatures.origin(s))
            signature_rows.append(SignatureRow(*facts, s.subtype, paper.year, s.title, s.file))
    for c in sorted(cohorts, key=lambda c: (c.cancer or "", c.id)):
        if _is_wanted(c.released, (c.id, c.title, c.accession), settings):
            own = (c.id, c.cancer, tuple(c.endpoints), is_on_disk(c), catalog.cohorts.origin(c))
            cohort_rows.append(CohortRow(*own, c.subtype, c.released, c.title, c.file))
    conf = ConfFolders(settings.workspace, settings.origin.flags.get("config_dir"))
    return Listing(
        settings,
        signature_rows,
        cohort_rows,
        studies=conf.options("study"),
        presets=conf.options("preset"),
        scorers=sorted(["linear", *installed("scorer")]),
        readers=sorted(installed("reader")),
        notes=notes,
    )


def _is_wanted(year: int | None, texts: Sequence[str | None], settings: ListSettings) -> bool:
    if settings.year and not settings.year[0] <= (year or 0) <= settings.year[1]:
        return False
    text = " ".join(filter(None, texts)).casefold()
    return all(word in text for word in " ".join(settings.title).casefold().split())


def _with_genes(
    signatures: list[Signature], genes: Sequence[str], notes: list[str]
) -> list[Signature]:
    """Keep the signatures that have all the genes, and add a note on any name that means none."""
    from harness.data.genes.symbols import current_symbols, meaning_of  # its table is slow to open

    def symbols(names: Iterable[str]) -> set[str]:
        return {symbol.upper() for symbol in current_symbols(names)}

    held = [symbols(signature.weights) for signature in signatures]
    known = set().union(*held)
    for name in genes:
        if not (meaning := meaning_of(name)).symbol and name.upper() not in known:
            guess = listing(meaning.candidates, word="or") or nearest(name, known)
            hint = f"; did you mean {guess}?" if guess else "."
            notes.append(f"{name} is not the name of one gene{hint}")
    wanted = symbols(genes)
    return [each for each, own in zip(signatures, held, strict=True) if wanted <= own]


def form_of(signature: Signature) -> str:
    """Say in a few words how many genes it has, and how they are combined."""
    genes = count(len(signature.weights), "gene")
    if signature.form == "external":
        return "from elsewhere"
    if signature.clinical:
        return f"{genes} + clinical" if signature.weights else "clinical"
    if signature.fit_on:
        return f"{genes}, fitted"
    if signature.scorer_name != "linear":
        return f"{genes}, {signature.scorer_name}"
    return f"{genes}, {'weights' if signature.genes else 'signs'}"


def training_of(signature: Signature) -> tuple[str, ...] | None:
    """Give what it was trained or is fitted on, or None if that is unknown."""
    if signature.fit_on and not signature.trained_on:
        return (signature.fit_on,)
    return signature.trained_on
