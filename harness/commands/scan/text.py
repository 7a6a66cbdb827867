"""A scan's answer and Methods, and the view of one cancer and outcome that its figures share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from harness.evaluation.methods import patients_chosen, software
from harness.evaluation.pools import LEAST_COHORTS_TO_PREDICT, Pool, find_pools
from harness.results.record import Record
from harness.wording import ALPHA, between, count, listing, number, p_value

_LEFT_OUT = {
    "at_minimum": "for lying at the minimum in over half the patients",
    "no_estimate": "for want of a finite HR",
}


@dataclass(frozen=True)
class PoolView:
    """One cancer and outcome of a scan."""

    record: Record
    pool: Pool
    genes: pd.DataFrame
    """Its rows of ``scan``, the strongest first."""

    @property
    def names(self) -> dict[str, str]:
        """The arguments by which a figure chooses it."""
        return {"cancer": self.pool.label, "outcome": self.pool.outcome}

    @property
    def top(self) -> list[str]:
        """The genes that have curves."""
        return self.genes["gene"][: self.record.run["top"]].tolist()

    @property
    def is_adjusted(self) -> bool:
        """With ``adjust``, only cohorts that can be adjusted are scanned, so one speaks for all."""
        return bool(self.record.run["cohorts"][self.pool.cohorts[0]]["adjusted_for"])

    @property
    def ratio(self) -> str:
        """What its hazard ratios are called."""
        return "adjusted HR per SD" if self.is_adjusted else "HR per SD"

    def picks(self, shown: int) -> bool:
        """Say whether showing so many of the strongest genes is a choice made by the outcome."""
        return len(self.genes) > (shown if self.record.run["settings"]["genes"] else 1)

    def rows(self, table: str, **equal: Any) -> pd.DataFrame:
        """Give a table's rows for these cohorts."""
        rows = self.record.rows(table, **equal)
        return rows[rows["cohort"].isin(self.pool.cohorts)]


def pools_of(record: Record) -> list[PoolView]:
    """List the cancers and outcomes, that with the most events first."""
    pools = sorted(find_pools(record.run["cohorts"]), key=lambda pool: -pool.events.sum())
    return [
        PoolView(record, pool, record.rows("scan", cancer=pool.label, outcome=pool.outcome))
        for pool in pools
    ]


def answer(view: PoolView) -> str:
    """Say how many genes go with the outcome, how well the cohorts agree, and what was left out."""
    sentences = list(_findings(view)) if len(view.genes) else ["No gene could be tested."]
    counts = view.rows("counts")
    if left := [
        f"{counts[name].sum():,} {why}" for name, why in _LEFT_OUT.items() if counts[name].any()
    ]:
        unit = "Genes left out" if len(counts) == 1 else "Genes left out, summed over the cohorts"
        sentences.append(f"{unit}: {listing(left)}.")
    if view.record.run["settings"]["genes"]:
        untested = set(view.rows("by_cohort")["gene"]) - set(view.genes["gene"])
        if untested:
            sentences.append(f"That leaves no test of {listing(sorted(untested))}.")
    if view.pool.shares.any():
        sentences.append("Of cohorts that share patients, each gene's pool has the largest.")
    return " ".join(sentences)


def _findings(view: PoolView) -> Iterator[str]:
    genes, settings = view.genes, view.record.run["settings"]
    found, first = genes[genes["fdr"] < ALPHA], genes.iloc[0]
    adjusted = " after adjustment" if view.is_adjusted else ""
    if len(genes) == 1:
        side = "higher" if first["hr"] > 1 else "lower"
        hazard = f"went with a {side} hazard" if len(found) else "had no clear link to the hazard"
        yield f"Higher expression of {first['gene']} {hazard}{adjusted}: {_evidence(first)}."
        return
    if len(found):
        sides = {"higher": (found["hr"] > 1).sum(), "lower": (found["hr"] < 1).sum()}
        ways = listing(f"a {side} hazard for {n:,}" for side, n in sides.items() if n)
        yield (
            f"{len(found):,} of {count(len(genes), 'gene')} tested had an FDR below {ALPHA}"
            f"{adjusted}: higher expression went with {ways}."
        )
    else:
        yield f"Of {count(len(genes), 'gene')} tested, none had an FDR below {ALPHA}{adjusted}."
    yield f"The strongest evidence was for {first['gene']}: {_evidence(first)}."
    if len(found) > 1 and len(view.pool.cohorts) > 1:
        mixed = (found["cohorts_agreeing"] < found["cohorts"]).sum()
        yield (
            f"Of the genes found, {(found['cohorts'] == 1).sum():,} rested on one cohort, "
            f"{mixed:,} pointed the other way in some cohort, and "
            f"{(found['i2'] > 0.5).sum():,} had an I² above 50%."
        )
    if settings["genes"]:
        yield "The FDR allows for the named genes only."


def _evidence(gene: pd.Series) -> str:
    return (
        f"HR {number(gene['hr'])} per SD (95% CI {between(gene['ci_low'], gene['ci_high'])}; "
        f"FDR {p_value(gene['fdr'])}), from {count(gene['cohorts'], 'cohort')} with "
        f"{count(gene['n'], 'patient')} and {count(gene['events'], 'event')}"
    )


def methods(record: Record) -> str:
    """Say what this run did."""
    return " ".join(_methods(record))


def _methods(record: Record) -> Iterator[str]:
    settings, genes = record.run["settings"], record.tables["scan"]
    cohorts = record.tables["counts"]["cohort"].tolist()
    yield (
        f"In {count(len(cohorts), 'cohort')} ({listing(cohorts, 50)}), each "
        f"{'named ' if settings['genes'] else ''}gene's log2 expression was standardized and "
        "entered in a Cox model with Efron's ties, on the patients who had a value. No cutoff was "
        "searched for. A gene was left out of a cohort in which it was at its minimum in over half "
        "the patients, or had no finite hazard ratio."
    )
    yield from patients_chosen(record)
    if ids := [id_ for id_ in cohorts if "competing_events" in record.run["cohorts"][id_]]:
        yield (
            f"With the competing events of {listing(ids, 50)}, hazard ratios and log-rank tests "
            "were cause-specific, and curves were cumulative incidences."
        )
    if settings["strata"]:
        yield f"The models were stratified by {listing(settings['strata'], 20)}."
    adjusted: dict[str, list[str]] = {}
    for id_ in cohorts:
        adjusted.setdefault(listing(record.run["cohorts"][id_]["adjusted_for"], 20), []).append(id_)
    if any(adjusted):
        each = "; ".join(f"{names} in {listing(ids, 50)}" for names, ids in adjusted.items())
        yield f"They were adjusted, on complete cases, for {each}."
    if genes["cohorts"].max() > 1:
        yield (
            "Log hazard ratios were pooled within each cancer and outcome by inverse variance, "
            "with only the largest of any cohorts that share patients. I² was estimated by REML."
        )
    if genes["cohorts"].max() >= LEAST_COHORTS_TO_PREDICT:
        yield "Random-effects estimates, from three cohorts on, have Hartung-Knapp intervals."
    yield (
        "Wald tests were two-sided, and the false discovery rate was controlled by Benjamini and "
        "Hochberg's method over the genes tested in each cancer and outcome."
    )
    yield software(record.run)
