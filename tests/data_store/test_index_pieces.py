"""An index put together from pieces must be the one that SQLite would have built."""

import random
import sqlite3
from contextlib import closing

import pytest

from data_store.search.pieces import add_piece, can_add_pieces, piece_of

pytestmark = pytest.mark.skipif(not can_add_pieces(), reason="this SQLite guards its index tables")

_INSERT = "INSERT INTO attempt_text (rowid, text) VALUES (?, ?)"


def text(chance, words):
    return " ".join(chance.choice(["paid", "Réserve", str(chance.randrange(10**7))]) for _ in range(words))


def contents(db):
    db.execute("CREATE VIRTUAL TABLE temp.words USING fts5vocab(main, attempt_text, instance)")
    found = db.execute("SELECT term, doc, offset FROM words").fetchall()
    looked_up = [
        db.execute("SELECT rowid FROM attempt_text(?)", (query,)).fetchall()
        for query in ("reserve", '"paid paid reserve"', "12*", *(term for term, *_ in found[::4999]))
    ]
    return found, looked_up, db.execute("SELECT block FROM attempt_text_data WHERE id = 1").fetchone()


@pytest.mark.parametrize("seed", range(4))
def test_pieces_mix_with_direct_rows_and_unfinished_merges(workspace, seed):
    chance, row = random.Random(seed), 0
    with closing(sqlite3.connect(":memory:")) as plain, closing(sqlite3.connect(workspace.path)) as db:
        plain.execute("CREATE VIRTUAL TABLE attempt_text USING fts5(text, content='', columnsize=0)")
        db.execute("PRAGMA synchronous = OFF")
        for turn in range(24):
            # The large turn fills several segments, and gives the common words skip lists of their own.
            count, words = (900, 90) if turn == seed else (chance.randint(1, 30), chance.choice([0, 5, 60]))
            texts = [(row := row + chance.randint(1, 500), text(chance, words)) for _ in range(count)]
            plain.executemany(_INSERT, texts)
            if turn == seed or chance.random() < 0.7:
                with closing(sqlite3.connect(workspace.path)) as apart, apart:
                    apart.execute("PRAGMA synchronous = OFF")
                    add_piece(apart, piece_of(texts, merged=turn % 3 == 2))
            else:
                db.executemany(_INSERT, texts)
            if turn > 16:
                db.execute("INSERT INTO attempt_text (attempt_text, rank) VALUES ('merge', 3)")
            db.commit()
        db.execute("INSERT INTO attempt_text (attempt_text) VALUES ('integrity-check')")
        plain.commit()
        assert contents(db) == contents(plain)
