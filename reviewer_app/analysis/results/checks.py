"""Check tasks: the verdict, the error and the figures apart, and which errors are taken for which."""

from collections.abc import Iterator, Mapping
from functools import cache

import msgspec
import numpy as np
from msgspec.structs import replace

from data_store.results.columns import deciding_verdicts
from data_store.results.subjects import load_form
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Ints, Mask, numbered
from reviewer_app.analysis.facts import Attempts
from reviewer_app.analysis.results.accuracy import INTERVALS
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.slices import task_labels
from reviewer_app.analysis.results.tally import Tally
from task_packs.model.forms import Choice
from task_packs.model.verdicts import Part
from task_packs.scoring.compare import option_id
from widgets.charts.blocks import Block, Picker, Row, Sheet


class _Claim(msgspec.Struct, frozen=True):
    verdict: object = None
    error: object = None


class _Parts(msgspec.Struct):
    parts: tuple[Part, ...] = ()


_claim, _parts = msgspec.json.Decoder(_Claim).decode, msgspec.json.Decoder(_Parts).decode


def check_items(selection: Selection) -> Mask:
    stated = (
        _claim(item.answer).verdict if '"verdict"' in item.answer else None for item in selection.facts.items
    )
    return np.array([verdict in ("correct", "incorrect") for verdict in stated], bool)


def checks(selection: Selection, picks: Mapping[str, str]) -> Iterator[Block]:
    facts, is_check = selection.facts, check_items(selection)
    with Workspace(facts.path) as workspace:
        answers, found = facts.column(workspace, "answer"), deciding_verdicts(workspace, facts.moment)
        task, names = numbered((item.benchmark, item.task) for item in facts.items)
        chosen = is_check[selection.attempts.item] & selection.attempts.scored
        attempts = selection.attempts.where(chosen)
        tasks, first = np.unique(task[attempts.item], return_index=True)
        forms = [load_form(workspace, facts.items[place]) for place in attempts.item[first].tolist()]
    bodies = dict(zip(facts.rows_of(found).tolist(), found["body"], strict=True))
    yield _parts_apart(selection, Tally.by_taker(selection, chosen), bodies)

    present = np.unique(attempts.taker).tolist()
    kinds = {"All models": "model", "All scripted solvers": "scripted"}
    groups = {name: [t for t in present if selection.takers[t].kind == kind] for name, kind in kinds.items()}
    groups = {name: own for name, own in groups.items() if own} | {selection.labels[t]: [t] for t in present}
    yield (whose := Picker.of("Mistakes of", [*groups], picks))
    counted = np.isin(attempts.taker, groups[whose.chosen])
    labels = task_labels(facts.items)
    for number, form in sorted(
        zip(tasks.tolist(), forms, strict=True), key=lambda pair: labels[names[pair[0]]]
    ):
        own = attempts.where((task[attempts.item] == number) & counted)
        fields = {field.id: field for field in form if isinstance(field, Choice)}
        if len(own) and {"verdict", "error"} <= fields.keys():
            title = f"Errors taken for others: {labels[names[number]]}"
            yield _confusion(selection, own, answers, fields["verdict"], fields["error"], title, whose.chosen)


def _parts_apart(selection: Selection, tally: Tally, bodies: dict[int, str]) -> Sheet:
    attempts = tally.attempts
    wrong_as_shown = np.array(
        ['"incorrect"' in i.answer and _claim(i.answer).verdict == "incorrect" for i in selection.facts.items]
    )[attempts.item]
    right = np.ones((3, len(attempts)), bool)
    marked = np.ones(len(attempts), bool)
    for at, (row, correct) in enumerate(zip(attempts.row.tolist(), attempts.correct.tolist(), strict=True)):
        if not correct:
            parts = _parts(bodies[row]).parts if row in bodies else ()
            marked[at] = bool(parts)
            for part in parts:
                if not part.correct:
                    right[{"verdict": 0, "error": 1}.get(part.field, 2), at] = False
    columns = {
        "All three right": tally.accuracy(),
        "Verdict": tally.share(right[0], marked),
        "Error": tally.share(right[1], marked & wrong_as_shown),
        "Figures": tally.share(right[2], marked & wrong_as_shown),
        "Passes sound work": tally.share(right[0], marked & ~wrong_as_shown),
        "Catches faulty work": tally.share(right[0], marked & wrong_as_shown),
    }
    rows = [Row((label,), stats) for label, *stats in zip(selection.labels, *columns.values(), strict=True)]
    return Sheet(
        title="Verdict, error and figures",
        note=f"The error and the figures are asked for only where the work presented is faulty. {INTERVALS}",
        labels=("Taker",),
        columns=[*columns],
        rows=[row for row in rows if row.stats[0].known],
        heat=True,
    )


def _confusion(
    selection: Selection,
    attempts: Attempts,
    answers: list[str],
    verdict: Choice,
    error: Choice,
    title: str,
    whose: str,
) -> Sheet:
    names = ["No error", *(option.label for option in error.options), "None named"]
    places = {option.id: place for place, option in enumerate(error.options, 1)}

    @cache
    def place(stated: str, named: str) -> int:
        return (
            0
            if option_id(verdict, stated) == "correct"
            else places.get(option_id(error, named), len(names) - 1)
        )

    def claimed(texts: Iterator[str]) -> Ints:
        return np.array([place(str(claim.verdict), str(claim.error)) for claim in map(_claim, texts)])

    items, item = np.unique(attempts.item, return_inverse=True)
    truth = claimed(selection.facts.items[at].answer for at in items.tolist())[item]
    given, width = claimed(answers[row] for row in attempts.row.tolist()), len(names)
    counts = Tally(selection, attempts, truth * width + given, width**2).count()
    shown = range(width if (given == width - 1).any() else width - 1)
    rows = [
        Row(
            (names[true],),
            [replace(counts[true * width + said], tone="good" if said == true else "") for said in shown],
        )
        for true in np.unique(truth).tolist()
    ]
    return Sheet(
        title=title,
        note=f"{whose}. Each row is the error in the work, and each column the one that was named.",
        labels=("In the work",),
        columns=[names[said] for said in shown],
        rows=rows,
        heat=True,
    )
