"""Bounds on what is read, set well above real use."""

MIB = 2**20
GIB = 2**30

FILE_BYTES = 4 * GIB
UNPACKED_BYTES = 32 * GIB
RECORD_BYTES = 1 * GIB
"""Whatever must be held at once: a line, a zip member, a JSON document."""
RECORDS = 2_000_000
"""Attempts in a file."""
NESTING = 100


def in_words(size: int) -> str:
    return f"{size // GIB} GB" if size >= GIB else f"{size // MIB} MB"
