"""JSON Schemas of the two kinds of YAML file, for completion and checking in editors."""

from __future__ import annotations

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from harness.catalog.cohort import CohortSpec, DataFile
from harness.catalog.schema import Section
from harness.catalog.signature import Signature

SCHEMAS: dict[str, type[Signature | CohortSpec]] = {"signature": Signature, "cohort": CohortSpec}


class _AsPeopleWrite(GenerateJsonSchema):
    """Allows the shorthands that the loader does, which pydantic can't see in validators."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        """YAML takes a PubMed id or an event's code for a number, and TRUE for a boolean."""
        return {"type": ["string", "number", "boolean"]}

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        values = self.generate_inner(schema["values_schema"])
        return {"type": "object", "additionalProperties": values or True}

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        """One item may stand for a list of one."""
        listed = super().tuple_schema(schema)
        return {"anyOf": [listed["items"], listed]} if "items" in listed else listed

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": [self.generate_inner(choice) for choice in schema["choices"].values()]}

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        """A path may stand for a file's section, unless that needs a scale."""
        section = super().model_schema(schema)
        for key, description in _descriptions(schema["cls"]):
            if key in section["properties"]:
                section["properties"][key]["description"] = description
        if issubclass(schema["cls"], DataFile) and "required" not in section:
            section["type"] = ["object", "string"]
        return section


def _descriptions(model: type) -> Iterator[tuple[str, str]]:
    """Yield each key with its docstring. Were pydantic to read these, every run would wait."""
    for each in (each for each in reversed(model.__mro__) if issubclass(each, Section)):
        (definition,) = ast.parse(inspect.getsource(each)).body
        for pair in pairwise(ast.iter_child_nodes(definition)):
            match pair:
                case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                    yield key, inspect.cleandoc(text)


def schema_text(entry: type[Signature | CohortSpec]) -> str:
    """The schema as JSON. The id is the file's name, and so no key."""
    schema = entry.model_json_schema(schema_generator=_AsPeopleWrite)
    del schema["properties"]["id"], schema["properties"]["file"], schema["required"]
    schema = {"$schema": _AsPeopleWrite.schema_dialect, **schema}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
