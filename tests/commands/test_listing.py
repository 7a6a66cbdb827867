"""The filters of ``list``, and what it prints."""

import pytest

import harness
from harness.cli import main
from harness.errors import InputError
from tests.simulated import write_cohort, write_signature


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paper = {"year": 2020, "title": "Hypoxia in simulated tumours"}
    write_signature(tmp_path, "sim_new", genes={"AURKA": 1, "ESR1": -1}, source=paper)
    write_signature(tmp_path, "sim_old", risk=["STK15"], title="Mitosis", source={"year": 2005})
    write_signature(tmp_path, "sim_undated", pairs={"ESR1 > TP53": 1})
    write_cohort(tmp_path, "sim_one", title="Hypoxia series", released=2010)


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ({"gene": "aurka"}, "new old"),
        ({"gene": "STK15"}, "new old"),
        ({"gene": ["ESR1", "AURKA"]}, "new"),
        ({"gene": "TP53"}, "undated"),
        ({"year": 2020}, "new"),
        ({"year": "2005-2019"}, "old one"),
        ({"year": (2005, 2019)}, "old one"),
        ({"year": "2010-"}, "new one"),
        ({"year": "-2009"}, "old"),
        ({"title": "HYPOXIA"}, "new one"),
        ({"title": "tumours hypoxia"}, "new"),
        ({"title": "mitosis", "year": 2020}, ""),
    ],
)
def test_filters(filters, ids):
    listing = harness.list(signatures="sim_*", cohorts="sim_*", **filters)
    assert [*listing.signatures.id, *listing.cohorts.id] == [f"sim_{id_}" for id_ in ids.split()]


@pytest.mark.parametrize(
    ("filters", "notes"),
    [
        ({"gene": "AURKAA"}, ["AURKAA is not the name of one gene; did you mean AURKA?"]),
        ({"gene": "EGFR"}, []),
        ({"year": 2020}, ["Entries that give no year, and so are left out: 1."]),
    ],
)
def test_a_filter_says_what_it_could_not_judge(filters, notes):
    assert harness.list(signatures="sim_*", cohorts="sim_*", **filters).notes == notes


@pytest.mark.parametrize("year", ["20", "2020-2010", "-", "recent", "20102020"])
def test_a_year_that_is_none_is_refused(year):
    with pytest.raises(InputError, match="write a year or a range"):
        harness.list(year=year)


def test_the_plain_list_counts_the_catalogue_and_names_what_is_the_users(capsys):
    assert main(["list"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "simulated 3 1 1" in lines
    assert "sim_old simulated 2005 1 gene, signs workspace none" in lines
    assert len(lines) < 80


def test_one_entry_is_shown_in_full(capsys, tmp_path):
    (tmp_path / "signatures/mine.yaml").write_text("# a remark\ngenes:\n  AURKA: 0.25\n")
    assert main(["list", "signatures=mine"]) == 0
    assert "mine.yaml\n# a remark\ngenes:\n  AURKA: 0.25\n" in capsys.readouterr().out
    assert main(["list", "cohorts=sim_one"]) == 0
    assert '"released": 2010' in capsys.readouterr().out
