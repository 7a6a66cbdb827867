"""ROC curves at each horizon and the AUC over time, of the score and of each covariate."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from harness import stats
from harness.commands.profile import tables
from harness.commands.profile.clinical.cohort import ScoredCohort
from harness.evaluation.batch import Batch
from harness.evaluation.metrics.discrimination import LEAST_CASES_AND_CONTROLS, Auc
from harness.reasons import Reason
from harness.results.table import Rows, columns_of
from harness.stats.checks import Array

TIMES = 24
_UNORDERED = Reason("unusable_levels", "its levels have no order")
_KM_HAS_NO_INTERVAL = Reason("no_interval", "no interval: the km method has none")
_KM_IGNORES_COMPETING = Reason(
    "competing_events", "the km method can't allow for competing events; use auc_method=ipcw"
)


def roc_tables(cohort: ScoredCohort) -> Rows:
    """Read each covariate as a sweep reads a clinical variable: higher means higher risk."""
    if cohort.settings.auc_method == "km" and cohort.follow_up.competing_events:
        yield tables.left_out("ROC", "everything", _KM_IGNORES_COMPETING)
        return
    times = sorted({*cohort.settings.horizons, *_times_with_intervals(cohort.follow_up)})
    for variable in (cohort.score, *cohort.covariates):
        if len(variable.distinct()) < 2:
            continue
        numbers, levels = variable.numbers(), variable.levels_present()
        if numbers is not None:
            is_covariate = variable is not cohort.score
            yield from _one_predictor(cohort, variable.name, numbers, times, compare=is_covariate)
        elif len(levels) == 2:
            # Either level could count as high, so a difference from this curve means nothing.
            name = f"{variable.name}: {variable.levels[levels[1]]}"
            yield from _one_predictor(cohort, name, variable.values, times, compare=False)
        else:
            yield tables.left_out("ROC", variable.name, _UNORDERED)


def _times_with_intervals(follow_up: stats.FollowUp) -> list[float]:
    """Take even steps through the span that has enough cases and controls."""
    least, event_times = LEAST_CASES_AND_CONTROLS, np.sort(follow_up.time[follow_up.event])
    if len(event_times) < least or follow_up.n < 2 * least:
        return []
    first, last = event_times[least - 1], np.sort(follow_up.time)[-least]
    steps = np.linspace(first, last, TIMES + 2)[1:-1]
    return [float(f"{time:.3g}") for time in steps] if first < last else []


def _one_predictor(
    cohort: ScoredCohort, name: str, values: Array, times: Sequence[float], *, compare: bool
) -> Rows:
    mask, method = ~np.isnan(values), cohort.settings.auc_method
    follow_up, values = cohort.follow_up[mask], values[mask]
    batch = Batch(follow_up, np.array([values, cohort.score.values[mask]] if compare else [values]))
    km_curves = stats.km_roc_curves(follow_up, values, times) if method == "km" else []
    for index, time in enumerate(times):
        cases, controls = follow_up.cases_and_controls(time)
        row = {"predictor": name, "horizon": time, "method": method}
        row |= {"n": follow_up.n, "cases": cases, "controls": controls}
        if method != "km":
            yield tables.AUC, row | _ipcw_auc(Auc(time), batch)
        elif reason := Auc(time).why_no_estimate(follow_up):
            yield tables.AUC, row | {"reason": reason}
        else:
            area = km_curves[index].area
            yield tables.AUC, row | {"estimate": area, "reason": _KM_HAS_NO_INTERVAL}
        if time in cohort.settings.horizons and cases and controls:
            curve = km_curves[index] if km_curves else stats.roc_curve(follow_up, values, time)
            yield tables.ROC, row | vars(curve)


def _ipcw_auc(auc: Auc, batch: Batch) -> dict[str, Any]:
    """Give the AUC of the batch's first row, and test any second row against it."""
    row = columns_of(auc.cells(batch)[0]) | {"p": np.nan}
    if len(batch) > 1 and not auc.why_no_test(batch.follow_up):
        contrast = stats.paired_differences(batch.shared(auc.estimate, key=auc), 1, 0)
        row |= {"difference": contrast.difference, "p": contrast.p}
    batch.forget()
    return row
