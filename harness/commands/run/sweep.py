"""Every signature on every cohort: score, evaluate and compare within each, then pool."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from harness.commands.run.settings import SweepSettings
from harness.data.cohort import Cohort
from harness.errors import some_of
from harness.evaluation.cells import CellGrid, empty_cells
from harness.evaluation.flow import flow_table
from harness.evaluation.gene_overlaps import gene_overlap_table
from harness.evaluation.inputs import Inputs
from harness.evaluation.leaderboard import Leaderboard
from harness.evaluation.null import Null
from harness.evaluation.one_cohort import CohortResult, SweepPlan, evaluate_cohort, without_cells
from harness.evaluation.pools import find_pools, pooled_flags
from harness.evaluation.score_block import ScoreBlock
from harness.evaluation.tables import COMPARISONS, CORRELATIONS, GENES
from harness.parallel import in_parallel, release_memory, shared_map
from harness.progress import Progress
from harness.reasons import Reason
from harness.results.long_table import LongTable
from harness.results.provenance import describe_inputs, provenance
from harness.results.record import Record
from harness.results.table import Part, Table, frames_of
from harness.scoring.model import Model
from harness.settings.common import cores

RULES = 2
"""The edition of the rules for overlap, pools and ranks. A result without it has the first."""


def evaluate(
    inputs: Inputs, plan: SweepPlan, settings: SweepSettings, progress: Progress
) -> Record:
    """Score, evaluate and compare within each cohort; then pool across cohorts."""
    run, signatures = _describe(inputs, plan, settings), [model.signature for model in plan.models]
    # One BLAS thread: the cores are busy with cohorts, and sums then round alike everywhere.
    with threadpool_limits(1):
        found = _within_cohorts(inputs, plan, settings, progress)
        run["cohorts"] = {id_: run["cohorts"][id_] | own for id_, own in found.summaries.items()}
        progress("Pooling", 0, 1)
        pools = find_pools(run["cohorts"])
        pooled = Leaderboard(
            found.grid, signatures, found.scores, found.null, plan.settings
        ).tables(pools)
    _release_memory(plan)
    endpoints = [cohort.get("endpoint") for cohort in run["cohorts"].values()]
    compared = _compared(plan, inputs)
    run["notes"] += _notes_on_the_limit(run["cohorts"], compared, settings)
    tables = {
        "cells": found.grid.to_frame(endpoints, **pooled_flags(found.grid, pools, plan.metrics)),
        **{f"matrices/{metric}": found.grid.matrix(metric) for metric in plan.metric_names},
        **found.tables,
        **pooled,
        "flow": flow_table(run["cohorts"]),
        "gene_overlaps": gene_overlap_table(compared, plan.settings),
    }
    return Record(run, tables, {"scores": found.scores, "null": found.null}, inputs=inputs.files)


def _describe(inputs: Inputs, plan: SweepPlan, settings: SweepSettings) -> dict[str, Any]:
    """``run.json``, but for who is analysed in each cohort."""
    run = provenance("run", settings) | describe_inputs(inputs)
    run["rules"], run["reference"] = RULES, plan.settings.reference
    run["metrics"], described = plan.metric_names, run["signatures"]
    run["signatures"] = {model.id: described[model.id] for model in plan.models}
    run["adjusted_for"] = {model.id: described[model.id] for model in plan.adjusters}
    for id_, cohort in run["cohorts"].items():
        cohort["copies"] = inputs.overlaps.copies_of(id_)
    return run


def _compared(plan: SweepPlan, inputs: Inputs) -> Sequence[Model]:
    """Choose whose genes are compared. Other cancers' signatures must not use up the limit."""
    if plan.settings.reference or len(plan.models) <= plan.settings.all_pairs_up_to:
        return plan.models
    cancers = {spec.cancer for spec in inputs.specs}
    return [model for model in plan.models if any(map(model.signature.is_for, cancers))]


def _notes_on_the_limit(
    cohorts: dict[str, Any], compared: Sequence[Model], settings: SweepSettings
) -> list[str]:
    lacks, limit = [], settings.all_pairs_up_to
    if cut := [id_ for id_, cohort in cohorts.items() if not cohort.get("all_pairs", True)]:
        lacks.append(f"each is compared with the cohort's best only in {some_of(cut, 3)}")
    if len(compared) > limit and settings.reference is None:
        lacks.append("gene overlaps are not listed")
    advice = "Set reference=ID, or raise all_pairs_up_to."
    return [f"With over {limit} signatures, {', and '.join(lacks)}. {advice}"] if lacks else []


@dataclass(frozen=True)
class _WithinCohorts:
    grid: CellGrid
    summaries: dict[str, dict[str, Any]]
    tables: dict[str, pd.DataFrame]
    scores: LongTable
    null: LongTable


def _within_cohorts(
    inputs: Inputs, plan: SweepPlan, settings: SweepSettings, progress: Progress
) -> _WithinCohorts:
    ids = [spec.id for spec in inputs.specs]
    results = _each_cohort(inputs, plan, settings, progress)
    cells = empty_cells((len(ids), len(plan.models), len(plan.metrics)))
    coverage, summaries = np.empty(cells.shape[:2]), {}
    rows: list[tuple[Table, Part]] = []
    scores, null = LongTable.of(ScoreBlock, unique="score"), LongTable.of(Null, unique="c_index")
    for position, (id_, result) in enumerate(zip(ids, results, strict=True)):
        cells[position], coverage[position] = result.cells, result.coverage
        summaries[id_] = result.summary
        rows += result.rows
        if result.scores:
            scores.add(result.scores, hold=plan.is_small)
        if result.null:
            null.add(result.null)
    _release_memory(plan)
    overlap = [[inputs.overlaps.status(m.signature, id_) for m in plan.models] for id_ in ids]
    signatures = [model.id for model in plan.models]
    grid = CellGrid(ids, signatures, plan.metric_names, cells, coverage, np.array(overlap, object))
    tables = frames_of((GENES, COMPARISONS, CORRELATIONS), rows)
    del rows
    _release_memory(plan)
    return _WithinCohorts(grid, summaries, tables, scores, null)


def _each_cohort(
    inputs: Inputs, plan: SweepPlan, settings: SweepSettings, progress: Progress
) -> Iterator[CohortResult]:
    """Cohorts differ too much in size to share out evenly, so the cores also share their nulls."""
    cohorts, total = (inputs.release(spec.id) for spec in inputs.specs), len(inputs.specs)
    with shared_map(1 if settings.scheduler else cores(settings.jobs)) as map_tasks:
        work = partial(_evaluate_or_explain, plan=replace(plan, map_tasks=map_tasks))
        yield from in_parallel(
            work, cohorts, settings.jobs, progress, "Cohorts", settings.scheduler, total
        )


def _release_memory(plan: SweepPlan) -> None:
    if not plan.is_small:  # a small sweep would only pay to get the same pages again
        release_memory()


def _evaluate_or_explain(cohort: Cohort | Reason, plan: SweepPlan) -> CohortResult:
    if isinstance(cohort, Reason):
        return without_cells(plan, cohort)
    return evaluate_cohort(cohort, plan)
