"""The other features, on a small workspace and a large one."""

import json
import shutil
import statistics
import subprocess
import time

from data_store.benchmark.items import load_item
from data_store.benchmark.subjects import reaches
from data_store.records.ledger import change
from data_store.review.drafts import FlagDraft, save_flag
from data_store.review.flags import FlagKind
from data_store.workspace import Workspace
from tests.benchmarks.speed.ours import FAIRMARK


def _seconds(*words):
    began = time.perf_counter()
    subprocess.run([*FAIRMARK, *map(str, words)], check=True, capture_output=True)
    return time.perf_counter() - began


def _flag(path, count):
    with Workspace(path) as workspace, change(workspace, "benchmark", "Raise flag") as made:
        for n in workspace.column("SELECT n FROM item LIMIT ?", (count,)):
            item = load_item(workspace, n)
            about = {"item": item.id, "key_revision": item.key.revision, "kind": FlagKind.AMBIGUOUS}
            save_flag(made, FlagDraft(**about, reach=reaches(item.instance, item.key)[0], note="A note"))


def commands(workspace, flags):
    """Whole processes, medians of three."""
    path, out = shutil.copy(workspace, workspace.with_name("flagged.fairmark")), workspace.parent
    _flag(path, flags)
    lines = {
        "--help": ("--help",),
        "status": ("status", path, "--json"),
        "search": ("search", path, "zeolitefootnote", "--json"),
        "queue": ("queue", path, "--json"),
        "export .xlsx": ("export", path, out / "flags.xlsx"),
        "report .html": ("report", path, out / "report.html"),
        "assign 20 items": ("assign", path, "review", out / "packets", "--person", "A", "--count", 20),
    }
    return {
        f"fairmark {name}": statistics.median(_seconds(*words) for _ in range(3))
        for name, words in lines.items()
    }


def small_workspace(workload, path):
    """The workload's first 100 items, as plain traces."""
    with (workload / "items.jsonl").open(encoding="utf-8") as lines:
        items = [json.loads(next(lines)) for _ in range(100)]
    records = (
        {"instance": item["id"], "score": int(item["correct"]), "answer": item["answer"], "model": "m"}
        | {"messages": [{"role": step["role"], "content": step["text"]} for step in item["messages"]]}
        for item in items
    )
    path.with_suffix(".jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    _seconds("import", path, path.with_suffix(".jsonl"))
    return path
