import json
import re
from html.parser import HTMLParser

import openpyxl
import pytest

from data_store.benchmark.intake import take_in
from data_store.workspace import Workspace
from reviewer_app.cli.app import run_command
from task_packs.importers.opening import open_source
from task_packs.model.attempts import Taker, Usage
from tests.reviewer_app.analysis.workspaces import SOUND, busy_entries, check_entry, faulty, filled, made, run

FORMULA, SCRIPT = "=1+1", "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    odd = [Taker(FORMULA, harness={SCRIPT: FORMULA}), Taker(SCRIPT), Taker("{=A1}")]
    attempts = [made("odd", taker, SOUND, usage=Usage(cost=0.0)) for taker in odd]
    entry = check_entry(FORMULA, SOUND, attempts, task=SCRIPT, metadata={"a/b: [c]'": FORMULA})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAIRMARK_HOME", str(tmp_path_factory.mktemp("home")))
        with filled(
            tmp_path_factory.mktemp("report") / "w.fairmark", [*busy_entries(48, 4, 4), entry]
        ) as workspace:
            return workspace.path


def test_the_sample_traces_give_their_expected_figures(shared, tmp_path, capsys):
    folder = shared / "samples" / "traces"
    for number, (name, expected) in enumerate(
        json.loads((folder / "expected.json").read_text("utf-8")).items()
    ):
        with (
            Workspace(tmp_path / f"{number}.fairmark", create=True) as workspace,
            open_source(folder / name) as source,
        ):
            take_in(workspace, source)
        takers = json.loads(run(capsys, "report", workspace.path, "--json"))["takers"]
        found = [sum(taker[figure] for taker in takers) for figure in ("attempts", "scored", "correct")]
        assert found == [expected["traces"], expected["scored"], expected["correct"] or 0], name
        if len(takers) == 1 and expected["scored"]:
            assert takers[0]["accuracy"]["value"] == expected["correct"] / expected["scored"], name
        run(capsys, "queue", workspace.path)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.texts = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


def test_the_page_is_self_contained_and_shows_text_as_text(path, tmp_path, capsys):
    run(capsys, "report", path, tmp_path / "r.html", "--accuracy", 60)
    page = Page((tmp_path / "r.html").read_text(encoding="utf-8"))
    assert "svg" in page.tags
    assert "script" not in page.tags
    assert all(re.match("#|data:text/csv", address) for address in page.addresses)
    assert {SCRIPT, "Accuracy against cost", "Accuracy at least 60%", "Native tools", "made-up.zip"} <= set(
        page.texts
    )


def test_the_workbook_holds_numbers_and_no_formulas(path, tmp_path, capsys):
    run(capsys, "report", path, tmp_path / "r.XLSX")
    book = openpyxl.load_workbook(tmp_path / "r.XLSX")
    assert not [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]
    assert [cell.value for cell in book["About"]["A"] if cell.hyperlink] == book.sheetnames[1:]
    attempts = list(book["Attempts"].values)
    assert len(attempts) == 1 + 48 * 4 + 3
    marks = [row[attempts[0].index("Correct")] for row in attempts if row[4] == "made-up/model-01"]
    accuracy = next(row[1] for row in book["Overview"].values if row[0] == "made-up/model-01")
    assert accuracy == pytest.approx(marks.count(1) / (marks.count(1) + marks.count(0)))
    assert book["About"]["A2"].value.startswith("Covers: 49 items")


def test_json_has_the_versions_and_every_attempt(path, tmp_path, capsys):
    run(capsys, "report", path, tmp_path / "r.json", "--tier", 2)
    report = json.loads((tmp_path / "r.json").read_text(encoding="utf-8"))
    assert {attempt["tier"] for attempt in report["attempts"]} == {2}
    assert len(report["attempts"]) == sum(taker["attempts"] for taker in report["takers"]) == 64
    [pack] = report["pages"]["Versions and methods"][0]["rows"]
    assert [cell["text"] for cell in pack["cells"][1:4]] == ["test", "3", "7"]


@pytest.mark.parametrize(
    ("words", "message"), [(["r.pdf"], ".html, .xlsx or .json"), (["--task", "X"], "CHK-01")]
)
def test_a_wrong_request_is_explained(path, capsys, words, message):
    with pytest.raises(SystemExit, match="1"):
        run_command(["report", str(path), *words])
    assert message in capsys.readouterr().err


def test_a_scripted_solver_does_not_give_the_keys_away(tmp_path, capsys):
    takers, keys = (Taker("always-correct", "scripted"), Taker("model")), (SOUND, faulty("tail")) * 3
    entries = [
        check_entry(f"i{n}", key, [made(f"i{n}", taker, SOUND) for taker in takers])
        for n, key in enumerate(keys)
    ]
    filled(tmp_path / "w.fairmark", entries).close()
    run(capsys, "report", tmp_path / "w.fairmark", tmp_path / "r.json")
    rows = json.loads((tmp_path / "r.json").read_bytes())["attempts"]
    assert [row["instance"] for row in rows] == [f"i{n}" for n in range(6)] + [None] * 6
    assert [row["correct"] for row in rows] == [1, 0] * 3 + [0] * 3 + [1] * 3
