"""The table of commands: whatever a folder here declares in its ``command.py``."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from harness.commands.declaration import Command

# As --help lists them. Any other comes last.
_ORDER = (
    *("run", "profile", "explain", "scan", "score"),
    *("list", "validate", "fetch", "add", "baseline", "check", "discover", "report"),
)


def _declared() -> Iterator[Command]:
    for file in sorted(Path(__file__).parent.glob("*/command.py")):
        package = f"harness.commands.{file.parent.name}"
        for value in vars(import_module(f"{package}.command")).values():
            if isinstance(value, Command):
                yield replace(value, package=package)


def _position(command: Command) -> int:
    return _ORDER.index(command.name) if command.name in _ORDER else len(_ORDER)


COMMANDS = {command.name: command for command in sorted(_declared(), key=_position)}
