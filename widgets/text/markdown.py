"""Draws Markdown. HTML, links, images, entities and escapes are left as they were written."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token
from PySide6.QtGui import QTextCharFormat

from widgets.text.code import write_code
from widgets.text.rendered import Rendered, styled
from widgets.text.tabular import is_number
from widgets.theme import colour, metrics

_NOT_A_WORD = re.compile(r"[\W_]+")
_DEEPEST = 6


@cache
def _parser() -> MarkdownIt:
    rules = [
        "table",
        "code",
        "fence",
        "blockquote",
        "hr",
        "list",
        "heading",
        "newline",
        "backticks",
        "emphasis",
    ]
    return MarkdownIt("zero").enable(rules)


def write_markdown(page: Rendered, text: str, start: int) -> None:
    tokens = _parser().parse(text)
    kept = "".join(token.content + token.info for token in tokens)
    # The parser drops a table's surplus cells and very deep nesting; a reviewer must see every word.
    if len(_NOT_A_WORD.sub("", kept)) != len(_NOT_A_WORD.sub("", text)):
        page.paragraph()
        page.write(text, start, styled())
    else:
        _Writer(page, text, start).blocks(iter(tokens))


class _Writer:
    def __init__(self, page: Rendered, text: str, start: int) -> None:
        self._page, self._text, self._start, self._at = page, text.replace("\0", "\ufffd"), start, 0
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
        self._line_starts = [0, *accumulate(map(len, lines))]

    def blocks(self, tokens: Iterator[Token]) -> None:
        page, step = self._page, metrics().horizontalAdvance("00. ")
        depth, marker, kind = 0, "", "body"
        for token in tokens:
            indent = min(depth, _DEEPEST) * step
            if token.map and token.nesting == 1:
                self._at = max(self._at, self._line_starts[token.map[0]])
            match token.type:
                case "list_item_open" | "blockquote_open":
                    depth += 1
                    marker = (
                        f"{token.info}{token.markup}" if token.info else "│" if token.markup == ">" else "•"
                    )
                    self._find(token.info + token.markup)
                case "list_item_close" | "blockquote_close":
                    if marker:
                        self._begin(indent, step, marker, 2)
                    depth, marker = depth - 1, ""
                case "heading_open" | "paragraph_open":
                    kind = "strong" if token.type == "heading_open" else "body"
                    self._begin(indent, step, marker, 10 if kind == "strong" else 2 if token.hidden else 6)
                    marker = ""
                case "inline":
                    self._inline(token, kind)
                case "fence" | "code_block":
                    self._code(token, indent)
                case "hr":
                    page.paragraph(indent=indent)
                    page.write("―――", None, styled(tone="faint"))
                case "table_open":
                    self._table(list(takewhile(lambda inner: inner.type != "table_close", tokens)))

    def _begin(self, indent: int, step: int, marker: str, above: int) -> None:
        self._page.paragraph(above=above, indent=indent, hanging=step if marker else 0)
        if marker:
            self._page.write(f"{marker}\t", None, styled(tone="muted"))

    def _inline(self, token: Token, kind: str, tone: str = "text") -> None:
        open_marks: list[str] = []
        for child in token.children or ():
            bold, italic = "strong" in open_marks, "em" in open_marks
            look = styled("strong" if bold else kind, tone, italic=italic)
            if child.nesting == 1:
                at = self._find(child.markup)
                before = self._text[at - 1 : at] if at else ""
                # In `a*b*c` and `__init__` the marks are arithmetic or a name, not emphasis.
                literal = "_" in child.markup or before.isalnum() or before in (")", "]", "%")
                open_marks.append("" if literal else child.tag)
                if literal:
                    self._page.write(child.markup, self._stored(at), look)
            elif child.nesting == -1:
                at = self._find(child.markup)
                if not open_marks.pop():
                    self._page.write(child.markup, self._stored(at), look)
            elif child.type in ("softbreak", "hardbreak"):
                self._page.write("\n", None, look)
            else:
                if child.type == "code_inline":
                    look = QTextCharFormat(styled("code", tone))
                    look.setBackground(colour("inset"))
                self._page.write(child.content, self._stored(self._find(child.content)), look)

    def _code(self, token: Token, indent: int) -> None:
        first = (token.map[0] if token.map else 0) + (token.type == "fence")
        self._at = max(self._at, self._line_starts[min(first, len(self._line_starts) - 1)])
        lines = token.content.removesuffix("\n").split("\n")
        starts = [self._stored(self._find(line)) for line in lines]
        self._page.paragraph(indent=indent, shaded=True)
        write_code(self._page, lines, starts, token.info.strip())

    def _table(self, tokens: list[Token]) -> None:
        cells = [token for token in tokens if token.type == "inline"]
        count = sum(token.type == "th_open" for token in tokens)
        columns = [[cell.content.strip("*") for cell in cells[at::count]] for at in range(count)]
        figures = [all(is_number(text) for text in texts[1:] if text) for texts in columns]
        places = self._page.table([max(map(len, texts)) for texts in columns], figures, len(columns[0]))
        for number, _ in enumerate(places):
            heading = number < count
            self._inline(cells[number], "small" if heading else "figures", "muted" if heading else "text")

    def _find(self, piece: str) -> int | None:
        """The parser keeps no offsets inside a line, but every piece is in the text, in order."""
        at = self._text.find(piece, self._at, self._at + len(piece) + 2000)
        if at < 0:
            return None
        self._at = at + len(piece)
        return at

    def _stored(self, at: int | None) -> int | None:
        return None if at is None else self._start + at
