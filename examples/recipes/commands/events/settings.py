"""The settings of ``events``."""

from harness.settings.common import Cut, OutputSettings, SurvivalSettings


class EventsSettings(OutputSettings, SurvivalSettings):
    within: Cut = 5
    """Count the events up to this many years."""
