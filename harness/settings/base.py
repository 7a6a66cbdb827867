"""What every model of settings does: it checks its values, and says what to write instead."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self, get_args

from pydantic import ConfigDict, ValidationError, model_validator
from pydantic.fields import FieldInfo

from harness.catalog.schema import Section
from harness.errors import InputError, suggest
from harness.settings.values import Identified


@dataclass(frozen=True)
class Origin:
    """What composing found out beside the values."""

    typed: frozenset[str] | None = None
    """The settings that came neither from the defaults nor the study; and steps' nulled keys."""
    groups: Mapping[str, str | None] = field(default_factory=dict)
    """The choices that were typed in place of the primary config's own."""
    flags: Mapping[str, str] = field(default_factory=dict)
    """``config_dir`` and ``config_name``, if they were given."""
    compared: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    """The keys of the further files of a step, by name."""


class Settings(Section):
    """A field's docstring is its help. ``None`` stands for a setting's default."""

    model_config = ConfigDict(validate_default=True)
    #: A setting that names further files of a step, with that step and its usual files.
    COMPARES: ClassVar[Mapping[str, tuple[str, tuple[str, ...]]]] = {}
    _origin: Origin = Origin()

    def __init__(self, /, **keys: Any) -> None:
        try:
            super().__init__(**keys)
        except ValidationError as error:
            raise _readable(error, keys) from None

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, content: Any) -> Any:
        if not isinstance(content, dict):
            return content
        for name in content:
            if name not in cls.model_fields:
                fix = suggest(name, cls.model_fields)
                raise InputError(f"{name} is not a setting here", fix=fix)
        return {name: value for name, value in content.items() if value is not None}

    @classmethod
    def declared(cls) -> dict[str, FieldInfo]:
        """Give the settings by name."""
        return cls.model_fields

    @classmethod
    def steps(cls) -> list[str]:
        """Name the settings that choose a file of ``conf/<setting>/``, and tune its keys."""
        return [name for name, declared in cls.model_fields.items() if declared.discriminator]

    @classmethod
    def step_keys(cls, step: str) -> dict[str, FieldInfo]:
        """Give the keys that any method of a step has."""
        kinds = get_args(cls.model_fields[step].annotation)
        return {name: declared for kind in kinds for name, declared in kind.model_fields.items()}

    @classmethod
    def full_key(cls, key: str) -> str:
        """Give the dotted key for which ``key`` is short, which is usually ``key`` itself."""
        return key

    @property
    def origin(self) -> Origin:
        """Where the values came from."""
        return self._origin

    def with_origin(self, origin: Origin) -> Self:
        """Note where the values came from."""
        self._origin = origin
        return self

    def replace(self, **changes: Any) -> Self:
        """Copy the settings with some values changed, which are not checked again."""
        return self.model_copy(update=changes)

    def as_plain(self) -> dict[str, Any]:
        """Give the values as JSON can hold them, with signatures and cohorts by id."""
        return {name: plain(value) for name, value in self}


def plain(value: Any) -> Any:
    """Give a setting's value as JSON can hold it."""
    if isinstance(value, Settings):
        return value.as_plain()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Identified):
        return value.id
    return str(value) if isinstance(value, Path) else value


def _readable(error: ValidationError, keys: Mapping[str, Any]) -> InputError:
    """A validator raises either a whole InputError, or a ValueError that holds the fix."""
    problem = error.errors(include_url=False)[0]
    context = problem.get("ctx", {})
    if isinstance(context.get("error"), InputError):
        return context["error"]
    if problem["type"] == "literal_error":
        options = context["expected"].split("'")[1::2]
        fix = suggest(str(problem["input"]), options)
    else:
        fix = str(context.get("error") or problem["msg"].replace("Input should be", "write"))
    name = str(problem["loc"][0])
    shown = " ".join(str(keys.get(name)).split())[:80]
    return InputError("this value does not fit", place=f"{name}={shown}", fix=fix)
