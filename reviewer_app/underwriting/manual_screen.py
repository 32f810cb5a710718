"""The manual and the carrier's tables, reviewed in their own right."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QSplitter, QWidget

from data_store.benchmark.items import Item, item_number, load_item
from data_store.benchmark.rule_use import items_reached, latest_item
from data_store.benchmark.subjects import Reach, rule_reach
from data_store.people import people
from data_store.review.decisions import raised_flags
from data_store.review.drafts import FlagDraft, draft_of, kept_drafts, withdraw_flag
from reviewer_app.flags.cards import flag_card
from reviewer_app.flags.editor import FlagEditor
from reviewer_app.underwriting.tables import linked_tables
from reviewer_app.window.context import Context
from task_packs.environments.carrier import Carrier
from task_packs.model.anchors import cells_anchor, text_anchor
from task_packs.model.exhibits import Prose
from task_packs.model.keys import Rule
from task_packs.model.places import Anchor
from task_packs.model.wording import counted
from task_packs.tasks.underwriting.book.citations import MANUAL, paragraphs, rules_at
from widgets.desk.tabs import Tabs
from widgets.exhibits.cards import ProseCard
from widgets.listing import Listing
from widgets.markup import Page, link, paragraph, section, words
from widgets.parts import button, column, empty_state, frame

_BENCHMARK = "fairmark-underwriting"
_TURN_MS = 5
_ADVICE = "Choose a rule, or select words in the manual or a row of a table. Then press F to flag it."


class ManualScreen(QWidget):
    """Holds the review of the newest underwriting pack's manual, once there is one."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._shown = context, list[str]()
        self.review: ManualReview | None = None
        self._page: QWidget = empty_state("Opening the manual…", "")
        self._column = column(self._page)
        self.setLayout(self._column)
        context.benchmark_changed.connect(self._load)
        context.records_changed.connect(self._load)

    def showEvent(self, event: QShowEvent) -> None:
        # Reading the carrier's tables and laying them out each take a turn, so the window is never held long.
        QTimer.singleShot(_TURN_MS, self, self._load)

    def _load(self) -> None:
        if not self.isVisible():
            return
        if not (number := latest_item(self._context.workspace, _BENCHMARK)):
            advice = "Generate or import the underwriting pack, or open the demo, to review its rules."
            self._turn_to(empty_state("No underwriting manual here", advice))
            return
        item = load_item(self._context.workspace, number)
        if (hashes := [exhibit.hash for exhibit in item.instance.exhibits]) != self._shown:
            self._shown = hashes
            QTimer.singleShot(_TURN_MS, self, lambda: self._open(item))
        elif self.review:
            self.review.refresh()

    def _open(self, item: Item) -> None:
        self.review = ManualReview(self._context, item)
        self.review.refresh()
        self._turn_to(self.review)
        self.setFocusProxy(self.review)
        if self.isVisible():
            self.setFocus()
        self._context.state_changed.emit()

    def _turn_to(self, page: QWidget) -> None:
        self._column.replaceWidget(self._page, page)
        self._page.deleteLater()
        self._page = page


class ManualReview(QWidget):
    def __init__(self, context: Context, item: Item) -> None:
        super().__init__()
        self._context, self._item, self._carrier = context, item, Carrier.of(item.instance)
        manual = item.instance.exhibit(MANUAL)
        assert isinstance(manual, Prose)
        self._manual, self._all = manual, list(paragraphs(manual.text).values())
        self._listed, self._refreshing = self._all, False
        self._anchor: Anchor | None = None
        self.words = QLineEdit(placeholderText="Find rules by their words", clearButtonEnabled=True)
        self.words.setAccessibleName("Find rules")
        self.rules = Listing("Rules", ("Items", "Flags", "Rule"))
        self.text, self.tables = ProseCard(), linked_tables(self._carrier)
        self.text.show_text(manual)
        self.text.title.hide()
        self.tabs = Tabs({"Manual": self.text, "Tables": self.tables})
        self.about, self.editor = Page("The chosen rule"), FlagEditor(context)
        self.flag_button = button("Flag this rule (F)", self.flag, "primary")
        split = QSplitter(childrenCollapsible=False, handleWidth=8)
        split.addWidget(frame(column(self.words, self.rules, margin=10)))
        split.addWidget(frame(column(self.tabs, margin=10)))
        split.addWidget(frame(column(self.about, self.editor, self.flag_button, margin=10)))
        split.setSizes([29_000, 45_000, 26_000])
        self.setLayout(column(split))
        self.setFocusProxy(self.rules)
        self.words.textChanged.connect(self.refresh)
        self.rules.chosen.connect(self._rule_chosen)
        self.text.selection_changed.connect(self._words_chosen)
        self.tables.view.selection_changed.connect(self._cells_chosen)
        self.tables.looked_up.connect(self._mark)
        self.about.followed.connect(self._follow)
        self.editor.closed.connect(self._editor_closed)

    def refresh(self) -> None:
        workspace, typed = self._context.workspace, self.words.text().casefold().split()
        chosen = [self._listed[at] for at in self.rules.selected()]
        texts = ((each, self._manual.text[slice(*each.span)].casefold()) for each in self._all)
        self._listed = [each for each, text in texts if all(word in text for word in typed)]
        subjects = [self._reach(each.rule).subject for each in self._listed]
        using, self._flags = items_reached(workspace, subjects), raised_flags(workspace)
        flagged = [raised.flag.subject for raised in self._flags]
        self._refreshing = True
        self.rules.show_rows(
            [
                (len(using[s]), flagged.count(s) or None, each.rule.label)
                for s, each in zip(subjects, self._listed, strict=True)
            ]
        )
        self.rules.select(*(self._listed.index(each) for each in chosen if each in self._listed))
        self._refreshing = False
        self._choose(self._anchor)

    def flag(self) -> None:
        """An unfinished flag on the same rule is taken up again."""
        workspace, reaches = self._context.workspace, [*map(self._reach, self._rules())]
        if not reaches:
            self._context.say(_ADVICE)
            return
        self._context.flush()
        drafts = kept_drafts(workspace, self._context.person.id)
        draft = next((draft for draft in drafts if draft.reach in reaches), None)
        if draft is None:
            # A flag is stored at an item, which has room for one unfinished flag.
            taken = {item_number(workspace, draft.item) for draft in drafts}
            using = items_reached(workspace, [reaches[0].subject])[reaches[0].subject]
            free = next((n for n in using if n not in taken), None) or latest_item(
                workspace, _BENCHMARK, taken
            )
            if free is None:
                self._context.say("Finish your unfinished flags first. The Flags screen lists them.")
                return
            item = load_item(workspace, free)
            draft = FlagDraft(
                item=item.id, key_revision=item.key.revision, reach=reaches[0], anchor=self._anchor
            )
        self._edit(draft)

    def _edit(self, draft: FlagDraft) -> None:
        self.editor.open(
            draft, [*map(self._reach, self._rules())], self._item.pack.sub_kinds if self._item.pack else ()
        )
        self.flag_button.hide()
        self.editor.enter()

    def _reach(self, rule: Rule) -> Reach:
        return rule_reach(_BENCHMARK, rule)

    def _rules(self) -> list[Rule]:
        anchor = self._anchor
        return rules_at(self._item.instance.exhibit(anchor.exhibit), anchor) if anchor else []

    def _rule_chosen(self) -> None:
        if not self._refreshing and (chosen := self.rules.selected()):
            anchor = text_anchor(self._manual, self._listed[chosen[0]].span)
            self.tabs.turn_to("Manual")
            self.text.reveal(anchor)
            self._choose(anchor)

    def _words_chosen(self) -> None:
        if anchor := self.text.selected_anchor():
            self._choose(anchor)

    def _cells_chosen(self) -> None:
        if cells := self.tables.view.selected_cells():
            row = [(cells[0][0], column.id) for column in self.tables.table.columns]
            self._choose(cells_anchor(self._carrier.database, self.tables.table, row))

    def _choose(self, anchor: Anchor | None) -> None:
        self._anchor, context = anchor, self._context
        reaches = [*map(self._reach, self._rules())]
        using = items_reached(context.workspace, [reach.subject for reach in reaches])
        names = {person.id: person.label for person in people(context.workspace).values()}
        parts: list[str] = []
        for reach in reaches:
            count = len(using[reach.subject])
            used = f"Used by {counted(count, 'item')}." if count else "No item here uses it."
            parts += [
                paragraph(words(reach.name, strong=True), gap=12 * bool(parts)),
                paragraph(words(used), link("Show them", f"items:{reach.subject}") * bool(count)),
                section(
                    "Flags",
                    *(
                        flag_card(raised, lambda author: names.get(author, "Someone else"), context.person.id)
                        for raised in self._flags
                        if raised.flag.subject == reach.subject
                    ),
                ),
            ]
        self.about.show_html("".join(parts) or paragraph(words(_ADVICE, "muted")))
        self.flag_button.setEnabled(bool(reaches))
        self._mark()

    def _mark(self) -> None:
        flagged = [(raised.flag.anchor, "warn") for raised in self._flags if raised.flag.anchor]
        self.text.show_marks(flagged + ([(self._anchor, "evidence")] if self._anchor else []))
        here = self._carrier.database.hash, self.tables.table.id
        self.tables.view.marks = {
            c: tone for a, tone in flagged if (a.target_hash, a.table) == here for c in a.cells
        }
        self.tables.view.viewport().update()

    def _follow(self, target: str) -> None:
        context, (kind, _, named) = self._context, target.partition(":")
        if kind == "items":
            name = next(rule.label for rule in self._rules() if self._reach(rule).subject == named)
            context.open_items(items_reached(context.workspace, [named])[named], name)
            return
        record = next(raised.record for raised in self._flags if raised.record.id == named)
        if kind == "edit":
            self._edit(draft_of(context.workspace, record))
        elif kind == "withdraw":
            with context.act("Withdraw flag") as made:
                withdraw_flag(made, record)
        elif number := item_number(context.workspace, record.body.item):
            context.open_place(number, record.body.anchor)

    def _editor_closed(self) -> None:
        self.flag_button.show()
        self.rules.setFocus()
