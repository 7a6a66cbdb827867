"""Discovery on tcga_kirc beside R. R's whole pass takes minutes, and needs limma and glmnet."""

import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import harness
from harness import stats
from harness.catalog.registry import Catalog
from harness.commands.discover.steps.training import assemble, assign_folds
from harness.data.loading import load_cohort
from harness.evaluation.patients import Patients
from tests.rscript import run_r
from tests.shared import WORKSPACE, needs_shared

pytestmark = needs_shared
SCRIPT = Path(__file__).parent / "r" / "discover.R"
GENES_IN_R = 2000  # its loop takes as long for each gene, so a sample gives the rate


@pytest.fixture(scope="module")
def cohort():
    return load_cohort(Catalog.open(WORKSPACE).cohorts["tcga_kirc"])


@pytest.fixture(scope="module")
def data(cohort):
    return assemble([Patients.choose(cohort, "os")], standardize=False)


@pytest.fixture
def for_r(cohort, data, tmp_path):
    """The loaded matrices, so that R is not charged for reading text."""
    assert data.values.shape == cohort.expression.values.shape
    data.values.tofile(tmp_path / "tumors")
    np.asarray(cohort.normals.values).tofile(tmp_path / "normals")
    paths = {name: str(tmp_path / name) for name in ("tumors", "normals")}
    return paths | {
        "time": data.follow_up.recorded_time,
        "event": data.event,
        "is_mrna": data.assay == "mRNA",
    }


def test_genome_wide_screen(benchmark, record, one_thread, data, for_r):
    values = data.values[data.assay == "mRNA"]
    fits = benchmark(
        lambda: stats.cox_each(stats.FollowUp(data.follow_up.recorded_time, data.event), values)
    )
    start = time.process_time()
    stats.cox_each(stats.FollowUp(data.follow_up.recorded_time, data.event), values)
    ours = time.process_time() - start

    sample = np.random.default_rng(0).choice(np.flatnonzero(fits.p >= 0), GENES_IN_R, replace=False)
    r = run_r(SCRIPT, for_r | {"screen_only": sample + 1}, ["survival"])
    np.testing.assert_allclose(fits.p[sample], r["p"], atol=1e-5)
    theirs = r["seconds"] * len(values) / GENES_IN_R
    record(f"Cox screen of {len(values):,} genes, ours", ours, "CPU s")
    record(f"R's coxph loop, scaled from {GENES_IN_R:,} genes", theirs, "CPU s")
    record("Cox screen, R over ours", theirs / ours, "x")


def test_whole_run(benchmark, record, data, for_r, tmp_path):
    """Ours is the whole command: start-up, nested cross-validation, four methods and the report."""
    out = tmp_path / "out"
    command = [sys.executable, "-m", "harness", "discover", "cohorts=tcga_kirc", "overwrite=true"]
    command += [f"workspace={WORKSPACE}", f"out={out}"]
    seconds = []

    def run():
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, check=True, capture_output=True)
        seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)

    benchmark.pedantic(run, rounds=1, warmup_rounds=1)
    result = harness.load(out)
    fold = assign_folds(data.complete(), 10, np.random.default_rng([0, 2, 0]))  # the run's own
    r = run_r(SCRIPT, for_r | {"fold": fold + 1}, ["survival", "limma", "glmnet"])
    genes = {step: set(data.genes[np.array(r[step]) - 1]) for step in ("screened", "chosen")}
    chosen = set(result.run["signature"]["genes"])

    record("discover tcga_kirc, nested", seconds[-1], "CPU s")
    for name, taken in r["seconds"].items():
        record(f"R, one pass: {name}", taken, "CPU s")
    record("Whole run, R over ours", sum(r["seconds"].values()) / seconds[-1], "x")
    record("Genes chosen by us", len(chosen))
    record("Genes chosen by R", len(genes["chosen"]))
    record("Genes chosen by both", len(chosen & genes["chosen"]))
    record("Penalty, R over ours", r["penalty"] / result.lasso_cv.query("is_min").penalty.item())
    assert len(result.screen) == len(r["candidates"])
    assert set(result.screen.query("passed").gene) == genes["screened"]
