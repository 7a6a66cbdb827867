"""A report as one HTML file that needs no network: sections of prose, tables and charts.

Every string is escaped, and loses the folders of any absolute path.
For emphasis or a link, pass ``Markup("<b>{}</b>").format(text)``.
A block that holds nothing is left out, and so is a section or a fold that holds only such blocks.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup, escape

from harness import wording
from harness.figures.cache import cached_text
from harness.figures.figure import ASSETS, spec_of
from harness.figures.packing import pack
from harness.figures.standalone import without_folders
from harness.figures.style import style

Blocks = list[Any]
_MOST_UNPACKED = 500_000
_FIGURES = re.compile(r"(?:[-−–+<\d.,%() e]|to)*")


@dataclass(frozen=True)
class Chart:
    """A Figure or an Altair chart, with its caption."""

    chart: Any
    caption: str = ""


@dataclass(frozen=True)
class PageTable:
    """A frame as it is to be read. Floats get three decimals; format others beforehand."""

    frame: pd.DataFrame
    caption: str = ""

    @classmethod
    def of(cls, rows: Iterable[Mapping[str, Any]], caption: str = "") -> PageTable:
        """Make a table of rows that give their entries by heading. What a row lacks is blank."""
        listed = list(rows)
        headings = list(dict.fromkeys(heading for row in listed for heading in row))
        entries = [[row.get(heading, "") for heading in headings] for row in listed]
        return cls(pd.DataFrame(entries, columns=headings, dtype=object), caption)

    @property
    def rows(self) -> list[list[str]]:
        return [[_entry(value) for value in row] for row in self.frame.itertuples(index=False)]


@dataclass(frozen=True)
class Row:
    """Charts side by side, where there is room."""

    blocks: Sequence[Any]


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]
    numbered: bool = False


@dataclass(frozen=True)
class Facts:
    """Short statements, each beside its topic."""

    topics: Mapping[str, str]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    """A caution, set apart from the prose."""

    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Details:
    """Blocks that stay folded until they are asked for."""

    summary: str
    blocks: Sequence[Any]


@dataclass(frozen=True)
class Widget:
    """A place that one of the page's scripts fills."""

    id: str


@dataclass(frozen=True)
class Part:
    """Blocks that a script shows for one choice. A printout holds all parts."""

    choice: str
    blocks: Sequence[Any]


@dataclass(frozen=True)
class Section:
    """A part of the page, listed in its contents. A string among the blocks is a paragraph."""

    title: str
    blocks: Sequence[Any]


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    sections: Sequence[Section]
    run: Mapping[str, Any]
    """The record's ``run``, for the date and the version in the footer."""
    scripts: Sequence[str] = ()
    """The paths of further scripts."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """What those scripts read with ``Report.data(name)``."""

    def write(self, folder: Path) -> Path:
        """Write ``report.html``."""
        writer, sections = _Writer(), shown(self.sections)
        scripts = [_vega(), *map(_asset, ("figure.js", "page.js", *self.scripts))]
        body = writer.blocks(sections)
        data = {name: style().recolored(_as_json(value)) for name, value in self.data.items()}
        page = Markup(_asset("page.html")).format(
            page=self,
            style=Markup(_asset("page.css")),
            contents=_lines(_tag("a", s.title, href=f"#{_anchor(s)}") for s in sections),
            sections=body,
            date=self.run["created"][:10],
            version=self.run["versions"]["signature-harness"],
            data=_lines(
                _tag("script", Markup(text), type="application/json", id=f"data:{name}")
                for name, text in {"charts": writer.packed(), **data}.items()
            ),
            scripts=_lines(_tag("script", Markup(script), type="module") for script in scripts),
        )
        path = folder / "report.html"
        path.write_text(page, encoding="utf-8", errors="replace", newline="\n")
        return path


class _Writer:
    """Turns blocks into HTML. Charts past the first half megabyte are kept back, for `packed`."""

    def __init__(self) -> None:
        self._size, self._later = 0, list[str]()

    def blocks(self, blocks: Iterable[Any]) -> Markup:
        return _lines(map(self._block, shown(blocks)))

    def packed(self) -> str:
        return _as_json(pack({"spec": pd.Series(self._later, dtype=object)}))

    def _block(self, block: Any) -> Markup:  # noqa: C901 (one case for each kind)
        match block:
            case Section(title, blocks):
                parts = _lines([_tag("h2", title), self.blocks(blocks)])
                return _tag("section", parts, id=_anchor(block))
            case Chart(chart, caption):
                return _figure("chart", self._spec(chart), caption)
            case PageTable(_, caption):
                return _figure("table", _table(block), caption)
            case Part(choice, blocks):
                return Markup('<div data-choice="{}">{}</div>').format(choice, self.blocks(blocks))
            case Row(blocks):
                return _tag("div", self.blocks(blocks), class_="row")
            case Details(summary, blocks):
                return _tag("details", _tag("summary", summary) + self.blocks(blocks))
            case Bullets(items, numbered):
                return _tag("ol" if numbered else "ul", _lines(_tag("li", item) for item in items))
            case Facts(topics):
                return _tag("dl", _lines(_tag("dt", a) + _tag("dd", b) for a, b in topics.items()))
            case Heading(text):
                return _tag("h3", text)
            case Note(text):
                return _tag("p", text, class_="note")
            case Code(text):
                return _tag("pre", _tag("code", text))
            case Widget(id_):
                return _tag("div", "", id=id_, class_="widget")
        return _tag("p", type(block)(without_folders(block)))

    def _spec(self, chart: Any) -> Markup:
        text = _as_json(spec_of(chart))
        self._size += len(text)
        if self._size > _MOST_UNPACKED:
            self._later.append(text)
            text = ""
        return _tag("script", Markup(text), type="application/json")


def _tag(name: str, content: str, **attributes: str | None) -> Markup:
    """Write an element, with those attributes that have a value. Markup goes in as it is."""
    inside = content if isinstance(content, Markup) else escape(without_folders(str(content)))
    keys = (f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items() if value)
    return Markup(f"<{name}{''.join(keys)}>{inside}</{name}>")


def _lines(elements: Iterable[Markup]) -> Markup:
    return Markup("\n".join(elements))


def _anchor(section: Section) -> str:
    return re.sub(r"\W+", "-", section.title.lower()).strip("-")


def _figure(kind: str, content: Markup, caption: str) -> Markup:
    below = _tag("figcaption", caption) if caption else ""
    return _tag("figure", _tag("div", content, class_=kind) + below)


def _table(table: PageTable) -> Markup:
    """Set the columns that hold figures flush right, and let prose wrap."""
    headings, columns = [], []
    for name, entries in zip(table.frame.columns, zip(*table.rows, strict=True), strict=True):
        kind = "number" if all(map(_FIGURES.fullmatch, entries)) else None
        headings.append(_tag("th", name, scope="col", class_=kind))
        kinds = [kind or ("prose" if len(text) > 24 and " " in text else None) for text in entries]
        columns.append([_tag("td", a, class_=b) for a, b in zip(entries, kinds, strict=True)])
    head, *rows = (
        _tag("tr", Markup("".join(row))) for row in (headings, *zip(*columns, strict=True))
    )
    return _tag("table", _tag("thead", head) + _tag("tbody", _lines(rows)))


def for_notebook(blocks: Sequence[Any]) -> str:
    """Give text and tables as HTML. The classes keep MathJax from reading a $ as a formula."""
    return str(_tag("div", _Writer().blocks(blocks), class_="tex2jax_ignore mathjax_ignore"))


def methods_section(paragraphs: Sequence[Any], references: Sequence[str] = ()) -> Section:
    """Say what a run did, in words fit for a paper, with the works that they cite."""
    return Section("Methods", [*paragraphs, Bullets(references, numbered=True)])


def repeat_section(run: Mapping[str, Any]) -> Section:
    """Show the command that repeats a run, and the versions that it used."""
    versions = ", ".join(f"{name} {number}" for name, number in run["versions"].items())
    command = run["repeat"]
    is_cut = without_folders(command) != command
    paths = " run.json has the command with its whole paths." if is_cut else ""
    return Section("Repeat this run", [Code(command), f"It ran with {versions}.{paths}"])


def shown(blocks: Iterable[Any]) -> Blocks:
    """Keep the blocks that hold something."""
    return [block for block in blocks if _holds_something(block)]


def _holds_something(block: Any) -> bool:
    match block:
        case Section(_, blocks) | Details(_, blocks) | Row(blocks):
            return bool(shown(blocks))
        case PageTable(frame):
            return not frame.empty
        case Bullets(content) | Note(content):
            return bool(content)
    return bool(block)


def _entry(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) or pd.isna(value):
        return wording.number(value, 3)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _as_json(value: Any) -> str:
    """Write JSON without a ``<``, so that no text can close the element that holds it."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")


@cache
def _vega() -> str:
    def bundle() -> str:
        import vl_convert

        return vl_convert.javascript_bundle()  # type: ignore[call-arg]

    return cached_text(f"vega-{version('vl-convert-python')}.js", bundle)
