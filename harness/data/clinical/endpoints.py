"""Turn clinical columns into follow-up in years and events."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from harness import wording
from harness.catalog.cohort import EndpointColumns
from harness.data.clinical.columns import UNIT_WORDS, Column
from harness.data.clinical.events import competing_events_of, events_of
from harness.data.doubts import Answer, Doubt
from harness.data.tables.headers import column_like, find_column
from harness.data.tables.values import day_of, looks_like_date, says_missing, to_numbers
from harness.errors import InputError

if TYPE_CHECKING:
    from harness.stats import FollowUp

DAYS_A_YEAR = 365.25
UNITS_A_YEAR = {"days": DAYS_A_YEAR, "months": 12.0, "years": 1.0}
MAX_YEARS = 100


@dataclass(frozen=True, eq=False)
class Endpoint:
    """One outcome for each sample. Only those marked ``known`` enter an analysis."""

    time: np.ndarray
    """In years; NaN where it is missing."""
    event: np.ndarray
    known: np.ndarray
    dropped: Mapping[str, int]
    """Why the others don't enter, and how many."""
    competing: np.ndarray
    """Whose follow-up ended in a competing event."""
    cut: np.ndarray | None = None
    """Whose follow-up went on past ``censor_at``."""

    def censored_at(self, years: float) -> Endpoint:
        """Censor at this time whoever was followed for longer. An event at that time stays."""
        from harness.stats.follow_up import TIME_TOLERANCE

        cut = self.time > years * (1 + TIME_TOLERANCE)
        time, event, competing = np.where(cut, years, self.time), self.event, self.competing
        return replace(self, time=time, event=event & ~cut, competing=competing & ~cut, cut=cut)

    def follow_up(self, patients: np.ndarray, strata: Sequence[str] | None = None) -> FollowUp:
        """Give the follow-up of some of the known patients, as every analysis takes it."""
        from harness.stats import FollowUp  # loading a cohort needs no numba

        time, event, competing = self.time[patients], self.event[patients], self.competing[patients]
        cut = None if self.cut is None else self.cut[patients]
        return FollowUp(time, event, strata, competing=competing, cut=cut)


@dataclass(frozen=True, eq=False)
class EndpointReading:
    """An endpoint as its columns have it, before it is checked."""

    name: str
    keys: EndpointColumns
    time_column: Column
    event_column: Column
    times: np.ndarray
    """In ``unit``, from the time column or, for the censored, from ``censor_time``."""
    unit: str
    events: np.ndarray
    """1 for an event, 0 for none and NaN if unknown."""

    @property
    def days_a_unit(self) -> float:
        return DAYS_A_YEAR / UNITS_A_YEAR[self.unit]

    @property
    def days(self) -> np.ndarray:
        return self.times * self.days_a_unit

    def doubt(
        self, column: Column, cause: str, answers: list[Answer], otherwise: str | None = None
    ) -> Doubt:
        """Make the refusal of one of this endpoint's columns."""
        place = f"column {column.name}"
        return Doubt(cause, answers, place=place, otherwise=otherwise, endpoint=self.name)

    def finished(self, min_days: float) -> Endpoint:
        """Give the follow-up in years, and count those who have none."""
        years = self.times / UNITS_A_YEAR[self.unit]
        known = np.ones(len(years), dtype=bool)
        dropped = {}
        for reason, out in {
            "patients without a follow-up time": np.isnan(years),
            "patients without an event status": np.isnan(self.events),
            "patients with a negative follow-up time": years < 0,
            followed_under(min_days): self.days < min_days - 1e-9,
        }.items():
            if count := int((known & out).sum()):
                dropped[reason] = count
            known &= ~out
        competing = competing_events_of(self.event_column, self.keys) & (self.events == 0)
        return Endpoint(years, self.events == 1, known, dropped, competing)


def followed_under(days: float) -> str:
    """Name the patients whom ``min_follow_up_days`` leaves out."""
    return f"patients followed for under {wording.days(days)}"


def read_endpoint(rows: pd.DataFrame, name: str, keys: EndpointColumns) -> EndpointReading:
    """Read one endpoint from a table of text."""

    def column(wanted: str) -> pd.Series:
        return rows[find_column(rows.columns, wanted)]

    status = Column(column(keys.event))
    ends = [column(keys.time), column(keys.censor_time or keys.time)]
    start = column(keys.start) if keys.start else None
    (times, censor_times), unit = _times(ends, start, name, keys)
    events = events_of(status, keys)
    if keys.censor_time and keys.trust and column_like([keys.time], keys.trust):
        events[times > 0] = 1
    times = np.where((events == 0) & ~np.isnan(censor_times), censor_times, times)
    return EndpointReading(name, keys, Column(ends[0]), status, times, unit, events)


def _times(
    ends: list[pd.Series], start: pd.Series | None, name: str, keys: EndpointColumns
) -> tuple[list[np.ndarray], str]:
    """Give the time columns as numbers, and their unit."""

    def doubt(column: object, cause: str, answer: Answer, otherwise: str | None = None) -> Doubt:
        return Doubt(cause, [answer], place=f"column {column}", otherwise=otherwise, endpoint=name)

    if start is not None and any(map(looks_like_date, start)):
        first, *last = _days([start, *ends], name, keys.date_order)
        return [days - first for days in last], "days"
    if any(map(looks_like_date, ends[0].iloc[:20])):
        answer = Answer({"start": "COLUMN"}, "the date on which follow-up starts")
        raise doubt(ends[0].name, "it holds dates, not lengths of time", answer)
    if keys.unit is None:
        answer = Answer({"unit": "days"}, "if they are numbers of days")
        raise doubt(keys.start, "none of its values is a date", answer, "write dates as 2010-12-31")
    for end in ends:
        named = Column(end).stated_units
        if named and keys.unit not in named:
            cause = f"its name says {named[0]}, but the endpoint's unit is {keys.unit}"
            if named[0] == "weeks":
                fix = "multiply the times by 7, in a column of days"
                raise InputError(cause, place=f"column {end.name}", fix=fix)
            raise doubt(end.name, cause, Answer({"unit": named[0]}), "rename the column")
    offset = 0 if start is None else _lengths(start, keys.unit)
    return [_lengths(end, keys.unit) - offset for end in ends], keys.unit


def _days(columns: list[pd.Series], name: str, order: str | None) -> list[np.ndarray]:
    """Give each date as a day number, NaN if missing. All the columns share one order."""
    fields = {
        field: f"{column.index.name} {line}, column {column.name}"
        for column in columns
        for line, field in column.items()
        if not says_missing(field) and field != "-"
    }
    orders = [order] if order else ["dmy", "mdy"]
    readings = [{field: day_of(field, tried) for field in fields} for tried in orders]
    readings.sort(key=lambda days: list(days.values()).count(None))
    days, other = readings[0], readings[-1]
    for field, place in fields.items():
        if days[field] is None:
            cause = f"{field!r} is not a date like the others"
            raise InputError(cause, place=place, fix="write dates as 2010-12-31")
        if days[field] != other[field] and None not in other.values():
            cause = f"in {field}, either number could be the month"
            answers = [Answer({"date_order": tried}) for tried in orders]
            raise Doubt(cause, answers, place=place, endpoint=name)
    return [np.array([days.get(field, np.nan) for field in column], float) for column in columns]


def _lengths(column: pd.Series, unit: str) -> np.ndarray:
    """Read numbers, and "400 days" as pandas writes a difference of dates."""
    words = re.compile(rf"(?<=\d) ?({UNIT_WORDS[unit]})( 00:00:00)?$", re.IGNORECASE)
    column = column.map(lambda text: words.sub("", text))
    # Only days run to thousands, so in other units 1.355 and 1,355 are plain.
    mark = None if unit == "days" else "," if any("," in text for text in column) else "."
    return to_numbers(column, mark=mark)
