"""What a metric is computed from: some scores of the same patients."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from harness import stats
from harness.data.clinical.covariates import Covariate
from harness.reasons import Reason
from harness.scoring.matching import Matched
from harness.stats.checks import Array

_Shared = TypeVar("_Shared")


@dataclass(frozen=True, eq=False)
class Batch:
    """Scores that go through a metric together. Each sequence has one item for each score."""

    follow_up: stats.FollowUp
    scores: Array
    """Scores × patients, without NaN."""
    split: str = "median"
    matched: Sequence[Matched] = ()
    """The scores' signatures, which only a split other than the median needs."""
    covariates: Array | Reason | None = None
    """The rows of ``adjust`` × patients, NaN where unknown; or why the cohort lacks them."""
    random_c: Sequence[Array | Reason] = ()
    """Harrell's C of each random-gene signature, or why none was drawn."""
    arms: Covariate | Reason | None = None
    """Each patient's arm of ``treatment``; or why the cohort has none."""
    has_competing_risks: bool = False
    """Whether the endpoint has ``competing_values``, even if none of these patients does."""
    _shared: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.scores)

    @cached_property
    def ranked(self) -> stats.RankedScores:
        """The scores' order, which every C and AUC starts from."""
        return stats.RankedScores(self.follow_up, self.scores)

    def shared(self, compute: Callable[[Batch], _Shared], key: Hashable = None) -> _Shared:
        """Give ``compute(self)``, worked out once for all the metrics and tests that need it."""
        key = key or compute
        if key not in self._shared:
            self._shared[key] = compute(self)
        return self._shared[key]

    def forget(self) -> None:
        """Let go of what was shared, which may hold a number for each patient. The ranks stay."""
        self._shared.clear()
