"""One item against the clock: the question, the tools and the answer, side by side."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, Qt, Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QFileDialog, QSplitter, QStackedWidget, QWidget

from data_store.sittings.clock import Clock
from data_store.sittings.conditions import Conditions, Tool
from data_store.sittings.paper import Question
from data_store.sittings.sitting import Draft
from reviewer_app.sitter.answer_panel import AnswerPanel
from reviewer_app.sitter.clock_face import ClockFace
from reviewer_app.sitter.excel import EXCEL_WORKING, ExcelWorking
from reviewer_app.sitter.reading import Reading, handed
from reviewer_app.sitter.timekeeper import Save, Timekeeper
from reviewer_app.sitter.workbench import Steps, Workbench
from reviewer_app.window.files import open_outside
from reviewer_app.window.preferences import preferences
from task_packs.model.attempts import Ending
from task_packs.model.wording import shortened
from widgets.answer_form.editor import wrapped
from widgets.parts import STRETCH, OneLine, button, column, frame, label, row, tip

HandIn = Callable[[Ending, Clock, Draft], None]

_SAVED = "✓ Saved every second"
_PRACTICE = "Practice is not saved or marked"
QUESTION, TOOLS = 0, 1
_SHARES = (35, 43, 22)
_STOPPED = {
    "pause": ("Paused", "The clock is stopped, and the pause is logged."),
    "gap": ("Welcome back", "The clock stopped while you were away. Your work is as you left it."),
    "over": ("Time is up", "Your answer as it stood is your timed answer."),
}


class QuestionPage(QWidget):
    """It is empty and hidden until `build` has run to its end."""

    elsewhere_wanted = Signal()

    def __init__(
        self,
        window: QWidget,
        heading: str,
        question: Question,
        conditions: Conditions,
        folder: Path,
        save: Save | None,
        hand_in: HandIn,
    ) -> None:
        """Practice has no `save`."""
        super().__init__(window)
        self.hide()
        self._instance, clock, self._draft = question
        instance, draft = self._instance, self._draft
        self.heading, self.conditions, self.practice = heading, conditions, save is None
        self._hand_in, self._stopped = hand_in, ""
        self.bench = Workbench(instance, handed(instance), conditions, draft)
        # Excel will not open two workbooks of one name, so the name is the item's own.
        workbook = folder / f"{heading.partition(' of ')[0]} ({instance.item_id[:4]}).xlsx"
        self.excel = ExcelWorking(workbook, instance.shown_question, handed(instance), draft)
        self.keeper = Timekeeper(clock, draft, self._gather, save or (lambda *_: None))
        self.keeper.setParent(self)
        self._shares: list[int] = []
        self._all_saved = _SAVED
        self._worked_in: QWidget = self.bench

    def build(self) -> Steps:
        instance, window = self._instance, self.window()
        reading, tools, answering = self._lay_out(instance.title)
        tools.addWidget(self.bench)
        yield None
        self.item = Reading(instance)
        yield None
        reading.addWidget(self.item)
        yield None
        self.answer = AnswerPanel(instance.form, handed(instance), self._draft, self.conditions.counting)
        yield None
        answering.addWidget(self.answer)
        yield None
        yield from self.bench.build()
        self.answer.form.changed.connect(lambda: self.keeper.answer_is(self.answer.form.answer()))
        self.bench.wider.clicked.connect(lambda: self.widen(TOOLS))
        self.answer.handed_in.connect(self._end)
        self.keeper.ticked.connect(self._show_clock)
        self.keeper.saved.connect(self._show_saved)
        self.resize(window.size())
        # Drawn once where nobody sees it, each part has its styles, fonts and text laid out.
        for part in (self.face, self.item, self.answer, self.bench):
            part.grab()
            yield None

    def _lay_out(self, title: str) -> list[QBoxLayout]:
        """Returns the three panels, to be filled."""
        self.face, self.saved = ClockFace(), label(_PRACTICE if self.practice else _SAVED, "muted")
        self.trouble = wrapped()
        elsewhere = button("Save elsewhere…", self.elsewhere_wanted.emit)
        way_out = row(self.trouble, elsewhere, margin=6)
        way_out.setStretch(0, 1)
        self._unsaved = frame(way_out, "notice")
        self.pause, self.more = button("Pause", self.toggle_pause), button("More ▾")
        self.to_excel = button("Open in Excel", self.open_in_excel, "link")
        self.wider = button("Wider", lambda: self.widen(QUESTION), "link")
        self.go_on = button("Continue", self._go_on, "primary")
        self.go_on.setAutoDefault(True)
        top = row(
            label(self.heading, "strong"), OneLine(title, "muted"), STRETCH, self.face, self.pause, self.more
        )
        top.setSpacing(12)
        top.setContentsMargins(14, 5, 12, 6)
        foot = row(OneLine(self.conditions.tools_in_words(), "muted"), STRETCH, self.saved, spacing=16)
        foot.setContentsMargins(14, 2, 14, 5)
        reading = column(row(label("Question", "title"), STRETCH, self.to_excel, self.wider, spacing=2))
        contents: list[QBoxLayout] = [reading, column(), column()]
        self._panels = QSplitter(childrenCollapsible=False, handleWidth=8)
        for share, content in zip(_SHARES, contents, strict=True):
            content.setContentsMargins(12, 10, 12, 10)
            self._panels.addWidget(frame(content))
            self._panels.setStretchFactor(self._panels.count() - 1, share)
        layout = preferences().value("sitting_panels")
        if not (isinstance(layout, QByteArray) and self._panels.restoreState(layout)):
            self._panels.setSizes([share * 100 for share in _SHARES])
        self._panels.splitterMoved.connect(self._keep_panels)
        self._headline, self._why = label(role="title"), label()
        cover = column(STRETCH, self._headline, self._why, self.go_on, STRETCH, spacing=12)
        for part in (self._headline, self._why, self.go_on):
            cover.setAlignment(part, Qt.AlignmentFlag.AlignHCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._panels)
        self._stack.addWidget(frame(cover))
        body = column(self._stack, self._unsaved)
        body.setStretch(0, 1)
        body.setContentsMargins(8, 8, 8, 2)
        self.setLayout(column(frame(top, "bar"), body, foot, spacing=0))
        self._unsaved.hide()
        self.pause.setVisible(self.conditions.pausing)
        self.to_excel.setVisible(Tool.EXCEL in self.conditions.tools)
        self.setFocusProxy(self.bench)
        for quiet in (self.pause, self.more, self.to_excel, self.wider, elsewhere):
            quiet.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return contents

    def toggle_pause(self) -> None:
        self.keeper.change(Clock.resume if self.keeper.clock.paused else Clock.pause)

    def widen(self, which: int) -> None:
        """On a laptop a ten-year triangle fits the question's panel, or the tools', only by itself."""
        if other := self._panels.widget(1 - which):
            question, tools, answer = sizes = self._panels.sizes()
            if away := next((p for p in map(self._panels.widget, (0, 1)) if p and p.isHidden()), None):
                away.show()
                self._panels.setSizes(self._shares)
            else:
                other.hide()
                self._shares, both = sizes, question + tools
                self._panels.setSizes([0, both, answer] if which else [both, 0, answer])
            self.wider.setText("Wider" if away else "Show the tools")
            self.bench.wider.setText("Wider" if away else "Show the question")

    def open_in_excel(self) -> None:
        if not self._stopped:
            path = self.excel.workbook()
            self.keeper.change(Clock.sent_to_excel)
            open_outside(path)

    def attach(self) -> None:
        start, kinds = str(self.excel.watched.parent), "Excel workbooks (*.xlsx)"
        if name := QFileDialog.getOpenFileName(self, "Attach your working", start, kinds)[0]:
            self.excel.attach(Path(name))
            self.keeper.change(Clock.sent_to_excel)

    def next_panel(self) -> None:
        """Tab moves within the spreadsheet, so the keyboard needs another way out of it."""
        offered: tuple[QWidget, ...] = (self.item, self.bench, self.answer, self.go_on)
        panels = [panel for panel in offered if panel.isVisible()]
        focus = QApplication.focusWidget()
        at = next((at for at, panel in enumerate(panels) if focus and panel.isAncestorOf(focus)), -1)
        panels[(at + 1) % len(panels)].setFocus()

    def saved_in(self, copy: Path) -> None:
        self._all_saved = f"{_SAVED}, now in {shortened(copy.name, 40)}"
        self.saved.setToolTip(tip(str(copy)))

    def save_all(self) -> bool:
        self.bench.catch_up()
        return self.keeper.save()

    def shut_down(self) -> None:
        self.keeper.stop()
        self.bench.shut_down()

    def _keep_panels(self) -> None:
        if self.item.isVisible() and self.bench.isVisible():
            preferences().setValue("sitting_panels", self._panels.saveState())

    def _gather(self) -> Draft:
        self.excel.look()
        self.answer.show_working(self.excel.in_words())
        files = {EXCEL_WORKING: self.excel.content} if self.excel.content else {}
        return self.bench.added_to(replace(self.answer.draft(), files=files, tools=self.excel.state()))

    def _end(self, ending: Ending) -> None:
        self.bench.finish_typing()
        self.keeper.answer_is(self.answer.form.answer())
        self._hand_in(ending, self.keeper.clock, self._gather())

    def _go_on(self) -> None:
        if self._stopped == "over":
            self._end(Ending.TIMED_OUT)
        else:
            self.keeper.change(Clock.resume)

    def _show_clock(self) -> None:
        clock = self.keeper.clock
        self.face.show_clock(clock)
        if clock.expired and not clock.hard_stop:
            self.answer.show_overtime()
        stopped = (
            "over" if clock.expired and clock.hard_stop else clock.events[-1].kind if clock.paused else ""
        )
        if stopped != self._stopped:
            self._stopped = stopped
            self._cover(stopped)
            if stopped == "over":
                self._end(Ending.TIMED_OUT)

    def _cover(self, stopped: str) -> None:
        if stopped:
            headline, why = _STOPPED[stopped]
            self._headline.setText(headline)
            self._why.setText(why)
            self._worked_in = self._panels.focusWidget() or self.bench
        self._stack.setCurrentIndex(bool(stopped))
        for part in (self._panels, self.pause):
            part.setEnabled(not stopped)
        (self.go_on if stopped else self._worked_in).setFocus()

    def _show_saved(self, trouble: str) -> None:
        if not self.practice:
            self.saved.setText(
                "✕ Not saved yet" if trouble else "Saving…" if self.bench.behind else self._all_saved
            )
            self.trouble.setText(f"{trouble} Your work is kept while this window is open.")
            self._unsaved.setVisible(bool(trouble))
