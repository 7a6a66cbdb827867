"""The layouts of the charts that are drawn without Altair. ``"$name"`` is a blank for a value.

After a change here, or in a module that this imports, run ``python -m harness.figures.layouts``.
"""

import json
import re
from typing import Any

import altair as alt
from altair.utils.schemapi import debug_mode

from harness.figures import drawing
from harness.figures.drawing import DOTTED, NAMES, by_line, once, x_axis, y_axis
from harness.figures.figure import ASSETS
from harness.figures.narrow import FIT_WIDTH, NARROW_CONFIG, TWO_LINES, Spec, narrowed
from harness.figures.theme import (
    BLUE,
    CONFIG,
    DIVERGING,
    FAINT,
    FOREST_TEXT_COLUMNS,
    GREEN,
    GREY,
    INK,
    LINE,
    MUTED,
    VERMILION,
)

_STEP = 20
# The name of a layer whose marks the keyboard reaches, where a page makes them clickable.
PICK = "pick"
_FIRST_AT_RISK_LINE, _LINE_HEIGHT = 66, 15
_THREE = [[f"value{at}", f"$title{at}"] for at in range(3)]
_COLUMNS = range(FOREST_TEXT_COLUMNS)
# For each layout, the sentence on how to read it, and the fields and headings of its CSV file.
_FOREST = (
    "Points are estimates, and lines their 95% intervals",
    [*([name, name] for name in ("label", "estimate", "low", "high"))]
    + [[f"text{at}", f"$heading{at}"] for at in _COLUMNS],
)
_HEAT_MAP = (
    "Each cell is coloured by its value; a grey one has none",
    [["row", "row"], ["column", "column"], ["value", "$legend_title"], ["text", "shown"]],
)
_CURVES = (
    "Bands, where drawn, are 95% intervals, and ticks are censored patients",
    [["survival", "$y_title"], ["group", "group"], ["time", "years"]]
    + [[name, name] for name in ("low", "high", "censored")],
)
_ROC = (
    "The dotted diagonal is what chance gives",
    [["fpr", "false_positive_rate"], ["tpr", "true_positive_rate"], ["group", "curve"]],
)
_HISTOGRAM = (
    "The upright line is the observed value",
    [["start", "from"], ["end", "up_to"], ["count", "$y_title"]],
)
_DISTRIBUTION = ("Bars are the reference patients, and marks the patients who were scored", None)
_BOXES = (
    "A dot is a cohort. Boxes span the quartiles, and lines the range",
    [["label", "signature"], ["tip", "cohort"], ["hollow", "left_out"]]
    + [[name, name] for name in ("metric", "value")],
)
_VOLCANO = (
    "Dotted lines are the thresholds. Points that others would hide may be left out",
    [["kind", "kind"], ["label", "label"], ["effect", "$x_title"], ["height", "$y_title"]],
)
_CORRELATIONS = (
    "A point is a signature in a cohort. Pearson's r takes the log of the hazard ratio",
    [["tip", "cell"], *_THREE, ["hollow", "left_out"]],
)
_PANELS = (
    "Points are estimates, and lines their 95% intervals. The dotted line is chance, and the "
    "solid one is the highlighted signature's value",
    [["estimate", "$x_title"], ["label", "signature"], ["column", "panel"], ["hollow", "training"]]
    + [[name, name] for name in ("low", "high", "kind", "difference", "p")],
)
_AGAINST = ("Lines are this run's 95% intervals", None)


def all_layouts() -> dict[str, Spec]:
    """Give each layout as Vega-Lite. It fits the schema only once its blanks are filled."""
    with debug_mode(False):
        boxes = [_box_panel(panel, names=not panel) for panel in range(3)]
        size: dict[str, Any] = {"width": 150, "height": alt.Step(TWO_LINES)}
        stacked = [_box_panel(panel, names=True).properties(**size) for panel in range(3)]
        narrow = _spec(alt.vconcat(*stacked)) | {"hconcat": None, "config": NARROW_CONFIG}
        against = {"config": NARROW_CONFIG, "height": {"step": TWO_LINES}}
        layouts = {
            "kaplan_meier": _framed(_kaplan_meier(), *_CURVES),
            "roc": _framed(_roc(), *_ROC),
            "histogram": _framed(_histogram(), *_HISTOGRAM),
            "distribution": _framed(_distribution(), *_DISTRIBUTION),
            "boxes": _framed(alt.hconcat(*boxes, spacing=18), *_BOXES, narrow=narrow),
            "volcano": _framed(_volcano(), *_VOLCANO),
            "correlations": _framed(_correlations(), *_CORRELATIONS),
            "against": _framed(_against(), *_AGAINST, narrow=against),
        }
        for panel in layouts["correlations"]["usermeta"]["narrow"]["vconcat"]:
            panel["height"] = 130  # so that the three fit a page
        tiles = {"config": CONFIG | {"axisYDiscrete": NARROW_CONFIG["axisYDiscrete"]}}
        tiles["height"] = {"step": "$narrow_step"}
        grid = {"around": "$narrow_around", "step": "$column_width"}
        # Where its columns do not fit, each page is drawn with some of them.
        columns = {"name": "columns", "value": "$columns"}
        panels = _framed(_panels(), *_PANELS, narrow={"config": NARROW_CONFIG}, grid=grid)
        layouts["panels"] = panels | {"params": [columns]}
        for scale, end in (("linear", ""), ("log", "_log")):
            wide, narrow = _forests(scale)
            layouts[f"forest{end}"] = _framed(wide, *_FOREST, narrow=narrow)
            heat_map = _framed(_heat_map(scale), *_HEAT_MAP, narrow=tiles, grid=grid)
            layouts[f"heat_map{end}"] = heat_map | {"params": [columns]}
        return layouts


def _spec(chart: Any) -> Spec:
    """Give a chart without the tables that Altair names, whose one empty row goes back inside."""
    text = json.dumps(chart.to_dict(validate=False))
    spec = json.loads(re.sub(r'"name": "(data-\w+|empty)"', '"values": [{}]', text))
    return {key: part for key, part in spec.items() if key not in ("datasets", "config")}


def _framed(chart: Any, reading: str, columns: Any, **meta: Any) -> Spec:
    """Add what all layouts share. Each table is held once, however many layers draw it."""
    spec = _spec(chart)
    names = re.findall(r'"data": \{"name": "(\w+)"', json.dumps(spec))
    meta |= {"reading": reading, "columns": columns}
    if "layer" in spec:
        spec |= {"width": "$width", **FIT_WIDTH}
        meta["narrowest"] = "$narrowest"
    elif "narrow" not in meta:
        meta["narrow"] = narrowed(spec)
    spec |= {"datasets": {name: f"${name}" for name in names}, "usermeta": meta}
    return spec | {"config": CONFIG, "title": "$title", "padding": 6}


def _blank(name: str) -> Any:
    """Write a blank for a number or a list, where Altair's annotations allow no text."""
    return f"${name}"


def _table(name: str) -> Any:
    return alt.Chart(alt.NamedData(name))


def _spacer(name: str, *fields: str) -> Any:
    """Put an unseen point just above a blank's values, so that an axis without data has a span."""
    moved: dict[str, Any] = {field: f"datum.{field} + 0.05" for field in fields}
    return _table(name).transform_calculate(**moved).mark_point(opacity=0, aria=False)


def _metric_axis(channel: Any, field: str, title: str, metric: int, padding: int) -> Any:
    """Make the axis of one of three metrics. Metric 0 is a hazard ratio, on a log scale."""
    ticks: dict[str, Any] = {"tickCount": 4} if metric else {"values": _blank("ticks")}
    axis = channel(f"{field}:Q", title=title).axis(format="~f", labelOverlap="greedy", **ticks)
    return axis.scale(type="linear" if metric else "log", zero=False, nice=False, padding=padding)


def _by_kind(colors: list[str], shapes: list[str], **legend: Any) -> dict[str, Any]:
    key, kinds = alt.Legend(title=None, **legend), _blank("kinds")
    return {
        "color": alt.Color("kind:N", legend=key).scale(domain=kinds, range=colors),
        "shape": alt.Shape("kind:N", legend=key).scale(domain=kinds, range=shapes),
    }


def _kaplan_meier() -> Any:
    x = alt.X("time:Q", title="$time_title").scale(domain=_blank("span"), nice=False)
    in_unit = "format(datum.value * $per_year, '~f')"
    x = x.axis(values=_blank("ticks"), labelExpr=in_unit, labelFlush=False)
    y = y_axis("survival", "$y_title", domain=[0, 1])
    groups, colors = _blank("groups"), _blank("colors")
    group = by_line("group", groups, colors, orient="top", columns="$legend_columns", offset=8)
    steps = _table("steps").encode(x=x)
    band = steps.mark_area(interpolate="step-after", opacity=0.13, clip=True).encode(
        y=alt.Y("low:Q", title="$y_title"),
        y2="high:Q",
        fill=alt.Fill("group:N", legend=None).scale(domain=groups, range=colors),
    )
    line = steps.mark_line(interpolate="step-after", strokeWidth=1.8).encode(y=y, **group)
    censored = steps.transform_filter("datum.censored > 0").encode(y=y, color=group["color"])
    ticks = censored.mark_tick(orient="vertical", size=6, thickness=1, opacity=0.9)
    down = alt.ExprRef(f"{_FIRST_AT_RISK_LINE} + {_LINE_HEIGHT} * datum.line")
    at_risk = _table("at_risk").encode(y=alt.value("height"))
    counts = at_risk.mark_text(dy=down).encode(x=x, text="count:Q")
    first = at_risk.transform_filter("datum.time == 0").encode(x=alt.value(0))
    names = first.mark_text(dy=down, dx=-18, align="right")
    names = names.encode(text="group:N", color=group["color"])
    heading = first.transform_filter("datum.line == 0").mark_text(
        text="Number at risk", align="left", dx=-10, dy=_FIRST_AT_RISK_LINE - 16, color=MUTED
    )
    return alt.layer(line, band, ticks, counts, names, heading).properties(height=220)


def _roc() -> Any:
    line = _table("points").encode(
        x=x_axis("fpr", "1 − specificity", domain=[0, 1]),
        y=y_axis("tpr", "Sensitivity", domain=[0, 1]),
        order="step:Q",
        **by_line("group", "$groups", "$colors", orient="bottom", direction="vertical", offset=8),
    )
    chance = drawing.guide_line(x=0, y=0, x2=1, y2=1)
    return alt.layer(chance, line.mark_line(strokeWidth=1.8)).properties(height=250)


def _histogram() -> Any:
    """Lay out a histogram with one value marked."""
    x = x_axis("start", "$x_title", zero=False, padding=8)
    y = alt.Y("count:Q", title="$y_title").axis(tickCount=4, tickMinStep=1)
    bars = _table("bins").mark_rect(color=GREY).encode(x=x, x2="end:Q", y=y, y2=alt.datum(0))
    marked = _table("marked").encode(x=alt.X("value:Q", title="$x_title"))
    side = alt.ExprRef("datum.align")
    label = marked.mark_text(align=side, dy=-8, color=INK).encode(y=alt.value(0), text="label:N")
    rule = marked.mark_rule(color=VERMILION, strokeWidth=2)
    return alt.layer(bars, rule, label).properties(height=220)


def _distribution() -> Any:
    """Lay out a histogram with its cutoffs, and below it a mark for each patient."""

    def x(field: str) -> Any:
        return x_axis(field, "Score", zero=False, nice=False, padding=10).axis(
            tickCount=5, offset=22
        )

    bars = _table("bars").mark_rect(color=FAINT, stroke=GREY, strokeWidth=0.5)
    marks = _table("marks").mark_point(
        shape="triangle-up", filled=True, size=_blank("size"), yOffset=11
    )
    color = drawing.colored("risk_group", {}, "Risk group")
    color = color.scale(domain=_blank("groups"), range=_blank("colors"))
    return alt.layer(
        bars.encode(
            x("start"), y_axis("patients", "$y_title", 4, ",d"), x2="stop:Q", y2=alt.datum(0)
        ),
        _table("cutoffs").mark_rule(color=INK, strokeDash=[4, 3]).encode(x("score")),
        marks.encode(x("score"), y=alt.value("height"), color=color),
    ).properties(height=150)


def _forests(scale: Any) -> tuple[Any, Spec]:
    """Lay out a forest with its columns beside the plot, and a narrow one with them below it."""
    axis = alt.Axis(values=_blank("ticks"), format="~f", tickCount=5, labelOverlap="greedy")
    rows = _table("rows").encode(y=alt.Y("position:O", axis=None))
    lines = rows.transform_filter("!datum.heading")
    colour = alt.ExprRef(f"datum.highlight ? '{VERMILION}' : datum.minor ? '{MUTED}' : '{BLUE}'")
    type_style: dict[str, Any] = {
        "fontWeight": alt.ExprRef("datum.highlight || datum.heading ? 'bold' : 'normal'"),
        "color": alt.ExprRef(f"datum.minor ? '{MUTED}' : '{INK}'"),
        "align": "left",
    }

    def x(field: str, **span: Any) -> Any:
        stretch = alt.Scale(type=scale, zero=False, nice=False, padding=10, **span)
        return alt.X(f"{field}:Q", title="$x_title", scale=stretch, axis=axis)

    def estimates(down: Any, **span: Any) -> list[Any]:
        interval = rows.mark_rule(color=colour, strokeWidth=1.5, yOffset=down)
        point = rows.mark_point(
            shape=alt.ExprRef("datum.diamond ? 'diamond' : datum.minor ? 'circle' : 'square'"),
            size=alt.ExprRef("datum.diamond ? 110 : datum.minor ? 30 : 45"),
            fill=alt.ExprRef(f"datum.hollow ? 'white' : {colour.expr}"),
            stroke=colour,
            strokeWidth=1.3,
            opacity=1,
            yOffset=down,
        )
        return [
            _spacer("null", "value").encode(x("value", **span)),
            interval.encode(x("low", **span), x2="high:Q"),
            point.encode(x("estimate", **span)),
        ]

    def texts(field: str, side: Any, **place: Any) -> Any:
        marks = rows.transform_filter(f"datum.{field}").mark_text(**place, **type_style)
        return marks.encode(x=alt.value(side), text=f"{field}:N")

    def heading(side: Any, **place: Any) -> Any:
        words = once().mark_text(align="left", color=MUTED, **place)
        return words.encode(x=alt.value(side), y=alt.value(0))

    def on_line(line: str) -> Any:
        return alt.ExprRef(f"{LINE} * ({line} - stack.middle)")

    null = _table("null").mark_rule(color=MUTED, strokeDash=DOTTED).encode(x("value"))
    wide = [lines.mark_rule(color=FAINT), null, *estimates(0)]
    wide.append(texts("label", 0, dx=alt.ExprRef("datum.indent")).properties(name=PICK))

    plot, start = on_line("stack.plot"), alt.ExprRef("stack.left")
    no_effect = lines.transform_calculate(nothing="stack.null").mark_tick(
        orient="vertical", size=LINE, thickness=1, color=GREY, opacity=1, yOffset=plot
    )
    label = {"dx": alt.ExprRef("datum.minor ? 14 : 0"), "limit": alt.ExprRef("width")}
    label["dy"] = on_line("(datum.heading && !isValid(datum.estimate) ? 2 * stack.middle : 0)")
    narrow = [
        rows.mark_rule(color=FAINT, yOffset=on_line("2 * stack.middle + 0.7")),
        no_effect.encode(x("nothing", rangeMin=start)),
        *estimates(plot, rangeMin=start),
        texts("label", 0, **label).properties(name=PICK),
    ]
    for at in _COLUMNS:
        place, own = _blank(f"offset{at}"), f"stack.columns[{at}]"
        wide.append(texts(f"text{at}", "width", dx=place))
        wide.append(heading("width", text=f"$heading{at}", dx=place, dy=-9))
        dx, words = alt.ExprRef(f"{own}.x"), alt.ExprRef(f"headings[{at}] && {own}.heading")
        narrow.append(texts(f"text{at}", 0, dx=dx, dy=on_line(f"{own}.line")))
        narrow.append(heading(0, text=words, dx=dx, dy=alt.ExprRef(f"{own}.top + 3")))
    values = {"stack": "$stack", "headings": [f"$heading{at}" for at in _COLUMNS]}
    stacked = _spec(alt.layer(*narrow)) | {"height": {"step": "$stack_step"}}
    stacked["params"] = [{"name": name, "value": value} for name, value in values.items()]
    return alt.layer(*wide).properties(height=alt.Step(_STEP)), stacked


def _panels() -> Any:
    """Lay out forests side by side, on one scale from 0 to 1 and with one row highlighted."""
    unit = "bandwidth('x') / (datum.most - datum.least)"

    def at(value: str) -> Any:
        return alt.ExprRef(f"({value} - (datum.least + datum.most) / 2) * {unit}")

    def in_panels(name: str) -> Any:
        x = alt.X("column:N", title="$x_title").axis(labels=False, ticks=False, domain=False)
        x["axis"]["titlePadding"] = 22
        x = x.scale(domain=alt.ExprRef("columns"), paddingInner=0.1, paddingOuter=0)
        rows = _table(name).transform_calculate(least="$least", most="$most")
        return rows.transform_filter("indexof(columns, datum.column) >= 0").encode(x=x)

    panels, y = in_panels("panels"), alt.Y("position:O", axis=None)
    # Ticks are at tenths, counted from 0.5. A narrow panel keeps every second, third or fourth.
    ticks = panels.transform_calculate(tenth="sequence(1, 10)").transform_flatten(["tenth"])
    ticks = ticks.transform_filter(
        "inrange(datum.tenth / 10, [datum.least + .03, datum.most - .03])"
    )
    fits = alt.ExprRef(f"(datum.tenth - 5) % ceil(180 / ({unit})) ? 0 : 1")
    tick: dict[str, Any] = {"xOffset": at("datum.tenth / 10"), "opacity": fits}
    ticks = ticks.transform_calculate(text="datum.tenth / 10").encode(y=alt.value("height"))
    rows = _table("rows").transform_filter("datum.column == columns[0]").encode(y=y)
    known = in_panels("rows").transform_filter("isValid(datum.estimate)")
    own = known.transform_filter("datum.highlight")
    marks = ["diamond", "triangle-right", "circle", "triangle-left"]
    kinds = _by_kind([VERMILION, GREEN, MUTED, BLUE], marks, orient="bottom", symbolOpacity=1)
    point: dict[str, Any] = {"xOffset": at("datum.estimate"), "filled": True, "opacity": 1}
    size = "datum.highlight ? 80 : datum.differs ? 60 : 26"
    bold = alt.ExprRef("datum.highlight ? 'bold' : 'normal'")
    return alt.layer(
        panels.mark_rect(color=FAINT, opacity=0.45),
        rows.transform_filter("datum.highlight").mark_rect(color=VERMILION, opacity=0.13),
        panels.mark_rule(xOffset=at("0.5"), color=MUTED, strokeDash=DOTTED),
        own.mark_rule(xOffset=at("datum.estimate"), color=VERMILION, opacity=0.6),
        panels.mark_text(
            dy=alt.ExprRef("5 - 12 * length(datum.lines)"), lineHeight=12, fontSize=10
        ).encode(y=alt.value(0), text="lines:N"),
        ticks.mark_tick(orient="vertical", size=4, yOffset=2, color=MUTED, **tick),
        ticks.mark_text(dy=12, fontSize=10, **tick).encode(text="text:Q"),
        known.transform_filter("isValid(datum.low)")
        .mark_rule(xOffset=at("datum.low"), x2Offset=at("datum.high"), strokeWidth=1.2)
        .encode(x2="column:N", y=y, y2="position:O", color=kinds["color"]),
        known.mark_point(size=alt.ExprRef(size), **point)
        .encode(y=y, tooltip=alt.Tooltip("estimate:Q", format=".3f"), **kinds)
        .properties(name=PICK),
        known.transform_filter("datum.hollow")
        .mark_point(size=alt.ExprRef(f"0.35 * ({size})"), color="white", **point)
        .encode(y=y, shape=kinds["shape"]),
        rows.mark_text(align="right", dx=-6, fontSize=10, fontWeight=bold).encode(
            x=alt.value(0), text="label:N"
        ),
        rows.mark_text(align="left", dx=6, fontSize=10, fontWeight=bold).encode(
            x=alt.value("width"), text="text:N"
        ),
        once()
        .mark_text(align="left", dx=6, dy=-19, lineHeight=12, fontSize=10, text="$heading")
        .encode(x=alt.value("width"), y=alt.value(0)),
    ).properties(height=alt.Step(LINE))


def _box_panel(panel: int, *, names: bool) -> Any:
    """Lay out one of three panels that have the same rows."""
    y = alt.Y("label:N", axis=alt.Axis(**NAMES) if names else None).scale(domain=_blank("labels"))

    def x(field: str) -> Any:
        return _metric_axis(alt.X, field, f"$x_title{panel}", panel, padding=8)

    limits = {"low": "min", "q1": "q1", "median": "median", "q3": "q3", "high": "max"}
    summaries: dict[str, Any] = {name: f"{how}(value)" for name, how in limits.items()}
    rows = _table(f"points{panel}").transform_filter("!datum.hollow")
    rows = rows.transform_aggregate(groupby=["label"], **summaries).encode(y=y)
    dots = _table(f"points{panel}").mark_point(
        size=12,
        strokeWidth=0.8,
        stroke=INK,
        opacity=alt.ExprRef("datum.hollow ? 1 : 0.55"),
        fill=alt.ExprRef(f"datum.hollow ? 'white' : '{INK}'"),
    )
    return alt.layer(
        rows.mark_rule(color=FAINT),
        _spacer(f"null{panel}", "value").encode(x=x("value")),
        _table(f"null{panel}").mark_rule(color=MUTED, strokeDash=DOTTED).encode(x=x("value")),
        *drawing.box_plots(rows, x, whisker=GREY),  # pale, as dots lie on it
        dots.encode(x=x("value"), y=y, tooltip="tip:N").properties(name=f"{PICK}{panel}"),
    ).properties(width=185, height=alt.Step(_STEP))


def _heat_map(scale: Any) -> Any:
    bare: Any = NAMES | {"labelPadding": 5}
    slant: Any = {"labelAngle": "$angle", "labelAlign": "$align", "labelBaseline": "$baseline"}
    x = alt.X("column:N").scale(domain=alt.ExprRef("columns"), padding=0)
    y = alt.Y("row:N").scale(domain=_blank("rows"), padding=0).axis(**bare)
    key = drawing.gradient(
        "$legend_title", 150, orient="bottom", values="$legend_ticks", format=".3~r", offset=10
    )
    shades = alt.Color("value:Q", legend=key).scale(
        type=scale, domain=_blank("shades"), range=list(DIVERGING), clamp=True, interpolate="lab"
    )
    tiles = _table("cells").encode(x=x.axis(orient="top", **slant, **bare), y=y, tooltip="said:N")
    tiles = tiles.transform_calculate(said="datum.row + ', ' + datum.column + ': ' + datum.tip")
    tiles = tiles.transform_filter("indexof(columns, datum.column) >= 0")
    border: dict[str, Any] = {"stroke": "white", "strokeWidth": 1}
    empty = tiles.transform_filter("!isValid(datum.value)").mark_rect(color=FAINT, **border)
    filled = tiles.transform_filter("isValid(datum.value)").mark_rect(**border).encode(color=shades)
    outline = tiles.transform_filter("datum.outlined").mark_rect(
        filled=False, stroke=INK, strokeWidth=1.2, strokeDash=[3, 2]
    )
    text = tiles.transform_filter("datum.text").mark_text(
        fontSize=10,
        color=alt.ExprRef(f"isValid(datum.value) ? '{INK}' : '{MUTED}'"),
        fontWeight=alt.ExprRef("datum.bold ? 'bold' : 'normal'"),
    )
    # Vega fits the width in one pass, which would cut off the last slanted label.
    margin = once().mark_rule(opacity=0, x2Offset=_blank("overhang"), aria=False)
    margin = margin.encode(x=alt.value("width"), x2=alt.value("width"), y=alt.value(0))
    picked = tiles.mark_rect(fillOpacity=0).properties(name=PICK)
    chart = alt.layer(margin, filled, empty, outline, picked, text.encode(text="text:N"))
    return chart.properties(height=alt.Step(_STEP))


def _volcano() -> Any:
    x = alt.X("effect:Q", title="$x_title").scale(domain=_blank("span"), nice=False)
    y = alt.Y("height:Q", title="$y_title").scale(domain=_blank("heights"), nice=False)
    shapes = ["triangle-down", "circle", "triangle-up"]
    kinds = _by_kind([BLUE, GREY, VERMILION], shapes, orient="top", symbolOpacity=1)
    dots = _table("points").mark_point(filled=True, size=16, opacity=0.65)
    names = _table("names").mark_text(
        fontSize=10,
        align=alt.ExprRef("['right', 'center', 'left'][datum.side + 1]"),
        dx=alt.ExprRef("4 * datum.side"),
        dy=alt.ExprRef("-8 * datum.up"),
    )
    return alt.layer(
        dots.encode(x=x.axis(tickCount=7), y=y.axis(tickCount=5), tooltip="label:N", **kinds),
        _table("effect_limits").mark_rule(color=MUTED, strokeDash=DOTTED).encode(x=x),
        _table("p_limits").mark_rule(color=MUTED, strokeDash=DOTTED).encode(y=y),
        names.encode(x=x, y=y, text="label:N"),
    ).properties(height=320)


def _correlations() -> Any:
    """Lay out metric 0 against metrics 1 and 2, and then 1 against 2."""
    fill = alt.ExprRef(f"datum.hollow ? 'white' : '{BLUE}'")
    dots = _table("points").mark_point(size=24, stroke=BLUE, strokeWidth=1, opacity=0.65, fill=fill)
    null = _table("null").mark_rule(color=GREY, strokeDash=DOTTED)
    panels = []
    for a, b in ((0, 1), (0, 2), (1, 2)):
        x = _metric_axis(alt.X, f"value{a}", f"$title{a}", a, padding=10)
        y = _metric_axis(alt.Y, f"value{b}", f"$title{b}", b, padding=10)
        spacer = _spacer("null", "value0", "value1", "value2").encode(x, y)
        points = dots.encode(x, y, tooltip="tip:N").properties(name=f"{PICK}{a}{b}")
        panel = alt.layer(spacer, null.encode(x), null.encode(y), points)
        title = alt.Title(f"$heading{a}{b}", fontWeight="normal")
        panels.append(panel.properties(width=195, height=185, title=title))
    return alt.hconcat(*panels, spacing=22)


def _against() -> Any:
    """Lay out one line for each figure that a paper reports, with the run's own beside it."""
    y = alt.Y("label:N").scale(domain=_blank("labels"))
    names: Any = NAMES | {"labelPadding": 8}
    rows = _table("rows").encode(y=y.axis(**names))
    dots = rows.mark_point(filled=True, size=60, opacity=1).encode(
        x=x_axis("value", "$x_title", style="~f", zero=False, padding=12),
        **_by_kind([INK, BLUE], ["diamond", "circle"], orient="top"),
    )
    interval = rows.mark_rule(color=BLUE, strokeWidth=1.5)
    interval = interval.encode(x=alt.X("low:Q", title="$x_title"), x2="high:Q")
    return alt.layer(rows.mark_rule(color=FAINT), interval, dots).properties(height=alt.Step(22))


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(spec)}" for name, spec in all_layouts().items()]
    (ASSETS / "layouts.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", newline="\n")
