"""The few kilobytes that the checks keep of each item, so that no pack is held in memory."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from task_packs.checks import features
from task_packs.checks.conventions import Kind, choices, figure_fields, kind_of, presented_figures
from task_packs.checks.features import Features
from task_packs.checks.key_search import key_leaks
from task_packs.checks.repeats import Fingerprint, fingerprint
from task_packs.model.entries import Entry
from task_packs.model.forms import Answer, AnswerForm, Choice, Text
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.scoring.scorer import compare_answers
from task_packs.tasks.registry import task_of


@dataclass(frozen=True, slots=True)
class Pick:
    """The keyed option of one choice, among those that the item could have had, all by their labels."""

    field: str
    keyed: str
    offered: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    place: int
    task: str
    tier: int | None
    kind: Kind
    variant: str
    label: str | None
    """The verdict; `none` or `planted`; or for other kinds the first answer, if that is a choice or word."""
    cause: str | None
    """The keyed error or condition."""
    picks: tuple[Pick, ...]
    answer: str | None
    """The whole answer that the key calls for."""
    wording: Features
    levels: Features
    look: Features
    oddities: tuple[str, ...]
    symptom: float | None
    direct_agrees: bool | None
    """Whether the direct approach gives the presented figures."""
    copying_scores: bool | None
    """Whether the keyed error with the presented figures is marked correct."""
    fingerprint: Fingerprint
    audited: bool
    faults: tuple[tuple[str, str], ...]
    """Pairs of check and text."""


def profile(entry: Entry, place: int, seed: int | None, *, audit: bool = True) -> Profile:
    instance, key = entry.instance, entry.key
    kind = kind_of(instance)
    shown = replace(instance, form=(), exhibits=tuple(features.handed_over(instance)))
    payload = msgspec.json.encode(shown).lower().decode()
    # What is reached only through tools has no length that a taker could see.
    behind_tools = msgspec.json.encode(instance.environment).decode()
    data = dict(features.series(instance))
    called_for = _called_for(instance.form, key.answer)
    answer = msgspec.json.encode(called_for).decode() if called_for else None
    label, cause = _labels(instance.form, kind, called_for)
    faults = [("9", text) for text in key_leaks(instance, key, payload, seed)]
    faults += [(margin.check, margin.text) for margin in key.margins if margin.ratio < 1]
    audited = audit and task_of(instance) is not None
    checked = kind == "check"
    return Profile(
        id=instance.name,
        place=place,
        task=instance.task,
        tier=key.tier,
        kind=kind,
        variant=key.variant,
        label=label,
        cause=cause,
        picks=tuple(_picks(instance, key, kind, called_for)),
        answer=answer,
        wording=features.wording(instance, key, len(payload) - len(behind_tools)),
        levels=features.levels(data) if checked else Features(),
        look=features.look(instance, key) if checked else Features(),
        oddities=features.oddities(instance, key) if checked else (),
        symptom=key.symptom,
        direct_agrees=key.direct.get("verdict") == "correct" if checked and key.direct else None,
        copying_scores=_copying_scores(instance, key) if label == "incorrect" and checked else None,
        fingerprint=fingerprint(instance, data, answer if checked else None),
        audited=audited,
        faults=(*faults, *(_audit(instance, key) if audited else ())),
    )


def _called_for(form: AnswerForm, answer: Answer) -> Answer:
    needed = (field.id for field in form if field.scored and field.applies(answer))
    return {name: answer[name] for name in needed if answer.get(name) is not None}


def _labels(form: AnswerForm, kind: Kind, answer: Answer) -> tuple[str | None, str | None]:
    if kind == "check":
        return answer.get("verdict"), answer.get("error") if answer.get("verdict") == "incorrect" else None
    if kind == "find" and "condition" in answer:
        return ("none", None) if answer["condition"] == "none" else ("planted", answer["condition"])
    first = next((field for field in form if field.id in answer), None)
    return answer[first.id] if isinstance(first, Choice | Text) else None, None


def _picks(instance: Instance, key: Key, kind: Kind, answer: Answer) -> Iterator[Pick]:
    alone = sum(field.scored for field in instance.form) == 1
    for name, field in choices(instance).items():
        offered = {option.id: option.label for option in field.options}
        if answer.get(name) not in offered or answer.get("condition") == "none":
            continue
        if kind == "check" and name == "error" and answer.get("verdict") == "incorrect":
            slips = [slip for slip in key.slips if slip.id in offered]
            applying = (slip.id for slip in slips if not _accepted(instance, key, key.answer | slip.answer))
            yield Pick(
                field.label,
                offered[answer[name]],
                tuple(map(offered.__getitem__, applying if slips else offered)),
            )
        elif (kind == "find" and name != "condition") or (kind == "other" and alone):
            yield Pick(field.label, offered[answer[name]], tuple(offered.values()))


def _accepted(instance: Instance, key: Key, answer: Answer) -> bool:
    return any(
        all(part.correct for part in compare_answers(instance.form, answer, right))
        for right in (key.answer, *key.alternatives)
    )


def _copying_scores(instance: Instance, key: Key) -> bool | None:
    presented = presented_figures(instance, key)
    if not presented and figure_fields(instance):
        return None
    return _accepted(instance, key, key.answer | presented)


def _audit(instance: Instance, key: Key) -> list[tuple[str, str]]:
    task = task_of(instance)
    try:
        return list(task.audit(instance, key)) if task else []
    except (LookupError, ValueError, TypeError, ArithmeticError, AttributeError, AssertionError) as error:
        # Someone has edited the exhibits into a shape that the task's method cannot read.
        return [("1", f"the task's method cannot be run on its exhibits ({error!r})")]
