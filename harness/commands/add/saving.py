"""Put new YAML files into a workspace: all of them or none, and never over another."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

from harness.catalog.cohort import CohortSpec, DataFile
from harness.catalog.json_schema import schema_text
from harness.catalog.registry import Registry
from harness.catalog.signature import Signature
from harness.catalog.yaml_file import to_yaml
from harness.errors import InputError
from harness.files import discard

_File = TypeVar("_File", bound=DataFile)


def free_paths(
    registry: Registry[Any], workspace: Path, ids: Sequence[str], *, may_replace: bool
) -> list[Path]:
    """Give the new files' paths. Letter case is ignored, as some file systems ignore it.

    Only an id that the user typed (``may_replace``) may stand in for a built-in entry.
    """
    known = {id_.casefold(): id_ for id_ in registry}
    folder, seen = workspace / f"{registry.noun}s", set()
    for id_ in ids:
        if id_.casefold() in seen:
            raise InputError(
                f"two {registry.noun}s would be called {id_}", fix="give them different names"
            )
        seen.add(id_.casefold())
        if not (old := known.get(id_.casefold())):
            continue
        file = registry.files[old]
        if old in registry.own or file.is_relative_to(folder.resolve()):
            raise _exists(file)
        if not may_replace:
            raise InputError(
                f"a built-in {registry.noun} is called {old}",
                fix=f"choose another name with id=, or give id={old} to use yours in its place",
            )
    return [folder / f"{id_}.yaml" for id_ in ids]


def _exists(file: Path) -> InputError:
    return InputError(
        "it exists already, and add never overwrites; nothing was written",
        file=file,
        fix="choose another name with id=, or delete that file",
    )


def with_relative_paths(spec: CohortSpec, file: Path) -> CohortSpec:
    """Give the cohort as ``file`` holds it, so that the workspace can move."""

    def moved(section: _File) -> _File:
        paths = {key: getattr(section, key, None) for key in ("path", "probes")}
        return section.model_copy(
            update={k: _relative(p, file.parent) for k, p in paths.items() if p}
        )

    return spec.model_copy(
        update={
            "file": file,
            "expression": tuple(map(moved, spec.expression)),
            "clinical": tuple(map(moved, spec.clinical)),
            "methylation": spec.methylation and moved(spec.methylation),
        }
    )


def signature_in(file: Path, signature: Signature) -> Signature:
    """Give the signature as ``file`` holds it."""
    if scores := signature.scores:
        scores = scores.model_copy(update={"path": _relative(scores.path, file.parent)})
    return signature.model_copy(update={"file": file, "scores": scores})


def _relative(path: Path, folder: Path) -> Path:
    """Links inside the workspace are kept; elsewhere ``..`` must start from the real folder."""
    is_inside = (
        path.is_relative_to(folder.parent) and ".." not in path.parts[len(folder.parent.parts) :]
    )
    if not is_inside or folder.is_symlink():
        path, folder = path.parent.resolve() / path.name, folder.resolve()
    try:
        return Path(os.path.relpath(path, folder))
    except ValueError:  # another drive, on Windows
        return path


def text_of(entry: Signature | CohortSpec, comments: Sequence[str]) -> str:
    """Give the file's text, with the line by which editors find the schema."""
    lines = [f"yaml-language-server: $schema=../{_schema_path(entry)}"]
    lines += [" ".join(line.split()) for line in comments]
    text = to_yaml(entry, "\n".join(lines))
    if isinstance(entry, Signature) and entry.trained_on is None:
        # The same as leaving the key out, but it shows that the question was asked.
        text += "trained_on: unknown\n"
    return text


def _schema_path(entry: Signature | CohortSpec) -> str:
    return f"schemas/{'signature' if isinstance(entry, Signature) else 'cohort'}.schema.json"


def save(texts: Mapping[Path, str], like: Signature | CohortSpec, workspace: Path) -> None:
    """Create the files, and the schema of entries ``like`` this if the workspace lacks it."""
    schema = workspace / _schema_path(like)
    with ExitStack() as undo:
        for path, text in texts.items():
            try:
                _create(path, text, undo)
            except FileExistsError as error:
                raise _exists(Path(error.filename)) from None
        with suppress(FileExistsError):
            _create(schema, schema_text(type(like)), undo)
        undo.pop_all()


def _create(path: Path, text: str, undo: ExitStack) -> None:
    if not path.parent.is_dir():
        path.parent.mkdir(exist_ok=True)
        undo.callback(discard, path.parent)
    with path.open("x", encoding="utf-8", newline="\n") as file:
        undo.callback(path.unlink)
        file.write(text)
