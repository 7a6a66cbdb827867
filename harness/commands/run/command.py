"""The command ``run``."""

from harness.commands.declaration import Command

RUN = Command(
    name="run",
    python_name="sweep",
    description="Score every signature on every cohort, test them in pairs, and pool them.",
    examples=(
        "",
        "cancer=breast horizons=[3,5] adjust=[age,grade]",
        "cancer=breast reference=my_signature.yaml",
        "--multirun split=median,tertile",
    ),
    python_example='harness.sweep(signatures=[mine, "paik*"], cancer="breast").matrix("c_index")',
    returns="Result: Its answer and methods are text, and its tables, such as cells and "
    "leaderboard, are DataFrames. A cohort that can't be read gives a warning, and its cells "
    "carry the reason.",
    result="result:SweepResult",
)
