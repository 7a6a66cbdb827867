"""The path of the penalised Cox model (Simon, Friedman, Hastie and Tibshirani 2011), as glmnet's.

It minimises -loglik/n + lambda (alpha |b|₁ + (1 - alpha) |b|²/2) with Breslow's ties and no strata,
where b is per SD (divisor n) of each gene. Weights are given per unit of the gene.

While no weight changes its sign the objective is smooth, so Newton's method serves. Its steps are
found by conjugate gradients: screened genes are so correlated that coordinate descent crawls.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from harness.stats.checks import Array
from harness.stats.compiled import kernel, vector_kernel
from harness.stats.follow_up import FollowUp

PENALTIES = 100
# How far the objective's slope in any gene may be from 0.
PATH_TOLERANCE, FINAL_TOLERANCE = 2e-5, 1e-10
# glmnet's rules: a path ends where its last five points add under 0.1% to the deviance that is
# explained, or where 99% of it is.
_LAST_POINTS, _LEVEL, _SATURATED = 5, 1e-3, 0.99
_MOST_STEPS, _MOST_DIRECTIONS, _MOST_HALVINGS = 500, 1000, 30


class _Patients(NamedTuple):
    """Each array has one entry a patient, in order of time."""

    event: Array
    deaths: Array  # at the first position of each time; 0 elsewhere
    risk: Array
    share: Array  # where there are deaths, 1 over the total risk of those at risk
    expected: Array  # the events to expect under Breslow's hazard
    residual: Array
    change: Array  # of the log risk, along a direction of the weights
    response: Array  # how far the residual falls with that change


class _Genes(NamedTuple):
    """Each array has one entry a gene. The last four serve the genes that move in a step."""

    rows: Array  # those genes come first
    weight: Array
    score: Array  # the slope of the log-likelihood, when it was last looked at
    sign: Array  # that the weight must keep; 0 once it has come to rest at 0
    slope: Array  # of the log-likelihood less the penalty
    direction: Array
    start: Array  # the weight before the step


def penalty_grid(values: Array, follow_up: FollowUp, alpha: float) -> Array:
    """Give glmnet's penalties, from the least one that leaves no gene."""
    z, _, patients = _prepare(values, follow_up)
    _update(z, np.arange(0), np.zeros(len(z)), patients)
    # Ridge has no such penalty, and glmnet lays its grid out as if alpha were 0.001.
    largest = np.abs(z @ patients.residual).max() / follow_up.n / max(alpha, 1e-3)
    smallest_share = 0.01 if follow_up.n < len(values) else 1e-4
    return max(largest, 1e-12) * np.geomspace(1, smallest_share, PENALTIES)


def path(values: Array, follow_up: FollowUp, alpha: float, penalties: Array) -> Array:
    """Give the weights at each falling penalty. Past the end of the path, the last ones stand."""
    fitted = fit(values, follow_up, alpha, penalties, PATH_TOLERANCE)
    last = fitted[-1] if len(fitted) else np.zeros(len(values))
    return np.vstack([fitted, np.tile(last, (len(penalties) - len(fitted), 1))])


def weights_at(values: Array, follow_up: FollowUp, alpha: float, penalty: float) -> Array:
    """Fit one penalty to the last digits. Where the weights run away, all are 0."""
    largest = max(penalty_grid(values, follow_up, alpha)[0], penalty)
    way = np.geomspace(largest, penalty, _LAST_POINTS + 1)[1:]  # too short for the rules to end it
    fitted = fit(values, follow_up, alpha, way)
    return fitted[-1] if len(fitted) == len(way) else np.zeros(len(values))


def fit(
    values: Array,
    follow_up: FollowUp,
    alpha: float,
    penalties: Array,
    tolerance: float = FINAL_TOLERANCE,
) -> Array:
    """Give the weights at each falling penalty, until glmnet's rules end it or they run away."""
    z, sd, patients = _prepare(values, follow_up)
    genes, n = _Genes(np.arange(len(z)), *np.zeros((6, len(z)))), follow_up.n
    weights, explained = np.zeros((len(penalties), len(z))), np.zeros(len(penalties))
    bound = -patients.deaths @ np.log(np.maximum(patients.deaths, 1))
    l1, l2 = n * alpha * penalties, n * (1 - alpha) * penalties
    fitted = _follow(z, patients, genes, l1, l2, n * tolerance, bound, weights, explained)
    return weights[:fitted] / sd


def _prepare(values: Array, follow_up: FollowUp) -> tuple[Array, Array, _Patients]:
    """Give the z-scores in order of time, each gene's SD, and the patients."""
    sets, n = follow_up.without_strata().risk_sets, follow_up.n
    z = np.take(np.asarray(values, float), sets.patient, axis=1)
    z -= z.mean(axis=1, keepdims=True)
    sd = np.sqrt(np.einsum("ij,ij->i", z, z) / n)
    sd[sd < 1e-12] = np.inf  # a constant gene becomes zeros, and gets no weight
    z /= sd[:, None]
    deaths = np.where(sets.first == np.arange(n), sets.deaths, 0.0)
    return z, sd, _Patients(sets.event, deaths, *np.zeros((6, n)))


@kernel
def _follow(
    z: Array,
    patients: _Patients,
    genes: _Genes,
    l1: Array,
    l2: Array,
    tolerance: float,
    bound: float,
    weights: Array,
    explained: Array,
) -> int:
    """Fill in ``weights``, and give the number of points that were fitted."""
    moving = genes.rows[:0]
    null = _update(z, moving, genes.weight, patients)
    for point in range(len(weights)):
        # The strong rule (Tibshirani 2012): a gene whose score was below this seldom enters.
        strong = 2 * l1[point] - l1[point - 1] if point else 0.0
        loglik = _update(z, moving, genes.weight, patients)
        for _ in range(_MOST_STEPS):
            moving, steepest = _slopes(z, patients.residual, genes, l1[point], l2[point], strong)
            if steepest <= tolerance:
                moving, steepest = _slopes(z, patients.residual, genes, l1[point], l2[point], 0.0)
            if steepest <= tolerance or np.isnan(loglik):
                break
            _newton_step(z, moving, patients, genes, l2[point], max(steepest / 20, tolerance / 2))
            loglik = _halve(z, moving, patients, genes, l1[point], l2[point], loglik)
        if steepest > tolerance or np.isnan(loglik):  # the weights have run away
            return point
        for gene in moving:
            weight = weights[point, gene] = genes.weight[gene]
            # The next point starts where this one and the one before lead.
            ahead = 2 * weight - weights[max(point - 1, 0), gene]
            genes.weight[gene] = ahead if ahead * weight > 0 else 0
        explained[point] = (loglik - null) / (bound - null)
        gain = explained[point] - explained[max(point + 1 - _LAST_POINTS, 0)]
        is_over = gain < _LEVEL * explained[point] or explained[point] > _SATURATED
        if is_over and point + 1 >= _LAST_POINTS:
            return point + 1
    return len(weights)


@kernel
def _slopes(
    z: Array, residual: Array, genes: _Genes, l1: float, l2: float, least: float
) -> tuple[Array, float]:
    """List the genes that have a weight or should get one, and give their steepest slope.

    Of those without a weight, only the ones whose last score reached ``least`` are looked at.
    """
    rows, weight, score, sign, slope, _, start = genes
    size, steepest = 0, 0.0
    for gene in range(len(z)):
        if weight[gene] != 0 or abs(score[gene]) >= least:
            score[gene] = _dot(z, gene, residual)
            if weight[gene] != 0 or abs(score[gene]) > l1:
                rows[size], size, start[gene] = gene, size + 1, weight[gene]
                sign[gene] = 1 if (weight[gene] or score[gene]) > 0 else -1
                slope[gene] = score[gene] - l1 * sign[gene] - l2 * weight[gene]
                steepest = max(steepest, abs(slope[gene]))
    return rows[:size], steepest


@kernel
def _newton_step(
    z: Array, moving: Array, patients: _Patients, genes: _Genes, l2: float, tolerance: float
) -> None:
    """Climb the quadratic. A weight that reaches 0 rests there, and the directions start afresh."""
    _, weight, _, sign, slope, direction, _ = genes
    momentum, squares = 0.0, 0.0
    for gene in moving:
        squares += slope[gene] ** 2
    for _ in range(_MOST_DIRECTIONS):
        curvature, reach, blocking = 0.0, np.inf, -1
        for gene in moving:
            direction[gene] = slope[gene] + momentum * direction[gene]
            curvature += l2 * direction[gene] ** 2
            if direction[gene] * sign[gene] < 0 and -weight[gene] / direction[gene] < reach:
                reach, blocking = -weight[gene] / direction[gene], gene
        _combine(z, moving, direction, patients.change)
        curvature += _respond(patients)
        length = min(squares / max(curvature, 1e-12 * squares), reach)
        earlier, squares, steepest = squares, 0.0, 0.0
        for gene in moving:
            if gene == blocking and length == reach:
                weight[gene] = sign[gene] = slope[gene] = 0
            elif sign[gene]:
                weight[gene] += length * direction[gene]
                slope[gene] -= length * (_dot(z, gene, patients.response) + l2 * direction[gene])
                squares, steepest = squares + slope[gene] ** 2, max(steepest, abs(slope[gene]))
        if steepest <= tolerance:
            break
        momentum = 0.0 if length == reach else squares / earlier


@kernel
def _halve(
    z: Array, moving: Array, patients: _Patients, genes: _Genes, l1: float, l2: float, before: float
) -> float:
    """Halve the step until the log-likelihood gains what the penalty adds, and give it."""
    weight, start = genes.weight, genes.start
    for _ in range(_MOST_HALVINGS):
        loglik, added = _update(z, moving, weight, patients), 0.0
        for gene in moving:
            added += l1 * (abs(weight[gene]) - abs(start[gene]))
            added += l2 * (weight[gene] ** 2 - start[gene] ** 2) / 2
        if loglik - before >= added - 1e-12 * (1 + abs(before)):
            return loglik
        for gene in moving:
            weight[gene] = (weight[gene] + start[gene]) / 2
    return np.nan


@kernel
def _respond(patients: _Patients) -> float:
    """Work out the response to the change, and give the log-likelihood's curvature along it."""
    _, deaths, risk, share, expected, _, change, response = patients
    total = 0.0
    for i in range(len(change) - 1, -1, -1):
        total += risk[i] * change[i]
        response[i] = total * share[i]  # the mean change of those at risk
    total, curvature = 0.0, 0.0
    for i in range(len(change)):
        total += deaths[i] * share[i] * response[i]
        response[i] = expected[i] * change[i] - risk[i] * total
        curvature += response[i] * change[i]
    return curvature


@kernel
def _update(z: Array, rows: Array, weight: Array, patients: _Patients) -> float:
    """Work out the risks and residuals, and give the log-likelihood; NaN if they overflow."""
    event, deaths, risk, share, expected, residual, _, _ = patients
    _combine(z, rows, weight, risk)
    total, loglik, hazard = 0.0, 0.0, 0.0
    for i in range(len(risk) - 1, -1, -1):
        loglik += event[i] * risk[i]
        risk[i] = np.exp(risk[i])
        total += risk[i]
        if deaths[i]:
            share[i] = 1 / total
            loglik -= deaths[i] * np.log(total)
    for i in range(len(risk)):
        hazard += deaths[i] * share[i]
        expected[i] = risk[i] * hazard
        residual[i] = event[i] - expected[i]
    return loglik if np.isfinite(hazard) and np.isfinite(total) else np.nan


@vector_kernel
def _combine(z: Array, rows: Array, weights: Array, sums: Array) -> None:
    for i in range(len(sums)):
        sums[i] = 0
    for gene in rows:
        weight = weights[gene]
        for i in range(len(sums)):
            sums[i] += weight * z[gene, i]


@vector_kernel
def _dot(z: Array, gene: int, other: Array) -> float:
    total = 0.0
    for i in range(len(other)):
        total += z[gene, i] * other[i]
    return total
