import contextlib
import math

import pytest
from babel.numbers import format_decimal, get_decimal_symbol
from hypothesis import given
from hypothesis import strategies as st

from task_packs.model.exhibits import Triangle
from task_packs.model.figure_entry import NotAFigure, read_figure, settle, split_cells
from task_packs.model.figure_slips import span_of
from task_packs.model.forms import Figure
from task_packs.tasks.draws import Draw
from task_packs.tasks.registry import all_tasks


@pytest.mark.parametrize(
    ("text", "unit", "mark", "values"),
    [
        ("7,392", "$000", ".", [7392]),
        ("$7.39m", "$000", ".", [7390]),
        ("$7.39m", "$", ".", [7_390_000]),
        ("USD 7.39 million", "$m", ".", [7.39]),
        ("7392K", "$000", ".", [7392]),
        ("(1,200)", "$", ".", [-1200]),
        (" $ (1,200.50) ", "$", ".", [-1200.5]),
        ("($1.2m)", "$000", ".", [-1200]),
        ("−1 200", "", ".", [-1200]),
        ("1200-", "", ".", [-1200]),
        ("6.2%", "%", ".", [6.2]),
        ("(6.2)%", "%", ".", [-6.2]),
        ("6.2", "%", ".", [6.2]),
        ("6.2%", "", ".", [0.062]),
        ("1.03E+07", "$", ".", [10_300_000]),
        (".5", "", ".", [0.5]),
        ("12 claims", "claims", ".", [12]),
        ("1.234,5", "", ".", [1234.5]),
        ("0,125", "", ".", [0.125]),
        ("7,39", "", ",", [7.39]),
        ("7.39", "", ",", [7.39]),
        ("1,234,567", "", ",", [1_234_567]),
        ("7,392", "", ",", [7.392, 7392]),
        ("7.392", "", ",", [7392, 7.392]),
        ("7,39", "", ".", [7.39, 739]),
        ("0.062", "%", ".", [0.062, 6.2]),
        ("$7,392", "$000", ".", [7392, 7.392]),
    ],
)
def test_readings(text, unit, mark, values):
    readings = read_figure(text, unit, mark)
    assert [reading.value for reading in readings] == values
    assert settle(readings) == (values[0] if len(values) == 1 else None)
    assert [settle(readings, reading.assumes) for reading in readings] == values


@pytest.mark.parametrize(
    "text",
    ["", "about 7", "1,23,4", "1.2.3", "--4", "(4", "4%", "7 furlongs", "nan", "1e999", "12 34", "5-7"],
)
def test_what_is_not_an_amount_is_refused(text):
    with pytest.raises(NotAFigure):
        read_figure(text, "$")


@given(
    st.decimals(-(10**10), 10**10, places=3),
    st.sampled_from(["en_US", "en_GB", "de_DE", "fr_FR", "de_CH", "sv_SE", "pt_BR"]),
)
def test_a_figure_in_the_users_locale_is_read_rightly_or_asked_about(number, locale):
    readings = read_figure(format_decimal(number, locale=locale), "", get_decimal_symbol(locale))
    assert readings[0].value == float(number)


@given(st.decimals(-(10**6), 10**6, places=2))
def test_a_scale_word_means_the_same_dollars_in_every_unit(millions):
    in_dollars = [read_figure(f"{millions}m", u)[0].value * size for u, size in (("$", 1), ("$000", 1000))]
    assert in_dollars == pytest.approx([float(millions) * 1e6] * 2)


@given(st.text("0123456789.,()-$%ekm \t٣²", max_size=14), st.sampled_from(["", "%", "$000"]))
def test_any_text_gives_finite_figures_or_a_message(text, unit):
    with contextlib.suppress(NotAFigure):
        assert all(math.isfinite(reading.value) for reading in read_figure(text, unit, ","))


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1,200\t3\r\n4\t\r\n\t\r\n", [["1,200", "3"], ["4", ""]]),
        ("1,200\n\n1 300,5\n", [["1,200"], ["1 300,5"]]),
        ("1,200, 1,300", [["1,200", "1,300"]]),
        ("1,2; 1,3", [["1,2", "1,3"]]),
        ("1.52 1.25", [["1.52", "1.25"]]),
    ],
)
def test_pasted_blocks(text, cells):
    assert split_cells(text) == cells


def test_a_thousandfold_slip_is_judged_by_the_exhibits_in_their_own_unit():
    paid = Triangle("paid", "Paid", ("2025", "2026"), (12, 24), ((700, 1200), (750,)), note="In $000.")
    counts = Triangle("counts", "Claims", ("2025", "2026"), (12, 24), ((140, 190), (150,)))
    span = span_of([paid, counts])
    assert "smaller" in span.doubt(40_000, "$")
    assert not span.doubt(2500, "$000")
    assert not span.doubt(2_500_000, "$")
    assert "larger" in span.doubt(2_500_000, "$000")
    assert "smaller" in span.doubt(2500, "$")
    assert not span.doubt(1.05, "")


def test_no_right_answer_to_a_built_in_task_draws_the_caution():
    cautions = {}
    for task in (task for task in all_tasks().values() if task.pack != "underwriting"):
        instance, key = task.generate(Draw(5, task.id, max(task.minutes), 0))
        for field in instance.form:
            if isinstance(field, Figure) and field.id in key.answer and (span := span_of(instance.exhibits)):
                cautions[task.id, field.id] = span.doubt(key.answer[field.id], field.unit)
    assert len(cautions) > 10 and {place: said for place, said in cautions.items() if said} == {}
