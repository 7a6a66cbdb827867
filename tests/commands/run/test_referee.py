"""The patient flow, the checklists, and a result in a notebook."""

import re

import numpy as np
import pandas as pd
import pytest

import harness
from harness import Cohort, Signature
from tests.shared import ROOT, WORKSPACE, needs_shared

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def result():
    """Of 100 simulated samples: 10 normals, 5 without a row, 15 outside keep, and so on."""
    random = np.random.default_rng(0)
    ids = [f"S{n:03}" for n in range(100)]
    expression = pd.DataFrame(random.normal(8, 1, (2, 100)), ["TP53", "EGFR"], ids)
    clinical = pd.DataFrame(
        {
            "tissue": ["normal"] * 10 + ["tumour"] * 90,
            "histology": ["ductal"] * 10 + ["lobular"] * 15 + ["ductal"] * 75,
            "time": [*random.uniform(40, 3000, 25), None, None, 5, *random.uniform(40, 3000, 72)],
            "event": [0, 1] * 50,
            "sex": ["female"] * 91 + ["male"] * 9,
        },
        ids,
    ).iloc[:95]
    cohort = Cohort.from_frames(
        "simulated",
        expression,
        clinical,
        scale="log2",
        title=HOSTILE,
        endpoints={"os": {"time": "time", "event": "event", "unit": "days"}},
        tissue={"column": "tissue", "tumor": "tumour", "normal": "normal"},
        keep={"histology": "ductal"},
    )
    signatures = [Signature(id=HOSTILE, genes={"TP53": 1}), Signature(id="b", genes={"EGFR": 1})]
    keys = {"subset": "sex=female", "min_follow_up_days": 30, "random_sets": 0}
    return harness.sweep(cohorts=[cohort], signatures=signatures, **keys)


def test_the_flow_leads_from_the_matrix_to_the_analysed_patients(result):
    assert result.flow["left_out"].tolist() == [0, 10, 5, 15, 2, 1, 4, 0]
    assert result.flow["remaining"].tolist() == [100, 90, 85, 70, 68, 67, 63, 63]
    last = result.flow.iloc[-1]
    assert (last["step"], last["events"]) == ("analysed", 31)
    assert set(result.cells.query("metric == 'c_index'")["n"]) == {63}


@needs_shared
@pytest.mark.parametrize("cohort", ["tcga_kirc", "tcga_esca_adeno", "breast7g_nki"])
def test_a_real_cohorts_flow_starts_at_its_matrix_s_width(cohort):
    found = harness.sweep(workspace=WORKSPACE, cohorts=cohort, signatures="age", adjust="none")
    spec = harness.catalog.registry.Catalog.open(WORKSPACE).cohorts[cohort]
    header = pd.read_csv(spec.locate(spec.expression[0].path), sep=None, engine="python", nrows=1)
    assert found.flow["remaining"].iloc[0] == header.shape[1] - 1


def test_the_checklist_has_every_item_and_this_runs_facts(result):
    items = result.checklist

    def numbers(column):
        ranges = re.findall(r"(\d+)[a-e]?(?: to (\d+))?", " ".join(items[column]))
        return {n for first, last in ranges for n in range(int(first), int(last or first) + 1)}

    assert numbers("REMARK") == set(range(1, 21))
    assert numbers("TRIPOD") == set(range(1, 23))
    said = dict(zip(items["REMARK"], items["This run"], strict=True))
    assert "63 patients and 31 events, of 100 samples" in said["12"]
    assert said["16, 17"] == "No model was adjusted for clinical variables."
    assert not re.search(r"\[\d+\]", " ".join(items["This run"].dropna()))


def test_the_page_and_the_workbook_have_both(result, tmp_path):
    folder = result.save(tmp_path / "out")
    page = (folder / "report.html").read_text("utf-8")
    assert "tumours left out by keep</td>" in page
    assert "REMARK and TRIPOD" in page
    assert HOSTILE not in page
    sheets = pd.read_excel(folder / "results.xlsx", None, engine="openpyxl")
    assert sheets["flow"]["remaining"].tolist() == result.flow["remaining"].tolist()
    assert len(sheets["checklist"]) == len(result.checklist)
    pd.testing.assert_frame_equal(harness.load(folder).flow, result.flow, check_dtype=False)


def test_a_notebook_shows_the_answer_and_the_leaderboard(result):
    shown = result._repr_html_()
    assert "<script" not in shown
    assert "&lt;script&gt;" in shown
    assert "pooled C-index" in shown
    leader = result.leaderboard.query("metric == 'c_index' and rank == 1").iloc[0]
    assert f"{leader['estimate']:.3f}" in shown


@pytest.mark.parametrize("command", ["run", "profile", "discover", "explain"])
def test_a_notebook_shows_any_stored_result(command):
    shown = harness.load(ROOT / "tests/stored/format1/commands" / command)._repr_html_()
    assert f"Result of {command}" in shown
