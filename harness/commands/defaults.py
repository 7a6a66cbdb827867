"""The parts that a command with a result may leave out. They show its tables as they are."""

from pathlib import Path

from harness.commands.result import Result
from harness.commands.table import COMMANDS
from harness.figures import terminal
from harness.figures.page import Bullets, PageTable, Section
from harness.figures.registry import Figures
from harness.results.record import Record

MOST_ROWS = 50


def unchanged(record: Record) -> Record:
    """Give a stored record back as it is."""
    return record


FIGURES = Figures(unchanged)


def _tables(record: Record) -> dict[str, PageTable]:
    """Give each table's first rows, by title. A page is passed on, so it names no sample."""
    tables = {}
    for name, frame in record.tables.items():
        if "sample" not in frame:
            codes = [column for column in frame if column.endswith("_code")]
            shown = frame[:MOST_ROWS].drop(columns=codes).dropna(axis="columns", how="all")
            cut = f"The first {MOST_ROWS} rows of {name}.csv." if len(frame) > MOST_ROWS else ""
            tables[name.replace("_", " ").capitalize()] = PageTable(shown, cut)
    return tables


def show_tables(result: Result) -> None:
    """Print the tables."""
    for title, table in _tables(result.record).items():
        terminal.page_table(title, table, filter(None, [table.caption]))


def write_report(record: Record, folder: Path) -> None:
    """Write a page of the tables, the figures that name a section, and the notes."""
    run, command = record.shared, COMMANDS[record.shared.command]
    sections = [Section(title, [table]) for title, table in _tables(record).items()]
    sections.append(Section("Notes", [Bullets([*run.errors, *run.notes])]))
    gallery = command.part("figures").of(record)
    gallery.write_page(folder, command.name.capitalize(), command.description, sections)
