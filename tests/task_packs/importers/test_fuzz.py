"""Seeded damage to every format. The only outcomes are an import or a clear refusal."""

import copy
import json
import os
import random
import zipfile
from contextlib import suppress

import msgspec
import pyarrow
import pyarrow.parquet
import pytest

from task_packs.importers.fitting import fitted
from task_packs.importers.spreadsheets.template import write_template
from task_packs.model.entries import Entry, PackInfo
from task_packs.model.errors import Unreadable
from task_packs.packs.soundness import fault_in
from task_packs.packs.writing import write_pack
from task_packs.scoring.scorer import score
from tests.task_packs.importers.helpers import line, marked, read, write_lines
from tests.task_packs.importers.test_formats import RECORDS, SAMPLE, write_eval

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 60))
VALUES = [
    *(None, True, 0, -1, 1.5, 10**30, 10**400, float("nan"), "", "x", "\ud800\0", "[{", "{'a': b'x'}"),
    *([], [[]], [None], ["x"], [{}], {}, {"type": {}}),
]
NAMES = "id type role content score scores tier epoch usage error model metadata output tool_calls limit"
CELLS = [
    *("", " ", "0", "1,200", "1.200", "1,5", "(", "(300)", "1e99", "9" * 400, "٣", "²", "5%", "#N/A", "a; b"),
    *(
        "a: b; a: c",
        "[",
        "[]",
        "['",
        ";",
        "\0",
        "12",
        "2024",
        "Paid!A1",
        "paid",
        "1:30",
        "correct",
        "Verdict",
    ),
    *("Answer", "Answer: ?", "Answer: Answer", "Model", "Choices", "Unit: Error", "Option A", "A) x", ".."),
    *("Age", "AY", "1: 2; 3", "ß"),
]
SHEETS = {
    "items.csv": "id,task,question,verdict,error,figures,choices,unit,tolerance,tier,time,exhibits,"
    "planted,evidence\n"
    "1,T,A?,incorrect,a,1: 5; 2: 6,a; b,$,1%,1,5,paid; long,Jump,paid!B2\n2,T,B?,correct,,,,,,2,5,paid,,",
    "answers.csv": "id,question,reference,choices,model,answer,score\n1,A?,5,,m,5,\n2,B?,a,a; b,m,b,0",
    "paid.csv": "AY,12,24,36\n2023,1,2,3\n2024,1,2,\n2025,1,,",
    "long.csv": "AY,Age,Paid,Line\n2023,12,1,x\n2023,24,2,x\n2024,12,1,x",
}


def survives(path):
    """Whether it was imported. What is imported must be storable, and fit to be shown and marked."""
    with suppress(Unreadable):
        entries, _ = read(path)
        msgspec.json.decode(msgspec.json.encode(entries), type=list[Entry])
        for entry in entries:
            assert fault_in(entry.instance, entry.key) == ""
            assert len({field.id for field in entry.instance.form}) == len(entry.instance.form)
            for each in entry.attempts:
                score(entry.instance.form, entry.key, each.attempt)
        return True
    return False


def holders(value):
    if isinstance(value, dict | list):
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from holders(part)


def mutated(record, rng):
    record = json.loads(json.dumps(record))
    for _ in range(rng.randint(1, 3)):
        holder, value = rng.choice(list(holders(record))), copy.deepcopy(rng.choice(VALUES))
        if isinstance(holder, list):
            at = rng.randrange(len(holder) + 1)
            holder[at : at + 1] = [value]
        else:
            holder[rng.choice([*holder, *holder, *rng.sample(NAMES.split(), 2)])] = value
    return record


def damaged(content, rng):
    content = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        content[rng.randrange(len(content))] = rng.choice([rng.randrange(256), *b'"<>,019'])
    return bytes(content[: rng.randrange(len(content))] if rng.random() < 0.1 else content)


@pytest.mark.parametrize("shape", RECORDS)
def test_values_of_the_wrong_type(tmp_path, shape):
    rng = random.Random(shape)
    assert sum(
        survives(write_lines(tmp_path / "a.json", [mutated(RECORDS[shape], rng)])) for _ in range(ROUNDS)
    )


def test_any_cell_anywhere(tmp_path):
    rng, imported = random.Random(1), 0
    for _ in range(ROUNDS * 3):
        for name, content in SHEETS.items():
            rows = [row.split(",") for row in content.splitlines()]
            for _ in range(rng.randint(0, 3)):
                row = rng.choice(rows)
                row[rng.randrange(len(row))] = f'"{rng.choice(CELLS)}"'
            (tmp_path / name).write_text("\n".join(map(",".join, rows)), encoding="utf-8")
        imported += survives(tmp_path / "items.csv") + survives(tmp_path / "answers.csv")
    assert imported > ROUNDS


def test_any_reply_can_be_fitted_to_a_form(tmp_path):
    for name, content in SHEETS.items():
        (tmp_path / name).write_text(content)
    items, rng = read(tmp_path / "items.csv")[0] + read(tmp_path / "answers.csv")[0], random.Random(2)
    answers = [
        *CELLS,
        *VALUES,
        *(
            {name: rng.choice([*CELLS, *VALUES]) for name in ("verdict", "error", "figures")}
            for _ in range(ROUNDS)
        ),
    ]
    for each in marked(
        read(write_lines(tmp_path / "a.jsonl", [line(answer=answer) for answer in answers]))[0]
    ):
        for item in items:
            attempt = fitted(item.instance.form, item.key, each).attempt
            assert attempt.answer.keys() <= {field.id for field in item.instance.form}
            score(item.instance.form, item.key, attempt)


@pytest.mark.parametrize("name", ["a.jsonl", "a.eval", "a.parquet", "a.xlsx", "a.zip"])
def test_damaged_bytes(tmp_path, name):
    write_lines(tmp_path / "a.jsonl", [RECORDS["chat"], RECORDS["snorkel"]])
    write_eval(tmp_path / "a.eval", [SAMPLE])
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([RECORDS["snorkel"]]), tmp_path / "a.parquet")
    write_template(tmp_path / "a.xlsx")
    write_pack(tmp_path / "a.zip", PackInfo("p"), read(tmp_path / "a.xlsx")[0])
    path, rng = tmp_path / name, random.Random(name)
    content, members = path.read_bytes(), {}
    assert survives(path)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as whole:
            members = {member: whole.read(member) for member in whole.namelist()}
    for _ in range(ROUNDS):
        path.write_bytes(damaged(content, rng))
        # Damage to a zip's own bytes stops at its checksums, so its members are damaged too.
        if members and rng.random() < 0.5:
            victim = rng.choice(list(members))
            with zipfile.ZipFile(path, "w") as broken:
                for member, inner in members.items():
                    broken.writestr(member, damaged(inner, rng) if member == victim else inner)
        survives(path)
