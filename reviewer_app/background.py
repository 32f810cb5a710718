"""The far side of a background job. It imports no Qt, so that the process starts quickly."""

import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from reviewer_app.error_log import in_words
from reviewer_app.reading import resolved
from task_packs.model.errors import Cancelled, UserError

Work = Callable[..., object] | str
"""A top-level function that takes `progress`; or `module:function`, to keep it out of the window."""

_REPORT_SECONDS = 0.05


def serve(pipe: Connection, work: Work, arguments: tuple[object, ...]) -> None:
    reported = 0.0

    def progress(label: str, done: int, total: int, /) -> None:
        nonlocal reported
        # The pipe is readable once the window has asked for a stop, or has gone.
        if pipe.poll():
            raise Cancelled
        if time.monotonic() - reported > _REPORT_SECONDS:
            reported = time.monotonic()
            pipe.send(("progress", (label, done, total)))

    outcome: tuple[str, object]
    try:
        outcome = ("done", resolved(work)(*arguments, progress=progress))
    except Cancelled:
        outcome = ("cancelled", None)
    except (UserError, OSError) as error:
        outcome = ("refused", in_words(error))
    except Exception:
        outcome = ("broke", traceback.format_exc())
    with suppress(OSError):
        pipe.send(outcome)
