"""Every command on a small and a large real input: cold, warm, and called from Python.

Cold means an empty cache of cohorts and compiled kernels.
"""

import time

import pytest

import harness
from benchmarks.releases import python
from tests.shared import FORMATS, WORKSPACE, needs_shared

pytestmark = needs_shared
KIRC = {"workspace": WORKSPACE, "cohorts": "tcga_kirc"}
KIRC_FILES = WORKSPACE / "cohorts/tcga_kirc"
HALLMARK = {"gene_sets": FORMATS / "gmt/h.all.v7.0.symbols.gmt"}
CASES = {
    "list": ("list", {}),
    "validate, built in": ("validate", {}),
    "validate, 30 cohorts": ("validate", {"workspace": WORKSPACE}),
    "run, built in": ("run", {}),
    "run, 29 cohorts": ("run", {"workspace": WORKSPACE}),
    "add, a formula": ("add", {"formula": "0.5 * AURKA - 0.2 * ESR1", "trained_on": "none"}),
    "add, tcga_kirc": (
        "add",
        {"expression": KIRC_FILES / "expression.tsv.gz", "clinical": KIRC_FILES / "clinical.tsv"}
        | {"endpoint": "os", "unit": "days"},
    ),
    "profile, gse1992": ("profile", {"signatures": "sotiriou2006_ggi", "cohorts": "gse1992"}),
    "profile, tcga_kirc": ("profile", KIRC | {"signatures": "rini2015_rs16"}),
    "discover, gse4335": ("discover", {"cohorts": "gse4335"}),
    "discover, tcga_kirc": ("discover", KIRC),
    "discover search=all, gse4335": ("discover", {"cohorts": "gse4335", "search": "all"}),
    "scan, built in": ("scan", {"cancer": "breast"}),
    "scan, glioma": ("scan", {"workspace": WORKSPACE, "cancer": "glioma"}),
    "score, gse4335": (
        "score",
        {"signatures": "sotiriou2006_ggi", "cohorts": "gse4335", "freeze_on": "gse1992"},
    ),
    "explain, gse3143": ("explain", HALLMARK | {"signatures": "ma2008_mgi", "cohorts": "gse3143"}),
}
WITHOUT_A_FUNCTION = ("list", "validate")


@pytest.mark.parametrize("case", CASES)
def test_command(record, this_release, tmp_path, monkeypatch, case):
    command, settings = CASES[case]
    if command == "add":
        settings = settings | {"id": "added", "dry_run": True}
    words = ["-m", "harness", command, *(f"{key}={value}" for key, value in settings.items())]
    if command not in (*WITHOUT_A_FUNCTION, "add"):
        words += ["out=out", "overwrite=true"]
    for state in ("cold", "warm"):
        record(state, python(this_release, tmp_path, *words).seconds, "s")
    if command not in WITHOUT_A_FUNCTION:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))
        function = getattr(harness, "sweep" if command == "run" else command)
        function(**settings)
        start = time.perf_counter()
        assert function(**settings)
        record("from Python, a second call, writing nothing", time.perf_counter() - start, "s")


def test_commands_on_an_earlier_run(record, this_release, tmp_path):
    python(this_release, tmp_path, "-m", "harness", "baseline", "out=out")
    for words in (["baseline"], ["check"], ["report", "out=out"]):
        seconds = python(this_release, tmp_path, "-m", "harness", *words).seconds
        record(f"{words[0]}, built in, warm", seconds, "s")
