"""The key of a check item."""

from typing import Any

import numpy as np

from task_packs.model.forms import Answer, Grid, label_with_unit
from task_packs.model.keys import Key, Margin, Planted, Slip, Working
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.fairness import Study
from task_packs.tasks.actuarial.frame.figures import as_answer, presented_ids
from task_packs.tasks.actuarial.frame.parts import Case, Error, Run, Scenario
from task_packs.tasks.actuarial.frame.solvers import judge
from task_packs.tasks.kit.tables import Filled, number, percent, table, text


def build_key(
    study: Study[Any], scenario: Scenario, error: Error | None, case: Case, margins: list[Margin]
) -> Key:
    task, run = study.task, Run(shown=True)
    task.method(study.data, run)
    verdict = {"verdict": "incorrect", "error": error.id} if error else {"verdict": "correct"}
    direct: Answer = {}
    if scenario.variant:
        presented = study.figures(error.id) if error else study.key
        direct = judge(study, Run.of(task.direct), study.figures(task.direct), presented)
    slips = {listed.id: listed.gives for listed in task.errors}
    if scenario.variant == "decoy" and task.overcorrection_gives:
        slips[task.overcorrection] = task.overcorrection_gives
    return Key(
        # The figures stay for the reviewer even where the form does not ask for them.
        answer=verdict | as_answer(study.fields, study.key),
        tier=scenario.tier,
        variant=scenario.variant,
        planted=_planted(study, scenario, error),
        working=(*run.working, _errors_side_by_side(study, error)),
        slips=tuple(_slip(study, switch, gives, error) for switch, gives in slips.items()),
        rules=task.guideline.rules,
        margins=tuple(margins),
        symptom=round(task.symptom(study.data), 6) if scenario.variant else None,
        direct=direct,
        minutes=task.minutes[scenario.tier],
        metadata={"Line of business": case.line, "Presented error": error.label if error else "None"},
    )


def _planted(study: Study[Any], scenario: Scenario, error: Error | None) -> Planted:
    said = "The presented figures follow the guideline."
    if error:
        gap = study.distance(error.id)
        said = f"The presented figures are {error.gives}, {gap:,.1f} tolerances from the key."
    presented = tuple(map(Evidence, presented_ids(study.fields)))
    if found := study.task.condition(study.data):
        return Planted(scenario.id, scenario.label, f"{found.text} {said}", (*found.evidence, *presented))
    return (
        Planted(error.id, error.label, said, presented)
        if error
        else Planted("none", "No error", said, presented)
    )


def _slip(study: Study[Any], switch: str, gives: str, presented: Error | None) -> Slip:
    # Where the presented figures are right only the verdict is marked, so a slip must name it to match.
    rejects = {"verdict": "incorrect"} if presented is None and study.applies(switch) else {}
    return Slip(switch, gives, rejects | as_answer(study.fields, study.figures(switch)))


def _errors_side_by_side(study: Study[Any], presented: Error | None) -> Working:
    errors = study.task.errors
    results = [study.key, *(study.figures(error.id) for error in errors)]
    columns: list[Filled] = []
    for field in study.fields:
        values, title = np.array([np.ravel(figures[field.id]) for figures in results]), label_with_unit(field)
        # One cell stands for a grid: that which the presented error, or else any error, moves most.
        moves = np.nan_to_num(np.abs(values - values[0]))
        own = moves[errors.index(presented) + 1 if presented else 0]
        at = int((own if own.any() else moves.max(axis=0)).argmax())
        if isinstance(field, Grid):
            title += f" ({field.cell_label(*divmod(at, len(field.columns)))})"
        build, scale = (percent, 100) if field.unit == "%" else (number, 1)
        columns.append(build(field.id, title, values[:, at] / scale, field.decimals or 0))
    remarks = [
        "Presented" if error == presented else "" if study.applies(error.id) else "Makes no difference here"
        for error in errors
    ]
    shown = table(
        "errors",
        "What each listed error gives",
        text("error", "Method", ["As the guideline says", *(error.label for error in errors)]),
        *columns,
        number(
            "distance", "Tolerances from the key", [0, *(study.distance(error.id) for error in errors)], 1
        ),
        text("remark", "Remark", ["" if presented else "Presented", *remarks]),
    )
    return Working(
        "The method again with each listed error in turn. Distance is that of the worst figure.", shown
    )
