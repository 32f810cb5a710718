"""The short cells that set an item's terms: its choices, unit, tolerance and time."""

import re
from functools import lru_cache

from task_packs.importers.faults import Malformed
from task_packs.importers.spreadsheets.figures import CURRENCIES, Figures
from task_packs.importers.spreadsheets.headings import folded, in_words
from task_packs.model.forms import Option, Tolerance

_UNITS = {
    "$": r"\$|usd|us\$|dollars?",
    "$000": r"(us)?\$ ?'?(000|1,?000)'?s?|(\$|usd) ?(k|thousands?|000s?)|thousands? (of )?dollars",
    "$m": r"(\$|usd) ?(m|mm|mn|millions?)|millions? (of )?dollars",
    "%": r"%|per ?cent(age)?|pct",
    "": r"none|number|factor|ratio|n/a|-",
}
_LETTERED = re.compile(r"\(?([A-Za-z])[).:]\s+(.+)", re.DOTALL)
_POINTS = re.compile(r"\s*(percentage )?(points?|pts?|pp)$")
_MINUTES_IN = {"": 1, "m": 1, "h": 60, "s": 1 / 60}
_LONGEST_MINUTES = 8 * 60


def parts_of(cell: str, *, commas: bool = False) -> list[str]:
    """A list in a cell. Commas separate only where nothing plainer does."""
    if cell.startswith("[") and cell.endswith("]"):
        return [
            part.strip(" '\"")
            for part in re.split(r"""['"], *['"]""" if cell[1] in "'\"" else ",", cell[1:-1])
        ]
    separator = next((mark for mark in "\n|;" if mark in cell), r",(?![0-9]{3}\b)" if commas else "\n")
    return [part.strip() for part in re.split(separator.replace("|", r"\|"), cell) if part.strip()]


@lru_cache(maxsize=256)
def options_of(cell: str) -> tuple[Option, ...]:
    """Each may be lettered, as in "A) Yes", or defined, as in "trend_reversed: multiplied going back"."""
    parts = parts_of(cell, commas=True)
    lettered = [found for part in parts if (found := _LETTERED.fullmatch(part))]
    if len(lettered) == len(parts):
        options = [Option(found[1].upper(), found[2]) for found in lettered]
    else:
        named = (part.partition(": ") for part in parts)
        options = [Option(name.strip(), in_words(name), definition.strip()) for name, _, definition in named]
    if len({option.id.casefold() for option in options}) < len(options):
        raise Malformed(f"the choices “{cell[:80]}” name one choice twice")
    return tuple(options)


def option_named(options: tuple[Option, ...], words: str) -> str | None:
    """By id, label or both, in any letter case; a lone letter counts from A where nothing is named so."""
    for alike in (
        str.casefold,
        lambda name: folded(name) if not re.search("[0-9]", name) else name.casefold().replace("_", " "),
    ):
        wanted = alike(words.strip().rstrip("."))
        for option in options:
            if wanted and wanted in (
                alike(option.id.rstrip(".")),
                alike(option.label.rstrip(".")),
                alike(f"{option.id}) {option.label}"),
            ):
                return option.id
    at = ord(words.upper()) - ord("A") if len(words) == 1 and words.isascii() else -1
    return (
        options[at].id if 0 <= at < len(options) and all(len(option.id) > 1 for option in options) else None
    )


def unit_named(words: str) -> str:
    wanted = words.casefold().removeprefix("in ")
    return next((unit for unit, pattern in _UNITS.items() if re.fullmatch(pattern, wanted)), str(words))


def unit_shown(cell: str) -> str:
    return next((sign for sign in f"%{CURRENCIES}" if sign in cell), "")


def tolerance_of(cell: str, heading: str, unit: str, figures: Figures) -> Tolerance:
    """A percentage is a share of the answer. A bare figure is in its unit, unless the heading differs."""
    relative = absolute = 0.0
    tidy = re.sub(
        r"±|\+/?-|within|,? whichever.*| of (the )?(answer|key)| relative", "", cell.casefold()
    ).strip()
    for part in [] if tidy in ("", "exact", "none", "n/a", "-") else tidy.split(" or "):
        part = cell if part == cell else part.strip()
        bare = _POINTS.sub("", part) if _POINTS.search(part) else part
        is_dollars = "$" in part and unit in ("$000", "$m") and not re.search("[a-z]", part)
        figure = figures.read(bare, "" if "%" in part or is_dollars else unit)
        if figure is None or figure < 0:
            raise Malformed(
                f"the tolerance “{cell}” is not understood; write it like 0.5%, 250 or 0.1 points"
            )
        if "%" in part:
            relative = figure
        elif bare is part and re.search(r"%|pct|percent", heading.casefold()):
            relative = figure / 100
        elif bare is part and heading.casefold().startswith("rel"):
            relative = figure
        else:
            absolute = figure / (10**3 if unit == "$000" else 10**6) if is_dollars else figure
    return Tolerance(float(relative), float(absolute))


def minutes_of(cell: str, heading: str, figures: Figures) -> float | None:
    if not cell:
        return None
    minutes = None
    if clock := re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9]))?", cell):
        minutes = int(clock[1]) * 60 + int(clock[2]) + int(clock[3] or 0) / 60
        if minutes > _LONGEST_MINUTES:
            raise Malformed(f"the time “{cell}” could be hours or minutes; write it like 15 min")
    elif found := re.fullmatch(
        r"([0-9][0-9.,]*) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|s(?:ec(?:ond)?s?)?)?\.?", cell.casefold()
    ):
        headed = re.search(r"\b(h)(?:ou)?rs?\b|\b(s)ec", heading.casefold())
        scale = (found[2] or (headed[1] or headed[2] if headed else ""))[:1]
        minutes = (figures.read(found[1] if found[2] else cell) or 0) * _MINUTES_IN[scale]
    if not minutes or minutes <= 0:
        raise Malformed(f"the time “{cell}” is not understood; write it like 15 or 15 min")
    return float(minutes)
