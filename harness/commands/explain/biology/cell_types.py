"""The abundance of immune and stromal cell types, against a signature and against survival."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from harness import stats
from harness.commands.explain import tables
from harness.commands.explain.biology.association import LEAST_PAIRS, box, correlations, with_fdr
from harness.commands.explain.biology.subjects import SignatureInCohort, Tumors
from harness.errors import some_of
from harness.evaluation.metrics.hazards import HrBetweenGroups
from harness.evaluation.patients import Patients
from harness.evaluation.risk_groups import HIGH, LOW, NO_HIGH_GROUP
from harness.reasons import NotAnalysable, Reason
from harness.results.table import Rows
from harness.stats.checks import Array
from harness.stats.classical import rank_sum

_NO_HIGH_HALF = Reason(NO_HIGH_GROUP.code, "no high group: too many share the top value")


@dataclass(frozen=True)
class CellTypes:
    """Each cell type's abundance in the analysed tumours. A table of TIMER's has no markers."""

    abundance: Mapping[str, Array]
    listed: Mapping[str, Sequence[str]]
    measured: Mapping[str, Sequence[str]] = field(default_factory=dict)


def describe_cell_types(tumors: Tumors) -> Rows:
    """Give what depends on no signature: the markers, the abundances, and survival by them."""
    types = tumors.shared(_cell_types)
    for name, listed in types.listed.items():
        genes = types.measured.get(name, ())
        counts = {"cell_type": name, "markers": len(listed), "measured": len(genes)}
        yield tables.CELL_TYPES, counts | {"genes": ";".join(genes) or None}
    long = pd.DataFrame(types.abundance, tumors.samples).T.melt(
        var_name="sample", value_name="abundance", ignore_index=False
    )
    yield tables.CELL_ABUNDANCE, long.reset_index(names="cell_type").dropna()
    if tumors.patients:
        yield from _survival(types, tumors.patients)


def relate_to_signature(signature: SignatureInCohort) -> Rows:
    """Give Spearman's rho with the score and with each gene, and each risk group's abundances.

    The score's tests have their own FDR, so that a long list of genes does not weaken them.
    """
    types = signature.tumors.shared(_cell_types)
    names, families = list(types.abundance), []
    if signature.scores is None:
        signature.require_rows()
    else:
        found = correlations(np.array([*types.abundance.values()]), signature.scores, ranks=True)
        marked = [not signature.rows.keys().isdisjoint(types.measured.get(n, ())) for n in names]
        families.append(
            found.assign(cell_type=names, against="score", is_score=True, is_marker=marked)
        )
    if signature.rows:
        genes, values = list(signature.rows), signature.tumors.values([*signature.rows.values()])
        parts = []
        for name, level in types.abundance.items():
            marked = np.isin(genes, types.measured.get(name, ())).tolist()
            found = correlations(values, level, ranks=True)
            parts.append(found.assign(cell_type=name, against=genes, is_marker=marked))
        families.append(pd.concat(parts).assign(is_score=False))
    table = pd.concat(map(with_fdr, families)).rename(columns={"r": "rho"})
    if table["rho"].isna().all():
        text = f"too few patients, or no variation, to relate {some_of(names, 3)}"
        raise NotAnalysable(Reason("few_patients", text))
    yield tables.CELL_CORRELATIONS, table
    if not isinstance(signature.groups, Reason):
        yield from _by_risk_group(types, signature.groups)


def _cell_types(tumors: Tumors) -> CellTypes:
    """Use TIMER's table or else MCP-counter's score: the markers' mean log2 value (Becht 2016)."""
    if tumors.settings.timer:
        table = tumors.references.require("timer")
        given = table.of(tumors.samples.tolist())
        given = given[given.notna().sum(axis=1) >= LEAST_PAIRS]
        if given.empty:
            text = (
                f"{table.path.name} has numbers for fewer than {LEAST_PAIRS} of the cohort's "
                "samples; its first column or its header must hold their ids"
            )
            raise NotAnalysable(Reason("unmatched_samples", text))
        abundance = dict(zip(given.index, given.to_numpy(), strict=True))
        return CellTypes(abundance, dict.fromkeys(abundance, ()))
    markers = tumors.references.require("cell_markers")
    names = list(dict.fromkeys(gene for genes in markers.values() for gene in genes))
    found = tumors.rows_of(names)
    if not found:
        raise NotAnalysable(tumors.unmatched("cell markers", names))
    rows = {name: sorted({found[g] for g in each if g in found}) for name, each in markers.items()}
    means = {name: tumors.values(each).mean(axis=0) for name, each in rows.items() if each}
    return CellTypes(means, markers, {name: [*tumors.symbols[each]] for name, each in rows.items()})


def _by_risk_group(types: CellTypes, groups: Array) -> Rows:
    boxes, tests = [], []
    for name, level in types.abundance.items():
        low, high = (level[(groups == side) & ~np.isnan(level)] for side in (LOW, HIGH))
        if len(low) and len(high):
            tests.append({"cell_type": name, "p": rank_sum(high, low).p})
            boxes.append({"cell_type": name, "group": "low risk", **box(low)})
            boxes.append({"cell_type": name, "group": "high risk", **box(high)})
    if tests:
        yield tables.CELL_GROUPS, pd.DataFrame(boxes).merge(with_fdr(pd.DataFrame(tests)))


def _survival(types: CellTypes, patients: Patients) -> Rows:
    """Compare the patients above each cell type's median with the others."""
    rows = []
    for name, level in types.abundance.items():
        known = ~np.isnan(level)
        if not patients.follow_up.event[known].any():
            continue
        follow_up, high = patients.follow_up[known], stats.above_median(level[known])
        ratio = HrBetweenGroups().between(follow_up, high[None])[0]
        row = {key: ratio[key] for key in ("n", "events", "ci_low", "ci_high", "reason")}
        rows.append(row)
        row.update(cell_type=name, hr=ratio["estimate"], p=float(stats.logrank(follow_up, high).p))
        if not high.any():
            row["reason"] = _NO_HIGH_HALF
            continue
        for half, members in (("low", ~high), ("high", high)):
            curve = stats.event_free(
                follow_up[members], competing=patients.follow_up.competing_events > 0
            )
            keys = {"cell_type": name, "level": half}
            yield tables.CELL_CURVES, keys | vars(curve) | {"time": curve.times}
            if not curve.events.any():  # the sweep's sentence would call it a risk group
                text = f"no finite HR: the {half} group has no events"
                row["reason"] = Reason("infinite_hr", text)
    if rows:
        yield tables.CELL_SURVIVAL, with_fdr(pd.DataFrame(rows)).assign(endpoint=patients.endpoint)
