import json
import shlex
import sys

import pytest

import harness
from harness.commands.discover.settings import DiscoverSettings
from harness.commands.table import COMMANDS
from harness.settings.files import ConfFolders

QUICK = ("cohorts=sim_one", "report=false", "compare=none", "cross_validate.folds=2")
STUDY = """
all: {seed: 3}
discover:
  select: {use: stepwise, top: 5}
  screen.p: 0.2
  holdout: random
  filter: none
"""


def write_conf(workspace, name, text):
    path = workspace / "conf" / f"{name}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def settings_of(**given):
    return COMMANDS["discover"].configure(given)


def test_from_a_cohort_to_a_file_that_the_sweep_takes(run, workspace):
    done = run("discover", *QUICK, "validate_on=sim_two", "random_sets=0", "out=found")
    assert done.code == 0
    for text in ("Cox p < 0.05", "cross-validated", "rank (95%)", "SIM0, SIM1", "was skipped"):
        assert text in done.out
    header = (workspace / "found/performance.csv").read_text()
    assert header.startswith("method,genes,aic,c_apparent,c_cross_validated")
    assert run("signatures=found/signature.yaml", "cohorts=sim_two", "report=false").code == 0


def test_nothing_passes(run, workspace):
    done = run("discover", *QUICK, "screen.p=1e-99", "out=found")
    assert done.code == 2
    assert "nothing passed the step screen" in done.err
    assert (workspace / "found/funnel.csv").exists()
    assert not (workspace / "found/signature.yaml").exists()


@pytest.mark.parametrize(
    "words",
    [
        "",
        "select=stepwise select.max_genes=1 screen=none",
        "select=lasso_1se select.rule=min select.folds=4 holdout=random holdout.share=0.2",
        "study=mine",
        "study=mine seed=0 screen.p=0.05 holdout=none filter=expressed select=stepwise",
        "study=mine select=mine genes=[SIM0,SIM1,SIM7] preset=quick subset=age>=45",
    ],
)
def test_the_recorded_command_repeats_the_run(words, run, workspace):
    write_conf(workspace, "study/mine", STUDY)
    write_conf(workspace, "select/mine", "defaults: [elastic_net, _self_]\nfolds: 3\n")
    assert run("discover", *QUICK, *words.split(), "out=first").code == 0
    first = json.loads((workspace / "first/run.json").read_text())
    assert run(*shlex.split(first["repeat"])[3:], "out=second").code == 0
    assert harness.load("second").run["settings"] == first["settings"] | {"out": "second"}
    for name in ("signature.yaml", "performance.csv"):
        assert (workspace / "first" / name).read_text() == (workspace / "second" / name).read_text()


def test_steps_from_a_study_from_python_and_from_a_file_of_ones_own(workspace):
    write_conf(workspace, "study/mine", STUDY)
    write_conf(workspace, "select/mine", "defaults: [elastic_net, _self_]\nfolds: ${seed}\n")
    study = settings_of(study="mine")
    assert (study.select.method, study.select.top, study.screen.p) == ("stepwise", 5, 0.2)
    assert (study.filter.method, study.holdout.share, study.seed) == ("none", 0.3, 3)
    for tuning in ({"select": {"max_genes": 2}}, {"select.max_genes": 2}):
        tuned = settings_of(study="mine", **tuning).select
        assert (tuned.method, tuned.top, tuned.max_genes) == ("stepwise", 5, 2)
    assert settings_of(study="mine", select="forward").select.top == 30
    own = settings_of(select="mine", seed=7).select
    assert (own.use, own.alpha, own.folds) == ("mine", 0.5, 7)


def test_every_built_in_file_is_valid_and_named_in_the_help(run):
    shown = run("discover", "--help").out
    for group in DiscoverSettings.steps():
        for option in ConfFolders(None).options(group):
            assert option in shown
            if option not in ("forest", "svm"):
                assert getattr(settings_of(**{group: option}), group).use == option


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("select=laso", "did you mean lasso?"),
        ("select.fold=5", "did you mean folds?"),
        ("select=stepwise select.folds=5", "select=stepwise: it has no key folds"),
        ("select.folds=1", "select.folds=1: this value does not fit"),
        ("select=forest", "compare=forest"),
        ("network.min_degree=3", "network is left out"),
        ("compare=forrest", "compare=forrest"),
        ("cohorts=null", "needs a cohort to train on"),
        ("endpoint=rfs", "no training cohort has it"),
        ("validate_on=sim_one", "shares patients with sim_one"),
        ("cohorts=sim_* merge.reference=sim_on", "did you mean sim_one?"),
    ],
)
def test_bad_settings(words, message, run, workspace):
    done = run("discover", "cohorts=sim_one", *words.split())
    assert done.code == 2
    assert message in done.err
    assert not (workspace / "results").exists()


def test_multirun_over_a_step(run, workspace):
    assert run("discover", "-m", *QUICK, "select=forward,z_order", "out=both").code == 0
    folders = sorted(path.parent for path in (workspace / "both").glob("*/signature.yaml"))
    assert [harness.load(folder).run["method"] for folder in folders] == ["forward", "z_order"]


def test_scikit_survival_is_not_needed(run, workspace, monkeypatch):
    for name in ["sksurv", *(name for name in sys.modules if name.startswith("sksurv."))]:
        monkeypatch.setitem(sys.modules, name, None)
    done = run("discover", "cohorts=sim_one", "compare=svm", "report=false")
    assert done.code == 0
    assert "Survival SVM" in done.out
