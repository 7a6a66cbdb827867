"""The patients of one cohort who are analysed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from harness import stats
from harness.catalog.cohort import CohortSpec, choose_endpoint
from harness.data.clinical.covariates import Covariate
from harness.data.cohort import Cohort
from harness.errors import InputError, some_of
from harness.reasons import NotAnalysable, Reason
from harness.scoring.matching import not_recorded
from harness.scoring.panel import Panel
from harness.stats.checks import Array
from harness.wording import count

# A stage or a subtype has no more levels than this, and is never refused.
FEW_LEVELS = 10
EVENTS_FOR_A_LEVEL = 2
# Each level is one more coefficient in every signature's model.
MOST_LEVELS_TO_ADJUST_FOR = 100


@dataclass(frozen=True)
class Patients:
    """Who is scored (all with follow-up), and who of them is analysed (after ``subset``)."""

    cohort: Cohort
    endpoint: str
    scored: Array
    """A mask over the cohort's samples."""
    analysed: Array
    """A mask over the cohort's samples, within ``scored``."""
    follow_up: stats.FollowUp
    """That of the analysed patients."""
    dropped: dict[str, int]

    @classmethod
    def choose(
        cls,
        cohort: Cohort,
        endpoint: str | None,
        subset: Mapping[str, Sequence[str]] | None = None,
        strata: Sequence[str] = (),
    ) -> Patients:
        """Apply the settings to a cohort. Raises `NotAnalysable` where nobody is left."""
        if (name := choose_endpoint(list(cohort.endpoints), endpoint)) is None:
            lacking = f"the cohort has no endpoint {endpoint or 'at all'}"
            raise NotAnalysable(Reason("no_endpoint", lacking))
        recorded = cohort.endpoints[name]
        covariates = {column: _covariate(cohort, column) for column in (*(subset or ()), *strata)}
        labels = {column: covariate.labels() for column, covariate in covariates.items()}
        filters = {"outside the subset": in_subset(cohort, subset)} if subset else {}
        for column in strata:
            filters[f"{column} is unknown"] = covariates[column].known
        analysed, dropped = recorded.known.copy(), dict(recorded.dropped)
        for why, kept in filters.items():
            if lost := int((analysed & ~kept).sum()):
                dropped[why] = lost
            analysed &= kept
        if not analysed.any():
            has = (f"{c} has {some_of(sorted(set(filter(None, v))))}" for c, v in labels.items())
            facts = "; ".join([*dropped, *has])
            raise NotAnalysable(Reason("no_patients", f"no patient is left ({facts})"))
        stratum = None
        if strata:
            kept_labels = [np.array(labels[column], object)[analysed] for column in strata]
            stratum = [" / ".join(each) for each in zip(*kept_labels, strict=True)]
        follow_up = recorded.follow_up(analysed, stratum)
        patients = cls(cohort, name, recorded.known, analysed, follow_up, dropped)
        for column in strata:
            if reason := patients.why_too_many_levels(covariates[column]):
                raise NotAnalysable(reason)
        return patients

    def panel(self) -> Panel:
        """Give the expression of the scored patients, over whom genes are z-scored."""
        return Panel(self.cohort, self.scored)

    def of_scored(self, values: Array) -> Array:
        """Cut one column for each scored patient down to one for each analysed patient."""
        kept = self.analysed[self.scored]
        return values if kept.all() else values[..., kept]

    def why_too_many_levels(self, covariate: Covariate, most: float = np.inf) -> Reason | None:
        """Say why a text column, such as one of dates or ids, can't stratify or adjust."""
        levels = len(covariate.among(self.analysed).levels_present())
        events = self.follow_up.events
        limit = min(max(FEW_LEVELS, events // EVENTS_FOR_A_LEVEL), most)
        if levels <= limit:
            return None
        return Reason(
            "too_many_levels",
            f"{covariate.name} has {levels:,} levels, and with {count(events, 'event')} "
            f"{limit:,} is the most",
        )


def has_competing_risks(spec: CohortSpec, endpoint: str | None) -> bool:
    """Say whether the endpoint that this name chooses has ``competing_values``."""
    name = choose_endpoint(spec.endpoints, endpoint)
    return name is not None and bool(spec.endpoints[name].competing_values)


def _covariate(cohort: Cohort, name: str) -> Covariate:
    if (covariate := cohort.covariate(name)) is None:
        raise NotAnalysable(not_recorded(name))
    return covariate


def in_subset(cohort: Cohort, subset: Mapping[str, Sequence[str]]) -> Array:
    """Mark the samples that meet every condition. Raises `NotAnalysable` if one can't be asked."""
    for name in subset:
        _covariate(cohort, name)
    try:
        return cohort.where(subset)
    except InputError as error:
        raise NotAnalysable(Reason("no_patients", error.cause)) from None
