"""The result object of every command: its tables, its figures, and saving and loading it."""

from __future__ import annotations

import os
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import pandas as pd

from harness.commands.table import COMMANDS
from harness.errors import InputError, suggest
from harness.files import unfinished
from harness.results.folders import check_destination, new_folder, refuse_failed_run, staged
from harness.results.record import Record
from harness.results.references import write_references
from harness.results.sharing import shareable
from harness.settings import values
from harness.settings.common import FigureSettings, OutputSettings

if TYPE_CHECKING:
    from harness.evaluation.inputs import Inputs


class Result:
    """A finished run. Each of its tables is an attribute, as a DataFrame: ``result.cells``."""

    def __init__(self, record: Record, folder: Path | None = None) -> None:
        self.record = record
        self.folder = folder

    @classmethod
    def of(
        cls, command: str, settings: OutputSettings, inputs: Inputs, tables: dict[str, pd.DataFrame]
    ) -> Self:
        """Make an analysis's result, with a ``run.json`` that says how it was made, and of what."""
        from harness.results.provenance import describe_inputs, provenance

        run = provenance(command, settings) | describe_inputs(inputs)
        return cls(Record(run, tables, inputs=inputs.files))

    @property
    def run(self) -> dict[str, Any]:
        """The content of ``run.json``: settings, versions, hashes, and what was dropped."""
        return self.record.run

    @property
    def plot(self) -> Any:
        """One method a figure. Each returns an Altair chart, which a notebook shows.

        ``result.plot(palette=..., time_unit=..., labels=...)`` gives them in another style.
        """
        from harness.figures.registry import Plots

        return Plots(self._declared("figures").of(self.record))

    def matrix(self, metric: str, column: str = "estimate") -> pd.DataFrame:
        """Give one metric with signatures in rows and cohorts in columns.

        Parameters
        ----------
        metric : str
            A value of the column ``metric`` of ``cells``, such as ``"c_index"``.
        column : str, default "estimate"
            The column of ``cells`` to show.

        Returns
        -------
        DataFrame

        Examples
        --------
        >>> result.matrix("hr_sd", "p")  # doctest: +SKIP
        """
        from harness.evaluation.cells import matrix

        metrics = self.cells["metric"].unique() if "cells" in self.record.tables else ()
        if metric not in metrics:
            raise InputError(f"this run has no metric {metric}", fix=suggest(metric, metrics))
        if column not in self.cells:
            raise InputError(f"cells has no column {column}", fix=suggest(column, self.cells))
        return matrix(self.cells[self.cells["metric"] == metric], column)

    def save(self, folder: str | os.PathLike[str], **output: Any) -> Path:
        """Write a result folder.

        Parameters
        ----------
        folder : str or Path
            A new or empty folder, unless ``overwrite=True``.
        **output
            ``overwrite``; and ``report``, ``figures``, ``figure_width_mm``, ``dpi``, ``palette``,
            ``time_unit`` and ``labels``, which are by default those of the run.

        Returns
        -------
        Path
            The folder.

        Examples
        --------
        >>> result.save("results/first", figures="pdf")  # doctest: +SKIP
        """
        settings = self.record.shared.settings
        as_run = {name: settings.get(name) for name in (*FigureSettings.declared(), "report")}
        return self.write(OutputSettings(**as_run | output | {"out": folder}))

    def write(self, settings: OutputSettings) -> Path:
        """Write the result where ``settings`` say: to ``out``, or a new folder in ``results/``."""
        out = settings.out or new_folder(getattr(settings, "workspace", None))
        earlier = check_destination(out, settings.overwrite, self.record.inputs)
        if earlier:
            refuse_failed_run(self.run, earlier)
        reserved = nullcontext() if settings.out else unfinished(out)
        with reserved, staged(out, settings.overwrite) as staging:
            self.record.write(staging)
            write_references(self.run, staging)
            self.draw(staging, settings, page=settings.report)
        self.folder = out
        return out

    def draw(self, folder: Path, settings: FigureSettings, *, page: bool = True) -> None:
        """Write the report, and the figure files that ``settings`` ask for."""
        from harness.figures.style import styled

        record = shareable(self.record)
        with styled(self.run["settings"], settings):
            if page:
                self._declared("page")(record, folder)
            if settings.figures:
                from harness.figures.export import export_figures

                files = self._declared("figures").of(record).files()
                export_figures(files, folder / "figures", settings)

    def _declared(self, part: Literal["figures", "page"]) -> Any:
        """Import the figures or the page of the command that made this result."""
        name = self.record.shared.command
        if name not in COMMANDS:
            raise InputError(
                f"it is a result of {name}, a command that this release can't draw",
                file=self.folder,
                fix="upgrade signature-harness",
            )
        return COMMANDS[name].part(part)

    def _table_names(self) -> list[str]:
        return [name for name in (*self.record.tables, *self.record.long_tables) if "/" not in name]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name == "record" or name.startswith("_"):  # asked for while unpickling
            raise AttributeError(name)
        if name in self.record.tables:
            return self.record.tables[name]
        if name in self.record.long_tables:
            return self.record.long_tables[name].to_frame()
        raise AttributeError(f"this result has no {name}; {suggest(name, self._table_names())}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._table_names()]

    def __repr__(self) -> str:
        run = self.record.shared
        title = f"Result of {run.command}, with the tables {', '.join(self._table_names())}"
        return "\n".join([title, *run.notes, *run.errors])

    def _repr_html_(self) -> str:
        from harness.figures.page import Note, for_notebook

        title, *notes = repr(self).split("\n")
        return for_notebook([*self._highlights(), *map(Note, notes), f"{title}."])

    def _highlights(self) -> list[Any]:
        """Give the blocks that a notebook shows first: the answer, if the command has one."""
        return getattr(self, "answer", "").split("\n\n")


def load(folder: str | os.PathLike[str]) -> Result:
    """Read back a result folder that any command wrote.

    Parameters
    ----------
    folder : str or Path
        The folder that holds ``run.json``.

    Returns
    -------
    Result
        Of the class that the command returned: a discovery still has its ``signature``.

    Examples
    --------
    >>> harness.load("results/first").leaderboard  # doctest: +SKIP
    """
    path = values.path(folder)
    record = Record.read(path)
    command = COMMANDS.get(record.shared.command)
    if command and command.result:
        return command.part("result")(command.part("migration")(record), path)
    return Result(record, path)
