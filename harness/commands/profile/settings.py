"""Settings of the profile."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from harness.catalog.signature import Signature
from harness.settings import values
from harness.settings.common import (
    ComputeSettings,
    OutputSettings,
    SurvivalSettings,
    Treatment,
    auto_or_none,
)
from harness.settings.values import AS_WORD, Entries, Share, advice, whole


def _cuts(value: Any) -> dict[str, str]:
    if isinstance(value, Mapping):
        value = {name: f"{at:g}" if isinstance(at, float) else at for name, at in value.items()}
    given = values.conditions(value)
    if any(len(at) != 1 or re.match(r"<|>(?!=)", at[0]) for at in given.values()):
        raise ValueError("a cut is one value")
    return {name: at[0].removeprefix(">=") for name, at in given.items()}


def _covariates(value: Any) -> tuple[Any, ...]:
    """Read names, among which a signature that was given as an object stays one."""
    given = values.items(value)
    objects = {item.id: item for item in given if isinstance(item, Signature)}
    return tuple(objects.get(name, name) for name in auto_or_none(values.names(given)))


_Cuts = Annotated[
    dict[str, str],
    BeforeValidator(_cuts),
    advice("give one value a variable, where its upper part starts: '{age:65,stage:III}'"),
]


class ProfileSettings(OutputSettings, ComputeSettings, SurvivalSettings):
    """One signature in clinical depth."""

    signatures: Entries | None = None
    """The one signature to profile: an id or a YAML file."""
    cohorts: Entries | None = None
    """The nomogram is fitted on the first; default: those of the signature's cancer."""
    adjust: Annotated[tuple[Any, ...], BeforeValidator(_covariates)] | None = None
    """The covariates, as [age,stage], none, or auto as in a sweep; default: each cohort's own."""
    treatment: Treatment = None
    cuts: _Cuts | None = None
    """Make two levels of a covariate, below and from a value: '{age:65,stage:III}'."""
    score_as: Annotated[Literal["sd", "raw", "group"], AS_WORD] = "sd"
    """The score in Cox models and the nomogram: sd (per SD), raw (per unit) or group."""
    selection: Annotated[Literal["all", "forward"], AS_WORD] = "all"
    """Take all covariates, or select forward by likelihood ratio."""
    p_screen: Share | None = None
    """A covariate joins the Cox tables' joint models below this p alone."""
    p_enter: Share = 0.05
    """A term enters the selection below this p."""
    auc_method: Annotated[Literal["ipcw", "km"], AS_WORD] = "ipcw"
    """Either ipcw (the sweep's, with intervals) or km (R's survivalROC, to reproduce a paper)."""
    bootstraps: Annotated[int, whole(0, 100_000)] = 1000
    """Refits that correct for optimism; 0 for none."""
    calibration_groups: Annotated[int, whole(2, 20)] | None = None
    """Points of a calibration curve; default: 3 to 10."""
    gene_curves: Annotated[int, whole(0, 100)] = 12
    """How many of the weightiest genes get survival curves."""

    @property
    def covariates(self) -> tuple[str, ...] | None:
        """The names in ``adjust``."""
        return None if self.adjust is None else values.names(self.adjust)
