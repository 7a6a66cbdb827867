"""Every figure of every command stands alone, and fits one column or two of a journal."""

import re
from functools import cache

import pandas as pd

from harness.figures import charts, standalone
from harness.figures.export import export_figures
from harness.figures.figure import spec_of
from harness.settings.common import FigureSettings
from tests.browser import browser, label_faults  # noqa: F401 (a fixture)
from tests.figures.samples import commands, sample

_SMALLEST_POINTS = """() => Math.min(...[...document.querySelectorAll("text")]
  .filter((text) => text.textContent.trim())
  .map((text) => {
    const { a, b } = text.getScreenCTM();
    return 0.75 * Math.hypot(a, b) * parseFloat(getComputedStyle(text).fontSize);
  }))"""


@cache
def one_of_each(result):
    gallery = result._declared("figures").of(result.record)
    names = [name for name in gallery.figures.declared if name != "validation"]  # only a way in
    drawn = {name: next(gallery.drawn(name), None) for name in names}
    assert [name for name in names if not drawn[name]] == [], "let samples.py draw these"
    return {name: block.chart for name, (_, block) in drawn.items()}


def faults(browser, folder, width_mm):  # noqa: F811
    """Measure every SVG file in a folder: its size, its smallest type and its labels."""
    page, found = browser.new_page(), {}
    for path in sorted(folder.glob("*.svg")):
        svg = path.read_text("utf-8")
        page.set_content(f'<div class="chart">{svg}</div>')
        found[path.stem] = label_faults(page)
        if (points := page.evaluate(_SMALLEST_POINTS)) < 5.995:
            found[path.stem].append(f"type of {points:.1f} pt")
        if (width := float(re.search(r'width="([\d.]+)mm', svg)[1])) != width_mm:
            found[path.stem].append(f"{width} mm wide")
        if (height := float(re.search(r'height="([\d.]+)mm', svg)[1])) > 245:
            found[path.stem].append(f"{height} mm high")
    page.close()
    return {name: each for name, each in found.items() if each}


@commands
def test_every_figure_has_a_title_its_patients_a_caption_and_data(command, tmp_path_factory):
    lacking = []
    for name, chart in one_of_each(sample(command, tmp_path_factory)).items():
        spec = spec_of(chart)
        title, meta = spec.get("title"), spec["usermeta"]
        parts = {
            "title": title and (isinstance(title, str) or "fontWeight" not in title),  # not a key
            "patients": re.search(r"\d (patient|tumour)", " ".join(standalone.heading(spec))),
            "caption": meta["caption"] or meta.get("reading"),
            "data": len(standalone.data_of(spec)),
        }
        lacking += [f"{name}: {part}" for part, found in parts.items() if not found]
    assert lacking == []


@commands
def test_no_file_has_small_type_or_labels_that_overlap(browser, command, tmp_path_factory):  # noqa: F811
    for width_mm in (180, 85):
        settings = FigureSettings(figures="svg", figure_width_mm=width_mm)
        folder = tmp_path_factory.mktemp("figures")
        export_figures(one_of_each(sample(command, tmp_path_factory)), folder, settings)
        assert faults(browser, folder, width_mm) == {}


def test_long_names_and_many_columns_fit_one_column(browser, tmp_path):  # noqa: F811
    names = [f"REGULATION OF THE IMMUNE SYSTEM, PATHWAY NO {at}" for at in range(5)]
    columns = [f"a_cohort_{at}" for at in range(30)]
    cells = pd.MultiIndex.from_product([names, columns], names=["row", "column"]).to_frame()
    rows = pd.DataFrame({"label": names, "estimate": 1.0, "low": 0.5, "high": 2.0})
    rows["long"] = "−0.012 (−0.050 to 0.030)"
    five = {f"The heading of column {at}": "long" for at in range(5)}
    figures = {
        "map": charts.heat_map(cells.assign(value=0.5), legend_title="C").titled("Word " * 30),
        "forest": charts.forest(rows, x_title="HR", null=1, log=True, columns=five),
    }
    export_figures(figures, tmp_path, FigureSettings(figures="svg", figure_width_mm=85))
    assert faults(browser, tmp_path, 85) == {}
    pages = "".join(path.read_text("utf-8") for path in tmp_path.glob("map-*of*.svg"))
    assert [pages.count(f">{column}<") for column in columns] == [1] * 30


def test_many_rows_take_several_pages_and_each_is_on_one(browser, tmp_path):  # noqa: F811
    names = [f"row_{at}" for at in range(70)]
    rows = pd.DataFrame({"label": names, "estimate": 1.0, "low": 0.5, "high": 2.0})
    cells = pd.DataFrame({"row": names, "column": "one", "value": 0.5})
    figures = {
        "map": charts.heat_map(cells, legend_title="C"),
        "forest": charts.forest(rows, x_title="HR"),
        "opened": charts.forest(rows.assign(minor=rows.index > 0), x_title="HR"),
    }
    export_figures(figures, tmp_path, FigureSettings(figures="svg", figure_width_mm=85))
    assert faults(browser, tmp_path, 85) == {}
    for stem in figures:
        pages = "".join(path.read_text("utf-8") for path in tmp_path.glob(f"{stem}-*of*.svg"))
        assert [pages.count(f">{name}<") for name in names[1:]] == [1] * 69


def test_a_file_is_made_wider_before_its_type_gets_small(browser, tmp_path):  # noqa: F811
    rows = pd.DataFrame({"label": ["=1+1"], "estimate": 1.0, "low": 0.5, "high": 2.0})
    forest = charts.forest(rows, x_title="HR").titled("A title", "A line")
    export_figures({"a": forest}, tmp_path, FigureSettings(figures="svg", figure_width_mm=40))
    assert faults(browser, tmp_path, 40) == {"a": ["73.025 mm wide"]}
    assert (tmp_path / "a.txt").read_text("utf-8").startswith("A title. A line. Points are")
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines() == [
        "label,estimate,low,high,Estimate (95% CI)",
        "'=1+1,1,0.5,2,1.00 (0.50 to 2.00)",
    ]
