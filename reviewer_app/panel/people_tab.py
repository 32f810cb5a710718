"""The people on the panel, and how far each has got."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit

from data_store.credentials import CREDENTIALS
from data_store.panel.members import Member, distinct_names, enrol, new_member
from data_store.panel.progress import Progress
from data_store.records.ledger import change
from reviewer_app.panel.reading import read_people
from reviewer_app.panel.tab import Tab, write_packets
from reviewer_app.runs.dialogs.form import OptionalFigure
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from task_packs.model.wording import counted
from widgets.listing import Shown
from widgets.parts import STRETCH, button, column, label, row, tip

_HEADINGS = (
    *("Name", "Credential", "Practice areas", "Reviewed", "To review", "Sat", "To sit", "Flags"),
    *("Hours spent", "Minutes a review", "Latest work", "State"),
)
_ABOUT = (
    "List the experts who will review or sit the items. Each gets a file to open in Fairmark, and sends one "
    "back. They need no account and no server."
)


class PeopleTab(Tab):
    def __init__(self, context: Context, reader: Reader) -> None:
        super().__init__(context, reader, "People", _HEADINGS)
        self._found: list[Progress] = []
        self.listing.setSelectionMode(self.listing.SelectionMode.SingleSelection)
        self.summary = label(role="muted")
        self.again = button("Write their packet again…", lambda: self._write("write_again"))
        self.again.setToolTip(tip("Their unfinished work, with the latest replies to their flags"))
        self.reassign = button("Give their work to others…", lambda: self._write("fill_gaps"))
        self.reassign.setToolTip(tip("For someone who has dropped out"))
        buttons = (button("Add a person…", self.add), button("Edit…", self._edit), self.again, self.reassign)
        content = column(self.listing, row(*buttons, STRETCH, self.summary), spacing=8)
        self.lay_out(
            content, "Nobody is on the panel yet", _ABOUT, button("Add a person…", self.add, "primary")
        )
        self.listing.opened.connect(self._edit)

    def refresh(self) -> None:
        self.reader.ask(read_people, done=self._show)

    def _show(self, found: list[Progress]) -> None:
        self._found, named = found, distinct_names([each.member for each in found])
        rows = [(named[each.member.id], *_cells(each)) for each in found]
        self.fill(
            [each.member.id for each in found],
            rows,
            [at for at, each in enumerate(found) if each.member.left],
        )
        out, hours = sum(each.to_review + each.to_sit for each in found), sum(each.hours for each in found)
        self.summary.setText(f"{counted(out, 'item')} out · {hours:,.1f} hours spent")

    def show_chosen(self) -> None:
        chosen = [self._found[at] for at in self.listing.selected()]
        self.again.setEnabled(bool(chosen))
        self.reassign.setEnabled(any(each.to_review or each.to_sit for each in chosen))

    def add(self) -> None:
        MemberDialog(self.context, None).open()

    def _edit(self) -> None:
        for at in self.listing.selected():
            MemberDialog(self.context, self._found[at].member).open()

    def _write(self, work: str) -> None:
        for at in self.listing.selected():
            write_packets(self.context, work, self._found[at].member.id)


def _cells(done: Progress) -> tuple[Shown, ...]:
    member, waiting = done.member, done.to_review or done.to_sit
    working = (
        ("Under way" if done.last_heard else "Nothing back yet")
        if waiting
        else "Finished"
        if done.last_heard
        else "No work yet"
    )
    return (
        *(member.credential, ", ".join(member.areas), done.reviewed, done.to_review, done.sat, done.to_sit),
        *(
            done.flags,
            round(done.hours, 1),
            done.minutes_each and round(done.minutes_each, 1),
            done.last_heard,
        ),
        "Dropped out" if member.left else working,
    )


class MemberDialog(QDialog):
    def __init__(self, context: Context, known: Member | None) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Edit a person" if known else "Add a person")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(480)
        self._context, self._known = context, known
        self.name = QLineEdit(known.name if known else "", maxLength=100)
        self.credential = QComboBox(editable=True)
        self.credential.addItems(["", *CREDENTIALS])
        self.credential.setCurrentText(known.credential if known else "")
        self.areas = QLineEdit(
            ", ".join(known.areas) if known else "", placeholderText="Any; or Reserving, Ratemaking"
        )
        self.hours = OptionalFigure("No limit", most=1000)
        self.hours.setAccessibleName("Hours available")
        self.hours.show_figure(known.hours if known else None)
        form = QFormLayout()
        form.addRow("&Name", self.name)
        form.addRow("&Credential", self.credential)
        form.addRow("&Practice areas", self.areas)
        form.addRow("&Hours available", self.hours)
        save = button(
            ("Save, and put back on the panel" if known.left else "Save") if known else "Add",
            self._finish,
            "primary",
        )
        save.setDefault(True)
        another = [] if known else [button("Add, then another", self._another)]
        about = label("Hours limit how much work is out with them at one time.", "muted", wrap=True)
        self.setLayout(
            column(
                form,
                about,
                row(STRETCH, button("Cancel", self.reject), *another, save),
                spacing=12,
                margin=20,
            )
        )

    def _save(self) -> None:
        typed = (self.name.text(), self.credential.currentText(), self.areas.text().split(","))
        member = new_member(*typed, self.hours.figure() or None)
        if known := self._known:
            member = replace(member, id=known.id, secret=known.secret)
        # Not undoable: without its secret, the packets that the person sends back could not be read.
        with change(self._context.workspace, self._context.person.id, "List person") as made:
            enrol(made, member)
        self._context.refresh()

    def _finish(self) -> None:
        self._save()
        self.accept()

    def _another(self) -> None:
        self._save()
        self.name.clear()
        self.name.setFocus()
