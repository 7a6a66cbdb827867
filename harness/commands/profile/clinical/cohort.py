"""One cohort with the signature's score, its risk groups and its covariates."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from harness import stats
from harness.commands.profile.clinical import variables
from harness.commands.profile.clinical.variables import HIGH, LOW, RISK_GROUP, SCORE
from harness.commands.profile.settings import ProfileSettings
from harness.data.clinical.covariates import Covariate
from harness.data.cohort import Cohort
from harness.data.tables.headers import column_like
from harness.errors import InputError
from harness.evaluation import risk_groups
from harness.evaluation.adjustment import variables_to_adjust_for
from harness.evaluation.arms import arms_of, describe_arms
from harness.evaluation.patients import Patients, has_competing_risks
from harness.evaluation.score_block import usable_scores
from harness.evaluation.summary import describe_patients
from harness.reasons import NotAnalysable, Reason
from harness.scoring.matching import not_recorded
from harness.scoring.model import Model
from harness.scoring.scores import score
from harness.settings.common import AUTO

# The tables use these names for their own variables and models.
_RESERVED = {SCORE, RISK_GROUP, "treat all", "null"}
_RESERVED |= {variables.NOMOGRAM, variables.COVARIATES, variables.WHOLE_MODEL}
_CLINICAL = " (clinical)"
# More levels than this are names or free text.
MOST_LEVELS = 30


class ScoredCohort:
    """A cohort's patients who have follow-up and a score. Every variable has a value for each.

    The scores are the sweep's. Where its cell would be empty, this raises `NotAnalysable`.
    """

    def __init__(
        self, cohort: Cohort, model: Model, adjusters: dict[str, Model], settings: ProfileSettings
    ) -> None:
        self.id, self.settings, self._adjusters = cohort.id, settings, adjusters
        patients = Patients.choose(cohort, settings.endpoint, settings.subset)
        self.panel = patients.panel()
        scores = score([model], self.panel, settings.min_coverage)
        usable, _, (reason,) = usable_scores(cohort, patients, scores)
        if reason:
            raise NotAnalysable(reason)
        self.matched = scores.matched[0]
        has_score = ~np.isnan(usable.values[0])
        self.score = Covariate(SCORE, "numeric", usable.values[0, has_score])
        self.samples = np.array(usable.samples, object)[has_score]
        self.follow_up = patients.follow_up[has_score]
        self.sample_mask = patients.analysed.copy()
        self.sample_mask[patients.analysed] = has_score
        dropped = dict(patients.dropped)
        if not has_score.all():
            dropped["no score"] = int((~has_score).sum())
        kept = replace(patients, follow_up=self.follow_up, dropped=dropped)
        self.has_competing_risks = has_competing_risks(cohort.spec, patients.endpoint)
        name = settings.treatment
        self.arms = arms_of(cohort, name, self.sample_mask) if name else None
        self.summary = describe_patients(cohort, kept) | describe_arms(self.arms)

        self.groups, self.high_against_low = self._risk_groups()
        self.group_masks = {}
        if isinstance(self.groups, Covariate):
            self.group_masks = self.groups.masks_by_level()
        # The score as `score_as` puts it into a model.
        self.score_term = self.groups if settings.score_as == "group" else self.score
        names = cohort.spec.covariates if settings.covariates is None else settings.covariates
        chosen = variables_to_adjust_for(names, self.panel, patients, ())
        found: dict[str, Covariate | Reason] = (
            {AUTO: chosen} if isinstance(chosen, Reason) else {n: self.covariate(n) for n in chosen}
        )
        self.covariates = [each for each in found.values() if isinstance(each, Covariate)]
        self.lacking = {name: each for name, each in found.items() if isinstance(each, Reason)}

    def covariate(self, name: str) -> Covariate | Reason:
        """Find a variable, or say why it can't be used. A clinical column wins over a signature."""
        name = name.removesuffix(_CLINICAL)
        found = self.panel.covariate(name)
        if found is None:
            return self._signature_score(name) if name in self._adjusters else not_recorded(name)
        found = self._cut(found).among(self.sample_mask)
        levels, patients = len(found.levels_present()), found.known.sum()
        if not patients:
            return Reason("missing_values", f"no patient's {name} is known")
        if levels == patients > variables.FEW_VALUES:
            return Reason("too_many_levels", f"{name} differs for every patient, as an id does")
        if levels > MOST_LEVELS:
            text = f"{name} has {levels} levels, and a covariate may have {MOST_LEVELS}"
            return Reason("too_many_levels", text)
        return replace(found, name=name + _CLINICAL if name in _RESERVED else name)

    def is_signature(self, name: str) -> bool:
        """Say whether the covariate of this name is another signature's score."""
        return name in self._adjusters and self.panel.covariate(name) is None

    def _signature_score(self, name: str) -> Covariate | Reason:
        if name in _RESERVED:
            fix = "give that signature another id"
            raise InputError(f"the tables keep {name} for their own use", place="adjust=", fix=fix)
        if column_like(self.settings.cuts or (), name):
            raise InputError(f"{name} is a signature", place="cuts=", fix="cut clinical variables")
        scores = score([self._adjusters[name]], self.panel, self.settings.min_coverage)
        values = scores.values[0, self.sample_mask[self.panel.patients]]
        if scores.reasons[0] or np.isnan(values).all():
            reason = scores.reasons[0] or Reason("no_score", "every patient lacks its assay")
            return Reason(reason.code, f"{name} has no score: {reason}")
        values[~np.isnan(values)] = stats.standardize(values[~np.isnan(values)])
        return Covariate(name, "numeric", values)

    def _cut(self, variable: Covariate) -> Covariate:
        """Make two levels, if ``cuts`` asks. They have the same names in every cohort."""
        cuts, name = self.settings.cuts or {}, variable.name
        key = column_like(cuts, name)
        if key is None or not variable.known.any():
            return variable
        try:
            upper = self.panel.cohort.where({name: f">={cuts[key]}"})
        except InputError as error:
            fix = "cut a number, a stage or a grade at one of its values"
            raise InputError(f"in {self.id}, {error.cause}", place=f"cuts={key}", fix=fix) from None
        levels = (f"< {cuts[key]}", f"≥ {cuts[key]}")
        return Covariate(name, "ordered", np.where(variable.known, upper, np.nan), levels, (0, 1))

    def _risk_groups(self) -> tuple[Covariate | Reason, Covariate | Reason]:
        """Give all the risk groups, and then the two that ``hr_split`` compares."""
        side = risk_groups.groups_of_signature(self.matched, self.score.values, self.settings.split)
        if isinstance(side, Reason):
            return side, side
        if not (side == risk_groups.HIGH).any():
            tied = Reason("no_high_group", "tied scores leave the high-risk group empty")
            return tied, tied
        codes = np.where(side == risk_groups.NEITHER, np.nan, side == risk_groups.HIGH)
        two = Covariate(RISK_GROUP, "ordered", codes, (LOW, HIGH))
        if self.settings.split != "tertile":
            return two, two
        thirds = np.where(two.known, 2 * codes, 1)
        return Covariate(RISK_GROUP, "ordered", thirds, variables.TERTILES), two
