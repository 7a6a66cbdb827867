"""Uno's C up to one year.

A `PairedMetric` gives each patient's influence, so signatures are also tested against each other.
A `GroupMetric` compares the risk groups, as restricted_mean.py shows. Any other `Metric` writes
`cells`, and must give a reason in each cell that it leaves empty. It is drawn only if it has a
`scale`, and pooled only where it also has an interval. An older baseline still passes ``check``,
which lists the metric's rows as new.
"""

from harness import stats
from harness.evaluation.batch import Batch
from harness.evaluation.metrics.base import PairedMetric
from harness.evaluation.metrics.discrimination import why_no_cases
from harness.reasons import Reason


class FirstYearC(PairedMetric):
    name = "c_first_year"
    title = "C in the first year"
    position = 85  # among the metrics; a class without one takes no part
    methods = "Uno's C was also taken up to one year."

    def estimate(self, batch: Batch) -> stats.Estimate:
        return stats.uno_c(batch.follow_up, batch.ranked, 1)

    def why_no_estimate(self, follow_up: stats.FollowUp) -> Reason | None:
        return why_no_cases(follow_up, 1)

    def events_behind(self, follow_up: stats.FollowUp) -> int:
        cases, _ = follow_up.cases_and_controls(1)  # the tests' degrees of freedom follow from it
        return cases
