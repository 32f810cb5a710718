"""A sitter's way to what a model reaches through tools. It works out nothing, and logs every look-up."""

import time
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from reviewer_app.underwriting.tables import ONWARD, linked_tables
from task_packs.environments import junior
from task_packs.environments.carrier import ASK, MAX_QUESTIONS, Carrier, text_table
from task_packs.environments.toolbox import Result, result_step
from task_packs.environments.words import Index
from task_packs.model.attempts import Step
from task_packs.model.exhibits import format_cell
from task_packs.model.instances import Instance
from task_packs.model.wording import counted
from widgets.desk.classes import ClassSearch
from widgets.desk.junior import JuniorPanel
from widgets.desk.manual import ManualReader
from widgets.desk.tabs import Tabs
from widgets.markup import Page, paragraph, words
from widgets.parts import column, frame, label
from widgets.theme import metrics

_CLASSES_SHOWN, _PARAGRAPHS_SHOWN, _ROWS_LOGGED = 12, 10, 8
_GLANCE = 1.0
"""Seconds. A result that was on show for less was only passed on the way to another."""
_NEWS = {"appetite": 3, "appetite_2019": 3, "sba_size_standards": 2}
"""The column that a look-up is for, where that is not the second."""


class Desk(QWidget):
    def __init__(self, instance: Instance, steps: Sequence[Step] = ()) -> None:
        """`steps` are those of an earlier spell at the same item."""
        super().__init__()
        self.steps, self._carrier = tuple(steps), Carrier.of(instance)
        carrier, self._logged_at = self._carrier, 0.0
        carrier.questions = len(self._exchanges())
        self._index = Index([" ".join(map(str, (*row, row[1]))) for row in carrier.table("naics").rows])
        self.junior, self.tables = JuniorPanel(_topic_list()), linked_tables(carrier)
        self.classes = ClassSearch({table: carrier.table(table).title for _, table in ONWARD["naics"]})
        self.manual = ManualReader([section.heading for section in carrier.manual.sections])
        pages = {"Junior": self.junior, "Classes": self.classes, "Tables": self.tables, "Manual": self.manual}
        self.tabs, self.facts = Tabs(pages), Page("Fact sheet")
        self._sheet = frame(column(label("FACT SHEET", "caption"), self.facts, spacing=2, margin=6), "panel")
        self._split = split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        split.addWidget(self.tabs)
        split.addWidget(self._sheet)
        split.setStretchFactor(0, 1)
        self.setLayout(column(split))
        self.setFocusProxy(self.tabs)
        self.junior.asked.connect(self._ask)
        self.classes.searched.connect(self._search_classes)
        self.classes.followed.connect(self._follow)
        self.tables.looked_up.connect(self._looked_up)
        self.manual.opened.connect(self._read)
        self.manual.searched.connect(self._search_manual)
        self.tabs.shown.connect(self._turned_to)
        self.classes.show_classes(())
        self._show_talk()

    def _ask(self, question: str) -> None:
        self._log(ASK, question, self._carrier.ask(question))
        self._show_talk()

    def _exchanges(self) -> list[tuple[str, str]]:
        replies = (step for step in self.steps if step.kind == "result" and step.tool == ASK)
        return [(self.steps[reply.call].text, reply.text) for reply in replies if reply.call is not None]

    def _show_talk(self) -> None:
        exchanges, left = self._exchanges(), MAX_QUESTIONS - self._carrier.questions
        allowance = f"{counted(left, 'question')} left. Each may ask for up to {junior.MAX_TOPICS} facts."
        self.junior.show_talk(
            exchanges, allowance if left else "You have used all your questions.", may_ask=left > 0
        )
        replies = (junior.reply(self._carrier.file, question).facts for question, _ in exchanges)
        facts = {junior.topics()[topic].label: said for reply in replies for topic, said in reply.items()}
        self.facts.show_html(
            "".join(paragraph(words(f"{n}.", strong=True), words(s)) for n, s in facts.items())
        )
        self._sheet.setVisible(bool(facts))
        # A line to spare, and never over a third of the desk: the manual and the tables need the room.
        wanted = min((len(facts) + 2) * metrics().height() + 24, self.height() // 3)
        self._split.setSizes([self.height() - wanted, wanted])

    def _search_classes(self, typed: str) -> None:
        rows = [self._carrier.table("naics").rows[at] for at in self._index.search(typed)[:_CLASSES_SHOWN]]
        self.classes.show_classes(rows)
        outcome = counted(len(rows), "class", "classes") if rows else "nothing found"
        title = f"Searched classes for “{typed.strip()}”: {outcome}"
        found = text_table(("Code", "Title"), (row[:2] for row in rows))
        self._log_typing(
            "search_classes", typed.strip(), Result(found if rows else "No rows.", title, empty=not rows)
        )

    def _follow(self, table: str, code: str) -> None:
        self.tabs.show_page("Tables")
        self.tables.look_up(table, code)

    def _looked_up(self) -> None:
        table, order, terms = self.tables.table, self.tables.view.rows.order, ", ".join(self.tables.terms)
        rows = [list(map(format_cell, table.rows[at], table.columns)) for at in order[:_ROWS_LOGGED]]
        outcome = counted(len(order), "row") if rows else "nothing found"
        if len(rows) == 1:
            outcome = rows[0][_NEWS.get(table.id, 1)]
        found = text_table([column.title for column in table.columns], rows) if rows else "No rows."
        title = f"Looked up {table.title.lower()}: {terms}: {outcome}"
        self._log_typing(table.id, terms, Result(found, title, empty=not rows))

    def _turned_to(self, page: str) -> None:
        if page == "Manual" and not self.manual.text.passages:
            self._read(0)

    def _read(self, place: int) -> None:
        section = self._carrier.manual.sections[place]
        self.manual.show_section(place, section.text)
        self._log("read_guideline", section.id, self._carrier.read_guideline(section.id))

    def _search_manual(self, typed: str) -> None:
        manual = self._carrier.manual
        hits = manual.search(typed)[:_PARAGRAPHS_SHOWN]
        self.manual.show_hits([(manual.sections.index(section), text) for section, text in hits])
        self._log_typing("search_guidelines", typed.strip(), self._carrier.search_guidelines(typed.strip()))

    def _log_typing(self, tool: str, text: str, result: Result) -> None:
        """One step for a look-up, however many keys it took to type, narrow or rub out."""
        last = self.steps[-2].text if self.steps and self.steps[-1].tool == tool else None
        if not text or (last is not None and last.startswith(text)):
            return
        if last is not None and (text.startswith(last) or time.monotonic() - self._logged_at < _GLANCE):
            self.steps = self.steps[:-2]
        self._log(tool, text, result)

    def _log(self, tool: str, text: str, result: Result) -> None:
        self.steps += (Step("call", text, result.title, tool), result_step(tool, result, len(self.steps)))
        self._logged_at = time.monotonic()


def _topic_list() -> dict[str, dict[str, str]]:
    """The same for every item, so it hints at nothing."""
    groups: dict[str, dict[str, str]] = {}
    for topic in sorted(junior.topics().values(), key=lambda topic: (topic.group, topic.label)):
        if topic.group:
            groups.setdefault(topic.group, {})[topic.label] = topic.question
    return groups
