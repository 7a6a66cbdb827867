"""Harrell's and Uno's C, as R's ``survival::concordance(reverse=TRUE)`` gives them.

A pair is comparable when one patient has an event and the other, of the same stratum, is
known to outlive it. The pair has credit 1, 1/2 or 0 as the first one's score is higher, equal
or lower, and it has the first one's weight. With N_k the weighted credit and D_k the weight of
all pairs that hold patient k, and M the weight of all pairs:

    C = sum(N) / 2M        influence_k = (N_k - C D_k) / M
"""

from typing import Any, NamedTuple

import numpy as np
from numba.core.types import Type
from numba.extending import intrinsic
from numpy.typing import ArrayLike

from harness.stats.checks import Array, finite_rows, time_point
from harness.stats.compiled import kernel
from harness.stats.follow_up import FollowUp
from harness.stats.influence import Estimate, exactly_summable
from harness.stats.scores import RankedScores, blocks, ranked


class ComparablePairs(NamedTuple):
    """A cohort's comparable pairs. Each array has one entry a patient."""

    place: Array  # in time; patients who can't be ordered among themselves share one
    depth: int  # of a binary tree with a leaf for each place
    weight: Array  # of each pair in which the patient is the earlier one; 0 if censored
    earlier: Array  # the weight of all patients in earlier places
    involved: Array  # D
    total: float  # M


def harrell_c(follow_up: FollowUp, scores: ArrayLike | RankedScores) -> Estimate:
    """Estimate Harrell's C (Harrell 1982), as R's ``concordance(reverse = TRUE)``.

    C is the share of comparable pairs in which the higher score has the earlier event.

    Parameters
    ----------
    follow_up : FollowUp
    scores : array-like of shape (k, n) or (n,), or RankedScores

    Returns
    -------
    Estimate

    Examples
    --------
    >>> print(harrell_c(follow_up, [a, b]).estimate.round(3))
    [0.75 0.5 ]
    """
    return _concordance(follow_up.prepared(harrell_pairs), ranked(follow_up, scores))


def uno_c(follow_up: FollowUp, scores: ArrayLike | RankedScores, tau: float) -> Estimate:
    """Estimate Uno's C (Uno 2011), as R's ``concordance(timewt = "n/G2", ymax = tau)``.

    A pair has weight 1/G(T-)², with G the censoring curve. The SE takes the weights as fixed.

    Parameters
    ----------
    follow_up : FollowUp
    scores : array-like of shape (k, n) or (n,), or RankedScores
    tau : float
        Events up to and at this time count.

    Returns
    -------
    Estimate

    Examples
    --------
    >>> print(uno_c(follow_up, a, tau=4).estimate.round(3))
    0.841
    """
    pairs = follow_up.prepared(_uno_pairs, time_point(tau, "tau"))
    return _concordance(pairs, ranked(follow_up, scores))


def harrell_c_only(follow_up: FollowUp, scores: ArrayLike) -> Array:
    """Give ``harrell_c(...).estimate`` without the standard error, in little time and memory.

    Parameters
    ----------
    follow_up : FollowUp
    scores : array-like, shape (k, n) or (n,)

    Returns
    -------
    ndarray, shape (k,)

    Examples
    --------
    >>> print(harrell_c_only(follow_up, [a, b]).round(3))
    [0.75 0.5 ]
    """
    rows, single = finite_rows(scores, follow_up.n)
    pairs, positions = follow_up.prepared(harrell_pairs), follow_up.prepared(_positions)
    estimate, depth = np.empty(len(rows)), (follow_up.n // 64).bit_length()
    tree = depth, np.empty(2 << depth, np.uint64), np.empty(1 << depth, np.uint64)
    for block in blocks(rows):
        ranks = RankedScores(follow_up, rows[block])
        _harrell_only(*positions, ranks.orders_within_strata, ranks.has_ties, tree, estimate[block])
    with np.errstate(invalid="ignore"):  # no comparable pair
        estimate /= pairs.total
    return estimate[0] if single else estimate


def harrell_pairs(follow_up: FollowUp) -> ComparablePairs:
    return _weighted_pairs(follow_up, follow_up.event.astype(float))


def _positions(follow_up: FollowUp) -> tuple[Array, Array]:
    """Give each patient's position in time, and the first of those known to outlive them."""
    sets = follow_up.risk_sets
    later = np.where(sets.event, sets.first + sets.deaths, follow_up.n)
    own, later = (sets.by_patient(each) for each in (np.arange(follow_up.n), later))
    return own.astype(np.uint64), later.astype(np.uint64)


def _uno_pairs(follow_up: FollowUp, tau: float) -> ComparablePairs:
    counted = follow_up.event & follow_up.reached(tau)
    # R leaves a stratum's only event unweighted.
    lone = np.bincount(follow_up.stratum, follow_up.event)[follow_up.stratum] < 2
    weight = counted / np.where(lone, 1, follow_up.uncensored**2)
    return _weighted_pairs(follow_up, exactly_summable(weight))


def _weighted_pairs(follow_up: FollowUp, weight: Array) -> ComparablePairs:
    sets = follow_up.risk_sets
    position = np.arange(follow_up.n)
    stratum_stop = sets.first + sets.at_risk
    stratum_start = np.searchsorted(sets.stratum, sets.stratum)
    # Tied events share a place, and so do the censorings between two event times.
    starts_place = np.where(sets.event, sets.first == position, np.roll(sets.event, 1))
    place = np.cumsum(starts_place | (position == stratum_start)) - 1
    sorted_weight = weight[sets.patient]
    running = np.cumsum(sorted_weight) - sorted_weight
    earlier = running[np.where(sets.event, sets.first, position)]
    as_earlier = sets.by_patient(sorted_weight * (stratum_stop - sets.first - sets.deaths))
    return ComparablePairs(
        place=sets.by_patient(place).astype(np.uint32),
        depth=int(place[-1]).bit_length(),
        weight=weight,
        earlier=sets.by_patient(earlier),
        involved=as_earlier + sets.by_patient(earlier - running[stratum_start]),
        total=float(np.cumsum(as_earlier)[-1]),  # added in the kernel's order
    )


def _concordance(pairs: ComparablePairs, scores: RankedScores) -> Estimate:
    estimate, influence = np.empty(len(scores)), np.empty((len(scores), len(pairs.place)))
    nodes, n = 2 << pairs.depth, len(pairs.place)
    room = np.empty(nodes, np.int64), np.empty(nodes), np.empty(n), np.empty(n), np.zeros(2)
    _with_influence(pairs, scores.orders_within_strata, scores.has_ties, room, estimate, influence)
    return Estimate.of(estimate, influence, scores.single)


@kernel
def _with_influence(
    pairs: ComparablePairs,
    orders: Array,
    has_ties: Array,
    room: tuple[Array, ...],
    estimate: Array,
    influence: Array,
) -> None:
    """Add patients from the lowest score up to a binary tree over the places.

    A left child holds the count of the patients under its sibling, who are later, and a right
    child the weight of those under its sibling, who are earlier. So the way from a leaf to the
    root sums both, with no branch for the processor to guess wrong.
    Strata need no care: a finished stratum is wholly in the tree, and wholly earlier.
    """
    place, depth, weight, earlier, involved, total = pairs
    n, leaves, one = len(place), np.uint64(1 << depth), np.uint64(1)
    counts, weights, beaten, beaten_by, weight_if_left = room
    for row in range(len(estimate)):
        ways = 1 + has_ties[row]
        beaten[:] = beaten_by[:] = 0
        for way in range(ways):
            counts[:] = weights[:] = 0
            for patient in orders[row, way]:
                node, weight_if_left[0] = leaves + place[patient], weight[patient]
                later_and_lower, earlier_and_lower = 0, 0.0
                for _ in range(depth):
                    later_and_lower += counts[node]
                    earlier_and_lower += weights[node]
                    counts[node ^ one] += np.int64(node & one)
                    weights[node ^ one] += weight_if_left[node & one]
                    node >>= one
                beaten[patient] += later_and_lower
                beaten_by[patient] += earlier[patient] - earlier_and_lower
        share, credit = 1 / ways, 0.0
        for i in range(n):
            credit += weight[i] * beaten[i]
        c = estimate[row] = share * credit / total
        for i in range(n):
            own_credit = share * (weight[i] * beaten[i] + beaten_by[i])
            influence[row, i] = (own_credit - c * involved[i]) / total


@kernel
def _harrell_only(
    own: Array,
    later: Array,
    orders: Array,
    has_ties: Array,
    tree: tuple[int, Array, Array],
    credit: Array,
) -> None:
    """Count each pair only from its earlier patient, in a tree whose leaves hold 64 positions.

    A leaf has a bit for each patient added so far, which makes the tree six levels lower.
    """
    depth, counts, bits = tree
    one, six, low_bits, leaves = np.uint64(1), np.uint64(6), np.uint64(63), np.uint64(len(bits))
    for row in range(len(has_ties)):
        ways, later_and_lower = 1 + has_ties[row], np.uint64(0)
        for way in range(ways):
            counts[:] = bits[:] = 0
            for at in range(len(own)):
                patient = orders[row, way, at]
                first, position = later[patient], own[patient]
                later_and_lower += _ones(bits[first >> six] >> (first & low_bits))
                bits[position >> six] |= one << (position & low_bits)
                asked, node = leaves + (first >> six), leaves + (position >> six)
                for _ in range(depth):
                    later_and_lower += counts[asked]
                    counts[node ^ one] += node & one
                    asked, node = asked >> one, node >> one
        credit[row] = later_and_lower / ways


def _count_ones(_: object, word: Type) -> tuple[object, object]:
    """Count a word's set bits, by the processor's instruction."""
    return word(word), lambda _context, builder, _signature, values: builder.ctpop(values[0])


_ones: Any = intrinsic(_count_ones)
