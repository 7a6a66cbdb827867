"""What is explained: a signature, or a plain gene list, in one cohort's tumours."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from harness.commands.explain.biology.references import References
from harness.commands.explain.settings import ExplainSettings
from harness.data.cohort import Cohort
from harness.data.expression.matrix import Expression
from harness.data.references.matching import rows_of, why_unmatched
from harness.data.references.mirna_targets import current_names, is_mirna
from harness.evaluation.patients import Patients, in_subset
from harness.evaluation.risk_groups import HIGH, LOW, NEITHER, groups_of_signature
from harness.reasons import NotAnalysable, Reason
from harness.scoring.matching import Matched, Term
from harness.scoring.model import Model
from harness.scoring.panel import Panel
from harness.scoring.scores import score
from harness.stats.checks import Array
from harness.wording import count

GENE_LIST = "gene list"
"""What stands for ``genes=`` in the column ``signature``."""
LEAST_GROUP = 3
UNMATCHED = "unmatched_genes"
"""The code for a reference table whose genes the cohort does not have."""
NO_EXPRESSION = Reason("no_expression", "the cohort has no expression")

_Shared = TypeVar("_Shared")


@dataclass(frozen=True)
class Tumors:
    """The tumours of the sweep's patients or, in a cohort without follow-up, all of them."""

    cohort: Cohort
    settings: ExplainSettings
    references: References
    analysed: Array
    """A mask over the cohort's samples."""
    patients: Patients | None = None
    _shared: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def choose(cls, cohort: Cohort, settings: ExplainSettings, references: References) -> Tumors:
        """Apply ``endpoint`` and ``subset``."""
        if cohort.endpoints:
            patients = Patients.choose(cohort, settings.endpoint, settings.subset)
            return cls(cohort, settings, references, patients.analysed, patients)
        analysed = in_subset(cohort, settings.subset or {})
        if not analysed.any():
            raise NotAnalysable(Reason("no_patients", "no patient is left (outside the subset)"))
        return cls(cohort, settings, references, analysed)

    @property
    def expression(self) -> Expression:
        if self.cohort.expression is None:
            raise NotAnalysable(NO_EXPRESSION)
        return self.cohort.expression

    @property
    def samples(self) -> Array:
        return np.array(self.cohort.samples, object)[self.analysed]

    @cached_property
    def symbols(self) -> Array:
        """The gene of each row."""
        return np.array(self.expression.genes, object)

    @cached_property
    def background(self) -> Array:
        """The rows that gene sets can hold: all but the miRNAs."""
        return np.flatnonzero([not is_mirna(gene) for gene in self.symbols])

    def values(self, rows: Sequence[int] | Array) -> Array:
        """Give these rows, as genes × analysed patients."""
        return self.expression.values[np.ix_(np.asarray(rows, np.intp), self.analysed)]

    def rows_of(self, names: Sequence[str]) -> dict[str, int]:
        """Find the rows of a reference table's genes."""
        return rows_of(names, self.expression)

    def unmatched(self, table: str, names: Sequence[str]) -> Reason:
        """Say why a reference table's genes are not found."""
        cause = why_unmatched(names, self.expression)
        return Reason(UNMATCHED, f"the {table} can't be used: {cause}")

    def shared(self, compute: Callable[[Tumors], _Shared]) -> _Shared:
        """Give ``compute(self)``, worked out once for all signatures."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]


@dataclass(frozen=True)
class SignatureInCohort:
    """A signature's genes in one cohort and, where it has them, its scores and risk groups."""

    id: str
    tumors: Tumors
    genes: list[str]
    """Current symbols, measured or not."""
    rows: dict[str, int]
    """The measured ones, as the cohort names them."""
    matches: list[Term]
    groups: Array | Reason
    coverage: float = np.nan
    scores: Array | None = None

    def require_groups(self) -> Array:
        if isinstance(self.groups, Reason):
            text = f"there are no risk groups: {self.groups}"
            raise NotAnalysable(Reason(self.groups.code, text))
        return self.groups

    def require_rows(self) -> dict[str, int]:
        if not self.rows:
            text = "none of its genes is measured" if self.genes else "it has no genes"
            raise NotAnalysable(Reason("no_genes", text))
        return self.rows


def signatures_in(
    tumors: Tumors, models: Sequence[Model], gene_list: Sequence[str]
) -> Iterator[SignatureInCohort]:
    """Give each signature, with the sweep's scores and risk groups, and then any gene list."""
    unscored = [_unscored(m.id, [*m.weights, *m.unfitted], tumors, NO_EXPRESSION) for m in models]
    if tumors.cohort.expression is None or not models:
        yield from unscored
    else:
        scored = tumors.patients.scored if tumors.patients else np.ones_like(tumors.analysed)
        found = score(models, Panel(tumors.cohort, scored), tumors.settings.min_coverage)
        for at, (matched, reason) in enumerate(zip(found.matched, found.reasons, strict=True)):
            scores = found.values[at, tumors.analysed[scored]]
            yield replace(
                unscored[at],
                matches=matched.genes,
                coverage=matched.coverage,
                scores=None if reason else scores,
                groups=reason or _risk_groups(scores, matched, tumors.settings.split),
            )
    if gene_list:
        no_score = Reason("no_score", "a gene list has no score")
        yield _unscored(GENE_LIST, gene_list, tumors, no_score)


def _unscored(id_: str, names: Sequence[str], tumors: Tumors, why: Reason) -> SignatureInCohort:
    matches = tumors.expression.match(names) if tumors.cohort.expression else []
    rows = {tumors.symbols[match.row]: match.row for match in matches if match.row is not None}
    terms: list[Term] = [(match.gene, np.nan, match.matched_as, match.how) for match in matches]
    return SignatureInCohort(id_, tumors, current_names(names), rows, terms, why)


def _risk_groups(scores: Array, matched: Matched, split: str) -> Array | Reason:
    known = ~np.isnan(scores)
    if not known.any():
        return Reason("no_score", "no patient has a score")
    found = groups_of_signature(matched, scores[known], split)
    if isinstance(found, Reason):
        return found
    high, low = (found == HIGH).sum(), (found == LOW).sum()
    if min(high, low) < LEAST_GROUP:
        text = f"{count(high, 'patient is', 'patients are')} at high risk and {low} at low"
        return Reason("few_patients", f"{text}; each needs {LEAST_GROUP}")
    groups = np.full(len(scores), NEITHER)
    groups[known] = found
    return groups
