"""The command ``fetch``."""

from harness.commands.declaration import Command

FETCH = Command(
    name="fetch",
    description="Download cohorts and reference tables, and verify the cohorts' counts.",
    examples=(
        "fetch cohorts=tcga_meso",
        "fetch cancer=lung",
        "fetch 'cohorts=*'",
        "fetch 'tables=[hgnc,hallmark]'",
    ),
    python_example='harness.fetch(cohorts="tcga_meso", tables="hallmark")',
    returns="list[Fetched]: The files of each cohort and table. If any fails or is refused, the "
    "others are finished and kept, and then InputError is raised.",
    prints_as_it_works=True,
    analysis="analysis:fetch_or_raise",
    summary="summary:fetch",
)
