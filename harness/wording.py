"""Numbers and lists as a sentence or a table gives them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

NO_VALUE = "–"
ALPHA = 0.05
"""The level below which a p-value is called significant."""
_SURVIVAL_TITLES = {
    "os": "Overall survival",
    "dss": "Disease-specific survival",
    "rfs": "Recurrence-free survival",
    "dfs": "Disease-free survival",
    "dfi": "Disease-free",
    "dmfs": "Distant metastasis-free survival",
    "efs": "Event-free survival",
    "pfs": "Progression-free survival",
    "pfi": "Progression-free",
    "bcr": "Free of biochemical recurrence",
}


def number(value: Any, digits: int = 2, *, signed: bool = False) -> str:
    """Write ``0.66``, with a real minus sign; a dash where there is no value."""
    if _is_missing(value):
        return NO_VALUE
    style = ".1e" if abs(value) >= 1e5 else f".{digits}f"
    return f"{value:{'+' if signed else ''}z{style}}".replace("-", "−")


def interval(estimate: Any, low: Any, high: Any, digits: int = 2) -> str:
    """Write ``0.66 (0.62 to 0.70)``, or the estimate alone where it has no interval."""
    if _is_missing(estimate) or _is_missing(low):
        return number(estimate, digits)
    return f"{number(estimate, digits)} ({between(low, high, digits)})"


def between(low: Any, high: Any, digits: int = 2) -> str:
    """Write ``0.62 to 0.70``."""
    return f"{number(low, digits)} to {number(high, digits)}"


def intervals(estimate: Any, low: Any, high: Any, digits: int = 2) -> list[str]:
    """Do the same for three arrays or columns."""
    rows = zip(estimate.tolist(), low.tolist(), high.tolist(), strict=True)
    return [interval(middle, start, end, digits) for middle, start, end in rows]


def p_value(p: Any) -> str:
    """Write ``0.032`` or ``<0.001``."""
    if _is_missing(p):
        return NO_VALUE
    if 0.0495 <= p < ALPHA:  # rounded, it would seem to miss the level that it meets
        return f"{min(p, 0.0499):.4f}"
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def p_equals(p: Any) -> str:
    """Write ``p = 0.032`` or ``p < 0.001``."""
    return "p < 0.001" if p < 0.001 else f"p = {p_value(p)}"


def percent_below(share: float) -> str:
    """Write ``66%``, rounded down so that only a whole is 100%."""
    return NO_VALUE if _is_missing(share) else f"{int(share * 100 + 1e-9)}%"


def count(n: int, noun: str, plural: str | None = None) -> str:
    """Write ``1 cohort`` or ``1,204 patients``."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def ordinal(place: int) -> str:
    """Write ``first``, ``2nd`` or ``13th``."""
    ending = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return "first" if place == 1 else f"{place:,}{ending}"


def listing(names: Iterable[object], limit: int = 6, word: str = "and") -> str:
    """Write ``a, b and c`` inside a sentence; past the limit, ``a, b, c and 4 more``."""
    words = [str(name) for name in names]
    if len(words) > limit + 1:
        words = [*words[:limit], f"{len(words) - limit:,} more"]
    return f" {word} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def capitalized(text: str) -> str:
    """Start a text with a capital, and unlike ``str.capitalize`` leave the rest as it is."""
    return text[:1].upper() + text[1:]


def _is_missing(value: Any) -> bool:
    """Do what ``pd.isna`` does, several times as quickly and without pandas."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # pd.NA is neither equal nor different
        return True


def years(value: float) -> str:
    """Write ``1 year`` or ``0.5 years``."""
    return f"{value:g} {'year' if value == 1 else 'years'}"


def days(value: float) -> str:
    """Write ``1 day`` or ``30 days``."""
    return f"{value:g} {'day' if value == 1 else 'days'}"


def survival_title(endpoint: str) -> str:
    """Say what the height of a Kaplan-Meier curve is."""
    return _SURVIVAL_TITLES.get(endpoint, f"Free of the event ({endpoint})")
