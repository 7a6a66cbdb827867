"""The part of ``run.json`` that says how a run was made, and how to make it again."""

from __future__ import annotations

import platform
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from typing import Any

from harness.data.genes.symbols import table_date
from harness.evaluation.inputs import Inputs
from harness.evaluation.summary import describe_data, describe_model, describe_spec
from harness.settings.base import Settings
from harness.settings.repeat import command_line

_PACKAGES = ("signature-harness", "numba", "numpy", "pandas", "scipy")
_version = cache(version)


def provenance(command: str, settings: Settings) -> dict[str, Any]:
    """The command, its settings, and the versions behind it."""
    versions = {name: _version(name) for name in _PACKAGES}
    return {
        "command": command,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "settings": settings.as_plain(),
        "repeat": command_line(command, settings),
        "versions": {"python": platform.python_version(), **versions, "hgnc": table_date()},
    }


def describe_inputs(inputs: Inputs) -> dict[str, Any]:
    """Each signature as used and each cohort as loaded, with what was left out or failed."""
    signatures = {model.id: describe_model(model) for model in inputs.models}
    for id_, fit in inputs.fits.items():
        signatures[id_] |= fit
    cohorts = {}
    for spec in inputs.specs:
        loaded = inputs.cohorts.get(spec.id)
        cohorts[spec.id] = describe_data(loaded) if loaded else describe_spec(spec)
        cohorts[spec.id]["shares_patients_with"] = sorted(inputs.overlaps.neighbours[spec.id])
    return {
        "signatures": signatures,
        "cohorts": cohorts,
        "notes": list(inputs.notes),
        "errors": [str(error) for error in inputs.failures.values()],
    }
