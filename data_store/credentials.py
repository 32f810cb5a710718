"""Professional credentials, as people type them."""

import re
from collections.abc import Sequence
from functools import lru_cache

ACTUARIAL = ("FCAS", "ACAS", "FSA", "ASA", "FIA", "FCIA")
UNDERWRITING = ("CPCU",)
CREDENTIALS = ACTUARIAL + UNDERWRITING


def holds(credential: str, wanted: Sequence[str]) -> bool:
    """Whether "F.C.A.S., MAAA" names any of those wanted. With none wanted, anyone does."""
    return not wanted or not _named_in(credential).isdisjoint(map(str.upper, wanted))


@lru_cache(maxsize=1024)
def _named_in(credential: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", credential.replace(".", "").upper()))
