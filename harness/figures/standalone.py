"""What a figure or a page must say, and must not say, once it is sent to someone else."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from harness.figures.measuring import wrapped
from harness.figures.narrow import Spec
from harness.figures.style import display_names
from harness.results.record import Record
from harness.wording import count, listing

_WARNINGS = {"training": "was trained on", "suspected": "was probably trained on"}
# A folder's name may hold spaces, but then no punctuation, or it would run on into the sentence.
_FOLDER = r"(?:[^\s/\\,=\]'\"]+|[\w()-][\w() -]*[\w)])[/\\]+"
_FOLDERS = re.compile(rf"(?<![^\s=\[,'\"(])(?:~?/|[A-Za-z]:\\+|\\\\)(?:{_FOLDER})+")


def without_folders(text: str) -> str:
    """Cut each absolute path down to its last part: the rest tells of the sender's machine."""
    return _FOLDERS.sub("…/", text) if "/" in text or "\\" in text else text


def file_stem(name: str) -> str:
    """Make a name safe on any file system, whatever ids it holds."""
    return re.sub(r"[^\w.-]+", "_", name).strip("._-")[:80] or "figure"


def on_whom(record: Record, arguments: Mapping[str, Any]) -> list[str]:
    """Say which cohorts a figure is from, how large they are, and if they trained its signature.

    They are those that fit the figure's arguments ``cohort``, ``cancer`` and ``outcome``.
    """
    cohorts = {}
    for id_, keys in record.run["cohorts"].items():
        own = {"cohort": id_, "cancer": keys.get("cancer") or "unspecified"}
        own["outcome"] = keys.get("outcome")
        if keys.get("n") and all(arguments.get(name) in (None, own[name]) for name in own):
            cohorts[id_] = keys
    if not cohorts:
        return []
    (first, keys), *others = cohorts.items()
    if others:  # cohorts may share patients, so their sizes are not added up
        sizes = sorted(each["n"] for each in cohorts.values())
        lines = [
            f"From {len(cohorts)} cohorts of {sizes[0]:,} to {sizes[-1]:,} patients: "
            + listing(cohorts, 4)
        ]
    else:
        lines = [f"Cohort {first} has {count(keys['n'], 'patient')}"]
        if keys.get("events") is not None:
            lines[0] += f" and {count(keys['events'], 'event')} ({keys['endpoint'].upper()})"
    for id_, name in display_names(record).items():
        if arguments.get("signature") not in (None, id_):
            continue
        for status, words in _WARNINGS.items():
            if seen := [c for c, keys in cohorts.items() if _overlap(keys, id_) == status]:
                lines.append(f"{name} {words} {listing(seen)}: that is no validation")
    return lines


def _overlap(cohort: Mapping[str, Any], signature: str) -> str | None:
    overlap = cohort.get("overlap")
    return overlap.get(signature) if isinstance(overlap, dict) else overlap


def heading(spec: Spec) -> list[str]:
    """List a figure's title, its smaller lines, and whom it is about."""
    title = spec.get("title") or {}
    parts = [title] if isinstance(title, str) else [title.get("text"), title.get("subtitle")]
    parts.append(spec.get("usermeta", {}).get("about"))
    return [line for part in parts for line in (part if isinstance(part, list) else [part]) if line]


def with_heading(spec: Spec, width: float) -> Spec:
    """Put the whole heading in a figure's title, in lines of this width."""
    if not (lines := heading(spec)):
        return spec
    below = [part for line in lines[1:] for part in wrapped(line, width - 20)]
    title = {"text": wrapped(lines[0], (width - 20) / 1.17), "subtitle": below}
    return spec | {"title": title, "usermeta": spec.get("usermeta", {}) | {"about": []}}


def caption(spec: Spec) -> str:
    """Write a caption to paste under a figure. ``figure.js`` has the same function."""
    meta = spec.get("usermeta", {})
    parts = filter(None, [*heading(spec), meta.get("reading"), meta.get("caption")])
    return " ".join(f"{part.rstrip('. ')}." for part in parts)


def data_of(spec: Spec) -> pd.DataFrame:
    """Give the rows that a figure draws: a layout's own columns, or else all of its tables."""
    tables = [pd.DataFrame(rows) for rows in spec.get("datasets", {}).values()]
    rows = pd.concat([pd.DataFrame(), *tables], ignore_index=True)
    if columns := spec.get("usermeta", {}).get("columns"):
        headings = {field: name for field, name in columns if name and field in rows}
        rows = rows[list(headings)].dropna(subset=next(iter(headings))).rename(columns=headings)
    rows = rows.dropna(how="all")
    for name in rows.select_dtypes([object, "string"]):
        rows[name] = rows[name].map(_as_field, na_action="ignore")
    return rows


def _as_field(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
