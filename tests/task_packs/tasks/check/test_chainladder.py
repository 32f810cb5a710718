"""The reserving keys, against the chainladder library on generated items."""

import warnings

import numpy as np
import pandas as pd
import pytest

from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.kit.tables import Papers
from task_packs.tasks.registry import all_tasks
from tests.task_packs.tasks.check.items import item


@pytest.fixture
def cl():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import chainladder

        yield chainladder


def as_library(cl, instance, **columns):
    first = instance.exhibit(next(iter(columns.values())))
    rows = [
        {"origin": year, "valued": f"{int(year) + age}-12-31"}
        | {name: instance.exhibit(exhibit).values[at][age] for name, exhibit in columns.items()}
        for at, year in enumerate(first.origins)
        for age in range(len(first.values[at]))
    ]
    return cl.Triangle(pd.DataFrame(rows), "origin", "valued", list(columns), cumulative=True)


def ultimates(cl, triangle, years=-1):
    developed = cl.Development(n_periods=years).fit_transform(triangle)
    return cl.Chainladder().fit(developed).ultimate_.values.ravel()


def slip(key, slip_id, field):
    return np.ravel(next(slip for slip in key.slips if slip.id == slip_id).answer[field])


@pytest.mark.parametrize("variant", ["trap", "decoy"])
def test_chain_ladder_and_berquist_sherman(cl, variant):
    entry = item("RSV-03", 3, variant)
    instance, key = entry.instance, entry.key
    book = as_library(
        cl, instance, Paid="paid", Incurred="reported", Reported="reported_count", Closed="closed_count"
    )
    trend = all_tasks()["RSV-03"].read(Papers(instance.exhibits)).trend
    adjusted = (
        cl.BerquistSherman("Paid", "Incurred", "Reported", "Closed", trend).fit(book).adjusted_triangle_
    )
    by_library = {
        "adjustment_omitted": ultimates(cl, book["Incurred"], 5),
        "adjustment_not_warranted": ultimates(cl, adjusted["Incurred"], 5),
        "paid_basis_used": ultimates(cl, book["Paid"], 5),
    }
    for switch, expected in by_library.items():
        assert slip(key, switch, "ultimates") == pytest.approx(expected)
    keyed = "adjustment_not_warranted" if variant == "trap" else "adjustment_omitted"
    assert np.ravel(key.answer["ultimates"]) == pytest.approx(by_library[keyed])


def test_the_paid_ultimate_template(cl):
    entry = generate_entry(Draw(11, "IB-ULT", 3, 0))
    expected = ultimates(cl, as_library(cl, entry.instance, Paid="paid"))
    assert entry.key.answer["total"] == pytest.approx(1000 * expected.sum())


def test_cape_cod_with_trend(cl):
    entry = item("RSV-04", 2)
    book = all_tasks()["RSV-04"].read(Papers(entry.instance.exhibits))
    # The library wants a whole triangle, though with given factors it reads only the latest diagonal.
    rows = [
        {"origin": year, "valued": f"{valued}-12-31", "losses": losses, "premium": premium}
        for year, losses, premium in zip(book.years, book.reported, book.premium * book.on_level, strict=True)
        for valued in range(int(year), int(book.years[-1]) + 1)
    ]
    data = cl.Triangle(pd.DataFrame(rows), "origin", "valued", ["losses", "premium"], cumulative=True)
    cdfs = {12 * age: cdf for age, cdf in enumerate(book.reported_cdf[::-1], 1)}
    developed = cl.DevelopmentConstant(cdfs, style="cdf").fit_transform(data["losses"])
    fit = cl.CapeCod(trend=book.trend).fit(developed, sample_weight=data["premium"].latest_diagonal)
    assert entry.key.answer["elr"] == pytest.approx(100 * fit.apriori_.values.ravel()[-1], rel=1e-4)
    assert entry.key.answer["ibnr"] == pytest.approx(np.nansum(fit.ibnr_.values), rel=1e-4)


def test_triangles_from_transactions(cl):
    entry = item("RSV-05", 2)
    rows = pd.DataFrame(entry.instance.exhibit("transactions").records())
    rows = rows[rows.posting < str(int(entry.instance.exhibit("presented").origins[-1]) + 1)]
    reserve = rows.type == "Reserve"
    rows["paid"] = rows.amount.where(~rows.type.isin(["Salvage", "Subrogation"]), -rows.amount) * ~reserve
    moved = rows.amount[reserve] - rows[reserve].groupby("claim").amount.shift(fill_value=0)
    rows["reported"] = rows.paid.add(moved, fill_value=0)
    rows["accident"], rows["posting"] = rows.accident.str[:4], rows.posting.str[:4] + "-12-31"
    built = cl.Triangle(rows, "accident", "posting", ["paid", "reported"], cumulative=False).incr_to_cum()
    for measure in ("paid", "reported"):
        for keyed, row in zip(entry.key.answer[measure], built[measure].values[0, 0], strict=True):
            assert keyed == pytest.approx(row[: len(keyed)] / 1000, abs=1e-3)
