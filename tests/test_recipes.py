"""The code in architecture.md and plugins.md, added to a copy of the package and run."""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from lifelines import CoxPHFitter

import harness
from harness.commands.defaults import show_tables
from harness.commands.result import Result
from harness.results.record import Record
from tests.shared import ROOT
from tests.simulated import frames, write_signature, write_workspace
from tests.test_docs import blocks

ARCHITECTURE, PLUGINS = ROOT / "docs/architecture.md", ROOT / "docs/plugins.md"
EXAMPLES = ROOT / "examples/recipes"
GENES = ["SIM0", "SIM1", "SIM2"]
SELECTION = {"signatures": "sim_*", "cohorts": "sim_*", "horizons": "1", "random_sets": "9"}

# One process does all of it, since each would import numba again.
SESSION = f"""
import harness
from harness.cli import main

words = [f"{{key}}={{value}}" for key, value in {SELECTION}.items()]
assert main([*words, "out=sweep"]) == 0
assert main(["check", "baseline=before.csv", "out=checked"]) == 0
assert main(["baseline", *words, "baseline=after.csv"]) == 0
assert main(["check", "baseline=after.csv"]) == 0
assert main(["events", "cohorts=sim_*", "within=2", "out=events"]) == 0
assert main(["report", "out=events", "figures=svg"]) == 0
assert main(["events", "--help"]) == 0
assert harness.events(cohorts="sim_*", within=2).counts.equals(harness.load("events").counts)

result = harness.load("sweep")
assert "HRs in sim_two" in result.plot.hazard_ratios("sim_two").to_json()
from harness.commands.run.figures import FIGURES
assert "hazard_ratios-sim_two" in FIGURES.of(result.record).files()
"""


def follow_the_recipes(copy):
    """Copy the package, with its compiled kernels, and make the edits that the pages describe."""
    shutil.copytree(ROOT / "harness", copy / "harness")
    for name in ("signatures", "cohorts", "conf"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copytree(EXAMPLES, copy / "harness", dirs_exist_ok=True)
    for _, code in blocks(ARCHITECTURE, "python"):
        name, _, code = code.removeprefix("# harness/").partition("\n")
        if (EXAMPLES / name).exists():
            assert code in (EXAMPLES / name).read_text("utf-8"), f"the page misquotes {name}"
        else:
            with (copy / "harness" / name).open("a", encoding="utf-8") as file:
                file.write(code)

    (copy / "mine.py").write_text("".join(code for _, code in blocks(PLUGINS, "python")), "utf-8")
    spread = re.search(r'`(spread = ".*?")`', ARCHITECTURE.read_text("utf-8"))[1].replace('"', "")
    installed = copy / "mine-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: mine\nVersion: 1\n")
    points = ["[harness.scorers]", spread, "highest = mine:highest", "votes = mine:Votes"]
    (installed / "entry_points.txt").write_text("\n".join(points))


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    """A simulated workspace, with what the changed package wrote in it."""
    copy, folder = tmp_path_factory.mktemp("copy"), write_workspace(tmp_path_factory.mktemp("w"))
    follow_the_recipes(copy)
    harness.baseline(workspace=folder, baseline=folder / "before.csv", **SELECTION)
    write_signature(folder, "sim_spread", risk=GENES, scorer="spread")
    write_signature(folder, "sim_highest", risk=GENES, scorer="highest", options={"top": 2})
    ((_, votes),) = blocks(PLUGINS, "yaml")
    votes = votes.replace("AURKA, MKI67, ESR1", ", ".join(GENES)).replace("gse1992", "sim_one")
    (folder / "signatures/sim_votes.yaml").write_text(votes)
    done = subprocess.run(
        [sys.executable, "-c", SESSION],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(copy)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{done.stdout}\n{done.stderr}"
    (folder / "printed.txt").write_text(done.stdout, "utf-8")
    return folder


def test_the_metric_is_in_every_output(workspace):
    result = harness.load(workspace / "sweep")
    # The run's horizon is one year, so c_uno is the same statistic.
    for table in (result.cells, result.comparisons, result.leaderboard):
        new, known = (
            table[table.metric == name].drop(columns="metric").select_dtypes("number")
            for name in ("c_first_year", "c_uno")
        )
        assert len(new) >= 6
        np.testing.assert_array_equal(new, known)
    page = (workspace / "sweep/report.html").read_text("utf-8")
    assert "C in the first year" in page
    assert "was also taken up to one year" in page
    assert "c_first_year" in openpyxl.load_workbook(workspace / "sweep/results.xlsx").sheetnames
    assert "c_first_year" in (workspace / "after.csv").read_text("utf-8")


def test_the_scorers_give_what_their_pages_say(workspace):
    scores = harness.load(workspace / "sweep").scores.query("cohort == 'sim_two'")
    (train, clinical), (test, _) = frames(1), frames(2)
    train, test = train.loc[GENES].T, test.loc[GENES].T
    table = train.join(clinical.set_index("sample"))
    fits = (CoxPHFitter().fit(table[[gene, "time", "event"]], "time", "event") for gene in GENES)
    signs = np.sign(pd.concat(fit.params_ for fit in fits))
    z_train, z_test = ((each - each.mean()) / each.std() for each in (train, test))
    expected = {
        "sim_highest": (test.sum(axis=1) - test.min(axis=1)) / 2,
        "sim_spread": test.std(axis=1, ddof=0),
        "sim_votes": ((z_test - z_train.quantile(0.6)) * signs > 0).sum(axis=1),
    }
    for name, values in expected.items():
        np.testing.assert_allclose(scores.score[scores.signature == name], values, err_msg=name)


def test_the_figure_has_its_section(workspace):
    page = (workspace / "sweep/report.html").read_text("utf-8")
    sections = dict(re.findall(r"<h2>(.*?)</h2>(.*?)</section>", page, re.DOTALL))
    assert "HRs in sim_one" in sections["By cohort"]
    assert "HRs in sim_two" in sections["By cohort"]


def test_the_command_counts_prints_and_draws(workspace):
    expected = [frames(seed)[1].query("time <= 2").event.sum() for seed in (1, 2)]
    assert pd.read_csv(workspace / "events/counts.csv").events.tolist() == expected
    printed = (workspace / "printed.txt").read_text("utf-8")
    assert re.search(rf"sim_two +150 +{expected[1]}", printed)
    assert "Count the events up to this many years." in printed
    assert "<h2>Counts</h2>" in (workspace / "events/report.html").read_text("utf-8")


def test_a_default_summary_names_no_sample_and_says_where_a_table_is_cut(capsys):
    rows = pd.DataFrame({"n": range(60), "reason": "too few", "reason_code": "few", "p": None})
    tables = {"long_list": rows, "scores": pd.DataFrame({"sample": ["patient_one"]})}
    show_tables(Result(Record({}, tables)))
    lines = capsys.readouterr().out.strip().splitlines()
    assert (lines[0], lines[1].split()) == ("Long list", ["n", "reason"])
    assert lines[-2].split() == ["49", "too", "few"]
    assert lines[-1] == "The first 50 rows of long_list.csv."


def test_every_path_that_the_map_names_exists():
    text = ARCHITECTURE.read_text("utf-8")
    paths = re.findall(r"`((?:harness|tests|\.ci)/[\w./]*)`", text)
    for folder, rows in re.findall(r"\| In `(.*?)` \| Job \|\n(.*?)\n\n", text, re.DOTALL):
        first_column = "".join(row.split(" | ")[0] for row in rows.splitlines())
        named = {name.rstrip("/") for name in re.findall(r"`(.*?)`", first_column)}
        assert named == {path.name for path in (ROOT / folder).glob("[a-z]*")}
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
