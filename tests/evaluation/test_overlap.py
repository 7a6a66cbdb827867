"""Independence is shown, not assumed."""

import numpy as np
import pytest

import harness
from harness.catalog.registry import Catalog
from harness.evaluation.overlap import _Names, names_cohort
from tests.shared import WORKSPACE, needs_shared
from tests.simulated import cohort, cohort_of, frames, signature

QUICK = {"random_sets": 0, "adjust": "none", "horizons": [2]}


def overlaps(mine, *cohorts):
    result = harness.sweep(signatures=mine, cohorts=cohorts, **QUICK)
    return list(result.matrix("c_index", "overlap").iloc[0])


def status(trained_on, *cohorts, **keys):
    return overlaps(signature(trained_on=trained_on, **keys), *cohorts)


def renamed(id_, names, seed=0, **keys):
    expression, clinical = frames(seed, n=len(names))
    return cohort_of(id_, expression.set_axis(names, axis=1), clinical.assign(sample=names), **keys)


def kirc(**keys):
    return cohort("kirc", 1, cancer="ccrcc", accession="TCGA-KIRC", **keys)


def test_training_is_found_by_id_accession_part_and_declaration():
    whole, part = cohort("a", accession="GSE1"), cohort("b", 1, accession="GSE1-GPL96")
    other, declared = (
        cohort("c", 2, accession="GSE10"),
        cohort("d", 3, shares_patients_with=["a", "GSE7"]),
    )
    cohorts = whole, part, other, declared
    assert status(["gse1"], *cohorts) == ["training", "training", "independent", "training"]
    assert status(["GSE7"], *cohorts) == ["independent"] * 3 + ["training"]
    assert status(["c", "unknown"], *cohorts) == ["unknown", "unknown", "training", "unknown"]
    for typed in ("GSE 10", "GEO GSE10 (first half)", "GSE99, GSE10"):
        assert status(typed, whole, other) == ["independent", "training"]
    assert status(None, *cohorts) == ["unknown"] * 4


def test_only_a_portals_sample_ids_imply_shared_patients_by_themselves():
    first, second = (
        renamed(id_, [f"GSM{i + at}" for i in range(30)]) for id_, at in (("a", 0), ("b", 29))
    )
    assert status(["a"], first, second) == ["training", "training"]
    (expression, clinical), ids = frames(1), frames()[0].columns
    same_names = cohort_of("b", expression.set_axis(ids, axis=1), clinical.assign(sample=ids))
    assert status(["a"], cohort("a"), same_names) == ["training", "unknown"]


def test_a_part_of_a_cohort_is_known_by_its_values():
    expression, clinical = frames()
    part = cohort_of("part", expression.iloc[5:, :40].round(2), clinical[:40])
    assert status(["whole"], cohort("whole"), part) == ["training", "training"]
    result = harness.sweep(signatures=signature(), cohorts=[cohort("whole"), cohort("again")])
    assert set(result.leaderboard.cohorts) == {1}


def test_tcga_patients_without_an_accession_belong_to_their_cancers_project():
    halves = [
        renamed(id_, [f"TCGA-AA-{i + at:04}-01A" for i in range(30)], cancer="ccrcc")
        for id_, at in (("train", 0), ("test", 30))
    ]
    assert status(["TCGA-KIRC"], *halves) == ["training", "training"]
    assert status(["TCGA-LIHC"], *halves) == ["independent", "independent"]
    assert status(["train"], *halves) == ["training", "independent"]


def test_a_cohort_must_say_who_it_is():
    cohorts = cohort("mute"), cohort("own", 1, accession="none"), cohort("geo", 2, accession="GSE5")
    for trained_on in ([], ["GSE7"], ["E-MTAB-1980"], ["NSABP-B20"]):
        assert status(trained_on, *cohorts) == ["unknown", "independent", "independent"]
    assert status(["own"], *cohorts) == ["unknown", "training", "independent"]
    assert overlaps("age", *cohorts) == ["independent"] * 3


def test_unpublished_cohorts_do_not_share_the_accession_none():
    cohorts = cohort("a", accession="none"), cohort("b", 1, accession="None")
    assert status(["a"], *cohorts) == ["training", "independent"]


def test_geo_ids_alone_tell_a_cohort_only_from_series_whose_ids_are_known():
    mine = renamed("mine", [f"GSM{i}" for i in range(30)])
    series = renamed("series", [f"GSM{i}" for i in range(100, 130)], 1, accession="GSE7")
    assert status(["TCGA-KIRC"], mine) == ["independent"]
    assert status(["GSE7"], mine) == ["unknown"]
    assert status(["GSE7"], mine, series) == ["independent", "training"]


@pytest.mark.parametrize("slip", ["TCGA-KRIC", "our pilot", "geo_"])
def test_an_entry_that_names_nothing_gets_a_note_and_shows_no_independence(slip):
    cohorts = [cohort("geo", accession="GSE5"), cohort("other", 1, accession="GSE7")]
    result = harness.sweep(
        signatures=signature(trained_on=["GSE7", slip]), cohorts=cohorts, **QUICK
    )
    assert list(result.matrix("c_index", "overlap").iloc[0]) == ["unknown", "training"]
    assert sum(slip in note for note in result.run["notes"]) == 1


def test_equal_ids_with_equal_follow_up_are_the_same_patients_however_normalised():
    expression, clinical = frames()
    again = cohort_of("again", expression.rank() / 3, clinical, accession="none")
    assert status(["first"], cohort("first"), again) == ["training", "training"]


@pytest.mark.parametrize("trained_on", [None, ["unknown"], ["a slip"]])
def test_a_cohort_released_two_years_after_the_signature_is_independent(trained_on):
    cohorts = [cohort(f"c{year}", year, released=year) for year in (2009, 2011, 2012)]
    found = status(trained_on, *cohorts, cohort("undated"), source={"year": 2010})
    assert found == ["unknown", "unknown", "independent", "unknown"]
    assert status(trained_on, *cohorts) == ["unknown"] * 3


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, "suspected"),
        ({"trained_on": ["unknown"]}, "suspected"),
        ({"trained_on": ["GSE7", "unknown"]}, "suspected"),
        ({"source": {"year": 2011}}, "suspected"),
        ({"source": {"year": 2010}}, "unknown"),
        ({"trained_on": ["GSE7"]}, "independent"),
        ({"trained_on": ["TCGA-KIRC", "unknown"]}, "training"),
        ({"cancer": "lung"}, "unknown"),
        ({"cancer": None}, "unknown"),
    ],
)
def test_unknown_training_is_suspected_on_its_own_cancers_tcga_patients(keys, expected):
    by_ids = renamed("ids", [f"TCGA-AA-{i:04}-01A" for i in range(30)], cancer="ccrcc")
    mine = signature(**{"cancer": "ccrcc"} | keys)
    assert overlaps(mine, kirc()) == overlaps(mine, by_ids) == [expected]


def test_training_and_suspicion_come_before_the_years():
    early = {"cancer": "ccrcc", "source": {"year": 2011}}
    geo = cohort("geo", cancer="ccrcc", accession="GSE5", released=2013)
    assert status(None, kirc(released=2013), geo, **early) == ["suspected", "independent"]
    assert status(["GSE5"], geo, **early) == ["training"]


def test_a_suspected_cell_is_shown_and_left_out_of_the_pool():
    cohorts = [kirc(), cohort("geo", cancer="ccrcc", accession="GSE5")]
    result = harness.sweep(signatures=signature(cancer="ccrcc"), cohorts=cohorts, **QUICK)
    cells = result.cells.query("metric == 'c_index'")
    row = result.leaderboard.query("metric == 'c_index'").iloc[0]
    assert list(cells.pooled) == [False, True]
    assert cells.estimate.notna().all()
    assert (row.pooled_cohorts, row.cohorts_suspected, row["rank"]) == ("geo", 1, 1)
    assert row.estimate == pytest.approx(cells.estimate.iloc[1], abs=1e-12)


def test_the_reference_is_tested_against_a_suspected_rival_and_not_a_trained_one():
    rivals = [
        signature("suspect", genes={"SIM0": 1, "SIM2": 1}, cancer="ccrcc"),
        signature("trained", genes={"SIM0": 1}, cancer="ccrcc", trained_on=["TCGA-KIRC"]),
    ]
    mine = signature(cancer="ccrcc", trained_on=["GSE7"])
    result = harness.sweep(signatures=[mine, *rivals], cohorts=kirc(), reference="planted", **QUICK)
    rows = result.leaderboard.query("metric == 'c_index'").set_index("signature")
    test = result.comparisons.query("metric == 'c_index' and b == 'suspect'").iloc[0]
    suspect = rows.loc["suspect"]
    assert (suspect.behind_leader, suspect.p_leader) == pytest.approx((test.difference, test.p))
    assert np.isnan([suspect.estimate, suspect["rank"], rows.behind_leader["trained"]]).all()
    assert suspect.reason_code == "suspected_only"


@needs_shared
def test_a_recent_kidney_signature_is_suspected_on_tcga_kirc():
    chen = "chen2020_autophagy_kidney_os"
    result = harness.sweep(workspace=WORKSPACE, signatures=chen, cohorts="tcga_kirc", **QUICK)
    assert set(result.cells.overlap) == {"suspected"}
    assert result.leaderboard["rank"].isna().all()


def test_the_index_of_names_finds_what_trying_every_cohort_finds(tmp_path):
    catalog = Catalog.open(tmp_path)
    names = {name for each in catalog.signatures.values() for name in each.trained_on or ()}
    names |= {*catalog.cohorts, "GEO GSE2034 (training half)", "gse 2034", "TCGA", "GSE20", ""}
    index, specs = _Names(catalog.cohorts), catalog.cohorts.values()
    for name in names:
        assert index.cohorts(name) == {spec.id for spec in specs if names_cohort(name, spec)}, name
