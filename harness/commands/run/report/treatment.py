"""The treatment's effect in each signature's risk groups."""

from __future__ import annotations

from typing import Any

import pandas as pd

from harness.commands.run.report.view import Sweep, marked, marks_key, shown_of
from harness.figures import charts
from harness.figures.figure import Figure
from harness.figures.registry import NothingToDraw
from harness.wording import ALPHA, p_value

CAPTION = (
    "Whether the treatment works differently with the score is for the interaction test to say, "
    "not the groups' own intervals. Its p is not corrected for the number of signatures. Unless "
    "the arms were randomized, these hazard ratios may only show who was given the treatment."
)
_COLUMNS = {"Events / n": "sizes", "HR (95% CI)": "text", "Interaction p": "p"}


def cohorts_with_arms(sweep: Sweep) -> list[str]:
    """List the cohorts in which ``treatment`` has two arms or more."""
    return [id_ for id_, cohort in sweep.run["cohorts"].items() if "arms" in cohort]


def forest(sweep: Sweep, cohort: str, top: int) -> Figure:
    """Draw the best-ranked and the significant, by rank: an order by p would favour the lucky."""
    if cohort not in cohorts_with_arms(sweep):
        raise NothingToDraw(f"{cohort} has no arms to compare", fix="run with treatment=COLUMN")
    names = sweep.row_names(*(pool for pool in sweep.pools if cohort in pool.cohorts))
    tests = (
        sweep.block("lrt_interaction", names, [cohort]).dropna(subset="p").set_index("signature")
    )
    labels = {id_: marked(names[id_], tests["marks"][id_]) for id_ in tests.index}
    is_shown = tests.index.isin(sweep.first(labels, top)) | (tests["p"] < ALPHA)
    rows: list[dict[str, Any]] = []
    for id_ in tests.index[is_shown]:
        rows.append({"label": labels[id_], "p": p_value(tests["p"][id_])})
        for group in ("low", "high"):
            cell = sweep.cell(f"hr_treatment_{group}", id_, cohort)
            row = {"label": f"{group} risk", "minor": True, "text": cell["interval"]}
            row |= {"estimate": cell["estimate"], "low": cell["ci_low"], "high": cell["ci_high"]}
            rows.append(row | {"sizes": f"{cell['events']:,} / {cell['n']:,}"})
    table = pd.DataFrame(rows)
    if not rows or table["estimate"].isna().all():
        raise NothingToDraw("no risk group has the treatment's HR", fix="cells.csv says why")
    first, second = (each["arm"] for each in sweep.run["cohorts"][cohort]["arms"])
    x_title = f"HR, {second} against {first}"
    chart = charts.forest(table, x_title=x_title, null=1, log=True, columns=_COLUMNS)
    notes = shown_of(is_shown.sum(), len(tests)), marks_key(tests["marks"][is_shown])
    return sweep.titled(chart, cohort, f"The effect of {sweep.settings['treatment']}", *notes)
