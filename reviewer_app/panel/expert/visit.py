"""Runs a packet's workspace: the count in the top bar, blindness, opening packets and sending back."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QApplication, QFrame

from data_store.packets.returning import send_back, where_things_stand
from data_store.review.drafts import kept_drafts
from data_store.seat import Seat
from data_store.state import keep, recall
from reviewer_app.window.context import Context
from reviewer_app.window.files import open_outside, usual_folder
from reviewer_app.window.messages import offer, tell
from task_packs.model.errors import UserError
from task_packs.model.wording import counted
from widgets.parts import button, label, row

PAGE = "Your packet"
_STARTED = "packets/started"


class PacketVisit(QFrame):
    changed = Signal()

    def __init__(self, context: Context, seat: Seat) -> None:
        super().__init__()
        self._context, self.seat = context, seat
        self.standing = where_things_stand(context.workspace, seat)
        self.opening, self.trouble = False, ""
        self.count, self.unsent = label(role="muted"), label(role="warning")
        self.send = button("Send back", self.send_back)
        self.setLayout(row(self.count, self.unsent, self.send, spacing=10))
        context.window.top.add(self)  # type: ignore[attr-defined]
        context.window.setWindowTitle(f"Your {seat.work} packet – Fairmark")
        started = recall(context.workspace, _STARTED, bool)
        context.screen = "Review" if started and self.standing.left else PAGE
        context.records_changed.connect(self.refresh)
        context.benchmark_changed.connect(self.refresh)
        self.refresh()

    def open_packets(self, paths: list[Path]) -> None:
        """One that was opened before changes nothing, and the work goes on where it stopped."""
        context = self._context
        self.opening, self.trouble = True, ""
        work = "data_store.packets.opening:unpack"
        job = context.run_job(
            "Opening your packet",
            work,
            context.workspace.path,
            paths,
            done=self._opened,
            failed=self._refused,
        )
        job.ended.connect(self._ended)
        self.changed.emit()

    def carry_on(self) -> None:
        context = self._context
        keep(context.workspace, _STARTED, True)
        context.show_screen("Review")
        if self.standing.second_looks:
            context.open_items(self.standing.second_looks, "Second look")
        elif not (context.item and context.item.n in self.standing.left):
            context.screens["Review"].queue.start_afresh()

    def send_back(self) -> None:
        context = self._context
        context.flush()
        try:
            path = send_back(context.workspace, self.seat, context.person, usual_folder())
        except UserError:
            # A locked-down computer may refuse Documents, but never the folder that holds the work itself.
            path = send_back(context.workspace, self.seat, context.person, context.workspace.path.parent)
        self.refresh()
        drafts, left = len(kept_drafts(context.workspace, context.person.id)), self.standing.to_do
        said = [f"It is saved as {path}"]
        said += [f"You have {counted(left, 'item')} left. Send back again whenever you like."] * bool(left)
        said += [f"It leaves out {counted(drafts, 'unfinished flag')}: see the Flags screen."] * bool(drafts)
        box = tell(context.window, "Your work is in one file. Attach it to your reply.", "\n".join(said))
        offer(box, "Show the folder", lambda: open_outside(path.parent))
        offer(box, "Copy its path", lambda: QApplication.clipboard().setText(str(path)))

    def refresh(self) -> None:
        context, before = self._context, self.standing
        self.standing = now = where_things_stand(context.workspace, self.seat)
        self.count.setText(
            f"{now.to_do:,} of {now.to_do + now.done:,} left" if now.to_do else "All done" * bool(now.done)
        )
        self.unsent.setText("● Work not sent back yet" * bool(now.unsent))
        self.send.setEnabled(bool(now.done or now.unsent))
        if self.send.property("role") != (role := "primary" * bool(now.unsent and not now.to_do)):
            self.send.setProperty("role", role)
            self.send.style().polish(self.send)
        context.fix_blind(now.blind or self.seat.work == "sitting")
        if before.left and not now.left:
            # After whatever the desk has to say of the last judgement.
            QTimer.singleShot(
                0, self, lambda: context.say("That was your last item. Choose Send back when ready.")
            )
        self.changed.emit()

    def _ended(self) -> None:
        self.opening = False
        self.refresh()

    def _opened(self, new: bool) -> None:
        if new:
            keep(self._context.workspace, _STARTED, None)
            self._context.show_screen(PAGE)

    def _refused(self, cause: str) -> None:
        self.trouble = cause
        self._context.show_screen(PAGE)
        self.changed.emit()


def visit_of(context: Context) -> PacketVisit:
    visit = context.window.findChild(PacketVisit)
    assert visit
    return visit
