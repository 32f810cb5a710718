"""The conditions of a sitting, all of which the sitter is told beforehand."""

from collections.abc import Iterable
from enum import StrEnum

from data_store.credentials import holds
from task_packs.model.identity import Value

CONSENT = (
    "Your answers, working and times will be used to compare people with language models on this benchmark. "
    "They may be published under a pseudonym, with your credential, years of experience and practice area, "
    "but not your name. The benchmark's maintainers can see who gave which answers. "
    "You may stop at any time."
)


class Tool(StrEnum):
    SPREADSHEET = "spreadsheet"
    EXCEL = "excel"
    PYTHON = "python"
    CALCULATOR = "calculator"
    REFERENCES = "references"
    WEB = "web"
    AI = "ai"
    COLLEAGUES = "colleagues"

    @property
    def label(self) -> str:
        worded = {
            Tool.SPREADSHEET: "Built-in spreadsheet",
            Tool.REFERENCES: "Books and notes",
            Tool.WEB: "Web search",
            Tool.AI: "AI tools",
        }
        return worded.get(self, self.capitalize())


def listed(tools: Iterable[Tool]) -> str:
    return ", ".join(tool.label for tool in tools) or "None"


class Counting(Value, frozen=True):
    """What is counted as wrong; the rest is left out. An answer standing at the limit is always marked."""

    skips: bool = True
    timeouts: bool = True
    """Those with no answer standing."""
    abandoned: bool = False
    overtime: bool = False
    """The headline figure takes the later answer. Both figures are always reported."""

    def in_words(self) -> str:
        cases = {
            "A skipped item": self.skips,
            "A time-out with no answer": self.timeouts,
            "An abandoned item": self.abandoned,
        }
        said = [f"{case} {'counts as wrong' if wrong else 'is left out'}." for case, wrong in cases.items()]
        headline = (
            "the last answer, overtime included" if self.overtime else "the answer standing at the limit"
        )
        return " ".join((*said, f"The headline figure uses {headline}."))


class Conditions(Value, frozen=True, kw_only=True):
    minutes: dict[str, float]
    """By task. One a tier would give the tier away."""
    credentials: tuple[str, ...] = ()
    """Any one of them will do; with none, anyone may sit."""
    tools: tuple[Tool, ...] = (Tool.SPREADSHEET, Tool.EXCEL, Tool.PYTHON, Tool.CALCULATOR)
    methods: bool = True
    """The sitter gets the methods reference that models get by default."""
    pausing: bool = True
    hard_stop: bool = False
    feedback: bool = False
    seen_tasks: bool = False
    """A person may sit a task whose keys they have seen. Such attempts are reported apart."""
    counting: Counting = Counting()
    consent: str = ""

    def admits(self, credential: str) -> bool:
        return holds(credential, self.credentials)

    def tools_in_words(self) -> str:
        barred = [tool for tool in Tool if tool not in self.tools]
        return f"Allowed: {listed(self.tools)}. Not allowed: {listed(barred)}."

    def in_words(self) -> list[str]:
        overtime = "You may go on; a later answer is kept apart, as overtime."
        return [
            "Each item has its own clock, which runs while you read, and while you work in Excel.",
            "The answer standing when time runs out is your timed answer. "
            + ("The item then closes." if self.hard_stop else overtime),
            "You may pause, which hides the item and is logged."
            if self.pausing
            else "You may rest between items, but not pause within one.",
            "A submitted answer is final. " + self.counting.in_words(),
            self.tools_in_words(),
            "You will see how you were marked at the end."
            if self.feedback
            else "You will not be told your marks.",
        ]
