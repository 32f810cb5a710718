import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from task_packs.model.exhibits import Triangle
from task_packs.model.triangle_views import calendar_periods, heat, views_of


def triangle(measure, values, segment="", ages=None):
    origins = tuple(str(2020 + row) for row in range(len(values)))
    ages = ages or tuple(12 * (age + 1) for age in range(max(map(len, values))))
    return Triangle(measure, measure, origins, ages, tuple(map(tuple, values)), measure, segment)


PAID = triangle("paid", [[100, 200, 250], [300, 450], [120]])
REPORTED = triangle("reported", [[200, 260, 270], [500, 600], [240]])
CLOSED = triangle("closed_count", [[10, 18, 20], [20, 35], [12]])
COUNTS = triangle("reported_count", [[20, 21, 21], [40, 40], [24]])


def tables(shown, *others):
    return {view.id: view.table for view in views_of(shown, others)}


def test_link_ratios_sit_under_their_later_age_with_averages_after():
    table = tables(PAID)["link_ratios"]
    assert [(column.id, column.title) for column in table.columns[1:]] == [("24", "12–24"), ("36", "24–36")]
    assert table.rows == (
        ("2020", 2.0, 1.25),
        ("2021", 1.5, None),
        ("2022", None, None),
        ("Simple average", 1.75, 1.25),
        ("Volume-weighted", 650 / 400, 1.25),
        ("Latest five, weighted", 650 / 400, 1.25),
    )


def test_the_latest_five_leave_out_older_years_and_a_zero_still_carries_weight():
    links = tables(triangle("paid", [[10, 90], [0, 100], *[[50, 100]] * 4, [7]]))["link_ratios"].column("24")
    assert links[1] is None
    assert links[-3:] == [pytest.approx((9 + 4 * 2) / 5), 590 / 210, 500 / 200]


def test_every_triangle_of_a_segment_offers_the_same_views():
    every = (PAID, REPORTED, CLOSED, COUNTS)
    assert {tuple(tables(shown, *every)) for shown in every} == {tuple(tables(PAID, *every))}


def test_increments_are_not_called_cumulative():
    assert tables(replace(PAID, note="Cumulative, $000."))["incremental"].note == "Incremental, $000."


def test_views_across_triangles_derive_case_reserves_and_open_counts():
    shown = tables(PAID, REPORTED, CLOSED, COUNTS)
    assert shown["incremental"].rows[0] == ("2020", 100, 100, 50)
    assert shown["paid_to_reported"].rows[1] == ("2021", 0.6, 0.75, None)
    assert shown["average_case"].rows[0] == ("2020", 10, 20, 20)
    assert shown["paid_per_closure"].rows[0] == ("2020", 10, 12.5, 25)
    assert shown["closure_rates"].rows[1] == ("2021", 0.5, 0.875, None)


def test_only_triangles_of_the_same_segment_are_set_against_each_other():
    elsewhere = triangle("reported", REPORTED.values, segment="Property")
    assert list(tables(PAID, elsewhere)) == ["values", "link_ratios", "incremental"]


def test_heat_picks_out_a_raised_diagonal():
    rows = [[1000 * 1.2**age + row for age in range(6 - row)] for row in range(6)]
    raised = triangle("reported", [[*row[:-1], row[-1] * 1.22] for row in rows])
    heats = heat(views_of(raised)[1])
    assert {cell for cell, found in heats.items() if found.strength > 0.5} == {
        (4, "24"), (3, "36"), (2, "48"), (1, "60"),
    }  # fmt: skip
    assert heats[4, "24"].departure == pytest.approx(0.22, abs=0.001)
    assert all(found.strength > -0.3 for found in heats.values())


def test_calendar_periods_follow_annual_origins_under_half_yearly_ages():
    cells, names = calendar_periods(triangle("paid", [[1, 2, 3, 4], [1, 2]], ages=(6, 12, 18, 24)))
    assert cells[0, "24"] == cells[1, "12"] != cells[1, "6"]
    assert names[cells[0, "24"]] == "2021"


@given(st.lists(st.lists(st.none() | st.integers(-3, 3), max_size=4), min_size=1, max_size=6))
def test_gaps_zeros_and_ragged_rows_keep_the_shape(rows):
    family = [
        triangle(measure, rows[::step], ages=(12, 24, 36, 48))
        for measure, step in (("paid", 1), ("case", -1), ("closed_count", -1), ("open_count", 1))
    ]
    views = views_of(family[0], family)
    assert len(views) == 7
    for view in views:
        assert all(len(row) == len(view.table.columns) for row in view.table.rows)
        assert view.table.column("origin")[: len(rows)] == list(family[0].origins)
        assert all(abs(found.strength) <= 1 for found in heat(view).values())
