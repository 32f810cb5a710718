"""Small items and attempts for tests."""

from data_store.benchmark.intake import take_in
from data_store.people import Person
from task_packs.model.attempts import Attempt, Step, Taker
from task_packs.model.entries import Entry, Marked, PackInfo, Source
from task_packs.model.exhibits import Prose, Triangle
from task_packs.model.forms import Figure, Tolerance
from task_packs.model.identity import digest
from task_packs.model.instances import Instance
from task_packs.model.keys import Key, Planted, Rule
from task_packs.model.places import Evidence

REVIEWER = Person("reviewer-1", "Test Reviewer", "FCAS")
COLLEAGUE = Person("reviewer-2", "Test Colleague", "CPCU")

PAID = Triangle(
    "paid", "Paid", ("2021", "2022", "2023"), (12, 24, 36), ((1000, 1500, 1650), (1100, 1760), (900,)), "paid"
)
GUIDELINE = Prose("guideline", "Guideline", "Use **volume-weighted** factors, with no tail.")
TOTAL = Figure(
    id="total", label="Total ultimate", unit="$000", decimals=0, tolerance=Tolerance(relative=0.01)
)


def entry(name, *, task="T-1", tier=1, key=5000.0, planted="", rule="", answers=(), question=None):
    """`answers` maps a model's name to its figure."""
    instance = Instance(
        benchmark="test",
        id=name,
        task=task,
        title="Chain ladder",
        question=question or f"Project book {name} to ultimate.",
        exhibits=(GUIDELINE, PAID),
        form=(TOTAL,),
    )
    evidence = (Evidence("paid", ((1, "24"),)),)
    return Entry(
        instance,
        Key(
            answer={"total": key},
            tier=tier,
            planted=Planted(planted, planted, f"Planted: {planted}.", evidence) if planted else None,
            rules=(Rule(rule, rule),) if rule else (),
        ),
        tuple(Marked(attempt(name, model, figure)) for model, figure in dict(answers).items()),
    )


def attempt(name, model, figure):
    steps = (
        Step("user", f"Project book {name}."),
        Step("call", "print(project())", tool="python", language="python"),
        Step("result", f"quokka {figure}", tool="python", call=1),
        Step("assistant", f"The total is {figure}."),
    )
    return Attempt(id=digest(name, model), taker=Taker(model), answer={"total": figure}, steps=steps)


def add_pack(workspace, *entries, name="test.zip"):
    return take_in(workspace, Source(name, "Test", entries, pack=PackInfo("test", "1", 7)))
