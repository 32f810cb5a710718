"""A maintainer and experts, each with a data folder of their own, working without the window."""

import os
import zipfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from data_store.benchmark.items import load_item
from data_store.benchmark.subjects import reaches
from data_store.packets.files import read_packet
from data_store.packets.opening import unpack
from data_store.packets.returning import send_back
from data_store.panel.members import new_member
from data_store.panel.terms import Terms
from data_store.people import Person
from data_store.records.ledger import change
from data_store.review.drafts import FlagDraft, save_flag
from data_store.review.reviews import Review, give
from data_store.seat import seat_of
from data_store.sittings.answering import OpenPaper
from data_store.sittings.sitting import Background, Draft
from data_store.sittings.states import awaiting
from data_store.workspace import Workspace
from reviewer_app.importing.paths import import_paths
from reviewer_app.panel.expert.arrival import destination
from reviewer_app.panel.work import hand_out
from task_packs.model.attempts import Ending

MAINTAINER = Person("maintainer-1", "Test Maintainer")


def listed(*names, **details):
    return tuple(new_member(name, **details) for name in names)


def give_out(workspace, people, work="review", **terms):
    terms = Terms(work=work, people=people, **terms)
    return hand_out(workspace.path, MAINTAINER, terms, workspace.path.parent / "out")


def take_back(workspace, *paths):
    return import_paths(workspace.path, paths)


def unpacked(path):
    with zipfile.ZipFile(path) as packet:
        return {name: packet.read(name) for name in packet.namelist()}


def numbered(workspace, name):
    return load_item(workspace, workspace.value("SELECT max(n) FROM item WHERE name = ?", (name,)))


def judge(workspace, person, name, judgement):
    item = numbered(workspace, name)
    with change(workspace, person, "Judge") as made:
        give(made, Review(item=item.id, judgement=judgement, key_revision=item.key.revision))


def flag(workspace, person, name, kind, *, scope=0, **fields):
    item = numbered(workspace, name)
    reach = reaches(item.instance, item.key)[scope]
    with change(workspace, person, "Flag") as made:
        save_flag(
            made, FlagDraft(item=item.id, key_revision=item.key.revision, reach=reach, kind=kind, **fields)
        )


class Expert:
    def __init__(self, folder, name):
        self.home, self.profile = Path(folder, name), Person(f"profile of {name}", name)

    @contextmanager
    def opens(self, packet):
        """Yields their workspace, and the id by which it knows them."""
        with patch.dict(os.environ, FAIRMARK_HOME=str(self.home)):
            unpack(path := destination(read_packet(packet), self.profile), [packet])
            with Workspace(path) as workspace:
                yield workspace, seat_of(workspace).member

    def sends(self, workspace):
        seat = seat_of(workspace)
        return send_back(workspace, seat, replace(self.profile, id=seat.member), self.home)

    def sits(self, workspace, answer):
        person = replace(self.profile, id=seat_of(workspace).member)
        for state in awaiting(workspace, person.id):
            with OpenPaper(workspace, person, state.sitting.id) as paper:
                paper.consent(Background("FCAS"))
                while question := paper.open_next():
                    paper.submit(Ending.FINISHED, question.clock, Draft(answer=answer, notes=str(answer)))
                paper.finish((), "")
