"""Read a table of scores that were computed elsewhere, and find a cohort's patients in it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from harness.catalog.signature import ScoreFile
from harness.data.clinical.missing_codes import codes_among
from harness.data.clinical.sample_ids import barcode_of, loose_id, rows_for
from harness.data.cohort import Cohort
from harness.data.fingerprints import FileDigests
from harness.data.readers.row_genes import is_total
from harness.data.tables.files import stated_encoding
from harness.data.tables.headers import (
    ROW_NAMES,
    column_key,
    column_like,
    counts_rows,
    find_column,
    id_columns,
    names_ids,
)
from harness.data.tables.reading import read_table
from harness.data.tables.values import (
    looks_like_date,
    looks_like_words,
    looks_numeric,
    says_missing,
    to_numbers,
)
from harness.errors import InputError, naming, some_of

_PLAIN_ID = re.compile(r"[a-z-]*\d{1,4}")


@dataclass(frozen=True)
class ScoreTable:
    """A table of text, with a column for each score or with the columns signature and score."""

    frame: pd.DataFrame
    sample: str
    """The column of ids."""

    @classmethod
    def of(cls, frame: pd.DataFrame, sample: str | None = None) -> ScoreTable:
        """Find the column of ids, unless it is named. Row numbers are no ids."""
        if frame.empty:
            raise InputError("it has no rows", fix="save the table again")
        if sample:
            return cls(frame, find_column(frame.columns, sample))
        columns = frame.drop(columns=["signature", "cohort"], errors="ignore").to_dict("list")
        if not (found := id_columns(columns)):
            fix = "add one, or name it with sample: scores are never joined by position"
            raise InputError("it has no column of sample ids", fix=fix)
        is_named = names_ids(found[0]) or found[0] == ROW_NAMES
        if not is_named and list(filter(looks_like_words, frame.columns)) == found[:1]:
            fix = "add a line that names the columns or, if this is one, name the ids with sample"
            raise InputError(f"it has no header: it starts {some_of(frame.columns, 3)}", fix=fix)
        return cls(frame, found[0])

    @classmethod
    def read(cls, path: Path, section: ScoreFile) -> ScoreTable:
        """Read a file once, however many signatures name it."""
        digest = FileDigests({}).of(path)
        return _read(path, digest, section.sheet, section.encoding, section.sample)

    @cached_property
    def _long(self) -> tuple[str, dict[str, pd.DataFrame]] | None:
        """The column of scores and each signature's rows, if a column says whose a row is."""
        signature, score = (column_like(self.frame, name) for name in ("signature", "score"))
        if not signature or not score:
            return None
        return score, {str(name): rows for name, rows in self.frame.groupby(signature, sort=False)}

    @property
    def names(self) -> list[str]:
        """The signatures that it lists, or else its columns of numbers, even if mistyped."""
        if self._long:
            return list(self._long[1])
        others = (self.sample, ROW_NAMES, column_like(self.frame, "cohort"))
        return [
            str(name)
            for name, fields in self.frame.items()
            if name not in others and not names_ids(str(name))
            if not (column_key(str(name)) in ("x", "index") and counts_rows(fields.tolist()))
            if 10 * sum(map(looks_numeric, fields)) > sum(map(looks_like_words, fields))
            if not any(map(looks_like_date, fields.iloc[:20]))  # 31.01.2024 looks numeric too
        ]

    @property
    def text_columns(self) -> list[str]:
        """The columns that may have been meant as scores, and hold no number."""
        others = {*self.names, ROW_NAMES, column_like(self.frame, "cohort")}
        return [] if self._long else [name for name in self.frame.columns if name not in others]

    def scores(self, name: str | None, signature: str = "") -> pd.DataFrame:
        """Give one score's rows, as cohort, sample and score. Each id occurs once in a cohort."""
        if name is None or (self._long and name == self._long[0] and name not in self.names):
            name = self.names[0] if len(self.names) == 1 else column_like(self.names, signature)
        if name is None:
            fix = f"name one with column: {some_of(self.names, 15)}"
            raise InputError(f"it holds {len(self.names)} scores", fix=fix)
        if self._long:
            rows, column = self._long[1][find_column(self.names, name)], self._long[0]
        else:
            rows, column = self.frame, find_column(self.frame.columns, name)
        cohort = column_like(rows, "cohort")
        ids = [code.text if (code := barcode_of(id_)) else id_ for id_ in rows[self.sample]]
        columns = {"cohort": rows[cohort] if cohort else "", "sample": ids}
        found = pd.DataFrame(columns | {"score": to_numbers(rows[column])}, rows.index)
        is_nobody = np.array([says_missing(id_) or is_total(id_) for id_ in ids])
        found = found[found["score"].notna() & ~is_nobody]
        fix = "give each patient a finite number, or NA"
        if found.empty:
            raise InputError(f"{name} is empty", fix=fix)
        if len(infinite := found.index[np.isinf(found["score"])]):
            raise InputError(f"{name} is infinite", place=f"{infinite.name} {infinite[0]}", fix=fix)
        if codes := codes_among(found["score"]):
            number = codes[0]
            raise InputError(
                f"in {name}, {number:g} is unlike the other scores, and seems to stand for none",
                fix=f"write NA, or a true {number:g} as {number + 0.01:.2f}",
            )
        return each_once(found, ["cohort", "sample"])


@lru_cache(maxsize=2)
def _read(
    path: Path, digest: str, sheet: str | None, encoding: str | None, sample: str | None
) -> ScoreTable:
    with naming(path), stated_encoding(encoding):
        return ScoreTable.of(read_table(path, sheet=sheet), sample)


def each_once(scores: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Drop repeated rows, and refuse an id with two different scores."""
    scores = scores.drop_duplicates([*keys, "score"])
    repeated = scores[scores.duplicated(keys, keep=False)]
    if repeated.empty:
        return scores
    own = repeated[repeated["sample"] == repeated["sample"].iloc[0]]
    shown = (f"{own.index.name} {at} has {score:g}" for at, score in own["score"].items())
    raise InputError(
        f"the scores of {own['sample'].iloc[0]} disagree: {some_of(shown)}",
        fix="keep one row for each sample, or add a column cohort if these are different patients",
    )


def rows_of_patients(cohort: Cohort, ids: list[str], are_patients: bool) -> np.ndarray:
    """Find each tumour's position among the ids, by its own id or its patient's; or else -1."""
    ours = [cohort.patients, cohort.samples] if are_patients else [cohort.samples, cohort.patients]
    for own in ours:
        found = zip(cohort.samples, rows_for(own, ids), strict=True)
        rows = [-1 if at is None or _is_other_tissue(id_, ids[at]) else at for id_, at in found]
        if max(rows) >= 0:
            break
    return np.array(rows)


def _is_other_tissue(tumour: str, scored: str) -> bool:
    """A patient's clinical row holds for all their samples, but a score does not."""
    ours, theirs = barcode_of(tumour), barcode_of(scored)
    if not theirs or theirs.code is None:
        return False
    if ours and ours.code is not None:
        return ours.code != theirs.code
    return theirs.is_normal or theirs.is_control


def are_plain(ids: list[str]) -> bool:
    """Say whether most ids are such as 7 or P12, which any cohort may use."""
    plain = (_PLAIN_ID.fullmatch(loose_id(id_)) and not barcode_of(id_) for id_ in ids)
    return sum(map(bool, plain)) * 2 > len(ids)
