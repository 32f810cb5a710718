"""Who gets what, and what a packet holds."""

import json
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from data_store.benchmark.intake import take_in
from data_store.benchmark.items import item_number, load_instance
from data_store.packets import format
from data_store.packets.opening import replies
from data_store.packets.returning import where_things_stand
from data_store.panel.handouts import handouts
from data_store.panel.members import members
from data_store.panel.progress import review_coverage
from data_store.panel.tally import Tally
from data_store.panel.terms import Pick, Terms
from data_store.panel.typed import typed_members
from data_store.records.ledger import change
from data_store.review.decisions import Comment, raised_flags
from data_store.review.flags import FlagKind
from data_store.review.reviews import Judgement
from data_store.review.withdrawals import withdraw_item
from data_store.seat import seat_of
from data_store.sittings.plan import plans
from data_store.sittings.states import awaiting
from reviewer_app.panel.work import fill_gaps, hand_out, preview, write_again
from task_packs.model.entries import Marked, PackInfo, Source
from task_packs.model.errors import UserError
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.registry import all_tasks
from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver
from tests.made import COLLEAGUE, add_pack, entry
from tests.reviewer_app.panel.world import (
    MAINTAINER,
    Expert,
    flag,
    give_out,
    judge,
    listed,
    numbered,
    take_back,
    unpacked,
)

SEED = 731_902_468_115


def grid(workspace, each=4):
    names = (
        (f"{task}{tier}{planted}{n}", task, tier, planted)
        for task in "PQR"
        for tier in (1, 2)
        for planted in "xy"
        for n in range(each)
    )
    add_pack(
        workspace,
        *(entry(name, task=task, tier=tier, planted=planted) for name, task, tier, planted in names),
    )
    return workspace


def given(workspace):
    items, found = Tally(workspace).items, {}
    for handout in handouts(workspace):
        found.setdefault(members(workspace)[handout.member].name, []).extend(
            items[a.item] for a in handout.asks
        )
    return found


def coverage(workspace):
    return dict(
        sum((cell.counts for cell in review_coverage(workspace, Tally(workspace)).values()), Counter())
    )


def test_each_item_has_its_overlap_and_each_person_a_spread(workspace):
    sent = give_out(grid(workspace), listed(*"ABCD"), count=6, overlap=2)
    shares = given(workspace)
    every = [item for share in shares.values() for item in share]
    assert not sent.warnings and len(sent.files) == 4
    assert set(Counter(item.id for item in every).values()) == {2}
    assert len({item.stratum for item in every}) == 12
    assert all(
        len(set(share)) == 6 and {item.task for item in share} == set("PQR") for share in shares.values()
    )


def test_a_second_round_goes_on_to_new_items_within_each_persons_hours(workspace):
    people = (*listed("A", hours=1), *listed("B"))
    give_out(grid(workspace), people, count=8)
    assert give_out(workspace, people, count=8).warnings == ["A gets 4 items: their hours allow no more."]
    assert len({item for share in given(workspace).values() for item in share}) == 28


@pytest.mark.parametrize("seed", range(5))
def test_practice_areas_are_preferred_but_never_at_the_cost_of_overlap(workspace, seed):
    made = (entry(f"{area}{n}", task=area) for area in ("Reserving", "Pricing", "Capital") for n in range(12))
    add_pack(
        workspace,
        *(replace(e, key=replace(e.key, metadata={"Practice area": e.instance.task})) for e in made),
    )
    sent = give_out(
        workspace, (*listed("A", areas=["reserving"]), *listed("B", "C")), count=12, overlap=2, seed=seed
    )
    assert not sent.warnings and coverage(workspace)["Out"] == 18
    assert Counter(item.task for item in given(workspace)["A"]).most_common(1)[0][0] == "Reserving"


def test_a_demanded_credential_is_held_to(workspace):
    people = (*listed("A", credential="F.C.A.S., MAAA"), *listed("B", credential="CPCU"))
    sent = give_out(grid(workspace), people, count=2, credentials=("FCAS",))
    assert (
        list(given(workspace)) == ["A"]
        and "B gets 0 items: the work is for holders of FCAS." in sent.warnings
    )


def test_the_head_of_the_queue_is_the_most_suspect(workspace):
    grid(workspace).rows("INSERT INTO suspicion VALUES (7, 2, '[]'), (30, 3, '[]')")
    give_out(workspace, listed("A"), count=2, pick=Pick.QUEUE)
    assert [item.n for item in given(workspace)["A"]] == [30, 7]


def test_the_planner_steers_round_a_sitting_and_warns_where_it_cannot(workspace):
    sitter, other = listed("Sitter", "Other")
    give_out(grid(workspace), (sitter,), "sitting", count=2, tasks=("P",))
    to_sit = {slot.item for slot in awaiting(workspace, sitter.id)[0].to_come}
    before = workspace.value("SELECT count(*) FROM record")
    shared = preview(workspace.path, MAINTAINER, Terms(work="review", people=(sitter, other), count=6))
    assert "P" not in shared.shares[0].tasks and not shared.warnings
    alone = preview(
        workspace.path, MAINTAINER, Terms(work="review", people=(sitter,), count=14, tasks=("P",))
    )
    assert alone.warnings == ["These reviews would bar Sitter from sitting P in “Baseline 1”."]
    assert not to_sit & {ask.item for ask in alone.shares[0].asks}
    preview(workspace.path, MAINTAINER, Terms(work="sitting", people=(other,), count=2))
    assert workspace.value("SELECT count(*) FROM record") == before


@pytest.mark.parametrize("seed", range(3))
def test_overlap_stays_whole_round_someone_with_items_to_sit(workspace, seed):
    people = listed("Sitter", "B", "C")
    give_out(grid(workspace), people[:1], "sitting", count=18, seed=seed)
    give_out(workspace, people, count=12, overlap=2, seed=seed)
    assert coverage(workspace) == {"Out": 18, "Not handed out": 30}


def test_everyone_gets_their_count_of_items_to_sit_in_sittings_of_an_hour(workspace):
    reviewer, fresh = listed("Reviewer", "Fresh")
    give_out(grid(workspace), (reviewer,), count=2, tasks=("P", "Q"))
    assert not give_out(workspace, (fresh, reviewer), "sitting", count=12).warnings
    assert [len(state.to_come) for state in awaiting(workspace, fresh.id)] == [6, 6]
    assert [slot.task for state in awaiting(workspace, reviewer.id) for slot in state.to_come] == ["R"] * 12


def test_a_dropouts_work_goes_to_others_and_a_withdrawn_item_is_replaced_in_its_stratum(workspace, tmp_path):
    gone, *_ = people = listed("A", "B", "C")
    give_out(grid(workspace), people, count=2, overlap=2, tasks=("P",), blind=True)
    give_out(workspace, people, "sitting", count=2, tasks=("Q",))
    [plan], items = plans(workspace).values(), Tally(workspace).items
    withdrawn = given(workspace)["B"][0], items[awaiting(workspace, people[1].id)[0].to_come[0].item]
    with change(workspace, MAINTAINER.id, "Withdraw") as made:
        for item in withdrawn:
            withdraw_item(made, item.id, "flag")
    sent = fill_gaps(workspace.path, MAINTAINER, gone.id, tmp_path / "more")
    assert not sent.warnings and coverage(workspace) == {"Out": 3, "Excluded": 2, "Not handed out": 43}
    [drawn] = {
        ask.item for each in handouts(workspace) for ask in each.asks if ask.replaces == withdrawn[0].id
    }
    assert items[drawn].stratum == withdrawn[0].stratum
    assert all(each.blind for each in handouts(workspace) if each.asks)
    slots = plans(workspace)[plan.id].slots
    [new] = set(slots) - set(plan.slots)
    assert (new.task, items[new.item].tier) == ("Q", withdrawn[1].tier) and len(slots) == 6
    assert set(slots) <= {
        slot for who in people for state in awaiting(workspace, who.id) for slot in state.to_come
    }
    assert not awaiting(workspace, gone.id)


def test_a_folder_that_cannot_be_written_hands_nothing_out(workspace, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="could not be written"):
        hand_out(
            grid(workspace).path,
            MAINTAINER,
            Terms(work="review", people=listed("A"), count=2),
            tmp_path / "file",
        )
    assert not workspace.value("SELECT 1 FROM record")


def test_work_too_large_to_mail_goes_in_parts_that_add_up(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(format, "MOST_BYTES", 30_000)
    add_pack(workspace, *(entry(str(n), question=Random(n).randbytes(10_000).hex()) for n in range(4)))
    first, second = give_out(workspace, listed("../A: 1"), count=4).files
    assert first.parent == tmp_path / "out" and first.stat().st_size < 30_000 and "part 2 of 2" in second.name
    for part, elsewhere in ((second, 2), (first, 0)):
        with Expert(tmp_path, "A").opens(part) as (own, _):
            standing = where_things_stand(own, seat_of(own))
            assert (standing.to_do, standing.elsewhere) == (4 - elsewhere, elsewhere)


def test_a_packet_holds_only_its_own_items_and_replies_and_nobody_elses_opinion(workspace, tmp_path):
    add_pack(workspace, entry("a", answers={"m": 1}), entry("b", task="T-2", question="Withheld"), entry("c"))
    flag(workspace, COLLEAGUE.id, "a", FlagKind.OTHER, note="A colleague's view")
    [member] = listed("A")
    [first] = give_out(workspace, (member,), count=1, overlap=2, items=(1,)).files
    with (expert := Expert(tmp_path, "A")).opens(first) as (own, me):
        flag(own, me, "a", FlagKind.OTHER, note="My own view")
        judge(own, me, "a", Judgement.UNSURE)
        take_back(workspace, expert.sends(own))
    with change(workspace, MAINTAINER.id, "Comment") as made:
        for raised in raised_flags(workspace):
            made.put(Comment(raised.record.thread, f"In answer to “{raised.flag.note}”"))
    [second] = write_again(workspace.path, MAINTAINER, member.id, tmp_path / "again").files
    held = b"".join(content for packet in (first, second) for content in unpacked(packet).values())
    assert b"quokka" in held and b"colleague" not in held and b"Withheld" not in held and b"seed" not in held
    with expert.opens(second) as (own, _):
        assert [reply.comments for reply in replies(own)] == [
            ("Test Maintainer: In answer to “My own view”",)
        ]
        assert len(raised_flags(own)[0].comments) == 1


def test_a_packet_opened_late_does_not_bring_back_an_old_key(workspace, tmp_path):
    [member] = listed("A")
    add_pack(workspace, entry("a"))
    [older] = give_out(workspace, (member,), count=1).files
    add_pack(workspace, entry("a", key=5400.0), name="second.zip")
    [newer] = write_again(workspace.path, MAINTAINER, member.id, tmp_path / "again").files
    for packet in (newer, older):
        with Expert(tmp_path, "A").opens(packet) as (own, _):
            assert numbered(own, "a").key.answer == {"total": 5400}


def test_a_sitting_packet_carries_replies_but_none_that_would_give_a_key_away(workspace):
    add_pack(workspace, entry("a"), entry("b", task="T-2"), entry("c", task="T-2"))
    [member] = listed("A")
    for name in "ab":
        flag(workspace, member.id, name, FlagKind.WRONG_KEY, note="It should be 918273")
    with change(workspace, MAINTAINER.id, "Comment") as made:
        for raised, name in zip(raised_flags(workspace), "ab", strict=True):
            made.put(Comment(raised.record.thread, f"Thank you for {name}"))
            made.put(Comment(raised.record.thread, "It is now 918273", states_key=True))
    [packet] = give_out(workspace, (member,), "sitting", count=1, tasks=("T-2",)).files
    held = b"".join(unpacked(packet).values())
    assert b"Thank you for a" in held and b"Thank you for b" not in held and b"It is now" not in held
    assert b"It should be" not in held
    with pytest.raises(UserError, match="No item is left"):
        give_out(workspace, (member,), "sitting", count=1, tasks=("T-1",))


def names_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(names_in, value.values()))
    return set().union(*map(names_in, value)) if isinstance(value, list) else set()


def test_a_sitting_packet_holds_no_key_seed_tier_or_trace(workspace, tmp_path):
    underwriting = next(task for task in all_tasks().values() if task.pack == "underwriting")
    draws = [Draw(SEED, "RSV-03", 3, n) for n in range(4)] + [
        Draw(SEED, underwriting.id, max(underwriting.minutes), 0)
    ]
    entries = [
        replace(e, attempts=(Marked(scripted_attempt(e.instance, Solver.REFERENCE)),))
        for e in map(generate_entry, draws)
    ]
    entries.append(entry("trap-tier-3", key=918273.0, tier=3, planted="Hidden change"))
    take_in(workspace, Source("pack", "Test", entries, pack=PackInfo("pack", "1", SEED)))
    [packet] = give_out(workspace, listed("A"), "sitting", count=6, seed=SEED + 1).files
    members_ = unpacked(packet)
    held = b"".join((*members_.values(), *(name.encode() for name in members_))).decode()
    assert packet.stat().st_size < 10_000_000 and len(members_["questions.jsonl"].splitlines()) == 6
    secrets = [str(SEED), str(SEED + 1), "918273", "Hidden change"]
    for made in entries:
        key = made.key
        secrets += [key.revision, *(step.text for step in key.working), *(e.hash for e in key.exhibits)]
        secrets += [key.planted.text or key.planted.label] if key.planted else []
        secrets += [marked.attempt.id for marked in made.attempts] + [f'"{made.instance.id}"']
    assert [
        secret for secret in secrets if json.dumps(secret, ensure_ascii=False)[1:-1] in held or secret in held
    ] == []
    lines = [json.loads(members_["packet.json"])]
    lines += [
        json.loads(line)
        for name in members_
        if name.endswith(".jsonl")
        for line in members_[name].splitlines()
    ]
    assert not names_in(lines) & {
        "key",
        "answer",
        "seed",
        "tier",
        "variant",
        "planted",
        "steps",
        "attempts",
        "strata",
        "sample",
    }
    with Expert(tmp_path, "A").opens(packet) as (own, _):
        assert set(own.rows("SELECT answer, tier, planted FROM item_key")) == {("{}", None, "")}
        for made in entries:
            assert load_instance(own, item_number(own, made.instance.item_id)) == replace(
                made.instance, id=""
            )


def test_people_are_typed_with_their_details_and_namesakes_stay_apart(workspace):
    one, two = typed_members(
        workspace, ["Same Name, FCAS", " Same  Name ; cpcu; Reserving, Ratemaking; 2,5 hours"]
    )
    assert (one.credential, two.name, two.areas, two.hours) == (
        "FCAS",
        "Same Name",
        ("Reserving", "Ratemaking"),
        2.5,
    )
    assert len({path.name for path in give_out(grid(workspace), (one, two), count=1).files}) == 2
    assert typed_members(workspace, ["same name (2)"]) == (two,)
    for typed, cause in (
        ("Same Name", "Several people"),
        ("A; FCAS; ; lots", "not a number of hours"),
        (" ", "a name"),
    ):
        with pytest.raises(UserError, match=cause):
            typed_members(workspace, [typed])
