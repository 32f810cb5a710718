"""Indexes traces apart from the workspace, and adds the finished piece to its index.

SQLite indexes on one core, under the write lock. An FTS5 index is a list of independent segments, so
other processes can build them, and adding one is a copy and an entry in that list. The layout is part of
SQLite's file format: see "FTS5 Data Structures" in its manual.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count, islice, zip_longest

_TABLE = "CREATE VIRTUAL TABLE attempt_text USING fts5(text, content='', columnsize=0)"
_NO_MERGING = "INSERT INTO attempt_text (attempt_text, rank) VALUES ('automerge', 0), ('crisismerge', 1000)"
_TOTALS, _STRUCTURE = 1, 10
_SEGMENT_SHIFT = 37
"""A page's row number is its segment's id, shifted by this, plus its place in the segment."""

_Segment = tuple[int, int, int]
"""Its id, first page and last page."""


@dataclass
class Piece:
    pages: dict[int, bytes]
    first_terms: list[tuple[int, bytes, int]]


@dataclass
class _Level:
    merging: int
    segments: list[_Segment]
    """Oldest first."""


def can_add_pieces() -> bool:
    """The SQLite that comes with macOS lets only itself write to an index's tables."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(_TABLE)
        try:
            db.execute("DELETE FROM attempt_text_idx")
        except sqlite3.OperationalError:
            return False
    return True


def piece_of(texts: Sequence[tuple[int, str]], *, merged: bool) -> Piece:
    """A `merged` piece takes a fifth longer to make, and is one segment to search instead of a dozen."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(_TABLE)
        db.execute(_NO_MERGING)
        db.executemany("INSERT INTO attempt_text (rowid, text) VALUES (?, ?)", texts)
        if merged:
            db.execute("INSERT INTO attempt_text (attempt_text) VALUES ('optimize')")
        db.commit()
        pages = dict(db.execute("SELECT id, block FROM attempt_text_data"))
        return Piece(pages, db.execute("SELECT segid, term, pgno FROM attempt_text_idx").fetchall())


def add_piece(db: sqlite3.Connection, piece: Piece) -> None:
    """Inside a transaction, on a connection that never uses the index: FTS5 would miss the change there."""
    own = dict(db.execute(f"SELECT id, block FROM attempt_text_data WHERE id IN ({_TOTALS}, {_STRUCTURE})"))
    (writes, levels), (its_writes, its_levels) = map(_structure, (own[_STRUCTURE], piece.pages[_STRUCTURE]))
    segments = [segment for level in reversed(its_levels) for segment in level.segments]
    taken = {segment[0] for level in levels for segment in level.segments}
    ids = dict(
        zip((segment[0] for segment in segments), (n for n in count(1) if n not in taken), strict=False)
    )
    levels = levels or [_Level(0, [])]
    levels[0].segments += [(ids[old], first, last) for old, first, last in segments]

    places = ((*divmod(row, 1 << _SEGMENT_SHIFT), page) for row, page in piece.pages.items())
    rows = [((ids[old] << _SEGMENT_SHIFT) + place, page) for old, place, page in places if old]
    totals = zip_longest(_numbers(own[_TOTALS]), _numbers(piece.pages[_TOTALS]), fillvalue=0)
    rows.append((_TOTALS, _varints([sum(pair) for pair in totals])))
    rows.append((_STRUCTURE, own[_STRUCTURE][:4] + _structure_bytes(writes + its_writes, levels)))
    db.executemany("REPLACE INTO attempt_text_data VALUES (?, ?)", rows)
    terms = [(ids[old], term, page) for old, term, page in piece.first_terms]
    db.executemany("INSERT INTO attempt_text_idx VALUES (?, ?, ?)", terms)


def _structure(record: bytes) -> tuple[int, list[_Level]]:
    numbers = _numbers(record[4:])
    depth, _, writes = islice(numbers, 3)
    levels = []
    for _ in range(depth):
        merging, size = islice(numbers, 2)
        threes = (islice(numbers, 3) for _ in range(size))
        levels.append(_Level(merging, [(n, first, last) for n, first, last in threes]))
    return writes, levels


def _structure_bytes(writes: int, levels: list[_Level]) -> bytes:
    numbers = [len(levels), sum(len(level.segments) for level in levels), writes]
    for level in levels:
        numbers += [level.merging, len(level.segments), *(n for segment in level.segments for n in segment)]
    return _varints(numbers)


def _numbers(varints: bytes) -> Iterator[int]:
    """Seven bits a byte, the highest first. SQLite's ninth byte differs, but no count here reaches 2**56."""
    number = 0
    for byte in varints:
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            yield number
            number = 0


def _varints(numbers: Sequence[int]) -> bytes:
    return bytes(
        number >> shift & 0x7F | (0x80 if shift else 0)
        for number in numbers
        for shift in reversed(range(0, number.bit_length() or 1, 7))
    )
