"""Applies the Status and Reply columns of an exported workbook of flags, whole or not at all."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from data_store.people import introduce
from data_store.profile import acting_person
from data_store.records.ledger import Change, change
from data_store.records.record import thread_of
from data_store.review.decisions import Comment, Raised, Status, decide, raised_flags
from data_store.workspace import Workspace
from task_packs.files.sheets import Sheet, read_sheets
from task_packs.importers.spreadsheets.headings import folded
from task_packs.model.errors import Unreadable
from task_packs.model.wording import counted, some_of

_LABEL = "Import replies"
_HEADINGS = {"flagid": "flag", "status": "status", "reply": "reply", "statuswhenexported": "sent"}
_STATUSES = {status.value: status for status in Status} | {
    "accept": Status.ACCEPTED,
    "reject": Status.REJECTED,
    "dup": Status.DUPLICATE,
    "fix": Status.FIXED,
}


class Answered(NamedTuple):
    place: str
    flag: str
    status: Status | None
    sent: Status | None
    reply: str


@dataclass
class Applied:
    statuses: int = 0
    replies: int = 0
    overtaken: tuple[str, ...] = ()
    """Rows whose flag has been given another status in the workspace since the export."""

    def __str__(self) -> str:
        said = (
            f"{counted(self.statuses, 'status', 'statuses')} and {counted(self.replies, 'reply', 'replies')}"
        )
        kept = f". A status set in Fairmark since the export was kept, for {some_of(self.overtaken)}"
        return (said if self.statuses or self.replies else "no new status or reply") + kept * bool(
            self.overtaken
        )


def apply_replies(workspace: Workspace, path: Path) -> Applied | None:
    """None where the file has no column of flag ids."""
    headed = [(sheet, *found) for sheet in read_sheets(path) if (found := _headings(sheet))]
    if not headed:
        return None
    rows = [row for each in headed for row in _rows(*each)]
    flags = {raised.record.thread: raised for raised in raised_flags(workspace)}
    known = set(workspace.column("SELECT thread FROM record WHERE kind = 'flag'"))
    given: dict[str, Answered] = {}
    for row in rows:
        if row.flag not in known:
            cause = f"this workspace has no flag “{row.flag}”. Import the file into the one that exported it"
            raise Unreadable(path.name, row.place, cause)
        if row.status and row.status != row.sent and given.setdefault(row.flag, row).status != row.status:
            raise Unreadable(
                path.name, row.place, f"{given[row.flag].place} gives the same flag another status"
            )
    applied, person = Applied(), acting_person()
    with change(workspace, person.id, _LABEL) as made:
        for row in (row for row in rows if row.flag in flags):
            if given.get(row.flag) is row:
                _set_status(made, flags[row.flag], row, applied)
            thread = thread_of("reply", row.flag, " ".join(row.reply.split()))
            if row.reply and not workspace.value("SELECT 1 FROM record WHERE thread = ?", (thread,)):
                made.put(Comment(row.flag, row.reply), thread=thread)
                applied.replies += 1
        if made.before:
            introduce(workspace, person)
    return applied


def _set_status(made: Change, raised: Raised, row: Answered, applied: Applied) -> None:
    """A workbook may be filled in by stages, but an old copy must not undo what came after it."""
    history = made.workspace.rows(
        """SELECT json_extract(body, '$.status'), label = ? FROM record
           WHERE kind = 'decision' AND subject = ? ORDER BY n""",
        (_LABEL, row.flag),
    )
    if row.status is None or (row.status is raised.status and not raised.disputed):
        return
    if raised.status is not row.sent and (row.status, True) in history:
        return
    if raised.status is (row.sent or Status.OPEN) or history[-1:] == [(raised.status, True)]:
        decide(made, row.flag, row.status)
        applied.statuses += 1
    else:
        applied.overtaken += (row.place,)


def _headings(sheet: Sheet) -> tuple[int, dict[str, int]] | None:
    for at, row in enumerate(sheet.rows):
        names = [_HEADINGS.get(folded(cell[:40])) for cell in row.cells]
        if "flag" not in names:
            continue
        if twice := next(
            (row.cells[n] for n, name in enumerate(names) if name and names.count(name) > 1), ""
        ):
            raise Unreadable(sheet.file, sheet.place(row.number), f"two columns are headed “{twice}”")
        if "status" in names or "reply" in names:
            return at, {name: column for column, name in enumerate(names) if name}
    return None


def _rows(sheet: Sheet, headings: int, columns: dict[str, int]) -> Iterator[Answered]:
    for row in sheet.rows[headings + 1 :]:
        place, cells = sheet.place(row.number), dict.fromkeys(_HEADINGS.values(), "")
        cells |= {name: row.cell(column) for name, column in columns.items()}
        if row.cells == sheet.rows[headings].cells or not any(cells.values()):
            continue
        if not cells["flag"]:
            raise Unreadable(sheet.file, place, "it has a status or a reply, but no Flag id")
        status, sent = (_status(sheet, place, cells[name]) for name in ("status", "sent"))
        yield Answered(place, cells["flag"].lower(), status, sent, cells["reply"])


def _status(sheet: Sheet, place: str, typed: str) -> Status | None:
    if typed and folded(typed) not in _STATUSES:
        choices = ", ".join(status.capitalize() for status in Status)
        raise Unreadable(sheet.file, place, f"“{typed}” is not a status. Use one of {choices}")
    return _STATUSES.get(folded(typed))
