"""The names of a profile's variables, and how its analyses group patients by them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from harness.data.clinical.covariates import Covariate
from harness.reasons import Reason
from harness.stats.checks import Array
from harness.wording import count

SCORE, RISK_GROUP = "score", "risk group"
NOMOGRAM, COVARIATES, WHOLE_MODEL = "nomogram", "covariates", "GLOBAL"
TERTILES = LOW, MIDDLE, HIGH = "low", "middle", "high"
FINE_GRAY = "_fine_gray"  # ends the name of a model
# A number with no more values than this, such as a 0/1 status, has a subgroup for each.
FEW_VALUES = 5


def is_continuous(variable: Covariate) -> bool:
    """Say whether it is a number with more than a few values."""
    return variable.kind == "numeric" and len(variable.distinct()) > FEW_VALUES


def as_levels(variable: Covariate) -> Covariate:
    """Make levels of a number: its few values, or its two halves at the median."""
    if variable.kind != "numeric":
        return variable
    values, median = variable.distinct(), np.nanmedian(variable.values)
    if not is_continuous(variable):
        codes, levels = np.searchsorted(values, variable.values), [f"{v:g}" for v in values]
    elif median < values.max():
        codes, levels = variable.values > median, [f"≤ {median:.4g}", f"> {median:.4g}"]
    else:
        codes, levels = variable.values >= median, [f"< {median:.4g}", f"≥ {median:.4g}"]
    return Covariate(variable.name, "ordered", np.where(variable.known, codes, np.nan), (*levels,))


def complete_cases(variables: Sequence[Covariate]) -> tuple[Array, Reason]:
    """Mark the patients who have every variable, and say what the others lack."""
    lacking = {each.name: int((~each.known).sum()) for each in variables}
    words = ", ".join(f"{count(n, 'lacks', 'lack')} {name}" for name, n in lacking.items() if n)
    return np.all([each.known for each in variables], axis=0), Reason("missing_values", words)
