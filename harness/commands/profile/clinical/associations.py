"""The covariates by risk group, and the score by each covariate. Tests have R's defaults."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from harness.commands.profile import tables
from harness.commands.profile.clinical.cohort import ScoredCohort
from harness.commands.profile.clinical.variables import as_levels, is_continuous
from harness.data.clinical.covariates import Covariate
from harness.reasons import Reason
from harness.results.table import Rows
from harness.stats import classical
from harness.stats.checks import Array

EVERYONE, UNKNOWN = "all", "(unknown)"
_LEAST_EXPECTED = 5
_NO_TEST = Reason("no_test", "too few patients, or values that do not vary")


def characteristics(cohort: ScoredCohort) -> Rows:
    """Give a paper's first table. Shares are of the patients whose value is known."""
    groups = cohort.group_masks
    for variable in cohort.covariates:
        continuous, has_value = is_continuous(variable), variable.known
        shown = variable if continuous else as_levels(variable)
        for group, members in ({EVERYONE: np.ones_like(has_value)} | groups).items():
            key = {"variable": variable.name, "group": group}
            if continuous:
                row = _summary(variable.values[members & has_value])
            else:
                counts = _counts(shown, members)
                shares = counts / (counts.sum() or np.nan)
                row = {"level": shown.levels, "n": counts, "share": shares}
            yield tables.CHARACTERISTICS, key | row
            if not has_value.all():
                unknown = (members & ~has_value).sum()
                yield tables.CHARACTERISTICS, key | {"level": UNKNOWN, "n": unknown}
        if not groups:
            continue
        if continuous:
            tests = location_tests([variable.values[each & has_value] for each in groups.values()])
        else:
            tests = count_tests(np.array([_counts(shown, each) for each in groups.values()]))
        for test in tests:
            row = {"variable": variable.name, "caution": test.get("reason")}
            yield tables.CHARACTERISTIC_TESTS, row | test


def associations(cohort: ScoredCohort) -> Rows:
    """Compare the score between a covariate's levels, and correlate it with a continuous one."""
    for variable in cohort.covariates:
        key, score, has_value = {"variable": variable.name}, cohort.score.values, variable.known
        levels = as_levels(variable)
        samples = [score[levels.values == code] for code in range(len(levels.levels))]
        for level, sample in zip(levels.levels, samples, strict=True):
            yield tables.SCORE_BY_LEVEL, key | {"level": level} | _summary(sample)
        tests = location_tests(samples)
        if is_continuous(variable):
            x, y = variable.values[has_value], score[has_value]
            tests += _rows(pearson=classical.pearson(x, y), spearman=classical.spearman(x, y))
        for test in tests:
            yield tables.ASSOCIATIONS, key | {"n": has_value.sum()} | test


def _counts(variable: Covariate, patients: Array) -> Array:
    codes = variable.values[patients & variable.known].astype(int)
    return np.bincount(codes, minlength=len(variable.levels))


def _summary(values: Array) -> dict[str, Any]:
    if not len(values):
        return {}
    names = ("minimum", "q1", "median", "q3", "maximum")
    quartiles = dict(zip(names, np.quantile(values, np.linspace(0, 1, 5)), strict=True))
    sd = values.std(ddof=1) if len(values) > 1 else np.nan
    return {"n": len(values), "mean": values.mean(), "sd": sd} | quartiles


def count_tests(counts: Array) -> list[dict[str, Any]]:
    """Run ``chisq.test``; on a 2 × 2 table with Yates's correction, and ``fisher.test`` too."""
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return [{"test": "chi_square", "caution": Reason("no_test", "nothing to compare")}]
    (test,) = _rows(chi_square=classical.chi_square(counts))
    if classical.expected_counts(counts).min() < _LEAST_EXPECTED:
        test["caution"] = Reason("small_counts", f"an expected count is under {_LEAST_EXPECTED}")
    if counts.shape != (2, 2):
        return [test]
    return [test, {"test": "fisher", "p": classical.fisher(counts)}]


def location_tests(samples: Sequence[Array]) -> list[dict[str, Any]]:
    """Run ``t.test`` and ``wilcox.test`` on two samples, or ``aov`` and ``kruskal.test`` on more.

    A t or W statistic is for the first sample against the second. Empty samples do not count.
    """
    samples = [sample for sample in samples if len(sample)]
    if len(samples) < 2:
        return [{"test": "none", "reason": Reason("no_test", "all patients are at one level")}]
    if len(samples) > 2:
        return _rows(
            anova=classical.anova(samples), kruskal_wallis=classical.kruskal_wallis(samples)
        )
    return _rows(
        welch_t=classical.t_test(*samples, pooled=False),
        student_t=classical.t_test(*samples, pooled=True),
        wilcoxon=classical.rank_sum(*samples),
    )


def _rows(**tests: classical.Tested) -> list[dict[str, Any]]:
    return [
        {"test": name, **found._asdict()}
        if np.isfinite([found.statistic, found.p]).all()
        else {"test": name, "reason": _NO_TEST}
        for name, found in tests.items()
    ]
