"""Join clinical tables to each other and to a matrix's samples, always by id."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from harness.catalog.cohort import CohortSpec, EndpointColumns
from harness.data.clinical.columns import words_of
from harness.data.clinical.conditions import has_one_of
from harness.data.clinical.covariates import covariate_column
from harness.data.clinical.missing_codes import without_codes
from harness.data.clinical.patients import patient_column, primary_marks
from harness.data.clinical.sample_ids import barcode_of, count_matches, loose_id, rows_for
from harness.data.doubts import Answer, Doubt, File
from harness.data.tables.headers import (
    ROW_NAMES,
    column_key,
    column_like,
    counts_rows,
    find_column,
    id_columns,
    names_ids,
)
from harness.data.tables.values import is_missing, says_missing, to_numbers, value_key
from harness.errors import InputError, naming, some_of

_ID_WORD = re.compile(r"\b(sample|id|sampleid|barcode|accession|patient)\b")


@dataclass(frozen=True)
class ClinicalTable:
    """A table of text, indexed by line in the file."""

    frame: pd.DataFrame
    file: File
    sample: str | None
    patient: str | None
    position: int = 0
    """Which of the cohort's tables it is or, for several joined, which has the sample ids."""
    sources: Mapping[str, ClinicalTable] = field(default_factory=dict)
    """The tables that were joined to make it, by name, each with the same rows as this one."""

    @property
    def ids(self) -> list[str]:
        """The sample column, once it is known."""
        return self.frame[self.sample].tolist() if self.sample else []


def columns_named(spec: CohortSpec) -> list[str]:
    """List the clinical columns that a cohort's numbers depend on, as its YAML spells them."""
    names = [*spec.covariates, *spec.keep, *spec.columns.values()]
    names += [spec.tissue.column] if spec.tissue else []
    names += [name for table in spec.clinical for name in (table.sample, table.patient) if name]
    return names + outcome_columns(spec)


def outcome_columns(spec: CohortSpec) -> list[str]:
    """List the columns of the endpoints."""
    return [name for endpoint in spec.endpoints.values() for name in endpoint.columns]


def _column_in(table: ClinicalTable, name: str, spec: CohortSpec) -> str | None:
    """Find a column in one file's table, where the names of ``columns:`` are not yet known."""
    alias = column_like(spec.columns, name)
    return column_like(table.frame.columns, spec.columns[alias] if alias else name)


def entries_named(tables: Sequence[ClinicalTable], name: str, spec: CohortSpec) -> pd.Series:
    """Give a column's entries in all the tables that have it."""
    found = [table.frame[own] for table in tables if (own := _column_in(table, name, spec))]
    return pd.concat(found).rename(name)


def shared_columns(
    joined: pd.DataFrame, source: ClinicalTable, endpoint: EndpointColumns, spec: CohortSpec
) -> dict[str, str]:
    """Map an endpoint's columns in the joined table to their namesakes in one of its sources."""
    pairs = ((column_like(joined, n), _column_in(source, n, spec)) for n in endpoint.columns)
    return {ours: theirs for ours, theirs in pairs if ours and theirs}


def id_candidates(table: ClinicalTable, spec: CohortSpec) -> list[str]:
    """Give the column that the YAML names, or else every one that could hold ids."""
    if table.frame.empty:
        raise InputError("it has no rows", file=table.file, fix="save the table again")
    columns = list(table.frame.columns)
    if table.sample:
        has_names = ROW_NAMES in columns and not counts_rows(table.frame[ROW_NAMES].tolist())
        if has_names and column_like(columns, table.sample) is None:
            return [ROW_NAMES]
        return [find_column(columns, table.sample, file=table.file)]
    # Ages and times may happen to equal numeric ids.
    measures = set(map(column_key, (*spec.covariates, *outcome_columns(spec))))
    values = {
        name: table.frame[name].tolist()
        for name in columns[:500]
        if column_key(name) not in measures
    }
    varied = [name for name, own in values.items() if len(set(own)) * 10 > len(own)]
    return varied or list(values)[:1]


def join_tables(
    tables: Sequence[ClinicalTable],
    samples: Sequence[str],
    matrix_file: File,
    spec: CohortSpec,
    dropped: Counter[str],
) -> ClinicalTable:
    """Make one table with a row for each id that these samples use.

    The first table that knows the samples leads; the others join it by sample or by patient.
    """
    tables = [replace(table, position=position) for position, table in enumerate(tables)]
    knowing = (table for table in tables if len(tables) == 1 or _matches(table, samples, spec))
    leader = next(knowing, tables[0])
    joined = _keyed_by(leader, samples, matrix_file, spec, dropped)
    names = [Path(table.file).name for table in tables]
    if len(set(names)) < len(names):
        names = [f"table {number}" for number in range(1, len(names) + 1)]
    sources = {names[leader.position]: joined} if len(tables) > 1 else {}
    for name, table in zip(names, tables, strict=True):
        if table is not leader:
            sources[name] = _aligned(table, joined, spec, dropped)
            joined = _side_by_side(joined, sources[name])
    frame = joined.frame.copy()
    for name, column in spec.columns.items():
        frame[name] = joined.frame[find_column(joined.frame.columns, column, file=joined.file)]
    for endpoint in spec.endpoints.values():
        if trusted := column_like(sources, endpoint.trust or ""):
            source = sources[trusted]
            for ours, theirs in shared_columns(frame, source, endpoint, spec).items():
                has_row = np.array(source.ids) != ""
                frame[ours] = frame[ours].mask(has_row, source.frame[theirs].to_numpy())
    return replace(joined, frame=frame, sources=sources)


def _matches(table: ClinicalTable, samples: Sequence[str], spec: CohortSpec) -> int:
    """Count the samples in the table's best column of ids."""
    columns = (table.frame[name].tolist() for name in id_candidates(table, spec))
    return max((count_matches(samples, ids) for ids in columns), default=0)


def _keyed_by(
    table: ClinicalTable,
    samples: Sequence[str],
    other: File,
    spec: CohortSpec,
    dropped: Counter[str],
) -> ClinicalTable:
    """Find the table's id columns, and give it one row for each id that the samples use."""
    frame = table.frame
    with naming(table.file):
        candidates = {name: frame[name].tolist() for name in id_candidates(table, spec)}
        sample = candidates and table.sample and next(iter(candidates))
        if not sample or not count_matches(samples, candidates[sample]):
            sample = _id_column(samples, candidates, other)
        patient = find_column(frame, table.patient) if table.patient else patient_column(frame)
        frame = without_codes(frame, _codes_of(table, spec), (sample, patient), dropped)
        table = replace(table, frame=frame, sample=sample, patient=patient)
        return _one_row_each(table, samples, spec, dropped)


def _codes_of(table: ClinicalTable, spec: CohortSpec) -> list[str]:
    """Give the table's ``missing:``, and the first matrix's if they are one file."""
    own = spec.clinical[table.position : table.position + 1]
    matrix = (spec.matrices or own)[0]
    is_shared = not own or (own[0].path == matrix.path if own[0].path else matrix.path)
    return [code for file in ([*own, matrix] if is_shared else own) for code in file.missing]


def _aligned(
    right: ClinicalTable, left: ClinicalTable, spec: CohortSpec, dropped: Counter[str]
) -> ClinicalTable:
    """Give the right table's row for each of the left one's, by sample or by patient."""
    right = replace(right, sample=right.sample or right.patient)
    shared = right.patient and column_like(left.frame.columns, right.patient)
    options = [left.frame[name].tolist() for name in (left.sample, left.patient, shared) if name]
    ids = max(options, key=lambda ours: _matches(right, ours, spec))
    right = _keyed_by(right, ids, left.file, spec, dropped)
    return replace(right, frame=rows_as_frame(right, rows_for(ids, right.ids)))


def _side_by_side(left: ClinicalTable, right: ClinicalTable) -> ClinicalTable:
    """Add the right table's columns, but for those whose names the left one has."""
    known = set(map(column_key, left.frame.columns))
    added = right.frame[[name for name in right.frame if column_key(name) not in known]]
    # Line numbers no longer say which file a value is from, so errors name the sample.
    index = pd.Index(left.ids, name="sample")
    frame = pd.concat([left.frame.set_axis(index), added.set_axis(index)], axis=1)
    patient = left.patient or column_like(frame.columns, right.patient or "")
    return replace(left, frame=frame, file=f"{left.file} with {right.file}", patient=patient)


def _one_row_each(
    table: ClinicalTable, samples: Sequence[str], spec: CohortSpec, dropped: Counter[str]
) -> ClinicalTable:
    """Keep the rows that the samples use, and merge those with one id."""
    ids = [barcode.text if (barcode := barcode_of(id_)) else id_ for id_ in table.ids]
    used = {ids[row] for row in rows_for(samples, ids) if row is not None}
    groups = defaultdict(list)
    for row, id_ in enumerate(ids):
        if id_ in used:
            groups[id_].append(row)
    dropped["clinical rows without a measured sample"] += sum(id_ not in used for id_ in ids)
    values = table.frame.to_numpy(dtype=object, copy=True)
    if repeated := {id_: rows for id_, rows in groups.items() if len(rows) > 1}:
        _merge_rows(table, repeated, values, spec, dropped)
    first = [rows[0] for rows in groups.values()]
    frame = pd.DataFrame(values[first], table.frame.index[first], table.frame.columns, dtype=object)
    return replace(table, frame=frame)


def _merge_rows(
    table: ClinicalTable,
    groups: Mapping[str, list[int]],
    values: np.ndarray,
    spec: CohortSpec,
    dropped: Counter[str],
) -> None:
    """Write into each id's first row of ``values`` what its rows say together.

    Rows that ``keep`` rules out have no say. Those of another diagnosis than the primary one have
    none either, except on the follow-up, which belongs to the patient.
    """
    columns = list(table.frame.columns)

    def column_of(name: str) -> str | None:
        return _column_in(table, name, spec) or covariate_column(columns, name, spec.covariates)

    needed = set(map(column_of, columns_named(spec)))
    outcomes = set(map(column_of, outcome_columns(spec)))
    statuses = {column_of(endpoint.event) for endpoint in spec.endpoints.values()}
    is_kept, is_primary = np.ones(len(values), dtype=bool), primary_marks(table.frame)
    for name, wanted in spec.keep.items():
        if column := column_of(name):
            entries = table.frame[column]
            is_kept &= has_one_of(entries, wanted, name) | is_missing(entries)
    for id_, rows in groups.items():
        dropped["repeated clinical rows, merged"] += len(rows) - 1
        kept = [row for row in rows if is_kept[row]] or rows[:1]
        primary = [row for row in kept if is_primary[row]] or kept
        for at, name in enumerate(columns):
            own = primary
            if name in statuses or (name in outcomes and is_missing(values[primary, at]).all()):
                own = kept
            said = {value_key(text): text for text in values[own, at] if not says_missing(text)}
            if name == table.sample:
                continue
            if len(said) > 1 and name in needed:
                raise disagreement(table, own, name, id_, [])
            dropped["clinical values on which repeated rows disagree"] += len(said) > 1
            values[rows[0], at] = said.popitem()[1] if len(said) == 1 else ""


def disagreement(
    table: ClinicalTable, rows: Sequence[int], column: str, owner: str, answers: list[Answer]
) -> Doubt:
    """Make the error for rows of one sample or patient that differ in a column."""
    entries = table.frame[column].iloc[list(rows)]
    shown = (f"{entries.index.name} {line} has {text}" for line, text in entries.items())
    return Doubt(
        f"the rows of {owner} disagree on {column}: {some_of(shown)}",
        answers,
        under="clinical",
        otherwise="choose one of the rows with keep, or correct them",
    )


def rows_as_frame(table: ClinicalTable, rows: Sequence[int | None]) -> pd.DataFrame:
    """Take these rows. None gives an empty one."""
    positions = np.array([-1 if row is None else row for row in rows], dtype=int)
    if table.frame.empty:
        return pd.DataFrame(index=positions)
    frame = table.frame.iloc[positions].copy()
    frame.iloc[positions < 0] = ""
    return frame


def typed(table: ClinicalTable, rows: pd.DataFrame, samples: Sequence[str]) -> pd.DataFrame:
    """Give columns of numbers as floats and the others as text, None where missing."""
    columns: dict[str, Any] = {}
    for name, column in rows.items():
        columns[name] = [None if says_missing(text) else text for text in column.tolist()]
        if name not in (table.sample, table.patient) and "+" not in columns[name]:
            with suppress(InputError):
                columns[name] = to_numbers(column)
    return clinical_frame(columns, samples)


def clinical_frame(
    columns: dict[str, np.ndarray | list[str | None]], samples: Sequence[str]
) -> pd.DataFrame:
    """Make a frame with the same dtypes under every pandas: float for arrays, object for lists."""
    index = pd.Index(samples, dtype=object)
    series = {
        name: pd.Series(own, index, dtype=object if isinstance(own, list) else float)
        for name, own in columns.items()
    }
    return pd.DataFrame(series, index)


def _id_column(samples: Sequence[str], columns: Mapping[str, Sequence[str]], other: object) -> str:
    """Find the column that matches most samples, which are those of ``other``.

    It is an error if none matches any, and a Doubt if two would join the rows differently.
    """
    if not columns:
        fix = "add one: rows are never joined by position"
        raise InputError("it has no column of sample ids", fix=fix)
    counts = {name: count_matches(samples, ids) for name, ids in columns.items()}
    best = [name for name, count in counts.items() if count == max(counts.values())]
    column = [*id_columns({name: columns[name] for name in best}), *best][0]
    if not any(columns[column]):
        raise InputError("it is empty", place=f"column {column}", fix="fill in the sample ids")
    if not counts[column]:
        raise Doubt(
            f"its sample ids ({some_of(columns[column], 3)}) are none of those in {other} "
            f"({some_of(samples, 3)})",
            [Answer({"strip_ids": ["TEXT"]}, "a prefix or suffix that only one file's ids have")],
            place=f"column {column}",
            otherwise="use the same ids in both files: rows are never joined by position",
        )
    is_chance = False
    if _are_numbers(samples, columns[column]):
        best = _holders_of_numbers(column, columns, counts)
        is_chance = not names_ids(best[0]) and counts[column] * 2 < len(samples)
    elif barcode_of(samples[0]):
        best = [column]
    else:
        best = [name for name in best if _ID_WORD.search(words_of(name))] or best
    if is_chance or len({tuple(rows_for(samples, columns[name])) for name in best}) > 1:
        raise Doubt(
            f"the sample ids ({some_of(samples, 3)}) could be those in {' or in '.join(best[:5])}",
            [
                Answer({"sample": name}, f"matches {counts[name]:,} of {len(samples):,} samples")
                for name in best
            ],
            under="clinical",
        )
    return column if column in best else best[0]


def _are_numbers(samples: Sequence[str], ids: Sequence[str]) -> bool:
    """Say whether all the ids that match a sample are whole numbers."""
    numbers = [id_ if loose_id(id_).isdecimal() else "" for id_ in ids]
    return any(numbers) and count_matches(samples, numbers) == count_matches(samples, ids)


def _holders_of_numbers(
    most: str, columns: Mapping[str, Sequence[str]], counts: Mapping[str, int]
) -> list[str]:
    """List where numeric ids may be. Row numbers and measurements often match more of them."""
    close = [name for name, count in counts.items() if count * 2 >= counts[most]]
    if named := [name for name in close if names_ids(name)]:
        top = max(counts[name] for name in named)
        leaders = [name for name in named if counts[name] == top]
        return named if any(counts_rows(columns[name]) for name in leaders) else leaders
    if counts_rows(columns[most]) or len(set(columns[most])) < 0.8 * len(columns[most]):
        return [name for name in counts if name in close or names_ids(name)]
    return [name for name in close if counts[name] == counts[most]]
