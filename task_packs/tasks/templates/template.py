"""What the solve tasks share."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

import numpy as np

from task_packs.model.forms import Answer, Figure
from task_packs.model.instances import Instance
from task_packs.model.keys import Key, Margin, Planted, Slip
from task_packs.scoring.compare import distance
from task_packs.scoring.scorer import compare_answers
from task_packs.tasks.actuarial.frame.fairness import APART, SEPARATE
from task_packs.tasks.actuarial.frame.parts import Run, at_least
from task_packs.tasks.actuarial.frame.solvers import SLIP_RATE
from task_packs.tasks.draws import Draw
from task_packs.tasks.kit.tables import Papers
from task_packs.tasks.kit.traces import solution
from task_packs.tasks.kit.wording import pick
from task_packs.tasks.task import Solution, Solver, Task

_MOST_DRAWS = 2000


class Template(Task):
    pack = "templates"
    kind = "solve"
    scored: str
    """The one field that is marked."""
    slips: Mapping[str, str]
    """Switches of the method, with words to complete "The answer matches ...". Takers never see them."""
    direct: str

    @abstractmethod
    def pose(self, draw: Draw, rng: np.random.Generator) -> Instance: ...

    @abstractmethod
    def method(self, papers: Papers, run: Run) -> Answer: ...

    def planted(self, papers: Papers) -> Planted | None:
        return None

    def margins(self, instance: Instance) -> Iterable[Margin]:
        """By default, how far apart the key's figure and those of the slips lie."""
        [field] = [field for field in instance.form if isinstance(field, Figure) and field.scored]
        papers = Papers(instance.exhibits)
        key = self.method(papers, Run())[self.scored]
        slipped = [slip.answer[self.scored] for slip in self._slips(papers)]
        gap = min(distance(a, b, field.tolerance) for a, b in combinations((key, *slipped), 2))
        said = f"The key and the slips are {gap:,.1f} tolerances apart or more; {APART:g} are required."
        return [at_least(SEPARATE, said, gap, APART)]

    def generate(self, draw: Draw) -> tuple[Instance, Key]:
        rng = draw.stream("data")
        for _ in range(_MOST_DRAWS):
            instance = self.pose(draw, rng)
            margins = tuple(self.margins(instance))
            if all(margin.ratio >= 1 for margin in margins):
                papers, run = Papers(instance.exhibits), Run(shown=True)
                return instance, Key(
                    answer=self.method(papers, run),
                    tier=draw.tier,
                    planted=self.planted(papers),
                    working=tuple(run.working),
                    slips=self._slips(papers),
                    margins=margins,
                    minutes=self.minutes[draw.tier],
                )
        raise RuntimeError(f"no fair item for {draw}")

    def solve(self, instance: Instance, solver: Solver, seed: int) -> Solution:
        if solver is Solver.ALWAYS_CORRECT:
            return solution(instance, {}, (), "Nothing is presented for me to accept, so I give no answer.")
        papers, rng, run = Papers(instance.exhibits), np.random.default_rng(seed), Run(shown=True)
        if solver is Solver.DIRECT:
            run = Run.of(self.direct, shown=True)
        elif solver is Solver.CARELESS and rng.random() < SLIP_RATE:
            run = Run.of(pick(rng, self._slips(papers)).id, shown=True)
        answer = self.method(papers, run)
        return solution(instance, answer, run.working)

    def audit(self, instance: Instance, key: Key) -> Iterator[tuple[str, str]]:
        solved = self.method(Papers(instance.exhibits), Run())
        if not all(part.correct for part in compare_answers(instance.form, solved, key.answer)):
            yield "Key from exhibits", "Solving the saved exhibits again does not give the key."
        yield from ((margin.check, margin.text) for margin in self.margins(instance) if margin.ratio < 1)

    def _slips(self, papers: Papers) -> tuple[Slip, ...]:
        """Those that change the answer."""
        key = self.method(papers, Run())[self.scored]
        answers = {slip: self.method(papers, Run.of(slip))[self.scored] for slip in self.slips}
        return tuple(
            Slip(slip, self.slips[slip], {self.scored: answer})
            for slip, answer in answers.items()
            if answer != key
        )
