"""The queue's filters, as a menu to set them and chips to clear them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from data_store.review.flags import FlagKind
from data_store.review.queue import ANY_FLAG, NOT_REVIEWED, Choices, Query
from data_store.review.reviews import Judgement
from task_packs.model.verdicts import Outcome
from task_packs.model.wording import shortened
from widgets.chips import Chip
from widgets.parts import unmarked


@dataclass(frozen=True)
class Facet:
    field: str
    title: str
    options: dict[Any, str]


def facets(choices: Choices, *, blind: bool) -> list[Facet]:
    judged = {judgement.value: f"Judged {judgement}" for judgement in Judgement}
    tasks = {task: " ".join(filter(None, (task, title))) or "No task" for task, title in choices.tasks}
    found = [
        Facet("reviews", "Review state", {NOT_REVIEWED: "Not reviewed"} | judged),
        Facet("tasks", "Task", tasks),
    ]
    if not blind:
        found += (
            Facet("tiers", "Tier", {tier: f"Tier {tier}" for tier in choices.tiers}),
            Facet("takers", "Taker", dict(choices.takers)),
            Facet("outcomes", "Verdict", {outcome: outcome.label for outcome in Outcome}),
            Facet("flag_kinds", "Flag", {ANY_FLAG: "Any flag"} | {k.value: k.label for k in FlagKind}),
        )
    return [facet for facet in found if facet.options]


def toggled(query: Query, field: str, value: Any) -> Query:
    held = getattr(query, field)
    return replace(
        query, **{field: tuple(v for v in held if v != value) if value in held else (*held, value)}
    )


def cleared(query: Query) -> Query:
    return Query(order=query.order, seed=query.seed)


def filter_chips(query: Query, offered: Callable[[], list[Facet]]) -> Iterator[tuple[Chip, Query]]:
    """Each with the query that clicking it gives."""
    unreviewed = Chip("unreviewed", "Not reviewed", NOT_REVIEWED in query.reviews)
    yield unreviewed, toggled(query, "reviews", NOT_REVIEWED)
    if query.items is not None:
        name = query.items_label or "Chosen items"
        yield Chip("items", f"{name} ✕", True, hint=name), replace(query, items=None, items_label="")
    for facet in offered() if query.selective else ():
        for value in getattr(query, facet.field):
            if value != NOT_REVIEWED:
                name = facet.options.get(value, str(value))
                chip = Chip(f"{facet.field}/{value}", f"{name} ✕", True, hint=f"{facet.title}: {name}")
                yield chip, toggled(query, facet.field, value)


def fill_menu(menu: QMenu, query: Query, offered: list[Facet], choose: Callable[[Query], object]) -> None:
    for facet in offered:
        inner = menu.addMenu(facet.title)
        for value, name in facet.options.items():
            action = inner.addAction(unmarked(shortened(name, 70)))
            action.setCheckable(True)
            action.setChecked(value in getattr(query, facet.field))
            action.triggered.connect(partial(_choose, choose, toggled(query, facet.field, value)))
    menu.addSeparator()
    menu.addAction("Clear all filters", partial(_choose, choose, cleared(query)))


def _choose(choose: Callable[[Query], object], query: Query, _checked: bool = False) -> None:
    choose(query)
