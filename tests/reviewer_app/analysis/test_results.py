import pytest

from data_store.records.ledger import change
from data_store.review.decisions import Status, decide
from data_store.review.flags import FlagKind
from data_store.review.links import link
from data_store.review.overrides import Override, override
from data_store.review.queue import Order, Query, queue
from data_store.review.reviews import Judgement, Review, give
from reviewer_app.analysis.results.asking import ServiceLevel
from reviewer_app.analysis.results.pages import PAGES
from task_packs.model.attempts import Ending, Step, Taker, Usage
from task_packs.model.entries import Entry, Marked
from task_packs.model.verdicts import Finding, Outcome, Verdict
from tests.reviewer_app.analysis.workspaces import (
    SOUND,
    blocks,
    busy_entries,
    cells,
    check_entry,
    faulty,
    filled,
    flag,
    made,
)
from widgets.charts.blocks import Picker, Plot

KEY = faulty("tail")


@pytest.fixture
def workspace_of(tmp_path):
    opened = []
    yield lambda entries: opened.append(filled(tmp_path / "w.fairmark", entries)) or opened[-1]
    for workspace in opened:
        workspace.close()


def entries_where(right, count=10, **fields):
    """`right` maps each taker to how many of the first items it gets right."""
    return [
        check_entry(
            f"i{n}",
            KEY,
            [made(f"i{n}", taker, KEY if n < upto else SOUND, **fields) for taker, upto in right],
            task=f"T-{n % 2 + 1}",
            tier=n % 3 + 1,
            metadata={"Line of business": "Auto" if n < 4 else "Property"},
        )
        for n in range(count)
    ]


def test_beside_accuracy_are_completion_cost_time_and_tokens(workspace_of):
    ends = [
        (KEY, Ending.FINISHED),
        (KEY, Ending.FINISHED),
        (SOUND, Ending.FINISHED),
        ({}, Ending.NOT_COMPLETED),
    ]
    usages = [Usage(10, 100, 50, cost=0.1), Usage(20, 200, cost=0.2), Usage(90, cost=0.3), Usage(cost=0.4)]
    workspace = workspace_of(
        check_entry(
            f"i{n}",
            KEY,
            [made(f"i{n}", "m", answer, ending=ending, usage=usage), made(f"i{n}", "unpriced", KEY)],
        )
        for n, ((answer, ending), usage) in enumerate(zip(ends, usages, strict=True))
    )
    found = blocks(workspace, "Overview")
    row = cells(found, "By taker")["m"]
    assert [stat.text for stat in row.values()] == [
        "66.7%",
        "75.0%",
        "50.0%",
        "$0.50",
        "20.0 s",
        "1 min 30 s",
        "175",
        "4",
    ]
    assert (row["Accuracy"].counts, row["Accuracy"].behind(), row["Slowest time"].behind()) == (
        "2/3",
        [1, 2, 3],
        [3],
    )
    assert row["Median time"].aside == "from 3 of 4"
    assert not cells(found, "By taker")["unpriced"]["Cost per correct answer"].known
    assert [(p.label, p.x.value) for block in found if isinstance(block, Plot) for p in block.points] == [
        ("m", 0.25)
    ]


def test_slices_by_tier_and_by_both_kinds_of_metadata(workspace_of):
    entries = entries_where([("m", 4)])
    entries.append(
        check_entry("late", KEY, [made("late", "m", KEY, metadata={"state": "Ohio"})], task="T-10")
    )
    workspace = workspace_of(entries)
    picker = blocks(workspace, "Slices")[0]
    assert isinstance(picker, Picker)
    assert picker.options == ["Task", "Task and tier", "Tier", "Line of business", "State"]

    def sliced(name):
        found = cells(blocks(workspace, "Slices", picks={"Slice by": name}), "Accuracy by")
        return [(label, row["m"].counts) for label, row in found.items()]

    assert sliced("Task") == [("T-1", "2/5"), ("T-2", "2/5"), ("T-10", "1/1")]
    assert sliced("Line of business") == [("Auto", "4/4"), ("Not stated", "1/1"), ("Property", "0/6")]
    assert sliced("State") == [("Not stated", "4/10"), ("Ohio", "1/1")]
    table = cells(blocks(workspace, "Slices", picks={"Show as": "Table"}, task="T-1"), "Every measure")
    assert table["T-1 / Tier 1 / m"]["Accuracy"].behind() == [1, 7]


def test_a_service_level_is_met_only_by_the_whole_interval(workspace_of):
    usage = Usage(seconds=5, cost=0.01)
    workspace = workspace_of(entries_where([("sure", 98), ("close", 82), ("poor", 50)], 100, usage=usage))

    def results(**level):
        found = cells(blocks(workspace, "Service level", level=ServiceLevel(**level)), "Service level")
        return {taker: row["Result"].tone for taker, row in found.items()}

    assert results(accuracy=0.8, completion=0.9, seconds=6) == {
        "sure": "good",
        "close": "unsure",
        "poor": "bad",
    }
    assert results(cost=0.0125) == {"sure": "good", "close": "unsure", "poor": "bad"}
    assert set(results(seconds=4).values()) == {"bad"}


def test_harnesses_are_compared_on_the_items_they_share(workspace_of):
    text, native = (
        Taker("m", variant=way, harness={"Delivery": way, "Rules": "On"}) for way in ("Text", "Native")
    )
    entries = [
        *entries_where([(text, 10), (native, 30)], 40),
        check_entry("extra", KEY, [made("extra", text, KEY)]),
    ]
    found = cells(blocks(workspace_of(entries), "Harnesses"), "m")
    assert "Rules" not in found
    assert [stat.counts for stat in found["Accuracy"].values()] == ["10/40", "30/40"]
    assert found["Against the first, points"]["Native"].value == 0.5
    assert found["Finding"]["Native"].text == "Better than the first"


def test_check_tasks_are_scored_part_by_part(workspace_of):
    pairs = [
        (KEY, KEY),
        (KEY, faulty("paid")),
        (KEY, faulty("tail", 5.0)),
        (KEY, SOUND),
        (SOUND, SOUND),
        (SOUND, KEY),
    ]
    workspace = workspace_of(
        check_entry(f"i{n}", key, [made(f"i{n}", "m", given)]) for n, (key, given) in enumerate(pairs)
    )
    found = blocks(workspace, "Check tasks")
    assert [stat.counts for stat in cells(found, "Verdict")["m"].values()] == [
        "2/6",
        "4/6",
        "2/4",
        "2/4",
        "1/2",
        "3/4",
    ]
    taken = cells(found, "Errors taken")["Tail factor left out"]
    assert [stat.value for stat in taken.values()] == [1, 2, 1, 0]
    assert taken["Paid used for reported"].behind() == [2]


def test_underwriting_has_its_criteria_and_error_modes(workspace_of):
    def conversation(n):
        steps = (Step("call", "q"), Step("result", "", error=n == 0)) * (1 if n < 3 else 6)
        entry = check_entry(
            f"i{n}",
            KEY,
            [made(f"i{n}", "m", KEY if n < 3 else SOUND, steps=steps)],
            benchmark="fairmark-underwriting",
        )
        findings = (Finding("invented_product", "Offers flood.", 0),) * (n >= 2)
        brief = Verdict(scorer="Conciseness", outcome=Outcome.PARTIAL, score=0.2 * (n + 1), findings=findings)
        return Entry(
            entry.instance,
            entry.key,
            (Marked(entry.attempts[0].attempt, (*entry.attempts[0].verdicts, brief)),),
        )

    found = blocks(workspace_of(map(conversation, range(4))), "Underwriting and tools")
    assert [stat.text for stat in cells(found, "The four")["m"].values()] == ["75.0%", "50.0%", "–", "–"]
    row = cells(found, "Conversations")["m"]
    assert (row["With a tool error"].behind(), row["With an invented product"].counts) == ([1], "2/4")
    [plot] = [block for block in found if block.title == "Accuracy against tool calls"]
    assert [(point.x.text, point.y.counts) for point in plot.points] == [
        ("1 tool call", "3/3"),
        ("5–7 tool calls", "0/1"),
    ]


def test_results_with_and_without_the_review(workspace_of):
    workspace = workspace_of(entries := entries_where([("m", 4)]))
    with change(workspace, "someone", "Review") as now:
        now.put(flag(entries[1], scope=1))
        now.put(flag(entries[0], kind=FlagKind.MODEL_ERROR))
        decide(now, now.put(flag(entries[2])), Status.REJECTED)
        item, attempt = entries[8].instance.item_id, entries[8].attempts[0].attempt.id
        override(now, Override(item=item, attempt=attempt, outcome=Outcome.CORRECT, reason="Fine"))
    row = cells(blocks(workspace, "Flaws and review"), "What the review")["m"]
    assert [stat.counts or stat.text for stat in row.values()] == [
        "4/10",
        "5/10",
        "2/5",
        "3/5",
        "+20.0",
        "1",
        "5",
    ]
    overview = blocks(workspace, "Overview", flagged=False, overrides=False)
    assert cells(overview, "By taker")["m"]["Accuracy"].counts == "2/5"


def test_only_the_random_order_estimates_the_flaw_rate(workspace_of):
    workspace = workspace_of(entries := entries_where([("m", 4)], 40))
    order = queue(workspace, Query(order=Order.RANDOM, seed=3))

    def judge(numbers, judgement, **how):
        with change(workspace, "someone", "Judge") as now:
            for n in numbers:
                give(
                    now,
                    Review(item=entries[n - 1].instance.item_id, judgement=judgement, key_revision="", **how),
                )
        return cells(blocks(workspace, "Flaws and review"), "Flaw rate")["test"]

    judge(order[35:], Judgement.FLAWED, order="random", seed=3, filtered=True)
    assert not judge(order[30:35], Judgement.FLAWED, order="suspect")["Flaw rate"].known
    judge(order[:2], Judgement.FLAWED, order="random", seed=3)
    judge(order[2:3], Judgement.UNSURE, order="random", seed=3)
    row = judge(order[3:11], Judgement.SOUND, order="random", seed=3)
    assert (row["Flaw rate"].detail, row["Counting unsure as flawed"].counts) == ("4–51% · 2/10", "3/11")
    assert row["Judged flawed"].value == 12


def test_linked_items_are_one_item(workspace_of):
    workspace = workspace_of(entries := entries_where([("m", 2)], 3))
    with change(workspace, "someone", "Link") as now:
        link(now, entries[0].instance.item_id, entries[2].instance.item_id)
    row = cells(blocks(workspace, "Overview"), "By taker")["m"]
    assert (row["Accuracy"].counts, row["Items"].behind()) == ("2/3", [2, 3])


def test_every_figure_opens_items(workspace_of):
    workspace, checked = workspace_of(busy_entries(48, 4, 4)), 0
    for title in {page.title for page in PAGES} - {"People and models"}:
        for sheet in blocks(workspace, title, level=ServiceLevel(0.5, 0.9, 0.05, 60)):
            for stat in (stat for row in getattr(sheet, "rows", ()) for stat in row.stats):
                if stat.known and stat.value:
                    checked += 1
                    assert stat.behind(), sheet.title
    assert checked > 200


def test_takers_with_little_in_common_are_listed_not_mapped(workspace_of):
    entries = [check_entry(f"i{n}", KEY, [made(f"i{n}", f"m{n}", KEY)], task=f"T{n}") for n in range(5)]
    assert [*cells(blocks(workspace_of(entries), "Overview"), "Accuracy by task")] == [
        f"T{n} / m{n}" for n in range(5)
    ]


def test_invented_products_are_not_counted_where_nobody_looked(workspace_of):
    attempt = made("i", "m", KEY, steps=(Step("call", "q"), Step("result", "", error=True)))
    found = blocks(
        workspace_of([check_entry("i", KEY, [attempt], benchmark="airline")]), "Underwriting and tools"
    )
    row = cells(found, "Conversations")["m"]
    assert row["With a tool error"].counts == "1/1"
    assert "With an invented product" not in row


def test_answers_that_nobody_scored_are_not_called_wrong(workspace_of):
    entry = check_entry("i", KEY, [])
    unscored = Marked(
        made("i", "m", KEY, usage=Usage(cost=1.0)), (Verdict(scorer="s", outcome=Outcome.UNSCORED),)
    )
    row = cells(
        blocks(workspace_of([Entry(entry.instance, entry.key, (unscored,))]), "Overview"), "By taker"
    )["m"]
    assert [stat.text for stat in row.values()][:4] == ["–", "100.0%", "–", "–"]
