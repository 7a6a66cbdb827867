"""The profile: one signature in clinical depth."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from threadpoolctl import threadpool_limits

from harness.catalog.cancers import are_related
from harness.catalog.signature import Signature
from harness.commands.profile.clinical import risk
from harness.commands.profile.clinical.associations import associations, characteristics
from harness.commands.profile.clinical.cohort import ScoredCohort
from harness.commands.profile.clinical.cox_tables import cox_tables, subgroups, treatment
from harness.commands.profile.clinical.roc_tables import roc_tables
from harness.commands.profile.clinical.validation import nomogram_rows
from harness.commands.profile.result import ProfileResult
from harness.commands.profile.settings import ProfileSettings
from harness.commands.profile.tables import POOLED, TABLES, left_out
from harness.data.tables.headers import column_like
from harness.errors import InputError, NothingToDo, some_of, suggest
from harness.evaluation.adjustment import USUAL
from harness.evaluation.arms import require_arms
from harness.evaluation.flow import flow_table
from harness.evaluation.inputs import Inputs, gather
from harness.evaluation.selection import Selection, select
from harness.evaluation.summary import describe_reason, unreadable
from harness.evaluation.variables import require_columns
from harness.parallel import in_parallel
from harness.progress import Progress, silent
from harness.reasons import NotAnalysable, Reason
from harness.results.provenance import describe_inputs, provenance
from harness.results.record import Record
from harness.results.table import Part, Table, frames_of, with_keys
from harness.settings.common import AUTO

ANALYSES = (
    risk.cells,
    risk.risk_groups,
    risk.genes,
    roc_tables,
    characteristics,
    associations,
    cox_tables,
    subgroups,
    treatment,
)
MOST_COVARIATES = 50


def run_profile(settings: ProfileSettings, progress: Progress = silent) -> ProfileResult:
    """Analyse the signature in each cohort; fit the nomogram on the first, and validate it."""
    inputs = gather(_select(settings), settings, jobs=settings.jobs, progress=progress)
    _check_covariates(settings, inputs)
    # One BLAS thread, so that sums round as they do in a sweep.
    with threadpool_limits(1):
        cohorts = _score(inputs, settings)
        scored = {id_: each for id_, each in cohorts.items() if isinstance(each, ScoredCohort)}
        analysed = list(in_parallel(_analyse, cohorts.values(), settings.jobs, progress, "Cohorts"))
        nomogram = nomogram_rows(scored, inputs, progress)
    run = provenance("profile", settings) | _describe(inputs, cohorts)
    rows: list[tuple[Table, Part]] = []
    for id_, own in zip(cohorts, analysed, strict=True):
        keys = {"signature": run["signature"], "overlap": run["cohorts"][id_]["overlap"]}
        rows += with_keys(own + nomogram.get(id_, []), cohort=id_, **keys)
    tables = frames_of(TABLES, rows) | {"flow": flow_table(run["cohorts"])}
    described = {id_: run["cohorts"][id_] for id_ in scored}
    tables["pooled"] = POOLED.frame(risk.pooled_rows(tables["cells"], described))
    return ProfileResult(Record(run, tables, inputs=inputs.files))


def _analyse(cohort: ScoredCohort | Reason) -> list[tuple[Table, Part]]:
    if isinstance(cohort, Reason):
        return [left_out("profile", "everything", cohort)]
    lacking = [left_out("profile", name, reason) for name, reason in cohort.lacking.items()]
    return lacking + [row for analysis in ANALYSES for row in analysis(cohort)]


def _describe(inputs: Inputs, cohorts: dict[str, ScoredCohort | Reason]) -> dict[str, Any]:
    """Describe the signature and each cohort, for ``run.json``."""
    run, model = describe_inputs(inputs), inputs.models[0]
    for id_, cohort in cohorts.items():
        summary = describe_reason(cohort) if isinstance(cohort, Reason) else cohort.summary
        run["cohorts"][id_] |= summary | {"overlap": inputs.overlaps.status(model.signature, id_)}
    return run | {"signature": model.id, "fitted_on": inputs.specs[0].id}


def _select(settings: ProfileSettings) -> Selection:
    """Choose the cohorts and signatures. The first is profiled, and any others are covariates."""
    selection, adjust = select(settings), settings.adjust or ()
    if len(selection.signatures) != 1:
        raise InputError(
            f"a profile is of one signature, and {len(selection.signatures)} are selected",
            place="signatures=",
            fix=f"name one, such as {some_of((each.id for each in selection.signatures), 3)}",
        )
    if len(adjust) > MOST_COVARIATES:
        fix = f"name up to {MOST_COVARIATES}"
        raise InputError(f"there are {len(adjust)} covariates", place="adjust=", fix=fix)
    (signature,), cohorts = selection.signatures, selection.cohorts
    if settings.cohorts is None and settings.cancer is None:
        cohorts = [s for s in cohorts if s.cancer and are_related(s.cancer, signature.cancer)]
        if not cohorts:
            raise InputError(
                f"no cohort is of the cancer of {signature.id}",
                fix="name the cohorts with cohorts=, or their cancer with cancer=",
            )
    registry = selection.catalog.signatures
    named = [registry[each] for each in adjust if isinstance(each, str) and each in registry]
    # One that is only clinical variables, such as `age`, is read from the cohort's own column.
    adjusters = [each for each in named if not each.clinical or each.weights]
    adjusters += [each for each in adjust if isinstance(each, Signature)]
    signatures = [signature, *(each for each in adjusters if each.id != signature.id)]
    required = selection.required_signatures | {each.id for each in signatures}
    return replace(selection, signatures=signatures, cohorts=cohorts, required_signatures=required)


def _check_covariates(settings: ProfileSettings, inputs: Inputs) -> None:
    """Refuse a covariate that no cohort records, and a cut of something that is no covariate."""
    if inputs.failures:  # a cohort that can't be read may have them
        return
    require_arms(settings.treatment, inputs.cohorts)
    if not settings.may_lack("adjust"):
        adjusters = [each.id for each in inputs.models[1:]]
        named = [name for name in settings.covariates or () if name != AUTO]
        require_columns("adjust", named, inputs.cohorts.values(), adjusters)
    declared = [name for spec in inputs.specs for name in spec.covariates]
    names = declared if settings.covariates is None else list(settings.covariates)
    if AUTO in names:
        names += USUAL
    for name in settings.cuts or ():
        if not settings.may_lack("cuts") and not column_like(dict.fromkeys(names), name):
            fix = f"add it to adjust=, or {suggest(name, names)}" if names else "add it to adjust="
            raise InputError(f"{name} is not among the covariates", place="cuts=", fix=fix)


def _score(inputs: Inputs, settings: ProfileSettings) -> dict[str, ScoredCohort | Reason]:
    """Score each cohort, or say why it can't be profiled. At least one must have a score."""
    model, adjusters = inputs.models[0], {each.id: each for each in inputs.models[1:]}
    cohorts: dict[str, ScoredCohort | Reason] = {}
    for id_ in (spec.id for spec in inputs.specs):
        if id_ in inputs.failures:
            cohorts[id_] = unreadable(inputs.failures[id_])
            continue
        try:
            cohorts[id_] = ScoredCohort(inputs.cohorts[id_], model, adjusters, settings)
        except NotAnalysable as error:
            cohorts[id_] = error.reason
    if any(isinstance(each, ScoredCohort) for each in cohorts.values()):
        return cohorts
    if inputs.failures:
        raise next(iter(inputs.failures.values()))
    reasons = some_of((f"in {id_}, {reason}" for id_, reason in cohorts.items()), 3)
    fix = "choose other cohorts or settings; python -m harness validate shows what matches"
    raise NothingToDo(
        f"{model.id} can't be profiled: {reasons}", fix="\n  ".join([fix, *inputs.notes])
    )
