"""Flags as a web page, or as Markdown for an issue tracker."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

import resources
from reviewer_app import VERSION
from reviewer_app.exports.reports import FlagReport, facts, passages
from task_packs.model.wording import counted

_PLAIN = re.compile(r"[^\W_](?:[^\W_]|[ ,.;'’“”%?()/-])*")
"""Text that no Markdown reader takes for anything else."""


def as_html(reports: Sequence[FlagReport]) -> bytes:
    template = (Path(resources.__file__).parent / "templates" / "flags.html").read_text(encoding="utf-8")
    page = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(template)
    flags = [(facts(report), passages(report)) for report in reports]
    kinds = Counter(report.kind.label for report in reports).most_common()
    return page.render(title=_title(reports), flags=flags, kinds=kinds, version=VERSION).encode()


def as_markdown(reports: Sequence[FlagReport]) -> bytes:
    blocks = (block for report in reports for block in _markdown(report))
    return ("\n\n".join((f"# {_title(reports)}", *blocks)) + "\n").encode()


def _title(reports: Sequence[FlagReport]) -> str:
    return f"{counted(len(reports), 'flag')} on {counted(len({r.item.hash for r in reports}), 'item')}"


def _markdown(report: FlagReport) -> Iterator[str]:
    yield f"## {report.kind.label}: {_inline(f'{report.item.task} {report.item.id}')}"
    texts = {name: text for name, text in passages(report).items() if text}
    question = texts.pop("Question", "")
    for name, text in texts.items():
        yield f"**{name}**\n\n{_block(text)}"
    yield "\n".join(f"- {name}: {_inline(fact)}" for name, fact in facts(report).items() if fact)
    yield f"<details><summary>Question</summary>\n\n{_block(question)}\n\n</details>"


def _is_plain(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text)) and not re.match(r"\d+[.)]( |$)", text) and "www." not in text


def _ticks(text: str, least: int) -> str:
    return "`" * max(least, 1 + max(map(len, re.findall("`+", text)), default=0))


def _inline(text: str) -> str:
    line = " ".join(text.split())
    return line if _is_plain(line) else f"{_ticks(line, 1)} {line} {_ticks(line, 1)}"


def _block(text: str) -> str:
    """Only code is safe from a tracker's mentions, references, links and mathematics."""
    return f"> {text}" if _is_plain(text) else f"{_ticks(text, 3)}text\n{text}\n{_ticks(text, 3)}"
