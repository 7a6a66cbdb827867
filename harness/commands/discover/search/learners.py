"""Each learner of the search, tuned within the patients that it is given."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from harness import stats
from harness.commands.discover.settings import MIXTURES, Combinations
from harness.commands.discover.steps import lasso, selecting
from harness.commands.discover.steps.learning import Fitted, heaviest
from harness.commands.discover.steps.training import Training, assign_folds
from harness.reasons import NotAnalysable, Reason
from harness.stats.checks import Array
from harness.stats.learners import components, elastic_net, growing
from harness.stats.learners.coxboost import coxboost
from harness.stats.learners.elimination import Elimination
from harness.stats.learners.svm import ranking_svm
from harness.stats.learners.trees import LEAF

BOOSTING_STEPS = 500
STEPS_BETWEEN_TRIALS = 10
MOST_COMPONENTS = 5
THRESHOLDS = 20
# Of glmnet's 100 penalties, every other one in the range where the best can lie.
_NET_PENALTIES, _RIDGE_PENALTIES = slice(2, 62, 2), slice(40, 100, 2)

_Path = Callable[[stats.FollowUp, Array], Array]
"""Gives the weights at each tuning, from the simplest model on."""

NO_GENES = Reason("no_genes", "no gene does better than none")
NO_FINITE_FIT = Reason("no_finite_fit", "its Cox model has no finite fit on so few events")


class Learners:
    """Fits any learner to all the genes of ``data``. Every tuning uses the same inner folds."""

    def __init__(self, data: Training, step: Combinations, seed: list[int]) -> None:
        self._data, self._step, self._seed = data, step, seed
        self._follow_up, self._values = data.follow_up, data.scored

    def fit(self, learner: str) -> Fitted:
        """Give the model, whose rows count these genes; or raise `NotAnalysable`."""
        if learner in ("forest", "boosting"):
            rng, trees = np.random.default_rng(self._seed), self._step.trees
            if learner == "boosting":
                return self._of_trees(self._boosting(rng, trees))
            return self._of_trees(growing.forest(self._follow_up, self._values, rng, trees))
        weights = self._weights(learner)
        if weights is None or not np.isfinite(weights).all():
            raise NotAnalysable(NO_FINITE_FIT)
        rows = heaviest(weights * self._values.std(axis=1))
        return Fitted(rows, weights=weights[rows]) if len(rows) else Fitted(reason=NO_GENES)

    def _weights(self, learner: str) -> Array | None:
        genes = len(self._values)
        match learner:
            case "forward":
                most = lasso.most_genes(self._follow_up)
                found = stats.stepwise(
                    self._follow_up, self._values, direction="forward", max_terms=most
                )
                return self._plain_cox(np.array(found.terms, np.intp))
            case "stepwise" | "backward":
                start, elimination = self._elimination
                rows = elimination.run(may_return=learner == "stepwise")
                return None if rows is None else self._plain_cox(start[rows])
            case "coxboost":
                return self._tuned(
                    lambda follow_up, values: coxboost(follow_up, values, BOOSTING_STEPS)[::2]
                )
            case "pls":
                most = min(genes, MOST_COMPONENTS)
                return self._tuned(partial(components.partial_least_squares, components=most))
            case "superpc":
                sizes = np.unique(np.linspace(min(2, genes), genes, THRESHOLDS).astype(int))
                return self._tuned(partial(components.supervised_components, sizes=sizes.tolist()))
            case "svm":
                return ranking_svm(self._follow_up, self._values)
        return self._tuned(self._net(MIXTURES[learner]))

    def _net(self, alpha: float) -> _Path:
        grid = elastic_net.penalty_grid(self._values, self._follow_up, alpha)
        penalties = grid[_NET_PENALTIES if alpha else _RIDGE_PENALTIES]

        def path(follow_up: stats.FollowUp, values: Array) -> Array:
            weights = elastic_net.path(values, follow_up, alpha, penalties)
            return np.vstack([np.zeros(len(values)), weights])

        return path

    @cached_property
    def _elimination(self) -> tuple[Array, Elimination]:
        """Start from the strongest genes, up to half the events: more seldom have a finite fit."""
        order = np.argsort(stats.cox_each(self._follow_up, self._values).p, kind="stable")
        rows = np.sort(order[: self._data.events // 2])
        return rows, Elimination(self._follow_up, self._values[rows])

    def _plain_cox(self, rows: Array) -> Array:
        weights = np.zeros(len(self._values))
        if len(rows):
            fitted = selecting.weigh(self._data.of_genes(rows), None)
            weights[rows] = np.nan if fitted is None else fitted
        return weights

    def _boosting(self, rng: np.random.Generator, trees: int) -> growing.Grown:
        starts = range(0, trees, STEPS_BETWEEN_TRIALS)

        def predictors(others: Training) -> Array:
            grown = growing.boosting(others.follow_up, others.scored, rng, trees).trees
            parts = (grown.part(start, start + STEPS_BETWEEN_TRIALS) for start in starts)
            return np.cumsum([part.predict(self._values) for part in parts], axis=0)

        best = min(STEPS_BETWEEN_TRIALS * (1 + self._least_deviance(predictors)), trees)
        return growing.boosting(self._follow_up, self._values, rng, best)

    def _of_trees(self, grown: growing.Grown) -> Fitted:
        """Keep the genes that some tree tests, and sign their importance by their direction."""
        importance, scores = grown.importance(len(self._values)), grown.trees.predict(self._values)
        if not len(rows := heaviest(importance)):
            return Fitted(reason=NO_GENES)
        position = np.full(len(importance) + 1, LEAF)  # the last entry serves the leaves
        position[rows] = np.arange(len(rows))
        trees = replace(grown.trees, gene=position[grown.trees.gene])
        signed = np.copysign(importance, self._values @ (scores - scores.mean()))[rows]
        return Fitted(rows, predictor=trees.predict, trees=trees, importance=signed)

    def _tuned(self, path: _Path) -> Array:
        best = self._least_deviance(lambda some: path(some.follow_up, some.scored) @ self._values)
        return path(self._follow_up, self._values)[best]

    def _least_deviance(self, predictors: Callable[[Training], Array]) -> int:
        """Find the best tuning. ``predictors`` learns from some patients, and scores them all."""
        losses = [
            lasso.held_out_deviance(self._follow_up, others.follow_up, mask, predictors(others))
            for mask, others in self._folds
        ]
        total = np.sum(losses, axis=0)
        if np.isnan(total).all():
            raise NotAnalysable(NO_FINITE_FIT)
        return int(np.nanargmin(total))

    @cached_property
    def _folds(self) -> list[tuple[Array, Training]]:
        fold = assign_folds(self._data, self._step.folds, np.random.default_rng(self._seed))
        masks = np.not_equal.outer(np.unique(fold), fold)
        return [(mask, self._data.of_patients(mask)) for mask in masks]
