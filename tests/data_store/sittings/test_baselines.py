from collections import Counter

import pytest
from msgspec.structs import replace

from data_store.benchmark.attempts import load_attempt
from data_store.benchmark.items import item_number, load_item
from data_store.exposure import Exposure, expose
from data_store.people import Person
from data_store.records.ledger import change, standing
from data_store.review.flags import Flag
from data_store.sittings.answering import OpenPaper
from data_store.sittings.baseline import baselines
from data_store.sittings.conditions import CONSENT, Conditions, Counting, Tool
from data_store.sittings.dealing import deal, quick_sitting, release, shortfall
from data_store.sittings.draw import allowances, draw_plan, export_draw, pools
from data_store.sittings.exclusions import exclude, readmit
from data_store.sittings.free_text import give_mark, waiting
from data_store.sittings.marking import mark_responses
from data_store.sittings.outlook import margin_of_error, rivals
from data_store.sittings.plan import adopt, plans
from data_store.sittings.sitting import Background, Draft
from data_store.workspace import Workspace
from task_packs.importers.opening import open_source
from task_packs.model.attempts import Ending
from task_packs.model.entries import Marked
from task_packs.model.errors import UserError
from task_packs.model.forms import FREE_TEXT
from task_packs.model.keys import Key
from task_packs.model.verdicts import Outcome
from tests.made import COLLEAGUE, REVIEWER, add_pack, attempt, entry

RIGHT, WRONG = {"total": 5000}, {"total": 1}


def timed(made, minutes, area="Reserving"):
    return replace(made, key=replace(made.key, minutes=minutes, metadata={"Practice area": area}))


@pytest.fixture
def stocked(workspace):
    tasks = {"A": "Reserving", "B": "Reserving", "C": "Pricing"}
    add_pack(
        workspace,
        *(
            timed(entry(f"{task}{tier}{n}", task=task, tier=tier, answers={"m": 1}), 5.0 * tier, area)
            for task, area in tasks.items()
            for tier in (1, 2, 3)
            for n in range(4)
        ),
    )
    return workspace


def planned(workspace, count=18, answers=1, seed=7, **conditions):
    among = pools(workspace)
    fixed = Conditions(minutes=allowances(among), consent=CONSENT, **conditions)
    plan = draw_plan(f"Trial {len(plans(workspace))}", among, count, seed, fixed, answers)
    adopt(workspace, COLLEAGUE.id, plan)
    return plan


def see(workspace, slot, level, person=REVIEWER):
    item = load_item(workspace, item_number(workspace, slot.item))
    expose(workspace, person.id, Exposure.to(item.instance, person.id, level))


def sit(workspace, sitting, *turns, tools=(), person=REVIEWER):
    """A turn is an ending, the last answer, and the answer that stood at the limit if time ran out."""
    with OpenPaper(workspace, person, sitting.id) as paper:
        paper.consent(Background(person.credential, 9, "Reserving"))
        for ending, answer, at_limit in turns:
            clock = paper.open_next().clock
            if at_limit is not None:
                clock = replace(clock, used=clock.limit - 1).tick(3, at_limit)
            if ending is not Ending.ABANDONED:
                paper.submit(ending, clock, Draft(answer=answer))
        paper.finish(tools, "")
    mark_responses(workspace)
    return [sat for found in baselines(workspace) for sat in found.attempts if sat.sitting == sitting.id]


def test_the_draw_is_even_repeatable_and_exports_as_a_pack(stocked, tmp_path):
    plan = planned(stocked)
    assert {stratum.drawn for stratum in plan.strata} == {2}
    assert plan.slots == planned(stocked).slots != planned(stocked, seed=8).slots
    assert Counter(slot.task for slot in planned(stocked, 3).slots) == {"A": 1, "B": 1, "C": 1}
    assert (plan.hours, plan.conditions.minutes["A"]) == (3, 15)
    assert [(rival.label, rival.items) for rival in rivals(stocked, plan)] == [("m", 18)]
    # Wilson's interval for 9 of 18 runs from 29.0% to 71.0%.
    assert margin_of_error(plan) == pytest.approx(0.21, abs=0.001)
    export_draw(stocked.path, plan, tmp_path / "draw.zip")
    with open_source(tmp_path / "draw.zip") as source:
        assert {e.instance.item_id for e in source.entries} == {slot.item for slot in plan.slots}


def test_sittings_last_about_an_hour_in_one_area_and_fill_the_plan_exactly(stocked):
    plan, given = planned(stocked, answers=2), Counter()
    for person in (REVIEWER, COLLEAGUE):
        for _ in range(3):
            sitting = deal(stocked, person.id, plan, person)
            assert len({slot.area for slot in sitting.slots}) == 1
            assert sum(plan.typical_minutes[slot.task] for slot in sitting.slots) == 60
            given.update((person.id, slot.item) for slot in sitting.slots)
    assert (len(given), set(given.values())) == (36, {1})
    with pytest.raises(UserError, match="answered, or out"):
        deal(stocked, REVIEWER.id, plan, Person("third", "Third"))
    with change(stocked, REVIEWER.id, "Release") as made:
        release(made, sitting)
    assert shortfall(stocked, plan).total() == 6


def test_nobody_gets_a_seen_item_or_a_task_whose_key_they_saw_in_any_workspace(stocked, tmp_path):
    plan = planned(stocked)
    glimpsed, keyed = (next(slot for slot in plan.slots if slot.task == task) for task in "AB")
    see(stocked, glimpsed, "item")
    with Workspace(tmp_path / "demo.fairmark", create=True) as demo:
        expose(demo, REVIEWER.id, Exposure(REVIEWER.id, "key", "other", "other", keyed.benchmark, "B"))
    slots = deal(stocked, REVIEWER.id, plan, REVIEWER, count=99).slots
    assert Counter(slot.task for slot in slots) == {"A": 5, "C": 6}
    assert glimpsed not in slots
    lenient = deal(stocked, REVIEWER.id, planned(stocked, seen_tasks=True), REVIEWER, count=1)
    [sat] = sit(stocked, lenient, (Ending.FINISHED, RIGHT, None))
    assert (sat.task, sat.seen_task, sat.excluded) == ("B", True, "")


def test_a_quick_sitting_leaves_a_baselines_items_alone(stocked):
    plan = planned(stocked, 34)
    quick = quick_sitting(stocked, REVIEWER)
    assert len(quick.slots) == 2 and not {s.item for s in quick.slots} & {s.item for s in plan.slots}
    assert quick_sitting(stocked, REVIEWER) == quick


def test_an_item_seen_after_the_deal_is_dropped_and_the_credential_is_required(stocked):
    plan = planned(stocked, credentials=("FCAS",))
    with pytest.raises(UserError, match="holders of FCAS"):
        deal(stocked, COLLEAGUE.id, plan, COLLEAGUE)
    sitting = deal(stocked, REVIEWER.id, plan, REVIEWER, count=2)
    see(stocked, sitting.slots[0], "sent")
    with OpenPaper(stocked, REVIEWER, sitting.id) as paper:
        assert paper.open_next().instance.item_id == sitting.slots[1].item
        with pytest.raises(UserError, match="another window"):
            OpenPaper(stocked, REVIEWER, sitting.id)


@pytest.mark.parametrize(
    ("counting", "counted"),
    [
        (Counting(), [True, False, False, False, True, False, None]),
        (
            Counting(skips=False, timeouts=False, abandoned=True),
            [True, False, None, False, True, None, False],
        ),
    ],
)
def test_each_way_of_ending_is_its_own_outcome_and_counts_as_the_plan_says(stocked, counting, counted):
    sitting = deal(stocked, REVIEWER.id, planned(stocked, counting=counting), REVIEWER, count=8)
    done, skip = Ending.FINISHED, Ending.SKIPPED
    turns = [(done, RIGHT, None), (done, WRONG, None), (skip, RIGHT, None), (done, RIGHT, WRONG)]
    sat = sit(stocked, sitting, *turns, (done, WRONG, RIGHT), (skip, RIGHT, {}), (Ending.ABANDONED, {}, None))
    endings = ["finished", "finished", "skipped", "timed_out", "timed_out", "timed_out", "abandoned"]
    assert [load_attempt(stocked, each.attempt).ending for each in sat] == endings
    assert [each.within_limit for each in sat] == counted
    assert [each.with_overtime for each in sat] == [*counted[:3], True, False, *counted[5:]]
    assert load_attempt(stocked, sat[0].attempt).taker.name == sitting.pseudonym
    assert mark_responses(stocked) == 0


def test_earlier_exposure_that_comes_to_light_excludes_and_later_review_does_not(stocked, monkeypatch):
    plan = planned(stocked)
    sitting = deal(stocked, REVIEWER.id, plan, REVIEWER, count=2)
    sit(stocked, sitting, *[(Ending.FINISHED, RIGHT, None)] * 2)
    see(stocked, sitting.slots[0], "key")
    with monkeypatch.context() as merged:
        merged.setattr("data_store.records.ledger.now", lambda: "2020-01-01T00:00:00.000+00:00")
        see(stocked, sitting.slots[1], "sent")
    assert [sat.excluded for sat in baselines(stocked)[0].attempts] == [
        "",
        "Had been sent the item for review",
    ]
    assert shortfall(stocked, plan).total() == 17


def test_a_maintainer_excludes_with_a_reason_and_a_barred_tool_excludes_by_itself(stocked):
    plan = planned(stocked)
    [sat] = sit(stocked, deal(stocked, REVIEWER.id, plan, REVIEWER), (Ending.FINISHED, RIGHT, None))
    with change(stocked, COLLEAGUE.id, "Exclude") as made:
        exclude(made, sat.attempt, "Fire alarm")
    assert baselines(stocked)[0].attempts[0].excluded == "Fire alarm"
    with change(stocked, COLLEAGUE.id, "Readmit") as made:
        readmit(made, sat.attempt)
    assert baselines(stocked)[0].attempts[0].excluded == ""
    second = deal(stocked, REVIEWER.id, plan, REVIEWER)
    [helped] = sit(stocked, second, (Ending.FINISHED, RIGHT, None), tools=(Tool.EXCEL, Tool.AI))
    assert helped.excluded.endswith("does not allow: AI tools")


def test_a_sitting_runs_in_a_workspace_with_no_keys_and_is_not_marked_there(stocked, tmp_path):
    sitting = deal(stocked, REVIEWER.id, planned(stocked), REVIEWER, count=1)
    item = load_item(stocked, item_number(stocked, sitting.slots[0].item))
    with Workspace(tmp_path / "away.fairmark", create=True) as away:
        add_pack(away, replace(entry("x"), instance=item.instance, key=Key(answer={})))
        with change(away, REVIEWER.id, "Receive") as made:
            made.put(sitting, thread=sitting.id)
        with OpenPaper(away, REVIEWER, sitting.id) as paper:
            paper.submit(Ending.FINISHED, paper.open_next().clock, Draft(answer=RIGHT, objection="No units"))
            assert paper.open_next() is None
        assert mark_responses(away) == 0
        assert [(flag.body.note, flag.body.blind) for flag in standing(away, Flag)] == [("No units", True)]


def test_free_text_waits_mixed_with_models_for_a_marker_who_did_not_write_it(workspace):
    made, by_model = entry("q"), replace(attempt("q", "m", 0), answer={"answer": "Refer it"})
    instance, key = replace(made.instance, form=FREE_TEXT), Key(answer={"answer": "Decline"})
    add_pack(workspace, replace(made, instance=instance, key=key, attempts=(Marked(by_model),)))
    turn = (Ending.FINISHED, {"answer": "Turn it down"}, {"answer": "Turn"})
    [sat] = sit(workspace, quick_sitting(workspace, REVIEWER), turn)
    assert (sat.outcome, sat.within_limit, sat.with_overtime) == (Outcome.UNSCORED, None, None)
    assert [each.answer for each in waiting(workspace, REVIEWER.id)] == [by_model.answer]
    with change(workspace, COLLEAGUE.id, "Mark") as marks:
        for each in waiting(workspace, COLLEAGUE.id):
            give_mark(marks, each, Outcome.of("down" in each.answer["answer"]))
    [baseline] = baselines(workspace)
    assert (baseline.attempts[0].within_limit, baseline.attempts[0].with_overtime) == (False, True)
    assert baseline.plan.informal
    assert not waiting(workspace, COLLEAGUE.id)
