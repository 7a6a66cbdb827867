"""The command ``explain``."""

from harness.commands.declaration import RESULT, Command

EXPLAIN = Command(
    name="explain",
    description="Show what signatures measure: pathways, networks, immune cells, methylation.",
    examples=(
        "explain signatures=bai2020_meso5 cohorts=tcga_meso",
        "explain cancer=ccrcc cohorts=tcga_kirc gene_sets=[hallmark,my_sets.gmt] figures=pdf",
        "explain genes=results/my_discovery cohorts=tcga_lihc",
    ),
    python_example='harness.explain(signatures="bai2020_meso5", cohorts="tcga_meso").gsea',
    returns="Result: Its tables are DataFrames; sections says why any analysis did not run.",
    result=RESULT,
    summary="summary:show_explanation",
)
