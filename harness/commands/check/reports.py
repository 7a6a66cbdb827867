"""A check's findings as plain lines, as Markdown, and as JUnit XML."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from harness.commands.check.baseline import CELL, Key
from harness.commands.check.drift import DRIFTED, EXCUSED, LOST, NEW, NEW_RULES, Check, Finding
from harness.errors import InputError, printable, some_of
from harness.results.ownership import is_sealed

HEADER = ("signature", "cohort", "metric", "old", "new")
_MARKDOWN_ROWS = 200  # for one cause; GitHub cuts a job summary at 1 MB
# The first release did not seal its files, so they are told by their shape.
_UNSEALED = {
    "check.md": r"# Signature check\n\n\*\*.*\*\*\n"
    r"(\n|(## Cause: |\| |check\.xml has |New, and |Excused as ).*\n)*",
    "check.xml": r"<\?xml .*\n<testsuites>\n"
    r"  <testsuite name=.signature-harness.(?s:.*)</testsuites>\n",
}


def refuse_users_files(folder: Path) -> None:
    """Refuse to write over a ``check.md`` or ``check.xml`` that the user wrote or edited."""
    for name, shape in _UNSEALED.items():
        if not (path := folder / name).is_file():
            continue
        text = path.read_text("utf-8", errors="replace")
        if not (is_sealed(text) or re.fullmatch(shape, text)):
            raise InputError(
                "you wrote or edited it, and nothing of yours is replaced",
                file=path,
                fix="rename or delete it, or choose another out=",
            )


def verdict(check: Check) -> str:
    counts = Counter(finding.status for finding in check.findings)
    recorded = sum(key.kind == CELL for key in check.old.rows)
    if check.passed:
        compared = sum(key.kind == CELL and key in check.new.rows for key in check.old.rows)
        return f"Passed: {compared:,} recorded metrics are within tolerance."
    return (
        f"Failed: {counts[DRIFTED]:,} drifted and {counts[LOST]:,} lost, of {recorded:,} metrics."
    )


def failures_by_cause(check: Check) -> dict[str, list[tuple[str, ...]]]:
    """The rows under :data:`HEADER` for each cause."""
    grouped = defaultdict(list)
    for finding in check.findings:
        if finding.fails:
            grouped[finding.cause].append(_row(finding))
    return grouped


def remarks(check: Check, limit: int) -> list[str]:
    """The new cells, the excused ones, and those under new rules, none of which fails."""
    lines = []
    for status, label in ((NEW, "New, and not in the baseline"), (EXCUSED, "Excused as missing")):
        found = [finding.key for finding in check.findings if finding.status == status]
        if cells := dict.fromkeys(f"{key.signature} on {key.cohort}" for key in found):
            lines.append(f"{label}: {len(found):,} metrics of {some_of(cells, limit)}.")
    if changed := Counter(each.column for each in check.findings if each.status == NEW_RULES):
        counts = ", ".join(f"{column} in {n:,}" for column, n in changed.items())
        lines.append(
            f"Changed only by this release's rules, and passed: {counts}. check.md lists them; "
            "record the baseline again to keep them."
        )
    return lines


def markdown(check: Check) -> str:
    lines = ["# Signature check", "", f"**{verdict(check)}**", ""]
    tables = {f"Cause: {cause}": rows for cause, rows in failures_by_cause(check).items()}
    if by_the_rules := [_row(each) for each in check.findings if each.status == NEW_RULES]:
        tables["Changed only by this release's rules"] = by_the_rules
    for title, rows in tables.items():
        lines += [f"## {_literal(title)}", "", _table_row(HEADER), "|" + " --- |" * 5]
        lines += [*map(_table_row, rows[:_MARKDOWN_ROWS]), ""]
        if len(rows) > _MARKDOWN_ROWS:
            lines += [f"check.xml has {len(rows) - _MARKDOWN_ROWS:,} more.", ""]
    for remark in remarks(check, _MARKDOWN_ROWS):
        lines += [_literal(remark), ""]
    return "\n".join(lines)


def junit(check: Check) -> str:
    """One test case for each signature on each cohort or pool."""
    cases: dict[tuple[str, str], list[Finding]] = {
        (_place(key), key.signature): [] for key in sorted(check.old.rows)
    }
    for finding in check.findings:
        cases.setdefault((_place(finding.key), finding.key.signature), []).append(finding)
    suite = ElementTree.Element("testsuite", name="signature-harness", tests=str(len(cases)))
    for (place, signature), findings in cases.items():
        case = ElementTree.SubElement(
            suite, "testcase", classname=printable(place), name=printable(signature)
        )
        if failed := [finding for finding in findings if finding.fails]:
            failure = ElementTree.SubElement(case, "failure", message=printable(failed[0].cause))
            failure.text = _lines(failed)
        elif any(finding.status == EXCUSED for finding in findings):
            ElementTree.SubElement(case, "skipped", message="excused by allow_missing")
        if by_the_rules := [finding for finding in findings if finding.status == NEW_RULES]:
            ElementTree.SubElement(case, "system-out").text = _lines(by_the_rules)
    for name, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(name, str(len(suite.findall(f"testcase/{tag}"))))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"


def _lines(findings: Iterable[Finding]) -> str:
    lines = ["{2}: {3} -> {4}; ".format(*_row(each)) + each.cause for each in findings]
    return printable("\n".join(lines))


def _place(key: Key) -> str:
    return key.cohort if key.kind == CELL else f"pool of {key.cohort}, {key.endpoint}"


def _row(finding: Finding) -> tuple[str, ...]:
    key = finding.key
    metric = key.metric if finding.column == "estimate" else f"{key.metric} {finding.column}"
    old, new = (
        "none" if value is None else value if isinstance(value, str) else f"{value:.9g}"
        for value in (finding.old, finding.new)
    )
    return key.signature, _place(key), metric, old, new


def _table_row(fields: Iterable[str]) -> str:
    return "| " + " | ".join(map(_literal, fields)) + " |"


def _literal(text: str) -> str:
    """Escape what Markdown would act on. An underscore inside a word does nothing."""
    return re.sub(r"([\\`*<>\[\]|&~$#@]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", " ".join(text.split()))
