"""Decide which columns of a matrix are a cohort's tumours and normals, one of each a patient."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from harness.catalog.cohort import CohortSpec
from harness.data import losses
from harness.data.clinical.conditions import commonest, where
from harness.data.clinical.covariates import covariate_column
from harness.data.clinical.joining import ClinicalTable, disagreement, outcome_columns
from harness.data.clinical.patients import lateness, patients_by_follow_up
from harness.data.clinical.sample_ids import Sample, Samples, barcode_of, rows_for
from harness.data.doubts import Answer
from harness.data.expression.assays import Assay
from harness.data.tables.headers import column_like
from harness.data.tables.values import says_missing, value_key
from harness.errors import InputError, some_of


def choose_samples(
    assay: Assay, table: ClinicalTable, spec: CohortSpec, dropped: Counter[str]
) -> Samples:
    """Choose a matrix's samples. It is an error if no tumour is left."""
    outcomes = sorted(filter(None, {column_like(table.frame, n) for n in outcome_columns(spec)}))
    samples = _identified(assay, table, _patients(table, spec, outcomes, dropped))
    tumours, normals = _by_tissue(samples, assay, table, spec, dropped)
    if spec.keep:
        tumours, normals = _kept(tumours, normals, table, spec, dropped)
    if not tumours:
        raise _no_tumours(table, spec, assay, dropped)
    gaps = dict(enumerate(sum(map(says_missing, row)) for row in table.frame[outcomes].values))

    def order(sample: Sample) -> tuple[int, str, float]:
        """Put first the fullest follow-up, then the first id, then the highest total."""
        missing = 0 if sample.row is None else gaps[sample.row]
        return missing, sample.id, -assay.profile.totals[sample.column]

    candidates = [_earliest(group, table, outcomes) for group in _by_patient(tumours)]
    primary = [min(group, key=order) for group in candidates]
    dropped[losses.FURTHER_TUMOURS] += len(tumours) - len(primary)
    recurrent = {own.id for own in primary if own.barcode and own.barcode.is_recurrence}
    if len(recurrent) * 2 < len(primary):  # or else it is a study of recurrences
        dropped[losses.ONLY_RECURRENCE] += len(recurrent)
        primary = [sample for sample in primary if sample.id not in recurrent]
    paired = [min(group, key=lambda s: (_rank(s), order(s)[1:])) for group in _by_patient(normals)]
    dropped[losses.FURTHER_NORMALS] += len(normals) - len(paired)
    dropped[losses.NORMALS] += len(paired)
    ties = [_rows(group) for group in candidates if not group[0].barcode and len(_rows(group)) > 1]
    return Samples(sorted(primary, key=lambda s: s.id), sorted(paired, key=lambda s: s.id), ties)


def _patients(
    table: ClinicalTable, spec: CohortSpec, outcomes: list[str], dropped: Counter[str]
) -> list[str]:
    """Give each clinical row's patient."""
    patients = table.frame[table.patient].tolist() if table.patient else table.ids
    is_settled = any(section.patient for section in spec.clinical) or all(
        map(barcode_of, table.ids)
    )
    if is_settled or not outcomes or len(set(patients)) < len(patients):
        return patients
    column = patients_by_follow_up(table.frame, str(table.sample), outcomes)
    if column is None:
        return patients
    reason = f"clinical rows that repeat an id in column {column.name}, and its follow-up"
    dropped[reason] += sum(map(bool, column.keys)) - len(column.values)
    return column.entries.tolist()


def _identified(assay: Assay, table: ClinicalTable, patients: Sequence[str]) -> list[Sample]:
    """A sample takes the clinical table's spelling of its id, which R has not touched."""
    labels, ids = assay.matrix.columns, table.ids
    samples = []
    for column, (label, row) in enumerate(zip(labels, rows_for(labels, ids), strict=True)):
        id_ = label if row is None else ids[row]
        patient = id_ if row is None or says_missing(patients[row]) else patients[row]
        if barcode := barcode_of(label):
            id_, patient = barcode.text, barcode.patient
        elif of_patient := barcode_of(patient):
            patient, barcode = of_patient.patient, barcode_of(id_)
        samples.append(Sample(id_, patient, column, row, barcode))
    return samples


def _by_tissue(
    samples: list[Sample],
    assay: Assay,
    table: ClinicalTable,
    spec: CohortSpec,
    dropped: Counter[str],
) -> tuple[list[Sample], list[Sample]]:
    """Sort the samples into tumours and normals, by their barcodes and by ``tissue``."""
    is_tumour = np.ones(len(table.frame), dtype=bool)
    is_normal = ~is_tumour
    if tissue := spec.tissue:
        is_tumour, is_normal = (
            where(table.frame, {tissue.column: values}, spec.covariates)
            for values in (tissue.tumor, tissue.normal)
        )
    if (is_tumour & is_normal).any():
        raise InputError(
            "a value is listed as both tumor and normal",
            file=spec.file,
            place="tissue",
            fix="keep it in one list",
        )
    tumours, normals = [], []
    for sample in samples:
        barcode, row = sample.barcode, sample.row
        if not assay.measured[sample.column]:
            dropped[losses.NO_VALUES] += 1
        elif barcode and barcode.is_control:
            dropped[losses.NEITHER_TISSUE] += 1
        elif (barcode and barcode.is_normal) or (row is not None and is_normal[row]):
            normals.append(sample)
        elif row is None and (spec.endpoints or spec.tissue or spec.keep):
            dropped[losses.NO_CLINICAL_ROW] += 1
        elif row is not None and not is_tumour[row]:
            dropped[losses.NEITHER_TISSUE] += 1
        else:
            tumours.append(sample)
    return tumours, normals


def _kept(
    tumours: list[Sample],
    normals: list[Sample],
    table: ClinicalTable,
    spec: CohortSpec,
    dropped: Counter[str],
) -> tuple[list[Sample], list[Sample]]:
    """Apply ``keep``. A normal sample goes with its patient's tumours."""
    passes = where(table.frame, spec.keep, spec.covariates)
    kept = [sample for sample in tumours if passes[sample.row]]
    left_out = {sample.patient.casefold() for sample in tumours if not passes[sample.row]}
    # The row of a TCGA normal describes the patient's tumour, even one that was not measured.
    columns = [covariate_column(table.frame, name, spec.covariates) for name in spec.keep]
    values = list(table.frame[columns].itertuples(index=False))
    refused = {values[row] for row in _rows(tumours) if not passes[row] and any(values[row])}
    coded = [sample for sample in normals if sample.barcode and sample.row is not None]
    left_out |= {own.patient.casefold() for own in coded if values[_rows([own])[0]] in refused}
    left_out -= {sample.patient.casefold() for sample in kept}
    paired = [sample for sample in normals if sample.patient.casefold() not in left_out]
    dropped[losses.NOT_KEPT] += len(tumours) - len(kept)
    dropped[losses.NORMALS_NOT_KEPT] += len(normals) - len(paired)
    return kept, paired


def _no_tumours(
    table: ClinicalTable, spec: CohortSpec, assay: Assay, dropped: Counter[str]
) -> InputError:
    if not assay.measured.any():
        fix = "give a matrix of genes by samples"
        return InputError("it holds no values", file=assay.file, fix=fix)
    reasons = some_of(f"{count:,} {reason}" for reason, count in (+dropped).items())
    filters = [*spec.keep, spec.tissue.column] if spec.tissue else spec.keep
    held = [
        f"{name} holds {commonest(table.frame[column])}"
        for name in filters
        if (column := covariate_column(table.frame.columns, name, spec.covariates))
    ]
    return InputError(
        f"no tumour is left ({reasons})",
        file=spec.file or assay.file,
        fix=f"check keep: and tissue:; {'; '.join(held)}" if held else "check the sample ids",
    )


def _by_patient(samples: Sequence[Sample]) -> list[list[Sample]]:
    groups = defaultdict(list)
    for sample in samples:
        groups[sample.patient.casefold()].append(sample)
    return list(groups.values())


def _rows(samples: Sequence[Sample]) -> list[int]:
    return sorted({sample.row for sample in samples if sample.row is not None})


def _rank(sample: Sample) -> tuple[bool, int]:
    return sample.barcode.rank if sample.barcode else (False, 0)


def _earliest(samples: list[Sample], table: ClinicalTable, outcomes: list[str]) -> list[Sample]:
    """Give those of a patient's samples that could be the primary tumour.

    They must agree on the follow-up, or the result would depend on which of them is kept.
    """
    best = min(map(_rank, samples))
    samples = [sample for sample in samples if _rank(sample) == best]
    rows = _rows(samples)
    if len(rows) < 2:
        return samples
    own = table.frame.iloc[rows]
    ranks = lateness(own.drop(columns=outcomes), own[table.sample].tolist())
    rows = [row for row, rank in zip(rows, ranks, strict=True) if rank == min(ranks)]
    for column in outcomes:
        entries = table.frame[column].iloc[rows]
        if len({value_key(entry) for entry in entries if not says_missing(entry)}) > 1:
            answer = Answer({"patient": str(table.sample)}, "each sample is a patient of its own")
            raise disagreement(table, rows, column, f"patient {samples[0].patient}", [answer])
    return [sample for sample in samples if sample.row in rows]


def columns_for(leading: Sequence[Sample], own: Sequence[Sample]) -> np.ndarray:
    """Give for each of the first assay's samples that patient's column in another assay, or -1."""
    rows = rows_for([sample.patient for sample in leading], [sample.patient for sample in own])
    return np.array([-1 if row is None else own[row].column for row in rows], dtype=int)
