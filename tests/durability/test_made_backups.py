"""Runs' attempts, judges' verdicts and corrected keys are in no file that could be imported again."""

import shutil
from random import Random

import pytest
from msgspec.structs import replace

from data_store.backups import made, making
from data_store.backups.making import back_up
from data_store.backups.restoring import restore
from data_store.backups.shelf import backups, latest_backup, shelf
from data_store.benchmark.attempts import attempt_heads, load_attempt
from data_store.benchmark.items import load_item
from data_store.benchmark.marks import add_attempts, add_verdict, correct_key, drop_attempt
from data_store.integrity import require_intact
from data_store.search.hits import search
from data_store.search.index import build_index
from data_store.search.terms import Terms as Words
from data_store.workspace import Workspace
from reviewer_app.cli.run_options import endpoint_from
from reviewer_app.runs.choice import Chosen
from reviewer_app.runs.models import run_model
from task_packs.harness.settings import Harness, Model, Terms
from task_packs.model.errors import Cancelled
from task_packs.model.verdicts import Outcome, Verdict
from tests.durability.helpers import add_flag
from tests.durability.second_format import add_format
from tests.made import add_pack, attempt, entry
from tests.task_packs.harness.endpoint import says
from tests.task_packs.harness.fixtures import endpoint, own_keys  # noqa: F401

PACK = [entry(name, answers={"m": 5000}) for name in "abc"]


@pytest.fixture
def outgrow(monkeypatch):
    return lambda: monkeypatch.setattr(making, "WHOLE_UP_TO_BYTES", 1000)


def run(path, model, *items):
    with Workspace(path) as workspace:
        for item in (load_item(workspace, n) for n in items):
            add_attempts(workspace, model, [(item, attempt(item.instance.name, model, 5000))])


def held(path):
    """All of the benchmark, whatever its rows' numbers."""
    with Workspace(path) as workspace:
        build_index(workspace)
        items = [load_item(workspace, n) for n in workspace.column("SELECT n FROM item")]
        return {
            item.id: (
                (item.instance, item.key),
                {h.id: (h, load_attempt(workspace, h.id)) for h in attempt_heads(workspace, item.n)},
            )
            for item in items
        }, [len(search(workspace, Words.typed(word), 999)) for word in ("quokka", "book", "weighted")]


def lost_and_restored(path):
    path.unlink()
    restored = restore(latest_backup(path), path)
    require_intact(path)
    return restored


def takers(path):
    with Workspace(path) as workspace:
        return workspace.column("SELECT label FROM attempt a JOIN taker t ON t.n = a.taker ORDER BY a.n")


@pytest.mark.parametrize("seed", range(6))
def test_all_that_was_made_comes_back_however_large_the_workspace(path, outgrow, monkeypatch, seed):
    monkeypatch.setattr(made, "_BATCH_ROWS", 3)
    chance, whole = Random(seed), seed % 2
    add_flag(path, "one")
    back_up(path, with_items=whole)
    outgrow()
    for step in range(12):
        with Workspace(path) as workspace:
            item = load_item(workspace, chance.randint(1, 3))
            head = chance.choice(attempt_heads(workspace, item.n))
            match chance.choice(("run", "judge", "correct", "sit again")):
                case "run":
                    run(path, f"model {step}", *chance.sample((1, 2, 3), 2))
                case "judge":
                    verdict = Verdict(scorer="judge", outcome=Outcome.INCORRECT, reason=f"Step {step}")
                    add_verdict(workspace, head.id, verdict, deciding=chance.random() < 0.5)
                case "correct":
                    correct_key(workspace, item, replace(item.key, answer={"total": step}), "Key correction")
                case "sit again":
                    again = load_attempt(workspace, head.id)
                    drop_attempt(workspace, head.id)
                    add_attempts(workspace, "Sittings", [(item, again)])
        if chance.random() < 0.4:
            back_up(path, with_items=True)
    back_up(path, with_items=True)
    before = held(path)
    assert lost_and_restored(path).incomplete != whole
    if not whole:
        with Workspace(path) as workspace:
            add_pack(workspace, *PACK, name="again.zip")
    assert held(path)[0] == before[0] and all(held(path)[1])


def test_only_what_is_new_is_copied_and_never_what_a_file_holds(path, outgrow, monkeypatch):
    outgrow()
    copied = []
    monkeypatch.setattr(made, "unpacked", lambda body, _: copied.append(body))
    for model, expected in (("first", 5), ("second", 1), ("second", 0)):
        run(path, model, 1)
        copied.clear()
        back_up(path, with_items=True)
        # At first the item, its key and its two exhibits go too.
        assert len(copied) == expected
    lost_and_restored(path)
    assert takers(path) == ["first", "second"] and held(path)[1][0]


def test_a_whole_copy_takes_over_from_what_was_made(path):
    run(path, "first", 1)
    back_up(path)
    back_up(path, with_items=True)
    assert [each.kind for each in backups(latest_backup(path).folder)] == ["whole", "work"]


def test_a_backup_that_was_stopped_is_taken_up(path, monkeypatch):
    def stop(label, *_):
        if label == "Backing up attempts":
            raise Cancelled

    monkeypatch.setattr(made, "_BATCH_ROWS", 3)
    run(path, "paid for", 1, 2, 3)
    with pytest.raises(Cancelled):
        back_up(path, progress=stop)
    back_up(path)
    lost_and_restored(path)
    assert takers(path) == ["paid for"] * 3


def test_a_workspace_put_back_to_an_earlier_state_is_backed_up_afresh(path, outgrow, tmp_path):
    earlier = shutil.copyfile(path, tmp_path / "earlier")
    run(path, "given up", 1, 2, 3)
    back_up(path, with_items=True)
    outgrow()
    shutil.copyfile(earlier, path)
    run(path, "kept", 2)
    back_up(path, with_items=True)
    assert lost_and_restored(path).incomplete and takers(path) == ["kept"]


def test_attempts_made_after_an_upgrade_are_laid_over_its_backup(path, outgrow, monkeypatch, tmp_path):
    outgrow()
    run(path, "before", 1)
    back_up(path)
    add_format(tmp_path, monkeypatch.setattr, "CREATE TABLE extra (n);\n")
    run(path, "after", 1)
    back_up(path)
    assert not lost_and_restored(path).incomplete and takers(path) == [*"mmm", "before", "after"]


def test_a_file_imported_since_the_whole_copy_is_named(path, outgrow):
    back_up(path, with_items=True)
    outgrow()
    with Workspace(path) as workspace:
        add_pack(workspace, entry("d"), entry("e"), name="later.zip")
    back_up(path, with_items=True)
    run(path, "paid for", 4)
    back_up(path, with_items=True)
    assert lost_and_restored(path).incomplete and "later.zip" in latest_backup(path).sources


def test_a_run_backs_itself_up_and_outlasts_a_backup_that_fails(path, endpoint, monkeypatch):  # noqa: F811
    def run_as(name):
        endpoint.script = [says('{"total": 5000}')] * 3
        model = Model(name=name, endpoint=endpoint_from(endpoint.url))
        return run_model(path, model, Harness(python=False), Terms(), None, Chosen())

    shelf().parent.mkdir(exist_ok=True)
    shelf().write_text("in the way")
    first = run_as("one")
    assert first.endings.total() == 3 and "A backup could not be made" in first.lines()[-1]
    shelf().unlink()
    assert not run_as("two").warnings
    lost_and_restored(path)
    assert len(takers(path)) == 6
