"""New patients beside a frozen cohort: on its genes, and perhaps on another scale."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from harness.data.assembly.files import plan_of, read_parts
from harness.data.assembly.steps import assemble
from harness.data.assembly.subtypes import cut_to_subtype
from harness.data.cohort import Cohort
from harness.data.expression.assays import in_memory
from harness.data.portals.local import local_spec
from harness.scoring.panel import Panel

FEWEST_PATIENTS = 10
"""Fewer can't supply a mean, a standard deviation or a cutoff."""
_GENES_COMPARED = 2000


def aligned(cohort: Cohort, frozen: Cohort) -> Cohort:
    """Make a cohort again from its values as they were given, on the frozen cohort's rows."""
    if not frozen.expression or not cohort.expression:
        return replace(cohort, expression=None)
    if cohort.aligned_to:
        whole = cohort.aligned_to(frozen.expression)
    else:
        parts = read_parts(plan_of(local_spec(cohort.spec) or cohort.spec), cohort.spec)
        whole = assemble(cohort.spec, parts, cohort.fingerprint, in_memory, frozen.expression)
    return cut_to_subtype(whole, cohort.spec)


def scale_warning(panel: Panel, frozen: Panel) -> str | None:
    """Say so if the patients' genes lie much further from the frozen means than its own patients'.

    A patient's distance is the median of the genes' absolute z-scores. One patient may be extreme,
    above all in a few genes that move together, so the limit for a few patients is wide.
    """
    shared = np.flatnonzero(~panel.absent)
    rows = shared[:: len(shared) // _GENES_COMPARED + 1]
    if not len(rows):
        return None
    ours, theirs = (_distances(each, rows) for each in (panel, frozen))
    usual = np.quantile(theirs, 0.95)
    far = (ours > max(1.5 * usual, 1.5 + 10 / np.sqrt(len(rows)))).sum()
    is_shifted = len(ours) >= FEWEST_PATIENTS and np.median(ours) > max(usual, 1)
    if not is_shifted and far * 2 <= len(ours) and far < max(3, len(ours) / 10):
        return None
    who = f"The values of {panel.cohort.id}"
    if not is_shifted and far < len(ours):
        who, ours = f"{who}, in {far:,} of {len(ours):,} patients,", np.sort(ours)[-far:]
    return (
        f"{who} seem to be on another scale than those of {frozen.cohort.id}: a typical gene lies "
        f"{np.median(ours):.1f} standard deviations from its mean there, against "
        f"{np.median(theirs):.1f} for that cohort's own patients. Frozen scores and risk groups "
        "hold only for the same platform and normalisation. Check scale=, or freeze on another."
    )


def _distances(panel: Panel, rows: np.ndarray) -> np.ndarray:
    z = np.abs(panel.z_scores(rows))
    z[panel.expression.was_filled(rows)[:, panel.patients]] = np.nan
    known = ~np.isnan(z).all(axis=0)
    return np.nanmedian(z[:, known], axis=0) if known.any() else np.zeros(1)
