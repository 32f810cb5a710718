"""Snorkel's Multi-Turn Insurance Underwriting rows, as published and as flattened to role and content."""

import ast
import re
import warnings
from typing import Any

from msgspec.structs import replace

from task_packs.importers import scores
from task_packs.importers.conversation import Conversation
from task_packs.importers.faults import Malformed
from task_packs.importers.format import Format
from task_packs.importers.loose import (
    Record,
    decode,
    in_lines,
    mapping,
    number,
    required_list,
    storable,
    text,
    without,
)
from task_packs.importers.trials import Trial, usage_of
from task_packs.model.exhibits import Exhibit, Prose, format_figure

BENCHMARK = "Snorkel underwriting"

_QUESTION = (
    "An underwriter asks for help with a company, and gives its details only when asked. "
    "Use the guidelines and the database to answer the request."
)
_FACTS = {
    "company name": "Company",
    "company description": "Description",
    "state": "State",
    "lob": "Line of business",
    "annual revenue": "Annual revenue",
    "number of employees": "Employees",
    "total payroll": "Total payroll",
    "number of vehicles": "Vehicles",
    "building construction": "Building construction",
}
_DOLLARS = ("annual revenue", "total payroll")
_ROLES = {
    "underwriter": "user",
    "user-facing assistant": "assistant",
    "internal assistant": "assistant",
    "tool": "tool",
}
_READ = {*_FACTS, "company task id", "assistant model name", "task", "trace", "reference answer", "correct"}
_LITERAL_CHARACTERS = 1_000_000
"""Python's parser needs hundreds of bytes for each character."""


def _read(row: Record, _: Record) -> Trial:
    # These load an SQL parser, which no other format needs.
    from task_packs.diagnosis.error_modes import key_free_findings
    from task_packs.diagnosis.titles import in_plain_words

    if isinstance(row.get("trace"), str):
        row = row | {"trace": _literal(row["trace"])}
    talk, usage = Conversation(), []
    for message in required_list(row, "trace"):
        if not isinstance(message, dict):
            raise Malformed("each message of “trace” should have a type and content")
        # Tool results have the role "assistant", so only the type can be trusted.
        role = _ROLES.get(text(message.get("type")), message.get("type") or message.get("role"))
        content, calls = message.get("content"), _literal(message.get("tool_calls"))
        if isinstance(calls, str) and calls.strip():
            raise Malformed(f"the tool calls “{calls[:40]}” cannot be read")
        if role == "assistant":
            content = _blocks(content) or content
        talk.add(
            {"role": role, "content": content, "tool_calls": calls}, "Underwriter" if role == "user" else ""
        )
        usage.append(_literal(message.get("usage_metadata")))
    trial = _trial(row, talk)
    trial.id, trial.title = row.get("company task id"), text(row.get("company name"))
    trial.exhibits = _company(row)
    trial.references = [row.get("reference answer")]
    trial.model = text(row.get("assistant model name"))
    trial.run = () if row.get("primary id") is None else (text(row["primary id"]),)
    trial.steps = in_plain_words(trial.steps)
    if row.get("correct") is not None:
        findings = key_free_findings(trial.steps, trial.answer)
        trial.verdicts = (replace(scores.verdicts("Snorkel", row["correct"])[0], findings=findings),)
    trial.usage, trial.metadata = usage_of(usage), without(row, _READ)
    return trial


def _read_flattened(row: Record, _: Record) -> Trial:
    talk = Conversation()
    for message in required_list(row, "messages"):
        fields = mapping(message)
        if thought := re.fullmatch(r"<think>(.*)</think>", text(fields.get("content")).strip(), re.DOTALL):
            blocks = map(mapping, _blocks(thought[1]))
            words = (text(block.get("text")) or in_lines(without(block, {"id", "type"})) for block in blocks)
            talk.say("reasoning", "\n\n".join(words) or thought[1])
        else:
            talk.add(message, "Underwriter" if fields.get("role") == "user" else "")
    talk.say("assistant", text(row.get("target_response")))
    trial = _trial(row, talk)
    # These ids number the conversations, and not the items that the published rows share.
    trial.benchmark, trial.id = f"{BENCHMARK}, flattened", row.get("original_index")
    trial.metadata = without(row, {"messages", "target_response", "task", "original_index"})
    return trial


def _trial(row: Record, talk: Conversation) -> Trial:
    return Trial(
        benchmark=BENCHMARK,
        task=text(row.get("task")).replace("Elibility", "Eligibility"),
        question=_QUESTION,
        opening=talk.first_said("user"),
        steps=talk.steps,
        answer=talk.last_reply().rpartition("FINAL ANSWER:")[2].removeprefix("**"),
    )


def _company(row: Record) -> tuple[Exhibit, ...]:
    """As prose, since the description and the construction run to paragraphs."""
    staff = number(row.get("number of employees"))

    def worded(name: str) -> str:
        figure = number(row[name])
        if figure is None or name not in _DOLLARS:
            return text(row[name]) if figure is None else format_figure(figure)
        return f"${format_figure(figure)}" + (
            f" (${format_figure(figure / staff, 0)} a head)" if staff else ""
        )

    facts = [f"**{label}.** {worded(name)}" for name, label in _FACTS.items() if row.get(name) is not None]
    return (Prose("company", "Company", "\n\n".join(facts)),) if facts else ()


def _blocks(content: Any) -> list[Any]:
    """Some models' content is a list of blocks, written as a Python literal."""
    parsed = _literal(content) if text(content).startswith("[{") else None
    return parsed if isinstance(parsed, list) and all("type" in mapping(block) for block in parsed) else []


def _literal(value: Any) -> Any:
    """A Python or JSON literal's value; other text is returned as it is."""
    if not isinstance(value, str) or not value.strip():
        return value
    try:
        return decode(value.encode())
    except Malformed:
        if len(value) > _LITERAL_CHARACTERS:
            return value
    try:
        with warnings.catch_warnings(action="ignore"):
            return storable(ast.literal_eval(value))
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return value


FORMAT = Format(BENCHMARK, lambda row: "trace" in row and "company task id" in row, _read)
FLATTENED = Format(
    f"{BENCHMARK}, flattened", lambda row: "messages" in row and "target_response" in row, _read_flattened
)
