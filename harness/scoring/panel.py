"""A cohort's expression, for the patients who are scored."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from harness.data.clinical.covariates import Covariate
from harness.data.cohort import Cohort
from harness.data.expression.matrix import Expression, GeneIndex
from harness.stats.checks import Array, read_only
from harness.stats.scores import blocks, midranks

_VALUES_AT_ONCE = 1 << 17


class Panel:
    """Genes are z-scored and centred over these patients. What is worked out once is kept."""

    def __init__(
        self,
        cohort: Cohort,
        patients: Array | None = None,
        *,
        frozen: Panel | None = None,
        absent: Array | None = None,
    ) -> None:
        """``patients`` is a mask over the cohort's samples; by default all are scored.

        ``frozen`` has the same rows, and whatever looks across patients then looks at its own.
        ``absent`` marks rows that count as not measured.
        """
        self.cohort, self.expression = cohort, cohort.expression or _no_genes(cohort)
        self.frozen = frozen
        self.absent = np.zeros(len(self.expression.genes), bool) if absent is None else absent
        self.patients = np.arange(len(cohort.samples))
        if patients is not None:
            self.patients = self.patients[patients]
        self.matrix = read_only(np.asarray(self.expression.values))
        self._moments = np.full((len(self.matrix), 2), np.nan)
        self.pools: dict[tuple[bool, bytes], tuple[Array, dict[Any, Array]]] = {}
        """All genes as scorers of many draws are given them, by ``standardize`` and patients."""
        self._covariates: dict[str, Covariate | None] = {}

    def covariate(self, name: str) -> Covariate | None:
        """Give the cohort's variable, for all its samples. Its column is interpreted once."""
        if name not in self._covariates:
            self._covariates[name] = self.cohort.covariate(name)
        return self._covariates[name]

    def on_scale(self, scale: str) -> Panel:
        """Give the panel that a signature of this ``scale`` is scored on."""
        return self._unlogged if scale == "linear" else self

    @cached_property
    def _unlogged(self) -> Panel:
        """2^x; less 1 where no value is negative, since such logs were taken of x + 1."""
        frozen = self.frozen._unlogged if self.frozen else None
        panel = Panel(self.cohort, self.patients, frozen=frozen, absent=self.absent)
        values = np.exp2(self.matrix)
        if np.nanmin((self.frozen or self).matrix) >= 0:
            values -= 1
        panel.matrix = read_only(values)
        return panel

    @cached_property
    def is_centred(self) -> bool:
        """Whether the genes were centred or standardised, so that their levels are lost."""
        some = (self.frozen or self).matrix[:: len(self.matrix) // 1000 + 1]
        levels, spreads = np.abs(np.nanmean(some, axis=1)), np.nanstd(some, axis=1)
        return bool((levels < spreads / 2).mean() > 0.8)

    def lacks_all(self, rows: Array) -> Array:
        """Mark the patients for whom every one of these genes was filled in with its mean."""
        if self.expression.filled is None or not len(rows):
            return np.zeros(len(self.patients), bool)
        return np.all(self.expression.was_filled(rows)[:, self.patients], axis=0)

    def values(self, rows: Array | slice) -> Array:
        """Genes × patients, on the log2 scale. NaN where a patient lacks the gene's assay."""
        values = self.matrix[rows]
        return values if len(self.patients) == values.shape[-1] else values.take(self.patients, -1)

    def z_scores(self, rows: Array) -> Array:
        """(value - mean) / SD for each gene; 0 for a constant one."""
        mean, per_sd = self.moments(rows)
        return (self.values(rows) - mean[:, None]) * per_sd[:, None]

    def moments(self, rows: Array) -> Array:
        """Each gene's mean, and its 1/SD (n - 1), which is 0 where the gene is constant."""
        return self.moment_table(rows)[rows].T

    def moment_table(self, rows: Array) -> Array:
        """Give those two for every row of the matrix, filled in for at least these rows."""
        if self.frozen:
            return self.frozen.moment_table(rows)
        is_wanted = np.zeros(len(self.matrix), bool)
        is_wanted[rows] = True
        new = np.flatnonzero(is_wanted & np.isnan(self._moments[:, 1]))
        for some in blocks(new[:, None], self.matrix.shape[1]):
            self._moments[new[some]] = _moments(self.values(new[some]))
        return self._moments

    @cached_property
    def main_assay(self) -> Array:
        """The rows of the assay that measures most genes."""
        assay = np.asarray(self.expression.assay)
        return np.flatnonzero((assay == np.bincount(assay, minlength=1).argmax()) & ~self.absent)

    @cached_property
    def doubled_ranks(self) -> Array:
        """Twice each gene's midrank within each patient, among the main assay's genes; else 0."""
        genes = self.main_assay
        ranks = np.zeros((len(self.matrix), len(self.patients)), np.min_scalar_type(2 * len(genes)))
        step = max(1, _VALUES_AT_ONCE // len(genes))
        for start in range(0, len(self.patients), step):
            some = slice(start, start + step)
            by_patient = self.matrix.T[self.patients[some]].take(genes, 1)
            ranks[genes, some] = np.fmax(2 * midranks(by_patient), 0).astype(ranks.dtype).T
        return ranks


def _no_genes(cohort: Cohort) -> Expression:
    values, index = np.empty((0, len(cohort.samples))), GeneIndex((), (), (), (), {}, "")
    return Expression(cohort.samples, cohort.patients, values, np.empty(0, int), index)


def _moments(values: Array) -> Array:
    """Each row's mean and 1/SD, over the values that are not NaN. It overwrites ``values``."""
    missing = np.isnan(values)
    count = values.shape[1] - missing.sum(axis=1) if missing.any() else values.shape[1]
    varies = np.fmax.reduce(values, 1, initial=-np.inf) > np.fmin.reduce(values, 1, initial=np.inf)
    with np.errstate(all="ignore"):  # a constant row, or one without values
        values[missing] = 0
        mean = values.sum(axis=1) / count
        values -= mean[:, None]
        values[missing] = 0
        per_sd = np.sqrt((count - 1) / np.square(values, out=values).sum(axis=1))
    return np.column_stack([mean, np.where(varies, per_sd, 0)])
