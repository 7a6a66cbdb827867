"""The manual's tables of settings, keys and columns, from their declarations."""

import json
import re
from collections import defaultdict
from importlib import import_module

import yaml

from harness.catalog.descriptions import descriptions
from harness.catalog.json_schema import SCHEMAS, schema_text
from harness.commands.table import COMMANDS
from harness.evaluation import tables as sweep
from harness.evaluation.flow import FLOW
from harness.results.table import Table
from harness.settings.repeat import as_typed
from tests.manual.pages import plain, table
from tests.shared import ROOT


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def setting_row(name, default, meaning):
    """A default that depends on the data is told in words, at the end of the docstring."""
    assert meaning, f"{name} has no docstring"
    meaning, *in_words = re.split(r"[;.] [Dd]efault: ", plain(meaning))
    shown = "" if default in (None, ()) else f"`{as_typed(default)}`"
    if isinstance(default, tuple) and len(default) > 3:  # so that it can wrap
        shown = code(default)
    if in_words:
        shown, _, rest = in_words[0].removesuffix(".").partition(". ")
        meaning += f". {rest}." if rest else "."
    return f"`{name}`", shown, meaning


def commands():
    rows = [(f"[`{name}`](#{name})", each.description) for name, each in COMMANDS.items()]
    return table(("Command", "What it does"), rows)


def once_each(name, rows, first_in, column, same_as):
    """A section's table. A row that ``first_in`` has from an earlier section is only named."""
    by_section = defaultdict(list)
    for row in rows:
        by_section[first_in.setdefault(row, name)].append(row)
    if own := by_section.pop(name, None):
        yield table((column, "Default", "Meaning"), own)
    for other, shared in by_section.items():
        yield f"{same_as.format(other)}: {', '.join(key for key, _, _ in shared)}.\n"


def settings():
    first_in, parts = {}, []
    same_as = "These settings are the same as in [`{0}`](#{0})"
    for name, command in COMMANDS.items():
        fields, meanings = command.settings.declared().items(), descriptions(command.settings)
        rows = [setting_row(key, field.default, meanings[key]) for key, field in fields]
        parts += [f"## {name}\n", *once_each(name, rows, first_in, "Setting", same_as)]
    return "\n".join(parts)


def steps():
    model, parts = COMMANDS["discover"].settings, []
    for step in model.steps():
        choices, keys = [], defaultdict(list)
        for file in sorted((ROOT / "conf" / step).glob("*.yaml")):
            text = file.read_text("utf-8")
            given = yaml.safe_load(text)
            kind = type(model.step_from(step, given))
            fixed = [f"{key}={as_typed(value)}" for key, value in given.items() if key != "method"]
            comment = " ".join(re.findall(r"^# (.*)", text, re.MULTILINE))
            choices.append((f"`{file.stem}`", plain(comment), code(fixed)))
            for key, field in kind.model_fields.items():
                if key not in ("use", "method"):
                    row = setting_row(f"{step}.{key}", field.default, descriptions(kind)[key])
                    keys[row].append(file.stem)
        parts.append(f"## {step}\n\nThe default is `{model.declared()[step].default}`.\n")
        parts.append(table((f"`{step}=`", "What it does", "It sets"), choices))
        if keys:
            rows = [(*row, code(files)) for row, files in keys.items()]
            parts.append(table(("Key", "Default", "Meaning", "For"), rows))
    return "\n".join(parts)


def key_row(name, key, is_required):
    assert "description" in key, f"{name} has no docstring"
    meaning = plain(key["description"])
    choices = [word for option in (key, *key.get("anyOf", ())) for word in option.get("enum", ())]
    if not all(word in meaning for word in choices):
        meaning += f" It is one of {code(choices)}."
    default = key.get("default")
    shown = "" if default in (None, [], {}) else f"`{as_typed(default)}`"
    return f"`{name}`", "required" if is_required else shown, meaning


def keys_of(kind):
    """A file's own keys, and then those of each section, under the key that leads to it."""
    schema = json.loads(schema_text(SCHEMAS[kind]))
    parts, first_in, sections = [], {}, {"": schema}
    for name, key in schema["properties"].items():
        for section in re.findall(r"#/\$defs/(\w+)", json.dumps(key)):
            sections[name] = schema["$defs"][section]
    for name, section in sections.items():
        if name:
            parts.append(f"### Under `{name}`\n\n{plain(section['description'])}\n")
        keys, required = section["properties"].items(), section.get("required", ())
        rows = [key_row(key, declared, key in required) for key, declared in keys]
        parts += once_each(name, rows, first_in, "Key", "These keys are the same as under `{}`")
    return "\n".join(parts)


def signature_keys():
    return keys_of("signature")


def cohort_keys():
    return keys_of("cohort")


def tables_of(command):
    if command.name == "run":  # other commands use its tables, so they lie in evaluation/
        return [value for value in vars(sweep).values() if isinstance(value, Table)] + [FLOW]
    return import_module(f"{command.package}.tables").TABLES


def columns():
    parts = []
    for name, command in COMMANDS.items():
        if command.result:
            parts.append(f"## {name}\n")
            for each in tables_of(command):
                parts.append(f"### {name}: {each.name}.csv\n\n{each.describe()}\n")
    return "\n".join(parts)
