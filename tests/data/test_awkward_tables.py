"""Tables that are ordinary to their owners, and easy to misread without a sign."""

import io

import pandas as pd
import pytest

from harness.data.clinical.columns import Column
from harness.data.cohort import Cohort
from harness.data.readers.layout import matrix_of_frame
from harness.data.tables.headers import gene_column, gene_columns
from harness.errors import InputError
from tests.data.making import CLINICAL, EXPRESSION, OS, assert_same, load, row_of, with_columns

NUMBERED = "gene,1,2,3\nTP53,1,2,3\n"


def days(cohort):
    return (cohort.endpoints["os"].time * 365.25).round(6).tolist()


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";"])
def test_free_text_as_write_table_quotes_it(tmp_path, separator):
    rows = [
        ['"note"', '"time"', '"event"'],
        ['"S1"', r'"mass, 5\""', "100", "1"],
        ['"S2"', r'"said \"no\", left"', "200", "0"],
        ['"S3"', '"one, two, three, four, five\nsix, seven"', "300", "1"],
        ['"S4"', r'"in C:\scans\"', "400", "0"],
    ]
    clinical = "".join(separator.join(row) + "\n" for row in rows)
    cohort = load(tmp_path, EXPRESSION, clinical)
    assert_same(cohort, load(tmp_path))
    assert cohort.clinical.note.tolist()[:2] == ['mass, 5"', 'said "no", left']


def test_write_table_of_one_gene_with_decimal_commas(tmp_path):
    assert row_of(load(tmp_path, '"S1" "S2"\n"TP53" 1,5 2,5\n'), "TP53") == [1.5, 2.5]


def test_an_empty_cell_between_spaces_shifts_nothing(tmp_path):
    clinical = '"id" "age" "time" "event" "n"\n"S1" 50 100 1 0\n"S2"  200 0 1\n"S3" 5 300 1 1\n'
    with pytest.raises(InputError, match="line 3: this row has 4 fields"):
        load(tmp_path, EXPRESSION, clinical)


@pytest.mark.parametrize("counter", ["", "No", "Unnamed: 0"])
def test_row_numbers_do_not_win_over_numeric_ids(tmp_path, counter):
    clinical = f"{counter},case,time,event\n1,3,300,1\n2,1,100,1\n3,7,700,0\n"
    cohort = load(tmp_path, NUMBERED, clinical)
    assert (cohort.samples, days(cohort)) == (("1", "3"), [100, 300])


@pytest.mark.parametrize(
    ("clinical", "table", "message"),
    [
        (",case,time,event\n1,A,300,1\n2,B,100,1\n3,C,200,0\n", {}, "column 1 or in case"),
        (",chip,time,event\n1,3,300,1\n2,1,100,1\n3,7,700,0\n", {}, "column 1 or in chip"),
        ("id,case,time,event\n1,3,300,1\n2,1,100,1\n3,7,700,0\n", {}, "id or in case"),
        (",case,time,event\n1,3,300,1\n2,1,100,1\n", {"sample": "cse"}, "did you mean case"),
    ],
)
def test_row_numbers_are_not_guessed_to_be_ids(tmp_path, clinical, table, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, NUMBERED, clinical, table=table)


def test_numeric_ids_behind_a_matrixs_row_numbers(tmp_path):
    matrix = ",case,TP53,EGFR\n1,3,3.5,1\n2,1,1.5,2\n3,2,2.5,3\n"
    clinical = "case,time,event\n1,100,1\n2,200,0\n3,300,1\n"
    cohort = load(tmp_path, matrix, clinical)
    assert (cohort.expression.genes, row_of(cohort, "TP53")) == (("EGFR", "TP53"), [1.5, 2.5, 3.5])
    frames = pd.read_csv(io.StringIO(matrix), index_col=0), pd.read_csv(io.StringIO(clinical))
    assert_same(Cohort.from_frames("own", *frames, scale="log2", endpoints=OS), cohort)


@pytest.mark.parametrize(
    ("label", "id_"),
    [("X100000", "1e+05"), ("X1.5e.07", "15000000"), ("GSM7_a.CEL.gz", "GSM7"), ("NB1", "NB1 [2]")],
)
def test_further_spellings_of_an_id(tmp_path, label, id_):
    cohort = load(tmp_path, f"gene,{label},Z\nTP53,1,2\n", f"id,time,event\n{id_},1,1\nZ,2,0\n")
    assert cohort.samples == (id_, "Z")


def test_a_patient_keeps_the_sample_that_has_follow_up(tmp_path):
    clinical = "sample,who,time,event\nS1,a,,\nS2,A,200,0\nS3,B,300,1\nS4,C,400,0\n"
    assert days(load(tmp_path, EXPRESSION, clinical, table={"patient": "who"})) == [200, 300, 400]


@pytest.mark.parametrize("thousands", [".", "\u202f", "\xa0"])
def test_thousands_where_the_table_shows_decimal_commas(tmp_path, thousands):
    clinical = "id;time;event;bmi\nS1;1.355;1;20,5\nS2;20;0;21\nS3;3.300;1;22\nS4;45;0;20\n"
    assert days(load(tmp_path, EXPRESSION, clinical.replace(".", thousands))) == [
        1355,
        20,
        3300,
        45,
    ]


def test_the_decimal_mark_may_show_late(tmp_path):
    zeros = "gene\tS1\tS2\n" + "".join(f"G{row}\t0\t0\n" for row in range(150))
    assert row_of(load(tmp_path, zeros + "TP53\t1,234\t2,5\n"), "TP53") == [1.234, 2.5]
    with pytest.raises(InputError, match="decimals or thousands"):
        load(tmp_path, zeros + "TP53\t1,234\t2,345\n", scale="linear")


@pytest.mark.parametrize("marker", ["#N/D", "#NV", "#Н/Д", "#¡VALOR!", "#NOM?", "n.d.", "ND"])
def test_a_missing_status_is_not_taken_as_censored(marker):
    cohort = with_columns({"event_values": [2]}, time=[1, 2, 3], event=["2", marker, "1"])
    assert cohort.endpoints["os"].known.tolist() == [True, False, True]


def test_the_censored_are_not_dropped_for_being_left_blank():
    with pytest.raises(InputError, match="nobody as censored"):
        with_columns({}, time=range(10), event=[1, None] * 5)


@pytest.mark.parametrize("time", [["100 days", "2 Days"], pd.to_timedelta([100, 2], unit="D")])
def test_times_with_their_unit(time):
    assert days(with_columns({}, time=time, event=[1, 0])) == [100, 2]
    with pytest.raises(InputError, match="100 days"):
        with_columns({"unit": "months"}, time=time, event=[1, 0])


def test_the_unit_in_a_columns_name():
    assert days(with_columns({"time": "os_5_years"}, os_5_years=[100], event=1)) == [100]
    with pytest.raises(InputError, match="unit: months"):
        with_columns({"time": "OS (months)"}, **{"OS (months)": [10], "event": 1})


@pytest.mark.parametrize(
    ("name", "stated", "unit"),
    [
        ("os_5_years", [], None),
        ("five_year_survival_time", [], None),
        ("os_5y_months", ["months"], "months"),
        ("PFS2_months", ["months"], "months"),
        ("os (mo):ch1", ["months"], "months"),
        ("survivaldays", ["days"], "days"),
        ("time_d", [], "days"),
    ],
)
def test_a_landmark_in_a_name_is_no_unit(name, stated, unit):
    column = Column(pd.Series(["1"], name=name))
    assert (column.stated_units, column.unit) == (stated, unit)


@pytest.mark.parametrize(
    ("expression", "clinical", "message"),
    [
        ("gene,S1,S2\n,1.5,2\n,8,6.25\n", CLINICAL, "x, column gene: it is empty"),
        ("gene,S1,S2\nTP53,NA,NA\nEGFR,NA,NA\n", CLINICAL, "x: it holds no values"),
        (EXPRESSION, "sample,time,event\n,100,1\n,200,0\n", "c, column sample: it is empty"),
    ],
)
def test_what_is_empty_is_named(tmp_path, expression, clinical, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, expression, clinical)


@pytest.mark.parametrize(
    "matrix",
    [
        "gene,S1,S2\nTP53,1.5,2\nNA,8,6.25\nNA.100,3,4\n",
        "probe,symbol,S1,S2\n1_at,TP53,1.5,2\n2_at,NA,8,6.25\n",
    ],
)
def test_a_row_labelled_na_is_not_the_gene_that_was_once_called_so(tmp_path, matrix):
    cohort = load(tmp_path, matrix)
    assert row_of(cohort, "TP53") == [1.5, 2]
    assert cohort.expression.match(["XK"])[0].row is None


@pytest.mark.parametrize("ids", [["S1", "S2", "S3", "S4"], [11.0, 12.0, 13.0, 14.0]])
def test_a_frame_may_have_its_genes_before_its_ids(ids):
    table = pd.DataFrame({"TP53": [1.5, 2, 3, 4], "time": [100.0, 200, 300, 400], "event": 1})
    with pytest.raises(InputError, match="no column of sample ids"):
        Cohort.from_frames("own", table, table, scale="log2", endpoints=OS)
    table["id"] = ids
    cohort = Cohort.from_frames("own", table, table, scale="log2", endpoints=OS)
    assert cohort.samples in (("S1", "S2", "S3", "S4"), ("11", "12", "13", "14"))
    assert (row_of(cohort, "TP53"), days(cohort)) == ([1.5, 2, 3, 4], [100, 200, 300, 400])


@pytest.mark.parametrize(
    "expression",
    [
        "gene,S1,S2,S3,S4,entrez_id\nTP53,1.5,2,3,4,7157\nEGFR,8,6.25,7,5,1956\n",
        "id,TP53.7157,EGFR.1956\nS1,1.5,8\nS2,2,6.25\nS3,3,7\nS4,4,5\n",
    ],
)
def test_entrez_ids_beside_the_genes(tmp_path, expression):
    assert_same(load(tmp_path, expression), load(tmp_path))


def test_a_commented_header_of_numeric_ids(tmp_path):
    cohort = load(tmp_path, "# gene,2,1\nTP53,1,2\nEGFR,6,4\n", "id,time,event\n1,1,1\n2,2,0\n")
    assert (row_of(cohort, "TP53"), row_of(cohort, "EGFR")) == ([2, 1], [4, 6])


def test_a_sample_with_many_words_is_not_lost(tmp_path):
    with pytest.raises(InputError, match="line 2, column S2: '<LOD'"):
        load(tmp_path, "gene,S1,S2,S3\nTP53,1,<LOD,3\nEGFR,8,<LOD,7\nMYC,1,2,3\n")


def test_awkward_clinical_columns_beside_the_genes(tmp_path):
    rows = ["S1,100,1,0,71,2,1.5,8", "S2,200,0,1,52,>5,2,6.25", "S3,300,1,0,63,3,3,7"]
    table = "\n".join(["id,T,event,N,Age,size,TP53,EGFR", *rows, "S4,400,0,2,44,1,4,5"])
    endpoints = {"os": OS["os"] | {"time": "T"}}
    cohort = load(tmp_path, table, table={"path": "x"}, endpoints=endpoints)
    assert_same(cohort, load(tmp_path, EXPRESSION, CLINICAL))
    assert cohort.clinical["size"].tolist() == ["2", ">5", "3", "1"]


@pytest.mark.parametrize(
    "probes",
    [
        pd.DataFrame({"symbol": ["UNK", "MYC", "TP53"], "entrez": [9, 7, 8]}, [7, 9, 12]),
        pd.Series(["UNK", "MYC", "TP53", "EGFR"], [7, 9, 8, 8]),
    ],
)
def test_probe_tables_lose_and_exchange_no_gene(probes):
    frame = pd.DataFrame([[1, 2], [3, 4], [5, 6]], ["7", "8", "9"], ["S1", "S2"])
    cohort = Cohort.from_frames("own", frame, scale="log2", probes=probes)
    assert cohort.expression.genes == ("MYC", "UNK")
    assert cohort.expression.values.tolist() == [[5, 6], [1, 2]]


def test_a_dotted_name_is_not_another_covariate():
    cohort = with_columns(**{"M.stage": [0, 1], "maternal.age": [30, 40]})
    assert (cohort.covariate("stage"), cohort.covariate("age")) == (None, None)


@pytest.mark.parametrize("column", ["os day:ch1", "os.day.ch1", "demographic.os_day"])
def test_columns_as_portals_and_their_clients_name_them(column):
    assert days(with_columns({"time": "os day"}, **{column: [9], "event": 1})) == [9]
    assert days(with_columns({"time": column}, **{"os day": [9], "event": 1})) == [9]


def test_the_columns_that_could_be_a_covariate_are_named(tmp_path):
    clinical = "id,time,event,age_at_index,age_at_diagnosis\nS1,1,1,50,18300\n"
    with pytest.raises(InputError, match=r"columns: \{age: age_at_index\}"):
        load(tmp_path, EXPRESSION, clinical, covariates=["age"])


def test_intensities_below_their_background_need_a_floor(tmp_path):
    expression = "gene,S1,S2,S3\nTP53,-120,1023,255\n"
    for scale in ("log2", "linear"):
        with pytest.raises(InputError, match="floor: 0"):
            load(tmp_path, expression, scale=scale)
    cohort = load(tmp_path, expression, scale="linear", matrix={"floor": 0})
    assert row_of(cohort, "TP53") == [0, 10, 8]
    assert cohort.dropped["values raised to the floor"] == 1


@pytest.mark.parametrize("separator", [" ", ", ", "\t"])
@pytest.mark.parametrize("line", [1, 4])
def test_an_open_quote_swallows_no_patient(tmp_path, separator, line):
    lines = [f"{row},note".replace(",", separator) for row in CLINICAL.splitlines()]
    lines[line] = lines[line].replace("note", '"big')
    with pytest.raises(InputError, match=f"line {line + 1}: a quotation mark"):
        load(tmp_path, EXPRESSION, "\n".join(lines))


def test_three_decimals_where_they_cannot_be_thousands(tmp_path):
    cohort = with_columns({"unit": "months"}, time=[12.355, 120, 120], event=[1, 0, 0])
    assert cohort.endpoints["os"].time.tolist() == [12.355 / 12, 10, 10]
    commas = "gene,S1,S2\nTP53,1.355,400\nMYC,358,721\n"
    clean = load(tmp_path, commas.replace("1.355", "1.3550"), scale="linear")
    semicolons = commas.replace(",", ";").replace(".", ",")
    assert_same(load(tmp_path, semicolons, scale="linear"), clean)


@pytest.mark.parametrize("name", ["status (1=alive, 0=dead)", "Censored=1, event=0"])
def test_a_name_that_codes_the_living_as_one(name):
    with pytest.raises(InputError, match="no event"):
        with_columns({"event": name}, **{name: [1, 0], "time": 1})
    usual = "status (dead=1, alive=0)"
    cohort = with_columns({"event": usual}, **{usual: [1, 0], "time": 1})
    assert cohort.endpoints["os"].event.tolist() == [True, False]


def test_one_mistyped_event_value_is_not_censored():
    columns = {"time": 1, "event": ["relapse", "deceased", "well"]}
    with pytest.raises(InputError, match="event_values decased"):
        with_columns({"event_values": ["relapse", "decased"]}, **columns)
    cohort = with_columns({"event_values": ["relapse", "deceased"]}, **columns)
    assert cohort.endpoints["os"].event.tolist() == [True, True, False]


def test_row_numbers_with_gaps_are_not_sample_ids(tmp_path):
    matrix = '"","id","TP53","MYC"\n"1",3,3.5,2\n"3",1,1.5,4\n'
    cohort = load(tmp_path, matrix, "id,time,event\n1,100,1\n2,200,0\n3,300,1\n")
    assert (cohort.samples, row_of(cohort, "TP53")) == (("1", "3"), [1.5, 3.5])


def test_a_matrix_saved_without_its_row_names(tmp_path):
    with pytest.raises(InputError, match="holds values"):
        load(tmp_path, "S1,S2,S3\n1.5,2,3\n8.25,6,7\n")


def test_the_row_numbers_of_a_filtered_table_do_not_hide_its_barcodes(tmp_path):
    table = (
        ",tcga,time,event,TP53\n1,TCGA-AA-0001-01,100,1,1.5\n"
        "3,TCGA-AA-0002-01,200,0,2.5\n4,TCGA-AA-0002-11,200,0,3.5\n"
    )
    cohort = load(tmp_path, table, None, table={"path": "x"})
    assert row_of(cohort, "TP53") == [1.5, 2.5]
    assert cohort.normal_patients == ("TCGA-AA-0002",)


def one_table(tmp_path, *cells):
    lines = zip(CLINICAL.splitlines(), ["TP53", *cells], strict=True)
    text = "".join(f"{line},{cell}\n" for line, cell in lines)
    return load(tmp_path, text, None, table={"path": "x"})


def test_genes_beside_the_follow_up_are_read_with_the_same_care(tmp_path):
    assert row_of(one_table(tmp_path / "a", "1.5", "−2", "3", "4e0"), "TP53") == [1.5, -2, 3, 4]
    with pytest.raises(InputError, match="decimals or thousands"):
        one_table(tmp_path / "b", "358", "721", "1.355", "2.790")
    with pytest.raises(InputError, match="line 3, column TP53"):
        one_table(tmp_path / "c", "1", "1_0", "3", "4")


def test_gene_columns_are_ranked_with_symbols_before_ids():
    columns = ["ID", "ENTREZ_GENE_ID", "Gene", "Gene Title", "Gene.Symbol"]
    assert gene_columns(columns) == ["Gene.Symbol", "Gene", "ENTREZ_GENE_ID"]
    assert gene_column(columns[:2]) == "ENTREZ_GENE_ID"
    assert gene_column(columns[:2], ids=False) is None


def test_a_frames_numbers_are_not_read_again_as_text():
    columns = {"S1": [358.0, 721.0, 1.355], "S2": ["350", "NA", "2"], "S3": [340.0, 700.0, 3.0]}
    matrix = matrix_of_frame(pd.DataFrame(columns, ["TP53", "MYC", "LOX"]))
    assert matrix.values[:, 0].tolist() == [358, 721, 1.355]
