"""Give each row of a matrix its gene, by its label or a probe table, or the reason for none."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from harness.data.genes import symbols
from harness.data.genes.symbols import ABSENT, ALIAS, EXACT, Meaning, meaning_of, meaning_of_date
from harness.data.readers.contract import Matrix
from harness.data.tables.headers import (
    ROW_NAMES,
    column_like,
    counts_rows,
    gene_column,
    gene_columns,
)
from harness.data.tables.values import looks_numeric, says_missing
from harness.errors import InputError, some_of

NO_GENE = "rows that name no gene"
SEVERAL_GENES = "rows that name several genes"
PAR_Y = "rows that are a gene's copy on chromosome Y (_PAR_Y)"
DATE = "rows whose symbol a spreadsheet turned into a date"
NOT_SENSE = "probes whose orientation is not sense"
"""A probe map has this in place of such a probe's gene."""
TOTALS = "rows of totals or unassigned reads"

_TOTALS = re.compile(
    r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|(?i:(grand )?totals?:?|sum)"
    r"|no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique"
)
_LIST = re.compile(r"\s*(?:/{2,3}|[;,|])\s*")
_JUDGED_ROWS = 300
_PROBE_COLUMNS = (
    "probe", "probe id", "probe set id", "probeset", "probeset id", "id", "id ref", "ilmn id",
    "cpg", "mirbase accession",
)  # fmt: skip


class _RowGene(NamedTuple):
    name: str
    meaning: Meaning
    why_dropped: str = ""
    is_shared: bool = False
    """Whether the row also names non-coding genes."""


@dataclass(frozen=True)
class RowGenes:
    """For each row of a matrix, what the file calls its gene; "" for a row to drop."""

    names: Sequence[str]
    meanings: Mapping[str, Meaning]
    """What each name means that is not a current symbol."""
    dropped: Counter[str]
    doubtful: Set[str]
    """The genes that an ambiguous name or a date may stand for."""

    @classmethod
    def as_labelled(cls, labels: Sequence[str]) -> RowGenes:
        """Keep the labels of rows that are not genes, such as CpGs."""
        return cls(labels, {}, Counter({NO_GENE: labels.count("")}), set())


def is_total(label: str) -> bool:
    """Say whether a row is a counting tool's summary, and so no part of the library size."""
    return _TOTALS.fullmatch(label) is not None


def is_gene_name(text: str) -> bool:
    """Say whether a text is anything but a marker of a missing value. UNK is a gene."""
    return text == "UNK" or not (says_missing(text) or text == "-")


def genes_in(text: str) -> list[str]:
    """Return the names in an entry such as ``A /// B`` or ``A;B``."""
    parts = _LIST.split(symbols.bare_name(text) if text.count("|") == 1 else text)
    return [part for part in dict.fromkeys(parts) if is_gene_name(part)]


def share_of_genes(names: Sequence[str]) -> float:
    """Estimate the share of the names that are genes', without aliases such as S1 and P53."""
    some = sorted(names)[:: len(names) // _JUDGED_ROWS + 1]
    meanings = [(name, meaning_of(name, entrez=False)) for name in some]
    sure = sum(
        name.lower().startswith("hsa") or (meaning.symbol is not None and meaning.how != ALIAS)
        for name, meaning in meanings
    )
    return sure / max(len(some), 1)


def through_probes(labels: Sequence[str], probes: Mapping[str, str]) -> list[str | None]:
    """Return each label's entry in a probe map, allowing for letter case, versions and R's X."""
    found = [probes.get(label) for label in labels]
    if None in found:
        loose = {_probe_key(probe): genes for probe, genes in sorted(probes.items())}
        pairs = zip(labels, found, strict=True)
        found = [loose.get(_probe_key(label)) if genes is None else genes for label, genes in pairs]
    if found and found.count(None) == len(found):
        raise InputError(
            f"none of its rows ({some_of(labels, 3)}) is in the probe table ({some_of(probes, 3)})",
            fix="give the probe table of this platform, or none if the rows are genes already",
        )
    return found


def _probe_key(probe: str) -> str:
    return re.sub(r"^X(?=\d)", "", symbols.spelling_key(symbols.bare_name(probe)))


def genes_of_rows(matrix: Matrix, probes: Mapping[str, str] | None) -> RowGenes:
    """Name each row by the probe table if there is one, else by its label or its second name."""
    labels = matrix.rows
    texts, seconds = labels, matrix.row_genes
    if probes is not None:
        texts, seconds = [genes or "" for genes in through_probes(labels, probes)], labels
    elif seconds and share_of_genes(seconds) > max(2 * share_of_genes(labels), 0.1):
        texts, seconds = seconds, labels
    numbers, present = _meanings_of_numbers(texts), set(texts)
    current = symbols.are_current(present)
    found: dict[int, _RowGene] = {}
    for row, (label, text) in enumerate(zip(labels, texts, strict=True)):
        if label.endswith(("_PAR_Y", "_par_y")):
            gene = _dropped(PAR_Y)
        elif text in current:
            continue
        else:
            gene = _dropped(TOTALS) if is_total(label) else _row_gene(text, numbers, present)
        if seconds and gene.meaning.how == ABSENT and gene.why_dropped in ("", NO_GENE, DATE):
            second = _row_gene(seconds[row], {}, set())
            # A probe's id may look like an alias; only an Ensembl id can stand in for its entry.
            if second.meaning.symbol and (seconds is not labels or second.name.startswith("ENSG")):
                gene = second
        found[row] = gene
    return _collected(texts, current, found)


def _collected(texts: Sequence[str], current: Set[str], found: Mapping[int, _RowGene]) -> RowGenes:
    """Put the rows together. A shared row is kept only for a gene that has no row of its own."""
    with_own_row = current | {gene.meaning.symbol for gene in found.values() if not gene.is_shared}
    names, meanings = list(texts), {}
    dropped: Counter[str] = Counter()
    doubtful: set[str] = set()
    for row, gene in found.items():
        if gene.is_shared and gene.meaning.symbol in with_own_row:
            gene = _dropped(SEVERAL_GENES)
        names[row] = gene.name
        meanings[gene.name] = gene.meaning
        doubtful.update(gene.meaning.candidates)
        if gene.why_dropped:
            dropped[gene.why_dropped] += 1
    return RowGenes(names, meanings, dropped, doubtful)


def _meanings_of_numbers(names: Sequence[str]) -> dict[str, Meaning]:
    """Read numbers as Entrez ids if most names are numbers, and else as dates' serial numbers."""
    if sum("." in name and looks_numeric(name) for name in names[:20]) * 2 > len(names[:20]):
        raise InputError(
            f"its first column holds values ({some_of(names[:3])}), not gene ids",
            fix="save it again with its row names",
        )
    numbers = [name for name in names if name.isdecimal()]
    if len(numbers) * 2 <= sum(map(bool, names)):
        dates = {number: date for number in numbers if (date := meaning_of_date(number))}
        # A day that is no gene's shows that these are other numbers, or days counted from 1904.
        return {} if any(date.how == ABSENT for date in dates.values()) else dates
    table = symbols.entrez_genes()
    counts_rows = len(numbers) > 3 and max(map(int, numbers)) <= len(set(numbers))
    if counts_rows or sum(bool(table.get(number)) for number in numbers) * 3 < len(numbers):
        raise InputError(
            f"its rows are labelled with numbers ({some_of(numbers, 3)})",
            fix="for probe ids add 'probes: FILE'; for symbols in another column add "
            "'labels: COLUMN'; if they only count the rows, save it again with its genes"
            + ("" if table else "; for Entrez ids run: python -m harness fetch tables=hgnc"),
        )
    return {number: Meaning(gene, symbols.ENTREZ) for number, gene in table.items() if gene}


def _row_gene(text: str, numbers: Mapping[str, Meaning], present: set[str]) -> _RowGene:
    if text == NOT_SENSE:
        return _dropped(NOT_SENSE)
    if not is_gene_name(text):  # NA is also an old name of XK
        return _dropped(NO_GENE)
    meaning = numbers.get(text) or meaning_of(text, entrez=False)
    if meaning.symbol and (meaning.how == EXACT or (text.isalnum() and len(text) < 15)):
        return _RowGene(text, meaning)
    if not meaning.symbol and (text in numbers if text.isdecimal() else meaning_of_date(text)):
        return _dropped(DATE, meaning.candidates)
    parts = genes_in(text)
    if not parts:
        return _dropped(NO_GENE)
    if len(parts) > 1:
        return _one_gene_among(parts, numbers)
    if parts[0] not in (text, symbols.bare_name(text)):
        return _row_gene(parts[0], numbers, present)
    if numbered := _numbered_gene(text, meaning, present):
        return numbered
    if (bare := symbols.bare_name(text)) != text:
        meaning = meaning_of(bare, entrez=False)
    return _RowGene(bare, meaning)


def _one_gene_among(names: list[str], numbers: Mapping[str, Meaning]) -> _RowGene:
    """Find the one gene behind several names, or the only coding one, as in MIR4640///DDR1."""
    meanings = {name: numbers.get(name) or meaning_of(name, entrez=False) for name in names}
    genes = {meaning.symbol for meaning in meanings.values()}
    if len(genes) == 1 and None not in genes:
        return _row_gene(names[0], numbers, set())
    candidates = [gene for meaning in meanings.values() for gene in meaning.candidates]
    coding = symbols.are_coding([*filter(None, genes), *candidates])
    for name, meaning in meanings.items():
        if coding == {meaning.symbol} and meaning.how != ALIAS:
            return _RowGene(name, meaning, is_shared=True)
    return _dropped(SEVERAL_GENES)


def _numbered_gene(text: str, meaning: Meaning, present: set[str]) -> _RowGene | None:
    """Read R's TP53.1 for a second TP53, and its TP53.7157 for TP53|7157."""
    first, _, number = text.rpartition(".")
    if not is_gene_name(first) or not number.isdecimal():
        return None
    if first not in present and len(number) < 3:
        return None
    plain = meaning_of(first, entrez=False)
    is_second = first in present and plain.how == EXACT
    is_symbol = plain.how in (EXACT, symbols.SPELLING, symbols.PREVIOUS)
    has_entrez = len(number) > 2 and not meaning.symbol and is_symbol
    return _RowGene(first, plain) if is_second or has_entrez else None


def _dropped(why: str, candidates: tuple[str, ...] = ()) -> _RowGene:
    return _RowGene("", Meaning(None, ABSENT, candidates), why)


def probes_in(table: pd.DataFrame) -> dict[str, str]:
    """The `probe_map` of a table's probe column and gene column."""
    columns = list(table.columns)
    some = table[:: len(table) // _JUDGED_ROWS + 1]
    gene = best_gene_column(columns, lambda name: [g for e in some[name] for g in genes_in(e)[:2]])
    gene = gene or gene_column(columns)
    others = [name for name in columns if not gene_column([name])]
    if len(others) > 1 and others[0] == ROW_NAMES and counts_rows(table[ROW_NAMES].tolist()):
        columns, others = columns[1:], others[1:]
    others += [name for name in columns if name != gene]
    probe = column_like(columns, *_PROBE_COLUMNS) or next(iter(others), None)
    pairs = []
    if gene is None and probe and len(columns) == 2:
        gene = columns[1] if probe == columns[0] else columns[0]
        pairs.append((probe, gene))  # it may have no header
    if gene is None or probe is None:
        raise InputError(
            f"no column gives the probes' genes; it has {some_of(columns, 10)}",
            fix="name two columns probe and symbol",
        )
    genes = table[gene].tolist()
    if orientation := column_like(columns, "orientation"):
        genes = only_sense(genes, table[orientation].tolist())
    return probe_map([*pairs, *zip(table[probe], genes, strict=True)])


def best_gene_column(columns: Sequence[str], entries: Callable[[str], list[str]]) -> str | None:
    """Of the columns named for genes, find the first that holds them, or else holds any ids."""
    with_ids = None
    for name in gene_columns(columns):
        named = list(filter(is_gene_name, entries(name)))
        if share_of_genes(named) > 0.2:
            return name
        is_description = sum(" " in entry for entry in named) * 2 >= len(named)
        if not with_ids and not is_description:
            with_ids = name
    return with_ids


def probe_map(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Each probe's gene. A probe that is listed with several genes gets them all."""
    genes: dict[str, set[str]] = {}
    for probe, gene in pairs:
        genes.setdefault(probe, set()).update([gene] if is_gene_name(gene) else [])
    return {probe: "///".join(sorted(names)) for probe, names in genes.items()}


def only_sense(genes: list[str], orientations: list[str]) -> list[str]:
    """Mark the probes that carry a gene's name but don't measure its transcript."""
    if not any("sense" in text.casefold() for text in orientations):
        return genes  # the column means something else, such as the strand of the chromosome
    are_other = (text and not text.casefold().startswith("sense") for text in orientations)
    pairs = zip(genes, are_other, strict=True)
    return [NOT_SENSE if is_other and is_gene_name(gene) else gene for gene, is_other in pairs]
