"""The clinical variables that ``adjust=auto`` takes in one cohort."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from harness.data.clinical.covariates import Covariate
from harness.errors import InputError
from harness.evaluation.patients import Patients
from harness.evaluation.variables import own_column
from harness.reasons import Reason
from harness.scoring.panel import Panel
from harness.settings.common import AUTO
from harness.stats.checks import Array
from harness.wording import listing

USUAL = ("age", "stage", "grade", "gleason")
FIRST_TO_GO = ("age", "grade", "gleason", "stage")
LEAST_SHARE_RECORDED = 0.8
EVENTS_FOR_A_COEFFICIENT = 5

_NOT_RECORDED = Reason(
    "no_variable",
    "the cohort records none of age, stage, grade and Gleason score for four patients in five",
)


def variables_to_adjust_for(
    adjust: Sequence[str], panel: Panel, patients: Patients, strata: Collection[str]
) -> list[str] | Reason:
    """Put this cohort's own variables in the place of ``auto``, or say why it has none."""
    cohort, named = panel.cohort, [name for name in adjust if name != AUTO]
    if AUTO not in adjust:
        return named
    # One column may go by two names, such as stage and pathologic_stage.
    stratified = {own_column(cohort, name) for name in strata}
    usual = [name for name in USUAL if own_column(cohort, name) not in stratified]
    found = {name: _usable(panel, name, patients) for name in usual}
    recorded = {name: covariate for name, covariate in found.items() if covariate}
    kept = dict(recorded)
    for name in FIRST_TO_GO:
        if not _events_suffice(kept.values(), patients):
            kept.pop(name, None)
    taken = {own_column(cohort, name) for name in kept}
    if chosen := [*kept, *(name for name in named if own_column(cohort, name) not in taken)]:
        return chosen
    if not recorded:
        return _NOT_RECORDED
    return Reason("few_events_to_adjust", f"too few events to adjust for {listing(recorded)}")


def _usable(panel: Panel, name: str, patients: Patients) -> Covariate | None:
    """Give the variable if most patients have it, and not all the same value."""
    try:
        covariate = panel.covariate(name)
    except InputError:  # it holds a code such as 999; only a user who names it is stopped
        return None
    if covariate is None:
        return None
    own = covariate.among(patients.analysed)
    is_usable = own.known.mean() >= LEAST_SHARE_RECORDED and len(own.distinct()) > 1
    return covariate if is_usable else None


def _events_suffice(covariates: Collection[Covariate], patients: Patients) -> bool:
    """Both events and coefficients are those of the patients who have every variable."""
    complete: Array = patients.analysed.copy()
    for covariate in covariates:
        complete &= covariate.known
    coefficients = sum(len(c.among(complete).distinct()) - 1 if c.levels else 1 for c in covariates)
    events = patients.follow_up.event[complete[patients.analysed]].sum()
    return events >= EVENTS_FOR_A_COEFFICIENT * coefficients
