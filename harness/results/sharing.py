"""A result as a page may show it. Pages are sent to others, so they name no patient."""

from __future__ import annotations

import re
import shlex
from dataclasses import replace
from typing import Any

import pandas as pd

from harness.results.record import Record
from harness.wording import listing

_ID_COLUMN = re.compile(r"(?i)(^|[\W_])(samples?|patients?|case|barcode|id|accession)[\W_]?(id)?$")
_MOST_LEVELS, _MOST_SAMPLES_OF_AN_ID = 20, 5
# In full, these reasons quote a cohort's data.
_GISTS = {"unreadable": "the cohort can't be read", "no_patients": "the settings leave no patient"}


def shareable(record: Record) -> Record:
    """Cut errors and reasons to their gist, and take a list of patients out of the command."""
    run = _gist_of_run(record.run)
    run["repeat"] = without_patients(run["repeat"], record)
    if "validation" in run:
        run["validation"] = _gist_of_run(record.run["validation"])
    tables = {name: _gist_of_table(table) for name, table in record.tables.items()}
    return replace(record, run=run, tables=tables)


def _gist_of_run(run: dict[str, Any]) -> dict[str, Any]:
    cohorts = {
        id_: keys | {"reason": gist} if (gist := _GISTS.get(keys.get("reason_code"))) else keys
        for id_, keys in run.get("cohorts", {}).items()
    }
    unread = listing(id_ for id_, keys in cohorts.items() if "hash" not in keys) or "an input"
    errors = [f"Not used: {unread}. The errors in run.json say why."] if run.get("errors") else []
    return run | {"cohorts": cohorts, "errors": errors}


def _gist_of_table(table: pd.DataFrame) -> pd.DataFrame:
    if "reason_code" in table and (quotes := table["reason_code"].isin(_GISTS)).any():
        return table.assign(reason=table["reason"].mask(quotes, table["reason_code"].map(_GISTS)))
    return table


def without_patients(command: str, record: Record) -> str:
    """Give a command line, but for the run's ``subset`` if that picks patients by id."""
    if not _lists_patients(record):
        return command
    hidden = "subset=<may list patients, so it is only in run.json>"
    return shlex.join(hidden if w.startswith("subset=") else w for w in shlex.split(command))


def subset_words(record: Record) -> str:
    """Write ``age >=60 and grade III or IV``; of a subset of ids, only the columns."""
    subset = record.run["settings"]["subset"]
    if _lists_patients(record):
        return listing(subset, 20)
    return " and ".join(f"{column} {' or '.join(wanted)}" for column, wanted in subset.items())


def _lists_patients(record: Record) -> bool:
    """Tell by a column's name, by the length, or because each value picks so few patients."""
    if not (subset := record.run["settings"].get("subset")):
        return False
    named = sum(value[:1] not in "<>≤≥" for values in subset.values() for value in values)
    if named > _MOST_LEVELS or any(map(_ID_COLUMN.search, subset)):
        return True
    sizes = [keys.get("n", 0) for keys in record.run.get("cohorts", {}).values()]
    if "distributions" in record.tables:  # score keeps everybody, and counts its subset only here
        sizes += list(record.rows("distributions").groupby(["signature", "cohort"]).patients.sum())
    return named > 0 and max(sizes, default=0) <= named * _MOST_SAMPLES_OF_AN_ID
