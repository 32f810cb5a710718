"""Each format's shape, beyond what the sample files happen to hold."""

import json
import zipfile

import pytest

from task_packs.importers.opening import NotRecognised
from task_packs.model.attempts import Ending
from task_packs.model.errors import Unreadable
from tests.task_packs.importers.helpers import line, marked, read, steps, write_lines

USER = {"role": "user", "content": "Rate?"}
CHAT = [
    USER,
    {"role": "assistant", "tool_calls": [{"id": "c", "function": {"name": "look", "arguments": '{"q": 1}'}}]},
    {"role": "tool", "tool_call_id": "c", "content": "5"},
    {"role": "assistant", "content": "Five."},
]
RESPONSES = [
    USER,
    {"type": "function_call", "call_id": "c", "name": "look", "arguments": '{"q": 1}'},
    {"type": "function_call_output", "call_id": "c", "output": "5"},
    {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Five."}]},
]
ANTHROPIC = [
    USER,
    {"role": "assistant", "content": [{"type": "tool_use", "id": "c", "name": "look", "input": {"q": 1}}]},
    {
        "role": "user",
        "content": [{"type": "tool_result", "tool_use_id": "c", "content": [{"type": "text", "text": "5"}]}],
    },
    {"type": "message", "role": "assistant", "content": [{"type": "text", "text": "Five."}]},
]
LANGCHAIN = [
    {"type": "human", "content": "Rate?"},
    {
        "type": "ai",
        "content": ANTHROPIC[1]["content"],
        "tool_calls": [{"id": "c", "name": "look", "args": {"q": 1}}],
    },
    {"type": "tool", "content": "5", "tool_call_id": "c"},
    {"type": "AIMessageChunk", "content": "Five."},
]
ATIF = [
    {"source": "user", "message": [{"type": "text", "text": "Rate?"}]},
    {
        "source": "agent",
        "tool_calls": [{"tool_call_id": "c", "function_name": "look", "arguments": {"q": 1}}],
        "observation": {"results": [{"content": "5"}]},
    },
    {"source": "agent", "message": "Five."},
]
SIMULATION = {
    "task_id": "1",
    "termination_reason": "user_stop",
    "reward_info": None,
    "messages": [
        USER,
        {"role": "assistant", "tool_calls": [{"id": "c", "name": "look", "arguments": {"q": 1}}]},
        {"role": "tool", "tool_messages": [{"role": "tool", "id": "c", "content": "5"}]},
        CHAT[3],
    ],
}
SNORKEL = [
    {"type": "underwriter", "role": "user", "content": "Rate?", "tool_calls": ""},
    {
        "type": "internal assistant",
        "content": repr(ANTHROPIC[1]["content"]),
        "tool_calls": repr(LANGCHAIN[1]["tool_calls"]),
    },
    {"type": "tool", "role": "assistant", "content": "5"},
    {"type": "user-facing assistant", "content": "Five."},
]
SAMPLE = {"id": 1, "epoch": 1, "input": "Rate?", "messages": CHAT}
HEADER = {"status": "success", "eval": {"task": "t", "model": "m", "run_id": "r"}}
RECORDS = {
    "chat": {"messages": CHAT},
    "chat with its reply": {
        "request": {"messages": CHAT[:3]},
        "response": {"choices": [{"message": CHAT[3]}]},
    },
    "bare chat": CHAT,
    "responses": {"input": RESPONSES},
    "responses with output": {"input": "Rate?", "output": RESPONSES[1:], "object": "response"},
    "bare responses": RESPONSES,
    "anthropic": {"messages": ANTHROPIC},
    "anthropic with its reply": {"request": {"messages": ANTHROPIC[:3]}, "response": ANTHROPIC[3]},
    "bare anthropic": ANTHROPIC,
    "langgraph state": {"values": {"messages": LANGCHAIN}},
    "langchain dictionaries": [{"type": message["type"], "data": message} for message in LANGCHAIN],
    "atif": {"schema_version": "ATIF-v1.6", "agent": {"name": "a"}, "steps": ATIF},
    "tau": {"task_id": 1, "reward": 1, "info": {}, "traj": CHAT},
    "tau2": {"tasks": [{"id": "1"}], "simulations": [SIMULATION]},
    "one tau2 simulation": SIMULATION,
    "snorkel": {"company task id": 1, "trace": SNORKEL},
    "inspect": HEADER | {"samples": [SAMPLE]},
}
LAYOUTS = {
    "single": lambda record: (json.dumps(record, indent=1), 1),
    "array": lambda record: (json.dumps([record] * 2, indent=1), 2),
    "array with a record a line": lambda record: (f"[\n{json.dumps(record)}\n]", 1),
    "lines": lambda record: ("\ufeff" + f"{json.dumps(record)}\r\n\r\n" * 3, 3),
}


def write_eval(path, samples):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as log:
        log.writestr("header.json", json.dumps(HEADER))
        for sample in samples:
            log.writestr(f"samples/{sample['id']}_epoch_1.json", json.dumps(sample))
    return path


@pytest.mark.parametrize("shape", RECORDS)
def test_every_shape_gives_the_same_steps_in_every_layout(tmp_path, shape):
    for layout, write in LAYOUTS.items():
        content, count = write(RECORDS[shape])
        (tmp_path / "log").write_bytes(content.encode())
        attempts = [each.attempt for each in marked(read(tmp_path / "log")[0])]
        assert len({attempt.id for attempt in attempts}) == count, layout
        assert [(step.kind, step.text, step.tool, step.call) for step in attempts[0].steps] == [
            ("user", "Rate?", "", None),
            ("call", "q: 1", "look", None),
            ("result", "5", "look", 1),
            ("assistant", "Five.", "", None),
        ], layout
        assert attempts[0].answer == {"answer": "Five."}


def test_the_plain_form(tmp_path):
    record = line("q17", task="Appetite", model="m1", answer="out", reference="in", score=0, state="Ohio")
    entries, _ = read(write_lines(tmp_path / "a.jsonl", [record, record | {"benchmark": "other"}]))
    [each] = entries[0].attempts
    assert (entries[0].instance.id, entries[0].instance.task, entries[0].key.answer) == (
        "q17",
        "Appetite",
        {"answer": "in"},
    )
    assert (each.attempt.taker.name, each.attempt.metadata, each.verdicts[0].score) == (
        "m1",
        {"state": "Ohio"},
        0,
    )
    assert entries[0].instance.item_id != entries[1].instance.item_id


def test_a_longer_copy_keeps_its_attempt_ids(tmp_path):
    short, long = (read(write_lines(tmp_path / f"{n}.jsonl", [line()] * n))[0] for n in (2, 3))
    assert [each.attempt.id for each in marked(short)] == [each.attempt.id for each in marked(long)][:2]
    assert [each.attempt.epoch for each in marked(long)] == [1, 2, 3]


def test_unknown_blocks_and_roles_are_shown(tmp_path):
    blocks = [
        {"type": "hologram", "depth": 3},
        {"type": "image_url", "image_url": {"url": "https://example.com/a"}},
    ]
    messages = [USER, {"role": "assistant", "content": blocks}, {"role": "critic", "content": "Weak."}]
    entries, _ = read(write_lines(tmp_path / "a.jsonl", [{"messages": messages}]))
    assert [(step.title, step.text) for step in steps(entries, "note")] == [
        ("Hologram", "depth: 3"),
        ("Critic", "Weak."),
    ]
    assert steps(entries, "assistant")[0].text == "[Image not shown: https://example.com/a]"


def test_parallel_results_pair_by_id_in_any_order(tmp_path):
    calls = [{"id": name, "name": name, "arguments": {}} for name in "ab"]
    results = [{"role": "tool", "tool_call_id": name, "content": "Error: no"} for name in "baz"]
    entries, _ = read(
        write_lines(
            tmp_path / "a.jsonl", [{"messages": [{"role": "assistant", "tool_calls": calls}, *results]}]
        )
    )
    assert [(step.call, step.error) for step in steps(entries, "result")] == [
        (1, True),
        (0, True),
        (None, True),
    ]


def test_inspect_keeps_the_last_copy_of_a_sample_and_both_kinds_of_id(tmp_path):
    samples = [
        SAMPLE | {"error": {"message": "boom"}},
        SAMPLE | {"limit": {"type": "token"}},
        SAMPLE | {"id": "1"},
    ]
    with pytest.warns(UserWarning, match="Duplicate name"):
        entries, source = read(write_eval(tmp_path / "a.eval", samples))
    assert [(entry.instance.id, entry.attempts[0].attempt.ending) for entry in entries] == [
        ("1", Ending.LIMIT),
        ("1 (text)", Ending.FINISHED),
    ]
    assert "left out: 1" in source.notes[-1]


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        (json.dumps(line()) + '\n\n{"instance": "q2", "mess', "line 3", "not valid JSON"),
        ('{"instance": \n' + json.dumps(line()), "line 1", "not valid JSON"),
        (json.dumps(line()) + '\n{"instance": "q2"}', "line 2", "no “messages”"),
        ('{"instance": "q2"}\n' + json.dumps(line()), "line 1", "no “messages”"),
        (json.dumps([line(), line(messages="hello")]), "record 2", "should be a list"),
        (json.dumps(HEADER | {"samples": [SAMPLE, {"input": "?"}]}), "sample 2", "no id"),
        (json.dumps([line()], indent=1)[:-9], "", "at line"),
    ],
)
def test_a_bad_record_is_refused_with_its_place(tmp_path, content, place, cause):
    (tmp_path / "a.jsonl").write_text(content)
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(tmp_path / "a.jsonl")
    assert (type(refusal.value), refusal.value.place) == (Unreadable, place)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "# Notes"),
        ("a.log", "[INFO] began"),
        ("a.json", '{"seed": 1}'),
        ("a.json", ""),
        ("a.csv", "x,y\n1,2"),
    ],
)
def test_other_files_are_not_recognised(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(NotRecognised):
        read(tmp_path / name)
