"""Score each cohort's patients against reference patients: a frozen cohort's, or its own."""

from __future__ import annotations

import warnings
from dataclasses import replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from harness.catalog.cohort import choose_endpoint
from harness.commands.result import Result
from harness.commands.score.new_patients import FEWEST_PATIENTS, aligned, scale_warning
from harness.commands.score.settings import ScoreSettings
from harness.commands.score.tables import DISTRIBUTIONS, GENES, GROUPS, SCORES, TABLES
from harness.data.cohort import Cohort
from harness.errors import InputError, NothingToDo, some_of, suggest
from harness.evaluation.inputs import Inputs, gather
from harness.evaluation.patients import in_subset
from harness.evaluation.risk_groups import groups_of_signature
from harness.evaluation.selection import pick, select
from harness.progress import Progress, silent
from harness.reasons import NotAnalysable, Reason
from harness.results.provenance import describe_inputs, provenance
from harness.results.record import Record
from harness.results.table import Part, Rows, Table, frames_of, with_keys
from harness.scoring.independence import depends_on_others
from harness.scoring.matching import Matched, gene_columns
from harness.scoring.model import Model
from harness.scoring.panel import Panel
from harness.scoring.scores import score
from harness.settings.common import SurvivalSettings
from harness.stats.checks import Array

Cutoffs = tuple[float, ...]
_BARS = 24
_HINT = f"name a cohort of at least {FEWEST_PATIENTS} with freeze_on="
_RELATIVE = Reason("needs_freezing", f"its score depends on the other patients; {_HINT}")
_NO_GROUPS = Reason("needs_freezing", f"too few patients to set a cutoff; {_HINT}")
_UNFREEZABLE = Reason(
    "cannot_be_frozen",
    "its scorer looks across the patients, so it can't be frozen; score a whole cohort without "
    "freeze_on=",
)


def score_patients(settings: ScoreSettings, progress: Progress = silent) -> Result:
    """Load the patients, score them, and put them into risk groups."""
    inputs, ids, frozen = _gather(settings, progress)
    _require_endpoint(settings.endpoint, [frozen] if frozen else [inputs.cohorts[i] for i in ids])
    run = provenance("score", settings) | describe_inputs(inputs)
    run |= {"frozen_on": frozen.id if frozen else None, "warnings": []}
    rows: list[tuple[Table, Part]] = []
    # One BLAS thread, so that sums round as they do in a sweep.
    with threadpool_limits(1):
        for id_ in ids:
            panel, reference = _panels(inputs.cohorts[id_], frozen, settings)
            rows += with_keys(_score(inputs.models, panel, reference, settings), cohort=id_)
            run["cohorts"][id_]["reference_patients"] = len(reference.patients)
            if frozen and panel.cohort is not frozen:
                run["warnings"] += filter(None, [scale_warning(panel, reference)])
    tables = frames_of(TABLES, rows)
    if tables["scores"]["score"].isna().all():
        if inputs.failures:
            raise next(iter(inputs.failures.values()))
        told = tables["groups"][["signature", "cohort", "reason"]].to_numpy()
        reasons = some_of((f"\n  {name} in {id_}: {why}" for name, id_, why in told), 5)
        raise NothingToDo(f"no patient can be scored:{reasons}")
    if not frozen:
        run["notes"].append(
            "Centring, scaling and cutoffs were taken from each cohort itself, so a patient's "
            "result depends on who else is in it. To prevent that, give freeze_on=COHORT."
        )
    return Result(Record(run, tables, inputs=inputs.files))


def _gather(settings: ScoreSettings, progress: Progress) -> tuple[Inputs, list[str], Cohort | None]:
    """Give the inputs, the ids of the cohorts to score, and the frozen cohort."""
    if settings.scale and settings.expression is None:
        raise InputError("scale= describes expression=", fix="a cohort has its scale in its file")
    wanted = settings.cohorts or ()
    if settings.expression is not None:
        from harness.commands.score.bare_matrix import cohort_of_matrix  # add is slow to import

        wanted += (cohort_of_matrix(settings.expression, settings.scale),)
    if not wanted and not settings.cancer:
        raise NothingToDo("no patients are named", fix="give expression=FILE or cohorts=ID")
    wanted, frozen = wanted or ("*",), settings.freeze_on or ()
    scored, selection = (select(settings.replace(cohorts=c)) for c in (wanted, wanted + frozen))
    frozen_ids = [spec.id for spec in pick(selection.catalog.cohorts, frozen)[0]]
    cancers = {spec.cancer for spec in selection.cohorts if spec.cancer}
    if settings.signatures is None and cancers:
        own = [each for each in selection.signatures if any(map(each.is_for, cancers))]
        selection = replace(selection, signatures=own)
    shared = ("cancer", "min_coverage", "min_follow_up_days", "subset")
    loading = SurvivalSettings().replace(**{name: getattr(settings, name) for name in shared})
    inputs = gather(selection, loading, progress=progress, needs_endpoint=False)
    ids = [spec.id for spec in scored.cohorts if spec.id in inputs.cohorts]
    if not frozen:
        return inputs, ids, None
    if frozen_ids[0] in inputs.failures:
        raise inputs.failures[frozen_ids[0]]
    cohort = inputs.cohorts.get(frozen_ids[0])
    if len(frozen_ids) > 1 or not cohort or len(cohort.samples) < FEWEST_PATIENTS:
        fix = f"name one cohort, of at least {FEWEST_PATIENTS} patients"
        raise InputError(
            f"{some_of(frozen_ids)} can't be the reference", place="freeze_on=", fix=fix
        )
    return inputs, ids, cohort


def _require_endpoint(wanted: str | None, references: list[Cohort]) -> None:
    endpoints = {name for cohort in references for name in cohort.endpoints}
    if wanted and references and not choose_endpoint(endpoints, wanted):
        cause = f"no reference cohort has the endpoint {wanted}"
        fix = suggest(wanted, endpoints) if endpoints else "leave it out: they have no follow-up"
        raise InputError(cause, place="endpoint=", fix=fix)


def _panels(cohort: Cohort, frozen: Cohort | None, settings: ScoreSettings) -> tuple[Panel, Panel]:
    """Give all of a cohort's patients, and the reference patients on the genes that both have."""
    source, absent, followed = frozen or cohort, None, None
    if cohort is not source:
        cohort = aligned(cohort, source)
        if cohort.expression:
            absent = np.isnan(cohort.expression.values).all(axis=1)
    if name := choose_endpoint(list(source.endpoints), settings.endpoint):
        known = source.endpoints[name].known
        followed = known if known.sum() >= FEWEST_PATIENTS else None
    if settings.min_follow_up_days and followed is None:
        cause = f"fewer than {FEWEST_PATIENTS} patients of {source.id} are followed that long"
        raise InputError(cause, place="min_follow_up_days=", fix="lower it, or leave it out")
    reference = Panel(source, followed, absent=absent)
    return Panel(cohort, frozen=reference, absent=absent), reference


def _score(models: list[Model], panel: Panel, reference: Panel, settings: ScoreSettings) -> Rows:
    """Give one cohort's rows. The reference patients have exactly the scores of a sweep."""
    is_frozen, is_few = settings.freeze_on is not None, len(reference.patients) < FEWEST_PATIENTS
    with warnings.catch_warnings():
        if is_few:  # a score that needs their spread gets a reason below
            warnings.simplefilter("ignore", RuntimeWarning)
        ours, theirs = (score(models, each, settings.min_coverage) for each in (panel, reference))
    chosen, no_subset = _subset(reference, settings)
    yield GENES, gene_columns(ours.matched)
    for at, matched in enumerate(ours.matched):
        values, reason = ours.values[at], ours.reasons[at]
        if is_few and depends_on_others(matched, reference):
            reason = _RELATIVE
        elif is_frozen and depends_on_others(matched, panel):
            reason = _UNFREEZABLE
        elif is_frozen:
            values[_own_coverage(matched, panel) < settings.min_coverage - 1e-12] = np.nan
        else:
            if len(reference.patients) < len(values) and depends_on_others(matched, panel):
                values[:] = np.nan  # patients without follow-up would change the others' scores
            values[reference.patients], reason = theirs.values[at], theirs.reasons[at]
        if not reason and np.isnan(values).all():
            reason = Reason("no_score", "every patient lacks too many of its genes or variables")
        keys = {"signature": matched.model.id, "coverage": matched.coverage}
        if reason:
            yield GROUPS, keys | {"reason": reason}
            continue
        known = theirs.values[at][chosen & ~np.isnan(theirs.values[at])]
        cutoffs = _cutoffs(matched, known, settings.split)
        is_short = len(known) < FEWEST_PATIENTS and (is_frozen or settings.subset)
        if theirs.reasons[at] or is_short:
            whose = " of the subset" if settings.subset else ""
            why = theirs.reasons[at] or no_subset or f"too few{whose} have a score"
            code = no_subset.code if no_subset else "no_reference"  # a page cuts that one short
            cutoffs = Reason(code, f"in {reference.cohort.id}, {why}")
        yield from with_keys(_rows(panel.cohort, values, known, cutoffs), **keys)


def _subset(reference: Panel, settings: ScoreSettings) -> tuple[Array, Reason | None]:
    """Mark the reference patients who set the cutoffs, and say why if ``subset`` can't be asked."""
    try:
        return in_subset(reference.cohort, settings.subset or {})[reference.patients], None
    except NotAnalysable as error:
        return np.zeros(len(reference.patients), bool), error.reason


def _own_coverage(matched: Matched, panel: Panel) -> Array:
    """Give each patient's coverage, without the genes that were filled in."""
    weights = np.abs(matched.weights)
    if not weights.any():
        return np.ones(len(panel.patients))
    return matched.coverage * (
        1 - weights @ panel.expression.was_filled(matched.rows) / weights.sum()
    )


def _cutoffs(matched: Matched, reference: Array, split: str) -> Cutoffs | Reason:
    """Give the highest score of the low group, and the score above which the high one lies."""
    is_few, cutoff = len(reference) < FEWEST_PATIENTS, matched.model.signature.cutoff
    if split != "published":
        shares = [1 / 3, 2 / 3] if split == "tertile" else [0.5, 0.5]
        return _NO_GROUPS if is_few else tuple(np.quantile(reference, shares))
    found = groups_of_signature(matched, reference, split)
    # A few patients may well all lie on one side.
    if isinstance(found, Reason) and not (is_few and found.code == "cutoff_on_another_scale"):
        return found
    assert cutoff is not None
    return cutoff, cutoff


def _rows(cohort: Cohort, values: Array, reference: Array, cutoffs: Cutoffs | Reason) -> Rows:
    scored = values[~np.isnan(values)]
    summary: dict[str, Any] = {"scored": len(scored), "unscored": len(values) - len(scored)}
    summary |= {"median": np.median(scored), "mean": scored.mean()}
    groups = np.full(len(values), None)
    if isinstance(cutoffs, Reason):
        summary["reason"] = Reason(cutoffs.code, f"no risk groups: {cutoffs}")
    else:
        summary["low_up_to"], summary["high_above"] = cutoffs
        # The rounding of a sum must not move a patient who is exactly at a cutoff.
        above = sum(values > cutoff + 1e-12 * (1 + abs(cutoff)) for cutoff in cutoffs)
        for passed, name in enumerate(("low", "middle", "high")):
            members = (above == passed) & ~np.isnan(values)
            groups[members], summary[name] = name, members.sum()
    if len(reference) >= FEWEST_PATIENTS:
        summary["percentile"] = 100 * np.mean(reference <= summary["median"])
        patients, edges = np.histogram(reference.round(10), _BARS)
        yield DISTRIBUTIONS, {"start": edges[:-1], "stop": edges[1:], "patients": patients}
    yield SCORES, {"sample": cohort.samples, "score": values, "risk_group": groups}
    yield GROUPS, summary
