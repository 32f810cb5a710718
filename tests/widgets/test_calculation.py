import io
import itertools
import random
from zipfile import ZipFile

import ironcalc
import openpyxl
import pytest

from task_packs.model.errors import UserError
from widgets.spreadsheet import documents, formulas
from widgets.spreadsheet.areas import Area
from widgets.spreadsheet.calculation import Calculation
from widgets.spreadsheet.editor import Edit, Editor
from widgets.spreadsheet.workbook import Workbook

ROWS, COLUMNS = 7, 5
TYPED = ("1", "2", "3", "-0.1", "", "", "x", "'7", "TRUE", "#N/A")
FORMULAS = (
    *("={c}+{c}", "={c}/{c}", "={c}", '={c}&""', "=IF({c}>1,{c},{c})", "=IFERROR({c},9)", "=ISNUMBER({c})"),
    *("=SUM({r})", "=COUNTA({r})", "=SUBTOTAL(9,{r})", "=VLOOKUP({c},{r},1,FALSE)", "=INDEX({r},1,1)"),
    *("=SUMIF({r},2,{r})", "=SUMIF({r},2,{c})", "=COUNTIF({r},{c})", "=SUM(OFFSET(A1,0,0,{n},2))"),
    *('=INDIRECT("A"&{n})', "=SUM(A1:INDEX(B1:B9,{n}))", "=ISFORMULA({c})", "='Q \"1'!A{n}*2"),
    *("={r}", "=SEQUENCE(1+COUNT({c}))", "=TRANSPOSE({r})"),
)


def typed(chance, row):
    """Formulas look only upwards, since the engine's answer to a circle depends on where it starts."""
    if row == 1 or chance.random() < 0.35:
        return chance.choice(TYPED)

    def place():
        return chance.randint(1, row - 1), chance.randint(1, COLUMNS)

    text = chance.choice(FORMULAS)
    while "{c}" in text or "{r}" in text:
        text = text.replace("{c}", Area.at(place()).name, 1)
        text = text.replace("{r}", Area.between(place(), place()).name, 1)
    return text.replace("{n}", str(chance.randint(1, row - 1)))


def some_edit(chance):
    row, column = place = chance.randint(1, ROWS), chance.randint(1, COLUMNS)
    over = Area.between(place, (chance.randint(row, ROWS), column))
    how, *arguments = chance.choices(
        [
            (Editor.enter, place, typed(chance, row), None),
            (Editor.enter, place, typed(chance, row), over),
            (Editor.clear, over),
            (Editor.extend, Area.at(place), over),
        ],
        [12, 2, 1, 1],
    )[0]
    return Edit(chance.choice([1, 1, 1, 2]), how, tuple(arguments), 1)


def two_sheets():
    model = ironcalc.create("trial")
    model.add_sheet('Q "1')
    return model.to_bytes()


def told(value):
    """True is not 1, but -0 is 0."""
    return isinstance(value, bool), value


def values_of(model):
    cells = ((cell, model.get_cell_value(*cell)) for cell in model.get_all_cells())
    return {cell: told(value) for cell, value in cells if value is not None}


@pytest.mark.parametrize("seed", range(20))
def test_after_any_changes_the_results_are_those_of_a_full_recalculation(seed):
    chance, history, results = random.Random(seed), [], {}
    calculation = Calculation(document := two_sheets())
    for _ in range(60):
        if history and chance.random() < 0.1:
            document, touched = history.pop()
        else:
            before, (document, touched, _) = document, some_edit(chance).made(document, ".", 1000)
            history.append((before, touched))
        results |= calculation.work_out(calculation.take_in(document, touched)).results
        full = ironcalc.load_from_bytes(document)
        ours = values_of(full) | {
            cell: told(result) for cell, result in results.items() if result is not None
        }
        full.evaluate()
        assert ours == values_of(full), full.get_sheet_markup(0)


def test_a_change_works_out_only_the_formulas_that_depend_on_it():
    rows = [[str(n), f"=A{n}*2", f"=SUMIF($A$1:$A$9,A{n},$B$1:$B$9)"] for n in range(1, 101)]
    document = Edit(1, Editor.put_rows, (rows, Area(1, 1, 100, 3)), 1).made(two_sheets(), ".", 1000).document
    calculation = Calculation(document)
    assert calculation.work_out(set()).worked_out == 200
    for place, expected in (((50, 4), 0), ((50, 1), 2), ((5, 1), 101)):
        document, touched, _ = Edit(1, Editor.enter, (place, "7", None), 1).made(document, ".", 1000)
        assert calculation.work_out(calculation.take_in(document, touched)).worked_out == expected


@pytest.fixture(scope="module")
def shared_book():
    yield (book := Workbook())
    book.close()


@pytest.fixture
def book(shared_book):
    """Starting a helper is the slow part."""
    shared_book.add_sheet()
    return shared_book


def column_of(book, rows, column=1):
    return [book.value((row, column)) for row in range(1, rows + 1)]


def test_a_circle_is_an_error_until_it_is_broken(book):
    book.paste_text("1\n=A1+1\n=A2+1\n=A3*2", (1, 1))
    book.enter((1, 1), "=A3")
    assert column_of(book, 4) == ["#CIRC!"] * 4
    book.undo()
    assert column_of(book, 4) == [1, 2, 3, 6]


def test_brackets_keep_their_meaning_beside_every_operator():
    operators = ("+", "-", "*", "/", "^", "&", "=", "<")
    shapes = (
        "=(3{}2){}5",
        "=5{1}(3{0}2)",
        "=(3{}2)%{}5",
        "=-(3{}2){}5",
        "=(-3{}2){}5",
        "=SUM(({{3,4}}{}2){}5)",
    )
    texts = [shape.format(*pair) for shape in shapes for pair in itertools.product(operators, repeat=2)]
    direct, wrong = ironcalc.create("as parsed"), []
    for row, text in enumerate(texts, 1):
        direct.set_user_input(0, row, 1, formulas.checked(text, 9, "en"))
    stored = ironcalc.load_from_bytes(direct.to_bytes())
    stored.evaluate()
    for row, text in enumerate(texts, 1):
        # Alone, since the engine takes formulas that it stores alike for one formula.
        (alone := ironcalc.create("alone")).set_user_input(0, 1, 1, text)
        alone.evaluate()
        if stored.get_cell_value(0, row, 1) != alone.get_cell_value(0, 1, 1):
            wrong.append(text)
    assert not wrong


def test_usual_brackets_stay_as_typed():
    for formula in ("=(A1>0)*(B1-1)", "=(A1+B1)/2&C1", '=IF((A1>0),"(a&b)+",(A1&B1))'):
        assert formulas.checked(formula, 9, "en") == formula


@pytest.mark.parametrize("mark", [".", ","])
def test_the_excel_file_holds_each_formula_as_typed_with_its_result(mark):
    book = Workbook(decimal_mark=mark)
    typed = ["2", "=A1/3", '="<a> & "&A1', "=A1>1", "=1/0", "=XLOOKUP(2,A1:A2,A1:A2)", "=SEQUENCE(A1)"]
    book.paste_text("\n".join(typed).replace(",", "," if mark == "." else ";"), (1, 1))
    book.add_sheet()
    book.rename_sheet("It's mine")
    book.enter((1, 1), "=SUM(Sheet1!A7:A9)")
    saved = io.BytesIO(book.xlsx())
    values, written = openpyxl.load_workbook(saved, data_only=True), openpyxl.load_workbook(saved)["Sheet1"]
    assert [cell for (cell,) in values["Sheet1"].values] == [2, 2 / 3, "<a> & 2", True, "#DIV/0!", 2, 1, 2]
    assert values["It's mine"]["A1"].value == 3
    assert [written[name].value for name in ("A2", "A6")] == ["=A1/3", "=_xlfn.XLOOKUP(2,A1:A2,A1:A2)"]
    assert (written["A7"].value.ref, written["A7"].value.text) == ("A7:A8", "=_xlfn.SEQUENCE(A1)")
    again = Workbook(saved.getvalue(), mark)
    again.enter((1, 1), "1")
    assert column_of(again, 8) == [1, 1 / 3, "<a> & 1", False, "#DIV/0!", "#N/A", 1, None]


def test_formulas_whose_cells_are_deleted_are_saved_as_they_read(book):
    book.paste_text("1\n2\n=A1+1\n=SUM(A1:A2)", (1, 1))
    book.reshape(Area(1, 1, 1, 1), rows=True, insert=False)
    contents = [book.content((row, 1)) for row in (2, 3)]
    assert book.value((2, 1)) == "#REF!"
    book.extend(Area(1, 1, 1, 1), Area(1, 1, 1, 2))
    saved = ironcalc.load_from_bytes(documents.from_xlsx(book.xlsx(), "en")[0])
    assert [saved.get_cell_content(book.sheet, row, 1) for row in (2, 3)] == contents


def test_a_chain_of_thousands_that_runs_upwards_is_worked_out():
    book = Workbook()
    book.whole = Area(1, 1, 6000, 78)
    book.enter((1, 1), "=A2+1", Area(1, 1, 6000, 1))
    assert book.value((1, 1)) == 6000


def test_an_array_past_the_limit_stops_the_calculation_and_says_why():
    book = Workbook()
    book.enter((1, 1), "=SEQUENCE(300,200)")
    assert "50,000 cells" in book.calculator.stopped
    with pytest.raises(UserError, match="not been worked out"):
        book.paste_values(book.copy(Area(1, 1, 1, 1)).values, (1, 2))


@pytest.mark.parametrize("seed", range(5))
def test_the_excel_file_is_the_one_that_the_engine_would_write_after_a_full_recalculation(seed):
    chance, document = random.Random(seed), two_sheets()
    for _ in range(60):
        document = some_edit(chance).made(document, ".", 1000).document
    document = (
        Edit(1, Editor.restyle, (Area(2, 2, 6, 4), "num_fmt", "0.0%"), 1).made(document, ".", 1000).document
    )
    done, full = Calculation(document).work_out(set()), ironcalc.load_from_bytes(document)
    full.evaluate()

    def read(xlsx, **how):
        cells = (
            cell for sheet in openpyxl.load_workbook(io.BytesIO(xlsx), **how) for row in sheet for cell in row
        )
        held = ((cell, vars(cell.value) if hasattr(cell.value, "ref") else cell.value) for cell in cells)
        return [(cell.coordinate, value, cell.number_format) for cell, value in held if value is not None]

    ours = documents.to_xlsx(document, done.results, done.spills)
    assert read(ours) == read(full.to_xlsx())
    assert read(ours, data_only=True) == read(full.to_xlsx(), data_only=True)
    assert ZipFile(io.BytesIO(ours)).namelist() == ZipFile(io.BytesIO(full.to_xlsx())).namelist()
