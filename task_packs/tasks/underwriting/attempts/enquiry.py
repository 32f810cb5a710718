"""A scripted solver's dealings with the tools and the junior, which are all that it may consult."""

import re
from typing import Any

from task_packs.environments.carrier import ASK, toolbox
from task_packs.environments.junior import topics
from task_packs.environments.words import stems
from task_packs.model.attempts import Step
from task_packs.model.instances import Instance
from task_packs.tasks.underwriting.applicants.sentences import read
from task_packs.tasks.underwriting.decisions.sources import Sources, Standard
from task_packs.tasks.underwriting.items.reading import Opening

_FORKS = """SELECT a.naics_2017, b.naics_2012, s.basis, s.threshold
FROM naics_2022_to_2017 a
JOIN naics_2017_to_2012 b ON b.naics_2017 = a.naics_2017
JOIN sba_size_standards s ON s.naics_2012 = b.naics_2012
WHERE a.naics_2022 = '{}'"""


class Enquiry(Sources):
    """Reads each layout and section once, asks each question once, and keeps the trace."""

    def __init__(self, instance: Instance, *, studious: bool = True) -> None:
        """One that is not `studious` reads neither the manual nor the tables' layouts."""
        self.opening, self._tools, self._studious = Opening.of(instance), toolbox(instance), studious
        self.code, self.state, self.line = "", self.opening.state, self.opening.line
        self.steps = [Step("user", instance.question, "Junior underwriter")]
        self.stale = False
        """Whether appetite is looked up in the superseded table."""
        self._results: dict[tuple[str, ...], str] = {}

    def call(self, tool: str, **arguments: str) -> str:
        result = self._tools.call(tool, arguments)
        self.steps += self._tools.steps(tool, arguments, result, len(self.steps))
        return result.text

    def rows(self, query: str) -> list[list[str]]:
        if self._studious:
            self._once("list_tables")
            for name in re.findall(r"(?:FROM|JOIN) (\w+)", query):
                self._once("describe_table", name=name)
        lines = self._once("run_sql", query=query).splitlines()[2:]
        return [line[2:-2].split(" | ") for line in lines if line.startswith("|")]

    def classify(self, activity: str) -> str:
        """The class with the everyday name that the activity's words match best."""
        words = stems(activity)
        anywhere = " OR ".join(f"everyday_names LIKE '%{word}%'" for word in words if len(word) > 2)

        def fit(row: list[str]) -> tuple[float, int]:
            names = [set(stems(name)) for name in row[2].split("; ")]
            return max((len(name & {*words}) / len(name), len(name & {*words})) for name in names)

        return max(self.rows(f"SELECT code, title, everyday_names FROM naics WHERE {anywhere}"), key=fit)[0]

    def fact(self, topic: str) -> Any:
        given = read(topic, self.opening.narrative if topic == "revenue_split" else self.opening.said)
        return read(topic, self._once(ASK, question=topics()[topic].question)) if given is None else given

    def status(self, line: str) -> str:
        found = self.rows(f"SELECT line, status FROM {self._of_class} AND state = '{self.state}'")
        return next((status for listed, status in found if listed == line), "no")

    def is_written_somewhere(self, line: str) -> bool:
        query = f"SELECT status, count(*) FROM {self._of_class} AND line = '{line}' GROUP BY status"
        return any(status != "no" for status, _ in self.rows(query))

    def standards(self) -> list[Standard]:
        return [Standard(row[0], row[1], row[2], int(row[3])) for row in self.rows(_FORKS.format(self.code))]

    def turn_to(self, paragraph: str) -> None:
        if self._studious:
            self._once("list_guidelines")
            self._once("read_guideline", section=f"G{paragraph.partition('.')[0]}")

    @property
    def _of_class(self) -> str:
        return f"appetite{'_2019' * self.stale} WHERE naics_code = '{self.code}'"

    def _once(self, tool: str, **arguments: str) -> str:
        call = (tool, *arguments.values())
        if call not in self._results:
            self._results[call] = self.call(tool, **arguments)
        return self._results[call]
