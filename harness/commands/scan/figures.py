"""The figures of ``scan``.

Where ``cancer`` and ``outcome`` are not given, they are those with the most events. The default
``gene`` is the strongest, and the default ``cohort`` the largest.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd

from harness.commands.scan.text import PoolView, pools_of
from harness.figures import charts
from harness.figures.figure import Figure
from harness.figures.registry import Arguments, Figures, NothingToDraw, choose
from harness.wording import ALPHA, capitalized, count, listing

FIGURES = Figures(pools_of)
figure = FIGURES.figure
Pools = list[PoolView]
Name = str | None
_LEAST_FOR_A_VOLCANO = 10
_COHORTS_WITH_CURVES = 3
_PICKED = "The gene was picked on these patients, which flatters it"


def _each_pool(pools: Pools) -> list[Arguments]:
    return [view.names for view in pools]


def _each_volcano(pools: Pools) -> list[Arguments]:
    return [view.names for view in pools if len(view.genes) >= _LEAST_FOR_A_VOLCANO]


def _each_forest(pools: Pools) -> list[Arguments]:
    pooled = (view for view in pools if len(view.pool.cohorts) > 1)
    return [{"gene": gene, **view.names} for view in pooled for gene in view.top]


def _each_curve(pools: Pools) -> Iterator[Arguments]:
    for view in pools:
        for gene in view.top:
            for cohort in view.rows("curves", gene=gene)["cohort"].unique()[:_COHORTS_WITH_CURVES]:
                yield {"gene": gene, "cohort": cohort}


def _pool(pools: Pools, cancer: Name, outcome: Name) -> PoolView:
    cancer = choose("cancer", cancer, [view.pool.label for view in pools])
    by_outcome = {view.pool.outcome: view for view in pools if view.pool.label == cancer}
    view = by_outcome[choose("outcome", outcome, list(by_outcome))]
    if view.genes.empty:
        raise NothingToDraw("no gene could be tested")
    return view


@figure(each=_each_volcano)
def volcano(pools: Pools, cancer: Name = None, outcome: Name = None) -> Figure:
    """Each gene's pooled hazard ratio against its FDR."""
    view = _pool(pools, cancer, outcome)
    genes = view.genes
    points = pd.DataFrame({"label": genes["gene"], "effect": np.log(genes["hr"])})
    points = points.assign(p=genes["fdr"], selected=genes["fdr"] < ALPHA)
    # Half of all genes may be found, so of those too, one is drawn where several would coincide.
    axes = pd.DataFrame({"x": points["effect"], "y": np.log(points["p"].clip(lower=1e-300))})
    spots = (100 * axes / axes.abs().max()).round().assign(selected=points["selected"])
    chart = charts.volcano(
        points[~spots.duplicated()],
        x_title=f"ln({view.ratio})",
        y_title="−log10 FDR",
        p_limit=ALPHA,
        kinds=("Lower hazard", f"FDR ≥ {ALPHA}", "Higher hazard"),
    )
    found = f"{points['selected'].sum():,} of {count(len(genes), 'gene')} at an FDR below {ALPHA}"
    return chart.titled("Each gene alone", view.pool.title, found)


@figure(each=_each_pool)
def strongest(pools: Pools, cancer: Name = None, outcome: Name = None, genes: int = 20) -> Figure:
    """The pooled hazard ratios of the genes with the smallest p."""
    view = _pool(pools, cancer, outcome)
    rows, columns = view.genes[:genes].rename(columns={"gene": "label"}), {"FDR": "fdr"}
    if len(view.pool.cohorts) > 1:
        rows["agree"] = rows["cohorts_agreeing"].astype(str) + " of " + rows["cohorts"].astype(str)
        rows["i2"] = rows["i2"].map("{:.0%}".format, na_action="ignore")
        columns |= {"Cohorts agreeing": "agree", "I²": "i2"}
    chart = charts.ratio_forest(rows, capitalized(view.ratio), columns)
    which = f"{len(rows):,} of {count(len(view.genes), 'gene')}, picked on these same patients"
    return chart.titled(
        "The genes with the smallest p",
        view.pool.title,
        which if len(view.genes) > len(rows) else None,
    )


@figure(each=_each_forest)
def forest(pools: Pools, gene: Name = None, cancer: Name = None, outcome: Name = None) -> Figure:
    """One gene's hazard ratio in each cohort, and pooled."""
    view = _pool(pools, cancer, outcome)
    gene = choose("gene", gene, view.genes["gene"].tolist())
    each, pooled = view.rows("by_cohort", gene=gene), view.genes[view.genes["gene"] == gene]
    parts = [each.assign(hollow=~each["pooled"])]
    if pooled["cohorts"].item() > 1:
        parts.append(pooled.assign(cohort=f"Pooled, I² {pooled['i2'].item():.0%}", diamond=True))
    if pooled["re_hr"].notna().item():
        random = pooled.assign(hr=pooled["re_hr"], p=pooled["re_p"], cohort="Random effects")
        parts.append(
            random.assign(ci_low=pooled["re_low"], ci_high=pooled["re_high"], diamond=True)
        )
    rows = pd.concat(parts, ignore_index=True).rename(columns={"cohort": "label"})
    rows["events"] = rows.apply("{0.events:,} / {0.n:,}".format, axis=1)
    chart = charts.ratio_forest(rows, capitalized(view.ratio), {"p": "p", "Events / n": "events"})
    lines = [f"{row.cohort}: {row.reason}" for row in each.dropna(subset="reason").itertuples()]
    if absent := [id_ for id_ in view.pool.cohorts if id_ not in each["cohort"].tolist()]:
        lines.append(f"Not measured in {listing(absent, 2)}")
    if (each["hr"].notna() & ~each["pooled"]).any():
        lines.append("Hollow: not pooled, since a larger cohort shares its patients")
    return chart.titled(f"{gene} in each cohort", view.pool.title, *lines)


@figure(each=_each_curve)
def kaplan_meier(pools: Pools, gene: Name = None, cohort: Name = None) -> Figure:
    """The curves above and up to a gene's median in one cohort; for the ``top`` genes only."""
    record = pools[0].record
    gene = choose("curves of", gene, [name for view in pools for name in view.top])
    rows = pd.concat(view.rows("curves", gene=gene) for view in pools)
    cohort = choose("cohort", cohort, rows["cohort"].unique().tolist())
    steps = rows[rows["cohort"] == cohort]
    groups = {f"{level} expression": steps[steps["group"] == level] for level in ("low", "high")}
    axis = charts.curve_axis(record.run["cohorts"][cohort])
    p = steps["logrank_p"].iloc[0]
    test = None if np.isnan(p) else charts.logrank_line(p, axis)
    chart = charts.stored_kaplan_meier(groups, **axis)
    view = next(view for view in pools if cohort in view.pool.cohorts)
    picked = _PICKED if view.picks(len(view.top)) else None
    return chart.titled(f"{gene}, split at its median", cohort, test, picked)
