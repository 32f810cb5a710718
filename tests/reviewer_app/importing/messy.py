"""Generated RSV-03 items, written out as a carrier's maintainer might keep them."""

from task_packs.model.exhibits import Prose, Triangle
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from tests.task_packs.importers.helpers import write_book

HEADINGS = (
    *("ITEM NO", "Task ", "What we ask", "VERDICT", "Error", "Figures ($000)", "Choices", "TOLERANCE"),
    *("Tier", "Exhibits", "Planted condition", "Evidence", "Time allowed", "Checked by"),
)


def write_messy(path, count=1):
    """Returns the entries that it was made from. Only “What we ask” needs mapping."""
    entries = [generate_entry(Draw(1, "RSV-03", 3, number)) for number in range(count)]
    items = [["Reserving benchmark"], ["Draft: not for circulation"], [], HEADINGS]
    answers, sheets = [["item no", "LLM", "Verdict", "Error", "Figures"]], {}
    for number, entry in enumerate(entries, 1):
        instance, key = entry.instance, entry.key
        names = [f"{exhibit.title} {number}" for exhibit in instance.exhibits]
        sheets |= dict(zip(names, map(_rows, instance.exhibits), strict=True))
        _, errors, grid = instance.form
        figures = "\r\n".join(
            f"{year}: {value:,.0f}"
            for year, [value] in zip(grid.rows, key.answer.get("ultimates") or (), strict=False)
        )
        stated = [key.answer["verdict"].upper(), key.answer.get("error", "n/a"), figures]
        choices = "\n".join(f"{option.id}: {option.definition}" for option in errors.options)
        items += [
            [
                *((number, "000"), "RSV-03", instance.question, *stated, choices, (0.005, "0.0%"), "Tier 3"),
                *(", ".join(names), f"{key.planted.label}: {key.planted.text}"),
                *(f"Reported losses {number}, {grid.rows[-1]}, 12", "35 min", "Reserving"),
            ],
            [],
        ]
        answers += [
            [f"{number:03}", "scripted-right", *stated],
            [f"{number:03}", "scripted-wrong", "correct"],
        ]
    write_book(
        path, {"Cover": [["Version", 3], ["Owner", "Reserving"]], "List": items, "Runs": answers} | sheets
    )
    return entries


def _rows(exhibit):
    if isinstance(exhibit, Prose):
        return [[paragraph] for paragraph in exhibit.text.split("\n\n")]
    if not isinstance(exhibit, Triangle):
        return [[exhibit.note], [], [column.title for column in exhibit.columns], *exhibit.rows]
    rows = zip(exhibit.origins, exhibit.values, strict=True)
    if exhibit.measure == "paid":
        cells = ((int(year), *pair) for year, row in rows for pair in zip(exhibit.ages, row, strict=False))
        return [["accident year", "AGE", "Paid"], *cells]
    typed = "${:,}".format if exhibit.measure == "reported" else int
    return [
        [exhibit.note],
        [],
        [None, "AY", *exhibit.ages],
        *([None, year, *map(typed, row)] for year, row in rows),
    ]
