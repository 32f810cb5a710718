"""Every real trace file against counts that were made without Fairmark."""

import json
from statistics import mean

import msgspec
import pytest

from task_packs.importers.trials import UNNAMED_MODEL
from task_packs.model.entries import Entry
from task_packs.model.verdicts import Outcome
from tests.task_packs.importers.helpers import marked, read, steps

FOLDERS = [
    "anthropic",
    "atif",
    "inspect",
    "langchain",
    "openai-chat",
    "openai-responses",
    "snorkel-underwrite",
    "tau-bench",
    "tau2-bench",
]


@pytest.fixture
def traces(shared):
    return shared / "samples" / "traces"


@pytest.mark.parametrize("folder", FOLDERS)
def test_samples_match_their_expected_counts(traces, folder):
    every = json.loads((traces / "expected.json").read_text("utf-8"))
    assert {name.partition("/")[0] for name in every} == set(FOLDERS)
    for name, expected in every.items():
        if not name.startswith(f"{folder}/"):
            continue
        entries, _ = read(traces / name)
        attempts = marked(entries)
        verdicts = [each.verdicts[0] for each in attempts if each.verdicts]
        scores = [verdict.score for verdict in verdicts if verdict.outcome is not Outcome.UNSCORED]
        found = {
            "traces": len({each.attempt.id for each in attempts}),
            "tool_calls": len(steps(entries, "call")),
            "tool_results": len(steps(entries, "result")),
            "scored": len(scores),
            "correct": sum(verdict.outcome is Outcome.CORRECT for verdict in verdicts) if scores else None,
            "mean": pytest.approx(mean(scores), abs=1e-4) if scores else None,
        }
        assert found == {count: expected[count] for count in found}, name
        named = {each.attempt.taker.name for each in attempts} - {UNNAMED_MODEL}
        assert named <= set(expected["models"]), name
        assert named or not (attempts and expected["models"]), name
        assert msgspec.json.decode(msgspec.json.encode(entries), type=list[Entry]) == entries


def test_two_models_line_up_under_the_same_items(traces):
    claude, gemini = (read(traces / f"inspect/popularity-{name}.eval")[0] for name in ("claude", "gemini"))
    assert len({entry.instance.item_id for entry in claude + gemini}) == 10
    assert len({entry.key.revision for entry in claude + gemini}) == 2
    assert len({each.attempt.id for each in marked(claude + gemini)}) == 100


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("same-run.eval", "same-run.json"),
        ("browser-tools.json", "derived-zstd-browser.eval"),
        ("epochs.eval", "derived-unfinished.eval"),
    ],
)
def test_one_run_is_the_same_in_every_layout(traces, one, other):
    assert read(traces / "inspect" / one)[0] == read(traces / "inspect" / other)[0]


def test_every_scorer_is_kept(traces):
    entries, _ = read(traces / "inspect/five-scorers.eval")
    assert {len(each.verdicts) for each in marked(entries)} == {5}


def test_snorkel_row_shows_its_empty_queries_and_missing_answer(traces):
    entry = read(traces / "snorkel-underwrite/rows-0-1.jsonl")[0][1]
    attempt = entry.attempts[0].attempt
    empty = [attempt.steps[step.call] for step in attempt.steps if step.empty]
    assert [(call.tool, call.language) for call in empty] == [("read_query", "sql")] * 3
    assert attempt.answer == {}
    assert "**Annual revenue.** $3,700,000 ($137,037 a head)" in entry.instance.exhibit("company").text
    assert entry.instance.opening.startswith("Can you see if we want to write")


def test_snorkel_rows_are_the_same_in_parquet(traces, tmp_path):
    import pyarrow
    import pyarrow.parquet

    lines = traces / "snorkel-underwrite/rows-0-1.jsonl"
    rows = [json.loads(line) for line in lines.read_text("utf-8").splitlines()]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "train.parquet")
    assert read(tmp_path / "train.parquet")[0] == read(lines)[0]


def test_tau_trials_share_their_item_and_reused_call_ids_pair_rightly(traces):
    entries, _ = read(traces / "tau-bench/gpt-4o-airline-40.json")
    assert len({entry.instance.item_id for entry in entries}) == 10
    for each in marked(entries):
        results = [(at, step) for at, step in enumerate(each.attempt.steps) if step.kind == "result"]
        assert all(step.call == at - 1 for at, step in results)
