"""Whatever Fairmark writes can be given back to it, and adds nothing false."""

import json

import jsonschema
import pytest

from reviewer_app import api
from tests import schemas
from tests.made import add_pack, entry
from tests.reviewer_app.importing.flagging import flag_item
from tests.task_packs.importers.helpers import line, write_lines

COUNTS = ("instances", "attempts", "correct", "flags")


@pytest.fixture
def sent(maintainer, workspace, tmp_path):
    """The folder for exports, from a workspace with flags on an authored item and on an imported one."""
    maintainer.path = workspace.path
    add_pack(workspace, entry("a", tier=2, answers={"m1": 5000.0, "m2": 1.0}))
    maintainer.imports(write_lines(tmp_path / "a.jsonl", [line(model="m1", reference="in", score=0)]))
    for n in (1, 2):
        flag_item(workspace, n, "=1+1\u2028 \n<b>")
    return tmp_path / "sent"


def test_exports_and_reports_add_nothing_and_flagged_items_travel(maintainer, sent, tmp_path):
    before = maintainer.counts(*COUNTS)
    for suffix in ("xlsx", "csv", "jsonl", "html", "md", "zip"):
        assert maintainer.run("export", sent / f"flags.{suffix}") == 0
    for suffix in ("xlsx", "json", "html"):
        assert maintainer.run("report", sent / f"report.{suffix}") == 0
    maintainer.imports(sent)
    assert maintainer.counts(*COUNTS) == before == (2, 3, 1, 2)

    maintainer.path = tmp_path / "other.fairmark"
    for name, cause in (
        ("flags.jsonl", "an export of flags"),
        ("report.json", "a report"),
        ("report.xlsx", "a report"),
    ):
        assert maintainer.run("import", sent / name) == 1 and cause in maintainer.err
    maintainer.imports(sent / "flags.zip")
    assert [item.key.answer for item, _ in maintainer.stored()] == [{"total": 5000}, {"answer": "in"}]


def test_an_export_fits_its_schema_and_reads_as_the_workspace_does(maintainer, sent):
    maintainer.run("export", sent / "flags.jsonl")
    schema = json.loads((schemas.FOLDER / "flag.schema.json").read_bytes())
    for record in (sent / "flags.jsonl").read_bytes().splitlines():
        jsonschema.Draft202012Validator(schema).validate(json.loads(record))
    flags = api.read_flags(sent / "flags.jsonl")
    assert flags.equals(api.read_flags(maintainer.path))
    assert (flags.instance.tolist(), flags.tier.isna().tolist()) == (["a", "q1"], [False, True])
