"""Exhibits as files, the same for a model's Python and a sitter's."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from task_packs.model.exhibits import Cell, Database, Prose, Table, tables_of
from task_packs.model.instances import Instance


def handed_over(instance: Instance) -> dict[str, Prose | Table]:
    """By file name, in the instance's order. Exhibits that must be looked up are left out."""
    hidden = instance.environment.exhibit_ids if instance.environment else ()
    parts: dict[str, Prose | Table] = {}
    taken: set[str] = set()
    for exhibit in instance.exhibits:
        if exhibit.id in hidden:
            continue
        pieces: Iterable[Prose | Table] = (exhibit,) if isinstance(exhibit, Prose) else tables_of(exhibit)
        for part in pieces:
            # Ids come from other people's packs, and must not name a path.
            stem = re.sub(r"[^a-z0-9]", "_", part.id.lower())[:80] or "exhibit"
            # Windows takes these for devices, whatever the suffix.
            while stem in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):
                stem += f"_{len(taken)}"
            taken.add(stem)
            if isinstance(exhibit, Database) and isinstance(part, Table):
                part = replace(part, note=f"{exhibit.note} {part.note}".strip())
            parts[stem + (".md" if isinstance(part, Prose) else ".csv")] = part
    return parts


def exhibit_files(instance: Instance) -> dict[str, str]:
    return {
        name: part.text if isinstance(part, Prose) else csv_text(part, part.rows)
        for name, part in handed_over(instance).items()
    }


def csv_text(table: Table, rows: Iterable[Iterable[Cell]]) -> str:
    """For programs, not for Excel: every cell is exactly as stored."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([[column.title for column in table.columns], *rows])
    return text.getvalue()


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
