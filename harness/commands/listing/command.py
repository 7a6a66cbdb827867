"""The command ``list``."""

from harness.commands.declaration import Command

LIST = Command(
    name="list",
    description="Show the signatures and cohorts.",
    examples=(
        "list cancer=breast",
        "list gene=AURKA year=2015-2020",
        "list title=hypoxia",
        "list signatures=paik2004_oncotype21",
    ),
    python_example='harness.list(cancer="breast").signatures',
    section="run",
    returns="Listing: The signatures and cohorts as DataFrames, and the names of the studies, "
    "presets, scorers and readers.",
    analysis="analysis:list_catalog",
    summary="summary:show_listing",
)
