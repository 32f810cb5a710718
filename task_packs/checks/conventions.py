"""How the checks recognise check tasks and find tasks in anyone's pack."""

from typing import Literal

from task_packs.model.forms import Answer, Choice, Figure, Grid
from task_packs.model.instances import Instance
from task_packs.model.keys import Key

Kind = Literal["check", "find", "other"]


def choices(instance: Instance) -> dict[str, Choice]:
    return {field.id: field for field in instance.form if isinstance(field, Choice) and field.scored}


def figure_fields(instance: Instance) -> list[Figure | Grid]:
    return [field for field in instance.form if isinstance(field, Figure | Grid) and field.scored]


def kind_of(instance: Instance) -> Kind:
    offered = {name: {option.id for option in field.options} for name, field in choices(instance).items()}
    if offered.get("verdict") == {"correct", "incorrect"}:
        return "check"
    return "find" if "none" in offered.get("condition", ()) else "other"


def presented_figures(instance: Instance, key: Key) -> Answer:
    """What a check item puts forward: the keyed error's figures, or the key's. Empty where not recorded."""
    figures = key.answer
    if key.answer.get("verdict") != "correct":
        figures = next((slip.answer for slip in key.slips if slip.id == key.answer.get("error")), {})
        figures = figures and key.answer | figures
    return {f.id: figures[f.id] for f in figure_fields(instance) if figures.get(f.id) is not None}


def flattened(value: object) -> list[float]:
    if isinstance(value, list | tuple):
        return [figure for part in value for figure in flattened(part)]
    return [value] if isinstance(value, int | float) else []
