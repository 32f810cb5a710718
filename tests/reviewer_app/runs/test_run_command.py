import io
import json
import subprocess
import sys
import threading

import pytest

from data_store.benchmark.attempts import attempt_heads, load_attempt
from data_store.benchmark.items import load_item
from data_store.benchmark.marks import correct_key
from reviewer_app.cli.app import run_command
from reviewer_app.runs.choice import Chosen
from reviewer_app.runs.models import run_model
from task_packs.harness.settings import Harness, Model, Terms
from task_packs.model.errors import Cancelled, UserError
from task_packs.model.keys import Key
from task_packs.model.verdicts import Outcome
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from tests.made import add_pack
from tests.task_packs.harness.endpoint import USAGE, Raw, calls, fails, says
from tests.task_packs.harness.fixtures import ANSWER

SECRET = "sk-test-0123456789"


@pytest.fixture
def fairmark(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            run_command(list(map(str, words)))
        return (int(stopped.value.code), *capsys.readouterr())

    return run


def model_run(workspace, endpoint, *more):
    return ("run", workspace.path, "--model", "m", "--base-url", endpoint.url, "--concurrency", 1, *more)


def outcomes(workspace):
    return workspace.rows("SELECT ending, outcome, count(*) FROM attempt GROUP BY 1, 2")


def test_a_scripted_run_marks_built_in_items_once(books, fairmark):
    assert "only the built-in tasks" in fairmark("run", books.path, "--scripted", "reference")[2]
    add_pack(books, *(generate_entry(Draw(1, "RSV-04", 1, number)) for number in range(3)))
    first, again = (
        json.loads(fairmark("run", books.path, "--scripted", "Reference", "--json")[1]) for _ in "12"
    )
    assert (first["added"], first["passed_over"], again["added"], again["already"]) == (3, 6, 0, 3)
    assert outcomes(books) == [("finished", "correct", 3)]


def test_a_model_run_records_its_settings_and_sends_no_key(books, endpoint, fairmark, warm, monkeypatch):
    monkeypatch.setenv("MY_KEY", SECRET)
    endpoint.script = [
        calls("python", {"code": "import os; print(os.environ)"}),
        says(f"{SECRET} {json.dumps(ANSWER)}"),
    ]
    options = ("--api-key-env", "MY_KEY", "--tier", 2, "--repeats", 2, "--effort", "Low", "--no-methods")
    code, out, _ = fairmark(
        *model_run(books, endpoint, *options, "--input-price", 1000, "--output-price", 5000)
    )
    assert code == 0 and "added 6 attempts" in out and "840 tokens, $1.40" in out
    assert outcomes(books) == [("finished", "correct", 6)]
    assert books.rows("SELECT count(DISTINCT item), max(epoch) FROM attempt") == [(3, 2)]
    attempts = [load_attempt(books, name) for name in books.column("SELECT id FROM attempt")]
    assert attempts[0].taker.variant.startswith("no methods reference, reasoning effort low, 127.0.0.1")
    assert {"Python tool": "On", "Rounds": "45"}.items() <= attempts[0].taker.harness.items()
    assert endpoint.headers[0]["authorization"] == f"Bearer {SECRET}"
    assert SECRET not in f"{attempts} {out}" and SECRET.encode() not in books.path.read_bytes()
    assert not any(word in str(endpoint.requests[0]) for word in ("315", "idden", "tier"))


def test_a_key_in_the_keyring_is_used_until_it_is_forgotten(books, endpoint, fairmark, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{SECRET}\n"))
    endpoint.script = [says(ANSWER)]
    assert fairmark("api-key", endpoint.url + "/")[0] == 0
    fairmark(*model_run(books, endpoint, "--no-python", "--count", 1))
    assert fairmark("api-key", endpoint.url, "--forget")[0] == 0
    fairmark(*model_run(books, endpoint, "--no-python", "--count", 2))
    assert [headers.get("authorization") for headers in endpoint.headers] == [f"Bearer {SECRET}", None]


def test_an_outage_is_unscored_and_the_next_run_tries_again(books, endpoint, fairmark):
    endpoint.script = [says(ANSWER), says({"verdict": "correct"}), fails(503, "Back soon")]
    run = model_run(books, endpoint, "--no-python", "--retries", 0)
    code, out, error = fairmark(*run)
    assert code == 1 and "Left to do: 4" in out and "Back soon" in error
    endpoint.script = [says(ANSWER)]
    assert fairmark(*run)[0] == 0 and len(endpoint.requests) == 10
    assert outcomes(books) == [
        ("finished", "correct", 5),
        ("finished", "incorrect", 1),
        ("not_completed", "unscored", 4),
    ]


def test_a_capped_run_resumes_under_a_higher_cap(books, endpoint, fairmark):
    endpoint.script = [says(ANSWER, usage=USAGE | {"cost": 1})]
    code, _, error = fairmark(*model_run(books, endpoint, "--no-python", "--max-spend", 2))
    assert code == 0 and "cap of $2.00" in error
    summary = json.loads(fairmark(*model_run(books, endpoint, "--no-python", "--max-spend", 4, "--json"))[1])
    assert (summary["added"], summary["already"], summary["cost"], summary["stopped"]) == (4, 2, 4, "")


def test_a_killed_run_resumes_without_paying_again(books, endpoint, fairmark):
    waiting = threading.Event()
    endpoint.script = [says(ANSWER), says(ANSWER), lambda _: waiting.set() or Raw(stalls=True), says(ANSWER)]
    run = model_run(books, endpoint, "--no-python")
    with subprocess.Popen([sys.executable, "-m", "reviewer_app", *map(str, run)]) as process:
        try:
            assert waiting.wait(120)
            assert outcomes(books) == [("finished", "correct", 2)]
            assert "already under way" in fairmark(*run)[2]
        finally:
            process.kill()
    assert "added 4 attempts" in fairmark(*run)[1]
    assert outcomes(books) == [("finished", "correct", 6)] and len(endpoint.requests) == 7


def test_a_cancelled_run_keeps_what_was_paid_for(books, endpoint, warm):
    def progress(*_):
        if len(endpoint.requests) == 3:
            raise Cancelled

    endpoint.script = [says(ANSWER), calls("python", {"code": "1"}), Raw(stalls=True)]
    asked = Model(name="m", endpoint=endpoint.url)
    summary = run_model(books.path, asked, Harness(), Terms(concurrency=1), None, Chosen(), progress)
    assert outcomes(books) == [("cancelled", "unscored", 1), ("finished", "correct", 1)]
    assert (summary.left, summary.spent) == (5, "240 tokens, cost unknown.")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ((), "either --scripted"),
        (("--scripted", "clever"), "Choose from: reference"),
        (("--model", "m"), "Say where"),
        (("--model", "m", "--base-url", "URL", "--task", "nope"), "no task “nope”"),
        (("--model", "m", "--base-url", "URL", "--tier", 3), "No item fits"),
        (("--model", "m", "--base-url", "URL", "--input-price", 1), "both prices"),
        (("--model", "m", "--base-url", "URL", "--effort", "lots"), "no reasoning effort"),
        (("--model", "m", "--base-url", "URL", "--api-key-env", SECRET), "is not set"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_sent(books, endpoint, fairmark, words, said):
    code, _, error = fairmark("run", books.path, *(endpoint.url if word == "URL" else word for word in words))
    assert code == 1 and said in error and SECRET not in error and endpoint.requests == []


def test_openrouter_needs_a_pinned_provider():
    with pytest.raises(UserError, match="Pin a provider"):
        Model(name="m", endpoint="https://openrouter.ai/api/v1")


def test_the_judge_is_labelled_and_replaces_no_verdict(books, endpoint, fairmark, tmp_path):
    judge = ("judge", books.path, "--model", "j", "--base-url", endpoint.url)
    assert "None of these" in fairmark(*judge)[2]
    records = [
        {"instance": "scored", "score": 0},
        {"instance": "unscored"},
        {"instance": "bare", "reference": None},
    ]
    usual = {"model": "m1", "answer": "We decline it.", "reference": "Out of appetite"}
    lines = (usual | record | {"messages": [{"role": "user", "content": f"{record}?"}]} for record in records)
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, lines)))
    fairmark("import", books.path, tmp_path / "t.jsonl")
    numbers = dict(books.rows("SELECT name, n FROM item"))

    endpoint.script = [says("Looks fine to me.")]
    assert fairmark(*judge)[0] == 1 and not books.rows("SELECT 1 FROM verdict WHERE scorer LIKE '%judged%'")
    endpoint.script = [says({"reason": "Same conclusion.", "correct": True, "concise": "no"})]
    assert "added 2 judgements" in fairmark(*judge)[1] and "added 0" in fairmark(*judge)[1]
    sent = endpoint.requests[-1]["messages"][1]["content"]
    assert "Out of appetite" in sent and "m1" not in sent and len(endpoint.requests) == 4

    [scored], [unscored] = attempt_heads(books, numbers["scored"]), attempt_heads(books, numbers["unscored"])
    assert (scored.outcome, unscored.outcome) == (Outcome.INCORRECT, Outcome.CORRECT)
    assert [(v.model_judged, v.score) for v in scored.verdicts] == [(False, 0), (True, 1), (True, 0)]
    assert unscored.verdicts[0].scorer == "Correctness, model-judged by j"

    correct_key(books, load_item(books, numbers["scored"]), Key(answer={"answer": "In appetite"}), "a test")
    assert "added 1 judgement." in fairmark(*judge)[1]
