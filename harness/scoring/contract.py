"""What a scorer plug-in is given, and what it must give back."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, runtime_checkable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pydantic import TypeAdapter, ValidationError

from harness.catalog.python_model import PythonModel
from harness.catalog.registry import load_plugin
from harness.catalog.signature import Signature
from harness.errors import InputError, suggest

if TYPE_CHECKING:
    from harness.scoring.panel import Panel
    from harness.stats import FollowUp
    from harness.stats.checks import Array

Plugin = TypeVar("Plugin")


@dataclass(frozen=True)
class GeneValues:
    """The measured genes of one signature, in the patients who have a value for all of them."""

    signature: Signature
    names: tuple[str, ...]
    """The genes as the signature spells them, one for each row of ``values``."""
    weights: Array
    """One a gene. Listed genes count 1, and protective ones -1."""
    values: Array
    """Genes × patients: log2 expression, or z-scores with ``standardize: true``."""
    state: Mapping[str, Any]
    """What the scorer's ``fit`` returned; empty without ``fit_on``."""
    draws: Array
    """Draws × genes: the row of ``values`` that stands for each name. See `many_draws`."""
    _panel: Panel = field(repr=False)
    _rows: Array = field(repr=False)
    _complete: Array | slice = field(repr=False)
    _kept: dict[Any, Array] = field(default_factory=dict, repr=False)

    def once(self, function: Callable[[Array], Array]) -> Array:
        """Give ``function(reference)``, which is kept for later draws on the same values."""
        if function not in self._kept:
            self._kept[function] = function(self.reference)
        return self._kept[function]

    @property
    def reference(self) -> Array:
        """The same genes in the patients from whom any mean, median or loading must be taken.

        These are the frozen cohort's patients, or else this is ``values`` itself.
        """
        if (frozen := self._panel.frozen) is None:
            return self.values
        values = (frozen.z_scores if self.signature.z_scored else frozen.values)(self._rows)
        return values[:, ~np.isnan(values.sum(axis=0))]

    def to_frame(self) -> pd.DataFrame:
        """Give a copy of ``values`` as patients × genes, indexed by sample id."""
        samples = np.array(self._panel.cohort.samples, object)[self._panel.patients]
        return pd.DataFrame(self.values.T, samples[self._complete], list(self.names), copy=True)

    def ranks(self) -> tuple[Array, int]:
        """The genes' ranks within each patient (1 is the lowest), and how many were ranked."""
        doubled = self._panel.doubled_ranks[self._rows][:, self._complete]
        return np.where(doubled > 0, doubled / 2, np.nan), len(self._panel.main_assay)


class Scorer(Protocol):
    """Turns genes into one finite number for each patient, higher for a higher risk.

    The keywords of its constructor are the signature's ``options``. A scorer that learns nothing
    may instead be a function ``(genes, *, option: type = default)``.

    `score` never sees an outcome. The random-gene null calls it with other genes' values under the
    signature's names, so it must not look genes up by itself.

    Examples
    --------
    >>> class Highest:
    ...     def score(self, genes):
    ...         return genes.values.max(axis=0)
    """

    def score(self, genes: GeneValues) -> ArrayLike:
        """Score the patients, who are the columns of ``genes.values``."""


@runtime_checkable
class FittableScorer(Scorer, Protocol):
    """A scorer that first learns from the signature's ``fit_on`` cohort."""

    def fit(self, genes: GeneValues, follow_up: FollowUp) -> Mapping[str, Any]:
        """Learn from these patients, and return data that JSON can hold.

        It comes back as ``genes.state``, and is recorded in ``run.json``. Its entry ``weights``,
        a number for each of ``genes.names``, becomes the signature's weights.
        """


def many_draws(scorer: Plugin) -> Plugin:
    """Mark a scorer, a function or a class, as one that scores many sets of genes in one call.

    Its ``genes.values`` may hold any number of genes, and is read-only. Each line of
    ``genes.draws`` picks one row for each of ``genes.names``. It returns draws × patients. The
    signature's own score is the case of one draw.

    Examples
    --------
    >>> @many_draws
    ... def highest(genes):
    ...     return [genes.values[rows].max(axis=0) for rows in genes.draws]
    """
    scorer.takes_many_draws = True  # type: ignore[attr-defined]
    return scorer


def takes_many_draws(scorer: object) -> bool:
    return getattr(scorer, "takes_many_draws", False)


@dataclass(frozen=True)
class _FunctionScorer:
    function: partial[ArrayLike]

    @property
    def takes_many_draws(self) -> bool:
        return takes_many_draws(self.function.func)

    def score(self, genes: GeneValues) -> ArrayLike:
        return self.function(genes)


@dataclass(frozen=True)
class _PythonScorer:
    model: PythonModel

    def score(self, genes: GeneValues) -> ArrayLike:
        frame, model = genes.to_frame(), self.model
        if model.features:
            frame.columns = pd.Index(model.features)
        predict = getattr(model.value, "predict", model.value)
        found = predict(frame.to_numpy() if model.takes_array else frame)
        is_labelled = isinstance(found, pd.Series | pd.DataFrame) and frame.index.is_unique
        if is_labelled and frame.index.isin(found.index).all():
            found = found.loc[frame.index]  # the function may have sorted its result
        return np.atleast_1d(np.squeeze(np.asarray(found, float)))


def scorer_of(signature: Signature) -> Scorer | None:
    """Make the signature's plug-in, with its options checked; None for a weighted sum."""
    file = signature.file or signature.id
    if signature.from_python and not signature.has_given_scores:
        return _PythonScorer(signature.from_python)
    if signature.scorer_name == "linear":
        if signature.options:
            raise InputError("options needs a scorer", file=file, fix="add 'scorer: NAME'")
        return None
    try:
        plugin = load_plugin("scorer", signature.scorer_name)
        parameters = list(inspect.signature(plugin, eval_str=True).parameters.values())
        is_class = inspect.isclass(plugin)
        known = {each.name: each for each in (parameters if is_class else parameters[1:])}
        options = _typed_options(signature, known)
    except InputError as error:
        raise InputError(error.cause, file=file, fix=error.fix) from None
    try:
        scorer = plugin(**options) if is_class else _FunctionScorer(partial(plugin, **options))
    except Exception as error:  # somebody else's constructor may fail in any way
        cause = f"the scorer {signature.scorer_name} can't be made: {error}"
        raise InputError(cause, file=file, fix="check the signature's options") from error
    if signature.fit_on and not isinstance(scorer, FittableScorer):
        cause = f"the scorer {signature.scorer_name} has nothing to fit"
        raise InputError(cause, file=file, fix="remove fit_on, or remove scorer for a Cox model")
    if read_model := getattr(scorer, "read_model", None):
        read_model(signature)  # so that a damaged file stops the run before any cohort is read
    return scorer


def _typed_options(signature: Signature, known: dict[str, inspect.Parameter]) -> dict[str, Any]:
    """YAML values are text until the scorer's annotations, or its defaults, give them a type."""
    options = {}
    for name, value in signature.options.items():
        if name not in known:
            cause = f"the scorer {signature.scorer_name} has no option {name}"
            raise InputError(cause, fix=suggest(name, known))
        wanted, default = known[name].annotation, known[name].default
        if wanted is inspect.Parameter.empty:
            wanted = type(default) if isinstance(default, int | float) else Any
        try:
            options[name] = TypeAdapter(wanted).validate_python(value)
        except ValidationError as error:
            cause = f"{value!r} does not fit the option {name}"
            raise InputError(cause, fix=error.errors()[0]["msg"]) from None
    return options
