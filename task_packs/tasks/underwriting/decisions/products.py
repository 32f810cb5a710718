"""G9: the other lines to offer."""

from collections.abc import Callable

from task_packs.model.forms import Answer
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.decisions.appetite import declines
from task_packs.tasks.underwriting.decisions.conditions import CONDITION_READS, Test
from task_packs.tasks.underwriting.decisions.sources import Sources
from task_packs.tasks.underwriting.decisions.work import Unknown, Work, topics_read


def product_topics(code: str, state: str) -> list[str]:
    tested = [topic for line in rules.LINES for topic in topics_read(CONDITION_READS, code, state, line)]
    return ["values", "vehicles", "owners", "records", "online_payments", *tested]


def _property(work: Work) -> Test:
    building, contents = work.fact("values")
    found = "it owns its building" if building else f"it is a tenant with ${contents:,} of contents"
    return building > 0 or contents >= rules.LEAST_CONTENTS, found


def _auto(work: Work) -> Test:
    units = work.units()
    return units > 0, f"the count of power units is {units}"


def _staff(work: Work) -> Test:
    others = work.fact("owners")
    return others > 0, f"the count of employees who are not owners is {others}"


def _cyber(work: Work) -> Test:
    records = work.fact("records")
    if records >= rules.LEAST_RECORDS:
        return True, f"it holds {records:,} personal records"
    online = work.fact("online_payments") == "yes"
    return (
        online,
        f"it holds only {records:,} personal records, and takes {'' if online else 'no '}payments online",
    )


_EXPOSURES: dict[str, tuple[str, Callable[[Work], Test]]] = {
    "PROP": ("9.2", _property),
    "BOP": ("9.2", _property),
    "AUTO": ("9.3", _auto),
    "WC": ("9.4", _staff),
    "CYBER": ("9.5", _cyber),
}


def has_exposure(sources: Sources) -> bool:
    """For the line applied for."""
    try:
        return sources.line == "GL" or _exposed(Work(sources), sources.line)
    except Unknown:
        # Records that cannot be counted are too many to count.
        return True


def _exposed(work: Work, line: str) -> bool:
    paragraph, test = _EXPOSURES[line]
    work.follows(paragraph)
    exposed, found = test(work)
    work.note(f"There is {'a' if exposed else 'no'} {rules.LINES[line]} exposure: {found}.")
    return exposed


def products(work: Work) -> list[Answer]:
    work.follows("9.1")
    has_property = work.line in ("PROP", "BOP") or _exposed(work, "PROP")
    if has_property and (work.follows("9.6") or work.line == "BOP") and not declines(work, "BOP"):
        work.note("The BOP takes the place of general liability and property.", "9.6")
        lines = ["BOP"]
    else:
        lines = [line for line in ("GL", "PROP")[: 1 + has_property] if not declines(work, line)]
    has_liability = "GL" in lines or "BOP" in lines
    for line in ("AUTO", "WC", "CYBER"):
        if line == work.line or not _exposed(work, line):
            continue
        if line != "WC" or work.state not in rules.FUND_STATES:
            lines += [line] * (not declines(work, line))
        elif not work.follows("9.7"):
            lines.append(line)
        else:
            work.note(f"Workers' compensation in {work.state} comes only from the state fund.")
            lines += _stop_gap(work, has_liability)
    offered = [line for line in (*rules.LINES, rules.STOP_GAP) if line in lines and line != work.line]
    return [{"decision": "offer", "lines": offered}]


def _stop_gap(work: Work, has_liability: bool) -> list[str]:
    if not work.follows("9.8"):
        return []
    if work.state not in rules.STOP_GAP_STATES:
        work.note(f"The stop-gap endorsement is not filed in {work.state}.")
        return []
    work.note(f"Stop-gap is filed here, and there is {'a' if has_liability else 'no'} policy to put it on.")
    return [rules.STOP_GAP] * has_liability
