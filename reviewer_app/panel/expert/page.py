"""The welcome to a packet: what is asked, what is left, the replies, and the way to send the work back."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from data_store.benchmark.items import item_number
from data_store.packets.format import Reply
from data_store.packets.opening import addressed_to, replies
from data_store.panel.handouts import handouts
from data_store.review.decisions import Status
from data_store.sittings.states import awaiting, under_way
from reviewer_app.panel.expert.others import other_packets
from reviewer_app.panel.expert.visit import visit_of
from reviewer_app.window.context import Context
from reviewer_app.window.files import open_outside
from task_packs.model.wording import counted
from widgets.markup import Page, card, paragraph, words
from widgets.parts import STRETCH, button, column, frame, label, row, scrolled
from widgets.theme import metrics

_REVIEW = (
    "You will see each item beside the models' answers and the key. Press S if it is fair, realistic and "
    "rightly keyed. If it is not, select what is wrong and press F. Press U if you are unsure."
)
_BLIND = (
    " This review is blind: the key and the models' answers appear once you have answered or judged the item."
)
_SITTING = (
    "You will answer each item against its own clock. The conditions come first, and no clock runs until "
    "you start a question."
)
_SAVED = "Your work is saved as you go. To carry on later, open Fairmark or the packet again."


class PacketPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._visit = context, visit_of(context)
        self.title, self.address = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.message, self.advice = label(wrap=True), label(wrap=True)
        self.left, self.trouble = label(role="strong", wrap=True), label(role="warning", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Items done")
        self.start = button("", self._start, "primary")
        self._quoted = frame(column(self.message, margin=10), "inset")
        welcome = (
            self.title,
            self.address,
            self.trouble,
            self._quoted,
            self.advice,
            self.left,
            self.progress,
        )
        self.sent = label(wrap=True)
        self.send, self.folder = (
            button("Send back", self._visit.send_back),
            button("Show the folder", self._show_folder, "link"),
        )
        sending = (label("Sending your work back", "strong"), self.sent, row(self.send, self.folder, STRETCH))
        self.replies = Page("Replies")
        self._replies = frame(column(label("Replies to your flags", "strong"), self.replies, margin=20))
        cards = column(
            frame(column(*welcome, row(self.start, STRETCH), spacing=12, margin=20)),
            frame(column(*sending, label(_SAVED, "muted", wrap=True), spacing=10, margin=20)),
            *other_packets(context),
            STRETCH,
            spacing=8,
        )
        area, width = scrolled(frame(cards, "")), metrics().averageCharWidth() * 95
        whole = row(STRETCH, area, self._replies, STRETCH, spacing=8, margin=12)
        for at, part in enumerate((area, self._replies), 1):
            part.setMaximumWidth(width)
            whole.setStretch(at, 100)
        self.setLayout(whole)
        self._visit.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        context, visit, now = self._context, self._visit, self._visit.standing
        latest = next(reversed([each for each in handouts(context.workspace) if not each.recalled]), None)
        finished = "All done. Now send your work back" if now.unsent else "All done. Thank you"
        greeting = f"Welcome, {context.person.name}" if now.to_do or not now.done else finished
        self.title.setText("Opening your packet…" if visit.opening else greeting)
        self.address.setText(self._address(latest.sender if latest else ""))
        self.trouble.setText(visit.trouble)
        self.message.setText(latest.message if latest else "")
        self.advice.setText(
            (_SITTING if visit.seat.work == "sitting" else _REVIEW + _BLIND * now.blind) * bool(now.to_do)
        )
        self.left.setText("" if visit.opening else self._left())
        self.progress.setRange(0, max(now.to_do + now.done, 1))
        self.progress.setValue(now.done)
        self.progress.setVisible(bool(now.done))
        self._quoted.setVisible(bool(self.message.text() and now.to_do))
        for text in (self.address, self.trouble, self.advice, self.left):
            text.setVisible(bool(text.text()))
        if visit.seat.work == "sitting":
            begun = under_way(context.workspace, context.person.id)
            self.start.setText("Go back to the sitting" if begun else "Begin the sitting")
        else:
            self.start.setText("Carry on" if now.done else "Start reviewing")
        self.start.setVisible(bool(now.left or self._sittings()) and not visit.opening)
        self._show_sending()
        answered = replies(context.workspace)
        self._replies.setVisible(bool(answered))
        self.replies.show_html("".join(map(_reply_card, reversed(answered))), keep_place=True)
        self._lead_with(self.start if self.start.isVisible() else self.send)

    def _address(self, sender: str) -> str:
        name = addressed_to(self._context.workspace)
        other = name.casefold() != self._context.person.name.casefold()
        said = f"From {sender}, for {name}." if sender and name else f"For {name}." * bool(name)
        return said + " If that is not you, ask for a packet of your own." * bool(name and other)

    def _left(self) -> str:
        if not addressed_to(self._context.workspace):
            return "Your packet was not opened in full. Open it again."
        now, sittings = self._visit.standing, self._sittings()
        said = f"{counted(now.to_do, 'item')} left of {now.to_do + now.done:,}"
        said += f", in {counted(len(sittings), 'sitting')}" * bool(sittings)
        said += f", {len(now.second_looks):,} of them for a second look" * bool(now.second_looks)
        elsewhere = f" You have yet to open the packet that holds {counted(now.elsewhere, 'item')}."
        said += f": about {_rounded(now.minutes)}" * bool(now.minutes)
        return ((f"{said}." if now.to_do else "No item is left.") + elsewhere * bool(now.elsewhere)).strip()

    def _show_sending(self) -> None:
        now = self._visit.standing
        if not now.sent:
            said = "Send back writes one file for you to attach to your reply, at any point."
        elif now.unsent:
            said = f"The file that you wrote on {_when(now.sent.at)} lacks it. Send back writes a new one."
        else:
            said = (
                f"On {_when(now.sent.at)} your work was saved as {now.sent.file}\n"
                "Fairmark sends nothing itself: attach that file to your reply."
            )
        self.sent.setText("You have work that has not been sent back. " * bool(now.unsent) + said)
        self.send.setEnabled(self._visit.send.isEnabled())
        self.folder.setVisible(bool(now.sent))

    def _lead_with(self, first: QPushButton) -> None:
        self.send.setProperty("role", "primary" * (first is self.send and bool(self._visit.standing.unsent)))
        self.send.style().polish(self.send)
        first.setAutoDefault(True)
        if self.focusProxy() is not first or not self.window().focusWidget():
            self.setFocusProxy(first)
            first.setFocus()

    def _sittings(self) -> list[str]:
        """Those whose items have all arrived."""
        workspace = self._context.workspace
        own = sorted(awaiting(workspace, self._context.person.id), key=lambda state: not state.under_way)
        return [s.sitting.id for s in own if all(item_number(workspace, slot.item) for slot in s.to_come)]

    def _start(self) -> None:
        if sittings := self._sittings():
            from reviewer_app.sittings.host import sit

            sit(self._context, sittings[0])
        else:
            self._visit.carry_on()

    def _show_folder(self) -> None:
        if sent := self._visit.standing.sent:
            open_outside(Path(sent.file).parent)


def _when(moment: datetime) -> str:
    return f"{moment.astimezone():%d %b %Y at %H:%M}"


def _rounded(minutes: float) -> str:
    return (
        counted(max(round(minutes / 5), 1) * 5, "minute")
        if minutes < 90
        else f"{round(minutes / 30) / 2:g} hours"
    )


def _reply_card(reply: Reply) -> str:
    return card(
        "good" if reply.status in (Status.ACCEPTED, Status.FIXED) else "muted",
        paragraph(
            words(reply.status.capitalize(), strong=True), words(reply.item, "muted", small=True), gap=0
        ),
        paragraph(words(reply.note, "muted")) * bool(reply.note),
        *(paragraph(words(comment)) for comment in reply.comments),
    )
