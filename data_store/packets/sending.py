"""Hands work out: records who was given what, and writes each person's packet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from data_store.exposure import Exposure, expose
from data_store.packets import format
from data_store.packets.contents import Contents
from data_store.packets.files import file_name, packet_bytes
from data_store.packets.format import Manifest
from data_store.panel.handouts import Handout
from data_store.panel.members import Member, distinct_names, enrol, members
from data_store.panel.stock import stock
from data_store.panel.terms import Pick, Proposal, Share, Terms
from data_store.people import Person, introduce
from data_store.records.ledger import change
from data_store.records.record import new_id
from data_store.workspace import Workspace
from task_packs.files.whole import unused, written_whole
from task_packs.model.errors import UserError
from task_packs.model.identity import ItemId
from task_packs.model.progress import Progress, quiet
from task_packs.model.wording import counted


@dataclass
class Sent:
    files: list[Path] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Sender:
    """All or nothing: used inside a transaction, it removes its files again if that fails."""

    def __init__(
        self, workspace: Workspace, author: Person, folder: Path, progress: Progress = quiet
    ) -> None:
        self._workspace, self._author, self._folder, self._progress = workspace, author, folder, progress
        self._items, self.sent = stock(workspace), Sent()

    def __enter__(self) -> "Sender":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        for path in self.sent.files if failure else ():
            path.unlink(missing_ok=True)

    def hand_out(self, terms: Terms, proposal: Proposal) -> None:
        self.sent.warnings += proposal.warnings
        shares = [share for share in proposal.shares if share.tasks]
        introduce(self._workspace, self._author)
        # All are recorded first, since a file's name depends on who else has the same name.
        for done, (share, handout) in enumerate([(share, self._record(terms, share)) for share in shares]):
            self._progress("Writing packets", done, len(shares))
            self.write(share.member, handout)

    def write(self, member: Member, handout: Handout) -> None:
        """One file, or several where one would be too large to mail."""
        contents = Contents(self._workspace, handout)
        for item in (self._items[id_] for id_ in contents.discussed().union(a.item for a in handout.asks)):
            sent = Exposure(member.id, "sent", item.id, item.identity, item.benchmark, item.task)
            expose(self._workspace, self._author.id, sent)
        name = distinct_names(members(self._workspace).values())[member.id]
        parts = list(self._parts(member, handout, contents, contents.items()))
        for number, (content, count) in enumerate(parts, 1):
            part = f"part {number} of {len(parts)}" * (len(parts) > 1)
            stem = file_name(name, "-", handout.work, date.today().isoformat(), part)
            with written_whole(path := unused(self._folder / f"{stem}{format.SUFFIX}")) as staged:
                staged.write_bytes(content)
            self.sent.files.append(path)
            held = counted(count, "item") if count else "replies only"
            self.sent.lines.append(f"{path.name}: {held}, {max(len(content) / 1e6, 0.1):.1f} MB")

    def _record(self, terms: Terms, share: Share) -> Handout:
        workspace, member = self._workspace, share.member
        unfiltered = not (terms.tasks or terms.tiers or terms.items)
        handout = Handout(
            id=new_id(),
            member=member.id,
            work=terms.work,
            asks=tuple(share.asks),
            sittings=tuple(share.sittings),
            blind=terms.blind and terms.work == "review",
            sample=terms.seed if share.asks and terms.pick is Pick.RANDOM and unfiltered else None,
            sender=self._author.name,
            message=terms.message.strip(),
        )
        with change(workspace, self._author.id, "Hand out") as made:
            if members(workspace).get(member.id) != member:
                enrol(made, member)
            made.put(handout, thread=handout.id)
        return handout

    def _parts(
        self, member: Member, handout: Handout, contents: Contents, items: Sequence[ItemId]
    ) -> Iterator[tuple[bytes, int]]:
        manifest = Manifest(
            format=format.FORMAT,
            id=new_id(),
            direction="out",
            work=handout.work,
            member=member.person,
            secret=member.secret,
            written=self._workspace.value("SELECT (SELECT max(n) FROM record) + max(n) FROM source"),
            replies=contents.replies(),
        )
        held = contents.members(items)
        content = packet_bytes(manifest, held, member.secret)
        if len(content) <= format.MOST_BYTES and sum(map(len, held.values())) < format.UNPACKED_BYTES / 2:
            yield content, len(items)
        elif len(items) > 1:
            for half in (items[: len(items) // 2], items[len(items) // 2 :]):
                yield from self._parts(member, handout, contents, half)
        else:
            name = self._workspace.value("SELECT name FROM item WHERE id = ?", items)
            raise UserError(f"Item {name} and its traces come to over 10 MB, which is too much for a packet.")
