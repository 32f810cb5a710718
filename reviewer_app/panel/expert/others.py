"""The user's other packets, so that work left or unsent in one is not forgotten while another is open."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QFrame

from data_store.failures import StoreUnavailable
from data_store.packets.returning import where_things_stand
from data_store.seat import seat_of
from data_store.workspace import SUFFIX, Workspace
from reviewer_app.window.context import Context
from reviewer_app.workspaces import own_folder
from task_packs.model.wording import counted
from widgets.parts import STRETCH, button, column, frame, label, row


def other_packets(context: Context) -> list[QFrame]:
    """A card, where there are any."""

    def line(path: Path, said: str) -> QFrame:
        go = button("Open", lambda: context.workspace_wanted.emit(path, []))
        return frame(row(label(said), STRETCH, go), "")

    lines = [line(*found) for found in _unfinished(context.workspace.path)]
    return [frame(column(label("Your other packets", "strong"), *lines, margin=20))] if lines else []


def _unfinished(but: Path) -> Iterator[tuple[Path, str]]:
    named = (own_folder().glob(f"* {work} *{SUFFIX}") for work in ("review", "sitting"))
    for path in sorted({path for paths in named for path in paths} - {but}):
        with suppress(StoreUnavailable), Workspace(path) as workspace:
            if (seat := seat_of(workspace)) and (
                (now := where_things_stand(workspace, seat)).to_do or now.unsent
            ):
                said = [f"{counted(now.to_do, 'item')} left"] * bool(now.to_do) + [
                    "work not sent back"
                ] * bool(now.unsent)
                yield path, f"{seat.work.capitalize()}: {', '.join(said)}"
