"""The expert's side: what is left to do, and sending the work back."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from data_store.benchmark.content import as_json
from data_store.exposure import Exposure, exposures
from data_store.packets import format
from data_store.packets.files import file_name, packet_bytes
from data_store.packets.format import Manifest
from data_store.packets.kinds import BACK, WORK
from data_store.panel.tally import Tally
from data_store.people import Person, introduce
from data_store.records.ledger import change, standing
from data_store.records.record import new_id
from data_store.records.transfer import lines
from data_store.seat import Seat
from data_store.sittings.states import states
from data_store.state import keep, recall
from data_store.workspace import Workspace
from task_packs.files.whole import unused, written_whole
from task_packs.model.identity import Value

_SENT = "packets/sent back"
_OWN = "author = ? AND kind IN (SELECT value FROM json_each(?))"


class SentBack(Value, frozen=True):
    file: str
    at: datetime
    up_to: int
    """The place of the last record that it held."""


@dataclass(frozen=True)
class Standing:
    left: list[int]
    """Items to review, by number. Sittings' items are only counted."""
    second_looks: list[int]
    to_do: int
    done: int
    minutes: float
    """That the reviews which are left should take."""
    elsewhere: int
    """Items that are in a part of the packet not opened yet."""
    blind: bool
    unsent: int
    sent: SentBack | None


def where_things_stand(workspace: Workspace, seat: Seat) -> Standing:
    tally, sittings = Tally(workspace), states(workspace, seat.member)
    left = {ask.item: each.blind for each in tally.handouts for ask in tally.outstanding(each)}
    done = {
        a.item for each in tally.handouts for a in each.asks if tally.answered(seat.member, a)
    } - left.keys()
    to_sit = [slot.item for state in sittings for slot in state.to_come]
    asked = {ask.item for each in tally.handouts if not each.recalled for ask in each.asks}
    sent: SentBack | None = recall(workspace, _SENT, SentBack)
    unsent = workspace.value(
        f"SELECT count(DISTINCT thread) FROM record WHERE {_OWN} AND n > ?",
        (seat.member, as_json([kind.KIND for kind in WORK]), sent.up_to if sent else 0),
    )
    return Standing(
        left=[tally.items[item].n for item in left],
        second_looks=[
            tally.items[a.item].n for h in tally.handouts for a in tally.outstanding(h) if a.second_look
        ],
        to_do=len(left) + len(to_sit),
        done=len(done) + sum(len(state.responses) for state in sittings),
        minutes=len(left) * tally.minutes_each(seat.member),
        elsewhere=len(asked.union(to_sit) - tally.items.keys()),
        blind=any(left.values()),
        unsent=unsent,
        sent=sent,
    )


def send_back(workspace: Workspace, seat: Seat, person: Person, folder: Path) -> Path:
    """Each file holds all the work so far, so the latest is enough and none can do harm."""
    introduce(workspace, person)
    _declare_exposure(workspace, seat)
    at, up_to = datetime.now().astimezone(), workspace.value("SELECT max(n) FROM record")
    records = lines(workspace, _OWN, (seat.member, as_json([kind.KIND for kind in BACK])))
    manifest = Manifest(format=format.FORMAT, id=new_id(), direction="back", work=seat.work, member=person)
    members = {format.RECORDS: msgspec.json.Encoder().encode_lines(records)}
    stem = file_name(person.name, "-", seat.work, "sent back", f"{at:%Y-%m-%d %H%M}")
    with written_whole(path := unused(folder / f"{stem}{format.SUFFIX}")) as staged:
        staged.write_bytes(packet_bytes(manifest, members, seat.secret))
    keep(workspace, _SENT, SentBack(str(path), at, up_to))
    return path


def _declare_exposure(workspace: Workspace, seat: Seat) -> None:
    """What they saw of these benchmarks elsewhere on this computer. Other benchmarks are their own affair."""
    benchmarks = set(workspace.column("SELECT DISTINCT benchmark FROM item"))
    seen = {replace(each, person=seat.member) for each in exposures(workspace, seat.member)}
    seen -= {record.body for record in standing(workspace, Exposure, seat.member)}
    with change(workspace, seat.member, "See item elsewhere") as made:
        for exposure in seen:
            if exposure.benchmark in benchmarks:
                made.put(exposure, thread=exposure.thread)
