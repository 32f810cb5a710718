"""A baseline's methods section, written from the record."""

from collections import Counter
from collections.abc import Iterable
from statistics import median

from data_store.sittings.baseline import Baseline
from data_store.sittings.conditions import Tool, listed
from task_packs.model.attempts import Ending
from task_packs.model.wording import counted, duration
from widgets.charts.blocks import Passage

_ANALYSIS = (
    "Each person's answer is paired with the other taker's accuracy on the same item, and only "
    "items that both attempted count; an item that a model did not finish drops out of its row. Intervals "
    "are clustered by both person and item, so they need at least two of each. A difference is claimed only "
    "if it stands at 5% after Holm's allowance for the others in its table."
)


def methods(name: str, baseline: Baseline) -> Passage:
    parts = {
        "Who sat": _sitters(baseline),
        "Items": _draw(baseline),
        "Tools": _tools(baseline),
        "Time": _time(baseline),
        "Interruptions": _interruptions(baseline),
        "Exclusions": _exclusions(baseline),
        "Analysis": _ANALYSIS,
    }
    return Passage(f"{name}: methods", [*parts.values()], [*parts])


def _tallied(values: Iterable[str]) -> str:
    return ", ".join(f"{value or 'not stated'} ({count})" for value, count in Counter(values).most_common())


def _sitters(baseline: Baseline) -> str:
    people = [sitter.background for sitter in baseline.sitters.values()]
    years = [person.years for person in people if person.years is not None]
    required = " or ".join(baseline.plan.conditions.credentials) or "no credential"
    loads = Counter(sat.pseudonym for sat in baseline.attempts).values()
    sittings = sum(bool(state.responses) for state in baseline.sittings)
    said = [
        f"{counted(len(people), 'person', 'people')} made {counted(sum(loads), 'attempt')} "
        f"in {counted(sittings, 'sitting')}, {_range(min(loads), max(loads))} each.",
        f"The plan required {required}.",
        f"Credentials, as the sitters stated them: {_tallied(person.credential for person in people)}.",
        f"Practice areas: {_tallied(person.area for person in people)}.",
    ]
    if years:
        said.append(f"Years of experience: {_range(min(years), max(years))}, median {median(years):g}.")
    return " ".join(said)


def _range(least: float, most: float) -> str:
    return f"{least:g} to {most:g}" if least < most else f"{least:g}"


def _draw(baseline: Baseline) -> str:
    plan, answers = baseline.plan, Counter(sat.item for sat in baseline.attempts if not sat.excluded)
    full = sum(count >= plan.answers_wanted for count in answers.values())
    drawn = [stratum.drawn for stratum in plan.strata]
    available = sum(stratum.available for stratum in plan.strata)
    return (
        f"{len(plan.slots):,} of {available:,} were drawn with seed {plan.seed}, stratified by task "
        f"and tier ({counted(len(drawn), 'stratum', 'strata')} of {_range(min(drawn), max(drawn))} items). "
        f"Each person's order was random. The plan wants {counted(plan.answers_wanted, 'answer')} an item. "
        f"Items with that many: {full:,}; with fewer: {len(answers) - full:,}; with none: "
        f"{len(plan.slots) - len(answers):,}."
    )


def _tools(baseline: Baseline) -> str:
    sitters = baseline.sitters.values()
    declared = _tallied(listed([tool]) for sitter in sitters for tool in Tool if tool in sitter.tools)
    missing = sum(sitter.undeclared for sitter in sitters)
    return (
        f"{baseline.plan.conditions.tools_in_words()} Declared afterwards, with the number of people: "
        f"{declared or 'none'}. "
        + (f"There is no declaration for {counted(missing, 'sitting')}. " if missing else "")
        + "Tools were declared, not monitored."
    )


def _time(baseline: Baseline) -> str:
    conditions, responses = baseline.plan.conditions, [sat.response for sat in baseline.attempts]
    minutes, endings = conditions.minutes.values(), Counter(response.ending for response in responses)
    overtime = sum(response.clock.used > response.clock.limit for response in responses)
    return (
        f"Each item had its task's allowance, {_range(min(minutes), max(minutes))} minutes, "
        + (
            "and closed at the limit. "
            if conditions.hard_stop
            else f"and sitters could go on past it; {counted(overtime, 'attempt')} did. "
        )
        + f"The median time used was {duration(median(response.clock.used for response in responses))}. "
        f"Timed out: {endings[Ending.TIMED_OUT]:,}; skipped: {endings[Ending.SKIPPED]:,}; abandoned: "
        f"{endings[Ending.ABANDONED]:,}. These rules were fixed before anyone sat. "
        f"{conditions.counting.in_words()} "
        f"Sitters were {'' if conditions.feedback else 'not '}shown their marks afterwards."
    )


def _interruptions(baseline: Baseline) -> str:
    kinds = Counter(
        kind for sat in baseline.attempts for kind in {event.kind for event in sat.response.clock.events}
    )
    return (
        f"Pausing was {'' if baseline.plan.conditions.pausing else 'not '}allowed. Attempts "
        f"with a pause: {kinds['pause']:,}; with a gap from a crash, a sleep or a closed window: "
        f"{kinds['gap']:,}; with the exhibits opened in Excel: {kinds['excel']:,}. Marked as interrupted: "
        f"{sum(sat.interrupted for sat in baseline.attempts):,}. Results are given with and without those."
    )


def _exclusions(baseline: Baseline) -> str:
    reasons = [sat.excluded for sat in baseline.attempts if sat.excluded]
    standing = [sat for sat in baseline.attempts if not sat.excluded]
    said = [f"{counted(len(reasons), 'attempt')} excluded: {_tallied(reasons)}." if reasons else "None."]
    if apart := sum(sat.seen_task for sat in standing):
        said.append(f"Reported apart, since the sitter had seen a key of the task: {apart:,}.")
    if uncounted := sum(sat.within_limit is None for sat in standing):
        said.append(f"Left out by the counting rules, or still waiting for a mark: {uncounted:,}.")
    return " ".join(said)
