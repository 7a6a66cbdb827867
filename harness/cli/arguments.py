"""The command line: what its words mean, and the help that says so."""

import shutil
import textwrap
from typing import Any

from harness.catalog.descriptions import descriptions
from harness.commands.declaration import Command
from harness.commands.table import COMMANDS
from harness.errors import InputError, suggest
from harness.settings.repeat import as_typed

_INTRODUCTION = """\
Which gene signature predicts survival best? harness scores each signature on each cohort
and gives hazard ratios, C-indexes and AUCs, paired tests, a leaderboard and a report.

Your own signature is a file such as signatures/my_signature.yaml:

  cancer: breast
  genes: {AURKA: 0.6, ESR1: -0.3}     # a higher score means a higher risk
"""
_CLOSING = """\
  -m, --multirun           run once for each of several values: -m split=median,tertile
  -c, --cfg                show the composed settings as YAML, and stop
  -cd, --config-dir DIR    look for config files here first
  -cn, --config-name NAME  start from conf/NAME.yaml, in place of conf/config.yaml
  --version                show the version

Write a list as key=[a,b] without spaces; in zsh, put the whole word in quotes.
Exit codes: 0 done, 1 check found drift, 2 bad input.
"""
_SHORT = {"-h": "--help", "help": "--help", "-m": "--multirun", "-r": "--run", "-c": "--cfg"}
_SWITCHES = {*_SHORT.values(), "--version", "--resolve"}
_CONFIG_FLAGS = {"-cd": "--config-dir", "-cn": "--config-name"}
#: Hydra's other flags, with what serves in their place.
_UNSUPPORTED = {
    ("--config-path", "-cp"): "use --config-dir",
    ("--info", "-i", "--package", "-p"): "--cfg shows the composed settings",
    ("--hydra-help",): "see --help",
    ("--experimental-rerun",): "run.json has the command that repeats a run, under repeat",
    ("--shell-completion", "-sc"): "--help lists the settings",
}


class Arguments:
    """A command line, taken apart."""

    def __init__(self, words: list[str]) -> None:
        self.word: str | None = None  # the command's name, if it was typed
        self.flags: set[str] = set()
        self.configs: dict[str, str] = {}  # config_dir and config_name
        self.typed: dict[str, str] = {}
        remaining = list(words)
        while remaining:
            word = remaining.pop(0)
            if word.startswith("-") or word == "help":
                self._take_flag(word, remaining)
            elif word in COMMANDS and self.word is None:
                self.word = word
            else:
                self._take_key(word)

    @property
    def command(self) -> Command:
        """The command to run."""
        return COMMANDS[self.word or "run"]

    def _take_flag(self, word: str, remaining: list[str]) -> None:
        name, equals, value = word.partition("=")
        flag = (_SHORT | _CONFIG_FLAGS).get(name, name)
        key = flag.lstrip("-").replace("-", "_")
        self.flags.add(flag)
        if flag in _CONFIG_FLAGS.values():
            if not (value if equals else remaining):
                raise InputError(f"{name} needs a value", fix=f"write {name} NAME")
            self.configs[key] = value or remaining.pop(0)
        elif flag == "--cfg":
            if not equals and remaining[:1] in (["job"], ["all"], ["hydra"]):
                value = remaining.pop(0)
            if value not in ("", "job", "all"):
                raise InputError(f"--cfg {value} is not supported", fix="write --cfg, or --cfg job")
        elif flag not in _SWITCHES:
            for names, fix in _UNSUPPORTED.items():
                if name in names:
                    raise InputError(f"Hydra's {name} is not supported", fix=fix)
            fix = f"write {key}=VALUE, without dashes; see --help"
            raise InputError(f"{name} is not an option", fix=fix)
        elif equals:
            raise InputError(f"{name} takes no value", fix=f"write {name} alone")

    def _take_key(self, word: str) -> None:
        """Every setting is always in the config, so ``+key`` and ``++key`` mean ``key``."""
        key, equals, value = word.partition("=")
        if key.startswith("~"):
            key = key[1:]
            value = "none" if key in self.command.settings.steps() else "null"
        elif not (equals or self.word or self.typed or word in self.command.settings.model_fields):
            raise InputError(f"{word} is not a command", fix=suggest(word, COMMANDS))
        elif not equals:
            fix = "write key=value without spaces, or put the value in quotes"
            raise InputError(f"{word} is not a setting", fix=fix)
        self.typed[key.lstrip("+")] = value


def help_text(word: str | None) -> str:
    """Help on one command; without one, the list of commands and help on the sweep."""
    command = COMMANDS[word or "run"]
    parts = [f"Usage: python -m harness {word or '[COMMAND]'} [key=value ...]\n"]
    if word is None:
        summaries = {name: entry.description for name, entry in COMMANDS.items()}
        parts += [_INTRODUCTION, "Commands (each has its own --help)\n" + _columns(summaries)]
    else:
        parts.append(f"{command.description}\n")
    examples = [f"  python -m harness {example}".rstrip() for example in command.examples]
    fields = command.settings.model_fields
    settings = {
        name + _default(fields[name].default): " ".join(description.split())
        for name, description in descriptions(command.settings).items()
    }
    parts += ["\n".join(["Examples", *examples, ""]), "Settings\n" + _columns(settings), _CLOSING]
    return "\n".join(parts)


def _default(value: Any) -> str:
    return "=" if value is None or value == () else f"={as_typed(value)}"


def _columns(rows: dict[str, str]) -> str:
    indent = max(map(len, rows)) + 4
    width = max(indent + 30, min(shutil.get_terminal_size().columns, 110))
    return "".join(
        textwrap.fill(
            text, width, initial_indent=f"  {name}".ljust(indent), subsequent_indent=" " * indent
        )
        + "\n"
        for name, text in rows.items()
    )
