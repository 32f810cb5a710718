"""The workbook to start from. Its examples are made up, and it imports as it stands."""

from collections.abc import Sequence
from pathlib import Path

import xlsxwriter

from task_packs.files.whole import written_whole
from task_packs.importers.spreadsheets.book import GUIDE_SHEET
from task_packs.model.progress import Progress, quiet

# A heading, its width, and what goes under it.
_COLUMNS = (
    ("Id", 11, "Any text. Traces and model answers find their item by it."),
    ("Task", 18, "The kind of question. Items of one task share an answer form."),
    (
        "Question",
        58,
        "All that the taker is told, apart from the exhibits. The only column that is required.",
    ),
    (
        "Exhibits",
        18,
        "Sheets of this workbook, or CSV, workbook or text files beside it, with semicolons between.",
    ),
    (
        "Answer",
        13,
        "The reference answer: a figure, a choice, text, or figures listed as 2024: 1,200; 2025: 1,350.",
    ),
    ("Answer: Verdict", 16, "For an answer with several fields, head a column “Answer: name” for each."),
    (
        "Answer: Error",
        18,
        "After a verdict of correct, the other fields may be blank; the form still has them.",
    ),
    (
        "Answer: Ultimate",
        17,
        "Choices, Unit and Tolerance can each be given for one field, as in “Unit: Ultimate”.",
    ),
    ("Choices", 34, "A closed list, with semicolons between. “name: meaning” adds a definition."),
    ("Unit", 8, "$, $000, $m, % or any word. Write “code” where digits are a code, not an amount."),
    (
        "Tolerance",
        11,
        "0.5% is a share of the answer. 250, or 0.1 points, is in the answer's unit. Blank is exact.",
    ),
    ("Tier", 6, "1, 2 or 3."),
    ("Planted condition", 30, "A short name, then if you like a colon and a sentence."),
    ("Evidence", 22, "Cells as Paid!B5 or Paid, 2024, 24. Words as Memo: the exact words."),
    ("Time allowance", 15, "Minutes for a person."),
)
_ERRORS = "tail_omitted: no development past the triangle; simple_average: link ratios were not weighted"
_ITEMS = (
    ("example-1", "Chain ladder", "What is the paid chain-ladder ultimate for 2025? Follow the guideline.",
     "Guideline; Paid", 2457, "", "", "", "", "$000", "0.5%", 1, "", "", 5),
    ("example-2", "Check an ultimate", "An analyst puts the 2025 ultimate at $2,340 thousand. Is that right?",
     "Guideline; Paid", "", "incorrect", "tail_omitted", 2457, _ERRORS, "$000", "0.5%", 2,
     "Tail omitted: the guideline's tail factor was not applied.", "Guideline: a tail factor of 1.05", 8),
    ("example-3", "Check an ultimate", "An analyst puts the 2024 ultimate at $2,079 thousand. Is that right?",
     "Guideline; Paid", "", "correct", "", "", _ERRORS, "$000", "0.5%", 2, "", "", 8),
)  # fmt: skip
_GUIDELINE = (
    ("Develop paid losses by the chain ladder, with volume-weighted link ratios over all years.",),
    ("Past the last age in the triangle, apply a tail factor of 1.05.",),
)
_PAID = (
    ("Cumulative paid losses, $000",),
    ("Accident year", 12, 24, 36),
    (2023, 1000, 1500, 1800),
    (2024, 1100, 1650),
    (2025, 1300),
)
_ANSWERS = (("Id", "Model", "Answer", "Answer: Verdict", "Answer: Error", "Answer: Ultimate", "Score"),)
_GUIDE = (
    ("Column", "What it holds"),
    *((heading, meaning) for heading, _, meaning in _COLUMNS),
    ("Any other column", "Kept with the key as a detail, by which results can be sliced."),
    ("Exhibit sheets", "A table, a triangle in wide or long form, or prose with a paragraph in each row."),
    (
        "Answers sheet",
        "Optional: a row for each model's answer. Without a score, it is marked against the key.",
    ),
)


def write_template(path: Path, progress: Progress = quiet) -> None:
    progress("Writing the workbook", 0, 0)
    with written_whole(path) as staged, staged.open("wb") as file, xlsxwriter.Workbook(file) as book:
        heading = book.add_format({"bold": True, "bg_color": "#E8EDF3", "bottom": 1})
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        # Excel would turn an id such as 007 or 1-2 into a number or a date.
        as_text = book.add_format({"num_format": "@", "valign": "top"})

        def sheet(
            name: str, rows: Sequence[Sequence[object]], widths: Sequence[int], header: int | None = 0
        ) -> None:
            page = book.add_worksheet(name)
            for at, width in enumerate(widths):
                page.set_column(
                    at,
                    at,
                    width,
                    as_text
                    if (at, rows[0][0]) == (0, "Id")
                    else wrapped
                    if width > 12 and name != "Paid"
                    else None,
                )
            for at, row in enumerate(rows):
                page.write_row(at, 0, row, heading if at == header else None)
            if header is not None:
                page.freeze_panes(header + 1, 0)

        sheet("Items", ([column[0] for column in _COLUMNS], *_ITEMS), [column[1] for column in _COLUMNS])
        sheet("Guideline", _GUIDELINE, [100], header=None)
        sheet("Paid", _PAID, [14], header=1)
        sheet("Answers", _ANSWERS, [18] * len(_ANSWERS[0]))
        sheet(GUIDE_SHEET, _GUIDE, [20, 100])
