"""Hands an item's exhibits, or a file that came with an attempt, to another program."""

import re
from pathlib import Path

from msgspec.structs import replace

from data_store.benchmark.items import load_item
from data_store.home import home
from data_store.workspace import Workspace
from reviewer_app.review.key_exhibits import working_parts
from task_packs.files.whole import unused, written_whole
from task_packs.files.workbooks import write_exhibits
from task_packs.model.progress import Progress, quiet

_SAFE_TO_OPEN = (".xlsx", ".csv", ".txt", ".pdf", ".png")


def exhibits_workbook(path: Path, n: int, with_key: bool, progress: Progress = quiet) -> Path:
    with Workspace(path) as workspace:
        item = load_item(workspace, n)
    instance, exhibits = item.instance, list(item.instance.exhibits)
    if with_key:
        steps = (table for _, table in working_parts(instance.form, item.key) if table)
        exhibits += (replace(each, title=f"Key - {each.title}") for each in (*item.key.exhibits, *steps))
    target = _fresh(f"{instance.task} {instance.name}.xlsx")
    write_exhibits(target, instance.shown_question, exhibits)
    return target


def attempt_file(name: str, content: bytes) -> Path:
    """What to open: the file, or where it is of a kind that could run, only its folder."""
    target = _fresh(name)
    with written_whole(target) as staged:
        staged.write_bytes(content)
    return target if target.suffix.lower() in _SAFE_TO_OPEN else target.parent


def _fresh(name: str) -> Path:
    """Never an earlier copy's name: the reviewer may have worked in that one."""
    return unused(home() / "opened" / (re.sub(r"[^\w.-]+", " ", name).strip(" .")[-80:] or "file"))
