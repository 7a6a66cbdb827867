"""The random-gene null: what a signature's weights and scorer reach with other genes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pyarrow as pa

from harness import stats
from harness.evaluation.metrics.random_genes import better_direction
from harness.evaluation.patients import Patients
from harness.evaluation.random_genes import GeneRings
from harness.evaluation.score_block import ScoreBlock
from harness.parallel import in_parallel
from harness.reasons import NotAnalysable, Reason
from harness.results.long_table import TEXT, codes, repeated
from harness.scoring.matching import Matched
from harness.scoring.panel import Panel
from harness.scoring.scores import score_with, scored_together
from harness.stats.checks import Array

LEAST_GENES = 1000
_SCORES_AT_ONCE = 500_000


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
    threads: int,
) -> list[Array | Reason]:
    """Give each signature of ``block`` the C of every draw, or the reason why it has no null."""
    reasons = [_why_no_null(each, panel) for each in matched]
    c_index = np.full((len(matched), draws), np.nan)
    drawer = _Drawer([m for m, why in zip(matched, reasons, strict=True) if not why], panel, seed)

    def fill(rows: list[int], mask: Array, some: range) -> None:
        chosen = [matched[row] for row in rows]
        try:
            scores = score_with(chosen, panel, drawer.rows(chosen, some))
        except NotAnalysable as error:
            reasons[rows[0]] = Reason(error.reason.code, f"on random genes {error}")
            return
        scores = patients.of_scored(scores.reshape(len(some) * len(rows), -1))
        scores = scores if mask.all() else scores[:, mask]
        found = stats.harrell_c_only(block.follow_up_of(mask), scores)
        c_index[rows, some.start : some.stop] = found.reshape(len(some), len(rows)).T

    tasks = []
    for batch, mask in block.by_patients():
        # All weighted sums take a draw together, while its genes are in the processor's cache.
        for rows in scored_together(matched, [row for row in batch if not reasons[row]]):
            terms = sum(len(matched[row].rows) for row in rows)
            step = max(1, _SCORES_AT_ONCE // max(len(rows) * len(panel.patients), terms))
            tasks += [(rows, mask, range(draws)[at : at + step]) for at in range(0, draws, step)]
    list(in_parallel(lambda task: fill(*task), tasks, threads))
    return [reason or row for reason, row in zip(reasons, c_index, strict=True)]


class _Drawer:
    """Puts a random gene of the same assay in the place of each measured gene."""

    def __init__(self, matched: Sequence[Matched], panel: Panel, seed: int) -> None:
        assay, genes = np.asarray(panel.expression.assay), panel.expression.genes
        self._terms = {each.model.id: (_slots(each), assay[each.rows]) for each in matched}
        self._rings = {}
        for number in {number for each in matched for number in np.unique(assay[each.rows])}:
            members = np.flatnonzero(assay == number)
            self._rings[number] = members, GeneRings([genes[row] for row in members.tolist()], seed)

    def rows(self, matched: Sequence[Matched], draws: range) -> Array:
        """Matrix rows, as draws × the signatures' measured genes end to end."""
        slots, assays = np.concatenate([self._terms[each.model.id] for each in matched], axis=1)
        rows = np.empty((len(draws), len(slots)), np.intp)
        for number, (members, rings) in self._rings.items():
            if (here := assays == number).any():
                drawn = members[rings.draw(draws, slots[here].max() + 1)]
                np.copyto(rows, drawn.take(slots, axis=1, mode="clip"), where=here)
        return rows


def _slots(matched: Matched) -> Array:
    """Each measured gene's place in a draw: the same in every cohort, whatever the YAML's order."""
    place = {gene: slot for slot, gene in enumerate(sorted(matched.model.weights))}
    return np.array([place[gene] for gene in matched.names], np.intp)
