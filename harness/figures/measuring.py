"""How much room text and ticks need, for the choices that Vega does not make by itself."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from harness.figures.style import style

_LONGEST_LABEL = 48
# Up to so many powers of ten on an axis, these ticks. None crowds out the 1 on a narrow plot.
RATIO_TICKS: tuple[tuple[float, list[float]], ...] = (
    (0.14, [0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.4]),
    (0.33, [0.4, 0.6, 0.8, 1, 1.25, 1.5, 2]),
    (0.7, [0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5]),
    (1.5, [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50]),
    (4, [0.001, 0.01, 0.1, 1, 10, 100, 1000]),
    (9, [1e-6, 1e-4, 0.01, 1, 100, 1e4, 1e6]),
)


def text_width(texts: Iterable[object]) -> int:
    """Estimate the width in pixels of the widest text, as labelled and in 11-pixel type."""
    longest = sorted(map(style().label, dict.fromkeys(map(str, texts))), key=len)[-200:]
    return math.ceil(max(map(_width, longest), default=0))


@lru_cache(4096)  # a page measures the same names for each metric
def _width(text: str) -> float:
    return sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> float:
    if letter in " .,:;!|'()[]/-ijlftrI":
        return 3.3
    if letter in "mwMW%@" or unicodedata.east_asian_width(letter) in "WF":
        return 11 if not letter.isascii() else 9.8
    return 7.9 if letter.isupper() else 6.15


def shortened(label: str) -> str:
    """Shorten a label that would crowd the chart. Its middle goes, as ids differ at their ends."""
    label, half = style().label(label), _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[: half - 1]}…{label[-half:]}"


def wrapped(text: str, width: float) -> list[str]:
    """Break a text at its spaces into lines of this width."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width([f"{lines[-1]} {word}"]) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def time_ticks(longest: float) -> list[float]:
    """Pick at most seven times from zero, in years, that are round in the user's unit."""
    per_year = style().per_year
    power = 10.0 ** math.floor(math.log10(max(longest * per_year, 1e-6) / 6))
    steps = [power * factor / per_year for factor in (1, 2, 5, 10)]
    if style().time_unit == "months" and longest > 1:
        steps = [0.25, 0.5, 1, 2, 3, 5, 10, longest / 5]
    step = next(step for step in steps if longest / step < 7)
    return [round(step * k, 10) for k in range(int(longest / step + 1e-9) + 1)]


def ratio_ticks(values: ArrayLike) -> list[float]:
    """Pick round ratios for a log axis, the fewer the wider the values spread."""
    logs = np.log10(np.append(np.asarray(values, float), 1))
    spread = np.ptp(logs[np.isfinite(logs)])
    return next((ticks for most, ticks in RATIO_TICKS if spread < most), RATIO_TICKS[-1][1])
