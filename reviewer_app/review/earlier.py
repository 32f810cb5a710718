"""An item set against its earlier version, on the desk and on the Panel screen."""

from collections.abc import Callable
from itertools import takewhile

from data_store.records.record import PersonId
from data_store.review.versions import Comparison
from task_packs.model.differences import Difference
from widgets.markup import card, paragraph, section, words
from widgets.theme import colour

_CONTEXT = 60


def earlier_flags_html(found: Comparison, name: Callable[[PersonId], str]) -> str:
    cards = (
        card(
            "muted",
            paragraph(words(f"⚑ {raised.flag.kind.label}", strong=True), gap=0),
            paragraph(
                words(f"{name(raised.record.author)} · {raised.status.capitalize()}", "muted", small=True),
                gap=1,
            ),
            paragraph(words(raised.flag.note)) * bool(raised.flag.note),
            paragraph(words(f"“{anchor.quote}”", "muted"))
            if (anchor := raised.flag.anchor) and anchor.quote
            else "",
            paragraph(words(fate, "warn")) * bool(fate),
        )
        for raised, fate in found.flags
    )
    return section("Flags on the earlier version", *cards)


def changes_html(found: Comparison, most: int) -> str:
    style = f"border-bottom: 1px solid {colour('line').name()}"
    rows = "".join(
        f"<tr><td colspan=2>{words(change.place, 'muted', small=True)}</td></tr>"
        f"<tr>{''.join(f'<td width=50% style={style!r}>{cell}</td>' for cell in _sides(change))}</tr>"
        for change in found.changes[:most]
    )
    top = "".join(
        f"<td>{words(heading, 'muted', strong=True, small=True)}</td>" for heading in ("Was", "Now")
    )
    table = f"<table width=100% cellspacing=0 cellpadding=2><tr>{top}</tr>{rows}</table>"
    more = len(found.changes) - most
    return section(
        "What changed",
        table if rows else paragraph(words("Only details of the key, such as its listed slips or checks.")),
        paragraph(words(f"and {more:,} more changes", "muted")) * (more > 0),
    )


def _shared_words(one: str, other: str) -> int:
    """How many characters the two begin with, in whole words."""
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return one[: len(list(alike))].rfind(" ") + 1


def _sides(change: Difference) -> list[str]:
    """In a long line, only the words that differ stand out, with a little of what is around them."""
    texts = change.before, change.after
    start = _shared_words(*texts)
    end = _shared_words(*(text[start:][::-1] for text in texts))
    sides = []
    for text, tone in zip(texts, ("bad", "good"), strict=True):
        head, middle, tail = text[:start], text[start : len(text) - end], text[len(text) - end :]
        head = "…" + head[-_CONTEXT:].partition(" ")[2] if len(head) > _CONTEXT else head
        tail = tail[:_CONTEXT].rpartition(" ")[0] + "…" if len(tail) > _CONTEXT else tail
        sides.append(
            words(head) + words(middle, tone, strong=True) + words(tail)
            if text
            else words("Nothing", "muted")
        )
    return sides
