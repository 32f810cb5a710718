"""Asks who the user is."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from data_store.credentials import CREDENTIALS
from data_store.people import Person
from data_store.records.record import PersonId, new_id
from reviewer_app.window.files import ask_to_open
from widgets.parts import STRETCH, button, column, label, row


class WelcomeDialog(QDialog):
    def __init__(self, known: Person | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fairmark")
        self.setMinimumWidth(420)
        self._id = known.id if known else PersonId(new_id())
        self.name = QLineEdit(known.name if known else "", maxLength=100)
        self.credential = QComboBox(editable=True)
        self.credential.addItems(["", *CREDENTIALS])
        self.credential.setCurrentText(known.credential if known else "")
        self.start = button("Save" if known else "Start", self.accept, "primary")
        self.start.setDefault(True)
        self.start.setEnabled(bool(known))
        self.name.textChanged.connect(lambda text: self.start.setEnabled(bool(text.strip())))
        self.packet: Path | None = None
        packet = [] if known else [button("I was sent a packet…", self._choose_packet, "link")]
        form = QFormLayout()
        form.addRow("&Name", self.name)
        form.addRow("&Credential, if any", self.credential)
        about = "Your name and credential go on the flags that you raise. They stay on this computer until "
        self.setLayout(
            column(
                label("Your name and credential" if known else "Welcome to Fairmark", "title"),
                label(about + "you send someone a file.", wrap=True),
                form,
                row(*packet, STRETCH, button("Cancel", self.reject), self.start),
                spacing=14,
                margin=20,
            )
        )

    def _choose_packet(self) -> None:
        """It leads past the demo, whose keys could bar the user from their sitting."""
        if chosen := ask_to_open(self, "Open your packet", "Packets (*.fmpacket);;All files (*)"):
            self.packet = chosen[0]
            self.reject()

    def person(self) -> Person:
        return Person(self._id, " ".join(self.name.text().split()), self.credential.currentText().strip())
