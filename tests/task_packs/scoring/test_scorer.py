import pytest
from hypothesis import given
from hypothesis import strategies as st

from task_packs.model.attempts import Attempt, Ending, Taker
from task_packs.model.forms import FREE_TEXT, Choice, Figure, Option, Tolerance, When
from task_packs.model.keys import Key, Slip
from task_packs.model.verdicts import Outcome
from task_packs.scoring.scorer import score, score_answer

WRONG = When("verdict", ("incorrect",))
FORM = (
    Choice(
        id="verdict",
        label="Verdict",
        options=(Option("correct", "Correct"), Option("incorrect", "Incorrect")),
    ),
    Choice(id="error", label="Error", options=(Option("tail", "Tail"), Option("trend", "Trend")), when=WRONG),
    Figure(id="total", label="Total", tolerance=Tolerance(relative=0.005, absolute=1), when=WRONG),
)
RIGHT = {"verdict": "incorrect", "error": "tail", "total": 1000}
KEY = Key(answer=RIGHT, slips=(Slip("no_tail", "the chain ladder with no tail", {"total": 950}),))


@pytest.mark.parametrize(
    ("changed", "outcome", "reason"),
    [
        ({}, Outcome.CORRECT, ""),
        ({"total": 1005, "error": " TAIL"}, Outcome.CORRECT, ""),
        ({"total": 1005.01}, Outcome.INCORRECT, ""),
        ({"error": "trend"}, Outcome.INCORRECT, ""),
        ({"verdict": "correct"}, Outcome.INCORRECT, ""),
        ({"total": float("nan")}, Outcome.INCORRECT, ""),
        ({"total": 951}, Outcome.INCORRECT, "matches the chain ladder with no tail"),
        ({"total": 1_001_000}, Outcome.INCORRECT, "a slip in units"),
    ],
)
def test_verdict_error_and_figure_must_all_be_right(changed, outcome, reason):
    verdict = score_answer(FORM, KEY, RIGHT | changed)
    assert verdict.outcome is outcome and reason in verdict.reason and bool(verdict.reason) == bool(reason)


@pytest.mark.parametrize("ending", [Ending.NOT_COMPLETED, Ending.SKIPPED, Ending.CANCELLED, Ending.TIMED_OUT])
def test_what_could_not_be_scored_is_not_wrong(ending):
    assert (
        score(FORM, KEY, Attempt(id="a", taker=Taker("m"), answer={}, ending=ending)).outcome
        is Outcome.UNSCORED
    )


def test_free_text_that_differs_from_the_key_waits_for_a_person():
    key = Key(answer={"answer": "Out of appetite"})
    outcomes = [
        score_answer(FREE_TEXT, key, {"answer": text}).outcome for text in ("out of  appetite", "No", "")
    ]
    assert outcomes == [Outcome.CORRECT, Outcome.UNSCORED, Outcome.INCORRECT]


@given(st.integers(-(10**9), 10**9), st.sampled_from([-1, 1]))
def test_a_figure_on_the_edge_of_its_tolerance_passes_and_one_beyond_fails(cents, side):
    key = cents / 100
    edge = max(abs(key) * 0.005, 1)
    for factor, outcome in ((1, Outcome.CORRECT), (1.001, Outcome.INCORRECT)):
        answer = RIGHT | {"total": key + side * edge * factor}
        assert score_answer(FORM, Key(answer=RIGHT | {"total": key}), answer).outcome is outcome
