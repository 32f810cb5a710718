"""Who the user is. It follows them between workspaces."""

import msgspec

from data_store.home import home
from data_store.people import Person
from data_store.records.record import PersonId, thread_of
from task_packs.files.whole import written_whole
from task_packs.model.errors import Unreadable


def load_profile() -> Person | None:
    """None before the first launch."""
    path = home() / "profile.json"
    if not path.exists():
        return None
    try:
        return msgspec.json.decode(path.read_bytes(), type=Person)
    except msgspec.DecodeError as error:
        raise Unreadable(str(path), "", f"it is damaged ({error}); remove it to start afresh") from error


def acting_person() -> Person:
    """The user; on a computer where the window has never been opened, a maintainer with no name."""
    return load_profile() or Person(PersonId(thread_of("maintainer")), "Maintainer")


def save_profile(person: Person) -> None:
    with written_whole(home() / "profile.json") as staged:
        staged.write_bytes(msgspec.json.encode(person))
