"""Runs the drivers for Inspect View and Label Studio, and reads their medians."""

import json
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

PEERS = Path(__file__).parents[4] / "shared" / "peers"
_STAMP = "2026-11-01T00-00-00+00-00"


@dataclass
class Bench:
    scratch: Path
    inspect: Path
    """A virtual environment with inspect-ai, playwright and psutil."""
    studio: Path | None
    """One with label-studio."""

    @property
    def logs(self):
        return [self.scratch / "logs" / f"{_STAMP}_{name}_{name}.eval" for name in ("bench", "long")]

    def script(self, name, *words):
        command = [self.inspect / "bin" / "python", "-B", PEERS / name, *map(str, words)]
        return subprocess.check_output(command, text=True)

    def measured(self, name, *words):
        out = self.scratch / "measured.json"
        self.script(name, *words, "--out", out)
        return json.loads(out.read_text())

    def make_workload(self):
        big, long = self.logs
        if not long.exists():
            big.parent.mkdir(parents=True, exist_ok=True)
            self.script("make_workload.py", self.scratch / "wl")
            self.script("inspect_write.py", self.scratch / "wl" / "items.jsonl", big)
            self.script("inspect_write.py", self.scratch / "wl" / "long.jsonl", long, "--name", "long")


def inspect_view(bench, runs):
    big, long = bench.logs
    program = bench.inspect / "bin" / "inspect"
    view = bench.measured(
        "inspect_view.py", "--inspect", program, "--big", big, "--long", long, "--runs", runs
    )
    read = json.loads(bench.script("inspect_read.py", big, long, "--cases", "full"))
    return _steps(bench, view) | {"searchable": read["wall"]}


def label_studio(bench, runs, data):
    imports = []
    for run in range(min(runs, 3)):
        usual = ("--label-studio", bench.studio / "bin" / "label-studio", "--data", data / str(run))
        setup = bench.measured("labelstudio.py", "setup", *usual, "--workload", bench.scratch / "wl")
        imports.append(setup["import_items"]["wall"])
    view = bench.measured("labelstudio.py", "view", *usual, "--runs", runs)
    return _steps(bench, view) | {
        "search": view["search_traces_api"]["wall"],
        "browsable": statistics.median(imports),
    }


def _steps(bench, view):
    floor = bench.measured("browser_floor.py")["memory"]["pss_mib"]
    return {
        "first_item": view["cold_start_to_first_item"]["wall"],
        "next_item": view["next_item"]["wall"],
        "open_long_item": view["open_long_item"]["wall"],
        "memory_first_item": view["memory_first_item"]["pss_mib"] - floor,
    }
