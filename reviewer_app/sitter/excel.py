"""Sends an item's exhibits out to Excel, and takes the sitter's working back."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import is_zipfile

from data_store.sittings.sitting import Draft
from task_packs.files.workbooks import write_exhibits
from task_packs.model.errors import UserError
from task_packs.model.exhibits import Exhibit

EXCEL_WORKING = "Excel working.xlsx"
"""The sitter's own name for the file could tell a reviewer who they are."""

_LARGEST_MB = 10


class ExcelWorking:
    """Whatever the sitter saves in the workbook is attached, with nothing more for them to do."""

    def __init__(self, path: Path, question: str, exhibits: Sequence[Exhibit], draft: Draft) -> None:
        self._question, self._exhibits = question, exhibits
        self._sent = path
        self._as_sent: str = draft.tools.get("excel sent", "")
        self.watched = Path(draft.tools.get("excel watched", path))
        self.content = draft.files.get(EXCEL_WORKING)
        self.trouble = ""
        self._stamp: object = None

    def workbook(self) -> Path:
        """The file to open. One that may hold the sitter's work is never written over."""
        if not self.watched.exists():
            self.watched = self._sent
        if self.watched == self._sent and not (self._as_sent and self._sent.exists()):
            write_exhibits(self._sent, self._question, self._exhibits)
            self._as_sent = sha256(self._sent.read_bytes()).hexdigest()
            if self.content:
                self._sent.write_bytes(self.content)
        return self.watched

    def attach(self, path: Path) -> None:
        """For working that was saved under another name."""
        self.content, self.watched, self.trouble = _read(path), path, ""

    def look(self) -> None:
        # Excel holds the file, or moves it aside, while it saves. The next look will find it.
        with suppress(OSError):
            found = self.watched.stat()
            stamp = (found.st_mtime_ns, found.st_size)
            if stamp == self._stamp or (self.watched == self._sent and not self._as_sent):
                return
            try:
                content = _read(self.watched)
                self.trouble = ""
                if sha256(content).hexdigest() != self._as_sent:
                    self.content = content
            except UserError as error:
                self.trouble = str(error)
            self._stamp = stamp

    def state(self) -> dict[str, str]:
        return {"excel sent": self._as_sent, "excel watched": str(self.watched)}

    def in_words(self) -> str:
        if self.trouble:
            return f"⚠ {self.trouble}"
        if self.content:
            return f"✓ {self.watched.name} is attached, as you last saved it."
        return "Save in Excel before you submit, and your working is attached." if self._as_sent else ""


def _read(path: Path) -> bytes:
    if path.stat().st_size > _LARGEST_MB * 10**6:
        raise UserError(f"{path.name} is over {_LARGEST_MB} MB, so it is not attached.")
    content = path.read_bytes()
    if path.suffix.lower() != ".xlsx" or not is_zipfile(BytesIO(content)):
        raise UserError(
            f"{path.name} is not attached. Save it as an Excel workbook (.xlsx), with no password."
        )
    return content
