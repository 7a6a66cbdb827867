"""What a discovery found, in sentences and tables for the page and the terminal."""

from __future__ import annotations

import numpy as np

from harness.commands.discover.names import name_of
from harness.commands.discover.report.rivals import against_rivals
from harness.commands.discover.report.search import luck_of, winner_of
from harness.commands.discover.report.view import DiscoveryView
from harness.commands.run.report.answer import answer_text, with_names
from harness.figures.page import PageTable
from harness.results.record import Record
from harness.wording import count, interval, number, percent_below

FLATTERS = "The apparent C is measured on the patients who chose the genes, so it flatters."
KINDS_OF_C = {"apparent": "apparent", "cross_validated": "cross-validated", "test": "test"}


def answer(record: Record) -> list[str]:
    """Give the findings, and the answer of the sweep over the validation cohorts."""
    if "validation" not in record.run:
        return findings(record)
    sweep = DiscoveryView(record).sweep.view
    paragraphs = with_names(sweep, answer_text(sweep)).split("\n\n")
    return findings(record) + [f"In the validation cohorts: {each}" for each in paragraphs]


def findings(record: Record) -> list[str]:
    """Say which genes were chosen, and how well they do on patients who did not choose them."""
    run = record.run
    if stopped := run["stopped"]:
        return [f"No signature: nothing passed the step {stopped['step']} ({stopped['cause']})."]
    row = record.tables["performance"].iloc[0]
    is_search = "search_choice" in record.tables
    chooser = f"{winner_of(record)} It" if is_search else name_of(run["method"])
    lines = [
        f"{chooser} chose {count(row['genes'], 'gene')} "
        f"on {count(row['n'], 'patient')} with {count(row['events'], 'event')}."
    ]
    apparent = f"Its apparent C-index, on those same patients, is {row['c_apparent']:.3f}"
    if np.isnan(row["c_cross_validated"]):
        lines.append(f"{apparent}. That flatters it, and it was not cross-validated.")
    else:
        honest = _c(
            row["c_cross_validated"], row["low_cross_validated"], row["high_cross_validated"]
        )
        how = "cross-validated, and allowing for the choice" if is_search else "cross-validated"
        lines.append(f"{apparent}; {how}, it is {honest}. Quote the second figure.")
    lines += luck_of(record, "cross_validated")
    if row["n_test"]:
        where = f"On the {count(row['n_test'], 'patient')} set aside"
        where += f", with {count(row['events_test'], 'event')},"
        found = f"is {_c(row['c_test'], row['low_test'], row['high_test'])}"
        lines.append(f"{where} it {'has no estimate' if np.isnan(row['c_test']) else found}.")
    if "validation" in run:
        lines += _validation(record) + luck_of(record, "validation")
    return lines + against_rivals(DiscoveryView(record)) + competing_events(record)


def competing_events(record: Record) -> list[str]:
    """Say how competing events were treated, if there were any."""
    if not (competing := record.run.get("competing_events")):
        return []
    return [
        f"The training cohorts' {count(competing, 'competing event')} counted as censored, so the "
        "weights, hazard ratios and C are cause-specific. The model gives no absolute risk, and "
        "the curves are the groups' observed cumulative incidences."
    ]


def _c(estimate: float, low: float, high: float) -> str:
    text = interval(estimate, low, high, 3)
    return f"{text}, which chance could give" if low <= 0.5 <= high else text


def _validation(record: Record) -> list[str]:
    name, lines = record.run["settings"]["name"], []
    for cell in record.rows("cells", signature=name, metric="c_index").itertuples():
        if np.isnan(cell.estimate):
            lines.append(f"In {cell.cohort} it has no estimate: {cell.reason}.")
            continue
        line = f"In {cell.cohort} it is {_c(cell.estimate, cell.ci_low, cell.ci_high)}"
        if cell.coverage < 1:
            line += f", with {percent_below(cell.coverage)} of its weight measured"
        lines.append(f"{line} ({cell.caution})." if isinstance(cell.caution, str) else f"{line}.")
    return lines


def funnel_table(record: Record) -> PageTable:
    """Give each step's rule, and the genes of each assay that it left."""
    rows = []
    for step, own in record.tables["funnel"].groupby("step", sort=False):
        rule = own["rule"].iloc[0]
        row = {"Step": step, "Rule": f"skipped: {rule}" if own["skipped"].iloc[0] else rule}
        rows.append(row | {f"{each.assay} genes": each.genes for each in own.itertuples()})
    return PageTable.of(rows)


def weights_table(record: Record) -> PageTable:
    """Give the signature's genes, the heaviest first."""
    signature = record.run["signature"]
    title = "Weight per SD" if signature.get("standardize") else "Weight per log2 unit"
    caption = "A positive weight raises the risk."
    if "model" in signature:
        title = "Importance"
        caption = (
            "The model is a sum of trees, and has no weights. A gene's importance is its share of "
            "what the splits gain, and is negative if the score falls as the gene rises. "
            "Genes are z-scored in each cohort, and one that is not measured stays at its mean."
        )
    rows = ({"Gene": gene, title: number(value, 4)} for gene, value in signature["genes"].items())
    return PageTable.of(rows, caption)


def performance_table(record: Record) -> PageTable:
    """Give each method's size, its AIC, and each kind of C that the run has."""
    table, rows = record.tables["performance"], []
    kinds = {
        name: f"C, {word}" for name, word in KINDS_OF_C.items() if table[f"c_{name}"].notna().any()
    }
    for row in table.to_dict("records"):
        shown = {"Method": name_of(row["method"]), "Genes": row["genes"], "Patients": row["n"]}
        shown["AIC"] = number(row["aic"], 1)
        for name, title in kinds.items():
            shown[title] = interval(
                row[f"c_{name}"], row.get(f"low_{name}"), row.get(f"high_{name}"), 3
            )
        if table["empty_folds"].any():
            shown["Folds without a model"] = row["empty_folds"]
        rows.append(shown)
    return PageTable.of(rows)
