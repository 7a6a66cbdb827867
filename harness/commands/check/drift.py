"""What moved between two baselines, and which input is the cause."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property

from harness.commands.check.baseline import (
    CELL,
    NUMBERS,
    OVERLAP_FACTS,
    POOL,
    RULES,
    Baseline,
    Key,
    Row,
)
from harness.errors import some_of
from harness.evaluation.metrics import metric_named
from harness.evaluation.overlap import TRAINING, UNKNOWN

DRIFTED, LOST, NEW, EXCUSED, NEW_RULES = "drifted", "lost", "new", "excused", "new rules"

_PRIMARY = ("estimate", "se")
_RELATIVE = ("rank", "behind_leader", "p_leader", "p_best", "rank_low", "rank_high")
_DERIVED = tuple(name for name in NUMBERS if name not in _PRIMARY + _RELATIVE)
_OF_EVERY_POOL = tuple(name for name in _DERIVED if name != "p")  # the first rules gave it none
_SELECTING = ("signatures", "cohorts", "cancer")
_ADJUST, _REFERENCE = Key("setting", metric="adjust"), Key("setting", metric="reference")
_STILL = 1e-9
_BY_THE_RULES = "the rules for overlap, pools and ranks have changed"
_CHANGES = {
    "setting": "the setting {0.metric} differs",
    "signature": "the signature file of {0.signature} changed",
    "fit": "the cohort data of {0.cohort} changed",
    "cohort": "the cohort data of {0.cohort} changed",
    "links": "the cancer, accession or overlaps of {0.cohort} changed",
    "released": "the key released of {0.cohort} changed",
    "year": "the source.year of {0.signature} changed",
}


@dataclass(frozen=True)
class Finding:
    """One row that is not as it was."""

    status: str
    key: Key
    column: str = "estimate"
    old: float | str | None = None
    new: float | str | None = None
    cause: str = ""

    @property
    def fails(self) -> bool:
        return self.status in (DRIFTED, LOST)


@dataclass(frozen=True)
class Today:
    """The numbers that a baseline is compared with, and why some are lacking."""

    baseline: Baseline
    reasons: Mapping[tuple[str, str, str], str] = field(default_factory=dict)
    """Why a cell is empty, by signature, cohort and metric."""
    errors: Mapping[str, str] = field(default_factory=dict)
    """Those of the cohorts that are there but can't be read, by id."""
    absent: Mapping[Key, str] = field(default_factory=dict)
    """Why a recorded input took no part."""
    gone: Collection[str] = ()
    """The cohorts whose data is not there."""


@dataclass(frozen=True)
class Check:
    """Compares today's numbers with the old ones.

    An estimate and its standard error are always compared. What follows from them (intervals, p,
    ranks) is compared where they and their inputs stand still, to catch a change in the code
    without blaming one signature's edit on the others.
    """

    old: Baseline
    today: Today
    tolerance: Mapping[str, float]
    excused: set[str]
    """Cohorts that are absent, and are allowed to be."""

    @property
    def new(self) -> Baseline:
        return self.today.baseline

    @cached_property
    def findings(self) -> list[Finding]:
        cells = list(self._cells())
        return cells + list(self._pools(cells))

    @property
    def passed(self) -> bool:
        return not any(finding.fails for finding in self.findings)

    def _cells(self) -> Iterator[Finding]:
        fitted_on = {key.signature: key.cohort for key in self.old.facts if key.kind == "fit"}
        for key in sorted(k for k in self.old.rows.keys() | self.new.rows.keys() if k.kind == CELL):
            old, new = self.old.rows.get(key), self.new.rows.get(key)
            if old is None:
                yield Finding(NEW, key, new=self.new.rows[key].numbers["estimate"])
            elif new is None:
                needs = {key.cohort, *(fitted_on.get(id_) for id_ in self._signatures_of(key))}
                status = EXCUSED if needs & self.excused else LOST
                yield Finding(status, key, old=old.numbers["estimate"], cause=self._why_lost(key))
            elif old != new:
                if old.value != new.value:
                    yield (overlap := self._overlap(key, old.value, new.value))
                    if overlap.fails:
                        continue
                yield from self._moves(key, self._changed_inputs(key, [key.cohort]), _DERIVED)

    def _overlap(self, key: Key, old: str, new: str) -> Finding:
        """Say why a cell's overlap changed."""
        causes = self._changed_inputs(key, [key.cohort], links=True)
        is_unresolved = new == UNKNOWN and not causes and key.signature in self._trained_on_absent
        # What an absent cohort's file declared of its neighbours is absent with it.
        if is_unresolved or self.excused.intersection(self.old.listed("links", key.cohort)[2:]):
            return Finding(EXCUSED, key, "overlap", old, new)
        if self._rules_differ and not causes:
            return Finding(NEW_RULES, key, "overlap", old, new, _BY_THE_RULES)
        return Finding(DRIFTED, key, "overlap", old, new, self._blame(causes))

    @cached_property
    def _trained_on_absent(self) -> set[str]:
        """The signatures whose ``trained_on`` may name nothing without the absent cohorts."""
        trained = (key for key, row in self.old.rows.items() if row.value == TRAINING)
        return {key.signature for key in trained if key.cohort in self.excused}

    @property
    def _rules_differ(self) -> bool:
        return self.old.facts.get(RULES) != self.new.facts.get(RULES)

    def _pools(self, cell_findings: list[Finding]) -> Iterator[Finding]:
        # A metric that a later release added says nothing about the recorded ones.
        recorded = {key.metric for key in self.old.rows}
        touched: defaultdict[str, set[str]] = defaultdict(set)
        for finding in cell_findings:
            if finding.key.metric in recorded and finding.status != NEW_RULES:
                touched[finding.key.signature].add(finding.key.cohort)
        relative = _RELATIVE if not touched and self._all_stand_still() else ()
        nothing = Row("", {})
        for key in sorted(key for key in self.old.rows if key.kind == POOL):
            old, new = self.old.rows[key], self.new.rows.get(key, nothing)
            cohorts = {*old.value.split("; "), *filter(None, new.value.split("; "))}
            if old == new or cohorts & touched[key.signature]:
                continue  # its cells already tell of it
            causes = self._changed_inputs(key, cohorts, links=True)
            if self._rules_differ and old.value != new.value and not causes:
                yield Finding(
                    NEW_RULES, key, "cohorts", old.value, new.value or None, _BY_THE_RULES
                )
            elif new is nothing:
                yield Finding(LOST, key, old=old.numbers["estimate"], cause=self._blame(causes))
            elif self._rules_differ:
                yield from self._moves(key, causes, _OF_EVERY_POOL)
                if name := self._first_moved(key, relative):
                    values = old.numbers.get(name), new.numbers.get(name)
                    yield Finding(NEW_RULES, key, name, *values, _BY_THE_RULES)
            else:
                yield from self._moves(key, causes, _DERIVED + relative)

    def _moves(self, key: Key, causes: list[str], derived: tuple[str, ...]) -> Iterator[Finding]:
        """The first column that moved by more than the metric's tolerance, if any did."""
        old, new = self.old.rows[key].numbers, self.new.rows[key].numbers
        still = not causes and all(_gap(old, new, name) <= _STILL for name in _PRIMARY)
        if name := self._first_moved(key, _PRIMARY + derived if still else _PRIMARY):
            yield Finding(DRIFTED, key, name, old.get(name), new.get(name), self._blame(causes))

    def _first_moved(self, key: Key, names: Iterable[str]) -> str | None:
        old, new = self.old.rows[key].numbers, self.new.rows[key].numbers
        tolerance = self.tolerance_of(key.metric)
        in_both = (name for name in names if name in self.old.columns and name in self.new.columns)
        return next((name for name in in_both if _gap(old, new, name) > tolerance), None)

    def tolerance_of(self, metric: str) -> float:
        globbed = (value for name, value in self.tolerance.items() if fnmatchcase(metric, name))
        return self.tolerance.get(metric, next(globbed, self.tolerance["default"]))

    def _all_stand_still(self) -> bool:
        inputs_differ = any(key.kind != "version" and key != _ADJUST for key in self._changed)
        return not inputs_differ and all(
            _gap(row.numbers, self.new.rows[key].numbers, name) <= _STILL
            for key, row in self.old.rows.items()
            if key.kind == CELL
            for name in _PRIMARY
        )

    @cached_property
    def _changed(self) -> list[Key]:
        old, new = self.old.facts, self.new.facts
        return [key for key in old | new if old.get(key) != new.get(key) and self._counts(key)]

    def _counts(self, fact: Key) -> bool:
        """Whether a fact that reads otherwise than before is a change of input."""
        if fact == _REFERENCE:
            return self.old.reference != self.new.reference
        if fact.kind == "setting":
            return fact.metric not in _SELECTING
        if fact.kind == "links" and self._rules_differ:  # today's rules find more copies
            both = self.old, self.new
            copies = {id_ for each in both for id_ in each.listed("copies", fact.cohort)}
            old, new = (each.listed("links", fact.cohort) for each in both)
            return old[:2] != new[:2] or bool({*old[2:]}.symmetric_difference(new[2:]) - copies)
        return not (self._rules_differ and fact.kind in OVERLAP_FACTS)

    @cached_property
    def _adjusters(self) -> list[str]:
        return list(self.old.settings.get("adjust") or ())

    def _signatures_of(self, key: Key) -> list[str]:
        """The signatures that a row's number depends on."""
        return [key.signature, *self._adjusters] if _is_adjusted(key) else [key.signature]

    def _changed_inputs(self, key: Key, cohorts: Iterable[str], links: bool = False) -> list[str]:
        """Say which inputs of a row changed; with ``links``, also those that decide overlap."""
        signatures, cohorts = self._signatures_of(key), set(cohorts)
        subjects = {"signature": signatures, "fit": signatures, "cohort": cohorts}
        if links:
            subjects |= {"links": cohorts, "released": cohorts, "year": [key.signature]}
        facts = [
            fact
            for fact in self._changed
            if (fact.signature or fact.cohort) in subjects.get(fact.kind, ())
            or (fact.kind == "setting" and (fact != _ADJUST or _is_adjusted(key)))
        ]
        return list(dict.fromkeys(filter(None, map(self._in_words, facts))))

    def _in_words(self, fact: Key) -> str:
        if fact.kind == "fit" and fact not in self.old.facts:
            return f"{fact.signature} is now fitted or frozen on {fact.cohort}"
        return self.today.absent.get(fact, _CHANGES[fact.kind].format(fact))

    def _blame(self, causes: list[str]) -> str:
        if causes:
            return "; ".join(causes)
        old, new = self.old.facts, self.new.facts
        versions = some_of(
            f"{key.metric} {old[key]} is now {new[key]}"
            if key in old and key in new
            else f"{key.metric} is {'new' if key in new else 'gone'}"
            for key in self._changed
            if key.kind == "version"
        )
        cause = "no input changed, so code or a dependency did"
        return f"{cause} ({versions})" if versions else cause

    def _why_lost(self, key: Key) -> str:
        cause = self._blame(self._changed_inputs(key, [key.cohort]))
        reason = self.today.reasons.get((key.signature, key.cohort, key.metric))
        return f"{cause} ({reason})" if reason else cause


def _is_adjusted(key: Key) -> bool:
    metric = metric_named(key.metric)
    return metric is not None and metric.needs == "adjust"


def _gap(old: Mapping[str, float], new: Mapping[str, float], name: str) -> float:
    if old.get(name) == new.get(name):
        return 0.0
    return abs(old[name] - new[name]) if name in old and name in new else math.inf
