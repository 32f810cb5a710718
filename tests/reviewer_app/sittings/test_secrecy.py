"""Nothing of a key reaches a sitter."""

import io
import zipfile

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QWidget

from data_store.people import Person
from data_store.records.ledger import change
from data_store.workspace import Workspace
from reviewer_app.sittings.feedback import FeedbackDialog
from task_packs.model.entries import Entry, Marked
from task_packs.model.exhibits import Prose
from task_packs.model.keys import Key, Planted, Slip, Working
from task_packs.model.verdicts import Outcome
from tests.driving import click
from tests.made import COLLEAGUE, REVIEWER, add_pack, attempt, entry
from tests.reviewer_app.sittings.helpers import attempts, begin, dealt, finish, type_total, words

SECRET = Key(
    answer={"total": 918273.0},
    tier=3,
    variant="trap",
    planted=Planted("quokka", "Quokka planted", "Quokka in the second year."),
    working=(Working("Quokka working"),),
    slips=(Slip("quokka", "a quokka slip", {"total": 4000}),),
    exhibits=(Prose("held", "Held back", "Quokka facts"),),
    minutes=9,
    metadata={"Line": "Quokka"},
)
TEXTS = ("text", "plainText", "toolTip", "accessibleName", "accessibleDescription", "windowTitle")


def unpacked(content):
    """Every part of a workbook but the one that says when it was written."""
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        return {name: book.read(name) for name in book.namelist() if name != "docProps/core.xml"}


def test_the_window_and_its_workbooks_are_the_same_whatever_the_key(tmp_path, open_main, launched):
    instance, met = entry("a").instance, []
    traced = Entry(instance, SECRET, (Marked(attempt("a", "model", 918273)),))
    for number, item in enumerate((traced, Entry(instance, Key(answer={"total": 4000}, tier=1, minutes=3)))):
        person = Person(f"sitter-{number}", "Sitter")
        with Workspace(tmp_path / f"{number}.fairmark", create=True) as workspace:
            dealt(workspace, item, person=person, minutes={"T-1": 10})
        window = begin(open_main(workspace.path, person))
        click(window, "Open in Excel")
        type_total(window, "4000")
        widgets = window.findChildren(QWidget)
        texts = [str(widget.property(name)) for widget in (window, *widgets) for name in TEXTS]
        books = [unpacked(launched[-1].read_bytes()), unpacked(window.page.bench.sheet.book.xlsx())]
        handed = msgspec.json.encode(window._paper.open_next()[:1]).decode()
        met.append((texts, books, launched[-1].name, handed, window.grab().toImage()))
        chips = {b.chip.text for b in window.findChildren(QAbstractButton) if hasattr(b, "chip")}
        assert {"Guideline", "Paid"} < chips and not any("ratio" in chip.lower() for chip in chips)
        window.close()
    assert met[0] == met[1]
    everything = repr(met[0]).casefold()
    assert "project book a" in everything and "1760" in everything
    assert not [secret for secret in ("quokka", "918273", "918,273", "tier") if secret in everything]


def test_a_sitting_is_sat_where_there_are_no_keys_and_marked_when_its_records_return(
    workspace, tmp_path, open_main, qtbot
):
    item = entry("a")
    sitting = dealt(workspace, item, feedback=True)
    with Workspace(tmp_path / "away.fairmark", create=True) as away:
        add_pack(away, replace(item, key=Key(answer={})))
        with change(away, REVIEWER.id, "Receive") as made:
            made.put(sitting, thread=sitting.id)
        main = open_main(away.path)
        window = begin(main)
        type_total(window, "5,020")
        click(window, "Submit and go on")
        finish(window)
        assert "marked when you send it back" in words(main.findChild(FeedbackDialog))
        returned = away.rows("SELECT * FROM record WHERE kind <> 'sitting'")
    with workspace.transaction() as db:
        db.executemany(f"INSERT INTO record VALUES (NULL{', ?' * 9})", [row[1:] for row in returned])
    click(open_main(workspace.path, COLLEAGUE), "Sittings")
    qtbot.waitUntil(lambda: bool(attempts(workspace)))
    assert [(sat.outcome, sat.excluded) for sat in attempts(workspace)] == [(Outcome.CORRECT, "")]
