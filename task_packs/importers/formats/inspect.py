"""Inspect logs, as `.json` or as `.eval`, finished or not."""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any, TypedDict

import msgspec

from task_packs.files.runs import RUN_BYTES, in_runs
from task_packs.files.zips import Archive
from task_packs.importers import scores
from task_packs.importers.conversation import Conversation
from task_packs.importers.faults import Malformed, Place
from task_packs.importers.format import Format, ZipFormat
from task_packs.importers.loose import (
    Record,
    count,
    decode,
    first,
    listed,
    mapping,
    number,
    storable,
    text,
)
from task_packs.importers.trials import Assembly, Trial, usage_of
from task_packs.model.attempts import Ending
from task_packs.model.entries import Entry, Source
from task_packs.model.errors import Unreadable

NAME = "Inspect log"

_HEADERS = ("header.json", "_journal/start.json")
_LINK = re.compile(r"(?:attachment|tc)://(\w+)")


class _Sample(TypedDict, total=False):
    """Naming the fields lets the decoder skip the events, which are most of a log."""

    id: Any
    epoch: Any
    input: Any
    choices: Any
    target: Any
    messages: Any
    output: Any
    scores: Any
    metadata: Any
    model_usage: Any
    total_time: Any
    error: Any
    limit: Any
    attachments: Any


_SAMPLE = msgspec.json.Decoder(_Sample)


def _read(sample: Record, log: Record) -> Trial:
    if sample.get("id") is None:
        raise Malformed("the sample has no id")
    spec, metadata = mapping(log.get("eval")), mapping(sample.get("metadata"))
    given, messages = sample.get("input"), sample.get("messages")
    if attachments := mapping(sample.get("attachments")):
        given, messages = _resolved(storable([given, messages]), attachments)
    talk = Conversation(listed(messages))
    marks = {
        name: mark if isinstance(mark, dict) else {"value": mark}
        for name, mark in mapping(sample.get("scores")).items()
    }
    verdicts = [
        scores.verdicts(name, mark.get("value"), text(mark.get("explanation")))
        for name, mark in marks.items()
    ]
    extracted = next(iter(marks.values()), {}).get("answer")
    usage = mapping(sample.get("model_usage"))
    model = text(spec.get("model"))
    # Graders' tokens are listed beside the model's own.
    reports = [usage[model]] if model in usage else list(usage.values())
    ending, detail = _ending(sample)
    return Trial(
        benchmark=text(spec.get("task")),
        id=sample["id"],
        task=metadata["task"] if isinstance(metadata.get("task"), str) else "",
        question=_question(given, listed(sample.get("choices"))),
        references=listed(sample.get("target")),
        tier=metadata.get("tier"),
        model=model,
        settings=mapping(spec.get("model_generate_config")),
        run=tuple(text(spec[name]) for name in ("run_id", "task_id") if spec.get(name)),
        epoch=count(sample.get("epoch")) or 1,
        steps=talk.steps,
        answer=extracted or first(sample, "output.completion") or talk.last_reply(),
        verdicts=tuple(verdict for scorer in verdicts for verdict in scorer),
        ending=ending,
        ending_detail=detail,
        usage=usage_of(
            reports, sample.get("total_time"), number(mapping(usage.get(model)).get("total_cost"))
        ),
        metadata=metadata,
    )


def _resolved(value: Any, attachments: Record) -> Any:
    if isinstance(value, str):
        link = _LINK.fullmatch(value)
        return text(attachments.get(link[1], value)) if link else value
    if isinstance(value, dict):
        return {name: _resolved(part, attachments) for name, part in value.items()}
    return [_resolved(part, attachments) for part in value] if isinstance(value, list) else value


def _question(given: Any, choices: list[Any]) -> str:
    if isinstance(given, list):
        given = "\n\n".join(step.text for step in Conversation(given).steps if step.kind != "system")
    letters = (ascii_uppercase[at] if at < 26 else str(at - 25) for at in range(len(choices)))
    return "\n\n".join(
        [text(given), *(f"{letter}) {text(choice)}" for letter, choice in zip(letters, choices, strict=True))]
    )


def _ending(sample: Record) -> tuple[Ending, str]:
    if error := sample.get("error"):
        message = text(mapping(error).get("message") or error)
        return Ending.CANCELLED if message.startswith("CancelledError") else Ending.ERROR, message
    if limit := mapping(sample.get("limit")):
        return Ending.LIMIT, f"{text(limit.get('type'))} limit {text(limit.get('limit'))}".strip()
    for choice in listed(mapping(sample.get("output")).get("choices"))[:1]:
        if mapping(choice).get("stop_reason") in ("max_tokens", "model_length"):
            return Ending.LIMIT, "the reply ran out of tokens"
    return Ending.FINISHED, ""


def _remarks(log: Record) -> Iterator[str]:
    status = text(log.get("status"))
    if status != "success":
        how = {"cancelled": "was cancelled", "error": "ended in an error"}.get(status, "is unfinished")
        yield f"The run {how}, so the log may hold only some of its samples."
    if not log.get("samples"):
        yield "The log holds no samples."


def _read_zip(archive: Archive) -> Source:
    header = next(name for name in _HEADERS if name in archive.members)
    with Place(archive.name, header):
        log = mapping(decode(archive.read(header)))
        if not isinstance(log.get("eval"), dict):
            raise Malformed("it does not describe a run")
    members = sorted(
        (name for name in archive.members if name.startswith("samples/") and name[-1] != "/"),
        key=_in_id_order,
    )
    if any(name.count("/") > 1 and "_epoch_" not in name.rpartition("/")[2] for name in members):
        cause = "its samples are stored in chunks, a layout that Fairmark does not read"
        raise Unreadable(archive.name, "", cause)
    notes = list(_remarks(log | {"samples": members}))

    assembly, replaced = Assembly(notes), 0

    def samples_in(member: str) -> Iterator[tuple[Place, Record]]:
        """A retried sample is written again under its name; ids 1 and "1" share a name too."""
        nonlocal replaced
        latest = {}
        with (place := Place(archive.name, member)):
            for content in archive.read_copies(member):
                sample = mapping(decode(content, _SAMPLE))
                kind = isinstance(sample.get("id"), str)
                replaced += kind in latest
                latest[kind] = place, sample
        return iter(latest.values())

    def entries() -> Iterator[Entry]:
        for run in in_runs(members, archive.size, RUN_BYTES):
            trials, made = [], []
            for place, sample in [found for member in run for found in samples_in(member)]:
                with place:
                    trials.append((place, sample, _read(sample, log)))
            for place, sample, trial in trials:
                with place:
                    made.append(assembly.entry(trial, sample))
            yield from made
        if replaced:
            notes.append(f"Earlier copies of samples that the log wrote again were left out: {replaced:,}.")

    return Source(archive.name, NAME, entries(), len(members), notes=notes)


def _in_id_order(member: str) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), member)


FORMAT = Format(NAME, lambda log: "task" in mapping(log.get("eval")), _read, "samples", _remarks)
ZIP_FORMAT = ZipFormat(lambda archive: any(name in archive.members for name in _HEADERS), _read_zip)
