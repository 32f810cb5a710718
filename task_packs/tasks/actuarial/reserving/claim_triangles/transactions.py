"""Simulates claims transaction by transaction, and a change of claim system partway through."""

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.reserving.claim_triangles.method import (
    ALAE,
    INDEMNITY,
    RESERVE,
    SALVAGE,
    SUBROGATION,
)
from task_packs.tasks.kit.rounding import Floats, Ints, half_up
from task_packs.tasks.kit.years import Dates

Transactions = NDArray[np.void]
_DAY = "datetime64[D]"
_ROW = np.dtype(
    [
        ("claim", int),
        ("accident", _DAY),
        ("report", _DAY),
        ("posting", _DAY),
        ("type", int),
        ("amount", float),
    ]
)
_NEW_SERIES = 7_000_000
_FEE_STEP = 250


def simulate_transactions(rng: np.random.Generator, tier: int, years: Ints) -> Transactions:
    """Posted on weekdays only. Claim numbers are even and follow the order of report."""
    count = int(rng.integers(19, 25) if tier == 1 else rng.integers(225, 290))
    start, end = (np.datetime64(f"{year}-01-01") for year in (years[0], years[-1] + 1))
    accident = start + ((np.arange(count) + rng.random(count)) / count * (end - start).astype(int)).astype(
        int
    )
    report = accident + rng.exponential(rng.uniform(25, 70), count).astype(int)
    claims = np.zeros(count, _ROW)
    claims["accident"], claims["report"] = accident, report
    claims["claim"][report.argsort(kind="stable")] = 2 * (
        rng.integers(100_000, 300_000) + rng.integers(1, 60, count).cumsum()
    )
    spread = rng.normal(0, 0.7 if tier == 1 else 1.0, count)
    size = np.exp(
        rng.uniform(np.log(3500), np.log(90_000)) + spread + 0.05 * np.linspace(0, len(years), count)
    )
    opened = rng.integers(0, 3, count)
    life = 12 + rng.lognormal(np.log(65) + 0.25 * spread, 1.25).astype(int)
    closed, nil = opened + life, np.zeros(count)

    def share(low: float, high: float) -> Floats:
        return rng.uniform(low, high, count)

    def during(low: float, high: float) -> Ints:
        return np.array(opened + life * share(low, high), np.int64)

    def some(chance: float) -> NDArray[np.bool_]:
        return rng.random(count) < chance

    pays, advanced, revised = some(0.88), some(0.35), during(0.45, 0.9)
    advance = size * share(0.15, 0.45) * advanced
    # Which claims, the type, weekdays from report, and the amount.
    events = [
        (some(1), RESERVE, opened, _reserve(size * rng.lognormal(-0.35, 0.45, count))),
        (advanced & pays, INDEMNITY, during(0.1, 0.45), advance),
        (some(0.75), ALAE, during(0.1, 1), size * share(0.08, 0.32)),
        (
            advanced | some(0.3),
            RESERVE,
            revised,
            _reserve((size - advance) * rng.lognormal(0.05, 0.2, count)),
        ),
        (pays, INDEMNITY, closed, size - advance),
        (some(1), RESERVE, closed, nil),
    ]
    if tier > 1:
        reopens, again, extra = some(0.05), closed + rng.integers(20, 160, count), size * share(0.1, 0.4)
        settled, recovered = again + rng.integers(15, 120, count), closed + rng.integers(10, 130, count)
        events += [
            (pays & some(0.14), SALVAGE, recovered, size * share(0.1, 0.3)),
            (pays & some(0.15), SUBROGATION, recovered + rng.integers(5, 60, count), size * share(0.3, 0.7)),
            (reopens, RESERVE, again, _reserve(extra * share(0.8, 1.4))),
            (reopens, INDEMNITY, settled, extra),
            (reopens, RESERVE, settled, nil),
        ]
    chosen, types, weekdays, amounts = (np.array(part) for part in zip(*events, strict=True))
    event, claim = np.nonzero(chosen)
    rows = claims[claim]
    rows["type"], rows["amount"] = types[event], half_up(amounts[chosen], 2)
    rows["posting"] = np.busday_offset(rows["report"], weekdays[chosen], roll="forward")
    extracted = end + (rng.integers(40, 75) if tier > 1 else 0)
    return rows[rows["posting"] < extracted]


def converted(
    rng: np.random.Generator, rows: Transactions, saturday: Dates, *, loaded_twice: bool
) -> tuple[Transactions, Ints, Ints]:
    """The rows after some claims are renumbered, and their old and new numbers.

    The same share of payments is repeated either way: as history loaded twice, or as fees on a second file.
    """
    rows = rows[rows["posting"].argsort(kind="stable")]
    payment, before = np.isin(rows["type"], (INDEMNITY, ALAE)), rows["posting"] < saturday
    wanted = rng.uniform(0.045, 0.085) * rows["amount"][payment].sum()
    numbers, claim = np.unique(rows["claim"][before], return_inverse=True)
    history = np.bincount(claim, (rows["amount"] * payment)[before]).astype(float)
    old = numbers[_filling(rng, history, wanted)]
    new = _NEW_SERIES + rng.integers(100_000, 800_000) + rng.permutation(len(old))
    moved = np.isin(rows["claim"], old)
    renumbered = rows.copy()
    renumbered["claim"][moved] = new[old.searchsorted(rows["claim"][moved])]

    balances = np.flatnonzero(moved & before & (rows["type"] == RESERVE))[::-1]
    last = balances[np.unique(rows["claim"][balances], return_index=True)[1]]
    still_open = last[rows["amount"][last] > 0]
    taken_down, put_up = rows[still_open], renumbered[still_open]
    taken_down["posting"], taken_down["amount"], put_up["posting"] = saturday, 0, saturday + 1

    if loaded_twice:
        repeats = renumbered[moved & before & payment]
    else:
        expenses = np.flatnonzero(~moved & (rows["type"] == ALAE))
        fees = np.ceil(rows["amount"][expenses] / _FEE_STEP) * _FEE_STEP
        billed = _filling(rng, fees, wanted)
        for table in (rows, renumbered):
            table["amount"][expenses[billed]] = fees[billed]
        repeats = rows[expenses[billed]]
        repeats["claim"] += 1
    return np.concatenate([rows[before], renumbered[~before], taken_down, put_up, repeats]), old, new


def _reserve(estimates: Floats) -> Floats:
    return np.ceil(estimates / 500) * 500


def _filling(rng: np.random.Generator, amounts: Floats, wanted: float) -> NDArray[np.bool_]:
    """A random choice of amounts that comes just short of `wanted`, none of them much of it."""
    chosen, most = np.zeros(len(amounts), bool), wanted / 6
    for at in rng.permutation(len(amounts)).tolist():
        if 0 < amounts[at] <= min(wanted, most):
            chosen[at] = True
            wanted -= amounts[at]
    return chosen
