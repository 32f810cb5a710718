import json
import random

import numpy as np
import pytest

from data_store.benchmark.intake import take_in
from data_store.records.ledger import change
from data_store.review.reviews import OwnAnswer, give
from data_store.workspace import Workspace
from reviewer_app.analysis.queue.agreement import Groups
from reviewer_app.analysis.queue.ranking import rank
from reviewer_app.analysis.queue.refresh import refresh_queue
from task_packs.importers.opening import open_source
from task_packs.model.attempts import Taker
from task_packs.model.entries import Entry, Marked
from task_packs.model.forms import FREE_TEXT
from task_packs.model.keys import Margin, Slip
from task_packs.model.verdicts import Outcome, Verdict
from tests.reviewer_app.analysis.simulated_takers import Mix, case_of, simulate
from tests.reviewer_app.analysis.workspaces import CHECK_FORM, SOUND, check_entry, faulty, filled, made, run

MODELS = [f"model {number}" for number in range(6)]
KEY = faulty("paid")
SCRIPTS = [Taker(name, "scripted") for name in ("direct", "careless", "always-correct")]


def answered(name, answers, takers=MODELS, **key):
    return check_entry(name, KEY, [made(name, *pair) for pair in zip(takers, answers, strict=True)], **key)


def ordinary(count=120):
    """Later models are stronger, and wrong answers scatter."""
    rng = random.Random(2)
    for number in range(count):
        luck = rng.gauss(0, 0.15)
        right = [rng.random() + luck < 0.45 + 0.1 * strength for strength in range(6)]
        yield answered(
            f"sound {number}", [KEY if r else faulty("trend", rng.uniform(1100, 1900)) for r in right]
        )


def queued(tmp_path, capsys, *entries):
    filled(tmp_path / "w.fairmark", [*ordinary(), *entries]).close()
    return {
        line["instance"]: line["reasons"]
        for line in json.loads(run(capsys, "queue", tmp_path / "w.fairmark", "--json"))
    }


def test_the_first_twentieth_holds_nine_tenths_of_the_bad_keys():
    worlds = [simulate(Mix(), seed) for seed in (501, 502, 503)]
    declared, undeclared = (
        np.mean([world.recall(rank(case_of(world, declared=known)).scores) for world in worlds])
        for known in (True, False)
    )
    assert declared >= 0.9
    # Undeclared, the target is at the limit of what can be known, so this only guards against a fall.
    assert undeclared >= 0.87


def test_a_bad_key_comes_before_a_hard_item_and_a_working_trap(tmp_path, capsys):
    tempting = faulty("tail", 1200.0)
    trap = {"tier": 3, "variant": "trap", "slips": (Slip("tail", "no tail", {"total": 1200.0}),)}
    found = queued(
        tmp_path,
        capsys,
        answered("hard", [faulty("trend", 1100.0 + 90 * n) for n in range(6)]),
        *(answered(f"trap {n}", [tempting] * (6 - n % 3) + [KEY] * (n % 3), **trap) for n in range(12)),
        answered("bad key", [faulty("paid", 700.0 + n) for n in range(6)]),
        answered("key at the slip", [KEY] * 2 + [SOUND] * 4),
    )
    assert set([*found][:2]) == {"bad key", "key at the slip"}
    assert found["bad key"] == [
        "6 of 6 give the same other answer",
        "All 6 wrong, which is unusual in this task",
    ]
    assert found["key at the slip"] == [
        "4 of 6 give the same other answer",
        "Strong takers fail where weak ones pass",
    ]


def test_real_takers_outweigh_scripted_ones_and_repeats(tmp_path, capsys):
    repeats = check_entry("repeats", KEY, [made("repeats", MODELS[5], SOUND, epoch=n) for n in range(8)])
    order = [
        *queued(
            tmp_path,
            capsys,
            answered("scripted", [SOUND] * 3, SCRIPTS),
            repeats,
            answered("real", [SOUND] * 3, MODELS[3:]),
        )
    ]
    assert order[0] == "real"
    assert order.index("repeats") < order.index("scripted")


def test_each_other_sign_is_given_in_words(tmp_path, capsys):
    people = [Taker(name, "person") for name in ("P1", "P2")]
    agreed = answered("scorers", [KEY] * 6)
    second = Verdict(scorer="Judge", outcome=Outcome.INCORRECT, score=0)
    disputed = (
        Marked(agreed.attempts[0].attempt, (*agreed.attempts[0].verdicts, second)),
        *agreed.attempts[1:],
    )
    found = queued(
        tmp_path,
        capsys,
        answered("near", [KEY] * 3 + [faulty("paid", total) for total in (1011.0, 985.0, 1019.0)]),
        answered("people", [SOUND] * 2, people),
        Entry(agreed.instance, agreed.key, disputed),
        answered(
            "thin", [KEY] * 6, margins=(Margin("5", "The signal is 4.1 deviations, and 4 are needed", 1.02),)
        ),
        answered("reference", [SOUND], [Taker("reference", "scripted")]),
    )
    assert "3 of 6 missed narrowly, the closest by 1.10 tolerances" in found["near"]
    assert "People disagree with the key (2 of 2)" in found["people"]
    assert found["scorers"] == ["Scorers disagree on 1 attempt"]
    assert found["thin"] == ["Thin margin: The signal is 4.1 deviations, and 4 are needed"]
    assert found["reference"][0] == "The reference solver disagrees with the key"
    assert {"near", "people", "scorers", "thin", "reference"} <= set([*found][:12])


def test_it_ranks_again_only_when_the_evidence_changes(tmp_path):
    entry = answered("one", [KEY] * 6)
    with filled(tmp_path / "w.fairmark", [entry]) as workspace:
        assert [refresh_queue(workspace), refresh_queue(workspace)] == [True, False]
        with change(workspace, "someone", "Answer") as made_now:
            give(made_now, OwnAnswer(item=entry.instance.item_id, answer=SOUND, blind=True))
        assert refresh_queue(workspace)
        assert "People disagree" in workspace.value("SELECT reasons FROM suspicion")


@pytest.mark.parametrize("scored", [True, False])
def test_it_works_on_plain_traces_marked_or_not(tmp_path, capsys, scored):
    rng, lines = random.Random(4), []
    for number in range(60):
        for strength, model in enumerate(MODELS):
            true = rng.random() < 0.5 + 0.08 * strength
            answer = (
                ("$7,392", "7392", "Answer: 7,392.")[strength % 3]
                if true or number == 17
                else str(rng.randrange(999))
            )
            line = {
                "instance": f"q{number}",
                "model": model,
                "answer": answer,
                "reference": "8000" if number == 17 else "7392",
            }
            line["messages"] = [
                {"role": "user", "content": f"Question {number}"},
                {"role": "assistant", "content": answer},
            ]
            lines.append(line | ({"score": int(true and number != 17)} if scored else {}))
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, lines)))
    with (
        Workspace(tmp_path / "w.fairmark", create=True) as workspace,
        open_source(tmp_path / "t.jsonl") as source,
    ):
        take_in(workspace, source)
    first, *_ = json.loads(run(capsys, "queue", workspace.path, "--json"))
    assert (first["instance"], first["reasons"][0]) == ("q17", "6 of 6 give the same other answer")


def test_an_empty_or_unattempted_workspace_has_a_queue(tmp_path, capsys):
    Workspace(tmp_path / "empty.fairmark", create=True).close()
    assert json.loads(run(capsys, "queue", tmp_path / "empty.fairmark", "--json")) == []
    filled(tmp_path / "w.fairmark", [check_entry("new", KEY, [])]).close()
    assert "new" in run(capsys, "queue", tmp_path / "w.fairmark")


def test_answers_agree_by_what_they_say():
    checks, texts = Groups(CHECK_FORM), Groups(FREE_TEXT)
    given = [
        faulty("tail"),
        faulty("Tail factor left out", 1004),
        faulty("tail", 1100),
        SOUND,
        SOUND | {"total": 3},
    ]
    assert [*map(checks.number, [*given, faulty("tail", "lots"), {}])] == [1, 1, 2, 3, 3, 4, -1]
    said = ["Out of appetite.", "**out of  appetite**", "So the answer is out of appetite", "-5", "5", " "]
    assert [texts.number({"answer": text}) for text in said] == [1, 1, 1, 2, 3, -1]
