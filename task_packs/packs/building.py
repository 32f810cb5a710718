"""Makes a pack from a programmer's own values and data frames."""

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
import pandas as pd
from msgspec.structs import replace

from task_packs.importers.spreadsheets.headings import slug
from task_packs.importers.spreadsheets.tables import is_label
from task_packs.model.anchors import evidence_anchor
from task_packs.model.entries import Entry, PackInfo
from task_packs.model.errors import UserError
from task_packs.model.exhibits import Cell, Column, Exhibit, Measure, Prose, Table, Triangle
from task_packs.model.forms import FREE_TEXT, Field
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.packs.reading import open_pack
from task_packs.packs.soundness import fault_in
from task_packs.packs.writing import write_pack


def prose(title: str, text: str) -> Prose:
    return Prose(slug(title), title, text)


def table(title: str, frame: pd.DataFrame, *, note: str = "", percent: Sequence[str] = ()) -> Table:
    """A named index becomes the first columns. The columns in `percent` hold fractions."""
    frame = frame.reset_index() if any(frame.index.names) else frame
    ids = [slug(str(name)) for name in frame.columns]
    if len(set(ids)) < len(ids) or not set(percent) <= set(frame.columns):
        raise UserError(
            f"“{title}” needs columns with different names, and `percent` must name some of them."
        )
    cells = [[_cell(value) for value in values] for _, values in frame.items()]
    columns = (
        Column(column_id, str(name), "percent" if name in percent else _kind(str(name), values))
        for column_id, (name, values) in zip(ids, frame.items(), strict=True)
    )
    return Table(slug(title), title, tuple(columns), tuple(zip(*cells, strict=True)), note)


def triangle(
    title: str, frame: pd.DataFrame, *, measure: Measure = "other", decimals: int = 0, note: str = ""
) -> Triangle:
    """Cumulative, with an origin to each row and an age in months to each column."""
    try:
        ages, figures = tuple(int(str(age)) for age in frame.columns), frame.astype(float)
    except ValueError as error:
        raise UserError(f"“{title}” needs ages as its columns and figures as its cells ({error}).") from error
    rows = [[_cell(value) for value in row] for row in figures.to_numpy()]
    for row in rows:
        while row and row[-1] is None:
            row.pop()
    values: Any = tuple(map(tuple, rows))
    origins, heading = tuple(map(str, frame.index)), str(frame.index.name or "Accident year")
    return Triangle(slug(title), title, origins, ages, values, measure, "", heading, decimals, note)


def item(
    id: str | int,
    question: str,
    answer: Any,
    *,
    task: str,
    title: str = "",
    form: Sequence[Field] = FREE_TEXT,
    exhibits: Sequence[Exhibit] = (),
    **key: Any,
) -> Entry:
    """`answer` is by field id, or the bare value where the form has one field. The rest goes to the `Key`."""
    answer = answer if isinstance(answer, dict) else {form[0].id: answer}
    instance = Instance(
        benchmark="",
        id=str(id),
        task=task,
        title=title,
        question=question,
        form=tuple(form),
        exhibits=tuple(exhibits),
    )
    return Entry(instance, Key(answer=answer, **key))


def build_pack(
    path: str | PathLike[str],
    name: str,
    items: Iterable[Entry],
    *,
    version: str = "",
    seed: int | None = None,
) -> int:
    """Checks every item, and writes the pack whole or not at all. Returns the number of items."""
    return write_pack(Path(path), PackInfo(name, str(version), seed), _checked(name, items))


def read_pack(path: str | PathLike[str]) -> list[Entry]:
    with open_pack(Path(path)) as source:
        return list(source.entries)


def _checked(benchmark: str, items: Iterable[Entry]) -> Iterator[Entry]:
    seen = set[tuple[str, str]]()
    for given in items:
        try:
            entry = msgspec.json.decode(msgspec.json.encode(given, enc_hook=_plain), type=Entry)
        except (msgspec.MsgspecError, TypeError, UnicodeError) as error:
            raise UserError(f"Item {given.instance.id}: {error}.") from error
        instance = replace(entry.instance, benchmark=entry.instance.benchmark or benchmark)
        name = instance.benchmark, instance.name
        if fault := "another item has its id" if name in seen else _fault(instance, entry.key):
            raise UserError(f"Item {instance.name}: {fault}.")
        seen.add(name)
        yield Entry(instance, entry.key)


def _fault(instance: Instance, key: Key) -> str:
    """Stricter than the reader, since the author is at hand to put it right."""
    if blank := [name for name, value in key.answer.items() if value is None]:
        return f"the key's “{blank[0]}” is None or NaN"
    if fault := fault_in(instance, key):
        return fault
    needed = (
        field.id for field in instance.form if key.answer and field.scored and field.applies(key.answer)
    )
    if unkeyed := [name for name in needed if name not in key.answer]:
        return f"the key does not answer “{unkeyed[0]}”"
    for evidence in key.planted.evidence if key.planted else ():
        anchor = evidence_anchor(evidence, instance, (*instance.exhibits, *key.exhibits))
        if not anchor or len(anchor.cells) < len(evidence.cells) or (evidence.quote and not anchor.span):
            return f"the evidence is not in “{evidence.exhibit or 'the question'}”"
    return ""


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray | pd.Series):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be stored")


def _cell(value: Any) -> Cell:
    if pd.isna(value):
        return None
    if isinstance(value, bool | np.bool_):
        return "Yes" if value else "No"
    if isinstance(value, int | np.integer):
        return int(value)
    if isinstance(value, float | np.floating | Decimal) and math.isfinite(figure := float(value)):
        return int(figure) if figure.is_integer() and abs(figure) < 1e15 else figure
    return value.date().isoformat() if isinstance(value, datetime) and value.time() == time() else str(value)


def _kind(heading: str, values: "pd.Series[Any]") -> Literal["text", "number", "plain", "date"]:
    known = values.dropna().tolist()
    if known and all(isinstance(value, date) for value in known):
        return "date"
    if known and not any(isinstance(_cell(value), str) for value in known):
        return "plain" if is_label(heading) else "number"
    return "text"
