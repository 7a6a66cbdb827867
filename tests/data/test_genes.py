import itertools
import runpy
from datetime import date

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

from harness.data.cohort import Cohort
from harness.data.genes import symbols as genes
from harness.data.genes.symbols import current_symbols
from harness.data.readers import row_genes
from harness.errors import InputError
from tests.data.making import load, row_of, with_rows
from tests.shared import ROOT


def found(cohort, name):
    (match,) = cohort.expression.match([name])
    assert (match.row is None) == (match.matched_as is None)
    return match.matched_as, match.how


@pytest.mark.parametrize(
    ("name", "label", "how"),
    [
        ("TP53", "TP53", "exact"),
        ("FAM60A", "FAM60A", "exact"),
        ("SINHCAF", "FAM60A", "previous symbol"),
        ("FAM60A", "SINHCAF", "previous symbol"),
        ("HER2", "ERBB2", "alias"),
        ("C20ORF46", "C20orf46", "spelling"),
        ("C20ORF46", "TMEM74B", "previous symbol"),
        ("HLA-A", "HLA_A", "spelling"),
        ("hla.a", "HLA-A", "spelling"),
        ("TP53", "TP53|7157", "spelling"),
        ("TP53|7157", "TP53", "spelling"),
        ("TP53", "TP53 (7157)", "spelling"),
        ("MMP−9", "MMP9", "spelling"),
        ("hsa-miR-374a", "hsa-mir-374a", "spelling"),
        ("miR-374a-5p", "hsa.miR.374a.5p", "spelling"),
        ("MIR374A", "hsa-mir-374a", "alias"),
        ("TP53", "ENSG00000141510.18", "ensembl"),
        ("ENSG00000141510", "TP53", "ensembl"),
        ("ENSG00000141510.3", "ENSG00000141510.18", "ensembl"),
        ("HGNC:11998", "TP53", "hgnc id"),
        ("`HLA-A`", "HLA-A", "exact"),
        ("HLA-A", "`HLA-A`", "exact"),
        ("`\\`hla-a\\``", "HLA-A", "spelling"),
        ("`my-gene`", "my-gene", "exact"),
        ("9-Sep", "SEPTIN9", "previous symbol"),
        ("44448", "SEPT9", "previous symbol"),
        ("DDR1", "MIR4640///DDR1", "exact"),
        ("IGF2", "INS-IGF2 /// IGF2", "exact"),
        ("CD68", "CD68///LOC101928634///SNORA67", "exact"),
        ("SINHCAF", "FAM60A;MIR21", "previous symbol"),
        ("my_gene", "MY_GENE", "spelling"),
    ],
)
def test_a_name_finds_its_row(name, label, how):
    assert found(with_rows("EGFR", label), name) == (label, how)


@pytest.mark.parametrize(
    ("name", "labels", "why"),
    [
        ("CDC2", ["POLD1"], "absent"),  # CDK1's previous symbol, and merely POLD1's alias
        ("POLD1", ["CDC2"], "absent"),
        ("MET", ["SLTM", "RNMT"], "absent"),  # a current symbol is never somebody's alias
        ("ITGA2B", ["CD4", "CD4.1"], "absent"),  # CD41 is its alias
        ("p21", ["CDKN1A"], "ambiguous"),
        ("CDKN1A", ["p21"], "ambiguous"),
        ("hsa-miR-21", ["hsa-miR-21-3p"], "ambiguous"),
        ("hsa-miR-21-3p", ["hsa-mir-21"], "ambiguous"),
        ("hsa-miR-21-3p", ["hsa-miR-21-5p"], "absent"),
        ("TP53", ["TP53///WRAP53"], "absent"),
        ("TP53", ["TP53///p21"], "absent"),  # p21 may be a second coding gene
        ("MIR4640", ["MIR4640///DDR1"], "absent"),
        ("SEPTIN7", ["SET-7"], "absent"),
        ("SEPTIN8", ["MYC", "KRAS", "42986", "42794"], "absent"),  # SEPT9 and MARCH1, from 1904
    ],
)
def test_a_name_never_finds_another_gene(name, labels, why):
    assert found(with_rows("EGFR", *labels), name) == (None, why)


def test_an_exact_symbol_wins_then_a_previous_one_whatever_their_means():
    cohort = with_rows("CDK1", "CDC2", "CDC28A")
    assert [found(cohort, name)[0] for name in ("CDK1", "CDC2")] == ["CDK1", "CDC2"]
    assert found(with_rows("CDC2", "CDC28A"), "CDK1") == ("CDC2", "previous symbol")


def test_rows_are_labelled_with_current_symbols():
    assert with_rows("FAM60A", "ENSG00000141510", "own").expression.genes == (
        "SINHCAF",
        "TP53",
        "own",
    )
    assert current_symbols(["FAM60A", "p21", "own", "hla_a"]) == ["SINHCAF", "p21", "own", "HLA-A"]


def test_every_rename_agrees_with_a_plain_search_of_the_table():
    table = pd.read_parquet(genes.TABLE_FILE)
    owners = [{symbol: {symbol} for symbol in table.symbol}, {}, {}]
    for tier, column in ((1, table.prev_symbol), (2, table.alias_symbol)):
        for symbol, cell in zip(table.symbol, column, strict=True):
            for name in filter(None, cell.split("|")):
                owners[tier].setdefault(name, set()).add(symbol)
    names = [name for name in {**owners[1], **owners[2]} if name.isalnum() and name.isupper()]
    names = [name for name in names if not name.startswith("ENSG0") and not name.isdecimal()]
    capitals = {name.upper() for tier in owners[:2] for name in tier if not name.isupper()}
    for name, symbol in zip(names, current_symbols(names), strict=True):
        fitting = next(tier[name] for tier in owners if name in tier)
        if name not in capitals:
            assert symbol == (min(fitting) if len(fitting) == 1 else name)


def test_unmeasured_genes_say_why(tmp_path):
    text = "gene,S1,S2,S3,S4\nTP53,1,2,3,4\nEGFR,0,0,0,0\nFAM60A,1,NA,2,3\n"
    cohort = load(tmp_path, text)
    assert cohort.expression.genes == ("TP53",)
    assert [
        match.how for match in cohort.expression.match(["EGFR", "SINHCAF", "FAM60A", "MYC"])
    ] == [
        "constant",
        "too many missing values",
        "too many missing values",
        "absent",
    ]


def test_a_gene_that_lacks_a_fifth_gets_its_mean():
    frame = pd.DataFrame([[1, 2, np.nan, 4, 5], [1] * 5], ["TP53", "MYC"], list("abcde"))
    cohort = Cohort.from_frames("own", frame, scale="log2")
    assert row_of(cohort, "TP53") == [1, 2, 3, 4, 5]
    assert cohort.dropped["missing values filled with the gene's mean"] == 1


@pytest.mark.parametrize(
    "label",
    [
        *("7-Sep", "07-sep", "7-Sep-21", "Sep-07", "Sept-7", "X7.Sep", "07. Sep", "7-sept."),
        *("2021-09-07", "2021-09-07 00:00:00", "2021/9/7", "X2021.09.07", "9月7日", "44446"),
        *("9/7/2021", "07/09/21", "07.09.2021"),
    ],
)
def test_a_date_that_one_symbol_gives_is_that_gene(label):
    assert found(with_rows("TP53", "MYC", label), "SEPTIN7") == (label, "previous symbol")
    assert found(with_rows("TP53", "p1", probes={"p1": label, "TP53": "MYC"}), "SEPT7")[0] == "p1"


def test_other_months():
    dates = ["5-Mar", "05. Mrz", "2-Sep", "15-Sep", "1-Dec", "6-Oct"]
    symbols = ["MARCHF5", "MARCHF5", "SEPTIN2", "SELENOF", "DELEC1", "POU3F1"]
    assert current_symbols(dates) == symbols


@pytest.mark.parametrize(
    ("label", "candidates"),
    [
        ("1-Mar", ["MARCHF1", "MTARC1", "MARCH1"]),
        ("2021-03-02", ["MARCHF2", "MTARC2"]),
        ("44256", ["MARCHF1", "MTARC1"]),
        ("03/09/2021", ["MARCHF9", "SEPTIN3"]),
        ("2009-09-01", ["SEPTIN1", "SEPTIN9"]),
    ],
)
def test_a_date_that_several_symbols_give_is_never_guessed(label, candidates):
    cohort = with_rows("TP53", "MYC", label)
    assert cohort.dropped == {row_genes.DATE: 1}
    assert {found(cohort, gene) for gene in candidates} == {(None, "ambiguous")}
    assert found(with_rows(*candidates), label) == (None, "ambiguous")


def test_a_genes_own_row_beats_a_shared_one():
    cohort = with_rows("DDR1", "FAM60A", "MIR4640///DDR1", "SINHCAF///MIR21")
    assert (row_of(cohort, "DDR1"), row_of(cohort, "SINHCAF")) == ([0, 1, 2], [1, 2, 3])
    assert cohort.dropped[row_genes.SEVERAL_GENES] == 2


def test_the_probe_of_centred_values_does_not_depend_on_the_centring():
    random = np.random.default_rng(0)
    spreads = random.permuted(np.tile([0.5, 1, 2], (40, 1)), axis=1).ravel()
    values = pd.DataFrame(random.normal(size=(120, 60)) * spreads[:, None])
    values = values.rename(index="p{}".format, columns="S{}".format)
    values.iloc[::7, 3] = np.nan
    probes = {f"p{row}": f"SIM{row // 3:02}" for row in range(120)}

    def chosen(frame):
        return Cohort.from_frames("own", frame, scale="log2", probes=probes).expression.index.labels

    widest = tuple(values.index[spreads == 2])
    for centre in (values.mean(axis=1), values.median(axis=1), random.normal(0, 0.5, 120)):
        assert chosen(values.sub(centre, axis=0)) == widest
    z_scores = values.sub(values.mean(axis=1), axis=0).div(values.std(axis=1), axis=0)
    assert chosen(z_scores.round(3)) == chosen(z_scores)
    brightest = tuple(values.index[spreads == 0.5])
    for level in (12, 0):  # intensities keep their levels when each array is centred
        assert chosen(values.add(level + 4 - 5 * spreads, axis=0)) == brightest


def test_the_script_makes_a_table_of_hgncs_complete_set(tmp_path):
    (tmp_path / "set.txt").write_text(
        "hgnc_id\tsymbol\tlocus_group\tstatus\talias_symbol\tprev_symbol\tensembl_gene_id\n"
        "HGNC:2\tSIM2\tpseudogene\tApproved\t\tNA\t\n"
        'HGNC:1\tSIM1\tprotein-coding gene\tApproved\t"A|B"\t\tENSG1\n'
        "HGNC:3\tSIM3~withdrawn\twithdrawn\tEntry Withdrawn\t\t\t\n"
    )
    renew = runpy.run_path(ROOT / "scripts" / "renew_hgnc.py")["renew"]
    renew(tmp_path / "set.txt", date(2020, 1, 2), tmp_path)
    assert pq.read_table(tmp_path / genes.NAMES_FILE.name)["line"].to_pylist() == [
        "A\talias\tA\tSIM1",
        "B\talias\tB\tSIM1",
        "NA\tprevious symbol\tNA\tSIM2",
        "SIM1\tspelling\tSIM1\tSIM1",
        "SIM2\tspelling\tSIM2\tSIM2",
    ]
    table = pq.read_table(tmp_path / genes.TABLE_FILE.name)
    assert [list(row.values()) for row in table.to_pylist()] == [
        ["SIM1", "HGNC:1", "ENSG1", "", "A|B", True],
        ["SIM2", "HGNC:2", "", "NA", "", False],
    ]
    assert table.schema.metadata[b"date"] == b"2020-01-02"
    assert table.schema == pq.read_schema(genes.TABLE_FILE)
    assert genes.table_date() in (ROOT / "docs" / "genes.md").read_text("utf-8")


def test_the_index_of_names_is_that_of_the_table_and_of_todays_spelling_keys():
    index_lines = runpy.run_path(ROOT / "scripts" / "renew_hgnc.py")["index_lines"]
    expected = index_lines(pd.read_parquet(genes.TABLE_FILE))
    assert pq.read_table(genes.NAMES_FILE)["line"].to_pylist() == expected
    assert {line.count("\t") for line in expected} == {3}


def test_the_copy_on_y_is_dropped_even_where_it_is_higher():
    cohort = with_rows("ENSG00000002586.20", "ENSG00000002586.20_PAR_Y")
    assert row_of(cohort, "CD99") == [0, 1, 2]
    assert cohort.dropped[row_genes.PAR_Y] == 1


def test_the_highest_mean_wins_whatever_the_row_order(tmp_path):
    rows = ["TP53,1,2,3,4", "TP53,5,6,8,7", "TP53,8,7,6,5", "TP53,9,9,9,9"]
    kept = {
        tuple(row_of(load(tmp_path, "\n".join(["gene,S1,S2,S3,S4", *order])), "TP53"))
        for order in list(itertools.permutations(rows))[::3]
    }
    assert kept in ({(5, 6, 8, 7)}, {(8, 7, 6, 5)})


def test_probes():
    probes = {"1_at": "TP53", "2_at": "TP53", "3_at": "A /// B", "4_at": "---", "5_at": "FAM60A"}
    cohort = with_rows("1_at", "X2_at", "3_at", "4_at", "5_at", "P53", probes=probes)
    assert cohort.expression.genes == ("SINHCAF", "TP53")
    assert found(cohort, "TP53") == ("X2_at", "exact")
    assert found(cohort, "SINHCAF") == ("5_at", "previous symbol")
    assert found(cohort, "1_at") == ("X2_at", "probe")
    assert cohort.dropped[row_genes.NO_GENE] == 2
    assert cohort.dropped[row_genes.SEVERAL_GENES] == 1
    with pytest.raises(InputError, match="none of its rows"):
        with_rows("TP53", probes=probes)


@pytest.mark.parametrize(
    "table",
    [
        "probe,symbol\n11,TP53\n12,EGFR\n",
        "11\tTP53\n12\tEGFR\n",
        "Gene Symbol;Title;ID\nTP53;tumor protein;11\nEGFR;receptor;12\n",
        '"","PROBEID","SYMBOL"\n"1","11","TP53"\n"2","12","EGFR"\n',
    ],
)
def test_probe_tables(tmp_path, table):
    (tmp_path / "p").write_text(table)
    cohort = load(tmp_path, "id,S1,S2,S3,S4\n11,1,2,3,4\n12,4,3,2,1\n", matrix={"probes": "p"})
    assert (row_of(cohort, "TP53"), row_of(cohort, "EGFR")) == ([1, 2, 3, 4], [4, 3, 2, 1])


def test_entrez_ids_need_the_table_and_row_numbers_are_not_ids(tmp_path, monkeypatch):
    from harness.data.downloads.reference import TABLES

    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path))
    with pytest.raises(InputError, match="fetch tables=hgnc"):
        with_rows("7157", "1956")
    path = TABLES["hgnc"].remote.path
    path.parent.mkdir(parents=True)
    ids = ["11998\t7157", "3236\t1956", "5\t1", "7\t2", "8\t3"]
    path.write_text("hgnc_id\tentrez_id\n" + "".join(f"HGNC:{line}\n" for line in ids))
    assert found(with_rows("7157", "1956"), "TP53") == ("7157", "entrez")
    assert found(with_rows("TP53"), "7157") == ("TP53", "entrez")
    assert found(with_rows("MYC", "KRAS", "7157"), "TP53") == (None, "absent")
    with pytest.raises(InputError, match="labelled with numbers"):
        with_rows("1", "2", "3", "4")


@pytest.mark.parametrize("first", [["", ""], ["tumor protein p53", "lysyl oxidase"]])
def test_a_probe_table_is_read_by_the_column_that_holds_genes(first):
    table = pd.DataFrame({"ID": ["p1", "p2"], "GENE_NAME": first, "ORF": ["TP53", "LOX"]})
    assert row_genes.probes_in(table) == {"p1": "TP53", "p2": "LOX"}
