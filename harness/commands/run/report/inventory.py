"""Tables of what went into a sweep: its cohorts and its signatures."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pandas as pd

from harness import wording
from harness.commands.run.report.view import Sweep


def cohort_table(sweep: Sweep) -> pd.DataFrame:
    competing = sweep.with_competing_risks(sweep.cohorts)
    rows = [
        {
            "Cohort": id_,
            "Cancer": cohort["cancer"],
            "Endpoint": cohort.get("endpoint"),
            "Patients": cohort["n"],
            "Events": cohort["events"],
            **({"Competing events": str(cohort.get("competing_events", "–"))} if competing else {}),
            "Median years": wording.number(cohort.get("median_follow_up_years"), 1),
            "Longest years": wording.number(cohort.get("longest_follow_up_years"), 1),
            "Genes": cohort.get("genes", 0),
            "Covariates": ", ".join(cohort.get("covariates", ())) or None,
            "Left out": cohort.get("reason") or _left_out(cohort),
        }
        for id_, cohort in sweep.run["cohorts"].items()
    ]
    return pd.DataFrame(rows)


def source_table(sweep: Sweep) -> pd.DataFrame:
    rows = [
        {
            "Cohort": id_,
            "Title": cohort.get("title"),
            "Accession": cohort.get("accession"),
            "Shares patients with": ", ".join(cohort["shares_patients_with"]) or None,
            "Changed on loading": _changed(cohort),
        }
        for id_, cohort in sweep.run["cohorts"].items()
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def _left_out(cohort: Mapping[str, Any]) -> str | None:
    """The first release did not tell lost patients from the other changes."""
    if "patients_lost" not in cohort:
        return None
    return _counts(cohort["patients_lost"]) or "nobody"


def _changed(cohort: Mapping[str, Any]) -> str:
    lost = cohort.get("patients_lost", {})
    others = {why: n for why, n in cohort.get("dropped", {}).items() if why not in lost}
    return _counts(others) or "nothing"


def _counts(by_cause: Mapping[str, int]) -> str:
    return "; ".join(f"{why}: {n:,}" for why, n in by_cause.items())


def signature_table(sweep: Sweep) -> pd.DataFrame:
    """List all but those that only ran as another cancer's, unless the run has no others."""
    shown = sweep.row_names(*sweep.pools) or sweep.signatures
    signatures = {id_: sweep.run["signatures"][id_] for id_ in shown}
    rows = [
        {
            "Signature": sweep.names[id_],
            "Id": id_,
            "Title": keys.get("title"),
            "Cancer": keys.get("cancer"),
            "Trained on": trained_on(keys),
            "Source": _source(keys.get("source", {})),
        }
        for id_, keys in signatures.items()
    ]
    return pd.DataFrame(rows).dropna(axis="columns", how="all")


def trained_on(keys: Mapping[str, Any]) -> str:
    stated = keys.get("trained_on")
    names = [*filter(None, [keys.get("fit_on")]), *(["unknown"] if stated is None else stated)]
    return ", ".join(dict.fromkeys(names)) or "no cohort"


def _source(source: Mapping[str, str]) -> str | None:
    paper = ("citation",) if source.get("citation") else ("author", "journal", "year")
    parts = dict.fromkeys(paper, "") | {"doi": "doi:", "pmid": "PMID ", "pmcid": ""}
    found = (f"{lead}{source[key]}" for key, lead in parts.items() if source.get(key))
    return ", ".join(found) or None
