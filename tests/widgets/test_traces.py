import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from task_packs.model.attempts import Attempt, Step, Taker
from task_packs.model.instances import Instance
from widgets.text.passages import Passage, render
from widgets.traces.view import TraceView

ITEM = Instance(benchmark="test", id="a", task="T", question="What is it?")


@pytest.fixture
def show(qtbot):
    view = TraceView()
    qtbot.addWidget(view)
    view.resize(500, 600)
    view.show()

    def show_(*steps):
        view.show_attempt(Attempt(id="x", taker=Taker("m"), answer={"answer": "42"}, steps=steps), ITEM)
        return view

    return show_


def drawn(view, step):
    return view.drawn(view.row_of(step)).page.document


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $10",
        "<answer>7</answer>",
        "<img src='http://127.0.0.1:9/x.png'> <b>bold</b> &amp;",
        "![chart](http://127.0.0.1:9/x.png) and [a link](file:///x)",
        "2*3*4 = 24 and snake_case_name",
    ],
)
def test_a_traces_text_shows_as_written_and_loads_nothing(show, text):
    document = drawn(show(Step("assistant", text)), 0)
    assert document.toPlainText() == text
    assert not any(look.isImageFormat() or look.toCharFormat().isAnchor() for look in document.allFormats())


def test_the_answer_comes_first_and_results_follow_their_calls(show):
    view = show(
        Step("reasoning", "Let me think."),
        Step("call", "first()", language="python"),
        Step("call", "second()", language="python"),
        Step("result", "two", call=2),
        Step("result", "year,paid\n2021,1000\n2022,1100", call=1),
    )
    assert view.passages[0].text == "42"
    assert [passage.ref for passage in view.passages if passage.ref >= 0] == [0, 1, 4, 2, 3]
    assert view.passages[view.row_of(0)].folded
    assert drawn(view, 4).rootFrame().childFrames()[0].columns() == 2


def test_long_output_unfolds_by_key_and_errors_are_jumped_to_in_a_ring(show, qtbot):
    steps = []
    for number in range(300):
        steps.append(Step("call", "run()"))
        steps.append(Step("result", "line\n" * 50, call=2 * number, error=number in (7, 250)))
    view, reached = show(*steps), []
    for _ in range(3):
        assert view.next_error()
        reached.append(view.selected_anchor().step)
        assert view.caret[0] in dict(view.visible_rows())
    assert reached == [14, 500, 14]
    qtbot.keyClick(view, Qt.Key.Key_Down, Qt.KeyboardModifier.ControlModifier)
    assert drawn(view, 15).toPlainText().count("line") == 4
    qtbot.keyClick(view, Qt.Key.Key_Return)
    assert drawn(view, 15).toPlainText().count("line") == 50


@given(
    st.lists(st.sampled_from(["**bold** ", "`code` ", "😀 ", "\n\n- ", "שלום ", "a|b ", "\n# "]), max_size=8)
)
def test_a_selection_is_anchored_in_the_stored_text_however_it_was_drawn(qapp, lead):
    text = "".join(lead) + "needle *tail*"
    page = render(Passage(0, text))
    found = page.document.find("needle")
    start, end = page.stored_span(found.selectionStart(), found.selectionEnd())
    assert text[start:end] == "needle"
    assert page.drawn_span((start, end)) == (found.selectionStart(), found.selectionEnd())
