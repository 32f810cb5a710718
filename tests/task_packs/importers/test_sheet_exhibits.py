"""Exhibits on sheets and in files beside the items."""

import pytest

from task_packs.model.errors import Unreadable
from task_packs.model.exhibits import Prose, Table, Triangle
from task_packs.model.places import Evidence
from tests.task_packs.importers.helpers import read, read_csv, write_book

WIDE = [["Accident year", 12, 24, 36], [2023, 1000, 1500, 1800], [2024, 1100, 1650], [2025, 1300]]
LONG = [[row[0], 12 * at, figure] for row in WIDE[1:] for at, figure in enumerate(row[1:], 1)]
PAID = Triangle(
    "paid",
    "Paid",
    ("2023", "2024", "2025"),
    (12, 24, 36),
    ((1000, 1500, 1800), (1100, 1650), (1300,)),
    "paid",
)


def item_with(folder, rows, evidence=""):
    items = [["Question", "Exhibits", "Planted condition", "Evidence"], ["Q?", "paid", "Jump", evidence]]
    [entry], _ = read(write_book(folder / "book.xlsx", {"Items": items, "Paid": rows}))
    return entry


@pytest.mark.parametrize(
    "rows",
    [
        WIDE,
        [[], ["", "AY", "12 months", "24 months", "36 months"], *(["", *row] for row in WIDE[:0:-1])],
        [
            ["Accident year", "dev12", "dev24", "dev36"],
            [2023, "$1,000", "1,500", 1800],
            [],
            [2024, 1100, 1650, "-"],
            WIDE[3],
        ],
        [["Accident year", "Age", "Amount"], *reversed(LONG)],
        [
            ["accident_year", "Valuation year", "Paid"],
            *([y, y + age // 12 - 1, figure] for y, age, figure in LONG),
        ],
    ],
    ids=["wide", "newest first", "typed as text", "long", "long by valuation"],
)
def test_a_triangle_is_recognised(tmp_path, rows):
    assert item_with(tmp_path, rows).instance.exhibits == (PAID,)


def test_a_long_table_holds_a_triangle_for_each_measure_and_segment(tmp_path):
    rows = [[line, year, age, paid, 2 * paid] for line in ("Auto", "Property") for year, age, paid in LONG]
    exhibits = item_with(tmp_path, [["Line", "AY", "Age", "Paid", "Incurred"], *rows]).instance.exhibits
    assert [(each.segment, each.measure, each.values[2]) for each in exhibits] == [
        (line, *measure)
        for line in ("Auto", "Property")
        for measure in (("paid", (1300,)), ("reported", (2600,)))
    ]


def test_stacked_triangles_keep_their_titles_and_other_rows(tmp_path):
    rows = [["Paid losses ($000)"], *WIDE, ["Total", 3400, 3150, 1800], [], ["Closed counts"], *WIDE]
    paid, total, closed = item_with(tmp_path, rows).instance.exhibits
    assert (paid.measure, paid.note, closed.measure) == ("paid", "Paid losses ($000)", "closed_count")
    assert total.rows == (("Total", 3400, 3150, 1800),)


@pytest.mark.parametrize(
    "rows",
    [
        [["Incremental paid"], *WIDE],
        [["Year", 1, 2], [2023, 5, 6], [2024, 7, 8]],
        [["AY", "Age", "Paid"], *LONG, LONG[0]],
    ],
    ids=["incremental", "square", "a cell twice"],
)
def test_what_is_not_a_cumulative_triangle_stays_a_table(tmp_path, rows):
    assert [type(exhibit) for exhibit in item_with(tmp_path, rows).instance.exhibits] == [Table]


def test_a_table_keeps_codes_and_reads_figures(tmp_path):
    rows = [
        ["Class", "Year", "Premium", "Share"],
        ["0042", 2024, "$1,200", (0.25, "0%")],
        ["8810", 2025, "(300)", "n/a"],
    ]
    [table] = item_with(tmp_path, [["In dollars"], *rows]).instance.exhibits
    assert [column.kind for column in table.columns] == ["text", "plain", "number", "percent"]
    assert table.rows == (("0042", 2024, 1200, 0.25), ("8810", 2025, -300, "n/a"))
    assert table.note == "In dollars"


@pytest.mark.parametrize(
    ("rows", "where", "cells"),
    [
        ([["Title"], *WIDE], "Paid!C4", ((1, "24"),)),
        (WIDE, "'Paid'!$B$2:$C$2", ((0, "12"), (0, "24"))),
        (WIDE, "paid, AY 2024, 24 months", ((1, "24"),)),
        (WIDE, "Paid", ()),
        ([["AY", "Age", "Paid"], *LONG], "Paid!C6", ((1, "24"),)),
    ],
)
def test_evidence_finds_its_cells(tmp_path, rows, where, cells):
    assert item_with(tmp_path, rows, where).key.planted.evidence == (Evidence("paid", cells),)


def test_evidence_that_is_not_found_keeps_its_words(tmp_path):
    planted = item_with(tmp_path, WIDE, "Paid!Z99").key.planted
    assert (planted.evidence, planted.text) == ((), "Evidence: Paid!Z99")


def test_files_beside_the_items(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/paid.csv").write_text(
        "AY;12;24;36\n2023;1.000,0;1.500;1.800\n2024;1.100;1.650\n2025;1.300\n"
    )
    (tmp_path / "Memo.md").write_text("Reserves were **reviewed**.")
    [entry], _ = read_csv(tmp_path, "question,answer,exhibits\nQ?,1,data\\paid.csv; memo\n")
    assert entry.instance.exhibits == (PAID, Prose("memo", "Memo", "Reserves were **reviewed**."))


def test_an_item_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / "private.txt").write_text("not for models")
    (folder := tmp_path / "sent").mkdir()
    for name in ("../private.txt", tmp_path / "private.txt"):
        with pytest.raises(Unreadable, match="beside this one"):
            read_csv(folder, f"question,exhibits\nQ?,{name}\n")


def test_without_an_exhibits_column_workings_are_not_shown(tmp_path):
    sheets = {
        "Items": [["Id", "Question"], ["q1", "Develop the paid triangle to find the key figure."]],
        "Paid": WIDE,
        "q1 premium": [["Year", "Premium"], [2024, 5]],
        "q1 working": [["Step", "Value"], ["Ultimate", 5]],
        "Key": [["Figure", "Value"], ["Ultimate", 5]],
    }
    [entry], source = read(write_book(tmp_path / "book.xlsx", sheets))
    assert [exhibit.id for exhibit in entry.instance.exhibits] == ["paid", "q1_premium"]
    assert "“q1 working”, “Key”" in source.notes[-1]


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (("3/15/2024", "11/2/2024"), True),
        (("15.03.2024", "02.11.2024"), True),
        (("2024/03/15", "2024/11/02"), True),
        (("15-Mar-2024", "2-NOV-2024"), True),
        (("March 15, 2024", "November 2, 2024"), True),
        (("03/04/2024", "11/02/2024"), False),
        (("5403-03-15", "8810-11-02"), False),
    ],
)
def test_dates_in_any_spelling_that_has_one_reading(tmp_path, cells, dates):
    (tmp_path / "claims.csv").write_text(f'Claim,Closed\nA,"{cells[0]}"\nB,"{cells[1]}"\nC,n/a')
    [entry], _ = read_csv(tmp_path, "question,exhibits\nWhen?,claims")
    [table] = entry.instance.exhibits
    assert table.column("closed") == [*(("2024-03-15", "2024-11-02") if dates else cells), "n/a"]
    assert table.columns[1].kind == ("date" if dates else "text")
