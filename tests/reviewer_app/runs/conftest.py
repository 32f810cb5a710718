import os

import pytest

from task_packs.model.entries import Entry
from task_packs.model.keys import Key, Planted
from tests.made import add_pack
from tests.task_packs.harness.fixtures import ANSWER, endpoint, item, own_keys, sandbox, warm  # noqa: F401

collect_ignore = [] if os.environ.get("FAIRMARK_TEST_SERVER") else ["test_real_server.py"]


@pytest.fixture
def books(workspace):
    """A workspace of six items, each keyed to `ANSWER`."""
    planted = Planted("p", "Hidden label", "The hidden story.")
    add_pack(
        workspace,
        *(Entry(item(f"q{n}"), Key(answer=ANSWER, tier=1 + n % 2, planted=planted)) for n in range(6)),
    )
    return workspace
