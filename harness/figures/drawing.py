"""The Altair parts from which every chart is built: axes, keys, titles, guide lines and boxes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import altair as alt

from harness.figures.figure import spec_of, with_meta
from harness.figures.narrow import FIT_WIDTH, NARROW_CONFIG
from harness.figures.theme import BLUE, DASHES, GREY, INK, MUTED, SKY

DOTTED = [3, 3]
NAMES: dict[str, Any] = {"title": None, "ticks": False, "domain": False, "labelPadding": 6}
"""The style of an axis that shows only names."""


def x_axis(field: str, title: Any, ticks: Any = 5, style: Any = alt.Undefined, **scale: Any) -> Any:
    """Put a number on the x axis, with about so many ticks in this d3 format."""
    axis = alt.Axis(tickCount=ticks, format=style)
    return alt.X(f"{field}:Q", title=title, scale=alt.Scale(**scale), axis=axis)


def y_axis(field: str, title: Any, ticks: Any = 5, style: Any = alt.Undefined, **scale: Any) -> Any:
    """Put a number on the y axis, with about so many ticks in this d3 format."""
    axis = alt.Axis(tickCount=ticks, format=style)
    return alt.Y(f"{field}:Q", title=title, scale=alt.Scale(**scale), axis=axis)


def name_axis(channel: Any, field: str, order: Iterable[str], **axis: Any) -> Any:
    """Put names on an axis, in the order given."""
    scale = alt.Scale(domain=list(dict.fromkeys(order)))
    return channel(f"{field}:N", scale=scale, axis=alt.Axis(**NAMES | axis))


def colored(field: str, colors: Mapping[str, str], title: str | None = None) -> Any:
    """Give each value of a field its colour, with a key below the chart."""
    color = alt.Color(f"{field}:N").scale(domain=list(colors), range=list(colors.values()))
    return color.legend(title=title, orient="bottom", symbolOpacity=1, titleOrient="left")


def gradient(title: Any, length: int, **legend: Any) -> Any:
    """Make the key of a continuous colour scale."""
    return alt.Legend(title=title, gradientLength=length, gradientThickness=10, **legend)


def by_line(field: str, names: Any, colors: Any, **legend: Any) -> dict[str, Any]:
    """Tell the lines of a field's values apart by both colour and dashes."""
    key = alt.Legend(title=None, symbolType="stroke", symbolSize=300, symbolOpacity=1, **legend)
    dashes = [list(dash) for dash in DASHES]
    return {
        "color": alt.Color(f"{field}:N", legend=key).scale(domain=names, range=colors),
        "strokeDash": alt.StrokeDash(f"{field}:N", legend=key).scale(domain=names, range=dashes),
    }


def once() -> Any:
    """Make a chart of one row, for a mark that is drawn once."""
    return alt.Chart(alt.InlineData(values=[{}]))


def guide_line(**ends: float) -> Any:
    """Draw a dotted line at a value of ``y``, or from ``x`` and ``y`` to ``x2`` and ``y2``."""
    rule = once().mark_rule(color=GREY, strokeDash=DOTTED)
    channels = {"x": alt.XDatum, "y": alt.YDatum, "x2": alt.X2Datum, "y2": alt.Y2Datum}
    return rule.encode(**{name: channels[name](float(value)) for name, value in ends.items()})


def box_plots(
    rows: Any, x: Callable[[str], Any], color: Any = None, whisker: Any = MUTED
) -> list[Any]:
    """Draw a chart's fields ``low``, ``q1``, ``median``, ``q3`` and ``high`` as boxes."""
    if color is None:
        box = rows.mark_bar(size=14, fill="#d9e9f5", stroke=SKY, strokeWidth=0.8)
        median = rows.mark_tick(size=14, thickness=2, color=BLUE, opacity=1)
    else:
        box = rows.mark_bar().encode(color=color)
        median = rows.mark_tick(thickness=1.5, color=INK, opacity=1)
    whiskers = rows.mark_rule(color=whisker).encode(x=x("low"), x2=alt.X2("high:Q"))
    return [whiskers, box.encode(x=x("q1"), x2=alt.X2("q3:Q")), median.encode(x=x("median"))]


def titled(chart: Any, title: str, *lines: str | None) -> Any:
    """Put a title over a chart, and in smaller type the lines that are not None."""
    below = [line for line in lines if line is not None]
    return chart.properties(title=alt.Title(title, subtitle=below))


def fitted(chart: Any, width: int, narrowest: int, title: str, *lines: str | None) -> Any:
    """Let a layered chart take the room there is, from ``narrowest`` to ``width`` pixels."""
    size = {"width": max(width, narrowest), "usermeta": {"narrowest": narrowest}}
    return titled(chart, title, *lines).properties(**size, **FIT_WIDTH)


def with_narrow(chart: Any, narrow: Any) -> Any:
    """Give a chart that places its own labels a second drawing, ``narrow.ROOM`` pixels wide."""
    spec = {key: part for key, part in spec_of(narrow).items() if key != "usermeta"}
    return with_meta(chart, narrow=spec | {"config": NARROW_CONFIG})
