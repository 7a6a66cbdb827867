"""A command's figures. One decorated function gives ``result.plot.NAME``, a file and a place."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any, Generic, TypeVar

from harness.errors import InputError, suggest
from harness.figures.figure import meta_of, themed, with_meta
from harness.figures.page import Blocks, Chart, Page, Row, Section, repeat_section
from harness.figures.standalone import file_stem, on_whom
from harness.figures.style import styled
from harness.results.record import Record
from harness.settings.common import StyleSettings

View = TypeVar("View")
_Choice = TypeVar("_Choice")
_Draw = TypeVar("_Draw", bound=Callable[..., Any])
Arguments = Mapping[str, Any]
About = Callable[[Any, Arguments], list[str]]


class NothingToDraw(InputError):
    """The result lacks what this figure shows. The page and the export go on without it."""

    def __init__(self, why: object, fix: str | None = None) -> None:
        super().__init__(f"there is nothing to draw: {why}", fix=fix)


@dataclass(frozen=True)
class _Declared:
    draw: Callable[..., Any]
    section: str | None
    caption: str
    each: Callable[[Any], Iterable[Arguments]]
    file: str | Callable[..., str] | None
    about: About | None


def _once(view: Any) -> list[Arguments]:
    return [{}]


def _with_hyphens(name: str, arguments: Arguments) -> str:
    return "-".join([name, *map(str, arguments.values())])


class Figures(Generic[View]):
    """The figures of one command. Each is drawn from a view, which arranges the result's tables.

    ``uses_altair`` says that some are Altair charts, and not only layouts with their values.
    ``file_stem`` names a file from a figure's name and arguments, unless the figure has ``file``.
    ``about`` gives the lines that say on whom a figure is, from the view and its arguments; by
    default those of :func:`on_whom`.
    """

    def __init__(
        self,
        view: Callable[[Record], View],
        *,
        uses_altair: bool = False,
        file_stem: Callable[[str, Arguments], str] = _with_hyphens,
        about: About | None = None,
    ) -> None:
        self.about = about
        self.view, self.uses_altair, self.file_stem = view, uses_altair, file_stem
        self.declared: dict[str, _Declared] = {}

    def figure(
        self,
        *,
        section: str | None = None,
        caption: str = "",
        each: Callable[[View], Iterable[Arguments]] = _once,
        file: str | Callable[..., str] | None = None,
        about: About | None = None,
    ) -> Callable[[_Draw], _Draw]:
        """Declare a function ``(view, arguments...)`` that returns a chart or raises NothingToDraw.

        ``each`` lists the arguments with which it is exported and shown. ``file`` names the file
        from those arguments; by default they follow the function's name. ``section`` is the title
        of the section that it ends, unless the page puts it somewhere itself. ``caption``
        says how to read it, which the shared layouts do by themselves. The chart needs a title.
        """

        def declare(draw: _Draw) -> _Draw:
            if draw.__name__ in self.declared:
                raise ValueError(f"this command already has a figure {draw.__name__}")
            whom = about or self.about
            self.declared[draw.__name__] = _Declared(draw, section, caption, each, file, whom)
            return draw

        return declare

    def of(self, record: Record) -> Gallery[View]:
        """Give the figures of one result."""
        return Gallery(self, self.view(record), record)


class Gallery(Generic[View]):
    """One result's figures, for its page, its files and ``result.plot``."""

    def __init__(self, figures: Figures[View], view: View, record: Record | None = None) -> None:
        self.figures, self.view = figures, view
        self.record: Record = record or view.record  # type: ignore[attr-defined]
        self._placed: set[str] = set()
        self._arguments: dict[str, list[Arguments]] = {}

    def draw(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        """Draw one figure. With arguments that ``each`` lists, it says what it is about."""
        declared = self.figures.declared[name]
        unchecked: Any = nullcontext()
        if self.figures.uses_altair:
            from altair.utils.schemapi import debug_mode

            unchecked = debug_mode(False)  # checking each part against the schema is slow
        with unchecked:
            chart = declared.draw(self.view, *arguments, **keywords)
            if arguments or keywords not in self.arguments(name):
                return chart
            about = declared.about or (lambda view, chosen: on_whom(self.record, chosen))
            # A figure that another command drew already says whom it is about.
            lines = meta_of(chart).get("about") or about(self.view, keywords)
            stem = file_stem(self._file_stem(name, keywords))
            return with_meta(chart, name=stem, about=lines, caption=declared.caption)

    def arguments(self, name: str, **where: Any) -> list[Arguments]:
        """List the arguments with which a figure is shown; with ``where``, those that match."""
        if name not in self._arguments:
            self._arguments[name] = list(self.figures.declared[name].each(self.view))
        listed = self._arguments[name]
        return [each for each in listed if all(each.get(key) == where[key] for key in where)]

    def drawn(self, name: str, **where: Any) -> Iterator[tuple[Arguments, Chart]]:
        """Draw a figure with each of those arguments that gives something to draw."""
        self._placed.add(name)
        caption = self.figures.declared[name].caption
        for arguments in self.arguments(name, **where):
            with suppress(NothingToDraw):
                yield arguments, Chart(self.draw(name, **arguments), caption)

    def files(self) -> dict[str, Any]:
        """Draw all that ``figures=`` exports, by the stem of the file's name."""
        return {
            self._file_stem(name, arguments): block.chart
            for name in self.figures.declared
            for arguments, block in self.drawn(name)
        }

    def charts(self, *names: str, **where: Any) -> list[Chart]:
        """Draw these figures for a page, one below another."""
        return [block for name in names for _, block in self.drawn(name, **where)]

    def row(self, *names: str, **where: Any) -> Blocks:
        """Draw these figures side by side. Each caption stands once, above them all."""
        charts = self.charts(*names, **where)
        if len(charts) < 2:
            return charts
        captions = dict.fromkeys(block.caption for block in charts)
        return [*captions, Row([Chart(block.chart) for block in charts])]

    def completed(self, sections: Sequence[Section]) -> list[Section]:
        """Add each figure that the page did not place to its section, which may be a new one."""
        by_title = {section.title: section for section in sections}
        for name, declared in self.figures.declared.items():
            if declared.section and name not in self._placed:
                section = by_title.get(declared.section, Section(declared.section, []))
                blocks = [*section.blocks, *self.row(name)]
                by_title[declared.section] = replace(section, blocks=blocks)
        return list(by_title.values())

    def write_page(
        self, folder: Path, title: str, subtitle: str, sections: Sequence[Section], **more: Any
    ) -> None:
        """Write a `Page` of the `completed` sections, which ends with the run's command."""
        run = self.record.run
        ended = [*self.completed(sections), repeat_section(run)]
        Page(title, subtitle, ended, run, **more).write(folder)

    def _file_stem(self, name: str, arguments: Arguments) -> str:
        file = self.figures.declared[name].file
        if file is None:
            return self.figures.file_stem(name, arguments)
        return file(**arguments) if callable(file) else file.format(**arguments)


class Plots:
    """``result.plot``: one method for each figure, which returns an Altair chart."""

    def __init__(self, gallery: Gallery[Any], style: StyleSettings | None = None) -> None:
        self._gallery, self._names = gallery, sorted(gallery.figures.declared)
        for name in self._names:
            setattr(self, name, _plot(gallery, name, style or StyleSettings()))

    def __call__(self, **style: Any) -> Plots:
        """Give the same figures with another ``palette``, ``time_unit`` or ``labels``."""
        return Plots(self._gallery.figures.of(self._gallery.record), StyleSettings(**style))

    def __getattr__(self, name: str) -> Any:
        known = vars(self).get("_names", ())
        raise AttributeError(f"there is no figure {name}; {suggest(name, known)}")

    def __repr__(self) -> str:
        return "Figures: " + ", ".join(f"{name}()" for name in self._names)


def _plot(gallery: Gallery[Any], name: str, style: StyleSettings) -> Callable[..., Any]:
    draw = gallery.figures.declared[name].draw

    @wraps(draw)
    def plot(*arguments: Any, **keywords: Any) -> Any:
        with styled(gallery.record.run["settings"], style):
            drawn = gallery.draw(name, *arguments, **keywords)
            return Plots(drawn._gallery, style) if isinstance(drawn, Plots) else themed(drawn)

    _, *parameters = inspect.signature(draw).parameters.values()
    plot.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return plot


def choose(kind: str, name: _Choice | None, known: Sequence[_Choice]) -> _Choice:
    """Check a figure's argument against what the result has. The default is the first."""
    if not known:
        raise NothingToDraw(f"this run has no {kind} that this figure could show")
    if name is not None and name not in known:
        fix = suggest(str(name), map(str, known))
        raise InputError(f"this figure has no {kind} {name}", fix=fix)
    return known[0] if name is None else name
