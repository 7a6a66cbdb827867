"""From a table of scores to one signature for each of its columns."""

from __future__ import annotations

import re
from collections.abc import Container

from harness.catalog.signature import ScoreFile, Signature
from harness.commands.add.ids import checked_id, id_from, stem_of
from harness.commands.add.questions import Findings, answer
from harness.commands.add.settings import AddSettings
from harness.commands.add.signatures.drafts import PROTECTIVE, RISK, Draft
from harness.commands.add.signatures.proposal import (
    ANY_SCORE,
    CLINICAL,
    ProposedSignature,
    chosen,
    facts_of,
)
from harness.data.assembly.score_tables import ScoreTable
from harness.data.clinical.columns import Column, words_of
from harness.errors import InputError, naming, some_of
from harness.wording import count

_MAY_BE_SURVIVAL = re.compile(r"\b(surv\w*|time|days|months|years|protect\w*|prob\w*)\b")
_SAYS_RISK = re.compile(r"\b(risk|hazard|death|mortality)")
_PREDICTED = re.compile(r"\b(pred\w*|score|risk|hazard|prob\w*|lp|model)\b")


def propose_scores(
    settings: AddSettings, taken: Container[str], findings: Findings
) -> list[ProposedSignature]:
    """Propose the signatures, with absolute paths. ``taken`` has the ids that are in use."""
    assert settings.scores
    path, direction = settings.scores.absolute(), (settings.direction or "").casefold()
    if direction not in ("", RISK, PROTECTIVE):
        fix = "give risk if a higher score means a worse outcome, or else protective"
        raise InputError("this value does not fit", place=f"direction={direction}", fix=fix)
    keys = {key: getattr(settings, key) for key in ("sample", "cohort", "sheet", "encoding")}
    table = ScoreTable.read(path, ScoreFile(path=path, **keys))
    names = [name for name in table.names if settings.only or not _is_clinical(table, name)]
    if others := [name for name in table.names if name not in names]:
        findings.notes.append(f"Left out as clinical, unless only= names them: {some_of(others)}.")
    if words := [name for name in table.text_columns if name != table.sample]:
        findings.notes.append(f"Left out, as they hold no numbers: {some_of(words)}.")
    if not names:
        raise InputError("it has no column of scores", file=path, fix="give one number a patient")
    with naming(path):
        names = [draft.name for draft in chosen([Draft(name, ()) for name in names], settings)]
        sizes = [count(len(table.scores(name)), "score") for name in names]
    doubtful = [name for name in names if name in table.frame and _may_be_survival(name)]
    if doubtful and not direction:
        answers = {
            "direction=risk": "a worse one",
            "direction=protective": "a better one; the scores are negated",
        }
        if rest := [name for name in names if name not in doubtful]:
            answers[answer("only", rest)] = (
                "add the others first, since one direction holds for all"
            )
        findings.ask(
            f"{some_of(doubtful)} may predict survival. What outcome does a higher number mean?",
            answers,
        )
    findings.settle()
    sign = -1 if direction == PROTECTIVE else 1
    meaning = "a lower risk, so it is negated" if sign < 0 else "a higher risk"
    facts = facts_of(Draft("", ()), settings)
    note, proposed = f"A higher number is taken to mean {meaning}.", []
    for name, size in zip(names, sizes, strict=True):
        signature = Signature(
            id=_id(name, len(names) > 1, settings, taken),
            scores={**keys, "path": path, "column": name, "sample": table.sample},
            direction=PROTECTIVE if sign < 0 else None,
            cutoff=None if settings.cutoff is None else sign * settings.cutoff,
            title=settings.title,
            **facts,
        )
        proposed.append(ProposedSignature(signature, [f"{size} by {table.sample}. {note}"]))
    if settings.trained_on is None:
        findings.notes.append("Without trained_on=, no cohort is kept out of the rank as training.")
    return proposed


def _is_clinical(table: ScoreTable, name: str) -> bool:
    if name not in table.frame or _PREDICTED.search(words_of(name)):
        return False
    column = Column(table.frame[name])
    is_dated = column.says("date")  # a spreadsheet may give its serial number
    return column.is_time or column.is_event or is_dated or bool(CLINICAL.fullmatch(name))


def _may_be_survival(name: str) -> bool:
    return bool(_MAY_BE_SURVIVAL.search(words_of(name))) and not _SAYS_RISK.search(words_of(name))


def _id(name: str, is_one_of_many: bool, settings: AddSettings, taken: Container[str]) -> str:
    if settings.id:
        return checked_id(settings.id) + (f"_{id_from(name)}" if is_one_of_many else "")
    is_bare = not is_one_of_many and ANY_SCORE.fullmatch(name.replace("_", " "))
    id_ = id_from(stem_of(settings.scores) if is_bare and settings.scores else name)
    return f"{id_}_scores" if id_ in taken else id_
