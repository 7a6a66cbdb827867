"""The command ``score``."""

from harness.commands.declaration import RESULT, Command

SCORE = Command(
    name="score",
    description="Give patients their scores and risk groups. They need no follow-up.",
    examples=(
        "score signatures=sotiriou2006_ggi expression=patient.csv freeze_on=gse7390",
        "score signatures=my_signature cohorts=new_patients freeze_on=training split=tertile",
    ),
    python_example='harness.score(signatures=mine, expression=tpm, freeze_on="ours").scores',
    returns="Result: Its table scores has a row for each signature and patient. Values on another "
    "scale than those of freeze_on give a warning.",
    analysis="analysis:score_patients",
    result=RESULT,
    figures="report:FIGURES",
    page="report:write_report",
    summary="report:show_scores",
)
