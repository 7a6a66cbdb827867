"""A methods paragraph that says what this run did and nothing else, with its citations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from harness.commands.run.report.view import Sweep
from harness.evaluation.contest import MOST_CONTESTANTS_FOR_ALL_PAIRS
from harness.evaluation.methods import (
    CitingText,
    competing_risks,
    filled_gaps,
    missing_genes,
    patients_chosen,
    score_form,
    software,
)
from harness.evaluation.metrics.base import LINEAR, Citation, Metric
from harness.evaluation.null import LEAST_GENES
from harness.evaluation.overlap import SUSPECTED, TRAINING
from harness.evaluation.roles import CONTESTANT, OTHER_CANCER, PROLIFERATION, YARDSTICK
from harness.results.table import has_code
from harness.settings.common import AUTO
from harness.stats.best import DRAWS
from harness.wording import count, listing

_KANG = Citation("Kang L et al. Stat Med 2015;34:685–703.", "10.1002/sim.6370")
_HOLM = Citation("Holm S. Scand J Stat 1979;6:65–70.")
_VENET = Citation(
    "Venet D et al. PLoS Comput Biol 2011;7:e1002240.", "10.1371/journal.pcbi.1002240"
)
_HSU = Citation("Hsu JC. Ann Stat 1984;12:1136–1144.", "10.1214/aos/1176346732")
_IN_PROSE = {"rmst_diff": "the RMST difference", "c_added": "the gain in C"}


def _as_pooled(metric: Metric) -> str:
    """``log HR``, ``logit C``, or the title of a metric that is pooled as it is."""
    name = metric.family.upper()
    if metric.family == "other":
        name = _IN_PROSE.get(metric.name, metric.title)
    return f"{metric.scale.name} {name}" if metric.scale and metric.scale is not LINEAR else name


class Methods(CitingText):
    """``text`` cites by number, and ``references`` lists what it cites."""

    def __init__(self, sweep: Sweep) -> None:
        super().__init__(sweep.settings)
        self._sweep = sweep
        self._board, cells = sweep.record.tables["leaderboard"], sweep.record.tables["cells"]
        self._computed = cells.loc[
            cells["estimate"].notna(), ["signature", "cohort", "metric", "overlap"]
        ]
        self._scored = set(self._computed["signature"].unique())
        adjusted = self._computed["cohort"][self._computed["metric"] == "hr_adjusted"]
        self._adjusted_cohorts = list(adjusted.unique())
        self._analysed = [id_ for id_, cohort in sweep.run["cohorts"].items() if cohort["n"]]
        parts = {
            "inputs": self._inputs,
            "scores": self._scores,
            "metrics": self._metrics,
            "competing_risks": self._competing_risks,
            "arms": self._arms,
            "adjustment": self._adjustment,
            "pairs": self._pairs,
            "pooling": self._pooling,
            "ranking": self._ranking if sweep.has_todays_rules else self._earlier_ranking,
            "random": self._random,
        }
        self.topics = {topic: " ".join(sentences()) for topic, sentences in parts.items()}
        self.text = " ".join(filter(None, [*self.topics.values(), software(sweep.run)]))

    def _inputs(self) -> Iterator[str]:
        run = self._sweep.run
        analysed = [run["cohorts"][id_] for id_ in self._analysed]
        endpoints = sorted({cohort["endpoint"].upper() for cohort in analysed})
        noun = "endpoints" if len(endpoints) > 1 else "endpoint"
        named = f" ({noun} {listing(endpoints, 20)})" if endpoints else ""
        scored = self._scored
        clinical = sum(s.form == "clinical" and s.id in scored for s in self._sweep.as_recorded)
        kind = "clinical yardstick" if self._sweep.has_todays_rules else "clinical score"
        counted = {"gene signature": len(scored) - clinical, kind: clinical}
        what = listing(count(n, noun) for noun, n in counted.items() if n) or "no signature"
        said = f"We evaluated {what} in {count(len(analysed), 'cohort')}{named}"
        patients, events = (sum(cohort[key] for cohort in analysed) for key in ("n", "events"))
        said += f", with {count(patients, 'patient')} and {count(events, 'event')}"
        if any(set(each["shares_patients_with"]) & set(self._analysed) for each in analysed):
            said += ", counting a patient once for each cohort that held them"
        yield f"{said}."
        gene_ids = [each.id for each in self._sweep.as_recorded if each.form != "clinical"]
        with_genes = set(self._computed["cohort"][self._computed["signature"].isin(gene_ids)])
        if with_genes and (idle := [id_ for id_ in self._analysed if id_ not in with_genes]):
            yield f"No gene signature could be scored in {listing(idle)}."
        if unscored := len(run["signatures"]) - len(scored):
            yield f"No cohort could score {count(unscored, 'further signature')}."
        yield from patients_chosen(self._sweep.record, after_scoring=True)

    def _scores(self) -> Iterator[str]:
        if not (signatures := [s for s in self._sweep.as_recorded if s.id in self._scored]):
            return
        forms = Counter(map(score_form, signatures)).most_common()
        kinds = [
            f"{form} ({count(n, 'signature')})" if len(forms) > 1 else form for form, n in forms
        ]
        yield f"The score was {' or '.join(filter(None, [', '.join(kinds[:-1]), kinds[-1]]))}."
        fitted = [each for each in signatures if each.fit_on]
        if by_cox := [f"{each.id} on {each.fit_on}" for each in fitted if not each.scorer]:
            yield f"Weights were fitted once by Cox regression for {listing(by_cox)}."
        if by_scorer := [f"{each.id} on {each.fit_on}" for each in fitted if each.scorer]:
            yield f"The scorer was fitted once for {listing(by_scorer)}."
        others = "No other score" if fitted else "No score"
        yield f"{others} was fitted to the outcomes, and a higher score always meant a higher risk."
        yield missing_genes(self._settings)
        yield from filled_gaps(self._sweep.run)

    def _metrics(self) -> Iterator[str]:
        settings = self._settings
        computed = set(self._computed["metric"].unique())
        metrics = [metric for name, metric in self._sweep.all_metrics.items() if name in computed]
        adjust = self._sweep.adjusted_for(self._adjusted_cohorts)[0]
        yield from self._of_metrics(metrics, adjust)
        if has_code(
            self._sweep.record.tables["cells"]["reason_code"], "few_cases_or_controls"
        ).any():
            yield "An AUC with under ten cases or ten controls entered no test and no pool."
        if settings["strata"]:
            yield (
                "Cox models, log-rank tests and both C-indexes were stratified by "
                f"{listing(settings['strata'], 20)}; AUCs and the curves shown were not."
            )

    def _competing_risks(self) -> Iterator[str]:
        if not (ids := self._sweep.with_competing_risks(self._analysed)):
            return
        yield competing_risks(self._sweep.run, ids)
        if self._settings["strata"]:
            yield "Fine-Gray models and Gray's tests were stratified too."
        if len(ids) < len(self._analysed):
            yield "The other cohorts declared no competing event, and had no Fine-Gray model."

    def _arms(self) -> Iterator[str]:
        for id_ in self._analysed:
            if arms := self._sweep.run["cohorts"][id_].get("arms"):
                sizes = (f"{each['arm']} ({count(each['n'], 'patient')})" for each in arms)
                yield f"The arms in {id_} were {listing(sizes, 20)}, with the first as reference."

    def _adjustment(self) -> Iterator[str]:
        if not self._adjusted_cohorts or not self._sweep.has_todays_rules:
            return
        if AUTO in self._settings["adjust"]:
            cohorts = self._sweep.run["cohorts"]
            choices = Counter(
                listing(cohorts[id_]["adjusted_as"], 50) for id_ in self._adjusted_cohorts
            )
            used = [
                f"{names} in {count(n, 'cohort')}" for names, n in choices.most_common() if names
            ]
            if used:
                yield (
                    "Of age, stage, grade and Gleason score, a cohort's model took those recorded "
                    "for at least four patients in five, as far as there were five events for each "
                    f"coefficient: {'; '.join(used)}."
                )
        yield (
            "A score was said to add if its pooled adjusted hazard ratio was above 1 with Wald's "
            "two-sided p < 0.05, not corrected for the number of signatures."
        )

    def _pairs(self) -> Iterator[str]:
        if self._sweep.record.tables["comparisons"].empty:
            return
        reference, cohorts = self._sweep.reference, self._sweep.run["cohorts"].values()
        variance = "variances from influence functions"
        if self._settings["c_test"] == "kang":
            variance += f" (for Harrell's C, the variance of Kang et al. {self._cite(_KANG)})"
        kinds = {cohort["all_pairs"] for cohort in cohorts if "all_pairs" in cohort}
        compared = f"{reference} was compared with each other signature" if reference else None
        yield (
            f"Within each cohort, {compared or 'signatures were compared'} on the same patients, "
            f"by paired tests of C and AUC with {variance}."
        )
        roles, apart = set(self._board["role"].dropna()), ""
        if roles & {YARDSTICK, OTHER_CANCER}:
            apart = ", separately for pairs with a yardstick or with another cancer's signature"
        if True in kinds:
            yield f"Holm's correction {self._cite(_HOLM)} was applied by cohort and metric{apart}."
        if False in kinds:
            yield (
                f"Where more than {self._settings['all_pairs_up_to']:,} signatures had a score, "
                "each was compared only with the contestant of the highest C-index, with "
                "Bonferroni's correction over all the pairs that this could have given."
            )

    def _pooling(self) -> Iterator[str]:
        board = self._board
        overlaps = set(self._computed["overlap"].unique())
        if TRAINING in overlaps:
            yield "Cohorts on whose patients a signature was trained were left out of its summary."
        if SUSPECTED in overlaps:
            yield (
                "A signature of unknown training was suspected of having been made on its own "
                "cancer's TCGA patients, unless it was known to predate 2011, and these were left "
                "out of its summary."
            )
            tested = (board["cohorts_suspected"] > 0) & (board["cohorts_compared"] > 0)
            if self._sweep.reference and tested.any():
                yield f"{self._sweep.reference} was still tested against it on those patients."
        if any(pool.shares.any() for pool in self._sweep.pools):
            yield "Of cohorts that share patients, only the largest usable one was pooled."
        if (board["cohorts_unknown"] > 0).any():
            yield "Where overlap with training patients was unknown, results were kept and marked."
        names = set(board["metric"][board["cohorts"] > 1])
        if pooled := [metric for metric in self._sweep.metrics if metric.name in names]:
            by_variance = dict.fromkeys(_as_pooled(m) for m in pooled if not m.weighted_by_events)
            said = "Cohorts of one cancer and one outcome were pooled by the inverse-variance mean"
            said += f" of {listing(by_variance)}"
            if by_events := [_as_pooled(m) for m in pooled if m.weighted_by_events]:
                said += f", and by the events-weighted mean of {listing(by_events)}"
            yield f"{said}."
        if board["re_estimate"].notna().any():
            yield self._random_effects()

    def _ranking(self) -> Iterator[str]:
        board, reference = self._board, self._sweep.reference
        ranked = board.dropna(subset="rank")
        if ranked.duplicated(["cancer", "outcome", "metric"]).any():
            yield (
                "The contestants, gene signatures made for the cancer or for no particular one, "
                "were ranked by their effect in a signature + cohort model that weighted each "
                "cohort by its events. A rank needed a score on at least a third of the events "
                "outside the signature's known or suspected training cohorts."
            )
        if (ranked["rank_high"] > 1).any() or (ranked["rank_low"] > 1).any():
            yield (
                "A signature was ruled out as the best if its largest standardized deficit against "
                f"a rival had one-sided p < 0.05 {self._cite(_HSU)}. The deficit was turned into a "
                "z through Student's t, with one degree of freedom fewer than the events, and set "
                f"against {2 * DRAWS:,} Gaussian draws (seed {self._settings['seed']}) with the "
                "covariance from the patients' influence functions. The two-sided maximum gave "
                "the 95% intervals of the ranks."
            )
        if has_code(board["reason_code"], "too_many_contestants").any():
            yield (
                f"Among more than {MOST_CONTESTANTS_FOR_ALL_PAIRS:,} contestants, a signature was "
                "ruled out as the best by a one-sided test against the first, with Bonferroni's "
                "correction."
            )
        if (board["cohorts_compared"] > 1).any():
            whom = reference or "the first-ranked signature"
            yield f"Paired differences from {whom} were pooled with the cohorts' events as weights."
        if reference and board["p_leader"][board["role"] == CONTESTANT].notna().any():
            yield (
                f"The two-sided tests of {reference} against the contestants were corrected for "
                f"their number by Holm's method {self._cite(_HOLM)}."
            )
        if len(yardsticks := set(self._sweep.record.tables["yardsticks"]["yardstick"])):
            names = [
                f"proliferation ({id_})" if id_ == PROLIFERATION else id_
                for id_ in sorted(yardsticks)
            ]
            over = f"over these for {reference}" if reference else "over the contestants"
            yield (
                f"C-indexes were compared on the same patients with those of {listing(names, 20)}, "
                f"with Holm's correction {self._cite(_HOLM)} {over}."
            )

    def _earlier_ranking(self) -> Iterator[str]:
        """Describe a stored result by the rules that made it."""
        board, reference = self._board, self._sweep.reference
        if (board["rank"] > 1).any():
            yield "Signatures were ranked by their effect in a weighted signature + cohort model."
        if board["p_leader"].notna().any():
            whom = reference or "the first-ranked signature"
            how = "Holm's method" if reference else "Bonferroni's method over all ranked pairs"
            yield (
                f"Paired differences from {whom} were pooled by inverse variance, "
                f"corrected by {how}."
            )

    def _random(self) -> Iterator[str]:
        if not (self._computed["metric"] == "c_random").any():
            return
        yield (
            f"In cohorts of at least {LEAST_GENES:,} genes, each gene signature's C-index was set "
            f"against {count(self._settings['random_sets'], 'set')} of random genes with the same "
            f"weights and scoring {self._cite(_VENET)} (seed {self._settings['seed']}). Each set "
            "was given its better direction; p was (1 + sets as good) / (1 + sets), uncorrected."
        )
        if (self._board["cohorts_random"] > 1).any():
            yield "Over cohorts, each draw was pooled with the signature's own weights."
