"""Check 9: searches the taker's copy for anything that belongs to the key."""

import re
from collections.abc import Iterator

from task_packs.checks.conventions import choices, figure_fields, flattened, kind_of, presented_figures
from task_packs.model.exhibits import Prose
from task_packs.model.forms import show_value
from task_packs.model.instances import Instance
from task_packs.model.keys import Key

_TELLING = 6
"""A number with fewer digits could turn up by coincidence."""
_KEY_FIELDS = ("seed", "scenario", "variant", "planted", "key", "answer", "solution")


def key_leaks(instance: Instance, key: Key, payload: str, seed: int | None) -> Iterator[str]:
    """`payload` is what the taker is handed, less the answer form, as lower-case JSON."""
    if seed is not None and len(str(seed)) >= 2 * _TELLING and str(seed) in payload:
        yield "the taker's copy holds the pack's seed"
    texts = [instance.question, instance.opening]
    texts += [exhibit.text if isinstance(exhibit, Prose) else exhibit.note for exhibit in instance.exhibits]
    prose = "\n".join(texts).lower()
    if "seed" in prose and re.search(rf"\bseed\W{{1,3}}{seed}\b", prose):
        yield "the taker's copy holds the pack's seed"
    yield from _in_names(instance, key)
    yield from _tags(instance, key, payload)
    if key.variant and key.variant in prose and re.search(_VARIANT_IN_PROSE, prose):
        yield f"the taker's copy calls it a {key.variant}"
    if key.planted and len(key.planted.text) > 40 and key.planted.text.lower() in prose:
        yield "the taker's copy holds the key's account of what was planted"
    if key.answer.get("verdict") == "incorrect" and _corrected_figures_in(prose, instance, key):
        yield "the taker's copy holds the corrected figures"


# A restaurant may have a grease trap, so that word counts only as a label.
_VARIANT_IN_PROSE = r"\bdecoy\b|\b(?:variant|scenario|is a)\W{1,3}trap\b"


def _in_names(instance: Instance, key: Key) -> Iterator[str]:
    """Ids become file and sheet names, so they are held to more than prose is."""
    names = " ".join([instance.id, *(exhibit.id for exhibit in instance.exhibits)]).lower()
    words = set(re.findall(r"[a-z]+", names))
    if key.tier and re.search(rf"(?<![a-z])tier\W?_?{key.tier}(?!\d)", f"{names} {instance.title.lower()}"):
        yield "an id or the title gives the tier"
    verdict = key.answer.get("verdict") if kind_of(instance) == "check" else ""
    for word in sorted(words & {key.variant, verdict}):
        yield f"an id holds the word “{word}”"
    for name in _KEY_FIELDS:
        if instance.environment and name in instance.environment.data:
            yield f"the environment has a field called “{name}”"


def _tags(instance: Instance, key: Key, payload: str) -> Iterator[str]:
    for name, field in choices(instance).items():
        # Only a tag such as `trend_reversed` is sure not to be ordinary prose.
        tags = [option.id.lower() for option in field.options if "_" in option.id]
        keyed = str(key.answer.get(name)).lower()
        listed = name in ("error", "condition") and keyed in tags
        # A guideline may print the whole list.
        if listed and keyed in payload and not all(tag in payload for tag in tags):
            yield f"the taker's copy singles out the tag “{keyed}”"


def _corrected_figures_in(prose: str, instance: Instance, key: Key) -> bool:
    presented = presented_figures(instance, key)
    corrected = {
        show_value(field, right).strip("$%")
        for field in figure_fields(instance)
        for right in set(flattened(key.answer.get(field.id))) - set(flattened(presented.get(field.id)))
    }
    telling = [figure for figure in corrected if len(re.sub(r"\D", "", figure).strip("0")) >= _TELLING]
    return bool(telling) and all(figure in prose or figure.replace(",", "") in prose for figure in telling)
