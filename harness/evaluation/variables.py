"""Refuse clinical variables and values, named in the settings, that can't be what was meant."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress

from harness.data.clinical.conditions import commonest, nearest_values, unmatched_values
from harness.data.clinical.covariates import covariate_column
from harness.data.cohort import Cohort
from harness.errors import InputError, some_of, suggest
from harness.evaluation.patients import MOST_LEVELS_TO_ADJUST_FOR, Patients
from harness.reasons import NotAnalysable
from harness.scoring.model import Model
from harness.settings.common import MetricSettings

_TOO_MANY_LEVELS = "group its values into a few levels or, for a date, give it as a number"


def require_columns(
    setting: str, names: Iterable[str], cohorts: Iterable[Cohort], also: Iterable[str] = ()
) -> None:
    """Refuse a clinical variable that no cohort records: it is a slip of the pen."""
    cohorts, also = list(cohorts), set(also)
    for name in names:
        if cohorts and name not in also and all(c.covariate(name) is None for c in cohorts):
            columns = {str(column) for cohort in cohorts for column in cohort.clinical.columns}
            raise InputError(
                f"no selected cohort records {name}",
                place=f"{setting}=",
                fix=suggest(name, columns | also),
            )


def refuse_subset_by_outcome(names: Iterable[str], cohorts: Iterable[Cohort]) -> None:
    """Refuse an endpoint's own columns: to pick patients by their fate biases every estimate."""
    for cohort in cohorts:
        for endpoint, keys in cohort.spec.endpoints.items():
            own = {
                own_column(cohort, name)
                for name in (keys.time, keys.event, keys.censor_time)
                if name
            }
            for name in names:
                if own_column(cohort, name) in own - {None}:
                    raise InputError(
                        f"{name} is a column of the endpoint {endpoint}, and to choose patients by "
                        "their outcome would bias every estimate",
                        file=cohort.spec.file or cohort.id,
                        place="subset=",
                        fix="choose by what was known at the start of follow-up; to leave out "
                        "short follow-up, use min_follow_up_days",
                    )


def require_values(subset: Mapping[str, Sequence[str]], cohorts: Collection[Cohort]) -> None:
    """Refuse a value that nobody has in any cohort."""
    require_columns("subset", subset, cohorts)
    for name, wanted in subset.items():
        columns = [c.clinical[column] for c in cohorts if (column := own_column(c, name))]
        unmatched = list(wanted)
        for column in columns:
            with suppress(InputError):  # a bound that this cohort's values can't be compared with
                unmatched = unmatched_values(column, unmatched, name)
        if columns and unmatched:
            near = nearest_values(columns[0], unmatched)
            raise InputError(
                f"no patient has the {name} {some_of(unmatched)}; it holds {commonest(columns[0])}",
                place="subset=",
                fix=f"did you mean {some_of(near)}?"
                if near
                else "use values that the cohorts have",
            )


def require_variables(
    cohorts: Collection[Cohort], adjusters: Iterable[Model], settings: MetricSettings
) -> None:
    """Refuse an ``adjust`` or ``strata`` that no cohort has, or that leaves nobody to analyse."""
    # The built-in signature "stage" is only another name for the column.
    scores = [model.id for model in adjusters if model.id not in model.signature.clinical]
    if not settings.may_lack("adjust"):
        require_columns("adjust", settings.named_adjust, cohorts, also=scores)
    require_columns("strata", settings.strata, cohorts)
    chosen, reasons = [], {}
    for cohort in cohorts if settings.subset or settings.strata or settings.named_adjust else ():
        try:
            patients = Patients.choose(cohort, settings.endpoint, settings.subset, settings.strata)
            chosen.append((cohort, patients))
        except NotAnalysable as error:
            reasons[cohort.id] = error.reason
    if reasons and not chosen and (settings.subset or settings.strata):
        cause = some_of((f"{id_}: {reason}" for id_, reason in reasons.items()), 2)
        if any(reason.code == "too_many_levels" for reason in reasons.values()):
            raise InputError(cause, place="strata=", fix=_TOO_MANY_LEVELS)
        place = "subset=" if settings.subset else "strata="
        raise InputError(cause, place=place, fix="use values that the cohorts have")
    for name in settings.named_adjust:
        obstacles = {
            cohort.id: patients.why_too_many_levels(covariate, MOST_LEVELS_TO_ADJUST_FOR)
            for cohort, patients in chosen
            if (covariate := cohort.covariate(name))
        }
        if obstacles and all(obstacles.values()):
            cause = some_of((f"{id_}: {reason}" for id_, reason in obstacles.items()), 2)
            raise InputError(cause, place="adjust=", fix=_TOO_MANY_LEVELS)


def own_column(cohort: Cohort, name: str) -> str | None:
    """The file's own column behind a name, which may be one that ``columns:`` gave it."""
    columns, declared = cohort.clinical.columns, cohort.spec.covariates
    found = covariate_column(columns, name, declared)
    original = cohort.spec.columns.get(found or "")
    return covariate_column(columns, original, declared) if original else found
