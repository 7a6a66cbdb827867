import html
import json
import re
import shlex

import numpy as np
import pytest

import harness
from harness.cli import main
from harness.commands.profile.figures import FIGURES
from harness.commands.profile.report import findings, tables
from harness.commands.profile.report.view import ProfileView
from harness.errors import InputError
from harness.figures.export import MOST_PIXELS_AN_INCH, svg_pages
from harness.figures.figure import spec_of
from harness.figures.standalone import data_of, heading
from tests import simulated
from tests.browser import LAPTOP, PHONE, browser, label_faults, open_report, settle  # noqa: F401
from tests.commands.profile.cohorts import cohort, one, profile
from tests.commands.profile.test_awkward import hostile_profile
from tests.evaluation import test_competing_risks as competing

MARKUP = "</script><img src=x onerror=alert(1)>"


def figures(record):
    return FIGURES.of(record).files()


def with_site(clinical):
    return clinical.assign(
        site=np.where(clinical.index % 3, "a rather long name of a site", MARKUP)
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    keys = {"change": with_site, "covariates": ["age", "stage", "site"]}
    cohorts = cohort("first", 1, **keys), cohort("second", 2, **keys)
    signature = simulated.signature(trained_on=["first"])
    found = profile(*cohorts, signatures=signature, bootstraps=20, horizons=[3, 40])
    return found.save(tmp_path_factory.mktemp("profile") / "out")


def test_the_page_comes_from_the_tables_and_names_no_sample(folder, tmp_path):
    page = (folder / "report.html").read_text(encoding="utf-8")
    loaded = harness.load(folder)
    charts = json.dumps([spec_of(chart) for chart in figures(loaded.record).values()])
    shown = page + charts  # the page holds most of them compressed
    assert not [sample for sample in loaded.patients["sample"] if sample in shown]
    assert MARKUP not in page
    assert (loaded.save(tmp_path / "again") / "report.html").read_text(encoding="utf-8") == page


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_every_chart_is_drawn_and_legible(folder, open_report, width):  # noqa: F811
    page = open_report(folder / "report.html", width=width)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    page.wait_for_function(
        "[...document.querySelectorAll('.chart')].every((c) => c.querySelector('svg'))"
    )
    assert settle(page).locator(".chart svg").count() == len(figures(harness.load(folder).record))
    assert label_faults(page) == []
    assert "first (training)" in page.inner_text("#summary")


def test_the_calculator_gives_a_patients_prediction(folder, open_report):  # noqa: F811
    loaded, page = harness.load(folder), open_report(folder / "report.html")
    patient = with_site(simulated.frames(1)[1]).iloc[3]
    page.fill("[name=score]", repr(float(one(loaded.patients, sample=patient["sample"])["score"])))
    page.fill("[name=age]", str(patient["age"]))
    page.select_option("[name=stage]", patient["stage"].removeprefix("Stage "))
    page.select_option("[name=site]", MARKUP)
    expected = one(loaded.predictions, sample=patient["sample"], horizon=3)
    assert page.locator("#calculator td").all_inner_texts() == [
        f"{expected['points']:.1f}",
        expected["group"],
        f"{expected['survival']:.1%}",
    ]
    page.fill("[name=age]", "300")
    assert "Give age from 40 to 80" in page.inner_text("#calculator output")


def test_each_figure_names_its_cohort_and_its_basis(folder):
    for stem, chart in figures(harness.load(folder).record).items():
        title = json.dumps(spec_of(chart)["title"])
        assert ("first (training)" in title) == stem.startswith(("first-", "nomogram")), stem
        if any(kind in stem for kind in ("calibration", "decision_curve", "points_groups")):
            assert ("apparent" if stem.startswith("first") else "validated") in title


def test_plots_in_a_notebook(folder):
    plot = harness.load(folder).plot
    assert "Total points" in svg_pages(spec_of(plot.nomogram()), 180)[0]
    assert "second" in svg_pages(spec_of(plot.risk("second")), 85)[0]
    charts = [plot.kaplan_meier(), plot.roc(3), plot.cox(), plot.calibration(), plot.auc()]
    charts += [plot.decision_curve(), plot.score_by("age"), plot.subgroup_curves("stage", "II")]
    assert all(chart.to_dict()["title"] for chart in charts)
    with pytest.raises(InputError, match="choose from SIM0, SIM1"):
        plot.gene_curves("TP53")
    with pytest.raises(InputError, match="did you mean second"):
        plot.risk("secnod")


def test_a_page_with_most_things_missing(tmp_path, open_report):  # noqa: F811
    page = open_report(hostile_profile(0).save(tmp_path / "out") / "report.html")
    assert "nan" not in page.inner_text("main").split()


def test_the_calculator_opens_at_a_typical_patient_and_says_how_to_score(folder, open_report):  # noqa: F811
    loaded, page = harness.load(folder), open_report(folder / "report.html")
    clinical, scores = simulated.frames(1)[1], loaded.patients.query("cohort == 'first'")["score"]
    assert (scores < float(page.input_value("[name=score]"))).mean() == pytest.approx(0.5, abs=0.01)
    assert float(page.input_value("[name=age]")) == clinical["age"].median()
    assert f"Stage {page.input_value('[name=stage]')}" == clinical["stage"].mode()[0]
    assert "score expression=patients.csv" in page.inner_text("#nomogram pre")
    assert "freeze_on=first" in page.inner_text("#nomogram pre")


def test_the_command_for_a_score_gives_the_calculators_scale():
    fitted = cohort("first", 1)
    ours = profile(fitted, subset="age>50").patients.set_index("sample")["score"][:5]
    new = {"expression": simulated.frames(1)[0][ours.index], "scale": "log2"}
    scored = harness.score(signatures=simulated.signature(), freeze_on=fitted, **new).scores
    assert scored.set_index("sample")["score"][ours.index].tolist() == pytest.approx(
        ours.tolist(), abs=1e-5
    )


def test_a_cox_forest_counts_every_level_and_has_the_reference(folder):
    spec = spec_of(harness.load(folder).plot.cox())
    rows, clinical = {row["label"]: row for row in spec["datasets"]["rows"]}, simulated.frames(1)[1]
    for stage, events in clinical.groupby("stage")["event"]:
        assert rows[stage.removeprefix("Stage ")]["text0"] == f"{events.sum()} / {len(events)}"
    assert rows["I"]["text1"] == "reference"
    assert f"Fitted on 150 patients with {clinical['event'].sum()} events" in heading(spec)


def test_subgroups_are_in_the_summary_and_in_two_forests_of_their_own_titles(folder):
    loaded = harness.load(folder)
    per_sd, split = (spec_of(loaded.plot.subgroups(metric)) for metric in ("hr_sd", "hr_split"))
    assert per_sd["title"]["text"] != split["title"]["text"]
    p = loaded.subgroups.query("variable == 'stage' and metric == 'hr_sd'")["p_interaction"].iloc[0]
    assert f"stage (interaction p = {p:.3f})" in [
        row["label"] for row in per_sd["datasets"]["rows"]
    ]
    assert "between the subgroups of" in " ".join(findings.findings(ProfileView(loaded.record)))


def test_a_subgroup_without_an_estimate_gets_one_sentence():
    def with_a_rare_site(clinical):
        return clinical.assign(
            site=np.where(clinical.index == clinical["event"].idxmax(), "b", "a")
        )

    record = profile(cohort(change=with_a_rare_site, covariates=["site"])).record
    lines = findings.empty_subgroups(ProfileView(record, "sim"))
    assert lines == ["The subgroup “site: b” has no HR: it has one patient."]


def test_a_signature_that_lacks_a_gene_is_not_said_to_be_whole():
    signature = simulated.signature(genes={"SIM1": 1, "SIM2": 1, "ABSENT": 0.004})
    overview = tables.overview(ProfileView(profile(signatures=signature, adjust=[]).record))
    assert overview.frame["Remarks"][0].startswith("99% of its weight is measured")


def test_figures_follow_the_time_unit(folder):
    loaded = harness.load(folder)
    for name, field in {"risk": "time", "auc": "horizon", "log_log": "time"}.items():
        years, months = (
            spec_of(getattr(loaded.plot(time_unit=unit), name)()) for unit in ("years", "months")
        )
        assert data_of(months)[field].max() == pytest.approx(12 * data_of(years)[field].max(), 1e-4)
        assert "Years" not in json.dumps(months)


@pytest.mark.parametrize(("cohorts", "n"), [(1, 3000), (10, 1000), (10, 3000)])
def test_a_large_page_is_under_five_megabytes(cohorts, n, tmp_path):
    keys = {"change": with_site, "covariates": ["age", "stage", "site"]}
    signature = simulated.signature(genes={f"SIM{gene}": 1 for gene in range(20)})
    made = [cohort(f"sim{seed}", seed, n, **keys) for seed in range(cohorts)]
    page = profile(*made, signatures=signature).save(tmp_path / "out") / "report.html"
    assert page.stat().st_size < 5_000_000


def test_a_subset_of_ids_stays_off_the_page(tmp_path):
    names = simulated.frames(0)[1]["sample"][:15].tolist()
    sim = cohort(change=lambda clinical: clinical.assign(code=clinical["sample"]))
    folder = profile(sim, subset={"code": names}, adjust=[]).save(tmp_path / "out")
    page = (folder / "report.html").read_text("utf-8")
    assert "may list patients" in page
    assert [name for name in names if name in page] == []


def test_a_covariate_is_not_said_to_be_trained_where_the_signature_was():
    own, other = (
        simulated.signature(trained_on=["sim"]),
        simulated.signature("other", genes={"SIM3": 1}),
    )
    spec = spec_of(figures(profile(signatures=own, adjust=[other]).record)["nomogram"])
    assert [line for line in heading(spec) if "trained" in line] == [
        f"{own.id} was trained on sim: that is no validation"
    ]
    assert "that is no validation" in svg_pages(spec, 85)[0]


def test_figures_of_competing_risks_and_arms_fit_one_column(browser):  # noqa: F811
    found = competing.profile(competing.cohort(competing.table("three_arms")), treatment="arm")
    drawn, page = figures(found.record), browser.new_page()
    for name in ("risk", "kaplan_meier", "cox-multivariable_fine_gray", "treatment_curves-high"):
        spec = spec_of(drawn[f"sim-{name}"])
        page.set_content(f'<div class="chart">{svg_pages(spec, 85)[0]}</div>')
        assert label_faults(page) == []
        assert page.locator("svg").bounding_box()["width"] <= 85 / 25.4 * MOST_PIXELS_AN_INCH
        assert "240 patients" in page.text_content("svg")
    page.close()


@pytest.mark.parametrize("split", ["median", "tertile"])
def test_the_suggested_command_gives_the_profiles_scores_and_groups(tmp_path, monkeypatch, split):
    monkeypatch.chdir(tmp_path)
    simulated.write_cohort(tmp_path, "sim")
    simulated.frames()[0].to_csv("patients.csv")
    genes = {"SIM0": 1, "SIM1": -1, "NOT_MEASURED": 2}
    simulated.write_signature(tmp_path, "mine", genes=genes, standardize=True)
    chosen = {"subset": "[age>=55,stage=[I,II]]", "min_follow_up_days": 180, "min_coverage": 0}
    result = profile("sim", signatures="mine", split=split, adjust=["age"], out="first", **chosen)
    page = html.unescape((result.folder / "report.html").read_text("utf-8"))
    command = re.search("<code>python -m harness (score .*?)</code>", page)[1]
    assert main([*shlex.split(command), "out=second", "report=false"]) == 0
    theirs = result.patients.set_index("sample")
    ours = harness.load("second").scores.set_index("sample").loc[theirs.index]
    assert 30 < len(theirs) < 75
    assert ours["score"].tolist() == pytest.approx(theirs["score"].tolist(), abs=1e-12)
    assert ours["risk_group"].tolist() == theirs["group"].fillna("middle").tolist()
