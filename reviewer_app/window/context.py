"""What every screen and action is given: the workspace, the user, and ways to act and to tell of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from data_store.benchmark.counts import benchmark_version
from data_store.benchmark.items import Item
from data_store.exposure import Exposure, expose
from data_store.failures import StoreUnavailable
from data_store.people import Person
from data_store.records.ledger import Change, change
from data_store.records.undo import UndoStack
from data_store.seat import seat_of
from data_store.state import keep, recall
from data_store.workspace import Workspace
from reviewer_app.error_log import in_words
from reviewer_app.window.jobs import Job
from task_packs.model.instances import Instance
from task_packs.model.places import Anchor

if TYPE_CHECKING:
    from reviewer_app.background import Work

_WATCH_MS = 400
_AUTOSAVE_MS = 300
_RETRY_MS = 3000
_LOCK_WAIT_SECONDS = 0.5


class Context(QObject):
    records_changed = Signal()
    """People's work has changed: a flag, a review, an undo."""
    benchmark_changed = Signal()
    """Items, keys, attempts or verdicts have changed, here or from another process."""
    upkeep_done = Signal()
    """The queue's ranking and the search index have caught up."""
    state_changed = Signal()
    """Something that enables an action has changed."""
    jobs_changed = Signal()
    said = Signal(str)
    saving = Signal()
    """Something that the user typed is waiting to be saved."""
    saved = Signal(str)
    """Empty when all is saved; otherwise why it is not."""
    closing = Signal()
    """What could be saved has been, and the workspace is closed."""
    elsewhere_wanted = Signal()
    """The user wants to carry on in a copy, as this workspace cannot be saved."""
    screen_wanted = Signal(str)
    items_wanted = Signal(list, str)
    taker_wanted = Signal(str)
    place_wanted = Signal(int, object)
    search_wanted = Signal(str)
    files_wanted = Signal(list)
    """Files to open or import, from the command line or a drop."""
    workspace_wanted = Signal(Path, list)
    """Another workspace to open, and files to import into it."""

    def __init__(self, workspace: Workspace, person: Person, window: QWidget) -> None:
        super().__init__(window)
        self.workspace, self.window, self.seat = workspace, window, seat_of(workspace)
        self.profile = person
        self._blind_fixed = False
        self.undo = UndoStack()
        self.screens: dict[str, Any] = {}
        """Those built so far, by title."""
        self.screen = ""
        self.item: Item | None = None
        """On the review desk."""
        self.hidden = False
        """Whether blind mode is withholding that item's key and traces."""
        self.closed_because = ""
        self.way_back: Callable[[], object] | None = None
        """Reopens the sitting for which review is closed."""
        self.jobs: list[Job] = []
        self.blind = bool(recall(workspace, f"blind/{self.person.id}", bool))
        self._pending: dict[object, Callable[[], object]] = {}
        self._versions = self._read_versions()
        self._upkeep: Job | None = None
        self._autosave = QTimer(self, singleShot=True)
        self._autosave.timeout.connect(self._save_unasked)
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look_for_changes)
        self._watch.start()

    @property
    def person(self) -> Person:
        """The user, under the id by which this workspace knows them."""
        return replace(self.profile, id=self.seat.member) if self.seat else self.profile

    @contextmanager
    def act(self, label: str, *, later: bool = False) -> Iterator[Change]:
        """One undoable action by the user. With `later`, the caller will `refresh` the screens itself."""
        with change(self.workspace, self.person.id, label) as made:
            yield made
        self.undo.push(made)
        if not later:
            self.refresh()

    def save_soon(self, name: object, write: Callable[[], object], *, typed: bool = False) -> None:
        """For drafts and the like: a later write under the same name replaces an earlier one."""
        self._pending[name] = write
        if typed:
            self.saving.emit()
        if not self._autosave.isActive():
            self._autosave.start(_AUTOSAVE_MS)

    def saw_key(self, instance: Instance) -> None:
        """For a screen other than the desk that shows an item's key, or words that may give it away."""
        seen = Exposure.to(instance, self.person.id, "key")
        self.save_soon(seen, partial(expose, self.workspace, self.person.id, seen))

    def is_saving(self, name: object) -> bool:
        return name in self._pending

    def forget_saving(self, name: object) -> None:
        if self._pending.pop(name, None) and not self._pending:
            self.saved.emit("")

    def flush(self) -> bool:
        """Saves what is waiting. If the disk refuses, it stays waiting and is tried again."""
        if self._pending:
            name = None
            try:
                with self.workspace.transaction():
                    for name in self._pending:
                        self._pending[name]()
            except (StoreUnavailable, OSError) as error:
                self.saved.emit(in_words(error))
                self._autosave.start(_RETRY_MS)
                return False
            except Exception:
                # One faulty write must not keep all the others from the disk.
                self._pending.pop(name, None)
                self._autosave.start(_AUTOSAVE_MS)
                raise
            self._pending.clear()
            self.saved.emit("")
        return True

    def run_job(
        self,
        label: str,
        work: "Work",
        *arguments: object,
        done: Callable[[Any], object] | None = None,
        failed: Callable[[str], object] | None = None,
    ) -> Job:
        """Calls `work(*arguments, progress=...)` in another process, with progress and Cancel on show."""
        self.flush()
        job = Job(label, work, arguments, done, failed)
        self.jobs.append(job)
        job.progressed.connect(self.jobs_changed)
        job.ended.connect(self._job_ended)
        self.jobs_changed.emit()
        return job

    def refresh(self) -> None:
        """Tells the screens of whatever has changed in the workspace."""
        before, self._versions = self._versions, self._read_versions()
        if before[0] != self._versions[0]:
            self.benchmark_changed.emit()
            self.start_upkeep()
        if before[1] != self._versions[1]:
            self.records_changed.emit()
        self.state_changed.emit()

    def start_upkeep(self) -> None:
        """Not while other jobs run: each would only make more of it."""
        from reviewer_app.upkeep import needs_upkeep

        if not self.jobs and needs_upkeep(self.workspace):
            work = "reviewer_app.upkeep:upkeep"
            self._upkeep = self.run_job("Getting ready", work, self.workspace.path, done=self._upkept)

    def say(self, message: str) -> None:
        self.said.emit(message)

    def show_screen(self, title: str) -> None:
        self.screen_wanted.emit(title)

    def open_items(self, items: Sequence[int], label: str, taker: str = "") -> None:
        """Shows the review desk with just these items in its queue, and the traces of this taker."""
        self.show_screen("Review")
        self.items_wanted.emit(list(items), label)
        self.taker_wanted.emit(taker)

    def open_place(self, item: int, anchor: Anchor | None = None) -> None:
        self.show_screen("Review")
        self.place_wanted.emit(item, anchor)

    def fix_blind(self, fixed: bool) -> None:
        """While it is fixed, blind mode is on and stays on."""
        self._blind_fixed = fixed
        if fixed and not self.blind:
            self.set_blind(True)

    def set_blind(self, blind: bool) -> None:
        if self._blind_fixed and not blind:
            self.say(
                "You were asked to review blind, so blind mode stays on until you have judged every item."
            )
            return
        keep(self.workspace, f"blind/{self.person.id}", blind)
        self.blind = blind
        self.records_changed.emit()
        self.state_changed.emit()

    def close_review(self, because: str, way_back: Callable[[], object] | None = None) -> None:
        """Replaces every screen with this explanation, and turns every action off. Empty opens them again."""
        self.flush()
        self.closed_because, self.way_back = because, way_back
        self.show_screen(self.screen)

    def close(self) -> None:
        self.let_go()
        self.closing.emit()

    def move_to(self, copy: Path) -> None:
        """Carries on in a copy of the workspace, in this same window."""
        self.workspace.close()
        self.workspace.connect(copy)
        self.window.setWindowTitle(f"{copy.stem} – Fairmark")

    def let_go(self) -> None:
        """Of the file, so that it can be moved. What is waiting to be saved stays waiting."""
        self._watch.stop()
        self._autosave.stop()
        for job in self.jobs:
            job.abandon()
        self.workspace.close()

    def _read_versions(self) -> tuple[object, object]:
        opinions = "SELECT n FROM record WHERE kind NOT IN ('exposure', 'visit') ORDER BY n DESC LIMIT 1"
        return benchmark_version(self.workspace), self.workspace.value(opinions)

    def _look_for_changes(self) -> None:
        # A drive that has gone is reported when there is something to save, not at every look.
        with suppress(StoreUnavailable):
            with self.workspace.waiting_at_most(0):
                changed = self._read_versions() != self._versions
            if changed:
                self.refresh()

    def _save_unasked(self) -> None:
        with self.workspace.waiting_at_most(_LOCK_WAIT_SECONDS):
            self.flush()

    def _job_ended(self) -> None:
        others = [job for job in self.jobs if not job.running and job is not self._upkeep]
        self.jobs = [job for job in self.jobs if job.running]
        self.jobs_changed.emit()
        # The job may be the one that gets the user away from a damaged workspace.
        with suppress(StoreUnavailable):
            self.refresh()
            if others:
                self.start_upkeep()

    def _upkept(self, _: object) -> None:
        self.upkeep_done.emit()
        self.start_upkeep()
