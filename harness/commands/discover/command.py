"""The command ``discover``."""

from harness.commands.declaration import Command

DISCOVER = Command(
    name="discover",
    description="Find a new signature, and judge it against the published ones.",
    examples=(
        "discover cohorts=tcga_kirc",
        "discover cohorts=tcga_kirc search=all",
        "discover cohorts=tcga_kirc select=stepwise screen.p=0.01 holdout=random",
        "discover cohorts=[gse70768,gse70769] select.folds=loo validate_on=tcga_prad",
        "discover cohorts=tcga_kirc compare=[elastic_net,stepwise,forest,svm]",
    ),
    python_example='harness.discover(cohorts="gse1992", select={"use": "stepwise", "top": 20})',
    returns="Discovery: A result whose signature is ready for a sweep. If nothing passes a step, "
    "a warning names the step, and signature is None.",
    result="result:Discovery",
    summary="summary:show_discovery",
)
