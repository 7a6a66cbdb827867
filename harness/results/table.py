"""The declaration of a result table: its columns, their types and their meanings."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

import numpy as np
import pandas as pd

from harness.reasons import SEPARATOR, codes_in

Part: TypeAlias = Mapping[str, Any] | pd.DataFrame | np.ndarray
"""Some rows of a table, by column. A single value stands for all the rows."""


@dataclass(frozen=True)
class Column:
    """One column. A subclass gives its type, and what it holds where a row has no value."""

    name: str
    meaning: str
    dtype: ClassVar[Any]
    empty: ClassVar[Any]

    @classmethod
    def each(cls, names: str, meaning: str) -> list[Column]:
        """Declare several columns of one meaning, with spaces between their names."""
        return [cls(name, meaning) for name in names.split()]


class Text(Column):
    dtype, empty = object, None


class Number(Column):
    dtype, empty = np.float64, np.nan


class Count(Column):
    dtype, empty = np.int64, 0


class Flag(Column):
    dtype, empty = np.bool_, False


class Why(Text):
    """Takes `Reason` objects, and becomes two columns: the sentence, and ``<name>_code``."""


class Table:
    """One CSV file of a result folder."""

    def __init__(self, name: str, meaning: str, *columns: Column) -> None:
        self.name, self.meaning, self.columns = name, meaning, columns

    def empty(self, shape: int | tuple[int, ...]) -> np.ndarray:
        """Make a structured array of rows without values, to be filled in."""
        dtype = np.dtype([(column.name, column.dtype) for column in self.columns])
        rows = np.zeros(shape, dtype)
        for column in self.columns:  # several times as quick as np.full is on objects
            rows[column.name] = column.empty
        return rows

    def frame(self, parts: Iterable[Part] = ()) -> pd.DataFrame:
        """Put parts together. A column that a part lacks is empty, and any other is ignored."""
        known = [columns_of(part) for part in parts]
        sizes = [_size(part) for part in known]
        stops = np.cumsum(sizes, dtype=int).tolist()
        # One allocation for each type: a large one gets huge pages, which are much cheaper to fill.
        widths = Counter(column.dtype for column in self.columns)
        room = {dtype: iter(np.empty((n, sum(sizes)), dtype)) for dtype, n in widths.items()}
        columns, codes = {}, {}
        for column in self.columns:
            values = next(room[column.dtype])
            for part, size, stop in zip(known, sizes, stops, strict=True):
                values[stop - size : stop] = part.get(column.name, column.empty)
            if isinstance(column, Why):
                codes[f"{column.name}_code"] = _take_codes(values)
            columns[column.name] = values
        # The codes come last, so that no column of an earlier release has moved.
        series = {name: pd.Series(v, dtype=v.dtype) for name, v in (columns | codes).items()}
        return pd.DataFrame(series, copy=False)

    def describe(self) -> str:
        """Write the table's columns as Markdown, for the manual."""
        names = defaultdict(list)
        for column in self.columns:
            names[column.meaning].append(f"`{column.name}`")
            if isinstance(column, Why):
                coded = f"The same as a code for programs. Several are joined by `{SEPARATOR}`."
                names[coded].append(f"`{column.name}_code`")
        rows = [f"| {', '.join(own)} | {meaning} |" for meaning, own in names.items()]
        return "\n".join([self.meaning, "", "| Column | Meaning |", "|---|---|", *rows])


class Tables(list[Table]):
    """A command's tables, in the order of their declaration."""

    def __init__(self, *keys: Column) -> None:
        self.keys = keys

    def add(self, name: str, meaning: str, *own: Column, keys: Sequence[Column] = ()) -> Table:
        """Declare and list a table, which starts with its own ``keys`` or else the command's."""
        self.append(Table(name, meaning, *(keys or self.keys), *own))
        return self[-1]


Rows = Iterator[tuple[Table, Part]]
"""What an analysis yields: parts of any tables."""


def frames_of(
    tables: Sequence[Table], rows: Iterable[tuple[Table, Part]]
) -> dict[str, pd.DataFrame]:
    """Build each of ``tables``, by name, even if it has no rows."""
    parts: dict[str, list[Part]] = {table.name: [] for table in tables}
    for table, part in rows:
        parts[table.name].append(part)
    return {table.name: table.frame(parts.pop(table.name)) for table in tables}


def with_keys(rows: Iterable[tuple[Table, Part]], **keys: Any) -> Rows:
    """Give every part these values, such as its cohort, unless it has its own."""
    for table, part in rows:
        yield table, keys | columns_of(part)


def has_code(codes: pd.Series, *wanted: str) -> np.ndarray:
    """Mark the rows of a column of codes that have one of these."""
    fitting = [field for field in codes.unique() if set(codes_in(field)) & set(wanted)]
    return codes.isin(fitting).to_numpy()


def columns_of(part: Part) -> dict[str, Any]:
    """Give a part's values by the name of their column."""
    if isinstance(part, pd.DataFrame):
        return {str(name): column.to_numpy() for name, column in part.items()}
    if isinstance(part, Mapping):
        return dict(part)
    return {name: part[name] for name in part.dtype.names or ()}


def _size(part: Mapping[str, Any]) -> int:
    for values in part.values():
        if isinstance(values, list | tuple) or getattr(values, "ndim", None):
            return len(values)
    return 1


def _take_codes(reasons: np.ndarray) -> np.ndarray:
    """Replace each `Reason` by its sentence, and return the codes."""
    given = np.flatnonzero(pd.notna(reasons))
    codes = np.full(len(reasons), None, object)
    codes[given] = [reason.code for reason in reasons[given]]
    reasons[given] = [reason.text for reason in reasons[given]]
    return codes
