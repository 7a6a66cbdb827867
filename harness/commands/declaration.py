"""What a command declares, and the steps by which every command runs."""

import os
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from harness.figures.preparing import preparing_reports
from harness.progress import Progress, silent
from harness.settings.base import Settings

RESULT = "harness.commands.result:Result"
#: Where a command's folder has each part. ``{name}`` is that of its Python function.
_USUAL = {
    "model": "settings:{Name}Settings",
    "analysis": "analysis:run_{name}",
    "summary": "summary:show_{name}",
    "figures": "figures:FIGURES",
    "page": "page:write_report",
    "migration": "migration:with_new_columns",
}
#: What serves a command with a result, if its folder lacks the usual module.
_DEFAULTS = {
    "summary": "harness.commands.defaults:show_tables",
    "figures": "harness.commands.defaults:FIGURES",
    "page": "harness.commands.defaults:write_report",
    "migration": "harness.commands.defaults:unchanged",
}


@dataclass(frozen=True, kw_only=True)
class Command:
    """One command, as the ``command.py`` of its folder declares it.

    Its code is not imported until it runs. A part that is not in its usual place is named as
    ``module:name``, with a module of the folder or one that starts with ``harness.``.
    """

    name: str
    description: str
    """One line, for the list of commands."""
    examples: tuple[str, ...]
    """Command lines, without ``python -m harness``."""
    python_example: str
    returns: str = "Result: Its tables are DataFrames."
    """The Returns section of the Python function's docstring."""
    result: str | None = None
    """If it writes a result folder: `RESULT`, or the subclass that the analysis returns."""
    model: str | None = None
    """The subclass of Settings."""
    analysis: str | None = None
    """Takes the settings and a progress callback, prints nothing, and returns data."""
    summary: str | None = None
    """Prints what the analysis returned, and may return an exit code."""
    figures: str | None = None
    """With a result: its `Figures`, which give ``result.plot`` and the exported files."""
    page: str | None = None
    """With a result: takes its Record and a folder, and writes ``report.html`` there."""
    migration: str | None = None
    """Takes the Record of a stored folder, and adds the columns that an earlier release lacked."""
    python_name: str | None = None
    """The function in ``harness``, if it is not the command's name."""
    section: str | None = None
    """The section of a config file that it reads, if it has none of its own."""
    config_name: str = "config"
    prints_as_it_works: bool = False
    """In a terminal, ``summary`` then takes the settings and calls the analysis itself."""
    package: str = ""
    """Its folder, which the table of commands fills in."""

    def part(self, part: str) -> Any:
        """Import one part of its code, such as ``"page"``."""
        name, named = self.python_name or self.name, getattr(self, part)
        place = named or _USUAL[part].format(name=name, Name=name.title().replace("_", ""))
        if not place.startswith("harness."):
            place = f"{self.package}.{place}"
        has_default = self.result and not named and part in _DEFAULTS
        if has_default and not find_spec(place.partition(":")[0]):
            place = _DEFAULTS[part]
        return resolve_name(place)

    @property
    def settings(self) -> type[Settings]:
        """The model of its settings."""
        return self.part("model")

    def configure(self, given: Mapping[str, Any], *, is_literal: bool = False) -> Any:
        """Compose and check the settings. Literal text, as Python's is, is not interpolated."""
        from harness.commands.table import COMMANDS
        from harness.settings.compose import configure

        return configure(self, COMMANDS, given, is_literal)

    def run(self, settings: Any, progress: Progress = silent, *, always_write: bool = False) -> Any:
        """Check the destination, analyse, and write the result if it has somewhere to go."""
        if self.result:
            from harness.results.folders import check_destination

            check_destination(settings.out, settings.overwrite, _named_paths(settings))
        writes = bool(self.result) and (always_write or settings.out is not None)
        with preparing_reports(settings) if writes and settings.report else nullcontext():
            found = self.part("analysis")(settings, progress)
        if writes:
            progress("Writing", 0, 1)
            found.write(settings)
        return found

    def run_in_terminal(self, settings: Any) -> int:
        """Run under a progress bar, print the summary, and return the exit code."""
        from harness.figures import terminal

        if self.prints_as_it_works:
            return int(self.part("summary")(settings))
        with terminal.progress_bar() as progress:
            found = self.run(settings, progress, always_write=True)
        code = self.part("summary")(found)
        if not self.result:
            return int(code or 0)
        terminal.say()
        for note in found.record.shared.notes:
            terminal.say(note)
        terminal.say(f"Results: {found.folder}", "bold")
        if settings.report:
            terminal.say(f"Report:  {found.folder / 'report.html'}", "bold")
        return terminal.failures(found.record.shared.errors)


def _named_paths(value: Any) -> Iterator[Path]:
    """Yield the files that settings name as inputs. Ids and paths can't be told apart by type."""
    if isinstance(value, Settings):
        value = tuple(each for name, each in value if name not in ("out", "workspace"))
    if isinstance(value, tuple):
        for each in value:
            yield from _named_paths(each)
    elif isinstance(value, str | Path) and os.path.isfile(value):  # noqa: PTH113 (never raises)
        yield Path(value)
