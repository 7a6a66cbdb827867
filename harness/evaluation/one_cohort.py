"""Everything that is computed within one cohort: score, draw the null, evaluate, compare."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from harness.data.clinical.covariates import Covariate
from harness.data.cohort import Cohort
from harness.evaluation.adjustment import variables_to_adjust_for
from harness.evaluation.arms import arms_of, describe_arms
from harness.evaluation.cells import empty_cells
from harness.evaluation.comparisons import choose_pairs, comparison_columns, correlation_columns
from harness.evaluation.metrics import metrics_for
from harness.evaluation.metrics.base import Metric, PairedMetric
from harness.evaluation.null import Null, random_c_indexes
from harness.evaluation.patients import MOST_LEVELS_TO_ADJUST_FOR, Patients, has_competing_risks
from harness.evaluation.roles import OTHER_CANCER, roles_of
from harness.evaluation.score_block import ScoreBlock, usable_scores
from harness.evaluation.summary import describe_adjustment, describe_patients, describe_reason
from harness.evaluation.tables import COMPARISONS, CORRELATIONS, GENES
from harness.parallel import Map
from harness.reasons import NotAnalysable, Reason
from harness.results.table import Part, Table, with_keys
from harness.scoring.matching import Matched, gene_columns, not_recorded
from harness.scoring.model import Model
from harness.scoring.panel import Panel
from harness.scoring.scores import score
from harness.settings.common import MetricSettings
from harness.stats.checks import Array


@dataclass(frozen=True)
class SweepPlan:
    """What is the same for every cohort."""

    models: Sequence[Model]
    settings: MetricSettings
    adjusters: Sequence[Model] = ()
    """The signatures that ``adjust`` names."""
    competing: bool = False
    """Whether any cohort has competing risks."""
    is_small: bool = False
    """Whether all scores, with their ranks, can stay in memory until they are pooled."""
    map_tasks: Map = map
    """What runs the parts of a cohort's null."""

    @cached_property
    def metrics(self) -> list[Metric]:
        """The run's metrics, in the order of ``cells.csv``."""
        return metrics_for(self.settings, competing=self.competing)

    @cached_property
    def metric_names(self) -> list[str]:
        """Their names."""
        return [metric.name for metric in self.metrics]


@dataclass(frozen=True)
class CohortResult:
    """One cohort's share of every table."""

    cells: Array
    """Signatures × metrics."""
    coverage: Array
    summary: dict[str, Any]
    rows: list[tuple[Table, Part]] = field(default_factory=list)
    scores: ScoreBlock | None = None
    null: Null | None = None


def evaluate_cohort(cohort: Cohort, plan: SweepPlan) -> CohortResult:
    """Score every signature on one cohort, compute its cells, and test the signatures in pairs."""
    settings = plan.settings
    try:
        patients = Patients.choose(cohort, settings.endpoint, settings.subset, settings.strata)
    except NotAnalysable as error:
        return without_cells(plan, error.reason)
    panel = Panel(cohort, patients.scored)
    scores = score(plan.models, panel, settings.min_coverage)
    block, usable, reasons = usable_scores(cohort, patients, scores)
    matched = [scores.matched[row] for row in usable]
    random_c = _random_c(matched, panel, patients, block, plan)
    adjust = variables_to_adjust_for(settings.adjust, panel, patients, settings.strata)
    covariates = (
        adjust if isinstance(adjust, Reason) else covariate_rows(adjust, panel, patients, plan)
    )
    arms = arms_of(cohort, settings.treatment, patients.analysed) if settings.treatment else None
    competing = has_competing_risks(cohort.spec, patients.endpoint)
    found = _measure(block, matched, covariates, arms, random_c, plan, competing=competing)

    shape, follow_up = (len(plan.models), len(plan.metrics)), patients.follow_up
    cells = empty_cells(shape, n=follow_up.n, events=follow_up.events)
    cells["reason"] = np.array(reasons, object)[:, None]
    cells[usable] = found
    coverage = np.array([each.coverage for each in scores.matched])

    c_index = found["estimate"][:, plan.metric_names.index("c_index")]
    roles = roles_of((each.model.signature for each in matched), cohort.spec.cancer)
    pairs, families = choose_pairs(block, roles, c_index, settings)
    paired = [metric for metric in plan.metrics if isinstance(metric, PairedMetric)]
    tests = comparison_columns(block, pairs, families, paired, coverage[usable], settings.c_test)
    parts = [
        (GENES, gene_columns(scores.matched)),
        (COMPARISONS, tests),
        (CORRELATIONS, correlation_columns(block, pairs)),
    ]
    rows = list(with_keys(parts, cohort=cohort.id, endpoint=patients.endpoint))
    summary = describe_patients(cohort, patients) | describe_arms(arms)
    own = int((roles != OTHER_CANCER).sum())
    is_within_limit = len(roles) <= settings.all_pairs_up_to or 1 < own <= settings.all_pairs_up_to
    summary["all_pairs"] = settings.reference is not None or is_within_limit
    summary["adjusted_as"] = (
        {} if isinstance(adjust, Reason) else describe_adjustment(panel, adjust)
    )
    null = _null(block, random_c, c_index)
    block.forget()
    kept = block if plan.is_small else replace(block)  # a copy has no batches
    return CohortResult(cells, coverage, summary, rows, kept, null)


def without_cells(plan: SweepPlan, reason: Reason) -> CohortResult:
    """Give the result of a cohort that can't be analysed: every cell carries the reason."""
    cells = empty_cells((len(plan.models), len(plan.metrics)), reason=reason)
    summary = {"n": 0, "events": 0} | describe_reason(reason)
    return CohortResult(cells, np.full(len(plan.models), np.nan), summary)


def _measure(
    block: ScoreBlock,
    matched: Sequence[Matched],
    covariates: Array | Reason | None,
    arms: Covariate | Reason | None,
    random_c: Sequence[Array | Reason],
    plan: SweepPlan,
    *,
    competing: bool,
) -> Array:
    """Compute the cells of the block's signatures. Those with the same patients go together."""
    cells = empty_cells((len(matched), len(plan.metrics)))
    for rows, patients in block.by_patients():
        batch = block.batch(
            rows,
            patients,
            split=plan.settings.split,
            matched=[matched[row] for row in rows],
            covariates=covariates[:, patients]
            if isinstance(covariates, np.ndarray)
            else covariates,
            random_c=[random_c[row] for row in rows] if random_c else (),
            arms=replace(arms, values=arms.values[patients])
            if isinstance(arms, Covariate)
            else arms,
            has_competing_risks=competing,
        )
        for column, metric in enumerate(plan.metrics):
            cells[rows, column] = metric.cells(batch)
    return cells


def covariate_rows(
    names: Sequence[str], panel: Panel, patients: Patients, plan: SweepPlan
) -> Array | Reason | None:
    """Give the rows to adjust for, or why this cohort lacks them."""
    rows = []
    for name in names:
        found = _adjustment(name, panel, patients, plan)
        if isinstance(found, Reason):
            return Reason(found.code, f"can't adjust for {name}: {found}")
        rows.append(found)
    return np.vstack(rows) if rows else None


def _adjustment(name: str, panel: Panel, patients: Patients, plan: SweepPlan) -> Array | Reason:
    """A clinical column wins over a signature of the same name."""
    if (covariate := panel.covariate(name)) is not None:
        if reason := patients.why_too_many_levels(covariate, MOST_LEVELS_TO_ADJUST_FOR):
            return reason
        _, design = covariate.design()
        # A factor with one level has no indicator, but who lacks it is still left out.
        return (design if len(design) else covariate.values[None])[:, patients.analysed]
    for model in plan.adjusters:
        if model.id == name:
            scores = score([model], panel, plan.settings.min_coverage)
            return scores.reasons[0] or patients.of_scored(scores.values)
    return not_recorded(name)


def _random_c(
    matched: Sequence[Matched], panel: Panel, patients: Patients, block: ScoreBlock, plan: SweepPlan
) -> list[Array | Reason]:
    draws, seed = plan.settings.random_sets, plan.settings.seed
    if not draws:
        return []
    return random_c_indexes(
        matched, panel, patients, block, draws=draws, seed=seed, map_tasks=plan.map_tasks
    )


def _null(block: ScoreBlock, random_c: Sequence[Array | Reason], c_index: Array) -> Null | None:
    drawn = {
        block.signatures[row]: draws
        for row, draws in enumerate(random_c)
        if isinstance(draws, np.ndarray) and not np.isnan(c_index[row])
    }
    return Null(block.cohort, list(drawn), np.array(list(drawn.values()))) if drawn else None
