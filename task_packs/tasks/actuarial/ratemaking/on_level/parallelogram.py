"""The geometry of the parallelogram method. Times are in years, so July 1, 2024 is 2024.5."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.kit.rounding import Floats

Flags = NDArray[np.bool_]
_LONG = 100.0
"""Further from any change than a year or a policy can reach."""


@dataclass(frozen=True)
class Levels:
    """The rate levels at which premium was earned."""

    includes: Flags
    """A row for each level, marking the changes that it includes."""
    shares: Floats
    """A row for each level: its share of each calendar year's earned exposure."""


def levels(years: Floats, effective: Floats, in_force: Flags, term: float) -> Levels:
    """Changes at renewal cut the diagram along the diagonal, and changes in force cut it vertically."""
    edges = years[0] - _LONG, years[-1] + _LONG
    written, earned = (np.r_[edges[0], effective[cuts], edges[1]] for cuts in (~in_force, in_force))
    # By span of earning, date of writing and year: what had been earned on policies written since that date.
    until = np.clip(earned[:, None], years, years + 1)[:, None] - written[:, None]
    area = np.clip(until, 0, term) ** 2 / (2 * term) + np.maximum(until - term, 0)
    shares = -np.diff(np.diff(area, axis=0), axis=1).reshape(-1, len(years))
    reached = np.where(in_force, earned[:-1, None, None], written[:-1, None])
    used = shares.max(axis=1) > 1e-9
    return Levels((effective <= reached).reshape(-1, len(effective))[used], shares[used])
