"""Choose the search's winner by the folds, and work out what it is worth."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from harness import stats
from harness.commands.discover import tables
from harness.commands.discover.steps import performance
from harness.commands.discover.steps.learning import Combination, Fitted, Learned
from harness.commands.discover.steps.performance import CrossValidated
from harness.commands.discover.steps.training import Training
from harness.results.table import Rows
from harness.stats.checks import Array
from harness.stats.learners import choice

METHOD = "search"


@dataclass(frozen=True)
class Winner:
    """The chosen combination, and the figures of all that could have been chosen."""

    contestants: list[Combination]
    standings: choice.Choice
    summary: dict[str, Any]
    """Its row of ``search_choice.csv``."""

    @property
    def combination(self) -> Combination:
        return self.contestants[self.standings.chosen]

    @property
    def quoted(self) -> dict[str, float]:
        """The cross-validated figures of ``performance.csv``, which allow for the choice."""
        c, low, high = (self.summary[name] for name in ("c_corrected", "low", "high"))
        figures = {"c": c, "se": (high - low) / (2 * stats.Z_95), "low": low, "high": high}
        return {f"{name}_cross_validated": value for name, value in figures.items()}

    @property
    def luck(self) -> float:
        """What being chosen adds to the winner's own cross-validated C."""
        return float(self.summary["c_winner"] - self.summary["c_corrected"])


def find_winner(data: Training, found: CrossValidated, seed: int) -> Winner | None:
    """Choose among the combinations that have a model, on the patients whom all of them score."""
    models = {key: model for key, model in found.whole.combinations.items() if not model.reason}
    if not models:
        return None
    keys, sizes = list(models), np.array([len(model.rows) for model in models.values()])
    folds = [[run.combinations[key] for run in found.runs] for key in keys]
    scores = np.stack([performance.out_of_fold(data, found.fold, own) for own in folds], axis=1)
    scores[:, :, np.isnan(scores).any(axis=(0, 1))] = np.nan
    parts = list(map(choice.HeldOut, performance.within_folds(data, found.fold), scores))
    picked = pick(parts, keys, sizes, np.random.default_rng([seed, 3]))
    return Winner(keys, picked[0], picked[1] | {"basis": "cross_validated"}) if picked else None


def pick(
    parts: list[choice.HeldOut], keys: list[Combination], sizes: Array, rng: np.random.Generator
) -> tuple[choice.Choice, dict[str, Any]] | None:
    """Choose, and set the highest C beside the corrected one, which is at most the chosen's own."""
    if (c := choice.mean_c(parts, np.arange(parts[0].follow_up.n))) is None:
        return None
    chosen = choice.choose(c, sizes)
    selector, learner = keys[int(chosen.c.argmax())]
    own = chosen.c[chosen.chosen]
    corrected, low, high = choice.corrected_c(parts, sizes, rng)
    corrected = np.minimum(corrected, own)
    return chosen, {
        "selector": selector,
        "learner": learner,
        "combinations": len(sizes),
        "c_highest": chosen.c.max(),
        "c_winner": own,
        "c_corrected": corrected,
        "low": np.minimum(low, corrected),
        "high": high,
        "luck": chosen.c.max() - corrected,
    }


def as_first_method(found: CrossValidated, winner: Winner | None) -> CrossValidated:
    """Put the winner before the other methods, in all patients and in each fold."""

    def with_winner(learned: Learned) -> Learned:
        model = learned.combinations[winner.combination] if winner else Fitted()
        return replace(learned, models={METHOD: model, **learned.models})

    return CrossValidated(with_winner(found.whole), found.fold, list(map(with_winner, found.runs)))


def describe_search(
    data: Training, test: Training | None, found: CrossValidated, winner: Winner | None
) -> Rows:
    """Give a row for each combination, and one for the choice."""
    for key, model in found.whole.combinations.items():
        row: dict[str, Any] = {"selector": key[0], "learner": key[1], "reason": model.reason}
        row |= performance.apparent(data, model) | performance.tested(test, model)
        row["empty_folds"] = sum(bool(run.combinations[key].reason) for run in found.runs)
        if winner and key in winner.contestants:
            at, standings = winner.contestants.index(key), winner.standings
            behind, se = standings.behind[at], standings.se_behind[at]
            row |= {"c_cross_validated": standings.c[at], "behind_best": behind, "se_behind": se}
            row |= {"near_best": behind <= se, "chosen": at == standings.chosen}
        yield tables.SEARCH, row
    if winner:
        yield tables.SEARCH_CHOICE, winner.summary
