"""The tables of an ``explain`` run, cut down to one signature in one cohort."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from typing import Any, Literal, TypeVar

import pandas as pd

from harness.commands.explain.biology.subjects import GENE_LIST
from harness.errors import InputError, some_of
from harness.figures.measuring import shortened
from harness.figures.registry import Arguments, Figures, NothingToDraw
from harness.figures.standalone import on_whom
from harness.figures.style import display_names
from harness.figures.theme import HIGH_RISK, LOW_RISK
from harness.results.record import Record

TITLES = {
    "differential": "Genes that differ",
    "gsea": "GSEA",
    "over_representation": "Over-representation",
    "regulators": "Transcription factors",
    "mirna_targets": "miRNA targets",
    "interactions": "Protein interactions",
    "cells": "Immune and stromal cells",
    "methylation": "Methylation",
    "tumor_normal": "Tumour against normal",
}
QUERIES = {
    "genes": "the genes",
    "with factors": "the genes with their factors",
    "higher in high risk": "genes higher in high risk",
    "higher in low risk": "genes higher in low risk",
    "miRNA targets": "the miRNAs' targets",
}
RISK_COLORS = {"high risk": HIGH_RISK, "low risk": LOW_RISK}
_PREFIX = re.compile(r"^(HALLMARK|KEGG|REACTOME|GOBP|GOCC|GOMF|GO)_| \(GO:\d+\)$")

_Rows = TypeVar("_Rows", bound=Sized)
Name = str | None
Parts = Mapping[Any, Any]
"""What each of several figures of one kind shows, by its collection, cell type or assay."""


class Cell:
    """One signature, or the gene list, in one cohort."""

    def __init__(self, record: Record, signature: str, cohort: str) -> None:
        self.record, self.signature, self.cohort = record, signature, cohort
        self.settings: dict[str, Any] = record.run["settings"]
        self.is_list = signature == GENE_LIST

    @property
    def name(self) -> str:
        return "The gene list" if self.is_list else display_names(self.record)[self.signature]

    @property
    def title(self) -> str:
        return f"{self.name} in {self.cohort}"

    def rows(self, table: str, **equal: Any) -> pd.DataFrame:
        """Give its rows of a table; of a table about the cohort, the cohort's."""
        signature = self.signature if "signature" in self.record.tables[table] else None
        return self.record.rows(table, signature=signature, cohort=self.cohort, **equal)

    def significant(self, table: str, **equal: Any) -> pd.DataFrame:
        """Give those rows whose FDR is below ``max_fdr``."""
        rows = self.rows(table, **equal)
        return rows[rows["fdr"] < self.settings["max_fdr"]]

    @property
    def not_in_network(self) -> list[str]:
        """Its genes of which the network file has no interaction at all, at ``min_score``."""
        lacking = self.record.run.get("not_in_network", ())
        nodes = self.rows("nodes", network="interactions")["node"]
        return nodes[nodes.isin(lacking)].tolist()

    def ran(self, section: str) -> bool:
        """Say whether any of a section's analyses gave a result."""
        return bool(self.rows("sections", section=section)["reason"].isna().any())


class Explanation:
    """A whole run."""

    def __init__(self, record: Record) -> None:
        self.record, self.settings = record, record.run["settings"]
        pairs = record.tables["groups"][["signature", "cohort"]].to_numpy()
        self.cells = [Cell(record, signature, cohort) for signature, cohort in pairs]
        self.one_for_each_cohort = list({cell.cohort: cell for cell in self.cells}.values())

    def cell(self, signature: Name, cohort: Name) -> Cell:
        """Find the first cell that fits."""
        for cell in drawable(self.cells):
            if signature in (None, cell.signature) and cohort in (None, cell.cohort):
                return cell
        fix = f"this run has {some_of(f'{c.signature} in {c.cohort}' for c in self.cells)}"
        raise InputError("there is no such signature or cohort", fix=fix)

    def labelled(self, table: str) -> pd.DataFrame:
        """Give a table with the shortest names that tell the cells apart, in a column ``cell``."""
        rows = self.record.tables[table]
        rows = rows.assign(signature=rows["signature"].replace(display_names(self.record)))
        if len(self.one_for_each_cohort) == 1:
            return rows.assign(cell=rows["signature"])
        if len({cell.signature for cell in self.cells}) == 1:
            return rows.assign(cell=rows["cohort"])
        return rows.assign(cell=rows["signature"] + ", " + rows["cohort"])


FIGURES = Figures(Explanation, uses_altair=True)
_Draw = Callable[..., Any]


def figure(
    section: str,
    parts: Callable[[Any], Parts] | None = None,
    of: Literal["cell", "cohort", "run"] = "cell",
) -> Callable[[_Draw], _Draw]:
    """Declare a figure of each cell, of each cohort or of the run. Its docstring is its caption.

    The function takes a :class:`Cell`, or for the run the :class:`Explanation`; with ``parts``,
    also the name and the content of one of them.
    """

    def each(run: Explanation) -> Iterator[Arguments]:
        wholes: Any = {"cell": run.cells, "cohort": run.one_for_each_cohort, "run": [run]}[of]
        keys = {"cell": ("signature", "cohort"), "cohort": ("cohort",), "run": ()}[of]
        for whole in wholes:
            named = {key: getattr(whole, key) for key in keys}
            yield from ([named | {"part": part} for part in parts(whole)] if parts else [named])

    def about(run: Explanation, arguments: Arguments) -> list[str]:
        return on_whom(run.record, {**arguments, "signature": ""} if of == "cohort" else arguments)

    def declare(draw: _Draw) -> _Draw:
        def plot(
            run: Explanation, signature: Name = None, cohort: Name = None, part: str = ""
        ) -> Any:
            cell = run.cell(signature, cohort)
            whole = run if of == "run" else cell
            if part and not parts:
                raise InputError("this figure has no parts", fix="leave out part")
            return draw(whole, *_choose_part(part, parts(whole))) if parts else draw(whole)

        plot.__name__, plot.__doc__ = draw.__name__, draw.__doc__
        caption = " ".join((inspect.getdoc(draw) or "").split())
        FIGURES.figure(section=TITLES[section], caption=caption, each=each, about=about)(plot)
        return draw

    return declare


def _choose_part(word: str, parts: Parts) -> tuple[Any, Any]:
    """Give the name and content of the part of this name, or else of the first that holds it."""
    fitting = [name for name in drawable(parts) if word.casefold() in name.casefold()]
    if not fitting:
        raise InputError(f"there is no part {word}", fix=f"choose part from {some_of(parts, 12)}")
    name = word if word in parts else fitting[0]
    return name, parts[name]


def drawable(rows: _Rows) -> _Rows:
    """Give back the rows of a figure, if there are any."""
    if not len(rows):
        raise NothingToDraw("its analysis did not run, or found nothing", fix="see result.sections")
    return rows


def term_name(term: str) -> str:
    """Give G2M CHECKPOINT for HALLMARK_G2M_CHECKPOINT."""
    return _PREFIX.sub("", term).replace("_", " ") or term


def term_labels(terms: Iterable[str]) -> dict[str, str]:
    """Make short names for an axis, which stay distinct."""
    labels: dict[str, str] = {}
    for term in dict.fromkeys(terms):
        label = shortened(term_name(term))
        labels[term] = f"{label} ({len(labels) + 1})" if label in labels.values() else label
    return labels
