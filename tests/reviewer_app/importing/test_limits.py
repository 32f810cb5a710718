"""Past each stated limit the refusal is clear, in a process whose memory and time are capped."""

import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from task_packs.files import limits

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (700 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from reviewer_app.cli.app import run_command
run_command(sys.argv[1:])
"""


def sparse(path, start, size):
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)


def overstated(path, members, size):
    """A zip whose directory gives each member that unpacked size."""
    with zipfile.ZipFile(path, "w") as archive:
        for member in members:
            archive.writestr(member, "{}")
    content, at = bytearray(path.read_bytes()), 0
    while (at := content.find(b"PK\x01\x02", at + 1)) > 0:
        struct.pack_into("<I", content, at + 24, size)
    path.write_bytes(content)


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_refusals(tmp_path):
    (folder := tmp_path / "past").mkdir()
    sparse(folder / "file.jsonl", b"{", limits.FILE_BYTES + 1)
    sparse(folder / "piece.json", b"{", limits.RECORD_BYTES + 1)
    sparse(folder / "text.csv", b"question\n", limits.SPREADSHEET_BYTES + 1)
    overstated(folder / "member.eval", ["header.json"], limits.RECORD_BYTES + 1)
    overstated(folder / "unpacked.eval", [f"samples/{n}.json" for n in range(40)], limits.GIB)
    overstated(folder / "unpacked.xlsx", ["xl/worksheets/sheet1.xml"], limits.SPREADSHEET_BYTES + 1)
    for name, depth in (("nested.json", limits.NESTING + 1), ("abyss.json", 1_000_000)):
        (folder / name).write_text('{"messages": [], "deep": ' + "[" * depth + "]" * depth + "}")
    (folder / "attempts.jsonl").write_text('{"messages":[]}\n' * (limits.RECORDS + 1))
    rows = pyarrow.table({"messages": pyarrow.repeat(pyarrow.scalar(["x"]), limits.RECORDS + 1)})
    pyarrow.parquet.write_table(rows, folder / "attempts.parquet")
    (folder / "rows.csv").write_text("question\n" + "\n" * limits.SHEET_ROWS + "Q?")
    (folder / "cells.csv").write_text("question" + "," * 2 * limits.SPREADSHEET_CELLS + ",x")
    book = openpyxl.Workbook()
    for row in range(limits.SPREADSHEET_CELLS // 16_384 + 1):
        book.active.cell(row + 1, 16_384, 1)
    book.save(folder / "cells.xlsx")
    ended = subprocess.run(
        [sys.executable, "-c", CAPPED, "import", tmp_path / "work.fairmark", folder],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[3],
    )
    refusals = [line for line in ended.stderr.splitlines() if "the most that Fairmark reads" in line]
    assert (ended.returncode, len(refusals)) == (1, len(list(folder.iterdir()))), ended.stderr
    assert not (tmp_path / "work.fairmark").exists()
