"""The keys of ``run.json`` that all commands share."""

import json
import shutil

import pandas as pd
import pytest

import harness
from harness.results.csv_files import column_types, read_csv, write_csv
from harness.results.record import Record
from tests.shared import ROOT

FOLDERS = ROOT / "tests/stored/format1/commands"


def edited(tmp_path, edit):
    folder = shutil.copytree(FOLDERS / "run", tmp_path / "run")
    run = json.loads((folder / "run.json").read_bytes())
    edit(run)
    (folder / "run.json").write_text(json.dumps(run))
    return folder


@pytest.mark.parametrize("command", ["run", "profile", "explain", "discover"])
def test_every_stored_result_has_them(command):
    shared = harness.load(FOLDERS / command).record.shared
    assert shared.command == command
    assert shared.cohorts


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda run: run.pop("command"), "command: field required"),
        (lambda run: run.update(settings=[]), "settings: input should be a valid dictionary"),
    ],
)
def test_a_folder_without_them_is_refused_by_the_keys_name(tmp_path, edit, cause):
    with pytest.raises(harness.InputError, match=cause) as refused:
        harness.load(edited(tmp_path, edit))
    assert "run.json" in str(refused.value)


def test_a_record_without_them_is_not_written(tmp_path):
    with pytest.raises(ValueError, match="versions"):
        Record({"command": "run"}, {}).write(tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_result_of_an_unknown_command_opens_but_is_not_drawn(tmp_path):
    result = harness.load(edited(tmp_path, lambda run: run.update(command="later")))
    assert len(result.cells)
    with pytest.raises(harness.InputError, match="a result of later"):
        result.save(tmp_path / "again", report=True)


@pytest.mark.parametrize("texts", [["=a", None, "b", "=a"], [None], []])
def test_text_is_read_back_as_it_was_with_any_pandas(tmp_path, texts):
    table = pd.DataFrame({"text": pd.Series(texts, dtype=object)}).assign(n=1)
    write_csv(table, tmp_path / "table.csv")
    found = read_csv(tmp_path / "table.csv", column_types(table))
    pd.testing.assert_frame_equal(found, table)
    assert found["text"].tolist() == texts
