"""Test the genes in each data set for changed expression, and for methylation that opposes it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from harness import stats
from harness.commands.discover.settings import (
    Anticorrelation,
    Differential,
    Methylation,
    TumorAgainstNormal,
)
from harness.commands.discover.steps.training import Training, rows_of
from harness.data.cohort import Cohort
from harness.data.expression.matrix import Expression
from harness.stats.checks import Array
from harness.stats.classical import pearson

MIN_SAMPLES = 2  # of each tissue
MIN_PAIRS = 5  # for a correlation


@dataclass(frozen=True)
class DataSetTest:
    """What one assay of one data set says about the training genes."""

    description: dict[str, Any]
    """The cohort, the assay and the numbers of samples, for ``run.json``."""
    covered: Array
    """A mask of the genes that it could speak for."""
    direction: Array
    """For each gene, 1 or -1 if it passed as raised or as lowered, and else 0."""
    rows: dict[str, Any]


def expression_changes(
    data: Training, cohort: Cohort, unseen: Collection[str], step: Differential, filtered_out: Array
) -> Iterator[DataSetTest]:
    """Test each assay by itself, without the ``unseen`` patients.

    The prior and the FDR rest on all the assay's genes but those that the filter took out.
    """
    tumors, normals = cohort.expression, cohort.normals
    if tumors is None or normals is None:
        return
    own_row = rows_of(tumors, data.genes)
    testable = ~np.isin(np.arange(len(tumors.genes)), rows_of(tumors, filtered_out))
    for file in np.unique(tumors.assay):
        rows = np.flatnonzero(testable & (tumors.assay == file))
        shared = np.isin(own_row, rows)
        if not shared.any():
            continue
        # An mRNA array may list a few miRNA genes; that does not make it a miRNA data set.
        ((assay, _),) = Counter(data.assay[shared].tolist()).most_common(1)
        shared &= data.assay == assay
        if compared := _compare_tissues(tumors, normals, rows, step, unseen):
            test, samples = compared
            found = _changes(test, np.searchsorted(rows, own_row[shared]), step, step.log_fc)
            direction = np.zeros(len(shared), int)
            direction[shared] = found["direction"]
            keys = {"cohort": cohort.id, "assay": assay}
            found.update(keys, gene=data.genes[shared])
            yield DataSetTest(keys | samples, data.assay == assay, direction, found)


def opposite_methylation(
    data: Training, cohort: Cohort, unseen: Collection[str], step: Methylation, direction: Array
) -> Iterator[DataSetTest]:
    """Keep a gene's ``direction`` if any of its CpGs changes the other way."""
    covered = (direction != 0) & _has_cpgs(data)
    tumors, normals = cohort.methylation, cohort.normal_methylation
    if tumors is None or normals is None or not covered.any():
        return
    if compared := _compare_tissues(tumors, normals, slice(None), step, unseen):
        test, samples = compared
        gene, site = _sites(data.genes, covered, tumors, cohort.cpg_genes)
        found = _changes(test, site, step, step.delta)
        opposite = found["direction"] == -direction[gene]
        found.update(cohort=cohort.id, gene=data.genes[gene], cpg=np.array(tumors.genes)[site])
        found.update(delta_beta=found["log_fc"], opposite=opposite)
        kept = np.where(np.isin(np.arange(len(covered)), gene[opposite]), direction, 0)
        keys = {"cohort": cohort.id, "assay": "methylation"}
        yield DataSetTest(keys | samples, covered, kept, found)


def anticorrelation(
    data: Training, cohort: Cohort, unseen: Collection[str], step: Anticorrelation
) -> Iterator[DataSetTest]:
    """Give 1 to each gene with a CpG whose beta has a negative Pearson's r with it.

    p is two-sided, and the FDR is over the data set's pairs of candidate and CpG.
    """
    levels, betas = cohort.expression, cohort.methylation
    covered = _has_cpgs(data)
    if levels is None or betas is None or not covered.any():
        return
    patients, *columns = np.intersect1d(levels.patients, betas.patients, return_indices=True)
    own, theirs = (each[~np.isin(patients, list(unseen))] for each in columns)
    if len(own) < MIN_PAIRS:
        return
    row = rows_of(levels, data.genes)
    gene, site = _sites(data.genes, covered & (row >= 0), betas, cohort.cpg_genes)
    x = levels.values[np.ix_(row[gene], own)].astype(float)
    test = pearson(x, betas.values[np.ix_(site, theirs)].astype(float))
    r, p = np.where(test.df + 2 < MIN_PAIRS, np.nan, [test.statistic, test.p])
    fdr = stats.benjamini_hochberg(p)
    passed = (r < 0) & ((fdr if step.adjust else p) < step.p)
    found = {"cohort": cohort.id, "gene": data.genes[gene], "cpg": np.array(betas.genes)[site]}
    found.update(r=r, p=p, fdr=fdr, passed=passed)
    description = {"cohort": cohort.id, "assay": "both", "tumors": len(own), "normals": 0}
    kept = np.isin(np.arange(len(covered)), gene[passed])
    yield DataSetTest(description, covered, kept.astype(int), found)


def _has_cpgs(data: Training) -> Array:
    """Mark all but the miRNAs, with which methylation arrays are not annotated."""
    return ~np.char.startswith(data.assay, "miRNA")


def _compare_tissues(
    tumors: Expression,
    normals: Expression,
    rows: Array | slice,
    step: TumorAgainstNormal,
    unseen: Collection[str],
) -> tuple[stats.ModeratedT, dict[str, int]] | None:
    """Give the moderated t of these rows and the numbers of samples, unless those are too few."""
    values = np.hstack([tumors.values[rows], normals.values[rows]])
    patients = np.array([*tumors.patients, *normals.patients])
    is_tumor = np.arange(len(patients)) < len(tumors.patients)
    used = ~np.isnan(values).all(axis=0) & ~np.isin(patients, list(unseen))
    if step.paired:
        with_both = np.intersect1d(patients[used & is_tumor], patients[used & ~is_tumor])
        used &= np.isin(patients, with_both)
    samples = {"tumors": int((used & is_tumor).sum()), "normals": int((used & ~is_tumor).sum())}
    if min(samples.values()) < MIN_SAMPLES:
        return None
    values = values if used.all() else values[:, used]
    pairs = patients[used] if step.paired else None
    return stats.moderated_t(values, is_tumor[used], pairs), samples


def _changes(
    test: stats.ModeratedT, rows: Array, step: TumorAgainstNormal, least_change: float
) -> dict[str, Any]:
    """Give the columns of these rows of a test, with the direction of those that pass."""
    found = {name: getattr(test, name)[rows] for name in ("log_fc", "t", "p", "fdr")}
    passed = (found["fdr" if step.adjust else "p"] < step.p) & (abs(found["log_fc"]) > least_change)
    return found | {"direction": np.where(passed, np.sign(found["log_fc"]), 0)}


def _sites(
    genes: Array, wanted: Array, methylation: Expression, cpg_genes: Mapping[str, Sequence[str]]
) -> tuple[Array, Array]:
    """Pair each ``wanted`` row of ``genes`` with each row of ``methylation`` that belongs to it."""
    named = np.flatnonzero(wanted)
    if not cpg_genes:
        site = rows_of(methylation, genes[named])
        return named[site >= 0], site[site >= 0]
    row_of = dict(zip(genes[named].tolist(), named.tolist(), strict=True))
    pairs = [
        (row_of[gene], site)
        for site, cpg in enumerate(methylation.genes)
        for gene in cpg_genes.get(cpg, ())
        if gene in row_of
    ]
    gene_rows, sites = np.array(sorted(pairs), np.intp).reshape(-1, 2).T
    return gene_rows, sites
