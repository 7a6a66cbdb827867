"""What a sweep writes beside its tables: the workbook, and a page that names no patient."""

import base64
import re
import subprocess
import sys
import zipfile
import zlib

import openpyxl
import pandas as pd
import pytest

import harness
from harness.cli import main
from tests import simulated
from tests.commands.run.runs import cohort, sweep, varied
from tests.simulated import signature

SAMPLE_ID = re.compile(r"S\d_\d{6}")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return varied().save(tmp_path_factory.mktemp("files") / "out")


def everything_in(folder):
    """The page with its packed columns unpacked, and the workbook's XML."""
    page = (folder / "report.html").read_text(encoding="utf-8")
    packed = re.findall(r'"(?:values|names)":"([\w+/=]+)"', page)
    assert packed
    parts = [zlib.decompress(base64.b64decode(each)) for each in packed]
    with zipfile.ZipFile(folder / "results.xlsx") as book:
        parts += map(book.read, book.namelist())
    return page + b"".join(parts).decode("latin-1")


def test_the_workbook_holds_the_matrices_and_the_leaderboard(folder):
    result, path = varied(), folder / "results.xlsx"
    sheets = pd.read_excel(path, sheet_name=None, index_col=0, engine="openpyxl")
    assert list(sheets) == [
        "leaderboard",
        *result.run["metrics"],
        *("cells", "comparisons", "yardsticks", "flow", "checklist", "key"),
        "about",
    ]
    for metric in result.run["metrics"]:
        expected = result.matrix(metric).to_numpy()
        assert sheets[metric].to_numpy() == pytest.approx(expected, rel=1e-14, nan_ok=True)
    board = sheets["leaderboard"]
    assert set(board) ^ set(result.leaderboard) == {"cancer", "name", "reason_code"}
    assert list(board)[list(board).index("rank") + 1] == "fair_estimate"
    assert board["signature"].tolist() == result.leaderboard["signature"].tolist()
    assert board["estimate"].tolist() == pytest.approx(result.leaderboard["estimate"].tolist())
    rows = {row[0].value: row for row in openpyxl.load_workbook(path)["c_index"].iter_rows()}
    assert [cell.number_format for cell in rows["half"][1:3]] == ["0.000", '0.000"*"']


def test_the_workbook_has_intervals_paired_tests_and_a_key_to_every_heading(folder):
    sheets = pd.read_excel(folder / "results.xlsx", sheet_name=None, engine="openpyxl")
    tests = varied().comparisons.query("a == 'planted' or b == 'planted'")
    for name, stored, keys, numbers in (
        ("cells", varied().cells.dropna(subset="estimate"), ["signature"], ["estimate"]),
        ("comparisons", tests, ["a", "b"], ["difference", "p_adjusted"]),
    ):
        keys, numbers = [*keys, "cohort", "metric"], [*numbers, "ci_low", "ci_high", "p"]
        written, expected = (rows.set_index(keys).sort_index() for rows in (sheets[name], stored))
        pd.testing.assert_frame_equal(  # pandas 3 reads text as str, and not as object
            written[numbers], expected[numbers], rtol=1e-14, check_index_type=False
        )
    key = sheets["key"].dropna().set_index(["sheet", "heading or mark"]).index
    for name in ("leaderboard", "cells", "comparisons", "yardsticks", "flow"):
        assert [heading for heading in sheets[name] if (name, heading) not in key] == []
    assert set(varied().run["metrics"]) <= set(sheets["key"]["sheet"])
    book = openpyxl.load_workbook(folder / "results.xlsx")
    partial = next(row for row in book["c_index"].iter_rows() if row[0].value == "partial")
    assert partial[2].number_format == '0.000"?~"'


def test_ids_stay_text_in_the_workbook(tmp_path):
    ids = ["=1+1", "</script><b>x", "{=1+1}", "<r>&</r>", "http://example.org", "007"]
    folder = sweep([signature(id_) for id_ in ids], [cohort("@SUM(1)")]).save(tmp_path / "out")
    book = openpyxl.load_workbook(folder / "results.xlsx")
    assert {cell.value for cell in book["c_index"]["A"][1:]} == set(ids)
    assert book["c_index"]["B1"].value == "@SUM(1)"
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]


def test_ids_stay_text_in_the_terminal(tmp_path, capsys):
    simulated.write_cohort(tmp_path, "sim_one")
    for id_ in ("=1+1", "[bold]x<b>"):
        simulated.write_signature(tmp_path, id_, genes=simulated.PLANTED, title="</script><b>x")
    words = [f"workspace={tmp_path}", "cancer=simulated", "random_sets=0", f"out={tmp_path / 'o'}"]
    assert main(words) == 0
    shown = capsys.readouterr().out
    assert "=1+1" in shown
    assert "[bold]x<b>" in shown


def test_no_sample_id_is_in_the_page_or_the_workbook(folder):
    assert SAMPLE_ID.fullmatch(varied().scores["sample"][0])
    assert not SAMPLE_ID.search(everything_in(folder))


def test_a_readers_error_does_not_bring_a_sample_id_in(tmp_path):
    simulated.write_workspace(tmp_path)
    clinical = tmp_path / "cohorts" / "sim_two" / "clinical.tsv"
    clinical.write_text(clinical.read_text() + "S2_000001\t9\t1\t50\tStage I\n")
    with pytest.warns(UserWarning, match="S2_000001"):
        result = harness.sweep(workspace=tmp_path, cancer="simulated", out=tmp_path / "out")
    content = everything_in(result.folder)
    assert "Not analysed: sim_two" in content
    assert not SAMPLE_ID.search(content)


@pytest.mark.parametrize("patients", [10, 80])
def test_a_subset_of_named_patients_is_not_spelled_out(tmp_path, patients):
    chosen = [f"S1_{number:06}" for number in range(patients)]
    expression, clinical = simulated.frames(1)
    named = simulated.cohort_of("one", expression, clinical.assign(donor=clinical["sample"]))
    expression, clinical = simulated.frames(2)
    others = simulated.cohort_of("two", expression, clinical.assign(donor=clinical["sample"]))
    result = sweep([signature()], [named, others], subset={"donor": chosen})
    assert not SAMPLE_ID.search(everything_in(result.save(tmp_path / "out")))


def test_a_warm_report_imports_neither_altair_nor_the_converter(folder):
    script = (
        "import sys, pathlib, harness; from harness.commands.run.page import write_report\n"
        "folder = pathlib.Path(sys.argv[1]); write_report(harness.load(folder).record, folder)\n"
        "print(sorted({'altair', 'vl_convert'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, folder]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[]\n"
