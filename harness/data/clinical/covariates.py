"""Clinical variables as numbers, ordered levels or plain levels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from harness.data.tables.headers import column_key, column_like, field_key, find_column
from harness.data.tables.values import as_text, says_missing, to_numbers, value_key
from harness.errors import InputError, some_of

_OTHER_NAMES = {
    "age": "age_years age_y age_yr age_yrs age_in_years age_at_diagnosis age_at_diagnosis_years "
    "diagnosis_age age_at_initial_pathologic_diagnosis age_at_index age_at_surgery patient_age",
    "sex": "gender patient_sex patient_gender",
    "stage": "pathologic_stage pathological_stage path_stage pstage tumor_stage tumour_stage "
    "ajcc_stage ajcc_pathologic_stage ajcc_pathologic_tumor_stage clinical_stage figo_stage "
    "tnm_stage disease_stage",
    "grade": "tumor_grade tumour_grade histologic_grade histological_grade who_grade "
    "neoplasm_histologic_grade",
    "gleason": "gleason_score gleason_sum biopsy_gleason pathologic_gleason",
}
_ROMAN = ("0", "i", "ii", "iii", "iv", "v")
_STAGE = re.compile(
    r"(?:(?:figo |ajcc )?stage[ _:]*|y?[pc]?(?P<letter>[tnm]))?"
    r"(?P<rank>iv|i{1,3}|[0-4]|is)(?: ?[a-es]\d?|mic?)?(?: ?\(.*\))?"
)
_GRADE = re.compile(r"(?:(?:who )?(?:grade[ _:]*)?g?)(?P<rank>iv|v|i{1,3}|[0-5])[ab]?")
_GLEASON = re.compile(
    r"(?:(?:gleason|gs|score)[ :]*)*(?:(\d+) ?[=(:]? ?)??(?:([1-5]) ?\+ ?([1-5]).*)?"
)
_NOT_ASSESSED = re.compile(r"(stage |grade |g|y?[pc]?[tnm])?x|nd|not staged")
_GRADE_WORDS = {
    "low": 1, "well": 1, "intermediate": 2, "moderate": 2, "moderately": 2, "medium": 2,
    "high": 3, "poor": 3, "poorly": 3, "undifferentiated": 4,
}  # fmt: skip
_STAGE_WORDS = {"early": 1, "late": 3, "advanced": 3}
_SEXES = {"f": "female", "woman": "female", "m": "male", "man": "male"}
_NO_OR_YES = {
    **dict.fromkeys(["no", "n", "false", "low", "negative", "neg", "-", "absent", "n0"], 0),
    **dict.fromkeys(["yes", "y", "true", "high", "positive", "pos", "+", "present", "n+"], 1),
}
_NUMBER_WITH_WORDS = re.compile(r"[<>≥≤= ]*(\d+(?:\.\d+)?) ?(?:\+|[a-z][a-z .]*)?")
_MOSTLY = 0.8

Level = tuple[int, str]
"""A level's rank, and its label."""


@dataclass(frozen=True, eq=False)
class Covariate:
    """A clinical variable for each sample: numbers, or positions in ``levels``; NaN if unknown."""

    name: str
    kind: Literal["numeric", "ordered", "factor"]
    values: np.ndarray
    levels: tuple[str, ...] = ()
    ranks: tuple[int, ...] = ()
    """Each level's own number, the same in every cohort: stage III is 3, and yes is 1."""

    @property
    def known(self) -> np.ndarray:
        """A mask of the samples that have a value."""
        return ~np.isnan(self.values)

    def among(self, samples: np.ndarray) -> Covariate:
        """Give the variable for the samples in a mask, with all its levels."""
        return replace(self, values=self.values[samples])

    def only(self, samples: np.ndarray) -> Covariate:
        """Make the variable unknown outside a mask."""
        return replace(self, values=np.where(samples, self.values, np.nan))

    def distinct(self) -> np.ndarray:
        """List the values, or the codes of the levels, that some sample has."""
        return np.unique(self.values[self.known])

    def levels_present(self) -> list[int]:
        """List the codes of the levels that some sample has. A number has none."""
        return [] if self.kind == "numeric" else self.distinct().astype(int).tolist()

    def masks_by_level(self) -> dict[str, np.ndarray]:
        """Mark the samples at each level."""
        return {level: self.values == code for code, level in enumerate(self.levels)}

    def numbers(self) -> np.ndarray | None:
        """Give each sample's number or its level's rank; None if the levels have no ranks."""
        if self.kind == "numeric":
            return self.values
        positions = np.nan_to_num(self.values, nan=-1).astype(int)
        return np.append(self.ranks, np.nan)[positions] if self.ranks else None

    def labels(self) -> list[str | None]:
        """Give each sample's value as text, or None."""
        if self.kind == "numeric":
            return [as_text(value) or None for value in self.values.tolist()]
        return [None if np.isnan(code) else self.levels[int(code)] for code in self.values]

    def design(self) -> tuple[list[str], np.ndarray]:
        """Give the names and rows of a model: the numbers, or indicators of all later levels."""
        if self.kind == "numeric":
            return [self.name], self.values[None, :].copy()
        indicators = self.values == np.arange(1, len(self.levels))[:, None]
        names = [f"{self.name}: {level}" for level in self.levels[1:]]
        return names, np.where(np.isnan(self.values), np.nan, indicators)


def covariate_column(columns: Iterable[str], name: str, declared: Sequence[str] = ()) -> str | None:
    """Find the column of that name, or the only one with a usual other name for it.

    Of several, the one among the cohort's ``declared`` covariates is taken.
    """
    columns = list(columns)
    if column := column_like(columns, name):
        return column
    fitting = _under_other_names(columns, name)
    if len(fitting) > 1:
        fitting = [column for column in fitting if column_like(declared, column)]
    return fitting[0] if len(fitting) == 1 else None


def find_covariate(columns: Iterable[str], name: str, declared: Sequence[str]) -> str:
    """As `covariate_column`, but it is an error if no column, or more than one, fits."""
    columns = list(columns)
    if column := covariate_column(columns, name, declared):
        return column
    if fitting := _under_other_names(columns, name):
        raise InputError(
            f"several columns could be {name}: {some_of(fitting)}",
            fix=f"choose one in the cohort's YAML, as in 'columns: {{{name}: {fitting[0]}}}'",
        )
    return find_column(columns, name)


def _under_other_names(columns: Sequence[str], name: str) -> list[str]:
    names = _names_like(name)
    return [column for column in columns if field_key(column) in names]


def _names_like(name: str) -> set[str]:
    for usual, others in _OTHER_NAMES.items():
        names = {usual, *others.replace("_", "").split()}
        if column_key(name) == usual or (usual == "sex" and column_key(name) in names):
            return names
    return set()


def covariate_of(name: str, column: pd.Series) -> Covariate:
    """Interpret a clinical column. Its own name and ``name`` say whether it may be ordered."""
    entries = [as_text(entry) for entry in column.tolist()]
    keys = ["" if says_missing(entry) else value_key(entry) for entry in entries]
    title = f"{name} {column.name}"
    if ordering := ordering_of(title, keys):
        letter = re.search(r"(?:\b|_)p?([tnm])(?:[ _.]?stage|\b)", title.casefold())
        if letter and ordering is _stage:  # 2 in a column of T stages is T2, not II
            keys = [letter[1] + key if key[:1].isdigit() else key for key in keys]
        return _ordered(name, [ordering(key) for key in keys])
    values = _numbers(column, keys)
    if values is not None:
        size = np.abs(values)  # days to birth are negative
        in_days = column_key(name) == "age" and (size > 150).sum() > (size <= 150).sum()
        return Covariate(name, "numeric", size / 365.25 if in_days else values)
    if re.search("sex|gender", title.casefold()):
        entries = keys = [_SEXES.get(key, key) for key in keys]
    return _factor(name, entries, keys)


def ordering_of(title: str, keys: Sequence[str]) -> Callable[[str], Level | None] | None:
    """Find the way to rank these values, if they are stages, grades or Gleason scores."""
    known = [key for key in keys if key and not _NOT_ASSESSED.fullmatch(key)]
    title = title.casefold()
    for rank, in_name, in_entries in (
        (_gleason, "gleason", r"[1-5] ?\+ ?[1-5]"),
        (_stage, r"stag(e|ing)|figo|(\b|_)p?[tnm]\b", r"stage|y?[pc]?t[0-4]"),
        (_grade, "grad(e|ing)|differentiation", r"grade|g[1-4]"),
    ):
        if re.search(in_name, title) or all(re.match(in_entries, key) for key in set(known)):
            ranked = sum(count for key, count in Counter(known).items() if rank(key))
            if known and ranked >= _MOSTLY * len(known):
                return rank
    return None


def _rank_of(numeral: str) -> int:
    return int(numeral) if numeral.isdigit() else _ROMAN.index(numeral)


def _stage(key: str) -> Level | None:
    if (word := key.removesuffix(" stage")) in _STAGE_WORDS:
        return _STAGE_WORDS[word], word
    if not (found := _STAGE.fullmatch(key)):
        return None
    if found["rank"] == "is":  # Tis is in situ; stage IS is a substage of I
        return (0, "Tis") if found["letter"] else (1, "I")
    rank = _rank_of(found["rank"])
    return rank, f"{found['letter'].upper()}{rank}" if found["letter"] else _ROMAN[rank].upper()


def _grade(key: str) -> Level | None:
    if (word := re.sub(r"[ _-](grade|differentiated)$", "", key)) in _GRADE_WORDS:
        return _GRADE_WORDS[word], word
    found = _GRADE.fullmatch(key)
    return (rank := _rank_of(found["rank"]), f"G{rank}") if found else None


def _gleason(key: str) -> Level | None:
    found = _GLEASON.fullmatch(key)
    if not found or not (found[1] or found[2]):
        return None
    total = int(found[2]) + int(found[3]) if found[2] else int(found[1])
    return (total, str(total)) if 1 <= total <= 10 else None


def _ordered(name: str, levels: Sequence[Level | None]) -> Covariate:
    labels = dict(sorted({level for level in levels if level}, reverse=True))
    codes = {rank: code for code, rank in enumerate(sorted(labels))}
    values = np.array([codes[level[0]] if level else np.nan for level in levels], dtype=float)
    return Covariate(name, "ordered", values, tuple(labels[rank] for rank in codes), (*codes,))


def _numbers(column: pd.Series, keys: Sequence[str]) -> np.ndarray | None:
    """Read numbers, also where a few have words, as ages do: ">89", "58 years"."""
    keys = ["" if _NOT_ASSESSED.fullmatch(key) else key for key in keys]
    if "+" in keys:
        return None
    try:
        values = to_numbers(column.where(np.array(keys) != ""))
    except InputError:
        found = [_NUMBER_WITH_WORDS.fullmatch(key.removeprefix("-")) for key in keys]
        values = np.array([float(number[1]) if number else np.nan for number in found])
        values[[key.startswith("-") for key in keys]] *= -1
        known = values[~np.isnan(values)]
        if len(set(known)) <= 10 or len(known) < _MOSTLY * sum(map(bool, keys)):
            return None
    return np.where(np.isinf(values), np.nan, values)


def _factor(name: str, entries: Sequence[str], keys: Sequence[str]) -> Covariate:
    """Order levels alphabetically, or no before yes, each under its commonest spelling."""
    unknown = {key for key in keys if not key or (len(key) > 1 and _NOT_ASSESSED.fullmatch(key))}
    present = sorted(set(keys) - unknown)
    ranks = [_NO_OR_YES.get(key) for key in present]
    is_no_or_yes = ranks in ([0], [1], [0, 1], [1, 0])
    if is_no_or_yes:
        present.sort(key=_NO_OR_YES.__getitem__)
    codes = {key: code for code, key in enumerate(present)}
    spellings = Counter(sorted(zip(keys, entries, strict=True)))
    labels = {key: entry for (key, entry), _ in reversed(spellings.most_common())}
    values = np.array([codes.get(key, np.nan) for key in keys], dtype=float)
    known_ranks = tuple(_NO_OR_YES[key] for key in present) if is_no_or_yes else ()
    return Covariate(name, "factor", values, tuple(labels[key] for key in codes), known_ranks)
