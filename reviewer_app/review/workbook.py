"""An item's exhibits as a workbook, for Excel to open."""

import re
from pathlib import Path

from msgspec.structs import replace

from data_store.benchmark.items import load_item
from data_store.home import home
from data_store.workspace import Workspace
from reviewer_app.review.key_exhibits import working_parts
from task_packs.files.whole import unused
from task_packs.files.workbooks import write_exhibits
from task_packs.model.progress import Progress, quiet


def exhibits_workbook(path: Path, n: int, with_key: bool, progress: Progress = quiet) -> Path:
    with Workspace(path) as workspace:
        item = load_item(workspace, n)
    instance, exhibits = item.instance, list(item.instance.exhibits)
    if with_key:
        steps = (table for _, table in working_parts(instance.form, item.key) if table)
        exhibits += (replace(each, title=f"Key - {each.title}") for each in (*item.key.exhibits, *steps))
    name = re.sub(r"[^\w-]+", " ", f"{instance.task} {instance.name}").strip()[-80:]
    # Never an earlier copy's name: the reviewer may have worked in that one.
    target = unused(home() / "opened" / f"Item {name}.xlsx")
    write_exhibits(target, instance.shown_question, exhibits)
    return target
