"""Correlations and two-group comparisons, each on the patients who have both values."""

from __future__ import annotations

import numpy as np
import pandas as pd

from harness import stats
from harness.stats.checks import Array
from harness.stats.classical import pearson

LEAST_PAIRS = 5


def correlations(rows: Array, other: Array, *, ranks: bool = False) -> pd.DataFrame:
    """Correlate each row with ``other``, by Pearson or by Spearman, as the columns ``n, r, p``.

    It is R's ``cor.test(exact = FALSE)``; NaN under five patients, or if either side is constant.
    """
    known = ~np.isnan(rows) & ~np.isnan(other)
    n, sides = known.sum(axis=1), [np.where(known, each, np.nan) for each in (rows, other)]
    if ranks:
        sides = [pd.DataFrame(side).rank(axis=1).to_numpy() for side in sides]
    found = pearson(*sides)
    r, p = np.where(n >= LEAST_PAIRS, [found.statistic, found.p], np.nan)
    return pd.DataFrame({"n": n, "r": r, "p": p})


def box(values: Array) -> dict[str, float]:
    """Give Tukey's box: the quartiles, and the furthest values within 1.5 times their distance."""
    q1, median, q3 = np.quantile(values, [0.25, 0.5, 0.75])
    inside = values[(values >= q1 - 1.5 * (q3 - q1)) & (values <= q3 + 1.5 * (q3 - q1))]
    ends = {"whisker_low": inside.min(initial=q1), "whisker_high": inside.max(initial=q3)}
    return {"n": len(values), "q1": q1, "median": median, "q3": q3, **ends}


def with_fdr(table: pd.DataFrame) -> pd.DataFrame:
    """Add Benjamini and Hochberg's FDR over the table's p-values."""
    return table.assign(fdr=stats.benjamini_hochberg(table["p"].to_numpy(float)))
