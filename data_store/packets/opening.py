"""The expert's side: takes a packet into a workspace in their own data folder."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from data_store.benchmark.intake import take_in
from data_store.packets import format
from data_store.packets.files import Packet, read_packet
from data_store.packets.format import ItemLine, QuestionLine, Reply
from data_store.packets.kinds import records_of
from data_store.records.transfer import take_lines
from data_store.seat import seat_of
from data_store.state import keep, recall
from data_store.workspace import Workspace
from task_packs.model.entries import Entry, PackInfo, Source
from task_packs.model.exhibits import Exhibit
from task_packs.model.keys import Key
from task_packs.model.progress import Progress, quiet
from task_packs.packs.format import exhibit_member
from task_packs.packs.soundness import fault_in

_OPENED, _REPLIES, _ADDRESSEE = "packets/opened", "packets/replies", "packets/addressee"


def forget_opened(workspace: Workspace) -> None:
    """For a workspace that has lost items, so that opening its packets again brings them back."""
    keep(workspace, _OPENED, None)


def replies(workspace: Workspace) -> list[Reply]:
    return list((recall(workspace, _REPLIES, dict[str, Reply]) or {}).values())


def addressed_to(workspace: Workspace) -> str:
    return recall(workspace, _ADDRESSEE, str) or ""


def unpack(workspace_path: Path, paths: Sequence[Path], progress: Progress = quiet) -> bool:
    """Returns whether any was new."""
    with Workspace(workspace_path) as workspace:
        return sum(_unpack(workspace, read_packet(path), progress) for path in paths) > 0


def _unpack(workspace: Workspace, packet: Packet, progress: Progress) -> bool:
    """Everything is read before anything is stored. If cut off, opening the packet again finishes it."""
    manifest, seat, opened = (
        packet.manifest,
        seat_of(workspace),
        recall(workspace, _OPENED, dict[str, int]) or {},
    )
    if not seat or (manifest.direction, manifest.member.id, manifest.work) != ("out", seat.member, seat.work):
        raise packet.refused("it belongs to other work than the packet before it. Open it by itself")
    if manifest.id in opened:
        return False
    # A packet that is opened late must not bring back a replaced key, version or reply.
    late = manifest.written < max(opened.values(), default=0)
    held = set(workspace.column("SELECT identity FROM item")) if late else set()
    records, sources = records_of(packet), list(_sources(packet, held))
    answered = (*manifest.replies, *replies(workspace)) if late else (*replies(workspace), *manifest.replies)
    # The hand-out goes in first, so that no item is ever there without the word that it is blind.
    take_lines(workspace, records)
    for source in sources:
        take_in(workspace, source, lambda _, done, total: progress("Opening your packet", done, total))
    with workspace.transaction():
        keep(workspace, _REPLIES, {reply.flag: reply for reply in answered})
        keep(workspace, _ADDRESSEE, manifest.member.name)
        keep(workspace, _OPENED, opened | {manifest.id: manifest.written})
    return True


def _sources(packet: Packet, but: set[str]) -> Iterator[Source]:
    @cache
    def exhibit(name: str) -> Any:
        return packet.value(exhibit_member(name), Exhibit)

    found: list[tuple[PackInfo | None, Entry]] = []
    if packet.manifest.work == "sitting":
        for question in packet.lines(format.QUESTIONS, QuestionLine):
            instance = question.filed.whole(exhibit).known_as(question.item, question.identity)
            found.append((PackInfo("Sitting"), Entry(instance, Key(answer={}))))
    else:
        for line in packet.lines(format.ITEMS, ItemLine):
            found.append((line.pack, Entry(line.filed.whole(exhibit), line.key, line.attempts)))
    for pack, entry in found:
        if pack and (fault := fault_in(entry.instance, entry.key)):
            raise packet.refused(f"item {entry.instance.name} is unsound: {fault}")
    for pack, run in groupby(found, key=lambda each: each[0]):
        entries = [entry for _, entry in run if entry.instance.identity not in but]
        yield Source(f"Packet {packet.manifest.id[:8]}", "Packet", entries, len(entries), pack)
