"""A cell that is written in words and ordered as a figure. Free of Qt."""

from typing import Self


class Figured(str):
    """Such as "2 min 5 s" or "87%", which as text would sort after "10 min 0 s" and "100%"."""

    value: float

    @classmethod
    def of(cls, text: str, value: float) -> Self:
        made = cls(text)
        made.value = value
        return made
