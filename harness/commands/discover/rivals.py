"""Set the new signature beside the published ones, on training patients whom it did not see."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from harness import stats
from harness.catalog.cancers import PAN_CANCER
from harness.commands.discover import tables
from harness.commands.discover.inputs import Cohorts
from harness.commands.discover.settings import DiscoverSettings
from harness.commands.discover.steps.performance import out_of_fold, within_folds
from harness.commands.discover.steps.pipeline import Pipeline
from harness.data.cohort import Cohort
from harness.evaluation import overlap
from harness.evaluation.gaps import by_patients
from harness.evaluation.inputs import Inputs, gather
from harness.evaluation.repeats import without_repeats
from harness.evaluation.roles import YARDSTICK, role_of
from harness.evaluation.selection import Selection, select
from harness.reasons import Reason
from harness.scoring.scores import score
from harness.stats.checks import Array

_MOST_TO_LEAST_FLATTERED = (overlap.TRAINING, overlap.SUSPECTED, overlap.UNKNOWN)
_NO_PAIRS = Reason("no_pairs", "no two held-out patients with both scores can be compared")
_NOT_HELD_OUT = Reason("not_held_out", "the new signature was fitted on all these patients")


def only_rivals(
    selection: Selection, cancers: Iterable[str | None], settings: DiscoverSettings
) -> Selection:
    """Keep what ``signatures=`` names, or else what competes in these cancers; each rule once."""
    wanted = {PAN_CANCER, *cancers} - {None}
    others = (each for each in selection.signatures if each.id != settings.name)
    rivals = [each for each in others if settings.signatures or any(map(each.is_for, wanted))]
    return without_repeats(replace(selection, signatures=rivals))


@dataclass(frozen=True)
class Rivals:
    """The published signatures and the clinical yardsticks, scored in the training cohorts."""

    rows: list[dict[str, Any]]
    scores: Array
    """Rivals by all the training cohorts' patients; NaN where there is none."""
    inputs: Inputs

    @classmethod
    def load(cls, cohorts: Cohorts, settings: DiscoverSettings) -> Rivals:
        """Score them before the long part, so that a fault in ``signatures=`` shows at once."""
        training = [each.cohort for each in cohorts.training]
        inputs = _gather(training, cohorts, settings)
        found = [score(inputs.models, c.panel(), settings.min_coverage) for c in cohorts.training]
        rows = []
        for row, model in enumerate(inputs.models):
            scored = [at for at, each in enumerate(found) if not each.reasons[row]]
            statuses = {inputs.overlaps.status(model.signature, training[at].id) for at in scored}
            worst = (each for each in _MOST_TO_LEAST_FLATTERED if each in statuses)
            cancers = (c.spec.cancer for c in training if model.signature.is_for(c.spec.cancer))
            rows.append(
                {
                    "signature": model.id,
                    "role": role_of(model.signature, next(cancers, training[0].spec.cancer)),
                    "overlap": next(worst, overlap.INDEPENDENT) if scored else None,
                    "coverage": min(found[at].matched[row].coverage for at in scored or [0]),
                    "reason": None if scored else found[0].reasons[row],
                }
            )
        parts = zip(cohorts.training, found, strict=True)
        return cls(rows, np.hstack([c.of_scored(s.values) for c, s in parts]), inputs)

    def table(self, pipeline: Pipeline) -> pd.DataFrame:
        """Compare each with the new signature, on the best-held-out patients with both scores."""
        data, found, luck = pipeline.test or pipeline.candidates.data, pipeline.found, 0.0
        if found.runs and not pipeline.test:
            basis, follow_ups = "cross_validated", within_folds(data, found.fold)
            own = out_of_fold(data, found.fold, [run.models[pipeline.main] for run in found.runs])
            luck = pipeline.winner.luck if pipeline.winner else 0.0
        else:
            basis, follow_ups = "test" if pipeline.test else "apparent", [data.follow_up]
            own = found.whole.models[pipeline.main].score(data)[None]
        scores, rows = self.scores[:, data.patient], [dict(row) for row in self.rows]
        known = ~np.isnan(scores) & ~np.isnan(own).any(axis=0)
        for positions, patients in by_patients(known):
            parts = [
                (f, np.vstack([mine, scores[positions]]))
                for f, mine in zip(follow_ups, own, strict=True)
            ]
            compared = _compare(parts, patients, None if basis == "apparent" else luck)
            for position, figures in zip(positions, compared, strict=True):
                reason = rows[position]["reason"] or figures.get("reason")
                rows[position] |= figures | {"basis": basis, "reason": reason}
        table = tables.RIVALS.frame(rows)
        table["p_holm"] = table.groupby("role")["p"].transform(stats.holm).astype(float)
        return table.sort_values("c_index", ascending=False, kind="stable", ignore_index=True)


def _gather(training: Sequence[Cohort], cohorts: Cohorts, settings: DiscoverSettings) -> Inputs:
    optional = ("signatures",) if settings.may_lack("signatures") else None
    selection = select(settings.replace(cohorts=training, cancer=None, optional=optional))
    cancers = [cohort.spec.cancer for cohort in training]
    selection = only_rivals(selection, cancers, settings)
    chosen = {each.id: each for each in selection.signatures}
    for each in selection.catalog.signatures.values() if settings.signatures else ():
        if any(role_of(each, cancer) == YARDSTICK for cancer in cancers):
            chosen.setdefault(each.id, each)
    in_memory = cohorts.inputs.cohorts | selection.in_memory
    selection = replace(selection, signatures=list(chosen.values()), in_memory=in_memory)
    return gather(
        selection,
        settings,
        jobs=settings.jobs,
        needs_endpoint=False,
        needs_signature=False,
        strict=False,
    )


def _compare(
    parts: list[tuple[stats.FollowUp, Array]], known: Array, luck: float | None
) -> list[dict[str, Any]]:
    """Average each rival's figures over the repeats, whose first scores are the new signature's.

    ``luck`` is what winning a search added to its C, and None if nobody was held out.
    """
    repeats, rows = [], np.arange(len(parts[0][1]))
    counts = {"n": known.sum(), "events": parts[0][0].event[known].sum()}
    for follow_up, scores in parts if counts["events"] else ():
        c = stats.harrell_c(follow_up[known], scores[:, known])
        repeats.append([c.estimate, c.se, stats.paired_differences(c, 0, rows).se])
    if not repeats or np.isnan(repeats).any():
        return [counts | {"reason": _NO_PAIRS}] * len(rows[1:])
    estimate, se, paired_se = np.mean(repeats, axis=0)
    low, high = stats.logit_interval(estimate, se)
    columns = {"c_index": estimate, "ci_low": low, "ci_high": high}
    if luck is None:
        counts["reason"] = _NOT_HELD_OUT
    else:
        counts["c_discovered"] = estimate[0] - luck
        ahead = stats.Contrast.of(counts["c_discovered"] - estimate, paired_se, single=False)
        columns |= {"difference": ahead.difference, "p": ahead.p}
        columns["difference_low"] = ahead.difference - stats.Z_95 * ahead.se
        columns["difference_high"] = ahead.difference + stats.Z_95 * ahead.se
    return [counts | {name: values[row] for name, values in columns.items()} for row in rows[1:]]
