"""What a taker would score without reading the item."""

import math
from collections import Counter, defaultdict

import msgspec
import numpy as np

from data_store.results.subjects import load_form
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Floats, Ints
from reviewer_app.analysis.facts import Facts
from task_packs.model.forms import Answer, AnswerForm, Choice, ChoiceSet, Field


def trivial_baselines(facts: Facts, wanted: Ints) -> dict[str, Floats]:
    """The chance of being right on each wanted item; NaN on the rest."""
    commonest, guess = np.full((2, len(facts.items)), np.nan)
    tasks = defaultdict[tuple[str, str], list[int]](list)
    for place, item in enumerate(facts.items):
        tasks[item.benchmark, item.task].append(place)
    with Workspace(facts.path) as workspace:
        for places in (places for places in tasks.values() if np.isin(places, wanted).any()):
            keys = []
            for place in places:
                key = msgspec.json.decode(facts.items[place].answer)
                asked = _asked(load_form(workspace, facts.items[place]), key)
                keys.append(msgspec.json.encode({field.id: key[field.id] for field in asked}))
                guess[place] = math.prod(map(_chance, asked)) if asked else 0
            [(usual, count)] = Counter(keys).most_common(1)
            # A key that occurs once could be known only by reading it.
            commonest[places] = [key == usual != b"{}" and count > 1 for key in keys]
    return {"The task's commonest answer (trivial)": commonest, "A random guess (trivial)": guess}


def _asked(form: AnswerForm, key: Answer) -> list[Field]:
    return [field for field in form if field.scored and field.applies(key) and key.get(field.id) is not None]


def _chance(field: Field) -> float:
    if isinstance(field, Choice):
        return 1 / len(field.options)
    return 0.5 ** len(field.options) if isinstance(field, ChoiceSet) else 0
