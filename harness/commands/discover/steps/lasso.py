"""Choose the penalty of a penalised Cox model by cross-validation, as glmnet does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from harness import stats
from harness.stats.checks import Array
from harness.stats.learners.elastic_net import PENALTIES, path, penalty_grid

RELAXATIONS = (1.0, 0.75, 0.5, 0.25, 0.0)

# Small penalties cost most and seldom win, so the path goes down to each of these shares of the
# largest only while the least deviance lies among its last few.
_DEPTHS = (0.1, 0.04, 0.01, 0.0)
_LAST_FEW = 6

Rescreen = Callable[[Array], Array]
"""Screens the patients of a mask, and gives the genes that pass, for all patients."""


@dataclass(frozen=True)
class Tuning:
    """The path on all the patients, and the held-out deviance per patient along it."""

    penalties: Array
    weights: Array
    """Penalties by genes."""
    relaxations: Sequence[float]
    """The LASSO's share of a blend with its unpenalised refit: glmnet's gamma."""
    deviance: Array
    """Penalties by relaxations."""
    se: Array

    def best(self, rule: str) -> tuple[int, int]:
        """Give the best penalty's and relaxation's positions; of equals, the most penalised."""
        least = np.unravel_index(np.nanargmin(self.deviance), self.deviance.shape)
        limit = self.deviance[least] + (self.se[least] if rule == "1se" else 0)
        penalty, relaxation = np.argwhere(self.deviance <= limit)[0]
        return int(penalty), int(relaxation)


def tune(
    values: Array,
    follow_up: stats.FollowUp,
    fold: Array,
    alpha: float,
    relax: bool = False,
    rescreen: Rescreen | None = None,
) -> Tuning:
    """Cross-validate the path, as ``cv.glmnet`` with this ``foldid``.

    A fold's loss is the deviance of all patients less that of the others, both at the others'
    weights (Verweij and van Houwelingen 1993), which is defined even for a fold of one.
    With ``rescreen``, each fold's path starts from the genes that the others' screen passes.
    """
    grid = penalty_grid(values, follow_up, alpha)
    relaxations = RELAXATIONS if relax else RELAXATIONS[:1]
    folds, sizes = np.unique(fold, return_counts=True)
    for depth in _DEPTHS:
        penalties = grid[grid >= grid[0] * depth * (1 - 1e-9)]
        losses = np.empty((len(folds), len(penalties), len(relaxations)))
        for loss, others in zip(losses, np.not_equal.outer(folds, fold), strict=True):
            genes = rescreen(others) if rescreen else values
            loss[:] = _loss(genes, follow_up, others, alpha, penalties, relaxations)
        losses /= sizes[:, None, None]
        mean = np.average(losses, axis=0, weights=sizes)
        is_inside = np.nanargmin(mean) // len(relaxations) < len(penalties) - _LAST_FEW
        if is_inside or len(penalties) == PENALTIES:
            break
    variance = np.average((losses - mean) ** 2, axis=0, weights=sizes) / (len(folds) - 1)
    weights = path(values, follow_up, alpha, penalties)
    # As in glmnet, the curve ends where the path of all the patients has levelled off.
    end = 2 + np.flatnonzero(np.diff(weights, axis=0).any(axis=1)).max(initial=0)
    return Tuning(penalties[:end], weights[:end], relaxations, mean[:end], np.sqrt(variance[:end]))


def _loss(
    values: Array,
    follow_up: stats.FollowUp,
    others: Array,
    alpha: float,
    penalties: Array,
    relaxations: Sequence[float],
) -> Array:
    """Give one fold's loss, as penalties by relaxations. It is NaN where the refit is too large."""
    weights = path(values[:, others], follow_up[others], alpha, penalties)
    theirs = follow_up.without_strata()[others]
    active = weights.any(axis=0)
    values, weights = values[active], weights[:, active]
    predictors = (weights @ values)[:, None]
    if len(relaxations) > 1:
        share = np.array(relaxations[1:])[:, None]
        refitted = (_refits(theirs, values[:, others], weights) @ values)[:, None]
        predictors = np.hstack([predictors, share * predictors + (1 - share) * refitted])
    return held_out_deviance(follow_up, theirs, others, predictors)


def held_out_deviance(
    everyone: stats.FollowUp, theirs: stats.FollowUp, others: Array, predictors: Array
) -> Array:
    """Give the deviance of all patients less that of the ``others``; NaN for a NaN predictor."""
    fitted = ~np.isnan(predictors).any(axis=-1)
    loss = np.full(fitted.shape, np.nan)
    loss[fitted] = stats.breslow_deviance(everyone.without_strata(), predictors[fitted])
    loss[fitted] -= stats.breslow_deviance(theirs.without_strata(), predictors[fitted][:, others])
    return loss


def most_genes(follow_up: stats.FollowUp) -> int:
    """Give the size that an unpenalised model may have: one gene for every five events."""
    return max(1, follow_up.events // 5)


def _refits(follow_up: stats.FollowUp, values: Array, weights: Array) -> Array:
    """Fit the plain Cox model of each point's genes."""
    sets, position = np.unique(weights != 0, axis=0, return_inverse=True)
    refits = np.zeros(sets.shape)
    for refit, genes in zip(refits, sets, strict=True):
        if genes.sum() > most_genes(follow_up):
            refit[:] = np.nan
        elif genes.any():
            refit[genes] = stats.cox(follow_up, values[genes]).coef
    return refits[position.ravel()]
