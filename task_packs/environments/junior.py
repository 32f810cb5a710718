"""The junior underwriter, who holds the applicant's file and answers only what is asked."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

import msgspec

MAX_TOPICS = 3
CANNOT_TELL = "the applicant can't tell us."
REPHRASE = "Sorry, I'm not sure what you need from the file. Could you put it another way?"
_LONGEST_QUESTION = 2000


class Topic(msgspec.Struct, frozen=True):
    id: str
    label: str
    group: str
    question: str
    """As asked from the topic list."""
    words: str
    """A regular expression. Earlier topics take their words first, so "roof age" is not also "roof"."""
    unknown: str = ""
    """The reply on a topic that no junior would know."""


class Reply(msgspec.Struct, frozen=True):
    text: str
    facts: dict[str, str]
    """What was said on each topic, by its id. Empty when the question was not understood."""


@cache
def topics() -> dict[str, Topic]:
    listed = tomllib.loads((files("resources") / "underwriting/topics.toml").read_text("utf-8"))
    return {name: msgspec.convert({"id": name, **topic}, Topic) for name, topic in listed.items()}


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {topic.id: re.compile(rf"\b(?:{topic.words})\b") for topic in topics().values()}


@lru_cache(maxsize=1024)
def topics_in(question: str) -> tuple[str, ...]:
    """In the order asked."""
    rest = " ".join(re.sub(r"[-/]", " ", question[:_LONGEST_QUESTION].lower().replace("’", "'")).split())
    found = {}
    for topic, pattern in _patterns().items():
        if first := pattern.search(rest):
            found[topic] = first.start()
            rest = pattern.sub(lambda match: "~" * len(match[0]), rest)
    return tuple(sorted(found, key=found.__getitem__))


def reply(file: Mapping[str, str], question: str) -> Reply:
    asked = topics_in(question)
    facts = {name: file.get(name) or _lacking(topics()[name]) for name in asked[:MAX_TOPICS]}
    lines = list(facts.values()) or [REPHRASE]
    if rest := asked[MAX_TOPICS:]:
        left = "; ".join(topics()[name].label.lower() for name in rest)
        lines.append(f"That's as much as I can pull at once. Ask me again for the rest ({left}).")
    return Reply("\n".join(lines), facts)


def _lacking(topic: Topic) -> str:
    return topic.unknown or f"{topic.label}: {CANNOT_TELL}"
