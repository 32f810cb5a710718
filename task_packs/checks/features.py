"""What can be seen of an item without doing its work. Each name is worded for the report."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from task_packs.checks.conventions import choices, figure_fields, flattened, presented_figures
from task_packs.model.exhibits import Exhibit, Prose, Triangle, format_cell, tables_of
from task_packs.model.forms import show_value
from task_packs.model.identity import digest
from task_packs.model.instances import Instance
from task_packs.model.keys import Key

PRESENTED = "presented"
_WORD = re.compile(r"[^\W\d_]+|[^\w\s]")
_FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?")
_ROWS_READ = 60


@dataclass(slots=True)
class Features:
    marks: tuple[str, ...] = ()
    """Things that an item has or lacks."""
    sizes: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A pack's items share nearly all of these names, so each is kept once.
        self.marks = tuple(map(sys.intern, self.marks))
        self.sizes = {sys.intern(name): size for name, size in self.sizes.items()}


def handed_over(instance: Instance) -> list[Exhibit]:
    """The exhibits that a taker sees without looking anything up."""
    served = instance.environment.exhibit_ids if instance.environment else ()
    return [exhibit for exhibit in instance.exhibits if exhibit.id not in served]


def wording(instance: Instance, key: Key, payload_bytes: int) -> Features:
    """Words, lengths, counts and order, leaving out the passages that the key says decide."""
    evidence = [*(key.planted.evidence if key.planted else ())]
    evidence += [place for step in key.working for place in step.evidence]
    exhibits = handed_over(instance)
    texts = {"the question": f"{instance.title} {instance.question} {instance.opening}"}
    texts |= {f"“{e.id}”": f"{e.title} {e.text if isinstance(e, Prose) else e.note}" for e in exhibits}
    marks = {f"the exhibit “{exhibit.id}” in place {at}" for at, exhibit in enumerate(exhibits, 1)}
    for name, choice in choices(instance).items():
        marks.add(f"the options of “{name}” (list {digest([option.id for option in choice.options])[:6]})")
    sizes: dict[str, float] = {"the number of exhibits": len(exhibits), "the file size": payload_bytes}
    for name, text in texts.items():
        sizes[f"the length of {name}"] = len(text)
        for place in evidence:
            text = text.replace(place.quote, " ") if place.quote else text
        marks |= _words(text)
    for table in (table for exhibit in exhibits for table in tables_of(exhibit) if table.columns):
        sizes[f"the number of rows in “{table.id}”"] = len(table.rows)
        sizes[f"the number of columns in “{table.id}”"] = len(table.columns)
        labels = [(isinstance(row[0], str), row[0] or 0) for row in table.rows if row[0] not in (None, "")]
        rising = sum(a <= b for a, b in pairwise(labels))
        sizes[f"the order of rows in “{table.id}”"] = rising / max(len(labels) - 1, 1)
    return Features(tuple(marks), sizes)


@lru_cache(maxsize=128)
def _words(text: str) -> frozenset[str]:
    return frozenset(f"the word “{word}”" for word in set(_WORD.findall(text.casefold())))


def series(instance: Instance) -> Iterator[tuple[str, list[float]]]:
    """The leading figures of each triangle and column of the data, by name."""
    for exhibit in handed_over(instance):
        if exhibit.id.startswith(PRESENTED):
            continue
        if isinstance(exhibit, Triangle):
            yield f"“{exhibit.id}”", flattened([row[:4] for row in exhibit.values[:_ROWS_READ]])
        else:
            for table in tables_of(exhibit):
                columns = zip(table.columns, zip(*table.rows[:_ROWS_READ], strict=True), strict=False)
                for column, cells in columns:
                    if column.kind in ("number", "percent"):
                        figures = [cell for cell in cells if isinstance(cell, int | float)]
                        yield f"“{column.id}” in “{table.id}”", figures


def levels(data: dict[str, list[float]]) -> Features:
    """The level of each series, which stands in for the parameters that the item was drawn with."""
    return Features((), {f"the level of {name}": sum(row) / len(row) for name, row in data.items() if row})


def look(instance: Instance, key: Key) -> Features:
    """The digits of the presented figures, as they are shown."""
    shown = _FIGURE.findall(_presented_text(instance, key))
    if not shown:
        return Features()
    digits = [re.sub(r"\D", "", figure) for figure in shown]
    marks = [f"figure {at} ending in {figure[-1]}" for at, figure in enumerate(digits[:12], 1)]
    sizes: dict[str, float] = {
        "the number of figures": len(shown),
        "trailing zeros": sum(len(figure) - len(figure.rstrip("0")) for figure in digits) / len(shown),
        "the number of digits": sum(map(len, digits)) / len(shown),
        "decimal places": sum(len(figure.partition(".")[2]) for figure in shown) / len(shown),
        "thousands separators": sum("," in figure.rstrip(",") for figure in shown) / len(shown),
        "even last digits": sum(int(figure[-1]) % 2 == 0 for figure in digits) / len(shown),
    }
    return Features(tuple(marks), sizes)


def _presented_text(instance: Instance, key: Key) -> str:
    exhibits = [exhibit for exhibit in instance.exhibits if exhibit.id.startswith(PRESENTED)]
    texts = [exhibit.text for exhibit in exhibits if isinstance(exhibit, Prose)]
    for table in (table for exhibit in exhibits for table in tables_of(exhibit)):
        cells = (pair for row in table.rows for pair in zip(row, table.columns, strict=True))
        texts += [format_cell(cell, column) for cell, column in cells]
    figures = presented_figures(instance, key)
    return " ".join(texts or (show_value(f, figures.get(f.id)) for f in figure_fields(instance)))


def oddities(instance: Instance, key: Key) -> tuple[str, ...]:
    """What might make the presented figures implausible at a glance."""
    presented, found = presented_figures(instance, key), []
    for figure in figure_fields(instance):
        values = flattened(presented.get(figure.id))
        traits = {
            "negative": any(value < 0 for value in values),
            "zero": 0 in values,
            "over 100%": figure.unit == "%" and any(value > 100 for value in values),
            "falling": any(a > b for a, b in pairwise(values)),
        }
        found += [f"“{figure.label}” is {trait}" for trait, shown in traits.items() if shown]
    return tuple(found)
