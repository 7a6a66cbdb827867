"""A sweep in the terminal or a notebook: its cohorts, and each pool's contest and answer."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from harness.commands.result import Result
from harness.commands.run.report.answer import Verdict, with_names
from harness.commands.run.report.claims import is_ruled_out_within_reach
from harness.commands.run.report.view import Row, Sweep
from harness.errors import some_of
from harness.evaluation.overlap import INDEPENDENT
from harness.evaluation.pools import Pool
from harness.evaluation.roles import YARDSTICK
from harness.figures import terminal
from harness.figures.page import Heading, PageTable
from harness.figures.style import styled
from harness.settings.common import StyleSettings
from harness.wording import ALPHA, interval, number

# The files hold everything; the terminal keeps to about a screen.
_MOST_POOLS_IN_FULL, _RANKED_ROWS, _MOST_CELLS = 2, 6, 6
_NOTEBOOK_ROWS = 10
_NOTABLE_LOSS = 0.05
_HEADER = ("rank (95%)", "signature", "verdict", "ranked by", "pooled C-index", "cohorts")


def show_sweep(result: Result) -> None:
    """Print what a reader wants first; the files hold the rest."""
    sweep = Sweep(result.record)
    _show_cohorts(sweep.run["cohorts"])
    cells = sweep.record.rows("cells", metric="c_index")
    if 0 < cells["estimate"].count() <= _MOST_CELLS:
        _show_cells(sweep)
    if len(sweep.pools) <= _MOST_POOLS_IN_FULL:
        for pool in sweep.pools:
            _show_pool(sweep, pool, _RANKED_ROWS // len(sweep.pools))
    else:
        terminal.heading("The answers in brief")
        for pool in sweep.pools:
            _say(sweep, f"{pool.title}: {Verdict(sweep, pool).headline}")
        terminal.say("The report has each in full; so has a run with cancer=NAME.", "dim")
    _show_empty_cells(cells)


def _show_cohorts(cohorts: dict[str, Any]) -> None:
    rows = [
        (id_, c["cancer"] or "-", c.get("endpoint", "-"), c["n"], c["events"], _follow_up(c))
        for id_, c in cohorts.items()
    ]
    header = ("cohort", "cancer", "endpoint", "patients", "events", "median follow-up")
    terminal.table(header, rows, left=3)
    for id_, cohort in cohorts.items():
        lost = cohort.get("patients_lost", {})
        everyone = cohort["n"] + sum(lost.values())
        if sum(lost.values()) > _NOTABLE_LOSS * everyone:
            reasons = "; ".join(f"{why}: {n:,}" for why, n in lost.items())
            terminal.say(f"{id_} keeps {cohort['n']:,} of {everyone:,} ({reasons}).", "yellow")


def _follow_up(cohort: dict[str, Any]) -> str:
    if (years := cohort.get("median_follow_up_years")) is None:
        return "not reached" if cohort["n"] else "-"
    return f"{years:.1f} years"


def _show_cells(sweep: Sweep) -> None:
    """A run of a few cells shows them, pooled or not."""
    metrics = [sweep.all_metrics[name] for name in ("c_index", "hr_sd", sweep.usual_auc)]
    cells = sweep.cells("c_index")
    rows = [
        (
            cell.signature,
            cell.cohort,
            "" if cell.overlap == INDEPENDENT else cell.overlap,
            *(sweep.cells(metric.name)["interval"][cell.Index] for metric in metrics[:2]),
            number(sweep.cells(metrics[2].name)["estimate"][cell.Index], 3),
        )
        for cell in cells.dropna(subset="estimate").itertuples()
    ]
    terminal.say()
    terminal.table(
        ("signature", "cohort", "overlap", *(sweep.titles[m.name] for m in metrics)), rows, left=3
    )


def notebook_blocks(sweep: Sweep) -> list[Any]:
    """Give each pool's answer and the top of its leaderboard."""
    blocks: list[Any] = []
    for pool in sweep.pools:
        verdict = Verdict(sweep, pool)
        shown = _leading(verdict, sweep.reference, _NOTEBOOK_ROWS)
        table = pd.DataFrame([_line(row, verdict) for row in shown], columns=_HEADER)
        more = len(verdict.ranked) - sum(row.rank > 0 for row in shown)
        caption = f"The table leaderboard ranks {more:,} more." if more else ""
        blocks += [Heading(pool.title), verdict.paragraph, PageTable(table, caption)]
    return blocks


def _leading(verdict: Verdict, reference: str | None, limit: int) -> list[Row]:
    """The best-ranked contestants, the reference and the yardsticks."""
    also = [row for row in verdict.pooled if row.signature == reference or row.role == YARDSTICK]
    return list({row.signature: row for row in (*verdict.ranked[:limit], *also)}.values())


def _show_pool(sweep: Sweep, pool: Pool, limit: int) -> None:
    verdict = Verdict(sweep, pool)
    terminal.heading(pool.title)
    shown = _leading(verdict, sweep.reference, limit)
    if len(shown) > 1:
        terminal.table(_HEADER, [_line(row, verdict) for row in shown], left=3)
        if more := len(verdict.ranked) - sum(row.rank > 0 for row in shown):
            terminal.say(f"leaderboard.csv ranks {more:,} more.", "dim")
        if any(map(is_ruled_out_within_reach, shown)):
            terminal.say("Ruling out is one-sided, so a rank's interval may still reach 1.", "dim")
        terminal.say()
    _say(sweep, verdict.paragraph)


def _say(sweep: Sweep, answer: str) -> None:
    """Print it with the page's names, and with the ids that the tables and a command need."""
    with styled(sweep.settings, StyleSettings()):
        terminal.paragraph(with_names(sweep, answer, keep_ids=True))


def _line(row: Row, verdict: Verdict) -> tuple[str, ...]:
    if np.isnan(row.rank):
        rank, standing = "", YARDSTICK if row.role == YARDSTICK else "not ranked"
    else:
        rank, standing = f"{row.rank:.0f}", "ruled out" if row.p_best < ALPHA else "could be best"
        if not np.isnan(row.rank_low) and len(verdict.ranked) > 1:
            rank += f" ({row.rank_low:.0f}-{row.rank_high:.0f})"
        if row.rank == 1 and verdict.is_winner_named:
            standing = "best"
        elif len(verdict.ranked) == 1:
            standing = "no rival"
    pooled = interval(row.estimate, row.ci_low, row.ci_high, 3).replace(" to ", "-")
    return rank, row.signature, standing, number(row.fair_estimate, 3), pooled, str(row.cohorts)


def _show_empty_cells(c_index: pd.DataFrame) -> None:
    if (empty := c_index[c_index["estimate"].isna()]).empty:
        return
    terminal.say()
    if len(empty) <= 3:
        for cell in empty.itertuples():
            terminal.say(f"{cell.signature} on {cell.cohort}: {cell.reason}")
        return
    never = sorted(set(c_index["signature"]) - set(c_index.dropna(subset="estimate")["signature"]))
    line = f"{len(empty):,} of {len(c_index):,} cells have no estimate; cells.csv says why."
    terminal.say(line + (f" No cohort can score {some_of(never, 3)}." if never else ""))
