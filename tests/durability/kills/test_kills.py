"""A few kills, each in the middle of a write. tests/benchmarks/kills.py makes 600, at any moment."""

from random import Random

import pytest

from tests.durability.kills.killer import Killer
from tests.durability.kills.scenarios import SCENARIOS


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_killed_process_leaves_all_that_it_showed_as_saved(name, tmp_path):
    killer, chance = Killer(name, tmp_path), Random(name)
    for _ in range(2):
        # On a busy machine a write can pass unseen, and the process end first. Then it is aimed earlier.
        writes = [chance.randint(1, killer.scenario.commits), *[1] * 10]
        assert any(killer.kill(write=write).killed for write in writes)
