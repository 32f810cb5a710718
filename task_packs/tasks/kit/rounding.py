"""Rounding as a spreadsheet does it."""

import math
from typing import overload

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# A tie such as 2.675 is held in binary just under the tie.
_NUDGE = 1 + 1e-14


@overload
def half_up(value: Floats, decimals: int = 0) -> Floats: ...
@overload
def half_up(value: float, decimals: int = 0) -> float: ...
def half_up(value: Floats | float, decimals: int = 0) -> Floats | float:
    """Ties go away from zero, like Excel's ROUND. Negative `decimals` round to tens, hundreds and so on."""
    up, down = 10.0 ** max(decimals, 0), 10.0 ** max(-decimals, 0)
    if isinstance(value, np.ndarray):
        steps: Floats = np.copysign(np.floor(np.abs(value) * (up / down * _NUDGE) + 0.5), value)
        return steps * down / up + 0.0
    return math.copysign(math.floor(abs(value) * (up / down * _NUDGE) + 0.5), value) * down / up + 0.0
