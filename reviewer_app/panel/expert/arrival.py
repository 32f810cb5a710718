"""Where a packet leads when it is opened."""

from contextlib import suppress
from pathlib import Path

from data_store.failures import Damaged, StoreUnavailable
from data_store.packets.files import Packet, file_name, is_packet, read_packet
from data_store.panel.members import members
from data_store.people import Person
from data_store.records.record import PersonId, new_id
from data_store.seat import Seat, take_seat
from data_store.workspace import SUFFIX, Workspace, is_workspace
from reviewer_app.panel.expert.visit import visit_of
from reviewer_app.window.context import Context
from reviewer_app.window.preferences import recent_workspaces
from reviewer_app.workspaces import open_checked, own_folder
from task_packs.model.errors import Unreadable
from task_packs.model.identity import digest


def addressee(packet: Packet) -> Person:
    """A first profile for someone whose first sight of Fairmark is this packet."""
    member = packet.manifest.member
    return Person(PersonId(new_id()), member.name, member.credential)


def destination(packet: Packet, profile: Person) -> Path:
    """The expert's own workspace for this panel; or, for returned work, the one that handed it out."""
    manifest = packet.manifest
    if manifest.direction == "back":
        return _origin(packet)
    ending = f"{manifest.work} {digest(manifest.member.id)[:10]}{SUFFIX}"
    # Found by its ending, since the maintainer may have corrected the name since the last packet.
    path = next(
        own_folder().glob(f"* {ending}"), own_folder() / f"{file_name(manifest.member.name)} {ending}"
    )
    # The window reports damage when it opens the workspace, and offers its backups.
    with suppress(Damaged), open_checked(path) as workspace:
        take_seat(workspace, Seat(manifest.member.id, profile.id, manifest.work, manifest.secret))
    return path


def open_packets(context: Context, paths: list[Path]) -> bool:
    """False where the files are for the open workspace to import, returned packets among them."""
    try:
        packet = read_packet(paths[0]) if is_packet(paths[0]) else None
    except Unreadable:
        # Among returned packets, the import names the bad one and merges the rest.
        if len(paths) > 1 and not context.seat:
            return False
        raise
    if not packet:
        return False
    listed = members(context.workspace)
    # A maintainer who drops a folder's worth may have some that went out among them.
    if listed and (packet.manifest.direction == "back" or len(paths) > 1):
        return False
    if (path := destination(packet, context.profile)) != context.workspace.path:
        context.workspace_wanted.emit(path, paths)
    else:
        visit_of(context).open_packets(paths)
    return True


def _origin(packet: Packet) -> Path:
    member = packet.manifest.member
    for path in filter(is_workspace, recent_workspaces()):
        with suppress(StoreUnavailable), Workspace(path) as workspace:
            if member.id in members(workspace):
                return path
    raise packet.refused(
        f"it is {member.name}'s work, ready to go to the maintainers. If you are one of them, open the "
        "workspace that handed it out, and drop the file on that window"
    )
