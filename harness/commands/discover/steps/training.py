"""The genes and patients that a signature is learned from, as one matrix, and its folds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from harness import stats
from harness.data.expression.matrix import Expression
from harness.data.references.mirna_targets import is_mirna
from harness.evaluation.patients import Patients
from harness.stats.checks import Array


@dataclass(frozen=True)
class Training:
    """Genes by patients, twice over. A value is NaN where the patient lacks the gene's assay.

    Genes are chosen on ``values``, which may be normalised across cohorts in ways that a signature
    file can't repeat. Weights are fitted, and patients scored, on ``scored``, which holds what a
    sweep of that file would see.
    """

    genes: Array
    assay: Array
    values: Array
    scored: Array
    cohort: Array
    sample: Array
    everyone: stats.FollowUp
    """That of all the training cohorts' patients, with several cohorts as strata."""
    patient: Array
    """Each column's position in ``everyone``. Unlike a follow-up, it may be empty."""

    @cached_property
    def follow_up(self) -> stats.FollowUp:
        return self.everyone[self.patient]

    @property
    def event(self) -> Array:
        return self.everyone.event[self.patient]

    @property
    def n(self) -> int:
        return len(self.patient)

    @property
    def events(self) -> int:
        return int(self.event.sum())

    def of_genes(self, rows: Array) -> Training:
        return replace(self._cut(rows), genes=self.genes[rows], assay=self.assay[rows])

    def of_patients(self, kept: Array) -> Training:
        """Keep the patients of this mask."""
        if kept.all():
            return self
        labels = {name: getattr(self, name)[kept] for name in ("cohort", "sample", "patient")}
        return replace(self._cut((slice(None), kept)), **labels)

    def measured(self) -> Array:
        """Mark the patients who have every gene."""
        return np.logical_not(np.isnan(self.values).any(axis=0))

    def complete(self) -> Training:
        return self.of_patients(self.measured())

    def assays(self) -> Iterator[Array]:
        """Give the rows of each assay."""
        for name in dict.fromkeys(self.assay.tolist()):
            yield np.flatnonzero(self.assay == name)

    def _cut(self, index: Array | tuple[slice, Array]) -> Training:
        values = np.ascontiguousarray(self.values[index])
        scored = values if self.scored is self.values else np.ascontiguousarray(self.scored[index])
        return replace(self, values=values, scored=scored)


def assemble(cohorts: Sequence[Patients], standardize: bool) -> Training:
    """Join the cohorts on the genes that all of them measure, found by name as in a sweep."""
    panels = [each.panel() for each in cohorts]
    first = panels[0].expression
    genes = _gene_names(first)
    rows = np.array([rows_of(panel.expression, genes) for panel in panels])
    usable = (rows >= 0).all(axis=0)
    usable &= np.isin(np.arange(len(genes)), np.unique(np.char.upper(genes), return_index=True)[1])
    for panel, own in zip(panels, rows, strict=True):
        usable[usable] = panel.moments(own[usable])[1] > 0
    parts = list(zip(cohorts, panels, rows[:, usable], strict=True))
    values = scored = np.hstack([c.of_scored(panel.values(own)) for c, panel, own in parts])
    if standardize:
        scored = np.hstack([c.of_scored(panel.z_scores(own)) for c, panel, own in parts])
    follow_ups = [each.follow_up for each in cohorts]
    ids = np.repeat([each.cohort.id for each in cohorts], [each.n for each in follow_ups])
    return Training(
        genes=genes[usable],
        assay=_assay_names(first)[usable],
        values=values,
        scored=scored,
        cohort=ids,
        sample=np.concatenate([np.array(c.cohort.samples)[c.analysed] for c in cohorts]),
        everyone=stats.FollowUp.joined(follow_ups, ids if len(cohorts) > 1 else None),
        patient=np.arange(len(ids)),
    )


def assign_folds(data: Training, folds: int, rng: np.random.Generator) -> Array:
    """Give each patient's fold. Every fold gets its share of each cohort and of the events."""
    return _stratified_rank(data, rng) % folds


def set_aside(data: Training, share: float, rng: np.random.Generator) -> Array:
    """Mark the test set, which has that share of each cohort and of the events."""
    taken = np.floor(np.arange(data.n + 1) * share + 0.5)
    return (np.diff(taken) > 0)[_stratified_rank(data, rng)]


def _stratified_rank(data: Training, rng: np.random.Generator) -> Array:
    """Rank the patients by event, then by cohort, and then at random."""
    # Drawn in the order of the sample ids, so that the order of a file's columns has no bearing.
    draws = np.empty(data.n)
    draws[np.lexsort((data.sample, data.cohort))] = rng.random(data.n)
    return np.argsort(np.lexsort((draws, data.cohort, data.event)))


def rows_of(expression: Expression, genes: Array) -> Array:
    """Give each gene's row, or -1."""
    matches = expression.match(genes.tolist())
    return np.array([-1 if match.row is None else match.row for match in matches], np.intp)


def _gene_names(expression: Expression) -> Array:
    """Name each row as a signature should: by its current symbol, or by a miRNA's own name."""
    symbols, names = np.array(expression.genes, str), np.array(expression.index.names, str)
    leads_back = rows_of(expression, symbols) == np.arange(len(symbols))
    return np.where(leads_back & ~_is_mirna(names), symbols, names)


def _assay_names(expression: Expression) -> Array:
    """Call each row mRNA or miRNA, with the file's number where two files are of one kind."""
    files, mirnas = np.asarray(expression.assay), _is_mirna(expression.index.names)
    numbers, position = np.unique(files, return_inverse=True)
    kinds = ["miRNA" if mirnas[files == number].mean() > 0.5 else "mRNA" for number in numbers]
    names = [kind if kinds.count(kind) == 1 else f"{kind} {i}" for i, kind in enumerate(kinds, 1)]
    return np.array(names)[position]


def _is_mirna(names: Sequence[str] | Array) -> Array:
    return np.array([is_mirna(name) for name in names])
