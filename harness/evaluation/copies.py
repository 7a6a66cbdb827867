"""Cohorts that hold the same patients under two ids, which no accession or portal id reveals."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, islice, product, repeat

import numpy as np
import pandas as pd
from scipy.special import gammainc

from harness.data.clinical.endpoints import Endpoint
from harness.data.clinical.sample_ids import loose_id
from harness.data.cohort import Cohort

_FEWEST_GENES, _MOST_GENES = 5, 40
# In years. One copy may have days, and the other months of 30 days, with one decimal.
_UNIT_ERROR, _ROUNDED_TIME = 0.016, 0.006
_CHANCE = 1e-6
_ROUNDING = 0.005  # of a copy that was saved with two decimals
_loose_id = lru_cache(50_000)(loose_id)


def find_copies(cohorts: Iterable[Cohort]) -> list[tuple[str, str]]:
    """Find the pairs of cohorts that share patients, such as a table and a part of it."""
    indexed = [
        _Indexed(cohort) for cohort in cohorts if cohort.expression or not cohort.methylation
    ]
    return [
        (one.cohort.id, other.cohort.id)
        for one, other in combinations(indexed, 2)
        if _share_follow_up(one, other) or _share_a_sample(one, other)
    ]


class _Positions:
    """Where each id is in one cohort."""

    def __init__(self, of_id: dict[str, int]) -> None:
        self._of_id, self._all = of_id, np.fromiter(of_id.values(), int)

    def shared_with(self, other: _Positions) -> tuple[np.ndarray, np.ndarray]:
        """Give the positions here, and those there, of the ids that both have."""
        ours = np.fromiter(map(self._of_id.get, other._of_id, repeat(-1)), int)
        return ours[ours >= 0], other._all[ours >= 0]


@dataclass(frozen=True)
class _Indexed:
    cohort: Cohort

    @cached_property
    def columns(self) -> _Positions:
        return _Positions({sample: column for column, sample in enumerate(self.cohort.samples)})

    @cached_property
    def patients(self) -> _Positions:
        """Each patient's position, by their own id and their sample's, however R spelled it."""
        ids = zip(self.cohort.patients, self.cohort.samples, strict=True)
        return _Positions({_loose_id(id_): at for at, both in enumerate(ids) for id_ in set(both)})

    @property
    def rows(self) -> dict[str, int]:
        return self.cohort.expression.index.row_of_gene if self.cohort.expression else {}

    def values(self, genes: list[str], columns: np.ndarray) -> np.ndarray:
        assert self.cohort.expression
        return self.cohort.expression.values[[self.rows[gene] for gene in genes]].take(columns, 1)


def _share_follow_up(one: _Indexed, other: _Indexed) -> bool:
    """Whether equal ids have equal follow-up more often than chance allows.

    Ids such as 1, 2, 3 are in many cohorts, and times in whole months often agree by chance. So the
    agreements are tested against those among all pairs of the same patients.
    """
    ours, theirs = one.patients.shared_with(other.patients)
    if not len(ours):
        return False
    # A patient who was found by both ids counts once.
    size = len(other.cohort.samples)
    ours, theirs = divmod(pd.unique(ours * size + theirs), size)
    for first, second in product(one.cohort.endpoints.values(), other.cohort.endpoints.values()):
        known = first.known[ours] & second.known[theirs]
        a, b = _on_one_axis(first, ours[known]), _on_one_axis(second, theirs[known])
        slack, rising = _UNIT_ERROR * np.abs(a) + _ROUNDED_TIME, np.sort(b)
        agreeing = (np.abs(a - b) <= slack).sum()
        near = np.searchsorted(rising, a + slack, "right") - np.searchsorted(rising, a - slack)
        # The chance of at least so many, by the Poisson law.
        if agreeing and gammainc(agreeing, near.sum() / len(a)) < _CHANCE:
            return True
    return False


def _on_one_axis(endpoint: Endpoint, patients: np.ndarray) -> np.ndarray:
    """An event's time as it is, and a censoring's below zero, so that the two never agree."""
    return np.where(
        endpoint.event[patients], endpoint.time[patients], -0.1 - endpoint.time[patients]
    )


def _share_a_sample(one: _Indexed, other: _Indexed) -> bool:
    """Whether a sample id occurs in both with the same expression; an id alone may be chance."""
    here, there = one.columns.shared_with(other.columns)
    if not len(here):
        return False
    genes = list(islice(filter(other.rows.__contains__, one.rows), _MOST_GENES))
    if len(genes) < _FEWEST_GENES:
        return False
    ours, theirs = one.values(genes, here), other.values(genes, there)
    is_close = np.abs(ours - theirs) <= _ROUNDING
    if is_close.sum(axis=0).max() < _FEWEST_GENES:
        return False
    # Genes at the assay's floor agree between any two samples.
    telling = (ours > np.fmin.reduce(ours, axis=None)) & ~np.isnan(theirs)
    agreeing = telling & is_close
    # Most and not all: each copy fills its missing values with its own means.
    alike = np.flatnonzero(agreeing.sum(axis=0) >= 0.8 * telling.sum(axis=0))
    # Distinct values, since coarsely rounded ones agree by chance.
    return any(len(set(ours[agreeing[:, at], at])) >= _FEWEST_GENES for at in alike)
