"""Find what can be named: signature and cohort files, built in or in a workspace, and plug-ins."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from harness.catalog.cohort import CohortSpec
from harness.catalog.schema import Entry
from harness.catalog.signature import Signature
from harness.catalog.yaml_file import yaml_bytes
from harness.errors import InputError, suggest

_Entry = TypeVar("_Entry", bound=Entry)
_SUFFIXES = (".yaml", ".yml")
_FILES_REMEMBERED = 2000
Kind = Literal["scorer", "reader"]


@cache
def built_in_folder(name: str) -> Path:
    """``signatures``, ``cohorts`` or ``conf``: inside the package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def workspace_folder(workspace: str | os.PathLike[str] | None) -> Path:
    """The workspace as an absolute path; the current folder by default."""
    folder = Path(workspace or ".").absolute()
    if not folder.is_dir():
        raise InputError(
            "there is no such folder",
            file=folder,
            fix="set workspace= to the folder that holds your signatures/ and cohorts/",
        )
    return folder


def names_a_file(pattern: str) -> bool:
    """Whether it is the path of a YAML file, not an id or a glob."""
    return pattern.casefold().endswith(_SUFFIXES)


class Registry(Mapping[str, _Entry], Generic[_Entry]):
    """The entries of one kind by id. A file is parsed when it is first asked for."""

    def __init__(self, schema: type[_Entry], noun: str, workspace: Path) -> None:
        self.schema, self.noun = schema, noun
        top = built_in_folder(f"{noun}s")
        built_in, folder = _yaml_files(top), workspace / f"{noun}s"
        own = {
            id_: path
            for id_, path in ({} if folder == top else _yaml_files(folder)).items()
            if id_ not in built_in or not path.samefile(built_in[id_])
        }
        self.files = dict(sorted((built_in | own).items()))
        # In a checkout, the user's files lie beside our folders.
        self.own = frozenset(own) | {
            id_ for id_, path in built_in.items() if path.parts[:-1] == top.parts
        }
        self.replaced = frozenset(own.keys() & built_in.keys())
        self._parsed: dict[str, _Entry] = {}

    def __getitem__(self, id_: str) -> _Entry:
        if id_ not in self._parsed:
            path = self.files[id_]
            # Detecting an encoding takes as long as reading 100 files, and ours is known.
            encoding = None if id_ in self.own else "utf-8"
            self._parsed[id_] = _entry(self.schema, path, yaml_bytes(path), encoding)
        return self._parsed[id_]

    def __contains__(self, id_: object) -> bool:
        return id_ in self.files

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    def is_built_in(self, entry: _Entry) -> bool:
        """Whether it comes with the package."""
        return entry.id not in self.own and entry.file == self.files.get(entry.id, "")

    def origin(self, entry: _Entry) -> str:
        """Where an entry comes from, in words."""
        if entry.file != self.files.get(entry.id):
            return str(entry.file)
        if entry.id in self.replaced:
            return "workspace, replaces built-in"
        return "workspace" if entry.id in self.own else "built-in"

    def ids(self, pattern: str) -> list[str]:
        """The id itself, or those that match it as a glob in any letter case."""
        if pattern in self.files:
            return [pattern]
        return [id_ for id_ in self.files if fnmatchcase(id_.casefold(), pattern.casefold())]

    def select(self, pattern: str) -> list[_Entry]:
        """The entries that an id, a glob or the path of a YAML file names."""
        if pattern not in self.files and names_a_file(pattern):
            return [self.schema.from_file(Path(pattern).expanduser().absolute())]
        if not (ids := self.ids(pattern)):
            raise InputError(
                f"no {self.noun} matches {pattern}",
                place=f"{self.noun}s=",
                fix=f"{suggest(pattern, self.files)} (python -m harness list shows what there is)",
            )
        return [self[id_] for id_ in ids]


@lru_cache(_FILES_REMEMBERED)
def _entry(schema: Any, path: Path, content: bytes, encoding: str | None) -> Any:
    """Parse a file once in a process, for as long as it has the same bytes."""
    return schema.from_file(path, encoding, content)


@dataclass(frozen=True)
class Catalog:
    """Everything that a workspace can name."""

    workspace: Path
    signatures: Registry[Signature]
    cohorts: Registry[CohortSpec]

    @classmethod
    def open(cls, workspace: str | os.PathLike[str] | None = None) -> Catalog:
        """The built-in entries, joined by those of ``workspace`` (default: the current folder)."""
        folder = workspace_folder(workspace)
        return cls(
            folder, Registry(Signature, "signature", folder), Registry(CohortSpec, "cohort", folder)
        )


def _yaml_files(folder: Path) -> dict[str, Path]:
    """The YAML files below ``folder`` by stem, without hidden ones such as editors' copies."""
    found: dict[str, Path] = {}
    visited: set[str] = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        here = Path(parent)
        for name in sorted(names):
            if name.startswith(".") or not names_a_file(name):
                continue
            path = here / name
            first = found.setdefault(name.rpartition(".")[0], path)
            if first is not path and first.resolve() != path.resolve():
                raise InputError(
                    f"its id is also that of {first}", file=path, fix="rename one of the two files"
                )
    return found


@cache
def installed(kind: Kind) -> dict[str, EntryPoint]:
    """The plug-ins of one kind, by name, without importing any."""
    return {point.name: point for point in entry_points(group=f"harness.{kind}s")}


def load_plugin(kind: Kind, name: str) -> Any:
    """Import one plug-in."""
    if name not in installed(kind):
        raise InputError(f"no {kind} is called {name}", fix=suggest(name, installed(kind)))
    point = installed(kind)[name]
    try:
        return point.load()
    except Exception as error:  # somebody else's package may fail in any way
        raise InputError(
            f"the {kind} {name} ({point.value}) can't be imported: {error}",
            fix="reinstall the package that provides it",
        ) from error
