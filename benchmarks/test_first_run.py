"""``python -m harness`` beside the first release: with its 50 signature files, and with all.

Cold means an empty cache of cohorts and compiled kernels.
"""

from statistics import median

from benchmarks.releases import FIRST, copy_release, python
from tests.shared import ROOT

COLD_ROUNDS, WARM_ROUNDS = 2, 5


def test_first_run(record, first_release, this_release, tmp_path):
    sources = {
        FIRST: first_release,
        "its 50 signatures": copy_release(ROOT, tmp_path / "fifty", first_release / "signatures"),
        "the whole catalogue": this_release,
    }
    words = ["-m", "harness", "out=out", "overwrite=true"]
    for state, folders in [("cold", range(COLD_ROUNDS)), ("warm", [0] * WARM_ROUNDS)]:
        runs = {name: [] for name in sources}
        for folder in folders:
            for name, source in sources.items():
                runs[name].append(python(source, tmp_path / f"{name} {folder}", *words))
        seconds = {name: median(run.seconds for run in own) for name, own in runs.items()}
        for name, own in runs.items():
            record(f"{state}, {name}", seconds[name], "s")
            record(f"{state}, {name}, CPU", median(run.cpu_seconds for run in own), "s")
            if name != FIRST:
                record(f"{state}, {name}, faster than {FIRST}", seconds[FIRST] / seconds[name], "×")


def test_list(record, first_release, this_release, tmp_path):
    """The first release had 115 files in its catalogue. ``list`` may take twice its time."""
    seconds = {first_release: [], this_release: []}
    for source in [first_release, this_release] * 5:
        seconds[source].append(python(source, tmp_path, "-m", "harness", "list").seconds)
    before = record(f"list at {FIRST}", min(seconds[first_release]), "s")
    record(f"list, over {FIRST}'s time", min(seconds[this_release]) / before, "×")
