"""Files that R wrote (see r_files/make.R) give the numbers of their CSV twins."""

import gzip
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import harness
from harness.catalog.cohort import CohortSpec
from harness.data.loading import load_cohort
from harness.data.tables import r_objects
from harness.data.tables.reading import read_table
from harness.errors import InputError
from tests.data import making

FILES = Path(__file__).parent / "r_files"
BY_DAYS = {"time": "days", "event": "status", "unit": "days"}
BY_DATES = {"start": "diagnosed", "time": "last_seen", "event": "status"}


def load(expression, clinical=None, endpoint=BY_DAYS, scale="log2", **keys):
    return load_cohort(
        CohortSpec(
            id="simulated",
            expression={"path": FILES / expression, "scale": scale, **keys},
            clinical=[{"path": FILES / clinical}] if clinical else [],
            endpoints={"os": endpoint} if endpoint else {},
        )
    )


def assert_same(cohort, twin, variables=("age", "smoker", "stage", "site")):
    making.assert_same(cohort, twin)
    for name in variables:
        np.testing.assert_array_equal(cohort.covariate(name).values, twin.covariate(name).values)


@pytest.fixture(scope="module")
def twin():
    cohort = load("expression.csv", "clinical.csv")
    assert (len(cohort.samples), len(cohort.expression.genes)) == (40, 10)
    return cohort


@pytest.mark.parametrize(
    "name", ["matrix", "matrix_ascii", "frame", "samples_in_rows", "sparse", "tibble"]
)
def test_a_matrix_in_any_of_rs_forms(name, twin):
    assert_same(load(f"{name}.rds", "clinical.csv"), twin)


@pytest.mark.parametrize("endpoint", [BY_DAYS, BY_DATES], ids=["days", "dates"])
@pytest.mark.parametrize(
    "name", ["clinical.rds", "data_table.rds", "clinical.dta", "clinical_old.dta", "labelled.dta"]
)
def test_a_clinical_table_with_factors_dates_and_missing_values(name, endpoint, twin):
    assert_same(load("expression.csv", name, endpoint), twin)


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("both.rda", {}),
        ("list.rds", {}),
        ("two.rds", {"object": "ours"}),
        ("one_table.rds", {}),
        ("one_table.dta", {}),
        ("expression_set.RData", {}),
        ("geoquery.rds", {}),
        ("summarized.rds", {}),
        ("ranged.rds", {"assay": "logged"}),
    ],
)
def test_one_file_that_holds_both(name, keys, twin):
    assert_same(load(name, **keys), twin)


def test_whole_numbers_keep_their_missing_values():
    twin = load("counts.csv", "clinical.csv", scale="linear")
    assert np.isnan(pd.read_csv(FILES / "counts.csv", index_col=0).iloc[0, 0])
    assert_same(load("counts.rds", "clinical.csv", scale="linear"), twin)
    np.testing.assert_array_equal(
        load("dge_list.rds", scale="linear").expression.values[:, 1:], twin.expression.values[:, 1:]
    )


def test_a_surv_column_and_a_time_difference(twin):
    surv = {"time": "os.time", "event": "os.status", "unit": "days"}
    assert_same(load("expression.csv", "surv.rds", surv), twin, ["age"])
    span = load("expression.csv", "surv.rds", surv | {"time": "span"})
    np.testing.assert_allclose(span.endpoints["os"].time, twin.endpoints["os"].time, rtol=1e-9)


def test_far_dates_divided_days_64_bit_integers_and_spss_codes():
    assert read_table(FILES / "odd_columns.rds").to_dict("list") == {
        "id": ["a", "b", "c"],
        "seen": ["9999-12-31", "2010-02-01", ""],
        "months": ["1.5", "3", ""],
        "big": ["80", "-2", ""],
        "grade": ["2", "", ""],
    }


def test_a_malformed_data_frame_is_bad_input():
    with pytest.raises(InputError, match=r"ragged\.rds.*table can't be read"):
        read_table(FILES / "ragged.rds")


def test_a_table_has_the_text_that_r_writes():
    ours, twin = (read_table(FILES / f"numbered.{kind}") for kind in ("rds", "csv"))
    assert ours.to_dict("list") == twin.to_dict("list")
    assert (ours.iloc[0, 0], "Zürich" in set(ours["site"])) == ("104", True)


@pytest.mark.parametrize(
    ("name", "keys", "message"),
    [
        ("two.rds", {}, "several of its objects.*object: .ours.*object: .theirs"),
        ("two.rds", {"object": "our"}, "no object our.*\n?.*did you mean"),
        ("ranged.rds", {}, "several assays.*\n?.*assay: doubled.*assay: logged"),
        ("ranged.rds", {"assay": "tpm"}, "no assay tpm"),
        ("model.rds", {}, "model.rds.*class lm"),
        ("granges.rds", {}, "class GRanges"),
    ],
)
def test_what_is_unclear_or_unknown_is_refused(name, keys, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        load(name, **keys)


@pytest.mark.parametrize("name", ["summarized.rds", "expression_set.RData", "one_table.dta"])
@pytest.mark.parametrize("repacked", [False, True])
def test_a_file_that_was_cut_short_is_refused(name, repacked, tmp_path):
    content = (FILES / name).read_bytes()
    if repacked and not name.endswith("dta"):
        content = gzip.decompress(content)
    for share in (0.1, 0.5, 0.9):
        (tmp_path / name).write_bytes(content[: int(len(content) * share)])
        with pytest.raises(InputError, match=f"{name}.*(damaged|can't be read)"):
            load(tmp_path / name)


def test_limits(monkeypatch, tmp_path):
    monkeypatch.setattr(r_objects, "MAX_R_BYTES", 1000)
    with pytest.raises(InputError, match="more than 1,000 bytes"):
        load(shutil.copy(FILES / "summarized.rds", tmp_path))


@pytest.mark.parametrize(
    ("files", "settings"),
    [
        ({"expression": "expression_set.RData"}, {}),
        ({"expression": "both.rda"}, {}),
        ({"expression": "one_table.rds"}, {}),
        ({"expression": "one_table.dta"}, {}),
        ({"expression": "two.rds"}, {"object": "ours"}),
        ({"expression": "ranged.rds"}, {"assay": "logged"}),
        ({"expression": "matrix.rds", "clinical": "clinical.dta"}, {}),
    ],
)
def test_add_takes_them_as_they_are(files, settings, twin, tmp_path):
    paths = {key: str(FILES / name) for key, name in files.items()}
    [added] = harness.add(workspace=tmp_path, id="ours", time="days", **paths, **settings)
    assert_same(load_cohort(CohortSpec.from_file(added.path)), twin)


def test_add_asks_which_object_or_assay(tmp_path):
    for name, answer in (("two.rds", "object=theirs"), ("ranged.rds", "assay=logged")):
        with pytest.raises(InputError, match=answer):
            harness.add(workspace=tmp_path, expression=str(FILES / name))
