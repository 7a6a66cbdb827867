"""Take apart a table that has follow-up and genes side by side, with a row for each sample."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from harness.catalog.cohort import CohortSpec
from harness.data.clinical.joining import (
    ClinicalTable,
    columns_named,
    id_candidates,
    outcome_columns,
)
from harness.data.readers.contract import Matrix
from harness.data.readers.layout import clinical_rows, known_genes, refuse_long_format
from harness.data.readers.row_genes import is_total
from harness.data.tables.headers import (
    ROW_NAMES,
    column_key,
    counts_rows,
    find_column,
    gene_column,
    id_columns,
    names_ids,
)
from harness.data.tables.values import as_text, looks_like_words, looks_numeric, to_numbers
from harness.errors import InputError, naming

_LARGE_WHOLE = re.compile(r" (?:[5-9]\d|\d{3,}) ")
_CLINICAL_COLUMNS = 100


def separated(table: ClinicalTable, spec: CohortSpec) -> tuple[Matrix, ClinicalTable]:
    """Give the genes, in rows, and the clinical columns. Some may be floats, not yet text."""
    with naming(table.file):
        for name in outcome_columns(spec):
            find_column(table.frame.columns, name)
        sample = id_column(table, spec)
        fields = table.frame.assign(**{sample: _texts(table, sample)})
        genes = _gene_columns(table, sample, spec)
        rows = fields[[bool(id_) and not is_total(id_) for id_ in fields[sample]]]
        values, ids = _values(rows[genes]), rows[sample].tolist()
        if aside := clinical_rows(genes, values):
            genes, values = np.delete(genes, aside).tolist(), np.delete(values, aside, axis=0)
        if listed := gene_column(fields.columns):
            refuse_long_format(Matrix(ids, genes, values.T, rows[listed].tolist()))
        if not genes:
            raise InputError("it has no columns of genes", fix="give the matrix as the expression")
    matrix = Matrix([gene.partition(" #")[0] for gene in genes], ids, values)
    named = set(map(column_key, columns_named(spec)))
    clinical = fields.drop(columns=[gene for gene in genes if column_key(gene) not in named])
    return matrix, replace(table, frame=clinical.map(as_text).astype(object), sample=sample)


def _values(fields: pd.DataFrame) -> np.ndarray:
    """Give a row for each gene. Columns that are not plainly numbers are read slowly."""
    values, is_text = np.empty(fields.shape[::-1]), (fields.dtypes == "object").to_numpy()
    values[~is_text] = fields.loc[:, ~is_text].to_numpy(float).T
    texts = fields.loc[:, is_text].to_numpy().T.tolist()
    for at, column in zip(np.flatnonzero(is_text), texts, strict=True):
        try:
            values[at] = [float(field) if field not in ("", "NA") else np.nan for field in column]
            text = " ".join(["", *column, ""])
            # Beside 721, the point in 1.355 may mark thousands.
            is_plain = "_" not in text and not ("." in text and _LARGE_WHOLE.search(text))
        except ValueError:
            is_plain = False
        if not is_plain:
            values[at] = to_numbers(fields.iloc[:, at], in_matrix=True)
    return values


def id_column(table: ClinicalTable, spec: CohortSpec) -> str:
    """Choose the column of ids: of those that differ most, one named so, or else the first."""
    names = id_candidates(table, spec)
    headed = (name for name in names if name != ROW_NAMES and not counts_rows(_texts(table, name)))
    first = (ROW_NAMES, next(headed, None))
    columns = {name: _texts(table, name) for name in names if name in first or names_ids(name)}
    if choices := id_columns(columns):
        return max(choices, key=lambda name: len(set(columns[name])))
    ids = _texts(table, names[0]) if names else [""]
    if not (table.sample or looks_like_words(ids[0]) or all(map(str.isdecimal, ids))):
        raise InputError(
            "it has no column of sample ids",
            fix="add one, or name it, as in 'clinical: {sample: COLUMN}'",
        )
    return names[0]


def _texts(table: ClinicalTable, name: str) -> list[str]:
    return list(map(as_text, table.frame[name].tolist()))


def _gene_columns(table: ClinicalTable, sample: str, spec: CohortSpec) -> list[str]:
    """List the columns from the first known gene to the last.

    If few are known, as with probes, list all columns of numbers that the YAML does not name.
    """
    never = set(map(column_key, (*outcome_columns(spec), sample, ROW_NAMES)))
    named = set(map(column_key, columns_named(spec)))
    first_rows = [list(map(as_text, column)) for column in table.frame[:10].to_numpy().T.tolist()]
    names = [
        name
        for name, fields in zip(table.frame.columns, first_rows, strict=True)
        if column_key(name) not in never
        and (
            all(map(looks_numeric, fields[:5]))
            or sum(map(looks_like_words, fields)) <= sum(map(looks_numeric, fields))
        )
    ]
    known = set(known_genes([name.partition(" #")[0] for name in names]))
    unnamed = {at for at, name in enumerate(names) if column_key(name) not in named}
    if known and len(known) * 4 >= len(unnamed) - _CLINICAL_COLUMNS:
        unnamed &= set(range(min(known), max(known)))
    return [names[at] for at in sorted(known | unnamed)]
