import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from data_store.benchmark import intake
from data_store.benchmark.attempts import attempt_heads, load_attempt
from data_store.benchmark.counts import counts
from data_store.benchmark.intake import take_in
from data_store.benchmark.items import load_item
from data_store.benchmark.marks import add_attempts, correct_key
from data_store.failures import StoreUnavailable
from data_store.people import introduce, people
from data_store.workspace import Workspace
from task_packs.model.entries import Marked, PackInfo, Source
from task_packs.model.errors import Unreadable
from task_packs.model.verdicts import Outcome, Verdict
from tests.made import REVIEWER, add_pack, attempt, entry


def dump(workspace):
    tables = workspace.column(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'sqlite_sequence'"
    )
    return {table: workspace.rows(f"SELECT * FROM {table}") for table in tables if "_text" not in table}


def test_an_item_reads_back_whole_and_shared_exhibits_are_stored_once(workspace):
    first = entry("a", answers={"m1": 5010.0, "m2": 6000.0})
    add_pack(workspace, first, entry("b"))

    item, heads = load_item(workspace, 1), attempt_heads(workspace, 1)
    assert (item.instance, item.key, item.pack.seed) == (first.instance, first.key, 7)
    assert [head.outcome for head in heads] == [Outcome.CORRECT, Outcome.INCORRECT]
    assert load_attempt(workspace, heads[0].id) == first.attempts[0].attempt
    assert workspace.value("SELECT count(*) FROM exhibit") == 2


def test_importing_again_changes_nothing_and_a_longer_copy_adds_the_rest(workspace):
    add_pack(workspace, entry("a", answers={"m1": 1.0}))
    before = dump(workspace)
    assert add_pack(workspace, entry("a", answers={"m1": 1.0})).known_attempts == 1
    assert dump(workspace) == before

    added = add_pack(workspace, entry("a", answers={"m1": 1.0, "m2": 2.0}))
    assert (added.items, added.attempts) == (0, 1)


def test_a_failure_part_way_shows_nothing_and_leaves_nothing_while_other_work_is_saved(workspace):
    add_pack(workspace, entry("kept", answers={"m1": 1.0}))
    before = dump(workspace)

    def entries():
        yield entry("kept", key=9.0, answers={"m9": 1.0})
        yield from (entry(str(n), answers={"m2": 1.0}) for n in range(450))
        with Workspace(workspace.path) as window:
            assert window.value("SELECT count(*) FROM item_row") > 1
            assert (counts(window)["instances"], counts(window)["attempts"]) == (1, 1)
            introduce(window, REVIEWER)
        raise Unreadable("big.jsonl", "line 452", "it is cut short")

    with pytest.raises(Unreadable):
        take_in(workspace, Source("big.jsonl", "Test", entries()))
    assert dump(workspace) | {"record": []} == before
    assert people(workspace) == {REVIEWER.id: REVIEWER}


def test_a_corrected_key_marks_attempts_again_and_keeps_the_earlier_verdict(workspace):
    add_pack(workspace, entry("a", answers={"m1": 6000.0}))
    assert add_pack(workspace, entry("a", key=6000.0)).keys == 1
    [head] = attempt_heads(workspace, 1)
    assert (head.outcome, head.earlier[0].outcome) == (Outcome.CORRECT, Outcome.INCORRECT)

    correct_key(workspace, load_item(workspace, 1), entry("a").key, "Correction")
    [head] = attempt_heads(workspace, 1)
    assert (head.outcome, len(head.verdicts), len(head.earlier)) == (Outcome.INCORRECT, 1, 2)


def test_a_log_scored_later_gains_its_scores(workspace):
    plain = entry("a", answers={"m1": 1.0})
    take_in(workspace, Source("log", "Test", [plain]))
    assert counts(workspace)["scored"] == 0

    verdict = Verdict(scorer="match", outcome=Outcome.CORRECT, score=1.0)
    scored = replace(plain, attempts=(Marked(plain.attempts[0].attempt, (verdict,)),))
    assert take_in(workspace, Source("log", "Test", [scored])).verdicts == 1
    assert (counts(workspace)["attempts"], counts(workspace)["correct"]) == (1, 1)


def test_another_answer_under_a_known_attempt_id_is_kept_and_reported(workspace):
    add_pack(workspace, entry("a", answers={"m1": 1.0}))
    assert "Both are kept" in add_pack(workspace, entry("a", answers={"m1": 2.0})).notes[0]
    assert add_pack(workspace, entry("a", answers={"m1": 2.0})).attempts == 0
    assert len({head.id for head in attempt_heads(workspace, 1)}) == 2


def test_added_attempts_are_marked_once(workspace):
    add_pack(workspace, entry("a"))
    made = [(load_item(workspace, 1), attempt("a", "m1", 5000.0))]
    assert [add_attempts(workspace, "Run", made), add_attempts(workspace, "Run", made)] == [1, 0]
    assert counts(workspace)["correct"] == 1


def test_a_copy_of_the_open_file_holds_everything_saved(workspace, tmp_path):
    add_pack(workspace, entry("a"))
    introduce(workspace, REVIEWER)
    with Workspace(shutil.copy(workspace.path, tmp_path / "copy.fairmark")) as copy:
        assert dump(copy) == dump(workspace)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 99", "newer Fairmark"),
        ("PRAGMA application_id = 5", "not a Fairmark workspace"),
    ],
)
def test_newer_and_foreign_files_are_refused_untouched(workspace, change, message):
    with closing(sqlite3.connect(workspace.path)) as db:
        db.execute(change)
    before = workspace.path.read_bytes()
    with pytest.raises(StoreUnavailable, match=message):
        Workspace(workspace.path)
    assert workspace.path.read_bytes() == before


def test_a_full_disk_gets_plain_words(workspace):
    workspace.rows(f"PRAGMA max_page_count = {workspace.value('PRAGMA page_count')}")
    with pytest.raises(StoreUnavailable, match="disk is full"):
        add_pack(workspace, *(entry(str(n)) for n in range(100)))
    assert counts(workspace)["instances"] == 0


def tangled_files(seed):
    """Files that repeat items, keys and attempts, within themselves and between each other."""
    chance = random.Random(seed)

    def one():
        answers = {
            model: chance.choice([1.0, 5000.0]) for model in chance.sample("wxyz", chance.randint(0, 2))
        }
        made = entry(chance.choice("abcdef"), key=chance.choice([1.0, 5000.0]), answers=answers)
        scores = [(), *((Verdict(scorer="own", outcome=outcome),) for outcome in list(Outcome)[:2])]
        twice = made.attempts * chance.randint(1, 2)
        return replace(made, attempts=tuple(Marked(each.attempt, chance.choice(scores)) for each in twice))

    packs = [chance.choice([None, PackInfo("test")]) for _ in range(3)]
    return [
        Source(f"{n % 2}.zip", "Test", [one() for _ in range(20)], pack=pack) for n, pack in enumerate(packs)
    ]


@pytest.mark.parametrize("seed", range(8))
def test_rows_held_for_a_batch_give_what_one_entry_at_a_time_gives(tmp_path, monkeypatch, seed):
    results = []
    for size in (1, 400):
        monkeypatch.setattr(intake, "_BATCH_ENTRIES", size)
        with Workspace(tmp_path / f"{size}.fairmark", create=True) as workspace:
            workspace.rows("PRAGMA synchronous = OFF")
            added = [take_in(workspace, source) for source in tangled_files(seed)]
            results.append((added, dump(workspace) | {"source": None}))
    assert results[0] == results[1]
