"""Workspaces part-way through a made-up panel's work: reviews, flags, a baseline and a new version."""

import random
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from data_store.benchmark.items import item_number, load_item
from data_store.benchmark.subjects import reaches
from data_store.exposure import Exposure, Visit
from data_store.panel.handouts import Ask, Handout
from data_store.panel.members import enrol, new_member
from data_store.panel.sign_off import sign_off
from data_store.records.ledger import change
from data_store.records.record import new_id
from data_store.review.drafts import FlagDraft, save_flag
from data_store.review.flags import FlagKind
from data_store.review.reviews import Judgement, Review, give
from data_store.sittings.answering import OpenPaper
from data_store.sittings.conditions import CONSENT, Conditions, Tool
from data_store.sittings.dealing import deal
from data_store.sittings.draw import allowances, draw_plan, pools
from data_store.sittings.marking import mark_responses
from data_store.sittings.plan import adopt
from data_store.sittings.sitting import Background, Draft
from data_store.workspace import Workspace
from reviewer_app.demo import build_demo
from reviewer_app.upkeep import upkeep
from task_packs.model.attempts import Ending
from task_packs.model.entries import Entry
from tests.made import REVIEWER, add_pack, entry
from tests.reviewer_app.analysis.workspaces import busy_entries, filled
from tests.reviewer_app.panel.world import Expert, give_out, listed

_KINDS = (FlagKind.AMBIGUOUS, FlagKind.UNREALISTIC, FlagKind.WRONG_KEY, FlagKind.UNFAIR)


def small(path):
    """The demo, with 120 reviews and 20 timed answers."""
    build_demo(path)
    with Workspace(path) as workspace:
        _work_on(workspace, people=4, reviews=30, sitters=2, answers=10, revised=5)


def large(path):
    """20,000 items, 2,000 of them with 18 models' attempts; 10,000 reviews, 1,000 flags, 540 answers."""
    plain = (entry(f"book-{n}", task=f"T-{n % 20}", answers={"model": 5000 + n % 90}) for n in range(18_000))
    with filled(path, chain(busy_entries(2000, 18), plain)) as workspace:
        _work_on(workspace, people=50, reviews=200, sitters=27, answers=20, revised=500)


def packet(path):
    """An expert's own workspace, with 400 of a packet's 500 reviews done."""
    with (
        TemporaryDirectory() as folder,
        filled(Path(folder, "panel.fairmark"), busy_entries(500, 18)) as panel,
    ):
        [sent] = give_out(panel, listed("Reviewer"), count=500).files
        (expert := Expert(folder, "Reviewer")).profile = REVIEWER
        with expert.opens(sent) as (own, me):
            with change(own, me, "Review") as made:
                _judge(made, random.Random(1), [load_item(own, n) for n in range(1, 401)])
            upkeep(own.path)
            own.copy_to(path)


def _work_on(workspace, people, reviews, sitters, answers, revised):
    rng = random.Random(1)
    numbers = workspace.column("SELECT n FROM item ORDER BY n")
    items = [load_item(workspace, n) for n in numbers[: people * reviews // 2 + 5]]
    with change(workspace, REVIEWER.id, "Sign off") as made:
        sign_off(made, items[0].instance.task)
    for number in range(people):
        _review(workspace, rng, number, items[number // 2 * reviews :][: reviews + 5], reviews)
    _sit(workspace, rng, sitters, answers)
    reworded = (
        Entry(replace(item.instance, question=f"{item.instance.question} Show your working."), item.key)
        for item in islice(reversed(items), revised)
    )
    add_pack(workspace, *reworded, name="second.zip")
    upkeep(workspace.path)


def _review(workspace, rng, number, items, done):
    member = new_member(f"Reviewer {number + 1}", "FCAS", ["Reserving"] * (number % 2))
    with change(workspace, REVIEWER.id, "Hand out") as made:
        enrol(made, member)
        asks = tuple(Ask(item.id, wanted=2) for item in items)
        made.put(Handout(id=new_id(), member=member.id, work="review", asks=asks))
    with change(workspace, member.id, "Review") as made:
        _judge(made, rng, items[:done])


def _judge(made, rng, items):
    for item in items:
        made.put(Exposure.to(item.instance, made.author, "key"))
        made.put(Visit(item.id, rng.uniform(60, 400)))
        about = {"item": item.id, "key_revision": item.key.revision}
        if rng.random() < 0.1:
            reach, kind = reaches(item.instance, item.key)[0], rng.choice(_KINDS)
            save_flag(made, FlagDraft(reach=reach, kind=kind, note="It reads two ways.", **about))
        else:
            give(made, Review(judgement=Judgement.SOUND, **about))


def _sit(workspace, rng, sitters, answers):
    among = pools(workspace)
    conditions = Conditions(minutes=allowances(among), consent=CONSENT)
    plan = draw_plan("Made-up baseline", among, sitters * answers // 3 + 20, 1, conditions, 3)
    adopt(workspace, REVIEWER.id, plan)
    for number in range(sitters):
        with change(workspace, REVIEWER.id, "List person") as made:
            enrol(made, member := new_member(f"Sitter {number + 1}", "ACAS"))
        sitting = deal(workspace, REVIEWER.id, plan, member.person, count=answers)
        with OpenPaper(workspace, member.person, sitting.id) as paper:
            paper.consent(Background("ACAS"))
            for slot in sitting.slots:
                key = load_item(workspace, item_number(workspace, slot.item)).key.answer
                clock = replace(paper.open_next().clock, used=rng.uniform(60, 280))
                right = rng.random() < 0.7
                paper.submit(
                    Ending.FINISHED if right else Ending.SKIPPED, clock, Draft(answer=key if right else {})
                )
            paper.finish((Tool.EXCEL,), "")
    mark_responses(workspace)
