import numpy as np
import pandas as pd
import pytest

from harness.errors import InputError
from tests.data.making import with_columns

TIMES = [10, 20, 30, 40]


def endpoint(settings=None, **columns):
    return with_columns(settings or {}, **columns).endpoints["os"]


def test_events_coded_one_and_two_need_event_values():
    with pytest.raises(InputError, match=r"event_values: \[2\]"):
        endpoint(time=TIMES, event=[2, 1, 2, 1])
    read = endpoint({"event_values": [2]}, time=TIMES, event=[2.0, 1.0, 2.0, 1.0])
    assert read.event.tolist() == [True, False, True, False]


@pytest.mark.parametrize(
    "pair",
    [
        ("Dead", "alive"),
        ("1:DECEASED", "0:LIVING"),
        ("TRUE", "no"),
        (True, False),
        ("1.0", "0.0"),
        (" DEAD.", "Disease-free"),
    ],
)
def test_events_as_words(pair):
    read = endpoint(time=TIMES, event=pair * 2)
    assert read.event.tolist() == [True, False, True, False]
    assert read.known.all()


@pytest.mark.parametrize("word", ["Died of Other Causes", "1:LIVING", "0.5"])
def test_an_unclear_event_is_shown(word):
    with pytest.raises(InputError, match=word):
        endpoint(time=TIMES, event=["dead", word, "alive", "dead"])


def test_a_column_called_censored_is_not_assumed_to_mark_events():
    with pytest.raises(InputError, match="no event"):
        endpoint({"event": "censored"}, time=TIMES, censored=[1, 0, 0, 1])
    read = endpoint({"event": "censored", "event_values": 0}, time=TIMES, censored=[1, 0, 0, 1])
    assert read.event.tolist() == [False, True, True, False]


def test_event_values_that_nobody_has_are_a_typing_error():
    with pytest.raises(InputError, match=r"DOD \(2\)"):
        endpoint({"event_values": ["DoC"]}, time=TIMES, event=["DOD", "NED"] * 2)


def test_a_value_in_neither_list_is_unknown():
    settings = {"event_values": ["dod"], "censored_values": ["ned"]}
    read = endpoint(settings, time=TIMES, event=["DOD", "NED", "lost", "NED"])
    assert read.known.tolist() == [True, True, False, True]


@pytest.mark.parametrize("marker", ["[Not Available]", "'--", "NA", "", "#N/A", None])
def test_missing_markers_drop_and_count_the_patient(marker):
    read = endpoint(time=[marker, 20, 30, 40], event=[1, marker, 1, 0])
    assert read.known.tolist() == [False, False, True, True]
    assert read.dropped == {
        "patients without a follow-up time": 1,
        "patients without an event status": 1,
    }


def test_the_dead_take_the_day_of_death_and_the_living_the_last_contact():
    read = endpoint(
        {"censor_time": "contact"},
        time=[400, None, None],
        contact=[300, 500, 200],
        event=["dead", "alive", "dead"],
    )
    assert read.known.tolist() == [True, True, False]
    assert read.time[:2].tolist() == [400 / 365.25, 500 / 365.25]


@pytest.mark.parametrize(("unit", "year"), [("days", 365.25), ("Months", 12), ("year", 1)])
def test_time_is_in_years(unit, year):
    assert endpoint({"unit": unit}, time=[year, 2 * year], event=[1, 0]).time.tolist() == [1, 2]


def test_the_shortest_follow_up_is_inclusive_and_negative_times_are_dropped():
    cohort = with_columns({}, 30, time=[-5, 0, 29, 30], event=[1, 1, 1, 1])
    assert cohort.endpoints["os"].known.tolist() == [False, False, False, True]
    assert list(cohort.endpoints["os"].dropped.values()) == [1, 2]
    assert endpoint(time=[0, 5], event=[1, 1]).known.all()


@pytest.mark.parametrize(
    ("settings", "columns", "message"),
    [
        ({"unit": "months"}, {"time": [400, 2100, 3900]}, "325 years"),
        ({}, {"time": np.linspace(0.1, 12, 60)}, "more than 12 days"),
        ({"time": "OS_MONTHS"}, {"OS_MONTHS": [40, 50, 60]}, "unit: months"),
        ({}, {"time": ["2010-01-02"] * 3}, "start: COLUMN"),
        ({}, {"time": ["12", "about 9", "3"]}, "row 2, column time: 'about 9'"),
        ({}, {"time": ["358", "1.355", "721"]}, "decimals or thousands"),
        ({}, {"time": ["358", "1,355", "721"]}, "decimals or thousands"),
    ],
)
def test_times_that_cannot_be_right(settings, columns, message):
    with pytest.raises(InputError, match=message):
        endpoint(settings, event=1, **columns)


@pytest.mark.parametrize(
    ("first", "unit", "message"),
    [
        (2003, "days", "calendar years"),
        (2003.5, "years", "calendar years"),
        (14_600, "days", "dates as numbers"),
        (40_200, "days", "dates as numbers"),
    ],
)
def test_points_in_time_need_a_start(first, unit, message):
    columns = {"time": first + np.arange(1, 13), "dx": first, "event": [1, 0] * 6}
    with pytest.raises(InputError, match=f"{message}(.|\n)*start: COLUMN"):
        endpoint({"unit": unit}, **columns)
    read = endpoint({"unit": unit, "start": "dx"}, **columns)
    assert read.time[-1] == (12 if unit == "years" else 12 / 365.25)


def test_a_study_that_ends_at_about_2000_days_holds_no_calendar_years():
    time = [*range(300, 2000, 300), *range(1950, 2010)]
    assert endpoint(time=time, event=[1] * 6 + [0] * 60).known.all()


DATES = {"start": "dx", "unit": None}


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("2010-02-01", "2010-03-15"),
        ("01/02/2010", "15/03/2010"),
        ("2/1/10", "3/15/10"),
        ("1.2.2010", "15.3.2010"),
        ("01-Feb-2010", "March 15th, 2010"),
        ("20100201", "2010-03-15T08:00:00"),
        (pd.Timestamp("2010-02-01"), pd.Timestamp("2010-03-15")),
    ],
)
def test_dates_give_their_difference(start, end):
    read = endpoint(DATES, dx=[start, start], time=[end, None], event=[1, 0])
    assert read.time[0] == 42 / 365.25
    assert read.known.tolist() == [True, False]


def test_day_and_month_are_not_guessed():
    columns = {"dx": ["01/02/2010"] * 2, "time": ["01/03/2010"] * 2, "event": [1, 0]}
    with pytest.raises(InputError, match="date_order"):
        endpoint(DATES, **columns)
    assert endpoint(DATES | {"date_order": "dmy"}, **columns).time[0] == 28 / 365.25
    assert endpoint(DATES | {"date_order": "mdy"}, **columns).time[0] == 1 / 365.25
    with pytest.raises(InputError, match="not a date like the others"):
        endpoint(DATES, dx=["13/02/2010"] * 2, time=["02/13/2011"] * 2, event=[1, 0])


@pytest.mark.parametrize("start", ["12/31/2009", "31/12/2009"])
def test_the_bad_date_is_named_under_either_order(start):
    with pytest.raises(InputError, match="'soon' is not a date like the others"):
        endpoint(DATES, dx=[start] * 2, time=["2010-06-01", "soon"], event=[1, 0])


def test_a_code_for_missing_is_no_time():
    columns = {"time": [999, *range(5, 100, 5)], "event": [0, 1] * 10}
    with pytest.raises(InputError, match="stand for a missing one"):
        endpoint({"unit": "months"}, **columns)
