"""Runs one sitting in a workspace. It reads no key, so the workspace need hold none."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

import filelock
from msgspec.structs import replace

from data_store.benchmark.items import item_number, load_instance, load_without_exhibits
from data_store.benchmark.subjects import Reach, Scope
from data_store.exposure import Exposure, expose
from data_store.failures import StoreUnavailable
from data_store.home import home
from data_store.people import Person
from data_store.records.ledger import Change, change
from data_store.records.record import thread_of
from data_store.review.flags import Flag, FlagKind, Severity
from data_store.review.withdrawals import withdrawn
from data_store.sittings.clock import Clock
from data_store.sittings.conditions import Tool
from data_store.sittings.eligibility import Seen
from data_store.sittings.paper import Question
from data_store.sittings.sitting import Background, Closing, Consent, Draft, Opened, Response, Slot, Workings
from data_store.sittings.spare import Spare
from data_store.sittings.states import states
from data_store.state import keep, recall
from data_store.workspace import Workspace
from task_packs.model.attempts import Ending
from task_packs.model.errors import UserError

_SAVE_WAIT_SECONDS = 0.2


class OpenPaper:
    """The `Paper` of one sitting. Only one can be open at a time, so no second is counted twice."""

    def __init__(self, workspace: Workspace, person: Person, sitting_id: str) -> None:
        self._workspace, self._person = workspace, person.id
        self.folder = home() / "sittings" / thread_of(sitting_id)
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        own = states(workspace, person.id)
        state = next(state for state in own if state.sitting.id == sitting_id)
        if state.closing:
            raise UserError("This sitting has ended. Its answers are final.")
        self._held = ExitStack()
        try:
            self._held.enter_context(filelock.FileLock(self.folder.with_suffix(".lock"), timeout=0))
        except filelock.Timeout as error:
            raise UserError("This sitting is already open in another window.") from error
        self.sitting, self._to_come, self.answered = state.sitting, state.to_come, len(state.responses)
        self.begun = bool(self._to_come) and self._to_come[0].item in state.opened
        self.consented = state.consent is not None
        given = [each.consent.body.background for each in own if each.consent]
        self.background = replace(given[-1] if given else Background(), credential=person.credential)
        self._kept_files: dict[str, bytes] = {}
        self._latest: tuple[Clock, Draft] | None = None
        """Of the open item, whether or not the disk took them."""
        self._spare = Spare(workspace, person.id, sitting_id)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def consent(self, background: Background) -> None:
        conditions = self.sitting.conditions
        if not conditions.admits(background.credential):
            raise UserError(f"This baseline is for holders of {' or '.join(conditions.credentials)}.")
        with self._change("Consent") as made:
            made.put(Consent(sitting=self.sitting.id, background=background))
        self.consented, self.background = True, background

    def minutes_for_next(self) -> float | None:
        if not self.begun:
            self._drop_seen()
        return self.sitting.conditions.minutes[self._to_come[0].task] if self._to_come else None

    def kinds_of_item(self) -> tuple[bool, bool]:
        one_each = {slot.task: item_number(self._workspace, slot.item) for slot in self._to_come}
        items = (load_without_exhibits(self._workspace, n) for n in one_each.values() if n is not None)
        at_desk = [item.environment is not None for item in items]
        return not all(at_desk), any(at_desk)

    def peek(self) -> Question | None:
        if not self._to_come:
            return None
        number = item_number(self._workspace, self._to_come[0].item)
        if number is None:
            raise UserError("The next item of this sitting is not in this workspace.")
        return Question(load_instance(self._workspace, number), *self._saved())

    def open_next(self) -> Question | None:
        if self.minutes_for_next() is None or (question := self.peek()) is None:
            return None
        slot, (instance, clock, draft) = self._to_come[0], question
        self._latest = (clock, draft)
        with self._change("Open item") as made:
            if self.begun:
                clock = clock.reopened()
            else:
                made.put(Opened(sitting=self.sitting.id, item=slot.item))
            self.save(clock)
        self.begun = True
        # After the commit: a crash between the two must not leave the item barred yet never opened.
        expose(self._workspace, self._person, Exposure.to(instance, self._person, "sat"))
        self._spare.take_note()
        return Question(instance, clock, draft)

    def save(self, clock: Clock, draft: Draft | None = None) -> None:
        """Files are kept apart, so that typing does not write a large workbook again every second."""
        if self._latest:
            self._latest = (clock, draft or self._latest[1])
        with self._workspace.waiting_at_most(_SAVE_WAIT_SECONDS), self._workspace.transaction():
            keep(self._workspace, self._name("clock"), clock)
            if draft is None:
                return
            keep(self._workspace, self._name("draft"), replace(draft, files={}))
            if draft.files != self._kept_files:
                keep(self._workspace, self._name("files"), draft.files)
        self._kept_files = draft.files

    def submit(self, ending: Ending, clock: Clock, draft: Draft) -> None:
        """Once time is up the timed answer stands, however the sitter then leaves the item."""
        slot, seen = self._to_come[0], Seen.by(self._workspace, self._person)
        given = draft.answer if ending is Ending.FINISHED else None
        response = Response(
            sitting=self.sitting.id,
            item=slot.item,
            ending=Ending.TIMED_OUT if clock.expired else ending,
            answer=(clock.timed if clock.expired else given) or {},
            overtime=given if clock.expired and not clock.hard_stop else None,
            clock=replace(clock, timed={} if clock.expired else None),
            confidence=draft.confidence,
            explanation=draft.explanation.strip(),
            seen=min(seen.levels(slot) - {"sat"}, default=""),
            seen_task=seen.knows_task(slot),
        )
        with self._change("Submit answer") as made:
            made.put(response)
            made.put(
                Workings(
                    sitting=self.sitting.id,
                    item=slot.item,
                    steps=draft.steps,
                    notes=draft.notes.strip(),
                    files=draft.files,
                )
            )
            if draft.objection.strip():
                made.put(_flag(slot, draft.objection.strip()))
            for part in ("clock", "draft", "files"):
                keep(self._workspace, self._name(part), None)
        self._kept_files, self._latest = {}, None
        self._to_come, self.answered, self.begun = self._to_come[1:], self.answered + 1, False

    def finish(self, tools: tuple[Tool, ...], note: str) -> None:
        if self.begun:
            self.submit(Ending.ABANDONED, *self._saved())
        with self._change("Finish sitting") as made:
            made.put(Closing(sitting=self.sitting.id, tools=tools, note=note.strip()))

    def carry_on(self) -> None:
        """The workspace is now a copy, which may be from a backup that lacks the latest of this sitting."""
        self._spare.put_back()
        if self.begun and self._latest:
            self._kept_files = {}
            self.save(*self._latest)

    @contextmanager
    def _change(self, label: str) -> Iterator[Change]:
        with change(self._workspace, self._person, label) as made:
            yield made
        # The change is saved, and must not be reported as failed. The next note takes it in.
        with suppress(StoreUnavailable):
            self._spare.take_note()

    def _name(self, part: str) -> str:
        return f"sitting/{self.sitting.id}/{self._to_come[0].item}/{part}"

    def _saved(self) -> tuple[Clock, Draft]:
        conditions = self.sitting.conditions
        fresh = Clock(conditions.minutes[self._to_come[0].task] * 60.0, conditions.hard_stop)
        clock = recall(self._workspace, self._name("clock"), Clock) or fresh
        draft = recall(self._workspace, self._name("draft"), Draft) or Draft()
        self._kept_files = recall(self._workspace, self._name("files"), dict[str, bytes]) or {}
        return clock, replace(draft, files=self._kept_files)

    def _drop_seen(self) -> None:
        """The person may have reviewed more since the sitting was dealt, or an item been withdrawn."""
        seen, gone = Seen.by(self._workspace, self._person), withdrawn(self._workspace)
        if spoilt := {
            s for s in self._to_come if s.item in gone or not seen.allows(s, self.sitting.conditions)
        }:
            sitting = replace(self.sitting, slots=tuple(s for s in self.sitting.slots if s not in spoilt))
            with self._change("Drop items already seen") as made:
                made.put(sitting, thread=sitting.id)
            self.sitting, self._to_come = sitting, [slot for slot in self._to_come if slot not in spoilt]


def _flag(slot: Slot, note: str) -> Flag:
    return Flag(
        item=slot.item,
        key_revision="",
        reach=Reach(Scope.ITEM, slot.item),
        kind=FlagKind.UNFAIR,
        severity=Severity.DISTRACTS,
        note=note,
        blind=True,
    )
