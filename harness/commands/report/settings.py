"""The settings of ``report``."""

from harness.settings.common import FigureSettings, WorkspaceSettings
from harness.settings.values import Location


class ReportSettings(FigureSettings, WorkspaceSettings):
    """Redraw the report of a result folder."""

    out: Location | None = None
    """The result folder; default: the newest in results/."""
