"""Starts the real process on a fresh copy of a workspace, kills it, and checks what is left."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil

from data_store.integrity import require_intact
from data_store.profile import save_profile
from data_store.workspace import Workspace
from tests.durability.kills.scenarios import SCENARIOS
from tests.made import REVIEWER


class Outcome(NamedTuple):
    killed: bool
    """False if the process had ended first."""
    mid_write: bool
    shown: int
    seconds: float
    helpers: int
    """Processes of its own that died with it."""


class Killer:
    def __init__(self, name, folder):
        self.name, self.scenario = name, SCENARIOS[name]
        self._pattern, self._run = folder / "pattern", folder / "run"
        self._pattern.mkdir(parents=True)
        with patch.dict(os.environ, FAIRMARK_HOME=str(self._pattern / "home")):
            save_profile(REVIEWER)
            with Workspace(self._pattern / "work.fairmark", create=True) as workspace:
                self.scenario.prepare(workspace)

    def kill(self, *, write=0, seconds=0.0):
        """That many seconds after its nth write begins; with no `write`, after it has loaded."""
        shutil.rmtree(self._run, ignore_errors=True)
        path = shutil.copytree(self._pattern, self._run) / "work.fairmark"
        journal = Path(f"{path}-journal")
        command = [
            sys.executable,
            "-um",
            "tests.durability.kills.victim",
            self.name,
            *self.scenario.words(path),
        ]
        with patch.dict(os.environ, FAIRMARK_HOME=str(self._run / "home"), QT_QPA_PLATFORM="offscreen"):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            with subprocess.Popen(command, cwd=Path(__file__).parents[3], **pipes) as victim:
                try:
                    assert victim.stdout.readline() == "ready\n", victim.stderr.read()
                    began = time.monotonic()
                    _await_write(victim, journal, write)
                    with suppress(subprocess.TimeoutExpired):
                        victim.wait(seconds)
                    ended, lasted = victim.poll(), time.monotonic() - began
                finally:
                    helpers = _end(victim)
                shown = [line for line in victim.stdout.readlines() if line.endswith("\n")]
                assert not ended, victim.stderr.read()
            outcome = Outcome(victim.returncode != 0, journal.exists(), len(shown), lasted, helpers)
            self.scenario.look(path)
            require_intact(path)
            self.scenario.check(path, shown)
        return outcome


def _await_write(victim, journal, write):
    """The journal is there for just as long as a write lasts."""
    seen, was, deadline = 0, False, time.monotonic() + 120
    while seen < write and victim.poll() is None and time.monotonic() < deadline:
        now = journal.exists()
        seen, was = seen + (now and not was), now
        time.sleep(0.0001)


def _end(victim):
    """Its own jobs go too, as they would in a power cut."""
    jobs = []
    if victim.poll() is None:
        (process := psutil.Process(victim.pid)).suspend()
        jobs = process.children(recursive=True)
        victim.kill()
        for job in jobs:
            with suppress(psutil.NoSuchProcess):
                job.kill()
    return len(jobs)
