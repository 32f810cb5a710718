"""The seeded randomness behind one generated item."""

from dataclasses import dataclass

import numpy as np

from task_packs.model.identity import digest


@dataclass(frozen=True)
class Draw:
    seed: int
    task: str
    tier: int
    number: int
    """Counted from 0 within the task and tier."""
    purpose: str = "scored"
    """Demo and practice items name their own, so no seed can put them in a scored pack."""

    @property
    def instance_id(self) -> str:
        return self._digest("id", self.number)[:12]

    def stream(self, name: str) -> np.random.Generator:
        """Labels, data and prose each take their own stream, so one cannot betray another."""
        return np.random.default_rng(int(self._digest(name, self.number), 16))

    def dealt(self, name: str, deck: int = 20) -> float:
        """Uniform on 0 to 1, and evenly spread over each run of `deck` items, so small packs balance."""
        hand, place = divmod(self.number, deck)
        order = np.random.default_rng(int(self._digest(f"deck {name}", hand), 16)).permutation(deck)
        return float((order[place] + self.stream(f"card {name}").random()) / deck)

    def _digest(self, name: str, number: int) -> str:
        return digest(self.purpose, str(self.seed), self.task, self.tier, number, name)
