"""The find tasks' methods, on published examples and on cases small enough to work on paper."""

import numpy as np
import pytest

from task_packs.model.exhibits import Column, Table
from task_packs.tasks.actuarial.claims.siu_referrals import method as referrals
from task_packs.tasks.actuarial.compliance.rating_variables import method as filings
from task_packs.tasks.actuarial.find_frame.parts import Review
from task_packs.tasks.actuarial.ratemaking.segmentation.method import Cells, Fit
from task_packs.tasks.actuarial.ratemaking.trend_review.method import Experience, fit
from task_packs.tasks.actuarial.reserving.cohorts import Triangles
from task_packs.tasks.actuarial.reserving.method_review.method import Segment
from task_packs.tasks.kit.tables import Papers
from tests.oracles import oracle


def segment(latest, expected, factors, largest=0):
    amounts = np.array(latest, float)[:, None]
    both = np.ones((2, len(latest)))
    return Segment("", Triangles(*[amounts] * 5), np.array(expected), both * factors, both * largest)


def test_bornhuetter_ferguson_gives_friedlands_ultimates(shared):
    given, published = oracle(shared, "bf-us-auto-reported")
    book = segment(given["latest"], np.multiply(given["premium"], given["expected_ratio"]), given["cdf"])
    ultimates = book.ultimates(0, np.full(10, True))
    assert (ultimates.tolist(), ultimates.sum()) == (published["ultimate"], published["total"])


def test_the_chain_ladder_gives_friedlands_ultimates(shared):
    given, published = oracle(shared, "cl-us-auto-reported")
    book = segment([row[-1] for row in given["triangle"]], [0] * 10, published["cdf"].expected[::-1])
    assert book.ultimates(0, book.young(0)).tolist() == published["ultimate"]


def test_only_a_claim_above_a_quarter_of_its_year_is_left_undeveloped():
    book = segment([1000, 1000], [0, 0], [1.5, 1.5], largest=[400, 250])
    assert book.ultimates(0, book.young(0)).tolist() == [600 * 1.5 + 400, 1000 * 1.5]


def test_trend_fits_give_werner_and_modlins_table(shared):
    given, published = oracle(shared, "trend-frequency-severity")
    series = np.array([given["quarterly_series"][name] for name in ("frequency", "severity")])
    frequency, severity = np.array([fit(series, slice(-n, None))[0] for n in given["points"]]).T.tolist()
    assert (frequency, severity) == (published["frequency"], published["severity"])


def test_trend_data_is_prepared_in_the_guidelines_order():
    data = Experience(
        ("Q1", "Q2"),
        exposure=np.array([1000.0, 1000]),
        reported=np.array([[150.0, 100], [900, 400]]),
        catastrophes=np.array([[50.0, 0], [400, 0]]),
        development=np.array([[1, 1.2], [1, 1.5]]),
        coverage=np.array([[0.9, 1], [1, 1]]),
        segments=np.array([[0.0, 500], [1000, 500]]),
        relativities=np.array([[2.0, 1], [1.3, 1]]),
    )
    # The second quarter's indices are (2 + 1) / 2 = 1.5 and (2 x 1.3 + 1) / 3 = 1.2; the first's are 1.
    expected = [[100 / 1000 * 0.9 * 1.5, 120 / 1000], [500_000 / 100 * 1.2, 600_000 / 120]]
    assert data.series() == pytest.approx(np.array(expected))


def cells(variables, codes, actual, expected):
    actual, expected = np.array(actual, float), np.array(expected, float)
    return Cells(variables, variables, np.array(codes), expected, actual, expected, np.ones(1), 1, {}, actual)


def test_actual_over_expected_gives_werner_and_modlins_relativities(shared):
    given, published = oracle(shared, "territory-adjusted-pure-premium")
    for name, other in (("one_way", 1), ("adjusted", given["average_other_relativity"])):
        book = cells(["territory"] * 3, [[0, 1, 2]], given["losses"], np.multiply(given["exposures"], other))
        ratio = Fit.rebalanced(book).ratio
        assert (ratio / ratio[1]).tolist() == published[name]


def test_correcting_the_faulty_pair_clears_every_segment():
    book = cells(list("aabb"), [[0, 0, 1, 1], [2, 3, 2, 3]], [700, 300, 300, 300], [100] * 4)
    before = Fit.rebalanced(book)
    # Rebalanced, each cell expects 400. Four single levels come before the pairs.
    assert (before.ratio[4], before.statistic[4]) == pytest.approx((1.75, 300 / 20))
    assert before.corrected(4).ratio == pytest.approx(np.ones(8))
    assert before.corrected(0).statistic[4] == pytest.approx(200 / 500**0.5)


def papers(**tables):
    return Papers(
        [
            Table(name, name, tuple(Column(head, head) for head in heads.split()), tuple(rows))
            for name, (heads, *rows) in tables.items()
        ]
    )


def referral_findings(count, *, loss="2024-01-31", report="2024-02-22", prior_end=None, referred=0):
    """Claims that each start on January 1, under one adjuster and spread over territories."""
    rows = [
        (at, "2024-01-01", loss, report, "A", f"T{at}", "P", 0, "No", "No", "Yes" if at < referred else "No")
        for at in range(count)
    ]
    claims = referrals.read(
        papers(
            claims=(
                "policy start loss report adjuster territory provider prior injury police referred",
                *rows,
            ),
            providers=("provider owner", ("P", "Owner")),
            watch_list=("owner", ("Another owner",)),
            history=("a b c d e", *((at, "2024-01-01", 1, "2020-01-01", prior_end) for at in range(count))),
        )
    )
    groups = referrals.Groups(claims, Review())
    return {groups.label(at) for at in groups.qualifying()}


def test_referral_rules_at_their_edges():
    # Day 30 is early, for 3 points, and a lag of 22 days is late, for 2.
    missed = {"adjuster A", "indicator Early loss", "indicator Late report"}
    assert referral_findings(10) == referral_findings(10, prior_end="2023-12-31") == missed
    assert referral_findings(25, referred=15) == missed
    assert not referral_findings(26, referred=16)
    assert not referral_findings(9)
    assert not referral_findings(10, report="2024-02-21")
    assert not referral_findings(10, loss="2024-02-01", report="2024-03-01")
    assert not referral_findings(10, prior_end="2024-01-01")


def breaches(rule, *, age=(1.5, 1), version="Countrywide", moved=None):
    """One state, filing on July 1. `rule` is its kind, subject, cap, start and end."""
    pages = [("S", "Age", "Young", 1.4, 1.6, age[0]), ("S", "Age", "Old", 1, 1, age[1])]
    filing = filings.read(
        papers(
            schedule=("state effective Tier", ("S", "2025-07-01", version)),
            rules=("a b c d e f g", ("S", "§ 1", *rule)),
            bulletins=("a b c", ("S", "§ 1", moved)),
            factors=("a b c d e f", *pages, ("S", "Tier", "Low", 1.2, 1.2, 1.2)),
            dictionary=("a b", ("Age", "Years of age"), ("Tier", "Several")),
            definitions=("a b c", ("Tier", "Countrywide", "Credit; Lapses"), ("Tier", "B", "Lapses")),
        )
    )
    return [(found.condition, found.where["variable"]) for found in filings.review_filing(filing, Review())]


def test_filing_rules_at_their_edges():
    ban = ("Ban", "Years of age", None, "2025-07-01", "2025-07-01")
    assert breaches(ban) == [("banned_variable_used", "Age")]
    assert breaches(ban, age=(1, 1)) == breaches(ban, moved="2025-07-02") == []
    assert breaches(("Ban", "Years of age", None, "2020-01-01", "2025-06-30")) == []

    credit = ("Ban", "Credit", None, "2020-01-01", None)
    assert breaches(credit) == [("banned_input_embedded", "Tier")]
    assert breaches(credit, version="B") == []

    cap = ("Cap on spread", "Age", 1.5, "2020-01-01", None)
    assert breaches(cap) == breaches(cap, age=(1.4, 1)) == []
    assert breaches(cap, age=(1.6, 1)) == [("spread_cap_exceeded", "Age")]
    assert breaches(cap, age=(1.39, 1)) == [("factor_unsupported", "Age")]
