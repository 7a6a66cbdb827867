"""The steps that narrow the genes down without looking at any outcome."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from harness import stats
from harness.commands.discover import settings as steps
from harness.commands.discover import tables
from harness.commands.discover.inputs import Cohorts
from harness.commands.discover.steps import differential
from harness.commands.discover.steps.differential import DataSetTest
from harness.commands.discover.steps.funnel import Funnel
from harness.commands.discover.steps.training import Training, rows_of
from harness.data.cohort import Cohort
from harness.data.downloads.reference import fetch_command, reference_table
from harness.data.genes.symbols import current_symbols
from harness.data.references.gene_sets import listed_genes
from harness.data.references.interactions import degrees, read_interactions
from harness.errors import InputError, some_of, suggest
from harness.results.table import Rows, Table
from harness.settings import values
from harness.stats.checks import Array
from harness.wording import count

# In a small panel, samples truly differ in their distribution: that is the signal.
FEWEST_FOR_QUANTILES = 100


class Candidates:
    """Runs the steps in order. ``data`` holds the genes that are left."""

    def __init__(
        self, data: Training, cohorts: Cohorts, settings: steps.DiscoverSettings, funnel: Funnel
    ) -> None:
        self.data, self._cohorts, self._settings, self._funnel = data, cohorts, settings, funnel
        self.data_sets: list[dict[str, Any]] = []
        """Those that were tested, for ``run.json``."""
        self.files: list[Path] = []
        """The gene lists and reference tables that were read."""
        self._direction = np.zeros(len(data.genes), int)

    def narrow(self) -> Rows:
        """Give each step's table. A step that leaves no gene raises `NotAnalysable`."""
        settings, measured = self._settings, self.data.genes
        self._count_measured()
        if settings.combine.method == "none" and len(set(self.data.assay.tolist())) > 1:
            self._keep("combine", self.data.assay == self.data.assay[0], "the first assay only")
        if isinstance(settings.filter, steps.Expressed):
            self._expressed(settings.filter)
        if isinstance(settings.filter, steps.Variable):
            self._variable(settings.filter)
        if len(self._cohorts.training) > 1:
            self._merge(settings.merge)
        if isinstance(settings.differential, steps.Differential):
            filtered_out = np.setdiff1d(measured, self.data.genes)
            yield from self._differential(settings.differential, filtered_out)
        if isinstance(settings.methylation, steps.Methylation):
            yield from self._methylation(settings.methylation)
        if settings.genes:
            self._listed(settings.genes)
        if isinstance(settings.network, steps.Hubs):
            yield from self._hubs(settings.network)
        if isinstance(settings.anticorrelation, steps.Anticorrelation):
            yield from self._anticorrelated(settings.anticorrelation)
        left = {"gene": self.data.genes, "assay": self.data.assay, "direction": self._direction}
        yield tables.CANDIDATES, left

    def _keep(self, step: str, kept: Array, rule: str, fix: str = "") -> None:
        self.data, self._direction = self.data.of_genes(np.flatnonzero(kept)), self._direction[kept]
        self._funnel.passed(step, self.data.assay, rule, fix)

    def _count_measured(self) -> None:
        training = self._cohorts.training
        constant = training[0].cohort.dropped.get("genes that are constant")
        rule = "in the cohort" + (f", less {constant:,} that are constant" if constant else "")
        if len(training) > 1:
            rule = f"measured and not constant in all {len(training)} training cohorts"
        self._funnel.passed("measured", self.data.assay, rule, "choose cohorts that share genes")

    def _expressed(self, step: steps.Expressed) -> None:
        """Keep the genes that are above the limit in enough of each cohort's tumours."""
        kept = np.ones(len(self.data.genes), bool)
        for rows, block in self._blocks():
            limit = block.min() if step.above is None else step.above
            kept[rows] &= (block > limit).mean(axis=1) >= step.share
        above = "the assay's least value" if step.above is None else f"{step.above:g}"
        rule = f"above {above} in at least {step.share:.0%} of tumours"
        self._keep("filter", kept, rule, "lower filter.above or filter.share, or set filter=none")

    def _variable(self, step: steps.Variable) -> None:
        """Keep each assay's genes with the largest variance within cohorts."""
        squares, kept = np.zeros(len(self.data.genes)), np.zeros(len(self.data.genes), bool)
        for rows, block in self._blocks():
            squares[rows] += block.var(axis=1) * block.shape[1]
        for rows in self.data.assays():
            kept[rows[np.argsort(-squares[rows], kind="stable")[: step.top]]] = True
        self._keep("filter", kept, f"the {step.top:,} most variable")

    def _blocks(self) -> Iterator[tuple[Array, Array]]:
        """Give each assay's rows with their values in each cohort."""
        for rows in self.data.assays():
            part = self.data.of_genes(rows).complete()
            for id_ in np.unique(part.cohort):
                yield rows, part.of_patients(part.cohort == id_).values

    def _merge(self, step: steps.Step) -> None:
        """Normalise each assay across the cohorts. Without a merge, they meet as z-scores."""
        data = self.data
        if not isinstance(step, steps.Merge):
            self.data = replace(data, values=data.scored)
            return
        if step.reference is not None and step.reference not in data.cohort:
            raise InputError(
                "it is not a training cohort",
                place=f"merge.reference={step.reference}",
                fix=suggest(step.reference, data.cohort.tolist()),
            )
        merged = data.values.copy()
        for rows in data.assays():
            measured = data.of_genes(rows).measured()
            block, batch = np.ix_(rows, measured), data.cohort[measured]
            if step.quantile and len(rows) >= FEWEST_FOR_QUANTILES:
                merged[block] = stats.quantile_normalize(merged[block])
            if step.combat:
                merged[block] = stats.combat(merged[block], batch, None, step.reference)
        self.data = replace(data, values=merged)
        done = {"quantile normalisation": step.quantile, "ComBat": step.combat}
        rule = ", then ".join(name for name in done if done[name])
        if step.quantile and min(map(len, data.assays())) < FEWEST_FOR_QUANTILES:
            rule += f"; no quantiles of under {FEWEST_FOR_QUANTILES} genes"
        self._funnel.passed("merge", data.assay, rule)

    def _differential(self, step: steps.Differential, filtered_out: Array) -> Rows:
        cohorts = self._cohorts.for_differential
        tests = self._test(differential.expression_changes, cohorts, step, filtered_out)
        rule = f"|log2 fold change| > {step.log_fc:g}"
        yield from self._agreed(tables.DIFFERENTIAL, step, tests, rule, "log_fc", "normal tissue")

    def _methylation(self, step: steps.Methylation) -> Rows:
        cohorts, needs = self._cohorts.for_methylation, "methylation of normal tissue"
        if any(cohort.normal_methylation for cohort in cohorts) and not self._direction.any():
            self._funnel.skipped("methylation", "there is no change of expression to oppose")
            return
        tests = self._test(differential.opposite_methylation, cohorts, step, self._direction)
        rule = f"a CpG's beta changes the other way by over {step.delta:g}"
        yield from self._agreed(tables.METHYLATION, step, tests, rule, "delta", needs)

    def _anticorrelated(self, step: steps.Anticorrelation) -> Rows:
        name = "anticorrelation"
        tests = self._test(differential.anticorrelation, self._cohorts.for_anticorrelation, step)
        if not tests:
            self._funnel.skipped(name, "none of cohorts= has both methylation and expression")
            return
        yield from ((tables.ANTICORRELATION, test.rows) for test in tests)
        kept = np.all([(test.direction != 0) | ~test.covered for test in tests], axis=0)
        rule = f"expression falls with a CpG's beta, {step.rule}"
        self._keep(name, kept, rule, f"raise {name}.p, or set {name}=none")

    def _test(
        self, test: Callable[..., Iterator[DataSetTest]], cohorts: Sequence[Cohort], *options: Any
    ) -> list[DataSetTest]:
        """Test each data set, without the patients whom the test set or ``subset`` keeps out."""
        tests: list[DataSetTest] = []
        neighbours = self._cohorts.inputs.overlaps.neighbours
        for cohort in cohorts:
            related, unseen = {cohort.id, *neighbours[cohort.id]}, set[str]()
            for training in self._cohorts.training:
                own = training.cohort
                if own.id in related:
                    trains = np.isin(own.samples, self.data.sample[self.data.cohort == own.id])
                    unseen.update(np.array(own.patients)[training.scored & ~trains])
            tests += test(self.data, cohort, unseen, *options)
        self.data_sets += [each.description for each in tests]
        return tests

    def _agreed(
        self,
        table: Table,
        step: steps.TumorAgainstNormal,
        tests: list[DataSetTest],
        rule: str,
        key: str,
        needs: str,
    ) -> Rows:
        """Keep the genes that change one way in enough data sets, and the other way in none.

        An assay that no data set has in both tissues passes whole.
        """
        name, lack = table.name, f"no data set has {needs}"
        rule += f", {step.rule}"
        if step.paired:
            rule, lack = f"{rule}, paired", f"{lack} paired with tumours"
        if not tests:
            self._funnel.skipped(name, lack)
            return
        yield from ((table, test.rows) for test in tests)
        covering = np.sum([test.covered for test in tests], axis=0)
        if step.overlap and covering.max() < step.overlap:
            raise InputError(
                f"only {covering.max()} of the data sets can be tested",
                place=f"{name}.overlap={step.overlap}",
                fix="lower it, or add data sets with normal tissue",
            )
        directions = np.array([test.direction for test in tests])
        net, changed = directions.sum(axis=0), np.count_nonzero(directions, axis=0)
        agree = (abs(net) == changed) & (changed >= np.minimum(step.overlap or covering, covering))
        self._direction = np.where(agree, np.sign(net), 0).astype(int)
        if (tested := len({test.description["cohort"] for test in tests})) > 1:
            rule += f", in {step.overlap or tested} of {tested} data sets"
        if untested := some_of(sorted(set(self.data.assay[covering == 0].tolist()))):
            rule += f"; {untested} not tested"
            self._funnel.notes.append(f"The step {name} was skipped for {untested}: {lack}.")
        fix = f"lower {name}.{key}, raise {name}.p, or set {name}=none"
        self._keep(name, (self._direction != 0) | (covering == 0), rule, fix)

    def _listed(self, entries: Sequence[str]) -> None:
        genes = listed_genes(entries)
        self.files += filter(os.path.isfile, map(values.path, filter(None, entries)))
        expression = self._cohorts.training[0].cohort.expression
        assert expression is not None
        wanted = rows_of(expression, np.array(genes))
        if absent := [gene for gene, row in zip(genes, wanted, strict=True) if row < 0]:
            self._funnel.notes.append(f"Listed in genes= but not measured: {some_of(absent, 12)}.")
        kept = np.isin(rows_of(expression, self.data.genes), wanted)
        measured = count((wanted >= 0).sum(), "is", "are")
        rule = f"among the {len(genes):,} listed, of which {measured} measured"
        self._keep("genes", kept, rule, "check the names, or set differential=none and filter=none")

    def _hubs(self, step: steps.Hubs) -> Rows:
        path = step.table or reference_table("string")
        if path is None:
            raise InputError(
                "the STRING table has not been downloaded",
                place=f"network={step.use}",
                fix=f"run {fetch_command('string')}, or give your own as network.table=FILE",
            )
        self.files.append(path)
        symbols = current_symbols(self.data.genes.tolist())
        links = read_interactions(path, step.min_score, symbols)
        degree = degrees(links).reindex(symbols, fill_value=0).to_numpy("int64")
        is_hub, order = degree >= step.min_degree, np.argsort(-degree, kind="stable")
        table = {"gene": self.data.genes, "degree": degree, "passed": is_hub}
        yield tables.NETWORK, {name: column[order] for name, column in table.items()}
        rule = f"{step.min_degree} or more links to other candidates, at {step.min_score:g} or more"
        self._keep("network", is_hub, rule, "lower network.min_degree or network.min_score")
