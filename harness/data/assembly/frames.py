"""Make a cohort of DataFrames, through the same steps as for files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import xxhash

from harness.catalog.cohort import CohortSpec, MatrixFile
from harness.data.assembly.expected import verified
from harness.data.assembly.files import scale_of
from harness.data.assembly.one_table import separated
from harness.data.assembly.steps import Parts, assemble
from harness.data.clinical.joining import ClinicalTable
from harness.data.cohort import Cohort
from harness.data.expression.assays import Assay, in_blocks, in_memory
from harness.data.fingerprints import digest_of, fingerprint_of
from harness.data.readers.contract import Matrix
from harness.data.readers.layout import annotated_matrix, choose_assay, matrix_of_frame
from harness.data.readers.row_genes import probe_map, probes_in
from harness.data.tables.files import check_size
from harness.data.tables.reading import text_table
from harness.data.tables.values import as_text
from harness.errors import InputError, naming


def _is_anndata(value: Any) -> bool:
    """Say whether this is an AnnData, without importing its package."""
    return not isinstance(value, pd.DataFrame) and hasattr(value, "obs") and hasattr(value, "var")


def read_frames(
    expression: Any, clinical: Any, keys: dict[str, Any], not_genes: Sequence[str] = ()
) -> tuple[CohortSpec, Parts]:
    """Read what stands in place of a cohort's files.

    ``keys`` has the other arguments of `Cohort.from_frames`, and becomes those of a cohort's file.
    """
    scale, probes, methylation = (keys.pop(k, None) for k in ("scale", "probes", "methylation"))
    table = {key: keys.pop(key) for key in ("sample", "patient", "missing") if key in keys}
    matrix = {key: keys.pop(key) for key in ("assay", "labels") if key in keys}
    if _is_anndata(expression) and clinical is None:
        clinical = expression.obs
    listed = isinstance(expression, list | tuple)
    frames = list(expression) if listed else [] if expression is None else [expression]
    scales = list(scale) if isinstance(scale, list | tuple) else [scale] * len(frames)
    if len(scales) != len(frames):
        cause = f"there are {len(frames)} matrices and {len(scales)} scales"
        raise InputError(cause, file=keys["id"], fix="give one scale, or one for each matrix")
    keys["expression"] = [{"scale": each, **matrix} for each in scales]
    keys["methylation"] = None if methylation is None else {}
    keys["clinical"] = None if clinical is None else table
    spec = CohortSpec(**keys)
    named = spec.model_copy(update={"covariates": (*spec.covariates, *not_genes)})
    return spec, _parts(named, frames, clinical, probes, methylation)


def _parts(
    spec: CohortSpec, frames: Sequence[Any], clinical: Any, probes: Any, methylation: Any
) -> Parts:
    tables, assays = [], list[Assay]()
    for section in spec.clinical:
        name = f"{spec.id} (clinical)"
        is_one_table = any(frame is clinical for frame in frames)
        fields = (_wide_table if is_one_table else text_table)(_as_frame(clinical, name))
        tables.append(ClinicalTable(fields, name, section.sample, section.patient))
    for frame, file in zip([*frames, methylation], spec.matrices, strict=False):
        name = f"{spec.id} ({'methylation' if file is spec.methylation else 'expression'})"
        with naming(name):
            if frame is clinical:
                matrix, tables[0] = separated(tables[0], spec)
            elif _is_anndata(frame):
                matrix = _matrix_of_anndata(frame, file)
            else:
                matrix = matrix_of_frame(_as_frame(frame, name), file.labels)
        has_probes = probes is not None and not assays
        probe_genes = _probe_genes(probes, f"{spec.id} (probes)") if has_probes else None
        assays.append(Assay(matrix, scale_of(file), probe_genes, name))
    return Parts(assays, tables, Counter())


def _wide_table(frame: pd.DataFrame) -> pd.DataFrame:
    """Give `text_table`, but leave floats as they are, since a transcriptome's text is slow."""
    is_float = (frame.dtypes == "float64").to_numpy() & ~frame.columns.duplicated(keep=False)
    is_float &= ~frame.columns.isin(frame.index.names)
    text = text_table(frame.loc[:, ~is_float])
    numbers = frame.loc[:, is_float].set_axis(text.index).rename(columns=as_text)
    place = {as_text(name): at for at, name in enumerate(frame.columns)}
    fields = pd.concat([text, numbers], axis=1)
    return fields[sorted(fields, key=lambda name: place.get(name.partition(" #")[0], -1))]


def cohort_in_memory(spec: CohortSpec, parts: Parts) -> Cohort:
    """Assemble a cohort without the cache, on the scales that its spec gives."""
    scaled = zip(parts.assays, spec.matrices, strict=True)
    parts = replace(parts, assays=[replace(assay, scale=scale_of(file)) for assay, file in scaled])
    digests = list(map(_digest, parts.assays))
    digests += [digest_of(table.frame.to_dict("list")) for table in parts.clinical]
    make = partial(assemble, spec, parts, fingerprint_of(spec, digests), in_memory)
    return replace(verified(make()), aligned_to=make)


def _matrix_of_anndata(data: Any, file: MatrixFile) -> Matrix:
    layers = {name: data.layers[name] for name in data.layers if name}
    layers |= {} if data.X is None else {"X": data.X}
    check_size(*data.shape)
    values = layers[choose_assay(layers, file.assay or "X")][:]  # which reads a backed one
    values = np.asarray(values.toarray() if hasattr(values, "toarray") else values, float)
    return annotated_matrix(values.T, text_table(data.var), text_table(data.obs), file.labels)


def _as_frame(frame: Any, name: str) -> pd.DataFrame:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            f"this is a {type(frame).__name__}, not a pandas DataFrame",
            file=name,
            fix="pass a DataFrame with sample and gene ids; describe files in a cohort YAML",
        )
    return frame


def _probe_genes(probes: Any, name: str) -> dict[str, str]:
    if isinstance(probes, Mapping | pd.Series):
        return probe_map((as_text(probe), as_text(gene)) for probe, gene in probes.items())
    with naming(name):
        return probes_in(text_table(_as_frame(probes, name)))


def _digest(assay: Assay) -> str:
    matrix, hasher = assay.matrix, xxhash.xxh3_128()
    for rows in in_blocks(np.arange(len(matrix.rows)), len(matrix.columns)):
        hasher.update(np.ascontiguousarray(matrix.values[rows]).data)
    labels = [matrix.rows, matrix.columns, matrix.row_genes, assay.probes]
    return digest_of([labels, hasher.hexdigest()])
