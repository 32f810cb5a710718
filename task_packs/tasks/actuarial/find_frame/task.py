"""A task in which at most one listed condition is planted, and both what and where must be named."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Generic, Literal, TypeVar

import numpy as np

from task_packs.model.forms import Answer, Choice, Option
from task_packs.model.instances import Instance
from task_packs.model.keys import Key, Planted, Slip, Working
from task_packs.tasks.actuarial.find_frame.parts import ACCIDENT, NONE, Found, Plan, Review, Staged
from task_packs.tasks.actuarial.frame.fairness import TIER_3
from task_packs.tasks.actuarial.frame.parts import Redraw
from task_packs.tasks.draws import Draw
from task_packs.tasks.kit.tables import Papers, table, text
from task_packs.tasks.kit.traces import solution
from task_packs.tasks.kit.wording import Guideline, pick, shuffled
from task_packs.tasks.task import Solution, Solver, Task

Data = TypeVar("Data")

NONE_SHARE = 0.30
_SLIP_RATE = 0.35
_DRAWS_A_SHAPE = 60
_MOST_DRAWS = 3000
_NOTHING = Found(NONE, {}, "None of the guideline's tests is met.")
_ASKED = (
    "Apply the guideline. At most one of the listed conditions is present, and there may be none. "
    "Name it and say where it is."
)


class FindTask(Task, Generic[Data]):
    """`Data` is whatever the task reads out of its published exhibits. The method sees nothing else."""

    pack = "actuarial"
    kind = "find"
    conditions: tuple[Option, ...]
    plantable: Mapping[int, tuple[str, ...]]
    """By tier. Each entry is equally likely."""
    plain_at_tier_3: tuple[str, ...] = ()
    """Conditions that are no trap at tier 3, being just what the symptom suggests."""
    decoy_label: str
    slips: Mapping[str, str]
    """The method's switches, each completing "The answer matches ..."."""
    direct: str
    """The slip that takes the naive route, which fails every trap."""
    overcorrection: str
    """The slip that takes a decoy for the real thing."""
    readings: Mapping[str, str] = MappingProxyType({})
    """Switches for other fair readings of the guideline, with their names. None may change the answer."""

    @abstractmethod
    def simulate(self, plan: Plan) -> Staged: ...

    @abstractmethod
    def read(self, papers: Papers) -> Data: ...

    @abstractmethod
    def locations(self, data: Data) -> tuple[Choice, ...]: ...

    @abstractmethod
    def method(self, data: Data, review: Review, /) -> list[Found]:
        """Runs every condition's test, and returns all that are met, the most telling first."""

    @abstractmethod
    def reconcile(self, data: Data) -> Iterable[str]:
        """A sentence for each way in which the exhibits disagree."""

    @abstractmethod
    def symptom(self, data: Data, /) -> float:
        """The size of tier 3's surface symptom, which must not tell a trap from a decoy."""

    @abstractmethod
    def innocent_cause(self, data: Data, /) -> Found:
        """Why a decoy's symptom is no finding."""

    def alternatives(self, answer: Answer) -> tuple[Answer, ...]:
        return ()

    @cached_property
    def guideline(self) -> Guideline:
        return Guideline(self.id)

    def generate(self, draw: Draw) -> tuple[Instance, Key]:
        condition, variant = self._deal(draw)
        rng = draw.stream("data")
        for tries in range(_MOST_DRAWS):
            shape, prose = draw.stream(f"shape {tries // _DRAWS_A_SHAPE}"), draw.stream("prose")
            plan = Plan(draw.tier, condition, variant, shape, rng, prose)
            try:
                return self._item(draw, plan, self.simulate(plan))
            except Redraw as refusal:
                last = refusal
        raise RuntimeError(f"no fair item for {draw}") from last

    def solve(self, instance: Instance, solver: Solver, seed: int) -> Solution:
        if solver is Solver.ALWAYS_CORRECT:
            return solution(
                instance, _NOTHING.answer, (), "I accept the work as it stands, without testing it."
            )
        rng = np.random.default_rng(seed)
        habits = [self.direct] if solver is Solver.DIRECT else []
        if solver is Solver.CARELESS and rng.random() < _SLIP_RATE:
            habits = [pick(rng, list(self.slips))]
        review = Review(frozenset(habits), shown=True)
        first, *others = self.method(self.read(Papers(instance.exhibits)), review) or [_NOTHING]
        aside = f" My tests turn up {len(others) + 1} findings, and I report this one." if others else ""
        return solution(instance, first.answer, review.working, first.text + aside)

    def audit(self, instance: Instance, key: Key) -> Iterator[tuple[str, str]]:
        data, review = self.read(Papers(instance.exhibits)), Review()
        yield from self._faults(data, review, self.method(data, review), key.answer, key.variant)

    def _deal(self, draw: Draw) -> tuple[str, Literal["", "trap", "decoy"]]:
        card, options = draw.dealt("condition"), self.plantable[draw.tier]
        if card < NONE_SHARE:
            return NONE, "decoy" if draw.tier == 3 else ""
        condition = options[int((card - NONE_SHARE) / (1 - NONE_SHARE) * len(options))]
        return condition, "trap" if draw.tier == 3 and condition not in self.plain_at_tier_3 else ""

    def _answer(self, data: Data, switch: str) -> Answer:
        return (self.method(data, Review(frozenset({switch}))) or [_NOTHING])[0].answer

    def _faults(
        self, data: Data, review: Review, found: list[Found], expected: Answer, variant: str
    ) -> Iterator[tuple[str, str]]:
        accepted = (expected, *self.alternatives(expected))
        first, *others = found or [_NOTHING]
        if first.answer not in accepted:
            yield "Key from exhibits", f"The exhibits do not give the key. {first.text}"
        for other in others:
            yield ACCIDENT, f"A second test is met. {other.text}"
        for margin in review.margins:
            if not margin.ratio >= 1:
                yield margin.check, margin.text
        for fault in self.reconcile(data):
            yield "Exhibits reconcile", fault
        for switch, reading in self.readings.items():
            if self._answer(data, switch) not in accepted:
                yield "Rival readings agree", f"{reading} gives another answer."
        if variant:
            tempting = self.direct if variant == "trap" else self.overcorrection
            if self._answer(data, tempting) in accepted:
                yield TIER_3, f"The key is also reached by {self.slips[tempting]}."

    def _item(self, draw: Draw, plan: Plan, staged: Staged) -> tuple[Instance, Key]:
        data, review = self.read(Papers(staged.exhibits)), Review(shown=True)
        found = self.method(data, review)
        meant = _NOTHING.answer if plan.condition == NONE else {"condition": plan.condition, **staged.where}
        for fault in self._faults(data, review, found, meant, plan.variant):
            raise Redraw(*fault)

        keyed = self.innocent_cause(data) if plan.variant == "decoy" else (found or [_NOTHING])[0]
        options = (*self.conditions, Option(NONE, "None", "None of the conditions above is present."))
        labels = {option.id: option.label for option in options}
        form = (Choice(id="condition", label="Condition", options=options), *self.locations(data))
        question = f"{staged.setting}\n\n{_ASKED}"
        instance = self.instance(draw, question=question, exhibits=staged.exhibits, form=form)

        # Which of two equal answers comes first means nothing, so it favours no place on the form.
        accepted = shuffled(draw.stream("order"), (keyed.answer, *self.alternatives(keyed.answer)))
        slipped = {switch: self._answer(data, switch) for switch in self.slips}
        side_by_side = table(
            "slips",
            "What each slip gives",
            text(
                "slip",
                "Method",
                ["As the guideline says", *(f"{s[0].upper()}{s[1:]}" for s in self.slips.values())],
            ),
            text(
                "condition", "Condition", (labels[a["condition"]] for a in (keyed.answer, *slipped.values()))
            ),
            text(
                "where", "Where", (", ".join(list(a.values())[1:]) for a in (keyed.answer, *slipped.values()))
            ),
        )
        name = labels[plan.condition] if plan.condition != NONE else "Nothing planted"
        planted = ("decoy", self.decoy_label) if plan.variant == "decoy" else (plan.condition, name)
        return instance, Key(
            answer=accepted[0],
            alternatives=tuple(accepted[1:]),
            tier=plan.tier,
            variant=plan.variant,
            planted=Planted(*planted, keyed.text, keyed.evidence),
            working=(*review.working, Working("The review again with each slip in turn.", side_by_side)),
            slips=tuple(
                Slip(s, self.slips[s], answer) for s, answer in slipped.items() if answer not in accepted
            ),
            rules=self.guideline.rules,
            margins=tuple(review.margins),
            minutes=self.minutes[plan.tier],
            metadata={"Line of business": staged.line},
            symptom=self.symptom(data) if plan.variant else None,
            direct=slipped[self.direct] if plan.tier == 3 else {},
        )
