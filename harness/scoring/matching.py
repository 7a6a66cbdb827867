"""Which of a signature's genes a cohort measures, and whether those are enough."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from harness.catalog.signature import genes_of_pair
from harness.data.genes.symbols import ABSENT
from harness.errors import some_of
from harness.reasons import Reason
from harness.scoring.model import Model
from harness.scoring.panel import Panel
from harness.stats.checks import Array
from harness.wording import percent_below

Term = tuple[str, float, str | None, str]
"""A gene or clinical variable, its weight, the label that it matched, and how (or why not)."""
_TERM: dict[str, type] = {"gene": object, "weight": float, "matched_as": object, "how": object}

NO_EXPRESSION = Reason("no_expression", "the cohort has no expression")
_CENTRED = Reason(
    "centred_values", "its weights are for unlogged values, and the cohort's genes are centred"
)


@dataclass(frozen=True)
class Matched:
    """One signature on one cohort, before it is scored."""

    model: Model
    names: tuple[str, ...]
    """The measured genes, as the signature spells them."""
    rows: Array
    weights: Array
    clinical_part: Array | float
    """What the clinical variables add to each patient's score."""
    coverage: float
    genes: list[Term]
    reason: Reason | None


def match_all(models: Sequence[Model], panel: Panel, min_coverage: float) -> list[Matched]:
    """Match every model, looking each distinct gene up once."""
    names = list(dict.fromkeys(gene for model in models for gene in model.weights))
    matches = dict(zip(names, panel.expression.match(names), strict=True))
    for name, match in matches.items():
        if match.row is not None and panel.absent[match.row]:
            matches[name] = replace(match, row=None, matched_as=None, how=ABSENT)
    basis = panel.frozen or panel
    if len(basis.patients) < len(basis.cohort.samples):  # loading saw to the whole cohort
        found = {name: match.row for name, match in matches.items() if match.row is not None}
        _, per_sd = panel.moments(np.array(list(found.values()), np.intp))
        for name in np.array(list(found), object)[per_sd == 0]:
            matches[name] = replace(matches[name], row=None, how="constant")
    return [_match(model, matches, panel, min_coverage) for model in models]


def gene_columns(matched: Sequence[Matched]) -> dict[str, Any]:
    """Give these signatures' part of ``genes.csv``."""
    terms = list(chain.from_iterable(each.genes for each in matched))
    columns: dict[str, Any] = {
        name: np.fromiter(map(itemgetter(at), terms), kind, len(terms))
        for at, (name, kind) in enumerate(_TERM.items())
    }
    ids = np.array([each.model.id for each in matched], object)
    return columns | {"signature": ids.repeat([len(each.genes) for each in matched])}


def _match(model: Model, matches: dict[str, Any], panel: Panel, min_coverage: float) -> Matched:
    signature = model.signature
    found = [matches[gene] for gene in model.weights]
    rows = {match.gene: match.row for match in found if match.row is not None}
    is_whole = len(rows) == len(found)
    measured = model.weights if is_whole else {gene: model.weights[gene] for gene in rows}
    # Risk and protective lists score the mean over the genes that are there.
    averaged = model.scorer is None and bool(signature.risk or signature.protective)
    share = 1 / max(len(measured), 1) if averaged else 1.0
    genes = [
        (match.gene, weight * share, match.matched_as, match.how)
        for match, weight in zip(found, model.weights.values(), strict=True)
    ]
    genes += [(gene, math.nan, None, "no weight could be fitted") for gene in model.unfitted]
    clinical_part, clinical_terms, clinical_reason = _clinical(signature.clinical, panel)
    coverage = 0.0 if clinical_reason and not genes else _coverage(model, measured)
    least = 1 if signature.from_python else min_coverage  # a fitted model can't do without a gene
    reason = model.reason or clinical_reason or _why_too_few(model, measured, coverage, least)
    if (model.weights or model.scorer) and not panel.cohort.expression:
        reason, coverage = NO_EXPRESSION, 0.0
    elif signature.has_given_scores:
        given = model.given[panel.cohort.id]
        reason, coverage = (given, 0.0) if isinstance(given, Reason) else (None, 1.0)
    if not reason and signature.scale == "linear" and panel.is_centred:
        reason = _CENTRED
    return Matched(
        model=model,
        names=tuple(measured),
        rows=np.fromiter(rows.values(), np.intp),
        weights=np.fromiter(measured.values(), float) * share,
        clinical_part=clinical_part,
        coverage=coverage,
        genes=genes + clinical_terms,
        reason=reason,
    )


def _why_too_few(
    model: Model, measured: dict[str, float], coverage: float, min_coverage: float
) -> Reason | None:
    if coverage and coverage >= min_coverage - 1e-12:
        return None
    missing = some_of(gene for gene in (*model.weights, *model.unfitted) if gene not in measured)
    if not coverage:
        return Reason("no_genes", f"none of its genes is measured ({missing})")
    shortfall = f"coverage {percent_below(coverage)} is below {min_coverage * 100:g}%"
    return Reason("low_coverage", f"{shortfall}; not measured: {missing}")


def _coverage(model: Model, measured: dict[str, float]) -> float:
    """The share of the absolute weight that is measured. A pair needs both its genes."""
    if measured and len(measured) == len(model.weights) and not model.unfitted:
        return 1.0
    if model.signature.pairs:
        terms = [
            (weight, all(gene in measured for gene in genes_of_pair(pair)))
            for pair, weight in model.signature.pairs.items()
        ]
    else:
        terms = [(weight, gene in measured) for gene, weight in model.weights.items()]
    if not (total := math.fsum(abs(weight) for weight, _ in terms)):
        return 0.0 if model.unfitted else 1.0
    fitted = len(model.weights) / (len(model.weights) + len(model.unfitted))
    return fitted * math.fsum(abs(weight) for weight, present in terms if present) / total


def _clinical(
    weights: dict[str, float], panel: Panel
) -> tuple[Array | float, list[Term], Reason | None]:
    """What the clinical terms add to the score, their rows of ``genes.csv``, and any obstacle."""
    part: Array | float = 0.0
    terms: list[Term] = []
    reason = None
    for term, weight in weights.items():
        name, _, level = (side.strip() for side in term.partition("="))
        covariate = panel.covariate(name)
        if covariate is None or np.isnan(covariate.values[panel.patients]).all():
            terms.append((term, weight, None, "absent"))
            reason = not_recorded(name)
            continue
        values, coding = covariate.numbers(), zip(covariate.levels, covariate.ranks, strict=False)
        if level:
            values = np.where(np.isnan(covariate.values), np.nan, panel.cohort.where({name: level}))
        if values is None or (
            level and not np.nansum(values) and not _is_frozen_level(term, panel)
        ):
            terms.append((term, weight, None, "no such level" if level else "unordered"))
            fault = f"none is {level}" if level else f"they have no order; write {name}=LEVEL"
            levels = f"the levels of {name} are {some_of(covariate.levels)}"
            reason = Reason("unusable_levels", f"{levels}, and {fault}")
            continue
        numbered = ", ".join(f"{label} = {rank}" for label, rank in coding if not level)
        how = f"clinical: {numbered}" if numbered else "clinical"
        terms.append((term, weight, covariate.name, how))
        part = part + weight * values[panel.patients]
    return part, terms, reason


def _is_frozen_level(term: str, panel: Panel) -> bool:
    """Say whether the frozen cohort has a term's level, and every level of these patients."""
    name, frozen = term.partition("=")[0].strip(), panel.frozen
    if frozen is None or _clinical({term: 1}, frozen)[2]:
        return False
    both = panel.covariate(name), frozen.covariate(name)
    ours, theirs = (set(map(str.casefold, each.levels)) for each in both if each)
    return ours <= theirs


def not_recorded(variable: str) -> Reason:
    """Give the reason for whatever needs a clinical variable that the cohort lacks."""
    return Reason("no_variable", f"the cohort does not record {variable}")
