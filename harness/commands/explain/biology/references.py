"""The reference tables of one run: the user's files, else those that have been fetched."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from harness.commands.explain.settings import COLLECTIONS, ExplainSettings
from harness.data.downloads.reference import fetch_command, reference_table
from harness.data.fingerprints import FileDigests
from harness.data.references.abundances import Abundances
from harness.data.references.gene_sets import read_cell_markers, read_gmt, read_regulons
from harness.data.references.interactions import read_interactions
from harness.data.references.mirna_targets import current_names, is_mirna, read_mirna_targets
from harness.errors import InputError, suggest
from harness.reasons import NotAnalysable, Reason
from harness.settings import values

_FETCHED = {
    "gene_sets": ("gene sets", ("hallmark", "kegg", "reactome", "go")),
    "network": ("protein interactions", ("string",)),
    "regulons": ("transcription factors' targets", ("tf_targets",)),
    "mirna_targets": ("miRNA targets", ("targetscan",)),
    "cell_markers": ("cell markers", ("mcp_counter",)),
}


class References:
    """The tables that the sections need. All are read first, so that a bad file costs no time."""

    def __init__(self, settings: ExplainSettings, genes: Sequence[str]) -> None:
        self.files: dict[str, Path] = {}
        """What was read, by setting or by collection."""
        self.notes: list[str] = []
        self._settings = settings
        self._tables: dict[str, Any] = {}
        self._symbols = {gene: current_names([gene])[0] for gene in genes}
        runs, mirnas = settings.sections, list(filter(is_mirna, current_names(genes)))
        if "gsea" in runs or "over_representation" in runs:
            for name, path in _collections(settings).items():
                self.files[f"gene_sets: {name}"] = path
                self._tables.setdefault("gene_sets", {})[name] = read_gmt(path)
        if settings.may_lack("gene_sets"):
            named = [name for name in settings.gene_sets or () if name in COLLECTIONS]
            if lacking := [name for name in named if not reference_table(name)]:
                command = fetch_command(*lacking)
                self.notes.append(f"Not on disk: {', '.join(lacking)}. To get them: {command}")
        self._read("network", "interactions" in runs, read_interactions, settings.min_score)
        self._read("regulons", "regulators" in runs, read_regulons)
        self._read("mirna_targets", "mirna_targets" in runs and mirnas, read_mirna_targets, mirnas)
        self._read("cell_markers", "cells" in runs and not settings.timer, read_cell_markers)
        self._read("timer", "cells" in runs, Abundances.read, settings.timer_method)

    def require(self, setting: str) -> Any:
        """Give the table that a setting names, or say how to get it."""
        if setting not in self._tables:
            what, names = _FETCHED[setting]
            fix = f"give {setting}=FILE, or run {fetch_command(*names)}"
            raise NotAnalysable(Reason("no_reference", f"there is no table of {what}; {fix}"))
        return self._tables[setting]

    def describe(self) -> dict[str, Any]:
        """Give ``run.json`` the files, and the genes that were renamed or have no interaction."""
        files = {
            name: {"file": path.name, "hash": FileDigests({}).of(path)}
            for name, path in self.files.items()
        }
        renamed = {old: new for old, new in self._symbols.items() if old != new}
        if (pairs := self._tables.get("network")) is None:
            return {"references": files, "renamed": renamed}
        lacking = sorted({*self._symbols.values()} - {*pairs["a"], *pairs["b"]})
        return {"references": files, "renamed": renamed, "not_in_network": lacking}

    def _read(self, setting: str, needed: object, read: Callable[..., Any], *options: Any) -> None:
        path = getattr(self._settings, setting)
        if path is not None and not path.is_file():
            raise InputError("there is no such file", file=path, fix=f"check {setting}=")
        if path is None and setting in _FETCHED:
            path = reference_table(_FETCHED[setting][1][0])
        if path is not None and needed:
            self.files[setting], self._tables[setting] = path, read(path, *options)


def _collections(settings: ExplainSettings) -> dict[str, Path]:
    if settings.gene_sets is None:
        return {name: path for name in COLLECTIONS if (path := reference_table(name))}
    found: dict[str, Path] = {}
    for entry in settings.gene_sets:
        path, name = values.path(entry), values.word(entry)
        if path.is_file():
            stem = path.name.removesuffix(".gz").removesuffix(".zip").rpartition(".")[0]
            name = stem or path.name
        elif name not in (*COLLECTIONS, "tf_targets"):
            raise InputError(
                f"{entry} is neither a file nor a collection",
                place="gene_sets=",
                fix=f"give a GMT file's path, or {suggest(entry, COLLECTIONS)}",
            )
        elif (fetched := reference_table(name)) is not None:
            path = fetched
        elif settings.may_lack("gene_sets"):
            continue
        else:
            fix = f"run {fetch_command(name)}"
            raise InputError(f"{name} has not been fetched", place="gene_sets=", fix=fix)
        if not any(path.samefile(other) for other in found.values()):
            found[f"{name} ({len(found) + 1})" if name in found else name] = path
    return found
