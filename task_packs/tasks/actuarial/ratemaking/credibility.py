"""Classical credibility."""

import numpy as np

from task_packs.tasks.kit.rounding import Floats

FULL_STANDARD = 1082
"""Claims for a 90% chance of being within 5% of the mean frequency."""


def square_root_rule(claims: Floats | float, standard: float = FULL_STANDARD) -> Floats:
    weights: Floats = np.minimum(np.sqrt(claims / standard), 1)
    return weights
