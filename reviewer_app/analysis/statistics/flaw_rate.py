"""Which reviewed items make up a random sample."""

from collections.abc import Sequence, Set

_COVERED = 0.8


def random_sample(order: Sequence[int], drawn: Set[int], reviewed: Set[int]) -> set[int]:
    """The items judged as the random order dealt them, and those that it passed over as already judged.

    A reviewer who clears the suspect items first never meets them in the random order. Leaving those out
    would understate the flaws, so they count where they fall inside the stretch of the order that has been
    worked.
    """
    reach = done = 0
    for place, item in enumerate(order, 1):
        done += item in reviewed
        if item in drawn and done >= _COVERED * place:
            reach = place
    return {item for place, item in enumerate(order) if item in drawn or (place < reach and item in reviewed)}
