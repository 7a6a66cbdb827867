"""GSEA's enrichment scores under permuted labels (Subramanian 2005, PMID 16199517).

The permutations, the order of every sum and the order of tied genes are those of gseapy 1.3.1, so
that a seed gives the same numbers in both.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from harness.stats.checks import Array
from harness.stats.compiled import kernel

GENES_AT_ONCE = 256  # few enough for their values to stay in the processor's cache
SPLITS_AT_ONCE = 128


def enrichment_scores(
    values: Array, splits: Array, sets: Sequence[Array], t_test: bool, threads: int
) -> Array:
    """Score each set of row numbers of (genes, samples) under each of the (k, samples) splits."""
    sizes, members = np.array([len(genes) for genes in sets]), np.concatenate(sets)
    by_gene = np.argsort(members)
    sets_of = np.repeat(np.arange(len(sets)), sizes)[by_gene]
    starts = np.searchsorted(members[by_gene], np.arange(len(values) + 1))
    scores = np.zeros((len(splits), len(sets)))

    def score_block(first: int) -> None:
        metrics = ranking_metrics(values, splits[first : first + SPLITS_AT_ONCE], t_test)
        for row, metric in enumerate(metrics, first):
            order, sums = falling_order(metric), np.zeros((3, len(sets)))
            _walk(np.abs(metric), order, starts, sets_of, sizes, *sums, scores[row])

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(score_block, range(0, len(splits), SPLITS_AT_ONCE)))
    return scores


def ranking_metrics(values: Array, splits: Array, t_test: bool) -> Array:
    """Return each gene's Welch t or signal-to-noise ratio under each split, as (k, genes)."""
    metrics = np.empty((len(splits), len(values)))
    groups = np.array([splits, ~splits])
    sizes, members = groups.sum(axis=2, keepdims=True), np.argsort(~groups, kind="stable")
    for first in range(0, len(values), GENES_AT_ONCE):
        genes = slice(first, first + GENES_AT_ONCE)
        tile = np.array(values[genes].T, float, order="C")
        mean, squares = np.zeros((2, 2, len(splits), tile.shape[1]))
        for side in range(2):
            _moments(tile, members[side], sizes[side].ravel(), mean[side], squares[side])
        sd = np.sqrt(squares / (sizes - 1))
        if t_test:  # a gene that is constant in both groups gets a huge t, not an infinite one
            noise = np.maximum(np.sqrt((sd * sd / sizes).sum(axis=0)), 1e-100)
        else:  # GSEA's floors on the standard deviation
            sd = np.maximum(sd, 0.2 * np.abs(mean))
            noise = np.where(sd > 0, sd, 0.2).sum(axis=0)
        metrics[:, genes] = (mean[0] - mean[1]) / noise
    return metrics


def falling_order(metric: Array) -> Array:
    """Order the genes from the highest metric down, the later of two tied genes first."""
    order = np.argsort(metric)
    rises = np.diff(metric[order], prepend=-np.inf) > 0
    if rises.all():
        return order[::-1].copy()
    # Two quick sorts take a third of the time of one stable sort.
    return np.sort(np.cumsum(rises) * len(order) + order)[::-1] % len(order)


@kernel
def _moments(tile: Array, members: Array, sizes: Array, means: Array, squares: Array) -> None:
    """Add up each group's mean and squared deviations, for each column of (samples, genes).

    A row of ``members`` starts with the group's samples. Four at a time save most of the stores.
    """
    for row in range(len(members)):
        mean, square, own, size = means[row], squares[row], members[row], sizes[row]
        for at in range(0, size - 3, 4):
            a, b, c, d = tile[own[at]], tile[own[at + 1]], tile[own[at + 2]], tile[own[at + 3]]
            for g in range(len(mean)):
                mean[g] = mean[g] + a[g] + b[g] + c[g] + d[g]
        for g in range(len(mean)):
            for at in range(size - size % 4, size):
                mean[g] += tile[own[at], g]
            mean[g] /= size
        for at in range(0, size - 3, 4):
            a, b, c, d = tile[own[at]], tile[own[at + 1]], tile[own[at + 2]], tile[own[at + 3]]
            for g in range(len(mean)):
                w, x, y, z = mean[g] - a[g], mean[g] - b[g], mean[g] - c[g], mean[g] - d[g]
                square[g] = square[g] + w * w + x * x + y * y + z * z
        for at in range(size - size % 4, size):
            for g in range(len(mean)):
                w = mean[g] - tile[own[at], g]
                square[g] += w * w


@kernel
def _walk(
    weight: Array,
    order: Array,
    starts: Array,
    sets_of: Array,
    sizes: Array,
    total: Array,
    running: Array,
    passed: Array,
    peak: Array,
) -> None:
    """Find the running score furthest from 0, for all sets in one walk down the ranking.

    A gene of the set adds its share of the set's weight, and any other takes 1/(genes - size).
    The sets that hold a gene are ``sets_of[starts[gene] : starts[gene + 1]]``. The last four
    arguments have a zero for each set.
    """
    for gene in order:
        for i in range(starts[gene], starts[gene + 1]):
            total[sets_of[i]] += weight[gene]
    for rank, gene in enumerate(order):
        for i in range(starts[gene], starts[gene + 1]):
            s = sets_of[i]
            before = running[s] - 1 / (len(order) - sizes[s]) * (rank - passed[s])
            running[s], passed[s] = before + 1 / (total[s] or 1.0) * weight[gene], rank + 1
            for score in (before, running[s]):
                if abs(score) > abs(peak[s]):
                    peak[s] = score


def shuffles(labels: Array, times: int, seed: int) -> Array:
    """Shuffle the labels ``times`` times by Fisher and Yates, as Rust's rand 0.9 does.

    Place i swaps with one of the first i + 1. One draw serves as many places as fit in 32 bits.
    """
    bounds: list[int] = []
    draw_of = [0]
    while len(draw_of) < len(labels):
        bound = 1
        while bound * (len(draw_of) + 1) < 2**32:
            bound *= len(draw_of) + 1
            draw_of.append(len(bounds))
        bounds.append(bound)
    bits, rows = _xoshiro(seed), np.arange(times)
    draws = np.array([[_below(bound, bits) for bound in bounds] for _ in rows]).T
    shuffled = np.tile(labels, (times, 1))
    for place, draw in enumerate(draw_of[: len(labels)]):
        draws[draw], other = np.divmod(draws[draw], place + 1)
        shuffled[rows, place], shuffled[rows, other] = shuffled[rows, other], shuffled[rows, place]
    return shuffled


def _below(bound: int, bits: Iterator[int]) -> int:
    """Draw by Canon's method: scale a random fraction, and refine it if a carry is possible."""
    whole, fraction = divmod(next(bits) * bound, 2**32)
    if fraction + bound > 2**32:
        whole += (fraction + (next(bits) * bound >> 32)) >> 32
    return whole


def _xoshiro(seed: int) -> Iterator[int]:
    """Yield the upper halves of xoshiro256++, seeded by SplitMix64 (Blackman and Vigna 2021)."""
    mask, state = 2**64 - 1, []
    for step in range(1, 5):
        z = (seed + step * 0x9E3779B97F4A7C15) & mask
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & mask
        z = (z ^ z >> 27) * 0x94D049BB133111EB & mask
        state.append(z ^ z >> 31)
    a, b, c, d = state
    while True:
        total = (a + d) & mask
        yield (((total << 23 | total >> 41) + a) & mask) >> 32
        c, d = c ^ a, d ^ b
        a, b, c, d = a ^ d, b ^ c, (c ^ b << 17) & mask, (d << 45 | d >> 19) & mask
