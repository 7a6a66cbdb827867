"""Read a YAML file as plain data, remembering the line of every key; and write one.

Every scalar stays text until a schema asks for a number, so the gene ``NO`` is a gene and
``1e-3`` is a weight. No tag is obeyed: nothing is imported, evaluated or interpolated.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel
from yaml.error import MarkedYAMLError, YAMLError
from yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent
from yaml.nodes import MappingNode, Node, ScalarNode

from harness.decoding import decoded
from harness.errors import InputError, naming

MAX_BYTES = 5_000_000
MAX_DEPTH = 20
MAX_VALUES = 500_000
_HARMLESS_BYTES = 4096
"""So short a file, if it has no anchor, can be measured after it is built."""

Location = tuple[str | int, ...]
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_WIDTH = 100
_LONGEST_INLINE = 70


@dataclass(frozen=True)
class Document:
    """A file's content, and the line on which each location in it starts."""

    content: Any
    lines: dict[Location, int]

    def line_of(self, location: Location) -> int | None:
        """The line of the deepest part of ``location`` that the file spells out."""
        found: Location = ()
        for step in location:
            if (*found, step) in self.lines:
                found = (*found, step)
        return self.lines.get(found)


class _Loader(yaml.CBaseLoader):
    """Of YAML's guesses at a value's type, which are slow, it makes only that of an empty one."""

    def resolve(self, kind: type, value: Any, implicit: Any) -> str:
        return ":null" if value in _NULLS and implicit[0] else ""


def read_yaml(path: Path, encoding: str | None = None, content: bytes | None = None) -> Document:
    """Parse ``path``; a repeated key, or a file past the limits above, is an error."""
    lines: dict[Location, int] = {}
    with naming(path):
        root = _composed(yaml_bytes(path) if content is None else content, encoding)
        return Document(None if root is None else _plain(root, (), lines), lines)


def yaml_bytes(path: Path) -> bytes:
    """Give the content of a file that is within the limit."""
    try:
        if path.stat().st_size <= MAX_BYTES:
            return path.read_bytes()
    except OSError as error:
        raise InputError(error.strerror or str(error), file=path, fix="check the file") from None
    fix = "a YAML file describes one signature or cohort; keep data in tables"
    raise InputError(f"it is larger than {MAX_BYTES:,} bytes", file=path, fix=fix)


def _composed(content: bytes, encoding: str | None) -> Node | None:
    try:
        text = content.decode(encoding) if encoding else decoded(content)
        # Text pasted from a web page has no-break spaces, which YAML would take for letters.
        source = text.replace("\u00a0", " ").encode()
        if b"&" in source or len(source) > _HARMLESS_BYTES:
            _refuse_blow_ups(source)
        return yaml.compose(source, _Loader)
    except MarkedYAMLError as error:
        raise _syntax_error(error, source) from None
    except (YAMLError, UnicodeError):
        raise InputError("this is not text", fix="save it as UTF-8 text") from None


def _syntax_error(error: MarkedYAMLError, source: bytes) -> InputError:
    mark = error.problem_mark or error.context_mark
    line = b"".join(source.splitlines()[mark.line : mark.line + 1]) if mark else b""
    if line.lstrip(b" ").startswith(b"\t"):
        cause, fix = "it is indented with a tab", "indent with spaces"
    elif line.startswith(b"```"):
        cause, fix = "it has a Markdown code fence", "remove the lines with ```"
    else:
        cause, fix = str(error.problem), "close brackets, and quote text that holds ': ' or '#'"
    place = f"line {mark.line + 1}" if mark else None
    return InputError(f"this is not valid YAML: {cause}", place=place, fix=fix)


def _refuse_blow_ups(source: bytes) -> None:
    """Measure the depth, and the size with aliases expanded, before anything is built."""
    anchored_sizes: dict[str, int] = {}
    open_collections: list[tuple[str | None, int]] = []
    values = 0
    for event in yaml.parse(source, yaml.CSafeLoader):
        if isinstance(event, CollectionStartEvent):
            open_collections.append((event.anchor, values))
            anchored_sizes[event.anchor] = MAX_VALUES  # an alias inside its own anchor is endless
        elif isinstance(event, CollectionEndEvent):
            anchor, values_before = open_collections.pop()
            anchored_sizes[anchor or ""] = values - values_before
        values += anchored_sizes.get(event.anchor, 1) if isinstance(event, AliasEvent) else 1
        if values > MAX_VALUES or len(open_collections) > MAX_DEPTH:
            raise _too_big(event.start_mark.line + 1)


def _too_big(line: int) -> InputError:
    return InputError(
        f"it nests deeper than {MAX_DEPTH} levels or, with aliases expanded, "
        f"holds more than {MAX_VALUES:,} values",
        place=f"line {line}",
        fix="write the values out plainly, without aliases of aliases",
    )


def _plain(node: Node, location: Location, lines: dict[Location, int]) -> Any:
    if len(location) > MAX_DEPTH:
        raise _too_big(node.start_mark.line + 1)
    if isinstance(node, ScalarNode):
        return None if str(node.tag).endswith(":null") else node.value
    if isinstance(node, MappingNode):
        return _plain_mapping(node, location, lines)
    for index, item in enumerate(node.value):
        lines[(*location, index)] = item.start_mark.line + 1
    return [_plain(item, (*location, index), lines) for index, item in enumerate(node.value)]


def _plain_mapping(
    node: MappingNode, location: Location, lines: dict[Location, int]
) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    mapping: dict[str, Any] = {}
    for key_node, value_node in node.value:
        line = key_node.start_mark.line + 1
        if not isinstance(key_node, ScalarNode):
            raise InputError("a key is a list or a mapping", place=f"line {line}", fix="use a name")
        key = key_node.value.strip()
        if key in mapping:
            cause = f"{key} is given twice (first on line {lines[(*location, key)]})"
            raise InputError(cause, place=f"line {line}", fix="keep one of the two")
        lines[(*location, key)] = line
        value = _plain(value_node, (*location, key), lines)
        if key == "<<" and isinstance(value, dict):
            merged |= value
        else:
            mapping[key] = value
    return merged | mapping


def to_yaml(entry: BaseModel, comment: str = "") -> str:
    """The keys that differ from their defaults, in the schema's order, with floats in full.

    The id is left out, because it is the file's name. Paths are written as they are, so relative
    ones must be relative to where the file will be. ``comment`` goes above, as ``#`` lines.
    """
    content = _as_written(entry.model_dump(exclude={"id", "file"}, exclude_defaults=True))
    text = yaml.dump(content, Dumper=_Dumper, width=_WIDTH, allow_unicode=True, sort_keys=False)
    printable = ("".join(filter(str.isprintable, line)) for line in comment.splitlines())
    lines = [*(f"# {line}" for line in printable), *text.split("\n")]
    return "\n".join(line.rstrip(" ") for line in lines)


def _as_written(value: Any) -> Any:
    """Paths as text, and a list of one section as that section."""
    if isinstance(value, dict):
        return {key: _as_written(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        items = [_as_written(item) for item in value]
        is_one_section = isinstance(value, tuple) and len(items) == 1 and isinstance(items[0], dict)
        return items[0] if is_one_section else items
    return value.as_posix() if isinstance(value, Path) else value


class _Dumper(yaml.SafeDumper):
    """A list of names goes on one line, and so does a short mapping below the top."""

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> Any:
        is_inline = len(self.object_keeper) > 1 and len(str(mapping)) <= _LONGEST_INLINE
        return super().represent_mapping(tag, mapping, is_inline)

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> Any:
        is_inline = not any(isinstance(item, dict) for item in sequence)
        return super().represent_sequence(tag, sequence, is_inline)

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)
