"""Result tables as CSV: every digit is kept, and no text turns into a spreadsheet formula."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

_FORMULA = r"^('*[=+\-@\t\r])"
_TYPES = {"text": pa.string(), "number": pa.float64(), "count": pa.int64(), "flag": pa.bool_()}
_ROWS_AT_ONCE = 250_000


def as_text(value: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return re.sub(_FORMULA, r"'\1", value)


def from_text(value: str) -> str:
    """Undo :func:`as_text`."""
    return re.sub("^'" + _FORMULA[1:], r"\1", value)


def column_types(table: pd.DataFrame) -> dict[str, str]:
    """Each column as text, number, count or flag, so that it is read back as it was."""
    kinds = {"f": "number", "i": "count", "u": "count", "b": "flag"}
    return {str(name): kinds.get(dtype.kind, "text") for name, dtype in table.dtypes.items()}


def csv_line(fields: Iterable[str]) -> str:
    """One row, quoted only where it must be."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(fields)
    return line.getvalue()


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write with Arrow, which is about ten times as fast as pandas."""
    types = column_types(table)
    with path.open("wb") as file:
        file.write(csv_line(map(as_text, types)).encode())
        for start in range(0, len(table), _ROWS_AT_ONCE):
            rows = table.iloc[start : start + _ROWS_AT_ONCE]
            columns, quoting = [], "none"
            for (_, values), kind in zip(rows.items(), types.values(), strict=True):
                column = pa.array(values, from_pandas=True).cast(_TYPES[kind])
                if kind == "text":
                    distinct = pc.unique(column)
                    if pc.any(pc.match_substring_regex(distinct, _FORMULA)).as_py():
                        column = pc.replace_substring_regex(column, _FORMULA, r"'\1")
                    if pc.any(pc.match_substring_regex(distinct, '[",\r\n]')).as_py():
                        quoting = "needed"
                columns.append(column)
            options = pyarrow.csv.WriteOptions(include_header=False, quoting_style=quoting)
            pyarrow.csv.write_csv(pa.table(columns, names=list(types)), file, options)


def read_csv(path: Path, types: Mapping[str, str]) -> pd.DataFrame:
    """Read what :func:`write_csv` wrote."""
    table = pyarrow.csv.read_csv(
        path,
        parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
        convert_options=pyarrow.csv.ConvertOptions(
            column_types={as_text(name): _TYPES[kind] for name, kind in types.items()},
            include_columns=[as_text(name) for name in types],
            null_values=[""],
            strings_can_be_null=True,
        ),
    )
    columns = {
        name: _texts(column) if kind == "text" else column.to_pandas()
        for (name, kind), column in zip(types.items(), table.columns, strict=True)
    }
    return pd.DataFrame(columns)


def _texts(column: pa.ChunkedArray) -> pd.Series:
    """Give objects, and None where empty, as a new result has. pandas 3 would give NaN."""
    distinct = pc.unique(column)
    texts = pc.replace_substring_regex(distinct, "^'" + _FORMULA[1:], r"\1")
    positions = pc.index_in(column, distinct).to_numpy()
    return pd.Series(texts.to_numpy(zero_copy_only=False)[positions], dtype=object)
