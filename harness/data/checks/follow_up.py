"""Checks on each endpoint's own columns."""

from __future__ import annotations

import numpy as np

from harness.data.checks.assembled import Assembled
from harness.data.clinical.columns import Column, endpoint_named
from harness.data.clinical.conditions import commonest, nearest_values
from harness.data.clinical.endpoints import DAYS_A_YEAR, MAX_YEARS, UNITS_A_YEAR, EndpointReading
from harness.data.clinical.events import is_listed, unclear_meaning
from harness.data.clinical.joining import entries_named
from harness.data.clinical.missing_codes import refuse_codes
from harness.data.doubts import Answer, Doubt
from harness.data.tables.headers import column_like
from harness.errors import some_of


def listed_values_occur(cohort: Assembled, endpoint: EndpointReading) -> None:
    """Refuse ``event_values``, and values of the two other lists, that no row of the tables has."""
    column = endpoint.event_column
    held = Column(entries_named(cohort.tables, column.name, cohort.spec))
    lists = ("event_values", "censored_values", "competing_values")
    named = [value for key in lists for value in getattr(endpoint.keys, key)]
    if cohort.may_lack_values(is_listed(value, named) for value in held.values):
        return
    for key in lists:
        listed = getattr(endpoint.keys, key)
        unmatched = [n for n in listed if not any(is_listed(v, [n]) for v in held.values)]
        if unmatched and column.values:
            mended = [name for name in listed if name not in unmatched]
            mended += [n for n in nearest_values(held.entries, unmatched) if n not in named]
            raise endpoint.doubt(
                column,
                f"no patient has the {key} {some_of(unmatched)}; "
                f"the column holds {commonest(column.entries)}",
                [Answer({key: list(dict.fromkeys(mended)) or ["VALUE"]})],
            )


def times_can_be_true(cohort: Assembled, endpoint: EndpointReading) -> None:
    """Refuse a code such as 999 among the times, and a unit that no study could have."""
    keys, column = endpoint.keys, endpoint.time_column
    times = endpoint.times[endpoint.times >= 0]  # a negative one is left out as it is
    names = [column_like(cohort.rows, n) for n in (keys.time, keys.censor_time) if n]
    if keys.start:
        _refuse_stand_in_dates(cohort, endpoint)
    else:
        refuse_codes(times, [*dict.fromkeys(filter(None, names))], cohort.rows)
        _refuse_points_in_time(endpoint)
    longest = times.max(initial=0) * endpoint.days_a_unit
    fault = f"nobody was followed for more than {longest:.0f} days"
    fix = "write a missing time as NA"
    # Days come in whole numbers, so fractions of a few hundred at most are months.
    is_fractional = endpoint.unit == "days" and (times != times.round()).sum() * 2 > len(times)
    if longest > MAX_YEARS * DAYS_A_YEAR:
        fault = f"somebody was followed for {longest / DAYS_A_YEAR:,.0f} years"
    elif len(times) >= 40 and 25 <= longest < 300 and is_fractional and not column.unit:
        fix = "if they are fractions of days, end the column's name with _days"
    elif len(times) < 40 or longest >= 25:
        return
    answers = [] if keys.start else [a for a in unit_answers(times) if a.keys["unit"] != keys.unit]
    raise endpoint.doubt(column, f"read as {endpoint.unit}, it says that {fault}", answers, fix)


def _refuse_points_in_time(endpoint: EndpointReading) -> None:
    """Refuse calendar years, and dates that R, Stata or a spreadsheet wrote as numbers of days."""
    # Only the events count, because a study may censor most patients at 2,000 days.
    times = endpoint.times[(endpoint.events == 1) & (endpoint.times > 0)]
    is_year = (times >= 1900) & (times <= 2100)
    is_day = (times > 20 * DAYS_A_YEAR) & (times < 60_000) & (endpoint.unit == "days")
    if len(times) >= 5 and max(is_year.mean(), is_day.mean()) > 0.8:
        raise endpoint.doubt(
            endpoint.time_column,
            f"it seems to hold {'calendar years' if is_year.mean() > 0.8 else 'dates as numbers'}, "
            f"not lengths of time: the events lie from {times.min():g} to {times.max():g}",
            [Answer({"start": "COLUMN"}, "when follow-up starts, written in the same way")],
            "give the time since the start of follow-up",
        )


def _refuse_stand_in_dates(cohort: Assembled, endpoint: EndpointReading) -> None:
    """Refuse a date such as 1970-01-01 or 2099-12-31, whose patients' times lie far apart."""
    years = endpoint.days / DAYS_A_YEAR
    for name in (endpoint.keys.start, endpoint.keys.time, endpoint.keys.censor_time):
        column = Column(cohort.rows[column_like(cohort.rows, name or endpoint.keys.time)])
        date = column.entries.iloc[np.argmax(np.nan_to_num(years))]
        is_own = (column.entries == date).to_numpy()
        own, others = years[is_own & (years >= 0)], years[~is_own & (years >= 0)]
        if date and 2 <= len(own) < len(others) and own.min() > max(2 * others.max(), 20):
            raise Doubt(
                f"{date} (in {len(own):,} of {len(years):,} patients) gives times far beyond the "
                "others, and seems to stand for a missing date",
                [Answer({"missing": [date]})],
                place=f"column {column.name}",
                under="clinical",
            )


def unit_answers(times: np.ndarray) -> list[Answer]:
    """Offer each unit that gives a study of a possible length."""
    longest = np.nanmax(times, initial=0)
    return [
        Answer({"unit": unit}, f"the longest follow-up is then {longest / per_year:.2g} years")
        for unit, per_year in UNITS_A_YEAR.items()
        if longest / per_year <= MAX_YEARS and (unit != "days" or longest >= 25)
    ]


def events_are_certain(cohort: Assembled, endpoint: EndpointReading) -> None:
    """Refuse a status column that could be read in another way."""
    column = endpoint.event_column
    if unclear := unclear_meaning(column, endpoint.keys, endpoint.name, endpoint.times):
        raise endpoint.doubt(column, *unclear)


def both_outcomes_are_marked(cohort: Assembled, endpoint: EndpointReading) -> None:
    """Refuse a column that marks one outcome and leaves the other blank."""
    blank, column = np.isnan(endpoint.events), endpoint.event_column
    marked = set(endpoint.events[~blank])
    has_timed_blanks = (blank & ~np.isnan(endpoint.times)).sum() >= 5
    may_be_the_living = marked == {1} and (~blank).sum() >= 10 and blank.mean() > 0.25
    if len(marked) != 1 or not (has_timed_blanks or may_be_the_living):
        return
    if has_timed_blanks or not endpoint.keys.missing_time:
        accept = Answer({"missing_time": "drop"}, "they were not followed")
        raise endpoint.doubt(
            column,
            f"it marks nobody as {'censored' if 1 in marked else 'having had the event'}, and "
            f"{blank.sum():,} patients have no status; it holds {commonest(column.entries)}",
            [] if has_timed_blanks else [accept],
            "give each patient a status and a time, and no time where the status is unknown",
        )


def times_are_lost_evenly(cohort: Assembled, endpoint: EndpointReading) -> None:
    """Refuse times that are missing for the events more than for the censored, or the reverse."""
    lost, events = ~(endpoint.times > 0), endpoint.events
    if endpoint.keys.missing_time or not depends_on_outcome(lost, events):
        return
    of_events, of_censored = lost[events == 1], lost[events == 0]
    side = int(of_events.mean() > of_censored.mean())
    answers = _other_times(cohort, endpoint, lost & (events == side), side)
    name = endpoint.time_column.name
    tables = [own for own, table in cohort.joined.sources.items() if name in table.frame]
    answers += [Answer({"trust": own}, "take this table's follow-up") for own in tables[1:]]
    raise endpoint.doubt(
        endpoint.time_column,
        f"who has a time depends on the outcome: {of_events.sum():,} of {len(of_events):,} "
        f"patients with the event have none, and {of_censored.sum():,} of "
        f"{len(of_censored):,} censored patients",
        [*answers, Answer({"missing_time": "drop"}, "leave them out, and accept the bias")],
    )


def depends_on_outcome(marked: np.ndarray, events: np.ndarray) -> bool:
    """Say whether the marked share differs by outcome: by 25 points, at Fisher's p < 0.001."""
    groups = [marked[events == 1], marked[events == 0]]
    if not all(map(len, groups)) or abs(groups[0].mean() - groups[1].mean()) <= 0.25:
        return False
    from harness.stats.classical import fisher  # the statistics are slow to import

    return fisher(np.array([[own.sum(), (~own).sum()] for own in groups])) < 0.001


def _other_times(
    cohort: Assembled, endpoint: EndpointReading, lost: np.ndarray, side: int
) -> list[Answer]:
    """Offer the columns that have a time for the lost patients, who all had one outcome."""
    time = endpoint.time_column
    found = {
        column.name: f"it has a time for {column.has_time[lost].sum():,} of them"
        for column in sorted(cohort.columns, key=lambda own: own.is_last_contact == bool(side))
        if column.may_hold_times and column.hints_at_time and column.has_time[lost].mean() > 0.5
        if column.holds_dates == time.holds_dates and column.unit in (None, endpoint.unit)
        if column.endpoint in ("", time.endpoint, endpoint_named(endpoint.name))
    }
    found = found or {"COLUMN": "a column that has their times"}
    if side == 0:
        return [Answer({"censor_time": name}, meaning) for name, meaning in found.items()]
    censor_time = endpoint.keys.censor_time or time.name
    return [Answer({"time": name, "censor_time": censor_time}, found[name]) for name in found]
