"""The local log of faults in Fairmark itself, and the words in which any failure is told."""

import errno
import re
import traceback
from contextlib import suppress
from pathlib import Path

from data_store.home import home
from data_store.records.record import now
from reviewer_app import VERSION
from task_packs.model.errors import UserError

_MOST_BYTES = 1_000_000
_PYSIDE_NOTE = r"^(Error calling Python override of \S+ )+"
_ADVICE = {
    errno.ENOSPC: "The disk is full. Free some space and try again.",
    errno.EROFS: "That drive is read-only.",
    errno.EACCES: "You do not have permission, or the file is open in another program.",
}


def log_path() -> Path:
    return home() / "errors.log"


def in_words(error: BaseException) -> str | None:
    """None for a fault in Fairmark, as opposed to something that the user can put right."""
    if isinstance(error, OSError) and error.strerror:
        cause = _ADVICE.get(error.errno or 0, f"{error.strerror}.")
        return f"{error.filename}: {cause}" if error.filename else cause
    return re.sub(_PYSIDE_NOTE, "", str(error)) if isinstance(error, UserError | OSError) else None


def logged(error: BaseException) -> str:
    """Writes the fault down, and returns what to tell the user."""
    import platform

    log, said = log_path(), "Something went wrong in Fairmark. Your saved work is safe."
    setting = f"Fairmark {VERSION}, Python {platform.python_version()}, {platform.platform()}"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _MOST_BYTES:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{now()}  {setting}\n{''.join(traceback.format_exception(error))}\n")
        return f"{said} The details are in {log}."
    return f"{said} The details could not be written to {log}."
