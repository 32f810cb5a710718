"""Methods with no published example, on cases small enough to work by hand."""

import numpy as np
import pytest

from task_packs.tasks.actuarial.accounts.adequacy.method import Account, price_account
from task_packs.tasks.actuarial.claims.litigation import method as litigation
from task_packs.tasks.actuarial.frame.parts import Run
from task_packs.tasks.actuarial.reinsurance.cat_layer.method import Layer, QuotaShare, expected_ceded
from task_packs.tasks.actuarial.reinsurance.cat_limit.method import Events, limit_to_buy
from task_packs.tasks.actuarial.reinsurance.quota_share.method import Treaty, expected_cost
from task_packs.tasks.actuarial.reinsurance.retained_loss.method import Cover, Years, tail_measures
from task_packs.tasks.kit.tables import Papers, date, number, plain, table
from task_packs.tasks.kit.wording import Statement


def floats(*values):
    return np.array(values, float)


def said(**blanks):
    return Statement("", blanks)


def figures(method, data, error):
    return np.concatenate(list(method(data, Run.of(error, shown=True)).values()), axis=None).tolist()


# Two years' trend at 10% makes claims of 50, 200 and 100 into 60.5, 150 (capped) and 121, the last at a sold
# depot. Ten vehicles at a factor of 1.25 are 8 used up, against a K of 8. Cost is loss x 1.5 x 1.1 + 10.
@pytest.mark.parametrize(
    ("error", "premium"),
    [
        ("", ((210.5 + 8 * 20) / 16 * 12 * 1.65 + 10) / 0.75),
        ("losses_undeveloped", ((210.5 + 8 * 20) / 18 * 12 * 1.65 + 10) / 0.75),
        ("capped_before_trend", ((60.5 + 181.5 + 8 * 20) / 16 * 12 * 1.65 + 10) / 0.75),
        ("expiring_exposure_used", ((210.5 + 8 * 20) / 16 * 11 * 1.65 + 10) / 0.75),
        ("expenses_as_markup", ((210.5 + 8 * 20) / 16 * 12 * 1.65 + 10) * 1.25),
        ("sold_operation_kept", ((331.5 + 8 * 20) / 20 * 12 * 1.65 + 10) / 0.75),
    ],
)
def test_technical_premium(error, premium):
    terms = {"trend": 0.1, "cap": 150, "k": 8, "manual": 20, "limit_factor": 1.5, "lae": 1.1, "fixed": 10}
    account = Account(
        terms=terms | {"variable": 0.05, "profit": 0.05},
        years=floats(2023),
        vehicles=floats([10, 5], [11, 5]),
        cdf=floats(1.25),
        claim_year=np.array([0, 0, 0]),
        claim_location=np.array([0, 0, 1]),
        incurred=floats(50, 200, 100),
        paid_and_reserved=floats(50, 200, 100),
        locations=("North", "South"),
        projected=floats(12, 0),
        sold=np.array([False, True]),
        quoted_year=2025,
        quoted=600,
        commission=0.15,
        restructured=said(depot="South"),
    )
    assert figures(price_account, account, error) == pytest.approx([premium, 600 / premium])


# Net of 20%, the large events are 160 and 128 in one year and 120 in another: 50, 28 and 20 in 50 xs 100.
@pytest.mark.parametrize(
    ("error", "ceded"),
    [
        ("", (50 + 20) / 10 * 0.9),
        ("empty_years_dropped", (50 + 20) / 3 * 0.9),
        ("terms_on_annual_total", (50 + 20 + 28) / 10 * 0.9),
        ("annual_cap_ignored", (78 + 20) / 10 * 0.9),
        ("placed_share_ignored", (50 + 20) / 10),
        ("inuring_cover_ignored", (50 + 50) / 10 * 0.9),
    ],
)
def test_catastrophe_layer(error, ceded):
    years, losses = np.array([0, 0, 3, 7, 7]), floats(200, 160, 150, 80, 80)
    layer = Layer(10, years, losses, 100, 50, 0, 0.9, QuotaShare(0.2, inures=True))
    assert figures(expected_ceded, layer, error) == pytest.approx([ceded])


# 10 xs 10, reinstated once; half of 20 xs 110. At 60%, VaR is the third of five years.
#   Attritional   100  105  90  80  118     Per-claim recovery    0    0   20   10    0  (30 before its cap)
#   Large claims    0    8  60  35    0     Subject             100  113  130  105  118
#   Gross         100  113 150 115  118     Retained            100  111.5 120 105  114
@pytest.mark.parametrize(
    ("error", "var", "tvar"),
    [
        ("", 111.5, (114 + 120) / 2),
        ("gross_not_retained", 115, (118 + 150) / 2),
        ("annual_limit_ignored", 111.5, (114 + 115) / 2),
        ("ranked_by_gross", 105, (114 + 120) / 2),
        # By rank: 80 + 0, 90 + 0, 100 + 8, 105 + 25 and 118 + 40, the last two less 10 from the stop loss.
        ("component_measures_added", 108, (120 + 148) / 2),
    ],
)
def test_var_and_tvar(error, var, tvar):
    attritional, years, claims = floats(100, 105, 90, 80, 118), [1, 2, 2, 2, 3], floats(8, 20, 20, 20, 35)
    covers = Cover(10, 10, 1), Cover(110, 20, 0.5)
    data = Years(0.6, attritional, np.array(years), claims, *covers, limited=said(times="once"))
    assert figures(tail_measures, data, error) == pytest.approx([var, tvar])


def test_a_stop_loss_measured_on_gross_recovers_too_much():
    # The worse year is 120 gross and 110 net, so it recovers 5 where it should recover nothing.
    data = Years(0.5, floats(90, 100), np.array([1]), floats(20), Cover(10, 10, 1), Cover(110, 20, 0.5))
    assert figures(tail_measures, data, "") == [90, 110]
    assert figures(tail_measures, data, "covers_in_wrong_order") == [90, 105]


# The rates above each event are 0, 0.003, 0.007, 0.012 and 0.018, so the third is the 100-year loss. Alone,
# wind's is 200 (0.008 above it) and earthquake's 250. The loads are 1.1 x 1.05 x 1.2 = 1.386.
@pytest.mark.parametrize(
    ("error", "pml", "limit"),
    [
        ("", 300 * 1.386, 380),
        ("peril_pmls_added", 450 * 1.386, 585),
        ("largest_peril_only", 250 * 1.386, 310),
        ("retention_not_deducted", 300 * 1.386, 420),
        ("growth_omitted", 300 * 1.26, 340),
        ("surge_omitted", 300 * 1.155, 310),
    ],
)
def test_limit_to_buy(error, pml, limit):
    perils = np.array(["Wind", "Quake", "Wind", "Quake", "Wind"])
    rates, losses = floats(0.003, 0.004, 0.005, 0.006, 0.02), floats(500, 400, 300, 250, 200)
    events = Events(np.array(list("abcde")), perils, rates, losses, 100, 40, 1.1, 1.05, 1.2, surge_off=said())
    assert figures(limit_to_buy, events, error) == pytest.approx([pml, limit])


# Scenarios of 50%, 65% and 130% at 0.3, 0.5 and 0.2. The slide runs 55% to 35%, 60% to 30%, 70% to 25%. The
# endorsed corridor keeps all of 60% to 80%, so the reinsurer has 50%, 60% and 100% (capped from 110%).
@pytest.mark.parametrize(
    ("error", "commission", "loss_ratio"),
    [
        ("", 0.3 * 35 + 0.5 * 30 + 0.2 * 25, 15 + 30 + 20),
        ("terms_at_mean_loss_ratio", 30, 60),
        ("slide_not_bounded", 0.3 * 40 + 0.5 * 30 + 0.2 * 10, 15 + 30 + 20),
        ("corridor_ignored", 0.3 * 35 + 0.5 * 27.5 + 0.2 * 25, 15 + 32.5 + 20),
        ("cap_ignored", 0.3 * 35 + 0.5 * 30 + 0.2 * 25, 15 + 30 + 22),
        # The slip's corridor keeps half of 60% to 70%, which leaves 62.5% in the middle scenario.
        ("endorsement_missed", 0.3 * 35 + 0.5 * 28.75 + 0.2 * 25, 15 + 31.25 + 20),
    ],
)
def test_quota_share(error, commission, loss_ratio):
    scenarios, slide = (
        (floats(0.5, 0.65, 1.3), floats(0.3, 0.5, 0.2)),
        (floats(0.55, 0.6, 0.7), floats(0.35, 0.3, 0.25)),
    )
    corridors = said(share=0.5, bottom=0.6, top=0.7), said(share=1, bottom=0.6, top=0.8, year=2025)
    treaty = Treaty(2025, 100, *scenarios, *slide, 1.0, *corridors)
    assert figures(expected_cost, treaty, error) == pytest.approx([commission, 100 - commission - loss_ratio])


CLAIMANTS = [
    # Claim, reported, attorney, suit, closed; then indemnity and ALAE, at 24 months and at the latest.
    (1, "2020-03-02", "2020-04-01", "2021-12-31", None, 100, 20, 150, 40),
    (1, "2020-03-02", None, None, "2020-05-01", 10, 0, 10, 0),
    (2, "2020-03-02", "2020-04-01", "2020-06-01", "2021-06-01", 0, 30, 0, 30),
    (3, "2020-03-02", "2020-04-01", "2022-01-01", None, 40, 0, 60, 10),
    (4, "2020-03-02", None, None, "2020-04-01", 0, 0, 0, 0),
    (5, "2020-03-02", None, None, "2020-04-01", 5, 0, 5, 0),
    (6, "2022-02-01", None, None, None, 0, 0, 8, 0),
]


# At 24 months claim 6 is unreported, 4 is nil, and 3 has not yet sued. Claim 2 is nil too, but it sued.
@pytest.mark.parametrize(
    ("error", "rate", "severity"),
    [
        ("", 2 / 4, (130 + 30) / 2),
        ("latest_valuation_used", 3 / 5, (200 + 30 + 70) / 3),
        ("representation_as_suit", 3 / 4, (130 + 30 + 40) / 3),
        ("claimants_counted", 2 / 5, (120 + 30) / 2),
        ("nil_claims_in_base", 2 / 5, (130 + 30) / 2),
        ("alae_omitted", 2 / 4, 110 / 2),
        ("closed_claims_only", 2 / 4, 30),
    ],
)
def test_litigation(error, rate, severity):
    claim, *columns = zip(*CLAIMANTS, strict=True)
    dates, amounts = (
        ("reported", "attorney", "suit", "closed"),
        ("indemnity_24", "alae_24", "indemnity_latest", "alae_latest"),
    )
    listing = table(
        "claimants",
        "Claimants",
        plain("claim", "", claim),
        date("accident", "", ["2020-03-01"] * len(claim)),
        *(date(name, "", days) for name, days in zip(dates, columns, strict=False)),
        *(number(name, "", values) for name, values in zip(amounts, columns[4:], strict=True)),
    )
    data = litigation.read(Papers([listing]))
    assert figures(litigation.litigation, data, error) == pytest.approx([rate * 100, severity])
