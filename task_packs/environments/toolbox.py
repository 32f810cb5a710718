"""The tools of one attempt, as the harness and the scripted solvers use them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from task_packs.model.attempts import Step


@dataclass(frozen=True)
class Result:
    text: str
    title: str
    """What was done and what came of it, in plain words."""
    error: bool = False
    empty: bool = False
    source: str = ""
    """Who answered, where that was a person."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    run: Callable[..., Result]
    arguments: Mapping[str, str] = field(default_factory=dict)
    """What each means. All are text, and all are required."""
    language: str = ""

    @property
    def schema(self) -> dict[str, Any]:
        properties = {name: {"type": "string", "description": text} for name, text in self.arguments.items()}
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }


class Toolbox:
    """Make one for each attempt: it counts the calls."""

    def __init__(self, tools: tuple[Tool, ...], instructions: str, max_calls: int) -> None:
        self.tools, self.instructions, self.max_calls = tools, instructions, max_calls
        self.calls = 0
        self._by_name = {tool.name: tool for tool in tools}

    @property
    def spent(self) -> bool:
        return self.calls >= self.max_calls

    def call(self, name: str, arguments: object) -> Result:
        """Whatever a taker gets wrong comes back as an error result, and is never raised."""
        if self.spent:
            text = f"The limit of {self.max_calls} tool calls is reached. Give your answer."
            return Result(text, "Reached the limit on tool calls", error=True)
        self.calls += 1
        tool = self._by_name.get(name)
        if tool is None:
            text = f"There is no tool called {name}. The tools are: {', '.join(self._by_name)}."
            return Result(text, "Called a tool that does not exist", error=True)
        given = _text_arguments(tool, arguments)
        if given is None:
            wanted = ", ".join(f"{argument} (text)" for argument in tool.arguments) or "no arguments"
            return Result(f"{name} takes {wanted}.", "Called a tool in the wrong way", error=True)
        return tool.run(**given)

    def steps(self, name: str, arguments: object, result: Result, at: int) -> tuple[Step, Step]:
        """A call and its result for a trace that already has `at` steps."""
        tool = self._by_name.get(name)
        given = _text_arguments(tool, arguments) if tool else None
        if tool and given is not None:
            call = Step("call", "\n".join(given.values()), result.title, name, language=tool.language)
        else:
            call = Step("call", str(arguments), result.title, name)
        return call, result_step(name, result, at)


def result_step(tool: str, result: Result, call: int) -> Step:
    return Step("result", result.text, result.source, tool, call=call, error=result.error, empty=result.empty)


def _text_arguments(tool: Tool, arguments: object) -> dict[str, str] | None:
    given = arguments or {}
    if not isinstance(given, Mapping) or given.keys() != tool.arguments.keys():
        return None
    # A section is often named by a bare number.
    if not all(isinstance(value, str | int | float) for value in given.values()):
        return None
    return {name: str(value) for name, value in given.items()}
