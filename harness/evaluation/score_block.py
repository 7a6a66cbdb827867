"""One cohort's scores, for the patients who are analysed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa

from harness import stats
from harness.data.cohort import Cohort
from harness.evaluation.batch import Batch
from harness.evaluation.metrics.base import NO_EVENTS
from harness.evaluation.patients import Patients
from harness.reasons import Reason
from harness.results.long_table import TEXT, codes, repeated
from harness.scoring.scores import Scores
from harness.stats.checks import Array

_NO_SCORE = Reason("no_score", "no patient has a score")
_CONSTANT = Reason("constant_score", "all patients have the same score")


@dataclass(frozen=True)
class ScoreBlock:
    """The usable scores: one row for each signature, with NaN where a patient has none."""

    schema: ClassVar[pa.Schema] = pa.schema(
        dict.fromkeys(("signature", "cohort", "sample"), TEXT)
        | {"score": pa.float64(), "time": pa.float64(), "event": pa.int8(), "stratum": TEXT}
        | {"cut": pa.bool_()}
    )

    cohort: str
    signatures: list[str]
    samples: list[str]
    values: Array
    follow_up: stats.FollowUp
    _follow_ups: dict[bytes, stats.FollowUp] = field(default_factory=dict, init=False, repr=False)
    _batches: dict[tuple[bytes, bytes], Batch] = field(default_factory=dict, init=False, repr=False)

    def follow_up_of(self, patients: Array) -> stats.FollowUp:
        """Give the follow-up of the patients in a mask, sorted once however often it is used."""
        if patients.all():
            return self.follow_up
        if (key := patients.tobytes()) not in self._follow_ups:
            self._follow_ups[key] = self.follow_up[patients]
        return self._follow_ups[key]

    def batch(self, rows: Array, patients: Array, **context: Any) -> Batch:
        """Give these scores as a `Batch`, so that paired tests reuse what the cells worked out."""
        if (key := (rows.tobytes(), patients.tobytes())) not in self._batches:
            follow_up, scores = self.follow_up_of(patients), self.part(rows, patients)
            self._batches[key] = Batch(follow_up, scores, **context)
        return self._batches[key]

    def forget(self) -> None:
        """Let go of the batches' estimates."""
        for batch in self._batches.values():
            batch.forget()

    @cached_property
    def patient_sets(self) -> tuple[Array, Array]:
        """The distinct masks of patients who have a score, and each signature's mask's number."""
        known, numbers = ~np.isnan(self.values), dict[bytes, int]()
        number = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in known], int)
        return known[np.unique(number, return_index=True)[1]], number

    def by_patients(self) -> Iterator[tuple[Array, Array]]:
        """Yield the rows that have scores for the same patients, with those patients' mask."""
        masks, number = self.patient_sets
        for position, patients in enumerate(masks):
            yield np.flatnonzero(number == position), patients

    def part(self, rows: Array, patients: Array) -> Array:
        """Give some rows of ``values``, to be read only, for the patients in a mask."""
        is_whole = np.array_equal(rows, np.arange(len(self.values)))
        values = self.values if is_whole else self.values[rows]
        return values if patients.all() else np.ascontiguousarray(values[:, patients])

    def to_table(self) -> pa.Table:
        """Give the rows of ``scores.parquet``."""
        known, strata = ~np.isnan(self.values), self.follow_up.strata
        signature, patient = np.indices(known.shape, np.int32)[:, known]
        labels = pa.nulls(len(self.samples), pa.string()) if strata is None else strata
        columns = [
            repeated(self.signatures, signature),
            repeated([self.cohort], np.zeros_like(signature)),
            repeated(self.samples, patient),
            self.values[known],
            self.follow_up.recorded_time[patient],
            self.follow_up.status[patient],
            pa.array(labels, pa.string()).dictionary_encode().take(patient),
            self.follow_up.cut[patient],
        ]
        return pa.table(columns, schema=self.schema)

    @classmethod
    def from_table(cls, cohort: str, table: pa.Table) -> ScoreBlock:
        """Make a matrix again of one cohort's rows of ``scores.parquet``."""
        signatures, signature = codes(table["signature"])
        samples, patient = codes(table["sample"])
        values = np.full((len(signatures), len(samples)), np.nan)
        values[signature, patient] = table["score"].to_numpy()
        row = np.zeros(len(samples), np.intp)
        row[patient] = np.arange(len(patient), dtype=np.int32)
        time, status, stratum = table.select(["time", "event", "stratum"]).take(row).columns
        strata = None if stratum.null_count else stratum.to_pylist()
        event, competing = status.to_numpy() == 1, status.to_numpy() == 2
        cut = table["cut"].take(row).to_numpy() if "cut" in table.column_names else None
        follow_up = stats.FollowUp(time.to_numpy(), event, strata, competing=competing, cut=cut)
        return cls(cohort, signatures, samples, values, follow_up)


def usable_scores(
    cohort: Cohort, patients: Patients, scores: Scores
) -> tuple[ScoreBlock, Array, list[Reason | None]]:
    """Give the scores that can be evaluated, their rows in ``scores``, and why the others can't."""
    values = patients.of_scored(scores.values)
    known = ~np.isnan(values)
    obstacles = np.full(len(values), None)
    obstacles[~known[:, patients.follow_up.event].any(axis=1)] = NO_EVENTS
    obstacles[~(np.fmax.reduce(values, axis=1) > np.fmin.reduce(values, axis=1))] = _CONSTANT
    obstacles[~known.any(axis=1)] = _NO_SCORE
    reasons = [own or obstacle for own, obstacle in zip(scores.reasons, obstacles, strict=True)]
    usable = np.flatnonzero([reason is None for reason in reasons])
    signatures = [scores.matched[row].model.id for row in usable]
    samples = np.array(cohort.samples, object)[patients.analysed].tolist()
    block = ScoreBlock(cohort.id, signatures, samples, values[usable], patients.follow_up)
    return block, usable, reasons
