"""Pool the cells within each cancer and outcome, rank the signatures, and test the ranking."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from harness import stats
from harness.catalog.signature import Signature
from harness.evaluation.cells import CellGrid
from harness.evaluation.comparisons import Pairs
from harness.evaluation.contest import MOST_CONTESTANTS_FOR_ALL_PAIRS, Contest
from harness.evaluation.head_to_head import HeadToHead, rows_in_block
from harness.evaluation.metrics import metrics_for
from harness.evaluation.metrics.base import PairedMetric
from harness.evaluation.metrics.discrimination import HarrellC
from harness.evaluation.metrics.random_genes import empirical_p
from harness.evaluation.null import Null
from harness.evaluation.overlap import SUSPECTED, TRAINING, UNKNOWN
from harness.evaluation.pools import LEAST_COHORTS_TO_PREDICT, Pool, PoolCells
from harness.evaluation.ranking import TwoWayModel, ranks
from harness.evaluation.roles import (
    CONTESTANT,
    OTHER_CANCER,
    PROLIFERATION,
    ROLES,
    YARDSTICK,
    roles_of,
)
from harness.evaluation.score_block import ScoreBlock
from harness.evaluation.tables import LEADERBOARD, YARDSTICKS
from harness.parallel import in_parallel
from harness.reasons import Reason, joined
from harness.results.long_table import LongTable
from harness.results.table import Rows, frames_of, with_keys
from harness.settings.common import MetricSettings
from harness.stats.checks import Array

_TRAINED = Reason("training_only", "not pooled: it was trained on these patients")
_SUSPECTED = Reason("suspected_only", "not pooled: it was probably trained on these TCGA patients")
_NO_INTERVAL = Reason("no_interval", "not pooled: no cell has an interval")
_OTHER_CANCER = Reason("other_cancer", "not ranked: it was made for another cancer")
_YARDSTICK = Reason("yardstick", "not ranked: a clinical variable is a yardstick")
_LITTLE_TESTED = Reason("little_tested", "not ranked: it was scored on under a third of the events")
_UNLINKED = Reason("unlinked", "not ranked: it shares no cohort with the ranked signatures")
_TOO_MANY = Reason(
    "too_many_contestants", f"no rank interval among over {MOST_CONTESTANTS_FOR_ALL_PAIRS:,}"
)
_FEW_COHORTS = Reason("few_cohorts", f"random effects need {LEAST_COHORTS_TO_PREDICT} cohorts")
_AS_LEADER = Reason("same_ranking", "it ranks patients exactly as the leader does")
_UNTESTED = Reason("no_test", "no cohort allows a test against the leader")
_NO_NULL = Reason("no_null", "no pooled cell has a random-gene null")


@dataclass(frozen=True)
class Leaderboard:
    """Builds ``leaderboard.csv`` and ``yardsticks.csv`` from the cells, the scores and the null.

    Who leads is known only once every cohort is done, and to keep each patient's influence until
    then would take too much memory. So the tests of the ranking start from the scores again.
    """

    grid: CellGrid
    signatures: Sequence[Signature]
    scores: LongTable
    null: LongTable
    settings: MetricSettings

    def tables(self, pools: Sequence[Pool]) -> dict[str, pd.DataFrame]:
        """Give the two tables, by name, with the rows of every pool."""
        rows = (
            part
            for pool in pools
            for part in with_keys(self._of_pool(pool), cancer=pool.label, outcome=pool.outcome)
        )
        return frames_of((LEADERBOARD, YARDSTICKS), rows)

    def _of_pool(self, pool: Pool) -> Rows:
        possible = metrics_for(self.settings, competing=True)
        metrics = [each for each in possible if each.scale and each.name in self.grid.metrics]
        metrics.sort(key=lambda metric: not isinstance(metric, PairedMetric))
        roles = roles_of(self.signatures, pool.cancer)
        c_index = PoolCells.of(self.grid, pool, HarrellC(self.settings.last_horizon))
        well_tested = c_index.has_a_third_of_the_events()
        boards, scored, contests, leads = {}, {}, list[Contest](), list[HeadToHead]()
        for metric in metrics:
            cells = c_index if metric.name == "c_index" else PoolCells.of(self.grid, pool, metric)
            rows = boards[metric.name] = self._pooled(cells, roles)
            scored[metric.name] = ~np.isnan(cells.cells["estimate"]).all(axis=1)
            model = _rank(rows, cells, well_tested)
            if isinstance(metric, PairedMetric):
                contests.append(Contest(cells, model))
                leads += self._against_leader(cells, rows)
        yardsticks = self._against_yardsticks(c_index, roles)

        self._measure(pool, contests, [*leads, yardsticks])
        standings = partial(Contest.columns, ids=self.grid.signatures, seed=self.settings.seed)
        found = in_parallel(standings, contests, self.settings.jobs)
        for contest, columns in zip(contests, found, strict=True):
            rows = boards[contest.metric.name]
            for name, values in columns.items():
                rows[name] = values
            if not contest.has_all_pairs:
                _explain(rows, rows["rank"] > 0, _TOO_MANY)
        for lead in leads:
            self._fill_differences(boards[lead.metric.name], lead)
        if self.settings.random_sets:
            self._compare_with_random(pool, c_index, boards["c_index"])

        for metric in metrics:
            rows = boards[metric.name][scored[metric.name]]
            yield LEADERBOARD, rows[np.lexsort((-metric.sign * rows["estimate"], rows["rank"]))]
        yield YARDSTICKS, self._yardstick_rows(yardsticks)

    def _pooled(self, cells: PoolCells, roles: Array) -> Array:
        """Give one row for each signature, with its pooled estimates."""
        pool, kept, count = cells.pool, cells.kept, cells.kept.sum(axis=1)
        rows = LEADERBOARD.empty(len(self.signatures))
        rows["cancer"], rows["outcome"], rows["role"] = pool.label, pool.outcome, roles
        rows["signature"], rows["metric"] = self.grid.signatures, cells.metric.name
        rows["cohorts"] = count
        rows["cohorts_unknown"] = (kept & (cells.overlap == UNKNOWN)).sum(axis=1)
        rows["cohorts_partial"] = (kept & (cells.coverage < 1)).sum(axis=1)
        rows["n"], rows["events"] = ((cells.cells[c] * kept).sum(axis=1) for c in ("n", "events"))
        ids = np.array(pool.cohorts, object)
        rows["pooled_cohorts"] = ["; ".join(ids[row]) or None for row in kept]
        columns = cells.mean(kept) | cells.random_effects() | cells.full_coverage_columns()
        for name, values in columns.items():
            rows[name] = values

        scored = ~np.isnan(cells.cells["estimate"])
        rows["cohorts_suspected"] = (scored & (cells.overlap == SUSPECTED)).sum(axis=1)
        trained = (scored & (cells.overlap == TRAINING)).any(axis=1)
        suspected = rows["cohorts_suspected"] > 0
        _explain(rows, (count == 0) & trained, _TRAINED)
        _explain(rows, (count == 0) & ~trained & suspected, _SUSPECTED)
        _explain(rows, (count == 0) & ~trained & ~suspected, _NO_INTERVAL)
        return rows

    def _against_leader(self, cells: PoolCells, rows: Array) -> Iterator[HeadToHead]:
        """Pair the leader or the reference, if there is one, with every signature."""
        if self.settings.reference is not None:
            # To beat a rival on what are probably its own training patients is telling.
            leader = self.grid.signatures.index(self.settings.reference)
            rivals = cells.has_interval & (cells.overlap != TRAINING)
        elif first := np.flatnonzero(rows["rank"] == 1).tolist():
            leader, rivals = min(first, key=lambda row: rows["signature"][row]), cells.usable
        else:
            return
        pairs = Pairs(np.full(len(rows), leader), np.arange(len(rows)))
        yield HeadToHead(cells, pairs, rivals & cells.usable[leader])

    def _against_yardsticks(self, cells: PoolCells, roles: Array) -> HeadToHead:
        """Pair each contestant, and the reference, with each yardstick and with proliferation."""
        ids = np.array(self.grid.signatures, object)
        yardsticks = np.flatnonzero((roles == YARDSTICK) | (ids == PROLIFERATION))
        tested = np.flatnonzero((roles == CONTESTANT) | (ids == self.settings.reference))
        pairs = Pairs(np.tile(tested, len(yardsticks)), np.repeat(yardsticks, len(tested)))
        return HeadToHead(cells, pairs, cells.usable[pairs.a] & cells.usable[pairs.b])

    def _measure(self, pool: Pool, contests: list[Contest], paired: list[HeadToHead]) -> None:
        """Go through the pool's stored scores once, for everything that needs the patients."""

        def within(column: int) -> list[tuple[Contest, tuple[Array, Array]]]:
            cohort, shares = pool.cohorts[column], []
            block = self.scores.block(ScoreBlock, cohort)
            rows = rows_in_block(block, self.grid.signatures)
            for contest in contests:
                if contest.needs(column):
                    shares.append((contest, contest.share_of(column, block, rows)))
                for pairs in paired:
                    if pairs.metric == contest.metric and pairs.needs(column):
                        pairs.measure(column, block, rows, self.settings.c_test)
                block.forget()
            return shares

        parts: list[Contest | HeadToHead] = [*contests, *paired]
        columns = [c for c in range(len(pool.cohorts)) if any(part.needs(c) for part in parts)]
        for shares in in_parallel(within, columns, self.settings.jobs):
            for contest, share in shares:
                contest.add(*share)

    def _fill_differences(self, rows: Array, lead: HeadToHead) -> None:
        pooled, leader = lead.pooled(), lead.pairs.a[0]
        rows["leader"] = rows["signature"][leader]
        rows["behind_leader"], rows["p_behind"] = pooled.estimate, pooled.p
        rows["behind_low"], rows["behind_high"] = pooled.ci_low, pooled.ci_high
        rows["behind_re_low"], rows["behind_re_high"] = pooled.random.ci_low, pooled.random.ci_high
        rows["behind_i2"] = pooled.random.i2
        rows["cohorts_compared"], rows["cohorts_ahead"] = pooled.cohorts, pooled.cohorts_ahead
        if self.settings.reference is None:
            rows["p_leader"] = rows["p_best"]
        else:
            rows["p_leader"] = _holm_within(pooled.p, [rows["role"] == role for role in ROLES])
        untested = (pooled.cohorts == 0) & (rows["cohorts"] > 0)
        rows["behind_leader"][leader] = 0 if untested[leader] else np.nan
        untested[leader] = False
        _explain(rows, (pooled.cohorts > 0) & np.isnan(pooled.p), _AS_LEADER)
        _explain(rows, untested, _UNTESTED)

    def _yardstick_rows(self, paired: HeadToHead) -> dict[str, Array]:
        pooled, (a, b) = paired.pooled(), (paired.pairs.a, paired.pairs.b)
        ids = np.array(self.grid.signatures, object)
        if self.settings.reference is None:  # any contestant might have come out ahead
            families = [b == yardstick for yardstick in np.unique(b)]
        else:
            is_reference = ids[a] == self.settings.reference
            families = [(b == yardstick) & ~is_reference for yardstick in np.unique(b)]
            families.append(is_reference)
        columns = {
            "signature": ids[a],
            "yardstick": ids[b],
            "difference": pooled.estimate,
            **{name: getattr(pooled, name) for name in ("ci_low", "ci_high", "p", "n")},
            "p_adjusted": _holm_within(pooled.p, families),
            "re_low": pooled.random.ci_low,
            "re_high": pooled.random.ci_high,
            "i2": pooled.random.i2,
            "cohorts": pooled.cohorts,
            "cohorts_ahead": pooled.cohorts_ahead,
        }
        return {name: values[pooled.cohorts > 0] for name, values in columns.items()}

    def _compare_with_random(self, pool: Pool, cells: PoolCells, rows: Array) -> None:
        """Pool each draw with the signature's own weights, then give it one direction."""
        sums = np.zeros((len(rows), self.settings.random_sets))
        own, total = np.zeros((2, len(rows)))
        for column, cohort in enumerate(pool.cohorts):
            null = self.null.block(Null, cohort)
            drawn = pd.Index(self.grid.signatures).get_indexer(null.signatures)
            if (kept := cells.kept[drawn, column]).any():
                drawn = drawn[kept]
                weight = cells.se[drawn, column] ** -2
                sums[drawn] += weight[:, None] * logit(null.c_index[kept].clip(1e-9, 1 - 1e-9))
                own[drawn] += weight * cells.y[drawn, column]
                total[drawn] += weight
                rows["cohorts_random"][drawn] += 1
        drawn = total > 0
        random = np.abs(sums[drawn]) / total[drawn, None]
        rows["p_random"][drawn] = empirical_p(own[drawn] / total[drawn], random)
        rows["random_estimate"][drawn] = expit(np.median(random, axis=1))
        _explain(rows, ~drawn & (rows["cohorts"] > 0), _NO_NULL)


def _rank(rows: Array, cells: PoolCells, well_tested: Array) -> TwoWayModel:
    """Fill in the ranks, and give the model that they follow."""
    competes, is_pooled = rows["role"] == CONTESTANT, rows["cohorts"] > 0
    eligible = (competes & well_tested)[:, None]
    model = TwoWayModel(cells.kept & eligible, cells.pool.events)
    complete = TwoWayModel(cells.kept_at_full_coverage & eligible, cells.pool.events)
    for each, rank, value in (
        (model, "rank", "fair_estimate"),
        (complete, "rank_full_coverage", "fair_full_coverage"),
    ):
        effects = each.effects(cells.y)
        rows[rank], rows[value] = ranks(cells.metric.sign * effects), cells.scale.back(effects)
    _explain(rows, is_pooled & (rows["role"] == OTHER_CANCER), _OTHER_CANCER)
    _explain(rows, is_pooled & (rows["role"] == YARDSTICK), _YARDSTICK)
    _explain(rows, is_pooled & competes & ~well_tested, _LITTLE_TESTED)
    _explain(rows, is_pooled & competes & well_tested & ~model.fitted, _UNLINKED)
    _explain(rows, is_pooled & (rows["cohorts"] < LEAST_COHORTS_TO_PREDICT), _FEW_COHORTS)
    return model


def _holm_within(p: Array, families: Sequence[Array]) -> Array:
    adjusted = np.full(len(p), np.nan)
    for members in families:
        adjusted[members] = stats.holm(p[members])
    return adjusted


def _explain(rows: Array, which: Array, reason: Reason) -> None:
    earlier = rows["reason"][which]
    extended = {old: joined(old, reason) for old in set(earlier)}
    rows["reason"][which] = [extended[old] for old in earlier]
