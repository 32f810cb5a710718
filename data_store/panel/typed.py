"""People as a maintainer types them: "Name; credential; practice areas; hours"."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from data_store.credentials import CREDENTIALS, holds
from data_store.panel.members import Member, distinct_names, members, new_member
from data_store.records.record import PersonId
from data_store.workspace import Workspace
from task_packs.model.errors import UserError


def typed_members(workspace: Workspace, typed: Iterable[str]) -> tuple[Member, ...]:
    """A name on the panel means that person. Any other, or the same name given again, is someone new."""
    listed = members(workspace)
    by_name = {name.casefold(): listed[who] for who, name in distinct_names(listed.values()).items()}
    found: dict[PersonId, Member] = {}
    for text in typed:
        given = _parsed(text)
        known = by_name.get(given.name.casefold())
        namesakes = [m for m in listed.values() if m.name.casefold() == given.name.casefold()]
        if len(namesakes) > 1:
            choices = " or ".join(f"“{given.name} ({n})”" for n in range(1, len(namesakes) + 1))
            raise UserError(f"Several people on the panel are called {given.name}. Give {choices}.")
        if known and known.id not in found:
            given = replace(
                known,
                credential=given.credential or known.credential,
                areas=given.areas or known.areas,
                hours=given.hours or known.hours,
                left=False,
            )
        found[given.id] = given
    return tuple(found.values())


def _parsed(text: str) -> Member:
    name, credential, areas, hours, *extra = *(part.strip() for part in text.split(";")), "", "", ""
    if any(extra):
        raise UserError(f"“{text}” has too many parts. Give: name; credential; practice areas; hours.")
    before, _, after = name.partition(",")
    if not credential and holds(after, CREDENTIALS):
        name, credential = before, after
    figure = re.fullmatch(r"(\d{1,4}(?:[.,]\d{1,2})?) ?(?:h|hrs?|hours?)?", hours, re.IGNORECASE)
    if hours and not figure:
        raise UserError(f"“{hours}” is not a number of hours, in “{text}”.")
    return new_member(
        name, credential, areas.split(","), float(figure[1].replace(",", ".")) if figure else None
    )
