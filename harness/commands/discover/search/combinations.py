"""One pass of the search: every learner on every selector's genes, in one set of patients."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from harness.commands.discover.search.learners import Learners
from harness.commands.discover.settings import Combinations, Screen
from harness.commands.discover.steps.learning import Combination, Fitted, Learned
from harness.commands.discover.steps.selecting import screen
from harness.commands.discover.steps.training import Training
from harness.reasons import NotAnalysable, Reason
from harness.stats.checks import Array

_FEWEST_EVENTS = 3  # the inner folds then leave two


def fit_combinations(
    data: Training, learned: Learned, step: Combinations, seed: list[int]
) -> dict[Combination, Fitted]:
    """Fit each combination. One that fails gives a model without genes, and with a reason."""

    @cache
    def learners_of(rows: tuple[int, ...]) -> Learners:
        if not rows:
            raise NotAnalysable(Reason("no_genes", "no gene passed the screen"))
        if (part := data.of_genes(np.array(rows)).complete()).events < _FEWEST_EVENTS:
            raise NotAnalysable(Reason("few_events", "too few patients had an event"))
        return Learners(part, step, seed)

    @cache  # once for a set of genes, whether as a selector or as a learner
    def fit(rows: tuple[int, ...], learner: str) -> Fitted:
        try:
            model = learners_of(rows).fit(learner)
        except NotAnalysable as error:
            return Fitted(reason=error.reason)
        except (ArithmeticError, ValueError) as error:  # numpy's
            return Fitted(reason=Reason("fit_failed", f"the fit failed: {error}"))
        return replace(model, rows=np.array(rows)[model.rows])

    shortlist, models = strongest(data, learned, step.top), {}
    for selector, learner in product(step.chosen_selectors, step.chosen_learners):
        kept = Fitted(shortlist) if selector == "none" else fit(tuple(shortlist), selector)
        if kept.reason:
            model = Fitted(reason=Reason("selector_failed", f"in the selector, {kept.reason}"))
        else:
            model = fit(tuple(np.sort(_kept_by(kept))), learner)
        models[selector, learner] = model
    return models


def strongest(data: Training, learned: Learned, top: int) -> Array:
    """Give the screened rows with the least p; without a screen, that of their own Cox models."""
    p = (learned.screen or screen(data, Screen(method="cox")))["p"]
    return np.sort(learned.screened[np.argsort(p[learned.screened], kind="stable")[:top]])


def _kept_by(model: Fitted) -> Array:
    """Give a selector's genes. A forest uses nearly all, and keeps the more important ones."""
    if model.importance is None:
        return model.rows
    importance = np.abs(model.importance)
    return model.rows[importance >= min(importance.mean(), importance.max())]
