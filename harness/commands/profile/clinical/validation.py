"""Fit the nomogram on the first cohort, freeze it, and validate it on the others."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from harness import stats
from harness.commands.profile.clinical import performance
from harness.commands.profile.clinical.cohort import ScoredCohort
from harness.commands.profile.clinical.nomogram import (
    CompleteCases,
    Nomogram,
    Predictor,
    fit_nomogram,
    refuse_competing_events,
)
from harness.commands.profile.clinical.performance import Performance
from harness.commands.profile.clinical.variables import NOMOGRAM, complete_cases
from harness.commands.profile.tables import left_out
from harness.data.clinical.covariates import Covariate
from harness.errors import some_of
from harness.evaluation.inputs import Inputs
from harness.evaluation.overlap import SUSPECTED, TRAINING, UNKNOWN
from harness.progress import Progress
from harness.reasons import NotAnalysable, Reason, joined
from harness.results.table import Part, Table

# Some patients of any new cohort lie outside the fitted range. Many point to another unit.
MOST_OUTSIDE = 0.1
_TRAINED = {TRAINING: "was trained", SUSPECTED: "was probably trained"}


def nomogram_rows(
    cohorts: dict[str, ScoredCohort], inputs: Inputs, progress: Progress
) -> dict[str, list[tuple[Table, Part]]]:
    """Give each cohort's rows, by its id."""
    first, *others = cohorts.values()
    if first.id != inputs.specs[0].id:
        text = "it is fitted on the first cohort; put another first in cohorts="
        return {inputs.specs[0].id: [left_out(NOMOGRAM, "everything", Reason("not_fitted", text))]}
    rows: dict[str, list[tuple[Table, Part]]] = {id_: [] for id_ in cohorts}
    try:
        nomogram = fit_nomogram(first, rows[first.id])
    except NotAnalysable as error:
        return {first.id: [left_out(NOMOGRAM, "everything", error.reason)]}
    if trained := _trained_on(first, nomogram, inputs):
        trained = Reason(trained.code, f"{trained}, which no correction here undoes")
    caution = joined(trained, nomogram.caution)
    apparent = Performance(nomogram, nomogram.training, performance.APPARENT, caution)
    rows[first.id] += [*nomogram.rows(), *apparent.rows()]
    if first.settings.bootstraps:
        rows[first.id] += apparent.corrected_rows(progress)
    for cohort in others:
        try:
            cases = _cases(nomogram, cohort, rows[cohort.id])
        except NotAnalysable as error:
            rows[cohort.id].append(left_out("validation", "everything", error.reason))
            continue
        seen = _trained_on(cohort, nomogram, inputs)
        if cohort.id in inputs.overlaps.neighbours[first.id]:
            seen = joined(Reason("shared_patients", f"it shares patients with {first.id}"), seen)
        basis = performance.OVERLAPPING if seen else performance.VALIDATED
        caution = joined(seen, *_cautions(nomogram, cases, inputs))
        rows[cohort.id] += Performance(nomogram, cases, basis, caution).rows()
    return rows


def _cases(
    nomogram: Nomogram, cohort: ScoredCohort, rows: list[tuple[Table, Part]]
) -> CompleteCases:
    """Code another cohort's patients or raise `NotAnalysable`. Losses are added to ``rows``."""
    refuse_competing_events(cohort)
    source = nomogram.training.cohort
    own, predicted = cohort.summary["outcome"], source.summary["outcome"]
    if own != predicted:
        text = f"its outcome is {own}, and the nomogram predicts {predicted}"
        raise NotAnalysable(Reason("other_outcome", f"{text}; choose one with endpoint="))
    score = _score_on_scale_of(source, cohort)
    found = [_covariate(cohort, predictor) for predictor in nomogram.predictors[1:]]
    covariates = [each for each in found if isinstance(each, Covariate)]
    if reason := joined(*(each for each in found if isinstance(each, Reason))):
        fix = f"to validate here, use adjust=[{','.join(each.name for each in covariates)}]"
        raise NotAnalysable(Reason(reason.code, f"{reason}; {fix}"))

    variables = [score, *covariates]
    mask, lacking = complete_cases(variables)
    if not mask.all():
        rows.append(left_out("validation", "patients", lacking, (~mask).sum()))
    recoded = [p.recode(v) for p, v in zip(nomogram.predictors, variables, strict=True)]
    for variable, each in zip(variables, recoded, strict=True):
        unseen = mask & ~each.known
        if unseen.any():
            levels = some_of(sorted(map(str, set(variable.among(unseen).labels()))))
            reason = Reason("unseen_level", f"{source.id} has no patient with {each.name} {levels}")
            rows.append(left_out("validation", "patients", reason, unseen.sum()))
            mask = mask & ~unseen
    if not cohort.follow_up.event[mask].any():
        text = "no patient with every covariate, at a known level, has an event"
        raise NotAnalysable(Reason("no_events", text))
    return CompleteCases(cohort, mask, cohort.follow_up[mask], [v.among(mask) for v in recoded])


def _score_on_scale_of(source: ScoredCohort, cohort: ScoredCohort) -> Covariate:
    """Give the score the source's mean and SD, since platforms differ in scale."""
    if isinstance(cohort.score_term, Reason):
        raise NotAnalysable(cohort.score_term)
    if cohort.settings.score_as != "sd":
        return cohort.score_term
    mean, sd = source.score.values.mean(), source.score.values.std(ddof=1)
    return replace(cohort.score, values=mean + sd * stats.standardize(cohort.score.values))


def _covariate(cohort: ScoredCohort, predictor: Predictor) -> Covariate | Reason:
    found = cohort.covariate(predictor.name)
    if isinstance(found, Covariate) and not predictor.levels and found.kind != "numeric":
        text = f"{found.name} is a number in the nomogram, and here it is {some_of(found.levels)}"
        return Reason("unusable_levels", text)
    return found


def _trained_on(cohort: ScoredCohort, nomogram: Nomogram, inputs: Inputs) -> Reason | None:
    """Name the signatures in the nomogram that were, or probably were, trained on this cohort."""
    source, (profiled, *adjusters) = nomogram.training.cohort, inputs.models
    used = [each.name for each in nomogram.predictors if source.is_signature(each.name)]
    models = {"the signature": profiled} | {each.id: each for each in adjusters if each.id in used}
    reasons = [
        Reason("training_cohort", f"{name} {verb} on these patients")
        for name, model in models.items()
        if (verb := _TRAINED.get(inputs.overlaps.status(model.signature, cohort.id)))
    ]
    return joined(*reasons)


def _cautions(nomogram: Nomogram, cases: CompleteCases, inputs: Inputs) -> Iterator[Reason]:
    """Yield what a reader should know before calling this cohort a fair test."""
    if inputs.overlaps.status(inputs.models[0].signature, cases.cohort.id) == UNKNOWN:
        text = "it is unknown whether the signature was trained on these patients"
        yield Reason("unknown_overlap", text)
    own, predicted = cases.cohort.summary["endpoint"], nomogram.training.cohort.summary["endpoint"]
    if own != predicted:
        yield Reason("other_endpoint", f"its endpoint is {own}, not {predicted}")
    for predictor, variable in zip(nomogram.predictors, cases.variables, strict=True):
        values, fitted = variable.values, predictor.values
        outside = np.mean((values < fitted[0]) | (values > fitted[-1]))
        if not predictor.levels and outside > MOST_OUTSIDE:
            text = f"{predictor.name} is outside the fitted range in {outside:.0%}"
            yield Reason("outside_fitted_range", text)
