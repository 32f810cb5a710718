"""What a text column shows: passages, each a bounded piece of a stored text with an optional heading."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

import msgspec

from widgets.text.code import write_code
from widgets.text.markdown import write_markdown
from widgets.text.rendered import Rendered, Span, styled
from widgets.text.tabular import Grid, is_number, parts_of

Style = Literal["markdown", "code", "output", "small"]

PREVIEW_LINES = 4
_PREVIEW_CHARACTERS = 320
_PREVIEW_CELL = 80
_PIECE = 8000
_WHOLE_OUTPUT = 50_000


class Passage(msgspec.Struct, frozen=True, gc=False):
    ref: int
    """The owner's name for the stored text, such as a step's position. Its pieces share it."""
    text: str = ""
    start: int = 0
    """Where `text` begins in the stored text."""
    style: Style = "markdown"
    language: str = ""
    preview: bool = False
    """Only the first few lines are drawn."""
    heading: str = ""
    badge: tuple[str, str] | None = None
    """Its text and its tone."""
    aside: str = ""
    folded: bool | None = None
    """None where the heading does not fold."""
    link: str = ""
    """Under the text; it folds and unfolds, as the heading does."""
    bar: str = ""
    """The colour of the rule down its left side."""
    shaded: bool = False
    joined: bool = False
    """It continues the passage above, with no gap."""

    def but(self, **changes: object) -> "Passage":
        return msgspec.structs.replace(self, **changes)


class Mark(NamedTuple):
    ref: int
    span: Span | None
    """None for the whole text."""
    tone: str


def in_pieces(whole: Passage) -> Iterator[Passage]:
    """A long text as several passages, so that only those in view are ever laid out."""
    text = whole.text
    if len(text) <= (_WHOLE_OUTPUT if whole.style == "output" and "\n" not in text[:_PIECE] else _PIECE):
        yield whole
        return
    if whole.preview:
        yield whole.but(text=text[:_PIECE])
        return
    at, fenced = 0, False
    while at < len(text):
        end = min(at + _PIECE, len(text))
        if end < len(text):
            breaks = (text.rfind(mark, at + _PIECE // 2, end) for mark in ("\n\n", "\n", " "))
            end = next((found + 1 for found in breaks if found > 0), end)
        piece = whole.but(text=text[at:end], start=at, link=whole.link if end == len(text) else "")
        if at:
            piece = piece.but(heading="", badge=None, aside="", folded=None, joined=True)
        yield piece.but(style="code") if fenced else piece
        fenced ^= whole.style == "markdown" and bool(piece.text.count("```") % 2)
        at = end


def render(passage: Passage) -> Rendered:
    page, text = Rendered(), passage.text
    if not text:
        return page
    if passage.style == "output":
        _write_output(page, passage)
        return page
    if passage.preview:
        text = _opening(text)
    if passage.style == "markdown":
        write_markdown(page, text, passage.start)
    elif passage.style == "small":
        page.paragraph()
        page.write(text, passage.start, styled("small", "muted"))
    else:
        lines = text.rstrip().split("\n")
        starts = list(accumulate((len(line) + 1 for line in lines), initial=passage.start))
        page.paragraph(shaded=True)
        write_code(page, lines, starts, passage.language)
    return page


def is_long(text: str) -> bool:
    return len(text) > 2 * _PREVIEW_CHARACTERS or text.count("\n") > 2 * PREVIEW_LINES


def _opening(text: str) -> str:
    return "\n".join(text[:_PREVIEW_CHARACTERS].split("\n")[:PREVIEW_LINES])


def _write_output(page: Rendered, passage: Passage) -> None:
    text = passage.text
    if passage.preview and not text.lstrip().startswith(("[", "{")):
        text = "\n".join(text.split("\n", PREVIEW_LINES)[:PREVIEW_LINES])
    for part in parts_of(text):
        if isinstance(part, Grid):
            _write_grid(page, part, passage)
        else:
            page.paragraph(shaded=True)
            shown = _opening(part.text) if passage.preview else part.text
            page.write(shown, passage.start + (part.start or 0), styled("code"))


def _write_grid(page: Rendered, grid: Grid, passage: Passage) -> None:
    rows = grid.rows[:PREVIEW_LINES] if passage.preview else grid.rows
    columns = list(zip(*rows, strict=True))
    figures = [all(is_number(cell.text) for cell in cells[grid.headed :] if cell.text) for cells in columns]
    widths = [max(len(cell.text) for cell in cells) for cells in columns]
    heading, body = styled("small", "muted"), styled("figures")
    for number, _ in enumerate(page.table(widths, figures, len(rows))):
        row, column = divmod(number, len(columns))
        text, start, end = rows[row][column]
        if passage.preview and len(text) > _PREVIEW_CELL:
            text, end = text[:_PREVIEW_CELL] + "…", end or (start or 0) + len(text)
        look = heading if grid.headed and not row else body
        page.write(text, None if start is None else passage.start + start, look, end and passage.start + end)
