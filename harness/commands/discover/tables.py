"""The tables of ``discover``. A step that did not run writes none."""

from harness.results.columns import COHORT, EVENTS, FDR, GENE, REASON, SAMPLE, SE, N, P
from harness.results.table import Count, Flag, Number, Tables, Text

TABLES = Tables()
#: Each way to split the patients by risk: their ``set`` in ``patients.csv``, and the column.
GROUPINGS = {
    "training": ("training", "group"),
    "cross_validated": ("training", "group_cross_validated"),
    "test": ("test", "group"),
}

_ASSAY = Text("assay", "`mRNA` or `miRNA`, with a number if two files are of one kind.")
_METHOD = Text("method", "The method. The first gives the signature.")
_GENES = Count("genes", "The number of genes.")
_CPG = Text("cpg", "The CpG, or the gene if it has one value.")
_DIRECTION = Count("direction", "1 if higher in tumours, -1 if lower, and 0 for no such finding.")
_MODERATED_T = (Number("t", "The moderated t."), P, FDR, _DIRECTION)
_PASSED = Flag("passed", "Whether it passed the step.")
_PENALTY = Number("penalty", "The penalty: glmnet's lambda.")
_WEIGHT_SD = Number("weight_sd", "The gene's weight per standard deviation.")
_COMBINATION = (Text("selector", "What chose the genes."), Text("learner", "What was fitted."))
_COVERAGE = Number("coverage", "The share of the signature's weight that is measured.")

FUNNEL = TABLES.add(
    "funnel",
    "The genes left after each step, by assay.",
    *(Text("step", "The step."), _ASSAY, _GENES, Flag("skipped", "Whether it lacked its data.")),
    Text("rule", "What a gene had to meet, or why the step was skipped."),
)
DIFFERENTIAL = TABLES.add(
    "differential",
    "Each gene in tumour against normal tissue, in each data set.",
    *(COHORT, _ASSAY, GENE, Number("log_fc", "The log2 fold change."), *_MODERATED_T),
)
METHYLATION = TABLES.add(
    "methylation",
    "Each CpG of a changed gene in tumour against normal tissue, in each data set.",
    *(COHORT, GENE, _CPG, Number("delta_beta", "The difference of mean beta values.")),
    *(*_MODERATED_T, Flag("opposite", "Whether it changes against the gene's expression.")),
)
NETWORK = TABLES.add(
    "network",
    "The candidates, by falling degree.",
    *(GENE, Count("degree", "Its links to other candidates."), _PASSED),
)
ANTICORRELATION = TABLES.add(
    "anticorrelation",
    "Each candidate's expression against each of its CpGs, in tumours.",
    *(COHORT, GENE, _CPG, Number("r", "Pearson's correlation."), P, FDR, _PASSED),
)
CANDIDATES = TABLES.add("candidates", "The genes that reach the screen.", GENE, _ASSAY, _DIRECTION)
SCREEN = TABLES.add(
    "screen",
    "Each candidate by itself against the outcome.",
    *(GENE, _ASSAY, N, Number("log_hr_sd", "The log hazard ratio per SD."), SE, P, FDR, _PASSED),
)
PERFORMANCE = TABLES.add(
    "performance",
    "How well each method does.",
    *(_METHOD, _GENES, Number("aic", "The AIC at the model's own weights.")),
    Number("c_apparent", "Harrell's C on the patients who chose the genes."),
    *(Number(f"{x}_cross_validated", "The held-out C, and its SE.") for x in ("c", "se")),
    *(Number(f"{x}_test", "The C in the test set, and its SE.") for x in ("c", "se")),
    *(N, EVENTS),
    *(Count(f"{x}_test", "The test set's patients and events.") for x in ("n", "events")),
    Count("empty_folds", "The folds in which no gene was chosen."),
    *(
        Number(f"{end}_{basis}", "The 95% interval of that C, on the logit scale.")
        for basis in ("cross_validated", "test")
        for end in ("low", "high")
    ),
)
WEIGHTS = TABLES.add(
    "weights",
    "Each linear method's genes, the heaviest first.",
    *(_METHOD, GENE, Number("weight", "Its weight in the score."), _WEIGHT_SD),
)
LASSO_PATH = TABLES.add(
    "lasso_path",
    "The weights that are not 0 along the path of the first method that has one.",
    *(_METHOD, _ASSAY, _PENALTY, GENE, _WEIGHT_SD),
)
LASSO_CV = TABLES.add(
    "lasso_cv",
    "The cross-validation of that path.",
    *(_METHOD, _ASSAY, _PENALTY, Number("gamma", "The LASSO's share of a relaxed fit."), _GENES),
    *(Number(x, "The held-out deviance per patient, and its SE.") for x in ("deviance", "se")),
    *(Flag(f"is_{rule}", "Whether that `rule` chooses this point.") for rule in ("min", "1se")),
)
STABILITY = TABLES.add(
    "stability",
    "The genes that each method ever chose.",
    *(_METHOD, GENE, Count("folds", "The folds that chose it."), Number("share", "Their share.")),
    Flag("in_model", "Whether the model of all training patients has it."),
)
PATIENTS = TABLES.add(
    "patients",
    "Each patient under the signature.",
    *(COHORT, SAMPLE, Text("set", "`training` or `test`."), Number("score", "The score.")),
    *(
        Number("time", "The follow-up in years."),
        Count("event", "1 for an event, 2 for a competing one, else 0."),
    ),
    Text("group", "`high` above the training patients' median score, else `low`."),
    Number("fold", "The patient's fold, in the first repeat."),
    Text("group_cross_validated", "The group by the model and the median of the other folds."),
)
EXPRESSION_BY_RISK = TABLES.add(
    "expression_by_risk",
    "The signature's genes in each tenth of the training patients.",
    *(GENE, Count("band", "The tenth; 1 has the lowest scores."), Count("patients", "Its size.")),
    Number("z", "The gene's mean z-score in it."),
)
RISK_GROUPS = TABLES.add(
    "risk_groups",
    "The signature's high-risk group against its low-risk group.",
    Text("patients", "`training` (apparent), `cross_validated` or `test`."),
    *Number.each("hr ci_low ci_high", "The hazard ratio, and its 95% interval."),
    Number("p", "The log-rank p of the test set. The other groups were made from these outcomes."),
)
RIVALS = TABLES.add(
    "rivals",
    "The published signatures and the clinical yardsticks, in the training cohorts.",
    Text("signature", "The rival's id."),
    Text("role", "`contestant`, `yardstick` or `other_cancer`."),
    Text("overlap", "Whether it was trained on these patients, as in a sweep's `cells.csv`."),
    Text("basis", "The patients: `test`, `cross_validated`, or `apparent` if none is held out."),
    *(N, EVENTS, _COVERAGE),
    *Number.each("c_index ci_low ci_high", "The rival's C, and its 95% interval."),
    Number("c_discovered", "The new signature's C on the same pairs, less a search's luck."),
    *Number.each(
        "difference difference_low difference_high",
        "The new signature's C less the rival's, and its 95% interval.",
    ),
    *Number.each("p p_holm", "The paired test's p, and Holm's correction over those of its role."),
    REASON,
)
SEARCH = TABLES.add(
    "search",
    "Each combination of the search.",
    *(*_COMBINATION, _GENES),
    Number("c_cross_validated", "The held-out C. The highest of many flatters."),
    *Number.each("behind_best se_behind", "How far that is below the highest, and its paired SE."),
    Flag("near_best", "Whether it is within one such SE of the highest."),
    Flag("chosen", "Whether it is the winner, which has the fewest genes of those."),
    Number("c_apparent", "Harrell's C on the patients who chose the genes."),
    Number("c_test", "The C in the test set."),
    Number("c_validation", "The mean C over the `cohorts` of `search_choice.csv`."),
    Count("empty_folds", "The folds in which it failed, which count as chance."),
    REASON,
)
SEARCH_VALIDATION = TABLES.add(
    "search_validation",
    "Each combination that has a model, in each cohort of `validate_on`.",
    *(*_COMBINATION, COHORT, Number("c_index", "Harrell's C."), SE, _COVERAGE, REASON),
)
SEARCH_CHOICE = TABLES.add(
    "search_choice",
    "The combination with the highest C, and how much of that C is luck.",
    Text("basis", "`cross_validated`, or `validation` for the mean C in `validate_on`."),
    *(*_COMBINATION, Count("combinations", "How many there were to pick from.")),
    Text("cohorts", "The validation cohorts of the mean: those that can score most combinations."),
    Number("c_highest", "Its C."),
    Number("c_winner", "The C of the search's winner."),
    *Number.each("c_corrected low high", "The C that allows for the choice, and its 95% interval."),
    Number("luck", "The highest C less the corrected one."),
)
