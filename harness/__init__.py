"""Compare prognostic gene signatures across cancer cohorts.

>>> import harness
>>> harness.sweep(cancer="breast").matrix("c_index")  # doctest: +SKIP
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import builtins
    from pathlib import Path

    from harness import stats as stats
    from harness.catalog.signature import Signature as Signature
    from harness.commands.add.analysis import Added
    from harness.commands.check.analysis import Checked, Recorded
    from harness.commands.discover.result import Discovery
    from harness.commands.fetch.analysis import Fetched
    from harness.commands.listing.analysis import Listing
    from harness.commands.profile.result import ProfileResult
    from harness.commands.result import Result
    from harness.commands.result import load as load
    from harness.commands.run.result import SweepResult
    from harness.commands.scan.result import ScanResult
    from harness.commands.validate.analysis import Validation
    from harness.data.cohort import Cohort as Cohort
    from harness.errors import InputError as InputError

    def sweep(**settings: Any) -> SweepResult: ...
    def profile(**settings: Any) -> ProfileResult: ...
    def explain(**settings: Any) -> Result: ...
    def discover(**settings: Any) -> Discovery: ...
    def scan(**settings: Any) -> ScanResult: ...
    def score(**settings: Any) -> Result: ...
    def list(**settings: Any) -> Listing: ...
    def validate(**settings: Any) -> Validation: ...
    def fetch(**settings: Any) -> builtins.list[Fetched]: ...
    def add(**settings: Any) -> builtins.list[Added]: ...
    def baseline(**settings: Any) -> Recorded: ...
    def check(**settings: Any) -> Checked: ...
    def report(**settings: Any) -> Path: ...


# Everything is imported on first use, so that --help and list start at once.
_HOMES = {
    "Cohort": "harness.data.cohort",
    "InputError": "harness.errors",
    "Signature": "harness.catalog.signature",
    "load": "harness.commands.result",
}


def _commands() -> dict[str, Any]:
    table = import_module("harness.commands.table").COMMANDS
    return {command.python_name or name: command for name, command in table.items()}


def __getattr__(name: str) -> Any:
    if name == "stats":
        return import_module("harness.stats")
    if name == "__version__":
        return import_module("importlib.metadata").version("signature-harness")
    if name == "__all__":  # import * must not replace Python's own list
        return [each for each in __dir__() if each != "list"]
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    # "from harness import wording" asks here first, perhaps while the commands are being imported.
    if name.startswith("_") or find_spec(f"harness.{name}") or name not in _commands():
        raise AttributeError(f"module 'harness' has no attribute {name!r}")
    make = import_module("harness.commands.python_function").python_function
    return globals().setdefault(name, make(_commands()[name]))


def __dir__() -> "builtins.list[str]":
    return [*_HOMES, *_commands(), "stats"]
