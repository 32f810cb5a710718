"""The review desk and its keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from data_store.review.queue import Order
from data_store.review.reviews import Judgement
from reviewer_app.review.key_exhibits import ANSWERS, WORKING
from reviewer_app.review.links import follow_link
from reviewer_app.review.screen import ReviewScreen
from reviewer_app.window.actions import Action, Screen
from reviewer_app.window.context import Context

SCREENS = (Screen("Review", 10, ReviewScreen, blind=True, workspaces=("own", "review")),)


def _on_item(context: Context) -> bool:
    return context.item is not None


def _on_key(context: Context) -> bool:
    return context.item is not None and not context.hidden


def _action(
    menu: str, title: str, key: str, group: int, run: Callable[[ReviewScreen], object], needs: Any = _on_item
) -> Action:
    return Action(menu, title, lambda context: run(context.screens["Review"]), key, group, "Review", needs)


def _on_trace(title: str, key: str, group: int, run: Callable[[ReviewScreen], object]) -> Action:
    def in_sight(desk: ReviewScreen) -> None:
        desk.widen(False)
        run(desk)

    return _action("Trace", title, key, group, in_sight, _on_key)


def _order(title: str, order: Order) -> Action:
    action = _action("Review", title, "", 40, lambda desk: desk.queue.set_order(order), lambda c: not c.blind)
    return replace(
        action, checked=lambda c: "Review" in c.screens and c.screens["Review"].queue.query.order is order
    )


def _exhibit(number: int, desk: ReviewScreen) -> None:
    for exhibit in desk.item.view.exhibits[number - 1 : number]:
        desk.item.view.toggle(exhibit.id)


def _table(option: str, desk: ReviewScreen) -> None:
    if not (card := desk.item.view.table_in_hand()) or not card.choices():
        desk.context.say("No triangle or database is on show.")
    elif option:
        card.toggle(option)
    else:
        card.next_choice()


def _next_error(direction: int, desk: ReviewScreen) -> None:
    if (hand := desk.traces.in_hand) and hand.trace.next_error(direction):
        hand.trace.setFocus()
    else:
        desk.context.say("This trace has no errors.")


def _unfold(desk: ReviewScreen) -> None:
    if hand := desk.traces.in_hand:
        hand.trace.unfold_all()


def _middle(desk: ReviewScreen) -> None:
    desk.widen(False)
    if desk.context.hidden and desk.judging.own_answer:
        desk.judging.own_answer.setFocus()
    else:
        desk.traces.enter()


def _answer(desk: ReviewScreen) -> None:
    if desk.judging.own_answer:
        desk.judging.own_answer.give()


def _search(context: Context) -> None:
    box = context.window.top.search  # type: ignore[attr-defined]
    box.setFocus()
    box.selectAll()


def _escape(desk: ReviewScreen) -> None:
    desk.context.search_wanted.emit("")
    desk.item.view.clear_selection()
    desk.traces.clear_selection()
    desk.point_at()
    desk.queue.setFocus()


ACTIONS = (
    Action("Edit", "Search", _search, "Ctrl+F /", 20, enabled=SCREENS[0].allowed),
    _action("Review", "Sound, and move on", "S", 10, lambda desk: desk.judging.judge(Judgement.SOUND)),
    _action("Review", "Unsure, and move on", "U", 10, lambda desk: desk.judging.judge(Judgement.UNSURE)),
    _action("Review", "Flag the selection", "F", 10, lambda desk: desk.judging.flag()),
    _action("Review", "Dispute the verdict", "D", 10, lambda desk: desk.judging.dispute(), _on_key),
    _action("Review", "Next item", "J", 20, lambda desk: desk.queue.step(1)),
    _action("Review", "Previous item", "K", 20, lambda desk: desk.queue.step(-1)),
    _action("Review", "Next item not yet judged", "N", 20, lambda desk: desk.queue.onward()),
    _action("Review", "Filter the queue…", "L", 30, lambda desk: desk.queue.filter_menu(), lambda _: True),
    _order("Most suspect first", Order.SUSPECT),
    _order("Random sample", Order.RANDOM),
    _order("As imported", Order.SOURCE),
    Action(
        "Review", "Blind mode", lambda c: c.set_blind(not c.blind), "Ctrl+B", 50, checked=lambda c: c.blind
    ),
    _action("Review", "Give your own answer", "Ctrl+Return", 50, _answer, lambda c: c.item and c.hidden),
    _action("Review", "Go to the queue", "Q Esc", 60, _escape, lambda _: True),
    _action("Review", "Go to the item, then each exhibit", "I", 60, lambda desk: desk.item.view.enter()),
    _action("Review", "Go to each trace", "T", 60, _middle),
    _action("Review", "Go to the verdict", "R", 60, lambda desk: desk.verdict.setFocus()),
    _action("Item", "Show the evidence", "G", 10, partial(follow_link, link="planted:0"), _on_key),
    _action("Item", "Key's working", "W", 10, lambda desk: desk.item.view.show_alone(WORKING), _on_key),
    _action("Item", "All answers", "A", 10, lambda desk: desk.item.view.show_alone(ANSWERS), _on_key),
    _action("Item", "Next view of the triangle", "V", 20, partial(_table, "")),
    _action("Item", "Heat map", "H", 20, partial(_table, "heat")),
    _action("Item", "Chart by diagonal", "Shift+H", 20, partial(_table, "chart")),
    _action("Item", "Widen or narrow the item", "Z", 30, lambda desk: desk.item_action("width")),
    _action("Item", "Open in Excel", "X", 30, lambda desk: desk.item_action("excel")),
    _action("Item", "Copy the item's id", "", 30, lambda desk: desk.item_action("copy")),
    *(_action("Item", f"Show or hide exhibit {n}", str(n), 90, partial(_exhibit, n)) for n in range(1, 10)),
    _action("Trace", "Next attempt", "] .", 10, lambda desk: desk.traces.step(1), _on_key),
    _action("Trace", "Previous attempt", "[ ,", 10, lambda desk: desk.traces.step(-1), _on_key),
    _on_trace("Compare two, three or one", "C", 10, lambda desk: desk.compare()),
    _on_trace("Next error", "E", 20, partial(_next_error, 1)),
    _on_trace("Previous error", "Shift+E", 20, partial(_next_error, -1)),
    _on_trace("Unfold or fold everything", "O", 20, _unfold),
)
