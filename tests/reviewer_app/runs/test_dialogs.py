import json
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QMessageBox, QPlainTextEdit

from data_store.home import home
from reviewer_app.cli.app import run_command
from reviewer_app.runs.choice import Chosen, chosen_items
from reviewer_app.runs.dialogs.earlier import Setup, remember
from reviewer_app.runs.dialogs.start import StartDialog
from reviewer_app.window.context import Context
from task_packs.harness.endpoints import NAMED, find_key
from task_packs.harness.settings import Delivery, Harness, Model, Prices, Terms
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from tests.driving import menu
from tests.made import add_pack
from tests.task_packs.harness.endpoint import USAGE, Raw, says
from tests.task_packs.harness.fixtures import ANSWER

SECRET = "sk-test-0123456789"
PATIENCE = 120_000


@pytest.fixture
def window(books, open_window, monkeypatch):
    # Ranking after each run would take a process of its own.
    monkeypatch.setattr(Context, "start_upkeep", lambda _: None)
    made = open_window(books.path, kept_up=False)
    yield made
    for dialog in made.findChildren(StartDialog):
        dialog.reject()


def from_menu(window, title):
    menu(window, title)
    return on_show(window, StartDialog)


def on_show(window, kind):
    return next((found for found in window.findChildren(kind) if found.isVisible()), None)


def filled(dialog, endpoint):
    dialog.model.endpoint.setCurrentText(endpoint.url)
    dialog.model.name.setText("m")
    dialog.terms.concurrency.setValue(1)
    return dialog


def run(dialog):
    dialog.refresh()
    dialog.start_button.click()


def report(window, qtbot):
    qtbot.waitUntil(lambda: on_show(window, QMessageBox) is not None, timeout=PATIENCE)
    box = on_show(window, QMessageBox)
    return box.text(), {button.text(): button for button in box.buttons()}


def test_a_run_shows_its_cost_and_attempts_and_is_cancelled_and_taken_up(window, books, endpoint, qtbot):
    paid = says(ANSWER, usage=USAGE | {"cost": 0.25})
    endpoint.script = [paid, paid, Raw(stalls=True), paid]
    dialog = filled(from_menu(window, "Run a model…"), endpoint)
    dialog.harness.python.click()
    dialog.items.how_many.setText("4")
    dialog.model.secret.setText(SECRET)
    qtbot.waitUntil(dialog.start_button.isEnabled)
    assert "4 attempts to make" in dialog.notice.text() and f"Sent to {endpoint.url}" in dialog.notice.text()
    desk = window.context.screens["Review"]
    window.context.open_place(next(iter(chosen_items(books, Chosen()))))
    dialog.start_button.click()
    qtbot.waitUntil(lambda: desk.head is not None, timeout=PATIENCE)
    [job] = window.context.jobs
    qtbot.waitUntil(lambda: job.progress == ("Running m ($0.50)", 2, 4), timeout=PATIENCE)
    qtbot.waitUntil(lambda: len(endpoint.requests) == 3)
    window.status.cancel.click()
    text, buttons = report(window, qtbot)
    assert "added 2 attempts" in text and "$0.50" in text and "Left to do: 2" in text

    buttons["Carry on…"].click()
    dialog = on_show(window, StartDialog)
    assert dialog.notice.text().startswith("2 attempts to make; 2 made before")
    run(dialog)
    text, buttons = report(window, qtbot)
    assert "Carry on…" not in buttons and len(endpoint.requests) == 5
    buttons["Review these items"].click()
    assert sorted(desk.queue.rows.items) == sorted(books.column("SELECT item FROM attempt ORDER BY n")[2:])
    assert books.rows("SELECT outcome, count(*) FROM attempt") == [("correct", 4)]
    assert [headers.get("authorization") for headers in endpoint.headers[2:4]] == [f"Bearer {SECRET}", None]
    stored = [books.path, *(path for path in home().rglob("*") if path.is_file())]
    assert not any(SECRET.encode() in path.read_bytes() for path in stored)
    assert "nothing to do" in from_menu(window, "Run a model…").notice.text()


@pytest.mark.parametrize(
    ("address", "change", "said"),
    [
        ("", lambda _: None, "Choose an endpoint"),
        ("localhost:8000", lambda _: None, "starts with http"),
        ("OpenRouter", lambda _: None, "Pin a provider"),
        ("OpenAI", lambda dialog: dialog.model.name.clear(), "model's name"),
        ("OpenAI", lambda dialog: dialog.terms.input_price.setText("0"), "both prices"),
        ("OpenAI", lambda dialog: dialog.terms.spend.setText("$5"), "needs the model's prices"),
        ("OpenAI", lambda dialog: dialog.terms.spend.setText("2,5"), "“Stop after spending” takes a figure"),
        ("OpenAI", lambda dialog: dialog.model.temperature.setText("3"), "from 0 to 2"),
        ("OpenAI", lambda dialog: dialog.items.how_many.setText("0"), "whole number above 0"),
    ],
)
def test_settings_that_will_not_do_are_explained(window, endpoint, address, change, said):
    dialog = filled(from_menu(window, "Run a model…"), endpoint)
    dialog.model.endpoint.setCurrentText(address)
    change(dialog)
    dialog.refresh()
    assert said in dialog.notice.text() and not dialog.start_button.isEnabled()


def test_nothing_is_sent_to_an_endpoint_that_the_notice_has_not_named(window, endpoint):
    dialog = filled(from_menu(window, "Run a model…"), endpoint)
    dialog.model.secret.setText(SECRET)
    dialog.refresh()
    dialog.model.endpoint.setCurrentText(f"{endpoint.url}/other")
    dialog.start_button.click()
    assert (window.context.jobs, dialog.model.secret.text()) == ([], "") and "/other" in dialog.notice.text()


def test_every_setting_is_back_when_the_dialog_is_next_opened(window, books):
    model = Model(
        name="a, b", endpoint=NAMED["OpenRouter"], provider="p", effort="low", temperature=0, reply_tokens=9
    )
    harness = Harness(
        methods=False, rules=False, delivery=Delivery.JSON_TEXT, rounds=3, attempt_tokens=50_000
    )
    terms = Terms(concurrency=2, spend=1234.5, prices=Prices(0, 0.075), timeout=30)
    setup = Setup(
        str(books.path), Chosen(numbers=(1, 2), tiers=(2,), count=1, repeats=3), model, terms, harness
    )
    remember("runs", setup)
    remember("runs", replace(setup, workspace="another", chosen=Chosen(count=5)))
    dialog = from_menu(window, "Run a model…")
    assert dialog.setup(dialog.harness.harness()) == setup


def test_a_run_can_take_the_review_queue_as_filtered(window):
    window.context.open_items([5, 2], "Two")
    form = from_menu(window, "Run a model…").items
    form.scope.setCurrentText("The review queue as it stands, 2 items")
    assert form.chosen() == Chosen(numbers=(2, 5))


def test_a_typed_key_is_kept_only_when_asked(window, endpoint):
    form = filled(from_menu(window, "Run a model…"), endpoint).model
    form.secret.setText(f" {SECRET} ")
    assert form.take_key().secret == SECRET and find_key(endpoint.url) is None
    form.remember.click()
    form.take_key()
    assert find_key(endpoint.url).secret == SECRET


def test_the_first_request_is_shown_as_it_would_be_sent(window, books, endpoint):
    dialog = from_menu(window, "Run a model…")
    dialog.harness.methods.click()
    dialog.preview_button.click()
    shown = dialog.findChild(QPlainTextEdit).toPlainText()
    endpoint.script = [says(ANSWER)]
    options = ["--base-url", endpoint.url, "--no-methods", "--no-python", "--count", "1"]
    with pytest.raises(SystemExit):
        run_command(["run", str(books.path), "--model", "m", *options])
    system, item = (message["content"] for message in endpoint.requests[0]["messages"])
    assert system in shown and item.partition("\n")[0] in shown
    assert "python: Run Python" in shown and "Methods reference" not in shown


def test_where_python_cannot_be_confined_it_is_off_and_says_why(window, monkeypatch):
    import reviewer_app.runs.dialogs.model  # noqa: F401

    monkeypatch.setattr(sys, "platform", "darwin")
    form = from_menu(window, "Run a model…").harness
    assert not (form.harness().python or form.python.isEnabled()) and "only on Linux" in form.python.text()


def test_a_scripted_solver_runs_on_one_task(window, books, qtbot):
    add_pack(books, *(generate_entry(Draw(1, "RSV-04", 1, number)) for number in range(2)))
    dialog = from_menu(window, "Run a scripted solver…")
    qtbot.keyClicks(dialog.items.scope, "RSV-04")
    run(dialog)
    text, _ = report(window, qtbot)
    assert "added 2 attempts" in text and "scripted" in text and "Passed over" not in text


def test_the_judge_says_that_it_sends_references(window, books, endpoint, qtbot, tmp_path):
    dialog = filled(from_menu(window, "Judge free-text answers…"), endpoint)
    dialog.refresh()
    assert "None of these" in dialog.notice.text()
    asked = [{"role": "user", "content": "In appetite?"}]
    record = {"instance": "a", "model": "m1", "answer": "No.", "reference": "Decline it", "messages": asked}
    (tmp_path / "t.jsonl").write_text(json.dumps(record))
    with pytest.raises(SystemExit):
        run_command(["import", str(books.path), str(tmp_path / "t.jsonl")])
    endpoint.script = [says({"correct": "yes", "concise": "yes"})]
    dialog.refresh()
    assert "1 judgement to make" in dialog.notice.text() and "reference answer" in dialog.notice.text()
    run(dialog)
    assert "added 1 judgement" in report(window, qtbot)[0]
