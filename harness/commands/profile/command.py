"""The command ``profile``."""

from harness.commands.declaration import Command

PROFILE = Command(
    name="profile",
    description="Show one signature in depth: curves, Cox tables, subgroups, a validated nomogram.",
    examples=(
        "profile signatures=sotiriou2006_ggi cohorts=gse1992",
        "profile signatures=my_signature cohorts=[fit_here,validate_here] adjust=[age,stage]",
        "profile signatures=bai2020_meso5 cuts='{stage:III}' score_as=group figures=pdf",
    ),
    python_example='harness.profile(signatures="sotiriou2006_ggi", cohorts="gse1992").cox',
    returns="ProfileResult: Its tables are DataFrames, and methods is text. The nomogram is fitted "
    "on the first of cohorts, and validated on the others.",
    result="result:ProfileResult",
)
