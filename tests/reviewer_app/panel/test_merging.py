"""Returned packets: any order gives one workspace, and a bad packet changes nothing."""

import json
import os
import shutil
import zipfile
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data_store.benchmark.attempts import attempt_heads
from data_store.exposure import Exposure, expose, exposures
from data_store.packets.files import packet_bytes, read_packet
from data_store.packets.merging import merge
from data_store.packets.opening import unpack
from data_store.panel.members import members
from data_store.people import people
from data_store.records.ledger import change, standing
from data_store.records.undo import UndoStack
from data_store.review.decisions import raised_flags
from data_store.review.disagreements import disagreements
from data_store.review.drafts import withdraw_flag
from data_store.review.flags import Flag, FlagKind
from data_store.review.overrides import Override, override
from data_store.review.reviews import Judgement, Review, give
from data_store.sittings.baseline import baselines
from data_store.workspace import Workspace
from task_packs.model.errors import Unreadable
from task_packs.model.verdicts import Outcome
from tests.made import add_pack, entry
from tests.reviewer_app.panel.world import (
    Expert,
    flag,
    give_out,
    judge,
    listed,
    numbered,
    take_back,
    unpacked,
)

NAMES = "abc"


def stocked(workspace):
    add_pack(workspace, *(entry(name, answers={"m": 5000}) for name in NAMES), entry("x", task="T-2"))
    return workspace


def picture(workspace):
    """All that people can see, without the row numbers that follow the order of arrival."""
    return (
        sorted(
            workspace.rows(
                "SELECT id, thread, kind, subject, author, at, label, supersedes, body FROM record"
            )
        ),
        sorted(workspace.column("SELECT id FROM standing")),
        sorted(workspace.rows("SELECT id, outcome, answer FROM attempt")),
        people(workspace),
        disagreements(workspace),
        {raised.record.thread: raised.status for raised in raised_flags(workspace)},
    )


def act(workspace, me, verb, name, undo):
    item = numbered(workspace, name)
    if verb == "flag":
        flag(workspace, me, name, FlagKind.AMBIGUOUS, note='é "quoted"\n= 1')
        return
    if verb == "undo":
        if undo.done:
            undo.undo()
        return
    with change(workspace, me, verb) as made:
        if verb == "withdraw":
            for record in standing(workspace, Flag, item.id):
                withdraw_flag(made, record)
        elif verb in list(Outcome):
            [head] = attempt_heads(workspace, item.n)
            override(made, Override(item=item.id, attempt=head.id, outcome=Outcome(verb), reason="Why"))
        else:
            give(made, Review(item=item.id, judgement=Judgement(verb), key_revision=item.key.revision))
    undo.push(made)


VERBS = st.sampled_from([*Judgement, "flag", "withdraw", "undo", "correct", "incorrect"])
BURSTS = st.lists(
    st.tuples(st.integers(0, 2), st.lists(st.tuples(VERBS, st.sampled_from(NAMES)), max_size=4)),
    min_size=1,
    max_size=5,
)


@settings(max_examples=10)
@given(BURSTS, st.randoms(use_true_random=False))
def test_any_order_and_any_repeats_give_one_workspace_that_holds_all_the_work(
    tmp_path_factory, bursts, random
):
    folder = tmp_path_factory.mktemp("merge")
    with patch.dict(os.environ, FAIRMARK_HOME=str(folder / "home")):
        with Workspace(folder / "first", create=True) as workspace:
            one, two = give_out(
                stocked(workspace), listed("Same Name", "Same Name"), count=3, overlap=2, tasks=("T-1",)
            ).files
        shutil.copy(folder / "first", folder / "second")
        # The second person works at two computers, neither of which sees the other's work.
        desks, returned, written = (
            [(Expert(folder, str(n)), sent) for n, sent in enumerate((one, two, two))],
            [],
            set(),
        )
        for desk, actions in bursts:
            expert, packet = desks[desk]
            with expert.opens(packet) as (own, me):
                undo = UndoStack()
                for verb, name in actions:
                    act(own, me, verb, name, undo)
                returned.append(expert.sends(own))
                written.update(own.rows("SELECT id, body FROM record WHERE author = ?", (me,)))
        jumbled = [*returned, *random.choices(returned, k=3)]
        random.shuffle(jumbled)
        pictures = []
        for name, order in (("first", returned), ("second", jumbled)):
            with Workspace(folder / name) as workspace:
                for path in order:
                    merge(workspace, read_packet(path))
                pictures.append(picture(workspace))
                assert written <= set(workspace.rows("SELECT id, body FROM record"))
                assert len(members(workspace)) == 2
        assert pictures[0] == pictures[1]


def test_a_sitting_sat_twice_keeps_its_first_answer_whichever_arrives_first(workspace, tmp_path):
    [packet], returned = (
        give_out(stocked(workspace), listed("A"), "sitting", count=1, tasks=("T-2",)).files,
        [],
    )
    for computer, total in (("first", 5000), ("second", 1)):
        with (expert := Expert(tmp_path, computer)).opens(packet) as (own, _):
            expert.sits(own, {"total": total})
            returned.append(expert.sends(own))
    shutil.copy(workspace.path, tmp_path / "copy")
    with Workspace(tmp_path / "copy") as copy:
        take_back(copy, *returned)
        take_back(workspace, *reversed(returned))
        assert picture(copy) == picture(workspace)
    assert [sat.within_limit for sat in baselines(workspace)[0].attempts] == [True]


def test_what_the_expert_saw_before_the_packet_bars_the_item_and_comes_back(workspace, tmp_path, monkeypatch):
    [member] = people_ = listed("A")
    [packet] = give_out(stocked(workspace), people_, "sitting", count=1, tasks=("T-2",)).files
    expert = Expert(tmp_path, "A")
    with (
        patch.dict(os.environ, FAIRMARK_HOME=str(expert.home)),
        Workspace(tmp_path / "own", create=True) as own,
    ):
        for instance in (
            entry("x", task="T-2").instance,
            msgspec.structs.replace(entry("p").instance, benchmark="private"),
        ):
            expose(own, expert.profile.id, Exposure.to(instance, expert.profile.id, "key"))
    with expert.opens(packet) as (own, _):
        expert.sits(own, {"total": 5000})
        back = expert.sends(own)
    assert not take_back(workspace, back).failures
    assert baselines(workspace)[0].attempts == []
    assert {(seen.benchmark, seen.level) for seen in exposures(workspace, member.id)} == {("test", "key")}


@pytest.fixture
def round_trip(workspace, tmp_path):
    """A packet that went out, and the one that came back."""
    out, _ = give_out(stocked(workspace), listed("A", "B"), count=3, overlap=2, tasks=("T-1",)).files
    with (expert := Expert(tmp_path, "A")).opens(out) as (own, me):
        judge(own, me, "a", Judgement.SOUND)
        return out, expert.sends(own)


def rezipped(path, **changed):
    held = unpacked(path) | changed
    with zipfile.ZipFile(path, "w") as packet:
        for name, content in held.items():
            packet.writestr(name, content)


def refusal(workspace, path):
    before = picture(workspace)
    [cause] = take_back(workspace, path).failures
    assert picture(workspace) == before and cause.startswith(path.name)
    return cause


def test_a_packet_cut_short_anywhere_is_refused(workspace, round_trip):
    whole = (back := round_trip[1]).read_bytes()
    for length in (0, 3, 100, len(whole) // 2, len(whole) - 1):
        back.write_bytes(whole[:length])
        assert "damaged or cut short" in refusal(workspace, back)


def test_an_altered_packet_is_refused_in_both_directions(workspace, round_trip, tmp_path):
    out, back = round_trip
    rezipped(back, **{"records.jsonl": unpacked(back)["records.jsonl"].replace(b"sound", b"flawed")})
    assert "altered" in refusal(workspace, back)
    rezipped(out, **{"../../escape.txt": b"x"})
    with pytest.raises(Unreadable, match="altered"):
        unpack(workspace.path, [out])
    assert not list(tmp_path.parent.rglob("escape.txt"))


def test_foreign_outgoing_and_newer_packets_are_refused_by_name(workspace, round_trip, tmp_path):
    out, back = round_trip
    assert "goes out to A" in refusal(workspace, out)
    with Workspace(tmp_path / "other", create=True) as other:
        assert "another panel" in refusal(stocked(other), back)
    rezipped(back, **{"packet.json": b'{"format": 2, "anything": []}'})
    assert "packet format 2, from a newer Fairmark" in refusal(workspace, back)


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        (lambda other: {"author": other["subject"]}, "someone else's work"),
        (lambda other: {"thread": other["thread"]}, "changes someone else's work"),
        (lambda other: {"supersedes": [other["id"]]}, "not its author's"),
        (lambda other: {"id": other["id"]}, "another version"),
        (lambda _: {"kind": "ruling"}, "cannot carry"),
        (lambda _: {"subject": "elsewhere"}, "wrong subject"),
        (lambda _: {"body": {"judgement": 3}}, "unsound"),
    ],
)
def test_a_well_sealed_packet_still_cannot_touch_what_is_not_its_own(workspace, round_trip, changed, cause):
    out, back = round_trip
    [row] = workspace.rows(
        "SELECT id, thread, subject FROM record WHERE kind = 'handout' ORDER BY n DESC LIMIT 1"
    )
    records = [json.loads(line) for line in unpacked(back)["records.jsonl"].splitlines()]
    records[0] |= changed(dict(zip(("id", "thread", "subject"), row, strict=True)))
    held = {"records.jsonl": msgspec.json.Encoder().encode_lines(records)}
    back.write_bytes(packet_bytes(read_packet(back).manifest, held, read_packet(out).manifest.secret))
    assert cause in refusal(workspace, back)
