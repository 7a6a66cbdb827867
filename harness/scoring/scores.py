"""Score signatures on a cohort, with their own genes or with others in their place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from harness.catalog.signature import Signature
from harness.reasons import NotAnalysable, Reason
from harness.scoring.contract import GeneValues, takes_many_draws
from harness.scoring.matching import Matched, match_all
from harness.scoring.model import Model
from harness.scoring.panel import Panel
from harness.stats.checks import Array, read_only
from harness.stats.compiled import kernel

_OVERFLOW = Reason("overflow", "the score overflows; check the weights")


@dataclass(frozen=True)
class Scores:
    """One row a signature, one column a patient of the panel."""

    matched: list[Matched]
    values: Array
    """NaN for a patient who lacks an assay, a variable or all the genes; and beside a reason."""
    reasons: list[Reason | None]


def score(models: Sequence[Model], panel: Panel, min_coverage: float) -> Scores:
    """Score every model. A higher score means a higher risk, and no score is ever turned round."""
    matched = match_all(models, panel, min_coverage)
    reasons = [each.reason for each in matched]
    values = np.full((len(matched), len(panel.patients)), np.nan)
    usable = [index for index, reason in enumerate(reasons) if reason is None]
    for index in usable:
        if models[index].signature.has_given_scores:
            values[index] = np.asarray(models[index].given[panel.cohort.id])[panel.patients]
    computed = [index for index in usable if not models[index].signature.has_given_scores]
    for group in scored_together(matched, computed):
        rows = np.concatenate([matched[index].rows for index in group])
        try:
            values[group] = score_with([matched[index] for index in group], panel, rows[None])[0]
        except NotAnalysable as error:
            reasons[group[0]] = error.reason
    for index in usable:
        values[index, panel.lacks_all(matched[index].rows)] = np.nan
        if models[index].signature.direction == "protective":
            values[index] = -values[index]
    for index in np.flatnonzero(np.isinf(values).any(axis=1)).tolist():
        values[index], reasons[index] = np.nan, _OVERFLOW
    return Scores(matched, values, reasons)


def scored_together(matched: Sequence[Matched], positions: Sequence[int]) -> list[list[int]]:
    """Group these positions for `score_with`: weighted sums by scale, and each plug-in alone."""
    groups: dict[str | int, list[int]] = {}
    for position in positions:
        model = matched[position].model
        groups.setdefault(position if model.scorer else model.signature.scale, []).append(position)
    return list(groups.values())


def score_with(matched: Sequence[Matched], panel: Panel, rows: Array) -> Array:
    """Score one group of signatures, as gene sets × signatures × patients.

    Each line of ``rows`` is one set of genes: a matrix row for every weight of every signature.
    """
    first = matched[0]
    if first.model.scorer is None:
        return _weighted_sums(matched, panel.on_scale(first.model.signature.scale), rows)
    if takes_many_draws(first.model.scorer):
        return _by_plug_in(first, panel, rows)[:, None]
    return np.array([_by_plug_in(first, panel, draw[None]) for draw in rows])


def _weighted_sums(matched: Sequence[Matched], panel: Panel, rows: Array) -> Array:
    sizes = [len(each.rows) for each in matched]
    weights = np.concatenate([each.weights for each in matched])
    z_scored = np.repeat([each.model.signature.z_scored for each in matched], sizes)
    rows, ends = np.ascontiguousarray(rows, np.intp), np.cumsum(sizes)
    moments = panel.moment_table(rows.compress(z_scored, axis=1))
    sums = np.empty((len(rows), len(matched), len(panel.patients)))
    terms, total = (weights, z_scored, ends), np.empty(panel.matrix.shape[1])
    _sparse_product(panel.matrix, rows, terms, moments, panel.patients, total, sums)
    for position, each in enumerate(matched):
        if each.model.signature.clinical:
            sums[:, position] += each.clinical_part
    return sums


@kernel
def _sparse_product(
    matrix: Array,
    rows: Array,
    terms: tuple[Array, Array, Array],
    moments: Array,
    patients: Array,
    total: Array,
    sums: Array,
) -> None:
    """Sum of weight × (value - centre), in the signature's order, so that equal patients tie."""
    weights, z_scored, ends = terms
    for choice in range(len(rows)):
        start = 0
        for signature, end in enumerate(ends):
            total[:] = 0.0
            for term in range(start, end):
                row = rows[choice, term]
                gene, weight, centre = matrix[row], weights[term], 0.0
                if z_scored[term]:
                    weight, centre = weight * moments[row, 1], moments[row, 0]
                for sample in range(len(total)):
                    total[sample] += weight * (gene[sample] - centre)
            for position, sample in enumerate(patients):
                sums[choice, signature, position] = total[sample]
            start = end


def gene_values(
    model: Model, names: tuple[str, ...], weights: Array, panel: Panel, rows: Array
) -> tuple[GeneValues, Array]:
    """Give a plug-in's input from these matrix rows, and the mask of the patients in it."""
    signature, panel = model.signature, panel.on_scale(model.signature.scale)
    if signature.from_python and not names:  # a function that names no genes is given them all
        rows = panel.main_assay
        names, weights = tuple(panel.expression.genes[row] for row in rows), np.ones(len(rows))
    values = panel.z_scores(rows) if signature.z_scored else panel.values(rows)
    complete = ~np.isnan(values.sum(axis=0))
    columns = slice(None) if complete.all() else complete
    values, draws = np.ascontiguousarray(values[:, columns]), np.arange(len(rows))[None]
    genes = GeneValues(
        signature, names, weights.copy(), values, model.state, draws, panel, rows, columns
    )
    return genes, complete


def _among_all_genes(genes: GeneValues, complete: Array, draws: Array) -> GeneValues:
    """Give all of the cohort's genes, so that no draw needs a copy of its own."""
    panel, z_scored = genes._panel, genes.signature.z_scored
    rows, key = np.arange(len(panel.matrix)), (z_scored, complete.tobytes())
    if key not in panel.pools:
        values = panel.z_scores(rows) if z_scored else panel.values(slice(None))
        panel.pools[key] = read_only(values[:, genes._complete]), {}
    values, kept = panel.pools[key]
    return replace(genes, values=values, draws=draws, _rows=rows, _kept=kept)


@contextmanager
def calling_plug_in(signature: Signature) -> Iterator[None]:
    """Turn a plug-in's failure into a reason, so that it costs only its own cells."""
    try:
        yield
    except Exception as error:  # somebody else's code may fail in any way
        cause = str(error) or type(error).__name__
        if isinstance(error, KeyError) and signature.from_python:
            cause = f"it found no {cause}"
        raise _scorer_failed(signature, f"failed: {cause}") from error


def _scorer_failed(signature: Signature, what: str) -> NotAnalysable:
    scorer = signature.from_python or f"the scorer {signature.scorer_name}"
    return NotAnalysable(Reason("scorer_failed", f"{scorer} {what}"))


def _by_plug_in(matched: Matched, panel: Panel, rows: Array) -> Array:
    """Score draws × genes in one call. A gene's stand-ins share its assay, and so its patients."""
    model = matched.model
    assert model.scorer is not None
    genes, complete = gene_values(model, matched.names, matched.weights, panel, rows[0])
    if len(rows) > 1:
        genes = _among_all_genes(genes, complete, rows)
    with calling_plug_in(model.signature):
        given = np.asarray(model.scorer.score(genes), dtype=float)
    given = given if takes_many_draws(model.scorer) else given[None]
    if given.shape != (len(rows), complete.sum()) or not np.isfinite(given).all():
        raise _scorer_failed(model.signature, "did not give one finite number a patient")
    if complete.all():
        return given
    scores = np.full((len(rows), len(complete)), np.nan)
    scores[:, genes._complete] = given
    return scores
