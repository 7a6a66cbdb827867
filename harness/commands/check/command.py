"""The commands ``baseline`` and ``check``."""

from harness.commands.declaration import Command

BASELINE = Command(
    name="baseline",
    description="Record a sweep's metrics in a file to commit.",
    examples=("baseline cancer=breast",),
    python_example='harness.baseline(cancer="breast").path',
    section="run",
    returns="Recorded: The path of the file, and the result of the sweep that it records.",
    analysis="analysis:record_baseline",
    summary="summary:show_recorded",
)
CHECK = Command(
    name="check",
    description="Find the metrics that have drifted from the record; exit 1 if there are any.",
    examples=(
        "check",
        "check tolerance='{hr_sd:1e-4}' allow_missing=[my_private_cohort]",
        "check baseline=results/first against=results/second",
    ),
    python_example="assert harness.check().passed",
    returns="Checked: Whether it passed, and the findings as a DataFrame.",
    analysis="analysis:check_baseline",
    summary="summary:show_checked",
)
