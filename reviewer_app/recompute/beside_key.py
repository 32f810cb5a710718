"""Sets the library's figures against a key, going by what the answer form calls each figure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reviewer_app.recompute.books import Book, latest_of
from reviewer_app.recompute.estimates import Estimate
from task_packs.model.figure_entry import MONEY
from task_packs.model.forms import AnswerForm, Figure, Grid, is_figure, show_value
from task_packs.model.instances import Instance
from task_packs.model.keys import Key

_NAMES = {
    "loss ratio": "loss ratio",
    "standard error": "standard error",
    "IBNR": r"\bibnr",
    "unpaid": "unpaid|reserve|outstanding",
    "ultimate": "ultimate",
}
_UNITS = {1e3: r"\$ ?'?000|thousands", 1e6: r"\$ ?m\b|millions", 1.0: r"dollars|\$(?!\d)"}


@dataclass(frozen=True)
class Pair:
    """One figure of the key, and the library's in the same unit."""

    field: Figure | Grid
    row: int | None
    name: str
    key: float
    library: float

    def near(self, figure: Any) -> bool:
        shown_to = 0.5 * 10.0 ** -(self.field.decimals or 0)
        return is_figure(figure) and abs(self.library - figure) <= (
            self.field.tolerance.around(figure) or shown_to
        )

    @property
    def gap(self) -> float:
        return abs(self.library - self.key) / (abs(self.key) or 1)


@dataclass(frozen=True)
class Comparison:
    method: str
    agrees: bool
    text: str


def compare(book: Book, estimate: Estimate, instance: Instance, key: Key) -> Comparison | None:
    """None where the key has no figure that this method gives."""
    fields = [field for field in _about(book, instance.form) if field.scored]
    pairs = [
        pair
        for field in fields
        for pair in _pairs(book, estimate, field, key.answer.get(field.id), instance.question)
    ]
    if not pairs:
        return None
    misses = [pair for pair in pairs if not pair.near(pair.key)]
    worst = max(misses or pairs, key=lambda pair: pair.gap)
    # An imported form may not say how many places to show.
    places = worst.field.decimals
    library = round(worst.library, (4 if abs(worst.library) < 1000 else 2) if places is None else places)
    figures = (
        f"{worst.name} is {show_value(worst.field, library)} against the key's "
        f"{show_value(worst.field, worst.key)} ({worst.gap:.2%} apart)"
    )
    if len(pairs) == 1:
        text = f"The {figures}."
    elif misses:
        text = f"Outside tolerance on {len(misses)} of {len(pairs)} figures. The {figures}."
    else:
        text = f"Within tolerance on all {len(pairs)} figures, and at most {worst.gap:.2%} apart."
    slips = (s for s in key.slips if all(p.near(_cell(s.answer.get(p.field.id), p.row)) for p in pairs))
    if misses and (slip := next(slips, None)):
        text += f" It matches {slip.label}."
    return Comparison(estimate.method, not misses, text)


def keyed_ultimates(book: Book, form: AnswerForm, key: Key) -> list[float] | None:
    """In the book's unit, where the key has one for each origin."""
    for field in _about(book, form):
        if isinstance(field, Grid) and _by_origin(book, field) and _names(field.label) == ["ultimate"]:
            figures = [_cell(key.answer.get(field.id), row) for row in range(len(book.origins))]
            if all(map(is_figure, figures)):
                return [figure / _scale(book, field) for figure in figures]
    return None


def _about(book: Book, form: AnswerForm) -> list[Figure | Grid]:
    """Counts are set only against counts, and losses against anything else."""
    counts = book.triangle is not None and "count" in book.triangle.measure
    figures = (field for field in form if isinstance(field, Figure | Grid))
    return [field for field in figures if counts == bool(re.search(r"\bcounts?\b", field.label, re.I))]


def _pairs(book: Book, estimate: Estimate, field: Figure | Grid, keyed: Any, question: str) -> Iterator[Pair]:
    named, amounts, scale = _names(field.label)[:1], _amounts(book, estimate), _scale(book, field)
    if isinstance(field, Grid):
        for name in amounts.keys() & named if _by_origin(book, field) else ():
            for row, origin in enumerate(book.origins):
                if is_figure(figure := _cell(keyed, row)):
                    yield Pair(field, row, f"{origin} {name}", figure, amounts[name][row] * scale)
        return
    if not is_figure(keyed):
        return
    # A field called only "Answer" may be anything that the question speaks of, so the nearest is taken.
    wanted = named or (_names(question) if field.label.casefold() == "answer" else [])
    places = (*book.origins, "total")
    meant = [at for at, place in enumerate(places) if place.casefold() in field.label.casefold()]
    options = [
        Pair(field, None, f"{places[at]} {name}", keyed, amounts[name][at] * scale)
        for name in amounts
        if name in wanted
        for at in meant or range(len(places))
    ]
    if "loss ratio" in wanted and estimate.loss_ratio is not None:
        ratio = estimate.loss_ratio * (100 if field.unit == "%" else 1)
        options.append(Pair(field, None, "expected loss ratio", keyed, ratio))
    if options:
        yield min(options, key=lambda pair: pair.gap)


def _amounts(book: Book, estimate: Estimate) -> dict[str, list[float]]:
    """By name: each origin's figure, and last the total."""

    def less(measure: str) -> list[float]:
        known = latest_of(book.measures[measure]) if measure in book.measures else book.latest
        return [ultimate - amount for ultimate, amount in zip(estimate.ultimates, known, strict=True)]

    found = {"ultimate": estimate.ultimates, "unpaid": less("paid"), "IBNR": less("reported")}
    totalled = {name: [*figures, sum(figures)] for name, figures in found.items()}
    return totalled | ({"standard error": estimate.errors} if estimate.errors else {})


def _names(text: str) -> list[str]:
    return [name for name, words in _NAMES.items() if re.search(words, text, re.I)]


def _by_origin(book: Book, field: Grid) -> bool:
    return field.rows == book.origins and len(field.columns) == 1


def _scale(book: Book, field: Figure | Grid) -> float:
    """From the book's unit to the field's. Where either is unstated they are taken to be the same."""
    stated = (size for size, words in _UNITS.items() if re.search(words, f"{book.title} {book.note}", re.I))
    size = next(stated, None)
    return size / MONEY[field.unit] if size and field.unit in MONEY else 1.0


def _cell(value: Any, row: int | None) -> Any:
    if row is None:
        return value
    return next(iter(value[row]), None) if isinstance(value, list | tuple) and row < len(value) else None
