"""The tables of a profile."""

from harness.evaluation import tables as sweep
from harness.reasons import Reason
from harness.results import columns
from harness.results.columns import CAUTION, ESTIMATE, EVENTS, GENE, INTERVAL, REASON, SE, N, P
from harness.results.table import Count, Number, Part, Table, Tables, Text

TABLES = Tables(columns.COHORT)

_ESTIMATE = (ESTIMATE, SE, *INTERVAL)
_HR = (columns.HR, *INTERVAL, P, N, EVENTS)
_REMARKS = (columns.OVERLAP, REASON, CAUTION)
_VARIABLE = Text("variable", "The variable: `score`, `risk group` or a covariate.")
_LEVEL = Text("level", "A level of the variable.")
_RISK_GROUP = Text("group", "The risk group: `low`, `middle` or `high`.")
_HORIZON = Number("horizon", "The time at which it is taken, in years.")
_TIME = Number("time", "The time of the event or the last contact, in years.")
_SURVIVAL = Number("survival", "The probability of no event by that time.")
_INCIDENCE = Number(
    "incidence",
    "With competing risks, the cumulative incidence. `survival` is then 1 minus it, and the "
    "interval is still that of `survival`.",
)
_AT_RISK = Count("at_risk", "The patients who are still followed at that time.")
_HR_KIND = Text("metric", "`hr_sd` (per SD) or `hr_split` (high against low).")
_LOGRANK_P = Number("logrank_p", "The p-value of the log-rank test between the groups.")
_DF = Number("df", "The test's degrees of freedom.")
_TEST = (Text("test", "The test's name."), Number("statistic", "Its statistic."), _DF, P)
_LRT = (Number("lrt_chisq", "The likelihood-ratio chi-square for adding the variable."), _DF)
_MEAN = Number.each("mean sd", "The mean and the standard deviation.")
_Q1, _MEDIAN, _Q3 = Number.each("q1 median q3", "The quartiles.")
_COX_MODEL = Text(
    "model",
    "`univariate`, `multivariable` or `forward`; with competing risks, also "
    "`univariate_fine_gray` and `multivariable_fine_gray`.",
)
_MODEL = Text("model", "The `nomogram`, or a part of it: one variable, or all the `covariates`.")
_BASIS = Text("basis", "`apparent`, `corrected`, `validated` or `overlapping`.")
_PREDICTOR = Text("predictor", "The `score` or a covariate.")
_POINTS = Number("points", "The nomogram's points.")
_PANEL = (
    Text("panel", "The kind of figure: `risk`, `gene`, `subgroup`, `treatment` or `points`."),
    Text("variable", "What it is of: the `score`, a gene, a covariate or the `nomogram`."),
    Text("level", "The subgroup or risk group; for `points`, the basis."),
)
_CURVE = (*_PANEL, Text("group", "The curve's patients: `low`, `middle`, `high` or an arm."))

CELLS = TABLES.add(
    "cells",
    "The signature's rows of a sweep that neither adjusts nor draws random genes.",
    *(columns.SIGNATURE, columns.ENDPOINT, columns.METRIC, *_ESTIMATE, P, N, EVENTS),
    *(columns.COVERAGE, *_REMARKS),
)
PATIENTS = TABLES.add(
    "patients",
    "The patients in order of score, as the risk plot shows them.",
    *(columns.SAMPLE, Count("rank", "1 is the lowest score."), Number("score", "The score.")),
    *(
        _RISK_GROUP,
        _TIME,
        Count("event", "1 for an event, 2 for a competing one, and 0 for a censoring."),
    ),
)
EXPRESSION = TABLES.add(
    "expression",
    "The risk plot's heat map, of up to 50 genes.",
    *(GENE, *Count.each("rank_from rank_to", "The ranks of the patients who are averaged.")),
    Number("z", "Their mean z-score."),
)
GENES = TABLES.add(
    "genes",
    "The signature's genes and clinical variables, as in a sweep.",
    *(column for column in sweep.GENES.columns if column != columns.COHORT),
)
GENE_HAZARDS = TABLES.add(
    "gene_hazards",
    "Each gene's hazard ratio, per SD and split at its median.",
    *(GENE, Number("weight", "Its weight in the score."), _HR_KIND, *_HR),
    Number("p_adjusted", "The false discovery rate among the signature's genes."),
    *(_LOGRANK_P, *_REMARKS),
)
CURVES = TABLES.add(
    "curves",
    "The steps of every Kaplan-Meier or cumulative incidence curve.",
    *(*_CURVE, _TIME, _SURVIVAL, Number("se", "Its standard error."), *INTERVAL, _AT_RISK),
    *Count.each("events censored", "The events and censorings at that time."),
    _INCIDENCE,
)
GROUPS = TABLES.add(
    "groups",
    "The patients of each curve.",
    *(*_CURVE, N, EVENTS, Number("event_rate", "The share who had the event.")),
    *Number.each("median median_low median_high", "Median survival, with its 95% interval."),
)
GROUP_SURVIVAL = TABLES.add(
    "group_survival",
    "Each curve at the horizons.",
    *(*_CURVE, _HORIZON, _SURVIVAL, *INTERVAL, _AT_RISK, REASON, _INCIDENCE),
)
GROUP_TESTS = TABLES.add(
    "group_tests", "Tests of a figure's curves, and of their event rates.", *_PANEL, *_TEST, CAUTION
)
ROC = TABLES.add(
    "roc",
    "The ROC curves at the horizons.",
    *(_PREDICTOR, _HORIZON, Number("threshold", "From this value on, a patient is at high risk.")),
    *Number.each("false_positive_rate true_positive_rate", "The curve's two coordinates."),
)
AUC = TABLES.add(
    "auc",
    "The AUC over time.",
    *(_PREDICTOR, Text("method", "The run's `auc_method`."), _HORIZON, *_ESTIMATE, N),
    *Count.each("cases controls", "Those with an event by then, and those followed beyond."),
    *Number.each("difference p", "The score's AUC minus the covariate's, and its paired test."),
    *_REMARKS,
)
CHARACTERISTICS = TABLES.add(
    "characteristics",
    "The covariates by risk group: counts of levels, or a summary of numbers.",
    *(_VARIABLE, _LEVEL, Text("group", "The risk group, or `all`."), N),
    *(Number("share", "Their share of those whose value is known."), *_MEAN, _MEDIAN, _Q1, _Q3),
)
CHARACTERISTIC_TESTS = TABLES.add(
    "characteristic_tests", "Whether covariates differ by risk group.", _VARIABLE, *_TEST, CAUTION
)
SCORE_BY_LEVEL = TABLES.add(
    "score_by_level",
    "The score in each level of each covariate.",
    *(_VARIABLE, _LEVEL, N, *_MEAN, Number("minimum", "The lowest score."), _Q1, _MEDIAN, _Q3),
    Number("maximum", "The highest score."),
)
ASSOCIATIONS = TABLES.add(
    "associations", "Tests of the score against each covariate.", _VARIABLE, *_TEST, N, REASON
)
COX = TABLES.add(
    "cox",
    "One row for each coefficient of each Cox model.",
    *(_COX_MODEL, Text("term", "The variable, with its level if it has levels."), *_HR),
    Count("missing", "The patients who are left out because they lack a variable."),
    *(_VARIABLE, _LEVEL, Text("reference", "The level that it is compared with.")),
    Text("unit", "What a number's hazard ratio is for: an `SD` or a `unit`."),
    *Count.each("level_n level_events", "The patients and the events at this level."),
    *(SE, *_REMARKS),
)
COX_TESTS = TABLES.add(
    "cox_tests",
    "The tests of each variable of a Cox model, and of the whole model (`GLOBAL`).",
    *(_COX_MODEL, _VARIABLE, *_LRT, Number("lrt_p", "Its p-value.")),
    *Number.each("ph_chisq ph_df ph_p", "The test of proportional hazards."),
    *(_LOGRANK_P, N, EVENTS),
)
SELECTION = TABLES.add(
    "selection",
    "The steps of forward selection.",
    Text("model", "`forward` (the model in `cox.csv`) or `nomogram`."),
    *(Count("step", "The step at which the variable entered, from 1."), _VARIABLE, *_LRT, P),
)
SUBGROUPS = TABLES.add(
    "subgroups",
    "The score's hazard ratios within each level of each covariate.",
    *(_VARIABLE, _LEVEL, _HR_KIND, *_HR),
    *Count.each("n_low n_high", "The level's patients at low and at high risk."),
    *(_LOGRANK_P, Number("p_interaction", "The test that all levels have one ratio."), *_REMARKS),
)
TREATMENT = TABLES.add(
    "treatment",
    "With `treatment=`, each arm's hazard ratio within each risk group.",
    *(Text("group", "The risk group, or `all`."), Text("level", "The arm.")),
    *(Text("reference", "The arm that it is compared with."), *_HR, SE, *_REMARKS),
)
NOMOGRAM_TERMS = TABLES.add(
    "nomogram_terms",
    "The nomogram's Cox model.",
    *(_VARIABLE, _LEVEL, *Number.each("coef se", "The log HR and its standard error.")),
)
NOMOGRAM_POINTS = TABLES.add(
    "nomogram_points",
    "The ticks of each variable's axis.",
    *(_VARIABLE, Text("kind", "`number` or `levels`."), Text("label", "The tick's text.")),
    *(Number("value", "The tick's number."), _POINTS),
)
NOMOGRAM_BASELINE = TABLES.add(
    "nomogram_baseline",
    "What turns total points into survival.",
    *(_HORIZON, Number("cumulative_hazard", "That of a patient with no points.")),
    Number("log_hazard_per_point", "What one point adds to the log hazard."),
    *(Number("most_points", "The highest total that the axes allow."), REASON),
)
NOMOGRAM_SURVIVAL = TABLES.add(
    "nomogram_survival", "The ticks of the survival axes.", _HORIZON, _SURVIVAL, _POINTS
)
NOMOGRAM_GROUPS = TABLES.add(
    "nomogram_groups",
    "The tertiles of total points in the first cohort.",
    *(_RISK_GROUP, *Number.each("above up_to", "The group's limits, in points.")),
)
PREDICTIONS = TABLES.add(
    "predictions",
    "Each patient's total points, their tertile and the predicted survival.",
    *(_BASIS, columns.SAMPLE, _POINTS, _RISK_GROUP, _HORIZON, _SURVIVAL),
)
PERFORMANCE = TABLES.add(
    "performance",
    "C, slope, AUC, Brier score and observed/expected. The model `null` has no predictor.",
    *(_MODEL, columns.METRIC, _BASIS, *_ESTIMATE),
    Number("optimism", "What the correction took from the apparent value."),
    *(Count("refits", "The resamples behind the correction."), N, EVENTS, *_REMARKS),
)
COMPARISONS = TABLES.add(
    "comparisons",
    "The nomogram against each of its parts.",
    *(_MODEL, _BASIS, Number("difference", "The nomogram's C minus the part's."), *INTERVAL),
    *(Text("test", "`likelihood_ratio` or `paired_c`."), P, N),
)
CALIBRATION = TABLES.add(
    "calibration",
    "Groups of equal size, in order of total points.",
    *(_BASIS, _HORIZON, N, Count("events", "How many of them had the event by the horizon.")),
    *Number.each("predicted observed", "Their mean predicted survival, and Kaplan-Meier's."),
    *(*INTERVAL, _AT_RISK, REASON),
)
DECISION_CURVES = TABLES.add(
    "decision_curves",
    "The net benefit of each model, and of `treat all`.",
    *(_BASIS, _HORIZON, _MODEL, Number("threshold", "The risk from which patients are treated.")),
    Number("net_benefit", "True positives minus false ones × the threshold's odds, per patient."),
)
_POOLED = "cancer outcome metric cohorts estimate ci_low ci_high re_estimate re_low re_high pi_low"
_POOLED += " pi_high tau2 i2 n events pooled_cohorts p"
POOLED = Table(
    "pooled",
    "The score over the cohorts of each cancer and outcome, as in a sweep's leaderboard.",
    *(column for column in sweep.LEADERBOARD.columns if column.name in _POOLED.split()),
)
TABLES.append(POOLED)
LEFT_OUT = TABLES.add(
    "left_out",
    "What each analysis lacks.",
    *(Text("analysis", "The analysis."), Text("what", "A variable, `patients` or `everything`.")),
    *(Count("patients", "How many patients, if it lacks some."), REASON),
)


def left_out(analysis: str, what: str, reason: Reason, patients: int = 0) -> tuple[Table, Part]:
    """Make the row that says why an analysis lacks a variable, some patients, or everything."""
    return LEFT_OUT, {"analysis": analysis, "what": what, "patients": patients, "reason": reason}
