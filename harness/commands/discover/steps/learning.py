"""Every step that sees outcomes, as one function, so that cross-validation can repeat them all."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from harness.commands.discover.settings import DiscoverSettings, Forest, Prune, Screen, Step, Svm
from harness.commands.discover.steps import selecting
from harness.commands.discover.steps.lasso import Tuning
from harness.commands.discover.steps.selecting import Selector, Shrinkage, screen
from harness.commands.discover.steps.training import Training
from harness.reasons import Reason
from harness.stats.checks import Array
from harness.stats.learners import growing
from harness.stats.learners.svm import ranking_svm
from harness.stats.learners.trees import Trees

Combination = tuple[str, str]
"""A selector and a learner of the search."""
_NO_ROWS = np.arange(0)


@dataclass(frozen=True)
class Method:
    """A way from the screened genes to a model."""

    select: Step
    prune: Prune | None = None


@dataclass(frozen=True)
class Fitted:
    """One method's model. Its rows count the candidates; without any, it scores everyone alike."""

    rows: Array = field(default_factory=_NO_ROWS.copy)
    selected: Array = field(default_factory=_NO_ROWS.copy)
    """The rows before pruning."""
    pruned: Array = field(default_factory=_NO_ROWS.copy)
    """The rows before the final fit, in which a weight may be zero or not finite."""
    weights: Array | None = None
    predictor: Callable[[Array], Array] | None = None
    """Without weights, it scores each column of genes by patients."""
    shrinkage: Shrinkage | None = None
    paths: list[tuple[Array, Tuning]] = field(default_factory=list)
    """Each cross-validated path, with the rows that it was fitted on."""
    trees: Trees | None = None
    importance: Array | None = None
    """Each row's share of what the trees' splits gain; negative for a protective gene."""
    reason: Reason | None = None
    """Why a combination of the search has no model."""

    def score(self, data: Training) -> Array:
        """Give each patient's score, which is NaN for one who lacks a gene."""
        values, scores = data.scored[self.rows], np.zeros(data.n)
        if self.weights is not None:
            for weight, gene in zip(self.weights, values, strict=True):  # in a sweep's order
                scores += weight * gene
        elif self.predictor:
            measured = ~np.isnan(values).any(axis=0)
            scores[~measured] = np.nan
            if measured.any():
                scores[measured] = self.predictor(values[:, measured])
        return scores


@dataclass(frozen=True)
class Learned:
    """The screen and the models of one set of patients."""

    screen: dict[str, Array] | None
    screened: Array
    models: dict[str, Fitted]
    combinations: dict[Combination, Fitted] = field(default_factory=dict)


def learn(
    data: Training, methods: Mapping[str, Method], settings: DiscoverSettings, draw: int
) -> Learned:
    """Screen, select, prune and weigh. ``draw`` tells this call's random numbers from others'."""
    table, screened = None, np.arange(len(data.genes))
    if isinstance(settings.screen, Screen):
        table = screen(data, settings.screen)
        screened = np.flatnonzero(table["passed"])
    seed = [settings.seed, 2, draw]
    pools = [screened] if len(screened) else []
    if settings.combine.method == "apart":
        pools = [screened[rows] for rows in data.of_genes(screened).assays()]
    selectors = [Selector(data, pool, settings.screen, seed) for pool in pools]
    models = {name: _fit(data, selectors, method, seed) for name, method in methods.items()}
    return Learned(table, screened, models)


def _fit(data: Training, selectors: list[Selector], method: Method, seed: list[int]) -> Fitted:
    choices = [(each.pool, each.choose(method.select)) for each in selectors]
    selected = rows = np.concatenate([_NO_ROWS, *(pool[choice.rows] for pool, choice in choices)])
    if isinstance(step := method.select, Forest | Svm):
        if not len(rows) or (part := data.of_genes(rows).complete()).events < 2:
            return Fitted()
        if isinstance(step, Svm):
            return Fitted(rows, predictor=ranking_svm(part.follow_up, part.scored, step.cost).dot)
        rng, leaf = np.random.default_rng(seed), step.leaf or min(max(part.n // 10, 3), 15)
        grown = growing.forest(part.follow_up, part.scored, rng, step.trees, leaf)
        return Fitted(rows, predictor=grown.trees.predict)
    shrinkage = choices[0][1].shrinkage if len(choices) == 1 else None
    if method.prune and len(rows):
        kept = selecting.significant(data.of_genes(rows).complete(), method.prune.p)
        rows, shrinkage = rows[kept], None
    paths = [(pool, choice.tuning) for pool, choice in choices if choice.tuning]
    empty = Fitted(selected=selected, pruned=rows, shrinkage=shrinkage, paths=paths)
    weights = selecting.weigh(data.of_genes(rows).complete(), shrinkage) if len(rows) else None
    if weights is None:
        return empty
    order = heaviest(weights * np.nanstd(data.scored[rows], axis=1))
    return replace(empty, rows=rows[order], weights=weights[order])


def heaviest(weights: Array) -> Array:
    """List the rows that have a weight, the heaviest first."""
    return np.argsort(-np.abs(weights), kind="stable")[: np.count_nonzero(weights)]
