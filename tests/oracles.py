"""Published worked examples, from the shared folder."""

import json
from typing import NamedTuple

import numpy as np
import pytest


class Oracle(NamedTuple):
    inputs: dict
    expected: dict
    """Each published result, within its tolerance. A triangle's rows are run together."""

    def given(self, name):
        """An input, with a list as an array and a triangle's future as NaN."""
        value = self.inputs[name]
        if not isinstance(value, list):
            return value
        if isinstance(value[0], list):
            value = [row + [None] * (len(value) - len(row)) for row in value]
        return np.array(value, float)

    def agrees(self, **results):
        for name, result in results.items():
            figures = np.asarray(result, float)
            known = figures[~np.isnan(figures)].tolist() if figures.ndim else float(figures)
            assert known == self.expected[name], f"{name} is {known}, not {self.expected[name]}"


def oracle(shared, name):
    case = json.loads((shared / "samples" / "oracles" / f"{name}.json").read_text())
    published = {}
    for result, expected in case["expected"].items():
        value = expected["value"]
        if isinstance(value, list) and isinstance(value[0], list):
            value = [cell for row in value for cell in row]
        published[result] = pytest.approx(value, abs=expected["abs_tol"])
    return Oracle(case["inputs"], published)
