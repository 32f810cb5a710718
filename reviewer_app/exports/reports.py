"""A flag as it is exported: enough to reproduce it and act on it without Fairmark."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from data_store.benchmark.subjects import Scope
from data_store.review.decisions import Status
from data_store.review.flags import FlagKind, Severity
from task_packs.model.forms import Answer
from task_packs.model.places import Anchor
from task_packs.model.verdicts import Outcome


class Author(msgspec.Struct, frozen=True):
    """In a pseudonymous export, both the id and the name are pseudonyms."""

    id: str
    name: str
    credential: str


class FlaggedItem(msgspec.Struct, frozen=True):
    benchmark: str
    id: Annotated[str, Meta(description="As the source gave it")]
    hash: Annotated[str, Meta(description="Of what a taker is shown; it names the revision")]
    task: str
    title: str
    question: str
    source: Annotated[str, Meta(description="The file that the item came in")]
    pack: str
    pack_version: str
    seed: int | None


class FlaggedKey(msgspec.Struct, frozen=True):
    """The key as it stood when the flag was raised."""

    revision: str
    answer: Answer
    text: Annotated[str, Meta(description="The answer in the form's own words")]
    tier: int | None
    planted: str
    planted_text: str


class GivenAnswer(msgspec.Struct, frozen=True):
    attempt: str
    taker: str
    taker_kind: Literal["model", "scripted", "person"]
    repeat: int
    answer: Answer
    text: str
    verdict: Annotated[Outcome, Meta(description="The scorer's")]
    overridden_to: Outcome | None


class Remark(msgspec.Struct, frozen=True):
    author: Author
    at: datetime
    text: str


class FlagReport(msgspec.Struct, frozen=True, kw_only=True):
    """One line of a flag export in JSON Lines."""

    format: Literal[1] = 1
    id: Annotated[str, Meta(description="It stays the same when the flag is edited")]
    kind: FlagKind
    sub_kind: str
    severity: Severity
    status: Status
    note: str
    proposed: str
    scope: Scope
    scope_text: str
    about: Annotated[str, Meta(description="instance, exhibit, attempt or rule")]
    anchor: Anchor | None
    attempt: Annotated[str | None, Meta(description="The attempt that the flag is about, if any")]
    item: FlaggedItem
    key: Annotated[FlaggedKey | None, Meta(description="Null where keys are left out")]
    answers: list[GivenAnswer]
    author: Author
    at: Annotated[datetime, Meta(description="When it was last edited, in UTC")]
    blind: bool
    comments: list[Remark]


def signed(author: Author) -> str:
    return ", ".join(filter(None, (author.name, author.credential)))


def answer_line(report: FlagReport, given: GivenAnswer) -> str:
    verdict = given.verdict.label.lower()
    verdict += f", overridden to {given.overridden_to.label.lower()}" if given.overridden_to else ""
    taker = given.taker + f", repeat {given.repeat}" * (given.repeat > 1)
    flagged = " [flagged]" * (given.attempt == report.attempt)
    return f"{taker}{flagged} ({verdict}): {'; '.join(given.text.splitlines()) or 'no answer'}"


def facts(report: FlagReport) -> dict[str, str]:
    """The short facts, by the headings that every format gives them."""
    item, key = report.item, report.key
    return {
        "Item": item.id,
        "Task": item.task,
        "Tier": str(key.tier or "") if key else "",
        "Kind": report.kind.label,
        "Sub-kind": report.sub_kind,
        "Severity": report.severity.capitalize(),
        "Scope": report.scope_text,
        "Place": report.anchor.label if report.anchor else "",
        "Status": report.status.capitalize(),
        "Planted condition": key.planted if key else "",
        "Author": signed(report.author),
        "Time (UTC)": f"{report.at:%Y-%m-%d %H:%M:%S}",
        "Blind": "Yes" * report.blind,
        "Benchmark": item.benchmark,
        "Item hash": item.hash,
        "Pack": item.pack,
        "Pack version": item.pack_version,
        "Seed": "" if item.seed is None else str(item.seed),
        "Source file": item.source,
        "Flag id": report.id,
    }


def passages(report: FlagReport) -> dict[str, str]:
    """The longer texts, likewise."""
    key = report.key
    return {
        "Note": report.note,
        "Quote": report.anchor.quote if report.anchor else "",
        "Proposed": report.proposed,
        "Key": key.text if key else "",
        "Answers": "\n".join(answer_line(report, given) for given in report.answers),
        "What was planted": key.planted_text if key else "",
        "Comments": "\n".join(f"{signed(said.author)}: {said.text}" for said in report.comments),
        "Question": report.item.question,
    }
