import json
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from data_store.benchmark.items import load_item
from data_store.benchmark.marks import correct_key
from data_store.benchmark.subjects import reaches
from data_store.people import introduce
from data_store.records.ledger import change
from data_store.review.decisions import Comment, Status, decide
from data_store.review.flags import Flag, FlagKind, Severity
from reviewer_app.exports.gathering import Options
from reviewer_app.exports.pages import _block, _inline
from reviewer_app.exports.writing import export_flags
from task_packs.model.anchors import step_anchor
from task_packs.model.errors import UserError
from tests.driving import click, press, write
from tests.made import COLLEAGUE, REVIEWER, add_pack, entry

ITEM = entry("a", key=4321.0, tier=3, planted="Strengthening", answers={"alpha": 4321.0})


def raise_flag(workspace, person=REVIEWER, **details):
    introduce(workspace, person)
    about = {"item": ITEM.instance.item_id, "key_revision": ITEM.key.revision, "severity": Severity.BLOCKS}
    usual = {"reach": reaches(ITEM.instance, ITEM.key)[2], "kind": FlagKind.WRONG_KEY, "note": "Look again"}
    with change(workspace, person.id, "Raise flag") as made:
        return made.put(Flag(**about | usual | details))


@pytest.fixture
def exported(workspace, tmp_path):
    add_pack(workspace, ITEM)

    def export(**options):
        export_flags(workspace.path, tmp_path / "out.jsonl", Options(**options))
        return [json.loads(line) for line in (tmp_path / "out.jsonl").read_text("utf-8").splitlines()]

    return export


def test_only_what_is_new_goes_out_and_a_filtered_export_hides_nothing_from_the_next(workspace, exported):
    first, second = raise_flag(workspace), raise_flag(workspace)
    assert [flag["id"] for flag in exported(only=frozenset([second]))] == [second]
    assert [flag["id"] for flag in exported(new=True)] == [first]
    assert exported(new=True) == []
    with change(workspace, COLLEAGUE.id, "Decide") as made:
        decide(made, second, Status.ACCEPTED)
    assert [(flag["id"], flag["status"]) for flag in exported(new=True)] == [(second, "accepted")]


def test_a_public_export_holds_no_name_and_nothing_of_the_key(workspace, exported, tmp_path):
    thread = raise_flag(workspace, proposed="4,400", anchor=step_anchor(ITEM.attempts[0].attempt, 3))
    with change(workspace, REVIEWER.id, "Comment") as made:
        made.put(Comment(thread, "Agreed"))
    secrets = ("4321", "4,321", "4,400", "Strengthening", REVIEWER.name, REVIEWER.id)
    assert all(secret in json.dumps(exported()) for secret in secrets)
    [public] = exported(keys=False, pseudonymous=True)
    assert not any(secret in json.dumps(public) for secret in secrets)
    assert (public["item"]["seed"], public["author"]["credential"]) == (None, "FCAS")
    export_flags(workspace.path, tmp_path / "items.zip", Options(keys=False))
    with zipfile.ZipFile(tmp_path / "items.zip") as pack:
        unpacked = b"".join(map(pack.read, pack.namelist())).decode()
    assert not any(secret in unpacked for secret in (*secrets, "seed"))


def test_a_flag_keeps_the_key_that_it_was_raised_against(workspace, exported):
    raise_flag(workspace)
    correct_key(workspace, load_item(workspace, 1), entry("a", key=9.0).key, "Correction")
    assert exported()[0]["key"]["answer"] == {"total": 4321}


def test_the_command_names_the_formats_and_never_writes_over_the_workspace(workspace, exported, tmp_path):
    raise_flag(workspace)
    command = [sys.executable, "-m", "reviewer_app", "export", workspace.path]
    refused = subprocess.run([*command, tmp_path / "flags.pdf"], capture_output=True, text=True, check=False)
    assert refused.returncode == 1 and ".xlsx" in refused.stderr and "Traceback" not in refused.stderr
    assert "1 flag" in subprocess.check_output([*command, tmp_path / "FLAGS.CSV"], text=True)
    with pytest.raises(UserError, match="workspace itself"):
        export_flags(workspace.path, tmp_path / "flags.md", Options(), workspace.path)


@given(st.text("ab1 .`*_<>[]()!#@&|\\-\n$~", min_size=1).filter(str.strip))
def test_markdown_shows_any_text_as_written(text):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for written, expected in ((_block(text), text), (f"- Note: {_inline(text)}", f"Note: {text}")):
        leaves = [
            leaf for token in parser.parse(written) for leaf in token.children or [token] if not leaf.nesting
        ]
        assert {leaf.type for leaf in leaves} <= {"text", "fence", "code_inline"}
        assert "".join(leaf.content for leaf in leaves).split() == expected.split()


def test_the_flags_screen_filters_edits_decides_and_comments(workspace, exported, open_window):
    raise_flag(workspace, COLLEAGUE, kind=FlagKind.AMBIGUOUS, note="Two readings")
    raise_flag(workspace)
    window = open_window(workspace.path)
    press("Ctrl+2", "F2")
    write(", please")
    press("Return")
    screen = window.context.screens["Flags"]
    screen.filters["Kind"].setFocus()
    press("Down")
    assert [raised.flag.note for raised in screen.flags] == ["Two readings"]
    click(screen.detail, "Rejected")
    screen.detail.comment.setFocus()
    write("One is meant")
    press("Return")
    theirs, own = exported()
    assert (theirs["status"], theirs["author"]["name"]) == ("rejected", COLLEAGUE.name)
    assert [said["text"] for said in theirs["comments"]] == ["One is meant"]
    assert (own["note"], own["status"]) == ("Look again, please", "open")
