"""The command ``validate``."""

from harness.commands.declaration import Command

VALIDATE = Command(
    name="validate",
    description="Load the data, and show what was dropped and which genes match.",
    examples=("validate signatures=my_signature cohorts=my_cohort",),
    python_example='harness.validate(signatures="paik*", cohorts="gse1992").genes',
    section="run",
    returns="Validation: The DataFrames cohorts, endpoints, dropped, signatures and genes, and the "
    "errors of the cohorts that can't be read.",
    model="harness.settings.common:SurvivalSettings",
    analysis="analysis:validate",
    summary="analysis:show_validation",
)
