"""The sentences and citations that the Methods of several commands share."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from harness.catalog.signature import Signature
from harness.data.expression.matrix import FILLED
from harness.evaluation.metrics.base import Citation, Metric
from harness.evaluation.pools import LEAST_COHORTS_TO_PREDICT
from harness.evaluation.risk_groups import SPLITS
from harness.results.record import Record
from harness.results.sharing import subset_words
from harness.wording import count, days, listing, years

_KNAPP = Citation("Knapp G, Hartung J. Stat Med 2003;22:2693–2710.", "10.1002/sim.1482")
_SCORERS = {
    "centroid": "a weighted sum of correlations with centroids",
    "gene_pairs": "a weighted sum over gene pairs",
    "pc1": "the genes' first principal component",
    "ssgsea": "an ssGSEA enrichment",
}


class CitingText:
    """A subclass writes ``text``, which cites by number."""

    text: str

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings, self._cited = settings, list[Citation]()

    @property
    def references(self) -> list[Markup]:
        """The works cited. An address is built here, so it can only be a link to doi.org."""
        linked = Markup('{} <a href="https://doi.org/{}">doi:{}</a>')
        return [
            linked.format(words, quote(doi), doi) if doi else Markup.escape(words)
            for words, doi in self._cited
        ]

    @property
    def plain(self) -> str:
        """The text and its references, without markup."""
        references = [
            f"[{position}] {words} doi:{doi}" if doi else f"[{position}] {words}"
            for position, (words, doi) in enumerate(self._cited, 1)
        ]
        return "\n".join([self.text, "", *references]).strip()

    def _cite(self, citation: Citation) -> str:
        if citation not in self._cited:
            self._cited.append(citation)
        return f"[{self._cited.index(citation) + 1}]"

    def _of_metrics(self, metrics: Iterable[Metric], adjust: str = "") -> Iterator[str]:
        """Give each kind of metric its own sentence."""
        settings, horizons, metrics = self._settings, self._settings["horizons"], list(metrics)
        blanks = {
            "horizon": years(min(max(horizons), settings.get("censor_at") or math.inf)),
            "treatment": settings.get("treatment"),
            "groups": SPLITS[settings["split"]],
            "adjust": adjust,
        }
        horizons = [metric.horizon for metric in metrics if metric.family == "auc"] or horizons
        earlier = (f"{each:g}" for each in horizons[:-1])
        blanks["horizons"] = listing([*earlier, years(horizons[-1])], 50)
        for kind in {type(metric): None for metric in metrics}:
            if kind.methods:
                cited = self._cite(kind.citation) if kind.citation else ""
                yield kind.methods.format(cite=cited, **blanks)

    def _random_effects(self) -> str:
        return (
            f"With {LEAST_COHORTS_TO_PREDICT} or more cohorts we also fitted random effects by "
            f"REML, with the Hartung-Knapp interval {self._cite(_KNAPP)}, never narrower than "
            "Wald's, and a prediction interval."
        )


def patients_chosen(record: Record, *, after_scoring: bool = False) -> Iterator[str]:
    """Say who was selected, who was left out for a short follow-up, and where that was cut."""
    settings = record.run["settings"]
    if settings.get("subset"):
        when = ", after scoring" if after_scoring else ""
        yield f"Patients were selected by {subset_words(record)}{when}."
    if least := settings.get("min_follow_up_days"):
        yield f"Patients who were followed for under {days(least)} were left out."
    if cut := settings.get("censor_at"):
        yield f"Follow-up was censored at {years(cut)}, and later events were not counted."


def competing_risks(run: Mapping[str, Any], ids: Sequence[Any]) -> str:
    """Say how these cohorts' competing events were treated."""
    events = sum(run["cohorts"][id_]["competing_events"] for id_ in ids)
    return (
        f"In {listing(ids, 20)}, with {count(events, 'competing event')}, Cox models, log-rank "
        "tests and C-indexes were cause-specific: they censored patients at such an event. "
        "AUCs counted those patients as controls. One minus the Aalen-Johansen cumulative "
        "incidence took the place of Kaplan-Meier's curve, also in the RMST."
    )


def missing_genes(settings: Mapping[str, Any]) -> str:
    """Say what became of the genes that a cohort lacks."""
    missing = "Genes that a cohort did not measure were left out"
    if settings["min_coverage"]:
        least = f"at least {settings['min_coverage'] * 100:g}% of a signature's absolute weight"
        missing += f", and {least} had to be measured"
    return f"{missing}."


def filled_gaps(run: Mapping[str, Any]) -> Iterator[str]:
    """Name the cohorts whose expression had gaps, if there are any."""
    if ids := [id_ for id_, keys in run["cohorts"].items() if keys.get("dropped", {}).get(FILLED)]:
        yield f"In {listing(ids, 50)}, a missing value counted as the gene's mean."


def software(run: Mapping[str, Any]) -> str:
    """Name the release that made a result."""
    return f"The software was signature-harness {run['versions']['signature-harness']}."


def score_form(signature: Signature, scaled: str = "in the cohort") -> str:
    """Say how a signature turns a patient into a score."""
    if signature.form == "external":
        return "computed elsewhere"
    if (scorer := signature.scorer_name) != "linear":
        return _SCORERS.get(scorer, f"that of the scorer {scorer}")
    if signature.form == "lists":
        return f"the signed mean of the genes' z-scores {scaled}"
    if signature.form == "clinical":
        return "taken from clinical variables"
    values = "unlogged expression" if signature.scale == "linear" else "log2 expression"
    if signature.standardize:
        values = f"the genes' z-scores {scaled}"
    return f"a weighted sum of {values}{' and clinical variables' if signature.clinical else ''}"
