"""The tables of ``events``."""

from harness.results.columns import COHORT, EVENTS, REASON, N
from harness.results.table import Table

COUNTS = Table("counts", "One row for each cohort.", COHORT, N, EVENTS, REASON)
TABLES = (COUNTS,)
