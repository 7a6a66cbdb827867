"""The results of ``scan`` and ``score`` as those of a sweep, so that they can be checked."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from harness.commands.scan.analysis import run_scan
from harness.commands.scan.settings import ScanSettings
from harness.commands.score.analysis import score_patients
from harness.commands.score.settings import ScoreSettings
from harness.evaluation.pools import UNSPECIFIED
from harness.results.record import Record

_SUMMARIES = ["mean", "median", "scored", "low", "middle", "high", "low_up_to", "high_above"]


def _scan_as_sweep(scan: Record) -> Record:
    """Give the cells and the leaderboard of a scan's hazard ratios; each gene is a signature."""
    cohorts, names = scan.run["cohorts"], {"gene": "signature", "hr": "estimate"}
    cells = scan.tables["by_cohort"].rename(columns=names)
    pools = scan.tables["scan"].rename(columns=names | {"re_hr": "re_estimate"})
    pooled = defaultdict(list)
    for gene, id_ in cells.loc[cells["pooled"], ["signature", "cohort"]].to_numpy().tolist():
        pooled[cohorts[id_]["cancer"] or UNSPECIFIED, cohorts[id_]["outcome"], gene].append(id_)
    keys = zip(pools["cancer"], pools["outcome"], pools["signature"], strict=True)
    is_adjusted = any(cohort.get("adjusted_for") for cohort in cohorts.values())
    metric = "hr_adjusted" if is_adjusted else "hr_sd"
    endpoints = [cohorts[id_]["endpoint"] for id_ in cells["cohort"]]
    tables = {
        "cells": cells.assign(endpoint=endpoints, metric=metric, overlap=""),
        "leaderboard": pools.assign(
            metric=metric, pooled_cohorts=["; ".join(pooled[key]) for key in keys]
        ),
    }
    return Record(scan.run | {"adjusted_for": {}}, tables)


def _scores_as_sweep(scored: Record) -> Record:
    """Give a cell for each summary of a signature's scores in a cohort: no pool, and no id."""
    run: dict[str, Any] = scored.run | {"adjusted_for": {}}
    cells = scored.tables["groups"].melt(["signature", "cohort"], _SUMMARIES, "metric", "estimate")
    cells = cells.astype({"estimate": float}).assign(endpoint="", overlap="")
    if frozen := run["frozen_on"]:  # every signature then rests on it, as on a fit_on cohort
        fit = {"fit_cohort": frozen, "fit_hash": run["cohorts"][frozen]["hash"]}
        run["signatures"] = {id_: fit | each for id_, each in run["signatures"].items()}
    return Record(run, {"cells": cells, "leaderboard": cells[:0].assign(value="")})


OTHER_COMMANDS: dict[str, Any] = {
    "scan": (ScanSettings, run_scan, _scan_as_sweep),
    "score": (ScoreSettings, score_patients, _scores_as_sweep),
}
"""Each command's settings, its analysis, and what makes a sweep's record of its own."""
