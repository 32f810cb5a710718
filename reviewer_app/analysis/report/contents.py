"""What a report holds, whatever its format."""

from dataclasses import dataclass
from datetime import UTC, datetime

from data_store.workspace import Workspace
from reviewer_app import VERSION
from reviewer_app.analysis.facts import read_facts
from reviewer_app.analysis.results.asking import SERVICE, Basis, ServiceLevel
from reviewer_app.analysis.results.pages import PAGES, SLICES, Asked
from reviewer_app.analysis.results.selection import Selection
from task_packs.model.errors import UserError
from task_packs.model.progress import Progress
from widgets.charts.blocks import Block, Picker

_OUR_PACKS = (
    "Fairmark's packs follow other benchmarks' published outlines, and these are not their scores. "
    "No credentialed expert has yet reviewed the packs as they are distributed."
)


@dataclass(frozen=True)
class Report:
    title: str
    about: dict[str, str]
    pages: dict[str, list[Block]]
    selection: Selection


def select(workspace: Workspace, basis: Basis) -> Selection:
    selection = Selection(read_facts(workspace), basis)
    if selection.facts.items and not selection.on(flagged=True, overrides=True).items.any():
        tasks = sorted({item.task for item in selection.facts.items if item.task})
        packs = sorted({item.benchmark for item in selection.facts.items if item.benchmark})
        known = "".join(
            f" {what}: {', '.join(names[:40])}."
            for what, names in (("Packs", packs), ("Tasks", tasks))
            if names
        )
        raise UserError(f"No item is in that pack, task and tier.{known}")
    return selection


def compile_report(selection: Selection, level: ServiceLevel, progress: Progress) -> Report:
    facts, pages = selection.facts, dict[str, list[Block]]()
    # The slices run to many pages, so they come last.
    for done, page in enumerate(sorted(PAGES, key=lambda page: page.title == SLICES)):
        progress(f"Working out {page.title.lower()}", done, len(PAGES))
        if page.applies(selection) and (page.title != SERVICE or level != ServiceLevel()):
            blocks = page.blocks(selection, Asked(level, whole=True))
            if shown := [block for block in blocks if not isinstance(block, Picker)]:
                pages[page.title] = [*shown]
    about = {
        "Covers": selection.size,
        "Basis": selection.basis.words,
        "Written": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC, by Fairmark {VERSION}",
    }
    if any(item.benchmark.startswith("fairmark-") for item in facts.items):
        about["Note"] = _OUR_PACKS
    return Report(f"Results: {facts.path.stem}", about, pages, selection)
