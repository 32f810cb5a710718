"""A row of a listing as one model's attempt."""

from task_packs.files.sheets import Row
from task_packs.importers import scores
from task_packs.importers.faults import Malformed
from task_packs.importers.loose import in_lines
from task_packs.importers.spreadsheets.figures import Figures
from task_packs.importers.spreadsheets.headings import Role
from task_packs.importers.spreadsheets.listings import Listing
from task_packs.importers.spreadsheets.terms import parts_of
from task_packs.importers.trials import Trial
from task_packs.model.attempts import Step


def trial_in(listing: Listing, row: Row, figures: Figures) -> Trial:
    item_id, question = str(listing.cell(row, Role.ID)), str(listing.cell(row, Role.QUESTION))
    if not item_id and not question:
        raise Malformed("it has no item id")
    given = {
        h.field: _pointed(cell, figures) for h in listing.of(Role.ANSWER) if (cell := row.cell(h.column))
    }
    answer = (
        given[""]
        if list(given) == [""]
        else in_lines({name or "Answer": cell.replace("\n", "\n  ") for name, cell in given.items()})
    )
    reasoning, score = str(listing.cell(row, Role.REASONING)), listing.cell(row, Role.SCORE)
    figure = figures.read(score)
    return Trial(
        benchmark=str(listing.cell(row, Role.BENCHMARK)),
        id=item_id,
        task=str(listing.cell(row, Role.TASK)),
        question=question,
        references=[str(listing.cell(row, Role.REFERENCE))],
        tier=listing.cell(row, Role.TIER),
        model=str(listing.cell(row, Role.MODEL)),
        steps=[Step("assistant", words) for words in (reasoning, answer) if words],
        answer=answer if listing.of(Role.ANSWER) else reasoning,
        verdicts=scores.verdicts(scores.SOURCE, str(score) if figure is None else figure) if score else (),
        metadata=listing.details(row),
    )


def _pointed(cell: str, figures: Figures) -> str:
    """The sheet's decimal mark is not known where the answer is marked."""
    parts = parts_of(cell)
    if len(parts) < 2:
        return str(figures.pointed(cell))
    split = (part.rpartition(": ") for part in parts)
    pointed = [label + colon + figures.pointed(value) for label, colon, value in split]
    return str(cell) if pointed == parts else "; ".join(pointed)
