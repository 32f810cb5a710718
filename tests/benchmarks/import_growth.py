"""CPU time to import at usual sizes and ten times them: python -m tests.benchmarks.import_growth"""

import csv
import json
import os
import sys
import tempfile
from pathlib import Path

from data_store.search import index
from data_store.workspace import Workspace
from reviewer_app.importing import ahead
from reviewer_app.importing.paths import import_paths
from task_packs.model.entries import PackInfo
from task_packs.packs.writing import write_pack
from tests.made import entry
from tests.task_packs.importers.helpers import line, write_book, write_lines
from tests.task_packs.importers.test_formats import SAMPLE, write_eval

ITEMS = 6_900


def question(n):
    return f"What is the ultimate for book {n}, given premium of {n * 7919:,}?"


def traces(size):
    return [line(f"q{n}", question(n), model="m", answer=str(n)) for n in range(size)]


def item_rows(size):
    rows = ([f"q{n}", f"T{n % 23}", question(n), f"${n:,}", "0.5%", n % 3 + 1] for n in range(size))
    return [["Id", "Task", "Question", "Answer", "Tolerance", "Tier"], *rows]


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def answers(folder, size):
    write_csv(folder / "items.csv", item_rows(size))
    write_csv(folder / "answers.csv", [["Id", "Model", "Answer"], *([f"q{n}", "m", n] for n in range(size))])


def attached(folder, size):
    write_csv(folder / "items.csv", item_rows(size))
    write_lines(folder / "a.jsonl", traces(size))


def long_trace(folder, size):
    record = line()
    for n in range(size // 2):
        call = {"id": f"c{n}", "function": {"name": "python", "arguments": json.dumps({"code": question(n)})}}
        record["messages"].append({"role": "assistant", "tool_calls": [call]})
        record["messages"].append({"role": "tool", "tool_call_id": f"c{n}", "content": question(n) * 20})
    write_lines(folder / "a.jsonl", [record])


def long_exhibit(folder, size):
    claims = ([f"C{n}", "2024-03-01", f"{n * 13:,}.50", "Open"] for n in range(size))
    write_csv(folder / "claims.csv", [["Claim", "Date", "Paid", "Status"], *claims])
    write_csv(folder / "items.csv", [["Question", "Exhibits"], ["What was paid?", "claims"]])


def many_files(folder, size):
    for n, record in enumerate(traces(size)):
        write_lines(folder / f"{n}.json", [record])


CASES = {
    "JSON Lines, attempts": (ITEMS, lambda folder, n: write_lines(folder / "a.jsonl", traces(n))),
    "JSON array, attempts": (ITEMS, lambda folder, n: (folder / "a.json").write_text(json.dumps(traces(n)))),
    "Inspect log, samples": (
        ITEMS,
        lambda folder, n: write_eval(folder / "a.eval", [SAMPLE | {"id": at} for at in range(n)]),
    ),
    "Pack, items": (
        ITEMS,
        lambda folder, n: write_pack(folder / "a.zip", PackInfo("p"), map(entry, map(str, range(n)))),
    ),
    "CSV, items": (ITEMS, lambda folder, n: write_csv(folder / "a.csv", item_rows(n))),
    "Workbook, items": (ITEMS, lambda folder, n: write_book(folder / "a.xlsx", {"Items": item_rows(n)})),
    "CSV items with answers to mark": (ITEMS, answers),
    "CSV items with traces to attach": (ITEMS, attached),
    "One trace, messages": (2_000, long_trace),
    "One exhibit, rows": (5_000, long_exhibit),
    "A folder, files": (200, many_files),
}


def cost(write, size):
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, "files")).mkdir()
        write(folder, size)
        started, path = sum(os.times()[:4]), Path(name, "work.fairmark")
        imported = import_paths(path, [folder])
        assert imported.added and not imported.failures, imported.failures
        with Workspace(path) as workspace:
            index.build_index(workspace)
        return sum(os.times()[:4]) - started


def main(words):
    # Both sizes are done in one process, so that starting others is not taken for growth.
    ahead.WORTH_A_PROCESS = index.WORTH_PROCESSES_BYTES = sys.maxsize
    print("| Input | Usual size | CPU, s | At ten times, s | Ratio |\n|---|---|---|---|---|")
    for name, (size, write) in CASES.items():
        if not words or any(word in name for word in words):
            cost(write, 10)  # Loads the modules.
            usual, large = cost(write, size), cost(write, size * 10)
            print(f"| {name} | {size:,} | {usual:.2f} | {large:.2f} | {large / usual:.1f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
