"""Published worked examples, from the shared folder."""

import json

import pytest


def oracle(shared, name):
    """Its inputs, and each published result within its tolerance. A triangle's rows are run together."""
    case = json.loads((shared / "samples" / "oracles" / f"{name}.json").read_text())
    published = {}
    for result, expected in case["expected"].items():
        value = expected["value"]
        if isinstance(value, list) and isinstance(value[0], list):
            value = [cell for row in value for cell in row]
        published[result] = pytest.approx(value, abs=expected["abs_tol"])
    return case["inputs"], published
