"""Which disease a name means, and which diseases are part of another.

A file keeps its own label, which names its pool. Labels are compared by their meaning.
"""

from __future__ import annotations

import re
from functools import lru_cache

PAN_CANCER = "pan_cancer"
PARTS = {
    "esophageal": ("esophageal_adenocarcinoma", "esophageal_squamous"),
    "glioma": ("glioblastoma", "lower_grade_glioma"),
    "kidney": ("ccrcc", "chromophobe_kidney", "papillary_kidney"),
    "lung": ("lung_adenocarcinoma", "lung_squamous"),
    "uterine": ("endometrial", "uterine_carcinosarcoma"),
}
OTHER_NAMES = {
    "adrenocortical": "acc adrenal",
    "aml": "laml acute_myeloid_leukemia",
    "bladder": "blca urothelial bladder_urothelial",
    "breast": "brca",
    "ccrcc": "kirc clear_cell_kidney clear_cell_renal kidney_clear_cell",
    "cervical": "cesc cervix",
    "cholangiocarcinoma": "chol bile_duct",
    "chromophobe_kidney": "kich chrcc chromophobe chromophobe_renal kidney_chromophobe",
    "colorectal": "coad read coadread crc colon rectal rectum bowel",
    "endometrial": "ucec endometrium",
    "esophageal": "esca esophagus",
    "esophageal_adenocarcinoma": "eac",
    "esophageal_squamous": "escc",
    "gastric": "stad stomach",
    "glioblastoma": "gbm glioblastoma_multiforme",
    "glioma": "gbmlgg brain",
    "hcc": "lihc liver hepatocellular",
    "head_neck": "hnsc hnscc head_neck_squamous",
    "kidney": "kipan rcc renal",
    "lower_grade_glioma": "lgg low_grade_glioma",
    "lung": "nsclc non_small_cell_lung",
    "lung_adenocarcinoma": "luad",
    "lung_squamous": "lusc",
    "lymphoma": "dlbc dlbcl diffuse_large_b_cell_lymphoma",
    "melanoma": "skcm cutaneous_melanoma",
    "mesothelioma": "meso mpm pleural_mesothelioma",
    "myeloma": "multiple_myeloma",
    "nasopharyngeal": "npc",
    "ovarian": "ov ovary hgsoc",
    PAN_CANCER: "pan pancan pancancer",
    "pancreatic": "paad pdac pancreas pancreatic_ductal",
    "papillary_kidney": "kirp prcc papillary_renal kidney_papillary",
    "pheochromocytoma": "pcpg paraganglioma",
    "prostate": "prad",
    "sarcoma": "sarc soft_tissue_sarcoma",
    "testicular": "tgct testis",
    "thymoma": "thym",
    "thyroid": "thca",
    "uterine": "uterus",
    "uterine_carcinosarcoma": "ucs",
    "uveal_melanoma": "uvm",
}
SUBTYPES = frozenset((*PARTS["esophageal"], *PARTS["glioma"], *PARTS["lung"]))
"""The diseases that built-in files give as ``subtype``."""
CANCERS = frozenset(OTHER_NAMES) - SUBTYPES - {"kidney", "uterine"}
"""Those that they give as ``cancer``."""
MEANINGS = {name: own for own, names in OTHER_NAMES.items() for name in (own, *names.split())}
_SPELLINGS = {"oesophag": "esophag", "aemia": "emia", "_and_": "_", "_&_": "_"}
_FILLER = re.compile(r"^tcga_|(_cell)?_(cancer|carcinoma|tumou?r)s?$")


@lru_cache(1024)
def disease_of(label: str | None) -> str | None:
    """Give the catalogue's name for a label: ``tcga_luad`` is ``lung_adenocarcinoma``."""
    if label is None:
        return None
    name = _FILLER.sub("", label)
    for british, ours in _SPELLINGS.items():
        name = name.replace(british, ours)
    return MEANINGS.get(name) or MEANINGS.get(name.removesuffix("_adenocarcinoma"), name)


def is_within(part: str | None, whole: str | None) -> bool:
    """Say whether the first label means the second, or one of its parts."""
    disease, wanted = disease_of(part), disease_of(whole)
    return disease == wanted or disease in PARTS.get(wanted or "", ())


def are_related(one: str | None, other: str | None) -> bool:
    """Say whether a patient can have both: ``gbm`` and ``glioma``, but not ``gbm`` and ``lgg``."""
    return is_within(one, other) or is_within(other, one)
