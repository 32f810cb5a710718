"""Failures that are the user's to act on. Anything else that is raised is a bug."""


class UserError(Exception):
    """Its message says, in plain words, what happened and what to do next."""


class Unreadable(UserError):
    """A file, or a place in it, could not be understood."""

    def __init__(self, file: str, place: str, cause: str) -> None:
        super().__init__(file, place, cause)
        self.file, self.place, self.cause = file, place, cause

    def __str__(self) -> str:
        return f"{self.file}, {self.place}: {self.cause}" if self.place else f"{self.file}: {self.cause}"


class Cancelled(Exception):
    """The user stopped a long job."""
