"""Which gene a name means, by the package's own copy of HGNC's facts."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta
from functools import cache, lru_cache
from itertools import compress
from pathlib import Path
from typing import Any, NamedTuple

from harness.data.downloads.reference import reference_table
from harness.data.tables.values import folded

TABLE_FILE = Path(__file__).with_name("hgnc.parquet")
"""Made from HGNC's complete set by scripts/renew_hgnc.py. It holds its date and its credit."""
NAMES_FILE = TABLE_FILE.with_name("hgnc_names.parquet")
"""Its index of names, by the same script: one `_Name` a line, with tabs between, and sorted."""

EXACT, ENSEMBL, ENTREZ, HGNC_ID = "exact", "ensembl", "entrez", "hgnc id"
SPELLING, PREVIOUS, ALIAS, PROBE = "spelling", "previous symbol", "alias", "probe"
TIERS = (EXACT, ENSEMBL, HGNC_ID, ENTREZ, SPELLING, PREVIOUS, ALIAS, PROBE)
"""How a name can mean a gene, surest first."""
ABSENT, AMBIGUOUS = "absent", "ambiguous"

_ENSEMBL = re.compile(r"(?<![A-Z0-9])ENSG\d{11}(?!\d)", re.IGNORECASE)
_WITH_ENTREZ = re.compile(r"(.+?)(?:\s*\|\s*\d+|\s+\(\d+\))")
_MIRNA = re.compile(r"\n((?:MIR|LET)-\d)")

_STEMS = {
    2: ("FEB",),
    3: ("MARCH", "MARC", "MAR"),
    4: ("APR",),
    9: ("SEPT", "SEP"),
    10: ("OCT",),
    11: ("NOV",),
    12: ("DEC",),
}
"""How the symbols start that a spreadsheet takes for a day of each month."""
_MONTHS = {stem: month for month, stems in _STEMS.items() for stem in stems}
_ENGLISH = "|".join(_MONTHS)  # only these may come first: SET-7 is a gene's alias
_MONTHS |= {"MRZ": 3, "MÄR": 3, "MÄRZ": 3, "MARS": 3, "MRT": 3, "SET": 9, "OKT": 10, "DEZ": 12}

# R puts an X before a name that starts with a digit, and writes dots for the other marks.
_DAY_FIRST = re.compile(rf"X?(\d\d?)[-./ ]+({'|'.join(_MONTHS)})\.?(?:[-./ ]+\d+)?")
_MONTH_FIRST = re.compile(rf"({_ENGLISH})(?:\.?[-/ ]|\.(?=\d\d))(\d\d?)")
_YEAR_FIRST = re.compile(r"X?(\d{4})[-./年](\d\d?)[-./月](\d\d?)日?(?:[ T.][0:.]+)?")
_YEAR_LAST = re.compile(r"X?(\d\d?)[-./](\d\d?)[-./]\d\d(?:\d\d)?(?: [0:]+)?")
_NO_YEAR = re.compile(r"(\d\d?)月(\d\d?)日")
_SERIAL = re.compile(r"3[5-9]\d{3}|4\d{4}")
_DAY_ZERO = date(1899, 12, 30)
_NAMES_REMEMBERED = 30_000  # every cohort asks after the same signatures' genes


class Meaning(NamedTuple):
    """A name's current symbol and how it was reached; or None, why, and the candidates."""

    symbol: str | None
    how: str
    candidates: tuple[str, ...] = ()


def current_symbols(names: Iterable[str]) -> list[str]:
    """Return each name's current symbol. One that fits no gene, or several, stays as it is."""
    return [meaning_of(name).symbol or name for name in names]


def meaning_of(name: str, *, entrez: bool = True) -> Meaning:
    """Try a current symbol, an id, a previous symbol, an alias and a date; never guess in a tier.

    Without ``entrez``, a number means no gene.
    """
    if name in _symbols():
        return Meaning(name, EXACT)
    bare = bare_name(name)
    if bare.isdecimal() and not entrez:
        return Meaning(None, ABSENT)
    if bare.isdecimal():
        gene = entrez_genes().get(bare)
        return Meaning(gene, ENTREZ) if gene else meaning_of_date(bare) or Meaning(None, ABSENT)
    return _meaning_of_text(bare)


@lru_cache(_NAMES_REMEMBERED)
def _meaning_of_text(bare: str) -> Meaning:
    if _ENSEMBL.fullmatch(bare):
        return _one_of(_genes_by("ensembl_gene_id").get(bare), ENSEMBL)
    key = spelling_key(bare)
    if key.startswith("HGNC:"):
        return _one_of(_genes_by("hgnc_id").get(key), HGNC_ID)
    if bare in _symbols():
        return Meaning(bare, SPELLING)
    meaning = _by_spelling(bare, key)
    return (meaning_of_date(bare) or meaning) if meaning.how == ABSENT else meaning


def meaning_of_date(text: str) -> Meaning | None:
    """Return the gene that a spreadsheet turned into this date, or None if it is not a date.

    As with any name, an alias counts only where no symbol fits: 2-Sep is SEPT2, and not SEP2.
    """
    if (readings := _date_readings(text.upper())) is None:
        return None
    spellings = [f"{stem}{number}" for month, number in readings for stem in _STEMS.get(month, ())]
    names = [each for name in spellings for each in _names_like(name) if each.spelled == name]
    for how in (SPELLING, PREVIOUS, ALIAS):
        if genes := _genes(names, how):
            return _one_of(genes, how)
    return Meaning(None, ABSENT)


def _date_readings(text: str) -> list[tuple[int, int]] | None:
    """Return each month and number that a date can stand for, or None if it is not a date."""
    if found := _DAY_FIRST.fullmatch(text):
        return [(_MONTHS[found[2]], int(found[1]))]
    if found := _MONTH_FIRST.fullmatch(text):
        return [(_MONTHS[found[1]], int(found[2]))]
    if found := _NO_YEAR.fullmatch(text):
        return [(int(found[1]), int(found[2]))]
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[2]), 2000 + int(text.split()[0][-2:])
        return _of_day(year, first, second) + _of_day(year, second, first)
    if found := _YEAR_FIRST.fullmatch(text):
        return _of_day(*map(int, found.groups()))
    if _SERIAL.fullmatch(text):
        day = _DAY_ZERO + timedelta(int(text))
        return _of_day(day.year, day.month, day.day)
    return None


def _of_day(year: int, month: int, day: int) -> list[tuple[int, int]]:
    """Allow for the locales in which SEPT9 becomes the first of September 2009."""
    return [(month, day), (month, year % 100)] if day == 1 else [(month, day)]


def _by_spelling(name: str, key: str) -> Meaning:
    alike = _names_like(key)
    same = [each for each in alike if each.spelled == name]
    tiers = (same, PREVIOUS), (alike, SPELLING), (alike, PREVIOUS), (same, ALIAS), (alike, ALIAS)
    for names, how in tiers if alike else ():
        if genes := _genes(names, how):
            return _one_of(genes, how)
    # MMP-9, as papers print it. Not CD4.1, which is R's name for a second CD4.
    joined = re.sub(r"(?<=[A-Z])-(?=\d)", "", key) if "-" in folded(name) else ""
    return _one_of(_genes(_names_like(joined), SPELLING) if joined else None, SPELLING)


def _genes(names: Iterable[_Name], how: str) -> str:
    return " ".join(sorted({name.gene for name in names if name.how == how}))


def unquoted(name: str) -> str:
    """Remove the backticks that R puts round a name such as HLA-A, escaped or not."""
    return name.strip("`\\ ") if "`" in name else name


def bare_name(name: str) -> str:
    """Remove backticks, an Ensembl version, or the id in ``TP53|7157`` and ``TP53 (7157)``."""
    if name.isalnum() and len(name) < 15:
        return name
    name = unquoted(name)
    if found := _ENSEMBL.search(name):
        return found[0].upper()
    return found[1] if (found := _WITH_ENTREZ.fullmatch(name)) else name.strip()


@lru_cache(_NAMES_REMEMBERED)
def spelling_key(name: str) -> str:
    """Return one key for HLA-A, HLA_A and hla.a, and one for hsa-miR-21 and miR-21."""
    return spelling_keys([name])[0]


def spelling_keys(names: Collection[str]) -> list[str]:
    """Return each name's `spelling_key`. One long text is quicker to respell than many names."""
    text = "\n".join(["", *names])
    if not text.isascii() or text.count("\n") != len(names):
        text = "\n".join(["", *(n if n.isascii() and "\n" not in n else folded(n) for n in names)])
    text = text.upper()
    for separator in "_. ":
        text = text.replace(separator, "-")
    return _MIRNA.sub(r"\nHSA-\1", text).split("\n")[1:]


def _one_of(genes: str | None, how: str) -> Meaning:
    if not genes:
        return Meaning(None, ABSENT)
    return Meaning(None, AMBIGUOUS, tuple(genes.split())) if " " in genes else Meaning(genes, how)


def are_current(names: Iterable[str]) -> frozenset[str]:
    """Return those of the names that are current symbols."""
    return _symbols().intersection(names)


def are_coding(symbols: Iterable[str]) -> frozenset[str]:
    """Return those of the current symbols whose genes code for a protein."""
    return _symbols(coding=True).intersection(symbols)


def table_date() -> str:
    """Return the day on which HGNC's facts were downloaded."""
    return _read(TABLE_FILE).schema.metadata[b"date"].decode()


def entrez_genes() -> Mapping[str, str]:
    """Return the symbol of each Entrez id, or nothing until HGNC's own file has been fetched."""
    path = reference_table("hgnc")
    return _entrez_genes(path, path.stat().st_mtime_ns) if path else {}


@cache
def _entrez_genes(path: Path, modified: int) -> dict[str, str]:
    """Read the file once for each time of modification. The symbols are still our table's."""
    from harness.data.tables.headers import find_column
    from harness.data.tables.reading import read_table

    names, symbols = ("entrez_id", "hgnc_id"), _genes_by("hgnc_id")
    table = read_table(path, expect=names)
    entrez, hgnc = (table[find_column(table.columns, name, file=path)] for name in names)
    return {entry: symbols.get(id_, "") for entry, id_ in zip(entrez, hgnc, strict=True) if entry}


@cache
def _read(path: Path) -> Any:
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as file:
        return file.read()


@cache
def _column(name: str) -> list[Any]:
    return _read(TABLE_FILE)[name].to_numpy().tolist()


@cache
def _symbols(coding: bool = False) -> frozenset[str]:
    symbols = _column("symbol")
    return frozenset(compress(symbols, _column("protein_coding")) if coding else symbols)


@cache
def _genes_by(column: str) -> dict[str, str]:
    """Map each id in a column to its genes, space-separated."""
    genes: dict[str, str] = {}
    for id_, symbol in zip(_column(column), _column("symbol"), strict=True):
        genes[id_] = f"{genes[id_]} {symbol}" if id_ and id_ in genes else symbol
    return genes


class _Name(NamedTuple):
    key: str
    how: str
    spelled: str
    gene: str


def _names_like(key: str) -> list[_Name]:
    """List the symbols, previous symbols and aliases that have this `spelling_key`."""
    lines = _name_lines()
    start = bisect_left(lines, f"{key}\t")
    stop = bisect_left(lines, f"{key}\n", start)  # the character after a tab
    names = (_Name(*line.split("\t")) for line in lines[start:stop])
    return [name for name in names if name.key == key]


@cache
def _name_lines() -> list[str]:
    return _read(NAMES_FILE)["line"].to_numpy().tolist()
