"""Settings of ``score``."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from harness.catalog.cohort import Scale
from harness.settings import values
from harness.settings.common import OutputSettings, SelectionSettings
from harness.settings.values import AS_WORD


@dataclass(frozen=True, eq=False)
class GivenFrame:
    """A DataFrame or an AnnData, which ``run.json`` records by this id alone."""

    frame: Any
    id: str = "new_patients"


def _matrix(value: Any) -> Any:
    if value is None:
        return None
    if hasattr(value, "to_frame"):  # one patient
        value = value.to_frame("patient" if value.name is None else value.name)
    return GivenFrame(value) if hasattr(value, "shape") else values.path(value)


class ScoreSettings(OutputSettings, SelectionSettings):
    """Give patients their scores and risk groups."""

    signatures: values.Entries | None = None
    """An id, a glob, a YAML file, or a list of them; default: those for the cohorts' cancer."""
    cohorts: values.Entries | None = None
    """The cohorts whose patients are scored."""
    expression: Annotated[Any, BeforeValidator(_matrix)] = None
    """Or a matrix of new patients: a file, or in Python a DataFrame or an AnnData."""
    scale: Scale | None = None
    """What that matrix's values are: log2, linear, fpkm, counts, ...; default: from the values."""
    freeze_on: values.Entries | None = None
    """The cohort that fixes centring, scaling and cutoffs; default: each cohort for itself."""
    endpoint: values.Word | None = None
    """As in a sweep, the patients with this follow-up fix them; default: the cohort's first."""
    min_follow_up_days: Annotated[float, values.between(0)] = 0
    """Of those, only the patients whose time is at least this. Everybody is still scored."""
    subset: values.Conditions | None = None
    """Of those, the patients who set the cutoffs, as grade=IV or '[grade=[III,IV],age>=60]'."""
    split: Annotated[Literal["median", "tertile", "published"], AS_WORD] = "median"
    """Risk groups: median, tertile or published (the signature's cutoff)."""
    min_coverage: values.Share = 0.7
    """The share of a signature's absolute weight that must be measured."""
