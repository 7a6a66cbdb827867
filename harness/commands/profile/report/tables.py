"""The profile's tables as a reader wants them, for the page and for the terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pandas as pd

from harness.commands.profile.clinical.associations import EVERYONE, UNKNOWN
from harness.commands.profile.clinical.performance import CORRECTED
from harness.commands.profile.clinical.variables import (
    FINE_GRAY,
    NOMOGRAM,
    RISK_GROUP,
    SCORE,
    WHOLE_MODEL,
)
from harness.commands.profile.report.view import (
    SCORE_UNITS,
    ProfileView,
    in_model,
    model_label,
    term_label,
    text,
)
from harness.evaluation.metrics.hazards import HrPerSd
from harness.figures.page import PageTable
from harness.reasons import SEPARATOR
from harness.wording import (
    NO_VALUE,
    capitalized,
    count,
    interval,
    number,
    p_equals,
    p_value,
    percent_below,
    years,
)

REMARKS = "Remarks"
MODELS = {"univariate": "Univariate", "multivariable": "Multivariable", "forward": "Selected"}
TESTS = {
    "chi_square": "chi-square",
    "fisher": "Fisher",
    "welch_t": "Welch's t",
    "student_t": "Student's t",
    "wilcoxon": "Wilcoxon",
    "anova": "ANOVA",
    "kruskal_wallis": "Kruskal-Wallis",
    "pearson": "Pearson's r",
    "spearman": "Spearman's rho",
    "likelihood_ratio": "likelihood ratio",
    "paired_c": "paired C",
}


def _table(rows: Iterable[dict[str, Any]], caption: str = "") -> PageTable:
    """Make a table in which the remarks come last, and only if there are any."""
    table = PageTable.of(rows, caption)
    if REMARKS in table.frame and (remarks := table.frame.pop(REMARKS)).any():
        table.frame[REMARKS] = remarks
    return table


def _remarks(*rows: Any) -> str:
    """Join the reasons and cautions of some rows, each once."""
    found = (text(getattr(row, name, None)) for row in rows for name in ("reason", "caution"))
    parts = (part for each in found for part in each.split(SEPARATOR) if part)
    return SEPARATOR.join(dict.fromkeys(parts))


def without_remarks(table: PageTable) -> tuple[PageTable, list[str]]:
    """Take a wide table's remarks out, as lines to put below it."""
    if REMARKS not in table.frame:
        return table, []
    labels: dict[str, dict[str, None]] = {}
    for label, remarks in zip(table.frame.iloc[:, 0], table.frame[REMARKS], strict=True):
        for remark in filter(None, remarks.split(SEPARATOR)):
            labels.setdefault(remark, {})[label] = None
    lines = []
    for remark, names in labels.items():
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        lines.append(f"{'; '.join(list(names)[:3])}{more}: {remark}.")
    return PageTable(table.frame.drop(columns=REMARKS), table.caption), lines


def estimate(row: Any, digits: int = 2) -> str:
    """Word a row's estimate, or its HR, with the interval."""
    if row is None:
        return NO_VALUE
    value = row.hr if hasattr(row, "hr") else row.estimate
    is_fine = 0 < row.ci_high - row.ci_low < 2 * 10**-digits  # as the HR of a small unit is
    return interval(value, row.ci_low, row.ci_high, digits + 2 if is_fine else digits)


def adjusted_row(view: ProfileView) -> Any:
    """Find the score's row in the multivariable model; of risk groups, the highest's."""
    rows = view.tuples("cox", model="multivariable")
    return next((row for row in reversed(rows) if row.variable in (SCORE, RISK_GROUP)), None)


def overview(view: ProfileView) -> PageTable:
    """Give each cohort's size, hazard ratios and C."""
    unit = SCORE_UNITS[view.settings["score_as"]]
    rows = []
    for cohort in view.cohorts:
        cells, adjusted = {row.metric: row for row in cohort.tuples("cells")}, adjusted_row(cohort)
        row = {"Cohort": cohort.name, "Endpoint": cohort.described["endpoint"]}
        row |= {"Patients": cohort.described["n"], "Events": cohort.described["events"]}
        row |= {HrPerSd.title: estimate(cells["hr_sd"]), "High vs low": estimate(cells["hr_split"])}
        row |= {f"Adjusted, {unit}": estimate(adjusted), "C": estimate(cells["c_index"])}
        coverage = cells["hr_sd"].coverage
        partial = f"{percent_below(coverage)} of its weight is measured" if coverage < 1 else ""
        notes = _remarks(cells["hr_sd"], cells["hr_split"], adjusted)
        rows.append(row | {REMARKS: SEPARATOR.join(filter(None, [partial, notes]))})
    return _table(rows)


def groups(view: ProfileView, panel: str, caption: str = "") -> PageTable:
    """Give each group's events, median, and survival at the horizons."""
    rows = []
    for group in view.tuples("groups", panel=panel):
        row = {"Group": group.group, "Patients": group.n}
        row["Events"] = f"{group.events:,} ({group.event_rate:.0%})" if group.n else NO_VALUE
        row["Median, years"] = _median(group) if group.n else NO_VALUE
        for at in view.tuples("group_survival", panel=panel, group=group.group):
            if view.has_competing_risks:
                shown = interval(at.incidence, 1 - at.ci_high, 1 - at.ci_low)
                row[f"Incidence at {years(at.horizon)}"] = shown
            else:
                row[f"At {years(at.horizon)}"] = interval(at.survival, at.ci_low, at.ci_high)
        rows.append(row)
    return _table(rows, caption)


def _median(group: Any) -> str:
    if pd.isna(group.median):
        return "not reached"
    high = "not reached" if pd.isna(group.median_high) else number(group.median_high)
    return f"{number(group.median)} ({number(group.median_low)} to {high})"


def genes(view: ProfileView) -> PageTable:
    """Give each gene's weight and its own hazard ratios."""
    halves = {row.gene: row for row in view.tuples("gene_hazards", metric="hr_split")}
    return _table(
        {"Gene": row.gene, "Weight": number(row.weight, 3), HrPerSd.title: estimate(row)}
        | {"p": p_value(row.p), "FDR": p_value(row.p_adjusted)}
        | {"Above vs below median": estimate(halves[row.gene])}
        | {"Log-rank p": p_value(halves[row.gene].logrank_p)}
        | {REMARKS: _remarks(row, halves[row.gene])}
        for row in view.tuples("gene_hazards", metric="hr_sd")
    )


def aucs(view: ProfileView) -> PageTable:
    """Give the AUC of the score and of each covariate, at each horizon."""
    caption = "The score's lead is its AUC less the covariate's, on the patients who have both."
    if view.settings["auc_method"] == "km":
        caption = "By the Kaplan-Meier estimator of survivalROC, which has no interval."
    rows = []
    for horizon in view.settings["horizons"]:
        for row in view.tuples("auc", horizon=horizon):
            shown = {"Horizon": years(horizon), "Predictor": row.predictor}
            shown |= {"Cases": row.cases, "Controls": row.controls, "AUC": estimate(row)}
            if row.method == "ipcw":
                shown |= {"Score's lead": number(row.difference, signed=True), "p": p_value(row.p)}
            said = row.method == "km" and not pd.isna(row.estimate)  # by the caption
            rows.append(shown | {REMARKS: "" if said else _remarks(row)})
    return _table(rows, caption)


def characteristics(view: ProfileView) -> PageTable:
    """Give counts with their shares, and medians with their quartiles, by risk group."""
    sizes = {row.group: row.n for row in view.tuples("groups", panel="risk")}
    sizes[EVERYONE] = view.described["n"]
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for row in view.tuples("characteristics"):
        level = text(row.level) or "median (quartiles)"
        shown = rows.setdefault((row.variable, level), {"Variable": "", "Level": level})
        if text(row.level):
            has_share = row.level != UNKNOWN and not pd.isna(row.share)
            entry = f"{row.n:,} ({row.share:.0%})" if has_share else f"{row.n:,}"
        else:
            entry = interval(row.median, row.q1, row.q3, 1)
        shown[f"{row.group.capitalize()}, n = {sizes[row.group]:,}"] = entry
    for variable, shown in {name: shown for (name, _), shown in reversed(rows.items())}.items():
        shown["Variable"] = variable
        tests = {row.test: row for row in view.tuples("characteristic_tests", variable=variable)}
        if "chi_square" in tests and not text(tests["chi_square"].caution):
            tests.pop("fisher", None)
        for name in ("chi_square", "fisher", "kruskal_wallis", "wilcoxon"):
            if test := tests.get(name):  # the last of these is the most apt
                shown |= {"p": p_value(test.p), "Test": TESTS[name], REMARKS: _remarks(test)}
    return _table(
        rows.values(), "Patients by risk group. Shares are of those whose value is known."
    )


def associations(view: ProfileView) -> PageTable:
    """Give the tests of the score against each covariate."""
    return _table(
        {"Variable": row.variable, "Test": TESTS.get(row.test, NO_VALUE), "Patients": row.n}
        | {"Statistic": number(row.statistic), "p": p_value(row.p), REMARKS: _remarks(row)}
        for row in view.tuples("associations")
    )


def cox(view: ProfileView, kind: str = "") -> PageTable:
    """Put the Cox models side by side; or, of the kind `FINE_GRAY`, those."""
    titles = {name + kind: title for name, title in MODELS.items()}
    by_term: dict[str, list[Any]] = {}
    for row in in_model(view.rows("cox")).itertuples():
        if row.model in titles:
            by_term.setdefault(term_label(row), []).append(row)
    shown = []
    for label, rows in by_term.items():
        line = {"Term": label}
        for row in rows:
            line |= {f"{titles[row.model]} HR": estimate(row), row.model: p_value(row.p)}
        # A later model has no more patients than an earlier one, so its caution covers theirs.
        empty = [row for row in rows if text(row.reason)]
        shown.append(line | {REMARKS: _remarks(*empty, rows[-1])})
    frame = _table(shown).frame.rename(columns=dict.fromkeys(titles, "p"))
    if kind == FINE_GRAY:
        return PageTable(frame, "Fine and Gray's subdistribution HRs, with robust standard errors.")
    lead = "Cause-specific Cox models. " if view.has_competing_risks else ""
    return PageTable(frame, f"{lead}Efron's ties; Wald's intervals and p-values.")


def treatment(view: ProfileView) -> PageTable:
    """Give each arm's hazard ratio in each risk group, and the interaction test."""
    if "arms" not in view.described:
        return _table([])
    rows = [
        {"Risk group": row.group, "Arms": f"{row.level} vs {row.reference}", "Patients": row.n}
        | {"Events": row.events, "HR": estimate(row), "p": p_value(row.p), REMARKS: _remarks(row)}
        for row in view.tuples("treatment")
    ]
    test = view.row("cells", metric="lrt_interaction")
    return _table(
        rows, f"Interaction of score and treatment: {text(test.reason) or p_equals(test.p)}."
    )


def cox_tests(view: ProfileView) -> PageTable:
    """Give each variable's likelihood-ratio test and its test of proportional hazards."""
    caption = "What each variable adds to the others of its model, and its proportional hazards."
    rows = (
        {"Model": MODELS[row.model]}
        | {"Variable": "all together" if row.variable == WHOLE_MODEL else row.variable}
        | {"Patients": row.n, **_likelihood_ratio(row, row.lrt_p)}
        | {"Proportional hazards, p": p_value(row.ph_p), "Log-rank p": p_value(row.logrank_p)}
        for row in view.tuples("cox_tests")
    )
    return _table(rows, caption)


def selection(view: ProfileView, model: str, caption: str) -> PageTable:
    """Give the steps of a forward selection."""
    rows = (
        {"Step": row.step, "Enters": row.variable, **_likelihood_ratio(row, row.p)}
        for row in view.tuples("selection", model=model)
    )
    return _table(rows, caption)


def _likelihood_ratio(row: Any, p: float) -> dict[str, str]:
    return {"Likelihood ratio": number(row.lrt_chisq, 1), "df": number(row.df, 0), "p": p_value(p)}


def points(view: ProfileView) -> PageTable:
    """Give the nomogram's points for each value of each variable."""
    return _table(
        {"Variable": row.variable, "Value": row.label, "Points": number(row.points, 1)}
        for row in view.tuples("nomogram_points")
    )


def survival_points(view: ProfileView) -> PageTable:
    """Give the total of points at which each chance of survival is reached."""
    rows: dict[float, dict[str, str]] = {}
    for row in view.tuples("nomogram_survival"):
        shown = rows.setdefault(row.survival, {"Chance": f"{row.survival:.0%}"})
        shown[f"Points, {years(row.horizon)}"] = number(row.points, 1)
    return _table(rows[chance] for chance in sorted(rows, reverse=True))


def nomogram_overview(view: ProfileView) -> PageTable:
    """Give the nomogram's C and calibration slope, for each cohort and basis."""
    caption = "A slope below 1 means that the predictions are too extreme."
    if len(view.cohorts) > 1 and view.settings["score_as"] == "sd":
        caption += (
            f" In another cohort, the score is first given the mean and SD that it has in "
            f"{view.run['fitted_on']}; no outcome is used for that."
        )
    rows = []
    for cohort in view.cohorts:
        for c in cohort.tuples("performance", model=NOMOGRAM, metric="c_index"):
            slope = cohort.row("performance", model=NOMOGRAM, metric="slope", basis=c.basis)
            row = {"Cohort": cohort.name, "Basis": c.basis, "Patients": c.n, "Events": c.events}
            row |= {"C": estimate(c, 3), "Calibration slope": estimate(slope)}
            rows.append(row | {REMARKS: _remarks(c, slope if pd.isna(slope.estimate) else None)})
    return _table(rows, caption)


def rivals(view: ProfileView) -> PageTable:
    """Give each model's C in one cohort, and the nomogram's lead over it."""
    rows = []
    for row in view.tuples("performance", metric="c_index"):
        shown = {"Basis": row.basis, "Model": model_label(row.model), "C": estimate(row, 3)}
        if lead := view.row("comparisons", model=row.model, basis=row.basis):
            shown["Nomogram's lead"] = interval(lead.difference, lead.ci_low, lead.ci_high, 3)
            if text(lead.test):
                shown |= {"p": p_value(lead.p), "Test": TESTS[lead.test]}
        if row.basis == CORRECTED:
            shown["Optimism"] = number(row.optimism, 3)
        rows.append(shown)
    return _table(rows)


def at_horizons(view: ProfileView) -> PageTable:
    """Give the nomogram's accuracy at each horizon, without the whole cohort's remarks."""
    caption = (
        "A Brier score is the mean squared error of the predicted risks; the next column is "
        "that of giving everyone the cohort's own risk."
    )
    rows, general = [], _remarks(view.row("performance")).split(SEPARATOR)
    for horizon in view.settings["horizons"]:
        auc, brier, ratio = (
            view.row("performance", model=NOMOGRAM, metric=f"{name}_{horizon:g}y")
            for name in ("auc", "brier", "observed_expected")
        )
        null = view.row("performance", model="null", metric=brier.metric)
        row = {"Horizon": years(horizon), "Basis": auc.basis, "AUC": estimate(auc)}
        row |= {"Brier": estimate(brier, 3), "No predictor": number(null and null.estimate, 3)}
        own = [part for part in _remarks(auc, brier).split(SEPARATOR) if part not in general]
        rows.append(row | {"Observed / expected": estimate(ratio), REMARKS: SEPARATOR.join(own)})
    return _table(rows, caption)


def left_out(view: ProfileView, analysis: str | None = None) -> list[str]:
    """Write one sentence for each thing that an analysis lacks."""
    lines = []
    for row in view.tuples("left_out", analysis=analysis):
        lacking = count(row.patients, "patient") if row.patients else row.what
        what = "is not possible" if lacking == "everything" else f"leaves out {lacking}"
        if row.reason_code == "level_joined":
            what = f"has no term for {lacking}"
        lines.append(f"{capitalized(row.analysis)} in {row.cohort} {what}: {row.reason}.")
    return lines
