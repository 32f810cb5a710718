"""Small cases with the arithmetic written out, for what no published example covers."""

from dataclasses import replace

import numpy as np
import pytest

from task_packs.tasks.actuarial.frame.parts import Run
from task_packs.tasks.actuarial.ratemaking.deductibles import method as deductibles
from task_packs.tasks.actuarial.ratemaking.expenses import method as expenses
from task_packs.tasks.actuarial.ratemaking.indication import method as indication
from task_packs.tasks.actuarial.ratemaking.on_level import method as on_level
from task_packs.tasks.actuarial.ratemaking.territories import method as territories
from task_packs.tasks.actuarial.reserving.claim_triangles import method as claim_triangles
from task_packs.tasks.kit.tables import Papers, date, number, plain, table, text
from task_packs.tasks.kit.wording import Statement

SAID = Statement("", {"filing": 2})


def floats(*values):
    return np.array(values, float)


LEDGER = [
    (1, "2023-11-10", "2023-11-20", "2023-11-21", "Reserve", 10_000),
    (1, "2023-11-10", "2023-11-20", "2023-12-15", "Reserve", 8_000),
    (1, "2023-11-10", "2023-11-20", "2023-12-31", "Indemnity", 3_000),
    (9, "2023-11-10", "2023-11-20", "2023-12-31", "Indemnity", 3_000),
    (5, "2023-03-01", "2023-03-02", "2023-03-03", "Reserve", 20_000),
    (2, "2023-12-20", "2024-01-05", "2024-01-08", "Reserve", 5_000),
    (1, "2023-11-10", "2023-11-20", "2024-03-02", "Reserve", 0),
    (9, "2023-11-10", "2023-11-20", "2024-03-03", "Reserve", 8_000),
    (3, "2024-02-01", "2024-02-02", "2024-06-03", "ALAE", 2_000),
    (4, "2024-02-01", "2024-02-02", "2024-06-03", "ALAE", 2_000),
    (9, "2023-11-10", "2023-11-20", "2024-11-10", "Salvage", 1_000),
    (2, "2023-12-20", "2024-01-05", "2025-01-02", "Indemnity", 7_000),
]


# Cells are 2023 at 12 and 24 months, then 2024 at 12.
@pytest.mark.parametrize(
    ("switch", "paid", "case"),
    [
        ("", (3, 3 - 1, 2 + 2), (8 + 20, 8 + 20 + 5, 0)),
        ("report_year_origin", (3, 2, 4), (28, 28, 5)),
        ("age_from_accident_date", (3, 2, 4), (28 + 5, 33, 0)),
        ("reserves_not_carried", (3, 2, 4), (28, 8 + 5, 0)),
        ("recoveries_ignored", (3, 3, 4), (28, 33, 0)),
        ("duplicates_counted", (6, 5, 4), (28, 33, 0)),
        ("valid_payments_dropped", (3, 2, 2), (28, 33, 0)),
    ],
)
def test_triangles_from_transactions(switch, paid, case):
    names = ("claim", "accident", "report", "posting", "type", "amount")
    builders = zip((plain, date, date, date, text, number), names, zip(*LEDGER, strict=True), strict=True)
    exhibits = (
        claim_triangles.GUIDELINE.exhibit(year=2024),
        table("transactions", "", *(build(name, "", values) for build, name, values in builders)),
        table("cross_reference", "", plain("old", "", [1]), plain("new", "", [9])),
    )
    figures = claim_triangles.build(claim_triangles.read(Papers(exhibits)), Run.of(switch))
    assert figures["paid"].ravel()[:3] == pytest.approx(paid)
    assert figures["reported"].ravel()[:3] == pytest.approx(np.add(paid, case))


# Adjusted exposures are 3,000 and 1,000, so capped pure premiums are 200 and 400 against 250 statewide:
# indications of 0.8 and 1.6. Current relativities average 1.25, and credibility is 1 and 0.5.
@pytest.mark.parametrize(
    ("switch", "relativity"),
    [
        ("", (0.5 * 1.6 + 0.5 * 2 / 1.25) / 0.8),
        ("class_mix_ignored", (0.5 * 2.8 + 0.5 * 2 / (4000 / 3500)) / 0.7),
        ("large_claims_uncapped", (0.5 * 450 / 262.5 + 0.5 * 1.6) / (200 / 262.5)),
        ("complement_not_normalised", (0.5 * 1.6 + 0.5 * 2) / 0.8),
        ("not_rebased", 1.6),
    ],
)
def test_territory_relativities(switch, relativity):
    assert territories.relativities(TERRITORIES, Run.of(switch))["relativities"] == pytest.approx(
        [relativity]
    )


@pytest.mark.parametrize(
    ("switch", "weight"), [("", 0.5), ("linear_credibility", 0.25), ("credibility_ignored", 1)]
)
def test_territory_credibility(switch, weight):
    book = replace(TERRITORIES, current=floats(1, 1))
    expected = (weight * 1.6 + (1 - weight) * 1) / 0.8
    assert territories.relativities(book, Run.of(switch))["relativities"] == pytest.approx([expected])


TERRITORIES = territories.Book(
    territories=("Base", "Other"),
    base=0,
    cap=100_000,
    exposure=floats(3000, 500),
    claims=floats(2000, 1082 / 4),
    losses=floats(600_000, 450_000),
    current=floats(1, 2),
    by_class=floats((3000, 0), (0, 500)),
    class_relativities=floats(1, 2),
    large=floats(90_000, 150_000),
    large_territory=np.array([0, 1]),
)


# In 2024: +10% at renewal from January 1 reaches 1/8 of the first half-year's area and 3/8 of the second's.
# +20% in force from July 1 reaches all of the second half. +5% comes after the year.
@pytest.mark.parametrize(
    ("switch", "current", "average"),
    [
        ("", 1.1 * 1.2 * 1.05, (3 + 1.1 + 1.2 + 3 * 1.32) / 8),
        ("written_basis_weights", 1.386, (1.1 + 1.32) / 2),
        ("wrong_policy_term", 1.386, (1 + 1.1 + 2 * 1.32) / 4),
        ("changes_added", 1.35, (3 + 1.1 + 1.2 + 3 * 1.3) / 8),
        ("latest_change_omitted", 1.32, (3 + 1.1 + 1.2 + 3 * 1.32) / 8),
        ("in_force_change_as_renewal", 1.386, (4 + 3 * 1.1 + 1.32) / 8),
    ],
)
def test_on_level_premium(switch, current, average):
    dates = np.array(["2024-01-01", "2024-07-01", "2025-03-01"], "datetime64[D]")
    book = on_level.Book(floats(2024), floats(100), 12, floats(1, 2, 3), dates, floats(0.1, 0.2, 0.05), SAID)
    assert on_level.on_level(book, Run.of(switch))["premium"] == pytest.approx([100 * current / average])


# Six-month policies from January 1, 2026. Premium runs from April 1, 2024 to July 1, 2026, and losses from
# July 1, 2024 to October 1, 2026: 2.25 years each.
@pytest.mark.parametrize(
    ("switch", "included", "losses", "premium"),
    [
        ("", True, 500 * 1.06**2.25 * 1.08, 1200),
        ("", False, 600 * 1.06**2.25 * 1.08, 1200),
        ("premium_not_on_level", True, 500 * 1.06**2.25 * 1.08, 1000),
        ("losses_trended_to_effective_date", True, 500 * 1.06**1.5 * 1.08, 1200),
        ("ulae_omitted", True, 500 * 1.06**2.25, 1200),
        ("catastrophes_counted_twice", True, 600 * 1.06**2.25 * 1.08, 1200),
        ("catastrophes_removed_twice", False, 500 * 1.06**2.25 * 1.08, 1200),
    ],
)
def test_the_projected_loss_ratio(switch, included, losses, premium):
    columns = map(floats, (2024, 1000, 1.2, 600, 1.25, 1082, 100))
    book = indication.Book(*columns, PROVISIONS, 2026, 2026, 0.5, SAID if included else None)
    expected = 100 * losses * 1.25 * 1.1 / (premium * 1.02**2.25)
    assert indication.indicate(book, Run.of(switch))["loss_ratio"] == pytest.approx(expected)


PROVISIONS = indication.Provisions(
    0.02, 0.06, 0.1, 0.08, fixed=0.1, variable=0.2, profit=0.05, complement=0.04
)


@pytest.mark.parametrize(
    ("switch", "indicated"), [("", 0.9 / 0.75), ("fixed_expense_as_variable", 0.8 / 0.65)]
)
def test_the_weighted_change(switch, indicated):
    figures = indication.rate_change(0.8, 1082 / 4, PROVISIONS, Run.of(switch))
    assert figures["change"] == pytest.approx(50 * (indicated - 1) + 50 * 0.04)


# Without the charge the ratios are 10, 8, 12 and 2 points, of which 5, 4, 0 and 0 are fixed. Profit is 5.
@pytest.mark.parametrize(
    ("switch", "finished", "fixed", "variable_plr"),
    [
        ("", True, 9, 72),
        ("", False, 9.5, 71.5),
        ("premium_bases_swapped", True, 4 + 5, 95 - 9 - 15 - 2.5),
        ("profit_omitted", True, 9, 77),
        ("lae_in_expenses", True, 9, 72 - 7),
        ("general_all_fixed", True, 14, 77),
        ("one_off_included", True, 9.5, 71.5),
        ("recurring_cost_removed", False, 9, 72),
    ],
)
def test_expense_provisions(switch, finished, fixed, variable_plr):
    premiums = dict(zip(expenses.PREMIUMS, np.outer((1000, 800, 100, 80), np.ones(3)), strict=True))
    amounts = floats((80, 80, 104), (70, 80, 90), (12, 12, 12), (2, 2, 2))
    shares, lae, charge = floats(0.5, 0.5, 0, 0), floats(56, 56, 56), floats(0, 0, 24)
    book = expenses.Book(
        ("1", "2", "3"), premiums, amounts, shares, lae, 0.05, charge, SAID if finished else None
    )
    expected = {"fixed": fixed, "variable_plr": variable_plr, "total_plr": variable_plr - fixed}
    assert expenses.provide(book, Run.of(switch)) == pytest.approx(expected)


# Ground-up and trended, the usable losses are 500, 1,500 and 5,000; the fourth policy's would be 3,750.
@pytest.mark.parametrize(
    ("switch", "net", "ler"),
    [
        ("", True, (1000 + 1500) / (1000 + 4500)),
        ("", False, (687.5 + 1500) / (687.5 + 4187.5)),
        ("large_claims_not_reduced", True, 1000 / 5500),
        ("ground_up_denominator", True, 2500 / 7000),
        ("higher_deductibles_included", True, (2500 + 1500) / (5500 + 3250)),
        ("trend_omitted", True, (700 + 1500) / (700 + 3500)),
        ("net_read_as_ground_up", True, 2187.5 / 4875),
        ("deductible_added_twice", False, 2500 / 5500),
    ],
)
def test_loss_elimination(switch, net, ler):
    amounts, policies = floats(150, 950, 3750, 2500), floats(250, 250, 250, 500)
    book = deductibles.Book(500, 2000, 1.25, np.ones(4), amounts, policies, SAID if net else None)
    assert deductibles.eliminate(book, Run.of(switch)) == pytest.approx({"ler": ler, "relativity": 1 - ler})
