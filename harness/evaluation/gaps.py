"""Values that some patients lack: a gene by itself is analysed without them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from harness.scoring.panel import Panel
from harness.stats.checks import Array


def measured_values(panel: Panel, rows: Array) -> Array:
    """Give genes × patients, with NaN where the loader put a gene's mean, which tells nothing."""
    values, expression = panel.values(rows), panel.expression
    if expression.filled is not None:
        values[expression.was_filled(rows)[:, panel.patients]] = np.nan
    return values


def by_patients(known: Array) -> Iterator[tuple[Array, Array]]:
    """Yield the numbers of the rows of a mask that mark the same patients, with that row."""
    alike = defaultdict(list)
    for row, patients in enumerate(known):
        alike[patients.tobytes()].append(row)
    for rows in alike.values():
        yield np.array(rows), known[rows[0]]
