"""Spearman's correlation of each patient with a centroid, for many sets of genes.

A sorting network compares the same places whatever the values, so SIMD can sort many columns at
once; a column is one patient in one draw. What it sorts are 32-bit keys: the first bits of a value,
then the gene's number in the draw. The few values that share those bits are then compared in full.

Ranks are centred and doubled into whole numbers, so sums are exact, and equal correlations tie.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from harness.stats.checks import Array
from harness.stats.compiled import kernel
from harness.stats.scores import midranks


def add_spearman(
    values: Array, draws: Array, centres: Array, weights: Array, levels: Array, scores: Array
) -> None:
    """Add weight × the correlation of values - centres with each row of ``levels``."""
    size, columns = draws.shape[1], scores.reshape(-1)
    levels = 2 * midranks(levels) - (size + 1)
    gene_bits = (1 << (size - 1).bit_length()) - 1
    width = 256 * max(1, 128 // size)  # a tile of keys stays in the processor's cache
    memory = np.empty(size * width + 16, np.int32)
    memory = memory[-memory.ctypes.data % 64 // 4 :]  # on a cache line, sorting is a third faster
    products, tie_terms = np.zeros((len(levels), len(columns))), np.zeros(len(columns))
    carried = np.empty((width, 3))
    for start in range(0, len(columns), width):
        keys = memory[: size * min(width, len(columns) - start)].reshape(size, -1)
        _fill(keys, gene_bits, values, draws, centres, start)
        is_close = np.empty((size - 1, keys.shape[1]), bool)
        _sort(keys, gene_bits, _network(size), is_close)
        close = np.flatnonzero(is_close)
        for level, product in zip(levels, products, strict=True):
            tie_terms[start : start + width] = 0
            _add_products(keys, gene_bits, level, product[start:])
            _mend(
                keys,
                gene_bits,
                values,
                draws,
                centres,
                start,
                close,
                level,
                carried,
                product,
                tie_terms,
            )
    squares = (size**3 - size) / 3 - tie_terms
    for weight, level, product in zip(weights, levels, products, strict=True):
        # A spread that is not 0 is at least 1, and where it is 0, so is the product.
        columns += weight * (product / np.sqrt(np.maximum(squares * (level @ level), 1)))


@lru_cache
def _network(size: int) -> Array:
    """The pairs of places to put in order, by Batcher's merge exchange."""

    def pairs(places: range) -> list[tuple[int, int]]:
        if len(places) < 2:
            return []
        even, odd = places[::2], places[1::2]
        found = [*pairs(even), *pairs(odd), *zip(even, odd, strict=False)]
        for power in reversed(range((len(even) - 1).bit_length())):
            found += zip(odd, even[1 << power :], strict=False)
        return found

    return np.array(pairs(range(size)), np.uint32)


@kernel
def _fill(
    keys: Array, gene_bits: int, values: Array, draws: Array, centres: Array, start: int
) -> None:
    """Read as integers, floats keep their order once the negative ones' digits are flipped."""
    (size, width), n, column = keys.shape, values.shape[1], 0
    while column < width:
        draw, first = (start + column) // n, (start + column) % n
        count = n - first if n - first < width - column else width - column
        for gene in range(size):
            row = draws[draw, gene]
            centre = centres[row]
            for i in range(count):
                value = values[row, np.uint64(first + i)] - centre + 0.0  # -0.0 becomes 0.0
                bits = np.float32(value).view(np.int32)
                rising = bits ^ (bits >> 31 & 0x7FFF_FFFF)
                keys[gene, np.uint64(column + i)] = rising & ~gene_bits | gene
        column += count


@kernel
def _sort(keys: Array, gene_bits: int, network: Array, is_close: Array) -> None:
    """Sort each column, and mark the neighbours that differ only in their genes."""
    for pair in range(len(network)):
        low, high = network[pair, 0], network[pair, 1]
        for column in range(keys.shape[1]):
            a, b = keys[low, column], keys[high, column]
            keys[low, column] = a if a < b else b
            keys[high, column] = b if a < b else a
    for place in range(len(is_close)):
        for column in range(keys.shape[1]):
            differences = np.uint32(keys[place, column] ^ keys[place + 1, column])
            is_close[place, column] = differences <= np.uint32(gene_bits)


@kernel
def _add_products(keys: Array, gene_bits: int, level: Array, products: Array) -> None:
    """Add up rank × level, taking a key's place for its rank."""
    for place in range(len(keys)):
        rank = 2.0 * place + 1 - len(keys)
        for column in range(keys.shape[1]):
            products[column] += rank * level[np.uint32(keys[place, column] & gene_bits)]


@kernel
def _mend(
    keys: Array,
    gene_bits: int,
    values: Array,
    draws: Array,
    centres: Array,
    start: int,
    close: Array,
    level: Array,
    carried: Array,
    products: Array,
    tie_terms: Array,
) -> None:
    """Compare in full each value whose key is ``close`` to the one before, with all such before it.

    An earlier value that is greater takes 2 from this one's doubled rank, and an equal one 1.
    A tie of t values takes (t³ - t)/3 from the sum of squared ranks.
    """
    n, width = values.shape[1], keys.shape[1]
    for entry in range(len(close)):
        place = close[entry] // width + 1
        column = close[entry] - (place - 1) * width
        draw = (start + column) // n
        patient = start + column - draw * n
        key = keys[place, column]
        row = draws[draw, key & gene_bits]
        value = values[row, patient] - centres[row]
        given = gained = ties = 0.0
        earlier = place - 1
        while earlier >= 0 and keys[earlier, column] | gene_bits == key | gene_bits:
            if earlier == place - 2 and ties:  # the rest is as for the last value, which is equal
                given, gained = given + carried[column, 0], gained + carried[column, 1]
                ties += carried[column, 2]
                break
            gene = keys[earlier, column] & gene_bits
            row = draws[draw, gene]
            other = values[row, patient] - centres[row]
            share = (other > value) + (other >= value)
            given, gained, ties = given + share, gained + share * level[gene], ties + (share == 1)
            earlier -= 1
        carried[column, 0], carried[column, 1], carried[column, 2] = given, gained, ties
        products[start + column] += gained - given * level[key & gene_bits]
        tie_terms[start + column] += ties * (ties + 1)
