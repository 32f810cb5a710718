"""Runs every check on a pack."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from task_packs.checks import leaks
from task_packs.checks.balance import balance, lazy_strategies
from task_packs.checks.profiles import Profile, profile
from task_packs.checks.repeats import Fingerprint, repeats
from task_packs.checks.report import Report
from task_packs.checks.results import NAMES, Measure, Result, Status, every_item
from task_packs.model.entries import Entry, PackInfo, Source
from task_packs.model.errors import Unreadable
from task_packs.model.progress import Progress, quiet
from task_packs.model.wording import counted
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import PACK_VERSION, generate_entry
from task_packs.tasks.registry import task_of

_OF_A_TIER = (
    balance,
    leaks.blind,
    leaks.look_of_figures,
    leaks.ids_and_labels,
    leaks.symptoms,
    lazy_strategies,
)

_NUMBERS = {name: number for number, name in NAMES.items()}

Placed = tuple[str, int | None, Measure]


def fingerprints(source: Source, progress: Progress = quiet) -> Iterator[Fingerprint]:
    """Of a pack that must share no item with the one being checked."""
    for at, entry in enumerate(source.entries):
        progress(f"Reading {source.name}", at, source.total)
        yield profile(entry, at, None, audit=False).fingerprint


def check_source(
    source: Source, earlier: Sequence[Fingerprint] = (), progress: Progress = quiet, *, audit: bool = True
) -> Report:
    info = source.pack or PackInfo(source.name)
    items, regenerated = [], []
    for at, entry in enumerate(source.entries):
        progress("Checking items", at, source.total)
        items.append(profile(entry, at, info.seed, audit=audit))
        regenerated += _regenerated(entry, info)
    if not items:
        raise Unreadable(source.name, "", "it holds no items to check")
    repeated = list(repeats([item.fingerprint for item in items], earlier))
    placed = list(_by_task(items, progress))
    placed.append(("", None, every_item("16", repeated, "No item repeats another, whole or rescaled.")))
    if regenerated:
        fault = "the pack's seed and version now give a different item"
        changed = [(item, fault) for item, same in regenerated if not same]
        clean = f"The pack's seed gives the same items again, in a sample of {len(regenerated):,}."
        placed.append(("", None, every_item("16", changed, clean)))
    made = sum(measure.chance is not None for *_, measure in placed)
    results = []
    for task, tier, measure in placed:
        check, status = measure.check, measure.status(made)
        results.append(
            Result(check, NAMES.get(check, check), task, tier, status, measure.finding(status), measure.items)
        )
    counts = [sum(result.status is status for result in results) for status in Status]
    unaudited = sum(not item.audited for item in items)
    return Report(info.name, len(items), unaudited, counts[0], counts[1], counts[2], results)


def _regenerated(entry: Entry, info: PackInfo) -> list[tuple[str, bool]]:
    """Makes the first item of each built-in task and tier again, and says whether it came out the same."""
    instance, tier = entry.instance, entry.key.tier
    if info.seed is None or info.version != PACK_VERSION or tier is None or task_of(instance) is None:
        return []
    draw = Draw(info.seed, instance.task, tier, 0)
    if draw.instance_id != instance.id:
        return []
    return [(instance.id, generate_entry(draw).instance.revision == instance.revision)]


def _by_task(items: Iterable[Profile], progress: Progress) -> Iterator[Placed]:
    tasks = defaultdict(list)
    for item in items:
        tasks[item.task].append(item)
    for at, (task, of_task) in enumerate(sorted(tasks.items())):
        progress("Looking for leaks", at, len(tasks))
        tiers = defaultdict(list)
        for item in of_task:
            tiers[item.tier or 0, item.kind].append(item)
        for _, group in sorted(tiers.items()):
            measures = [*_of_each_item(group), *(m for check in _OF_A_TIER for m in check(group))]
            yield from ((task, group[0].tier, measure) for measure in measures)
        yield from ((task, None, measure) for measure in leaks.ids_and_tiers(of_task))


def _of_each_item(items: Sequence[Profile]) -> Iterator[Measure]:
    faults = defaultdict(list)
    for item in items:
        for check, text in item.faults:
            faults[_NUMBERS.get(check, check)].append((item.id, text))
    searched = faults.pop("9", [])
    for check, found in sorted(faults.items()):
        yield every_item(check, found, "")
    if not faults and (audited := sum(item.audited for item in items)):
        yield every_item("1-8", [], f"Solved again from the exhibits: {counted(audited, 'item')}, no fault.")
    yield every_item("9", searched, f"Nothing from the key was found in {counted(len(items), 'item')}.")
