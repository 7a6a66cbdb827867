"""A figure: an Altair layout with blanks, and the values that fill them.

A layout holds no data, so it comes ready built in ``assets/layouts.json``; a run that only writes
its report never imports Altair. The page, the files and a notebook all fill the same layout.
"""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from harness.figures.narrow import Spec, narrowed
from harness.figures.standalone import with_heading
from harness.figures.style import style
from harness.figures.theme import CONFIG, MUTED

ASSETS = Path(__file__).parent / "assets"
_NOTEBOOK_WIDTH = 700
# What XML can't hold, and so neither SVG nor a workbook.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
# Vega keys JavaScript objects by a chart's texts, and every such object has these keys already.
_INHERITED = frozenset((
    "__proto__", "constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty",
    "isPrototypeOf", "propertyIsEnumerable",
    "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__",
))  # fmt: skip


@dataclass(frozen=True)
class Figure:
    """One chart, ready for the page, for a file or for a notebook."""

    layout: str
    """Its name in :mod:`harness.figures.layouts`."""
    values: Mapping[str, Any]
    width: int
    """In pixels, labels included, where there is room."""
    narrowest: int = 280
    """Below this width it takes its narrow layout."""
    meta: Mapping[str, Any] = field(default_factory=dict)
    """See :func:`with_meta`."""

    def titled(self, title: str, *lines: str | None) -> Figure:
        """Put a title over the figure, and in smaller type the lines that are not None."""
        below = [line for line in lines if line is not None]
        heading = {"text": title, "subtitle": [*below, *self.values.get("key", ())]}
        return replace(self, values={**self.values, "title": heading})

    def blanks(self) -> dict[str, Any]:
        """Give the values as JSON holds them."""
        lines = self.values.get("key")
        key = {"text": lines, "fontSize": 11, "fontWeight": "normal", "color": MUTED}
        size = {"width": self.width, "narrowest": self.narrowest}
        return plain({"title": key if lines else None, **self.values, **size})

    def spec(self) -> Spec:
        """Give the Vega-Lite specification."""
        spec = fill(layout(self.layout), self.blanks())
        return style().applied(spec | {"usermeta": spec["usermeta"] | plain(self.meta)})


def with_meta(chart: Any, **meta: Any) -> Any:
    """Add to what travels with any figure, in ``usermeta``.

    That is the ``name`` of its file, the lines ``about`` its patients, and its ``caption``.
    """
    if isinstance(chart, Figure):
        return replace(chart, meta=meta_of(chart) | meta)
    return chart.properties(usermeta=meta_of(chart) | meta)


def meta_of(chart: Any) -> dict[str, Any]:
    """Give what :func:`with_meta` added."""
    return dict(chart.meta if isinstance(chart, Figure) else chart._get("usermeta", {}))


def themed(chart: Any) -> Any:
    """Give any figure as an Altair chart in the report's colours and type."""
    import altair as alt

    spec = spec_of(chart)
    spec = with_heading(spec, spec["width"] if "autosize" in spec else _NOTEBOOK_WIDTH)
    kinds = {"layer": alt.LayerChart, "hconcat": alt.HConcatChart, "vconcat": alt.VConcatChart}
    kinds |= {"concat": alt.ConcatChart, "mark": alt.Chart}
    kind: Any = next(kind for key, kind in kinds.items() if key in spec)
    return kind.from_dict(spec, validate=False)


def spec_of(chart: Any) -> Spec:
    """Give the Vega-Lite specification of any figure, with its data inside."""
    if isinstance(chart, Figure):
        return chart.spec()
    import altair as alt

    with alt.data_transformers.enable("default", max_rows=None):
        spec = plain(chart.to_dict(validate=False))
    meta = {"narrow": narrowed(spec)} | spec.get("usermeta", {})
    return style().applied(spec | {"config": CONFIG, "usermeta": meta})


def layout(name: str) -> Spec:
    """Give one layout, with its blanks open."""
    return _layouts(style().per_year, style().label(style().time_unit.title()))[name]


@cache
def _layouts(per_year: float, title: str) -> dict[str, Spec]:
    """Set up the time axes. Their data and their ticks stay in years."""
    text = (ASSETS / "layouts.json").read_text("utf-8").replace("$per_year", str(per_year))
    return json.loads(text.replace('"$time_title"', json.dumps(title)))


def fill(node: Any, values: Mapping[str, Any]) -> Any:
    """Put values in the blanks: which are written ``"$x"``. None removes its key.

    What is put in is not searched again, so users' text can't act as a blank. ``page.js`` has
    the same function, for the charts that a click redraws.
    """
    if isinstance(node, str):
        return values[node[1:]] if re.fullmatch(r"\$\w+", node) else node
    if isinstance(node, list):
        return [fill(item, values) for item in node]
    if not isinstance(node, dict):
        return node
    filled = {key: fill(item, values) for key, item in node.items()}
    return {key: item for key, item in filled.items() if item is not None or node[key] is None}


def plain(value: Any) -> Any:
    """Turn frames, arrays and NumPy scalars into JSON's types, with null for what is not finite."""
    if isinstance(value, str):
        # Vega trims the space away when it draws the text.
        return f"{value} " if value in _INHERITED else _CONTROL.sub("\ufffd", value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, pd.DataFrame):
        columns = [plain(column.tolist()) for _, column in value.items()]
        return [dict(zip(value.columns, row, strict=True)) for row in zip(*columns, strict=True)]
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        return plain(value.tolist())
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if value is pd.NA else value
