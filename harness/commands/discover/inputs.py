"""Load discovery's cohorts, give each its use, and keep the validation cohorts apart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from harness.catalog.cohort import choose_endpoint, outcome_of
from harness.commands.discover.settings import DiscoverSettings, Step, TumorAgainstNormal
from harness.data.cohort import Cohort
from harness.errors import InputError, NothingToDo, some_of, suggest
from harness.evaluation.inputs import Inputs, gather
from harness.evaluation.overlap import Overlaps, portal_ids
from harness.evaluation.patients import Patients
from harness.evaluation.selection import as_subtype, select
from harness.evaluation.variables import require_columns
from harness.progress import Progress
from harness.reasons import NotAnalysable

_Named = Sequence[Any] | None
_DATA_SETS = ("differential.cohorts", "methylation.cohorts")


@dataclass(frozen=True)
class Cohorts:
    """The cohorts of a discovery, by the use that is made of them."""

    training: list[Patients]
    for_differential: list[Cohort]
    for_methylation: list[Cohort]
    for_anticorrelation: list[Cohort]
    validation: list[Cohort]
    given: dict[str, Cohort]
    """Those that a step may look at."""
    inputs: Inputs
    """All of them as they were read, with their overlaps and the notes on them."""


def load_cohorts(settings: DiscoverSettings, progress: Progress) -> Cohorts:
    """Read and check every cohort, so that a fault shows before the long part."""
    if not settings.cohorts:
        raise InputError(
            "discover needs a cohort to train on",
            fix="add cohorts=ID; python -m harness list shows what there is",
        )
    named: dict[str, _Named] = {
        "cohorts": settings.cohorts,
        "differential.cohorts": _data_sets(settings.differential),
        "methylation.cohorts": _data_sets(settings.methylation),
        "validate_on": settings.validate_on,
    }
    picked, spelled_out, inputs = _read(named, settings, progress)
    overlaps, notes = inputs.overlaps, inputs.notes
    training = _training_cohorts(picked["cohorts"], settings, notes)
    given = {c.id: c for use in ("cohorts", *_DATA_SETS) for c in picked[use]}
    for one, other in combinations([each.cohort for each in training], 2):
        if _share_patients(one, other, overlaps) and not _are_other_tcga_patients(one, other):
            raise InputError(
                f"{one.id} and {other.id} share patients, who would be on both sides of a fold",
                place="cohorts=",
                fix="train on one of them",
            )
    endpoint, validation = training[0].endpoint, []
    for cohort in picked["validate_on"]:
        if not (fault := _unfit(cohort, list(given.values()), endpoint, overlaps)):
            validation.append(cohort)
            continue
        # A glob or a study may well hold the training cohort. Only a study may leave none.
        is_last = not validation and cohort is picked["validate_on"][-1]
        if cohort.id in spelled_out or (is_last and not settings.may_lack("validate_on")):
            raise fault
        why = ", which discovery sees" if cohort.id in given else f": {fault.cause}"
        notes.append(f"Not validated on {cohort.id}{why}.")
    # Without any of a study's own data sets, a step makes do with the training cohorts.
    for use in _DATA_SETS:
        if not picked[use] and (settings.may_lack(use) or not named[use]):
            picked[use] = picked["cohorts"]
    differential, methylation = (picked[use] for use in _DATA_SETS)
    return Cohorts(
        training, differential, methylation, picked["cohorts"], validation, given, inputs
    )


def _data_sets(step: Step) -> _Named:
    return step.cohorts if isinstance(step, TumorAgainstNormal) else None


def _read(
    named: Mapping[str, _Named], settings: DiscoverSettings, progress: Progress
) -> tuple[dict[str, list[Cohort]], frozenset[str], Inputs]:
    """Read the cohorts that each setting names. Also give the ids that validate_on spells out."""
    by_use = {
        use: select(
            settings.replace(
                cohorts=entries,
                cancer=settings.cancer if use == "cohorts" else None,
                optional=("cohorts",) if settings.may_lack(use) else None,
            )
        )
        for use, entries in named.items()
        if entries
    }
    everything = [entry for entries in named.values() for entry in entries or ()]
    selection = select(settings.replace(cohorts=everything, cancer=None, optional=("cohorts",)))
    required = frozenset(id_ for own in by_use.values() for id_ in own.required_cohorts)
    cohorts = [as_subtype(spec, settings.cancer) for spec in selection.cohorts]
    inputs = gather(
        # No rival's fit_on cohort is needed yet.
        replace(selection, signatures=[], cohorts=cohorts, required_cohorts=required),
        settings,
        jobs=settings.jobs,
        progress=progress,
        needs_endpoint=False,
        needs_signature=False,
    )
    for failure in inputs.failures.values():
        raise failure
    picked: dict[str, list[Cohort]] = {use: [] for use in named}
    for use, own in by_use.items():
        picked[use] = [inputs.cohorts[s.id] for s in own.cohorts if s.id in inputs.cohorts]
    return (
        picked,
        by_use["validate_on"].required_cohorts if named["validate_on"] else frozenset(),
        inputs,
    )


def _training_cohorts(
    cohorts: list[Cohort], settings: DiscoverSettings, notes: list[str]
) -> list[Patients]:
    """Take the cohorts with expression and the endpoint, by default the first one's outcome."""
    able = [cohort for cohort in cohorts if cohort.expression and cohort.endpoints]
    if not able:
        lack = "has both expression and follow-up" if cohorts else "is here"
        fix = "\n  ".join(notes) or "add one; those with only normals or methylation go beside it"
        raise NothingToDo(f"no cohort to train on {lack}", place="cohorts=", fix=fix)
    wanted = settings.endpoint or next(iter(able[0].endpoints))
    require_columns("subset", settings.subset or (), able)
    training = []
    for cohort in able:
        names = list(cohort.endpoints)
        name = choose_endpoint(names, wanted)
        if name is None and not settings.endpoint:
            name = choose_endpoint(names, outcome_of(wanted))
        if name is None:
            notes.append(f"{cohort.id} lacks the endpoint {wanted}, so nothing is fitted on it.")
            continue
        try:
            training.append(Patients.choose(cohort, name, settings.subset))
        except NotAnalysable as reason:
            fix = "change subset= or cohorts="
            raise InputError(str(reason), file=cohort.id, fix=fix) from None
    if not training:
        fix = suggest(wanted, {name for cohort in able for name in cohort.endpoints})
        raise NothingToDo("no training cohort has it", place=f"endpoint={wanted}", fix=fix)
    return training


def _unfit(
    cohort: Cohort, given: Sequence[Cohort], endpoint: str, overlaps: Overlaps
) -> InputError | None:
    """Say why a cohort can't validate the signature."""
    place = f"validate_on={cohort.id}"
    if shared := [other.id for other in given if _share_patients(other, cohort, overlaps)]:
        return InputError(
            f"it shares patients with {some_of(shared)}, which discovery would see",
            place=place,
            fix="validate on other patients, or set some aside with holdout=random",
        )
    outcome = outcome_of(endpoint)
    if not cohort.expression or not choose_endpoint(list(cohort.endpoints), outcome):
        return InputError(
            f"it lacks expression, or an endpoint of the outcome {outcome}",
            place=place,
            fix=f"leave it out, or train on an endpoint that it has ({some_of(cohort.endpoints)})",
        )
    return None


def _share_patients(seen: Cohort, other: Cohort, overlaps: Overlaps) -> bool:
    """Say whether a signature that was trained on ``seen`` would count as trained on ``other``."""
    names = (seen.id, seen.spec.public_accession or seen.id)
    return any(other.id in overlaps.holding_patients_of(name) for name in names)


def _are_other_tcga_patients(one: Cohort, other: Cohort) -> bool:
    """Tell two parts of one TCGA project, which share an accession, apart by their barcodes."""
    ours, theirs = portal_ids(one), portal_ids(other)
    are_barcodes = all(id_.startswith("TCGA") for id_ in ours | theirs)
    return bool(ours and theirs) and are_barcodes and ours.isdisjoint(theirs)
