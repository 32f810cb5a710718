"""Which answers to an item are the same answer."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from reviewer_app.analysis.queue.doubt import NO_ANSWER
from task_packs.model.figure_entry import NotAFigure, read_figure
from task_packs.model.forms import Answer, AnswerForm, Choice, ChoiceSet, Field, Figure, Grid, is_figure
from task_packs.scoring.compare import compare, option_id

SHORT = 60
"""Free text longer than this is seldom the same twice, even where it says the same."""
_LEAD_IN = re.compile(r".*\banswer(?: is|\W*:)", re.DOTALL)


class Groups:
    """Numbers one item's answers from 1. Figures within the form's tolerance of each other share a number."""

    def __init__(self, form: AnswerForm) -> None:
        self._form, self._count = [field for field in form if field.scored], 0
        self._known: dict[Hashable, list[tuple[int, Answer]]] = {}

    def number(self, answer: Answer) -> int:
        given = [f for f in self._form if answer.get(f.id) not in (None, "") and f.applies(answer)]
        figures = [field for field in given if _holds_figures(field, answer[field.id])]
        measured = {field.id for field in figures}
        wording = tuple((f.id, f.id in measured or _plain(f, answer[f.id])) for f in given)
        if not any(said != "" for _, said in wording):
            return NO_ANSWER
        alike = self._known.setdefault(wording, [])
        for number, other in alike:
            if all(compare(field, answer[field.id], other[field.id]).correct for field in figures):
                return number
        self._count += 1
        alike.append((self._count, answer))
        return self._count


def _holds_figures(field: Field, value: Any) -> bool:
    def usable(cell: Any) -> bool:
        return is_figure(cell) and abs(cell) < 1e300

    if isinstance(field, Grid):
        return isinstance(value, list) and all(
            isinstance(row, list) and all(map(usable, row)) for row in value
        )
    return isinstance(field, Figure) and usable(value)


def _plain(field: Field, value: Any) -> Hashable:
    if isinstance(field, ChoiceSet) and isinstance(value, list):
        return frozenset(option_id(field, part) for part in value)
    if isinstance(field, Choice):
        return value if any(option.id == value for option in field.options) else option_id(field, value)
    return _plain_text(str(value))


@lru_cache(maxsize=4096)
def _plain_text(text: str) -> str:
    """So that "Answer: $7,392." and "7392" agree."""
    text = text.casefold()
    text = text[lead_in.end() :] if (lead_in := _LEAD_IN.match(text)) else text
    text = text.strip(" \n*`\"'").rstrip(".")
    if len(text) <= SHORT:
        try:
            # Six digits, so that neighbouring class codes stay apart.
            return f"{read_figure(text)[0].value:.6g}"
        except NotAFigure:
            pass
    return " ".join(re.findall(r"[^\W_]+", text)) or text
