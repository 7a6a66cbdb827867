"""The names of a profile's variables, and what its analyses ask of a covariate."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harness.data.clinical.covariates import Covariate
from harness.reasons import Reason
from harness.stats.checks import Array

SCORE, RISK_GROUP = "score", "risk group"
NOMOGRAM, COVARIATES, WHOLE_MODEL = "nomogram", "covariates", "GLOBAL"
TERTILES = LOW, MIDDLE, HIGH = "low", "middle", "high"
FINE_GRAY = "_fine_gray"  # ends the name of a model
# A number with no more values than this, such as a 0/1 status, has a subgroup for each.
FEW_VALUES = 5


def known(variable: Covariate) -> Array:
    """Mark the patients who have a value."""
    return ~np.isnan(variable.values)


def among(variable: Covariate, patients: Array) -> Covariate:
    """Give the variable for the patients in a mask, with all its levels."""
    return replace(variable, values=variable.values[patients])


def only(variable: Covariate, patients: Array) -> Covariate:
    """Make the variable unknown outside a mask."""
    return replace(variable, values=np.where(patients, variable.values, np.nan))


def distinct(variable: Covariate) -> Array:
    """List the values, or the codes of the levels, that some patient has."""
    return np.unique(variable.values[known(variable)])


def levels_present(variable: Covariate) -> list[int]:
    """List the codes of the levels that some patient has. A number has none."""
    return [] if variable.kind == "numeric" else distinct(variable).astype(int).tolist()


def is_continuous(variable: Covariate) -> bool:
    """Say whether it is a number with more than a few values."""
    return variable.kind == "numeric" and len(distinct(variable)) > FEW_VALUES


def masks_by_level(variable: Covariate) -> dict[str, Array]:
    """Mark the patients at each level."""
    return {level: variable.values == code for code, level in enumerate(variable.levels)}


def as_levels(variable: Covariate) -> Covariate:
    """Make levels of a number: its few values, or its two halves at the median."""
    if variable.kind != "numeric":
        return variable
    values, median = distinct(variable), np.nanmedian(variable.values)
    if not is_continuous(variable):
        codes, levels = np.searchsorted(values, variable.values), [f"{v:g}" for v in values]
    elif median < values.max():
        codes, levels = variable.values > median, [f"≤ {median:.4g}", f"> {median:.4g}"]
    else:
        codes, levels = variable.values >= median, [f"< {median:.4g}", f"≥ {median:.4g}"]
    return Covariate(variable.name, "ordered", np.where(known(variable), codes, np.nan), (*levels,))


def complete_cases(variables: Sequence[Covariate]) -> tuple[Array, Reason]:
    """Mark the patients who have every variable, and say what the others lack."""
    lacking = {each.name: int((~known(each)).sum()) for each in variables}
    words = ", ".join(f"{count} lack {name}" for name, count in lacking.items() if count)
    return np.all([known(each) for each in variables], axis=0), Reason("missing_values", words)
