import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_store.benchmark.attempts import attempt_heads
from data_store.benchmark.items import load_item
from data_store.benchmark.subjects import Scope, reaches
from data_store.exposure import Exposure, expose, exposures
from data_store.records.ledger import change, standing
from data_store.records.undo import UndoStack
from data_store.review.flags import Flag, FlagKind, Severity
from data_store.review.links import link, namesakes
from data_store.review.overrides import Override, override
from data_store.review.queue import NOT_REVIEWED, Order, Query, filter_choices, queue, queue_lines
from data_store.review.reviews import Judgement, Review, give
from data_store.search.hits import search
from data_store.search.index import build_index
from data_store.search.places import locate
from data_store.search.terms import Terms
from data_store.workspace import Workspace
from task_packs.model.verdicts import Outcome
from tests.made import COLLEAGUE, REVIEWER, add_pack, entry


@pytest.fixture
def book(workspace):
    add_pack(
        workspace,
        entry("a", planted="inflation", rule="G4", answers={"m1": 5000.0, "m2": 1.0}),
        entry("b", tier=2, planted="inflation", answers={"m1": 1.0}),
        entry("c", tier=2, planted="mix", answers={"m2": 5000.0}),
        entry("d", task="T-2", planted="inflation", rule="G4"),
    )
    build_index(workspace)
    return workspace


def raise_flag(workspace, n, scope=Scope.ITEM, author=REVIEWER, note=""):
    item = load_item(workspace, n)
    [reach] = [reach for reach in reaches(item.instance, item.key) if reach.scope is scope]
    details = {"kind": FlagKind.UNFAIR, "severity": Severity.BLOCKS, "note": note}
    with change(workspace, author.id, "Raise flag") as made:
        made.put(Flag(item=item.id, key_revision=item.key.revision, reach=reach, **details))


@pytest.mark.parametrize(
    ("scope", "shown_on"),
    [(Scope.ITEM, [1]), (Scope.TASK, [1, 2, 3]), (Scope.PLANTED, [1, 2]), (Scope.RULE, [1, 4])],
)
def test_a_flag_shows_on_every_item_in_its_scope(book, scope, shown_on):
    raise_flag(book, 1, scope)
    assert queue(book, Query(flag_kinds=("unfair",))) == queue(book, Query(flag_kinds=("any",))) == shown_on
    assert [n for n, line in queue_lines(book, [1, 2, 3, 4], REVIEWER.id).items() if line.flags] == shown_on
    assert queue(book, Query(flag_kinds=("wrong_key",))) == []


def test_taker_and_verdict_filters_hold_for_one_attempt_and_follow_overrides(book):
    m1 = filter_choices(book).takers[0][0]
    wrong = Query(takers=(m1,), outcomes=(Outcome.INCORRECT,))
    assert queue(book, wrong) == [2]
    assert queue(book, Query(tiers=(2,), tasks=("T-1",))) == [2, 3]

    with change(book, REVIEWER.id, "Override") as made:
        [head] = attempt_heads(book, 2)
        override(
            made, Override(item=load_item(book, 2).id, attempt=head.id, outcome=Outcome.CORRECT, reason="x")
        )
    assert queue(book, wrong) == []
    assert queue_lines(book, [2], None)[2].correct == 1
    assert attempt_heads(book, 2)[0].outcome is Outcome.INCORRECT


def test_review_state_is_each_persons_own(book):
    with change(book, COLLEAGUE.id, "Mark") as made:
        give(made, Review(item=load_item(book, 2).id, judgement=Judgement.UNSURE, key_revision=""))
    assert queue(book, Query(reviews=(NOT_REVIEWED,)), COLLEAGUE.id) == [1, 3, 4]
    assert queue(book, Query(reviews=("unsure",)), COLLEAGUE.id) == [2]
    assert queue(book, Query(reviews=(NOT_REVIEWED,)), REVIEWER.id) == [1, 2, 3, 4]


def test_the_random_order_follows_its_seed(workspace):
    add_pack(workspace, *(entry(str(n)) for n in range(30)))
    first, again, other = (queue(workspace, Query(order=Order.RANDOM, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert first != sorted(first) == sorted(other)


def test_linked_items_show_as_one(workspace):
    add_pack(workspace, entry("a", answers={"m1": 1.0}), entry("a", question="Reworded", answers={"m2": 1.0}))
    workspace.rows("UPDATE item_row SET authored = 0")
    assert (queue(workspace, Query()), namesakes(workspace, 1)) == ([1, 2], [2])
    with change(workspace, REVIEWER.id, "Link") as made:
        link(made, load_item(workspace, 2).id, load_item(workspace, 1).id)
    assert (queue(workspace, Query()), namesakes(workspace, 1)) == ([1], [])
    assert queue(workspace, Query(takers=(filter_choices(workspace).takers[1][0],))) == [1]
    assert queue_lines(workspace, [1], None)[1].attempts == 2


@given(st.lists(st.sampled_from([*Judgement, "undo", "redo"]), max_size=12))
def test_undo_and_redo_follow_a_plain_stack_and_erase_nothing(tmp_path_factory, actions):
    with Workspace(tmp_path_factory.mktemp("undo") / "w.fairmark", create=True) as workspace:
        workspace.rows("PRAGMA synchronous = OFF")
        stack, past, future, written = UndoStack(), [], [], 0
        for action in actions:
            if isinstance(action, Judgement):
                with change(workspace, REVIEWER.id, "Mark") as made:
                    give(made, Review(item="x", judgement=action, key_revision=""))
                stack.push(made)
                past, future = [*past, action], []
            elif action == "undo" and past:
                stack.undo()
                future.append(past.pop())
            elif action == "redo" and future:
                stack.redo()
                past.append(future.pop())
            else:
                continue
            written += 1
            assert [record.body.judgement for record in standing(workspace, Review)] == past[-1:]
        assert workspace.value("SELECT count(*) FROM record") == written


def test_an_undo_does_not_bury_someone_elses_edit(workspace):
    stack = UndoStack()
    for author, judgement in [(REVIEWER, "sound"), (REVIEWER, "unsure"), (COLLEAGUE, "flawed")]:
        with change(workspace, author.id, "Edit") as made:
            made.put(Review(item="x", judgement=Judgement(judgement), key_revision=""), thread="t")
        if author is REVIEWER:
            stack.push(made)
    stack.undo()
    found = {(record.body.judgement, record.conflicted) for record in standing(workspace, Review)}
    assert found == {("flawed", True), ("sound", True)}


def test_exposure_follows_the_user_to_another_workspace(book, tmp_path):
    seen = Exposure.to(load_item(book, 1).instance, REVIEWER.id, "key")
    expose(book, REVIEWER.id, seen)
    expose(book, REVIEWER.id, seen)
    assert len(standing(book, Exposure)) == 1
    with Workspace(tmp_path / "other.fairmark", create=True) as other:
        assert (exposures(other, REVIEWER.id), exposures(other, COLLEAGUE.id)) == ({seen}, set())


@pytest.mark.parametrize(
    ("typed", "count", "label", "quote"),
    [
        ("QUOKKA", 4, "m1, step 3", "quokka"),
        ("quok", 4, "m1, step 3", "quok"),
        ("1,760", 4, "Paid, 2022, 24", "2022: 24 = 1,760"),
        ("volume weighted", 4, "Guideline", "volume-weighted"),
        ('"book c to"', 1, "Question", "book c to"),
    ],
)
def test_search_leads_to_the_exact_place(book, typed, count, label, quote):
    terms = Terms.typed(typed)
    hits = search(book, terms, 100)
    anchor = locate(book, hits[0], terms).anchor
    assert (len(hits), anchor.label, anchor.quote) == (count, label, quote)


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        ("1760", ["1,760"] * 4),
        ("$1,760", ["1,760"] * 4),
        ("quokka 5,000.0", ["quokka"] * 2),
        ('"total is 5,000"', ["total is 5000"] * 2),
        ("17,60", []),
        ("0.1760", []),
    ],
)
def test_a_figure_is_found_with_or_without_its_separators(book, typed, matches):
    terms = Terms.typed(typed)
    assert [locate(book, hit, terms).match for hit in search(book, terms, 100)] == matches


def test_a_blind_search_finds_no_traces_and_no_one_elses_flags(book):
    raise_flag(book, 1, author=COLLEAGUE, note="quokka")
    raise_flag(book, 2, note="quokka")
    assert len(search(book, Terms.typed("quokka"), 100)) == 6
    assert [hit.item for hit in search(book, Terms.typed("quokka"), 100, blind_for=REVIEWER.id)] == [2]


def test_typed_text_is_never_query_syntax(book):
    @given(
        st.text()
        | st.lists(st.sampled_from(['"', "*", "NOT", "(", "text:", "quokka", " ", "\0"])).map("".join)
    )
    def check(typed):
        terms = Terms.typed(typed)
        assert all(locate(book, hit, terms).where for hit in search(book, terms, 2))

    check()
