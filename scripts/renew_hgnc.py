"""Renew the package's table of genes from HGNC's complete set.

    python -m harness fetch tables=hgnc refresh=true
    python scripts/renew_hgnc.py PATH/hgnc_complete_set.txt 2026-06-25

The date is that of the download. A new table can change which row a name finds, so run
``python -m harness check`` afterwards, and give the new date in docs/genes.md.
"""

from __future__ import annotations

import argparse
from datetime import date
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from harness.data.genes.symbols import (
    ALIAS,
    NAMES_FILE,
    PREVIOUS,
    SPELLING,
    TABLE_FILE,
    spelling_key,
)
from harness.files import replacing

COLUMNS = ["symbol", "hgnc_id", "ensembl_gene_id", "prev_symbol", "alias_symbol"]
NAMES = {"symbol": SPELLING, "prev_symbol": PREVIOUS, "alias_symbol": ALIAS}
CREDIT = "HUGO Gene Nomenclature Committee (HGNC), https://www.genenames.org; CC0"


def renew(complete_set: Path, downloaded: date, folder: Path) -> int:
    """Write the approved genes' table and its index into ``folder``, and return their number."""
    genes = pd.read_csv(complete_set, sep="\t", dtype=str, keep_default_na=False)
    genes = genes[genes["status"] == "Approved"].sort_values("symbol")
    columns = {name: genes[name].tolist() for name in COLUMNS}
    columns["protein_coding"] = (genes["locus_group"] == "protein-coding gene").tolist()
    metadata = {"date": downloaded.isoformat(), "credit": CREDIT}
    write(pa.table(columns, metadata=metadata), folder / TABLE_FILE.name)
    write(pa.table({"line": index_lines(genes)}, metadata=metadata), folder / NAMES_FILE.name)
    return len(genes)


def index_lines(genes: pd.DataFrame) -> list[str]:
    """List every name under its spelling key, which would take each run a tenth of a second."""
    return sorted(
        "\t".join([spelling_key(name), how, name, symbol])
        for column, how in NAMES.items()
        for symbol, entry in zip(genes["symbol"], genes[column], strict=True)
        for name in filter(None, entry.split("|"))
    )


def write(table: pa.Table, path: Path) -> None:
    with replacing(path) as partial:
        pq.write_table(
            table, partial, compression="zstd", compression_level=19, use_dictionary=False
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("complete_set", type=Path)
    parser.add_argument("downloaded", type=date.fromisoformat)
    arguments = parser.parse_args()
    count = renew(arguments.complete_set, arguments.downloaded, TABLE_FILE.parent)
    print(f"Wrote {count:,} genes to {TABLE_FILE}")
