"""Each gene by itself: fit it in each cohort, and pool the cohorts of a cancer and outcome."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from harness import stats
from harness.commands.scan import tables
from harness.commands.scan.genes import Genes, find_genes
from harness.commands.scan.one_cohort import AT_MINIMUM, ScannedCohort
from harness.commands.scan.result import ScanResult
from harness.commands.scan.settings import ScanSettings
from harness.errors import NothingToDo, some_of
from harness.evaluation.inputs import Inputs, gather
from harness.evaluation.metrics.base import LOG
from harness.evaluation.metrics.hazards import wald_interval
from harness.evaluation.one_cohort import SweepPlan
from harness.evaluation.pools import LEAST_COHORTS_TO_PREDICT, Pool, find_pools
from harness.evaluation.selection import select
from harness.evaluation.summary import describe_reason
from harness.evaluation.variables import require_variables
from harness.parallel import in_parallel
from harness.progress import Progress, silent
from harness.reasons import NotAnalysable, Reason
from harness.results.provenance import describe_inputs, provenance
from harness.results.record import Record
from harness.results.table import Rows, columns_of, frames_of, with_keys
from harness.stats.checks import Array

TOP_OF_ALL, TOP_OF_NAMED = 5, 20


def run_scan(settings: ScanSettings, progress: Progress = silent) -> ScanResult:
    """Load the cohorts, fit each gene in each, and pool them."""
    sweep = settings.of_sweep()
    selection = select(sweep).with_signatures(sweep.adjust)
    inputs = gather(selection, sweep, jobs=settings.jobs, progress=progress, needs_signature=False)
    if not inputs.failures:
        require_variables(inputs.cohorts.values(), inputs.models, sweep)
    run = provenance("scan", settings) | describe_inputs(inputs)
    cohorts = _choose_patients(inputs, SweepPlan([], sweep, inputs.models), run["cohorts"])
    genes = find_genes({id_: c.panel.expression for id_, c in cohorts.items()}, settings.genes)
    run["notes"] += genes.notes

    def fit(id_: str) -> Array:
        return cohorts[id_].fit(genes.rows[id_])

    found = in_parallel(fit, cohorts, settings.jobs, progress, "Cohorts")
    fits = dict(zip(cohorts, found, strict=True))
    top = settings.top
    if top is None:
        top = TOP_OF_NAMED if settings.genes else TOP_OF_ALL
    run["top"], pools = top, find_pools(run["cohorts"])
    rows = (row for pool in pools for row in _pool_rows(pool, cohorts, genes, fits, top))
    return ScanResult(Record(run, frames_of(tables.TABLES, rows), inputs=inputs.files))


def _choose_patients(
    inputs: Inputs, plan: SweepPlan, described: dict[str, dict[str, Any]]
) -> dict[str, ScannedCohort]:
    """Give the cohorts that can be analysed, and add to ``described`` who is, or why nobody."""
    cohorts = {}
    for id_, facts in described.items():
        try:
            cohort = inputs.release(id_)
            if isinstance(cohort, Reason):
                raise NotAnalysable(cohort)
            cohorts[id_] = ScannedCohort.of(cohort, plan)
            facts |= cohorts[id_].summary
        except NotAnalysable as error:
            facts |= {"n": 0, "events": 0} | describe_reason(error.reason)
    if cohorts:
        return cohorts
    if inputs.failures:
        raise next(iter(inputs.failures.values()))
    causes = some_of((f"{id_}: {facts['reason']}" for id_, facts in described.items()), 3)
    fix = "choose other cohorts, or change adjust, subset or endpoint"
    raise NothingToDo(f"no cohort can be scanned ({causes})", fix=fix)


def _pool_rows(
    pool: Pool,
    cohorts: Mapping[str, ScannedCohort],
    genes: Genes,
    all_fits: Mapping[str, Array],
    top: int,
) -> Rows:
    """Give every table's rows for one cancer and outcome. Arrays are genes × cohorts."""
    fits = [all_fits[id_] for id_ in pool.cohorts]
    log_hr, se, n, events = (
        np.column_stack([each[name] for each in fits]) for name in ("log_hr", "se", "n", "events")
    )
    kept = pool.without_repeats(~np.isnan(log_hr))
    tested = np.flatnonzero(kept.any(axis=1))
    z, pooled = _pool(np.where(kept, log_hr, np.nan)[tested], se[tested])
    pooled |= {"n": (n * kept).sum(axis=1)[tested], "events": (events * kept).sum(axis=1)[tested]}
    order = np.argsort(-np.abs(z), kind="stable")  # the smallest p-values may all round to 0
    names = {"cancer": pool.label, "outcome": pool.outcome, "gene": genes.names[tested[order]]}
    yield tables.SCAN, names | {name: column[order] for name, column in pooled.items()}

    in_pool = np.any([genes.rows[id_] >= 0 for id_ in pool.cohorts], axis=0)
    for id_, own, is_kept in zip(pool.cohorts, fits, kept.T, strict=True):
        cohort, rows = cohorts[id_], genes.rows[id_]
        columns = columns_of(own) | _ratios(own["log_hr"], own["se"])
        columns |= {"gene": genes.names, "pooled": is_kept}
        measured = {name: column[rows >= 0] for name, column in columns.items()}
        yield tables.BY_COHORT, measured | {"cohort": id_}
        counts = _counts(measured, cohort.follow_up)
        yield tables.COUNTS, counts | {"cohort": id_, "not_measured": (in_pool & (rows < 0)).sum()}
        for gene in tested[order[:top]]:
            if is_kept[gene]:
                curves = ((tables.CURVES, steps) for steps in cohort.curves(rows[gene]))
                yield from with_keys(curves, cohort=id_, gene=genes.names[gene])


def _pool(log_hr: Array, se: Array) -> tuple[Array, dict[str, Array]]:
    """Give each gene's z, and its pooled columns. NaN marks a cohort that is not pooled."""
    fixed, random = stats.pool_fixed(log_hr, se), stats.pool_random(log_hr, se)
    cohorts = (~np.isnan(log_hr)).sum(axis=1)
    columns = _ratios(fixed.estimate, fixed.se) | {
        "cohorts": cohorts,
        "cohorts_agreeing": (log_hr * fixed.estimate[:, None] > 0).sum(axis=1),
        "fdr": stats.benjamini_hochberg(fixed.p),
        "i2": random.i2,
    }
    enough = cohorts >= LEAST_COHORTS_TO_PREDICT
    ratio, low, high = LOG.back(np.array([random.estimate, random.ci_low, random.ci_high]))
    for name, values in {"re_hr": ratio, "re_low": low, "re_high": high, "re_p": random.p}.items():
        columns[name] = np.where(enough, values, np.nan)
    return fixed.estimate / fixed.se, columns


def _ratios(log_hr: Array, se: Array) -> dict[str, Array]:
    columns = wald_interval(log_hr, se)
    return columns | {"hr": columns["estimate"], "p": stats.two_sided_p(log_hr / se)}


def _counts(measured: Mapping[str, Array], follow_up: stats.FollowUp) -> dict[str, int]:
    fitted = ~np.isnan(measured["log_hr"])
    at_minimum = sum(reason is AT_MINIMUM for reason in measured["reason"][~fitted])
    return {
        "n": follow_up.n,
        "events": follow_up.events,
        "fitted": fitted.sum(),
        "incomplete": (measured["n"][fitted] < follow_up.n).sum(),
        "at_minimum": at_minimum,
        "no_estimate": (~fitted).sum() - at_minimum,
    }
