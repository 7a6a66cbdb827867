"""The charts that every command's report draws on. Each takes tables and returns a Figure."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate, cycle, islice
from typing import Any

import numpy as np
import pandas as pd

from harness import stats, wording
from harness.figures.figure import Figure
from harness.figures.measuring import ratio_ticks, shortened, text_width, time_ticks, wrapped
from harness.figures.narrow import NAME_LETTERS, NAME_WIDTH, ROOM, TWO_LINES
from harness.figures.style import style
from harness.figures.theme import FOREST_TEXT_COLUMNS, LINE, PALETTE

_MOST_GREY_POINTS = 4000
# More steps or lines than this can't be told apart in a chart.
MOST_STEPS, MOST_LINES = 1000, 8
_FLAGS = ("heading", "minor", "hollow", "diamond", "highlight")
_TURNED = {"survival": "survival", "low": "high", "high": "low"}


def curve_axis(cohort: Mapping[str, Any]) -> dict[str, Any]:
    """Give the options of `kaplan_meier` for a cohort as ``run.json`` describes it."""
    return endpoint_axis(cohort.get("endpoint") or "", competing="competing_events" in cohort)


def endpoint_axis(endpoint: str, *, competing: bool) -> dict[str, Any]:
    """Give the same for an endpoint."""
    if competing:
        return {"y_title": f"Cumulative incidence ({endpoint})", "incidence": True}
    return {"y_title": wording.survival_title(endpoint), "incidence": False}


def logrank_line(p: float, axis: Mapping[str, Any]) -> str:
    """Word a log-rank test, which beside cumulative incidences is not a test of the curves."""
    return f"{'Cause-specific log-rank' if axis['incidence'] else 'Log-rank'} {wording.p_equals(p)}"


def kaplan_meier(
    curves: Mapping[str, stats.KaplanMeier],
    *,
    bands: bool = True,
    colors: Sequence[str] = PALETTE,
    y_title: str = "Survival",
    incidence: bool = False,
    digits: int = 15,
) -> Figure:
    """Draw each group's curve with its censorings. Put low risk first: blue, then vermilion.

    With ``incidence``, the height is 1 minus the curve. The steps are rounded to ``digits``
    after the numbers at risk are counted.
    """
    longest = max(float(curve.times[-1]) for curve in curves.values())
    ticks, steps, counts = time_ticks(longest), [], []
    for line, (group, curve) in enumerate(curves.items()):
        step = {"time": np.append(0, curve.times), "survival": np.append(1, curve.survival)}
        for name, limit in (("low", curve.ci_low), ("high", curve.ci_high)):
            step[name] = np.append(1, np.nan_to_num(limit)) if bands else step["survival"]
        if incidence:
            step |= {a: 1 - step[b] for a, b in _TURNED.items()}
        steps.append(pd.DataFrame(step).assign(censored=np.append(0, curve.censored), group=group))
        counts += [
            {"group": group, "line": line, "time": time, "count": count}
            for time, count in zip(ticks, curve.at(ticks).at_risk, strict=True)
        ]
    values = _groups(list(curves), colors) | {
        "steps": pd.concat(steps).round(digits),
        "at_risk": counts,
        "ticks": ticks,
        "span": [0, longest],
        "y_title": y_title,
        "legend_columns": max(1, 240 // (text_width(curves) + 35)),
    }
    return Figure("kaplan_meier", values, 460, 220 + text_width(curves))


def stored_kaplan_meier(groups: Mapping[str, pd.DataFrame], **options: Any) -> Figure:
    """Draw each group's rows of a stored table of steps."""
    ticks, curves = time_ticks(max(steps["time"].max() for steps in groups.values())), {}
    names = ("survival", "se", "ci_low", "ci_high", "at_risk", "events", "censored")
    for group, steps in groups.items():
        # The steps on both sides of a tick stay, so that the numbers at risk are exact.
        beside = np.searchsorted(steps["time"], ticks)[:, None] + [-1, 0]
        kept = steps.iloc[np.union1d(evenly(len(steps)), beside.clip(0, len(steps) - 1))]
        columns: dict[str, Any] = {name: kept[name].to_numpy() for name in names}
        columns |= dict.fromkeys(("median", "median_low", "median_high"), np.nan)
        curves[group] = stats.KaplanMeier(times=kept["time"].to_numpy(), **columns)
    return kaplan_meier(curves, digits=4, **options)  # four place a line, and keep a page small


def roc(curves: Mapping[str, stats.RocCurve | pd.DataFrame]) -> Figure:
    """Draw a curve for each label, which may give the AUC: ``3 years: AUC 0.71``."""
    points = []
    for group, curve in curves.items():
        fpr, tpr = curve.false_positive_rate, curve.true_positive_rate
        points += [
            {"group": group, "step": step, "fpr": x, "tpr": y}
            for step, (x, y) in enumerate(zip(fpr, tpr, strict=True))
        ]
    key = text_width(curves) + 90  # the key's longest line, its symbol, and the axis beside it
    values = _groups(list(curves), PALETTE) | {"points": points}
    return Figure("roc", values, max(310, key), max(280, key))


def stored_roc(curves: Mapping[str, pd.DataFrame]) -> Figure:
    """Draw each label's rows of a stored table of false and true positive rates."""
    first = islice(curves.items(), MOST_LINES)
    return roc({label: rows.iloc[evenly(len(rows))].round(4) for label, rows in first})


def evenly(size: int, most: int = MOST_STEPS) -> np.ndarray:
    """Pick up to ``most`` evenly spread positions, with the first and the last."""
    return np.unique(np.linspace(0, size - 1, min(size, most)).round().astype(int))


def _groups(names: list[str], colors: Sequence[str]) -> dict[str, Any]:
    return {"groups": names, "colors": list(islice(cycle(colors), len(names)))}


def forest(
    rows: pd.DataFrame,
    *,
    x_title: str,
    null: float | None = None,
    log: bool = False,
    columns: Mapping[str, str] | None = None,
) -> Figure:
    """Draw a line for each row, in the order given.

    ``rows`` has ``label``, ``estimate``, ``low`` and ``high``. It may have the flags ``heading``
    (a bold line), ``minor`` (indented and grey), ``hollow``, ``diamond`` and ``highlight``.
    ``columns`` maps up to five headings to columns of text, which stand to the right; by default
    the estimate and its interval. ``null`` is the value of no effect.
    """
    numbers = {
        name: rows[name].to_numpy(float, na_value=np.nan) for name in ("estimate", "low", "high")
    }
    if columns is None:
        texts = {"Estimate (95% CI)": wording.intervals(*numbers.values())}
    else:
        texts = {heading: _as_texts(rows[name]) for heading, name in columns.items()}
    if log:
        numbers = {name: np.where(each > 0, each, np.nan) for name, each in numbers.items()}
    flags = {name: rows[name].to_numpy() == True for name in _FLAGS if name in rows}  # noqa: E712
    if "heading" in flags:
        is_bare = flags["heading"] & np.isnan(numbers["estimate"])
        texts = {heading: np.where(is_bare, "", each).tolist() for heading, each in texts.items()}
    labels = np.array([shortened(str(label)) for label in rows["label"].tolist()], object)
    nested = flags.get("minor", np.zeros(len(rows), bool))
    left = max(text_width(labels[~nested]), text_width(labels[nested]) + 14)
    left = round(1.06 * left) + 22  # room for bold type, and for a page's arrow
    drawn: dict[str, Any] = {**numbers, **flags, "label": labels}
    drawn |= {"position": np.arange(len(rows)), "indent": 14 * nested - left}
    drawn |= {f"text{place}": each for place, each in enumerate(texts.values())}
    widths = {heading: text_width(each) for heading, each in texts.items()}
    rooms = [round(1.04 * max(text_width([name]), width)) + 14 for name, width in widths.items()]
    offsets, headings = list(accumulate(rooms, initial=12)), list(texts)
    values: dict[str, Any] = {"rows": pd.DataFrame(drawn, rows.index), "x_title": x_title}
    values["null"] = [] if null is None else [{"value": null}]
    values["ticks"] = ratio_ticks(list(numbers.values())) if log else None
    for place in range(FOREST_TEXT_COLUMNS):
        used = place < len(headings)
        values[f"heading{place}"] = headings[place] if used else ""
        values[f"offset{place}"] = offsets[place] if used else 0
    values |= _stacked(left, widths, null) | {"left": left}
    around = left + offsets[-1]
    return Figure("forest_log" if log else "forest", values, around + 360, around + 130)


def ratio_forest(rows: pd.DataFrame, x_title: str, columns: Mapping[str, str]) -> Figure:
    """Draw a stored table's ``hr``, ``ci_low`` and ``ci_high``, with ``columns`` beside them."""
    rows = rows.rename(columns={"hr": "estimate", "ci_low": "low", "ci_high": "high"})
    rows["text"] = wording.intervals(rows["estimate"], rows["low"], rows["high"])
    for name in {"p", "fdr"} & {*columns.values()}:
        rows[name] = rows[name].map(wording.p_value)
    columns = {"HR (95% CI)": "text", **columns}
    return forest(rows, x_title=x_title, null=1, log=True, columns=columns)


def _as_texts(column: pd.Series) -> list[str]:
    return list(map(str, column.to_numpy(object, na_value="")))


def _stacked(left: int, widths: dict[str, int], null: float | None) -> dict[str, Any]:
    """Plan a narrow forest's row: the label and the interval, and the columns below them."""
    plot_line = 0 if left <= ROOM - 130 else 1
    columns: list[dict[str, Any]] = []
    x, line = 14, plot_line + 1
    fit = sum(1.04 * max(text_width([name]), own) + 10 for name, own in widths.items()) <= ROOM
    for heading, widest in widths.items():
        lines = wrapped(style().label(heading), ROOM if fit else max(widest, 55))
        width = round(1.04 * max(text_width(lines), widest))
        if columns and x + width > ROOM:
            x, line = 14, line + 1
        columns.append({"x": x, "line": line, "heading": lines})
        x += width + 10
    top = 0
    for each in range(line, plot_line, -1):
        own = [column for column in columns if column["line"] == each]
        top -= LINE * max((len(column["heading"]) for column in own), default=0)
        for column in own:
            column["top"] = top
    columns += [{"x": 0, "line": 0, "top": 0}] * (FOREST_TEXT_COLUMNS - len(columns))
    plan = {"left": 0 if plot_line else left, "plot": plot_line, "middle": line / 2, "null": null}
    return {"stack": plan | {"columns": columns}, "stack_step": LINE * (line + 1) + 6}


def heat_map(
    cells: pd.DataFrame,
    *,
    legend_title: str,
    centre: float = 0,
    limit: float | None = None,
    log: bool = False,
    reverse: bool = False,
    key: Sequence[str] = (),
) -> Figure:
    """Draw a grid in blue below ``centre`` and orange above it, in the order of first appearance.

    ``cells`` has ``row``, ``column`` and ``value``; a cell without a value is grey. It may have
    ``text`` (by default the value), ``tip``, and the flags ``bold`` and ``outlined``. The colours
    end at ``centre ± limit`` (with ``log``, times and over ``limit``), by default the farthest
    value. ``reverse`` exchanges the two colours. ``key`` holds lines that explain the marks.
    """
    if "text" not in cells:
        cells = cells.assign(text=[wording.number(value) for value in cells["value"]])
    if "tip" not in cells:
        cells = cells.assign(tip=[wording.number(value, 3) for value in cells["value"]])
    if limit is None:
        away = (np.log(cells["value"] / centre) if log else cells["value"] - centre).abs().max()
        away = away if away > 0 else 1
        limit = float(np.exp(away) if log else away)
    steps = np.linspace(1, -1, 5) if reverse else np.linspace(-1, 1, 5)
    shades = centre * limit**steps if log else centre + limit * steps
    rows, columns = list(cells["row"].unique()), list(cells["column"].unique())
    least = max(16, round(0.88 * text_width(cells["text"].unique())) + 5)
    level = text_width(columns) + 6
    is_level = len(columns) * level <= 240 or level <= least
    least = max(least, level) if is_level else least
    overhang = 0 if is_level else max(0, round(0.6 * min(level, 320) + 4 - least / 2))
    around = min(text_width(rows), 320) + 14 + overhang
    values = {
        "cells": cells,
        "rows": rows,
        "columns": columns,
        "shades": shades,
        "legend_ticks": shades[::2],
        "legend_title": legend_title,
        "key": list(key),
        "overhang": overhang,
        "angle": 0 if is_level else -55,
        "align": "center" if is_level else "left",
        "baseline": "bottom" if is_level else "middle",
        # For a page that shows other columns than these.
        "around": around,
        "column_width": least,
        "narrow_around": min(around, NAME_WIDTH + 14 + overhang),
        "narrow_step": TWO_LINES if any(len(str(row)) > NAME_LETTERS for row in rows) else 20,
    }
    narrowest = around + max(len(columns) * least, 160)
    width = max(narrowest, min(around + len(columns) * max(least, 64), 1000), 340)
    return Figure("heat_map_log" if log else "heat_map", values, width, narrowest)


def volcano(
    points: pd.DataFrame,
    *,
    x_title: str = "log2 fold change",
    y_title: str = "−log10 p",
    effect_limit: float | None = None,
    p_limit: float | None = None,
    kinds: tuple[str, str, str] = ("Down", "Neither", "Up"),
    named: int = 10,
) -> Figure:
    """Draw ``points``, which has ``label``, ``effect``, ``p`` and the flag ``selected``.

    Up to ``named`` selected points with the smallest p get their label, where there is room. Of
    the points that are not selected, those that others would hide are left out.
    """
    points = points.dropna(subset=["effect", "p"]).sort_values("p", kind="stable")
    effect, chosen = points["effect"].to_numpy(float), points["selected"].to_numpy(bool)
    height = -np.log10(np.maximum(points["p"].to_numpy(float), 1e-300))
    half_width = 1.15 * max(np.abs(effect).max(initial=0), effect_limit or 0) or 1
    top = 1.08 * max(height.max(initial=1), -np.log10(p_limit or 1))
    kind = np.array(kinds, object)[np.where(chosen, np.where(effect > 0, 2, 0), 1)]
    drawn = pd.DataFrame({"effect": effect.round(4), "height": height.round(3), "kind": kind})
    drawn["label"] = points["label"].to_numpy()
    names = _with_room(drawn, np.flatnonzero(chosen)[: 5 * named], half_width, top)[:named]
    if (~chosen).sum() > _MOST_GREY_POINTS:
        spot = pd.DataFrame({"x": effect / half_width * 150, "y": height / top * 200, "is": chosen})
        drawn = drawn[chosen | ~spot.round().duplicated().to_numpy()]
    values = {
        "points": drawn[::-1],
        "names": names,
        "kinds": kinds,
        "span": [-half_width, half_width],
        "heights": [0, top],
        "x_title": x_title,
        "y_title": y_title,
        "effect_limits": [{"effect": sign * effect_limit} for sign in (-1, 1) if effect_limit],
        "p_limits": [{"height": -np.log10(p_limit)}] if p_limit else [],
    }
    return Figure("volcano", values, 520)


def _with_room(
    points: pd.DataFrame, rows: np.ndarray, half_width: float, top: float
) -> list[dict[str, Any]]:
    """Put each row's label on a side where it touches no point or label, even on a narrow page."""
    xs, ys = points["effect"].to_numpy() / half_width * 120, points["height"].to_numpy() / top * 250
    placed, boxes = [], list[tuple[float, float, float]]()
    for row in rows:
        width, outward = 0.95 * text_width([points["label"].iloc[row]]), np.sign(xs[row])
        for side, up in ((0, 1), (outward, 0), (-outward, 0)):
            x, y = xs[row] + side * (width / 2 + 3), ys[row] + 8 * up
            under = (abs(xs - x) < width / 2 + 3) & (abs(ys - y) < 7)
            under[row] = False
            is_clear = all(abs(y - b) > 11 or abs(x - a) > (width + w) / 2 + 3 for a, b, w in boxes)
            if is_clear and not under.any() and abs(x) + width / 2 < 125:
                boxes.append((x, y, width))
                placed.append(points.iloc[row].to_dict() | {"side": side, "up": up})
                break
    return placed
