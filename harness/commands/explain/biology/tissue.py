"""Each gene's methylation against its expression, and both in tumour against normal tissue."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from harness import stats
from harness.commands.explain import tables
from harness.commands.explain.biology.association import LEAST_PAIRS, box, correlations, with_fdr
from harness.commands.explain.biology.subjects import LEAST_GROUP, NO_EXPRESSION, SignatureInCohort
from harness.data.cohort import Cohort
from harness.evaluation.metrics.discrimination import LEAST_CASES_AND_CONTROLS
from harness.reasons import NotAnalysable, Reason
from harness.results.table import Rows
from harness.stats.checks import Array
from harness.stats.classical import rank_sum

GENES_DRAWN = 12


def methylation_against_expression(signature: SignatureInCohort) -> Rows:
    """Correlate every site with its gene, and give the points of each gene's strongest."""
    tumors, cohort = signature.tumors, signature.tumors.cohort
    sites = _sites(list(signature.rows) or signature.genes, cohort)
    if cohort.expression is None:
        raise NotAnalysable(NO_EXPRESSION)
    rows = signature.require_rows()
    assert cohort.methylation is not None
    column = {patient: at for at, patient in enumerate(cohort.methylation.patients)}
    columns = np.array([column.get(patient, -1) for patient in cohort.patients])[tumors.analysed]
    found, points = [], []
    for gene, site, row in sites:
        beta = np.where(columns >= 0, cohort.methylation.values[row, columns], np.nan)
        level = tumors.values([rows[gene]])[0]
        test = correlations(beta[None], level).iloc[0]
        if np.isnan(test["r"]):
            continue
        both, keys = ~np.isnan(beta + level), {"gene": gene, "site": site}
        slope, intercept = np.polyfit(beta[both], level[both], 1)
        rho = correlations(beta[None], level, ranks=True)["r"].iloc[0]
        found.append({**keys, **test, "rho": rho, "slope": slope, "intercept": intercept})
        order = np.lexsort((level[both], beta[both]))  # so that the order tells of no patient
        points.append({**keys, "beta": beta[both][order], "expression": level[both][order]})
    if not found:
        text = f"fewer than {LEAST_PAIRS} patients have methylation and expression"
        raise NotAnalysable(Reason("few_patients", text))
    table = with_fdr(pd.DataFrame(found)).sort_values("p", kind="stable")
    yield tables.METHYLATION, table
    for at in table.drop_duplicates("gene").index[:GENES_DRAWN]:
        yield tables.METHYLATION_POINTS, points[at]


def tumor_against_normal(signature: SignatureInCohort) -> Rows:
    """Give Wilcoxon's rank-sum test and the diagnostic ROC, with an FDR within each assay."""
    cohort = signature.tumors.cohort
    if cohort.normals is None and cohort.normal_methylation is None:
        text = "the cohort has no normal tissue; if it has some, add tissue: to its file"
        raise NotAnalysable(Reason("no_normals", text))
    tests, curves = [], []
    for keys, tumor, normal in _measurements(signature):
        tumor, normal = tumor[~np.isnan(tumor)], normal[~np.isnan(normal)]
        if min(len(tumor), len(normal)) < LEAST_GROUP:
            continue
        test, curve = _compare(tumor, normal)
        tests.append(keys | test)
        curves.append(keys | vars(curve))
        for group, values in (("normal", normal), ("tumour", tumor)):
            yield tables.TUMOR_NORMAL_BOXES, {**keys, "group": group, **box(values)}
    if not tests:
        text = f"none of its genes is measured in {LEAST_GROUP} normal samples"
        raise NotAnalysable(Reason("few_normals", text))
    table = pd.concat(with_fdr(each) for _, each in pd.DataFrame(tests).groupby("assay"))
    table = table.sort_values(["assay", "auc"], ascending=[True, False], kind="stable")
    yield tables.TUMOR_NORMAL, table
    for at in table.drop_duplicates(["assay", "gene"]).groupby("assay").head(GENES_DRAWN).index:
        yield tables.TUMOR_NORMAL_ROC, curves[at]


def _sites(genes: Sequence[str], cohort: Cohort) -> list[tuple[str, str, int]]:
    """List each gene with each of its CpGs, or with its one summary, and the row of that."""
    if cohort.methylation is None:
        text = "the cohort has no methylation; add methylation: to its file"
        raise NotAnalysable(Reason("no_methylation", text))
    if cohort.cpg_genes:
        wanted = set(genes)
        sites = [
            (gene, site, row)
            for row, site in enumerate(cohort.methylation.genes)
            for gene in cohort.cpg_genes.get(site, ())
            if gene in wanted
        ]
    else:
        matches = cohort.methylation.match(genes)
        sites = [(each.gene, each.gene, each.row) for each in matches if each.row is not None]
    if not sites:
        text = "the cohort has the methylation of none of its genes"
        raise NotAnalysable(Reason("no_genes", text))
    return sites


def _measurements(signature: SignatureInCohort) -> Iterator[tuple[dict[str, str], Array, Array]]:
    """Give each gene's and each site's values in the tumours and in the normal samples."""
    tumors, cohort = signature.tumors, signature.tumors.cohort
    if cohort.normals is not None:
        for gene, row in signature.rows.items():
            keys = {"assay": "expression", "gene": gene, "site": gene}
            yield keys, tumors.values([row])[0], cohort.normals.values[row]
    if cohort.methylation is not None and cohort.normal_methylation is not None:
        # Methylation needs no expression, so only patients known to be left out are dropped.
        left_out = set(np.array(cohort.patients, object)[~tumors.analysed])
        kept = np.array([patient not in left_out for patient in cohort.methylation.patients])
        if tumors.settings.subset:
            kept &= np.isin(cohort.methylation.patients, cohort.patients)
        with suppress(NotAnalysable):
            for gene, site, row in _sites(signature.genes, cohort):
                keys = {"assay": "methylation", "gene": gene, "site": site}
                tumor = cohort.methylation.values[row, kept]
                yield keys, tumor, cohort.normal_methylation.values[row]


def _compare(tumor: Array, normal: Array) -> tuple[dict[str, object], stats.RocCurve]:
    """Test one gene or site. The AUC is for the side where tumours lie, so it is at least 0.5."""
    values = np.concatenate([tumor, normal])
    is_tumor = np.arange(len(values)) < len(tumor)
    # Without censoring, the AUC at a horizon is the ordinary one, with the tumours as cases.
    as_cases = stats.FollowUp(np.where(is_tumor, 1.0, 3.0), is_tumor)
    wilcoxon = rank_sum(tumor, normal)
    sign = -1 if wilcoxon.statistic < len(tumor) * len(normal) / 2 else 1
    area = stats.auc(as_cases, sign * values, 2)
    test = {
        "n_tumor": len(tumor),
        "n_normal": len(normal),
        "difference": tumor.mean() - normal.mean(),
        "higher_in": "tumour" if sign > 0 else "normal",
        "auc": float(area.estimate),
        "p": wilcoxon.p,
    }
    has_interval = min(len(tumor), len(normal)) >= LEAST_CASES_AND_CONTROLS
    interval = stats.logit_interval(area.estimate, area.se if has_interval else np.nan)
    test["ci_low"], test["ci_high"] = map(float, interval)
    return test, stats.roc_curve(as_cases, sign * values, 2)
