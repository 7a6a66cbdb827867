"""The random-gene null: what a signature's weights and scorer reach with other genes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import ClassVar, NamedTuple

import numpy as np
import pyarrow as pa

from harness import stats
from harness.evaluation.metrics.random_genes import better_direction
from harness.evaluation.patients import Patients
from harness.evaluation.random_genes import GeneRings
from harness.evaluation.score_block import ScoreBlock
from harness.parallel import Map
from harness.reasons import NotAnalysable, Reason
from harness.results.long_table import TEXT, codes, repeated
from harness.scoring.matching import Matched
from harness.scoring.panel import Panel
from harness.scoring.scores import score_with, scored_together
from harness.stats.checks import Array

LEAST_GENES = 1000
_SCORES_AT_ONCE = 500_000
_GENES_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Null:
    """Harrell's C of each draw as it came, below 0.5 too: signatures × draws."""

    schema: ClassVar[pa.Schema] = pa.schema(
        {"signature": TEXT, "cohort": TEXT, "draw": pa.int32()}
        | {"c_index": pa.float64(), "flipped": pa.bool_()}
    )

    cohort: str
    signatures: list[str]
    c_index: Array

    def to_table(self) -> pa.Table:
        """The rows of ``null.parquet``. A random set has no direction, so gets its better one."""
        signature, draw = np.indices(self.c_index.shape, np.int32).reshape(2, -1)
        columns = [
            repeated(self.signatures, signature),
            repeated([self.cohort], np.zeros_like(draw)),
            draw,
            better_direction(self.c_index).ravel(),
            self.c_index.ravel() < 0.5,
        ]
        return pa.table(columns, schema=self.schema)

    @classmethod
    def from_table(cls, cohort: str, table: pa.Table) -> Null:
        signatures, _ = codes(table["signature"])
        better = table["c_index"].to_numpy()
        c_index = np.where(table["flipped"].to_numpy(), 1 - better, better)
        return cls(cohort, signatures, c_index.reshape(len(signatures), -1 if signatures else 0))


def _why_no_null(matched: Matched, panel: Panel) -> Reason | None:
    if matched.model.signature.form == "external":
        return Reason("no_null", "its scores are computed elsewhere, so no genes can be drawn")
    if not len(matched.rows):
        return Reason("no_null", "it has no genes to draw")
    if len(panel.matrix) < LEAST_GENES:
        return Reason("no_null", f"the cohort measures fewer than {LEAST_GENES:,} genes")
    assay = np.asarray(panel.expression.assay)
    if 2 * len(matched.model.weights) > np.bincount(assay)[assay[matched.rows]].min():
        return Reason("no_null", "the cohort measures too few other genes of its kind")
    return None


def random_c_indexes(
    matched: Sequence[Matched],
    panel: Panel,
    patients: Patients,
    block: ScoreBlock,
    *,
    draws: int,
    seed: int,
    map_tasks: Map,
) -> list[Array | Reason]:
    """Give each signature of ``block`` the C of every draw, or the reason why it has no null."""
    reasons = [_why_no_null(each, panel) for each in matched]
    c_index = np.full((len(matched), draws), np.nan)
    if all(reasons):
        return list(filter(None, reasons))
    drawer = _Drawer([m for m, why in zip(matched, reasons, strict=True) if not why], panel, seed)

    def fill(drawn: _Drawn, rows: list[int], mask: Array, some: range) -> None:
        chosen = [matched[row] for row in rows]
        try:
            scores = score_with(chosen, panel, drawer.rows(chosen, drawn, some))
        except NotAnalysable as error:
            reasons[rows[0]] = Reason(error.reason.code, f"on random genes {error}")
            return
        scores = patients.of_scored(scores.reshape(len(some) * len(rows), -1))
        scores = scores if mask.all() else scores[:, mask]
        found = stats.harrell_c_only(block.follow_up_of(mask), scores)
        c_index[rows, some.start : some.stop] = found.reshape(len(some), len(rows)).T

    # All weighted sums take a draw together, while its genes are in the processor's cache.
    groups = [
        (rows, mask)
        for batch, mask in block.by_patients()
        for rows in scored_together(matched, [row for row in batch if not reasons[row]])
    ]
    for many in _in_steps(range(draws), _GENES_AT_ONCE // drawer.size):
        drawn, tasks = drawer.draw(many), []
        for rows, mask in groups:
            terms = sum(len(matched[row].rows) for row in rows)
            step = _SCORES_AT_ONCE // max(len(rows) * len(panel.patients), terms)
            tasks += [partial(fill, drawn, rows, mask, some) for some in _in_steps(many, step)]
        list(map_tasks(call, tasks))
    return [reason or row for reason, row in zip(reasons, c_index, strict=True)]


def _in_steps(draws: range, step: int) -> list[range]:
    return [draws[at : at + max(step, 1)] for at in range(0, len(draws), max(step, 1))]


class _Drawn(NamedTuple):
    draws: range
    rows: Array
    """Of the matrix, as draws × every assay's places end to end."""


class _Drawer:
    """Puts a random gene of the same assay in the place of each measured gene."""

    def __init__(self, matched: Sequence[Matched], panel: Panel, seed: int) -> None:
        assay, genes = np.asarray(panel.expression.assay), panel.expression.genes
        slots = {each.model.id: _slots(each) for each in matched}
        sizes = np.zeros(assay.max() + 1, np.intp)
        for each in matched:
            np.maximum.at(sizes, assay[each.rows], slots[each.model.id] + 1)
        starts, self.size = sizes.cumsum() - sizes, int(sizes.sum())
        self._places = {m.model.id: starts[assay[m.rows]] + slots[m.model.id] for m in matched}
        self._assays = []
        for number in np.flatnonzero(sizes):
            members = np.flatnonzero(assay == number)
            rings = GeneRings([genes[row] for row in members.tolist()], seed)
            self._assays.append((members, rings, sizes[number]))

    def draw(self, draws: range) -> _Drawn:
        """Draw for all signatures at once: a smaller one takes the first of a larger's genes."""
        drawn = [members[rings.draw(draws, size)] for members, rings, size in self._assays]
        return _Drawn(draws, np.hstack(drawn))

    def rows(self, matched: Sequence[Matched], drawn: _Drawn, draws: range) -> Array:
        """Matrix rows, as draws × the signatures' measured genes end to end."""
        places = np.concatenate([self._places[each.model.id] for each in matched])
        first = draws.start - drawn.draws.start
        return drawn.rows[first : first + len(draws)].take(places, axis=1)


def _slots(matched: Matched) -> Array:
    """Each measured gene's place in a draw: the same in every cohort, whatever the YAML's order."""
    place = {gene: slot for slot, gene in enumerate(sorted(matched.model.weights))}
    return np.array([place[gene] for gene in matched.names], np.intp)
