"""The queue of disagreements, with the opinions side by side and the adjudicator's decision under them."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from data_store.benchmark.attempts import attempt_heads
from data_store.benchmark.items import Item, item_number, load_item
from data_store.records.record import PersonId
from data_store.review.disagreements import Disagreement, Opinion, rule
from data_store.review.flags import Flag
from data_store.review.reviews import Judgement
from data_store.state import keep, recall
from reviewer_app.panel.reading import Disputed, names, read_disagreements
from reviewer_app.panel.tab import Tab, beside
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from task_packs.model.forms import show_answer
from task_packs.model.identity import ItemId
from task_packs.model.verdicts import Outcome
from widgets.markup import Page, card, link, paragraph, section, words
from widgets.parts import button, column, frame, label, row

_HEADINGS = ("Item", "Task", "Decision", "Opinions")
_TONES = {"sound": "good", "correct": "good", "flawed": "bad", "incorrect": "bad"}
_ABREAST = 3


class DisagreementsTab(Tab):
    def __init__(self, context: Context, reader: Reader) -> None:
        super().__init__(context, reader, "Disagreements", _HEADINGS)
        self._found: list[Disagreement] = []
        self._flags: dict[ItemId, list[tuple[PersonId, Flag]]] = {}
        self._names: dict[PersonId, str] = {}
        self._draft = ""
        self.listing.setSelectionMode(self.listing.SelectionMode.SingleSelection)
        self.page, self.reason = (
            Page("Opinions"),
            QLineEdit(placeholderText="Your reason, then your decision"),
        )
        self.reason.setAccessibleName("Reason")
        views = (Judgement.SOUND, Judgement.FLAWED, Outcome.CORRECT, Outcome.PARTIAL, Outcome.INCORRECT)
        self.buttons = {view: button(_word(view), partial(self._rule, view)) for view in views}
        detail = frame(column(self.page, row(self.reason, *self.buttons.values()), spacing=8), "")
        advice = "Items appear here when their reviewers judge them differently, or differ over a verdict."
        self.summary = label(role="muted")
        listed = frame(column(self.listing, self.summary, spacing=8), "")
        self.lay_out(column(beside(listed, detail, 38)), "No disagreements", advice)
        self.listing.opened.connect(self._open)
        self.page.followed.connect(self._open)
        self.reason.textEdited.connect(self._keep_reason)

    def refresh(self) -> None:
        self.reader.ask(read_disagreements, done=self._show)

    def _show(self, disputed: list[Disputed]) -> None:
        self._found = found = [each.disagreement for each in disputed]
        self._flags = {each.disagreement.item: each.flags for each in disputed}
        self._names = names(self.context.workspace)
        rows = [(name, task, _decision(each), _tally(each)) for each, name, task, _ in disputed]
        self.fill(
            [(each.item, each.attempt) for each in found],
            rows,
            [at for at, d in enumerate(found) if d.settled],
        )
        settled = sum(each.settled for each in found)
        self.summary.setText(f"{len(found) - settled:,} to settle · {settled:,} settled")

    def show_chosen(self) -> None:
        context, chosen = self.context, self._chosen_one()
        for view, each in self.buttons.items():
            each.setVisible(bool(chosen) and isinstance(view, Outcome) == bool(chosen and chosen.attempt))
        if not chosen:
            self.page.show_html("")
            return
        item = load_item(context.workspace, item_number(context.workspace, chosen.item) or 0)
        self.page.show_html(self._html(chosen, item))
        context.saw_key(item.instance)
        if (draft := f"ruling/{context.person.id}/{chosen.item}/{chosen.attempt}") != self._draft:
            if context.is_saving(draft):
                context.flush()
            self._draft = draft
            self.reason.setText(recall(context.workspace, draft, str) or "")

    def _chosen_one(self) -> Disagreement | None:
        return next((self._found[at] for at in self.listing.selected()), None)

    def _html(self, chosen: Disagreement, item: Item) -> str:
        instance, key = item.instance, item.key
        cards = [self._opinion(chosen, opinion) for opinion in chosen.opinions]
        cell = f"<td width={100 // min(len(cards) or 1, _ABREAST)}% valign=top>{{}}</td>"
        lines = (
            "".join(map(cell.format, cards[at : at + _ABREAST])) for at in range(0, len(cards), _ABREAST)
        )
        table = f"<table width=100% cellspacing=4>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
        rulings = (
            card(
                "accent",
                paragraph(words(f"{self._name(r.author)} decided: {r.body.decision}", strong=True), gap=0),
                paragraph(words(r.body.reason)),
                paragraph(words("Other opinions have come since.", "warn")) * (not chosen.settled),
            )
            for r in chosen.rulings
        )
        heads = attempt_heads(self.context.workspace, item.n) if chosen.attempt else ()
        answers = (
            paragraph(
                words(f"{h.taker.label}: {show_answer(instance.form, h.answer)}"),
                words(f"Scored {h.outcome.label.lower()}.", "muted"),
            )
            for h in heads
            if h.id == chosen.attempt
        )
        return "".join(
            (
                paragraph(
                    words(instance.title or instance.task, strong=True),
                    link("Go to the item", "item:"),
                    gap=0,
                ),
                table,
                *rulings,
                section("The answer in dispute", *answers),
                section("Key", paragraph(words(show_answer(instance.form, key.answer))) * bool(key.answer)),
                section(
                    "What was planted",
                    paragraph(words(key.planted.text or key.planted.label)) if key.planted else "",
                ),
                section("Question", paragraph(words(instance.shown_question.replace("**", ""), "muted"))),
            )
        )

    def _opinion(self, about: Disagreement, opinion: Opinion) -> str:
        own = (flag for author, flag in self._flags[about.item] if author == opinion.author)
        flags = (
            paragraph(
                words(f"⚑ {flag.kind.label}", strong=True),
                words(flag.anchor.label, "muted", small=True) if flag.anchor else "",
                gap=8,
            )
            + paragraph(words(flag.note), gap=1) * bool(flag.note)
            + paragraph(words("Proposed:", "muted"), words(flag.proposed), gap=1) * bool(flag.proposed)
            for flag in own
            if not about.attempt
        )
        return card(
            _TONES.get(opinion.view, "muted"),
            paragraph(
                words(_word(opinion.view), strong=True),
                words("blind", "muted", small=True) * opinion.blind,
                gap=0,
            ),
            paragraph(words(self._name(opinion.author), "muted", small=True), gap=1),
            paragraph(words(opinion.reason)) * bool(opinion.reason),
            *flags,
        )

    def _name(self, person: PersonId) -> str:
        return self._names.get(person, "Someone else")

    def _keep_reason(self, text: str) -> None:
        self.context.save_soon(self._draft, partial(keep, self.context.workspace, self._draft, text or None))

    def _rule(self, view: Judgement | Outcome) -> None:
        if not (chosen := self._chosen_one()):
            return
        with self.context.act("Settle disagreement", later=True) as made:
            rule(made, chosen, view, self.reason.text())
        self.reason.clear()
        self._keep_reason("")
        # Onward in the order on show: the rows above may not yet be shown as settled.
        order = self.listing.listed.order
        here = order.index(self.listing.selected()[0])
        if waiting := [at for at in order[here + 1 :] + order[:here] if not self._found[at].settled]:
            self.listing.select(waiting[0])
        self.context.refresh()
        self.reason.setFocus()

    def _open(self) -> None:
        if (chosen := self._chosen_one()) and (n := item_number(self.context.workspace, chosen.item)):
            self.context.open_place(n)


def _word(view: Judgement | Outcome) -> str:
    return view.label if isinstance(view, Outcome) else view.capitalize()


def _decision(each: Disagreement) -> str:
    return each.rulings[0].body.decision.capitalize() if each.settled else "To settle"


def _tally(each: Disagreement) -> str:
    views = [_word(opinion.view).lower() for opinion in each.opinions]
    return "Verdict: " * bool(each.attempt) + ", ".join(f"{views.count(v)} {v}" for v in sorted(set(views)))
