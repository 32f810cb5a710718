"""Professional credentials, as people type them."""

import re
from collections.abc import Sequence

ACTUARIAL = ("FCAS", "ACAS", "FSA", "ASA", "FIA", "FCIA")
UNDERWRITING = ("CPCU",)
CREDENTIALS = ACTUARIAL + UNDERWRITING


def holds(credential: str, wanted: Sequence[str]) -> bool:
    """Whether "F.C.A.S., MAAA" names any of those wanted. With none wanted, anyone does."""
    held = set(re.findall(r"\w+", credential.replace(".", "").upper()))
    return not wanted or any(each.upper() in held for each in wanted)
