"""Numbers such as 999 and -99 that stand for a missing value."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from harness.data.clinical.covariates import covariate_column
from harness.data.doubts import Answer, Doubt
from harness.data.tables.headers import column_like
from harness.data.tables.values import as_text, value_key

_CODE = re.compile(r"-1|-?(9+|9{2,}[78]|7{3,}|8{3,})(\.9+)?")
_FEWEST_OTHERS = 10


def without_codes(
    table: pd.DataFrame, missing: Sequence[str], ids: Collection[str | None], dropped: Counter[str]
) -> pd.DataFrame:
    """Empty the values that ``missing:`` lists, as ``999`` or ``age=999``, but no id."""
    for entry in missing:
        name, _, code = entry.rpartition("=")
        columns = [column_like(table.columns, name.strip())] if name else table.columns
        found = table[[column for column in columns if column and column not in ids]]
        found = found.map(code_key) == code_key(code)
        dropped[f"clinical values of {code.strip()}, taken as missing"] += int(found.sum().sum())
        table = table.mask(found.reindex(columns=table.columns, fill_value=False), "")
    return table


def refuse_covariate_codes(table: pd.DataFrame, column: str) -> None:
    """Raise a Doubt if a column of numbers has some that stand for missing ones."""
    numbers = pd.to_numeric(table[column].map(code_key), errors="coerce")
    refuse_codes(numbers.to_numpy(dtype=float), [column], table)


def code_key(value: object) -> str:
    """Spell 999,0 as 999 too. One or two digits after a comma are never thousands."""
    return value_key(re.sub(r"(?<=\d),(?=\d\d?$)", ".", as_text(value)))


def refuse_codes(numbers: np.ndarray, columns: Sequence[str], table: pd.DataFrame) -> None:
    """Raise a Doubt if some of the numbers, read from these columns, stand for missing ones."""
    counts = Counter(numbers[np.isfinite(numbers)].tolist())
    is_age = covariate_column(columns, "age") is not None
    ends = (min(counts), max(counts)) if is_age and counts else ()
    codes = [
        as_text(number)
        for number in sorted(counts)
        if _is_code(number, counts) or (number in ends and _is_no_age(number, counts))
    ]
    if not codes:
        return
    # In another column the same number may be true, unless ``columns:`` made one of the other.
    own = [name for name in table if any(table[name].equals(table[other]) for other in columns)]
    elsewhere = table.drop(columns=own).map(code_key).isin(codes).any(axis=None)
    entries = [f"{name}={code}" for name in own for code in codes] if elsewhere else codes
    patients = sum(counts[float(code)] for code in codes)
    raise Doubt(
        f"{' and '.join(codes)} (in {patients:,} of {len(numbers):,} patients) is unlike the "
        "other values, and seems to stand for a missing one",
        [Answer({"missing": entries})],
        place=f"column {columns[0]}",
        under="clinical",
        otherwise=f"write a true {codes[0]} as {float(codes[0]) + 0.01:.2f} in the table",
    )


def codes_among(scores: pd.Series) -> list[float]:
    """List the numbers such as -999 that stand for a missing score. -1 and 9 may be true ones."""
    counts = Counter(scores.tolist())
    return [number for number in counts if abs(number) >= 99 and _is_code(number, counts)]


def _is_no_age(number: float, counts: Counter[float]) -> bool:
    """Say whether a number can't be an age: 0 among adults', or over 125 and far above the rest."""
    others = [age for age in counts if age != number]
    if len(others) < _FEWEST_OTHERS:
        return False
    return min(others) >= 18 if number == 0 else number > max(125, 1.5 * max(others))


def _is_code(number: float, counts: Counter[float]) -> bool:
    """Say whether a number spelled as codes are lies apart from the rest, or is far too common."""
    if not _CODE.fullmatch(as_text(number)):
        return False
    others = {
        other: count
        for other, count in counts.items()
        if other != number and not (abs(other) > 99 and _CODE.fullmatch(as_text(other)))
    }
    if sum(others.values()) < _FEWEST_OTHERS or len(others) < 2:
        return False
    low, high, times = min(others), max(others), counts[number]
    if number < 0 <= low:  # but -1, 0 and 1 may be a loss, no change and a gain
        return number < -1 or low > 0 or len(others) > 5
    gap = max(number - high, low - number) / (high - low)
    if abs(number) > 99 and gap > 0.5:
        return True
    # 9 and 99 are also the largest of many true counts and measurements.
    if abs(number) > 1 and (gap > 3 or (times >= 3 and gap > (1 if abs(number) < 10 else 0.2))):
        return True
    commonest = max(count for other, count in others.items() if other)
    return 99 <= number < high and times > 2 * commonest
