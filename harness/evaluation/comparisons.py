"""Paired tests between signatures within one cohort."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from harness import stats
from harness.evaluation.metrics.base import PairedMetric
from harness.evaluation.roles import OTHER_CANCER, ROLES
from harness.evaluation.score_block import ScoreBlock
from harness.reasons import Reason
from harness.settings.common import MetricSettings
from harness.stats.checks import Array

_NUMBERS = ("difference", "se", "z", "p")
_ALIKE = Reason("same_ranking", "the two rank the patients alike")
_NO_VARIANCE = Reason("zero_se", "the variance is not positive")


@dataclass(frozen=True)
class Pairs:
    """Rows of a block that are compared, a with b."""

    a: Array
    b: Array

    def by_patients(self, block: ScoreBlock) -> Iterator[tuple[Array, Array, Array, Pairs]]:
        """Pairs that share their patients: their positions, those patients, the rows in them.

        Last come the same pairs, as positions among those rows.
        """
        masks, number = block.patient_sets
        kind = number[self.a] * len(masks) + number[self.b]
        for each in pd.unique(kind):
            positions, (first, second) = np.flatnonzero(kind == each), divmod(each, len(masks))
            if (patients := masks[first] & masks[second]).sum() > 1:
                a, b = self.a[positions], self.b[positions]
                # A whole group's estimates are at hand, or will be needed.
                is_used = (number == first) & (first == second)
                is_used[a] = is_used[b] = True
                place = np.cumsum(is_used) - 1
                yield positions, patients, np.flatnonzero(is_used), Pairs(place[a], place[b])


@dataclass(frozen=True)
class Family:
    """Pairs whose p-values are corrected together, so that other roles' signatures change none."""

    positions: Array
    possible: int = 0
    """If one side was picked for being the best: the pairs that could have been tested instead."""

    def corrected(self, p: Array) -> Array:
        """Give these pairs' p-values by Holm's method or, after picking, by Bonferroni's."""
        own = p[self.positions]
        return np.minimum(own * self.possible, 1) if self.possible else stats.holm(own)


def choose_pairs(
    block: ScoreBlock, roles: Array, c_index: Array, settings: MetricSettings
) -> tuple[Pairs, list[Family]]:
    """The reference against the rest; else all pairs; past the limit, each against the best."""
    everyone, limit = np.arange(len(roles)), settings.all_pairs_up_to
    distance = np.array([ROLES.index(role) for role in roles], int)  # from the contest
    if settings.reference is not None:
        reference = everyone[[id_ == settings.reference for id_ in block.signatures]]
        others = np.setdiff1d(everyone, reference) if len(reference) else reference
        pairs = Pairs(np.repeat(reference, len(others)), others)
        return pairs, [Family(np.flatnonzero(distance[others] == d)) for d in range(len(ROLES))]
    # Other cancers' signatures must not push this one's over the limit.
    paired = everyone if len(everyone) <= limit else everyone[roles != OTHER_CANCER]
    if len(paired) > limit:
        paired = paired[:0]
    a, b = (paired[side] for side in np.triu_indices(len(paired), 1))
    farther = np.maximum(distance[a], distance[b])
    families = [Family(np.flatnonzero(farther == d)) for d in range(len(ROLES))]
    if len(rest := np.setdiff1d(everyone, paired)):
        field = everyone[distance == distance.min()]
        best = min(field, key=lambda row: (-np.nan_to_num(c_index[row]), block.signatures[row]))
        rest = rest[rest != best]
        for d in np.unique(distance[rest]):
            members = len(a) + np.flatnonzero(distance[rest] == d)
            within_field = len(field) * (len(field) - 1) // 2
            families.append(
                Family(members, within_field if d == distance.min() else len(field) * len(members))
            )
        a, b = np.append(a, rest), np.append(b, np.full(len(rest), best))
    return Pairs(a, b), families


def contrasts(
    block: ScoreBlock, pairs: Pairs, metrics: Sequence[PairedMetric], c_test: str
) -> dict[str, Array]:
    """Test a - b on the patients who have both scores. Each array is metrics × pairs."""
    shape = len(metrics), len(pairs.a)
    result = {name: np.full(shape, np.nan) for name in _NUMBERS}
    result |= {"n": np.zeros(shape, np.int64), "reason": np.empty(shape, object)}
    for positions, patients, rows, local in pairs.by_patients(block):
        batch = block.batch(rows, patients)
        for at, metric in enumerate(metrics):
            if metric.why_no_estimate(batch.follow_up):
                continue
            found = metric.differences(batch, local.a, local.b, c_test)
            untestable = metric.why_no_test(batch.follow_up)
            for name in _NUMBERS[:2] if untestable else _NUMBERS:
                result[name][at][positions] = getattr(found, name)
            result["n"][at][positions] = batch.follow_up.n
            reasons, has_no_p = result["reason"][at], np.isnan(found.p)
            reasons[positions[has_no_p]] = _NO_VARIANCE
            reasons[positions[has_no_p & (found.difference == 0)]] = _ALIKE
            if untestable:
                reasons[positions] = untestable
    return result


def comparison_columns(
    block: ScoreBlock,
    pairs: Pairs,
    families: Sequence[Family],
    metrics: Sequence[PairedMetric],
    coverage: Array,
    c_test: str,
) -> dict[str, Any]:
    """Give one cohort's part of ``comparisons.csv``, corrected within each metric and family."""
    found = contrasts(block, pairs, metrics, c_test)
    found["p_adjusted"] = np.full(found["p"].shape, np.nan)
    for family in (family for family in families if len(family.positions)):
        for p, adjusted in zip(found["p"], found["p_adjusted"], strict=True):
            adjusted[family.positions] = family.corrected(p)
    kept = ~np.isnan(found["difference"])
    tested = {name: each.ravel() if kept.all() else each[kept] for name, each in found.items()}
    metric, pair = np.nonzero(kept)
    ids, a, b = np.array(block.signatures, object), pairs.a[pair], pairs.b[pair]
    return {
        "metric": np.array([each.name for each in metrics], object)[metric],
        "a": ids[a],
        "b": ids[b],
        **tested,
        **difference_interval(tested),
        "coverage_a": coverage[a],
        "coverage_b": coverage[b],
    }


def difference_interval(tests: Any) -> dict[str, Array]:
    """Give the 95% interval of each difference that has a p-value."""
    half_width = np.where(np.isnan(tests["p"]), np.nan, stats.Z_95 * tests["se"])
    return {"ci_low": tests["difference"] - half_width, "ci_high": tests["difference"] + half_width}


def correlation_columns(block: ScoreBlock, pairs: Pairs) -> dict[str, Any]:
    """Give one cohort's part of ``correlations.csv``: how alike the compared scores are."""
    found, n = np.full((2, len(pairs.a)), np.nan), np.zeros(len(pairs.a), np.int64)
    for positions, patients, rows, local in pairs.by_patients(block):
        batch, n[positions] = block.batch(rows, patients), patients.sum()
        a, firsts = pd.factorize(local.a)
        b, seconds = pd.factorize(local.b)
        for kind, values in enumerate((batch.scores, batch.ranked.midranks())):
            z = stats.standardize(values)
            z[~z.any(axis=1)] = np.nan
            found[kind, positions] = (z[firsts] @ z[seconds].T)[a, b] / (z.shape[1] - 1)
    ids = np.array(block.signatures, object)
    pearson, spearman = found.clip(-1, 1)
    columns = {
        "a": ids[pairs.a],
        "b": ids[pairs.b],
        "pearson": pearson,
        "spearman": spearman,
        "n": n,
    }
    return {name: values[~np.isnan(pearson)] for name, values in columns.items()}
