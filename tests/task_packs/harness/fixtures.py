"""A small item, a scripted endpoint and a keyring in memory, for every test that runs a model."""

import atexit
import os
from contextlib import closing
from functools import cache

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.errors import PasswordDeleteError

from task_packs.harness.python.sandbox import CannotConfine, Sandbox, Session
from task_packs.harness.run import Run
from task_packs.harness.settings import Harness, Model, Terms
from task_packs.model.exhibits import Prose, Triangle
from task_packs.model.forms import Choice, Figure, Option, Tolerance, When
from task_packs.model.instances import Instance
from tests.task_packs.harness.endpoint import serving

FORM = (
    Choice(
        id="verdict", label="Verdict", options=(Option("correct", "Correct"), Option("incorrect", "Wrong"))
    ),
    Figure(
        id="total",
        label="Total",
        unit="$000",
        tolerance=Tolerance(0.005),
        when=When("verdict", ("incorrect",)),
    ),
)
ANSWER = {"verdict": "incorrect", "total": 315}


def item(name="q1"):
    paid = Triangle("paid", "Paid", ("2023", "2024"), (12, 24), ((100, 150), (110,)), note="$000")
    exhibits = (Prose("memo", "Memo", "The analyst gives 260."), paid)
    question = f"Is the total ultimate of book {name} right?"
    return Instance(benchmark="trial", id=name, task="T", question=question, exhibits=exhibits, form=FORM)


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.held = {}

    def get_password(self, service, username):
        return self.held.get((service, username))

    def set_password(self, service, username, password):
        self.held[service, username] = password

    def delete_password(self, service, username):
        if not self.held.pop((service, username), None):
            raise PasswordDeleteError


@pytest.fixture(autouse=True)
def own_keys(monkeypatch):
    """No test sees the developer's keys, endpoint or keyring."""
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "OPENROUTER_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    monkeypatch.setattr(keyring.core, "_keyring_backend", MemoryKeyring())
    monkeypatch.setattr("task_packs.harness.client._FIRST_WAIT", 0.001)


@pytest.fixture
def endpoint():
    with serving() as server:
        yield server


@cache
def _shared_sandbox():
    shared = Sandbox()
    atexit.register(shared.close)
    with closing(Session(shared, {})) as trial:
        trial.run("")
    return shared


@pytest.fixture
def sandbox():
    """Cached apart from the fixture, which each folder that imports it would otherwise set up anew."""
    try:
        return _shared_sandbox()
    except CannotConfine as refusal:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(refusal))


@pytest.fixture
def warm(sandbox, monkeypatch):
    """Runs share one worker, which takes seconds to start."""
    monkeypatch.setattr("task_packs.harness.run.Sandbox", lambda: sandbox)
    monkeypatch.setattr(sandbox, "close", lambda: None)


def run_on(endpoint, instances, *, model=None, terms=None, key=None, progress=lambda *_: None, **harness):
    """The run and its attempts."""
    asked = Model(name="m", endpoint=endpoint.url, **(model or {}))
    terms = Terms(**{"concurrency": 1, "retries": 2, **(terms or {})})
    run, kept = Run(asked, Harness(**{"python": False, **harness}), terms, key), []
    run.make([(one, 1) for one in instances], len(instances), lambda _, made: kept.append(made), progress)
    return run, kept


def attempt_at(endpoint, *script, instance=None, **settings):
    endpoint.script = list(script)
    [attempt] = run_on(endpoint, [instance or item()], **settings)[1]
    return attempt
