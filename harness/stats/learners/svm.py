"""A linear survival SVM that ranks the patients (Pölsterl, Navab and Katouzian 2015)."""

import numpy as np

from harness.stats.checks import Array
from harness.stats.compiled import vector_kernel
from harness.stats.follow_up import FollowUp


def ranking_svm(follow_up: FollowUp, values: Array, cost: float = 1) -> Array:
    """Give the weights, per unit of each gene.

    Per SD they minimise |w|² + cost × sum(max(0, 1 - gap)²) / (n × events / 2). The sum is over
    the pairs that Harrell's C compares, and a gap is the earlier patient's score less the other's.
    """
    from scipy.optimize import minimize

    sets, sd = follow_up.without_strata().risk_sets, values.std(axis=1)
    sd[sd < 1e-12] = np.inf  # a constant gene gets no weight
    z = values[:, sets.patient] / sd[:, None]
    first_later = np.where(sets.event, sets.first + sets.deaths, follow_up.n)
    cost /= follow_up.n * follow_up.events / 2

    def objective(weights: Array) -> tuple[float, Array]:
        slopes = np.zeros(follow_up.n)
        loss = _squared_hinge(weights @ z, first_later, slopes)
        return weights @ weights + cost * loss, 2 * weights + cost * (z @ slopes)

    options = {"ftol": 0, "gtol": 1e-7}
    return (
        minimize(objective, np.zeros(len(z)), jac=True, method="L-BFGS-B", options=options).x / sd
    )


@vector_kernel
def _squared_hinge(scores: Array, first_later: Array, slopes: Array) -> float:
    """Give the loss of all pairs, and add its slope in each patient's score to ``slopes``."""
    loss = 0.0
    for i, first in enumerate(first_later):
        own, total, later, their_slopes = scores[i], 0.0, scores[first:], slopes[first:]
        for j in range(len(later)):
            shortfall = max(1 - own + later[j], 0.0)
            loss, total = loss + shortfall**2, total + shortfall
            their_slopes[j] += 2 * shortfall
        slopes[i] -= 2 * total
    return loss
