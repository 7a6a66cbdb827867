"""Choose genes by the outcome: the methods of the steps ``screen``, ``select`` and ``prune``."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harness import stats
from harness.commands.discover.settings import (
    LEAVE_ONE_OUT,
    Comparator,
    Growing,
    Penalized,
    Screen,
    Significant,
    Step,
    StepwiseAic,
)
from harness.commands.discover.steps import lasso
from harness.commands.discover.steps.training import Training, assign_folds
from harness.stats.checks import Array
from harness.stats.learners.elastic_net import weights_at


@dataclass(frozen=True)
class Shrinkage:
    """A point of the penalised path, and its share of a blend with the plain Cox model."""

    alpha: float
    penalty: float
    share: float = 1.0


@dataclass(frozen=True)
class Choice:
    """The chosen rows. Without ``shrinkage`` their weights are a plain Cox model's."""

    rows: Array
    shrinkage: Shrinkage | None = None
    tuning: lasso.Tuning | None = None


def screen(data: Training, step: Screen) -> dict[str, Array]:
    """Test each gene by itself. Each assay has its own patients, FDR and ``top``."""
    log_hr, se, p, fdr, patients = np.full((5, len(data.genes)), np.nan)
    passed = np.zeros(len(data.genes), bool)
    for rows in data.assays():
        part = data.of_genes(rows).complete()
        patients[rows] = part.n
        if not part.events:
            continue
        fits, sd = stats.cox_each(part.follow_up, part.values), part.values.std(axis=1, ddof=1)
        log_hr[rows], se[rows] = fits.log_hr * sd, fits.se * sd
        p[rows] = fits.p if step.method == "cox" else stats.logrank(part.follow_up, _high(part)).p
        fdr[rows] = stats.benjamini_hochberg(p[rows])
        strongest = rows[np.argsort(p[rows], kind="stable")[: step.top]]
        passed[strongest] = (fdr if step.adjust else p)[strongest] < step.p
    labels = {"gene": data.genes, "assay": data.assay, "n": patients}
    return labels | {"log_hr_sd": log_hr, "se": se, "p": p, "fdr": fdr, "passed": passed}


def _high(data: Training) -> Array:
    """Mark the values that are above the median of their gene in their cohort."""
    high = np.empty(data.values.shape, bool)
    for id_ in np.unique(data.cohort):
        high[:, data.cohort == id_] = stats.above_median(data.values[:, data.cohort == id_])
    return high


class Selector:
    """Runs any method on a ``pool`` of the candidates. Methods that need one path share it."""

    def __init__(self, candidates: Training, pool: Array, screen: Step, seed: list[int]) -> None:
        self.pool, self.data = pool, candidates.of_genes(pool).complete()
        self._candidates, self._seed = candidates, seed
        self._screen = screen if isinstance(screen, Screen) else None
        self._tunings: dict[tuple[float, int | str, bool, bool], lasso.Tuning] = {}

    def choose(self, step: Step) -> Choice:
        """Choose the step's genes, or every gene if it is left out."""
        if self.data.events < 2:
            return Choice(np.arange(0))
        if isinstance(step, Penalized):
            return self._penalized(step)
        if isinstance(step, StepwiseAic):
            return Choice(self._stepwise(step))
        if isinstance(step, Growing):
            return Choice(self._in_order_of_z(step))
        if isinstance(step, Comparator):
            return Choice(self.ranking[: step.top])
        if isinstance(step, Significant):
            shortlist = self.ranking[: min(step.top, self.data.events // 2)]
            return Choice(shortlist[significant(self.data.of_genes(shortlist), step.p)])
        return Choice(np.arange(len(self.data.genes)))

    @cached_property
    def ranking(self) -> Array:
        """The rows, by the size of each gene's own Cox z."""
        fits = stats.cox_each(self.data.follow_up, self.data.values)
        return np.argsort(-np.abs(fits.log_hr / fits.se), kind="stable")

    def _penalized(self, step: Penalized) -> Choice:
        data, tuning = self.data, None
        if step.penalty is not None:
            shrinkage = Shrinkage(step.alpha, step.penalty)
            weights = weights_at(data.values, data.follow_up, step.alpha, step.penalty)
        else:
            tuning = self._tuning(step)
            point, relaxation = tuning.best(step.rule)
            penalty, share = float(tuning.penalties[point]), tuning.relaxations[relaxation]
            shrinkage = Shrinkage(step.alpha, penalty, share)
            weights = tuning.weights[point]
        return Choice(np.flatnonzero(weights), None if step.refit else shrinkage, tuning)

    def _tuning(self, step: Penalized) -> lasso.Tuning:
        data, key = self.data, (step.alpha, step.folds, step.relax, step.rescreen)
        if key not in self._tunings:
            folds = data.n if step.folds == LEAVE_ONE_OUT else int(step.folds)
            fold = assign_folds(data, folds, np.random.default_rng(self._seed))
            rescreen = self._rescreen if step.rescreen and self._screen else None
            self._tunings[key] = lasso.tune(
                data.values, data.follow_up, fold, step.alpha, step.relax, rescreen
            )
        return self._tunings[key]

    @cached_property
    def _eligible(self) -> Training:
        """The candidates of the pool's assays, in the patients who have the pool's genes."""
        data = self._candidates.of_patients(self._candidates.of_genes(self.pool).measured())
        eligible = np.isin(data.assay, self.data.assay) & ~np.isnan(data.values).any(axis=1)
        return data.of_genes(np.flatnonzero(eligible))

    def _rescreen(self, patients: Array) -> Array:
        assert self._screen
        passed = screen(self._eligible.of_patients(patients), self._screen)["passed"]
        return self._eligible.values[passed]

    def _stepwise(self, step: StepwiseAic) -> Array:
        shortlist = self.ranking[: step.top]
        found = stats.stepwise(
            self.data.follow_up,
            self.data.values[shortlist],
            direction="both" if step.direction == "both" else "forward",
            criterion="aic" if step.p is None else "p",
            p_enter=step.p or 0,
            p_remove=step.p or 0,
            max_terms=self._most_genes(step),
        )
        return shortlist[list(found.terms)]

    def _in_order_of_z(self, step: Growing) -> Array:
        shortlist = self.ranking[: min(step.top, self._most_genes(step))]
        loglik = stats.log_likelihood(self.data.follow_up, np.zeros(self.data.n))
        for size in range(len(shortlist)):
            larger = stats.cox(self.data.follow_up, self.data.values[shortlist[: size + 1]])
            # The AIC falls where a gene adds more than 1 to the log-likelihood.
            if larger.loglik <= loglik + 1 or larger.infinite.any():
                return shortlist[:size]
            loglik = np.array(larger.loglik)
        return shortlist

    def _most_genes(self, step: Growing) -> int:
        return step.max_genes or lasso.most_genes(self.data.follow_up)


def significant(data: Training, p: float) -> Array:
    """Mark the genes whose Wald p is below ``p`` in one Cox model of them all."""
    if len(data.genes) >= data.events:
        return np.zeros(len(data.genes), bool)
    return stats.cox(data.follow_up, data.values).p < p


def weigh(data: Training, shrinkage: Shrinkage | None) -> Array | None:
    """Fit the weights on the values that a sweep scores. Give None if they are not finite."""
    share, weights = shrinkage.share if shrinkage else 0.0, np.zeros(len(data.genes))
    if shrinkage and share:
        fitted = weights_at(data.scored, data.follow_up, shrinkage.alpha, shrinkage.penalty)
        weights += share * fitted
    if share < 1:
        if len(data.genes) >= data.events:
            return None
        plain = stats.cox(data.follow_up, data.scored)
        if plain.infinite.any():
            return None
        weights += (1 - share) * plain.working_coef
    return weights
