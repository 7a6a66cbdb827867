"""The Methods of a discovery: what this run did and nothing else, in words fit for a paper."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.commands.discover.names import name_of
from harness.commands.discover.report.answer import competing_events
from harness.commands.discover.report.view import DiscoveryView, on_patients
from harness.commands.run.report.methods import Methods as SweepMethods
from harness.evaluation.methods import CitingText, filled_gaps, patients_chosen, software
from harness.evaluation.metrics.discrimination import HarrellC
from harness.stats.learners.choice import DRAWS
from harness.wording import count, listing


class Methods(CitingText):
    """``paragraphs`` cite by number, and ``references`` lists what they cite."""

    def __init__(self, view: DiscoveryView) -> None:
        super().__init__(view.settings)
        self._view, self._run = view, view.run
        self.paragraphs = [" ".join(self._steps())]
        if view.run["signature"]:
            self.paragraphs.append(" ".join(self._judging()))
        if "validation" in view.run:
            sweep = SweepMethods(view.sweep.view)
            text = re.sub(
                r"\[(\d+)\]", lambda n: self._cite(sweep._cited[int(n[1]) - 1]), sweep.text
            )
            self.paragraphs.append(f"No earlier step saw the validation cohorts. {text}")
        else:
            self.paragraphs[-1] += f" {software(view.run)}"
        self.text = "\n\n".join(self.paragraphs)

    def _steps(self) -> Iterator[str]:
        yield from (f"{line}." for line in on_patients(self._view, {}))
        yield from patients_chosen(self._view.record)
        yield from competing_events(self._view.record)
        yield from filled_gaps(self._run)
        steps = self._view.record.tables["funnel"].query("not skipped").groupby("step", sort=False)
        left = (f"{step} ({own['rule'].iloc[0]}), {own['genes'].sum():,}" for step, own in steps)
        yield f"The steps, their rules and the genes that they left were: {'; '.join(left)}."
        if signature := self._run["signature"]:
            form = "a sum of trees on" if "model" in signature else "a weighted sum of"
            values = (
                "z-scores in each cohort" if signature.get("standardize") else "log2 expression"
            )
            yield f"The score was {form} {values}, and the training median split the risk groups."

    def _judging(self) -> Iterator[str]:
        yield from self._of_metrics([HarrellC()])
        if folds := self._settings["cross_validate"].get("folds"):
            yield (
                f"In {count(self._run['cross_validation_repeats'], 'round')} of {folds}-fold "
                "cross-validation, every step that sees outcomes was repeated without each fold. "
                "Patients were compared within one cohort and one fold, and a fold without a "
                "model counted as 0.5. The intervals take the folds' models as given."
            )
        if (search := self._view.record.tables.get("search")) is not None:
            keys = self._settings["search"]
            selectors, learners = (
                map(name_of, search[c].unique()) for c in ("selector", "learner")
            )
            yield (
                f"From up to {keys['top']} genes, each selector ({listing(selectors)}) was "
                f"followed by each learner ({listing(learners, 20)}), with any tuning in "
                f"{keys['folds']} inner folds. The winner had the fewest genes of those within one "
                "paired standard error of the highest cross-validated C. To allow for that choice, "
                f"it was made again on {DRAWS} bootstrap samples of the held-out scores and judged "
                "on the patients left out (Tsamardinos, Greasidou and Borboudakis 2018). We report "
                "the mean, at most the winner's own C, and the middle 95% in place of its interval."
            )
        if tested := self._view.rivals["p"].count():
            yield (
                f"The signature was compared with {count(tested, 'rival')} on the same pairs of "
                "held-out patients, by paired tests with Holm's correction within each kind."
            )
