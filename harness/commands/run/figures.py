"""A sweep's figures: one call each in Python, and the set that ``figures=`` exports.

Where ``cancer``, ``outcome`` or ``cohort`` is not given, it is that with the most patients. Where
``signature`` is not given, it is the reference, or else the leader. The page's scripts draw these
figures under controls, so they name no section.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from numbers import Real
from typing import Any

from harness.commands.run.report import forests, grids, spread
from harness.commands.run.report import treatment as arms
from harness.commands.run.report.comparison import among_rivals, rival_rows
from harness.commands.run.report.differences import READING, against_rivals
from harness.commands.run.report.one_cell import CellCharts
from harness.commands.run.report.reported import reported_chart
from harness.commands.run.report.view import Sweep
from harness.errors import InputError
from harness.evaluation.metrics.base import Metric, PairedMetric
from harness.evaluation.pools import Pool
from harness.figures.figure import Figure
from harness.figures.registry import Arguments, Figures, choose

# As many as fit a printed page.
TOP, TOP_PAIRS, TOP_BOXES = 40, 15, 12
MOST_COHORTS_EXPORTED = 6

FIGURES = Figures(Sweep, about=lambda sweep, _: sweep.about(None))
figure = FIGURES.figure


def _each_pool(sweep: Sweep) -> list[dict[str, Any]]:
    return [{"cancer": pool.label, "outcome": pool.outcome} for pool in _with_leader(sweep)]


def _each_pool_and_metric(sweep: Sweep) -> list[Arguments]:
    others = [metric for metric in sweep.metrics if metric.family == "other"]
    metrics = [metric.name for metric in (*_three(sweep), *others)]
    return [{**pool, "metric": metric} for pool in _each_pool(sweep) for metric in metrics]


def _each_leaderboard(sweep: Sweep) -> Iterator[Arguments]:
    """Export all who have a pooled value if there are tests, so that no significant one is lost."""
    for each in _each_pool_and_metric(sweep):
        board = sweep.standings(sweep.pool(each["cancer"], each["outcome"]), each["metric"])
        if pooled := sum(row.cohorts > 0 and not row.aside for row in board):
            has_tests = isinstance(sweep.metric(each["metric"]), PairedMetric)
            yield {**each, "top": pooled if has_tests else min(pooled, TOP)}


def _each_leader(sweep: Sweep) -> list[Arguments]:
    return [
        {"signature": sweep.focus(pool), "cancer": pool.label, "outcome": pool.outcome}
        for pool in _with_leader(sweep)
        if len(pool.cohorts) > 1
    ]


def _each_cell(sweep: Sweep) -> Iterator[Arguments]:
    for pool in _with_leader(sweep):
        for cohort in pool.cohorts[:MOST_COHORTS_EXPORTED]:
            yield {"signature": sweep.focus(pool), "cohort": cohort}


def _each_whole_grid(sweep: Sweep) -> Iterator[Arguments]:
    """A grid of only the best would leave significant pairs out."""
    for cell in _each_cell(sweep):
        size = len(grids.contestants(sweep, cell["cohort"], sweep.metric("c_index")))
        if sweep.has_all_pairs(cell["cohort"]) and size <= TOP:
            yield {"cohort": cell["cohort"], "top": TOP}


def _each_pool_of_several(sweep: Sweep) -> list[dict[str, Any]]:
    return [each for each in _each_pool(sweep) if len(sweep.pool(**each).cohorts) > 1]


@figure(each=_each_pool, file="comparison_{cancer}_{outcome}")
def comparison(
    sweep: Sweep,
    metric: str = "c_index",
    *,
    cancer: str | None = None,
    outcome: str | None = None,
    other_cancers: bool = False,
) -> Figure:
    """The reference, or else the leader, among all its rivals: in each cohort, and pooled."""
    pool, paired = sweep.pool(cancer, outcome), sweep.metric(metric, "c", "auc")
    rows = rival_rows(sweep, pool, paired)
    return among_rivals(sweep, pool, rows if other_cancers else rows[~rows["aside"]], paired)


@figure(each=_each_leaderboard, file="leaderboard_{cancer}_{outcome}_{metric}")
def leaderboard(
    sweep: Sweep,
    metric: str = "c_index",
    *,
    cancer: str | None = None,
    outcome: str | None = None,
    top: int = TOP,
    full_coverage: bool = False,
    opened: str | Sequence[str] = (),
) -> Figure:
    """A forest plot of the pooled metric. Signatures in ``opened`` also show each cohort."""
    names = [opened] if isinstance(opened, str) else opened
    return forests.leaderboard(
        sweep,
        sweep.pool(cancer, outcome),
        sweep.metric(metric),
        _top(top),
        full=full_coverage,
        opened=[choose("signature", name, sweep.signatures) for name in names],
    )


@figure(each=_each_leader, file="by_cohort_{cancer}_{outcome}_{signature}")
def by_cohort(
    sweep: Sweep,
    signature: str | None = None,
    metric: str = "c_index",
    *,
    cancer: str | None = None,
    outcome: str | None = None,
) -> Figure:
    """A forest plot of one signature in each cohort of a pool."""
    pool = sweep.pool(cancer, outcome)
    opened = [choose("signature", signature or sweep.focus(pool), sweep.signatures)]
    return forests.leaderboard(sweep, pool, sweep.metric(metric), 0, full=False, opened=opened)


@figure(each=_each_pool_and_metric, file="matrix_{cancer}_{outcome}_{metric}")
def matrix(
    sweep: Sweep,
    metric: str = "c_index",
    *,
    cancer: str | None = None,
    top: int = TOP,
    outcome: str | None = None,
) -> Figure:
    """A heat map of signatures by cohorts: all cohorts, or those of one cancer or outcome."""
    cancer = cancer and choose("cancer", cancer, [pool.label for pool in sweep.pools])
    pools = [pool for pool in sweep.pools if cancer in (None, pool.label)]
    outcome = outcome and choose("outcome", outcome, [pool.outcome for pool in pools])
    pools = [pool for pool in pools if outcome in (None, pool.outcome)]
    return grids.matrix(sweep, sweep.metric(metric), pools, _top(top))


@figure(each=_each_whole_grid, file="pairs_{cohort}")
def pairs(
    sweep: Sweep,
    cohort: str | None = None,
    metric: str = "c_index",
    *,
    top: int = TOP_PAIRS,
    full_coverage: bool = False,
) -> Figure:
    """The paired tests among a cohort's best signatures, as a grid of row minus column."""
    paired = sweep.metric(metric, "c", "auc")
    if cohort is None:
        tested = set(sweep.record.tables["comparisons"]["cohort"].unique())
        cohort = next((id_ for pool in sweep.pools for id_ in pool.cohorts if id_ in tested), None)
    return grids.pairs(sweep, _cohort(sweep, cohort), paired, _top(top), full=full_coverage)


@figure(each=_each_pool, caption=READING, file="differences_{cancer}_{outcome}")
def differences(
    sweep: Sweep,
    metric: str = "c_index",
    *,
    cohort: str | None = None,
    cancer: str | None = None,
    outcome: str | None = None,
    top: int = TOP,
) -> Figure:
    """The reference, or else the leader, minus each rival: pooled, or in one cohort.

    Every significant difference is drawn, whatever ``top`` is.
    """
    if cohort and sweep.has_all_pairs(_cohort(sweep, cohort)):
        raise InputError(f"all pairs were tested in {cohort}", fix="use pairs(), or reference=")
    where = cohort or sweep.pool(cancer, outcome)
    return against_rivals(sweep, where, sweep.metric(metric, "c", "auc"), _top(top))


@figure(
    each=lambda sweep: [each | {"top": TOP_BOXES} for each in _each_pool_of_several(sweep)],
    file="boxes_{cancer}_{outcome}",
)
def boxes(
    sweep: Sweep,
    *,
    cancer: str | None = None,
    hr: str = "hr_sd",
    auc: str | None = None,
    top: int = TOP,
    outcome: str | None = None,
) -> Figure:
    """Box plots of each signature's HR, C-index and AUC over a pool's cohorts."""
    return spread.boxes(sweep, sweep.pool(cancer, outcome), _three(sweep, hr, auc), _top(top))


@figure(each=_each_pool_of_several, file="correlations_{cancer}_{outcome}")
def correlations(
    sweep: Sweep,
    signature: str | None = None,
    *,
    cancer: str | None = None,
    hr: str = "hr_sd",
    auc: str | None = None,
    top: int = TOP,
    outcome: str | None = None,
) -> Figure:
    """HR, C-index and AUC against each other, for one signature or for the ``top`` together."""
    pool = sweep.pool(cancer, outcome)
    scored = list(sweep.row_names(pool, others=bool(signature), scored=True))
    chosen = [choose("signature", signature, scored)] if signature else scored[: _top(top)]
    return spread.correlations(sweep, pool, _three(sweep, hr, auc), chosen)


@figure(each=_each_cell, file="kaplan_meier_{cohort}_{signature}")
def kaplan_meier(
    sweep: Sweep, signature: str | None = None, cohort: str | None = None, *, bands: bool = True
) -> Figure:
    """The risk groups' survival or cumulative incidence, with the numbers at risk."""
    return _cell(sweep, signature, cohort).kaplan_meier(bands=bands)


@figure(each=_each_cell, file="roc_{cohort}_{signature}")
def roc(sweep: Sweep, signature: str | None = None, cohort: str | None = None) -> Figure:
    """The time-dependent ROC curve at each horizon."""
    return _cell(sweep, signature, cohort).roc()


@figure(each=_each_cell, file="random_{cohort}_{signature}")
def random(sweep: Sweep, signature: str | None = None, cohort: str | None = None) -> Figure:
    """The signature's C-index among those of its random-gene signatures."""
    return _cell(sweep, signature, cohort).among_random()


@figure(
    each=lambda sweep: [
        pool | {"hazard_ratios": ratios} for pool in _each_pool(sweep) for ratios in (False, True)
    ],
    file=lambda cancer, outcome, hazard_ratios: (
        f"reported_{cancer}_{outcome}{'_hr' if hazard_ratios else ''}"
    ),
)
def reported(
    sweep: Sweep,
    *,
    hazard_ratios: bool = False,
    cancer: str | None = None,
    outcome: str | None = None,
) -> Figure:
    """Papers' C-indexes and AUCs, or their hazard ratios, beside this run's."""
    return reported_chart(sweep, sweep.pool(cancer, outcome), ratios=hazard_ratios)


@figure(
    caption=arms.CAPTION,
    each=lambda sweep: [{"cohort": id_} for id_ in arms.cohorts_with_arms(sweep)],
    file="treatment_{cohort}",
)
def treatment(sweep: Sweep, cohort: str | None = None, *, top: int = TOP_PAIRS) -> Figure:
    """The treatment's HR in each signature's risk groups, with the interaction test."""
    cohort = cohort or next(iter(arms.cohorts_with_arms(sweep)), None)
    return arms.forest(sweep, _cohort(sweep, cohort), _top(top))


def _cohort(sweep: Sweep, name: str | None) -> str:
    largest = [cohort for pool in sweep.pools for cohort in pool.cohorts]
    return choose("cohort", name, list(dict.fromkeys([*largest, *sweep.cohorts])))


def _cell(sweep: Sweep, signature: str | None, cohort: str | None) -> CellCharts:
    if signature is None and cohort is not None:
        pools = [pool for pool in sweep.pools if cohort in pool.cohorts]
        signature = sweep.focus(pools[0]) if pools else None
    signature = choose("signature", signature, sweep.order)
    if cohort is None:
        cells = sweep.cells("c_index").dropna(subset="estimate")
        largest = cells[cells["signature"] == signature].nlargest(1, "n")
        cohort = next(iter(largest["cohort"]), None)
    return CellCharts(sweep, signature, _cohort(sweep, cohort))


def _top(top: float) -> int:
    if not isinstance(top, Real) or isinstance(top, bool) or not top >= 1 or top % 1:
        raise InputError("write a whole number from 1", place=f"top={top}")
    return int(top)


def _three(sweep: Sweep, hr: str = "hr_sd", auc: str | None = None) -> list[Metric]:
    names = {"hr": hr, "c": "c_index", "auc": auc or sweep.usual_auc}
    return [sweep.metric(name, family) for family, name in names.items()]


def _with_leader(sweep: Sweep) -> list[Pool]:
    return [pool for pool in sweep.pools if sweep.focus(pool) is not None]
