import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from task_packs.harness.clean_up import read_answer, read_strictly
from task_packs.model.forms import FREE_TEXT, ChoiceSet, Figure, Grid, Option, Text
from tests.task_packs.harness.fixtures import ANSWER, FORM

RIGHT = json.dumps(ANSWER)
OTHER = json.dumps({"verdict": "incorrect", "total": 260})


@pytest.mark.parametrize(
    ("reply", "step"),
    [
        (f"Here it is:\n```json\n{RIGHT}\n```\nHope that helps {{:", "out of the text"),
        (f'The factors are {{"12": 1.5}}, and {{"broken": so {RIGHT}', "out of the text"),
        (f"{RIGHT} That is, {RIGHT}", "out of the text"),
        (f"Draft: {OTHER}\nChecking again gives {RIGHT}", "final restatement"),
        (f"{OTHER}\nThat omits 2024. Final answer:\n```json\n{RIGHT}```", "final restatement"),
        (f"Final answer: {OTHER} Sorry, corrected: {RIGHT}", "final restatement"),
        (f"My initial figure was off. Final: {RIGHT}. The draft was {OTHER}", "final restatement"),
        (f'So {{"verdict": "incorrect"}}, in full {RIGHT}', "final restatement"),
        (json.dumps({"draft": json.loads(OTHER), "final_answer": ANSWER}), "final_answer"),
        ('```json\n{\n  "verdict": "incorrect",\n  "total": 315,\n}\n```', "Dropped a comma"),
        ('{"working": [1, 2, ], "verdict": "incorrect", "total": 315,}', "Dropped a comma"),
        (json.dumps(RIGHT), "sent as a string"),
        (json.dumps({"answer": RIGHT}), "sent as a string"),
        (json.dumps({"result": ANSWER}), "Took the object from “result”"),
        ('{"Verdict": "WRONG", "total": "315"}', "form's own spelling"),
    ],
)
def test_an_answer_is_read_and_the_step_is_told(reply, step):
    reading = read_answer(FORM, reply)
    assert (reading.answer, reading.fault) == (ANSWER, "")
    assert step in " ".join(reading.steps)


def test_a_comma_inside_text_is_left_alone():
    form = (Text(id="note", label="Note"), *FORM)
    reading = read_answer(form, '{"note": "a,} b, ]", "verdict": "correct",}')
    assert (reading.answer["note"], reading.steps) == (
        "a,} b, ]",
        ["Dropped a comma before a closing bracket."],
    )


def test_a_clean_reply_needs_no_step():
    assert read_answer(FORM, f" {RIGHT}\n").steps == []


@pytest.mark.parametrize(
    "reply",
    [
        f"{OTHER}\n{RIGHT}",
        f"It is {OTHER} or {RIGHT}",
        f"{OTHER[:-1]},}} {RIGHT}",
        f"Final answer: {RIGHT} or perhaps {OTHER}",
        f"Final answer: {OTHER} Final answer: {RIGHT}",
        f"{OTHER}. Alternatively, with revised factors, {RIGHT}",
        f"{OTHER}. Alternatively the final figure may be {RIGHT}",
        f"[{OTHER}, {RIGHT}]",
        f'{{"low": {OTHER}, "high": {RIGHT}}}',
        '{"verdict": "incorrect", "total": 260, "total": 315}',
        '{"verdict": "incorrect", "total": 260, "Total": 315}',
    ],
)
def test_two_answers_fail(reply):
    reading = read_answer(FORM, reply)
    assert reading.conflict and reading.answer == {}


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "It is 315.",
        RIGHT[:-3],
        '{"total": NaN}',
        '{"total": 1e999}',
        r'{"verdict": "\ud800"}',
        '{"a":' * 50_000,
    ],
    ids=range(7),
)
def test_no_answer_fails(reply):
    reading = read_answer(FORM, reply)
    assert reading.fault and not reading.conflict and reading.answer == {}


@pytest.mark.parametrize(
    ("unit", "sent", "read"),
    [
        ("$", "$1,234.50", 1234.5),
        ("$000", "-7,392", -7392),
        ("%", "6.2%", 6.2),
        ("$000", "$7,392", None),
        ("", "6.2%", None),
        ("", "0,125", None),
        ("", "1,5", None),
        ("$", "100 or 200", None),
    ],
)
def test_a_figure_in_quotes_is_read_only_where_it_has_one_meaning(unit, sent, read):
    reading = read_answer((Figure(id="x", label="X", unit=unit),), json.dumps({"x": sent}))
    assert (reading.answer["x"], bool(reading.fault)) == (sent if read is None else read, read is None)


@pytest.mark.parametrize("sent", [[1, 2], [[1], [2]], ["1", "2"], "[1, 2]", {"2024": 2, "2023": 1}])
def test_a_column_of_figures(sent):
    form = (Grid(id="x", label="X", rows=("2023", "2024"), columns=("Ultimate",)),)
    reading = read_answer(form, json.dumps({"x": sent}))
    assert (reading.answer, reading.fault) == ({"x": [[1], [2]]}, "")
    assert read_answer(form, '{"x": [1]}').fault


def test_an_empty_set_is_an_answer():
    form = (ChoiceSet(id="x", label="X", options=(Option("a", "A"),)),)
    reading = read_answer(form, '{"x": []}')
    assert (reading.answer, reading.fault) == ({"x": []}, "")


def test_with_clean_up_off_only_the_bare_object_counts():
    assert read_strictly(FORM, RIGHT).answer == ANSWER
    assert read_strictly(FORM, f"```json\n{RIGHT}\n```").answer == {}


def test_free_text_is_the_reply_itself():
    assert read_answer(FREE_TEXT, " Out of appetite. ").answer == {"answer": "Out of appetite."}


prose = st.text(st.characters(exclude_characters="{}", exclude_categories=["Cs"]), max_size=60)


@given(prose, prose)
def test_prose_around_one_answer_never_changes_it(before, after):
    assert read_answer(FORM, f"x{before}{RIGHT}{after}").answer == ANSWER


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["verdict", "total", "g", "s", "z"]), inner)
    ),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(["verdict", "total", "g", "s", "z"]), values))
def test_whatever_is_read_can_be_stored(sent):
    grid = Grid(id="g", label="G", rows=("a",), columns=("b", "c"))
    form = (*FORM, grid, ChoiceSet(id="s", label="S", options=(Option("a", "A"),)))
    answer = read_answer(form, json.dumps(sent)).answer
    assert msgspec.json.decode(msgspec.json.encode(answer)) == answer
