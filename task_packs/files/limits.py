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

SPREADSHEET_BYTES = 512 * MIB
"""A CSV file, or a workbook once unpacked."""
SHEET_ROWS = 1_048_576
"""Excel's own limit."""
SPREADSHEET_CELLS = 10_000_000


def too_large(subject: str, limit: int) -> str:
    return too_many(subject, *((limit // GIB, "GB") if limit >= GIB else (limit // MIB, "MB")))


def too_many(subject: str, limit: int, things: str) -> str:
    return f"{subject} over {limit:,} {things}, the most that Fairmark reads"
