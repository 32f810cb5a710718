"""What the desk says when the queue is empty."""

from PySide6.QtWidgets import QFrame

from reviewer_app.features.workspace import import_files
from reviewer_app.review.queue.filters import cleared
from reviewer_app.review.queue.panel import QueuePanel
from reviewer_app.window.context import Context
from reviewer_app.workspaces import demo_path
from widgets.parts import button, empty_state


def nothing_to_review(context: Context, queue: QueuePanel) -> QFrame:
    if context.workspace.value("SELECT 1 FROM item LIMIT 1"):
        clear = button("Clear the filters", lambda: queue.set_query(cleared(queue.query)), "primary")
        return empty_state("No item fits these filters", "Clear some of them to see more.", clear)
    if context.jobs:
        return empty_state(f"{context.jobs[0].progress[0]}…", "The first item will appear here in a moment.")
    return empty_state(
        "Nothing to review yet",
        "Drop a pack, a workbook of questions, trace files or a folder of logs on this window.",
        button("Import files…", lambda: import_files(context), "primary"),
        button("Open the demo", lambda: context.workspace_wanted.emit(demo_path(), [])),
    )
