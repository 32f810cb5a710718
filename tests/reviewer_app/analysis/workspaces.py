"""Workspaces of made-up attempts, small for tests and full size for benchmarks."""

import math
import random

import pytest

from data_store.benchmark.intake import take_in
from data_store.benchmark.subjects import reaches
from data_store.review.flags import Flag, FlagKind, Severity
from data_store.workspace import Workspace
from reviewer_app.analysis.facts import read_facts
from reviewer_app.analysis.results.asking import Basis, ServiceLevel
from reviewer_app.analysis.results.pages import PAGES, Asked
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.cli.app import run_command
from task_packs.model.attempts import Attempt, Ending, Step, Taker, Usage
from task_packs.model.entries import Entry, Marked, PackInfo, Source
from task_packs.model.forms import Choice, Figure, Option, Tolerance, When
from task_packs.model.identity import digest
from task_packs.model.instances import Instance
from task_packs.model.keys import Key, Planted, Slip
from task_packs.model.verdicts import CRITERIA, Finding, Outcome, Verdict
from task_packs.scoring.scorer import score
from widgets.charts.blocks import Sheet

ERRORS = {"tail": "Tail factor left out", "paid": "Paid used for reported", "trend": "Trend applied twice"}
_IF_WRONG = When("verdict", ("incorrect",))
CHECK_FORM = (
    Choice(
        id="verdict",
        label="Verdict",
        options=(Option("correct", "Correct"), Option("incorrect", "Incorrect")),
    ),
    Choice(
        id="error", label="Error", options=tuple(Option(*pair) for pair in ERRORS.items()), when=_IF_WRONG
    ),
    Figure(id="total", label="Total", tolerance=Tolerance(relative=0.01), when=_IF_WRONG),
)
SOUND = {"verdict": "correct"}


def faulty(error, total=1000.0):
    return {"verdict": "incorrect", "error": error, "total": total}


def made(name, taker, answer, *, epoch=1, **fields):
    taker = Taker(taker) if isinstance(taker, str) else taker
    return Attempt(id=digest(name, taker, epoch), taker=taker, answer=answer, epoch=epoch, **fields)


def check_entry(name, key, attempts, *, task="CHK-1", benchmark="test", **key_fields):
    instance = Instance(benchmark=benchmark, id=name, task=task, question=f"Check {name}.", form=CHECK_FORM)
    key = Key(answer={"total": 1000.0} | key, **key_fields)
    return Entry(instance, key, tuple(Marked(one, (score(CHECK_FORM, key, one),)) for one in attempts))


def flag(entry, scope=0, kind=FlagKind.WRONG_KEY):
    reach = reaches(entry.instance, entry.key)[scope]
    return Flag(
        item=entry.instance.item_id,
        key_revision=entry.key.revision,
        reach=reach,
        kind=kind,
        severity=Severity.BLOCKS,
    )


def filled(path, entries):
    workspace = Workspace(path, create=True)
    take_in(workspace, Source("made-up.zip", "Pack", entries, pack=PackInfo("test", "3", 7)))
    return workspace


def blocks(workspace, page, *, level=None, picks=None, **basis):
    selection = Selection(read_facts(workspace), Basis(**basis))
    [found] = [each for each in PAGES if each.title == page]
    assert found.applies(selection)
    return list(found.blocks(selection, Asked(level or ServiceLevel(), picks or {})))


def cells(found, title):
    """A sheet's stats, by the row's labels and then the column."""
    sheet = next(block for block in found if isinstance(block, Sheet) and block.title.startswith(title))
    return {" / ".join(row.labels): dict(zip(sheet.columns, row.stats, strict=True)) for row in sheet.rows}


def busy_entries(items, models, tasks=23):
    """A check pack and an underwriting pack, attempted by models of rising skill and price."""
    rng = random.Random(1)
    takers = [Taker(f"made-up/model-{number + 1:02}") for number in range(models - 2)]
    takers += [
        Taker("made-up/two-ways", variant=way, harness={"Delivery": way, "Python tool": "On"})
        for way in ("JSON text", "Native tools")
    ]
    skills = [rng.uniform(-0.4, 2.8) for _ in takers]
    prices = [0.002 * math.exp(skill + rng.gauss(0, 0.7)) for skill in skills]
    for number in range(items):
        task, tier, name = number % tasks, number // tasks % 3 + 1, f"item-{number}"
        underwriting, hardness = task % 4 == 3, rng.gauss(0.5 * (tier - 2) + math.sin(task), 1)
        key = SOUND if rng.random() < 0.4 else faulty(rng.choice([*ERRORS]))
        attempts = []
        for taker, skill, price in zip(takers, skills, prices, strict=True):
            right = rng.random() < 1 / (1 + math.exp(hardness - skill))
            wrong = rng.choice(
                [SOUND, faulty("tail", 1200.0), faulty(rng.choice([*ERRORS]), rng.gauss(1000, 90))]
            )
            calls = rng.randrange(1, 9 if right else 14) * underwriting
            steps = [Step("assistant", "Done.")] * (1 + calls // 3)
            steps += [Step("call", "look"), Step("result", "found", error=rng.random() < 0.3)] * calls
            spent = rng.lognormvariate(0, 0.5)
            usage = Usage(spent * 400 * price**0.6, int(4000 * spent), int(900 * spent), cost=price * spent)
            ending = Ending.FINISHED if rng.random() < 0.97 else Ending.NOT_COMPLETED
            attempts.append(
                made(name, taker, key if right else wrong, steps=tuple(steps), usage=usage, ending=ending)
            )
        entry = check_entry(
            name,
            key,
            attempts,
            task=f"{'UWR' if underwriting else 'CHK'}-{task + 1:02}",
            benchmark="fairmark-underwriting" if underwriting else "made-up checks",
            tier=tier,
            variant=rng.choice(["trap", "decoy"]) if tier == 3 else "",
            planted=Planted(key["error"], ERRORS[key["error"]]) if "error" in key else None,
            slips=(Slip("tail", "no tail", {"total": 1200.0}),),
            metadata={"Line of business": rng.choice(["Commercial auto", "General liability", "Property"])},
        )
        yield (
            Entry(entry.instance, entry.key, tuple(_judged(m, rng) for m in entry.attempts))
            if underwriting
            else entry
        )


def _judged(marked, rng):
    findings = (Finding("invented_product", "Offers flood.", 0),) * (rng.random() < 0.1)
    findings += (Finding("repeat_question", "Asked twice.", 0),) * (rng.random() < 0.2)
    further = [
        Verdict(scorer=name, outcome=Outcome.PARTIAL, score=rng.uniform(0.4, 0.99), findings=findings)
        for name in CRITERIA
    ]
    return Marked(marked.attempt, (*marked.verdicts, *further))


def run(capsys, *words):
    """What a command prints."""
    with pytest.raises(SystemExit) as stopped:
        run_command([*map(str, words)])
    printed = capsys.readouterr()
    assert stopped.value.code == 0, printed.err
    return printed.out
