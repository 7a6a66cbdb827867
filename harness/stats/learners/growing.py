"""Grow a random survival forest (Ishwaran 2008), or boosted trees on Cox's loss (Ridgeway 1999).

Both split on martingale residuals: a patient's events O less those expected, E, under Breslow's
hazard. A split gains (O - E)²/W summed over its two sides, less that of the node. In a forest the
hazard is the node's own and W is E, which makes the gain the log-rank statistic in Peto's simple
form. In boosting the hazard is the model's so far, and W counts patients, as in R's gbm.
A gene is cut only at its quantiles, so that a node needs no sorting.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from harness.stats.checks import Array
from harness.stats.compiled import kernel
from harness.stats.follow_up import FollowUp
from harness.stats.learners.trees import LEAF, Trees

BINS = 32
_DECIMALS = 8  # of what is saved


@dataclass(frozen=True)
class Grown:
    """Trees, and what each node's split gained."""

    trees: Trees
    gain: Array

    def importance(self, genes: int) -> Array:
        """Give each gene's share of all the gain."""
        splits = self.trees.gene != LEAF
        total = np.bincount(self.trees.gene[splits], self.gain[splits], genes)
        return total / (total.sum() or 1)


class _Patients(NamedTuple):
    """Each array has one entry a patient, in order of time."""

    bins: Array  # patients by genes
    event: Array
    first: Array  # the first position with this time
    later: Array  # the share of all events that come at this time or later


class _Rules(NamedTuple):
    trees: int
    drawn: int  # patients for each tree, without replacement
    tried: int  # genes for each node
    leaf: int  # the fewest patients in one
    splits: int  # the most in a tree
    shrinkage: float  # 0 for a forest


class _Nodes(NamedTuple):
    """A node holds its best split until it is known to be a leaf, for which ``left`` stays 0."""

    gene: Array
    cut: Array
    left: Array
    value: Array
    gain: Array
    start: Array  # of its patients, among those drawn
    stop: Array


def forest(
    follow_up: FollowUp, values: Array, rng: np.random.Generator, trees: int = 500, leaf: int = 0
) -> Grown:
    """Grow each tree on 63.2% of the patients, trying the root of the number of genes at a node.

    The score is the ensemble mortality: a leaf's Nelson-Aalen hazard, averaged over all events'
    times and over the trees.
    """
    drawn, tried = round(0.632 * follow_up.n), int(np.ceil(np.sqrt(len(values))))
    leaf = leaf or max(5, follow_up.n // 500)  # so that a tree's size has a limit
    return _grown(follow_up, values, rng, _Rules(trees, drawn, tried, leaf, drawn // leaf, 0.0))


def boosting(
    follow_up: FollowUp,
    values: Array,
    rng: np.random.Generator,
    trees: int = 500,
    shrinkage: float = 0.02,
    share: float = 0.5,
    leaf: int = 10,
) -> Grown:
    """Add trees of three splits, each grown on a ``share`` of the patients.

    A leaf adds shrinkage × (O - E)/(E + 1) to the log hazard: Newton's step, kept finite.
    """
    drawn = round(share * follow_up.n)
    leaf = max(1, min(leaf, drawn // 4))  # or else a small cohort could never be split
    return _grown(follow_up, values, rng, _Rules(trees, drawn, len(values), leaf, 3, shrinkage))


def _grown(follow_up: FollowUp, values: Array, rng: np.random.Generator, rules: _Rules) -> Grown:
    sets = follow_up.without_strata().risk_sets
    values, rising = values[:, sets.patient], np.sort(values, axis=1)
    above = np.maximum(np.arange(1, BINS) * follow_up.n // BINS, 1)
    thresholds = ((rising[:, above - 1] + rising[:, above]) / 2).round(_DECIMALS)
    # Tied values must not lie on a threshold, where rounding would decide their side.
    thresholds[rising[:, above - 1] == rising[:, above]] += 10.0 ** (2 - _DECIMALS)
    thresholds.sort(axis=1)
    bins = np.array(list(map(np.searchsorted, thresholds, values)), np.uint8).T.copy()
    later = np.cumsum(sets.event[::-1])[::-1][sets.first] / max(follow_up.events, 1)
    most = rules.trees * (2 * rules.splits + 1)
    kinds = (int, int, int, float, float, int, int)
    nodes, roots = _Nodes(*(np.zeros(most, kind) for kind in kinds)), np.zeros(rules.trees + 1, int)
    _grow(_Patients(bins, sets.event, sets.first, later), rules, rng, nodes, roots)
    gene, cut, left, value, gain = (column[: roots[-1]].copy() for column in nodes[:5])
    value = np.where(left > 0, thresholds[gene, cut], value).round(_DECIMALS)
    return Grown(Trees(roots, np.where(left > 0, gene, LEAF), value, left), gain)


@kernel
def _grow(
    patients: _Patients, rules: _Rules, rng: np.random.Generator, nodes: _Nodes, roots: Array
) -> None:
    """Grow one tree after another, always making the split that gains most."""
    n, m = patients.bins.shape
    drawn, spare, genes = np.empty(rules.drawn, np.uint32), np.empty(n, np.uint32), np.arange(m)
    risk, residual, expected = np.ones(n), np.zeros(n), np.zeros(n)
    sums, is_forest = np.zeros((rules.tried, BINS, 4)), rules.shrinkage == 0
    weight = expected if is_forest else np.ones(n)
    for tree in range(rules.trees):
        _draw_patients(rng, n, drawn)
        if not is_forest:
            _residuals(patients, drawn, risk, residual, expected)
        root = roots[tree]
        nodes.stop[root], new, end = rules.drawn, root, root + 1
        while True:
            is_full = end - root > 2 * rules.splits
            for node in range(new, end):
                own = drawn[nodes.start[node] : nodes.stop[node]]
                if is_forest:
                    mortality = _residuals(patients, own, risk, residual, expected)
                    nodes.value[node] = mortality / rules.trees
                else:
                    nodes.value[node] = rules.shrinkage * _newton_step(own, residual, expected)
                if len(own) >= 2 * rules.leaf and not is_full:
                    _draw_genes(rng, genes, rules.tried)
                    found = _best_split(patients.bins, own, genes, residual, weight, rules, sums)
                    nodes.gain[node], nodes.gene[node], nodes.cut[node] = found
            best = _leaf_that_gains_most(nodes, root, end)
            if best < 0 or is_full:
                break
            _split(patients.bins, drawn, spare, nodes, best, end)
            new, end = end, end + 2
        roots[tree + 1] = end
        if not is_forest:
            _update_risk(patients.bins, nodes, root, end, risk)


@kernel
def _draw_patients(rng: np.random.Generator, n: int, drawn: Array) -> None:
    """Fill ``drawn`` by Knuth's selection sampling, which keeps the order of time."""
    taken = 0
    for patient in range(n):
        if rng.random() * (n - patient) < len(drawn) - taken:
            drawn[taken], taken = patient, taken + 1


@kernel
def _draw_genes(rng: np.random.Generator, genes: Array, tried: int) -> None:
    """Bring ``tried`` random genes to the front."""
    if tried < len(genes):
        for at in range(tried):
            other = at + int(rng.random() * (len(genes) - at))
            genes[at], genes[other] = genes[other], genes[at]


@kernel
def _leaf_that_gains_most(nodes: _Nodes, root: int, end: int) -> int:
    best, most = -1, 1e-9
    for node in range(root, end):
        if nodes.left[node] == 0 and nodes.gain[node] > most:
            best, most = node, nodes.gain[node]
    return best


@kernel
def _residuals(
    patients: _Patients, own: Array, risk: Array, residual: Array, expected: Array
) -> float:
    """Fill in these patients' E and O - E; return their hazard, averaged over all events' times."""
    at_risk = 0.0
    for at in range(len(own) - 1, -1, -1):
        at_risk += risk[own[at]]
        expected[own[at]] = at_risk
    hazard, mortality, start = 0.0, 0.0, 0
    while start < len(own):
        stop, deaths = start, 0
        while stop < len(own) and patients.first[own[stop]] == patients.first[own[start]]:
            stop, deaths = stop + 1, deaths + patients.event[own[stop]]
        step = deaths / expected[own[start]]
        hazard, mortality = hazard + step, mortality + step * patients.later[own[start]]
        for at in range(start, stop):
            patient = own[at]
            expected[patient] = risk[patient] * hazard
            residual[patient] = patients.event[patient] - expected[patient]
        start = stop
    return mortality


@kernel
def _newton_step(own: Array, residual: Array, expected: Array) -> float:
    gradient, information = 0.0, 1.0
    for patient in own:
        gradient, information = gradient + residual[patient], information + expected[patient]
    return gradient / information


@kernel
def _best_split(
    bins: Array,
    own: Array,
    genes: Array,
    residual: Array,
    weight: Array,
    rules: _Rules,
    sums: Array,
) -> tuple[float, int, int]:
    """Give the gain, the gene and the last bin on the left. ``sums`` is left empty, as it came."""
    total, total_weight = 0.0, 0.0
    for patient in own:
        value, its_weight, row = residual[patient], weight[patient], bins[patient]
        total, total_weight = total + value, total_weight + its_weight
        for at in range(rules.tried):
            bin_ = row[np.uint64(genes[at])]
            sums[at, bin_, 0] += value
            sums[at, bin_, 1] += its_weight
            sums[at, bin_, 2] += 1
    best, gene, cut = 0.0, 0, 0
    for at in range(rules.tried):
        left, left_weight, count = 0.0, 0.0, 0.0
        for bin_ in range(BINS):
            left, left_weight = left + sums[at, bin_, 0], left_weight + sums[at, bin_, 1]
            count += sums[at, bin_, 2]
            sums[at, bin_, 0] = sums[at, bin_, 1] = sums[at, bin_, 2] = 0
            # The gain is lead / spread; most cuts are ruled out without dividing.
            lead = (left * total_weight - total * left_weight) ** 2
            spread = left_weight * (total_weight - left_weight) * total_weight
            fits = (count >= rules.leaf) & (count <= len(own) - rules.leaf) & (spread > 1e-9)
            if fits & (lead > best * spread):
                best, gene, cut = lead / spread, genes[at], bin_
    return best, gene, cut


@kernel
def _split(bins: Array, drawn: Array, spare: Array, nodes: _Nodes, node: int, child: int) -> None:
    """Part a node's patients between its two children, each in order of time."""
    own, low, high = drawn[nodes.start[node] : nodes.stop[node]], 0, 0
    for patient in own:
        own[low], spare[high] = patient, patient
        is_higher = int(bins[patient, nodes.gene[node]] > nodes.cut[node])
        low, high = low + 1 - is_higher, high + is_higher
    for at in range(high):
        own[low + at] = spare[at]
    nodes.left[node], middle = child, nodes.start[node] + low
    nodes.start[child], nodes.stop[child] = nodes.start[node], middle
    nodes.start[child + 1], nodes.stop[child + 1] = middle, nodes.stop[node]


@kernel
def _update_risk(bins: Array, nodes: _Nodes, root: int, end: int, risk: Array) -> None:
    factor = np.exp(nodes.value[root:end])
    for patient in range(len(risk)):
        node = root
        while nodes.left[node]:
            node = nodes.left[node] + (bins[patient, nodes.gene[node]] > nodes.cut[node])
        risk[patient] *= factor[node - root]
