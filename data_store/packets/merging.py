"""The maintainer's side: merges a returned packet, whole or not at all."""

from collections import Counter

from data_store.benchmark.marks import drop_attempt
from data_store.packets.files import Packet
from data_store.packets.kinds import OF_SITTING, records_of
from data_store.panel.members import Member, members
from data_store.records.transfer import Line, lines_in, take_lines
from data_store.review.flags import Flag
from data_store.review.reviews import Review
from data_store.sittings.marking import mark_responses
from data_store.sittings.sitting import Response
from data_store.sittings.states import states
from data_store.workspace import Workspace
from task_packs.model.wording import counted

_NEWS = {Review.KIND: "review", Flag.KIND: "flag", Response.KIND: "timed answer"}


def merge(workspace: Workspace, packet: Packet) -> tuple[int, str]:
    """Returns how many records were new, and what they were in words."""
    signed = packet.manifest.member
    if packet.manifest.direction == "out":
        raise packet.refused(
            f"it is the packet that goes out to {signed.name}, not their work. They open it in Fairmark, "
            "and choose Send back"
        )
    if not (member := members(workspace).get(signed.id)):
        raise packet.refused(
            f"it is {signed.name}'s work for another panel. Import it into the workspace that handed it out"
        )
    packet.require_sealed(member.secret)
    records = records_of(packet)
    with workspace.transaction():
        held = lines_in(workspace, "thread", {line.thread for line in records})
        held += lines_in(workspace, "id", {line.id for line in records} - {line.id for line in held})
        if fault := _fault(workspace, member, records, held):
            raise packet.refused(f"{fault}, so none of it was merged")
        known = {line.id for line in held}
        fresh = [line for line in records if line.id not in known]
        take_lines(workspace, fresh)
        if packet.manifest.work == "sitting":
            _unmark_overtaken(workspace, member, {line.id for line in fresh})
            mark_responses(workspace)
    news = Counter(kind for kind, _ in {(line.kind, line.thread) for line in fresh})
    said = ", ".join(counted(news[kind], noun) for kind, noun in _NEWS.items() if news[kind])
    alias = f", who signs as {signed.name}" * (signed.name.casefold() != member.name.casefold())
    return len(fresh), f"{said or ('other work' if fresh else 'nothing new')} from {member.name}{alias}"


def _unmark_overtaken(workspace: Workspace, member: Member, fresh: set[str]) -> None:
    """Of a sitting sat on two computers the first answer is final, even where it is the second to arrive."""
    for state in states(workspace, member.id):
        for item, response in state.responses.items():
            if response.id in fresh:
                drop_attempt(workspace, state.sitting.attempt_id(item))


def _fault(workspace: Workspace, member: Member, records: list[Line], held: list[Line]) -> str:
    """A person's packet can add to their own work, and touch nobody else's."""
    known = {line.id: line for line in (*records, *held)}
    owners = {line.thread: line for line in held if line.author != member.id}
    sittings = set(
        workspace.column("SELECT thread FROM record WHERE kind = 'sitting' AND subject = ?", (member.id,))
    )
    of_sitting = {kind.KIND for kind in OF_SITTING}
    for line in records:
        if line.author != member.id:
            return "it holds someone else's work"
        if known[line.id] != line:
            return "it gives another version of work that was merged earlier"
        if line.kind in ("person", "exposure", "sitting") and line.subject != member.id:
            return "it speaks for someone else"
        if (line.kind in of_sitting and line.subject not in sittings) or (
            line.kind == "sitting" and line.thread not in sittings
        ):
            return "it answers a sitting that this workspace did not give them"
        # Overrides of one attempt share a thread, where they stand side by side.
        other = owners.get(line.thread)
        if other and not (other.kind == line.kind and line.kind in ("override", "person", "sitting")):
            return "it changes someone else's work"
        for earlier in map(known.get, line.supersedes):
            if (
                not earlier
                or earlier.thread != line.thread
                or member.id not in (earlier.author, earlier.subject)
            ):
                return "it replaces work that is not its author's"
    return ""
