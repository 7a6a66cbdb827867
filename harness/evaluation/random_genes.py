"""Draw random genes so that cohorts which measure the same genes get the same draws.

Gene symbols are hashed onto a ring. Each place in a draw is a random point on it, and takes the
next gene that the cohort measures and the draw does not yet hold. Draws take turns on several
rings, which evens out the gaps before the genes.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence

import numpy as np

from harness.stats.checks import Array
from harness.stats.compiled import kernel

RINGS = 16
_ARC_BITS = 15


class GeneRings:
    """The rings of one list of genes."""

    def __init__(self, genes: Sequence[str], seed: int) -> None:
        self._seed = _scramble(np.array([seed], np.uint64))
        symbols = [gene.encode() for gene in genes]
        keys = np.array([zlib.crc32(s) << 32 | zlib.adler32(s) for s in symbols], np.uint64)
        salts = _scramble(self._seed + np.arange(RINGS, dtype=np.uint64))
        places = _scramble(keys ^ salts[:, None])
        self._genes = np.argsort(places, axis=1)
        self._places = np.take_along_axis(places, self._genes, axis=1)
        # How many genes come before each of a ring's equal arcs: where a search can start.
        counts = np.array([np.bincount(_arc(ring), minlength=1 << _ARC_BITS) for ring in places])
        self._before = counts.cumsum(axis=1) - counts

    def draw(self, draws: range, size: int) -> Array:
        """Positions in the list of genes, as draws × size. A smaller size gives a prefix."""
        number = np.array(draws, np.uint64)
        starts, slots = _scramble(~self._seed + number), np.arange(size, dtype=np.uint64)
        rings = (number % np.uint64(RINGS)).astype(np.intp)
        chosen = np.empty((len(draws), size), np.intp)
        # One ring at a time, which then stays in the processor's cache.
        for ring in np.unique(rings):
            points = _scramble(starts[rings == ring, None] + slots)
            found, taken_by = (
                self._before[ring].take(_arc(points)),
                np.full(len(self._genes[0]), -1),
            )
            _next_free(self._places[ring], points, taken_by, found)
            chosen[rings == ring] = self._genes[ring].take(found)
        return chosen


def _arc(points: Array) -> Array:
    return (points >> np.uint64(64 - _ARC_BITS)).view(np.int64)


def _scramble(values: Array) -> Array:
    """The output function of SplitMix64 (Steele, Lea and Flood 2014)."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))


@kernel
def _next_free(places: Array, points: Array, taken_by: Array, chosen: Array) -> None:
    """Move each position in ``chosen`` on to the first free one at or after its point."""
    count = len(places)
    for draw in range(len(points)):
        for slot in range(points.shape[1]):
            position = chosen[draw, slot]
            while position < count and places[position] < points[draw, slot]:
                position += 1
            while position == count or taken_by[position] == draw:
                position = 0 if position == count else position + 1
            taken_by[position] = draw
            chosen[draw, slot] = position
