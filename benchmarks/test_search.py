"""``discover search=all`` beside R, whose one pass takes many minutes; and on pure noise."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import harness
from harness.catalog.registry import Catalog
from harness.commands.discover.search.combinations import fit_combinations, strongest
from harness.commands.discover.steps.learning import Learned
from harness.commands.discover.steps.training import assemble, set_aside
from harness.data.loading import load_cohort
from harness.evaluation.patients import Patients
from tests.commands.discover import splits
from tests.rscript import run_r
from tests.shared import WORKSPACE, needs_shared
from tests.simulated import cohort_of, frames

SCRIPT = Path(__file__).parent / "r" / "search.R"
SHARE_OF_TREES = 0.1  # a tree takes R as long as the one before, so a tenth gives the rate


@pytest.fixture(scope="module")
def kidney():
    cohort = load_cohort(Catalog.open(WORKSPACE).cohorts["tcga_kirc"])
    data = assemble([Patients.choose(cohort, "os")], standardize=True)
    return data.of_genes(np.flatnonzero(data.assay == "mRNA"))


def unscreened(data):
    return Learned(None, np.arange(len(data.genes)), {})


def top_50(data):
    return strongest(data, unscreened(data), 50)


@needs_shared
def test_speed(record, one_thread, kidney, tmp_path):
    """R is charged nothing for partial least squares, supervised components and the SVM."""
    data = kidney.of_genes(top_50(kidney))
    for _ in range(2):  # the first pass loads the kernels
        start = time.process_time()
        models = fit_combinations(data, unscreened(data), splits.EVERYTHING, [0])
        ours = time.process_time() - start
    record("Combinations with a model", sum(not model.reason for model in models.values()))
    record("One pass, ours", ours, "CPU s")

    command = [sys.executable, "-m", "harness", "discover", "cohorts=tcga_kirc", "search=all"]
    command += [f"workspace={WORKSPACE}", f"out={tmp_path / 'out'}", "jobs=2"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    whole = record("The whole command, two cores", time.perf_counter() - start, "s")
    record("The whole command", usage.ru_utime + usage.ru_stime, "CPU s")
    gigabytes = record("The whole command, peak memory", usage.ru_maxrss / 2**20, "GB")
    assert status == 0

    given = {"patients": splits.as_r_input(data), "share": SHARE_OF_TREES}
    given["trees_script"] = str(splits.TREES_SCRIPT)
    r = run_r(SCRIPT, given, ["glmnet", "CoxBoost", *splits.TREE_PACKAGES])
    for learner in r["none"]:
        record(f"R, {learner} after all selectors", sum(s[learner] for s in r.values()), "CPU s")
    theirs = record("One pass, R", sum(sum(each.values()) for each in r.values()), "CPU s")
    assert record("One pass, R over ours", theirs / ours, "x") >= 30
    assert record("The whole command over R's one pass", whole / theirs) < 1 / 3
    assert gigabytes < 2


@needs_shared
def test_trees_beside_r(record, one_thread, kidney):
    """Each split screens its own 50 genes, and holds 30% of the patients out."""
    pairs = []
    for seed in range(splits.SPLITS):
        is_test = set_aside(kidney, 0.3, np.random.default_rng(seed))
        data = kidney.of_genes(top_50(kidney.of_patients(~is_test)))
        pairs.append((data.of_patients(~is_test), data.of_patients(is_test)))
    r = run_r(splits.TREES_SCRIPT, splits.trees_input(pairs), splits.TREE_PACKAGES)
    behind = []
    for learner in ("forest", "boosting"):
        theirs = record(f"Held-out C of {learner}, R", np.mean([each[learner] for each in r]))
        ours = record(f"Held-out C of {learner}, ours", splits.mean_held_out_c(learner, pairs))
        behind.append(theirs - ours)
    assert max(behind) < 0.01


def test_shuffled_outcomes(record):
    """All the combinations, on 120 simulated patients and 200 genes."""
    settings = {"search": {"use": "all", "folds": 3, "trees": 100}}
    settings["cross_validate"] = {"folds": 5, "repeats": 1}
    rows = []
    for seed in range(20):
        expression, clinical = frames(seed, 120, 200)
        order = np.random.default_rng([seed, 1]).permutation(120)
        clinical[["time", "event"]] = clinical[["time", "event"]].to_numpy()[order]
        result = harness.discover(cohorts=cohort_of("noise", expression, clinical), **settings)
        rows.append(result.search_choice.iloc[0])
    record("The highest cross-validated C", np.mean([row.c_highest for row in rows]))
    record("The winner's own C", np.mean([row.c_winner for row in rows]))
    record("Intervals that hold 0.5, of 20", sum(row.low <= 0.5 <= row.high for row in rows))
    assert 0.48 < record("The quoted C", np.mean([row.c_corrected for row in rows])) < 0.52
