"""The command ``add``: show what was written, and the evidence for it."""

from __future__ import annotations

from contextlib import closing

from harness.catalog.cohort import CohortSpec
from harness.catalog.signature import Signature
from harness.commands.add.analysis import Added, add_entries
from harness.commands.add.questions import answer
from harness.commands.add.settings import AddSettings
from harness.commands.fetch.summary import DownloadBar
from harness.errors import some_of
from harness.figures import terminal
from harness.wording import count


def add(settings: AddSettings) -> int:
    with closing(DownloadBar()) as bar:
        added = add_entries(settings, bar.update)
    for each in added:
        if isinstance(each.entry, Signature):
            _show_signature(each.entry)
        else:
            _show_cohort(each, each.entry)
        for note in each.notes:
            terminal.say(f"  {note}", "yellow")
    first = added[0]
    where = str(first.path) if len(added) == 1 else f"{len(added):,} files in {first.path.parent}"
    terminal.say()
    if settings.dry_run:
        terminal.say(f"{first.text if len(added) == 1 else ''}Would write {where}")
        return 0
    terminal.say(f"Wrote {where}", "bold")
    words = [answer("workspace", str(settings.workspace))] if settings.workspace else []
    if len(added) == 1:
        words.append(answer("cohorts" if first.cohort else "signatures", first.id))
    is_unfollowed = first.cohort and first.cohort.expression and not first.cohort.endpoints
    command = "score" if is_unfollowed else "validate"
    terminal.say(" ".join([f"Next: python -m harness {command}", *words]))
    return 0


def _show_signature(signature: Signature) -> None:
    trained_on = "unknown" if signature.trained_on is None else some_of(signature.trained_on)
    what = "a table of scores" if signature.scores else count(len(signature.weights), "gene")
    terminal.say(f"{signature.id}: {what}; trained on: {trained_on or 'none'}", "bold")
    if signature.scale != "log2":
        terminal.say(f"  scale: {signature.scale}; the weights are for unlogged values")
    if signature.pairs:
        pairs = (f"({pair}) {weight:+.6g}" for pair, weight in signature.pairs.items())
        terminal.say(f"  pairs, whose weight is added where they hold: {some_of(pairs, 20)}")
    elif isinstance(signature.genes, dict):
        weights = (f"{gene} {weight:+.6g}" for gene, weight in signature.genes.items())
        terminal.say(f"  {some_of(weights, 20)}")
    elif signature.genes:
        terminal.say(f"  to be fitted on {signature.fit_on}: {some_of(signature.genes, 20)}")
    for kind, genes in (("risk", signature.risk), ("protective", signature.protective)):
        if genes:
            terminal.say(f"  {kind}: {some_of(genes, 10)}")


def _show_cohort(added: Added, spec: CohortSpec) -> None:
    cohort = added.cohort
    assert cohort
    counts = {
        "tumours": len(cohort.samples),
        "normals": len(cohort.normal_patients),
        "genes": len(cohort.expression.genes) if cohort.expression else 0,
    }
    terminal.say(
        f"{spec.id}: {', '.join(f'{n:,} {what}' for what, n in counts.items() if n)}", "bold"
    )
    for cause, dropped in cohort.dropped.items():
        terminal.say(f"  {dropped:>7,}  {cause}", "dim")
    for (name, lowest, highest), file in zip(added.ranges, spec.expression, strict=True):
        terminal.say(f"  {name}: values from {lowest:,.6g} to {highest:,.6g}, read as {file.scale}")
    for table in spec.clinical:
        for role, column in (("samples", table.sample), ("patients", table.patient)):
            if column:
                terminal.say(f"  {role}: column {column}")
    if tissue := spec.tissue:
        terminal.say(
            f"  tissue: column {tissue.column}; tumours are {some_of(tissue.tumor, 3)}; "
            f"normals are {some_of(tissue.normal, 3) or 'none'}"
        )
    terminal.say(f"  covariates: {some_of(spec.covariates, 20) or 'none'}")
    if spec.endpoints:
        terminal.say()
        _show_endpoints(added, spec)
    terminal.say()
    for reason in added.reasons:
        terminal.say(f"  {reason}", "dim")


def _show_endpoints(added: Added, spec: CohortSpec) -> None:
    rows = []
    for name, columns in spec.endpoints.items():
        found = added.follow_up[name]
        median = found["median_follow_up_years"]
        time = " or ".join(filter(None, (columns.time, columns.censor_time)))
        event = columns.event
        if columns.start:
            time += f" since {columns.start}"
        if columns.event_values:
            event += f" = {some_of(columns.event_values)}"
        row = {
            "endpoint": name,
            "time": time,
            "unit": columns.unit or "dates",
            "event": event,
            "patients": f"{found['n']:,}",
            "events": f"{found['events']:,}",
            "median follow-up": "not reached" if median is None else f"{median:.1f} y",
            "longest": f"{found['longest_follow_up_years']:.1f} y",
        }
        rows.append(list(row.values()))
    terminal.table(list(row), rows, left=4)
    for name, found in added.follow_up.items():
        for cause, dropped in found["dropped"].items():
            terminal.say(f"  {name}: left out {dropped:,} {cause}")
