"""Draw a result folder's page and figures again, from its tables alone."""

from pathlib import Path

from harness.commands.report.settings import ReportSettings
from harness.commands.result import load
from harness.errors import InputError
from harness.figures import terminal
from harness.progress import Progress
from harness.results.folders import redrawing, results_folder


def run_report(settings: ReportSettings, progress: Progress) -> Path:
    """Draw the report again, and give its path."""
    folder = settings.out
    if folder is None:
        results = results_folder(settings.workspace)
        runs = sorted(results.glob("[!.]*/run.json"), key=lambda path: path.stat().st_mtime_ns)
        if not runs:
            raise InputError("it holds no result", file=results, fix="name the folder with out=")
        folder = runs[-1].parent
    result = load(folder)
    with redrawing(folder) as staging:
        result.draw(staging, settings)
    return folder / "report.html"


def show_report(path: Path) -> None:
    """Print where the report is."""
    terminal.say(f"Report: {path}")
