"""Simulated matrices whose values are not what their file says, and sound ones beside them."""

import numpy as np
import pandas as pd
import pytest

from harness.data.cohort import Cohort
from harness.errors import InputError
from tests.data.making import OS, assert_same, load

GENES = ["AURKA", "BIRC5", "CDH2", "ESR1", "KRT19", "LOX", "MKI67", "TOP2A"]
SAMPLES = [f"S{number:03}" for number in range(60)]
_rng = np.random.default_rng(1)
LOGS = pd.DataFrame(_rng.normal(8, 1.2, (8, 60)).round(3), GENES, SAMPLES)
CLINICAL = pd.DataFrame(
    {
        "time": _rng.integers(30, 3000, 60),
        "event": _rng.integers(0, 2, 60),
        "age": _rng.integers(35, 85, 60),
    },
    pd.Index(SAMPLES, name="sample"),
)
_MEANS = _rng.lognormal(4, 2.2, (1500, 1)) * _rng.lognormal(0, 0.5, (1500, 60))
_MANY = [f"G{number:04}x" for number in range(1500)]
EVEN_COUNTS = pd.DataFrame(_rng.poisson(_MEANS), _MANY, SAMPLES)
COUNTS = pd.DataFrame(_rng.poisson(_MEANS * _rng.lognormal(0, 0.3, 60)), _MANY, SAMPLES)
CPM = COUNTS / COUNTS.sum() * 1e6


def values_of(frame, scale):
    expression = Cohort.from_frames("own", frame, scale=scale).expression
    return pd.DataFrame(expression.values, expression.genes, expression.samples)


def with_values(frame, value, count):
    """The frame with this value in so many places, one to a sample."""
    values = frame.to_numpy(copy=True)
    values[np.arange(count) % len(frame), np.arange(count)] = value
    return pd.DataFrame(values, frame.index, frame.columns)


@pytest.mark.parametrize(
    ("frame", "scale", "message"),
    [
        (2**LOGS, "fpkm", "too few.*scale: linear"),
        (CPM[:100] / 3, "fpkm", "too few.*scale: linear"),
        (CPM[:300] / 10, "fpkm", "too few.*scale: linear"),
        (COUNTS[:100], "counts", "too few.*all genes"),
        (np.log2(COUNTS[:50] + 1), "log2_counts", "too few.*all genes"),
        (LOGS + 16, "log2", "Ct values.*scale: ct"),
        (LOGS + 22, "linear", "Ct values.*scale: ct"),
        (with_values(LOGS + 16, 40, 9), "log2", "Ct values.*scale: ct"),
        (np.log2(CPM + 1) + 4, "linear", "log them twice.*scale: log2'"),
        (np.log2(COUNTS + 1), "counts", "log them twice.*scale: log2_counts"),
        (np.log2(np.log2(CPM + 1) + 1), "log2", "logged twice"),
        (COUNTS, "linear", "never normalised.*scale: counts"),
        (np.log2(COUNTS + 1), "log2", "never normalised.*scale: log2_counts"),
        (np.log2(COUNTS + 1).round(2), "log2", "never normalised.*scale: log2_counts"),
        (with_values(LOGS, -99, 1), "log2", r"missing: \[-99\]"),
        (with_values(LOGS, -9, 2), "log2", r"missing: \[-9\]"),
        (with_values(LOGS, -100, 4), "log2", r"missing: \[-100\]"),
        (with_values(LOGS - 8, 99, 3), "log2", r"missing: \[99\]"),
        (with_values(LOGS + 16, 999, 3), "ct", r"missing: \[999\]"),
        (with_values(2**LOGS, 999, 6), "linear", r"missing: \[999\]"),
        (with_values(2**LOGS, -1, 6), "linear", r"missing: \[-1\]"),
        (with_values(CPM, -99, 1), "linear", r"missing: \[-99\]"),
    ],
)
def test_refusals_name_the_cause_and_the_key(frame, scale, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        values_of(frame, scale)


@pytest.mark.parametrize(
    ("frame", "scale"),
    [
        (CPM.round(), "linear"),
        (EVEN_COUNTS, "linear"),
        (np.log2(EVEN_COUNTS + 1), "log2"),
        (np.log2(CPM + 1).round(1), "log2"),
        (np.log2(CPM + 0.5), "log2"),
        (np.log2(CPM + 0.001), "log2"),
        (np.log2(CPM + 1) + 18, "log2"),  # protein intensities
        (np.log2(np.maximum(COUNTS * 1.37, 10)), "log2"),  # an array with a floor
        (CPM / 3, "fpkm"),
        (COUNTS[:20], "linear"),
        (with_values(LOGS, 0, 9), "log2"),
    ],
)
def test_sound_matrices_load(frame, scale):
    assert values_of(frame, scale).shape[1] == 60


def test_logged_counts_become_log_cpm():
    found = values_of(np.log2(COUNTS + 1), "log2_counts")
    np.testing.assert_allclose(found, np.log2(CPM + 1).loc[found.index], atol=1e-9)


def test_undetermined_is_the_last_cycle(tmp_path):
    cycles = (LOGS + 16).astype(object)
    cycles.iloc[0, :30] = cycles.iloc[:6, 0] = "Undetermined"
    right = 40 - cycles.where(cycles != "Undetermined", 40).astype(float)
    one_table = pd.concat([CLINICAL, cycles.T], axis=1).to_csv()
    for cohort in (
        load(tmp_path / "a", cycles.to_csv(), CLINICAL.to_csv(), scale="ct"),
        load(tmp_path / "b", one_table, scale="ct", table={"path": "x"}),
        Cohort.from_frames("own", cycles, scale="ct"),
    ):
        np.testing.assert_allclose(cohort.expression.values, right)
    with pytest.raises(InputError, match=r"(?s)Undetermined.*scale: ct"):
        values_of(cycles, "log2")


def test_delta_ct_is_turned_round():
    np.testing.assert_allclose(values_of(LOGS - 8, "ct"), 48 - LOGS)


@pytest.fixture
def clean(tmp_path):
    return load(tmp_path / "clean", LOGS.to_csv(), CLINICAL.to_csv())


FRENCH = CLINICAL.set_axis(["suivi", "décès", "âge"], axis=1)


@pytest.mark.parametrize(
    "table",
    [
        pd.concat([CLINICAL, LOGS.T], axis=1),
        pd.concat([LOGS.T, CLINICAL], axis=1).T,
        pd.concat([LOGS.T, CLINICAL["age"].rename("AGE")], axis=1).sort_index(axis=1),
        pd.concat([(CLINICAL["time"] / 365.25).rename("OS.time"), LOGS.T], axis=1),
        pd.concat([FRENCH.assign(suivi=FRENCH["suivi"] / 30.4), LOGS.T], axis=1),
    ],
)
def test_clinical_variables_in_a_matrix_are_no_genes(tmp_path, clean, table):
    assert_same(load(tmp_path, table.to_csv(), CLINICAL.to_csv()), clean)
    assert_same(Cohort.from_frames("own", table, CLINICAL, scale="log2", endpoints=OS), clean)


def test_follow_up_enters_no_total():
    table = pd.concat([CLINICAL.T, COUNTS])
    pd.testing.assert_frame_equal(values_of(table, "counts"), values_of(COUNTS, "counts"))


@pytest.mark.parametrize("spell", [str.upper, str.lower, str.title])
@pytest.mark.parametrize("at", [0, 4, 8])
def test_one_table_in_any_letter_case_with_age_anywhere(tmp_path, clean, spell, at):
    table = LOGS.T.rename(columns=spell)
    table.insert(at, spell("age"), CLINICAL["age"])
    table = pd.concat([CLINICAL[["time", "event"]], table], axis=1)
    cohort = load(tmp_path, table.to_csv(), table={"path": "x"})
    assert_same(cohort, clean)
    assert cohort.clinical[spell("age")].tolist() == CLINICAL["age"].tolist()


def test_age_beside_probes_is_no_probe(tmp_path):
    probes = [f"20000{number}_at" for number in range(8)]
    table = pd.concat([CLINICAL, LOGS.set_axis(probes).T], axis=1)
    assert load(tmp_path, table.to_csv(), table={"path": "x"}).expression.genes == tuple(probes)


LONG = LOGS.rename_axis("gene").reset_index().melt("gene", var_name="sample")


@pytest.mark.parametrize(
    "text",
    [
        LONG.to_csv(index=False),
        LONG.to_csv(),
        LONG[["sample", "gene", "value"]][LONG["gene"] < "D"].to_csv(index=False),
        LONG.assign(project="LIRI-JP")[["sample", "project", "gene", "value"]].to_csv(index=False),
    ],
    ids=["genes first", "row numbers", "three genes", "a constant column"],
)
def test_long_format_is_named(tmp_path, text):
    with pytest.raises(InputError, match=r"(?s)long format.*pivot_wider"):
        load(tmp_path, text, CLINICAL.to_csv())


def test_long_format_with_follow_up_is_named(tmp_path):
    with pytest.raises(InputError, match="long format"):
        load(tmp_path, LONG.join(CLINICAL, on="sample").to_csv(index=False), table={"path": "x"})


def geo_header():
    """The first of every three samples has no age, so that its other entries move left."""
    rows = [
        [sample, *(f"{key}: {row[key]}" for key in ["age", "time", "event"][number % 3 == 0 :])]
        for number, (sample, row) in enumerate(CLINICAL.iterrows())
    ]
    names = ["!Sample_geo_accession", *["!Sample_characteristics_ch1"] * 3]
    return pd.DataFrame([pd.Series(row) for row in rows]).set_axis(names, axis=1)


def test_a_transposed_geo_header_is_read_by_its_keys(tmp_path, clean):
    assert_same(load(tmp_path, LOGS.to_csv(), geo_header().to_csv(sep="\t", index=False)), clean)


def test_a_geo_header_in_a_workbook_is_named(tmp_path):
    geo_header().T.to_excel(tmp_path / "c.xlsx", header=False)
    with pytest.raises(InputError, match=r"(?s)header of a GEO series matrix.*transposed"):
        load(tmp_path, LOGS.to_csv(), table={"path": "c.xlsx"})


def test_totals_of_one_table_are_no_sample(tmp_path, clean):
    table = pd.concat([CLINICAL, LOGS.T], axis=1)
    table.loc["Total"] = table.sum()
    assert_same(load(tmp_path, table.to_csv(), table={"path": "x"}), clean)


def test_one_table_without_rows(tmp_path):
    with pytest.raises(InputError, match="no rows"):
        load(tmp_path, "sample,time,event,TP53\n", table={"path": "x"})


@pytest.mark.parametrize("frame", [LOGS, np.log2(CPM + 1)], ids=["a panel", "all genes"])
def test_a_sample_of_nothing_but_zeros_is_not_measured(frame):
    found = values_of(frame.assign(S000=0.0), "log2")
    pd.testing.assert_frame_equal(found, values_of(frame.drop(columns="S000"), "log2"))


def test_a_panels_calibrator_is_measured():
    assert list(values_of(LOGS.sub(LOGS["S000"], axis=0), "log2")) == SAMPLES


@pytest.mark.parametrize("at", [3, 11], ids=["before the genes", "after them"])
def test_a_column_of_0_and_1_called_met_is_no_gene(tmp_path, at):
    table = CLINICAL.join(LOGS.T)
    table.insert(at, "MET", np.arange(60) % 2)
    cohort = load(tmp_path, table.to_csv(), None, replace={"clinical": {"path": "x"}})
    assert list(cohort.expression.genes) == GENES
    assert cohort.covariate("MET").values.sum() == 30
