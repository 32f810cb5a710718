"""Highlights code."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from widgets.text.rendered import Rendered, styled

_TONES = {"Keyword": "accent", "String": "good", "Number": "warn", "Comment": "muted", "Builtin": "evidence"}
_LONGEST_LINE = 2000
_LEXERS = {
    **dict.fromkeys(("python", "py", "python3"), "python"),
    **dict.fromkeys(("sql", "sqlite"), "sql"),
    **dict.fromkeys(("bash", "sh", "shell"), "bash"),
    **dict.fromkeys(("javascript", "js"), "javascript"),
    **{name: name for name in ("json", "r", "yaml", "vbnet", "sas")},
}


def write_code(page: Rendered, lines: Sequence[str], starts: Sequence[int | None], language: str) -> None:
    """`starts` says where each line lies in the stored text."""
    looks = {tone: styled("code", tone) for tone in ("text", *_TONES.values())}
    row = column = 0
    for text, tone in _toned("\n".join(lines), language if max(map(len, lines)) < _LONGEST_LINE else ""):
        for number, piece in enumerate(text.split("\n")):
            if number:
                page.write("\n", None, looks[tone])
                row, column = row + 1, 0
            start = starts[row]
            page.write(piece, None if start is None else start + column, looks[tone])
            column += len(piece)


def _toned(code: str, language: str) -> Iterator[tuple[str, str]]:
    lexer = _lexer(_LEXERS.get(language.lower(), ""))
    at, last = 0, "text"
    # The text is sliced by the lexer's offsets, so what is drawn is what was stored whatever it does.
    for start, kind, _ in lexer.get_tokens_unprocessed(code + "\n") if lexer else ():
        tone = next((_TONES[name] for name in kind if name in _TONES), "text")
        if tone != last and start >= at:
            yield code[at:start], last
            at, last = start, tone
    yield code[at:], last


@cache
def _lexer(name: str) -> Any:
    if not name:
        return None
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(name)
