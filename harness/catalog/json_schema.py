"""JSON Schemas of the two kinds of YAML file, for completion and checking in editors."""

from __future__ import annotations

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from harness.catalog.cohort import CohortSpec, DataFile
from harness.catalog.descriptions import descriptions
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
        for key, description in descriptions(schema["cls"]).items():
            if description and key in section["properties"]:
                section["properties"][key]["description"] = description
        if issubclass(schema["cls"], DataFile) and "required" not in section:
            section["type"] = ["object", "string"]
        return section


def schema_text(entry: type[Signature | CohortSpec]) -> str:
    """The schema as JSON. The id is the file's name, and so no key."""
    schema = entry.model_json_schema(schema_generator=_AsPeopleWrite)
    del schema["properties"]["id"], schema["properties"]["file"], schema["required"]
    schema = {"$schema": _AsPeopleWrite.schema_dialect, **schema}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
