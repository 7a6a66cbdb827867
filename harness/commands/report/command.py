"""The command ``report``."""

from harness.commands.declaration import Command

REPORT = Command(
    name="report",
    description="Redraw the report of a result folder.",
    examples=("report out=results/first figures=[pdf,png] figure_width_mm=85",),
    python_example='harness.report(out="results/first", figures="pdf")',
    returns="Path: The report.",
    summary="analysis:show_report",
)
