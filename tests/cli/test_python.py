"""Each command as a function of ``harness``."""

import inspect
import shlex
from pathlib import Path

import pytest

import harness
from harness.catalog.descriptions import descriptions
from harness.commands.table import COMMANDS
from tests.simulated import write_cohort, write_signature

SIM = {"signatures": "sim_*", "cohorts": "sim_one", "random_sets": 0}


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_function_shows_its_keywords_and_describes_each(command):
    name = command.python_name or command.name
    function = getattr(harness, name)
    assert list(inspect.signature(function).parameters) == [*command.settings.declared(), "groups"]
    assert all(descriptions(command.settings).values())
    assert f"def {name}(**settings" in inspect.getsource(harness), "type checkers need it declared"


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_every_part_of_a_command_is_found(command):
    with_result = ["result", "figures", "page", "migration"] if command.result else []
    assert all(map(command.part, ["analysis", "summary", *with_result]))


def test_the_help_of_sweep():
    split = inspect.signature(harness.sweep).parameters["split"]
    assert (split.default, split.annotation) == (
        "median",
        "Literal['median', 'tertile', 'published']",
    )
    assert "min_coverage : float, default 0.7\n    The share of" in harness.sweep.__doc__
    assert "Returns\n-------\nResult\n" in harness.sweep.__doc__


def test_importing_everything_leaves_pythons_list_alone():
    names = {}
    exec("from harness import *", names)
    assert {"sweep", "check", "Signature"} <= set(names)
    assert "list" not in names


def test_list_and_validate_return_tables_and_print_nothing(workspace, capsys):
    write_signature(workspace, "sim_gaps", genes={"sim0": 6, "ABSENT": 4})
    listing = harness.list(cancer="simulated")
    assert listing.cohorts[["id", "on_disk"]].to_numpy().tolist() == [
        ["sim_one", True],
        ["sim_two", True],
    ]
    assert listing.signatures.set_index("id").score["sim_gaps"] == "2 genes, weights"
    found = harness.validate(signatures="sim_gaps", cohorts="sim_one")
    assert found.genes.measured.tolist() == [True, False]
    assert found.signatures.coverage.tolist() == [0.6]
    assert found.signatures.reason.notna().all()
    assert found.endpoints.n.tolist() == found.cohorts.tumours.tolist()
    assert capsys.readouterr().out == ""


def test_baseline_check_and_report(workspace, capsys):
    recorded = harness.baseline(**SIM, out="o", report=False)
    assert recorded.path == Path("results/baseline.csv")
    assert harness.check().passed
    write_signature(workspace, "sim_half", genes={"SIM9": 1})
    checked = harness.check()
    assert not checked.passed
    assert set(checked.findings.signature) == {"sim_half"}
    assert harness.report(out="o").read_text("utf-8").count("sim_half")
    assert capsys.readouterr().out == ""


def test_a_loaded_discovery_has_its_signature(workspace):
    steps = {"select": "forward", "compare": [], "cross_validate": "none"}
    fresh = harness.discover(cohorts="sim_one", out="o", report=False, **steps)
    assert harness.load("o").signature.genes == fresh.signature.genes


def test_a_profile_has_matrices(workspace):
    one = {"signatures": "sim_half", "cohorts": "sim_one"}
    profiled = harness.profile(**one, bootstraps=0).matrix("c_index")
    assert profiled.to_numpy() == harness.sweep(**one, random_sets=0).matrix("c_index").to_numpy()


@pytest.mark.parametrize("is_recorded", [True, False])
def test_the_command_that_check_prints_works_after_a_study(is_recorded, run, workspace):
    """A baseline of the first release does not say which names were optional."""
    write_cohort(workspace, "sim_two", seed=2, accession="GSE99")
    adjust = "[age, gleason]" if is_recorded else "[age]"
    Path("conf/study").mkdir(parents=True)
    Path("conf/study/mine.yaml").write_text(
        f"run: {{cohorts: [sim_one, tcga_meso, GSE99, GSE98], adjust: {adjust}}}"
    )
    Path("conf/config.yaml").write_text("seed: 5\nrandom_sets: 3")
    path = harness.baseline(study="mine", signatures="sim_*", seed=0).path
    if not is_recorded:
        lines = path.read_text().splitlines(keepends=True)
        path.write_text("".join(line for line in lines if ",optional," not in line))
    assert run("check").code == 0
    write_signature(workspace, "sim_half", genes={"SIM9": 1})
    printed = run("check").out.partition("record it: python -m harness ")[2]
    assert run(*shlex.split(printed)).code == 0
    checked = harness.check()
    assert checked.passed
    assert checked.check.old.settings["seed"] == 0
    assert {key.cohort for key in checked.check.old.rows} >= {"sim_one", "sim_two"}


def test_a_signature_named_like_a_cohort_does_not_make_that_cohort_required(run, workspace):
    write_signature(workspace, "tcga_meso", genes={"SIM0": 1})
    assert run("signatures=tcga_meso", "cohorts=[sim_one,tcga_me*]", "preset=quick").code == 0


def test_min_follow_up_days_leaves_fitted_weights_alone(workspace):
    write_signature(workspace, "sim_fitted", genes=["SIM0", "SIM1"], fit_on="sim_one")
    given = SIM | {"signatures": "sim_fitted"}
    everybody, later = harness.sweep(**given), harness.sweep(**given, min_follow_up_days=365)
    assert later.cells.n.max() < everybody.cells.n.max()
    assert later.genes.weight.tolist() == everybody.genes.weight.tolist()
