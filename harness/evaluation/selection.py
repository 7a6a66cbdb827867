"""``signatures=``, ``cohorts=`` and ``cancer=`` to entries of the catalogue. No data is read."""

from __future__ import annotations

import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from harness.catalog.cancers import (
    CANCERS,
    MEANINGS,
    SUBTYPES,
    are_related,
    disease_of,
    is_within,
)
from harness.catalog.cohort import CohortSpec
from harness.catalog.registry import Catalog, Registry
from harness.catalog.schema import Entry
from harness.catalog.signature import Signature
from harness.errors import InputError, NothingToDo, nearest, some_of
from harness.settings.common import SelectionSettings

if TYPE_CHECKING:
    from harness.data.cohort import Cohort

_SERIES = re.compile(r"(GSE\d+)(?:[-_](GPL\d+))?")


@dataclass(frozen=True)
class Selection:
    """What the settings pick, in the order that they give."""

    catalog: Catalog
    signatures: list[Signature]
    cohorts: list[CohortSpec]
    in_memory: dict[str, Cohort]
    """Cohorts that were given as objects, by id."""
    required_signatures: frozenset[str]
    """Ids that the user spelled out. If one of them can't run, that is an error."""
    required_cohorts: frozenset[str]
    to_add: dict[str, str]
    """The study's series that no cohort holds, each with the command that adds it."""
    notes: list[str]
    """What the user should know of the choice."""

    @property
    def known_cohorts(self) -> dict[str, CohortSpec]:
        """Every cohort that a signature or another cohort may refer to."""
        given = [*(cohort.spec for cohort in self.in_memory.values()), *self.cohorts]
        return dict(self.catalog.cohorts) | {spec.id: spec for spec in given}

    def with_signatures(self, names: Collection[str]) -> Selection:
        """Add the catalogue's signatures that are among these names. They must be able to run."""
        registry, chosen = self.catalog.signatures, {each.id for each in self.signatures}
        more = [registry[id_] for id_ in names if id_ in registry and id_ not in chosen]
        required = self.required_signatures.union(names)
        return replace(self, signatures=self.signatures + more, required_signatures=required)


def select(settings: SelectionSettings) -> Selection:
    """Read and check the YAML files that the settings pick."""
    catalog = Catalog.open(settings.workspace)
    wanted: Sequence[Any] | None = settings.cohorts
    to_add: dict[str, str] = {}
    if wanted and settings.may_lack("cohorts"):
        wanted, to_add = find_series(wanted, catalog.cohorts)
    in_memory = {each.id: each for each in wanted or () if not isinstance(each, str | Entry)}
    signatures, named_signatures = pick(catalog.signatures, settings.signatures)
    cohorts, named_cohorts = pick(catalog.cohorts, wanted)
    cancer, notes = settings.cancer, to_add_lines(to_add)
    if cancer is not None:
        require_cancer(cancer, [*signatures, *cohorts])
        cohorts, unsaid = of_cancer(cohorts, cancer, named_cohorts)
        notes += unsaid
        # A subtype that only the user's files name is known by the cancer of its cohorts.
        labels = {cancer, *(spec.cancer for spec in cohorts if spec.subtype == cancer)}
        signatures = [
            s for s in signatures if s.id in named_signatures or any(map(s.is_for, labels))
        ]
    required = (
        frozenset(() if settings.may_lack("signatures") else named_signatures),
        frozenset(() if settings.may_lack("cohorts") else named_cohorts),
    )
    return Selection(catalog, signatures, cohorts, in_memory, *required, to_add, notes)


def require_cancer(cancer: str, entries: Sequence[Signature | CohortSpec]) -> None:
    """Refuse a name that none of these signatures and cohorts has anything to do with."""
    labels = {label for entry in entries for label in (entry.cancer, entry.subtype) if label}
    labels |= {name for e in entries if isinstance(e, CohortSpec) for name in e.subtypes}
    if not any(are_related(cancer, label) for label in labels):
        cause = "none of the selected signatures and cohorts is of this cancer"
        raise NothingToDo(cause, place=f"cancer={cancer}", fix=cancer_advice(cancer, labels))


def cancer_advice(cancer: str, labels: Collection[str]) -> str:
    """Name the label, or another name of one, that may have been meant; or else all the labels."""
    names = {name for name in MEANINGS if any(are_related(name, label) for label in labels)}
    near = None if disease_of(cancer) in MEANINGS else nearest(cancer, {*labels, *names})
    return f"did you mean {near}?" if near else f"choose from {some_of(sorted(labels), 60)}"


def of_cancer(
    specs: Sequence[CohortSpec], cancer: str, named: Collection[str] = ()
) -> tuple[list[CohortSpec], list[str]]:
    """Keep one cancer's cohorts and the named ones, with a note on those that may hold it too."""
    is_own_label = cancer not in CANCERS and any(spec.cancer == cancer for spec in specs)
    kept, unsaid = [], []
    for spec in specs if is_own_label else (as_subtype(spec, cancer) for spec in specs):
        is_chosen = spec.cancer == cancer or spec.id in named
        if is_chosen or (not is_own_label and _is_of(spec, cancer)):
            kept.append(spec)
        elif not (is_own_label or spec.subtype or spec.subtypes) and is_within(cancer, spec.cancer):
            unsaid.append(spec)
    if not unsaid:
        return kept, []
    ids = some_of((spec.id for spec in sorted(unsaid, key=lambda spec: bool(spec.source))), 6)
    return kept, [
        f"Left out, as they don't say who has {str(disease_of(cancer)).replace('_', ' ')}: {ids}. "
        f"Add subtype: or subtypes: to their files, or use cancer={unsaid[0].cancer}."
    ]


def _is_of(spec: CohortSpec, cancer: str) -> bool:
    return is_within(spec.cancer, cancer) or is_within(spec.subtype, cancer)


def as_subtype(spec: CohortSpec, cancer: str | None) -> CohortSpec:
    """Make a cohort that holds this subtype stand for it alone. `cut_to_subtype` does the rest."""
    disease = disease_of(cancer)
    held = [name for name in (*spec.subtypes, spec.subtype) if name and disease_of(name) == disease]
    keys = {"subtype": held[0]} if held else {}
    is_renamed = spec.cancer != cancer and (held or disease_of(spec.cancer) == disease)
    if is_renamed and disease in SUBTYPES:
        keys["cancer"] = disease  # which names the pool, and decides who competes in it
    return spec.model_copy(update=keys) if keys else spec


def pick(registry: Registry[Any], wanted: Sequence[Any] | None) -> tuple[list[Any], set[str]]:
    """Find the entries, and the ids of those that were spelled out and not matched by a glob."""
    if wanted is None:
        return list(registry.values()), set()
    chosen: dict[str, Any] = {}
    named, noun = set(), registry.noun
    for item in wanted:
        is_loaded = not isinstance(item, str | Entry)
        if isinstance(item, str):
            entries = registry.select(item)
        else:
            entries = [item.spec if is_loaded else item]
        for entry in entries:
            if not isinstance(entry, registry.schema):
                fix = "give ids, Signature(...) objects, or Cohort.from_frames(...) objects"
                raise InputError(f"{entry.id} is not a {noun}", place=f"{noun}s=", fix=fix)
            earlier, source = chosen.setdefault(entry.id, (entry, item))
            if earlier != entry or (is_loaded and source is not item):
                cause = f"two {noun}s have the id {entry.id}"
                raise InputError(cause, file=entry.file, fix="rename one of them")
            if not isinstance(item, str) or item in registry or not set(item) & set("*?["):
                named.add(entry.id)
    return [entry for entry, _ in chosen.values()], named


def find_series(
    wanted: Sequence[Any], registry: Registry[CohortSpec]
) -> tuple[list[Any], dict[str, str]]:
    """Put cohort ids in place of a study's series, and say how to add those that are lacking.

    A study writes ``GSE2549`` or ``GSE72874-GPL10558``, and gets it under any id.
    """
    found, lacking = [], {}
    for item in wanted:
        series = _SERIES.fullmatch(item.upper()) if isinstance(item, str) else None
        if not series or registry.ids(item):
            found.append(item)
        elif ids := [id_ for id_, spec in registry.items() if _holds(spec, *series.groups())]:
            found += ids
        else:
            lacking[series[1]] = series[2]
    specs = (registry[item] for item in found if isinstance(item, str) and item in registry)
    cancers = {spec.cancer for spec in specs} - {None}
    cancer = cancers.pop() if len(cancers) == 1 else None
    commands = {}
    for name, platform in lacking.items():
        keys = {"geo": name, "platform": platform, "cancer": cancer}
        words = [f"{key}={value}" for key, value in keys.items() if value]
        commands[name] = shlex.join(["python", "-m", "harness", "add", *words])
    return found, commands


def to_add_lines(commands: Mapping[str, str]) -> list[str]:
    """A note for each series that is lacking."""
    return [f"Not in the catalogue: {name}. To add it: {how}" for name, how in commands.items()]


def _holds(spec: CohortSpec, series: str, platform: str | None) -> bool:
    source = spec.source
    names = (spec.accession, source.geo if source else None)
    on_another = platform and source and source.platform not in (None, platform)
    return series in [name.upper() for name in names if name] and not on_another
