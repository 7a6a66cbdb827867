"""What the signature and cohort schemas share: field types, and errors that people can read."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from harness.catalog.yaml_file import Document, read_yaml
from harness.errors import InputError, suggest

_Item = TypeVar("_Item")
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑﹣－", "-"))


@lru_cache(1024)
def as_word(typed: str) -> str:
    """One spelling for a name, in a setting or a YAML file: ``Pan-cancer`` is ``pan_cancer``."""
    return re.sub(r"[\s-]+", "_", typed.strip().casefold())


def invalid(cause: str, fix: str, key: str | None = None) -> PydanticCustomError:
    """An error for a validator to raise; ``key`` points its message at that key's line."""
    return PydanticCustomError("invalid", "{cause}", {"cause": cause, "fix": fix, "key": key})


def _as_typed_number(value: Any) -> Any:
    """Accept a minus sign pasted from a PDF, and a decimal comma where it can be nothing else."""
    if not isinstance(value, str):
        return value
    text = re.sub(r"^([-+])\s+", r"\1", value.strip().translate(_DASHES))
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise invalid(f"the comma in {value} may mark decimals or thousands", "write it with a dot")
    return text.replace(",", ".")


def _as_typed_word(text: str) -> str:
    """Accept full-width letters, and a full stop after the word."""
    return as_word(unicodedata.normalize("NFKC", text).removesuffix("."))


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | int | float | dict | BaseModel) else value


def _split_ids(typed: tuple[str, ...]) -> tuple[str, ...]:
    parts = (part.strip() for text in typed for part in re.split(r"[,;\n]| and ", text))
    return tuple(filter(None, parts))


Number = Annotated[FiniteFloat, BeforeValidator(_as_typed_number)]
Year = Annotated[int, Field(ge=1980, le=2100)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Word = Annotated[Name, AfterValidator(_as_typed_word)]
OneOrMore = Annotated[tuple[_Item, ...], BeforeValidator(_as_list)]
#: Genes, accessions or ids, which hold no comma: ``A, B`` without brackets is two of them.
Ids = Annotated[OneOrMore[Name], AfterValidator(_split_ids)]


def _as_path(value: Any) -> Any:
    """A path typed on Windows names the same file everywhere."""
    return value.strip().replace("\\", "/") if isinstance(value, str) else value


FilePath = Annotated[Path, BeforeValidator(_as_path)]


class Section(BaseModel):
    """A mapping in a YAML file. Keys take any letter case; an unknown one is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, content: Any) -> Any:
        if not isinstance(content, dict):
            return content
        known: dict[str, Any] = {}
        for key, value in content.items():
            word = as_word(str(key))
            if word not in cls.model_fields:
                choices = set(cls.model_fields) - {"id", "file"}
                raise invalid(f"unknown key {key}", suggest(word, choices), key)
            if word in known:
                raise invalid(f"{key} is given twice", "keep one of the two", key)
            known[word] = value
        return {key: value for key, value in known.items() if value is not None}


class Entry(Section):
    """A whole signature or cohort, from a file or from Python keywords."""

    id: Name
    file: Path | None = None

    def __init__(self, **keys: Any) -> None:
        try:
            super().__init__(**keys)
        except ValidationError as error:
            raise _readable(error, keys.get("file") or keys.get("id")) from None

    @classmethod
    def from_file(
        cls, path: Path, encoding: str | None = None, content: bytes | None = None
    ) -> Self:
        """Read and check a YAML file, or its ``content`` if that is at hand. Its stem is the id."""
        document = read_yaml(path, encoding, content)
        if not isinstance(document.content, dict):
            raise InputError(
                "it holds no keys", file=path, fix="write one 'key: value' a line, with the space"
            )
        for key, value in document.content.items():
            if as_word(key) == "file" or (as_word(key) == "id" and value != path.stem):
                raise InputError(
                    f"unknown key {key}",
                    file=path,
                    place=f"line {document.line_of((key,))}",
                    fix="remove it: the id is the file's name",
                )
        entry = cls.__new__(cls)
        try:
            Section.__init__(entry, **{**document.content, "id": path.stem, "file": path})
        except ValidationError as error:
            raise _readable(error, path, document) from None
        return entry

    def locate(self, path: Path) -> Path:
        """Where a path in this file points."""
        return ((self.file.parent if self.file else Path()) / path.expanduser()).absolute()


# Otherwise pydantic would route its own validation through the __init__ above.
Entry.__init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]


def _readable(error: ValidationError, file: Any, document: Document | None = None) -> InputError:
    problem = error.errors(include_url=False)[0]
    key = problem.get("ctx", {}).get("key")
    location = (*problem["loc"], key) if key else problem["loc"]
    names = ".".join(step for step in problem["loc"] if isinstance(step, str) and "[" not in step)
    line = document.line_of(location) if document else None
    place = f"line {line} ({names})" if line and names else f"line {line}" if line else names
    cause, fix = _cause_and_fix(problem)
    return InputError(cause, file=file, place=place, fix=fix)


def _cause_and_fix(problem: ErrorDetails) -> tuple[str, str]:
    if problem["type"] == "invalid":
        return problem["msg"], problem["ctx"]["fix"]
    if problem["type"] == "missing":
        return f"{problem['loc'][-1]} is missing", f"add '{problem['loc'][-1]}: ...'"
    wanted = {
        "tuple_type": "a list, as [a, b]",
        "dict_type": "'key: value' pairs, as {a: 1, b: 2}",
        "model_type": "'key: value' pairs, as {a: 1, b: 2}",
        "float_type": "a number",
        "float_parsing": "a number",
        "bool_parsing": "true or false",
    }.get(problem["type"], problem["msg"].removeprefix("Input should be "))
    found = "an empty value" if problem["input"] is None else repr(problem["input"])[:80]
    return f"{found} does not fit here", f"write {wanted}"
