"""The arms of ``treatment=`` in one cohort."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from harness.data.clinical.covariates import Covariate
from harness.data.cohort import Cohort
from harness.errors import InputError, some_of
from harness.evaluation.patients import FEW_LEVELS
from harness.evaluation.variables import require_columns
from harness.reasons import Reason
from harness.scoring.matching import not_recorded
from harness.stats.checks import Array


def arms_of(cohort: Cohort, name: str, patients: Array) -> Covariate | Reason:
    """Give the arms that these patients are in. A number is an arm's code, never a dose."""
    if (found := cohort.covariate(name)) is None:
        return not_recorded(name)
    found = found.among(patients)
    present = found.distinct()
    if len(present) < 2:
        return Reason("one_arm", f"these patients are not in two arms of {name}")
    if len(present) > FEW_LEVELS:
        text = f"{name} has {len(present):,} values, and a treatment may have {FEW_LEVELS} arms"
        return Reason("too_many_levels", text)
    levels = (found.levels[int(value)] if found.levels else f"{value:g}" for value in present)
    codes = np.where(found.known, np.searchsorted(present, found.values), np.nan)
    return Covariate(name, "factor", codes, tuple(levels))


def describe_arms(arms: Covariate | Reason | None) -> dict[str, Any]:
    """Give each arm's size for ``run.json``, the reference first."""
    if not isinstance(arms, Covariate):
        return {}
    return {"arms": [{"arm": arm, "n": int(m.sum())} for arm, m in arms.masks_by_level().items()]}


def require_arms(name: str | None, cohorts: Mapping[str, Cohort]) -> None:
    """Refuse a ``treatment`` that is one in no cohort."""
    if name is None or not cohorts:
        return
    require_columns("treatment", [name], cohorts.values())
    found = {id_: arms_of(c, name, np.ones(len(c.samples), bool)) for id_, c in cohorts.items()}
    if all(isinstance(each, Reason) for each in found.values()):
        cause = some_of((f"{id_}: {reason}" for id_, reason in found.items()), 2)
        raise InputError(cause, place="treatment=", fix="name the column of each patient's arm")
