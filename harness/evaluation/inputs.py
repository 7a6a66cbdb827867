"""Load the selected cohorts and freeze the signatures: the start of every analysis."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.catalog.cancers import are_related
from harness.catalog.cohort import CohortSpec, choose_endpoint
from harness.catalog.signature import Signature
from harness.data.assembly.files import named_paths
from harness.data.assembly.subtypes import cut_to_subtype
from harness.data.clinical.endpoints import DAYS_A_YEAR, followed_under
from harness.data.cohort import Cohort
from harness.data.downloads.reference import fetch_command
from harness.data.loading import load_cohort
from harness.data.portals.local import is_on_disk
from harness.errors import InputError, NothingToDo, some_of, suggest
from harness.evaluation.given_scores import with_given_scores
from harness.evaluation.overlap import Overlaps, names_cohort
from harness.evaluation.patients import has_competing_risks
from harness.evaluation.selection import Selection
from harness.evaluation.summary import unreadable
from harness.evaluation.variables import refuse_subset_by_outcome, require_values
from harness.parallel import in_parallel
from harness.progress import Progress, silent
from harness.reasons import Reason
from harness.scoring.fitting import fit
from harness.scoring.model import Model
from harness.settings.common import SurvivalSettings

_NO_FOLLOW_UP = (
    "add endpoints: to the cohort's file, or in Python give cohorts={NAME: {'data': ..., "
    "'time': COLUMN, 'event': COLUMN}}; the command score needs no follow-up"
)


@dataclass(frozen=True)
class Inputs:
    """What a command has to work with, and what it has to tell the user it lacks."""

    models: list[Model]
    specs: list[CohortSpec]
    """The cohorts to analyse, with those that could not be read."""
    cohorts: dict[str, Cohort]
    """Those of them that were read."""
    failures: dict[str, InputError]
    """By cohort id, with cohorts that only a fit_on needs."""
    fits: dict[str, dict[str, str]]
    """For each fitted signature, the id and the hash of its fit_on cohort."""
    overlaps: Overlaps
    notes: list[str]

    @property
    def files(self) -> list[Path]:
        """The signatures' and cohorts' YAML files, and the data files that those name."""
        entries = [*(model.signature for model in self.models), *self.specs]
        data = [path for spec in self.specs if not spec.survset for path in named_paths(spec)]
        data += [path for model in self.models for path in model.signature.data_files]
        return [entry.file for entry in entries if entry.file] + data

    def release(self, id_: str) -> Cohort | Reason:
        """Hand a cohort over for good, so that its memory is freed when its analysis ends."""
        if id_ in self.failures:
            return unreadable(self.failures[id_])
        return replace(self.cohorts.pop(id_), aligned_to=None)  # a worker needs no raw values


def gather(
    selection: Selection,
    settings: SurvivalSettings,
    *,
    jobs: int | None = None,
    progress: Progress = silent,
    needs_endpoint: bool = True,
    needs_signature: bool = True,
    strict: bool = True,
) -> Inputs:
    """Load the cohorts and fit the signatures. A cohort that can't be read holds up no other.

    If ``strict``, a value of ``subset`` that nobody has is an error.
    """
    known, named = selection.known_cohorts, selection.required_cohorts
    models = [Model.of(signature) for signature in selection.signatures]
    fit_on = {s.id: _fit_cohort(s, known) for s in selection.signatures if s.fit_on}

    def is_here(spec: CohortSpec) -> bool:
        return spec.id in selection.in_memory or is_on_disk(spec)

    specs, notes = selection.cohorts, list[str]()
    if needs_endpoint:
        specs, notes = _with_endpoint(specs, named, settings.endpoint, is_here, needs_signature)
    absent = {spec.id: spec for spec in specs if spec.id not in named and not is_here(spec)}
    waiting = {
        id_: spec.id
        for id_, spec in fit_on.items()
        if id_ not in selection.required_signatures and not is_here(spec)
    }
    specs = [spec for spec in specs if spec.id not in absent]
    models = [model for model in models if model.id not in waiting]
    missed = {  # another cancer's signature would enter no rank
        s.id: waiting[s.id]
        for s in selection.signatures
        if s.id in waiting and (settings.signatures or any(s.is_for(c.cancer) for c in specs))
    }
    notes = _absent_lines(list(absent.values()), missed, specs, settings) + selection.notes + notes
    if not specs or (needs_signature and not models):
        raise NothingToDo(
            f"no {'signature' if specs else 'cohort'} is left to work on",
            fix="\n  ".join(notes)
            or "widen the selection; python -m harness list shows what there is",
        )

    needed = [*specs, *(spec for id_, spec in fit_on.items() if id_ not in waiting)]
    loaded, failures = _load(needed, selection, jobs, progress)
    fits = {id_: loaded[spec.id] for id_, spec in fit_on.items() if spec.id in loaded}
    models = [fit(m, fits[m.id], settings.min_coverage) if m.id in fits else m for m in models]
    # Whether a cell is a training cell must not depend on which other cohorts are selected.
    sources = [s for s in _training_cohorts(models, specs, known) if s.id not in loaded]
    others, _ = _load(list(filter(is_here, sources)), selection, jobs, progress)
    overlaps = Overlaps.find(known, [*loaded.values(), *others.values()])
    notes += [note for cohort in loaded.values() for note in cohort.notes]
    cohorts = []
    for spec in (spec for spec in specs if spec.id in loaded):
        try:
            cohorts.append(cut_to_subtype(loaded[spec.id], spec))
        except InputError as error:
            failures[spec.id] = error
    models = [with_given_scores(model, cohorts, overlaps, notes) for model in models]
    notes += filter(None, (_direction_note(model.signature) for model in models))
    refuse_subset_by_outcome(settings.subset or (), cohorts)
    if strict and not failures:
        require_values(settings.subset or {}, cohorts)
    if competing := [c.id for c in cohorts if has_competing_risks(c.spec, settings.endpoint)]:
        notes.append(
            f"With competing events in {some_of(competing)}, Cox models, log-rank tests and "
            "C-indexes are cause-specific, and curves are cumulative incidences."
        )
    return Inputs(
        models=models,
        specs=specs,
        cohorts={c.id: _with_follow_up(c, settings) for c in cohorts},
        failures=failures,
        fits={id_: {"fit_cohort": c.id, "fit_hash": c.fingerprint} for id_, c in fits.items()},
        overlaps=overlaps,
        notes=notes + overlaps.notes(model.signature for model in models),
    )


def _direction_note(signature: Signature) -> str | None:
    """Say how the predictions of a model from Python are read, where that is not plain."""
    model = signature.from_python
    if model and model.predicts_time and signature.direction == "protective":
        return (
            f"{signature.id} is {model} that predicts a survival time, so its score is minus that."
        )
    if model and model.predicts_time is None and not signature.direction:
        return (
            f"{signature.id} is {model}, whose prediction is taken as a risk. If it is a survival "
            "time, give Signature(id=..., model=..., direction='protective')."
        )
    return None


def _with_follow_up(cohort: Cohort, settings: SurvivalSettings) -> Cohort:
    """Leave out short follow-up, and cut long. Weights of ``fit_on`` are fitted before this."""
    endpoints, days = dict(cohort.endpoints), settings.min_follow_up_days
    for name, endpoint in cohort.endpoints.items():
        short = endpoint.known & (endpoint.time * DAYS_A_YEAR < days - 1e-9)
        if short.any():
            lost = {followed_under(days): int(short.sum())}
            known, dropped = endpoint.known & ~short, {**endpoint.dropped, **lost}
            endpoints[name] = replace(endpoint, known=known, dropped=dropped)
        if settings.censor_at:
            endpoints[name] = endpoints[name].censored_at(settings.censor_at)
    return replace(cohort, endpoints=endpoints) if days or settings.censor_at else cohort


def _training_cohorts(
    models: Iterable[Model], specs: Iterable[CohortSpec], known: dict[str, CohortSpec]
) -> list[CohortSpec]:
    """The known cohorts that trained a signature, and whose patients may be among the selected."""
    trained = {name for model in models for name in model.signature.trained_on or ()}
    cancers = {spec.cancer for spec in specs}
    alike = (
        spec
        for spec in known.values()
        if None in (*cancers, spec.cancer) or any(are_related(spec.cancer, c) for c in cancers)
    )
    return [spec for spec in alike if any(names_cohort(name, spec) for name in trained)]


def _fit_cohort(signature: Signature, known: dict[str, CohortSpec]) -> CohortSpec:
    name = signature.fit_on or ""
    found = [known[name]] if name in known else [s for s in known.values() if names_cohort(name, s)]
    if len(found) != 1:
        raise InputError(
            f"fit_on must name one cohort, and {name} names {len(found) or 'none'}",
            file=signature.file or signature.id,
            fix=f"choose from {some_of(s.id for s in found)}" if found else suggest(name, known),
        )
    return found[0]


def _with_endpoint(
    specs: Sequence[CohortSpec],
    named: frozenset[str],
    wanted: str | None,
    is_here: Callable[[CohortSpec], bool],
    takes_scores: bool,
) -> tuple[list[CohortSpec], list[str]]:
    """The cohorts that have the endpoint or were asked for by name, and a note on the others."""
    # A clinical table alone serves tables of scores; methylation alone serves only discover.
    swept = [
        s for s in specs if s.endpoints and (s.expression or (takes_scores and not s.matrices))
    ]
    able = {s.id for s in swept if choose_endpoint(list(s.endpoints), wanted)}
    if specs and not able:
        endpoints = {name for spec in specs for name in spec.endpoints}
        raise NothingToDo(
            f"no selected cohort has expression and the endpoint {wanted or 'of its own'}",
            fix=suggest(wanted, endpoints) if wanted and endpoints else _NO_FOLLOW_UP,
        )
    kept = [s for s in swept if s.id in able or s.id in named]
    kept_ids = {spec.id for spec in kept}
    if not (left := [spec.id for spec in specs if spec.id not in kept_ids and is_here(spec)]):
        return kept, []
    lack = f"the endpoint {wanted}" if wanted else "endpoints"
    return kept, [f"Left out for lack of {lack} or expression: {some_of(left, 8)}."]


def _absent_lines(
    absent: Sequence[CohortSpec],
    waiting: dict[str, str],
    specs: Sequence[CohortSpec],
    settings: SurvivalSettings,
) -> list[str]:
    """Say what a download would add, beginning with the cancers that are being analysed."""
    lines, cancers = [], {spec.cancer for spec in specs}
    if absent := sorted(absent, key=lambda spec: spec.cancer not in cancers):
        ids = [spec.id for spec in absent]
        how = _how_to_fetch(ids, settings.cancer or absent[0].cancer)
        lines.append(f"Not on disk: {some_of(ids, 4)}. {how}")
    if waiting:
        ids = list(dict.fromkeys(waiting.values()))
        how = _how_to_fetch(ids, settings.cancer if {s.id for s in absent} >= set(ids) else None)
        lines.append(f"Left out until their fit_on cohort is fetched: {some_of(waiting, 3)}. {how}")
    return lines


def _how_to_fetch(ids: Sequence[str], cancer: str | None) -> str:
    if len(ids) <= 6:
        return f"To get them: {fetch_command(*ids, key='cohorts')}"
    setting = shlex.quote(f"cancer={cancer or 'NAME'}")
    return f"To get a cancer's cohorts: python -m harness fetch {setting}"


def _load(
    specs: Sequence[CohortSpec], selection: Selection, jobs: int | None, progress: Progress
) -> tuple[dict[str, Cohort], dict[str, InputError]]:
    def read(spec: CohortSpec) -> Cohort | InputError:
        try:
            return selection.in_memory.get(spec.id) or load_cohort(spec)
        except InputError as error:
            return error.with_traceback(None)

    distinct = {spec.id: spec for spec in specs}
    found = in_parallel(read, list(distinct.values()), jobs, progress, "Reading cohorts")
    results = dict(zip(distinct, found, strict=True))
    return (
        {id_: each for id_, each in results.items() if isinstance(each, Cohort)},
        {id_: each for id_, each in results.items() if isinstance(each, InputError)},
    )
