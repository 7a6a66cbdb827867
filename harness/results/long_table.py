"""A table with a row for each patient or draw, which may be too long to hold in memory."""

from __future__ import annotations

import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, ClassVar, Protocol, Self, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

TEXT = pa.dictionary(pa.int32(), pa.string())
_IN_MEMORY_BYTES = 128 * 2**20


class Block(Protocol):
    """One cohort's rows of a long table, in the form in which they are computed."""

    schema: ClassVar[pa.Schema]

    @property
    def cohort(self) -> str: ...

    def to_table(self) -> pa.Table: ...

    @classmethod
    def from_table(cls, cohort: str, table: pa.Table) -> Self: ...


_Block = TypeVar("_Block", bound=Block)


class LongTable:
    """Parquet with one row group a cohort: in memory while small, else in a nameless file."""

    def __init__(self, content: bytes = b"") -> None:
        self._file: IO[bytes] = tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
        self._file.write(content)
        self._lock = threading.Lock()
        self._writer: pq.ParquetWriter | None = None
        self._held: dict[str, Any] = {}
        weakref.finalize(self, self._file.close)

    @classmethod
    def open(cls, path: Path) -> LongTable:
        """A copy of the file, which is then free to be replaced."""
        table = cls()
        with path.open("rb") as source:
            shutil.copyfileobj(source, table._file)
        pq.read_metadata(table._file)
        return table

    @classmethod
    def of(cls, kind: type[Block], unique: str) -> LongTable:
        """Begin a table of such blocks. Column ``unique`` rarely repeats a value."""
        table = cls()
        table._writer = pq.ParquetWriter(
            table._file,
            kind.schema,
            use_dictionary=[name for name in kind.schema.names if name != unique],
            write_statistics=["cohort"],
            store_schema=False,  # so that text is read back as text, not as categories
        )
        weakref.finalize(table, table._writer.close)  # these run in reverse, so before the file's
        return table

    def add(self, block: Block, *, hold: bool = False) -> None:
        """Add one cohort, before any is read. A held block becomes rows only if they are needed."""
        assert self._writer, "the table has been read, and is complete"
        if hold:
            self._held[block.cohort] = block
        elif len(rows := block.to_table()):
            self._writer.write_table(rows, row_group_size=len(rows))

    def block(self, kind: type[_Block], cohort: str) -> _Block:
        """Give one cohort's block: the one that is held, or else one made again from its rows."""
        return self._held.get(cohort) or kind.from_table(cohort, self.of_cohort(cohort))

    @contextmanager
    def _complete(self) -> Iterator[IO[bytes]]:
        """Give the whole file from its start, to one thread at a time."""
        with self._lock:
            if self._writer:
                for cohort in list(self._held):
                    self.add(self._held[cohort])
                    del self._held[cohort]  # at once, or an interrupt would have it written twice
                self._writer.close()
                self._writer = None
            self._file.seek(0)
            yield self._file

    def of_cohort(self, cohort: str) -> pa.Table:
        """One cohort's rows, with text columns as dictionaries."""
        with self._complete() as file:
            parquet = pq.ParquetFile(file)
            schema = parquet.schema_arrow
            column = schema.get_field_index("cohort")
            groups = [
                group
                for group in range(parquet.num_row_groups)
                if parquet.metadata.row_group(group).column(column).statistics.min == cohort
            ]
            text = [field.name for field in schema if pa.types.is_string(field.type)]
            parquet = pq.ParquetFile(file, read_dictionary=text)
            # Each of Arrow's own threads would keep the memory that it used.
            return parquet.read_row_groups(groups, use_threads=False)

    def to_frame(self) -> pd.DataFrame:
        """All the rows."""
        with self._complete() as file:
            return pq.ParquetFile(file).read().to_pandas()

    def save(self, path: Path) -> None:
        with self._complete() as file, path.open("wb") as target:
            shutil.copyfileobj(file, target)

    def __reduce__(self) -> tuple[Any, ...]:
        with self._complete() as file:
            return LongTable, (file.read(),)


def repeated(names: Sequence[str], positions: np.ndarray) -> pa.DictionaryArray:
    """``names[positions]`` as an Arrow column that holds each name once."""
    return pa.DictionaryArray.from_arrays(
        positions.astype(np.int32, copy=False), pa.array(names, pa.string())
    )


def codes(column: pa.ChunkedArray) -> tuple[list[str], np.ndarray]:
    """The names that occur in such a column, and each row's position among them."""
    joined = column.combine_chunks()
    indices = joined.indices.to_numpy()
    used = np.bincount(indices, minlength=len(joined.dictionary)) > 0
    position = np.cumsum(used, dtype=np.int32) - 1
    return joined.dictionary.filter(used).to_pylist(), position[indices]
