"""Recognises cumulative triangles, laid out wide or long. Anything doubtful stays a table."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from task_packs.files.sheets import Row, Sheet
from task_packs.importers.faults import Place
from task_packs.importers.spreadsheets.figures import Figures
from task_packs.importers.spreadsheets.headings import aside, folded, in_words, slug
from task_packs.importers.spreadsheets.tables import Placed, is_gap, note_of, table_of
from task_packs.model.exhibits import Measure, Table, Triangle

_AGE = re.compile(
    r"(?:(?:age|dev|development|lag|months?|year|at|dy|m|d)[ _]?){0,2}([0-9]{1,3})(?:\.0)?"
    r" ?(?:m|mos?|mths?|months?|y|yrs?|years?)?"
)
_ORIGIN = re.compile(r"(?:[a-z]y ?)?((?:19|20)[0-9]{2})(?:[-/ ]?[qh]?[0-9]{1,2}){0,2}")
_ORIGIN_HEADING = re.compile(
    r"(accident|acc|policy|underwriting|uw|report|loss|origin)(year|yr|quarter|period)|origin|[apu]y"
)
_AGE_HEADING = re.compile(
    r"(development|dev|evaluation|valuation|calendar)?(age|lag|maturity|months?|period|year|date)?(in)?(months|years)?"
)
_MEASURES: dict[Measure, str] = {
    "closed_count": r"closed|settled",
    "open_count": r"open\b.*(count|claims)",
    "reported_count": r"counts?\b|number of|reported claims",
    "case": r"case (reserves?|outstanding)|outstanding|\bcase$",
    "paid": r"paid",
    "reported": r"reported|incur",
}
_NOT_CUMULATIVE = re.compile(r"incremental|\bincr?\b", re.IGNORECASE)
_MOST_TRIANGLES = 24
_MOST_PERIODS = 600

Values = dict[str, dict[int, int | float]]
"""By origin, then by age."""


def wide_triangles(sheet: Sheet, title: str, figures: Figures) -> list[Placed]:
    """Origins down and ages across. A sheet may hold several, one under another."""
    starts = [at for at, row in enumerate(sheet.rows) if _ages(row)]
    if (
        not starts
        or len(starts) > _MOST_TRIANGLES
        or any(len(row.filled()) > 2 for row in sheet.rows[: starts[0]])
    ):
        return []
    found, above = list[Placed](), sheet.rows[: starts[0]]
    for start, end in pairwise([*starts, len(sheet.rows)]):
        header, body = sheet.rows[start], sheet.rows[start + 1 : end]
        below: list[Row] = []
        while body and len(body[-1].filled()) == 1:
            below.insert(0, body.pop())
        name = (
            title
            if len(starts) == 1
            else above[-1].filled()[0][:60]
            if above
            else f"{title} {len(found) + 1}"
        )
        note = note_of([*above, *below] if end == len(sheet.rows) else above)
        block = _wide(sheet, name, header, body, note, figures)
        found += block or [table_of(sheet, name, header, body, note, figures)]
        above = below
    return found if any(isinstance(placed.exhibit, Triangle) for placed in found) else []


def _ages(row: Row) -> dict[int, int]:
    """By column; empty unless the row is a triangle's headings."""
    filled = [at for at, cell in enumerate(row.cells[:_MOST_PERIODS]) if cell]
    if len(filled) < 2 or _ORIGIN.fullmatch(row.cells[filled[0]].casefold()):
        return {}
    ages = {}
    for at in filled:
        if found := _AGE.fullmatch(row.cells[at].casefold()):
            ages[at] = int(found[1])
        elif at != filled[0]:
            return {}
    steps = {later - earlier for earlier, later in pairwise(ages.values())}
    return ages if len(steps) == 1 and steps.pop() > 0 and min(ages) > 0 else {}


def _wide(
    sheet: Sheet, title: str, header: Row, body: list[Row], note: str, figures: Figures
) -> list[Placed]:
    ages = _ages(header)
    label = min(ages) - 1
    rows = [row for row in body if _ORIGIN.fullmatch(row.cell(label).casefold())]
    values: Values = {}
    for row in rows:
        with Place(sheet.file, sheet.place(row.number)):
            cells = {
                at: figures.read(cell)
                for at, cell in enumerate(row.cells)
                if at != label and not is_gap(cell)
            }
        if not cells.keys() <= ages.keys() or None in cells.values() or "%" in "".join(row.cells):
            return []
        values[str(row.cell(label))] = {
            ages[at]: figure for at, figure in cells.items() if figure is not None
        }
    triangle = _triangle(title, values, header.cell(label), note)
    if triangle is None or len(values) < len(rows):
        return []
    ids = {label: "origin"} | {at: str(age) for at, age in ages.items() if age in triangle.ages}
    found = [Placed(triangle, {row.number: (triangle.origins.index(row.cell(label)), ids) for row in rows})]
    if others := [row for row in body if row.number not in found[0].rows]:
        found.append(table_of(sheet, f"{title}, other rows", header, others, "", figures))
    return found


def long_triangles(placed: Placed) -> list[Placed]:
    """A row for each origin and age. Each column of figures is a triangle, split by any columns of text."""
    table = placed.exhibit
    if not isinstance(table, Table):
        return []
    names = [folded(aside(column.title)[0]) for column in table.columns]
    origin = next((at for at, name in enumerate(names) if _ORIGIN_HEADING.fullmatch(name)), None)
    timing = [at for at, name in enumerate(names) if at != origin and name and _AGE_HEADING.fullmatch(name)]
    rest = [at for at in range(len(names)) if at != origin and at not in timing]
    amounts = [at for at in rest if table.columns[at].kind == "number"]
    labels = [at for at in rest if at not in amounts]
    if origin is None or not timing or not amounts:
        return []
    series: dict[tuple[tuple[str, ...], int], Values] = defaultdict(lambda: defaultdict(dict))
    keys = []
    for row in table.rows:
        group, year = tuple(str(row[at] or "") for at in labels), str(row[origin])
        age = _age(year, row[timing[0]])
        if age is None or len(series) > _MOST_TRIANGLES:
            return []
        keys.append((group, year, age))
        for at in amounts:
            figure = row[at]
            if isinstance(figure, str) and not is_gap(figure):
                return []
            if isinstance(figure, int | float):
                series[group, at][year][age] = figure
    if len(set(keys)) < len(keys):
        return []
    found, sheet_columns = (
        [],
        {name: at for _, ids in list(placed.rows.values())[:1] for at, name in ids.items()},
    )
    for (group, at), values in series.items():
        heading = table.columns[at].title
        parts = [*group, heading] if len(amounts) > 1 else list(group)
        title = ", ".join(map(in_words, filter(None, parts))) or table.title
        note = "\n".join(filter(None, (table.note, aside(heading)[1] if len(amounts) == 1 else "")))
        segment = ", ".join(part for part in group if _measure(part) == "other")
        triangle = _triangle(title, values, table.columns[origin].title, note, f"{title} {heading}", segment)
        if triangle is None:
            return []
        column = sheet_columns[table.columns[at].id]
        rows = {
            number: (triangle.origins.index(year), {column: str(age)})
            for number, (own, year, age) in zip(placed.rows, keys, strict=True)
            if own == group and age in values.get(year, ())
        }
        found.append(Placed(triangle, rows))
    return found


def _age(origin: str, cell: object) -> int | None:
    """From an age, or from the year or date of the valuation."""
    start, given = _ORIGIN.fullmatch(origin.casefold()), str(cell).casefold()
    if start is None:
        return None
    if valued := re.fullmatch(r"([0-9]{4})(?:-([0-9]{2})-[0-9]{2})?", given):
        months = (int(valued[1]) - int(start[1])) * 12 + int(valued[2] or 12)
        return months if months > 0 and origin.endswith(start[1]) else None
    return int(found[1]) if (found := _AGE.fullmatch(given)) else None


def _triangle(
    title: str, values: Values, origin_title: str, note: str, about: str = "", segment: str = ""
) -> Triangle | None:
    origins, ages = sorted(values), sorted({age for row in values.values() for age in row})
    if not 2 <= len(origins) <= _MOST_PERIODS or len(ages) > _MOST_PERIODS or not all(values.values()):
        return None
    lengths = [ages.index(max(values[origin])) + 1 for origin in origins]
    if lengths != sorted(lengths, reverse=True) or lengths[0] == lengths[-1]:
        return None
    if _NOT_CUMULATIVE.search(f"{title} {about} {note}".replace("_", " ")):
        return None
    rows = tuple(
        tuple(map(values[origin].get, ages[:length])) for origin, length in zip(origins, lengths, strict=True)
    )
    figures = [figure for row in values.values() for figure in row.values()]
    measure = _measure(about or title)
    return Triangle(
        slug(title) or "triangle",
        title,
        tuple(origins),
        tuple(ages),
        rows,
        _measure(note) if measure == "other" else measure,
        segment if about else _segment(title),
        _origin_title(origin_title),
        _decimals(figures),
        note,
    )


def _measure(words: str) -> Measure:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", words).casefold()
    if re.search(r"average|ratio|factor|severity|\bper\b", words):
        return "other"
    return next((measure for measure, pattern in _MEASURES.items() if re.search(pattern, words)), "other")


def _segment(title: str) -> str:
    """What is left of "Auto paid losses" once the measure is taken out."""
    measured = (
        r"\b(paid|reported|incurred|closed|settled|open|case|reserves?|outstanding|counts?|claims?"
        r"|loss(es)?|cumulative|triangles?)\b"
    )
    return " ".join(re.sub(measured, " ", slug(aside(title)[0]).replace("_", " ")).split())


def _origin_title(heading: str) -> str:
    return (
        "Accident year" if folded(heading) in ("ay", "accidentyear") else in_words(str(heading)) or "Origin"
    )


def _decimals(figures: Sequence[float]) -> int:
    return next(
        (places for places in range(4) if all(round(figure, places) == figure for figure in figures)), 4
    )
