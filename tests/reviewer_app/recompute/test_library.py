"""The library's figures, against published examples and against the tasks' own arithmetic."""

import numpy as np
import pytest
from msgspec.structs import replace

from reviewer_app.recompute.beside_key import compare
from reviewer_app.recompute.books import Settings, books_in, stated_settings
from reviewer_app.recompute.library import Layout, recompute, restated
from task_packs.model.errors import UserError
from task_packs.model.exhibits import Column, Table, Triangle
from task_packs.model.forms import Figure, Tolerance
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.kit.tables import number, plain, table
from task_packs.tasks.kit.triangles import as_array, chain_ladder
from tests.oracles import oracle


def triangle(rows, measure="reported", *, step=12, origins=None, note=""):
    origins = origins or tuple(str(2001 + at) for at in range(len(rows)))
    ages = tuple(step * (at + 1) for at in range(len(rows[0])))
    return Triangle(measure, measure, origins, ages, tuple(map(tuple, rows)), measure, note=note)


def item(*exhibits, question=""):
    return Instance(benchmark="test", id="a", task="T", question=question, exhibits=exhibits)


def estimates(*exhibits, **settings):
    result = recompute(books_in(item(*exhibits))[0], Settings(**settings))
    return {estimate.method: estimate for estimate in result.estimates}


def case_triangles(given):
    names = {"reported": "reported", "paid": "paid", "open_counts": "open_count"}
    return [triangle(given[name], measure) for name, measure in names.items()]


def test_mack_on_taylor_ashe(shared):
    given, published = oracle(shared, "mack-taylor-ashe")
    ladder = estimates(triangle(given["triangle"], "paid"))["Chain ladder"]
    assert sum(ladder.ultimates) - sum(row[-1] for row in given["triangle"]) == published["reserve"]
    assert ladder.errors[-1] == published["total_se"]
    assert ladder.errors[0] == 0


def test_latest_five_means_five_link_ratios(shared):
    given, published = oracle(shared, "cl-us-auto-reported")
    assert (
        estimates(triangle(given["triangle"]), years=5)["Chain ladder"].factors == published["volume_latest5"]
    )


def test_berquist_sherman_restates_case_reserves_only(shared):
    given, published = oracle(shared, "bs-medmal-15pct")
    book = books_in(item(*case_triangles(given)))[0]
    values = restated(book, Layout.of(book.triangle), given["severity_trend"])
    assert [cell for at, row in enumerate(values) for cell in row[: 8 - at]] == published["adjusted_reported"]


def test_berquist_sherman_where_no_claim_is_left_open(shared):
    given, published = oracle(shared, "bs-exam-2019f-21")
    found = estimates(*case_triangles(given), trend=given["severity_trend"])["Berquist-Sherman"]
    assert found.ultimates[-1] - given["paid"][-1][0] == published["unpaid_latest_year"]
    assert found.ultimates[0] == pytest.approx(1_680_000)


def test_nothing_is_restated_from_counts_with_a_gap():
    given = {"reported": [[5, 6], [7]], "paid": [[1, 2], [3]], "open_counts": [[None, 1], [2]]}
    assert list(estimates(*case_triangles(given))) == ["Chain ladder"]


def test_quarterly_ages_are_projected_but_not_restated():
    rows = [[5, 6, 7, 8, 9], [7]]
    shown = item(*(triangle(rows, measure, step=3) for measure in ("reported", "paid", "open_count")))
    result = recompute(books_in(shown)[0], Settings())
    assert [estimate.ultimates for estimate in result.estimates] == [pytest.approx([9, 7 * 9 / 5])]
    assert "Berquist-Sherman is not run" in " ".join(result.notes)


def test_a_book_with_nothing_left_to_develop_has_no_standard_error():
    assert estimates(triangle([[1, 2, 4, 5], [2, 3, 4, 6]]))["Chain ladder"].errors is None


def test_cape_cod_from_a_table(shared):
    given, published = oracle(shared, "capecod-us-auto")
    experience = table(
        "experience",
        "Experience",
        plain("year", "Accident year", range(1998, 2008)),
        number("premium", "On-level earned premium", given["on_level_premium"]),
        number("reported", "Reported losses", given["reported"]),
        number("cdf", "Reported CDF", given["cdf"], 3),
    )
    found = estimates(experience)["Cape Cod"]
    assert (found.loss_ratio, sum(found.ultimates)) == (published["expected_ratio"], published["total"])


def test_a_zero_cell_counts_in_its_factor():
    result = recompute(books_in(item(triangle([[0, 100, 110], [50, 100], [0]])))[0], Settings())
    [ladder] = result.estimates
    # (100 + 100) / (0 + 50); the library alone would give 100 / 50.
    assert ladder.factors == pytest.approx([4.0, 1.1])
    assert ladder.ultimates == pytest.approx([110, 110, 0], abs=1e-6)
    assert ladder.errors is None
    assert "not defined where a cell is zero" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("lengths", "step"),
    [([4, 4, 4, 3, 2, 1], 12), ([6, 5, 4, 3], 12), ([12, 8, 4], 3), ([5, 3, 1], 6), ([9, 6, 3], 1)],
    ids=["more origins than ages", "no young origins", "quarterly ages", "half-yearly ages", "monthly ages"],
)
def test_other_shapes_agree_with_plain_arithmetic(lengths, step):
    rng = np.random.default_rng(1)
    shown = triangle([rng.integers(50, 900, n).cumsum().tolist() for n in lengths], step=step)
    ladder = estimates(shown)["Chain ladder"]
    assert ladder.ultimates == pytest.approx(chain_ladder(as_array(shown)))
    assert (ladder.errors is None) == (step < 12)


@pytest.mark.parametrize(("origins", "years"), [(8, None), (8, 5), (11, 3)])
def test_standard_errors_follow_macks_formula(origins, years):
    rng = np.random.default_rng(2)
    shown = triangle([rng.integers(50, 900, min(8, origins - at)).cumsum().tolist() for at in range(origins)])
    values, factors, variances, sums = as_array(shown), [], [], []
    for age in range(7):
        before, after = values[: origins - 1 - age, age : age + 2][-(years or 99) :].T
        factors.append(after.sum() / before.sum())
        sums.append(before.sum())
        if len(before) > 1:
            variances.append((before * (after / before - factors[-1]) ** 2).sum() / (len(before) - 1))
        else:
            variances.append(min(variances[-1] ** 2 / variances[-2], *variances[-2:]))
    path = values[-1, 0] * np.cumprod([1, *factors])
    youngest = path[-1] * np.sqrt(
        (variances / np.square(factors) * (1 / path[:-1] + 1 / np.array(sums))).sum()
    )
    assert estimates(shown, years=years)["Chain ladder"].errors[-2] == pytest.approx(youngest)


def test_missing_early_valuations_are_left_out_of_the_factors():
    shown = triangle([[None, None, 330, 363], [None, 200, 240], [100, 180], [90]])
    assert estimates(shown)["Chain ladder"].factors == pytest.approx([1.8, 1.2, 1.1])


@pytest.mark.parametrize("rows", [[[1000, 1500, 1800], [1100, 1650], [1300]], [[10, 15], [12, 18], [13]]])
def test_a_stated_tail_reaches_every_year_and_method(rows):
    years = range(2001, 2004)
    premium = table("p", "Premium", plain("year", "Year", years), number("p", "Premium", [2500] * 3))
    shown = item(triangle(rows), premium, question="Past the last age, apply a tail factor of 1.05.")
    ladder, cape_cod = recompute(books_in(shown)[0], stated_settings(shown)).estimates
    latest = np.array([row[-1] for row in rows])
    ultimates = 1.05 * chain_ladder(as_array(shown.exhibits[0]))
    assert ladder.ultimates == pytest.approx(ultimates)
    assert cape_cod.loss_ratio == pytest.approx(latest.sum() / (2500 * latest / ultimates).sum())


def test_an_annual_trend_is_spread_over_quarterly_origins():
    quarters = ("2024 Q1", "2024 Q2", "2024 Q3", "2024 Q4")
    rows = [[100 * 1.02**at] * (4 - at) for at in range(4)]
    columns = Column("quarter", "Quarter"), Column("premium", "Earned premium", "number")
    premium = Table("premium", "Premium", columns, tuple((quarter, 200) for quarter in quarters))
    found = estimates(triangle(rows, step=3, origins=quarters), premium, trend=1.02**4 - 1)["Cape Cod"]
    assert found.loss_ratio == pytest.approx(1.02**3 / 2, rel=1e-4)


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([[1, 2, 3, 4], [1, 2, 3], [1, 2, 3], [1]], "one valuation date"),
        ([[0, 2, 3], [0, 2], [0]], "nothing to develop from"),
        ([[1] * (121 - at) for at in range(121)], "too large"),
    ],
)
def test_what_the_library_cannot_do_is_refused_in_words(rows, why):
    with pytest.raises(UserError, match=why):
        estimates(triangle(rows))


def generated(task, variant):
    entries = (generate_entry(Draw(3, task, 3, number)) for number in range(20))
    return next(entry for entry in entries if entry.key.variant == variant)


@pytest.mark.parametrize(
    ("task", "variant", "agreeing"),
    [
        ("RSV-03", "trap", "Berquist-Sherman"),
        ("RSV-03", "decoy", "Chain ladder"),
        ("RSV-04", "trap", "Cape Cod, grossed up"),
        ("RSV-04", "decoy", "Cape Cod"),
        ("IB-ULT", "", "Chain ladder"),
    ],
)
def test_just_the_guidelines_method_agrees_with_a_generated_key(task, variant, agreeing):
    entry = generated(task, variant)
    book = books_in(entry.instance)[0]
    result = recompute(book, stated_settings(entry.instance))
    found = [compare(book, estimate, entry.instance, entry.key) for estimate in result.estimates]
    assert [each.method for each in found if each.agrees] == [agreeing]
    if variant == "trap":
        assert any("It matches the " in each.text for each in found)


def test_each_segment_gets_its_own_premium():
    instance = generated("RSV-01", "trap").instance
    rows = instance.exhibit("inputs").records()
    for book in books_in(instance)[:3]:
        own = [row["premium"] for row in rows if row["segment"] == book.triangle.segment]
        assert (book.premiums, book.restatable) == ({"Cape Cod": own}, True)


@pytest.mark.parametrize(
    ("label", "unit", "keyed", "agrees"),
    [
        ("Total ultimate", "$", 4_950_000, True),
        ("Total ultimate", "$000", 5_500, False),
        ("Reserve for 2003", "$m", 0.65, True),
        ("Answer", "", 800, True),
        ("Answer", "", 900, False),
        ("Policy limit", "", 800, None),
        ("Ultimate claim count", "", 4950, None),
    ],
)
def test_someone_elses_key_is_read_by_its_label_and_unit(label, unit, keyed, agrees):
    # Factors of 1.5 and 1.1 give 1,650 for each year, so 4,950 in all and 800 unpaid.
    [book] = books_in(item(triangle([[1000, 1500, 1650], [1000, 1500], [1000]], "paid", note="In $000.")))
    [ladder] = recompute(book, Settings()).estimates
    form = (Figure(id="answer", label=label, unit=unit, decimals=2, tolerance=Tolerance(0.001)),)
    found = compare(
        book, ladder, replace(item(question="What is the reserve?"), form=form), Key(answer={"answer": keyed})
    )
    assert (found and found.agrees) is agrees
