"""Items that a new version has changed: what changed, and what became of their flags."""

from data_store.benchmark.items import load_instance
from data_store.panel.members import members
from data_store.records.record import PersonId
from data_store.review.versions import Revised, compare
from reviewer_app.panel.reading import names, read_versions
from reviewer_app.panel.tab import Tab, beside, write_packets
from reviewer_app.review.earlier import changes_html, earlier_flags_html
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from task_packs.model.wording import counted
from widgets.markup import Page, link, paragraph, words
from widgets.parts import STRETCH, button, column, label, row

_HEADINGS = ("Item", "Task", "Flags", "Second look")
_SHOWN_CHANGES = 500


class VersionsTab(Tab):
    def __init__(self, context: Context, reader: Reader) -> None:
        super().__init__(context, reader, "Versions", _HEADINGS)
        self._found: list[Revised] = []
        self._names: dict[PersonId, str] = {}
        self.listing.setSelectionMode(self.listing.SelectionMode.SingleSelection)
        self.page, self.summary = Page("What changed"), label(role="muted")
        self.ask = button("Ask for second looks…", lambda: write_packets(context, "ask_second_looks"))
        self.look = button("Look at them myself", self._look)
        content = column(
            beside(self.listing, self.page, 38), row(self.ask, self.look, STRETCH, self.summary), spacing=8
        )
        content.setStretch(0, 1)
        advice = (
            "Import a new version of a pack to see what changed. Reviews and flags stay with the old one."
        )
        self.lay_out(content, "No item has changed", advice)
        self.listing.opened.connect(lambda at: context.open_place(self._found[at].n))
        self.page.followed.connect(lambda target: context.open_place(int(target.partition(":")[2])))

    def refresh(self) -> None:
        self.reader.ask(read_versions, done=self._show)

    def _show(self, found: list[Revised]) -> None:
        workspace = self.context.workspace
        self._found, self._names = found, names(workspace)
        rows = [(item.name, item.task, len(item.flags), self._second_look(item)) for item in found]
        self.fill(
            [item.id for item in found], rows, [at for at, item in enumerate(found) if not item.to_look]
        )
        wanted = [item for item in found if item.to_look]
        panel = {who for who, member in members(workspace).items() if not member.left}
        self.ask.setEnabled(any(item.to_look & panel for item in wanted))
        self.look.setEnabled(bool(wanted))
        self.summary.setText(f"{counted(len(found), 'item')} changed · {len(wanted):,} for a second look")

    def show_chosen(self) -> None:
        context, html = self.context, ""
        for item in (self._found[at] for at in self.listing.selected()):
            found = compare(context.workspace, item)
            links = (
                link("This version", f"item:{item.n}"),
                link("The earlier one", f"item:{found.earlier}") * (found.earlier != item.n),
            )
            html = paragraph(
                words(f"{item.task} {item.name}", strong=True), " · ".join(filter(None, links)), gap=0
            )
            html += earlier_flags_html(found, lambda who: self._names.get(who, "Someone else"))
            html += changes_html(found, _SHOWN_CHANGES)
            context.saw_key(load_instance(context.workspace, item.n))
        self.page.show_html(html)

    def _second_look(self, item: Revised) -> str:
        waiting = "; ".join(sorted(self._names.get(who, "Someone else") for who in item.to_look))
        return f"Wanted from {waiting}" if waiting else "Taken" if item.flags else "Not needed"

    def _look(self) -> None:
        self.context.open_items([item.n for item in self._found if item.to_look], "Second look")
