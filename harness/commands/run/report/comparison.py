"""One signature among all its rivals: a panel for each cohort, and one for the pool."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from harness import wording
from harness.commands.run.report.view import PARTIAL, Sweep, with_marks
from harness.evaluation.metrics.base import Metric
from harness.evaluation.pools import Pool
from harness.evaluation.roles import YARDSTICK
from harness.figures.figure import Figure
from harness.figures.measuring import shortened, text_width, wrapped
from harness.figures.registry import NothingToDraw
from harness.figures.style import style
from harness.wording import ALPHA

_POOLED = "Pooled "  # no cohort's id ends in a space
_BETTER, _ALIKE, _WORSE = "Significantly better", "Not shown to differ", "Significantly worse"
_LEAST_PANEL, _SMALL_TYPE = 48, 10 / 11


def among_rivals(sweep: Sweep, pool: Pool, rows: pd.DataFrame, metric: Metric) -> Figure:
    """Draw some signatures' `rival_rows`."""
    focus, signatures = sweep.focus(pool), rows.drop_duplicates("signature")
    if focus is None or len(signatures) < 2 or not rows["highlight"].any():
        raise NothingToDraw("no two signatures were compared there")
    if not sweep.reference and not any(row.rank > 0 for row in sweep.board(pool)):
        raise NothingToDraw("no signature is ranked there", fix="name one with reference=")
    panels = _panels(sweep, rows.drop_duplicates("column"))
    name = shortened(sweep.names[focus])
    limits = rows[["low", "estimate", "high"]].to_numpy(float)
    low, high = np.nanmin(limits, initial=0.45), np.nanmax(limits, initial=0.75)
    step = round(_SMALL_TYPE * text_width(line for each in panels for line in each["lines"])) + 4
    around = round(_SMALL_TYPE * text_width(rows["label"])) + 62
    values = {
        "rows": rows,
        "signatures": len(signatures),
        "panels": panels,
        "columns": [panel["column"] for panel in panels],
        "least": f"{low - 0.02:.3f}",
        "most": f"{max(high, 0.82 if high - low > 0.45 else 0) + 0.02:.3f}",  # for two ticks
        "kinds": [name, _BETTER, _ALIKE, _WORSE],
        "x_title": f"{sweep.titles[metric.name]} (95% CI)",
        "heading": ["Pooled", "value"] if len(panels) > 1 else "",
        "narrow_around": around,
        "column_width": (step := max(step, _LEAST_PANEL)),
    }
    narrowest = max(around + step * len(panels), around + 400 + text_width([name]))
    width = max(narrowest, min(around + 190 * len(panels), 1000))
    drawn = replace(pool, cohorts=rows["cohort"].dropna().unique().tolist())
    meta = {"about": sweep.about(drawn, focus), "splits": True}
    figure = Figure("panels", values, width, narrowest, meta)
    rivals = wording.count((~signatures["highlight"] & ~signatures["clinical"]).sum(), "rival")
    return figure.titled(f"{name} and its {rivals}: {pool.title}", _key(sweep, pool, rows, name))


def rival_rows(sweep: Sweep, pool: Pool, metric: Metric) -> pd.DataFrame:
    """Give a row for each panel and signature. ``difference`` is the rival minus the focus."""
    board, focus = sweep.standings, sweep.focus(pool)
    board = board[(board["pool"] == sweep.number(pool)) & (board["metric"] == metric.name)]
    board = board.sort_values("position").set_index("signature", drop=False)
    tests = sweep.tests_of_focus
    tests = tests[tests["metric"] == metric.name].set_index(["signature", "cohort"])
    cells = sweep.block(metric.name, board.index, pool.cohorts).drop(columns="p")
    cells = cells.join(tests["estimate"].rename("behind_leader"), on=["signature", "cohort"])
    cells = cells.join(tests["p"].rename("p_rival"), on=["signature", "cohort"])
    # Whoever is ruled out as the best is worse than some contestant, if not than the leader.
    board["ruled_out"] = (board["p_leader"] < ALPHA) & (not sweep.reference)
    if len(pool.cohorts) == 1:  # one panel, with the answer's tests
        rows = cells.set_index("signature", drop=False).assign(ruled_out=board["ruled_out"])
        rows["p_rival"] = board["p_rival"].fillna(rows["p_rival"])
    else:
        has_genes = cells["signature"].map(board["role"]) != YARDSTICK
        scored = cells["cohort"][cells["estimate"].notna() & has_genes]
        rows = pd.concat([cells[cells["cohort"].isin(scored)], board])
    rows = rows.reset_index(drop=True)
    own = board.loc[rows["signature"]].reset_index(drop=True)
    value = rows["estimate"] if len(pool.cohorts) == 1 else own["estimate"]
    is_focus, differs = rows["signature"] == focus, rows["p_rival"] < ALPHA
    is_worse = (rows["behind_leader"] > 0) | rows["ruled_out"].eq(True)
    kinds = [shortened(sweep.names.get(str(focus), "")), _ALIKE, _WORSE]
    lacking = cells["signature"][cells["partial"] & cells["estimate"].notna()]
    labels = with_marks(own["label"], np.where(own["signature"].isin(lacking), PARTIAL, ""))
    return rows[["signature", "cohort", "estimate"]].assign(
        low=rows["ci_low"],
        high=rows["ci_high"],
        difference=-rows["behind_leader"],
        p=rows["p_rival"].mask(is_focus),
        kind=np.select([is_focus, ~differs, is_worse], kinds, _BETTER).astype(object),
        column=rows["cohort"].fillna(_POOLED).map(style().label),
        position=board.index.get_indexer(rows["signature"]),
        label=labels,
        text=[wording.number(each, metric.digits) for each in value],
        highlight=is_focus,
        differs=differs & ~is_focus,
        hollow=rows["trained"].eq(True),
        aside=own["aside"] & ~is_focus,
        clinical=own["role"] == YARDSTICK,
        unknown=own["cohorts_unknown"] > 0,
    )


def _panels(sweep: Sweep, rows: pd.DataFrame) -> list[dict[str, Any]]:
    """Head each panel with its name, broken where that saves room, and its size."""
    panels = []
    for id_, column in zip(rows["cohort"], rows["column"], strict=True):
        lines = [column]
        if cohort := sweep.run["cohorts"].get(id_):
            name = re.sub("(?<=[_-])", " ", column)
            lines = [re.sub("(?<=[_-]) ", "", line) for line in wrapped(name, _LEAST_PANEL + 8)]
            lines.append(f"{cohort['events']}/{cohort['n']}")
        panels.append({"column": column, "lines": lines})
    return panels


def _key(sweep: Sweep, pool: Pool, rows: pd.DataFrame, name: str) -> str:
    unknown = rows[rows["unknown"]].drop_duplicates("signature")
    whom = wording.count(len(unknown), "signature")
    if unknown["highlight"].any():
        whom = f"{whom}, {name} among them," if len(unknown) > 1 else name
    cut = [id_ for id_ in pool.cohorts if not (sweep.reference or sweep.has_all_pairs(id_))]
    ranked = "In the pooled panel" if len(pool.cohorts) > 1 else "Among the ranked"
    sentences = {
        "Rows are in order of rank, and headings give events/patients": True,
        "The first in rank is highlighted": not sweep.reference,
        f"Triangles differ from {name} in a paired test (corrected p\u00a0<\u00a0{ALPHA})": True,
        f"{ranked}, they mark those ruled out as the best (one-sided)": not sweep.reference,
        f"Only the cohort's best was tested against the rest in {wording.listing(cut)}": cut,
        "Hollow points are known or suspected training patients": rows["hollow"].any(),
        f"{PARTIAL} Some genes are missing": rows["label"].str.endswith(PARTIAL).any(),
        f"{whom} may have been trained on these patients": len(unknown),
    }
    return " ".join(f"{sentence}." for sentence, holds in sentences.items() if holds)
