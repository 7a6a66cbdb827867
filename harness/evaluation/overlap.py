"""Which cohorts share patients, and which of them a signature was trained on."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from harness.catalog.cancers import are_related
from harness.catalog.cohort import CohortSpec
from harness.catalog.registry import Catalog, built_in_folder
from harness.catalog.signature import Signature
from harness.data.cohort import Cohort
from harness.errors import nearest, some_of
from harness.evaluation.copies import find_copies

INDEPENDENT, UNKNOWN, SUSPECTED, TRAINING = "independent", "unknown", "suspected", "training"
# Nearly every later signature whose training is known used its cancer's TCGA patients.
FIRST_YEAR_OF_TCGA_SIGNATURES = 2011
YEARS_TO_BE_INDEPENDENT = 2

# Only ids that a portal gives out mean the same person in two cohorts.
_PORTAL_ID = re.compile(r"^(TCGA)[-._](\w\w)[-._](\w{4})|^(GSM\d+)")
_ACCESSION = re.compile(
    r"(GSE|GDS|PRJ[A-Z]{2}|[SED]RP|EGA[SD]|PHS|JGA[SD]|SYN|HRA|OEP)\d+|E-[A-Z]{4}-\d+"
    r"|(TCGA|TARGET|CPTAC|ICGC|CGGA)(-[A-Z0-9]+)+"
)
TCGA_PROJECTS = frozenset(
    "ACC BLCA BRCA CESC CHOL COAD COADREAD DLBC ESCA GBM GBMLGG HNSC KICH KIPAN KIRC KIRP LAML "  # noqa: SIM905
    "LGG LIHC LUAD LUSC MESO OV PAAD PCPG PRAD READ SARC SKCM STAD STES TGCT THCA THYM UCEC UCS "
    "UVM".split()
)
_SERIES = re.compile(r"GSE\d+|TCGA-[A-Z]+")


def portal_ids(cohort: Cohort) -> frozenset[str]:
    """The cohort's TCGA patients and GEO samples."""
    found = (_PORTAL_ID.match(str(id_).upper()) for id_ in (*cohort.samples, *cohort.patients))
    return frozenset("-".join(filter(None, match.groups())) for match in found if match)


@lru_cache(10_000)
def _key(name: str) -> str:
    return re.sub(r"^GSE-", "GSE", re.sub(r"[\s_-]+", "-", name.strip().upper()))


def names_cohort(name: str, spec: CohortSpec) -> bool:
    """Whether a name in a signature or a cohort file means this cohort."""
    return is_name_of(name, spec.id, spec.public_accession)


def is_name_of(name: str, id_: str, accession: str | None) -> bool:
    """By id, by accession, or as a whole or a part of it: GSE10846 and GSE10846-CHOP."""
    key, accession = _key(name), _key(accession or "")
    if accession and accession in key and accession in _SERIES.findall(name.upper()):
        return True  # among other words, as in "GEO GSE2034 (training half)"
    return key == _key(id_) or (
        bool(accession)
        and (f"{accession}-".startswith(f"{key}-") or key.startswith(f"{accession}-"))
    )


class _Names:
    """Finds the cohorts that a name means, without trying it on each."""

    def __init__(self, specs: Mapping[str, CohortSpec]) -> None:
        self._by_id, self._by_accession = defaultdict(set), defaultdict(list)
        for id_, spec in specs.items():
            self._by_id[_key(id_)].add(id_)
            if accession := _accession_key(spec):
                self._by_accession[accession].append(spec)

    def cohorts(self, name: str) -> set[str]:
        key = _key(name)
        # Whichever way an accession fits a name, one of the two holds the other.
        near = (own for each, own in self._by_accession.items() if each in key or key in each)
        found = {spec.id for own in near for spec in own if names_cohort(name, spec)}
        return found | self._by_id.get(key, set())


@dataclass(frozen=True)
class Overlaps:
    """The patients that the known cohorts have in common, whether they are swept or not."""

    specs: Mapping[str, CohortSpec]
    neighbours: Mapping[str, frozenset[str]]
    portals: Mapping[str, str]
    """``TCGA`` or ``GSM``, for each loaded cohort whose ids are a portal's."""
    copies: Sequence[tuple[str, str]]
    """The pairs of loaded cohorts whose own values show that they share patients."""
    _trained: dict[str, frozenset[str]] = field(default_factory=dict, repr=False)

    @classmethod
    def find(cls, specs: Mapping[str, CohortSpec], loaded: Sequence[Cohort]) -> Overlaps:
        """Link cohorts by accession and by declaration, and the loaded ones by their samples."""
        ids = {cohort.id: portal_ids(cohort) for cohort in loaded}
        holders: defaultdict[str, set[str]] = defaultdict(set)
        accessions = sorted({_accession_key(spec) for spec in specs.values()})
        for id_, spec in specs.items():
            for mark in _marks(spec, ids.get(id_, frozenset()), accessions):
                holders[mark].add(id_)
        same_values = find_copies(loaded)
        groups = {frozenset(group) for group in (*holders.values(), *same_values)}
        names = _Names(specs)
        for spec in specs.values():
            # What is declared of one copy of a series holds for its other copies.
            copies = holders.get(_accession_key(spec), {spec.id})
            for name in spec.shares_patients_with:
                named = [specs[id_] for id_ in names.cohorts(name)]
                theirs = {c for o in named for c in holders.get(_accession_key(o), {o.id})}
                groups |= {frozenset((ours, other)) for ours in copies for other in theirs}
        neighbours: defaultdict[str, set[str]] = defaultdict(set)
        for group in groups:
            for id_ in group:
                neighbours[id_] |= group - {id_}
        portals = {
            id_: "TCGA" if any(each.startswith("TCGA") for each in own) else "GSM"
            for id_, own in ids.items()
            if own
        }
        return cls(specs, {id_: frozenset(neighbours[id_]) for id_ in specs}, portals, same_values)

    def copies_of(self, cohort: str) -> list[str]:
        """List the cohorts in which some of this one's patients were found by their values."""
        return sorted({id_ for pair in self.copies if cohort in pair for id_ in pair} - {cohort})

    def status(self, signature: Signature, cohort: str) -> str:
        """Say whether it was trained on these patients. Independence is shown, never assumed."""
        names = [*(signature.trained_on or ()), *filter(None, [signature.fit_on])]
        if any(cohort in self.holding_patients_of(name) for name in names):
            return TRAINING
        is_stated = signature.trained_on is not None and "UNKNOWN" not in map(_key, names)
        year = signature.source.year if signature.source else None
        if not is_stated and self._is_suspected(signature, year, cohort):
            return SUSPECTED
        released = self.specs[cohort].released
        if year and released and released >= year + YEARS_TO_BE_INDEPENDENT:
            return INDEPENDENT
        if not is_stated or self.unresolved(signature):
            return UNKNOWN
        is_plain_variable = signature.form == "clinical" and not names
        return INDEPENDENT if is_plain_variable or self._is_none_of(names, cohort) else UNKNOWN

    def _is_suspected(self, signature: Signature, year: int | None, cohort: str) -> bool:
        """Whether these are the TCGA patients of its cancer, and it may be young enough."""
        if signature.form == "clinical" or (year and year < FIRST_YEAR_OF_TCGA_SIGNATURES):
            return False
        if not signature.cancer or not self._has_tcga_patients(cohort):
            return False
        copies = [cohort, *filter(self._has_tcga_patients, self.neighbours[cohort])]
        return any(are_related(self.specs[id_].cancer, signature.cancer) for id_ in copies)

    def _has_tcga_patients(self, cohort: str) -> bool:
        return _is_tcga(self.specs[cohort]) or self.portals.get(cohort) == "TCGA"

    def _is_none_of(self, names: Sequence[str], cohort: str) -> bool:
        """Whether a cohort says enough of itself to be told from those of these names."""
        spec, portal = self.specs[cohort], self.portals.get(cohort)
        if spec.public_accession or spec.is_unpublished:
            return True
        if portal == "TCGA" and spec.cancer:
            return True  # it stands for its cancer's project
        # Ids alone don't tell which of a portal's series they are from, unless that is here too.
        prefixes = ("TCGA",) if portal == "TCGA" else ("GSE", "GDS")
        return portal is not None and all(
            any(self.portals.get(id_) == portal for id_ in self._names.cohorts(name))
            for name in names
            if any(prefix in _key(name) for prefix in prefixes)
        )

    def unresolved(self, signature: Signature) -> list[str]:
        """List the entries of ``trained_on`` that name nothing, and so may be slips of the pen."""
        if signature.file and signature.file.parent.parent == built_in_folder("signatures"):
            return []
        return [name for name in signature.trained_on or () if not self._resolves(name)]

    def notes(self, signatures: Iterable[Signature]) -> list[str]:
        """Write a note on each such entry."""
        users = defaultdict(list)
        for signature in signatures:
            for name in self.unresolved(signature):
                users[name].append(signature.id)
        return [
            f"trained_on of {some_of(ids, 3)} has {name}, which is no known cohort and no public "
            f"accession, so the overlap is unknown. {self._advice(name)}"
            for name, ids in users.items()
        ]

    def _advice(self, name: str) -> str:
        accessions = filter(None, (spec.public_accession for spec in self.specs.values()))
        if near := nearest(name, [*self.specs, *accessions]):
            return f"Did you mean {near}?"
        return "Give that cohort's id or accession."

    def _resolves(self, name: str) -> bool:
        key = _key(name)
        return (
            key == "UNKNOWN"
            or bool(self.holding_patients_of(name))
            or _is_accession(key)
            or key in _built_in_names()
        )

    @cached_property
    def _names(self) -> _Names:
        return _Names(self.specs)

    @cached_property
    def _declared(self) -> list[tuple[str, str]]:
        """Each name in a ``shares_patients_with``, with the cohort that gives it."""
        specs = self.specs.items()
        return [(_key(name), id_) for id_, spec in specs for name in spec.shares_patients_with]

    def holding_patients_of(self, name: str) -> frozenset[str]:
        """Find the cohorts that have patients of the one that an entry of ``trained_on`` names."""
        if name not in self._trained:
            named = self._names.cohorts(name)
            key = _key(name)
            declaring = {id_ for declared, id_ in self._declared if declared == key}
            cancers = {self.specs[id_].cancer for id_ in named if _is_tcga(self.specs[id_])}
            of_project = {
                id_
                for id_, portal in self.portals.items()
                if portal == "TCGA" and not _is_tcga(self.specs[id_])
                if any(are_related(self.specs[id_].cancer, cancer) for cancer in cancers)
            }
            self._trained[name] = frozenset(named | declaring | of_project).union(
                *(self.neighbours[id_] for id_ in named)
            )
        return self._trained[name]


def _is_accession(key: str) -> bool:
    """TCGA has a fixed list of projects, so a name outside it is a slip."""
    if project := re.fullmatch(r"TCGA-([A-Z]+)(-.*)?", key):
        return project[1] in TCGA_PROJECTS
    return _ACCESSION.search(key) is not None


@cache
def _built_in_names() -> frozenset[str]:
    """The training cohorts that the built-in signatures name, such as NSABP-B20."""
    signatures = Catalog.open(built_in_folder("signatures").parent).signatures
    ours = filter(signatures.is_built_in, signatures.values())
    return frozenset(_key(name) for each in ours for name in each.trained_on or ())


def _marks(spec: CohortSpec, ids: frozenset[str], accessions: list[str]) -> set[str]:
    """What another cohort must share with this one to overlap with it."""
    if not (own := _accession_key(spec)):
        return set(ids)
    # A whole series overlaps with each of its parts, though the parts do not with each other.
    first, last = (bisect_left(accessions, own + end) for end in "-.")  # all that go on with "-"
    return {*ids, own, *accessions[first:last]}


def _accession_key(spec: CohortSpec) -> str:
    return _key(spec.public_accession or "")


def _is_tcga(spec: CohortSpec) -> bool:
    return _accession_key(spec).startswith("TCGA")
