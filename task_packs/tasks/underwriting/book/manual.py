"""The manual, with the rule set's figures filled in."""

from functools import cache
from itertools import groupby
from string import Formatter
from typing import Any

from task_packs.model.exhibits import Prose
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.cards import FOLDER, resource, states
from task_packs.tasks.underwriting.book.citations import MANUAL


def listed(words: list[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


class _Figures(Formatter):
    """`:$` prints dollars, `:year` a year, and `:or` a list of alternatives."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, tuple):
            alike = [[*codes] for _, codes in groupby(value, lambda code: resource("groups").get(code, code))]
            return listed([*map(_spelt_out, alike)], format_spec or "and")
        if isinstance(value, int) and format_spec != "year":
            return f"{format_spec}{value:,}"
        return str(value)


def _spelt_out(alike: list[str]) -> str:
    code = alike[0]
    if code in states():
        return states()[code].name
    group = resource("groups").get(code)
    return (
        f"{' to '.join(dict.fromkeys((code, alike[-1])))} ({group})" if group else rules.LINES.get(code, code)
    )


@cache
def manual() -> Prose:
    return Prose(MANUAL, "Manual", _Figures().format((FOLDER / "manual.md").read_text("utf-8"), r=rules))
