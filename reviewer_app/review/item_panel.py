"""The item on the desk: its name, its question and its exhibits."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from data_store.review.dossier import Dossier
from reviewer_app.review.key_exhibits import (
    ANSWERS,
    FORM,
    WORKING,
    answers_exhibit,
    form_exhibit,
    working_exhibit,
)
from task_packs.model.exhibits import Exhibit
from task_packs.model.wording import counted, shortened
from widgets.chips import Chip, ChipBar
from widgets.exhibits.item_view import ItemView
from widgets.parts import STRETCH, OneLine, button, column, frame, label, row

_SHORT_QUESTION = 600

Offer = tuple[list[Exhibit], set[str], set[str]]
"""Every exhibit; then the ids of those that takers do not see, and of those that start closed."""


class ItemPanel(QFrame):
    wanted = Signal(str)
    """`excel`, `width`, `copy`, `namesakes`, `link` or `unlink`."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self.title, self.facts, self.view = OneLine(role="title"), ChipBar("Item", one_line=True), ItemView()
        self.facts.clicked.connect(lambda: self.wanted.emit("copy"))
        self._last: tuple[object, Offer] = (None, ([], set(), set()))
        self._kin = label(role="muted", wrap=True)
        self._links = {
            name: button(text, lambda name=name: self.wanted.emit(name), "link")  # type: ignore[misc]
            for name, text in (
                ("namesakes", "Show them"),
                ("link", "They are one item"),
                ("unlink", "Part them"),
            )
        }
        self.notice = frame(
            column(self._kin, row(*self._links.values(), STRETCH), spacing=0, margin=6), "notice"
        )
        excel = button("Excel", lambda: self.wanted.emit("excel"), "link")
        excel.setToolTip("Open every exhibit in Excel (X)")
        self.wider = button("Widen", lambda: self.wanted.emit("width"), "link")
        self.wider.setToolTip("Give the item the traces' room, or give it back (Z)")
        top = row(self.title, self.facts, STRETCH, self.wider, excel, spacing=4)
        self.setLayout(column(top, self.notice, self.view, margin=10))
        self.setFocusProxy(self.view)

    def show_item(self, dossier: Dossier, *, hidden: bool) -> None:
        instance = dossier.item.instance
        self.title.setText(instance.title or instance.task or "Item")
        about = f"{instance.benchmark}, {instance.task}, {instance.name}. Click to copy the id."
        # The title has first call on the line; the queue, too, shows the id.
        fact = instance.task if instance.title and instance.task else f"id {instance.name}"
        self.facts.show_chips([Chip("id", shortened(fact, 16), hint=about)])
        exhibits, private, on_request = self._offer(dossier, hidden=hidden)
        self.view.show_item(instance, exhibits, private=private, on_request=on_request)

    def prepare(self, dossier: Dossier, *, hidden: bool) -> None:
        self.view.prepare(dossier.item.instance, *self._offer(dossier, hidden=hidden))

    def show_kin(self, dossier: Dossier) -> None:
        others, linked = len(dossier.namesakes), dossier.linked
        self.notice.setVisible(bool(others or linked))
        said = [f"Attempts from {counted(linked, 'linked item')} are shown here too."] * bool(linked)
        said += [f"This id also belongs to {counted(others, 'item')} worded differently."] * bool(others)
        self._kin.setText(" ".join(said))
        for name, link in self._links.items():
            link.setVisible(bool(linked if name == "unlink" else others))

    def _offer(self, dossier: Dossier, *, hidden: bool) -> Offer:
        if (source := exhibited(dossier, hidden)) != self._last[0]:
            self._last = source, _offered(dossier, hidden=hidden)
        return self._last[1]


def exhibited(dossier: Dossier, hidden: bool) -> tuple[object, ...]:
    """What the panel is drawn from."""
    return hidden, dossier.item.id, dossier.item.key, dossier.heads, dossier.overrides


def _offered(dossier: Dossier, *, hidden: bool) -> Offer:
    instance, key = dossier.item.instance, dossier.item.key
    private = (
        [] if hidden else [*key.exhibits, *working_exhibit(instance.form, key), *answers_exhibit(dossier)]
    )
    looked_up = instance.environment.exhibit_ids if instance.environment else ()
    crowded = bool(instance.exhibits) or len(instance.shown_question) > _SHORT_QUESTION
    return (
        [*instance.exhibits, *form_exhibit(instance.form), *private],
        {exhibit.id for exhibit in private},
        {FORM, WORKING, *looked_up, *[ANSWERS] * crowded},
    )
