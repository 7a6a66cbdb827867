"""One signature among its rivals, against the result's own tables."""

import re
from dataclasses import replace

import pandas as pd
import pytest

from harness.commands.run.figures import FIGURES
from harness.errors import InputError
from harness.figures.export import svg_pages
from tests.commands.run.runs import NOISE, cohort, on_tcga, sweep, varied
from tests.simulated import signature


def rows_of(chart):
    return pd.DataFrame(chart.to_dict()["datasets"]["rows"])


def test_each_panel_has_its_cohorts_cells_and_the_last_has_the_pool():
    result = varied(reference="noise")
    rows = rows_of(result.plot.comparison("auc_3y"))
    assert list(rows.column.unique()) == ["one", "two", "three", "Pooled "]
    cells = result.cells.query("metric == 'auc_3y'").dropna(subset="estimate")
    pooled = result.leaderboard.query("metric == 'auc_3y'").assign(cohort="Pooled ")
    expected = pd.concat([cells, pooled]).set_index(["cohort", "signature"]).sort_index()
    drawn = rows.dropna(subset="estimate").set_index(["column", "signature"]).sort_index()
    assert list(drawn.index) == list(expected.index)
    assert drawn[["estimate", "low", "high"]].to_numpy() == pytest.approx(
        expected[["estimate", "ci_low", "ci_high"]].to_numpy(), nan_ok=True
    )
    assert list(drawn.index[drawn.hollow]) == [("two", "half")]
    assert set(rows.signature[rows.highlight]) == {"noise"}


@pytest.mark.parametrize(("reference", "kind"), [("noise", "better"), (None, "worse")])
def test_the_triangles_are_the_significant_tests(reference, kind):
    result, focus = varied(reference=reference), reference or "planted"
    rows = rows_of(result.plot.comparison()).query("kind.str.startswith('Significantly')")
    tests = result.comparisons.query("metric == 'c_index' and p_adjusted < 0.05")
    expected = {(t.cohort, t.b) for t in tests.itertuples() if t.a == focus}
    expected |= {(t.cohort, t.a) for t in tests.itertuples() if t.b == focus}
    pooled = result.leaderboard.query("metric == 'c_index' and p_leader < 0.05").signature
    clinical = result.yardsticks.query("signature == @focus and p_adjusted < 0.05").yardstick
    expected |= {("Pooled ", id_) for id_ in (*pooled, *clinical)}
    assert len(expected) > 3
    assert set(zip(rows.column, rows.signature, strict=True)) == expected
    assert set(rows.kind) == {f"Significantly {kind}"}


def test_rivals_have_their_papers_names_and_other_cancers_wait_to_be_asked_for():
    signatures = [
        signature("mine"),
        signature("x1", genes=NOISE, source={"author": "Paik", "year": 2004}),
        signature("ma2008_index", genes={"SIM0": 1}),
        signature("x3", genes={"SIM1": 1}, source={"pmid": "123"}, cancer="lung"),
    ]
    plot = sweep(signatures, [cohort()], reference="mine").plot
    rows = rows_of(plot.comparison())
    assert (set(rows.label), set(rows.column)) == ({"mine", "Paik 2004", "Ma 2008"}, {"one"})
    assert "PMID 123 (lung)" in set(rows_of(plot.comparison(other_cancers=True)).label)
    with pytest.raises(InputError, match="no two signatures"):
        sweep([signature()]).plot.comparison()


def test_the_luckiest_of_the_unranked_is_not_highlighted():
    foreign = [signature("a", cancer="lung"), signature("b", genes=NOISE, cancer="lung")]
    with pytest.raises(InputError, match="no signature is ranked"):
        sweep(foreign).plot.comparison()


@pytest.mark.parametrize("width_mm", [85, 180])
def test_many_rivals_and_cohorts_take_several_files_and_none_is_lost(width_mm):
    rivals = [signature(f"r{at}", genes={f"SIM{at + 3}": 1}, trained_on=[]) for at in range(70)]
    cohorts = [cohort(f"c{at}", at, 60, 80) for at in range(4)]
    chart = sweep([signature("mine"), *rivals], cohorts, reference="mine").plot.comparison()
    pages, rows = svg_pages(chart.to_dict(), width_mm), rows_of(chart)
    sizes = [re.search(r'width="([\d.]+)" height="([\d.]+)"', page).groups() for page in pages]
    assert len(pages) > 1
    assert all(float(high) / float(wide) * width_mm <= 245 for wide, high in sizes)
    assert all(">mine<" in page for page in pages)
    drawn = "".join(pages).count("kind: Significantly worse; ")
    assert drawn >= (rows.kind == "Significantly worse").sum() > 70
    assert {f"r{at}" for at in range(70)} <= set(re.findall(r">(r\d+)<", "".join(pages)))


@pytest.mark.parametrize("settings", [{}, {"reference": "noise"}, {"reference": "trained"}])
def test_in_one_cohort_the_differences_have_every_rival_that_the_comparison_marks(settings):
    plot = on_tcga(**settings).plot
    marked = rows_of(plot.comparison()).query("differs").set_index("signature")
    lines = rows_of(plot.differences(top=1)).query("diamond")
    lines.index = [label.split()[0] for label in lines.label]
    assert marked.hollow.any() or settings == {"reference": "trained"}
    assert lines.estimate.to_dict() == pytest.approx((-marked.difference).to_dict())
    assert all("*" in lines.label[id_] for id_ in marked.index[marked.hollow])


def test_an_exported_leaderboard_counts_those_without_a_pooled_value_and_does_not_list_them():
    files = FIGURES.of(on_tcga().record).files()
    board = files["leaderboard_simulated_death_c_index"].spec()
    assert [row["label"] for row in board["datasets"]["rows"]] == ["1. general", "2. noise"]
    assert "2 of 4 signatures; the others have no pooled value" in board["title"]["subtitle"]


def test_no_pooled_difference_is_given_from_another_metrics_leader():
    result = varied()
    board = result.leaderboard.copy()
    is_auc = board.metric == "auc_3y"
    assert set(board.leader[is_auc].dropna()) == {"planted"}

    def pooled(board):
        record = replace(result.record, tables=result.record.tables | {"leaderboard": board})
        rows = FIGURES.of(record).draw("comparison", "auc_3y").spec()["datasets"]["rows"]
        return pd.DataFrame(rows).query("column == 'Pooled '").set_index("signature")

    behind = board[is_auc].set_index("signature").behind_leader
    assert pooled(board).difference["noise"] == pytest.approx(-behind["noise"])
    board.loc[is_auc, "leader"] = "half"
    assert pooled(board).difference.isna().all()
    assert pooled(board).highlight["planted"]
