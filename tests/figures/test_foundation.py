"""What every command's report is built on: the page, the shared charts, export and the cache."""

import json
import re

import altair as alt
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from harness import wording
from harness.errors import InputError
from harness.figures import charts, theme
from harness.figures.cache import cached_text
from harness.figures.export import export_figures
from harness.figures.figure import ASSETS, fill, spec_of, themed
from harness.figures.layouts import all_layouts
from harness.figures.page import Chart, Details, Page, PageTable, Section
from harness.settings.common import FigureSettings
from tests.browser import browser, label_faults, open_report, settle  # noqa: F401 (fixtures)

RUN = {"created": "2000-01-01", "versions": {"signature-harness": "0"}}
ROWS = pd.DataFrame(
    {"label": ["a", "b"], "estimate": [1.2, 2], "low": [0.8, 1], "high": [2, np.inf]}
)
# Machado, Oliveira and Fernandes 2009 give these for full protanopia and deuteranopia.
DEFICIENCIES = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
]


def own_chart(rows=3):
    points = pd.DataFrame({"x": np.arange(rows, dtype=float)})
    return alt.Chart(points).mark_point().encode(x="x:Q", y="x:Q").properties(width=200, height=150)


def test_users_text_is_not_taken_for_a_blank():
    layout = {"title": "$a", "data": {"values": "$rows"}, "values": "$none", "axis": None}
    filled = fill(layout, {"a": "$rows", "rows": [{"label": "$a"}], "none": None})
    assert filled == {"title": "$rows", "data": {"values": [{"label": "$a"}]}, "axis": None}


def test_a_chart_of_many_rows_keeps_them_inside():
    assert [len(rows) for rows in spec_of(own_chart(6000))["datasets"].values()] == [6000]


def test_a_volcanos_label_moves_aside_from_a_point():
    points = pd.DataFrame({"label": ["TOP", "BELOW"], "effect": 1.0, "p": [1e-10, 2e-10]})
    far = pd.DataFrame({"label": ["FAR"], "effect": [3.0], "p": [0.5]})
    names = charts.volcano(pd.concat([points, far]).assign(selected=True)).values["names"]
    assert (names[0]["label"], names[0]["up"]) == ("TOP", 1)
    assert "BELOW" not in [each["label"] for each in names if each["up"]]


def test_a_volcano_keeps_every_selected_point_and_thins_the_rest():
    effect = np.random.default_rng(0).normal(size=30_000)
    points = pd.DataFrame({"effect": effect, "p": 10 ** -np.abs(effect), "selected": effect > 3})
    figure = charts.volcano(points.assign(label=[f"G{i}" for i in range(len(points))]))
    kinds = figure.values["points"]["kind"].value_counts()
    assert kinds["Up"] == points["selected"].sum()
    assert kinds["Neither"] < 3000
    assert figure.values["names"][0]["label"] == f"G{effect.argmax()}"
    themed(figure).to_dict(validate=True)


@pytest.mark.parametrize("width_mm", [85, 180])
def test_files_have_the_width_and_the_resolution_asked_for(tmp_path, width_mm):
    figures = {
        "forest": charts.forest(ROWS, x_title="HR", log=True),
        "own": own_chart() | own_chart(),
    }
    settings = FigureSettings(figures=("pdf", "svg", "png"), figure_width_mm=width_mm, dpi=200)
    written = export_figures(figures, tmp_path, settings)
    assert json.loads((tmp_path / "figures.json").read_text()) == written
    assert len(written) == 10
    for name in figures:
        svg = (tmp_path / f"{name}.svg").read_text(encoding="utf-8")
        assert f'width="{width_mm:.3f}mm"' in svg
        points = 11 * width_mm / 25.4 * 72 / float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
        assert points == pytest.approx(7.2, rel=0.05)  # laid out anew, not merely scaled
        box = re.search(rb"/MediaBox ?\[0 0 ([\d.]+)", (tmp_path / f"{name}.pdf").read_bytes())
        assert float(box[1]) == pytest.approx(width_mm / 25.4 * 72, abs=0.01)
        with Image.open(tmp_path / f"{name}.png") as image:
            assert image.width == round(width_mm / 25.4 * 200)
            assert image.info["dpi"][0] == pytest.approx(200, abs=0.1)


def test_file_names_stay_in_the_folder_and_apart(tmp_path):
    figures = dict.fromkeys(["../a/b", "a:b", "A_B", "=+"], own_chart())
    written = export_figures(figures, tmp_path, FigureSettings(figures=("svg",)))
    assert written[::3] == ["a_b.svg", "a_b_2.svg", "A_B_3.svg", "figure.svg"]


def test_a_png_too_large_for_memory_is_refused(tmp_path):
    settings = FigureSettings(figures=("png",), figure_width_mm=600, dpi=1200)
    with pytest.raises(InputError, match="lower dpi"):
        export_figures({"a": own_chart()}, tmp_path, settings)


def test_a_damaged_or_unwritable_cache_only_costs_time(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path))
    assert [cached_text("a", lambda text=text: text) for text in ("é", "new")] == ["é", "é"]
    entry = tmp_path / "report" / "a"
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cached_text("a", lambda: "mended") == "mended"
    monkeypatch.setenv("HARNESS_CACHE", str(entry))  # a file, in which no folder can be made
    assert cached_text("a", lambda: "made") == "made"


def test_a_page_escapes_text_and_draws_a_folded_chart_when_opened(open_report, tmp_path):  # noqa: F811
    text = "</script><b>x"
    forest = charts.forest(ROWS.assign(label=text), x_title=text)
    blocks = [text, PageTable(pd.DataFrame({text: [text]}), text), Details("More", [Chart(forest)])]
    page = open_report(Page(text, text, [Section(text, blocks)], RUN).write(tmp_path))
    assert (page.title(), page.locator("b").count()) == (text, 0)
    page.get_by_text("More").click()
    page.wait_for_selector(".chart svg")
    assert page.locator(".chart text").all_text_contents().count(text) == 3
    assert label_faults(settle(page)) == []


@pytest.mark.parametrize("deficiency", DEFICIENCIES)
@pytest.mark.parametrize(
    "pair", [(theme.LOW_RISK, theme.HIGH_RISK), theme.DIVERGING[::4], theme.DIVERGING[1::2]]
)
def test_opposite_colours_stay_apart_without_red_or_green(deficiency, pair):
    light = (np.array([list(bytes.fromhex(colour[1:])) for colour in pair]) / 255) ** 2.2
    seen = (light @ np.array(deficiency).T).clip(0, 1) ** (1 / 2.2)
    assert np.linalg.norm(seen[0] - seen[1]) > 0.3


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (wording.number(-0.0001, 3), "0.000"),
        (wording.number(-1.5), "−1.50"),
        (wording.number(pd.NA), "–"),
        (wording.interval(0.5, np.nan, np.nan), "0.50"),
        (wording.p_value(0.04999), "0.0499"),
        (wording.p_equals(0.0009), "p < 0.001"),
        (wording.count(1200, "patient"), "1,200 patients"),
        (wording.listing("abc"), "a, b and c"),
        (wording.listing("abcde", 2), "a, b and 3 more"),
        (wording.listing(""), ""),
    ],
)
def test_wording(found, expected):
    assert found == expected


def test_the_stored_layouts_are_those_that_the_code_builds():
    stored, built = json.loads((ASSETS / "layouts.json").read_text()), all_layouts()
    for layout in (*stored.values(), *built.values()):
        layout.pop("$schema")  # it names the version of Altair
        (layout["usermeta"].get("narrow") or {}).pop("$schema", None)
    assert stored == json.loads(json.dumps(built)), "run python -m harness.figures.layouts"
