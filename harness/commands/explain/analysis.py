"""``explain``: what signatures, or a list of genes, measure."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from harness.commands.explain.biology.cell_types import describe_cell_types
from harness.commands.explain.biology.networks import graphml_files
from harness.commands.explain.biology.references import References
from harness.commands.explain.biology.sections import explain_signature
from harness.commands.explain.biology.subjects import GENE_LIST, UNMATCHED, Tumors, signatures_in
from harness.commands.explain.settings import ExplainSettings
from harness.commands.explain.tables import SECTIONS, TABLES
from harness.commands.result import Result, load
from harness.data.portals.local import is_on_disk
from harness.data.references.gene_sets import listed_genes
from harness.errors import InputError, NothingToDo
from harness.evaluation.inputs import Inputs, gather
from harness.evaluation.selection import Selection, select
from harness.evaluation.summary import describe_patients
from harness.progress import Progress, silent
from harness.reasons import NotAnalysable, Reason
from harness.results.provenance import describe_inputs, provenance
from harness.results.record import Record
from harness.results.table import Rows, frames_of, has_code, with_keys
from harness.settings import values

MAX_CELLS = 100
_UNREADABLE = Reason("unreadable", "the cohort can't be read; the errors in run.json say why")


def run_explain(settings: ExplainSettings, progress: Progress = silent) -> Result:
    """Run the chosen sections for each signature, and any gene list, in each cohort."""
    genes, gene_files = _gene_list(settings.genes or ())
    inputs = _gather(settings, progress)
    progress("Reading reference tables", 0, 1)
    own = [gene for model in inputs.models for gene in (*model.weights, *model.unfitted)]
    references = References(settings, [*own, *genes])
    run = provenance("explain", settings) | describe_inputs(inputs)
    run["notes"] += references.notes
    run |= {"gene_list": genes, **references.describe()}
    with threadpool_limits(1):  # so that sums round alike on any machine
        rows = _explain_cohorts(inputs, genes, references, settings, run["cohorts"], progress)
        tables = frames_of(TABLES, rows)
    run["errors"] += _unusable_files(tables["sections"], references, settings)
    files = [*inputs.files, *references.files.values(), *gene_files]
    networks = graphml_files(tables["nodes"], tables["edges"])
    return Result(Record(run, tables, texts=networks, inputs=files))


def candidates_of(result: Result) -> list[str]:
    """List the genes that passed a discovery's last filter, before any model chose among them."""
    tables = result.record.tables if result.run["command"] == "discover" else {}
    table = tables["screen"].query("passed") if "screen" in tables else tables.get("candidates")
    if table is None or table.empty:
        raise InputError(
            "it is not a discovery that has candidates",
            file=result.folder,
            place="genes=",
            fix="name a result of discover in which some genes passed the screen",
        )
    return list(dict.fromkeys(table["gene"]))


def _gene_list(entries: Sequence[Any]) -> tuple[list[str], list[Path]]:
    """Give the genes of ``genes=``, and the files that they came from."""
    genes: list[str] = []
    files: list[Path] = []
    for entry in map(str, entries):
        path = values.path(entry)
        is_result = os.path.isfile(path / "run.json")  # noqa: PTH113 (never raises)
        genes += candidates_of(load(entry)) if is_result else listed_genes([entry])
        files += filter(os.path.isfile, [path, path / "run.json"])
    return list(dict.fromkeys(genes)), files


def _gather(settings: ExplainSettings, progress: Progress) -> Inputs:
    only_genes = settings.signatures is None and settings.genes is not None
    if settings.signatures is None and not (only_genes or settings.cancer):
        raise NothingToDo(
            "nothing is named to explain",
            fix="give signatures=ID or genes=[A,B,C]; python -m harness list shows the signatures",
        )
    if only_genes and settings.cohorts is None and not settings.cancer:
        raise NothingToDo(
            "a gene list is tested against the genes that a cohort measured", fix="add cohorts=ID"
        )
    selection = _of_their_cancers(select(settings), settings)
    with_genes = [
        s for s in selection.signatures if s.weights or s.id in selection.required_signatures
    ]
    selection = replace(selection, signatures=[] if only_genes else with_genes)
    here = [c for c in selection.cohorts if c.id in selection.in_memory or is_on_disk(c)]
    cells = len(selection.signatures) * len(here)
    if cells > MAX_CELLS:
        raise InputError(
            f"{cells:,} pairs of signature and cohort are selected, and {MAX_CELLS} is the most",
            fix="name fewer with signatures= and cohorts=",
        )
    return gather(
        selection,
        settings,
        jobs=settings.jobs,
        progress=progress,
        needs_endpoint=False,
        needs_signature=not only_genes,
    )


def _of_their_cancers(selection: Selection, settings: ExplainSettings) -> Selection:
    """Unless cohorts are named, take those of the cancers for which the signatures were made."""
    if settings.cohorts is not None or settings.cancer:
        return selection
    fitting = [
        spec
        for spec in selection.cohorts
        if any(not s.cancer or s.is_for(spec.cancer) for s in selection.signatures)
    ]
    return replace(selection, cohorts=fitting or selection.cohorts)


def _explain_cohorts(
    inputs: Inputs,
    genes: list[str],
    references: References,
    settings: ExplainSettings,
    summaries: dict[str, Any],
    progress: Progress,
) -> Rows:
    """Explain one cell after another, since GSEA takes most of the time and uses every core."""
    ids = [model.id for model in inputs.models] + ([GENE_LIST] if genes else [])
    for done, spec in enumerate(inputs.specs):
        try:
            if spec.id in inputs.failures:
                raise NotAnalysable(_UNREADABLE)
            tumors = Tumors.choose(inputs.cohorts.pop(spec.id), settings, references)
        except NotAnalysable as error:
            left_out = {"cohort": spec.id, "section": settings.sections, "reason": error.reason}
            yield from ((SECTIONS, left_out | {"signature": id_}) for id_ in ids)
            continue
        overlap = {m.id: inputs.overlaps.status(m.signature, spec.id) for m in inputs.models}
        summaries[spec.id] |= {"n": int(tumors.analysed.sum()), "overlap": overlap}
        if tumors.patients:
            summaries[spec.id] |= describe_patients(tumors.cohort, tumors.patients)
        signatures = signatures_in(tumors, inputs.models, genes)
        for at, signature in enumerate(signatures, done * len(ids)):
            progress(f"{signature.id} in {spec.id}", at, len(ids) * len(inputs.specs))
            rows = explain_signature(signature)
            yield from with_keys(rows, signature=signature.id, cohort=spec.id)
        if "cells" in settings.sections:
            with suppress(NotAnalysable):  # each signature's row of sections says why
                yield from with_keys(describe_cell_types(tumors), cohort=spec.id)


def _unusable_files(
    sections: pd.DataFrame, references: References, settings: ExplainSettings
) -> list[str]:
    """Give an error for each GMT that the user named and whose genes fit no cohort."""
    errors = []
    for name, rows in sections.groupby("collection") if settings.gene_sets else ():
        if has_code(rows["reason_code"], UNMATCHED).all():
            path = references.files[f"gene_sets: {name}"]
            errors.append(str(InputError(rows["reason"].iloc[0], file=path)))
    return errors
