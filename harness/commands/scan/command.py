"""The command ``scan``."""

from harness.commands.declaration import Command

SCAN = Command(
    name="scan",
    description="Test each gene by itself, pooled over a cancer's cohorts.",
    examples=(
        "scan cancer=glioma",
        "scan cancer=breast genes=[AURKA,ESR1] adjust=auto figures=pdf",
    ),
    python_example='harness.scan(cancer="breast", genes=["AURKA", "ESR1"]).scan',
    returns="ScanResult: Its table scan has each gene's pooled hazard ratio and FDR.",
    summary="page:show_scan",
    result="result:ScanResult",
)
