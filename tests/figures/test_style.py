"""The user's palette, time unit and labels; signatures' names; and paths that are not sent on."""

import re

import pytest

import harness
from harness import InputError
from harness.cli import main
from harness.figures import theme
from harness.figures.export import svg_pages
from harness.figures.standalone import without_folders
from harness.figures.style import display_names, styled
from harness.results.record import Record
from harness.settings.common import StyleSettings
from tests.commands.run.runs import sweep
from tests.simulated import signature


def texts(svg):
    return re.findall(r">([^<>]+)</t", svg)


def test_report_keeps_a_runs_style_but_for_what_it_sets(tmp_path):
    labels = {"Low risk": "Good, mostly", "one": "Our cohort"}
    sweep([signature()], labels=labels, time_unit="days", out=tmp_path)
    words = ["figures=svg", "time_unit=months", "palette=[1e5000,000123]"]
    assert main(["report", f"out={tmp_path}", *words]) == 0
    svg = next(tmp_path.glob("figures/kaplan_meier*.svg")).read_text("utf-8")
    assert {"Months", "24", "Good, mostly", "High risk"} <= set(texts(svg))
    assert "Our cohort has 150 patients" in svg
    assert "Low risk" not in svg
    for text in svg, (tmp_path / "report.html").read_text("utf-8").split('type="module"')[0]:
        assert "#1e5000" in text
        assert "#000123" in text
        assert theme.VERMILION not in text
    assert "Days" in harness.load(tmp_path).plot.kaplan_meier().to_json()


def test_the_numbers_at_risk_stand_at_the_times_of_the_unit():
    result = sweep([signature()])
    spec = result.plot(time_unit="days").kaplan_meier().to_dict()
    counts = spec["datasets"]["at_risk"]
    time = result.scores["time"]
    assert "1000" in texts(svg_pages(spec, 180)[0])
    at_1000 = [row["count"] for row in counts if round(row["time"] * 365.25) == 1000]
    assert sum(at_1000) == (time * 365.25 >= 1000).sum()


@pytest.mark.parametrize(
    "style",
    [
        {"palette": "rainbow"},
        {"palette": ["#123456"]},
        {"palette": ["#123456", "url(x)"]},
        {"time_unit": "weeks"},
        {"labels": "mine"},
        {"labels": {"low": "high", "high": "low"}},
        {"labels": {"low": "risk", "high": "risk"}},
        {"labels": {"": "risk"}},
    ],
)
def test_a_style_that_cannot_be_drawn_truly_is_refused(style):
    with pytest.raises(InputError, match=f"{next(iter(style))}="):
        StyleSettings(**style)


def test_signatures_get_names_of_their_own():
    li = {"source": {"author": "Li", "year": 2020}}
    signatures = {
        "paik2004_rs": {"source": {"citation": "Paik 2004, N Engl J Med"}, "title": "A score"},
        **dict.fromkeys(("li2020_immune", "li2020_lipid", "li2020b_lipid"), li),
        "mine": {"title": "My score"},
        "wordy": {"title": "A title that is far too long to stand on an axis"},
        "theirs": li,
    }
    with styled({"labels": {"theirs": "Theirs"}}, StyleSettings()):
        names = display_names(Record({"signatures": signatures}, {}))
    assert list(names.values()) == [
        *("Paik 2004", "Li 2020 (immune)", "li2020_lipid", "li2020b_lipid"),
        *("My score", "wordy", "Theirs"),
    ]


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("workspace=/home/jo/study out=a/b", "workspace=…/study out=a/b"),
        ("'sets=[/a/Jo Doe/OneDrive - X/h.gmt,/b/c.gmt]'", "'sets=[…/h.gmt,…/c.gmt]'"),
        ("/data/x.csv has no time and/or event", "…/x.csv has no time and/or event"),
        (r"In C:\Users\Jo Doe\x.csv, line 3", "In …/x.csv, line 3"),
        ("Events / n, 1/2/3, https://doi.org/10.1/x", "Events / n, 1/2/3, https://doi.org/10.1/x"),
    ],
)
def test_absolute_paths_lose_their_folders(text, sent):
    assert without_folders(text) == sent


def test_an_id_gives_the_author_but_not_the_cancer():
    signatures = {id_: {"source": {"pmid": id_[-8:]}} for id_ in ("zhu_31428519", "luad_31428520")}
    names = display_names(Record({"signatures": signatures}, {}))
    assert list(names.values()) == ["Zhu PMID 31428519", "PMID 31428520"]
