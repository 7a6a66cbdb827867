"""Read the abundances of cell types that TIMER has estimated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from harness.data.clinical.sample_ids import barcode_of, count_matches, rows_for
from harness.data.tables.headers import ROW_NAMES, counts_rows, distinct_names
from harness.data.tables.reading import read_table
from harness.data.tables.values import folded, looks_like_words, looks_numeric, to_numbers
from harness.errors import InputError, suggest


@dataclass(frozen=True)
class Abundances:
    """A table in which one column and the header hold the samples and the cell types."""

    path: Path
    table: pd.DataFrame
    method: str

    @classmethod
    def read(cls, path: Path, method: str = "TIMER") -> Abundances:
        """Of TIMER2's columns, ``B cell_TIMER``, ``B cell_EPIC`` and so on, one method is used."""
        table = read_table(path)
        first = table.iloc[0].tolist() if len(table) > 1 else ["0"]
        if all(map(looks_like_words, first[1:])) and not looks_numeric(first[0]):  # a second header
            table = table[1:].set_axis(distinct_names(first), axis=1)
        if table.shape[1] < 2 or table.empty:
            fix = "give a row for each sample and a column for each cell type, or the reverse"
            raise InputError("it holds no abundances", file=path, fix=fix)
        return cls(path, table, method)

    def of(self, samples: Sequence[str]) -> pd.DataFrame:
        """Cell types × these tumours, NaN where the table lacks one; empty if it lacks all."""
        table = self._labels_first()
        first, header = table.iloc[:, 0].tolist(), list(table.columns[1:])
        in_rows = count_matches(samples, first) >= count_matches(samples, header)
        ids, names = (first, header) if in_rows else (header, first)
        # A patient's normal tissue must not stand in for the tumour.
        ids = ["" if (barcode := barcode_of(id_)) and barcode.is_normal else id_ for id_ in ids]
        rows = rows_for(samples, ids)
        found = [position for position, row in enumerate(rows) if row is not None]
        used, abundances = [row for row in rows if row is not None], {}
        for position, cell_type in self._cell_types(names).items() if found else ():
            if in_rows:
                fields = table.iloc[used, position + 1]
            else:
                fields = table.iloc[position, 1:].iloc[used]
                fields = fields.rename(cell_type).rename_axis("sample")
            if any(map(looks_numeric, fields)):
                abundances[cell_type] = np.full(len(samples), np.nan)
                abundances[cell_type][found] = to_numbers(fields, file=self.path)
        return pd.DataFrame(abundances).T

    def _labels_first(self) -> pd.DataFrame:
        """The labels are the column of words that differ most; R's row numbers are dropped."""
        table = self.table
        if table.columns[0] == ROW_NAMES and counts_rows(table.iloc[:, 0].tolist()):
            table = table.iloc[:, 1:] if any(map(looks_like_words, table.iloc[0])) else table
        words = [name for name, text in table.iloc[0].items() if looks_like_words(text)]
        labels = max(words, key=lambda name: table[name].nunique(), default=table.columns[0])
        if table[labels].nunique() * 2 < len(table):  # a cancer type, beside ids that are numbers
            labels = table.columns[0]
        return table[[labels, *table.columns.drop(labels)]]

    def _cell_types(self, names: list[str]) -> dict[int, str]:
        parts = [name.rpartition("_") for name in names]
        methods = {folded(method) for cell_type, _, method in parts if cell_type}
        if folded(self.method) in methods:
            wanted = folded(self.method)
            return {at: name for at, (name, _, end) in enumerate(parts) if folded(end) == wanted}
        if folded(self.method) != "timer":
            raise InputError(
                f"no cell type's name ends in _{self.method}",
                file=self.path,
                fix=suggest(self.method, {method for name, _, method in parts if name}),
            )
        return dict(enumerate(names))
