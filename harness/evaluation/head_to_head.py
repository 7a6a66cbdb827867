"""Paired differences between signatures, pooled over the cohorts that both may use."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from harness import stats
from harness.evaluation.comparisons import Pairs, contrasts
from harness.evaluation.metrics.base import PairedMetric
from harness.evaluation.pools import LEAST_COHORTS_TO_PREDICT, PoolCells
from harness.evaluation.score_block import ScoreBlock
from harness.stats.checks import Array


@dataclass(frozen=True)
class PooledDifferences:
    """Each field has one entry a pair. A pair without a test has NaN, or 0 if it ranks alike."""

    estimate: Array
    ci_low: Array
    ci_high: Array
    p: Array
    random: stats.RandomPool
    cohorts: Array
    cohorts_ahead: Array
    n: Array


class HeadToHead:
    """One metric's differences a - b, for pairs of the grid's signatures, in one pool.

    `measure` is called for each cohort that `needs` it, and then `pooled`.
    """

    def __init__(self, cells: PoolCells, pairs: Pairs, usable: Array) -> None:
        """``usable`` is pairs × cohorts."""
        assert isinstance(cells.metric, PairedMetric)
        self.metric, self.cells, self.pairs = cells.metric, cells, pairs
        self._used = cells.pool.without_repeats(usable & (pairs.a != pairs.b)[:, None])
        self._difference, self._se = np.full((2, *usable.shape), np.nan)
        self._n = np.zeros(usable.shape, int)

    def needs(self, cohort: int) -> bool:
        """Say whether any pair is tested in this cohort of the pool."""
        return bool(self._used[:, cohort].any())

    def measure(self, cohort: int, block: ScoreBlock, row_in_block: Array, c_test: str) -> None:
        """Test the pairs in one cohort. Threads may do different cohorts at once."""
        used = np.flatnonzero(self._used[:, cohort])
        pairs = Pairs(row_in_block[self.pairs.a[used]], row_in_block[self.pairs.b[used]])
        found = contrasts(block, pairs, [self.metric], c_test)
        test = {name: values[0] for name, values in found.items()}
        alike = (test["se"] == 0) & (test["difference"] == 0)
        tested = alike | ~np.isnan(test["p"])
        used, test = used[tested], {name: values[tested] for name, values in test.items()}
        self._difference[used, cohort], self._se[used, cohort] = test["difference"], test["se"]
        self._n[used, cohort] = test["n"]

    def pooled(self) -> PooledDifferences:
        """Take the mean with the weights of the ranks, each cohort's events."""
        tested = ~np.isnan(self._difference)
        share = self.cells.pool.shares_of_events(tested)
        mean = (share * np.nan_to_num(self._difference)).sum(axis=1)
        estimate = self._agreeing_with_ranks(mean, share)
        se = np.sqrt(((share * np.nan_to_num(self._se)) ** 2).sum(axis=1))
        se[se == 0] = np.nan
        varies = self._se > 0
        varies &= varies.sum(axis=1, keepdims=True) >= LEAST_COHORTS_TO_PREDICT
        return PooledDifferences(
            estimate=estimate,
            ci_low=estimate - stats.Z_95 * se,
            ci_high=estimate + stats.Z_95 * se,
            p=stats.two_sided_p(estimate / se),
            random=stats.pool_random(self._difference, np.where(varies, self._se, np.nan)),
            cohorts=tested.sum(axis=1),
            cohorts_ahead=(self._difference > 0).sum(axis=1),
            n=self._n.sum(axis=1),
        )

    def _agreeing_with_ranks(self, mean: Array, share: Array) -> Array:
        """Ranks average logits, and in a near tie the plain mean can have the other sign.

        For two signatures on the very same patients, the difference is then that of the two mean
        logits, carried back.
        """
        cells, (a, b) = self.cells, (self.pairs.a, self.pairs.b)
        n = np.where(cells.kept, cells.cells["n"], 0)
        same_patients = ((n[a] == self._n) & (n[b] == self._n)).all(axis=1)
        y = np.where(cells.kept, cells.y, 0)
        first, second = (cells.scale.back((share * y[side]).sum(axis=1)) for side in (a, b))
        return np.where(same_patients & (mean * (first - second) < 0), first - second, mean)


def rows_in_block(block: ScoreBlock, signatures: list[str]) -> Array:
    """Give the row of each signature in a block, or -1."""
    return pd.Index(block.signatures).get_indexer(signatures)
