"""Inputs of the kinds that have broken other viewers, from the file to the store and a search."""

import pytest

from task_packs.model.verdicts import Outcome
from tests.task_packs.importers.helpers import line, write_lines
from tests.task_packs.importers.test_formats import SAMPLE, write_eval

NAN = float("nan")


def attempts_of(maintainer):
    return [pair for _, pairs in maintainer.stored() for pair in pairs]


def test_nan_in_scores_and_metadata(maintainer, tmp_path):
    sample = SAMPLE | {
        "scores": {"match": {"value": NAN}},
        "metadata": {"x": [NAN, float("inf")]},
        "total_time": NAN,
    }
    maintainer.imports(
        write_eval(tmp_path / "a.eval", [sample]),
        write_lines(tmp_path / "a.jsonl", [line(score=NAN, x=[NAN, NAN])]),
    )
    assert [(head.outcome, attempt.metadata) for head, attempt in attempts_of(maintainer)] == [
        (Outcome.UNSCORED, {"x": [None, None]})
    ] * 2


def test_scores_of_every_type(maintainer, tmp_path):
    values = [[1, 0], {"right": 1, "brief": "P"}, "B", "P", 0.25, True, "0", "N"]
    samples = [SAMPLE | {"id": n, "scores": {"judge": {"value": value}}} for n, value in enumerate(values)]
    maintainer.imports(write_eval(tmp_path / "a.eval", samples))
    verdicts = [head.verdicts for head, _ in attempts_of(maintainer)]
    assert [each[0].score for each in verdicts] == [None, None, None, 0.5, 0.25, 1, 0, 0]
    assert [each[0].value for each in verdicts[:3]] == ["[1, 0]", "right: 1\nbrief: P", "B"]
    assert [(each.scorer, each.score) for each in verdicts[1][1:]] == [
        ("judge: right", 1),
        ("judge: brief", 0.5),
    ]
    assert maintainer.counts("scored", "correct") == (5, 1)


def test_ids_of_both_types_very_long_and_repeated(maintainer, tmp_path):
    ids = [1, "1", 9007199254740993123, 9007199254740993124, 9999999999999999999, 10**30, "q", "q"]
    records = [line(each, wide=10**30) for each in ids] + [line("q", "Another question altogether?")]
    maintainer.imports(write_lines(tmp_path / "a.jsonl", records))
    assert [(item.instance.id, len(attempts)) for item, attempts in maintainer.stored()] == [
        ("1", 1),
        ("1 (text)", 1),
        *((str(each), 1) for each in ids[2:6]),
        ("q", 2),
        ("q", 1),
    ]


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("cut \ud83d off needle", "cut \ufffd off needle"),
        ("nul \0 here needle", "nul ␀ here needle"),
        ("x" * 1_000_000 + " needle",) * 2,
        ("row, 1\n" * 1_500_000 + "needle",) * 2,
        ("\u202bהפסד ביטוחי\u202c قسط التأمين 1,200 needle",) * 2,
    ],
    ids=["lone surrogate", "NUL", "a million characters in a line", "10 MB", "right to left"],
)
def test_awkward_text(maintainer, tmp_path, written, stored):
    record = line(
        f"q{written[:6]}", written[:99], model=written[:9], answer=written[:99], note={written[:9]: 1}
    )
    record["messages"].append({"role": "tool", "content": written})
    maintainer.imports(write_lines(tmp_path / "a.jsonl", [record]))
    [(_, attempt)] = attempts_of(maintainer)
    assert attempt.steps[-1].text == stored
    assert {hit["instance"] for hit in maintainer.json("search", "needle")} == {f"q{stored[:6]}".strip()}
