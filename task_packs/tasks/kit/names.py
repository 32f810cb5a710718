"""Fictional names."""

import numpy as np

from task_packs.tasks.kit.wording import Phrasings

_NAMES = Phrasings("names")


def insurer(rng: np.random.Generator) -> str:
    return f"{place(rng)} {_NAMES.say(rng, 'insurer')}"


def place(rng: np.random.Generator) -> str:
    """One invented word, fit to start the name of a town or a firm."""
    return _NAMES.say(rng, "stem") + _NAMES.say(rng, "ending")


def places(rng: np.random.Generator, count: int) -> list[str]:
    """All different; at most 40."""
    return [stem + _NAMES.say(rng, "ending") for stem in _NAMES.several(rng, "stem", count)]
