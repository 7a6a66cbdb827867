"""What every command's page says about its patients, and what it keeps to itself."""

import html
import re
import warnings

import pytest

import harness
from tests import simulated
from tests.figures.samples import commands

SAMPLE_ID, ODD_TIME = re.compile(r"S\d_\d{6}"), "9.8765"


@pytest.fixture
def workspace(tmp_path):
    """Two sound cohorts, and one whose rows disagree. The column ``tube`` repeats the ids."""
    for seed, id_ in enumerate(["one", "two", "bad"], 1):
        clinical = simulated.frames(seed)[1].assign(tube=lambda rows: rows["sample"])
        if id_ == "bad":
            clinical.loc[len(clinical)] = clinical.iloc[0].to_dict() | {"time": float(ODD_TIME)}
        folder = simulated.write_cohort(tmp_path, id_, seed)
        clinical.to_csv(folder / "clinical.tsv", sep="\t", index=False)
    simulated.write_signature(tmp_path, "planted", genes=simulated.PLANTED)
    return tmp_path


def page_of(command, workspace, others=(), **settings):
    """Run a command on the cohort ``one`` and any others, and give its result and its page."""
    own = {
        "run": {"random_sets": 0},
        "profile": {"bootstraps": 0, "adjust": []},
        "explain": {"sections": "differential"},
        "scan": {"top": 1},
        "score": {},
        "discover": {"cohorts": "one", "validate_on": list(others) or None, "random_sets": 0},
    }[command]
    settings = {"cohorts": ["one", *others], "workspace": workspace} | own | settings
    if command != "scan":
        settings["signatures"] = "planted"
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        result = getattr(harness, command.replace("run", "sweep"))(**settings)
    page = (result.save(workspace / "out") / "report.html").read_text("utf-8")
    return result, html.unescape(page)


@commands
def test_the_error_of_a_cohort_is_cut_to_its_gist(command, workspace):
    if command == "discover":
        with pytest.raises(harness.InputError, match="disagree"):  # so there is no page
            page_of(command, workspace, ["two", "bad"])
        return
    result, page = page_of(command, workspace, ["two", "bad"])
    (error,) = harness.load(result.folder).run["errors"]
    assert SAMPLE_ID.search(error)
    assert ODD_TIME in error
    assert not SAMPLE_ID.search(page)
    assert ODD_TIME not in page
    assert "Not used: bad" in page or "the cohort can't be read" in page


@commands
def test_a_subset_of_ids_is_not_spelled_out(command, workspace):
    """Nobody is left of the second cohort, whose reason lists the ids that it has."""
    ids = simulated.frames(1)[1]["sample"][:20].tolist()
    result, page = page_of(command, workspace, ["two"], subset={"tube": ids})
    assert ids[0] in result.run["repeat"]
    assert not SAMPLE_ID.search(page)
    assert "subset=<may list patients" in page
    assert "selected by tube" in page


@commands
def test_the_methods_say_how_the_patients_were_chosen(command, workspace):
    limits = {"min_follow_up_days": 90} | ({} if command == "score" else {"censor_at": 6})
    page = page_of(command, workspace, subset={"age": ">=45", "stage": ["I", "II"]}, **limits)[1]
    methods = re.search(r'(?s)<section id="methods">.*?</section>', page)[0]
    assert "selected by age >=45 and stage I or II" in methods
    assert "followed for under 90 days" in methods
    assert ("censored at 6 years" in methods) == ("censor_at" in limits)
    assert "The software was signature-harness" in methods
    assert "may list patients" not in page


def test_the_note_on_a_failed_model_names_no_folder(workspace):
    def model(frame):
        if frame.index[0].startswith("S2"):
            raise FileNotFoundError(2, "No such file", "/home/ann/private/model.rds")
        return frame.iloc[:, 0]

    signature = harness.Signature(id="mine", genes=list(simulated.PLANTED), model=model)
    result = harness.profile(
        signatures=[signature], cohorts=["one", "two"], workspace=workspace, bootstraps=0, adjust=[]
    )
    page = (result.save(workspace / "out") / "report.html").read_text("utf-8")
    assert "…/model.rds" in page
    assert "/home/ann" not in page
