"""Reads flags, with their items, keys and answers, out of a workspace."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from data_store.benchmark.attempts import attempt_heads
from data_store.benchmark.items import Item, item_number, load_item
from data_store.benchmark.subjects import Scope
from data_store.people import Person, people
from data_store.records.record import PersonId
from data_store.review.decisions import Raised, raised_flags, touched_since
from data_store.review.links import linked_into
from data_store.review.overrides import outcome_after, overrides
from data_store.state import recall
from data_store.workspace import Workspace
from reviewer_app.exports.reports import Author, FlaggedItem, FlaggedKey, FlagReport, GivenAnswer, Remark
from task_packs.model.entries import PackInfo
from task_packs.model.forms import show_answer
from task_packs.model.identity import ItemId, digest
from task_packs.model.progress import Progress, quiet

EXPORTED = "flags/exported"
"""The state that holds, for each flag, the last record about it that went out."""


@dataclass(frozen=True)
class Options:
    only: frozenset[str] | None = None
    """Flags' ids; None for all."""
    new: bool = False
    """Only flags raised, edited, decided or commented on since they were last exported."""
    pseudonymous: bool = False
    keys: bool = True


def chosen_flags(workspace: Workspace, options: Options) -> list[Raised]:
    flags = [f for f in raised_flags(workspace) if options.only is None or f.record.thread in options.only]
    if options.new:
        fresh = touched_since(workspace, recall(workspace, EXPORTED, dict[str, int]) or {})
        return [raised for raised in flags if raised.record.thread in fresh]
    return flags


def flag_reports(workspace: Workspace, options: Options, progress: Progress = quiet) -> list[FlagReport]:
    known, flags = people(workspace), chosen_flags(workspace, options)

    def author(id_: PersonId) -> Author:
        person, alias = known.get(id_, Person(id_, "Unnamed")), digest("reviewer", id_)[:6]
        if options.pseudonymous:
            return Author(alias, f"Reviewer {alias}", person.credential)
        return Author(id_, person.name, person.credential)

    @lru_cache(maxsize=64)
    def about(id_: ItemId, key_revision: str) -> tuple[Item, list[GivenAnswer]] | None:
        n = item_number(workspace, id_)
        return (item := load_item(workspace, n, key_revision), _answers(workspace, item)) if n else None

    reports = []
    for done, raised in enumerate(flags):
        progress("Gathering flags", done, len(flags))
        if found := about(raised.flag.item, raised.flag.key_revision):
            report = _report(raised, *found, author)
            reports.append(report if options.keys else _without_keys(report, found[0]))
    return reports


def _answers(workspace: Workspace, item: Item) -> list[GivenAnswer]:
    linked = linked_into(workspace, item.id)
    changed = overrides(workspace, item.id, *linked.values())
    return [
        GivenAnswer(
            *(head.id, head.taker.label, head.taker.kind, head.epoch, head.answer),
            *(show_answer(item.instance.form, head.answer), head.outcome),
            outcome_after(head.outcome, changed[head.id]) if head.id in changed else None,
        )
        for head in attempt_heads(workspace, item.n, *linked)
    ]


def _report(
    raised: Raised, item: Item, answers: list[GivenAnswer], author: Callable[[PersonId], Author]
) -> FlagReport:
    flag, instance, key, pack = raised.flag, item.instance, item.key, item.pack or PackInfo("")
    planted = (key.planted.label, key.planted.text) if key.planted else ("", "")
    return FlagReport(
        **{name: getattr(flag, name) for name in ("kind", "sub_kind", "severity", "note", "proposed")},
        **{name: getattr(flag, name) for name in ("about", "anchor", "attempt", "blind")},
        id=raised.record.thread,
        status=raised.status,
        scope=flag.reach.scope,
        scope_text=flag.reach.label,
        item=FlaggedItem(
            *(instance.benchmark, instance.name, instance.revision, instance.task, instance.title),
            *(instance.shown_question, item.source),
            pack=pack.name,
            pack_version=pack.version,
            seed=pack.seed,
        ),
        key=FlaggedKey(key.revision, key.answer, show_answer(instance.form, key.answer), key.tier, *planted),
        answers=answers,
        author=author(raised.record.author),
        at=raised.record.at,
        comments=[Remark(author(said.author), said.at, said.body.text) for said in raised.comments],
    )


def _without_keys(report: FlagReport, item: Item) -> FlagReport:
    """A seed remakes the key, and a marked answer, a trace or a proposed value can each give it away."""
    anchor, public = report.anchor, {exhibit.id for exhibit in item.instance.exhibits}
    shown = anchor and (anchor.target == "question" or anchor.exhibit in public)
    hidden_scope = {
        Scope.PLANTED: "Every item with the same planted condition",
        Scope.RULE: "Every item using a rule",
    }
    return replace(
        report,
        key=None,
        answers=[],
        proposed="",
        anchor=anchor if shown else None,
        item=replace(report.item, seed=None),
        scope_text=hidden_scope.get(report.scope, report.scope_text),
    )
