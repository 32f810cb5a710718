"""Rounding, and wording that is read back."""

from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from task_packs.tasks.kit.rounding import half_up
from task_packs.tasks.kit.tables import Papers, date, number, percent, table
from task_packs.tasks.kit.wording import Guideline, Phrasings
from task_packs.tasks.kit.years import in_years


@given(st.integers(-(10**9), 10**9), st.integers(-2, 4))
def test_ties_round_away_from_zero_as_in_a_spreadsheet(steps, decimals):
    tie = (Decimal(steps) + Decimal("0.5")).scaleb(-decimals)
    expected = float(tie.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP))
    assert half_up(float(tie), decimals) == half_up(np.array([float(tie)]), decimals)[0] == expected


def test_a_table_holds_exactly_what_it_shows():
    columns = (
        number("a", "", [2.675, np.nan], 2),
        percent("b", "", [0.12345, 0]),
        date("c", "", ["2024-02-29", None]),
    )
    shown = table("t", "", *columns)
    assert shown.rows == ((2.68, 0.123, "2024-02-29"), (None, 0, None))
    assert np.isnat(Papers([shown]).dates("t", "c")).tolist() == [False, True]


def test_a_date_in_years_by_month_and_by_day():
    july = np.array(["2023-07-01", "2024-07-01"], "datetime64[D]")
    assert in_years(july).tolist() == [2023.5, 2024.5]
    assert in_years(july, by_day=True) == pytest.approx([2023 + 181 / 365, 2024 + 182 / 366])


def test_a_guideline_gives_back_the_parameters_as_printed():
    guideline = Guideline("PRC-06")
    text = guideline.exhibit(base=1000, target=2500, trend=1.23456).text
    assert guideline.parameters(text) == {"base": 1000, "target": 2500, "trend": 1.235}
    with pytest.raises(ValueError, match="not the guideline"):
        guideline.parameters(text.replace("add that deductible back", "leave it"))


def test_memos_vary_keep_to_their_length_and_state_their_facts():
    phrasings = Phrasings("PRC-05")
    blanks = {"company": "A", "year": 2024, "amount": 1_250_000, "system": "the billing system"}
    memos = [phrasings.memo(np.random.default_rng(seed), ["charge finished"], **blanks) for seed in range(30)]
    assert len(set(memos)) == len(memos)
    for memo in memos:
        charge, finished = (phrasings.stated(memo, fact) for fact in ("charge", "finished"))
        assert 150 <= len(memo.split()) <= 350
        assert f"{charge.quote} {finished.quote}" in memo
        assert charge.blanks["amount"] == 1_250_000
        assert phrasings.stated(memo, "continuing") is None
