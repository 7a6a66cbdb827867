"""Which values of a status column are events, and whether that is certain."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from harness.catalog.cohort import EndpointKeys, outcome_of
from harness.data.clinical.columns import Column, endpoint_named
from harness.data.clinical.conditions import commonest
from harness.data.doubts import Answer
from harness.data.tables.values import folded, value_key
from harness.errors import some_of
from harness.wording import count

YES = ("1", "yes", "y", "true", "t", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
_NO = ("0", "no", "n", "false", "f", "falsch", "faux", "falso", "onwaar")
_BARE = frozenset((*YES, *_NO))
_EVENT = (
    "dead", "death", "died", "deceased", "expired", "event", "relapse", "relapsed", "recurrence",
    "recurred", "recurrent", "progression", "progressed", "recurred/progressed", "metastasis",
)  # fmt: skip
_CENSORED = (
    "alive", "living", "live", "survived", "censored", "censor", "no event", "no relapse",
    "no recurrence", "norecurrence", "not recurred", "no progression", "no metastasis",
    "disease free", "diseasefree", "relapse free", "recurrence free", "progression free",
    "progressionfree", "lost to follow up",
)  # fmt: skip
_WORDS = dict.fromkeys((*YES, *_EVENT), 1.0) | dict.fromkeys((*_NO, *_CENSORED), 0.0)
_RELAPSE = re.compile(r"(1\W+)?(relaps|recur|progress|metasta)[a-z/]*\)?")
_OF_THE_LIVING = re.compile(
    r"cens|cnsr|alive|living|\blives?\b|surviv(ed|or|ing)|^surv(ival)?$|^not? "
)
_DEATH = re.compile(r"(?<!not )(?<!no )(?<!or )\b(dead|death|died|deceased)\b")
_CODED = re.compile(r"([01]) ?[:=(] ?(.+?)\)?")
_UNKNOWN_CODE = re.compile(r"9+|-\d+")
_MOST_ANSWERS = 12
_MOST_CAUSES = 4

Unclear = tuple[str, list[Answer]]
"""Why a column's meaning is not certain, and the ways to settle it."""


def events_of(column: Column, keys: EndpointKeys | None = None) -> np.ndarray:
    """Give 1 for an event, 0 for none and NaN if unknown, by the keys or else by plain words."""
    meanings: dict[str, float | None] = {}
    for value in column.values:
        if keys and is_listed(value, keys.competing_values):
            meanings[value] = 0
        elif not keys or not keys.event_values:
            meanings[value] = _plain_meaning(value)
        elif is_listed(value, keys.event_values):
            meanings[value] = 1
        elif is_listed(value, keys.censored_values) or not keys.censored_values:
            meanings[value] = 0
    return np.array([meanings.get(value) for value in column.keys], dtype=float)


def competing_events_of(column: Column, keys: EndpointKeys) -> np.ndarray:
    """Mark the rows that hold one of the ``competing_values``."""
    listed = [value for value in column.values if is_listed(value, keys.competing_values)]
    return np.isin(column.keys, listed)


def plain_events(column: Column) -> np.ndarray | None:
    """Give the events of a column that needs no ``event_values``, or else None."""
    return None if _unclear_words(column, "") else events_of(column)


def mentions_death(column: Column) -> bool:
    """Say whether some of a column's values are deaths, of whatever cause."""
    return any(map(_DEATH.search, column.values))


def stated_events(column: Column, kind: str) -> np.ndarray | None:
    """Give what a second status column says of an endpoint, as far as it is understood."""
    if column.values.isdisjoint(_BARE):
        meanings = {value: _meaning_for(value, outcome_of(kind)) for value in column.values}
        if kind == "os":
            meanings |= dict.fromkeys(filter(_DEATH.search, column.values), 1)
        return np.array([meanings.get(value) for value in column.keys], dtype=float)
    if legend := values_by_legend(column):
        return events_of(column, EndpointKeys(event_values=legend))
    if column.words in ("alive", "is alive", "living"):
        return 1 - events_of(column)
    return plain_events(column)


def is_listed(value: str, listed: Sequence[str]) -> bool:
    """Say whether a list names a value. Either half names cBioPortal's ``1:DECEASED``."""
    spellings = {value, *(part.strip() for part in value.split(":", 1))}
    return not spellings.isdisjoint(map(value_key, listed))


def values_by_legend(column: Column) -> list[str]:
    """Give the event's codes by a name such as ``status (0 = dead, 1 = alive)``, if it is clear."""
    name = folded(column.name).replace("_", " ")
    legend = re.findall(r"\b(\d) ?[-=:,]? ?([a-z]+(?: [a-z]+)?)", name)
    if re.search(r"[a-z] ?[=:] ?\d", name) and not re.search(r"\d ?[=:] ?[a-z]", name):
        legend = [(code, word) for word, code in re.findall(r"((?:no )?[a-z]+) ?[=:] ?(\d)", name)]
    meanings = {}
    for code, words in legend:
        word = words if words in _WORDS else words.split()[0]
        if word in _WORDS and not (word in _BARE and _may_be_reversed(column)):
            meanings[code] = _WORDS[word]
    unnamed = column.values - meanings.keys()
    if len(column.values) == 2 and len(unnamed) == 1:
        [named], [other] = column.values - unnamed, unnamed
        meanings[other] = 1 - meanings[named]
    elif unnamed:
        return []
    return sorted(code for code in column.values if meanings[code] == 1)


def unclear_meaning(
    column: Column, keys: EndpointKeys, endpoint: str, times: np.ndarray | None
) -> Unclear | None:
    """Say why the column can't be read as this endpoint's events, or give None if it can."""
    kind = endpoint_named(endpoint)
    outcome = outcome_of(kind)
    if keys.event_values:
        return _unlisted_values(column, keys, kind)
    if keys.competing_values:
        column = Column(column.entries.mask(competing_events_of(column, keys), ""))
    cause = _unclear_words(column, outcome)
    if not cause and times is not None and _events_outlast(column, times):
        cause = "those marked 1 or yes were followed for longer, as the censored usually are"
    if not cause:
        return None
    cause += f"; the column holds {commonest(column.entries)}"
    return f"it is not certain which value is the event: {cause}", _answers(column, times, outcome)


def _plain_meaning(value: str) -> float | None:
    """For cBioPortal's ``1:DECEASED``, give the code, unless the word contradicts it."""
    if coded := _CODED.fullmatch(value):
        return float(coded[1]) if _plain_meaning(coded[2]) in (None, float(coded[1])) else None
    return _WORDS.get(re.sub(r"(?<=\w)[_-]", " ", value))


def _meaning_for(value: str, outcome: str) -> float | None:
    """A patient who relapsed has not died of that."""
    return 0 if outcome == "death" and _RELAPSE.fullmatch(value) else _plain_meaning(value)


def _unclear_words(column: Column, outcome: str) -> str | None:
    for position, value in enumerate(column.keys):
        if not value:
            continue
        if _plain_meaning(value) is None:
            fault = "is neither plainly an event nor plainly none"
        elif _plain_meaning(value) != _meaning_for(value, outcome):
            fault = "is no death, and the endpoint counts deaths"
        else:
            continue
        index = column.entries.index
        return f"{column.entries.iloc[position]!r} ({index.name} {index[position]}) {fault}"
    deaths = {_plain_meaning(value) for value in column.values if _DEATH.search(value)}
    if outcome == "death" and deaths == {0}:
        return "only the value coded 0 speaks of death"
    if column.values.isdisjoint(_BARE):
        return None
    if outcome == "death" and outcome_of(column.endpoint) == "recurrence":
        return "its name speaks of relapse, and the endpoint counts deaths"
    legend = values_by_legend(column)
    has_legend = legend or re.search(r"\b0 ?[=:]|[=:] ?0\b|\b1 ?[=:] ?[a-z]", folded(column.name))
    if legend != ["1"] and len(column.values) > 1 and (has_legend or _may_be_reversed(column)):
        return "under this name, 1 or yes may mean that there was no event"
    return None


def _may_be_reversed(column: Column) -> bool:
    if _OF_THE_LIVING.search(column.words):
        return True
    # OS of 1 is a death by convention, but OS of yes may say that the patient survived.
    is_of_survival = column.says("surv(ival)?|vital|os|dss|[dperm]+fs")
    if is_of_survival and not column.says("events?") and column.values <= {"yes", "no", "y", "n"}:
        return True
    return column.says("free") and not column.says("events?(?! free)|surv(ival)?")


def _events_outlast(column: Column, times: np.ndarray) -> bool:
    """Say whether the event is the later in too many of the pairs of an event and a censoring.

    Under a name that speaks of an event, that is over three quarters and beyond chance, by the
    standard error of Mann and Whitney's statistic. Any other name may mean "alive" in some
    language, so there one standard error over a half is enough.
    """
    events = events_of(column)
    ended, censored = (np.sort(times[(events == code) & (times > 0)]) for code in (1, 0))
    m, n = len(ended), len(censored)
    if not column.values <= _BARE or min(m, n) < 5 or values_by_legend(column):
        return False
    share = np.searchsorted(censored, ended).mean() / n
    error = np.sqrt((m + n + 1) / (12 * m * n))
    if column.is_event or column.says("events?|stat(us)?|dea(d|th)|died|delta"):
        return bool(min(m, n) >= 10 and share > max(0.75, 0.5 + 2.58 * error))
    return bool(share > 0.5 + error)


def _answers(column: Column, times: np.ndarray | None, outcome: str) -> list[Answer]:
    """Offer each value as the event, the likeliest first, with its patients' median time."""
    if len(column.values) > _MOST_ANSWERS:
        return [Answer({"event": "COLUMN"}, "the column that says who had the event")]
    codes = set(filter(_UNKNOWN_CODE.fullmatch, column.values))
    values = sorted(column.values - codes, reverse=True)
    words = [value for value in values if value not in _BARE and _meaning_for(value, outcome) == 1]
    likeliest = values_by_legend(column) or words
    choices = [[value] for value in values if [value] != likeliest]
    answers = []
    for events in filter(None, [likeliest, *choices]):
        keys = {"event_values": column.as_written(events)}
        if len(column.values) > 2:
            keys["censored_values"] = column.as_written(set(values) - set(events))
        rows = np.isin(column.keys, events)
        median = np.nan if times is None else pd.Series(times[rows]).dropna().median()
        time = "" if np.isnan(median) else f", median time {median:,.4g}"
        answers.append(Answer(keys, f"{count(rows.sum(), 'patient')}{time}"))
    return answers + _competing_answers(column, values)


def _competing_answers(column: Column, values: Collection[str]) -> list[Answer]:
    """Beside a plain censoring, offer each value as the event, and the rest as competing."""
    censored = {value for value in values if _plain_meaning(value) == 0}
    ends = sorted(set(values) - censored)
    if not censored or not 2 <= len(ends) <= _MOST_CAUSES:
        return []
    answers = []
    for event in ends:
        others = column.as_written(set(ends) - {event})
        keys = {"event_values": column.as_written([event]), "competing_values": others}
        answers.append(Answer(keys, f"competing risks: {some_of(others)} rules out the event"))
    return answers


def _unlisted_values(column: Column, keys: EndpointKeys, kind: str) -> Unclear | None:
    """A value on neither side is censored only if it plainly is, or if no other could be.

    Beside ``censored_values`` it is unknown, unless it is a plain word or, in os, a death.
    """
    outcome = outcome_of(kind)
    listed = (*keys.event_values, *keys.censored_values, *keys.competing_values)
    unlisted = {value for value in column.values if not is_listed(value, listed)}
    events = {value for value in unlisted - _BARE if _meaning_for(value, outcome) == 1}
    if len(column.values) == 2 and all(map(_CODED.fullmatch, column.values)):
        events = set()  # the keys say which of the two codes it is
    censored = {value for value in unlisted if _meaning_for(value, outcome) == 0}
    codes = set(filter(_UNKNOWN_CODE.fullmatch, unlisted))
    if keys.censored_values:
        events |= {value for value in unlisted if kind == "os" and _DEATH.search(value)}
        unclear = events | {value for value in censored - _BARE if _plain_meaning(value) == 0}
    else:
        unclear = events
        if len(unlisted) > 1 or (codes and len(column.values) > 2):
            unclear = unlisted - censored
    if not unclear:
        return None
    names = some_of(column.as_written(unclear))

    def answer(as_events: Collection[str], as_censored: Collection[str], meaning: str) -> Answer:
        lists = {
            "event_values": [*keys.event_values, *column.as_written(as_events)],
            "censored_values": [*keys.censored_values, *column.as_written(as_censored)],
        }
        return Answer({key: values for key, values in lists.items() if values}, meaning)

    answers = []
    if events:
        answers.append(answer(events, unlisted - events, "these are events too"))
    unknown = codes or unclear - events - censored
    if unknown and unlisted - unknown - events:
        left_out = f"patients with {some_of(column.as_written(unknown))} are left out"
        answers.append(answer(events, unlisted - unknown - events, left_out))
    answers.append(answer((), unlisted, f"patients with {names} are censored"))
    if (ends := unclear - censored - codes) and unlisted - ends:
        rivals = {"competing_values": [*keys.competing_values, *column.as_written(ends)]}
        answers.append(Answer(rivals, "competing risks: these rule out the event"))
    if not events and not codes and unlisted - unclear:
        answers.append(answer(unclear, unlisted - unclear, f"patients with {names} had the event"))
    cause = f"neither event_values nor censored_values lists {names}"
    return f"{cause}; the column holds {commonest(column.entries)}", answers
