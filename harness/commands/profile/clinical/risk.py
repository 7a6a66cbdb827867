"""The score and its genes against survival: the sweep's cell, the risk plot, and the curves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from harness import stats
from harness.commands.profile import tables
from harness.commands.profile.clinical.associations import count_tests
from harness.commands.profile.clinical.cohort import ScoredCohort
from harness.commands.profile.clinical.variables import HIGH, LOW, SCORE
from harness.data.clinical.covariates import Covariate
from harness.evaluation.batch import Batch
from harness.evaluation.cells import empty_cells
from harness.evaluation.gaps import by_patients, measured_values
from harness.evaluation.metrics import metric_named, metrics_for
from harness.evaluation.metrics.base import NO_EVENTS
from harness.evaluation.metrics.hazards import HrBetweenGroups, HrPerSd, LogRank
from harness.evaluation.pools import PoolCells, find_pools
from harness.reasons import Reason
from harness.results.table import Part, Rows, columns_of, with_keys
from harness.scoring.matching import gene_columns
from harness.scoring.panel import Panel
from harness.stats.checks import Array

HEAT_MAP_GENES = 50
# Finer than a page or a print can show. Past it, a column is the mean of neighbours in rank.
HEAT_MAP_COLUMNS = 600


def cells(cohort: ScoredCohort) -> Rows:
    """Compute each metric of the sweep that needs only the score and the follow-up."""
    settings, matched, competing = cohort.settings, cohort.matched, cohort.has_competing_risks
    batch = Batch(
        cohort.follow_up,
        cohort.score.values[None],
        settings.split,
        [matched],
        arms=cohort.arms,
        has_competing_risks=competing,
    )
    possible = metrics_for(settings, competing=competing)
    metrics = [metric for metric in possible if metric.needs not in ("adjust", "random_sets")]
    # In a profile, the test of proportional hazards follows the hazard ratio that it is about.
    metrics.sort(key=lambda metric: metric.name not in ("hr_sd", "ph_test"))
    key = {"endpoint": cohort.summary["endpoint"], "coverage": matched.coverage}
    for metric in metrics:
        yield tables.CELLS, key | {"metric": metric.name} | columns_of(metric.cells(batch))


def pooled_rows(cells: pd.DataFrame, cohorts: Mapping[str, Any]) -> Iterator[Part]:
    """Pool the cells by the sweep's rules, for each pool and metric with two cohorts or more."""
    for pool in find_pools(cohorts):
        for name, rows in cells.groupby("metric", sort=False):
            metric, rows = metric_named(str(name)), rows.set_index("cohort")
            if not (metric and metric.scale and set(pool.cohorts) <= set(rows.index)):
                continue
            own = rows.loc[pool.cohorts].to_records()[None]
            y, se = metric.scale.of_cells(own)
            found = PoolCells(pool, metric, metric.scale, own, y, se, own.coverage, own.overlap)
            if len(ids := list(compress(pool.cohorts, found.kept[0]))) > 1:
                row = {"cancer": pool.label, "outcome": pool.outcome, "metric": name}
                row |= {"cohorts": len(ids), "pooled_cohorts": "; ".join(ids)}
                row |= {size: own[size][found.kept].sum() for size in ("n", "events")}
                yield row | found.mean(found.kept) | found.random_effects()


def risk_groups(cohort: ScoredCohort) -> Rows:
    """List the patients in order of score, and give the curves of their groups."""
    columns = {"sample": cohort.samples, "score": cohort.score.values}
    columns |= {"time": cohort.follow_up.recorded_time, "event": cohort.follow_up.status}
    if isinstance(cohort.groups, Reason):
        yield tables.left_out("risk groups", "everything", cohort.groups)
    else:
        columns["group"] = np.array(cohort.groups.labels(), object)
        yield from group_curves(cohort, cohort.groups, "risk", SCORE)
    order = np.argsort(cohort.score.values, kind="stable")
    ranked = {name: values[order] for name, values in columns.items()}
    yield tables.PATIENTS, ranked | {"rank": np.arange(len(order)) + 1}


def genes(cohort: ScoredCohort) -> Rows:
    """Give each gene's hazard ratios; for the weightiest, median-split curves and the heat map."""
    matched = cohort.matched
    yield tables.GENES, gene_columns([matched])
    if not len(matched.rows):
        return
    # The heat map shows what went into the score; a gene's own figures leave its gaps out.
    panel = Panel(cohort.panel.cohort, cohort.sample_mask)
    values, measured = (
        panel.values(matched.rows).astype(float),
        measured_values(panel, matched.rows),
    )
    hazards = _gene_hazards(cohort.follow_up, measured)
    yield from with_keys(hazards, gene=list(matched.names), weight=matched.weights)
    effect = matched.weights * (1 if matched.model.signature.z_scored else values.std(axis=1))
    weightiest = np.argsort(-np.abs(effect), kind="stable")
    for row in np.sort(weightiest[: cohort.settings.gene_curves]):
        high, has_value = np.full(cohort.follow_up.n, np.nan), ~np.isnan(measured[row])
        if has_value.any():
            high[has_value] = stats.above_median(measured[row, has_value])
        halves = Covariate("expression", "ordered", high, (LOW, HIGH))
        yield from group_curves(cohort, halves, "gene", matched.names[row])
    shown = weightiest[:HEAT_MAP_GENES]
    shown = shown[np.argsort(-effect[shown], kind="stable")]
    yield from _heat_map(cohort, [matched.names[row] for row in shown], values[shown])


def _gene_hazards(follow_up: stats.FollowUp, values: Array) -> Rows:
    metrics = per_sd, halves, logrank = HrPerSd(), HrBetweenGroups(), LogRank()
    cells = {metric.name: empty_cells(len(values), reason=NO_EVENTS) for metric in metrics}
    for rows, patients in by_patients(~np.isnan(values)):
        for own in cells.values():
            own["n"][rows] = patients.sum()
        if follow_up.event[patients].any():
            batch = Batch(follow_up[patients], values[np.ix_(rows, patients)].astype(float))
            for metric in metrics:
                cells[metric.name][rows] = metric.cells(batch)
    for metric, p in ((per_sd, np.nan), (halves, cells[logrank.name]["p"])):
        found = columns_of(cells[metric.name]) | {"metric": metric.name, "logrank_p": p}
        fdr = stats.benjamini_hochberg(found["p"])
        yield tables.GENE_HAZARDS, found | {"hr": found["estimate"], "p_adjusted": fdr}


def _heat_map(cohort: ScoredCohort, names: list[str], values: Array) -> Rows:
    n = cohort.follow_up.n
    z = stats.standardize(values)[:, np.argsort(cohort.score.values, kind="stable")]
    edges = np.linspace(0, n, min(n, HEAT_MAP_COLUMNS) + 1).round().astype(int)
    means = np.add.reduceat(z, edges[:-1], axis=1) / np.diff(edges)
    ranks = {"rank_from": edges[:-1] + 1, "rank_to": edges[1:]}
    for name, row in zip(names, means, strict=True):
        yield tables.EXPRESSION, ranks | {"gene": name, "z": row}


def group_curves(
    cohort: ScoredCohort, groups: Covariate, panel: str, variable: str, level: str | None = None
) -> Rows:
    """Give one figure's curves, with their medians, event rates and tests."""
    competing = cohort.has_competing_risks
    figure, counts = {"panel": panel, "variable": variable, "level": level}, []
    for name, members in groups.masks_by_level().items():
        key = figure | {"group": name}
        if not members.any():
            yield tables.GROUPS, key
            continue
        follow_up = cohort.follow_up[members]
        curve = stats.event_free(follow_up, competing=competing)
        n, events = follow_up.n, follow_up.events
        counts.append([events, n - events])
        yield tables.CURVES, key | _with_incidence(vars(curve), competing) | {"time": curve.times}
        medians = {each: getattr(curve, each) for each in ("median", "median_low", "median_high")}
        yield tables.GROUPS, key | {"n": n, "events": events, "event_rate": events / n} | medians
        for horizon in cohort.settings.horizons:
            at = _with_incidence(survival_at(curve, horizon), competing)
            yield tables.GROUP_SURVIVAL, key | {"horizon": horizon} | at
    if not counts:
        return
    compared = cohort.follow_up[groups.known], groups.values[groups.known]
    tests = {"logrank": stats.logrank_groups(*compared)}
    if competing:
        tests["gray"] = stats.gray_groups(*compared)
    for name, test in tests.items():
        yield tables.GROUP_TESTS, figure | vars(test) | {"test": name, "statistic": test.chisq}
    if panel in ("risk", "points"):
        for row in count_tests(np.array(counts)):
            yield tables.GROUP_TESTS, figure | row


def _with_incidence(row: dict[str, Any], competing: bool) -> dict[str, Any]:
    return row | {"incidence": 1 - row.get("survival", np.nan)} if competing else row


def survival_at(curve: stats.KaplanMeier, horizon: float) -> dict[str, Any]:
    """Read survival and its band. A curve that ends in a censoring says nothing past its end."""
    at = curve.at(horizon)
    if not at.at_risk and curve.censored[-1]:
        return {"reason": Reason("no_controls", "no patient of the group is followed that long")}
    return vars(at)
