"""What a sitter is told at the end. Marks only: the keys stay in review, where seeing one is recorded."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from data_store.sittings.baseline import Sat, baselines
from data_store.sittings.states import State
from reviewer_app.window.context import Context
from task_packs.model.attempts import Ending
from task_packs.model.verdicts import Outcome
from task_packs.model.wording import counted, duration
from widgets.listing import Listing
from widgets.parts import STRETCH, Part, button, column, label, row


def mark_in_words(sat: Sat) -> str:
    response = sat.response
    if not response.answer and response.ending is not Ending.FINISHED:
        timed = "No answer"
    elif sat.outcome is Outcome.UNSCORED:
        timed = "○ Waits for a marker"
    else:
        timed = f"{sat.outcome.sign} {sat.outcome.label}"
    if not response.overtime or response.overtime == response.answer:
        return timed
    later = {True: "correct", False: "incorrect", None: "waits for a marker"}[sat.with_overtime]
    return f"{timed}; in overtime, {later}"


class FeedbackDialog(QDialog):
    def __init__(self, context: Context, state: State) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Sitting finished")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sitting = state.sitting
        found = baselines(context.workspace) if sitting.conditions.feedback else ()
        marked = [sat for baseline in found for sat in baseline.attempts if sat.sitting == sitting.id]
        said = f"Your work on {counted(len(state.responses), 'item')} is saved as {sitting.pseudonym}."
        if sitting.conditions.feedback and not marked:
            said += " It will be marked when you send it back."
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        self.headline = label("Thank you", "title")
        parts = self._marks(context, marked) if marked else []
        self.setLayout(
            column(self.headline, label(said, wrap=True), *parts, row(STRETCH, close), spacing=12, margin=20)
        )
        self.setMinimumWidth(640 if marked else 420)
        close.setFocus()

    def _marks(self, context: Context, marked: list[Sat]) -> list[Part]:
        right = sum(sat.outcome is Outcome.CORRECT for sat in marked)
        self.headline.setText(f"Thank you. {right} of {len(marked)} correct within the time")
        listing = Listing("Your marks", ("Question", "Task", "Ended", "Time", "Mark"))
        listing.show_rows(
            [
                (
                    str(n),
                    sat.task,
                    sat.response.ending.label,
                    duration(sat.response.clock.used),
                    mark_in_words(sat),
                )
                for n, sat in enumerate(marked, 1)
            ]
        )

        def review() -> None:
            self.accept()
            context.open_items([sat.item for sat in marked], "Your sitting")

        caution = (
            "Seeing a key teaches its task's trap, so by default no baseline will then give you that task."
        )
        keys = row(button("See the keys in review", review), label(caution, "muted", wrap=True), spacing=12)
        keys.setStretch(1, 1)
        return [listing, keys]
