"""Read a draft cohort's files with the loader's readers, before its columns are known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from harness.catalog.cohort import CohortSpec
from harness.commands.add.questions import Unsure, answer, ask
from harness.data.assembly.files import Plan, is_one_table, plan_of, read_parts
from harness.data.assembly.one_table import separated
from harness.data.assembly.steps import Parts
from harness.data.clinical.columns import Column
from harness.data.clinical.joining import ClinicalTable
from harness.data.portals.geo_header import Header, read_header, supplements
from harness.data.readers.choosing import Reading
from harness.data.readers.contract import Matrix, Request
from harness.data.readers.layout import known_genes
from harness.data.readers.row_genes import share_of_genes
from harness.data.tables.headers import column_like, distinct_names, split_header
from harness.data.tables.reading import read_rows
from harness.errors import some_of

_EDGE_COLUMNS = _FIRST_ROWS = 100
_MOST_CLINICAL_COLUMNS = 300
_BLOOD_TESTS = ("AFP", "ALB", "B2M", "CEA", "CRP", "GGT", "PSA")


def read_draft(spec: CohortSpec, expect: Sequence[str], sample: str | None) -> Parts:
    """Read the expression, or else the methylation, and the clinical tables, but no probes."""

    def separate(table: ClinicalTable, spec: CohortSpec) -> tuple[Matrix, ClinicalTable]:
        """Name the columns that look like follow-up, so that they are not taken for probes."""
        named = spec.model_copy(update={"covariates": (*follow_up_columns(table.frame), *expect)})
        return separated(replace(table, sample=sample), named)

    plan = plan_of(spec, expect)
    matrices = plan.matrices[: len(spec.expression) or 1]
    for reading, _, _ in matrices:
        if reading.name == "geo" and not (header := read_header(reading.request.path)).has_values:
            raise where_is_expression(header, reading.request.path)
    first, tables = plan.tables[0][0], plan.tables
    if not spec.clinical[0].path and is_one_table(matrices[0][0], first):
        tables = tables if _has_follow_up(first) else []
    return read_parts(
        Plan([(own, None, file) for own, _, file in matrices], tables), spec, separate
    )


def has_matrix(section: dict[str, Any]) -> bool:
    """Say whether a clinical file holds expression too."""
    spec = CohortSpec(id="draft", clinical=section)
    plan = plan_of(spec)
    [(reading, _)] = plan.tables
    if is_one_table(reading, reading):
        return has_genes(read_parts(plan, spec).clinical[0].frame)
    return reading.reader.matrix is not None


def has_genes(table: pd.DataFrame) -> bool:
    """Say whether a table of text has columns of numbers that are named for genes."""
    if len(table.columns) > _MOST_CLINICAL_COLUMNS:
        return True
    genes = (Column(table.iloc[:, at]) for at in known_genes(list(table.columns)))
    # ER, AR or MET as 0 and 1 is a status, and PSA or AFP is measured in the blood.
    return any(g.holds_numbers and not g.holds_states and g.name not in _BLOOD_TESTS for g in genes)


def where_is_expression(header: Header, file: Path | None = None) -> Unsure:
    """Ask for the matrix of a series that has no values: that of a ``file``, or else of geo=."""
    tables = supplements(header.series, only_tables=True)
    own = "a matrix of your own, with the samples' accessions or titles"
    if file:
        answers = {f"expression=FILE {answer('clinical', [str(file)])}": own}
    else:
        answers = {answer("expression", t): "download this supplementary file" for t in tables}
        answers["expression=FILE"] = own
    return ask(
        f"The data table of {file.name if file else header.accession} is empty, as is usual for "
        f"sequencing. Where is its expression? GEO has {some_of(tables) or 'no other table'}.",
        answers,
    )


def _has_follow_up(reading: Reading) -> bool:
    """Say whether the columns, not the rows, are genes, or some of them are follow-up."""
    top = reading.read().head(_FIRST_ROWS) if reading.name == "r" else reading.call(_first_rows)
    names, expect = list(top.columns), reading.request.expect
    if share_of_genes(names[1:]) > max(0.2, share_of_genes(top.iloc[:, 0].tolist())):
        return True
    is_stated = bool(expect) and all(column_like(names, name) for name in expect)
    return is_stated or len(follow_up_columns(top)) > 1


def _first_rows(request: Request) -> pd.DataFrame:
    (_, names), below, _ = split_header(read_rows(request.path, sheet=request.sheet), request.path)
    rows = [dict(enumerate(fields)) for _, fields in below]  # their lengths may differ
    top = pd.DataFrame(rows).reindex(columns=range(len(names)))
    return top.fillna("").set_axis(distinct_names(names), axis=1)


def follow_up_columns(table: pd.DataFrame) -> list[str]:
    """List the times and events among the first and the last columns of a table of text."""
    edges = dict.fromkeys([*table.columns[:_EDGE_COLUMNS], *table.columns[-_EDGE_COLUMNS:]])
    columns = (Column(table[name]) for name in edges)
    return [column.name for column in columns if column.is_time or column.is_event]
