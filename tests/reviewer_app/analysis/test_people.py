import json

import pytest
from msgspec.structs import replace

from data_store.people import Person
from data_store.records.ledger import change
from data_store.review.overrides import Override, override
from data_store.sittings.answering import OpenPaper
from data_store.sittings.baseline import baselines
from data_store.sittings.conditions import CONSENT, Conditions, Tool
from data_store.sittings.dealing import deal, quick_sitting
from data_store.sittings.draw import draw_plan, pools
from data_store.sittings.exclusions import exclude
from data_store.sittings.marking import mark_responses
from data_store.sittings.plan import adopt
from data_store.sittings.sitting import Background, Draft
from task_packs.model.attempts import Ending
from task_packs.model.verdicts import Outcome
from tests.reviewer_app.analysis.workspaces import (
    SOUND,
    blocks,
    cells,
    check_entry,
    faulty,
    filled,
    made,
    run,
)
from widgets.charts.blocks import Passage

SITTERS = [Person(f"person-{n}", f"Secret Name {n}", "FCAS" if n else "ACAS") for n in range(4)]


def sit(workspace, person, sitting, keys, turn):
    """`turn` gives, for each place in the sitting, `right`, `wrong`, `late` or `paused`."""
    with OpenPaper(workspace, person, sitting.id) as paper:
        paper.consent(Background(person.credential, 5 + len(person.credential), "Reserving"))
        for place, slot in enumerate(sitting.slots):
            clock, how = paper.open_next().clock.tick(4, {}), turn(place)
            if how == "late":
                clock = replace(clock, used=clock.limit - 1).tick(3, faulty("trend"))
            if how == "paused":
                clock = clock.pause().resume()
            answer = faulty("trend") if how == "wrong" else keys[slot.item]
            paper.submit(Ending.FINISHED, clock, Draft(answer=answer))
        paper.finish((Tool.EXCEL,), "")
    mark_responses(workspace)


def sat_workspace(path):
    """Four people answer ten items each, of forty: seven right, one wrong, one late and one after a pause."""
    entries = []
    for n in range(40):
        key, name = SOUND if n < 16 else faulty("tail", 1000.0 + n), f"i{n}"
        attempts = [
            made(name, "weak", key if n % 5 == 0 else faulty("paid")),
            made(name, "fair", key if n % 4 else faulty("paid")),
        ]
        entries.append(check_entry(name, key, attempts + [made(name, "partial", key)] * (n < 3)))
    workspace = filled(path, entries)
    keys = {entry.instance.item_id: entry.key.answer for entry in entries}
    visitor = Person("visitor", "Secret Visitor")
    sit(workspace, visitor, quick_sitting(workspace, visitor), keys, lambda _: "wrong")
    plan = draw_plan(
        "Trial", pools(workspace), 40, 11, Conditions(minutes={"CHK-1": 10}, pausing=False, consent=CONSENT)
    )
    adopt(workspace, "maintainer", plan)
    for person in SITTERS:
        sitting = deal(workspace, "maintainer", plan, person, count=10)
        sit(
            workspace,
            person,
            sitting,
            keys,
            lambda place: {0: "wrong", 1: "late", 2: "paused"}.get(place, "right"),
        )
    return workspace


@pytest.fixture
def sat(tmp_path):
    with sat_workspace(tmp_path / "w.fairmark") as workspace:
        yield workspace


def test_people_are_set_against_models_on_the_same_items(sat):
    found = blocks(sat, "People and models")
    people = {label: row["Accuracy"].counts for label, row in cells(found, "Trial: people").items()}
    assert people == {
        "Within the limit": "32/40",
        "With overtime": "36/40",
        "Within the limit, uninterrupted only": "28/36",
        "With overtime, uninterrupted only": "32/36",
    }
    against = cells(found, "Trial against")
    assert [stat.text for stat in against["weak"].values()] == [
        "80.0%",
        "20.0%",
        "+60.0",
        "People ahead",
        "40",
    ]
    assert against["fair"]["Finding"].text == "No difference shown"
    assert against["partial"]["People"].behind() == [1, 2, 3]
    assert against["The task's commonest answer (trivial)"]["The other"].value == pytest.approx(0.4)
    assert against["A random guess (trivial)"]["The other"].value == pytest.approx(0.2)
    later = cells(blocks(sat, "People and models", picks={"Counting": "With overtime"}), "Trial against")
    assert later["weak"]["People"].counts == "36/40"
    assert set(cells(blocks(sat, "Overview"), "By taker")) == {"weak", "fair", "partial"}


def test_exclusions_and_overrides_reach_the_figures_and_the_methods(sat):
    [attempts] = [found.attempts for found in baselines(sat) if not found.plan.informal]
    with change(sat, "maintainer", "Review") as now:
        exclude(now, attempts[5].attempt, "Fire alarm")
        override(
            now,
            Override(
                item=attempts[0].response.item,
                attempt=attempts[0].attempt,
                outcome=Outcome.CORRECT,
                reason="Fair",
            ),
        )
    for overrides, counts in ((True, "32/39"), (False, "31/39")):
        found = blocks(sat, "People and models", overrides=overrides)
        assert cells(found, "Trial: people")["Within the limit"]["Accuracy"].counts == counts
    [methods] = [" ".join(block.run_in) for block in found if isinstance(block, Passage)]
    for fact in (
        "4 people made 40 attempts",
        "FCAS (3), ACAS (1)",
        "seed 11",
        "Excel (4)",
        "10 minutes",
        "Timed out: 4",
        "Marked as interrupted: 4",
        "Fire alarm (1)",
    ):
        assert fact in methods


@pytest.mark.parametrize("name", ["r.json", "r.html"])
def test_a_report_names_nobody_and_leaves_informal_sittings_out(sat, tmp_path, capsys, name):
    run(capsys, "report", sat.path, tmp_path / name)
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert "Trial: methods" in text
    assert "Secret" not in text
    assert "person-" not in text
    assert "Informal" not in text
    assert "(informal)" not in text
    if name == "r.json":
        own = [row for row in json.loads(text)["attempts"] if row["baseline"] == "Trial"]
        assert len({row["taker"] for row in own}) == 4
        assert [
            sum(row[part] for row in own) for part in ("within_limit", "with_overtime", "interrupted")
        ] == [32, 36, 4]
