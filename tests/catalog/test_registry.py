import os

import pytest

from harness import InputError
from harness.catalog.registry import Catalog
from tests.shared import ROOT
from tests.simulated import write_signature


def test_a_dropped_file_joins_the_built_in_ones(tmp_path):
    path = write_signature(tmp_path, "mine", genes={"A": 1})
    (path.parent / "deep").mkdir()
    (path.parent / "deep" / "other.YML").write_text("risk: [A]")
    (path.parent / "._mine.yaml").write_bytes(b"\x00\x05")
    signatures = Catalog.open(tmp_path).signatures
    assert signatures.own == {"mine", "other"}
    assert signatures.origin(signatures["bai2020_meso5"]) == "built-in"


def test_a_workspace_file_replaces_a_built_in_one(tmp_path):
    write_signature(tmp_path, "bai2020_meso5", genes={"A": 1})
    signatures = Catalog.open(tmp_path).signatures
    assert signatures["bai2020_meso5"].weights == {"A": 1}
    assert "replaces" in signatures.origin(signatures["bai2020_meso5"])


def test_a_folder_reached_twice_counts_once(tmp_path):
    assert not Catalog.open(ROOT).signatures.own
    path = write_signature(tmp_path, "mine", genes={"A": 1})
    (path.parent / "again").symlink_to(path.parent)
    assert Catalog.open(tmp_path).signatures.own == {"mine"}


def test_two_files_with_one_id_are_both_named(tmp_path):
    path = write_signature(tmp_path, "mine", genes={"A": 1})
    path.with_suffix(".yml").write_text("risk: [B]")
    with pytest.raises(InputError, match=r"mine.yml: its id is also that of .*mine.yaml"):
        Catalog.open(tmp_path)


def test_selection_by_id_glob_and_path(tmp_path):
    for id_ in ("x[1]", "x1", "x2"):
        path = write_signature(tmp_path, id_, genes={"A": 1})
    signatures = Catalog.open(tmp_path).signatures
    assert [s.id for s in signatures.select("x[1]")] == ["x[1]"]
    assert [s.id for s in signatures.select("X?")] == ["x1", "x2"]
    assert [s.id for s in signatures.select(str(path))] == ["x2"]
    with pytest.raises(InputError, match="did you mean bai2020_meso5"):
        signatures.select("bai2020_meso")


def test_an_edit_is_seen_even_if_it_keeps_the_size_and_the_time(tmp_path):
    path = write_signature(tmp_path, "mine", genes={"A": 1})
    before = path.stat()
    assert Catalog.open(tmp_path).signatures["mine"].weights == {"A": 1}
    write_signature(tmp_path, "mine", genes={"A": 2})
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert Catalog.open(tmp_path).signatures["mine"].weights == {"A": 2}
