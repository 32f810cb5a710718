"""A tiny made-up carrier, for practice. It shares no class code or rule with any item that is marked."""

from task_packs.environments.carrier import KIND
from task_packs.model.exhibits import Cell, Column, Database, Prose, Table
from task_packs.model.forms import Answer, Choice, Option, Text
from task_packs.model.instances import Environment, Instance

_CLASSES = (
    ("990010", "Kite Makers", "Sewing and selling kites and windsocks.", "kite shop; kite maker; windsocks"),
    ("990020", "Plumbers", "Fitting and mending pipes.", "plumber; drain cleaning"),
    ("990030", "Food Trucks", "Cooking and selling meals from a vehicle.", "taco truck; food cart"),
)
_STATES = (("OH", "Ohio"), ("OR", "Oregon"))
_LINES = (("GL", "general liability"), ("PROP", "property"))
_STATUS = {("990010", "OR", "GL"): "qualified", ("990030", "OH", "PROP"): "no"}
_MANUAL = """## G1 About this manual

This carrier, its classes and its rules are made up for practice. The real items have their own.

## G2 Qualified appetite

Where the appetite table says “qualified”, the risk is in appetite only if the business has traded for five \
years or more. Otherwise it is out of appetite.
"""
_QUESTION = """This item is not marked. Use it to try the underwriting desk.

A kite shop in Oregon has applied for general liability. **Is it in appetite, and what is its class code?**

1. Under **Classes**, search for the business, then follow its **Appetite** link.
2. Under **Tables**, choose the state and the line.
3. Under **Manual**, search for what the table says.
4. Under **Junior**, ask for the fact that the rule needs, in your own words or from **Topics**.
"""
_FILE = {
    "years": "They have been in business for eight years.",
    "location": "They're in Astoria, Oregon.",
    "line": "They applied for general liability.",
    "operations": "They sew kites, and sell them from one shop.",
    "employees": "They have four people on the payroll.",
    "revenue": "Revenue last year was $410,000.",
    "losses": "They have had no claims.",
}


def _table(name: str, title: str, headings: dict[str, str], rows: list[tuple[Cell, ...]]) -> Table:
    columns = tuple(
        Column(id_, heading, "number" if id_ == "threshold" else "text") for id_, heading in headings.items()
    )
    return Table(name, title, columns, tuple(rows), "Made up for practice.")


def _recoding(newer: int, older: int) -> Table:
    headings = {f"naics_{newer}": str(newer), f"naics_{older}": str(older), "title": "Title"}
    rows: list[tuple[Cell, ...]] = [(code, code, title) for code, title, *_ in _CLASSES]
    return _table(f"naics_{newer}_to_{older}", f"{newer} to {older} codes", headings, rows)


_PLACES = [(code, state, line) for code, *_ in _CLASSES for state, _ in _STATES for line, _ in _LINES]
_TABLES = (
    _table(
        "naics",
        "Classes",
        {"code": "Code", "title": "Title", "description": "Description", "everyday_names": "Everyday names"},
        [*_CLASSES],
    ),
    _table(
        "appetite",
        "Appetite",
        {"naics_code": "Class", "state": "State", "line": "Line", "status": "Status"},
        [(*place, _STATUS.get(place, "yes")) for place in _PLACES],
    ),
    _recoding(2022, 2017),
    _recoding(2017, 2012),
    _table(
        "sba_size_standards",
        "Size standards",
        {"naics_2012": "2012", "basis": "Basis", "threshold": "Threshold", "title": "Title"},
        [(code, "employees", 40, title) for code, title, *_ in _CLASSES],
    ),
    _table("states", "States", {"code": "State", "name": "Name"}, [*_STATES]),
    _table("lines", "Lines", {"code": "Line", "name": "Name"}, [*_LINES]),
)
ITEM = Instance(
    benchmark="practice",
    id="desk",
    task="Practice",
    title="A kite shop",
    question=_QUESTION,
    exhibits=(Prose("manual", "Manual", _MANUAL), Database("carrier", "Carrier", _TABLES)),
    form=(
        Choice(
            id="decision",
            label="Decision",
            options=(Option("in", "In appetite"), Option("out", "Out of appetite")),
        ),
        Text(id="code", label="Class code", marked_by="match"),
    ),
    environment=Environment(KIND, {"file": _FILE}, ("manual", "carrier")),
)
WORKED: Answer = {"decision": "in", "code": "990010"}
