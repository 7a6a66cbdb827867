"""Every sentence of the answer must be true of the run that it describes."""

import html
import shutil

import numpy as np
import pytest

import harness
from harness.cli import main
from harness.commands.run.summary import show_sweep
from harness.evaluation.roles import PROLIFERATION
from harness.wording import ordinal
from tests import simulated
from tests.commands.run.runs import NOISE, cohort, on_tcga, sweep, varied
from tests.shared import ROOT, WORKSPACE, needs_shared
from tests.simulated import signature


def row_of(result, id_, metric="c_index"):
    return result.leaderboard.set_index(["signature", "metric"]).loc[id_, metric]


def noise(id_="noise", **keys):
    return signature(id_, genes=NOISE, **keys)


def graded(n=500):
    """The hazard follows grade and SIM1. SIM0 is a noisy copy of grade."""
    rng = np.random.default_rng(1)
    expression, clinical = simulated.frames(7, n)
    grade = rng.integers(1, 4, n)
    expression.loc["SIM0"] = 6 + grade + rng.normal(size=n)
    death = 4 * rng.exponential(size=n) / np.exp(grade - 2 + 0.6 * (expression.loc["SIM1"] - 8))
    follow_up = {"time": death.clip(0.01, 6).to_numpy(), "event": (death < 6).to_numpy(int)}
    clinical = clinical[["sample"]].assign(grade=grade, **follow_up)
    return simulated.cohort_of("graded", expression, clinical)


def test_the_leaders_figures_are_those_of_the_tables():
    result = varied()
    first = result.leaderboard.query("metric == 'c_index' and rank == 1").signature.item()
    c, hr, gain = (row_of(result, first, name) for name in ("c_index", "hr_adjusted", "c_added"))
    for words in (
        "planted is the best of 4 ranked signatures",
        f"{first} has a C-index of {c.estimate:.3f} (95% CI {c.ci_low:.3f} to {c.ci_high:.3f}) on "
        f"360 patients ({c.events} events) in 3 cohorts, and ranks first of 4 (95% "
        f"interval 1 to {c.rank_high:.0f})",
        "It beats random genes (p = 0.020) and years (by 0.",
        f"adjusted HR per SD {hr.estimate:.2f} ({hr.ci_low:.2f} to {hr.ci_high:.2f}, p < 0.001; "
        f"{hr.n} patients; in a new cohort {hr.pi_low:.2f} to {hr.pi_high:.2f}), "
        f"gain in C {gain.estimate:.3f} "
        f"({gain.ci_low:.3f} to {gain.ci_high:.3f}).",
        f"in a new cohort (95% prediction interval {c.pi_low:.3f} to {c.pi_high:.3f})",
        "It is independent of these patients",
        "Picking the leader flatters these estimates and uncorrected p-values.",
        "No rival made for simulated took part. Not ranked: 1 without a C-index.",
    ):
        assert words in result.answer


def test_a_noisy_copy_of_grade_is_not_shown_to_add_to_it():
    copy, grade = signature("copy", genes={"SIM0": 1}), signature("grade", clinical={"grade": 1})
    result = sweep([copy, grade], [graded()])
    assert row_of(result, "copy").ci_low > 0.55
    assert "It does worse than grade (by 0." in result.answer
    assert "It is not shown to add to grade: adjusted HR per SD" in result.answer
    assert "adds to" not in result.answer


@pytest.mark.parametrize(
    ("weight", "settings", "expected"),
    [
        (1, {}, "It adds to the clinical variables (grade): adjusted HR per SD"),
        (-1, {}, "It points the wrong way once adjusted for grade"),
        (1, {"adjust": "none"}, "not tested for added value, as this run adjusts for nothing"),
    ],
)
def test_added_value_is_worded_by_its_direction(weight, settings, expected):
    answer = sweep([signature(genes={"SIM1": weight})], [graded()], **settings).answer
    assert expected in answer
    assert ("gain in C" in answer) == ("adds to" in answer)


def test_a_gain_whose_interval_holds_zero_is_not_passed_off_as_one():
    result = sweep([signature(genes={"SIM1": 1, "SIM2": 1})], [graded(100)])
    assert row_of(result, "planted", "c_added").ci_low < 0
    assert "It adds to the clinical variables (grade)" in result.answer
    assert "may be nil." in result.answer


def test_a_planted_winner_is_named():
    answer = sweep([signature(), noise(), signature("other", genes={"SIM5": 1})]).answer
    assert answer.startswith(
        "Death (simulated). planted is the best of 3 ranked signatures in these cohorts: every "
        "other is ruled out at one-sided p < 0.05."
    )


def test_no_winner_is_named_among_equals():
    equals = [signature(f"s{at}", genes={"SIM0": 1, f"SIM{at}": 0.3}) for at in (2, 3, 4)]
    answer = sweep(equals).answer
    assert "The data can't separate the 3 ranked signatures" in answer
    assert "is the best" not in answer
    assert "Of the 2 other contenders, 2 add value." in answer


def test_the_one_other_that_could_be_the_best_gets_its_own_verdict():
    equals = [signature(f"s{at}", genes={"SIM0": 1, f"SIM{at}": 0.3}) for at in (2, 3)]
    result = sweep([*equals, noise()])
    first, second = result.leaderboard.query("metric == 'c_index'").signature[:2]
    assert f"1 is ruled out and 2 could be the best ({first} and {second})." in result.answer
    assert f"{second} adds to the clinical variables (age and stage). " in result.answer


def test_a_lead_that_rests_on_missing_genes_is_called_so():
    lucky = signature("lucky", genes={"SIM0": 0.8, "SIM1": -0.5, "SIM35": 0.8})
    whole = signature("whole", genes={"SIM0": 0.8, "SIM1": -0.5, "SIM2": 0.5})
    result = sweep([lucky, whole], [cohort(genes=40), cohort("large", 2, 900)], min_coverage=0.5)
    assert f"by its {row_of(result, 'lucky').fair_estimate:.3f} in the average" in result.answer
    assert "It lacked some genes in 1 cohort" in result.answer
    assert "Where no gene is missing, whole ranks first, by its 0." in result.answer


def test_equal_scores_share_first_place():
    assert "ranks joint first of 2" in sweep([signature("b"), signature("a")]).answer


def test_no_winner_is_named_where_none_of_the_cancers_own_can_be_ranked():
    result = on_tcga()
    assert row_of(result, "noise").p_best < 0.05
    assert result.answer.startswith("Death (simulated). No winner is named, as no signature made")
    assert "1 trained on these patients" in result.answer
    assert "1 probably trained on these TCGA patients" in result.answer
    assert "is the best" not in result.answer
    assert "is the best" not in on_tcga(reference="general").answer


def test_too_few_events_name_no_winner():
    times = np.arange(1.0, 16)
    tiny = simulated.tiny_cohort(times, [1] * 15, A=20 - times + 2 * np.sin(times * 2))
    pair = [signature("good", genes={"A": 1}), signature("bad", genes={"A": -1})]
    result = sweep(pair, [tiny])
    assert row_of(result, "bad").p_best < 0.05
    assert "). The events are too few to say anything firm: there are only 15." in result.answer
    assert "is the best" not in result.answer
    assert (
        "). good was tested on 15 events, too few" in sweep(pair, [tiny], reference="good").answer
    )


def test_a_references_paragraph_leads_with_what_counts_against_it():
    result = varied(reference="noise")
    parts = [
        "Death (simulated). noise is ruled out as the best (one-sided p < 0.001).",
        "It does worse than 3 of its 3 rivals (",
        "is not shown to beat chance, random genes",
        "It is not shown to add to age and stage",
        "It may fail in a new cohort",
        "It has a C-index of",
        f"95% interval {row_of(result, 'noise').rank_low:.0f} to 4)",
        "It is independent",
    ]
    places = [result.answer.index(part) for part in parts]
    assert places == sorted(places)
    assert places[0] == 0


def test_a_reference_that_wins_is_told_whom_it_beats():
    answer = sweep([signature(), noise()], reference="planted").answer
    assert "It is the best ranked signature in these cohorts" in answer
    assert "It beats its one rival (noise)." in answer


def test_a_reference_that_ties_is_not_called_better():
    close = signature("close", genes={"SIM0": 0.8, "SIM1": -0.5, "SIM2": 0.05})
    answer = sweep([signature(), close], reference="close").answer
    assert "close is not shown to differ from its one rival (planted)" in answer
    assert "the data can't separate it from 1 other." in answer


def test_a_defeat_by_a_suspected_rival_is_called_so():
    answer = on_tcga(reference="noise").answer
    assert "(unstated and general, 1 of them probably trained on these patients)" in answer


@pytest.mark.parametrize(("id_", "why"), [("trained", "was"), ("unstated", "was probably")])
def test_a_reference_is_not_judged_on_its_training_patients(id_, why):
    result = on_tcga(reference=id_)
    assert f"). {id_} can't be judged here, as it {why} trained on these" in result.answer
    c_index = simulated.cell(result, "c_index", id_).estimate
    assert f"It has a C-index of {c_index:.3f}" in result.answer
    assert "in tcga, which is no validation." in result.answer


def test_a_difference_that_one_cohort_reverses_is_called_uneven():
    expression, clinical = simulated.frames(4, 60)
    swapped = expression.rename(index={"SIM0": "SIM3", "SIM3": "SIM0"})
    cohorts = [cohort(n=300), cohort("two", 2, 300), simulated.cohort_of("odd", swapped, clinical)]
    pair = [signature("a", genes={"SIM0": 1}), signature("b", genes={"SIM3": 1})]
    result = sweep(pair, cohorts)
    assert (
        "1 may not hold everywhere: a leads b in 2 of 3 cohorts (random-effects interval"
    ) in result.answer
    assert "b trails a in 2 of 3 cohorts" in sweep(pair, cohorts, reference="b").answer
    assert f"I² {row_of(result, 'b').behind_i2:.0%})" in result.answer


def test_an_unranked_rival_that_leads_on_shared_patients_is_named():
    rare = signature("rare", genes={"SIM0": 0.8, "SIM1": -0.5, "SIM35": 0.01, "SIM36": 0.01})
    cohorts = [cohort(genes=40), cohort("large", 2, 600)]
    result = sweep([signature("weak", genes={"SIM1": -1}), rare], cohorts, min_coverage=1)
    lead = -row_of(result, "rare").behind_leader
    assert f"On shared patients, the unranked rare leads it by {lead:.3f} (" in result.answer
    assert "Not ranked: 1 scored on under a third of the events." in result.answer


def test_beating_a_yardstick_that_points_the_wrong_way_is_called_so():
    backwards = signature("backwards", clinical={"grade": -1})
    others = [backwards, signature(PROLIFERATION, genes=NOISE)]
    answer = sweep([signature(genes={"SIM1": 1}), *others], [graded()]).answer
    assert ", itself under 0.5) and proliferation (by 0." in answer


def test_unknown_overlap_is_never_called_independent():
    answer = sweep([signature(), noise()]).answer
    assert "independent" not in answer
    assert "It may have been trained on these patients." in answer


@pytest.mark.parametrize(
    ("genes", "draws", "expected"),
    [
        (30, 100, "was not compared with random genes,"),
        (1010, 19, "was not compared with enough sets of random genes,"),
        (1010, 20, "beats random genes (p = 0.048)."),
    ],
)
def test_random_genes_get_a_verdict_only_where_one_is_possible(genes, draws, expected):
    assert expected in sweep([signature()], [cohort(genes=genes)], random_sets=draws).answer


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "Only planted can be ranked, so there is no contest."),
        ({}, "was tested in too few cohorts to predict a new one."),
        ({"genes": {"SIM0": -1}}, "does worse than chance (the score points the wrong way)"),
        ({"genes": NOISE}, "is not shown to beat chance"),
        ({"genes": {"SIM0": 1, "NOT_A_GENE": 0.1}}, "It lacked some genes"),
        ({"trained_on": ["one"]}, "No signature can be ranked (1 trained on these patients)."),
        ({"cancer": "lung"}, "and no rank, as it was made for another cancer."),
        ({"genes": {"NOT_A_GENE": 1}}, "has a C-index here: none of its genes is measured"),
    ],
)
def test_a_lone_signature_is_described_as_it_is(keys, expected):
    assert expected in sweep([signature(**keys)]).answer


def test_a_perfect_ranking_has_nothing_to_pool():
    tiny = simulated.tiny_cohort([1, 2, 3, 4], [1, 1, 1, 1], A=[4, 3, 2, 1])
    assert "1 without a confidence interval" in sweep([signature(genes={"A": 1})], [tiny]).answer


def test_other_cancers_signatures_are_counted_and_the_luckiest_is_not_described():
    foreign = [signature("lung", cancer="lung"), signature("liver", cancer="hcc")]
    assert "has a C-index" not in sweep(foreign).answer
    answer = sweep([*foreign, noise()]).answer
    assert "Not ranked: 2 made for another cancer (2 of them ahead of noise)." in answer


def test_a_rival_made_for_the_cancer_is_not_missed():
    assert "No rival" not in sweep([signature(), noise(cancer="simulated")]).answer


def test_a_subset_and_strata_are_part_of_the_answer():
    assert sweep([signature()], strata="stage", subset="age>=45").answer.endswith(
        "Patients were selected by age >=45. Patients were compared within levels of stage."
    )


def test_the_terminal_the_page_and_python_say_the_same(tmp_path, capsys):
    out = simulated.write_workspace(tmp_path) / "out"
    assert main([f"workspace={tmp_path}", "cancer=simulated", f"out={out}"]) == 0
    result, shown = harness.load(out), capsys.readouterr().out
    paragraph = result.answer.removeprefix("Death (simulated). ")
    assert paragraph.replace("−", "-") in shown
    page = html.unescape((out / "report.html").read_text("utf-8"))
    assert paragraph in page
    assert result.methods.splitlines()[0] in page
    row = row_of(result, "sim_noise")
    line = next(line for line in shown.splitlines() if "ruled out  " in line and "noise" in line)
    assert line.split()[:2] == ["3", f"({row.rank_low:.0f}-3)"]
    assert f"{row.fair_estimate:.3f}  {row.estimate:.3f}" in line
    assert len(shown.splitlines()) < 30


def test_the_terminal_gives_the_pages_name_and_once_the_id(capsys):
    paper = signature("paik_1", source={"author": "Paik", "year": 2004})
    show_sweep(sweep([paper, noise("noise_1")]))
    shown = capsys.readouterr().out
    assert "Paik 2004 [paik_1] is the best of 2" in shown
    assert ". Paik 2004 has a C-index" in shown
    show_sweep(sweep([paper, noise()], labels={"paik_1": "Mine"}))
    assert "Mine [paik_1] is the best of 2" in capsys.readouterr().out


def test_a_stored_result_is_described_by_its_own_rules(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/format1/result", tmp_path / "result")
    assert main(["report", f"out={folder}"]) == 0
    result = harness.load(folder)
    page = html.unescape((folder / "report.html").read_text("utf-8"))
    assert result.answer.removeprefix("Death (simulated). ") in page
    assert "ranks first of 2. An earlier release made this result" in result.answer
    assert "Bonferroni's method over all ranked pairs" in result.methods
    for words in (
        "could be the best",
        "“p, best” below",
        "by its events",
        "Gaussian draws",
        "adds to",
    ):
        assert words not in page


def test_places_are_written_as_ordinals():
    places = [1, 2, 3, 4, 11, 13, 21, 112]
    assert " ".join(map(ordinal, places)) == "first 2nd 3rd 4th 11th 13th 21st 112th"


@needs_shared
def test_a_mesothelioma_signature_adds_to_the_clinical_variables():
    result = harness.sweep(workspace=WORKSPACE, cohorts="tcga_meso", reference="bai2020_meso5")
    assert "It adds to the clinical variables (age and stage)" in result.answer
