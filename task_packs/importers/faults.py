"""How a reader refuses."""

from types import TracebackType

from task_packs.files import limits
from task_packs.model.errors import Unreadable

TOO_DEEP = limits.too_many("it is nested", limits.NESTING, "levels deep")


class NotRecognised(Unreadable):
    """The file is in no format that Fairmark knows. In a folder it is listed as skipped."""


class Malformed(Exception):
    """A cause, raised where the file and the place are not known."""


class Place:
    """A context that gives any `Malformed` its file and place."""

    def __init__(self, file: str, place: str) -> None:
        self.file, self.place = file, place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if isinstance(error, Malformed | RecursionError):
            cause = str(error) if isinstance(error, Malformed) else TOO_DEEP
            raise Unreadable(self.file, self.place, cause) from error
