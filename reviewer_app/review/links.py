"""Where the verdict panel's links lead."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from data_store.benchmark.items import item_number
from data_store.review.drafts import withdraw_flag
from task_packs.model.anchors import evidence_anchor, step_anchor
from task_packs.model.places import Evidence

if TYPE_CHECKING:
    from reviewer_app.review.screen import ReviewScreen


def follow_link(desk: "ReviewScreen", link: str) -> None:
    assert desk.dossier
    context, key, hand = desk.context, desk.dossier.item.key, desk.traces.in_hand
    kind, _, target = link.partition(":")
    record = next((raised.record for raised in desk.dossier.flags if raised.record.id == target), None)
    if kind == "planted":
        _show(desk, key.planted.evidence if key.planted else ())
    elif kind == "working":
        _show(desk, key.working[int(target)].evidence)
    elif kind == "rule":
        _show(desk, filter(None, [key.rules[int(target)].evidence]))
    elif kind == "exhibit":
        desk.item.view.show_alone(target)
    elif kind == "cells":
        desk.verdict.fold_cells()
    elif kind == "step" and hand:
        desk.point_at(step_anchor(hand.trace.attempt, int(target)))
    elif kind == "version":
        context.open_place(int(target))
    elif kind == "dispute":
        desk.judging.dispute()
    elif kind == "edit" and record:
        desk.judging.edit(record)
    elif kind == "withdraw" and record:
        with context.act("Withdraw flag") as made:
            withdraw_flag(made, record)
    elif kind == "place" and record and (anchor := record.body.anchor):
        # A wide flag's words may be in this item too, as in a shared guideline.
        if anchor.target_hash in {exhibit.hash for exhibit in desk.dossier.item.instance.exhibits}:
            desk.point_at(anchor)
        elif n := item_number(context.workspace, record.body.item):
            context.open_place(n, anchor)


def _show(desk: "ReviewScreen", evidence: Iterable[Evidence]) -> None:
    assert desk.dossier
    found = (evidence_anchor(each, desk.dossier.item.instance, desk.item.view.exhibits) for each in evidence)
    if anchors := [anchor for anchor in found if anchor]:
        desk.point_at(*anchors)
    else:
        desk.context.say("The key points at no place in this item.")
