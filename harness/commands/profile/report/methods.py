"""A profile's Methods: what this run did and nothing else."""

from __future__ import annotations

from collections.abc import Iterator

from harness.catalog.signature import Signature
from harness.commands.profile.report.view import SCORE_UNITS, ProfileView
from harness.evaluation import methods
from harness.evaluation.metrics import metric_named
from harness.results.record import Record
from harness.wording import count, listing


class Methods(methods.CitingText):
    """Paragraphs on the score, the covariates and the nomogram."""

    def __init__(self, record: Record) -> None:
        view = self._view = ProfileView(record)
        super().__init__(view.settings)
        parts = (self._score(), self._covariates(), self._nomogram())
        self.paragraphs = [*filter(None, map(" ".join, parts)), methods.software(view.run)]
        self.text = "\n\n".join(self.paragraphs)

    def _score(self) -> Iterator[str]:
        view, settings = self._view, self._settings
        sizes = (f"{each.cohort} ({each.sizes})" for each in view.cohorts)
        yield f"We evaluated {view.signature_name} in {listing(sizes, 50)}."
        yield from methods.patients_chosen(view.record, after_scoring=True)
        keys = view.run["signatures"][view.signature]
        yield f"The score was {methods.score_form(Signature.model_construct(**keys))}."
        yield methods.missing_genes(settings)
        yield from methods.filled_gaps(view.run)
        if trained := [each.cohort for each in view.cohorts if each.is_training]:
            yield f"The signature was trained on patients of {listing(trained, 50)}."
        computed = view.rows("cells").dropna(subset="estimate")["metric"].unique()
        yield from self._of_metrics(filter(None, map(metric_named, computed)))
        if settings["auc_method"] == "km":
            yield "ROC curves and the AUC over time took the Kaplan-Meier estimator instead."
        if ids := [each.cohort for each in view.cohorts if each.has_competing_risks]:
            yield methods.competing_risks(view.run, ids)
        if view.row("gene_hazards"):
            yield "Each gene was also fitted alone, with Benjamini and Hochberg's FDR."
        if view.row("pooled"):
            yield (
                "Cohorts of one cancer and one outcome were pooled by the inverse-variance mean of "
                "log HR. Cohorts on which the signature was known or suspected to be trained were "
                "left out, and of cohorts that share patients, only the largest was pooled."
            )
            if view.rows("pooled")["re_estimate"].notna().any():
                yield self._random_effects()

    def _covariates(self) -> Iterator[str]:
        view, settings = self._view, self._settings
        if not (names := view.rows("characteristics")["variable"].unique().tolist()):
            return
        cuts = [f"{name} at {at}" for name, at in (settings["cuts"] or {}).items()]
        yield (
            f"The covariates were {listing(names, 50)}, where a cohort recorded them. Cox models "
            "took each variable alone, and then all together in patients with complete data; "
            f"no covariate was imputed. The score entered {SCORE_UNITS[settings['score_as']]}."
        )
        if cuts:
            yield f"We cut {listing(cuts, 50)}."
        if p := settings["p_screen"]:
            yield f"A covariate joined the joint model only if its own p was below {p}."
        if settings["selection"] == "forward":
            yield f"Terms were selected forward at likelihood-ratio p < {settings['p_enter']}."
        yield (
            "Subgroups kept the whole cohort's standard deviation and risk groups, and a "
            "continuous covariate was split at its median. Interactions were tested by the "
            "likelihood ratio, without a correction for their number."
        )

    def _nomogram(self) -> Iterator[str]:
        view, settings = self._view, self._settings
        if not (names := view.rows("nomogram_terms")["variable"].unique().tolist()):
            return
        yield (
            f"The nomogram was a Cox model of {listing(names, 50)}, fitted on "
            f"{view.run['fitted_on']}. It was assessed by C, AUC, the Brier score, decision curves "
            "and calibration against Kaplan-Meier estimates in groups of equal size."
        )
        if settings["bootstraps"]:
            yield (
                "C and the calibration slope were corrected for optimism on "
                f"{count(settings['bootstraps'], 'bootstrap resample')} (seed {settings['seed']}), "
                "in which the signature itself was not refitted."
            )
        if others := [each.cohort for each in view.cohorts[1:] if each.basis]:
            yield f"The nomogram was then frozen and applied to {listing(others, 50)}."
            if settings["score_as"] == "sd":
                yield "There, the score was given the mean and SD that it had in the first cohort."
