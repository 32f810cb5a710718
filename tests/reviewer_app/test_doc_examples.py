"""The examples in the pages on importing, formats and Python are run, in order."""

import doctest
import json
import re
import shlex
import zipfile
from pathlib import Path

import jsonschema
import pytest

from data_store.workspace import Workspace
from reviewer_app import api
from reviewer_app.cli.app import run_command
from task_packs.files import limits
from task_packs.importers.spreadsheets.headings import Role, meaning_of
from task_packs.model.entries import PackInfo
from task_packs.packs.writing import write_pack
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from tests import schemas
from tests.reviewer_app.importing.flagging import flag_item

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA_OF = {"pack.json": "pack", "instances.jsonl": "instance", "keys.jsonl": "key"}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language=r"\w+"):
    return re.findall(rf"^```({language})\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)


def shell(lines):
    for line in lines.splitlines():
        with pytest.raises(SystemExit) as ended:
            run_command(shlex.split(line)[1:])
        assert not ended.value.code, line


def published(name):
    return json.loads((schemas.FOLDER / f"{name}.schema.json").read_bytes())


def validate_pack(path):
    with zipfile.ZipFile(path) as pack:
        for member in set(pack.namelist()) - {"items.csv"}:
            validator = jsonschema.Draft202012Validator(published(SCHEMA_OF.get(member, "exhibit")))
            content = pack.read(member)
            for piece in content.splitlines() if member.endswith(".jsonl") else [content]:
                validator.validate(json.loads(piece))


def raise_a_flag(path):
    """The page has a reviewer do this in the window."""
    with Workspace(Path(path)) as workspace:
        flag_item(workspace, 2, "The tail is too long.")


def test_the_python_page():
    names, runner = {}, doctest.DocTestRunner()
    for language, code in blocks("python.md"):
        if "read_flags" in code:
            raise_a_flag("review.fairmark")
        if language == "python":
            exec(code, names)
        elif language == "sh":
            shell(code)
        else:
            runner.run(doctest.DocTestParser().get_doctest(code, names, "python.md", None, 0))
    assert (runner.failures, runner.tries >= 4) == (0, True)
    assert [name for name in api.__all__ if name.islower() and f"{name}(" not in page("python.md")] == []


def test_the_importing_page():
    shell(blocks("importing.md", "sh")[0][1])
    for name, (_, content) in zip(("own.csv", "answers.csv"), blocks("importing.md", "csv"), strict=True):
        Path(name).write_text(content)
    shell("fairmark import review.fairmark own.csv answers.csv")
    assert api.read_attempts("review.fairmark")[["instance", "correct"]].values.tolist() == [["007", 1]]


def test_the_headings_and_limits_that_it_states():
    rows = re.findall(r"^\| `(\w+)` \| ([^|]+) \|", page("importing.md"), re.MULTILINE)
    headings = [(role, name) for role, names in rows if role != "detail" for name in names.split(", ")]
    assert len(headings) > 20
    # With no Model column, an Answer is the reference answer.
    assert [pair for pair in headings if meaning_of(pair[1]).role is not Role(pair[0])] == [
        ("reference", "Answer")
    ]
    for name, limit in vars(limits).items():
        if name.isupper() and name not in ("MIB", "GIB"):
            worded = limits.too_large("", limit).split(",")[0][6:] if "BYTES" in name else f"{limit:,}"
            assert f"| {worded} " in page("importing.md"), name


def test_the_formats_page():
    Path("traces.jsonl").write_text(blocks("formats.md", "jsonl")[0][1])
    with zipfile.ZipFile("pack.zip", "w") as pack:
        for member, content in re.findall(r"`([\w/.]+)`:\n\n```json\n(.*)\n", page("formats.md")):
            pack.writestr(member, content)
    validate_pack("pack.zip")
    shell("fairmark import review.fairmark pack.zip traces.jsonl")
    [entry] = api.read_pack("pack.zip")
    assert (entry.instance.exhibit("paid").values[0], entry.key.answer) == ((1000, 1500), {"ratio": 1.5})
    assert api.read_attempts("review.fairmark")[["instance", "correct"]].values.tolist() == [["q17", 0]]


def test_the_published_schemas_are_current():
    assert {path.name.split(".")[0] for path in schemas.FOLDER.iterdir()} == set(schemas.PUBLISHED)
    for name in schemas.PUBLISHED:
        assert published(name) == json.loads(json.dumps(schemas.schema(name))), "run: python -m tests.schemas"


def test_a_generated_pack_fits_the_schemas_and_a_wrong_key_does_not():
    write_pack(Path("pack.zip"), PackInfo("p", seed=1), [generate_entry(Draw(1, "RSV-03", 3, 0))])
    validate_pack("pack.zip")
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"id": "1", "key": {"answer": {}, "tier": "hard"}}, published("key"))
