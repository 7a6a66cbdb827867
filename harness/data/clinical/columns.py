"""What a clinical column's name and values say: a time or an event, and of which endpoint."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from harness.data.tables.values import (
    folded,
    looks_like_date,
    looks_numeric,
    says_missing,
    to_numbers,
    value_key,
)
from harness.errors import InputError

# The first that fits wins, so "death from disease" is not taken for any death.
_ENDPOINTS = {
    "dss": r"dss|b?css|(disease|(breast )?cancer|cause) specific( death)?|dod"
    r"|(death|dead|died) (from|of) (disease|cancer)",
    "dmfs": r"dmfs|drfs|mfs|tdm|distant( (metastasis|relapse|recurrence))?|metastasis(?= free)"
    r"|(?<=to )metastasis",
    "bcr": r"bcr|biochemical( (recurrence|relapse))?",
    "pfi": r"pfi|progression free interval",
    "dfi": r"dfi|disease free interval",
    "efs": r"efs|event free",
    "dfs": r"dfs|disease free|dsfree",
    "pfs": r"pfs|ttp|progress(ion|ed)",
    "rfs": r"rfs|ttr|relapsed?|recur(r|red|rence)?",
    "os": r"os|overall|vital|death|dead|died|deceased|alive|living|mortality|surv(ival|ived)?",
}
_SHORT = "|".join(_ENDPOINTS)
UNIT_WORDS = {
    "days": r"days?",
    "months": r"months?|mos?|mons?|mths?",
    "years": r"years?|yrs?",
    "weeks": r"weeks?|wks?",
}
_UNIT_LETTERS = {"days": "d", "months": "m", "years": "y"}
# As in 5 years and five year, but the 2 of PFS2 counts nothing.
_LANDMARK = r"(\d(?<![a-z][12])|\b(one|two|three|five|ten)) ?(d|m|y|w)\w*"
_LAST_CONTACT = r"follow ?up|fup?|last contact|last seen|last visit|last known alive"
_TIME = "|".join(
    [*UNIT_WORDS.values(), _LAST_CONTACT, "d|m|y|time|t|duration|length|date|surv(ival)?|ttp|ttr"]
)
_EVENT = r"events?|e|status|stat|state|bin|binary|ind|indicator|flag|outcome|cens\w*|cnsr|code"
_FILLER = (
    r"to|of|in|or|at|is|the|last|free|interval|total|patient|any|cdr|demographic|diagnoses|ch1"
)
_ORIGIN = r"(from|since|after|post) (diagnosis|surgery|resection)"
_START = r"diagnos|\bdx\b|surgery|operation|resection|enrol|randomi|entry|start|baseline|inclusion"
_CODE = r"(?<![\w.])\d(?![\w.])"
_LEGEND = re.compile(rf"[(\[][^)\]]*{_CODE}.*|({_CODE} ?[=:]|[a-z]+ ?= ?\d).*")


@dataclass(frozen=True, eq=False)
class Column:
    """A clinical column of text, as a candidate for an endpoint."""

    entries: pd.Series

    @property
    def name(self) -> str:
        return str(self.entries.name)

    @cached_property
    def words(self) -> str:
        """The name in lower-case words, without a legend such as (1 = dead)."""
        return words_of(self.name)

    @cached_property
    def keys(self) -> list[str]:
        """Each entry in one spelling, or "" where it is missing."""
        spelled = {
            text: "" if says_missing(text) or text in ("-", "ND", "nd") else value_key(text)
            for text in set(self.entries.tolist())
        }
        return [spelled[text] for text in self.entries.tolist()]

    @cached_property
    def values(self) -> frozenset[str]:
        """The different things that its entries say."""
        return frozenset(self.keys) - {""}

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """The column as numbers, or None if it holds dates or words."""
        try:
            return to_numbers(self.entries)
        except InputError:
            return None

    @property
    def has_time(self) -> np.ndarray:
        """For each row, whether it has a date or a positive number."""
        return np.array(self.keys) != "" if self.numbers is None else self.numbers > 0

    def as_written(self, values: Collection[str]) -> list[str]:
        """Spell some of its values as the table does."""
        return [self.entries.iloc[self.keys.index(value)] for value in sorted(values)]

    def says(self, pattern: str) -> bool:
        """Say whether the name has one of these words."""
        return re.search(rf"\b({pattern})\b", self.words) is not None

    @cached_property
    def endpoint(self) -> str:
        """The endpoint that its name speaks of, or "" for a name such as time or status."""
        return _endpoint_in(self.words)

    @property
    def event_of(self) -> str:
        """The endpoint that its name speaks of or, failing that, values such as Dead do."""
        text = " ".join(self.values)
        death = re.search(r"\b(dead|death|died|deceased|expired)\b", text)
        relapse = re.search("relapse|recur", text)
        if bool(death) == bool(relapse) or re.search("disease|cancer|tumou?r|progress", text):
            return self.endpoint
        return self.endpoint or ("os" if death else "rfs")

    @property
    def stated_units(self) -> list[str]:
        """The units that its name states; os_5_years and five_year_survival state none."""
        words = re.sub(_LANDMARK, "", self.words)
        return [
            unit for unit, own in UNIT_WORDS.items() if re.search(rf"({unit}|\b({own}))\b", words)
        ]

    @property
    def unit(self) -> str | None:
        """The one unit that its name states, or else suggests by a letter, as time_d does."""
        words = re.sub(_LANDMARK, "", self.words).split()
        named = self.stated_units or [unit for unit, own in _UNIT_LETTERS.items() if own in words]
        return named[0] if len(named) == 1 else None

    @property
    def is_explicit(self) -> bool:
        """OS.time is meant as an endpoint; days_to_death is its raw material."""
        return self.says(f"{_SHORT}|overall")

    @property
    def is_last_contact(self) -> bool:
        return self.says(_LAST_CONTACT) and not self.is_explicit

    @property
    def holds_numbers(self) -> bool:
        return len(self.values) > 2 and _mostly(map(looks_numeric, self.values))

    @property
    def holds_dates(self) -> bool:
        return bool(self.values) and _mostly(map(looks_like_date, sorted(self.values)[:30]))

    @property
    def holds_states(self) -> bool:
        """Whether it has few values and, if they are numbers, small whole ones."""
        numbers = [value for value in self.values if looks_numeric(value)]
        return 0 < len(self.values) <= 5 and set(numbers) <= {"-1", "0", "1", "2", "3", "4", "9"}

    @property
    def may_hold_times(self) -> bool:
        return self.holds_dates or (self.holds_numbers and not self.holds_states)

    @property
    def is_day_of_event(self) -> bool:
        """Whether it is named as days_to_death is, for the event alone."""
        is_of_all = self.is_explicit or self.says(f"{_LAST_CONTACT}|surv.*|free|alive|living")
        is_dated = self.says("^year of death$") and self.holds_numbers
        return is_dated or (bool(self.endpoint) and not is_of_all and self.is_time)

    @property
    def is_time(self) -> bool:
        """Every word must fit: days_to_birth and year_of_diagnosis are no follow-up."""
        if not self._has_only(_TIME, "event", _ORIGIN) or self.holds_states:
            return False
        if self.words in ("date", "day", "month", "year", "t", "d", "m", "y", "length"):
            return False
        if self.holds_dates:
            return bool(self.endpoint) or self.is_last_contact
        is_named = self.says(_TIME) or self.is_explicit or self.says("free")
        return is_named and self.holds_numbers and not self.says("years? of")

    @property
    def is_event(self) -> bool:
        is_named = self.says(_EVENT) or bool(self.endpoint)
        return (
            is_named
            and self.words not in ("e", "code", "state", "bin", "flag")
            and self._has_only(_EVENT, _LAST_CONTACT)
            and self.holds_states
        )

    @property
    def is_start(self) -> bool:
        return re.search(_START, self.words) is not None and self.holds_dates

    @property
    def hints_at_time(self) -> bool:
        """Whether it may be a time, under a name that is not wholly understood."""
        return (self.says(_TIME) or bool(self.endpoint)) and not self.says("age|birth")

    @property
    def hints_at_event(self) -> bool:
        return self.says(_EVENT) or bool(self.endpoint)

    def _has_only(self, *patterns: str) -> bool:
        known = "|".join([*patterns, *_ENDPOINTS.values(), _FILLER])
        own = _ENDPOINTS.get(self.endpoint, "$^")
        rest = re.sub(rf"\b({own})\b", "", self.words)
        return not re.sub(rf"\b({known})\b", "", rest).strip()


def endpoint_named(name: str) -> str:
    """Give the usual name of an endpoint: ``os`` for ``overall_survival``."""
    return _endpoint_in(words_of(name)) or name


def _endpoint_in(words: str) -> str:
    return next((name for name, own in _ENDPOINTS.items() if re.search(rf"\b({own})\b", words)), "")


def words_of(name: str) -> str:
    """Spell ``OS.time``, ``osTime`` and ``ostime`` as ``os time``."""
    text = folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]))
    text = re.sub(r"[\W_]+", " ", _LEGEND.sub("", text) or text)
    joined = (
        rf"\b({_SHORT}|fu|surv|survival|vital)(time|stat|status|event|days|months|years|cens)\b"
    )
    return re.sub(joined, r"\1 \2", text).strip()


def _mostly(verdicts: Iterable[bool]) -> bool:
    counted = list(verdicts)
    return sum(counted) >= 0.8 * len(counted)
