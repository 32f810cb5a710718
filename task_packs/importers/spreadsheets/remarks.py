"""What the user should hear about some rows, said once for all of them."""

from task_packs.files.sheets import Row
from task_packs.importers.spreadsheets.listings import Listing
from task_packs.model.wording import some_of


class Remarks:
    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], dict[int, None]] = {}

    def add(self, remark: str, listing: Listing, row: Row) -> None:
        self._rows.setdefault((remark, listing.sheet.place()), {})[row.number] = None

    def notes(self) -> list[str]:
        return [f"{remark} ({_where(sheet, list(rows))})." for (remark, sheet), rows in self._rows.items()]


def _where(sheet: str, rows: list[int]) -> str:
    return f"{sheet}, {'rows' if len(rows) > 1 else 'row'} {some_of(rows)}".removeprefix(", ")
