"""The roads that only large files take, with their thresholds lowered."""

import multiprocessing

import msgspec
import pytest

from data_store.failures import Damaged
from data_store.search import index
from data_store.search.hits import search
from data_store.search.terms import Terms
from reviewer_app.importing import ahead
from reviewer_app.importing.paths import import_paths
from reviewer_app.importing.reading import open_quickly
from task_packs.model.errors import Cancelled
from tests.task_packs.importers.helpers import line, read, write_lines


@pytest.fixture
def second_process(monkeypatch):
    monkeypatch.setattr(ahead, "WORTH_A_PROCESS", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)


def test_a_second_process_gives_the_same_entries_and_notes(second_process, tmp_path):
    awkward = {"wide": 10**30, "x": [float("nan"), 1, 1.0], "cut": "\ud83d\0"}
    records = [line(1, score=2, **awkward), line("1", "?" * 3_000_000), line(2, score={"a": "P"}), line(3)]
    path = write_lines(tmp_path / "a.jsonl", records)
    expected, plain = read(path)
    with open_quickly(path) as (source, entries):
        assert multiprocessing.active_children()
        assert msgspec.json.encode([entry.whole(path) for entry in entries]) == msgspec.json.encode(expected)
    assert (source.format, source.total, source.notes) == (plain.format, 4, plain.notes)
    assert len(source.notes) == 2


def test_its_refusals_keep_their_place_and_leave_nothing(second_process, maintainer, tmp_path):
    (folder := tmp_path / "logs").mkdir()
    write_lines(folder / "a.jsonl", [line(), line("q2"), {"messages": 5}])
    write_lines(folder / "b.json", [{"other": 1}])
    imported = import_paths(maintainer.path, [folder])
    assert imported.failures == ["a.jsonl, line 3: “messages” should be a list"]
    assert imported.skipped[0].startswith("b.json: skipped")
    assert maintainer.counts("instances") == (0,)


def test_cancelling_ends_the_second_process(second_process, maintainer, tmp_path):
    def stop(label, done, total):
        if done:
            raise Cancelled

    before = multiprocessing.active_children()
    path = write_lines(tmp_path / "a.jsonl", [line(n, "word " * 1000) for n in range(1000)])
    with pytest.raises(Cancelled):
        import_paths(maintainer.path, [path], stop)
    assert set(multiprocessing.active_children()) <= set(before)
    assert maintainer.counts("instances") == (0,)


def test_the_index_is_merged_when_its_pieces_grow_many(maintainer, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "MOST_SEGMENTS", 20)
    monkeypatch.setattr(index, "_PAGE_ROWS", 2)
    maintainer.path = workspace.path
    maintainer.imports(write_lines(tmp_path / "a.jsonl", [line(n, answer=f"quokka{n}") for n in range(50)]))
    assert workspace.value("SELECT count(DISTINCT segid) FROM attempt_text_idx") <= 20
    assert len(maintainer.json("search", "quokka")) == 50


@pytest.fixture
def in_pieces(monkeypatch):
    monkeypatch.setattr(index, "WORTH_PROCESSES_BYTES", 0)
    monkeypatch.setattr(index, "_PAGE_ROWS", 20)
    monkeypatch.setattr("os.cpu_count", lambda: 2)


def _hits(workspace, words):
    return len(search(workspace, Terms.typed(words), -1))


def test_workers_index_everything_once_even_beside_another_indexer(in_pieces, workspace, tmp_path):
    records = [line(n, f"wombat {n}", answer=f"quokka{n}") for n in range(50)]
    import_paths(workspace.path, [write_lines(tmp_path / "a.jsonl", records)])
    rivals = []

    def index_one_elsewhere(label, done, total):
        if not rivals:
            rivals.extend(workspace.rows("SELECT n, target FROM unindexed WHERE kind = 'attempt' LIMIT 1"))
            with workspace.transaction() as db:
                db.execute("DELETE FROM unindexed WHERE n = ?", rivals[0][:1])
                db.execute("INSERT INTO attempt_text (rowid, text) VALUES (?, 'numbat')", rivals[0][1:])

    index.build_index(workspace, index_one_elsewhere)
    assert index.is_indexed(workspace)
    assert [_hits(workspace, words) for words in ("quokka", "numbat", "wombat")] == [49, 1, 99]
    assert not multiprocessing.active_children()


def test_a_spoilt_index_is_reported_as_damage(in_pieces, workspace, tmp_path):
    import_paths(workspace.path, [write_lines(tmp_path / "a.jsonl", [line()])])
    workspace.rows("UPDATE attempt_text_data SET block = x'000000010505' WHERE id = 10")
    with pytest.raises(Damaged):
        index.build_index(workspace)


def test_a_head_start_is_taken_over_or_ended(second_process, maintainer, tmp_path):
    path = write_lines(tmp_path / "a.jsonl", [line(), line("q2")])
    with ahead.head_start([tmp_path / "missing.eval", path]):
        [begun] = multiprocessing.active_children()
        with open_quickly(path) as (_, entries):
            assert (multiprocessing.active_children(), len(list(entries))) == ([begun], 2)
    with ahead.head_start([path]):
        assert multiprocessing.active_children()
    assert not multiprocessing.active_children()
