"""A finished matrix, and how a signature's names find its rows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from harness.data.genes import symbols
from harness.data.genes.symbols import ABSENT, AMBIGUOUS, ENSEMBL, EXACT, PROBE, SPELLING, TIERS

CONSTANT, TOO_SPARSE = "constant", "too many missing values"
FILLED = "missing values filled with the gene's mean"
"""The key under which a cohort's ``dropped`` counts its gaps."""
_ARM = re.compile(r"-[35]P$")


@dataclass(frozen=True, slots=True)
class GeneMatch:
    """Where a gene is in a matrix, and how it was found; without a row, why it is not there."""

    gene: str
    row: int | None
    matched_as: str | None
    how: str


@dataclass(frozen=True, eq=False, repr=False)
class GeneIndex:
    """The names of a matrix's rows. The first four have an item for each row."""

    genes: Sequence[str]
    """The current symbol, or else the file's name."""
    names: Sequence[str]
    """The file's name for the gene."""
    labels: Sequence[str]
    """The file's label of the row: the name, or a probe."""
    tiers: Sequence[int]
    """How the name gave the symbol, as a position in `TIERS`."""
    unmeasured: Mapping[str, str]
    """Why a gene that the file may hold has no row, by its symbol and its name."""
    other_labels: str
    """Lines of ``label<TAB>row`` for the probes that lost to another of their gene's."""
    repeats: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """For a label that several rows of the file have: which of them was kept, and of how many."""
    _matches: dict[str, GeneMatch] = field(default_factory=dict, init=False)

    def match(self, name: str) -> GeneMatch:
        """Find the row of one name. Answers are remembered."""
        if name not in self._matches:
            row, how = self._find(symbols.unquoted(name))
            label = None if row is None else self.labels[row]
            self._matches[name] = GeneMatch(name, row, label, how)
        return self._matches[name]

    def _find(self, name: str) -> tuple[int | None, str]:
        if (row := self._by_name.get(name)) is not None:
            has_id = self.labels[row].startswith((f"{name}|", f"{name} ("))
            return row, ENSEMBL if name.startswith("ENSG0") else SPELLING if has_id else EXACT
        if (row := self.row_of_gene.get(name)) is not None:
            return row, TIERS[self.tiers[row]]
        if name in self.unmeasured:
            return None, self.unmeasured[name]
        meaning = symbols.meaning_of(name)
        key = symbols.spelling_key(symbols.bare_name(name))
        row = self._by_spelling.get(key)
        if row is not None and symbols.meaning_of(self.names[row]).symbol == meaning.symbol:
            return row, ENSEMBL if key.startswith("ENSG0") else SPELLING
        if meaning.how == ABSENT and name in self._by_label:
            return self._by_label[name], PROBE
        if meaning.symbol is None:
            return None, AMBIGUOUS if meaning.how == AMBIGUOUS else self._why_absent(key)
        if (row := self.row_of_gene.get(meaning.symbol)) is not None:
            return row, TIERS[max(TIERS.index(meaning.how), self.tiers[row])]
        return None, self.unmeasured.get(meaning.symbol) or self._why_absent(key)

    def _why_absent(self, key: str) -> str:
        """A miRNA's precursor and its two arms are three measurements; none stands for another."""
        stem = _ARM.sub("", key)
        relatives = (stem,) if stem != key else (f"{stem}-5P", f"{stem}-3P")
        return AMBIGUOUS if any(name in self._by_spelling for name in relatives) else ABSENT

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self.names)), strict=True))

    @cached_property
    def row_of_gene(self) -> dict[str, int]:
        """The position of each of ``genes``."""
        return dict(zip(self.genes, range(len(self.genes)), strict=True))

    @cached_property
    def _by_spelling(self) -> dict[str, int | None]:
        rows: dict[str, int | None] = {}
        for row, key in enumerate(symbols.spelling_keys(self.names)):
            rows[key] = None if key in rows else row
        return rows

    @cached_property
    def _by_label(self) -> dict[str, int]:
        pairs = (line.rpartition("\t") for line in self.other_labels.split("\n") if line)
        others = {label: int(row) for label, tab, row in pairs if tab}
        return others | dict(zip(self.labels, range(len(self.labels)), strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class Expression:
    """Genes by samples: on the log2 scale, one row a gene, with gaps filled."""

    samples: tuple[str, ...]
    patients: tuple[str, ...]
    values: np.ndarray
    """Read-only float64. NaN only where a patient lacks a whole assay."""
    assay: np.ndarray
    """For each gene, the position of its file in the cohort's expression list."""
    index: GeneIndex
    filled: np.ndarray | None = None
    """A bit for each value that was filled in, packed along each row; None if there is no gap."""

    @property
    def genes(self) -> Sequence[str]:
        """One label for each row: the current HGNC symbol where one is known."""
        return self.index.genes

    def match(self, names: Iterable[str]) -> list[GeneMatch]:
        """Find the row of each name, or say why there is none."""
        return [self.index.match(name) for name in names]

    def was_filled(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        """Return a mask, of these rows by samples, of the values that are a gene's mean."""
        if self.filled is None:
            return np.zeros((len(rows), len(self.samples)), dtype=bool)
        bits = self.filled[np.asarray(rows, dtype=int)]
        return np.unpackbits(bits, axis=1, count=len(self.samples)).view(bool)

    def __repr__(self) -> str:
        return f"<Expression of {len(self.genes):,} genes in {len(self.samples):,} samples>"
