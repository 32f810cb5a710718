"""A task in which presented figures are judged against a guideline."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from types import MappingProxyType
from typing import Generic

import numpy as np
from msgspec.structs import replace

from task_packs.model.forms import AnswerForm, Choice, Option, When, show_tolerance
from task_packs.model.instances import Instance
from task_packs.model.keys import Key, Margin
from task_packs.scoring.scorer import compare_answers
from task_packs.tasks.actuarial.frame import solvers
from task_packs.tasks.actuarial.frame.fairness import Data, Study
from task_packs.tasks.actuarial.frame.figures import (
    Fields,
    Ruler,
    as_answer,
    presented_exhibits,
    read_presented,
)
from task_packs.tasks.actuarial.frame.keys import build_key
from task_packs.tasks.actuarial.frame.labels import deal_error, deal_scenario
from task_packs.tasks.actuarial.frame.parts import Case, Condition, Error, Figures, Redraw, Run, Scenario
from task_packs.tasks.draws import Draw
from task_packs.tasks.kit.tables import Papers
from task_packs.tasks.kit.wording import Guideline
from task_packs.tasks.task import Solution, Solver, Task

_MOST_DRAWS = 2000
_VERDICTS = (Option("correct", "Correct"), Option("incorrect", "Incorrect"))
_IF_INCORRECT = When("verdict", ("incorrect",))


class CheckTask(Task, Generic[Data]):
    """`Data` is whatever the task reads out of its published exhibits. The method sees nothing else."""

    pack = "actuarial"
    kind = "check"
    errors: tuple[Error, ...]
    scenarios: tuple[Scenario, ...]
    direct: str
    """The switch that takes the naive route: wrong on a trap, right on a decoy. Usually a listed error."""
    overcorrection: str = ""
    """The switch that treats a decoy as a trap. It need not be a listed error."""
    overcorrection_gives: str = ""
    """For one that is not listed, what completes "The answer matches ..."."""
    readings: Mapping[str, str] = MappingProxyType({})
    """Switches for conventions that the guideline leaves open, each with its name: "Counting in days"."""
    unsaid: tuple[str, ...] = ()
    """Lower-case patterns that no memo may hold."""
    presented_title = "Presented figures"
    row_title = "Accident year"
    """Heads the rows of a presented grid."""
    totalled = False
    """A presented grid ends in a total."""

    @abstractmethod
    def simulate(self, scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
        """Never told which figures will be presented. Names and wording come from `prose`."""

    @abstractmethod
    def read(self, papers: Papers) -> Data: ...

    @abstractmethod
    def fields(self, data: Data) -> Fields:
        """The figures asked for, each with its decimals and tolerance."""

    @abstractmethod
    def method(self, data: Data, run: Run) -> Figures:
        """The guideline, with each listed error as a switch. Any two may be on at once."""

    @abstractmethod
    def condition(self, data: Data) -> Condition | None:
        """Which scenario the exhibits show; None for one with no id."""

    @abstractmethod
    def reconcile(self, data: Data) -> Iterable[str]:
        """A sentence for each way in which the exhibits disagree."""

    @abstractmethod
    def symptom(self, data: Data) -> float:
        """The size of tier 3's surface symptom, which must not tell a trap from a decoy."""

    def gates(self, data: Data, scenario: Scenario) -> Iterable[Margin]:
        return ()

    def plausible(self, data: Data, figures: Figures) -> bool:
        """False for figures that could be dismissed at a glance."""
        return True

    @cached_property
    def guideline(self) -> Guideline:
        return Guideline(self.id)

    def generate(self, draw: Draw) -> tuple[Instance, Key]:
        scenario = deal_scenario(draw, self.scenarios)
        dealt = deal_error(draw, scenario, self.direct if scenario.variant == "trap" else self.overcorrection)
        error = next((error for error in self.errors if error.id == dealt), None)
        case, study, margins = self._fair_case(draw, scenario)
        presented = presented_exhibits(
            study.fields,
            study.figures(error.id) if error else study.key,
            title=self.presented_title,
            row_title=self.row_title,
            totalled=self.totalled,
            note=case.note,
        )
        instance = self.instance(
            draw,
            question=_question(case.setting, study.fields),
            exhibits=(*case.exhibits, *presented),
            form=self._form(study.fields),
        )
        return instance, build_key(study, scenario, error, case, margins)

    def solve(self, instance: Instance, solver: Solver, seed: int) -> Solution:
        return solvers.solve(self, instance, solver, seed)

    def audit(self, instance: Instance, key: Key) -> Iterator[tuple[str, str]]:
        papers = Papers(instance.exhibits)
        study = Study(self, self.read(papers))
        solved = as_answer(study.fields, study.key)
        if any(
            (part.distance or 0) > 0.01 for part in compare_answers(tuple(study.fields), key.answer, solved)
        ):
            yield "Key from exhibits", "Solving the saved exhibits again does not give the key's figures."
        claimed = study.figures(key.answer["error"]) if "error" in key.answer else study.key
        if Ruler(study.fields, claimed)(read_presented(study.fields, papers)) > 0.7:
            yield "Key from exhibits", "The presented figures are not what the key says they are."
        of_tier = [scenario for scenario in self.scenarios if scenario.tier == key.tier]
        scenario = next((each for each in of_tier if key.planted and each.id == key.planted.id), of_tier[0])
        yield from study.faults(scenario, instance.exhibits)
        for margin in chain(self.gates(study.data, scenario), study.margins(scenario)):
            if not margin.ratio >= 1:
                yield margin.check, margin.text

    def _fair_case(self, draw: Draw, scenario: Scenario) -> tuple[Case, Study[Data], list[Margin]]:
        rng, prose = draw.stream("data"), draw.stream("prose")
        for _ in range(_MOST_DRAWS):
            try:
                case = self.simulate(scenario, rng, prose)
                data = self.read(Papers(case.exhibits))
                margins = _cleared(self.gates(data, scenario))
                study = Study(self, data)
                margins += _cleared(study.margins(scenario))
                for fault in study.faults(scenario, case.exhibits):
                    raise Redraw(*fault)
            except Redraw as refusal:
                last = refusal
            else:
                return case, study, margins
        raise RuntimeError(f"no fair item for {draw}") from last

    def _form(self, fields: Fields) -> AnswerForm:
        errors = tuple(Option(error.id, error.label, error.definition) for error in self.errors)
        return (
            Choice(id="verdict", label="Verdict", options=_VERDICTS),
            Choice(id="error", label="Error", options=errors, when=_IF_INCORRECT),
            *(replace(field, when=_IF_INCORRECT) for field in fields),
        )


def _cleared(margins: Iterable[Margin]) -> list[Margin]:
    cleared = []
    for margin in margins:
        if not margin.ratio >= 1:
            raise Redraw(margin.check, margin.text)
        cleared.append(margin)
    return cleared


def _question(setting: str, fields: Fields) -> str:
    limits = {field.label: show_tolerance(field) for field in fields}
    if len(set(limits.values())) == 1:
        limits = {"each figure": show_tolerance(fields[0])}
    tolerances = "; ".join(f"{label}, {limit}" for label, limit in limits.items())
    return (
        f"{setting}\n\nDo the presented figures follow the guideline? If not, exactly one listed error "
        f"was made: name it and give the correct figures.\n\nTolerance: {tolerances}."
    )
