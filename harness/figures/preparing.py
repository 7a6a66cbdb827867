"""Use a spare core in a first run: fill the reports' cache, then compile the last kernels.

This takes a process, because vl-convert and numba's compiler both hold the GIL.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.files import cache_folder
from harness.settings.common import cores


@contextmanager
def preparing_reports(settings: Any) -> Iterator[None]:
    """Fill an empty cache while the block runs. Should that fail, the report fills it itself."""
    cache = cache_folder()
    if os.path.exists(cache / "report") or cores(getattr(settings, "jobs", None)) == 1:  # noqa: PTH110
        yield
        return
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],  # so that it imports this package, and no user's file
        env=os.environ | {"HARNESS_CACHE": str(cache)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            yield
            assert process.stdout
            process.stdout.readline()  # the cache is full; any kernel left is not needed
        finally:
            process.kill()


def _compile_kernels() -> None:
    """Start from the end of a sweep, whose own process starts from the beginning."""
    from harness import stats

    follow_up, scores = stats.FollowUp([1, 2, 3], [1, 1, 0]), [[3, 1, 2], [1, 2, 3]]
    stats.standings([0, 1], [[1, 0], [0, 1]])
    stats.rmst_difference(follow_up, [1, 0, 0], 2)
    stats.paired_differences(stats.auc(follow_up, scores, 2), 0, 1)
    stats.harrell_c(follow_up, scores)
    stats.logrank(follow_up, [1, 0, 0])
    stats.cox(follow_up, scores[0])


if __name__ == "__main__":
    from harness.figures import page

    (cache_folder() / "report").mkdir(parents=True, exist_ok=True)  # else the work would be lost
    page._vega()
    print(flush=True)
    _compile_kernels()
