"""The built-in scorers. They are registered through entry points, like anybody's."""

from __future__ import annotations

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from harness.catalog.signature import genes_of_pair
from harness.scoring.component import first_loadings, z_scores
from harness.scoring.contract import GeneValues, many_draws
from harness.scoring.spearman import add_spearman
from harness.stats import standardize
from harness.stats.checks import Array, read_only
from harness.stats.compiled import kernel
from harness.stats.scores import blocks


@many_draws
def centroid(
    genes: GeneValues,
    *,
    method: Literal["pearson", "spearman"] = "pearson",
    center: Literal["median", "mean", "none"] = "median",
) -> Array:
    """Sum over the centroids of weight × the patient's correlation with that centroid.

    Each gene is first centred within the cohort, as centroids are published on centred data.
    Without ``centroids``, the signature's weights are one centroid of high risk.
    """
    centres = genes.once({"median": _medians, "mean": _means, "none": _zeros}[center])
    profiles = [(each.weight, each.genes) for each in genes.signature.centroids.values()]
    by_genes: dict[tuple[int, ...], list[tuple[float, list[float]]]] = {}
    for weight, profile in profiles or [(1.0, genes.signature.weights)]:
        places = tuple(place for place, name in enumerate(genes.names) if name in profile)
        if len(places) < 3:
            raise ValueError("a correlation needs three measured genes")
        by_genes.setdefault(places, []).append((weight, [profile[genes.names[p]] for p in places]))
    add = add_spearman if method == "spearman" else _add_pearson
    scores = _no_scores(genes)
    for places, centroids in by_genes.items():
        weights, levels = map(np.array, zip(*centroids, strict=True))
        add(read_only(genes.values), genes.draws.take(places, 1), centres, weights, levels, scores)
    return scores


def _add_pearson(
    values: Array, draws: Array, centres: Array, weights: Array, levels: Array, scores: Array
) -> None:
    # A sum of correlations with standardized centroids is one product with their sum.
    level = weights @ standardize(levels) / np.sqrt(draws.shape[1] - 1)
    _add_products(values, draws, centres, level, scores)


@kernel
def _add_products(values: Array, draws: Array, centres: Array, level: Array, scores: Array) -> None:
    """Add sum(level × x) / sqrt(sum((x - mean x)²)), for a level that sums to 0."""
    n = values.shape[1]
    for draw, rows in enumerate(draws):
        total, squares, product = np.zeros(n), np.zeros(n), np.zeros(n)
        first, first_centre = values[rows[0]], centres[rows[0]]
        for place, row in enumerate(rows):
            gene, centre, weight = values[row], centres[row], level[place]
            for i in range(n):
                x = (gene[i] - centre) - (first[i] - first_centre)  # exactly 0 in a flat patient
                total[i] += x
                squares[i] += x * x
                product[i] += x * weight
        for i in range(n):
            if squares[i] > 0:
                scores[draw, i] += product[i] / np.sqrt(squares[i] - total[i] ** 2 / len(rows))


def _medians(rows: Array) -> Array:
    """By one partition, which NumPy does several times as fast as its ``median``."""
    medians, n = np.empty(len(rows)), rows.shape[1]
    for block in blocks(rows):
        split = np.partition(rows[block], n // 2, axis=1)
        medians[block] = (split[:, : (n + 1) // 2].max(axis=1) + split[:, n // 2]) / 2
    return medians


def _means(rows: Array) -> Array:
    return rows.mean(axis=1)


def _zeros(rows: Array) -> Array:
    return np.zeros(len(rows))


@many_draws
def gene_pairs(genes: GeneValues) -> Array:
    """Sum of the weights of the pairs ``A > B`` in which the patient's A is above their B."""
    if not genes.signature.pairs:
        raise ValueError("it needs 'pairs: {A > B: weight}'")
    place = {name: place for place, name in enumerate(genes.names)}
    values, scores = read_only(genes.values), _no_scores(genes)
    for pair, weight in genes.signature.pairs.items():
        above, below = genes_of_pair(pair)
        if above in place and below in place:
            rows = genes.draws.take([place[above], place[below]], 1)
            _add_where_above(values, rows, float(weight), scores)
    return scores


@kernel
def _add_where_above(values: Array, pairs: Array, weight: float, scores: Array) -> None:
    for draw in range(len(pairs)):
        above, below, score = values[pairs[draw, 0]], values[pairs[draw, 1]], scores[draw]
        for i in range(len(score)):
            score[i] += weight if above[i] > below[i] else 0.0


@many_draws
def first_component(genes: GeneValues) -> Array:
    """The first principal component of the genes' z-scores.

    A component has no sign of its own. It gets the one under which it rises with the signature's
    weighted sum of z-scores, so no outcome takes part.
    """
    reference, scores = genes.reference, _no_scores(genes)
    is_frozen, reference = reference is not genes.values, read_only(reference)
    z = np.empty((len(genes.names), reference.shape[1]))
    means, per_sds = np.empty((2, len(z)))
    for rows, score in zip(np.ascontiguousarray(genes.draws), scores, strict=True):
        z_scores(reference, rows, z, means, per_sds)
        loadings = first_loadings(z)
        agreement = loadings @ genes.weights
        if abs(agreement) <= 1e-9:  # with none either way, the first gene's direction decides
            agreement = loadings[0] * genes.weights[0]
        scored = (genes.values[rows] - means[:, None]) * per_sds[:, None] if is_frozen else z
        # Not BLAS, which may round equal patients apart.
        np.einsum("g,gp->p", loadings if agreement > 0 else -loadings, scored, out=score)
    return scores


@many_draws
def ssgsea(genes: GeneValues, *, alpha: Annotated[float, Field(ge=0, le=5)] = 0.25) -> Array:
    """Single-sample enrichment of the risk genes, minus that of the protective ones.

    Barbie et al. 2009, Nature 462:108. Of G ranked genes, one of rank r stays in the running sum
    for r steps, so for a set of m genes the area under that sum is

        sum(r^(1 + alpha)) / sum(r^alpha) - (G (G + 1)/2 - sum(r)) / (G - m).
    """
    panel, draws = genes._panel, genes._rows[genes.draws]  # ranks() would copy every gene's
    total = len(panel.main_assay)
    if draws.shape[1] >= total or not np.isin(draws, panel.main_assay).all():
        raise ValueError("it needs its genes among others in the cohort's largest assay")
    powers = (np.arange(2 * total + 1) / 2) ** alpha  # a rank is a whole number or a half
    scores = _no_scores(genes)
    for sign in np.unique(np.sign(genes.weights[genes.weights != 0])):
        members = draws.compress(np.sign(genes.weights) == sign, 1)
        for some in blocks(scores):
            sums = np.zeros((3, len(scores[some]), len(panel.patients)))
            _add_ranks(panel.doubled_ranks, members[some], powers, *sums)
            plain, weights, weighted = sums[:, :, genes._complete]
            outside = (total * (total + 1) - plain) / (total - members.shape[1])
            scores[some] += sign / 2 * (weighted / weights - outside)
    return scores


@kernel
def _add_ranks(
    doubled: Array, draws: Array, powers: Array, plain: Array, weights: Array, weighted: Array
) -> None:
    """Add up 2r, r^alpha and their product, over each draw's genes."""
    for draw in range(len(draws)):
        for place in range(draws.shape[1]):
            row = draws[draw, place]
            for i in range(doubled.shape[1]):
                rank = doubled[row, i]
                weight = powers[rank]
                plain[draw, i] += rank
                weights[draw, i] += weight
                weighted[draw, i] += weight * rank


def _no_scores(genes: GeneValues) -> Array:
    return np.zeros((len(genes.draws), genes.values.shape[1]))
