"""What the page holds of each cohort, so that a click on any cell can draw its curves.

Patients are in order of follow-up time and have no ids. A score is held as one code a patient:
four times its step in the order of the scores, plus 0, 1 or 2 for low risk, neither and high risk.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from harness import stats
from harness.commands.run.report.one_cell import BINS, groups_of, random_counts, scores_of
from harness.commands.run.report.view import Sweep
from harness.data.genes.symbols import ALIAS, PREVIOUS
from harness.evaluation.risk_groups import HIGH, LOW
from harness.figures.packing import pack
from harness.stats.checks import Array
from harness.stats.scores import midranks

# Up to so many scores in the page, so many steps. The first keeps every rank.
STEPS = ((1_500_000, 16_000), (9_000_000, 64), (15_000_000, 16))
MOST_GENES_A_CELL = 60


@dataclass(frozen=True)
class Detail:
    """How much of the scores fits in the page."""

    steps: int
    signatures: frozenset[str]
    """Those that have curves."""

    @classmethod
    def that_fits(cls, sweep: Sweep) -> Detail:
        patients = sweep.matrix("c_index", "n") * np.isfinite(sweep.matrix("c_index"))
        sizes = pd.Series(patients.sum(axis=1), sweep.signatures)
        total = sizes[sweep.order].cumsum()
        most, steps = next((step for step in STEPS if sizes.sum() <= step[0]), STEPS[-1])
        return cls(steps, frozenset(total.index[total <= most]))

    @property
    def is_exact(self) -> bool:
        return self.steps == STEPS[0][1]


def curve_data(sweep: Sweep, cohort: str, detail: Detail) -> dict[str, Any] | None:
    """Signatures with the same patients share one stretch of ``time``, ``event`` and ``weight``."""
    block = scores_of(sweep, cohort)
    if block is None or not detail.signatures.intersection(block.signatures):
        return None
    names: list[str] = []
    parts: dict[str, list[Array]] = {}
    patients_before = 0
    for rows, patients in block.by_patients():
        if not len(rows := rows[[block.signatures[row] in detail.signatures for row in rows]]):
            continue
        ids, scores = [block.signatures[row] for row in rows], block.part(rows, patients)
        follow_up = block.follow_up_of(patients).without_strata()
        order = follow_up.risk_sets.patient
        codes = _codes(scores, groups_of(sweep, cohort, ids, scores), detail.steps)
        found = {
            "first": np.full(len(ids), patients_before),
            "size": np.full(len(ids), follow_up.n),
            "codes": codes[:, order].ravel(),
            **_follow_up_columns(follow_up, order, sweep.settings["horizons"]),
        }
        for name, values in found.items():
            parts.setdefault(name, []).append(values)
        names += ids
        patients_before += follow_up.n
    columns = {name: np.concatenate(values) for name, values in parts.items()}
    return pack(columns | {"signature": np.array(names, object)})


def _follow_up_columns(follow_up: stats.FollowUp, order: Array, horizons: list[float]) -> Any:
    """``passed`` is the number of horizons before a patient's time, decided before any rounding."""
    passed = np.sum([~follow_up.reached(horizon) for horizon in horizons], axis=0)
    return {
        "time": follow_up.time[order],
        "event": follow_up.status[order].astype(np.uint8),
        "weight": 1 / follow_up.either_event.uncensored[order],
        "passed": passed[order],
    }


def _codes(scores: Array, groups: Array, steps: int) -> Array:
    positions = scores.shape[1] + 1
    step = (midranks(scores) * min(1, steps / positions)).astype(np.uint16)
    return 4 * step + (1 + (groups == HIGH) - (groups == LOW)).astype(np.uint16)


def random_data(sweep: Sweep, cohort: str) -> dict[str, Any]:
    """For each signature with a null, ``BINS`` counts."""
    signatures, counts = random_counts(sweep, cohort)
    held = pd.Index(signatures, dtype=object).isin(sweep.signatures)
    counts = counts[held].reshape(held.sum() * BINS)
    return pack({"signature": np.array(signatures, object)[held], "counts": counts})


def gene_data(sweep: Sweep) -> dict[str, dict[str, Any]]:
    """By cohort, the genes that were missing or went by another name; the heaviest of many."""
    genes = sweep.record.tables["genes"]
    found = genes["matched_as"].notna() & (genes["how"] != "constant")
    noted = ~found | genes["how"].isin([PREVIOUS, ALIAS])
    genes = genes.assign(found=found)[noted & genes["signature"].isin(sweep.signatures)]
    genes = genes.sort_values("weight", key=abs, ascending=False, kind="stable")
    alike = genes.groupby(["cohort", "signature", "found"], sort=False)
    genes = genes.assign(total=alike["gene"].transform("size"))
    genes = genes[alike.cumcount() < MOST_GENES_A_CELL].sort_values("signature", kind="stable")
    columns = ["signature", "gene", "matched_as", "how", "found", "total"]
    return {str(cohort): pack(rows[columns]) for cohort, rows in genes.groupby("cohort")}
