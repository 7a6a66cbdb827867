"""Read a table as people save it: delimited text, a workbook, Parquet, or R's or Stata's file."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from harness.data.tables.delimited import Row, delimited_rows, separator_of
from harness.data.tables.files import SAVE_AGAIN, failing_as, packing_of, read_whole
from harness.data.tables.headers import column_like, distinct_names, split_header
from harness.data.tables.r_objects import objects_in
from harness.data.tables.values import as_text, is_missing, looks_numeric, with_decimal_points
from harness.errors import InputError, naming, some_of, suggest
from harness.wording import count

MAX_FIELDS = 50_000_000
MAX_WORKBOOK_BYTES = 500_000_000
_FRAMES = ("parquet", "r", "stata")
_DECIMAL_COMMA = re.compile(r"[-+−]?\d+,\d+([eE][-+]?\d+)?")


def read_table(path: Path, *, sheet: str | None = None, expect: Sequence[str] = ()) -> pd.DataFrame:
    """Every field as stripped text, "" where empty, indexed by line number.

    Titles, ``#`` lines above the header and empty rows are skipped. ``expect`` lists column
    names that help to find the header. A column without a name is called ``column 1`` and so on.
    """
    packing = packing_of(path)
    if packing in _FRAMES:
        return text_table(read_frame(path, sheet))
    separator = "" if packing == "workbook" else separator_of(path)
    all_rows = delimited_rows(path, separator) if separator else _workbook_rows(path, sheet)
    (_, names), _, body = split_header(all_rows, path, expect)
    lines: list[int] = []
    rows, width = [], len(names)
    for line, fields in body:
        # Between spaces an empty field leaves no trace, so the fields after it would shift.
        if any(fields[width:]) or (separator == " " and 1 < len(fields) < width - (not names[-1])):
            raise InputError(
                f"this row has {len(fields)} fields, and the header has {width}",
                file=path,
                place=f"line {line}",
                fix="name every column, write NA for a missing value, and put quotes around a "
                "field that holds the separator",
            )
        if len(lines) * width > MAX_FIELDS:
            raise InputError(
                f"this table has more than {MAX_FIELDS:,} fields",
                file=path,
                fix="keep clinical data in a table of its own, apart from the expression",
            )
        lines.append(line)
        rows.append(fields[:width] + [""] * (width - len(fields)))
    columns: list[Sequence[str]] = list(zip(*rows, strict=True)) or [()] * width
    if separator == ";" and any(any(map(_DECIMAL_COMMA.fullmatch, fields)) for fields in columns):
        columns = [with_decimal_points(fields) for fields in columns]
    return _frame(names, columns, pd.Index(lines, name="line"))


def read_frame(path: Path, name: str | None = None) -> pd.DataFrame:
    """The table in a Parquet, Stata or R file. ``name`` chooses among an R file's objects."""
    packing = packing_of(path)
    if packing == "parquet":
        with open_parquet(path) as file:
            return file.read().to_pandas()
    if packing == "stata":
        return _stata_frame(path)
    with naming(path), failing_as("this R file's table can't be read", "export it as CSV"):
        tables = {key: v for key, v in objects_in(path).items() if v.is_frame or v.is_matrix}
        if name in tables or (len(tables) == 1 and not name):
            return tables[name or next(iter(tables))].frame()
    raise InputError(
        f"it holds {count(len(tables), 'table')}" + (f", and none called {name}" if name else ""),
        file=path,
        fix=f"name one with sheet; {suggest(name or '', tables)}"
        if len(tables) > 1
        else "save a data frame with saveRDS()",
    )


def _stata_frame(path: Path) -> pd.DataFrame:
    """Values that have labels are read as those, as Stata prints and exports them."""
    content = read_whole(path, MAX_WORKBOOK_BYTES, "export it as CSV")
    fix = "copy it again, or export it as CSV"
    with naming(path), failing_as("this Stata file can't be read", fix):
        frame = pd.read_stata(io.BytesIO(content))
    # Stata's default type has seven digits: 8.1 must not become 8.100000381.
    short = frame.select_dtypes("float32").columns
    return frame.astype(dict.fromkeys(short, str)).astype(dict.fromkeys(short, float))


def read_columns(
    path: Path,
    required: Mapping[str, Sequence[str]],
    optional: Mapping[str, Sequence[str]] | None = None,
) -> pd.DataFrame:
    """These columns as text, under the mappings' keys, without rows that lack a required one."""
    wanted = {**required, **(optional or {})}
    table = read_table(path, expect=[name for names in wanted.values() for name in names])
    found = {key: column_like(table.columns, *names) for key, names in wanted.items()}
    for key, names in required.items():
        if found[key] is None:
            raise InputError(
                f"there is no column {names[0]} among {some_of(table.columns, 8)}",
                file=path,
                fix=f"give the table a header that names it: {some_of(names, 4)}",
            )
    table = pd.DataFrame({key: table[column] for key, column in found.items() if column})
    for key in required:
        table = table[~is_missing(table[key].tolist()) | (table[key] == "UNK")]  # UNK is a gene
    if table.empty:
        raise InputError("it has a header and no rows", file=path, fix="save the table again")
    return table


def text_table(frame: pd.DataFrame) -> pd.DataFrame:
    """A DataFrame as `read_table` would give it. An index of ids becomes the first column."""
    names = [as_text(name) for name in frame.columns]
    columns = [column.tolist() for _, column in frame.items()]
    index = pd.RangeIndex(1, len(frame) + 1, name="row")
    if frame.index.name in ("line", "row") and pd.api.types.is_integer_dtype(frame.index):
        index = frame.index
    elif frame.index.name is not None or not frame.index.equals(pd.RangeIndex(len(frame))):
        for level in reversed(range(frame.index.nlevels)):
            if (name := as_text(frame.index.names[level])) not in names:
                names.insert(0, name)
                columns.insert(0, frame.index.get_level_values(level).tolist())
    texts = [tuple(map(as_text, column)) for column in columns]
    return _frame(names, texts, index)


def read_rows(path: Path, *, sheet: str | None = None) -> Iterator[Row]:
    """Each row that is not empty, with its line number; titles and the header too."""
    packing = packing_of(path)
    if packing == "workbook":
        return _workbook_rows(path, sheet)
    if packing in _FRAMES:
        table = read_table(path, sheet=sheet)
        return enumerate([list(table.columns), *table.to_numpy().tolist()], 1)
    return delimited_rows(path, separator_of(path))


def sheet_names(path: Path) -> list[str]:
    """A workbook's visible sheets that hold anything; none for another kind of file."""
    if packing_of(path) != "workbook":
        return []
    with _workbook(path) as book:
        return _filled_sheets(book)


@contextmanager
def open_parquet(path: Path) -> Iterator[Any]:
    """A ``pyarrow.parquet.ParquetFile``, with its failures as bad input."""
    import pyarrow.parquet as pq

    with naming(path), failing_as("it can't be read", SAVE_AGAIN), pq.ParquetFile(path) as file:
        yield file


def _frame(names: list[str], columns: Sequence[Sequence[str]], index: pd.Index) -> pd.DataFrame:
    """Make the table, leaving out empty unnamed columns and exact copies of a column."""
    kept = dict.fromkeys(
        pair for pair in zip(names, columns, strict=True) if pair[0] or any(pair[1])
    )
    grid = np.array([fields for _, fields in kept], object).reshape(len(kept), len(index))
    return pd.DataFrame(grid.T, index, distinct_names([name for name, _ in kept]), dtype=object)


@contextmanager
def _workbook(path: Path) -> Iterator[Any]:
    from python_calamine import CalamineWorkbook

    content = read_whole(path, MAX_WORKBOOK_BYTES, "save the sheet as CSV")
    with naming(path), failing_as("it can't be read", SAVE_AGAIN):
        yield CalamineWorkbook.from_filelike(io.BytesIO(content))


def _sheet(book: Any, name: str) -> Any:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _filled_sheets(book: Any) -> list[str]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    return names if len(names) == 1 else [n for n in names if _sheet(book, n).height]


def _sheets_with_tables(book: Any) -> list[str]:
    """List the sheets but for those of notes, which have one column or no numbers."""
    names = _filled_sheets(book)
    if len(names) < 2:
        return names
    tops = {name: _sheet(book, name).to_python(nrows=50) for name in names}
    return [
        name
        for name, rows in tops.items()
        if len(rows[0]) > 1 and sum(any(map(looks_numeric, map(as_text, row))) for row in rows) > 1
    ] or names


def _workbook_rows(path: Path, sheet: str | None) -> Iterator[Row]:
    with _workbook(path) as book:
        if sheet:
            name = column_like(book.sheet_names, sheet)
            if name is None:
                fix = suggest(sheet, book.sheet_names)
                raise InputError(f"there is no sheet {sheet}", fix=fix)
        else:
            name, *others = _sheets_with_tables(book) or book.sheet_names[:1]
            if others:
                raise InputError(
                    f"it has several sheets: {some_of([name, *others], 10)}",
                    fix=f"name the one to read, as in 'sheet: {name}'",
                )
        content = _sheet(book, name)
        first_line = (content.start or (0, 0))[0] + 1
        for line, values in enumerate(content.to_python(), first_line):
            if any(fields := [as_text(value) for value in values]):
                yield line, fields
