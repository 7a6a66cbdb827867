import html
import json
import re
from dataclasses import replace

import numpy as np
import pytest

import harness
from harness.commands.explain.figures import FIGURES
from harness.commands.explain.report.view import term_labels
from harness.figures.export import svg_pages
from harness.figures.figure import spec_of
from tests.browser import LAPTOP, PHONE, browser, label_faults, open_report  # noqa: F401
from tests.commands.explain import world
from tests.shared import ROOT
from tests.simulated import cohort, cohort_of, frames, signature

MARKUP = "</script><img src=x>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explain")
    sets = world.write_gmt(folder / "odd.gmt", world.SETS | {MARKUP: world.sims(0, 25)})
    signatures = [world.SIGNATURE, world.RIVAL]
    world.explain(folder, signatures=signatures, gene_sets=sets, max_fdr=0.2, out=folder / "out")
    return folder / "out"


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_page_draws_without_faults(folder, open_report, width):  # noqa: F811
    page = open_report(folder / "report.html", width=width)
    assert page.locator(".chart svg").count() >= 25
    assert page.locator("main img").count() == 0
    assert MARKUP in page.inner_text("body")
    assert label_faults(page) == []


def test_the_page_holds_no_sample_id(folder):
    assert "SECRET" in (folder / "cell_abundance.csv").read_text()
    assert "SECRET" not in (folder / "report.html").read_text("utf-8")


def test_every_kind_of_figure_is_drawn_from_the_folder_alone(folder):
    files = FIGURES.of(harness.load(folder).record).files()
    drawn = {stem.split("-")[0]: chart for stem, chart in files.items()}
    released = json.loads((ROOT / "tests/stored/format1/public_names.json").read_text("utf-8"))
    assert set(drawn) >= set(released["plots"]["explain"])
    assert "SIM5" in svg_pages(spec_of(drawn["regulators"]), 85)[0]


def test_plots_are_chosen_by_name(folder):
    plot = harness.load(folder).plot
    assert "rival in sim" in plot.gsea(signature="rival").to_json()
    assert "Beta value" in plot.tumor_normal(part="methyl").to_json()
    with pytest.raises(harness.InputError, match="choose part from expression, methylation"):
        plot.tumor_normal(part="protein")


def test_shortened_terms_stay_distinct():
    labels = term_labels(["KEGG_CELL_CYCLE", "REACTOME_CELL_CYCLE", "mitosis (GO:0007067)"])
    assert list(labels.values()) == ["CELL CYCLE", "CELL CYCLE (2)", "mitosis"]


def test_the_page_says_what_the_inputs_lack_and_why_gsea_finds_less(tmp_path):
    expression, _, _, clinical = world.frames()
    renamed = cohort_of("sim", expression.rename({"SIM20": "PPAP2B"}), clinical)
    genes = signature("mine", genes={"SIM0": 1, "SIM1": 1, "PPAP2B": 0.1}, title="My score")
    result = world.explain(tmp_path, signatures=genes, cohorts=renamed, max_fdr=0.001)
    page = (result.save(tmp_path / "out") / "report.html").read_text("utf-8")
    for said in (
        "What My score measures",
        "PPAP2B as PLPP3",
        "the network file lacks 1 of its 3 genes",
        "Not in the network file at that score: PLPP3",
        "no gene to explain is a miRNA",
        "GSEA finds nothing here",
        "Subramanian A et al.",
    ):
        assert said in page
    assert "Without a partner here" not in page
    lone = result.record.tables | {"edges": result.edges[:0]}
    with pytest.raises(harness.InputError, match="nothing to draw"):
        FIGURES.of(replace(result.record, tables=lone)).draw("enrichment_map")


def page_of(folder, **settings):
    world.explain(folder, out=folder / "out", **settings)
    return html.unescape((folder / "out" / "report.html").read_text("utf-8"))


def test_the_methods_name_only_the_cohorts_with_gaps(folder, tmp_path):
    assert "a missing value counted" not in (folder / "report.html").read_text("utf-8")
    expression, clinical = frames(1)
    expression.iloc[3, :4] = np.nan
    cohorts = [cohort("whole"), cohort_of("holes", expression, clinical)]
    page = page_of(tmp_path, cohorts=cohorts, signatures=signature(), sections="differential")
    assert "In holes, a missing value counted as the gene's mean." in page


def test_a_gene_list_is_not_said_to_have_a_score_or_risk_groups(folder, tmp_path):
    with_score = html.unescape((folder / "report.html").read_text("utf-8"))
    assert "to the score and each gene by Spearman's ρ, to the risk groups by" in with_score
    page = page_of(tmp_path, signatures=None, genes=["SIM0", "SIM200"], sections="cells")
    assert "It was related to each gene by Spearman's ρ and to the outcome by Cox" in page
    assert "Cell types against the genes" in page
    found = (harness.load(tmp_path / "out").cell_correlations["fdr"] < 0.05).sum()
    assert f"the FDR is below 0.05 for {found} of 4 correlations" in page


def test_the_terms_of_many_genes_are_legible_on_a_phone(tmp_path, open_report):  # noqa: F811
    genes = world.sims(0, 30)
    page_of(tmp_path, signatures=None, genes=genes, sections="over_representation")
    page = open_report(tmp_path / "out" / "report.html", width=PHONE)
    assert page.locator(".chart svg text", has_text=re.compile(r"^SIM\d")).count() == len(genes)
    assert label_faults(page) == []
