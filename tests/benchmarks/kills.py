"""Kills the real process again and again, and checks each time that nothing shown as saved is lost.

    python -m tests.benchmarks.kills [KILLS] [SEED] [SCENARIO...]

Half of the kills come at any moment of the work, and half within 3 ms of the start of a write.
"""

import sys
import traceback
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.durability.kills.killer import Killer
from tests.durability.kills.scenarios import SCENARIOS


def run(name, kills, chance):
    """Returns how many kills lost or spoilt something."""
    with TemporaryDirectory() as folder:
        killer, outcomes, failures = Killer(name, Path(folder)), [], 0
        span = killer.scenario.seconds or killer.kill(seconds=600).seconds
        while len(outcomes) + failures < kills:
            moment = {"seconds": chance.uniform(0, span)}
            if len(outcomes) % 2:
                moment = {
                    "write": chance.randint(1, killer.scenario.commits),
                    "seconds": chance.uniform(0, 0.003),
                }
            try:
                if (outcome := killer.kill(**moment)).killed:
                    outcomes.append(outcome)
            except Exception:
                failures += 1
                print(f"{name}, killed at {moment}:\n{traceback.format_exc()}", flush=True)
    mid_write, shown = sum(each.mid_write for each in outcomes), sum(each.shown for each in outcomes)
    print(
        f"{name}: {kills} kills, {mid_write} in mid-write, {sum(bool(each.helpers) for each in outcomes)} "
        f"with helping processes, {shown} saves shown, {failures} failures",
        flush=True,
    )
    return failures


def main(kills=600, seed=1, *names):
    chance, names = Random(int(seed)), names or SCENARIOS
    return min(sum(run(name, int(kills) // len(names), chance) for name in names), 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
