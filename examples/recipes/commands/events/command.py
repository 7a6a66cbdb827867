"""The command ``events``."""

from harness.commands.declaration import RESULT, Command

EVENTS = Command(
    name="events",
    description="Count each cohort's events.",
    examples=("events cancer=breast within=3",),
    python_example='harness.events(cancer="breast").counts',
    result=RESULT,
)
