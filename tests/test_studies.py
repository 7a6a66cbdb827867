"""The five studies: their presets, their methods, and the figures in docs/studies.md."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest

import harness
from harness.catalog.registry import Catalog
from tests import simulated, simulated_studies
from tests.cli.conftest import run  # noqa: F401
from tests.shared import FORMATS, ROOT, WORKSPACE, needs_shared

# ruff: noqa: F811
SIGNATURES = {
    "ccrcc": "chang2018_ccrcc6",
    "mesothelioma": "bai2020_meso5",
    "esophageal": "lan2021_eac5",
    "prostate": "su2021_pca6",
    "hcc": "wang2019_hcc4",
}
BUILT_IN = {
    "ccrcc": ["tcga_kirc", "tcga_kirc_agilent", "gse22541"],
    "mesothelioma": ["tcga_meso"],
    "esophageal": ["tcga_esca_adeno"],
    "prostate": ["gse70768", "gse70769", "gse116918", "tcga_prad"],
    "hcc": ["tcga_lihc", "meth_tcga_lihc"],
}
TO_ADD = {
    "mesothelioma": {"GSE2549": {"follow_up": True}, "GSE51024": {}},
    "esophageal": {"GSE72874": {"platform": "GPL10558", "follow_up": True}},
    "hcc": {"GSE62232": {}, "GSE84402": {}}
    | {series: {"methylation": True} for series in ("GSE73003", "GSE57956")},
}
each_study = pytest.mark.parametrize("study", SIGNATURES)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch, portal):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    # The portals' cohorts are simulated here, so they don't have the real ones' counts.
    for module in ("commands.fetch.analysis", "data.assembly.expected"):
        monkeypatch.setattr(f"harness.{module}.differences_of", lambda cohort: [])


def fetched(portal, study):
    simulated_studies.serve_tables(portal)
    for id_ in BUILT_IN[study]:
        simulated_studies.serve_built_in(portal, id_)
    return harness.fetch(study=study)


@each_study
@pytest.mark.parametrize("command", ["run", "profile", "discover", "explain"])
def test_without_data_a_study_says_how_to_get_it(run, study, command, tmp_path):
    done = run(command, f"study={study}")
    assert done.code == 2
    assert re.search(rf"python -m harness fetch \S*{BUILT_IN[study][0]}", done.err)
    named = set(re.findall(r"harness add geo=(GSE\d+)", done.err))
    series = TO_ADD.get(study, {})
    assert named == {
        name for name in series if command == "discover" or "follow_up" in series[name]
    }
    assert not list(tmp_path.iterdir())


@each_study
def test_a_study_from_fetch_to_explain_on_simulated_portals(run, portal, study):
    to_add = TO_ADD.get(study, {})
    commands = {each.name: each.add_command for each in fetched(portal, study) if each.add_command}
    assert commands.keys() == to_add.keys()
    shown = run("fetch", f"study={study}")
    assert shown.code == 0
    for series, kind in to_add.items():
        assert commands[series] in shown.out
        simulated_studies.serve_to_add(portal, series, **kind)
        done = run(*(words := shlex.split(commands[series])[3:]))
        if kind.get("methylation"):
            assert (done.code, "methylation=series_matrix" in done.err) == (2, True)
            done = run(*words, "methylation=series_matrix")
        assert done.code == 0, done.err
    assert not any(each.add_command for each in harness.fetch(study=study))

    swept = harness.sweep(study=study, random_sets=0)
    own = swept.cells.query(f"signature == '{SIGNATURES[study]}' and metric == 'c_index'")
    assert own["estimate"].notna().all()
    profile = harness.profile(study=study, bootstraps=0)
    assert set(profile.cells["cohort"]) == set(own["cohort"])
    assert "everything" not in set(profile.left_out.query("analysis == 'profile'")["what"])
    found = harness.discover(study=study, cross_validate="none", random_sets=0, jobs=1)
    assert set(found.signature.genes) & set(simulated_studies.PLANTED)
    assert not found.funnel.query("step == 'anticorrelation'")["skipped"].any()
    assert set(to_add) - {"GSE72874"} <= set(found.signature.trained_on)
    explained = harness.explain(study=study, permutations=100, jobs=1)
    sections = explained.sections.query(f"signature == '{SIGNATURES[study]}'")
    ran = set(sections.loc[sections["reason"].isna(), "section"])
    assert ran == set(explained.run["settings"]["sections"]), sections.to_string()
    for result in (swept, profile, found, explained):
        assert not re.search("Not on disk|Not in the catalogue", str(result.run["notes"]))


def test_a_series_is_named_until_it_is_added_under_any_id(run, portal):
    fetched(portal, "mesothelioma")
    before = harness.sweep(study="mesothelioma", random_sets=0)
    assert list(before.run["cohorts"]) == ["tcga_meso"]
    command = "python -m harness add geo=GSE2549 cancer=mesothelioma"
    assert command in before.run["notes"][0]
    assert command in run("list", "study=mesothelioma").out
    assert run("baseline", "study=mesothelioma", "random_sets=0").code == 0
    assert run("check").code == 0
    simulated_studies.serve_to_add(portal, "GSE2549", follow_up=True)
    harness.add(geo="GSE2549", id="brigham")
    after = harness.sweep(study="mesothelioma", random_sets=0)
    assert (list(after.run["cohorts"]), after.run["notes"]) == (["brigham", "tcga_meso"], [])
    assert after.run["repeat"] == "python -m harness study=mesothelioma random_sets=0"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run cohorts=[tcga_meso,GSE2549]", "no cohort matches GSE2549"),
        ("fetch cohorts=GSE2549", "no cohort matches GSE2549"),
        ("run cohorts=[tcga_meso,tcga_kirc] preset=quick", "fetch cohorts=tcga_kirc"),
        ("run signatures=chang2018_ccrcc6 preset=quick", "fetch cohorts=tcga_kirc"),
        ("discover cohorts=tcga_meso validate_on=tcga_kirc", "fetch cohorts=tcga_kirc"),
        ("discover cohorts=tcga_meso validate_on=tcga_meso", "shares patients"),
        ("explain gene_sets=hallmark", "hallmark has not been fetched"),
        ("profile adjust=stge", "no selected cohort records stge"),
        ("profile adjust=age cuts={stage:III}", "stage is not among the covariates"),
    ],
)
def test_what_the_user_types_must_run_even_in_a_study(run, portal, words, message):
    fetched(portal, "mesothelioma")
    done = run(*words.split(), "study=mesothelioma")
    assert (done.code, message in done.err) == (2, True), done.err


def test_a_studys_own_names_give_way(portal):
    fetched(portal, "mesothelioma")
    profile = harness.profile(study="mesothelioma", adjust="age", bootstraps=0)
    assert set(profile.cox["variable"]) == {"score", "risk group", "age"}
    quick = {"select": "z_order", "compare": [], "cross_validate": "none"}
    found = harness.discover(study="mesothelioma", cohorts="tcga_meso", **quick)
    assert [each["cohort"] for each in found.run["data_sets"]] == ["tcga_meso"]
    assert "Not validated on tcga_meso, which discovery sees." in found.run["notes"]
    explained = harness.explain(study="esophageal", cohorts="tcga_meso", sections="differential")
    assert explained.run["notes"][-1].startswith("Not on disk: go, go_cc, go_mf. To get them: ")


def test_a_slip_in_ones_own_study_is_an_error(run, tmp_path):
    (tmp_path / "conf/study").mkdir(parents=True)
    (tmp_path / "conf/study/mine.yaml").write_text("all: {cohorts: [gse1992, tcga_mseo]}")
    assert "did you mean tcga_meso?" in run("study=mine").err


def test_min_follow_up_days_equals_the_same_limit_in_the_cohorts_file():
    keys = {"signatures": [simulated.signature()], "random_sets": 0}
    asked = harness.sweep(cohorts=[simulated.cohort()], min_follow_up_days=200, **keys)
    written = harness.sweep(cohorts=[simulated.cohort(min_follow_up_days=200)], **keys)
    pd.testing.assert_frame_equal(asked.cells, written.cells)
    kept = (simulated.frames()[1]["time"] * 365.25 >= 200).sum()
    assert set(asked.cells["n"]) == {kept} != {150}
    assert asked.run["cohorts"]["sim"]["dropped"] == written.run["cohorts"]["sim"]["dropped"]


def lifelines_fit(table, *columns):
    from lifelines import CoxPHFitter

    return CoxPHFitter().fit(table[["time", "event", *columns]], "time", "event")


def test_the_univariate_screen_and_log_rank_tests_against_lifelines():
    from lifelines.statistics import multivariate_logrank_test

    expression, clinical = simulated.frames(n=200)
    clinical["size"] = (expression.loc["SIM0"] + expression.loc["SIM2"]).to_numpy()
    cohort = simulated.cohort_of("sim", expression, clinical)
    keys = {"adjust": ["age", "size", "stage"], "score_as": "raw", "bootstraps": 0}
    signature = simulated.signature(genes={"SIM1": -1})
    result = harness.profile(signatures=[signature], cohorts=[cohort], p_screen=0.05, **keys)

    table = clinical.assign(score=-expression.loc["SIM1"].to_numpy())
    table = table.join(pd.get_dummies(table["stage"], drop_first=True))
    terms = {"age": ["age"], "size": ["size"], "stage": ["Stage II", "Stage III"]}
    p = {n: lifelines_fit(table, *c).log_likelihood_ratio_test().p_value for n, c in terms.items()}
    assert [name for name in p if p[name] < 0.05] == ["size"]
    ours = result.cox.query("model == 'multivariable'").set_index("term")["hr"]
    theirs = lifelines_fit(table, "score", "size").hazard_ratios_
    assert ours.to_dict() == pytest.approx(theirs.to_dict(), rel=1e-4)
    assert set(result.left_out.query("analysis == 'multivariable Cox'")["what"]) == {"age", "stage"}
    tests = result.cox_tests.query("model == 'univariate'").set_index("variable")["logrank_p"]
    log_rank = multivariate_logrank_test(table["time"], table["stage"], table["event"])
    assert tests["stage"] == pytest.approx(log_rank.p_value, rel=1e-9)
    assert np.isnan(tests["age"])


@pytest.mark.parametrize("limit", [0.01, 0.6])
def test_stepwise_by_p_ends_where_lifelines_would_add_and_drop_nothing(limit):
    from scipy.stats import chi2

    expression, clinical = simulated.frames(n=120, genes=7)
    found = harness.discover(
        cohorts=[simulated.cohort_of("sim", expression, clinical)],
        select={"use": "stepwise_p", "p": limit},
        screen="none",
        compare=[],
        cross_validate="none",
    )
    table, chosen = clinical.join(expression.T, on="sample"), set(found.signature.genes)
    loglik = lifelines_fit(table, *chosen).log_likelihood_
    for gene in expression.index:
        change = abs(lifelines_fit(table, *(chosen ^ {gene})).log_likelihood_ - loglik)
        assert (chi2.sf(2 * change, 1) < limit) == (gene in chosen)


def test_anticorrelation_against_a_plain_loop_without_the_test_set(tmp_path):
    from scipy.stats import t

    expression, clinical = simulated.frames(n=100, genes=6)
    slopes = {"SIM0": -0.1, "SIM1": 0.1, "SIM2": -0.1, "SIM3": 0}
    noise = np.random.default_rng(1).normal(0.5, 0.02, (len(slopes), 100))
    rows = {gene: slope * (expression.loc[gene] - 8) for gene, slope in slopes.items()}
    betas = (pd.DataFrame(rows).T + noise).clip(0, 1).iloc[:, :9:-1]
    both = {"methylation": betas, "endpoints": {}, "shares_patients_with": ["sim"]}
    found = harness.discover(
        cohorts=[
            simulated.cohort_of("sim", expression, clinical),
            simulated.cohort_of("both", expression, clinical, **both),
        ],
        anticorrelation="pearson",
        holdout="random",
        select="z_order",
        compare=[],
        cross_validate="none",
        out=tmp_path / "out",
    )
    assert set(found.candidates["gene"]) == {"SIM0", "SIM2"}
    assert "both" in found.signature.trained_on
    seen = found.patients.query("set != 'test'")["sample"]
    assert len(found.anticorrelation) == 4
    for row in found.anticorrelation.itertuples():
        pairs = pd.DataFrame({"x": expression.loc[row.gene], "y": betas.loc[row.gene]})
        pairs = pairs.loc[seen].dropna()
        r, df = pairs["x"].corr(pairs["y"]), len(pairs) - 2
        p = 2 * t.sf(abs(r) * np.sqrt(df / (1 - r * r)), df)
        assert (row.r, np.log(row.p)) == pytest.approx((r, np.log(p)), rel=1e-4)


def page_rows(heading, column="Ours"):
    """One column of the table under a heading of the manual, by figure."""
    section = (ROOT / "docs/studies.md").read_text("utf-8").split(f"### {heading}\n")[1]
    lines = [line for line in section.split("\n#")[0].splitlines() if line.startswith("| ")]
    header, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
    return {row[0]: row[header.index(column)] for row in rows}


def one(table, query):
    [row] = table.query(query).itertuples()
    return row


def interval(row, digits=2):
    value = row.hr if hasattr(row, "hr") else row.estimate
    return f"{value:.{digits}f} ({row.ci_low:.{digits}f}–{row.ci_high:.{digits}f})"


class Study:
    """The commands of one study, on the real cohorts."""

    def __init__(self, name, workspace=WORKSPACE):
        self.keys, self.signature = {"study": name, "workspace": workspace}, SIGNATURES[name]

    def cells(self, signature=None, **keys):
        swept = harness.sweep(
            signatures=signature or self.signature, random_sets=0, **self.keys | keys
        )
        return {row.metric: row for row in swept.cells.itertuples()}

    def profile(self, **keys):
        return harness.profile(bootstraps=0, **self.keys | keys)

    def explain(self, **keys):
        return harness.explain(**self.keys | keys)


ADJUSTED = "model == 'multivariable' and term == 'risk group: high'"


def auc(profile, years):
    row = one(profile.auc, f"predictor == 'score' and horizon == {years}")
    return f"{row.estimate:.3f}"


@needs_shared
def test_the_manuals_figures_for_mesothelioma(tmp_path):
    study = Study("mesothelioma")
    pathways = ["RHO GTPases Activate Formins", "Resolution of Sister Chromatid Cohesion"]
    # A set's NES and p do not depend on the other sets, which would take a minute.
    lines = (FORMATS / "gmt/ReactomePathways.gmt").read_text("utf-8").splitlines()
    chosen = [line for line in lines if line.partition("\t")[0] in pathways]
    (tmp_path / "two.gmt").write_text("\n".join(chosen), "utf-8")
    gsea = study.explain(gene_sets="two.gmt").gsea.set_index("term")
    formins, cohesion = (f"NES {r.nes:.2f}, p {r.p:.3f}" for r in gsea.loc[pathways].itertuples())
    cells, profile = study.cells(), study.profile()
    genes = profile.group_tests.query("panel == 'gene' and test == 'logrank'")
    assert page_rows("Mesothelioma") == {
        "Patients": str(cells["c_index"].n),
        "C": interval(cells["c_index"], 3),
        "HR": interval(cells["hr_split"]),
        "AUC at 1 year": auc(profile, 1),
        "AUC at 2 years": auc(profile, 2),
        "Adjusted HR": interval(one(profile.cox, ADJUSTED)),
        "Genes that are each prognostic, by log-rank": str((genes["p"] < 0.05).sum()),
        "GSEA, RHO GTPases activate formins": formins,
        "GSEA, resolution of sister chromatid cohesion": cohesion,
    }


def hiseq_workspace(folder):
    """TCGA-KIRC, cut down to the patients whose miRNA was read on the HiSeq."""
    spec = Catalog.open(WORKSPACE).cohorts["tcga_kirc"]
    listed = pd.read_csv(FORMATS / "xena/KIRC_clinicalMatrix.gz", sep="\t")
    listed = listed[listed["_GENOMIC_ID_TCGA_KIRC_miRNA_HiSeq"].notna()]
    patients = listed.loc[listed["sampleID"].str.endswith("-01"), "_PATIENT"]
    clinical = pd.read_csv(spec.file.with_name("clinical.tsv"), sep="\t")
    (folder / "cohorts").mkdir()
    clinical[clinical["sample"].isin(patients)].to_csv(folder / "cohorts/hiseq.csv", index=False)
    text = spec.file.read_text("utf-8").replace("clinical.tsv", "hiseq.csv")
    text = re.sub(r"\w+\.tsv\.gz", lambda name: f"'{spec.file.with_name(name[0])}'", text)
    (folder / "cohorts/tcga_kirc.yaml").write_text(text, "utf-8")
    return folder


@needs_shared
@pytest.mark.parametrize("column", ["Ours", "Ours, HiSeq miRNA only"])
def test_the_manuals_figures_for_kidney_cancer(tmp_path, column):
    profile = Study("ccrcc", WORKSPACE if column == "Ours" else hiseq_workspace(tmp_path)).profile()
    split, weights = one(profile.cells, "metric == 'hr_split'"), profile.genes["weight"]
    assert page_rows("Clear-cell kidney cancer", column) == {
        "Patients": str(split.n),
        "HR": interval(split),
        "AUC at 3 years": auc(profile, 3),
        "Risk and protective RNAs": f"{(weights > 0).sum()} and {(weights < 0).sum()}",
    }


@needs_shared
def test_the_manuals_figures_for_the_other_three():
    study = Study("esophageal")
    cells = study.cells()
    assert page_rows("Esophageal adenocarcinoma") == {
        "Patients": str(cells["c_index"].n),
        "AUC at 3 years": f"{cells['auc_3y'].estimate:.3f}",
        "Adjusted HR": interval(one(study.profile().cox, ADJUSTED)),
    }
    study = Study("prostate")
    cells, cox = study.cells("gleason"), study.profile(signatures="gleason", adjust=[]).cox
    assert page_rows("Prostate cancer") == {
        "Patients": str(cells["c_index"].n),
        "C of the Gleason score": interval(cells["c_index"], 3),
        "HR of a Gleason point": interval(one(cox, "term == 'score'")),
    }
    with pytest.raises(harness.InputError, match="Not on disk: gse70768, gse70769, gse116918"):
        study.profile()
    study = Study("hcc")
    cells, tissue = study.cells(), study.explain().tumor_normal
    stage = one(study.profile().cox, "model == 'univariate' and variable == 'stage'")
    assert page_rows("Hepatocellular carcinoma") == {
        "Patients": str(cells["c_index"].n),
        "HR": interval(cells["hr_split"]),
        "HR for progression": interval(study.cells(endpoint="pfi")["hr_split"]),
        "HR of stage III or IV": interval(stage),
        "Genes that are higher in tumours": str(len(tissue.query("fdr < 0.05 and difference > 0"))),
    }
