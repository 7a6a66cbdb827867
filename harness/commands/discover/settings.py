"""Settings of ``discover``: one config group a step, and the keys of each step's methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, ValidationInfo, field_validator, model_validator

from harness.errors import InputError, suggest
from harness.settings.base import Settings
from harness.settings.common import ComputeSettings, OutputSettings, RandomSets, SurvivalSettings
from harness.settings.values import (
    AS_WORD,
    Entries,
    Flag,
    Location,
    Names,
    Share,
    Text,
    advice,
    between,
    whole,
    word,
)

LEAVE_ONE_OUT = "loo"
USUAL_METHODS = ("lasso", "lasso_1se", "lasso_refit", "z_order")
SELECTORS = ("none", "lasso", "stepwise", "coxboost", "forest")
#: The LASSO's share of each penalised learner's penalty.
MIXTURES = {"lasso": 1.0, "ridge": 0.0} | {f"elastic_net_0.{i}": i / 10 for i in range(1, 10)}
LEARNERS = (
    *(*MIXTURES, "stepwise", "backward", "forward", "coxboost", "pls", "superpc"),
    *("boosting", "forest", "svm"),
)

_Count = Annotated[int, whole(1, 1_000_000)]
_Positive = Annotated[float, between(1e-6)]
_Folds = Annotated[
    Annotated[int, whole(3, 1000)] | Annotated[Literal["loo"], AS_WORD],
    advice("write a whole number from 3 up to 1,000, or loo to leave one patient out at a time"),
]


class Step(Settings):
    """A file of a config group, with its keys open to tuning. ``method`` tells the kinds apart."""

    use: Text = "none"
    """The file in the step's conf/ folder."""
    method: str


class Off(Step):
    """A step that is left out."""

    method: Literal["none"] = "none"

    def as_plain(self) -> dict[str, Any]:
        return {"use": "none"}


class Expressed(Step):
    method: Literal["expressed"]
    above: Annotated[float, between()] | None = None
    """A log2 value; default: the assay's least."""
    share: Share = 0.5
    """The share of tumours that must be above it."""


class Variable(Step):
    method: Literal["variable"]
    top: _Count = 5000
    """Genes to keep in each assay."""


class Holdout(Step):
    method: Literal["random"]
    share: Annotated[float, between(0.05, 0.95)] = 0.3
    """The test set's share of the patients."""


class Merge(Step):
    method: Literal["normalize"]
    quantile: Flag = True
    """Normalise quantiles across all samples."""
    combat: Flag = True
    """Take out each cohort's shift and scale."""
    reference: Text | None = None
    """The cohort that ComBat leaves as it is."""


class Significance(Step):
    p: Share = 0.05
    """A gene passes below this."""
    adjust: Flag = True
    """Whether p is Benjamini and Hochberg's FDR."""

    @property
    def rule(self) -> str:
        return f"{'FDR' if self.adjust else 'p'} < {self.p:g}"


class TumorAgainstNormal(Significance):
    paired: Flag = False
    """Compare within patients who have both tissues."""
    cohorts: Entries | None = None
    """The data sets to test; default: those of cohorts= with normals."""
    overlap: _Count | None = None
    """Data sets that must agree; default: all."""


class Differential(TumorAgainstNormal):
    method: Literal["limma"]
    log_fc: Annotated[float, between(0)] = 1
    """The absolute log2 fold change must be above this."""


class Methylation(TumorAgainstNormal):
    method: Literal["opposite"]
    delta: Share = 0.1
    """The absolute difference of mean beta values must be above this."""


class Hubs(Step):
    method: Literal["hubs"]
    table: Location | None = None
    """A STRING table; default: the fetched one."""
    min_score: Share = 0.7
    """The least combined score of a link."""
    min_degree: _Count = 9
    """The least number of links to other candidates."""


class Anticorrelation(Significance):
    method: Literal["pearson"]


class Screen(Significance):
    method: Literal["cox", "logrank"]
    adjust: Flag = False
    """Whether p is Benjamini and Hochberg's FDR."""
    top: _Count | None = None
    """Keep no more than these, in each assay."""


class Combine(Step):
    method: Literal["together", "apart"]


class Penalized(Step):
    method: Literal["lasso"]
    alpha: Annotated[float, between(0.01, 1)] = 1
    """1 is the LASSO; less is the elastic net."""
    folds: _Folds = 10
    """Folds that choose the penalty, or loo."""
    rule: Annotated[Literal["min", "1se"], AS_WORD] = "min"
    """Which penalty they choose."""
    penalty: _Positive | None = None
    """A fixed lambda, in their place."""
    rescreen: Flag = False
    """Repeat the screen without each of those folds."""
    refit: Flag = False
    """Take the weights from a plain Cox model."""
    relax: Flag = False
    """Blend with that model, by cross-validation."""

    @model_validator(mode="after")
    def _has_one_penalty(self) -> Self:
        if self.relax and self.penalty is not None:
            cause = "the relaxed LASSO chooses its own penalty"
            raise InputError(cause, place="penalty=", fix="remove it")
        return self


class Shortlisted(Step):
    top: _Count = 30
    """Start from this many of the screen's strongest genes."""


class Growing(Shortlisted):
    max_genes: _Count | None = None
    """The most genes in the model; default: one for every five events."""


class ZOrder(Growing):
    method: Literal["z_order"]


class StepwiseAic(Growing):
    method: Literal["stepwise"]
    direction: Annotated[Literal["forward", "both"], AS_WORD] = "both"
    """Whether genes may leave."""
    p: Share | None = None
    """Enter below and leave above this p, and not by the AIC."""


class Prune(Step):
    method: Literal["significant"]
    p: Share = 0.05
    """A gene stays if its Wald p in the joint model is below this."""


class Significant(Prune, Shortlisted):
    """Pruning, as the whole selection."""


class Comparator(Shortlisted):
    """A model that has no signature file."""

    top: _Count = 100
    """Start from this many of the screen's strongest genes."""


class Forest(Comparator):
    method: Literal["forest"]
    trees: Annotated[int, whole(1, 10_000)] = 100
    """The number of trees."""
    leaf: _Count | None = None
    """The fewest patients in a leaf; default: a tenth, up to 15."""


class Svm(Comparator):
    method: Literal["svm"]
    cost: _Positive = 1
    """The weight of the mean loss on pairs."""


class CrossValidation(Step):
    method: Literal["kfold"]
    folds: Annotated[int, whole(2, 100)] = 10
    """The number of folds."""
    repeats: Annotated[int, whole(1, 100)] | None = None
    """How often the folds are drawn; default: more often for few events."""


class Combinations(Step):
    method: Literal["combinations"]
    selectors: Names | None = None
    """Any of none, lasso, stepwise, coxboost and forest; default: all."""
    learners: Names | None = None
    """The learners to try; default: all. elastic_net stands for its nine mixtures."""
    top: Annotated[int, whole(1, 500)] = 50
    """Start from this many of the screen's strongest genes."""
    folds: Annotated[int, whole(3, 100)] = 10
    """Folds that tune a learner."""
    trees: Annotated[int, whole(10, 2000)] = 500
    """The trees of a forest, and the most that boosting may add."""

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        if self.learners == ():
            raise InputError("the list is empty", place="learners=", fix="name one, or remove it")
        for key, known in (("selectors", SELECTORS), ("learners", (*LEARNERS, "elastic_net"))):
            for name in (name for name in getattr(self, key) or () if word(name) not in known):
                cause = f"{name} is not one of the {key}"
                raise InputError(cause, place=f"{key}=", fix=suggest(name, known))
        return self

    @property
    def chosen_selectors(self) -> list[str]:
        named = SELECTORS if self.selectors is None else set(map(word, self.selectors))
        return [name for name in SELECTORS if name in named] or ["none"]  # none reads as no list

    @property
    def chosen_learners(self) -> list[str]:
        named = set(map(word, self.learners or LEARNERS))
        return [name for name in LEARNERS if {name, name.partition("_0.")[0]} & named]


def _step(default: str) -> Any:
    """Declare a step by the file that it uses unless told otherwise."""
    return Field(default, discriminator="method")


class DiscoverSettings(OutputSettings, ComputeSettings, SurvivalSettings):
    """Find a new signature, and judge it."""

    COMPARES: ClassVar = {"compare": ("select", USUAL_METHODS)}

    cohorts: Entries | None = None
    """The training cohorts, and any with only normals or methylation."""
    signatures: Entries | None = None
    """The rivals to set it beside; default: those of the same cancer."""
    name: Text = "discovered"
    """The new signature's id in the results."""
    genes: Entries | None = None
    """Consider only these genes: a list, or a file of them."""
    standardize: Flag = False
    """Give weights per SD of each gene; always so with search, or several training cohorts."""
    filter: Expressed | Variable | Off = _step("expressed")
    """Genes to start from: expressed (.above .share), variable (.top) or none."""
    holdout: Holdout | Off = _step("none")
    """Set a test set aside: random (.share) or none."""
    merge: Merge | Off = _step("quantile_combat")
    """Of several cohorts: quantile_combat, combat (.reference), quantile or none."""
    differential: Differential | Off = _step("limma")
    """Tumour against normal: limma, paired (.log_fc .p .adjust .cohorts .overlap) or none."""
    methylation: Methylation | Off = _step("opposite")
    """A change against expression's: opposite (.delta .p .adjust .paired .cohorts) or none."""
    network: Hubs | Off = _step("none")
    """Well-connected genes: hubs (.table .min_score .min_degree) or none."""
    anticorrelation: Anticorrelation | Off = _step("none")
    """Expression that falls with a CpG's methylation in tumours: pearson (.p .adjust) or none."""
    screen: Screen | Off = _step("cox")
    """One gene at a time: cox, logrank (.p .adjust .top) or none."""
    combine: Combine | Off = _step("together")
    """Select from mRNA and miRNA together or apart; none uses the first assay alone."""
    select: Penalized | StepwiseAic | ZOrder | Significant | Forest | Svm | Off = _step("lasso")
    """The model: lasso, lasso_1se, lasso_rescreen, elastic_net, lasso_refit, relaxed_lasso
    (.folds .rule .alpha .penalty); forward, stepwise, stepwise_p, z_order (.top .max_genes);
    significant (.top .p); or none."""
    prune: Prune | Off = _step("none")
    """Then keep the genes that stay significant in one Cox model: significant (.p) or none."""
    search: Combinations | Off = _step("none")
    """Let the folds choose among 100 pairs of a gene selector and a learner: all (.selectors
    .learners .top .folds .trees) or none."""
    compare: Names | None = Field(
        default=None,
        description="Further choices of select, or forest or svm, to judge beside it; or none. "
        f"Default: [{','.join(USUAL_METHODS)}], or none with search.",
    )
    cross_validate: CrossValidation | Off = _step("kfold")
    """Repeat the screen and the selection in each fold: kfold (.folds .repeats) or none."""
    validate_on: Entries | None = None
    """Other patients' cohorts, on which it meets the published signatures."""
    random_sets: RandomSets = 1000

    @field_validator("*", mode="wrap")
    @classmethod
    def _steps(cls, value: Any, handler: Callable[[Any], Any], info: ValidationInfo) -> Any:
        name = info.field_name  # pydantic 2.12 gives none for a default
        if name and cls.model_fields[name].discriminator and isinstance(value, dict):
            value = cls.step_from(name, value)
        return handler(value)

    @model_validator(mode="after")
    def _gives_weights(self) -> Self:
        if isinstance(self.select, Comparator):
            raise InputError(
                "this model has no weights to write as a signature",
                place=f"select={self.select.use}",
                fix=f"judge it beside the others with compare={self.select.use}",
            )
        return self

    @model_validator(mode="after")
    def _has_folds_to_search_by(self) -> Self:
        if isinstance(self.search, Combinations) and isinstance(self.cross_validate, Off):
            raise InputError(
                "the search chooses its winner by cross-validation",
                place="cross_validate=none",
                fix="remove it; cross_validate.folds=3 is the quick way",
            )
        return self

    @classmethod
    def step_from(cls, group: str, keys: dict[str, Any]) -> Step:
        """Check a step's keys against its method, with errors in the words of the command line."""
        methods = {
            method: kind
            for kind in get_args(cls.model_fields[group].annotation)
            for method in get_args(kind.model_fields["method"].annotation)
        }
        chosen, method = f"{group}={keys.get('use')}", word(keys.get("method") or "")
        if method not in methods:
            cause = f"{method} is not a method of this step" if method else "its file has no method"
            raise InputError(cause, place=chosen, fix=suggest(method, methods.keys() - {"none"}))
        tunable = methods[method].model_fields.keys() - Step.model_fields.keys()
        for key in sorted(keys.keys() - methods[method].model_fields.keys()):
            fix = suggest(key, tunable) if tunable else "remove it"
            raise InputError(f"it has no key {key}", place=chosen, fix=fix)
        try:
            return methods[method](**keys | {"method": method})
        except InputError as error:
            raise InputError(error.cause, place=f"{group}.{error.place}", fix=error.fix) from None
