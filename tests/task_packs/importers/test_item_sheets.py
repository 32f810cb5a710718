"""Items from workbooks and CSV files, clean and as people save them."""

import csv
import io
from datetime import time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from task_packs.importers.opening import NotRecognised
from task_packs.importers.spreadsheets.figures import Figures
from task_packs.importers.spreadsheets.headings import Role
from task_packs.importers.spreadsheets.template import write_template
from task_packs.model.errors import Unreadable
from task_packs.model.forms import Choice, ChoiceSet, Figure, Grid, Text, Tolerance, When
from task_packs.model.places import Evidence
from task_packs.model.verdicts import Outcome
from task_packs.packs.soundness import fault_in
from task_packs.scoring.scorer import score_answer
from tests.task_packs.importers.helpers import marked, read, read_csv, write_book

CLEAN = (
    "id,task,question,reference answer,tolerance,unit,choices,tier,time allowance\n"
    "007,Reserve,What is the ultimate?,1200.5,0.5%,$,,1,15\n"
    "008,Reserve,What is the movement?,-300,10,$,,2,7.5\n"
    "009,Class,Which class code?,0042,,,,1,\n"
    "010,Appetite,In or out?,out,,,in|out|refer,3,2\n"
)
MESSY = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".5", ",5"),
    "grouped decimal commas": CLEAN.replace(",", ";").replace(".5", ",5").replace("1200", "1.200"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark and Windows line ends": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "title above": "Reserving questions, second draft\nExported by,Actuarial\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n008", "\n\n,,,,,,,,\n008"),
    "empty first column": "".join(f",{row}\n" for row in CLEAN.splitlines()),
    "headings in another case": CLEAN.replace("reference answer", " Reference_Answer").replace("id,", "ID,"),
    "accountants' figures": CLEAN.replace("1200.5", '"$1,200.50"').replace("-300", "(300)"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "total row": CLEAN + "Total,,,900.5\n",
    "guarded cells": CLEAN.replace("007", '"=""007"""').replace("-300", "'-300"),
    "worded terms": CLEAN.replace("0.5%", "±0.5 %")
    .replace(",1,15", ",Tier 1,15 min")
    .replace(",out,", ",OUT,"),
}


def only(folder, headings, *cells, **layout):
    text = io.StringIO()
    csv.writer(text).writerows([["question", *headings.split(",")], ["How much?", *cells]])
    [entry], _ = read_csv(folder, text.getvalue(), **layout)
    return entry


def test_a_clean_file(tmp_path):
    entries, source = read_csv(tmp_path, CLEAN)
    assert [(e.instance.id, e.key.answer["answer"], e.key.tier, e.key.minutes) for e in entries] == [
        ("007", 1200.5, 1, 15),
        ("008", -300, 2, 7.5),
        ("009", "0042", 1, None),
        ("010", "out", 3, 2),
    ]
    assert [type(e.instance.form[0]) for e in entries] == [Figure, Figure, Text, Choice]
    assert [e.instance.form[0].tolerance for e in entries[:2]] == [Tolerance(0.005), Tolerance(0, 10)]
    assert (source.pack.name, source.notes) == ("items", [])


@pytest.mark.parametrize("how", MESSY)
def test_a_messy_file_gives_the_same_items(tmp_path, how):
    assert read_csv(tmp_path, MESSY[how])[0] == read_csv(tmp_path, CLEAN)[0]


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    rows = [row.split(",") for row in CLEAN.splitlines()]
    rows[1] = [
        (7, "000"),
        *rows[1][1:3],
        (1200.5, "$#,##0"),
        (0.005, "0.0%"),
        "$",
        "",
        1,
        (time(0, 15), "h:mm"),
    ]
    rows[3][3] = (42, "0000")
    book = write_book(tmp_path / "items v2.xlsx", {"Cover": [["Draft"]], "Questions": [["Title"], [], *rows]})
    entries, source = read(book)
    assert entries == read_csv(tmp_path, CLEAN)[0]
    assert source.notes == ["Sheets that no item names in its Exhibits column were left out: “Cover”."]


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        ("question;answer\nHow much?;1.200\n", "row 2", "could be 1200 or 1.200"),
        ('question,answer\nA?,"1,5"\nB?,2.5\nC?,"1,200"\n', "row 4", "could be 1200 or 1.200"),
        ("question,answer\nHow much?,1,200\n", "row 2", "3 cells under 2 headings"),
        ('question,answer\nA?,1\n"B?,2\nC?,3\n', "row 3", "quotation mark"),
        ("question,answer,choices\nIn?,maybe,in|out\n", "row 2", "not among the choices"),
        ("question,answer,tolerance\nA?,5,loose\n", "row 2", "tolerance “loose”"),
        ("question,answer,tolerance\nA?,about 5,1%\n", "row 2", "is not a figure"),
        ("question,answer\nA?,#REF!\n", "row 2", "spreadsheet error"),
        ("id,question,answer\n1,,5\n", "row 2", "no question"),
        ("id,question,answer\n1,A?,5\n1,A?,6\n", "row 3", "row 2 with another answer"),
        ("question,answer,time\nA?,5,15:00\n", "row 2", "hours or minutes"),
        ("question,answer,exhibits\nA?,5,Paid\n", "row 2", "exhibit “Paid”"),
        ("question,answer\n", "", "no rows"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_place(tmp_path, content, place, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read_csv(tmp_path, content)
    assert (refusal.value.file, refusal.value.place) == ("items.csv", place)


@pytest.mark.parametrize(("mark", "value"), [(",", 1200), (".", 1.2)])
def test_the_user_can_settle_the_decimal_mark(tmp_path, mark, value):
    [entry], _ = read_csv(tmp_path, "question;answer\nHow much?;1.200\n", decimal_mark=mark)
    assert entry.key.answer == {"answer": value}


def test_a_file_in_a_code_page_is_refused_with_the_fix(tmp_path):
    (tmp_path / "items.csv").write_bytes("question,answer\nCafé?,1\n".encode("cp1252"))
    with pytest.raises(Unreadable, match=r"line 2.*CSV UTF-8"):
        read(tmp_path / "items.csv")


def test_a_formula_with_no_result_is_not_a_blank_key(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Question", "Answer"])
    book.active.append(["How much?", "=1+1"])
    book.save(tmp_path / "items.xlsx")
    with pytest.raises(Unreadable, match=r"cell B2.*never been calculated"):
        read(tmp_path / "items.xlsx")


@given(st.integers(-(10**11), 10**11), st.sampled_from(".,"), st.booleans(), st.booleans())
def test_any_amount_reads_back_in_either_convention(cents, mark, grouped, bracketed):
    typed = f"{abs(cents) / 100:{',' * grouped}.2f}"
    typed = typed.translate(str.maketrans(".,", ",.")) if mark == "," else typed
    typed = typed if cents >= 0 else f"({typed})" if bracketed else f"-{typed}"
    assert Figures("").read(typed) == cents / 100


@pytest.mark.parametrize(
    ("headings", "cells", "unit", "value", "tolerance"),
    [
        ("answer", ["6.2%"], "%", 6.2, Tolerance()),
        ("answer,tolerance", ["6.2%", "0.1 points"], "%", 6.2, Tolerance(0, 0.1)),
        ("answer,Tolerance (%)", ["$1,200", "2"], "$", 1200, Tolerance(0.02)),
        ("answer,relative tolerance", ["1.05", "0.02"], "", 1.05, Tolerance(0.02)),
        ("answer,unit,tolerance", ["$7.39m", "$000s", "0.5% or $500"], "$000", 7390, Tolerance(0.005, 0.5)),
        ("Answer ($m)", ["7.39"], "$m", 7.39, Tolerance()),
        ("answer", ["€1.200,50"], "€", 1200.5, Tolerance()),
    ],
)
def test_units_and_tolerances(tmp_path, headings, cells, unit, value, tolerance):
    entry = only(tmp_path, headings, *cells)
    [field] = entry.instance.form
    assert (field.unit, entry.key.answer["answer"], field.tolerance) == (unit, value, tolerance)


def test_choices_lettered_in_columns_and_several_at_once(tmp_path):
    lettered = only(tmp_path, "answer,choices", "Decline", "A) Accept\nB) Decline")
    in_columns = only(tmp_path, "answer,Option A,Option B", "b", "Accept", "Decline")
    assert (lettered, lettered.key.answer) == (in_columns, {"answer": "B"})
    several = only(tmp_path, "answer,choices", "auto, cyber", "auto; cyber; property")
    assert (type(several.instance.form[0]), several.key.answer) == (ChoiceSet, {"answer": ["auto", "cyber"]})
    amounts = only(tmp_path, "answer,choices", "$1,000", "$500, $1,000, $10.00")
    assert amounts.key.answer == {"answer": "$1,000"}


def test_a_check_task_has_one_form_whatever_its_key(tmp_path):
    entries, _ = read_csv(
        tmp_path,
        "question,verdict,error,figures,choices,unit,tolerance\n"
        "A?,Correct,none,,,,\n"
        'B?,Incorrect,Trend reversed,"2024: 1,200; 2025: 1,350",trend_reversed; paid_basis,$000,0.5%\n',
    )
    verdict, error, figures = form = entries[0].instance.form
    assert form == entries[1].instance.form
    assert (type(verdict), type(error), type(figures), figures.rows) == (
        Choice,
        Choice,
        Grid,
        ("2024", "2025"),
    )
    assert error.when == figures.when == When("verdict", ("incorrect",))
    assert [entry.key.answer for entry in entries] == [
        {"verdict": "correct"},
        {"verdict": "incorrect", "error": "trend_reversed", "figures": [[1200], [1350]]},
    ]


def test_unusual_headings_can_be_mapped(tmp_path):
    content = "Frage,Soll,Sparte\nWie viel?,5,Auto\n"
    with pytest.raises(NotRecognised, match="“Frage”"):
        read_csv(tmp_path, content)
    [entry], _ = read_csv(tmp_path, content, columns={"frage": Role.QUESTION, "Soll": Role.REFERENCE})
    assert (entry.instance.question, entry.key.answer) == ("Wie viel?", {"answer": 5})
    assert entry.key.metadata == {"Sparte": "Auto"}


def test_a_row_for_each_model_makes_one_item(tmp_path):
    [entry], _ = read_csv(
        tmp_path,
        "id;question;expected;model;answer;score\n"
        "q1;How much?;1200,5;m1;1.200,50;\nq1;How much?;1200,5;m2;7;0,5\n",
    )
    unscored, scored = marked([entry])
    assert (unscored.attempt.answer, unscored.verdicts) == ({"answer": 1200.5}, ())
    assert (scored.attempt.taker.name, scored.verdicts[0].outcome) == ("m2", Outcome.PARTIAL)


def test_the_template_imports_and_its_keys_are_right(tmp_path):
    write_template(tmp_path / "mine.xlsx")
    entries, source = read(tmp_path / "mine.xlsx")
    assert source.notes == []
    assert [fault_in(entry.instance, entry.key) for entry in entries] == [""] * 3
    assert entries[1].key.planted.evidence == (Evidence("guideline", quote="a tail factor of 1.05"),)
    paid = entries[0].instance.exhibit("paid").values
    ultimate = (
        paid[2][0] * (paid[0][1] + paid[1][1]) / (paid[0][0] + paid[1][0]) * paid[0][2] / paid[0][1] * 1.05
    )
    assert score_answer(entries[0].instance.form, entries[0].key, {"answer": ultimate}).score == 1


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_a_verdict_is_a_choice_in_any_letter_case(tmp_path, case):
    [entry], _ = read_csv(tmp_path, case("Question,Answer: Verdict,Answer: Figure\n") + "Right?,incorrect,5")
    verdict, figure = entry.instance.form
    assert (verdict.label, len(verdict.options), figure.when.options) == ("Verdict", 2, ("incorrect",))
