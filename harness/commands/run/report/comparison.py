"""One signature among all its rivals: a panel for each cohort, and one for the pool."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from math import isnan, nan
from typing import Any

import numpy as np
import pandas as pd

from harness import wording
from harness.commands.run.report.view import PARTIAL, Row, Sweep, marked, rows_of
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
    focus, signatures = sweep.focus(pool), set(rows["signature"])
    if focus is None or len(signatures) < 2 or not rows["highlight"].any():
        raise NothingToDraw("no two signatures were compared there")
    if not sweep.reference and not any(row.rank > 0 for row in sweep.board(pool)):
        raise NothingToDraw("no signature is ranked there", fix="name one with reference=")
    panels = _panels(sweep, dict(zip(rows["column"], rows["cohort"], strict=True)))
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
    meta = {"about": sweep.about(drawn, focus)}
    figure = Figure("panels", values, width, narrowest, meta)
    rivals = wording.count(len(signatures - {focus} - _flagged(rows, "clinical")), "rival")
    return figure.titled(f"{name} and its {rivals}: {pool.title}", _key(sweep, pool, rows, name))


def rival_rows(sweep: Sweep, pool: Pool, metric: Metric) -> pd.DataFrame:
    """Give a row for each panel and signature. ``difference`` is the rival minus the focus."""
    in_order = sorted(sweep.standings(pool, metric.name), key=lambda row: row.position)
    board, focus = {row.signature: row for row in in_order}, sweep.focus(pool)
    cells = rows_of(sweep.block(metric.name, board, pool.cohorts))
    lacking = {cell.signature for cell in cells if cell.partial and not isnan(cell.estimate)}
    places, rows = {id_: place for place, id_ in enumerate(board)}, []
    for point, behind, p in _points(sweep, pool, metric, board, cells):
        own, is_focus = board[point.signature], point.signature == focus
        has_verdict = point is own or len(pool.cohorts) == 1
        # Whoever is ruled out as the best is worse than some contestant, if not than the leader.
        is_worse = behind > 0 or (has_verdict and own.p_leader < ALPHA and not sweep.reference)
        kind = (_WORSE if is_worse else _BETTER) if p < ALPHA else _ALIKE
        cohort = None if point is own else point.cohort
        rows.append(
            {
                "signature": own.signature,
                "cohort": cohort,
                "estimate": point.estimate,
                "low": point.ci_low,
                "high": point.ci_high,
                "difference": -behind,
                "p": nan if is_focus else p,
                "kind": shortened(sweep.names[own.signature]) if is_focus else kind,
                "column": style().label(cohort or _POOLED),
                "position": places[own.signature],
                "label": marked(own.label, PARTIAL if own.signature in lacking else ""),
                "text": wording.number((point if has_verdict else own).estimate, metric.digits),
                "highlight": is_focus,
                "differs": p < ALPHA and not is_focus,
                "hollow": point is not own and point.trained,
                "aside": own.aside and not is_focus,
                "clinical": own.role == YARDSTICK,
                "unknown": own.cohorts_unknown > 0,
            }
        )
    if not rows:
        raise NothingToDraw("no two signatures were compared there")
    return pd.DataFrame(rows)


def _points(
    sweep: Sweep, pool: Pool, metric: Metric, board: dict[str, Row], cells: list[Row]
) -> Iterator[tuple[Row, float, float]]:
    """Give each cell or pooled row to draw, how far it is behind the focus, and the test's p."""
    focus, untested = sweep.focus(pool), Row(estimate=nan, p=nan)
    tests = {id_: sweep.against(focus, id_, metric.name) for id_ in pool.cohorts}
    with_genes = (cell for cell in cells if board[cell.signature].role != YARDSTICK)
    scored = {cell.cohort for cell in with_genes if not isnan(cell.estimate)}
    for cell in cells:
        test, own = tests[cell.cohort].get(cell.signature, untested), board[cell.signature]
        if len(pool.cohorts) == 1:  # one panel, with the answer's tests where it has them
            yield cell, test.estimate, test.p if isnan(own.p_rival) else own.p_rival
        elif cell.cohort in scored:
            yield cell, test.estimate, test.p
    if len(pool.cohorts) > 1:
        for row in board.values():  # another metric than the C-index may have another leader
            yield row, row.behind_leader if row.leader == focus else nan, row.p_rival


def _panels(sweep: Sweep, cohorts: dict[str, Any]) -> list[dict[str, Any]]:
    """Head each panel with its name, broken where that saves room, and its size."""
    panels = []
    for column, id_ in cohorts.items():
        lines = [column]
        if cohort := sweep.run["cohorts"].get(id_):
            name = re.sub("(?<=[_-])", " ", column)
            lines = [re.sub("(?<=[_-]) ", "", line) for line in wrapped(name, _LEAST_PANEL + 8)]
            lines.append(f"{cohort['events']}/{cohort['n']}")
        panels.append({"column": column, "lines": lines})
    return panels


def _flagged(rows: pd.DataFrame, flag: str) -> set[str]:
    return set(compress(rows["signature"], rows[flag]))


def _key(sweep: Sweep, pool: Pool, rows: pd.DataFrame, name: str) -> str:
    unknown = _flagged(rows, "unknown")
    whom = wording.count(len(unknown), "signature")
    if sweep.focus(pool) in unknown:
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
        f"{PARTIAL} Some genes are missing": any(text.endswith(PARTIAL) for text in rows["label"]),
        f"{whom} may have been trained on these patients": len(unknown),
    }
    return " ".join(f"{sentence}." for sentence, holds in sentences.items() if holds)
