"""The nomogram as it is classically drawn, and what the page's calculator needs of it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import altair as alt
import pandas as pd

from harness.commands.profile.clinical.associations import EVERYONE, UNKNOWN
from harness.commands.profile.clinical.nomogram import round_ticks
from harness.commands.profile.clinical.variables import SCORE
from harness.commands.profile.report.view import (
    ProfileView,
    about,
    figure,
    fitted_on,
    lacking,
    text,
)
from harness.figures.drawing import titled, with_narrow
from harness.figures.figure import plain
from harness.figures.measuring import shortened, text_width
from harness.figures.narrow import ROOM
from harness.figures.registry import Arguments
from harness.figures.theme import INK
from harness.wording import years

WIDTH, NARROW = 560, ROOM - 45
# Labels are placed for a wide chart that an export has squeezed to this share of its width.
SQUEEZED = 0.75
_CAPTION = (
    "Read each value's points off the top scale, add them up, and read the chance of being free "
    "of the event below the total."
)
LINE, TICK, GAP = 15, 5, 16

Label = tuple[float, str]
"""A place from 0 to 100, and the text there."""


@dataclass
class _Sheet:
    """Lines and texts, laid out from the top down. x runs from 0 to 100, and y is in pixels."""

    width: int
    y: float = 0
    lines: list[dict[str, Any]] = field(default_factory=list)
    texts: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.pixels_a_point = min(self.width, SQUEEZED * WIDTH) / 100

    def scale(self, name: str, ticks: Sequence[Label], *, label_all: bool = False) -> None:
        """Add a scale. A number's ticks may lose labels; if need be, labels stand in steps."""
        ticks, point = sorted(ticks), self.pixels_a_point
        labelled = ticks if label_all else self._thinned(ticks)
        if (ticks[-1][0] - ticks[0][0]) * point < TICK * len(ticks):
            ticks = sorted({ticks[0], *labelled, ticks[-1]})
        if self.width == NARROW:
            self._text(0, self.y + LINE / 2, shortened(name), "left", -12)
            self.y += LINE
        sides = [labelled] if self.apart(labelled) else [labelled[::2], labelled[1::2]]
        overhangs = any(text_width([t]) / 2 > min(x, 100 - x) * point + 24 for x, t in labelled)
        if overhangs or not all(map(self.apart, sides)):
            below = self._steps(labelled)
        else:
            self._beside(ticks, sides)
            below = LINE + TICK if len(sides) > 1 else 0
        self.lines.append({"x": ticks[0][0], "x2": ticks[-1][0], "y": self.y, "y2": self.y})
        if self.width != NARROW:
            self._text(0, self.y, shortened(name), "right", -32)
        self.y += GAP + below

    def _beside(self, ticks: Sequence[Label], sides: Sequence[Sequence[Label]]) -> None:
        self.y += LINE + TICK
        for tick in ticks:
            way = 1 if len(sides) > 1 and tick in sides[1] else -1
            self.lines.append({"x": tick[0], "x2": tick[0], "y": self.y, "y2": self.y + way * TICK})
            if any(tick in side for side in sides):
                self._text(tick[0], self.y + way * (TICK + LINE / 2), tick[1], "center", 0)

    def _steps(self, labels: Sequence[Label]) -> int:
        """Put the left half's labels above the scale and the others below, and give that depth.

        Each reaches towards the middle. The outermost is the farthest, so no stem crosses one.
        """
        above = [label for label in reversed(labels) if label[0] <= 50]
        below = [label for label in labels if label[0] > 50]
        self.y += LINE * len(above) + TICK
        for side, way, align in ((above, -1, "left"), (below, 1, "right")):
            for step, (x, words) in enumerate(side, 1):
                end = self.y + way * (LINE * step + 2)
                self.lines.append({"x": x, "x2": x, "y": self.y, "y2": end})
                self._text(x, end - way * TICK, words, align, -4 * way)
        return LINE * len(below)

    def _text(self, x: float, y: float, words: str, align: str, dx: int) -> None:
        self.texts.append({"x": x, "y": y, "words": words, "align": align, "dx": dx})

    def chart(self) -> Any:
        x = alt.X("x:Q", axis=None).scale(domain=[0, 100], nice=False)
        y = alt.Y("y:Q", axis=None).scale(domain=[self.y, 0], nice=False)
        lines = alt.Chart(pd.DataFrame(self.lines)).mark_rule(color=INK, strokeCap="square")
        layers = [lines.encode(x, y, alt.X2("x2:Q"), alt.Y2("y2:Q"))]
        for (align, dx), texts in pd.DataFrame(self.texts).groupby(["align", "dx"]):
            style = {"align": align, "dx": int(dx), "fontWeight": "bold" if dx < -4 else "normal"}
            marks = alt.Chart(texts[["x", "y", "words"]]).mark_text(**style)
            layers.append(marks.encode(x, y, alt.Text("words:N")))
        return alt.layer(*layers).properties(width=self.width, height=self.y)

    def apart(self, labels: Sequence[Label]) -> bool:
        return all(
            (b - a) * self.pixels_a_point >= (text_width([left]) + text_width([right])) / 2 + 3
            for (a, left), (b, right) in pairwise(labels)
        )

    def _thinned(self, ticks: Sequence[Label]) -> Sequence[Label]:
        """Keep every tick, or every second or third, that has room; at the least the two ends."""
        for stride in range(1, math.ceil(len(ticks) / 2)):
            if self.apart(ticks[::stride]):
                return ticks[::stride]
        return [ticks[0], ticks[-1]] if len(ticks) > 1 else ticks


def _about(profile: ProfileView, arguments: Arguments) -> list[str]:
    return about(profile, {"cohort": profile.run["fitted_on"]})


@figure(section="Nomogram", caption=_CAPTION, about=_about)
def nomogram(profile: ProfileView) -> Any:
    """The nomogram as it is classically drawn."""
    if (fitted := profile.row("performance")) is None:
        raise lacking()
    view = profile.of(profile.run["fitted_on"])
    sizes = fitted_on(fitted.n, fitted.events)
    wide = titled(_drawn(view, _Sheet(WIDTH)), "Nomogram", view.subject, sizes)
    return with_narrow(wide, _drawn(view, _Sheet(NARROW)))


def _drawn(view: ProfileView, sheet: _Sheet) -> Any:
    sheet.scale("Points", [(points, f"{points}") for points in range(0, 101, 10)])
    for variable, rows in view.rows("nomogram_points").groupby("variable", sort=False):
        labels = rows["label"].str.replace("^-", "−", regex=True).map(shortened)
        ticks = list(zip(rows["points"], labels, strict=True))
        sheet.scale(variable, ticks, label_all=rows["kind"].iloc[0] == "levels")
    totals = round_ticks(0, max(view.row("nomogram_baseline").most_points, 100))
    sheet.y += GAP
    sheet.scale("Total points", [(100 * total / totals[-1], f"{total:g}") for total in totals])
    for horizon, rows in view.rows("nomogram_survival").groupby("horizon", sort=False):
        places = 100 * rows["points"] / totals[-1]
        chances = [(x, f"{chance:g}") for x, chance in zip(places, rows["survival"], strict=True)]
        chances.sort()
        label_all = sheet.apart(chances[::2]) and sheet.apart(chances[1::2])
        sheet.scale(_at(view, horizon), chances, label_all=label_all)
    return sheet.chart()


def _at(view: ProfileView, horizon: float) -> str:
    return f"{view.described['endpoint'].upper()} at {years(horizon)}"


def calculator_data(view: ProfileView) -> dict[str, Any]:
    """Give the calculator the scales, the baseline hazard and the tertiles of the first cohort."""
    variables = [
        {"name": name, "start": _typical(view, name), "ticks": rows[["label", "value", "points"]]}
        for name, rows in view.rows("nomogram_points").groupby("variable", sort=False)
    ]
    horizons = [
        {"label": _at(view, row.horizon), "hazard": row.cumulative_hazard}
        | {"per_point": row.log_hazard_per_point}
        for row in view.rows("nomogram_baseline").dropna(subset="cumulative_hazard").itertuples()
    ]
    groups = view.rows("nomogram_groups")[["group", "up_to"]]
    return plain({"variables": variables, "horizons": horizons, "groups": groups})


def _typical(view: ProfileView, name: str) -> float | str | None:
    """Look up the middle patient's score, a number's median, or the commonest level."""
    if name == SCORE:
        scores = view.rows("patients")["score"]
        return float(f"{scores.iloc[len(scores) // 2]:.4g}")
    rows = view.tuples("characteristics", variable=name, group=EVERYONE)
    if not (known := [row for row in rows if row.level != UNKNOWN]):
        return None
    commonest = max(known, key=lambda row: row.n)
    return text(commonest.level) or float(f"{commonest.median:.4g}")
