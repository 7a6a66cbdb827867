"""Find a table's header among titles and notes, and a column among its spellings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from os import PathLike

from harness.data.tables.delimited import Row
from harness.data.tables.values import folded, looks_like_date, looks_like_words, looks_numeric
from harness.errors import InputError, some_of, suggest

ROW_NAMES = "column 1"
"""What `distinct_names` calls the unnamed first column, where R and pandas write row names."""
_HEAD_ROWS = 100
_HEAD_FIELDS = 20_000
_COLUMNS_COMPARED = 50
_PORTAL_AFFIX = re.compile(r"^(cases|demographic|diagnoses)\.|[:.]ch1$", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(sample|patient|case|subject|specimen|study|array|gene|entrez(gene)?|probe(set)?|pa?t?|s)?id"
    r"|(sample|patient|case|subject|specimen)s?(name|number|no|nr|code)?|barcode|geoaccession"
)
_SAMPLE_COLUMNS = ("sample", "sample id", "geo accession", "barcode")
_SYMBOL_COLUMNS = (
    "gene symbol", "symbol", "gene sym", "gene symbols", "hugo symbol", "hugo symbols",
    "hgnc symbol", "official symbol", "official gene symbol", "pr gene symbol",
    "ucsc refgene name", "gene assignment", "ilmn gene", "gene name", "gene names",
    "external gene name", "gene", "genes",
)  # fmt: skip
GENE_COLUMNS = (
    *_SYMBOL_COLUMNS, "mirbase id", "mirna id", "mirna id list", "ensembl gene id",
    "entrez gene id", "entrez gene", "entrez id", "entrez", "ncbi gene id", "gene id", "orf",
)  # fmt: skip
"""What a column of genes may be called, best first: symbols, then ids that need a further table."""


def column_key(name: object) -> str:
    """Equal for OS.time, os_time and OS Time."""
    return re.sub(r"[^\w+]|_", "", folded(str(name)))


def field_key(name: str) -> str:
    """`column_key` without GDC's table name in front or GEOquery's channel behind."""
    return column_key(_PORTAL_AFFIX.sub("", name))


def names_ids(name: str) -> bool:
    """Whether a column's name says that it identifies samples, patients or genes."""
    return _ID_NAME.fullmatch(column_key(name)) is not None


def id_columns(columns: Mapping[str, Sequence[str]]) -> list[str]:
    """The columns that may hold samples' ids, best first: by their names, then by their fields."""
    named = list(filter(names_ids, columns))
    if usual := column_like(columns, *_SAMPLE_COLUMNS):
        named.insert(0, usual)
    labels = [
        name
        for name, fields in columns.items()
        if (name == ROW_NAMES and not counts_rows(fields))
        or (looks_like_words(fields[0]) and len(set(fields)) * 2 > len(fields))
    ]
    # The row numbers of a sorted or filtered table look like row names.
    labels.sort(key=lambda name: all(map(str.isdecimal, columns[name])))
    return named + [name for name in labels if not looks_like_date(columns[name][0])]


def counts_rows(fields: Sequence[str]) -> bool:
    """Whether the fields are row numbers, as R and pandas write them."""
    first = int(fields[0]) if len(fields) and fields[0] in ("0", "1") else None
    return first is not None and all(field == str(n) for n, field in enumerate(fields, first))


def column_like(columns: Iterable[str], *names: str) -> str | None:
    """The column that the first fitting name means, in any letter case and punctuation."""
    columns = list(columns)
    for name in names:
        if len(fitting := _fitting(columns, name)) == 1:
            return fitting[0]
    return None


def gene_columns(columns: Iterable[str], *, ids: bool = True) -> list[str]:
    """The columns whose names say that they hold genes, best first; without ``ids``, symbols.

    A name is only a hint: GEO's GENE_NAME holds descriptions, and a column may be empty.
    """
    columns = list(columns)
    keys = [column_key(column.split(" #")[0]) for column in columns]
    wanted = map(column_key, GENE_COLUMNS if ids else _SYMBOL_COLUMNS)
    return [columns[at] for name in wanted for at, key in enumerate(keys) if key == name]


def gene_column(columns: Iterable[str], *, ids: bool = True) -> str | None:
    """The best of `gene_columns`, if there is any."""
    return next(iter(gene_columns(columns, ids=ids)), None)


def find_column(
    columns: Iterable[str], name: str, *, file: str | PathLike[str] | None = None
) -> str:
    """As `column_like`, but it is an error if no column, or more than one, fits."""
    columns = list(columns)
    fitting = _fitting(columns, name)
    if len(fitting) > 1:
        raise InputError(
            f"several columns could be {name}: {some_of(fitting)}",
            file=file,
            fix="give the columns different names, or write the one that you mean exactly",
        )
    if not fitting:
        raise InputError(f"there is no column {name}", file=file, fix=suggest(name, columns))
    return fitting[0]


def _fitting(columns: list[str], name: str) -> list[str]:
    """List the columns that a name may mean, by the strictest comparison that finds any."""
    if name in columns:
        return [name]
    if same := [column for column in columns if folded(column) == folded(name)]:
        return same
    key = column_key(name)
    same = [column for column in columns if key in map(column_key, (column, column.split(" #")[0]))]
    return same or [column for column in columns if field_key(column) == field_key(name)]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Name the columns that have no name, and number those that share one."""
    counts = Counter(names)
    return [
        f"column {number}" if not name else f"{name} #{number}" if counts[name] > 1 else name
        for number, name in enumerate(names, 1)
    ]


def split_header(
    rows: Iterator[Row], file: str | PathLike[str], expect: Sequence[str] = ()
) -> tuple[Row, list[Row], Iterator[Row]]:
    """The header, the first rows below it, and all the rows below it.

    ``expect`` lists names that the header should hold. A header one field short, as R writes
    it above row names, is given an empty first field.
    """
    head: list[Row] = []
    plain = fields = 0
    for row in rows:
        head.append(row)
        if not row[1][0].startswith("#"):
            plain, fields = plain + 1, fields + len(row[1])
        if plain >= _HEAD_ROWS or (fields > _HEAD_FIELDS and plain >= 20):
            break
    if not head:
        raise InputError("it is empty", file=file, fix="save or download the table again")
    position = _expected_header(head, expect)
    if position is None:
        position = _likely_header(head)
    (line, names), below = head[position], head[position + 1 :]
    names = [names[0].lstrip("# "), *names[1:]]
    widths = Counter(len(row) for _, row in below)
    if widths[len(names) + 1] * 2 > len(below) and _is_one_short(names, below):
        names = ["", *names]
    return (line, names), below, chain(below, rows)


def _is_one_short(names: list[str], below: list[Row]) -> bool:
    """Whether the rows have one field more than the header, and not just a last separator."""
    last = len(names) if names[-1] else len(names) - 1
    return any(len(row) > last and row[last] for _, row in below)


def _expected_header(head: list[Row], expect: Sequence[str]) -> int | None:
    if not expect:
        return None
    wanted = {column_key(name) for name in expect}
    found = [len(wanted.intersection(map(column_key, row[:500]))) for _, row in head]
    if max(found) < 2:
        return None
    best = [position for position, count in enumerate(found) if count == max(found)]
    return next(
        (position for position in best if not head[position][1][0].startswith("#")), best[0]
    )


def _likely_header(head: list[Row]) -> int:
    plain = [position for position, (_, row) in enumerate(head) if not row[0].startswith("#")]
    if not plain:
        return len(head) - 1
    filled = [sum(map(bool, row)) for _, row in head]
    widest = sorted(filled[position] for position in plain)[len(plain) * 3 // 4]
    enough = max(min(2, widest), 0.7 * (widest - 1))
    full = [position for position in plain if filled[position] >= enough]
    first = full[0]
    if first and (_is_commented_header(head, first) or _is_lone_name(head, first)):
        return first - 1
    for position in full[1:10]:
        # Notes as wide as a narrow table end at an empty row; group names leave gaps.
        after_gap = head[position][0] > head[position - 1][0] + 1 and position > first + 1
        fuller = filled[position] > filled[first] + 1 or len(head[first][1]) <= 2 < filled[position]
        if (after_gap or fuller) and _heads_numbers(head, position, all_words=True):
            return position
    return first


def _is_lone_name(head: list[Row], first: int) -> bool:
    """Whether the line above names the second of two columns, as R does for a named vector."""
    above, row = head[first - 1][1], head[first][1]
    return len(row) == 2 and looks_numeric(row[1]) and bool(above[-1]) and above[0][:1] != "#"


def _is_commented_header(head: list[Row], first: int) -> bool:
    """Whether the line above the first plain row is a header such as ``#id  gene  chrom``."""
    above, row = head[first - 1][1], head[first][1]
    if not above[0].startswith("#") or len(above) != len(row) or not all(above[1:2] or [""]):
        return False
    if _heads_numbers(head, first):
        return False
    if len(row) > 2 and all(map(looks_numeric, row[1:])) and first == 1:
        return True
    alone = first == 1 or len(head[first - 2][1]) != len(row)
    return _heads_numbers(head, first - 1) if not alone or above[0][1:2] == " " else True


def _heads_numbers(head: list[Row], position: int, all_words: bool = False) -> bool:
    """Whether a row has a word above a column of numbers."""
    names = head[position][1][:_COLUMNS_COMPARED]
    if all_words and any(map(looks_numeric, names)):
        return False
    for column, name in enumerate(names):
        fields = [row[column] for _, row in head[position + 1 : position + 11] if column < len(row)]
        numbers = sum(map(looks_numeric, fields))
        if looks_like_words(name) and numbers > 2 * sum(map(looks_like_words, fields)):
            return True
    return False
