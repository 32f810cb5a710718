import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.proportion import proportion_confint

from reviewer_app.analysis.arrays import medians_and_largest
from reviewer_app.analysis.statistics.flaw_rate import random_sample
from reviewer_app.analysis.statistics.paired import Difference, difference, established
from reviewer_app.analysis.statistics.shares import shares
from tests.reviewer_app.analysis.coverage_worlds import accuracy_coverage, cost_coverage, people_coverage


def interval(hits, items):
    found = shares(np.array(hits, bool), np.zeros(len(hits), int), np.array(items), 1)
    return found.low.item(), found.high.item()


@pytest.mark.parametrize(("right", "tried"), [(1, 2), (3, 10), (81, 263), (990, 1000)])
def test_without_repeats_the_interval_is_that_of_statsmodels(right, tried):
    expected = proportion_confint(right, tried, method="jeffreys")
    assert interval(np.arange(tried) < right, range(tried)) == pytest.approx(expected)


@pytest.mark.parametrize("right", [0, 7, 10])
def test_repeats_that_always_agree_add_nothing(right):
    once = np.arange(10) < right
    assert interval(once.repeat(5), np.arange(10).repeat(5)) == pytest.approx(interval(once, range(10)))


def test_with_many_items_the_interval_is_the_cluster_robust_one():
    rng = np.random.default_rng(3)
    item = np.arange(2000).repeat(4)
    hits = rng.random(len(item)) < rng.beta(2, 1, 2000)[item]
    fitted = OLS(hits * 1.0, np.ones(len(item))).fit(cov_type="cluster", cov_kwds={"groups": item})
    assert interval(hits, item) == pytest.approx(fitted.conf_int()[0], abs=3e-4)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=1, max_size=40))
def test_an_interval_holds_its_share(attempts):
    hits, items = zip(*attempts, strict=True)
    low, high = interval(hits, items)
    assert 0 <= low <= np.mean(hits) <= high <= 1
    assert low < high


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(0, 1e6)), max_size=30))
def test_medians_by_group(pairs):
    group, values = np.array([g for g, _ in pairs], int), np.array([v for _, v in pairs])
    for at, found in enumerate(zip(*medians_and_largest(group, values, 4), strict=True)):
        own = values[group == at] if at in group else [np.nan]
        assert found == pytest.approx((np.median(own), np.max(own)), nan_ok=True)


@pytest.mark.parametrize(("items", "repeats"), [(10, 1), (10, 5), (100, 5)])
def test_accuracy_and_cost_intervals_cover_near_95_percent(items, repeats):
    world = {"items": items, "repeats": repeats, "spread": 1.5, "trials": 1500}
    assert 0.93 <= accuracy_coverage(5, **world) <= 0.975
    assert 0.92 <= cost_coverage(5, **world) <= 0.975


def test_taking_repeats_as_independent_would_not_cover():
    assert accuracy_coverage(5, items=100, repeats=5, spread=1.5, trials=1000, independent=True) < 0.9


def test_paired_intervals_allow_for_person_and_item():
    for held in people_coverage(5, people=8, items=120, answers=2, person_spread=1, trials=400):
        assert 0.92 <= held <= 0.98


def test_one_person_or_a_few_clean_wins_establish_nothing():
    alone = difference(np.ones(30), np.arange(30), np.zeros(30, int))
    assert (alone.value, np.isnan(alone.low)) == (1, True)
    assert established([alone]) == established([difference(np.ones(3), np.arange(3))]) == [False]
    assert established([difference(np.ones(30), np.arange(30), np.arange(30) % 5)]) == [True]


def test_a_lucky_difference_among_many_does_not_stand():
    assert established([Difference(0.1, p=0.03)]) == [True]
    assert not any(established([Difference(0.1, p=0.03), *[Difference(0, p=0.6)] * 9]))


def test_the_random_sample_takes_in_what_the_order_passed_over():
    order, suspects = range(100), {3, 7, 50, 60, 70}
    drawn = set(range(10)) - suspects
    assert random_sample(order, drawn, drawn | suspects) == set(range(10))
    # A jump to the end of the order does not bring in the suspects on the way.
    assert random_sample(order, drawn | {99}, drawn | suspects | {99}) == {*range(10), 99}
