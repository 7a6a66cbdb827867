"""The sweep's page in Chromium, offline. Its numbers are checked against the result's CSV files."""

import re

import numpy as np
import pandas as pd
import pytest

import harness
from harness.commands.run import page as document
from harness.commands.run.figures import FIGURES
from harness.commands.run.report import cell_data, page_data
from harness.figures.export import svg_pages
from tests import simulated
from tests.browser import (  # noqa: F401 (fixtures)
    PHONE,
    browser,
    label_faults,
    open_page,
    open_report,
    settle,
)
from tests.commands.run.runs import NOISE, cohort, on_tcga, sweep, varied
from tests.evaluation import test_competing_risks as competing
from tests.simulated import signature

# ruff: noqa: F811 (a fixture is named as an argument)

HOSTILE = [
    "</script><b>x",
    "=1+1",
    "$width",
    "<img src=x onerror=alert(1)>",
    "constructor",
    "__proto__",
    "a\"b\\c'",
]
READ_CONTROLS = """() => [...document.querySelectorAll("main :is(input, select)")]
  .map(({ value, checked }) => [value, checked])"""
SET_CONTROLS = """(saved) =>
document.querySelectorAll("main :is(input, select)").forEach((c, at) => {
  if (c.value === saved[at][0] && c.checked == saved[at][1]) return;
  [c.value, c.checked] = saved[at];
  c.dispatchEvent(new Event("input", { bubbles: true }));
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return varied().save(tmp_path_factory.mktemp("report") / "out")


@pytest.fixture(scope="module")
def opened(browser, folder):
    problems = []
    page = open_page(browser, folder / "report.html", problems)
    return page, problems, page.evaluate(READ_CONTROLS)


@pytest.fixture
def page(opened):
    """One page for most tests, as opening it is slow. Its controls are set back after each."""
    page, problems, controls = opened
    yield page
    page.keyboard.press("Escape")
    page.evaluate(SET_CONTROLS, controls)
    settle(page)
    assert not problems, problems


def texts(page, chart):
    return page.locator(f"#chart-{chart} .mark-text.role-mark text").all_text_contents()


def rows_with(spec, column):
    """The rows of the first table in a chart that has this column."""
    tables = (rows for rows in spec["datasets"].values() if any(column in row for row in rows))
    return next(map(pd.DataFrame, tables), None)


def spec_of(page, chart):
    return page.evaluate("id => Report.specOf(document.getElementById(id))", f"chart-{chart}")


def assert_same_rows(page, chart, figure, columns):
    """The page draws what the Python call does, to the seven digits that it holds."""
    on_page, in_python = (
        rows_with(s, columns[0]) for s in (spec_of(page, chart), figure.to_dict())
    )
    pd.testing.assert_frame_equal(
        on_page[columns], in_python[columns], check_dtype=False, rtol=1e-5, atol=1e-6
    )


def choose(page, widget, label, option):
    page.locator(widget).get_by_label(label, exact=True).select_option(label=option)
    settle(page)


def open_cell(page, signature, cohort):
    page.evaluate("cell => Sweep.openCell(...cell)", [signature, cohort])
    return settle(page)


def test_the_matrices_show_cells_csv_with_their_marks(page, folder):
    cells = pd.read_csv(folder / "cells.csv")
    order = [*varied().leaderboard.query("metric == 'c_index'").signature, "absent"]
    order.append(order.pop(order.index("years")))
    for chart, metric, digits in (("hr", "hr_sd", 2), ("c", "c_index", 3), ("auc", "auc_3y", 3)):
        rows = cells[cells.metric == metric].set_index(["signature", "cohort"])
        expected = [
            "×"
            if np.isnan((cell := rows.loc[id_, name]).estimate)
            else f"{cell.estimate:.{digits}f}"
            + "*" * (cell.overlap == "training")
            + "?" * (cell.overlap == "unknown")
            + "~" * int(cell.coverage < 1)
            + "!" * (str(cell.caution).startswith("only") or "controls" in str(cell.reason))
            for id_ in order
            for name in ("one", "two", "three")
        ]
        assert texts(page, chart) == expected
        assert {"*", "~", "×"} <= set("".join(expected))


def test_a_click_on_a_cell_draws_its_curves_and_lists_its_numbers(page, folder):
    cells = pd.read_csv(folder / "cells.csv")
    cells = cells.query("signature == 'partial' and cohort == 'two'")
    c_index = cells.query("metric == 'c_index'").estimate.item()
    page.locator("#chart-c text", has_text=f"{c_index:.3f}?~").click()
    settle(page)
    assert page.locator("#cell-title").inner_text() == "partial on two"
    assert page.locator("#chart-survival .mark-line path").count() == 2
    assert page.locator("#chart-roc .mark-line path").count() == 3
    assert page.locator("#chart-random .mark-rect.role-mark path").count() > 3
    assert page.locator("#cell-genes").inner_text() == "Missing (1): SIM1007."
    assert label_faults(page) == []
    for line, cell in zip(page.locator("dialog tbody tr").all(), cells.itertuples(), strict=True):
        _, interval, p, n, events, _ = line.locator("td").all_text_contents()
        digits = 3 if cell.metric.startswith(("c_", "auc")) else 2
        numbers = [value for value in (cell.estimate, cell.ci_low, cell.ci_high) if value == value]
        shown = interval.replace("(", "").replace(")", "").replace("to", "").split()
        assert shown == [f"{value:z.{digits}f}".replace("-", "−") for value in numbers]
        assert p == ("–" if np.isnan(cell.p) else "<0.001" if cell.p < 0.001 else f"{cell.p:.3f}")
        assert (int(n), int(events)) == (cell.n, cell.events)


@pytest.mark.parametrize("split", ["median", "tertile", "published"])
def test_the_curves_of_a_click_are_those_of_the_statistics(page, open_report, tmp_path, split):
    result = varied() if split == "median" else varied(split=split)
    if split != "median":
        page = open_report(result.save(tmp_path / "out") / "report.html")
    # The second has tied scores, tied times and patients without a score.
    for cell in [("planted", "one"), ("years", "three")]:
        open_cell(page, *cell)
        assert_same_rows(page, "roc", result.plot.roc(*cell), ["fpr", "tpr", "group"])
        if split == "published" and cell[0] == "years":
            assert "no published cutoff" in page.locator("#chart-survival").inner_text()
            continue
        figure = result.plot.kaplan_meier(*cell)
        assert_same_rows(page, "survival", figure, ["survival", "time", "low", "high", "censored"])
        assert_same_rows(page, "survival", figure, ["count", "time", "group"])
    open_cell(page, "half", "one")
    assert_same_rows(page, "random", result.plot.random("half", "one"), ["count", "start"])


def test_with_competing_risks_a_click_draws_cumulative_incidences(open_report, tmp_path):
    patients = competing.cohort(competing.table("ties"))
    result = competing.sweep(patients, signatures=[competing.MARKER, "age"], treatment="arm")
    page = open_cell(open_report(result.save(tmp_path / "out") / "report.html"), "marker", "sim")
    assert "Cumulative incidence" in page.locator("#chart-survival").text_content()
    figure = result.plot.kaplan_meier("marker", "sim")
    assert_same_rows(page, "survival", figure, ["survival", "time", "low", "high", "censored"])
    assert_same_rows(page, "roc", result.plot.roc("marker", "sim"), ["fpr", "tpr", "group"])
    assert "HR, drug against control" in page.locator("main").text_content()


def test_an_empty_cell_gives_its_reason(page):
    open_cell(page, "absent", "one")
    assert "No estimate: none of its genes is measured" in page.locator("dialog").inner_text()
    assert page.locator("dialog svg").count() == 0


def test_the_leaderboard_opens_to_cohorts_and_ranks_at_full_coverage(page, folder):
    board = pd.read_csv(folder / "leaderboard.csv")
    board, plot = board[board.metric == "c_index"], varied().plot
    for row in board.itertuples():
        assert f"{row.estimate:.3f} ({row.ci_low:.3f} to {row.ci_high:.3f})" in texts(
            page, "leaders"
        )
    page.locator("#chart-leaders text", has_text="half").click()
    assert {"two *", "left out"} <= set(texts(settle(page), "leaders"))
    numbers = ["estimate", "low", "high", "text0", "text1"]
    assert_same_rows(page, "leaders", plot.leaderboard(opened="half"), numbers)
    page.get_by_label("Full coverage only").check()
    full = plot.leaderboard(opened="half", full_coverage=True)
    assert_same_rows(settle(page), "leaders", full, numbers)
    page.locator("#chart-leaders text", has_text="three").click()
    assert settle(page).locator("#cell-title").inner_text() == "half on three"


def test_the_matrices_sort_and_filter(page):
    def shown():
        return list(rows_with(spec_of(settle(page), "c"), "row")["signature"].unique())

    choose(page, "#matrices", "Sort by", "C in three")
    assert shown() == list(varied().matrix("c_index")["three"].sort_values(ascending=False).index)
    choose(page, "#matrices", "Sort by", "name")
    page.get_by_label("Find signatures").fill("PAR, pla")
    assert shown() == ["partial", "planted"]
    page.get_by_label("Full coverage only").check()
    assert shown() == ["planted"]
    page.get_by_label("Find signatures").fill("nothing like it")
    assert "No signature has" in settle(page).locator("#matrices").inner_text()


def test_the_grid_of_paired_tests_is_comparisons_csv(page, folder):
    tests = pd.read_csv(folder / "comparisons.csv")
    choose(page, "#pairs", "Cohort", "two")
    choose(page, "#pairs", "Metric", "AUC at 5 years")
    grid = rows_with(spec_of(page, "pairs"), "row")
    assert {"half *", "partial ?~"} <= set(grid["row"])
    grid.index = [grid[side].str.split().str[0] for side in ("row", "column")]
    for test in tests.query("cohort == 'two' and metric == 'auc_5y'").itertuples():
        expected = f"{test.difference:.3f}".replace("-", "−") + "•" * (test.p_adjusted < 0.05)
        assert grid.loc[(test.a, test.b), "text"] == expected
    assert_same_rows(page, "pairs", varied().plot.pairs("two", "auc_5y"), ["row", "value", "text"])


def test_a_reference_is_set_against_the_rest(open_report, tmp_path):
    result = varied(reference="noise")
    page = open_report(result.save(tmp_path / "out") / "report.html")
    pooled = result.leaderboard.query("metric == 'c_index' and signature != 'noise'")
    lines = rows_with(spec_of(page, "pairs"), "estimate")
    assert sorted(lines["estimate"]) == pytest.approx(sorted(pooled.behind_leader), abs=1e-6)
    assert lines["diamond"].tolist() == [True, True, True, False]
    assert_same_rows(page, "rivals", result.plot.comparison(), ["estimate", "label", "kind"])
    assert "partial ?~" in lines["label"].tolist()
    choose(page, "#pairs", "Cohort", "two")
    figure = result.plot.differences(cohort="two")
    assert_same_rows(page, "pairs", figure, ["estimate", "low", "label", "text1"])


def test_boxes_and_correlations_are_those_of_the_python_calls(page):
    plot = varied().plot
    assert_same_rows(page, "boxes", plot.boxes(), ["hollow", "value", "label"])
    drawn = page.locator("#chart-boxes .mark-rect.role-mark").evaluate_all(
        "(layers) => [...layers.at(-1).children].map((mark) => mark.__data__.datum)"
    )
    pooled = varied().cells.query("metric == 'auc_3y' and pooled").groupby("signature").estimate
    boxes = pd.DataFrame(drawn).set_index("label").rename(index={"years (clinical)": "years"})
    for name, share in {"low": 0, "q1": 0.25, "median": 0.5, "q3": 0.75, "high": 1}.items():
        assert boxes[name].to_dict() == pytest.approx(pooled.quantile(share).to_dict())
    for whose, figure in (
        ("half", plot.correlations("half")),
        ("planted", plot.correlations("planted")),
    ):
        choose(page, "#spread", "Correlations of", whose)
        specs = spec_of(page, "correlations"), figure.to_dict()
        on_page, in_python = ([panel["title"]["text"] for panel in s["hconcat"]] for s in specs)
        assert on_page == in_python


def test_one_choice_governs_every_section(open_report, tmp_path):
    signatures = [
        signature("lung1", cancer="lung", title="The Acme Predict assay for lung tumours"),
        signature("lung2", cancer="lung", genes=NOISE),
        signature("skin1", cancer="skin", genes={"SIM0": 1}),
        signature("skin2", cancer="skin", genes={"SIM1": -1}),
    ]
    places = {"a": "lung", "b": "lung", "c": "skin", "d": "skin"}
    cohorts = [cohort(id_, at, 90 - at, cancer=places[id_]) for at, id_ in enumerate(places)]
    page = open_report(sweep(signatures, cohorts).save(tmp_path / "out") / "report.html")

    def named():
        charts = ("leaders", "rivals", "hr", "pairs", "boxes")
        shown = (settle(page).locator(f"#chart-{name}").text_content() for name in charts)
        return [sorted(set(re.findall(r"(?:lung|skin)\d(?: \(\w+\))?", text))) for text in shown]

    assert named() == [["lung1", "lung2"]] * 5
    choose(page, "main", "Cancer and outcome", "Death (skin)")
    assert named() == [["skin1", "skin2"]] * 5
    assert set(rows_with(spec_of(page, "c"), "row")["column"]) == {"c", "d"}
    assert page.locator("#the-answer h3:visible").all_text_contents() == ["Death (skin)"]
    page.get_by_label("Other cancers' signatures").check()
    assert named() == [["lung1 (lung)", "lung2 (lung)", "skin1", "skin2"]] * 5
    page.get_by_label("Other cancers' signatures").uncheck()
    page.get_by_label("Find signatures").fill("predict ACME")
    assert named()[0] == named()[2] == ["lung1 (lung)"]
    choose(page, "#pairs", "Cohort", "c")
    assert named()[3] == ["lung1 (lung)", "skin1", "skin2"]  # it, against all its rivals
    page.emulate_media(media="print")
    assert page.locator("#the-answer h3:visible").count() == 2


def test_a_saved_curve_says_what_it_shows_in_the_users_style(open_report, tmp_path):
    labels = {"half": "Our score", "two": "Lyon", "Overall survival": "Alive"}
    signatures = [signature("half", trained_on=["two"]), signature("noise", genes=NOISE)]
    result = sweep(signatures, [cohort(), cohort("two", 2)], labels=labels, time_unit="months")
    page = open_cell(open_report(result.save(tmp_path / "out") / "report.html"), "half", "two")
    with page.expect_download() as download:
        page.locator("#chart-survival").get_by_text("Save SVG").click()
    svg = re.sub("(<[^>]*>)+", " ", download.value.path().read_text("utf-8"))
    ratio = result.matrix("hr_split").loc["half", "two"]
    for words in ("Our score on Lyon", f"HR {ratio:.2f}", "Log-rank p", "no validation"):
        assert words in svg
    assert {"Alive", "Months", "150"} <= set(svg.split())
    charts = " ".join(page.locator("main .chart text").all_text_contents())
    assert {"Our", "Lyon"} <= set(charts.split())
    assert not {"half", "two"} & set(charts.split())


def test_no_label_is_covered_or_clipped(page, open_report, folder):
    assert label_faults(page) == []
    assert label_faults(open_report(folder / "report.html", width=PHONE)) == []


def test_a_phone_shows_the_value_that_each_rank_follows(open_report, folder):
    board = pd.read_csv(folder / "leaderboard.csv").query("metric == 'c_index' and rank > 0")
    assert (board.fair_estimate.round(3) != board.estimate.round(3)).any()
    shown = texts(open_report(folder / "report.html", width=PHONE), "leaders")
    assert {f"{value:.3f}" for value in board.fair_estimate} <= {t.split(" ")[0] for t in shown}


@pytest.mark.parametrize("width", [1000, 1100, 1160])
def test_a_small_laptop_has_the_leaderboards_columns_side_by_side(open_report, tmp_path, width):
    foreign = signature("a_long_id_" * 5, genes=NOISE, cancer="lung")  # its row is not shown
    result = sweep([signature(), foreign, signature("noise", genes=NOISE)], random_sets=20)
    page = open_report(result.save(tmp_path / "out") / "report.html", width=width)
    labels = page.locator("#chart-leaders .mark-text.role-mark text")
    name, value = (labels.filter(has_text=t).first.bounding_box() for t in ("planted", " to "))
    assert name["y"] == pytest.approx(value["y"], abs=2)


def test_suspected_cells_are_told_from_training_ones(open_report, tmp_path):
    page = open_report(on_tcga(reference="noise").save(tmp_path / "out") / "report.html")
    marks = [text.lstrip("0123456789.") for text in texts(page, "c")]
    assert sorted(marks) == ["", "", "*", "*?"]
    assert "unstated *?" in texts(page, "pairs")
    assert "probably" in open_cell(page, "unstated", "tcga").locator("dialog p").first.inner_text()


def test_metrics_of_adjust_are_left_out_where_no_cohort_has_clinical_variables(
    page, open_report, tmp_path
):
    assert "Adjusted HR" in page.locator("#matrices").inner_text()
    expression, clinical = simulated.frames(1)
    bare = simulated.cohort_of("bare", expression, clinical.drop(columns=["age", "stage"]))
    result = sweep([signature(), signature("noise", genes=NOISE)], [bare])
    assert "hr_adjusted" in result.run["metrics"]
    page = open_report(result.save(tmp_path / "out") / "report.html")
    words = open_cell(page, "planted", "bare").locator("body").inner_text()
    assert "Adjusted HR" not in words
    assert "Gain in C" not in words
    assert not [name for name in FIGURES.of(result.record).files() if "c_added" in name]


def test_a_chart_can_be_saved_from_the_page(page):
    for kind, start in (("SVG", b"<svg"), ("PNG", b"\x89PNG")):
        with page.expect_download() as download:
            page.locator("#chart-leaders").get_by_text(f"Save {kind}").click()
        assert download.value.path().read_bytes().startswith(start)


def test_ids_and_titles_stay_text(open_report, tmp_path):
    reported = [{"cohort": HOSTILE[0], "metric": "c_index", "value": 0.7, "note": HOSTILE[3]}]
    signatures = [
        signature(
            id_, title=HOSTILE[3] * 2, genes={"SIM0": 1, f"SIM{at + 1}": 1}, reported=reported
        )
        for at, id_ in enumerate(HOSTILE)
    ]
    names = [*HOSTILE[:3], *HOSTILE[4:6]]
    cohorts = [cohort(id_, seed, title=HOSTILE[3]) for seed, id_ in enumerate(names)]
    result = sweep(signatures, cohorts)
    page = open_report(result.save(tmp_path / "out") / "report.html")
    assert len(texts(page, "c")) == len(HOSTILE) * len(names)
    choose(page, "#pairs", "Cohort", names[0])
    assert len(texts(page, "pairs")) == len(HOSTILE) * (len(HOSTILE) - 1)
    assert page.locator("#chart-boxes .mark-symbol path").count() > 3 * len(HOSTILE) * len(names)
    assert ">__proto__<" in svg_pages(result.plot.matrix().to_dict(), 180)[0]
    page.locator("#chart-c .mark-text.role-mark text").nth(5 * len(names) + 4).click()
    assert settle(page).locator("#chart-survival .mark-line path").count() == 2
    page.keyboard.press("Escape")
    assert not page.locator("dialog").is_visible()
    open_cell(page, "__proto__ ", "constructor ")
    assert page.locator("#chart-roc .mark-line path").count() == 3
    page.get_by_role("button", name="Close").click()
    page.locator("#chart-c .mark-text.role-mark text").first.hover()
    open_cell(page, HOSTILE[0], HOSTILE[1])
    assert page.locator("#cell-title").inner_text() == "</script><b>x on =1+1"
    assert set(HOSTILE) <= set(page.locator("#chart-c text").all_text_contents())
    assert page.locator("img").count() == 0
    assert "x" not in [text[:1] for text in page.locator("b").all_text_contents()]


@pytest.mark.parametrize(
    "settings",
    [
        {"signatures": [signature()]},
        {"signatures": [signature(genes={"NOT_A_GENE": 1})]},
        {"signatures": [signature(trained_on=["one"]), signature("b", trained_on=["one"])]},
        {"signatures": [signature(), signature("noise", genes=NOISE)], "horizons": [50]},
        {
            "signatures": [signature()],
            "cohorts": [cohort(), simulated.tiny_cohort([1, 2], [1, 1], SIM0=[2, 1])],
            "subset": "age>=50",
        },
        {
            "signatures": [signature(genes={"A": 1})],
            "cohorts": [simulated.tiny_cohort([1, 2, 3, 4], [1, 1, 0, 1], A=[4, 3, 2, 1])],
        },
    ],
    ids=["one cell", "no estimate", "all training", "no AUC", "a cohort left out", "perfect"],
)
def test_a_run_with_little_to_show_still_has_a_working_page(open_report, tmp_path, settings):
    result = sweep(**settings)
    one_a_layout = {figure.layout: figure for figure in FIGURES.of(result.record).files().values()}
    assert all("<svg" in svg_pages(figure.spec(), 180)[0] for figure in one_a_layout.values())
    page = open_report(result.save(tmp_path / "out") / "report.html")
    page.locator("#chart-c [role=button]").first.press("Enter")
    assert " on " in settle(page).locator("#cell-title").inner_text()
    words = set(page.locator("body").inner_text().replace(".", " ").split())
    assert not words & {"nan", "NaN", "null", "undefined", "None:"}
    assert label_faults(page) == []


def test_a_run_past_the_limits_keeps_its_best_and_says_so(open_report, tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MOST_CELLS", 12)
    monkeypatch.setattr(cell_data, "STEPS", ((1, 16_000), (800, 16)))
    monkeypatch.setattr(page_data, "MOST_PAIRS", 70)
    page = open_report(varied().save(tmp_path / "out") / "report.html")
    choose(page, "#pairs", "Cohort", "one")
    words = page.locator("main").inner_text()
    assert (
        "counts all 6 signatures, but the charts and the workbook hold the best-ranked 4" in words
    )
    assert "only the best-ranked 2 signatures have curves" in words
    assert "pairs among the best 3" in words
    assert "left out" in open_cell(page, "half", "one").locator("#chart-survival").inner_text()
    # Coarser steps keep the risk groups exact, and the ROC curve close.
    open_cell(page, "planted", "one")
    assert_same_rows(page, "survival", varied().plot.kaplan_meier("planted", "one"), ["survival"])
    curve = rows_with(spec_of(page, "roc"), "fpr").query("group.str.contains('3 years')")
    area = varied().matrix("auc_3y").loc["planted", "one"]
    assert np.trapezoid(curve.tpr, curve.fpr) == pytest.approx(area, abs=0.01)


def test_a_redrawn_report_is_the_same_file(folder, tmp_path):
    again = harness.load(folder).save(tmp_path / "again")
    assert (again / "report.html").read_bytes() == (folder / "report.html").read_bytes()
