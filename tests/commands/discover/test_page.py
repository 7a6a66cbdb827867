import pytest

import harness
from harness.commands.discover import figures
from harness.errors import InputError
from tests.browser import LAPTOP, PHONE, browser, label_faults, open_report  # noqa: F401
from tests.commands.discover.simulated import QUICK, whole_study
from tests.simulated import cohort_of, frames

FIGURES = {"funnel", "overlaps_differential", "overlaps_methylation", "hubs", "screen", "methods"}
FIGURES |= {"lasso_path", "lasso_cv", "weights", "stability", "heat_map", "kaplan_meier_test"}
FIGURES |= {"volcano_sim_a_mRNA", "volcano_sim_meth_methylation"}


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    """Read back from its folder, which is all that a report may use."""
    folder = tmp_path_factory.mktemp("discovery")
    return harness.load(harness.discover(**whole_study(folder), out=folder / "out").folder)


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_page_draws_every_figure_legibly(result, open_report, width):  # noqa: F811
    page = open_report(result.folder / "report.html", width=width)
    assert label_faults(page) == []
    text, row = page.inner_text("body"), result.performance.iloc[0]
    assert f"is {row.c_apparent:.3f}; cross-validated, it is {row.c_cross_validated:.3f}" in text
    assert "Against the published signatures" in text
    assert result.patients["sample"][0] not in page.content()


def test_the_methods_say_what_was_done_and_no_file_holds_a_folder(result):
    text, page = result.methods, (result.folder / "report.html").read_text()
    patients = result.run["patients"]
    for said in (
        f"The training set was {patients['training']['n']} patients",
        f"Another {patients['test']['n']} patients",
        "of 3-fold cross-validation",
        "No earlier step saw the validation cohorts. We evaluated",
    ):
        assert said in text
        assert said in page
    assert "bootstrap samples of the held-out" not in text
    assert text.count("Harrell FE") == 1
    assert result.answer.startswith("LASSO chose")
    assert str(result.folder.parent) not in page + (result.folder / "signature.yaml").read_text()


def test_every_figure_is_exported(result, tmp_path):
    result.save(tmp_path, figures="svg", report=False)
    written = {path.stem for path in (tmp_path / "figures").glob("*.svg")}
    assert FIGURES | {"validation_leaderboard_simulated_death_c_index"} <= written
    assert "Only sim_b: lower" in (tmp_path / "figures/overlaps_differential.svg").read_text()


def test_every_plot_is_a_valid_chart(result):
    for name in dir(result.plot):
        if not name.startswith("_") and name not in ("validation", "search", "search_validation"):
            assert getattr(result.plot, name)().to_dict()["$schema"]


def test_the_validation_has_the_figures_of_a_sweep(result):
    assert "sim_new" in result.plot.validation().roc().to_json()
    assert "Found in" not in result.plot.validation_comparison().to_json()
    assert "HR per SD" in result.plot.leaderboard("hr_sd", top=2).to_json()


def test_the_charts_hold_the_tables_numbers(result):
    drawn = figures.FIGURES.of(result.record).files()
    assert list(drawn["funnel"].data.value) == list(result.funnel.genes)
    assert list(drawn["overlaps_differential"].data.value) == [8, 8, 2, 1]
    estimates = drawn["methods"].values["rows"].estimate[1:4]
    assert list(estimates) == list(
        result.performance.loc[0, ["c_apparent", "c_cross_validated", "c_test"]]
    )


def test_a_bare_run_with_awkward_names(tmp_path, open_report):  # noqa: F811
    expression, clinical = frames()
    given = cohort_of("<i>", expression.rename({"SIM0": "</script><b>"}), clinical)
    result = harness.discover(cohorts=given, select="forward", out=tmp_path, **QUICK)
    text = open_report(tmp_path / "report.html").inner_text("body")
    assert "Trained on <i>" in text
    assert "it was not cross-validated" in text
    for name in ("volcano", "lasso_path", "stability", "leaderboard"):
        with pytest.raises(InputError):
            getattr(result.plot, name)()


def test_the_methods_name_only_the_cohorts_with_gaps(result):
    assert "missing value" not in result.methods
    expression, clinical = frames(1)
    expression.iloc[3, :4] = None
    cohorts = [cohort_of("whole", *frames()), cohort_of("holes", expression, clinical)]
    methods = harness.discover(cohorts=cohorts, **QUICK).methods
    assert "In holes, a missing value counted as the gene's mean." in methods
