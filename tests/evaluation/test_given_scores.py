"""Tables of scores, Series, functions and fitted models as contestants."""

import numpy as np
import pandas as pd
import pytest

import harness
from harness import InputError, Signature
from harness.cli import main
from harness.data.assembly.score_tables import ScoreTable
from tests.commands.score.test_score import SIGNATURES
from tests.optional import sksurv
from tests.simulated import cell, cohort, cohort_of, frames, signature, write_workspace

EXPRESSION, CLINICAL = frames()
PLANTED = 0.8 * EXPRESSION.loc["SIM0"] - 0.5 * EXPRESSION.loc["SIM1"]
NUMBERS = ["estimate", "se", "p", "n", "events"]


def sweep(signatures, cohorts=None, **settings):
    return harness.sweep(
        signatures=signatures, cohorts=cohorts or cohort(), random_sets=0, **settings
    )


def assert_same_cells(result, one, other):
    ours, theirs = (result.cells.loc[result.cells.signature == n, NUMBERS] for n in (one, other))
    assert ours["estimate"].notna().sum() > 5
    np.testing.assert_allclose(ours.astype(float), theirs.astype(float), rtol=1e-9)


def test_a_signatures_own_scores_given_back_get_its_cells(tmp_path):
    cohorts = [cohort("old", 1), cohort("other", 2)]
    sweep(SIGNATURES, cohorts).scores.to_csv(tmp_path / "scores.csv", index=False)
    added = harness.add(scores=tmp_path / "scores.csv", id="given", workspace=tmp_path)
    assert len(added) == len(SIGNATURES)
    result = sweep([*SIGNATURES, "given_*"], cohorts, workspace=tmp_path)
    for each in SIGNATURES:
        assert_same_cells(result, each.id, f"given_{each.id}")


def test_a_series_and_a_function_are_joined_by_id():
    def by_hand(genes):
        return (0.8 * genes["SIM0"] - 0.5 * genes["SIM1"]).sort_values()

    turned = Signature(id="turned", scores=-PLANTED, direction="protective")
    result = sweep([signature(), {"series": PLANTED[::-1]}, by_hand, turned])
    for name in ("series", "by_hand", "turned"):
        assert_same_cells(result, "planted", name)


def test_fitted_models_get_scikit_survivals_c():
    sksurv()
    from sksurv.linear_model import CoxPHSurvivalAnalysis, IPCRidge
    from sksurv.util import Surv

    genes, outcome = (
        EXPRESSION.T[["SIM4", "SIM1", "SIM0"]],
        Surv.from_dataframe("event", "time", CLINICAL),
    )
    models = {"cox": CoxPHSurvivalAnalysis(), "time": IPCRidge()}
    result = sweep({name: model.fit(genes, outcome) for name, model in models.items()})
    for name, model in models.items():
        assert cell(result, "c_index", name).estimate == pytest.approx(model.score(genes, outcome))
    with pytest.raises(InputError, match="does not record the genes"):
        sweep(CoxPHSurvivalAnalysis().fit(genes.to_numpy(), outcome))


def test_a_model_that_fails_costs_only_its_own_cells():
    result = sweep([signature(), {"broken": lambda genes: genes["NOSUCH"]}])
    assert cell(result, "c_index", "broken").reason_code == "scorer_failed"
    assert cell(result, "c_index", "planted").estimate > 0.6


def test_patients_without_a_score_are_counted():
    result = sweep({"part": PLANTED[:100]})
    assert cell(result, "c_index").n == 100
    assert any("no score for 50 of the 150" in note for note in result.run["notes"])


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        (PLANTED.reset_index(drop=True), "never joined by position"),
        (pd.concat([PLANTED, PLANTED[:1] + 1]), "disagree"),
        (PLANTED.replace(PLANTED.iloc[0], np.inf), "row 1: score is infinite"),
    ],
)
def test_unusable_scores_are_refused(scores, message):
    with pytest.raises(InputError, match=message):
        sweep({"given": scores})


def test_ids_that_two_cohorts_use_are_not_guessed():
    ids, cohorts = [f"P{at}" for at in range(150)], []
    for seed in (0, 1):
        expression, clinical = frames(seed)
        expression.columns, clinical["sample"] = ids, ids
        cohorts.append(cohort_of(f"c{seed}", expression, clinical))
    bare = PLANTED.set_axis(ids)
    result = sweep([signature(), {"bare": bare, "told": pd.concat({"c0": bare})}], cohorts)
    codes = result.cells.query("metric == 'c_index'").set_index(["signature", "cohort"]).reason_code
    assert codes["bare"].tolist() == ["ambiguous_ids"] * 2
    assert codes["told"].fillna("").tolist() == ["", "ambiguous_ids"]


def test_a_cohort_without_a_matrix_goes_from_add_to_check(tmp_path, monkeypatch):
    monkeypatch.chdir(write_workspace(tmp_path))
    table = CLINICAL.rename(columns={"time": "os_years", "event": "os_event"})
    table.assign(forest=PLANTED.to_numpy()).to_csv("all.csv", index=False)
    assert main(["add", "clinical=all.csv", "id=bare", "cancer=simulated"]) == 0
    assert [each.id for each in harness.add(scores="all.csv", trained_on="none")] == ["forest"]
    chosen = ["signatures=forest,sim_planted,stage", "cohorts=bare", "out=o"]
    assert main(["baseline", *chosen]) == 0
    result, expected = harness.load("o"), cell(sweep(signature()), "c_index").estimate
    assert cell(result, "c_index", "forest").estimate == pytest.approx(expected)
    assert cell(result, "c_index", "sim_planted").reason_code == "no_expression"
    assert "computed elsewhere (1 signature)" in (tmp_path / "o/report.html").read_text("utf-8")
    assert harness.list(signatures="forest").signatures["score"][0] == "from elsewhere"
    assert harness.validate(signatures="forest", cohorts="bare").signatures["coverage"][0] == 1
    assert harness.check().passed
    table.assign(forest=PLANTED.to_numpy() ** 3).to_csv("all.csv", index=False)
    assert "the signature file of forest changed" in harness.check().findings["cause"][0]


def test_a_column_with_many_mistyped_numbers_is_not_passed_over(tmp_path):
    typed = [
        f"{value:.3f}" if at % 3 == 0 else f"({value:.3f})" for at, value in enumerate(PLANTED)
    ]
    pd.DataFrame({"a": typed, "b": PLANTED}).rename_axis("sample").to_csv(tmp_path / "s.csv")
    with pytest.raises(InputError, match="column a"):
        harness.add(scores=tmp_path / "s.csv", workspace=tmp_path)


@pytest.mark.parametrize("date", ["{}.01.2024", "2024-01-{}", "453{}"])
def test_dates_and_totals_are_no_scores(tmp_path, date):
    rows = [f"{date.format(day)},T{day},0.{day}" for day in range(10, 20)]
    (tmp_path / "s.csv").write_text("\n".join(["date,tumour,lasso", *rows, ",Total,1.45"]))
    [added] = harness.add(scores=tmp_path / "s.csv", workspace=tmp_path)
    assert (added.id, added.entry.scores.sample) == ("lasso", "tumour")
    assert added.notes[0].startswith("10 scores")


def test_the_row_numbers_of_a_sorted_table_are_no_ids(tmp_path):
    table = pd.DataFrame({"name": PLANTED.index, "risk": PLANTED.to_numpy()})
    table.sort_values("risk").to_csv(tmp_path / "s.csv")
    given = Signature(id="given", scores={"path": tmp_path / "s.csv"})
    assert_same_cells(sweep([signature(), given]), "planted", "given")


def test_a_code_for_missing_is_no_score():
    with pytest.raises(InputError, match="-999 is unlike the other scores"):
        sweep({"coded": PLANTED.mask(PLANTED > 1.5, -999)})
    points = (PLANTED.rank(pct=True) * 100).round() - 1
    assert cell(sweep({"points": points}), "c_index", "points").n == len(PLANTED)


def test_a_column_that_counts_the_rows_is_no_score():
    columns = {"index": list("0123"), "sample": list("abcd"), "risk": list("3142")}
    assert ScoreTable.of(pd.DataFrame(columns)).names == ["risk"]
    assert ScoreTable.of(pd.DataFrame(columns | {"index": list("5172")})).names == ["index", "risk"]


def test_scores_without_a_header_do_not_lose_their_first_patient(tmp_path):
    PLANTED.to_csv(tmp_path / "s.csv", header=False)
    with pytest.raises(InputError, match="it has no header"):
        harness.add(scores=tmp_path / "s.csv", workspace=tmp_path)


def test_add_asks_which_way_a_survival_prediction_points(tmp_path):
    PLANTED.rename("predicted_survival").rename_axis("sample").to_csv(path := tmp_path / "s.csv")
    with pytest.raises(InputError, match="direction=protective"):
        harness.add(scores=path, workspace=tmp_path)
    [added] = harness.add(scores=path, workspace=tmp_path, direction="protective")
    assert cell(sweep(added.id, workspace=tmp_path), "c_index").estimate < 0.4
