"""Chooses what to hand out and to whom, and shows who would get what before anything is written."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog

from data_store.panel.members import distinct_names, members
from data_store.panel.terms import Proposal, Terms
from reviewer_app.panel.reading import Offer, names
from reviewer_app.panel.tab import write_packets
from reviewer_app.panel.terms_form import TermsForm
from reviewer_app.window.context import Context
from reviewer_app.window.jobs import Job
from task_packs.model.wording import counted, some_of
from widgets.listing import Listing
from widgets.markup import Page, paragraph, words
from widgets.parts import STRETCH, button, column, frame, label, row

_TYPING_MS = 250


class HandOutDialog(QDialog):
    def __init__(self, context: Context, offer: Offer, plan: str = "") -> None:
        super().__init__(context.window)
        self.setWindowTitle("Hand out work")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize((context.window.size() * 0.8).expandedTo(QSize(1120, 640)))
        self._context = context
        self._job: Job | None = None
        self.form = TermsForm(offer, names(context.workspace), plan)
        self.shares, self.warnings = (
            Listing("Who gets what", ("Person", "Items", "Hours", "Tasks")),
            Page("Warnings"),
        )
        self.summary = label(role="muted")
        self.write = button("Write the packets…", self._write, "primary")
        self._count = label(role="strong")
        self._warned = frame(column(self._count, self.warnings, spacing=4, margin=10))
        self._warned.hide()
        outlook = column(label("Who gets what", "strong"), self.shares, self._warned, spacing=8)
        outlook.setStretch(1, 3)
        outlook.setStretch(2, 2)
        body = row(self.form, outlook, spacing=20)
        body.setStretch(0, 9)
        body.setStretch(1, 11)
        buttons = row(self.summary, STRETCH, button("Cancel", self.reject), self.write)
        self.setLayout(column(body, buttons, spacing=12, margin=16))
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._look)
        self.form.changed.connect(self._changed)
        self.finished.connect(self._stop)
        self._changed()

    def _changed(self) -> None:
        """Nothing can be written until its warnings have been on show."""
        self._stop()
        self.write.setEnabled(False)
        self.summary.setText("Working out who gets what…")
        self._pause.start()

    def _stop(self) -> None:
        self._pause.stop()
        if job := self._job:
            self._job = None
            job.cancel()

    def _look(self) -> None:
        context, terms = self._context, self.form.terms()
        self._job = context.run_job(
            "Planning",
            "reviewer_app.panel.work:preview",
            *(context.workspace.path, context.person, terms),
            done=partial(self._show, terms),
            failed=lambda cause: self._show(terms, Proposal([], [cause])),
        )

    def _show(self, terms: Terms, proposal: Proposal) -> None:
        if not self._job or self._job.running or terms != self.form.terms():
            return
        shares, named = proposal.shares, distinct_names(members(self._context.workspace).values())
        self.shares.show_rows(
            [
                (
                    named[s.member.id],
                    len(s.tasks),
                    round(s.minutes / 60, 1),
                    some_of(sorted(set(s.tasks)), 30),
                )
                for s in shares
            ]
        )
        self._warned.setVisible(bool(proposal.warnings))
        self._count.setText(counted(len(proposal.warnings), "warning"))
        self.warnings.show_html(
            "".join(paragraph(words("⚠", "warn"), words(said)) for said in proposal.warnings)
        )
        packets = sum(bool(share.tasks) for share in shares)
        hours = sum(share.minutes for share in shares) / 60
        self.summary.setText(f"{counted(packets, 'packet')}, about {hours:,.1f} hours of work in all")
        self.write.setEnabled(bool(packets))

    def _write(self) -> None:
        write_packets(self._context, "hand_out", self.form.terms(), then=self.accept)
