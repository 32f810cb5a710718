"""Deals an item its scenario and its presented error, before any data is drawn."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from task_packs.tasks.actuarial.frame.parts import Scenario
from task_packs.tasks.draws import Draw

T = TypeVar("T")

CORRECT_SHARE = 0.40
DECOY_SHARE = 0.45
# Among wrong figures, how often a trap presents the direct answer and a decoy the over-correction. At an even
# share, agreeing with the direct answer would mostly mean "correct", since that is what it means on decoys.
TEMPTING_SHARE = {"trap": 0.54, "decoy": 0.40}


def deal_scenario(draw: Draw, scenarios: Sequence[Scenario]) -> Scenario:
    of_tier = [scenario for scenario in scenarios if scenario.tier == draw.tier]
    decoys = [scenario.variant == "decoy" for scenario in of_tier]
    return _deal(draw.dealt("scenario"), of_tier, decoys, DECOY_SHARE)


def deal_error(draw: Draw, scenario: Scenario, tempting: str) -> str:
    """Empty where the presented figures are to be right."""
    if draw.dealt("verdict") < CORRECT_SHARE:
        return ""
    favoured = [bool(scenario.variant) and error == tempting for error in scenario.errors]
    return _deal(draw.dealt("error"), scenario.errors, favoured, TEMPTING_SHARE.get(scenario.variant, 0))


def _deal(card: float, options: Sequence[T], favoured: list[bool], share: float) -> T:
    """The favoured options split `share` between them, and the others the rest."""
    weights = [(share if one else 1 - share) / favoured.count(one) for one in favoured]
    return options[int(np.searchsorted(np.cumsum(weights), card * sum(weights)))]
