"""What the two tau benchmarks share: a simulated user, and a key that is a list of actions."""

from typing import Any

from task_packs.importers.loose import first, mapping, text

_CONTROL_WORDS = ("###STOP###", "###TRANSFER###", "###OUT-OF-SCOPE###")


def user_turn_title(message: Any) -> str:
    fields = mapping(message)
    if fields.get("role") != "user":
        return ""
    ends = any(word in text(fields.get("content")) for word in _CONTROL_WORDS)
    return "Simulated user, ending the conversation" if ends else "Simulated user"


def expected_actions(actions: list[Any], statements: list[Any]) -> str:
    lines = []
    for action in map(mapping, actions):
        arguments = mapping(first(action, "kwargs", "arguments"))
        worded = ", ".join(f"{name}: {text(value)}" for name, value in arguments.items())
        lines.append(f"{text(action.get('name'))} ({worded})" if worded else text(action.get("name")))
    return "\n".join([*lines, *map(text, statements)]) or "No action"
