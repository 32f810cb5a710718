"""Spoils a workspace at random, uses it every way, and gathers what was not told as damage."""

import io
import shutil
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from data_store.benchmark import items
from data_store.profile import save_profile
from reviewer_app.cli.app import run_command
from reviewer_app.error_log import log_path
from reviewer_app.importing.paths import import_paths
from reviewer_app.upkeep import upkeep
from reviewer_app.window import messages as dialogs
from reviewer_app.window.context import Context
from reviewer_app.window.start import Application
from tests.driving import messages
from tests.durability.helpers import FIXTURES
from tests.reviewer_app.panel.world import MAINTAINER

GENERAL = "Something went wrong"
_PAGE = 4096


def pattern(folder):
    """The bytes of a workspace with some of everything in it."""
    path = shutil.copyfile(FIXTURES / "workspace.fairmark", folder / "pattern.fairmark")
    import_paths(path, sorted(FIXTURES.glob("* returned.fmpacket")))
    upkeep(path)
    save_profile(MAINTAINER)
    return path.read_bytes()


def spoilt(whole, seed):
    """Mostly a single bit or byte that is in use, which is the hardest kind to notice."""
    chance, data = Random(seed), bytearray(whole)
    while not data[at := chance.randrange(len(data))]:
        pass
    page, other = (chance.randrange(len(data) // _PAGE) * _PAGE for _ in range(2))
    match chance.choices(("bit", "byte", "run", "sector", "page", "end"), (10, 4, 2, 1, 1, 0.2))[0]:
        case "bit":
            data[at] ^= 1 << chance.randrange(8)
        case "byte":
            data[at] = chance.randrange(256)
        case "run":
            data[at : at + 16] = chance.randbytes(len(data[at : at + 16]))
        case "sector":
            data[at - at % 512 : at - at % 512 + 512] = bytes(512)
        case "page":
            data[page : page + _PAGE] = whole[other : other + _PAGE]
        case "end":
            del data[at:]
    return bytes(data)


def through_commands(path):
    said = io.StringIO()
    for name, *words in (
        ("status", "--json"),
        ("search", "quokka"),
        ("queue",),
        ("export", path.with_name("flags.jsonl")),
        ("report", "--json"),
        ("assign", "review", path.with_name("out"), "--person", "Another", "--count", "1"),
        ("import", FIXTURES / "review returned.fmpacket"),
    ):
        with redirect_stdout(io.StringIO()), redirect_stderr(said), suppress(SystemExit):
            run_command([name, str(path), *map(str, words)])
    return said.getvalue().splitlines()


def through_the_window(path):
    application = Application()
    with ExitStack() as stack:
        stack.enter_context(patch.object(sys, "excepthook", application.report))
        stack.enter_context(patch.object(Context, "start_upkeep", lambda _: None))
        stack.enter_context(patch("reviewer_app.window.start.apply_look", lambda: None))
        stack.enter_context(patch.dict(dialogs._last_seen, clear=True))
        application.start(path)
        context, said = application.window.context, []
        steps = [(context.open_place, n) for n in (1, 2, 3) if context.workspace.path == path]
        steps += [(context.search_wanted.emit, "quokka")]
        steps += [(context.show_screen, screen) for screen in ("Flags", "Sittings", "Panel")]
        for step, *arguments in (*steps, (application.window.close,)):
            try:
                step(*arguments)
            except Exception:
                application.report(*sys.exc_info())
            QApplication.processEvents()
            said += messages()
        application.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return said


def told(whole, seed, folder, through):
    """All that the user is told. Any fault's traceback follows the general message."""
    (path := folder / f"{seed} {through.__name__}.fairmark").write_bytes(spoilt(whole, seed))
    items._recent.clear()
    log_path().unlink(missing_ok=True)
    said = "\n".join(through(path))
    path.unlink()
    return f"{said}\n{log_path().read_text(encoding='utf-8')}" if GENERAL in said else said
