"""The way to a signature, from loaded cohorts to weights and tables."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd

from harness.commands.discover import tables
from harness.commands.discover.inputs import Cohorts
from harness.commands.discover.names import name_of
from harness.commands.discover.search import winner
from harness.commands.discover.settings import (
    Combinations,
    DiscoverSettings,
    Holdout,
    Prune,
    Screen,
    Shortlisted,
)
from harness.commands.discover.steps import performance
from harness.commands.discover.steps.candidates import Candidates
from harness.commands.discover.steps.funnel import Funnel
from harness.commands.discover.steps.learning import Learned, Method
from harness.commands.discover.steps.training import Training, assemble, set_aside
from harness.errors import InputError
from harness.evaluation.cells import FEW_EVENTS
from harness.progress import Progress
from harness.reasons import NotAnalysable, Reason
from harness.results.table import Rows, frames_of
from harness.stats.checks import Array
from harness.wording import count

MIN_EVENTS = 5


class Pipeline:
    """A search's winner, or else the first of ``methods``, gives the signature."""

    def __init__(
        self, cohorts: Cohorts, methods: Mapping[str, Method], settings: DiscoverSettings
    ) -> None:
        self.methods, self.main, self._settings = methods, next(iter(methods)), settings
        self.search = settings.search if isinstance(settings.search, Combinations) else None
        if self.search:
            self.main = winner.METHOD
        self.standardize = settings.standardize or len(cohorts.training) > 1 or bool(self.search)
        self.funnel = Funnel()
        self.patients = self._split(assemble(cohorts.training, self.standardize))
        """The ``training`` set, and any ``test`` set."""
        self.candidates = Candidates(self.patients["training"], cohorts, settings, self.funnel)
        self.repeats = 0
        """How often the folds were drawn."""
        self.stopped: Reason | None = None
        self.winner: winner.Winner | None = None
        self.found: performance.CrossValidated
        """The models, once the candidates have been found."""
        self.test = self.patients.get("test")

    def run(self, progress: Progress) -> dict[str, pd.DataFrame]:
        """Give the tables of the steps, up to any that leaves no gene."""
        rows = []
        try:
            for row in self._steps(progress):
                rows.append(row)
        except NotAnalysable as error:
            self.stopped = error.reason
        rows += [(tables.FUNNEL, row) for row in self.funnel.rows]
        filled = {table for table, _ in rows}
        return frames_of([table for table in tables.TABLES if table in filled], rows)

    def _steps(self, progress: Progress) -> Rows:
        yield from self.candidates.narrow()
        data, test = self.candidates.data, self.test
        if test:
            test = self.test = test.of_genes(np.flatnonzero(np.isin(test.genes, data.genes)))
        found = performance.cross_validate(data, self.methods, self._settings, progress)
        if self.search:
            progress("Choosing", 0, 1)
            self.winner = winner.find_winner(data, found, self._settings.seed)
            yield from winner.describe_search(data, test, found, self.winner)
            found = winner.as_first_method(found, self.winner)
        self.found, self.repeats = found, len(found.fold)
        quoted = {self.main: self.winner.quoted} if self.winner else {}
        yield from performance.describe_methods(data, test, found, quoted)
        self._count_screen(data, found.whole)
        if self.search:
            self._count_search(data, found.whole, self.search)
        else:
            self._count_selection(data, found.whole)
        yield from performance.describe_signature(data, test, found, self.main)

    def _split(self, data: Training) -> dict[str, Training]:
        parts, holdout = {"training": data}, self._settings.holdout
        if isinstance(holdout, Holdout):
            is_test = set_aside(
                data, holdout.share, np.random.default_rng([self._settings.seed, 0])
            )
            parts = {"training": data.of_patients(~is_test), "test": data.of_patients(is_test)}
        events = parts["training"].events
        if events < MIN_EVENTS:
            raise InputError(
                f"the training patients have {count(events, 'event')}, "
                f"and {MIN_EVENTS} or more are needed",
                fix="add cohorts, or choose another endpoint=, subset= or holdout=",
            )
        if events < FEW_EVENTS:
            note = f"With {events} events, the genes and every figure are very unsure."
            self.funnel.notes.append(note)
        return parts

    def _count_screen(self, data: Training, whole: Learned) -> None:
        step, funnel = self._settings.screen, self.funnel
        if isinstance(step, Screen):
            rule = f"{'Cox' if step.method == 'cox' else 'log-rank'} {step.rule}"
            rule += f", the {step.top:,} strongest" if step.top else ""
            fix = "raise screen.p, or add patients"
            funnel.passed("screen", data.assay[whole.screened], rule, fix)

    def _count_search(self, data: Training, whole: Learned, step: Combinations) -> None:
        rule = count(len(whole.combinations), "combination")
        if len(whole.screened) > step.top:
            rule += f", from the {step.top:,} strongest"
        if self.winner:
            rule += f"; {name_of(*self.winner.combination)} won"
        rows = whole.models[self.main].rows
        self.funnel.passed("search", data.assay[rows], rule, "search.csv says why each failed")
        used = np.concatenate([model.rows for model in whole.combinations.values()])
        self._note_lacking(data, used, "choosing the winner; combine=none")

    def _note_lacking(self, data: Training, rows: Array, step_and_fix: str) -> None:
        if lacking := (~data.of_genes(np.unique(rows)).measured()).sum():
            who = f"{lacking:,} of {data.n:,} patients lacked an assay"
            self.funnel.notes.append(f"{who} and took no part in {step_and_fix} would use them.")

    def _count_selection(self, data: Training, whole: Learned) -> None:
        model, settings, funnel = whole.models[self.main], self._settings, self.funnel
        select = settings.select
        if settings.combine.method == "together":
            self._note_lacking(data, whole.screened, "the selection; combine=apart or combine=none")
        if select.method != "none":
            rule = select.use
            if isinstance(select, Shortlisted) and len(whole.screened) > select.top:
                rule += f", from at most the {select.top:,} strongest"
            if model.shrinkage:
                rule += f", at the penalty {model.shrinkage.penalty:.3g}"
            if settings.combine.method == "apart":
                rule += ", in each assay"
            fix = "these genes may carry no signal; performance.csv shows what other methods found"
            funnel.passed("select", data.assay[model.selected], rule, fix)
        if isinstance(settings.prune, Prune):
            rule = f"p < {settings.prune.p:g} in one Cox model"
            fix = "raise prune.p, select fewer genes than there are events, or set prune=none"
            funnel.passed("prune", data.assay[model.pruned], rule, fix)
        if len(model.rows) < len(model.pruned):
            rule = "with a finite weight that is not zero"
            genes = count(len(model.pruned), "gene has", "genes have")
            fix = f"{genes} no such fit on these events; try select=lasso"
            funnel.passed("weights", data.assay[model.rows], rule, fix)
