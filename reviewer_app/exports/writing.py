"""Exports flags in the format that a file's suffix names. The window and the command line both call this."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from data_store.benchmark.items import Item, item_number, load_item
from data_store.failures import StoreUnavailable
from data_store.review.decisions import last_touches
from data_store.state import keep, recall
from data_store.workspace import Workspace
from reviewer_app.exports.formats import FORMATS, PACK
from reviewer_app.exports.gathering import EXPORTED, Options, chosen_flags, flag_reports
from reviewer_app.exports.reports import FlagReport
from reviewer_app.exports.tables import as_csv, write_xlsx
from task_packs.files.whole import written_whole
from task_packs.model.entries import Entry, PackInfo
from task_packs.model.errors import UserError
from task_packs.model.keys import Key
from task_packs.model.progress import Progress, quiet
from task_packs.model.wording import counted
from task_packs.packs.writing import write_pack


def export_flags(
    source: Path, path: Path, options: Options, pack: Path | None = None, progress: Progress = quiet
) -> str:
    """With `pack`, the flagged items go there too. Returns what was written, in words."""
    suffix = path.suffix.lower()
    if suffix not in (*FORMATS, PACK):
        raise UserError(
            f"{path.name} must end in one of {', '.join((*FORMATS, PACK))}, which names the format."
        )
    if any(target and target.exists() and target.samefile(source) for target in (path, pack)):
        raise UserError("That is the workspace itself. Choose another name for the export.")
    said = []
    with Workspace(source) as workspace:
        touches = last_touches(workspace)
        if target := path if suffix == PACK else pack:
            said.append(f"{counted(_write_items(workspace, target, options), 'flagged item')} to {target}")
        if suffix != PACK:
            reports = flag_reports(workspace, options, progress)
            progress("Writing the export", 0, 0)
            _write(path, reports)
            said.insert(0, f"{counted(len(reports), 'flag')} to {path}")
            sent = recall(workspace, EXPORTED, dict[str, int]) or {}
            # A read-only workspace can still be exported. Its flags just count as new the next time too.
            with suppress(StoreUnavailable):
                keep(workspace, EXPORTED, sent | {report.id: touches.get(report.id, 0) for report in reports})
    return f"Exported {' and '.join(said)}"


def _write(path: Path, reports: Sequence[FlagReport]) -> None:
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        write_xlsx(path, reports)
        return
    if suffix == ".jsonl":
        content = msgspec.json.Encoder().encode_lines(reports)
    elif suffix == ".csv":
        content = as_csv(reports)
    else:
        from reviewer_app.exports.pages import as_html, as_markdown

        content = (as_html if suffix == ".html" else as_markdown)(reports)
    with written_whole(path) as staged:
        staged.write_bytes(content)


def _write_items(workspace: Workspace, path: Path, options: Options) -> int:
    flagged = dict.fromkeys(raised.flag.item for raised in chosen_flags(workspace, options))
    items: list[Item] = [load_item(workspace, n) for id_ in flagged if (n := item_number(workspace, id_))]
    if not items:
        raise UserError("No item has been flagged, so there is no pack to write.")
    packs = {item.pack for item in items}
    info = (packs.pop() if len(packs) == 1 else None) or PackInfo("flagged-items")
    entries = (Entry(item.instance, item.key if options.keys else Key(answer={})) for item in items)
    return write_pack(path, info if options.keys else replace(info, seed=None), entries)
