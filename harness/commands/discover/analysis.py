"""Discovery: a new signature from training cohorts, swept against the published ones."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from threadpoolctl import threadpool_limits

from harness.catalog.cancers import PAN_CANCER
from harness.catalog.cohort import outcome_of
from harness.catalog.signature import Signature
from harness.commands.discover.files import SIGNATURE_FILE, Saved, combination_file
from harness.commands.discover.inputs import Cohorts, load_cohorts
from harness.commands.discover.names import name_of
from harness.commands.discover.result import Discovery
from harness.commands.discover.rivals import Rivals, only_rivals
from harness.commands.discover.search.validation import validate_combinations
from harness.commands.discover.settings import Combinations, DiscoverSettings, Prune, Step
from harness.commands.discover.steps.learning import Combination, Fitted, Method
from harness.commands.discover.steps.performance import risk_groups
from harness.commands.discover.steps.pipeline import Pipeline
from harness.commands.run.analysis import evaluate, prepare
from harness.commands.run.settings import SweepSettings
from harness.data.cohort import Cohort
from harness.errors import some_of
from harness.evaluation.selection import select
from harness.evaluation.summary import describe_data, describe_patients
from harness.progress import Progress, silent
from harness.results.provenance import provenance
from harness.results.record import Record
from harness.settings.common import SurvivalSettings


def run_discover(settings: DiscoverSettings, progress: Progress = silent) -> Discovery:
    """Find the signature, cross-validate the steps, and set it beside the published ones."""
    methods = _methods(settings)
    cohorts = load_cohorts(settings, progress)
    with threadpool_limits(1):  # sums then round alike with any jobs=
        rivals = Rivals.load(cohorts, settings)
        progress("Candidates", 0, 1)
        pipeline = Pipeline(cohorts, methods, settings)
        tables = pipeline.run(progress)
    files = [*cohorts.inputs.files, *pipeline.candidates.files, *rivals.inputs.files]
    notes = [*cohorts.inputs.notes, *rivals.inputs.notes]
    if pipeline.stopped:
        run = _describe(pipeline, None, cohorts, settings, notes)
        return Discovery(Record(run, tables, inputs=files))
    tables["risk_groups"] = risk_groups(tables["patients"])
    tables["rivals"] = rivals.table(pipeline)
    saved, combinations = _signatures(pipeline, cohorts, settings)
    texts = saved.texts(SIGNATURE_FILE)
    for key, each in combinations.items():
        texts |= each.texts(combination_file(*key))
    if pipeline.winner and cohorts.validation:
        signatures = {key: each.ready() for key, each in combinations.items()}
        place = cohorts.validation, _validation_endpoint(cohorts)
        progress("Validating the combinations", 0, 1)
        with threadpool_limits(1):
            tables |= validate_combinations(
                signatures, pipeline.winner, tables["search"], *place, settings
            )
    run = _describe(pipeline, saved.signature, cohorts, settings, notes)
    run["rivals"] = {
        model.id: model.signature.model_dump(
            include={"title", "source"}, exclude_defaults=True, mode="json"
        )
        for model in rivals.inputs.models
    }
    record = Record(run, tables, texts=texts, inputs=files)
    if cohorts.validation:
        sweep = _validate(saved.ready(), cohorts, settings, progress)
        for name in saved.beside:  # in place of the temporary copy that was scored
            sweep.run["signatures"][settings.name]["model"] = name
        record = _with_sweep(record, sweep)
    return Discovery(record)


def _methods(settings: DiscoverSettings) -> dict[str, Method]:
    """Give the signature's method, and those of ``compare``."""
    is_search = isinstance(settings.search, Combinations)
    name = "cox" if settings.select.method == "none" else settings.select.use
    prune = settings.prune if isinstance(settings.prune, Prune) else None
    if prune:
        name += f" + {prune.use}"
    methods = {name: Method(settings.select, prune)}
    compared = {} if is_search and settings.compare is None else settings.origin.compared
    for other, keys in compared.items():
        step = settings.step_from("select", keys)
        if Method(step) not in methods.values():
            methods[f"{other} (as in conf/)" if other == name else other] = Method(step)
    return methods


def _seen(pipeline: Pipeline, cohorts: Cohorts) -> list[Cohort]:
    """List the training cohorts, and the data sets that were tested."""
    ids = [each.cohort.id for each in cohorts.training]
    ids += [each["cohort"] for each in pipeline.candidates.data_sets]
    return [cohorts.given[id_] for id_ in dict.fromkeys(ids)]


def _signatures(
    pipeline: Pipeline, cohorts: Cohorts, settings: DiscoverSettings
) -> tuple[Saved, dict[Combination, Saved]]:
    """Give the signature, and one for each of a search's combinations that has a model."""
    training, seen = [each.cohort for each in cohorts.training], _seen(pipeline, cohorts)
    cancers = {cohort.spec.cancer for cohort in training} - {None}
    names = [cohort.id for cohort in seen] + [cohort.spec.public_accession for cohort in seen]

    def saved(model: Fitted, id_: str, method: str) -> Saved:
        return Saved.of(
            model,
            pipeline.candidates.data,
            id=id_,
            title=f"Found in {some_of(cohort.id for cohort in training)} by {method}",
            cancer=PAN_CANCER if len(cancers) > 1 else next(iter(cancers), None),
            endpoint=cohorts.training[0].endpoint,
            # The accessions still name these patients in a workspace that has other ids for them.
            trained_on=list(dict.fromkeys(filter(None, names))),
            standardize=pipeline.standardize,
        )

    combinations = {
        key: saved(model, "-".join(key), name_of(*key))
        for key, model in pipeline.found.whole.combinations.items()
        if not model.reason
    }
    method = name_of(*pipeline.winner.combination) if pipeline.winner else pipeline.main
    return saved(pipeline.found.whole.models[pipeline.main], settings.name, method), combinations


def _describe(
    pipeline: Pipeline,
    signature: Signature | None,
    cohorts: Cohorts,
    settings: DiscoverSettings,
    notes: list[str],
) -> dict[str, Any]:
    """Give the contents of ``run.json``."""
    described = {cohort.id: describe_data(cohort) for cohort in _seen(pipeline, cohorts)}
    for each in cohorts.training:
        described[each.cohort.id] |= describe_patients(each.cohort, each)
    notes = [*dict.fromkeys(notes), *pipeline.funnel.notes]
    unused = [id_ for id_ in cohorts.given if id_ not in described]
    if unused and not pipeline.stopped:
        notes.append(f"No step had a use for {some_of(unused)}.")
    steps: dict[str, Step] = {pipeline.main: pipeline.search} if pipeline.search else {}
    steps |= {name: method.select for name, method in pipeline.methods.items()}
    last_step, keys = pipeline.funnel.rows[-1], {"id", "file"}
    return provenance("discover", settings) | {
        "method": pipeline.main,
        "methods": {name: step.as_plain() for name, step in steps.items()},
        "signature": signature
        and signature.model_dump(exclude=keys, exclude_defaults=True, mode="json"),
        "stopped": pipeline.stopped and {"step": last_step["step"], "cause": last_step["rule"]},
        "cohorts": described,
        "patients": {role: {"n": d.n, "events": d.events} for role, d in pipeline.patients.items()},
        "competing_events": sum(each.follow_up.competing_events for each in cohorts.training),
        "cross_validation_repeats": pipeline.repeats,
        "data_sets": pipeline.candidates.data_sets,
        "notes": notes,
        "errors": [pipeline.stopped.text] if pipeline.stopped else [],
    }


def _validation_endpoint(cohorts: Cohorts) -> str:
    endpoint = cohorts.training[0].endpoint
    has_it = all(endpoint in cohort.endpoints for cohort in cohorts.validation)
    return endpoint if has_it else outcome_of(endpoint)


def _validate(
    signature: Signature, cohorts: Cohorts, settings: DiscoverSettings, progress: Progress
) -> Record:
    """Run an ordinary sweep, in which every published signature is compared with the new one."""
    shared = {name: getattr(settings, name) for name in SurvivalSettings.declared()}
    shared |= {name: getattr(settings, name) for name in ("seed", "jobs", "random_sets")}
    own: dict[str, Any] = {"cohorts": cohorts.validation, "cancer": None, "reference": signature.id}
    own["optional"] = ["signatures"] if settings.may_lack("signatures") else None
    own["endpoint"] = _validation_endpoint(cohorts)
    sweep_settings = SweepSettings(**shared | own)
    cancers = [signature.cancer, *(cohort.spec.cancer for cohort in cohorts.validation)]
    rivals = only_rivals(select(sweep_settings), cancers, settings)
    in_memory = cohorts.given | rivals.in_memory  # so that trained_on can name any of them
    selection = replace(rivals, signatures=[signature, *rivals.signatures], in_memory=in_memory)
    inputs, plan = prepare(selection, sweep_settings, progress, strict=False)
    return evaluate(inputs, plan, sweep_settings, progress)


def _with_sweep(record: Record, sweep: Record) -> Record:
    """Add the sweep's tables, and put its ``run.json`` under ``validation``."""
    run = record.run | {
        "metrics": sweep.run["metrics"],
        "validation": {key: value for key, value in sweep.run.items() if key != "repeat"},
        "notes": list(dict.fromkeys([*record.run["notes"], *sweep.run["notes"]])),
        "errors": sweep.run["errors"],
    }
    tables, files = {**record.tables, **sweep.tables}, [*record.inputs, *sweep.inputs]
    return Record(run, tables, sweep.long_tables, record.texts, files)
