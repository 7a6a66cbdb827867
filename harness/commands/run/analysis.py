"""The sweep: every signature on every cohort."""

from __future__ import annotations

from dataclasses import replace

from harness.catalog.registry import names_a_file
from harness.commands.run.result import SweepResult
from harness.commands.run.settings import SweepSettings
from harness.commands.run.sweep import evaluate
from harness.errors import InputError, suggest
from harness.evaluation.arms import require_arms
from harness.evaluation.inputs import Inputs, gather
from harness.evaluation.one_cohort import SweepPlan
from harness.evaluation.patients import has_competing_risks
from harness.evaluation.repeats import without_repeats
from harness.evaluation.selection import Selection, select
from harness.evaluation.variables import require_variables
from harness.progress import Progress, silent

MAX_DRAWS_A_COHORT = 20_000_000
MOST_SCORES_IN_MEMORY = 1_000_000  # each takes about 25 bytes, with its ranks


def run_sweep(settings: SweepSettings, progress: Progress = silent) -> SweepResult:
    """Load the inputs, evaluate every cell, and pool the cohorts."""
    inputs, plan = prepare(without_repeats(select(settings)), settings, progress)
    return SweepResult(evaluate(inputs, plan, settings, progress))


def prepare(
    selection: Selection, settings: SweepSettings, progress: Progress, *, strict: bool = True
) -> tuple[Inputs, SweepPlan]:
    """Load the inputs. If ``strict``, a clinical variable that no cohort has is an error."""
    selection, reference = _with_reference(selection, settings.reference)
    chosen = {signature.id for signature in selection.signatures}
    if len(chosen) * settings.random_sets > MAX_DRAWS_A_COHORT:
        raise InputError(
            f"{len(chosen):,} signatures would need over {MAX_DRAWS_A_COHORT:,} draws a cohort",
            place=f"random_sets={settings.random_sets}",
            fix="lower random_sets, or select fewer signatures",
        )
    selection = selection.with_signatures([*settings.adjust, *filter(None, [reference])])
    inputs = gather(selection, settings, jobs=settings.jobs, progress=progress, strict=strict)
    adjusters = [model for model in inputs.models if model.id in settings.adjust]
    if strict and not inputs.failures:
        require_variables(inputs.cohorts.values(), adjusters, settings)
        require_arms(settings.treatment, inputs.cohorts)
    models = [model for model in inputs.models if model.id in chosen]
    # A worker needs no other cohort.
    plain = settings.replace(signatures=None, cohorts=None, reference=reference)
    competing = any(has_competing_risks(spec, settings.endpoint) for spec in inputs.specs)
    size = len(models) * sum(len(cohort.samples) for cohort in inputs.cohorts.values())
    is_small = size <= MOST_SCORES_IN_MEMORY and not settings.scheduler
    return inputs, SweepPlan(models, plain, adjusters, competing, is_small)


def _with_reference(selection: Selection, name: str | None) -> tuple[Selection, str | None]:
    """Give the selection with the reference in it, and the reference's id."""
    registry, chosen = selection.catalog.signatures, {s.id: s for s in selection.signatures}
    if name is None or name in chosen:
        return selection, name
    if name not in registry and not names_a_file(name):
        fix = suggest(name, {*registry, *chosen})
        raise InputError("there is no such signature", place=f"reference={name}", fix=fix)
    reference = registry[name] if name in registry else registry.select(name)[0]
    if reference.id not in chosen:
        return replace(selection, signatures=[reference, *selection.signatures]), reference.id
    if chosen[reference.id].model_dump(exclude={"file"}) != reference.model_dump(exclude={"file"}):
        raise InputError(
            f"another signature of this run has the id {reference.id}",
            file=reference.file,
            fix="rename one of them",
        )
    return selection, reference.id
