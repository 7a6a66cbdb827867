"""A command as a function of ``harness``, with its settings as keywords and in its docstring."""

import inspect
import textwrap
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from harness.catalog.descriptions import descriptions
from harness.commands.add.objects import with_objects
from harness.commands.declaration import Command
from harness.settings.base import Settings

_OTHER_KEYWORDS = """\
**groups
    Further config groups, as ``preset="quick"``; dotted keys, as ``**{"select.top": 20}``;
    and ``config_dir`` and ``config_name``, which are --config-dir and --config-name."""


def python_function(command: Command) -> Callable[..., Any]:
    """Make the function."""

    def function(**settings: Any) -> Any:
        found = command.run(command.configure(with_objects(settings), is_literal=True))
        run = found.run if command.result else {}
        for message in (*run.get("errors", ()), *run.get("warnings", ())):
            warnings.warn(message, stacklevel=2)
        return found

    parameters, described, meanings = [], [], descriptions(command.settings)
    for name, field in command.settings.model_fields.items():
        kind = _accepted(field.annotation)
        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(name, keyword, default=field.default, annotation=kind))
        text = _indented(meanings[name])
        described.append(f"{name} : {kind}, default {field.default!r}\n{text}")
    parameters.append(inspect.Parameter("groups", inspect.Parameter.VAR_KEYWORD))
    function.__name__ = function.__qualname__ = command.python_name or command.name
    function.__module__ = "harness"
    kind, _, meaning = command.returns.partition(": ")
    function.__signature__ = inspect.Signature(parameters, return_annotation=kind)  # type: ignore[attr-defined]
    function.__doc__ = (
        "\n".join([f"{command.description}\n\nParameters\n----------", *described, _OTHER_KEYWORDS])
        + f"\n\nReturns\n-------\n{kind}\n{_indented(meaning)}"
        + f"\n\nExamples\n--------\n>>> {command.python_example}  # doctest: +SKIP"
    )
    return function


def _indented(text: str) -> str:
    return textwrap.indent(textwrap.fill(" ".join(text.split()), 84), "    ")


def _accepted(annotation: Any) -> str:
    """Name what a setting accepts, which is more than the type that it is stored as."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _accepted(arguments[0])
    if origin is Literal:
        return f"Literal[{', '.join(map(repr, arguments))}]"
    if origin is tuple:
        return f"{_accepted(arguments[0])} | list"
    if origin is dict or (isinstance(annotation, type) and issubclass(annotation, Settings)):
        return "str | dict"
    if arguments:
        return " | ".join(dict.fromkeys(map(_accepted, arguments)))
    names = {Any: "str | object", Path: "str | Path", type(None): "None"}
    return names.get(annotation) or annotation.__name__
