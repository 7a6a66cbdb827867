"""Every combination on the validation cohorts, and what picking on them would have claimed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np
import pandas as pd

from harness import stats
from harness.catalog.signature import Signature
from harness.commands.discover import tables
from harness.commands.discover.search.winner import Winner, pick
from harness.commands.discover.settings import DiscoverSettings
from harness.commands.discover.steps.learning import Combination
from harness.commands.discover.steps.performance import concordance
from harness.data.cohort import Cohort
from harness.evaluation.patients import Patients
from harness.reasons import NotAnalysable, Reason
from harness.scoring.model import Model
from harness.scoring.scores import score
from harness.stats.checks import Array
from harness.stats.learners import choice
from harness.wording import listing

_NO_PAIRS = Reason("no_pairs", "no two of its patients can be compared")


def validate_combinations(
    signatures: Mapping[Combination, Signature],
    winner: Winner,
    search: pd.DataFrame,
    cohorts: Sequence[Cohort],
    endpoint: str,
    settings: DiscoverSettings,
) -> dict[str, pd.DataFrame]:
    """Score each combination's signature as a sweep does. No figure here bears on the winner."""
    keys, models = list(signatures), [Model.of(each) for each in signatures.values()]
    cells, scored, has_c = [], {}, {}
    for cohort in cohorts:
        try:
            patients = Patients.choose(cohort, endpoint, settings.subset)
        except NotAnalysable:
            continue  # the sweep of the winner gives the reason
        found = score(models, patients.panel(), settings.min_coverage)
        scores = patients.of_scored(found.values)
        c, se = np.transpose([concordance(patients.follow_up, own) for own in scores])
        cells += [
            {"selector": selector, "learner": learner, "cohort": cohort.id}
            | {"c_index": c[row], "se": se[row], "coverage": found.matched[row].coverage}
            | {"reason": found.reasons[row] or _NO_PAIRS if np.isnan(c[row]) else None}
            for row, (selector, learner) in enumerate(keys)
        ]
        scored[cohort.id] = patients.follow_up, scores
        has_c[cohort.id] = ~np.isnan(c)
    frames = {"search_validation": tables.SEARCH_VALIDATION.frame(cells)}
    # A cohort that measures too few genes for most combinations would leave none to pick from.
    most = max((each.sum() for each in has_c.values()), default=0)
    used = [id_ for id_, each in has_c.items() if each.sum() > most / 2]
    everywhere = np.all([has_c[id_] for id_ in used], axis=0)
    if not (used and everywhere.any()):
        return frames
    parts = _side_by_side([(scored[id_][0], scored[id_][1][everywhere]) for id_ in used])
    keys, rng = list(compress(keys, everywhere)), np.random.default_rng([settings.seed, 4])
    # With equal sizes the pick is the highest mean C, as in the papers.
    if picked := pick(parts, keys, np.zeros(len(keys)), rng):
        means, row = dict(zip(keys, picked[0].c, strict=True)), picked[1]
        row |= {"basis": "validation", "cohorts": listing(used, len(used))}
        row["c_winner"] = means.get(winner.combination, np.nan)
        listed = zip(search["selector"], search["learner"], strict=True)
        frames["search"] = search.assign(c_validation=[means.get(key, np.nan) for key in listed])
        frames["search_choice"] = tables.SEARCH_CHOICE.frame([winner.summary, row])
    return frames


def _side_by_side(cohorts: list[tuple[stats.FollowUp, Array]]) -> list[choice.HeldOut]:
    """Make each cohort a part that lists all the patients, and has scores for its own."""
    follow_ups, scores = zip(*cohorts, strict=True)
    everyone, joined = stats.FollowUp.joined(follow_ups), np.hstack(scores)
    cohort = np.repeat(np.arange(len(cohorts)), [each.n for each in follow_ups])
    masks = np.equal.outer(np.arange(len(cohorts)), cohort)
    return [choice.HeldOut(everyone, np.where(mask, joined, np.nan)) for mask in masks]
