"""One small simulated result of each command, which between them draw every figure."""

from functools import cache

import numpy as np
import pytest

import harness
from harness.commands.table import COMMANDS
from tests import simulated
from tests.commands.discover.simulated import whole_study
from tests.commands.explain import world
from tests.commands.profile import cohorts
from tests.commands.run.runs import NOISE, REPORTED, sweep

WITH_PAGES = [name for name, command in COMMANDS.items() if command.result]
commands = pytest.mark.parametrize("command", WITH_PAGES)


def _two_cohorts():
    def with_arms(clinical):
        return clinical.assign(arm=np.where(clinical.index % 2, "drug", "control"))

    keys = {"change": with_arms, "covariates": ["age", "stage", "arm"]}
    return [cohorts.cohort(id_, seed, **keys) for seed, id_ in enumerate(["one", "two"], 1)]


def _run(folder):
    signatures = [
        simulated.signature("planted", trained_on=[], reported=REPORTED),
        simulated.signature("half", genes={"SIM0": 1, "SIM2": 1}, trained_on=["two"]),
        simulated.signature("noise", genes=NOISE),
    ]
    expression, clinical = simulated.frames(3, 90, 1010)  # enough genes for random ones
    three = simulated.cohort_of("wide", expression, clinical)
    return sweep(signatures, [*_two_cohorts(), three], treatment="arm", random_sets=20)


def _profile(folder):
    signature = simulated.signature(trained_on=["one"])
    return cohorts.profile(*_two_cohorts(), signatures=signature, horizons=[3], treatment="arm")


def _discover(folder):
    rival = simulated.signature(trained_on=[])
    search = {"use": "all", "folds": 3, "learners": ["ridge", "lasso"], "selectors": "none"}
    return harness.discover(**whole_study(folder), signatures=rival, random_sets=0, search=search)


def _explain(folder):
    return world.explain(folder, signatures=[world.SIGNATURE, world.RIVAL], max_fdr=0.2)


def _scan(folder):
    both = [simulated.cohort(f"sim{seed}", seed, 80, 30) for seed in (1, 2)]
    return harness.scan(cohorts=both, top=2)


def _score(folder):
    simulated.frames(2, n=40)[0].to_csv(folder / "new.csv")
    new = {"expression": folder / "new.csv", "scale": "log2", "freeze_on": simulated.cohort("old")}
    return harness.score(signatures=simulated.signature(), **new)


_MAKERS = {"run": _run, "profile": _profile, "discover": _discover}
_MAKERS |= {"explain": _explain, "scan": _scan, "score": _score}


def sample(command, tmp_path_factory):
    """The command's result, saved with its page. Its input files lie beside its folder."""
    return _saved(command, tmp_path_factory.getbasetemp() / f"sender_{command}")


@cache
def _saved(command, folder):
    folder.mkdir()
    return harness.load(_MAKERS[command](folder).save(folder / "out", report=True))
