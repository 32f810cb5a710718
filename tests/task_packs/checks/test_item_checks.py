"""Checks 2 to 8 each catch a defect planted in a saved item of a built-in task."""

import re
from itertools import count

import pytest
from msgspec.structs import replace

from task_packs.checks.results import Status
from task_packs.checks.run import check_source
from task_packs.model.entries import Source
from task_packs.tasks.actuarial.reinsurance.cat_limit.method import pml_event, read
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.kit.tables import Papers


def failing(entry):
    results = check_source(Source("pack.zip", "", [entry])).results
    return {result.check for result in results if result.status is Status.FAILED}


def rewording(name, pattern, new):
    def spoil(instance):
        prose = instance.exhibit(name)
        return replace(prose, text=re.sub(pattern, new, prose.text))

    return spoil


def changing(name, change):
    def spoil(instance):
        return replace(instance.exhibit(name), rows=tuple(change(instance.exhibit(name).rows)))

    return spoil


def rate_down_to_the_pml(over):
    """Brings the rates, summed down to the PML's own event, to just over one in the return period."""

    def spoil(instance):
        events, listing = read(Papers(instance.exhibits)), instance.exhibit("events")
        at = pml_event(events.rate, 1 / events.period)
        rate = (1 + over / events.period) / events.period - float(events.rate[:at].sum())
        rows = ((*row[:2], rate, row[3]) if str(row[0]) == events.names[at] else row for row in listing.rows)
        return replace(listing, rows=tuple(rows))

    return spoil


@pytest.mark.parametrize(
    ("check", "task", "spoil"),
    [
        ("2", "CAT-01", rewording("slip", r"[\d.]+% of the layer", "99.0% of the layer")),
        # A rate r gives a chance of about r - r² / 2, so these fall on either side of the return period.
        ("3", "REI-01", rate_down_to_the_pml(over=0.7)),
        ("4", "REI-01", rate_down_to_the_pml(over=0.3)),
        ("5", "CLM-02", changing("register", lambda rows: rows[::3])),
        ("6", "REI-02", rewording("endorsements", r"20\d\d", "2040")),
        ("7", "CAT-01", rewording("covers", r"[\d.]+% of each property", "0.1% of each property")),
        ("8", "REI-02", changing("scenarios", lambda rows: rows[1:])),
    ],
)
def test_a_spoilt_trap_fails(check, task, spoil):
    entries = (generate_entry(Draw(5, task, 3, number)) for number in count())
    entry = next(entry for entry in entries if entry.key.variant == "trap")
    new = spoil(entry.instance)
    exhibits = tuple(new if old.id == new.id else old for old in entry.instance.exhibits)

    assert failing(entry) == set()
    assert check in failing(replace(entry, instance=replace(entry.instance, exhibits=exhibits)))
