"""How long jobs report. The callback raises `Cancelled` when the user stops the job."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, label: str, done: int, total: int, /) -> None:
        """`total` is 0 where it is not known."""


def quiet(label: str, done: int, total: int, /) -> None:
    """Progress that nobody is watching."""
