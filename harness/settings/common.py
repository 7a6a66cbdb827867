"""Settings that several commands share."""

import math
import os
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from harness.settings import values
from harness.settings.base import Settings
from harness.settings.values import AS_WORD, Flag, ListOf, Names, Text, Word, between, whole

#: The settings in which a study may name what is not here.
MayBeLacking = Literal[
    "signatures",
    "cohorts",
    "adjust",
    "cuts",
    "gene_sets",
    "validate_on",
    "differential.cohorts",
    "methylation.cohorts",
]
AUTO = "auto"


def auto_or_none(names: tuple[str, ...]) -> tuple[str, ...]:
    """Take the two words in any letter case."""
    kept = (name for name in names if name.casefold() != "none")
    return tuple(AUTO if name.casefold() == AUTO else name for name in kept)


def _path_as_text(value: Any) -> Any:
    return str(value) if isinstance(value, os.PathLike) else value


def _all_cores_as_none(value: Any) -> Any:
    """-1 is joblib's way to say all cores."""
    return None if str(value) == "-1" else value


def _distinct_years(years: tuple[float, ...]) -> tuple[float, ...]:
    """Two horizons that print alike would give two metrics of one name."""
    return tuple(sorted({f"{year:g}": year for year in years}.values()))


def _palette(value: Any) -> tuple[str, ...]:
    given = [values.text(item).removeprefix("#") for item in values.items(value)]
    if len(given) == 1 and values.word(given[0]) in ("okabe_ito", "tol", "grey"):
        return (values.word(given[0]),)
    if len(given) < 2 or not all(re.fullmatch(r"[0-9A-Fa-f]{6}", color) for color in given):
        raise ValueError("write okabe_ito, tol, grey, or two or more colours, as [1b9e77,d95f02]")
    return tuple(f"#{color}" for color in given)


def _labels(value: Any) -> dict[str, str]:
    if not isinstance(pairs := values.pairs(value), Mapping):
        raise ValueError("write each text with its label, as '{mine:Our score,tcga_kirc:TCGA}'")
    labels = {values.text(old): values.text(new) for old, new in pairs.items() if old != new}
    texts = [*labels, *labels.values()]
    if not all(texts) or len(set(texts)) < len(texts):
        raise ValueError("give each text a label of its own, which is not one of the other texts")
    return labels


Jobs = Annotated[
    Annotated[int, whole(1, 4096)] | None,
    BeforeValidator(_all_cores_as_none),
    Field(description="Cores to use; default: all. It changes no result."),
]
RandomSets = Annotated[
    int, whole(0, 100_000), Field(description="Random-gene signatures per cell; 0 for none.")
]
Treatment = Annotated[
    Text | None, Field(description="The column of each patient's arm, for the interaction test.")
]
Cut = Annotated[
    float, between(0.001, 100), values.advice("give a time in years (above 0, up to 100), as 5")
]
_Horizons = Annotated[
    ListOf[Annotated[float, between(0.001, 100)]],
    Field(min_length=1, max_length=50),
    values.advice("give 1 to 50 times in years (above 0, up to 100), as [1,3,5]"),
    AfterValidator(_distinct_years),
]


def cores(jobs: int | None) -> int:
    """Count the cores that ``jobs=`` stands for."""
    import joblib  # too slow to import for --help

    return jobs or int(joblib.cpu_count())


class WorkspaceSettings(Settings):
    """What every command takes."""

    workspace: values.Location | None = None
    """The folder with your signatures/, cohorts/ and conf/; default: this one."""
    study: Text | None = None
    """A paper's settings, from conf/study/."""
    optional: ListOf[MayBeLacking] | None = None
    """Settings whose names may be lacking here, as [cohorts]; default: those that a study gives."""

    def may_lack(self, setting: str) -> bool:
        """Say whether a name in this setting that is not here gets a note, and not an error."""
        return setting in (self.optional or ())


class SelectionSettings(WorkspaceSettings):
    """Which signatures and cohorts a command works on."""

    signatures: values.Entries | None = None
    """An id, a glob, a YAML file, or a list of them; default: all."""
    cohorts: values.Entries | None = None
    """An id, a glob, a YAML file, or a list of them; default: all that are on disk."""
    cancer: Word | None = None
    """Keep one cancer's cohorts and rivals, by any usual name: breast, glioblastoma, LUAD."""


class StyleSettings(Settings):
    """How figures look. A result that is drawn again keeps what is not set."""

    palette: Annotated[tuple[str, ...], BeforeValidator(_palette)] | None = None
    """okabe_ito (the default), tol, grey, or your colours, low risk first: [1b9e77,d95f02]."""
    time_unit: Annotated[Literal["years", "months", "days"], AS_WORD] | None = None
    """The unit of time axes: years (the default), months or days."""
    labels: Annotated[dict[str, str], BeforeValidator(_labels)] | None = None
    """Your words for any in the figures: '{mine:Our score,tcga_kirc:TCGA,Low risk:Good}'."""


class FigureSettings(StyleSettings):
    """Which figure files are exported."""

    figures: ListOf[Annotated[Literal["pdf", "svg", "png"], AS_WORD]] = ()
    """Also export each figure, as [pdf,svg,png]."""
    figure_width_mm: Annotated[float, between(40, 600)] = 180
    """The width of exported figures."""
    dpi: Annotated[int, whole(50, 1200)] = 300
    """The resolution of exported PNGs."""


class OutputSettings(FigureSettings):
    """Where a result goes, and what is drawn."""

    report: Flag = True
    """Write report.html."""
    out: values.Location | None = None
    """The result folder; default: a new one in results/, and from Python none."""
    overwrite: Flag = False
    """Replace the result that is already in out."""


class ComputeSettings(Settings):
    """How the work is done."""

    seed: Annotated[int, whole(0, 2**32 - 1)] = 0
    """The seed of every random draw."""
    jobs: Jobs = None


class SurvivalSettings(SelectionSettings):
    """How signatures are scored and patients are split."""

    endpoint: Word | None = None
    """One of os, rfs, ..., or death or recurrence; default: each cohort's first."""
    horizons: _Horizons = (1, 3, 5)
    """The times of the AUC, in years. Uno's C stops at the largest."""
    split: Annotated[Literal["median", "tertile", "published"], AS_WORD] = "median"
    """Risk groups: median, tertile (top against bottom) or published (the signature's cutoff)."""
    min_coverage: values.Share = 0.7
    """The share of a signature's absolute weight that must be measured."""
    min_follow_up_days: Annotated[float, between(0)] = 0
    """Evaluate the patients whose time, to the event or not, is at least this."""
    censor_at: Cut | None = None
    """Cut all follow-up at this many years, for every metric."""
    subset: values.Conditions | None = None
    """Keep some patients, as grade=IV or '[grade=[III,IV],age>=60]'."""

    @property
    def last_horizon(self) -> float:
        """The largest horizon, or ``censor_at`` if follow-up is cut before that."""
        return min(max(self.horizons), self.censor_at or math.inf)


class MetricSettings(ComputeSettings, SurvivalSettings):
    """Everything that decides a sweep's numbers."""

    strata: Names = ()
    """Compare patients only within the levels of these clinical variables."""
    adjust: Annotated[Names, AfterValidator(auto_or_none)] = (AUTO,)
    """Variables or signature ids to adjust for, or none; auto is age, stage, grade and Gleason."""
    treatment: Treatment = None
    reference: Annotated[Text | None, BeforeValidator(_path_as_text)] = None
    """The signature that the answer is about, by its id or its YAML file."""
    c_test: Annotated[Literal["influence", "kang"], AS_WORD] = "influence"
    """The variance of the paired C test: influence (R's concordance) or kang (R's compareC)."""
    all_pairs_up_to: Annotated[int, whole(2, 2000)] = 200
    """With more signatures than this in a cohort, test each against the cohort's best only."""
    random_sets: RandomSets = 1000

    @property
    def named_adjust(self) -> list[str]:
        """The entries of ``adjust`` that every cohort is asked for."""
        return [name for name in self.adjust if name != AUTO]
