"""The tables of ``explain``. Each is written even if it has no rows."""

from harness.evaluation import tables as sweep
from harness.results import columns
from harness.results.columns import COHORT, FDR, GENE, INTERVAL, REASON, SIGNATURE, N, P
from harness.results.table import Count, Flag, Number, Tables, Text

TABLES = Tables(SIGNATURE, COHORT)

_COLLECTION = Text("collection", "The collection of gene sets.")
_TERM = Text("term", "The gene set.")
_TARGET = Text("target", "The target gene.")
_NETWORK = Text("network", "`regulators`, `mirna_targets`, `interactions` or `enrichment_map`.")
_CELL_TYPE = Text("cell_type", "The cell type.")
_SITE = Text("site", "The CpG, or the gene if it has one value.")
_MEASUREMENT = (Text("assay", "`expression` or `methylation`."), GENE, _SITE)
_R = Number("r", "Pearson's correlation.")
_RHO = Number("rho", "Spearman's correlation.")
_BOX = (
    Text("group", "The box's risk group or tissue."),
    N,
    Number("whisker_low", "The lowest value within 1.5 interquartile ranges of the box."),
    *(Number(name, "The quartiles.") for name in ("q1", "median", "q3")),
    Number("whisker_high", "The highest such value."),
)

SECTIONS = TABLES.add(
    "sections",
    "Each analysis that was asked for. One without a reason ran.",
    *(Text("section", "The analysis."), _COLLECTION, REASON),
)
GROUPS = TABLES.add(
    "groups",
    "The risk groups.",
    *(Count(name, "The patients at high and at low risk.") for name in ("n_high", "n_low")),
    columns.COVERAGE,
)
GENES = TABLES.add("genes", "How each gene was matched.", *sweep.GENES.columns[2:])
DIFFERENTIAL = TABLES.add(
    "differential",
    "Every gene in high against low risk, by rising p.",
    *(GENE, Number("log_fc", "The log2 fold change."), Number("mean", "The mean log2 value.")),
    *(Number("t", "The moderated t."), P, FDR),
    Text("higher_in", "`high risk` or `low risk`, if it passes `max_fdr` and `min_log_fc`."),
    Flag("in_signature", "Whether it is one of the signature's genes."),
)
GSEA = TABLES.add(
    "gsea",
    "Each tested gene set, by falling NES.",
    *(_TERM, Number("nes", "The normalised enrichment score; above 0 for high risk."), P, FDR),
    Text("leading_edge", "The set's genes up to the peak, the most extreme first."),
    *(_COLLECTION, Number("es", "The enrichment score."), Count("size", "The set's ranked genes.")),
    Number("fdr_gsea", "The FDR that GSEA and gseapy print."),
)
GSEA_CURVES = TABLES.add(
    "gsea_curves",
    "The running scores of each collection's five surest sets on either side.",
    *(_COLLECTION, _TERM, GENE),
    *(Count(name, "The gene's rank, and how many were ranked.") for name in ("rank", "ranked")),
    *(Number(name, "The running score on either side of it.") for name in ("before", "after")),
)
OVER_REPRESENTATION = TABLES.add(
    "over_representation",
    "Each gene set that holds a gene of a list, by rising p.",
    *(Text("query", "The list."), _COLLECTION, _TERM),
    *(
        Count(name, "The measured genes in both, in the list, in the set, and in all.")
        for name in ("overlap", "query_size", "set_size", "background")
    ),
    Number("fold", "The overlap as a multiple of what chance would give."),
    *(P, FDR, Text("genes", "The genes in both.")),
)
REGULATORS = TABLES.add(
    "regulators",
    "Each gene with each of its listed transcription factors, by falling r.",
    *(Text("factor", "The transcription factor."), _TARGET, N, _R, P, FDR),
    Flag("kept", "Whether r is above `min_correlation`."),
)
MIRNA_TARGETS = TABLES.add(
    "mirna_targets",
    "Each miRNA with each of its measured targets, by rising rho.",
    *(Text("mirna", "The miRNA."), Text("listed_as", "Its names in the reference table.")),
    *(_TARGET, N, _RHO, P, FDR),
)
NODES = TABLES.add(
    "nodes",
    "The nodes of every network, by falling degree.",
    *(_NETWORK, Text("node", "The node's id."), Text("label", "Its gene or gene set.")),
    *(Text("role", "Why it is in the network."), Count("degree", "How many partners it has.")),
    Flag("hub", "Among the interactions, whether its degree is above `hub_degree`."),
    Number("value", "A gene's log2 fold change, or a gene set's NES."),
)
EDGES = TABLES.add(
    "edges",
    "The edges of every network.",
    *(_NETWORK, *(Text(name, "The two nodes.") for name in ("source", "target"))),
    Number("weight", "Their correlation, interaction score or similarity."),
)
CELL_TYPES = TABLES.add(
    "cell_types",
    "Each cell type's markers.",
    _CELL_TYPE,
    *(Count(name, "How many are listed, and measured.") for name in ("markers", "measured")),
    Text("genes", "The measured ones."),
    keys=[COHORT],
)
CELL_ABUNDANCE = TABLES.add(
    "cell_abundance",
    "Each cell type in each tumour.",
    *(columns.SAMPLE, _CELL_TYPE),
    Number("abundance", "The mean log2 expression of its markers, or the value in `timer`."),
    keys=[COHORT],
)
CELL_CORRELATIONS = TABLES.add(
    "cell_correlations",
    "Each cell type against the score and against each gene.",
    *(_CELL_TYPE, Text("against", "`score`, or a gene.")),
    *(Flag("is_score", "Whether it is the score."), N, _RHO, P, FDR),
    Flag("is_marker", "Whether the correlation is partly of a gene with itself."),
)
CELL_GROUPS = TABLES.add(
    "cell_groups", "Each cell type by risk group, with Wilcoxon's test.", _CELL_TYPE, *_BOX, P, FDR
)
CELL_SURVIVAL = TABLES.add(
    "cell_survival",
    "Survival above against up to each cell type's median, with the log-rank test.",
    *(_CELL_TYPE, columns.ENDPOINT, N, columns.EVENTS, columns.HR, *INTERVAL, P, FDR, REASON),
    keys=[COHORT],
)
CELL_CURVES = TABLES.add(
    "cell_curves",
    "The Kaplan-Meier curves of those halves; with competing events, 1 minus the incidence.",
    *(_CELL_TYPE, Text("level", "`low` or `high`."), Number("time", "The time in years.")),
    *(Number("survival", "The probability of no event by then."), columns.SE, *INTERVAL),
    *(Number(name, "The patients at that time.") for name in ("at_risk", "events", "censored")),
    Number("median", "The curve's median survival."),
    *(Number(name, "Its 95% interval.") for name in ("median_low", "median_high")),
    keys=[COHORT],
)
METHYLATION = TABLES.add(
    "methylation",
    "Methylation against expression at each site, by rising p of Pearson's r.",
    *(GENE, _SITE, N, _R, P, FDR, _RHO),
    *(Number(name, "The line of expression on beta.") for name in ("slope", "intercept")),
)
METHYLATION_POINTS = TABLES.add(
    "methylation_points",
    "The tumours at the strongest site of each of up to 12 genes.",
    *(GENE, _SITE, Number("beta", "The beta value."), Number("expression", "The log2 value.")),
)
TUMOR_NORMAL = TABLES.add(
    "tumor_normal",
    "Tumour against normal tissue, with Wilcoxon's test, by falling AUC.",
    *_MEASUREMENT,
    *(Count(name, "The samples of each tissue.") for name in ("n_tumor", "n_normal")),
    Number("difference", "The mean of the tumours minus that of the normal samples."),
    Text("higher_in", "`tumour` or `normal`, by the ranks."),
    *(Number("auc", "The diagnostic AUC in that direction."), *INTERVAL, P, FDR),
)
TUMOR_NORMAL_BOXES = TABLES.add("tumor_normal_boxes", "Each tissue's values.", *_MEASUREMENT, *_BOX)
TUMOR_NORMAL_ROC = TABLES.add(
    "tumor_normal_roc",
    "The ROC curves of up to 12 genes in each assay.",
    *_MEASUREMENT,
    Number("false_positive_rate", "The share of normal samples that are called tumour."),
    Number("true_positive_rate", "The share of tumours that are."),
)
