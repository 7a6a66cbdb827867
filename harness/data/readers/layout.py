"""Which columns of a table label its rows, and which rows and columns hold the matrix."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from harness.data.doubts import Answer, Doubt
from harness.data.genes.symbols import ENSEMBL, EXACT, PREVIOUS, SPELLING, are_current, meaning_of
from harness.data.readers.contract import Matrix
from harness.data.readers.row_genes import is_total, share_of_genes
from harness.data.tables import headers
from harness.data.tables.headers import column_key
from harness.data.tables.values import as_text, looks_like_words, looks_numeric, to_numbers
from harness.errors import InputError, some_of

_ANNOTATIONS = frozenset(map(column_key, (
    *headers.GENE_COLUMNS, "description", "name", "chr", "chromosome", "start", "end", "strand",
    "length", "gene length", "genomic coordinate", "width", "base mean", "total",
)))  # fmt: skip
_OTHER_GENE = re.compile(r"hsa.(mi[rR]|let).+|[A-Z]{2}[A-Z\d.-]{4,}\.\d+")  # miRNAs and clones
_LIKE_AN_ID = re.compile(r"\d{3}|^[A-Z][A-Z.-]*\d|^hsa|^$")
_CLINICAL_WORD = re.compile(
    r"(?<![a-z])(fu|os|[drp]fs|dss|surv|survival)?"
    r"(time|stat|status|event|days|months|years|age|stage|grade|sex|gender|os|[drp]fs|follow.?up)"
    r"(?![a-z\d])"
)
_MOST_LONG_COLUMNS = 6


@dataclass(frozen=True)
class Layout:
    """Positions of columns in a table."""

    names: Sequence[str]
    labels: int
    genes: int | None
    """A second column that may name each row's gene."""
    values: Sequence[int]
    unnamed: int = 0
    """How many further columns of numbers have no name, and so are nobody's."""

    def matrix(self, labels: list[str], genes: list[str], values: np.ndarray) -> Matrix:
        """The matrix of these rows."""
        if labels and not any(labels):
            raise InputError(
                "it is empty, so the rows name no gene or sample",
                place=f"column {self.names[self.labels] or self.labels + 1}",
                fix="fill it in, or name the column that labels the rows with 'labels: COLUMN'",
            )
        names = [self.names[position] for position in self.values]
        dropped = {"columns of numbers without a name": self.unnamed} if self.unnamed else {}
        matrix = Matrix(labels, names, values, genes if self.genes is not None else None, dropped)
        refuse_long_format(matrix)
        return _genes_only(matrix)


def layout_of(
    names: Sequence[str], columns: Sequence[Sequence[str]], labels: str | None, levels: int = 0
) -> Layout:
    """Judge the columns by their names and first fields. The first ``levels`` are an index."""
    wordy = [at for at, fields in enumerate(columns) if at < levels or _is_wordy(fields)]
    start = next((at for at, fields in enumerate(columns) if names[at] or any(fields)), 0)
    if labels:
        label = names.index(headers.find_column(names, labels))
    else:
        label = _label_column(names, columns, wordy, start)
    first_two = range(len(names))[start : start + 2]
    numbering = [at for at in first_two if _numbers_rows(columns[at], names[at])]
    annotations = [at for at, name in enumerate(names) if column_key(name) in _ANNOTATIONS]
    aside = {label, *wordy, *numbering, *annotations}
    numeric = [at for at in range(len(names)) if at not in aside] or [0]
    # Among the samples, a column with a few numbers is a sample too: its words are errors.
    among = {at for at in wordy if numeric[0] < at < numeric[-1] and at != label}
    aside -= {at for at in among if any(map(looks_numeric, columns[at]))}
    values = [at for at, name in enumerate(names) if at not in aside and name]
    if not values:
        raise InputError(
            "it has no columns of numbers",
            fix="give a matrix with gene ids in one column and a column for each sample",
        )
    others = {names[at]: at for at in sorted(aside - {label}, reverse=True)}
    symbols = headers.gene_column(others, ids=False)
    second = symbols or headers.column_like(others, "description", "name")
    genes = others[second] if second else next((at for at in wordy if at in aside - {label}), None)
    unnamed = sum(not names[at] and any(map(looks_numeric, columns[at])) for at in numeric)
    return Layout(names, label, genes, values, unnamed)


def _label_column(
    names: Sequence[str], columns: Sequence[Sequence[str]], wordy: list[int], start: int
) -> int:
    first = columns[start]
    if _numbers_rows(first, names[start]) and _holds_ids(names, columns, start + 1):
        return start + 1
    if start in wordy or not wordy:
        return start
    distinct = [at for at in wordy if len(set(columns[at])) * 2 > len(first)]
    measured = not all(field.isdigit() for field in first if field) or len(set(first)) < len(first)
    counts_rows = _numbers_rows(first, names[start]) and headers.counts_rows(first)
    if distinct and (measured or counts_rows):
        return distinct[0]
    is_last = distinct == [len(names) - 1] and "id" not in column_key(names[start])
    return distinct[0] if is_last else start


def _numbers_rows(fields: Sequence[str], name: str) -> bool:
    """Whether a column may be R's or pandas' row numbers, which have gaps after filtering."""
    is_unnamed = column_key(name) in ("", "x", "unnamed0", "index")
    return is_unnamed and bool(fields) and all(map(str.isdecimal, fields))


def _holds_ids(names: Sequence[str], columns: Sequence[Sequence[str]], at: int) -> bool:
    """Whether the column after row numbers holds ids, by its name or by its distinct integers."""
    if at + 1 >= len(names):
        return False
    if not headers.counts_rows(
        columns[at - 1]
    ):  # they may be probe ids, and this column their genes
        return headers.names_ids(names[at]) and column_key(names[at]) not in _ANNOTATIONS
    whole = [all(map(str.isdecimal, fields)) for fields in columns[at : at + 2]]
    is_distinct = len(set(columns[at])) == len(columns[at]) >= 10
    return headers.names_ids(names[at]) or (is_distinct and whole == [True, False])


def _is_wordy(fields: Sequence[str]) -> bool:
    if all(map(looks_numeric, fields[:2])) and looks_numeric(fields[-1] if fields else ""):
        return False
    return sum(map(looks_like_words, fields)) > sum(map(looks_numeric, fields))


def matrix_of_frame(frame: pd.DataFrame, labels: str | None = None) -> Matrix:
    """The matrix in a DataFrame whose row labels are its index or a column."""
    names = [as_text(name) for name in frame.columns]
    index = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    numeric = [pd.api.types.is_numeric_dtype(dtype) for dtype in frame.dtypes]
    is_numbered = frame.index.name is None and pd.api.types.is_integer_dtype(frame.index)
    if is_numbered and (not all(numeric) or any(map(headers.names_ids, names[:1]))):
        index = []

    def texts(at: int, count: int | None = None) -> list[str]:
        column = index[at] if at < len(index) else frame.iloc[:, at - len(index)]
        return [as_text(field) for field in column.array[:count].tolist()]

    names = [as_text(level.name) for level in index] + names
    numeric = [False] * len(index) + numeric
    is_plain = [at >= 3 and numeric[at] and name for at, name in enumerate(names)]
    heads = [[] if plain else texts(at, 100) for at, plain in enumerate(is_plain)]
    layout = layout_of(names, heads, labels, len(index))
    row_labels = texts(layout.labels)
    part = frame.iloc[:, [at - len(index) for at in layout.values]]
    if all(numeric[at] for at in layout.values):
        values = part.to_numpy(dtype=float, na_value=np.nan)
    else:
        values = np.empty(part.shape, order="F")
        for position, (_, column) in enumerate(part.set_axis(row_labels).items()):
            values[:, position] = to_numbers(column, in_matrix=True)
    return layout.matrix(row_labels, texts(layout.genes or 0), values)


def annotated_matrix(
    values: np.ndarray, features: pd.DataFrame, samples: pd.DataFrame, labels: str | None
) -> Matrix:
    """The matrix whose rows and columns these tables of text describe, each with its ids first."""
    label = headers.find_column(features.columns, labels or features.columns[0])
    others = features.columns[1:]
    symbols = headers.gene_column(others, ids=False) or headers.column_like(others, "feature name")
    genes = features[symbols].tolist() if symbols else None
    return Matrix(features[label].tolist(), samples.iloc[:, 0].tolist(), values, genes)


def choose_assay(names: Collection[str], wanted: str | None) -> str:
    """The one that is meant, of a file's matrices of the same samples."""
    if found := headers.column_like(names, wanted) if wanted else None:
        return found
    if len(names) == 1 and not wanted:
        return next(iter(names))
    cause = f"it has no assay {wanted}" if wanted else "it has several assays"
    raise Doubt(cause, [Answer({"assay": name}) for name in names], under="expression")


def known_genes(names: Sequence[str]) -> list[int]:
    """Where the names are surely genes'.

    T and Age are not: a clinical column may be an old symbol, or one in another letter case.
    Lower case counts only where most of the genes have it.
    """
    sure, respelled = [], []
    for at, name in enumerate(names):
        how = meaning_of(name, entrez=False).how
        is_spelled = how in (PREVIOUS, SPELLING) and len(name) > 2
        is_capital = name.isupper() and not _CLINICAL_WORD.search(name.lower())
        if how in (EXACT, ENSEMBL) or (is_spelled and is_capital) or _OTHER_GENE.fullmatch(name):
            sure.append(at)
        elif is_spelled and (how == SPELLING or not name.isalpha()):
            respelled.append(at)
    return sorted(sure + respelled) if len(respelled) > len(sure) else sure


def clinical_rows(labels: Sequence[str], values: np.ndarray) -> list[int]:
    """The rows that name no gene and, by their values or their name, are clinical variables."""
    current = are_current(map(str.upper, labels))
    unknown = [
        at
        for at, label in enumerate(labels)
        if not (label.upper() in current or _LIKE_AN_ID.search(label) or is_total(label))
    ]
    values = values[:, :: values.shape[1] // 200 + 1]
    # A column of 0 and 1 beside the genes, such as MET for metastasis, only has a gene's name.
    edges = {0, len(labels) - 1} - set(unknown) if len(labels) > 1 else set()
    unknown += [at for at in edges if set(values[at][~np.isnan(values[at])]) == {0, 1}]
    whole = {at for at in unknown if _is_whole(values[at])}
    others = values[[at for at in range(0, len(labels), len(labels) // 50 + 1) if at not in whole]]
    others = others[np.isfinite(others) & (others != 0)]
    among_fractions = np.count_nonzero(others % 1) > 0.8 * len(others)
    return [
        at
        for at in sorted(unknown)
        if (at in whole and among_fractions) or _CLINICAL_WORD.search(labels[at].lower())
    ]


def _is_whole(row: np.ndarray) -> bool:
    """Whether a row holds whole numbers, and not just the zeros of a gene that is silent."""
    row = row[np.isfinite(row)]
    return bool(np.count_nonzero(row) >= max(5, len(row) / 10)) and not (row % 1).any()


def _genes_only(matrix: Matrix) -> Matrix:
    """Blank the labels of clinical variables, so that they enter no range, total or score."""
    for labels, other, values in (
        (matrix.rows, matrix.columns, matrix.values),
        (matrix.columns, matrix.rows, matrix.values.T),
    ):
        found = clinical_rows(labels, values)
        if not found or len(found) == len(labels) or share_of_genes(other) > share_of_genes(labels):
            continue
        # As in a table with both, what stands beside them and outside the genes is clinical too.
        genes = known_genes(labels) or [0, len(labels)]
        outside = [*range(genes[0]), *range(genes[-1] + 1, len(labels))]
        aside = {*found, *(at for at in outside if not _LIKE_AN_ID.search(labels[at]))}
        names = some_of(labels[at] for at in sorted(aside))
        dropped = {**matrix.dropped, f"clinical variables among the genes ({names})": len(aside)}
        kept = ["" if at in aside else label for at, label in enumerate(labels)]
        if labels is matrix.rows:
            return replace(matrix, rows=kept, dropped=dropped)
        return replace(matrix, columns=kept, dropped=dropped)
    return matrix


def refuse_long_format(matrix: Matrix) -> None:
    """Refuse a table of few columns whose labels each come the same number of times."""
    if len(matrix.rows) < 20 or np.isfinite(matrix.values[:1000]).any(0).sum() > _MOST_LONG_COLUMNS:
        return
    first, second = matrix.rows, matrix.row_genes or matrix.rows
    if all(map(str.isdecimal, first)) and len(set(first)) == len(first):  # row numbers
        first = second
    counts = Counter(first)
    ((times, labels),) = Counter(counts.values()).most_common(1)
    is_crossed = len(set(zip(first, second, strict=True))) == len(first) >= 2 * len(set(second))
    if labels * 2 >= len(counts) and (times >= 5 or (times > 1 and is_crossed)):
        raise InputError(
            f"it is in long format, with a row for each sample and gene: {first[0]} has "
            f"{counts[first[0]]:,} rows",
            fix="make it a matrix of genes by samples, as R's tidyr::pivot_wider(table, "
            "id_cols = GENE, names_from = SAMPLE, values_from = VALUE) does",
        )
