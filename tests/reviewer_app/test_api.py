"""What the Python page's examples leave out: awkward frames, mistakes and empty workspaces."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from reviewer_app import api
from tests.made import add_pack, entry

FIGURE = api.Figure(id="total", label="Total")
MEMO = api.prose("Claims memo", "Reserves were reviewed.")


def test_a_frame_keeps_its_codes_dates_gaps_and_figures(tmp_path):
    frame = pd.DataFrame(
        {
            "Class": ["0042", "8810"],
            "Paid": pd.array([1200, None], "Int64"),
            "Rate": [Decimal("1.25"), np.nan],
            "Loss ratio": np.array([0.5, 0.75], "float32"),
            "Closed": pd.to_datetime(["2024-03-01", None]),
            "Open": [True, False],
        },
        index=pd.Index([2023, 2024], name="Accident year"),
    )
    exhibit = api.table("Claims", frame, percent=["Loss ratio"])
    made = api.item(7, "Total?", np.float64(3), task="T", form=[FIGURE], exhibits=[exhibit], tier=np.int64(2))
    api.build_pack(tmp_path / "a.zip", "Own", [made])
    [read] = api.read_pack(tmp_path / "a.zip")
    table = read.instance.exhibit("claims")
    assert [c.kind for c in table.columns] == ["plain", "text", "number", "number", "percent", "date", "text"]
    assert table.rows == (
        (2023, "0042", 1200, 1.25, 0.5, "2024-03-01", "Yes"),
        (2024, "8810", None, None, 0.75, None, "No"),
    )
    assert (read.instance.benchmark, read.instance.id, read.key.answer) == ("Own", "7", {"total": 3})
    api.build_pack(tmp_path / "b.zip", "Own", [read])
    assert (tmp_path / "b.zip").read_bytes() == (tmp_path / "a.zip").read_bytes()


def planted(**place):
    return api.Planted("p", "P", evidence=(api.Evidence(**place),))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": "first"}, "another item has its id"),
        ({"answer": np.nan}, "None or NaN"),
        ({"answer": "5"}, "not something that the answer form accepts"),
        ({"answer": {"sum": 5}}, "not on the answer form"),
        (
            {"answer": {"total": 5}, "form": [FIGURE, api.Text(id="why", label="Why")]},
            "does not answer “why”",
        ),
        ({"tier": "hard"}, "key.tier"),
        ({"exhibits": [pd.DataFrame()]}, "a DataFrame cannot be stored"),
        ({"planted": planted(exhibit="memo")}, "evidence is not in “memo”"),
        ({"planted": planted(exhibit="claims_memo", quote="raised")}, "evidence is not in"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, changes, cause):
    sound = {"id": "first", "question": "?", "answer": 5, "task": "T", "form": [FIGURE], "exhibits": [MEMO]}
    with pytest.raises(api.UserError, match=f"Item (first|second): .*{cause}"):
        api.build_pack(
            tmp_path / "a.zip", "Own", [api.item(**sound), api.item(**sound | {"id": "second"} | changes)]
        )
    assert not list(tmp_path.glob("*.zip"))


def test_results_by_a_slice(workspace):
    add_pack(
        workspace, entry("a", answers={"m1": 5000.0, "m2": 1.0}), entry("b", tier=2, answers={"m1": 1.0})
    )
    results = api.read_results(workspace.path, by="Tier")
    assert results[["tier", "taker", "attempts", "correct"]].values.tolist() == [
        ["Tier 1", "m1", 1, 1],
        ["Tier 1", "m2", 1, 0],
        ["Tier 2", "m1", 1, 0],
    ]
    assert (results.low < results.high).all() and results.cost_per_correct.isna().all()
    with pytest.raises(api.UserError, match=r"These do: task, .*tier"):
        api.read_results(workspace.path, by="state")


def test_an_empty_workspace_gives_empty_frames_with_their_columns(workspace):
    assert api.read_results(workspace.path).accuracy.empty
    assert api.read_results(workspace.path, by="task").task.empty
    assert api.read_attempts(workspace.path).correct.empty
    assert api.read_flags(workspace.path).note.empty
