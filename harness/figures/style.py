"""What the user chooses for all figures: the palette, the time unit and the labels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from harness.catalog.cancers import MEANINGS
from harness.figures.theme import DIVERGING, PALETTE, PALETTES
from harness.results.record import Record
from harness.settings.common import StyleSettings

_IN_A_YEAR = {"years": 1, "months": 12, "days": 365.25}
_LONGEST_TITLE = 32
# The keys of a chart under which a string is text that a reader sees.
_SHOWN = {"title", "subtitle", "text", "domain", "sort", "values", "value", "about"}


@dataclass(frozen=True)
class Style:
    """The values of :class:`StyleSettings`."""

    palette: Sequence[str] = ("okabe_ito",)
    time_unit: str = "years"
    labels: Mapping[str, str] = field(default_factory=dict)

    @property
    def per_year(self) -> float:
        """What a time in years is multiplied by on an axis."""
        return _IN_A_YEAR[self.time_unit]

    def label(self, text: str) -> str:
        """Put the user's labels in the place of whole words. Doing so twice changes nothing."""
        if not self.labels:
            return text
        return self._words.sub(lambda found: self.labels.get(found[0], found[0]), text)

    @cached_property
    def _words(self) -> re.Pattern[str]:
        texts = sorted({*self.labels, *self.labels.values()}, key=len, reverse=True)
        return re.compile(rf"(?<![\w$-])(?:{'|'.join(map(re.escape, texts))})(?![\w-])")

    @cached_property
    def _colors(self) -> dict[str, str]:
        """Map the theme's colours to the user's. The ramp takes tints of the first two."""
        own = PALETTES.get(self.palette[0], self.palette)
        if own == PALETTE:
            return {}
        ramp = [_tint(own[end], share) for end in (0, 1) for share in (0.6, 0.3)]
        theme = [*DIVERGING[:2], *DIVERGING[:2:-1], *PALETTE]
        return dict(zip(theme, [*ramp, *own], strict=False))

    def recolored(self, text: str) -> str:
        """Change the colours in a text, such as an expression or JSON."""
        if not self._colors:
            return text
        return re.sub(r"#\w{6}", lambda found: self._colors.get(found[0], found[0]), text)

    def applied(self, node: Any, shown: bool = False, in_data: bool = False) -> Any:
        """Give a Vega-Lite specification these colours and labels."""
        if not (self.labels or self._colors):
            return node
        if isinstance(node, list):
            return [self.applied(item, shown, in_data) for item in node]
        if isinstance(node, dict):
            return {
                key: self.applied(item, key in _SHOWN, in_data or key == "datasets")
                for key, item in node.items()
            }
        if isinstance(node, str):
            return self.recolored(self.label(node) if shown or in_data else node)
        return node


def _tint(color: str, share: float) -> str:
    return "#" + bytes(round(255 - share * (255 - c)) for c in bytes.fromhex(color[1:])).hex()


_DEFAULT = Style()
_current = ContextVar("style", default=_DEFAULT)


def style() -> Style:
    """Give the style in which a result is now being drawn."""
    return _current.get()


@contextmanager
def styled(run_settings: Mapping[str, Any], changes: StyleSettings) -> Iterator[None]:
    """Draw in a run's own style, but for what ``changes`` sets."""
    chosen = {n: getattr(changes, n) or run_settings.get(n) for n in StyleSettings.declared()}
    token = _current.set(Style(**{name: value for name, value in chosen.items() if value}))
    try:
        yield
    finally:
        _current.reset(token)


def display_names(record: Record) -> dict[str, str]:
    """Name each signature of a result for a reader, by id. No two get the same name.

    A name is the user's label, else the first author and the year ("Paik 2004"), else the
    PMID, else a short title, else the id. Two of one name are told apart by the ends of their ids.
    """
    labels, signatures = style().labels, record.run.get("signatures", {})
    names = {id_: labels.get(id_) or _usual_name(id_, keys) for id_, keys in signatures.items()}
    for apart in ("{name} ({ending})", "{id}"):
        counts = Counter(names.values())
        for id_, name in names.items():
            if counts[name] > 1 and name != id_ and id_ not in labels:
                names[id_] = apart.format(name=name, ending=id_.split("_", 1)[-1], id=id_)
    return names


def _usual_name(id_: str, signature: Mapping[str, Any]) -> str:
    source, title = signature.get("source") or {}, signature.get("title")
    if source.get("author") and source.get("year"):
        return f"{source['author']} {source['year']}"
    if cited := re.match(r"[^\d,;]{2,24} (19|20)\d\d\b", source.get("citation", "")):
        return cited[0]
    # An id such as paik2004_rs or zhu_31428519 begins with the author, but luad_31428519 does not.
    start = re.match(r"(?!gse)([a-z]{2,})(?:(199\d|20[0-3]\d)_|_\d{7,8})", id_)
    author, year = start.groups() if start and start[1] not in MEANINGS else ("", None)
    if year:
        return f"{author.title()} {year}"
    if pmid := source.get("pmid"):
        return f"{source.get('author', author.title())} PMID {pmid}".lstrip()
    return title if title and len(title) <= _LONGEST_TITLE else id_
