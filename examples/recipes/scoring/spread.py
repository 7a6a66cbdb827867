"""A scorer: how unequal a patient's genes are."""

import numpy as np

from harness.scoring import GeneValues


def spread(genes: GeneValues) -> np.ndarray:
    return genes.values.std(axis=0)  # genes × patients
