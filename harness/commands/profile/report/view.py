"""A profile's tables, for all its cohorts or for one."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import pandas as pd

from harness.commands.profile.clinical.variables import COVARIATES, NOMOGRAM, RISK_GROUP
from harness.evaluation.overlap import SUSPECTED, TRAINING
from harness.evaluation.pools import Pool, find_pools
from harness.figures.registry import Arguments, Figures, NothingToDraw, choose
from harness.figures.standalone import on_whom
from harness.figures.style import display_names
from harness.results.record import Record
from harness.results.table import has_code
from harness.wording import count

Name = str | None
SCORE_UNITS = {"sd": "per SD", "raw": "per unit", "group": "high vs low"}
_MARKS = {TRAINING: " (training)", SUSPECTED: " (probably training)"}
_UNITS = {"SD": ", per SD", "unit": ", per unit"}
# A file name would lose these, and with them what tells two levels apart.
_SIGNS = str.maketrans({"<": "below", "≤": "up_to", ">": "above", "≥": "from", "+": "plus"})


class ProfileView:
    """The whole profile or, with ``cohort``, that cohort's part of it."""

    def __init__(self, record: Record, cohort: str | None = None) -> None:
        self.record, self.cohort = record, cohort
        self.run, self.settings = record.run, record.run["settings"]
        self.signature: str = self.run["signature"]
        self.described: dict[str, Any] = self.run["cohorts"].get(cohort, {})
        self.is_training: bool = self.described.get("overlap") == TRAINING
        self.has_competing_risks = "competing_events" in self.described
        self.name = f"{cohort}{_MARKS.get(self.described.get('overlap', ''), '')}"
        self._tuples: dict[str, list[Any]] = {}

    @property
    def signature_name(self) -> str:
        return display_names(self.record)[self.signature]

    @property
    def subject(self) -> str:
        """The line of a title that says whose score it is, and in which cohort."""
        return f"{self.signature_name} in {self.name}" if self.cohort else self.signature_name

    @property
    def sizes(self) -> str:
        n, events, endpoint = (self.described[key] for key in ("n", "events", "endpoint"))
        return f"{count(n, 'patient')}, {count(events, f'{endpoint.upper()} event')}"

    @cached_property
    def cohorts(self) -> list[ProfileView]:
        """Those that could be profiled."""
        ids = [id_ for id_, each in self.run["cohorts"].items() if "reason" not in each]
        return [ProfileView(self.record, id_) for id_ in ids]

    @property
    def pools(self) -> list[Pool]:
        return find_pools({view.cohort or "": view.described for view in self.cohorts})

    def of(self, cohort: str | None) -> ProfileView:
        """Give one cohort's part; by default the first's."""
        views = {each.cohort: each for each in self.cohorts}
        return views[choose("cohort", cohort, list(views))]

    def rows(self, table: str, **equal: Any) -> pd.DataFrame:
        """Give its rows of a table that have these values."""
        return self.record.rows(table, cohort=self.cohort, **equal)

    def tuples(self, table: str, **equal: Any) -> list[Any]:
        """Give the same rows as named tuples. A folder of the first release lacks ``pooled``."""
        if table not in self._tuples:
            is_there = table in self.record.tables
            self._tuples[table] = list(self.rows(table).itertuples()) if is_there else []
        rows = self._tuples[table]
        for name, value in equal.items():
            rows = [row for row in rows if value is None or getattr(row, name) == value]
        return rows

    def row(self, table: str, **equal: Any) -> Any:
        """Give the first of those rows, or None."""
        return next(iter(self.tuples(table, **equal)), None)

    def chosen(self, table: str, column: str, value: Any) -> pd.DataFrame:
        """Give the rows for a figure's argument, which must be among a column's values."""
        known = drawable(self.rows(table))[column].unique().tolist()
        return self.rows(table, **{column: choose(column, value, known)})

    @cached_property
    def curves(self) -> dict[str, dict[Any, pd.DataFrame]]:
        """The steps of each Kaplan-Meier figure, by its panel and then its variable and level."""
        panels: dict[str, dict[Any, pd.DataFrame]] = {}
        figures = self.rows("curves").fillna({"level": ""})
        for key, steps in figures.groupby(["panel", "variable", "level"], sort=False):
            panels.setdefault(key[0], {})[key[1:]] = steps
        return panels

    @property
    def basis(self) -> str | None:
        """Whether the nomogram's figures in this cohort are apparent, validated or overlapping."""
        return next(iter(self.rows("performance")["basis"]), None)

    @property
    def auc_estimator(self) -> str | None:
        """The line in a title that says that the AUC is not estimated in the usual way."""
        return "Kaplan-Meier estimator" if self.settings["auc_method"] == "km" else None


def _file_stem(name: str, arguments: Arguments) -> str:
    words = [f"{value:g}y" if key == "horizon" else value for key, value in arguments.items()]
    return "-".join([*words[:1], name, *words[1:]]).translate(_SIGNS)


def about(profile: ProfileView, arguments: Arguments) -> list[str]:
    """Say on whom a figure is. The other signatures of the run are only covariates."""
    return on_whom(profile.record, {**arguments, "signature": profile.signature})


FIGURES = Figures(ProfileView, uses_altair=True, file_stem=_file_stem, about=about)
figure = FIGURES.figure


def each_cohort(profile: ProfileView) -> list[Arguments]:
    """List the arguments of a figure that each cohort has once."""
    return [{"cohort": view.cohort} for view in profile.cohorts]


def each_value(table: str, column: str) -> Callable[[ProfileView], list[Arguments]]:
    """List the arguments of a figure that a cohort has for each value of a table's column."""
    return lambda profile: [
        {"cohort": view.cohort, column: value}
        for view in profile.cohorts
        for value in view.rows(table)[column].unique().tolist()
    ]


def lacking() -> NothingToDraw:
    """Make the error for a figure whose analysis gave nothing."""
    return NothingToDraw("this profile lacks its numbers", fix="result.left_out says why")


def drawable(rows: pd.DataFrame) -> pd.DataFrame:
    """Give back the rows of a figure, if there are any."""
    if rows.empty:
        raise lacking()
    return rows


def in_model(cox: pd.DataFrame) -> pd.DataFrame:
    """Drop the rows of ``cox.csv`` for the variables that forward selection passed over."""
    return cox[~has_code(cox["reason_code"], "not_selected")]


def significant(values: pd.Series) -> list[float]:
    """Keep six digits of numbers on any scale. They place a mark, and keep the page small."""
    return [float(f"{value:.6g}") for value in values.tolist()]


def text(value: Any) -> str:
    """Give a text field's value, or "" where it is empty."""
    return value if isinstance(value, str) else ""


def fitted_on(n: int, events: int) -> str:
    """Give the line of a title that says how many patients a model has."""
    return f"Fitted on {count(n, 'patient')} with {count(events, 'event')}"


def term_label(row: Any) -> str:
    """Name a row of ``cox.csv``: ``age, per unit`` or ``stage: II vs I``."""
    if text(row.level):
        return f"{row.term} vs {row.reference}"
    return row.term + _UNITS.get(row.unit, "")


def model_label(model: str) -> str:
    """Name a model of ``performance.csv``."""
    named = {NOMOGRAM: "nomogram", COVARIATES: "all covariates", "null": "no predictor"}
    named |= {"treat all": "treat all", RISK_GROUP: "risk group alone"}
    return named.get(model, f"{model} alone")
