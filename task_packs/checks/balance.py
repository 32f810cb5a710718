"""Checks 10 and 15: no answer is so common that giving it every time pays."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from task_packs.checks.classifier import predict
from task_packs.checks.profiles import Pick, Profile
from task_packs.checks.results import HANDFUL, Measure, every_item, share, too_few

_CLEAN = {"check": ("correct", 0.30, 0.50), "find": ("none", 0.25, 0.35)}
_DECOYS = {"check": (0.40, 0.50), "find": (0.25, 0.35)}
_ONE_ANSWER = 2 / 3
_RARELY_OFFERED = 0.05


def balance(items: Sequence[Profile]) -> Iterator[Measure]:
    kind = items[0].kind
    if kind != "other":
        label, low, high = _CLEAN[kind]
        yield share("10", f"Keyed “{label}”", _count(items, label), len(items), low, high)
        if variants := [item.variant for item in items if item.variant]:
            yield share("10", "Decoys", variants.count("decoy"), len(items), *_DECOYS[kind])
    if kind == "check":
        for variant in sorted({item.variant for item in items} - {""}):
            among = [item for item in items if item.variant == variant]
            right = _count(among, "correct")
            yield share("10", f"Keyed “correct” among {variant}s", right, len(among), 0.2, 0.6)
        examples = [(item.levels, item.label) for item in items if item.label]
        yield from predict("10", "The verdict from the level of the data", examples, by_auc=True)
    fields = defaultdict(list)
    for pick in (pick for item in items for pick in item.picks):
        fields[pick.field].append(pick)
    for name, picks in fields.items():
        if kind == "check":
            yield from _commonest(name, picks, {error for pick in picks for error in pick.offered})
            continue
        # Names that are drawn afresh for each item say nothing, and are tested only by their place.
        offers = Counter(option for pick in picks for option in pick.offered)
        passing = {option for option, count in offers.items() if count < _RARELY_OFFERED * len(picks)}
        yield from _commonest(name, picks, set(), passing)
        if len({pick.offered for pick in picks}) > 1:
            yield from _commonest(name, [_by_place(pick) for pick in picks], set())


def lazy_strategies(items: Sequence[Profile]) -> Iterator[Measure]:
    if (kind := items[0].kind) != "other":
        label, _, high = _CLEAN[kind]
        yield share("15", f"Always “{label}” scores", _count(items, label), len(items), 0, high)
    answers = Counter(item.answer for item in items if item.answer)
    if answers:
        what, most = "Always the commonest answer scores", max(answers.values())
        yield share("15", what, most, answers.total(), 0, _ONE_ANSWER)
    if copied := [item for item in items if item.copying_scores is not None]:
        fault = "naming the error and copying the presented figures is marked correct"
        faults = [(item.id, fault) for item in copied if item.copying_scores]
        yield every_item("15", faults, "Naming the error and copying the presented figures scores nothing.")


def _count(items: Sequence[Profile], label: str) -> int:
    return sum(item.label == label for item in items)


def _by_place(pick: Pick) -> Pick:
    places = tuple(f"option {at}" for at in range(1, len(pick.offered) + 1))
    return Pick(pick.field, places[pick.offered.index(pick.keyed)], places)


def _commonest(
    name: str, picks: Sequence[Pick], applying: set[str], passing: Collection[str] = ()
) -> Iterator[Measure]:
    """The option furthest over its even share. Errors share among all `applying` in the tier."""
    if len(picks) < HANDFUL:
        yield too_few("10", f"The spread of “{name}”")
        return
    keyed = Counter(pick.keyed for pick in picks)
    even: dict[str, float] = defaultdict(float)
    for pick in picks:
        # Places that are never keyed may be ones where nothing can be planted, but one alone is too few.
        possible = applying | set(keyed) if applying else keyed.keys() & set(pick.offered)
        sharing = len(possible) if applying else max(len(possible), min(len(pick.offered), 3))
        for option in possible:
            even[option] += 1 / sharing / len(picks)
    tested = keyed.keys() - passing
    worst = max(
        tested, key=lambda option: (keyed[option] / len(picks) - 2 * even[option], option), default=""
    )
    if tested and (limit := 2 * even[worst]) < 0.999:
        yield share("10", f"“{name}” is “{worst}”", keyed[worst], len(picks), 0, limit, looks=len(keyed))
