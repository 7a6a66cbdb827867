"""Scores standardized, split and ranked."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from harness.errors import InputError
from harness.stats.checks import Array, finite_rows, read_only
from harness.stats.compiled import kernel, vector_kernel
from harness.stats.follow_up import FollowUp

# Scores handled at a time: few enough to stay in the processor's cache.
BLOCK_VALUES = 1 << 15


def standardize(scores: ArrayLike) -> Array:
    """Give (score - mean)/SD for each row, as R's ``scale``. A constant row becomes zeros.

    Parameters
    ----------
    scores : array-like, shape (k, n) or (n,)

    Returns
    -------
    ndarray, shaped as scores

    Examples
    --------
    >>> print(standardize([1, 2, 3]).round(3))
    [-1.  0.  1.]
    """
    rows, single = finite_rows(scores, None)
    result = np.empty(rows.shape)
    _standardize(rows, result)
    return result[0] if single else result


def above_median(scores: ArrayLike) -> Array:
    """Give score > median for each row. Patients at the median are in the low group.

    Parameters
    ----------
    scores : array-like, shape (k, n) or (n,)

    Returns
    -------
    ndarray of bool, shaped as scores

    Examples
    --------
    >>> above_median([1, 2, 3]).tolist()
    [False, False, True]
    """
    rows, single = finite_rows(scores, None)
    middle = (rows.shape[1] - 1) // 2  # no score lies between this one and the median
    high = np.empty(rows.shape, np.bool_)
    for block in blocks(rows):
        high[block] = rows[block] > np.partition(rows[block], middle, axis=1)[:, middle, None]
    return high[0] if single else high


class RankedScores:
    """Scores sorted once, to pass to ``harrell_c``, ``uno_c`` and ``auc`` in their place.

    ``orders[row, 0]`` lists the patients from the lowest score to the highest. Where
    ``has_ties[row]``, ``orders[row, 1]`` is the same with each run of equal scores reversed.
    A tied pair is in order in exactly one of the two, so the mean of a count over both gives
    it half credit, and no kernel needs to know about ties.

    Parameters
    ----------
    follow_up : FollowUp
    scores : array-like, shape (k, n) or (n,)

    Examples
    --------
    >>> print(harrell_c(follow_up, RankedScores(follow_up, a)).estimate.round(3))
    0.75
    """

    def __init__(self, follow_up: FollowUp, scores: ArrayLike) -> None:
        rows, self.single = finite_rows(scores, follow_up.n)
        self.follow_up = follow_up
        self.orders = np.empty((len(rows), 2, follow_up.n), np.uint32)
        self.has_ties = np.empty(len(rows), np.bool_)
        for block in blocks(rows):
            _rank(rows[block], self.orders[block], self.has_ties[block])

    def __len__(self) -> int:
        return len(self.has_ties)

    def midranks(self) -> Array:
        """Give each patient's rank from 1, as (k, n). Equal scores share the mean of theirs."""
        return _mean_places(self.orders, self.has_ties)

    @cached_property
    def orders_within_strata(self) -> Array:
        """``orders``, with one stratum's patients after another's."""
        if not self.follow_up.stratified:
            return self.orders
        stratum = self.follow_up.stratum
        result = np.empty_like(self.orders)
        starts = np.append(0, np.cumsum(np.bincount(stratum)))
        _group_by_stratum(self.orders, self.has_ties, stratum, starts, result)
        return result


def ranked(follow_up: FollowUp, scores: ArrayLike | RankedScores) -> RankedScores:
    """Rank the scores, unless the caller has."""
    if not isinstance(scores, RankedScores):
        return RankedScores(follow_up, scores)
    if scores.follow_up is not follow_up:
        raise InputError(
            "these scores were ranked for another FollowUp",
            fix="pass the same FollowUp to RankedScores and to this function",
        )
    return scores


def midranks(values: Array) -> Array:
    """Rank from 1 along the last axis. Equal values share their mean rank, and NaN stays NaN."""
    ranks, n = np.empty(values.shape), values.shape[-1]
    if not values.size:
        return ranks
    rows = values.reshape(-1, n)
    for block in blocks(rows):
        known = read_only(np.fmin(rows[block], np.inf, dtype=float))  # NaN sorts last
        orders, has_ties = np.empty((len(known), 2, n), np.uint32), np.empty(len(known), np.bool_)
        _rank(known, orders, has_ties)
        ranks.reshape(-1, n)[block] = _mean_places(orders, has_ties)
    if (missing := np.isnan(values)).any():
        ranks -= np.isposinf(values) * missing.sum(axis=-1, keepdims=True) / 2  # they tied with NaN
        ranks[missing] = np.nan
    return ranks


def _mean_places(orders: Array, has_ties: Array) -> Array:
    ranks, places = np.empty(orders[:, 0].shape), np.arange(1.0, orders.shape[2] + 1)
    for rank, (rising, ties_reversed), has_tie in zip(ranks, orders, has_ties, strict=True):
        rank[rising] = places
        if has_tie:
            rank[ties_reversed] = (rank[ties_reversed] + places) / 2
    return ranks


def blocks(rows: Array, depth: int = 1) -> list[slice]:
    """Split rows, each entry of which stands for ``depth`` values, into blocks for the cache."""
    size = max(1, BLOCK_VALUES // (rows.shape[1] * depth))
    return [slice(start, start + size) for start in range(0, len(rows), size)]


def _rank(scores: Array, orders: Array, has_ties: Array) -> None:
    """NumPy sorts three times faster than it argsorts, so sort keys that end in their index.

    A row whose scores differ only in the bits that the index took is then argsorted after all.
    """
    n = scores.shape[1]
    index_bits = (1 << (n - 1).bit_length()) - 1
    keys = np.empty(scores.shape, np.int64)
    _sort_keys(scores.view(np.int64), index_bits, keys)
    keys.sort(axis=1)
    np.bitwise_and(keys, index_bits, out=orders[:, 0], casting="unsafe")
    misplaced = np.empty(len(scores), np.bool_)
    _check_order(scores, orders, has_ties, misplaced)
    if misplaced.any():
        orders[misplaced, 0] = np.argsort(scores[misplaced], axis=1)
        _check_order(scores, orders, has_ties, misplaced)


@vector_kernel
def _standardize(scores: Array, result: Array) -> None:
    k, n = scores.shape
    for row in range(k):
        # Measured from the first score, a constant row's mean is exactly 0.
        origin, total, size, squares = scores[row, 0], 0.0, 0.0, 0.0
        for i in range(n):
            result[row, i] = scores[row, i] - origin
        for i in range(n):
            total += result[row, i]
            size += abs(result[row, i])
        if size == 0:
            continue
        mean, shrink = total / n, 1 / size  # shrunk, the squares neither overflow nor vanish
        for i in range(n):
            result[row, i] = (result[row, i] - mean) * shrink
        for i in range(n):
            squares += result[row, i] * result[row, i]
        scale = np.sqrt((n - 1) / squares)
        for i in range(n):
            result[row, i] *= scale


@kernel
def _sort_keys(bits: Array, index_bits: int, keys: Array) -> None:
    """Read as integers, floats keep their order once the negative ones' digits are flipped."""
    for row in range(len(bits)):
        for i in range(bits.shape[1]):
            rising = bits[row, i] ^ (bits[row, i] >> 63 & 0x7FFF_FFFF_FFFF_FFFF)
            keys[row, i] = rising & ~index_bits | i


@kernel
def _check_order(scores: Array, orders: Array, has_ties: Array, misplaced: Array) -> None:
    """Note the rows that are out of order or have ties, and reverse the ties."""
    k, n = scores.shape
    for row in range(k):
        score, order = scores[row], orders[row, 0]
        ties = falls = 0
        for i in range(n - 1):
            ties += score[order[i]] == score[order[i + 1]]
            falls += score[order[i]] > score[order[i + 1]]
        has_ties[row], misplaced[row] = ties > 0, falls > 0
        start = 0
        for stop in range(1, n + 1 if ties else 0):
            if stop == n or score[order[stop]] != score[order[start]]:
                for i in range(start, stop):
                    orders[row, 1, i] = order[start + stop - 1 - i]
                start = stop


@kernel
def _group_by_stratum(
    orders: Array, has_ties: Array, stratum: Array, starts: Array, result: Array
) -> None:
    for row in range(len(has_ties)):
        for way in range(1 + has_ties[row]):
            free = starts.copy()
            for patient in orders[row, way]:
                result[row, way, free[stratum[patient]]] = patient
                free[stratum[patient]] += 1
