"""Agreement, adjudication, grouping, replies, remedies, versions and sign-off."""

import csv
import io

import pytest
from msgspec.structs import replace

from data_store.benchmark.attempts import attempt_heads
from data_store.benchmark.intake import take_in
from data_store.benchmark.marks import correct_key
from data_store.panel.ratings import Unit
from data_store.panel.sign_off import sign_off, sign_offs
from data_store.panel.terms import Pick
from data_store.records.ledger import change
from data_store.records.undo import UndoStack
from data_store.review.decisions import Status, decide, raised_flags
from data_store.review.disagreements import disagreements, rule, ruled
from data_store.review.flags import FlagKind
from data_store.review.overrides import Override, override, overrides
from data_store.review.problems import problems
from data_store.review.queue import Query, queue
from data_store.review.remedies import correct, withdraw_items
from data_store.review.reviews import Judgement
from data_store.review.versions import revised_items
from data_store.sittings.baseline import baselines
from data_store.sittings.draw import pools
from reviewer_app.analysis.agreement import agreement
from reviewer_app.analysis.facts import read_facts
from reviewer_app.analysis.results.asking import Basis
from reviewer_app.analysis.results.review import review
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.statistics.agreement import alpha, per_cent
from reviewer_app.exports.gathering import Options
from reviewer_app.exports.writing import export_flags
from task_packs.model.anchors import cells_anchor, text_anchor
from task_packs.model.differences import differences, fate
from task_packs.model.entries import Marked, Source
from task_packs.model.errors import UserError
from task_packs.model.forms import Grid
from task_packs.model.verdicts import Outcome, Verdict
from tests.made import GUIDELINE, PAID, add_pack, entry
from tests.reviewer_app.panel.world import (
    MAINTAINER,
    Expert,
    flag,
    give_out,
    judge,
    listed,
    numbered,
    take_back,
)

ME = MAINTAINER.id


def cells(*ids):
    return cells_anchor(PAID, PAID.as_table(), ids)


def set_status(workspace, status):
    with change(workspace, ME, "Decide") as made:
        for raised in raised_flags(workspace):
            decide(made, raised.record.thread, status)
    return raised_flags(workspace)


def test_alpha_matches_the_published_example():
    # Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability", four observers: nominal is 0.743.
    observers = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
    rated = ([value for value in unit if value != "."] for unit in zip(*observers, strict=True))
    units = [Unit("", str(at), ratings) for at, ratings in enumerate(rated) if len(ratings) > 1]
    found = alpha(units)
    assert found.value == pytest.approx(0.743, abs=0.0005) and found.low < 0.743 < found.high <= 1
    # By hand: eight units agree wholly, two in three pairs of six, and one not at all.
    assert per_cent(units).value == pytest.approx(9 / 11)


def test_agreement_is_measured_by_task_and_against_the_scorer(workspace):
    add_pack(workspace, entry("a", answers={"m": 5000, "n": 1}), entry("b"), entry("c", task="T-2"))
    for name, views in (("a", ("sound", "sound")), ("b", ("sound", "flawed")), ("c", ("flawed", "flawed"))):
        for person, view in zip("PQ", views, strict=True):
            judge(workspace, person, name, Judgement(view))
    item = numbered(workspace, "a")
    with change(workspace, "P", "Override") as made:
        override(
            made,
            Override(
                item=item.id,
                attempt=attempt_heads(workspace, item.n)[1].id,
                outcome=Outcome.CORRECT,
                reason="r",
            ),
        )
    # By hand, for all tasks: 1 - (6 - 1) * 1 / (3 * 3) = 0.44.
    assert [(line[1], line[6], line[2], line[4]) for line in agreement(workspace.path)] == [
        ("All tasks", 3, "67%", "0.44"),
        ("All tasks", 2, "50%", "0.00"),
        ("T-1", 2, "50%", "0.00"),
        ("T-2", 1, "100%", None),
    ]


def test_a_ruling_stands_until_a_contrary_opinion_comes(workspace):
    add_pack(workspace, entry("a"))
    judge(workspace, "P", "a", Judgement.SOUND)
    judge(workspace, "Q", "a", Judgement.FLAWED)
    with change(workspace, ME, "Rule") as made:
        with pytest.raises(UserError, match="reason"):
            rule(made, disagreements(workspace)[0], Judgement.SOUND, " ")
        rule(made, disagreements(workspace)[0], Judgement.SOUND, "The guideline says so")
    judge(workspace, "R", "a", Judgement.SOUND)
    assert list(ruled(workspace).values()) == [Judgement.SOUND]
    judge(workspace, "S", "a", Judgement.FLAWED)
    assert not ruled(workspace)


def test_a_disputed_verdict_is_settled_with_both_opinions_still_on_show(workspace, tmp_path):
    add_pack(workspace, entry("a", answers={"m": 1}))
    for packet, outcome in zip(
        give_out(workspace, listed("A", "B"), count=1, overlap=2).files, ("correct", "partial"), strict=True
    ):
        with (expert := Expert(tmp_path, outcome)).opens(packet) as (own, me):
            flag(
                own,
                me,
                "a",
                FlagKind.WRONG_VERDICT,
                attempt=attempt_heads(own, 1)[0].id,
                outcome=Outcome(outcome),
                note="n",
            )
            take_back(workspace, expert.sends(own))
    with change(workspace, ME, "Rule") as made:
        rule(made, disagreements(workspace)[0], Outcome.INCORRECT, "It is far off")
    [settled], [[standing]] = disagreements(workspace), overrides(workspace).values()
    assert settled.settled and [o.view for o in settled.opinions] == ["correct", "partial"]
    assert standing.body.outcome is Outcome.INCORRECT


def test_only_a_random_hand_out_estimates_the_flaw_rate(workspace, tmp_path):
    add_pack(workspace, *(entry(str(n)) for n in range(20)))
    for name, pick in (("A", Pick.RANDOM), ("B", Pick.QUEUE)):
        [packet] = give_out(workspace, listed(name), count=3, pick=pick).files
        with (expert := Expert(tmp_path, name)).opens(packet) as (own, me):
            for item in own.column("SELECT name FROM item"):
                judge(own, me, item, Judgement.SOUND)
            take_back(workspace, expert.sends(own))
    [row] = next(review(Selection(read_facts(workspace), Basis()))).rows
    assert [stat.value for stat in row.stats[2:4]] == [3, 6]


def test_flags_on_one_place_condition_or_rule_are_one_problem(workspace):
    add_pack(workspace, *(entry(name, planted="Shock loss", rule="Rule 4") for name in "abc"))
    for person, name, kind, fields in (
        ("P", "a", FlagKind.UNREALISTIC, {"anchor": cells((0, "12"), (0, "24"))}),
        ("Q", "a", FlagKind.UNREALISTIC, {"anchor": cells((0, "24"), (0, "36"))}),
        ("R", "a", FlagKind.UNREALISTIC, {"anchor": cells((2, "12"))}),
        ("S", "a", FlagKind.LEAK, {"anchor": cells((0, "24"))}),
        *((who, name, FlagKind.UNFAIR, {}) for who, name in zip("PQR", "abc", strict=True)),
        ("S", "a", FlagKind.UNFAIR, {"scope": 2}),
        *(
            (who, "b", FlagKind.AMBIGUOUS, {"anchor": text_anchor(GUIDELINE, span)})
            for who, span in zip("PQR", ((0, 9), (5, 20), (20, 30)), strict=True)
        ),
        *((who, name, FlagKind.WRONG_KEY, {"scope": 3}) for who, name in zip("PQ", "ab", strict=True)),
    ):
        flag(workspace, person, name, kind, **fields)
    assert sorted(
        (each.flags[0].flag.kind, "".join(sorted(each.witnesses))) for each in problems(workspace)
    ) == [
        *(("ambiguous", "PQ"), ("ambiguous", "R"), ("leak", "S"), ("unfair", "PQRS")),
        *(("unrealistic", "PQ"), ("unrealistic", "R"), ("wrong_key", "PQ")),
    ]


def test_withdrawn_items_leave_the_queue_the_sittings_and_the_results(workspace, tmp_path):
    add_pack(
        workspace,
        *(
            entry(name, planted=planted, answers={"m": 5000})
            for name, planted in zip("abc", ("x", "x", ""), strict=True)
        ),
    )
    [packet] = give_out(workspace, listed("A"), "sitting", count=3).files
    with (expert := Expert(tmp_path, "A")).opens(packet) as (own, _):
        expert.sits(own, {"total": 5000})
        take_back(workspace, expert.sends(own))
    flag(workspace, "P", "a", FlagKind.UNFAIR, scope=2)
    with pytest.raises(UserError, match="Accept"), change(workspace, ME, "Withdraw") as made:
        withdraw_items(made, raised_flags(workspace))
    with change(workspace, ME, "Withdraw") as made:
        assert withdraw_items(made, set_status(workspace, Status.ACCEPTED)) == 2
    assert (
        queue(workspace, Query()) == [3]
        and sum(len(pool.slots) for pool in pools(workspace, with_areas=False)) == 1
    )
    assert sorted(sat.excluded for sat in baselines(workspace)[0].attempts) == [
        "",
        *["The item was withdrawn"] * 2,
    ]
    assert Selection(read_facts(workspace), Basis()).size == "1 item, 2 attempts; 2 withdrawn items left out"


def test_correcting_a_key_overrules_a_sources_own_score_and_keeps_it(workspace):
    made = entry("a", answers={"m": 5400})
    theirs = Verdict(scorer="match", outcome=Outcome.INCORRECT, score=0)
    take_in(
        workspace,
        Source("log", "Test", [replace(made, attempts=(Marked(made.attempts[0].attempt, (theirs,)),))]),
    )
    flag(workspace, "P", "a", FlagKind.WRONG_KEY)
    with change(workspace, ME, "Correct") as change_:
        assert (
            correct(
                change_,
                set_status(workspace, Status.ACCEPTED),
                numbered(workspace, "a"),
                {"total": 5400},
                "Tail",
            )
            == 1
        )
    [head], [raised] = attempt_heads(workspace, 1), raised_flags(workspace)
    assert head.outcome is Outcome.CORRECT and theirs in head.verdicts
    assert raised.status is Status.FIXED and raised.comments[0].body.text.endswith("5,400. Tail")


@pytest.mark.parametrize("scored", ["by us", "by the source", "by nobody"])
def test_a_key_correction_is_undone_and_redone_with_its_verdicts(workspace, scored):
    made = entry("a", answers={"m": 5400})
    theirs = (Verdict(scorer="match", outcome=Outcome.PARTIAL, score=0.5),) * (scored == "by the source")
    if scored == "by us":
        add_pack(workspace, made)
    else:
        attempts = (Marked(made.attempts[0].attempt, theirs),)
        take_in(workspace, Source("log", "Test", [replace(made, attempts=attempts)]))
    flag(workspace, "P", "a", FlagKind.WRONG_KEY)
    accepted, stack = set_status(workspace, Status.ACCEPTED), UndoStack()

    def state():
        [head], [raised] = attempt_heads(workspace, 1), raised_flags(workspace)
        return numbered(workspace, "a").key, head.outcome, raised.status, len(raised.comments)

    before = state()
    with change(workspace, ME, "Correct") as correction:
        correct(correction, accepted, numbered(workspace, "a"), {"total": 5400}, "Tail")
    stack.push(correction)
    after = state()
    assert all(old != new for old, new in zip(before, after, strict=True))
    for step, expected in ((stack.undo, before), (stack.redo, after), (stack.undo, before)):
        step()
        assert state() == expected
        assert bool(list(revised_items(workspace, 1))) == (expected is after)

    correct_key(workspace, numbered(workspace, "a"), replace(made.key, answer={"total": 7}), "A later pack")
    with pytest.raises(UserError, match="changed again"):
        stack.redo()
    assert state()[0].answer == {"total": 7} and not stack.undone


def test_correcting_one_cell_of_a_grid_keeps_the_rest(workspace):
    made, grid = entry("a"), Grid(id="g", label="Factors", rows=("2021", "2022"), columns=("Factor",))
    add_pack(
        workspace,
        replace(
            made,
            instance=replace(made.instance, form=(grid,)),
            key=replace(made.key, answer={"g": [[1.5], [1.6]]}),
        ),
    )
    flag(workspace, "P", "a", FlagKind.WRONG_KEY)
    with change(workspace, ME, "Correct") as change_:
        correct(
            change_,
            set_status(workspace, Status.ACCEPTED),
            numbered(workspace, "a"),
            {"g": [[None], [1.7]]},
            "Slip",
        )
    assert numbered(workspace, "a").key.answer == {"g": [[1.5], [1.7]]}


def test_a_sign_off_waits_for_open_flags_and_lapses_with_a_new_version(workspace):
    add_pack(workspace, entry("a"))
    flag(workspace, "P", "a", FlagKind.LEAK)
    with (
        pytest.raises(UserError, match="T-1 has 1 open blocking flag"),
        change(workspace, ME, "Sign") as made,
    ):
        sign_off(made, "T-1")
    set_status(workspace, Status.REJECTED)
    with change(workspace, ME, "Sign") as made:
        sign_off(made, "T-1")
    assert sign_offs(workspace)["T-1"][1] == ""
    add_pack(workspace, entry("a", question="Reworded"))
    assert "changed" in sign_offs(workspace)["T-1"][1] and queue(workspace, Query()) == [2]


def test_versions_are_compared_cell_by_cell_and_an_anchor_says_what_became_of_it():
    old = entry("a")
    paid = replace(
        PAID, origins=("2020", *PAID.origins), values=((9, 9, 9), (1000, 1500, 1650), (1100, 1760), (900.4,))
    )
    new = replace(
        old.instance, exhibits=(replace(GUIDELINE, text="Use **simple** factors, with no tail."), paid)
    )
    assert list(differences(old.instance, old.key, new, replace(old.key, answer={"total": 5400}))) == [
        ("Guideline", GUIDELINE.text, "Use **simple** factors, with no tail."),
        ("Paid, row 1", "", "2020; 9; 9; 9"),
        ("Paid, 2023, 12", "900", "900.4"),
        ("Key, Total ultimate, $000", "5,000", "5,400"),
    ]
    for anchor, said in (
        (text_anchor(GUIDELINE, (6, 21)), "are gone"),
        (text_anchor(GUIDELINE, (38, 45)), "still occur"),
        (text_anchor(old.instance, (0, 7)), "unchanged"),
        (cells((0, "12")), "moved"),
    ):
        assert said in fate(anchor, old.instance.exhibits, new, old.key)


@pytest.fixture
def answer(workspace, tmp_path):
    """Exports one flag as CSV, and imports it with the cells given. Returns what the import said."""
    add_pack(workspace, entry("a"))
    flag(workspace, "P", "a", FlagKind.OTHER, note="Odd")
    export_flags(workspace.path, path := tmp_path / "flags.csv", Options())
    [exported] = csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig")))

    def answer_(cells, only=None, separator=","):
        row = {name: cell for name, cell in (exported | cells).items() if not only or name in only}
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(
            [["Our replies"], [], [name.upper() for name in row], row.values()]
        )
        path.write_text(text.getvalue(), encoding="utf-8")
        imported = take_back(workspace, path)
        return " ".join((*imported.failures, *imported.lines()))

    return answer_


def test_a_workbook_is_applied_once_and_an_old_copy_undoes_nothing(workspace, answer):
    first = {"Status": " ACCEPTED ", "Reply": "Agreed; thank you"}
    assert "1 status and 1 reply" in answer(first, only=("Flag id", "Status", "Reply"), separator=";")
    assert "1 status and 0 replies" in answer(first | {"Status": "Fixed"})
    assert "no new status" in answer(first) and "no new status" in answer({})
    [raised] = raised_flags(workspace)
    assert raised.status is Status.FIXED and [said.body.text for said in raised.comments] == [
        "Agreed; thank you"
    ]
    set_status(workspace, Status.DUPLICATE)
    assert "was kept, for row 4" in answer({"Status": "Rejected"})


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Status": "Maybe"}, "row 4: “Maybe” is not a status"),
        ({"Flag id": "x"}, "has no flag “x”"),
        ({"Flag id": ""}, "no Flag id"),
    ],
)
def test_a_workbook_with_a_bad_row_changes_nothing(workspace, answer, cells, cause):
    assert cause in answer({"Reply": "Yes"} | cells)
    assert raised_flags(workspace)[0].comments == ()
