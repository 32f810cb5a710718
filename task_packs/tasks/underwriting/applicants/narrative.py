"""A company's name, and its description in the owner's voice."""

import re
from functools import cache

from task_packs.tasks.kit.wording import pick, shuffled
from task_packs.tasks.underwriting.applicants.chance import Rng, whole
from task_packs.tasks.underwriting.applicants.company import Company
from task_packs.tasks.underwriting.book.cards import resource

_NAMED_FOR_PEOPLE = ("2", "3", "42", "48", "52", "541", "56", "811")
"""Trades in which a firm often bears its founders' names."""
_INITIALS = ("", "A.J. ", "D.L. ", "J.R. ", "M.K. ", "R.T. ", "T.W. ")
_STRIDE = 1009
"""A prime, so that neighbouring items get unlike names."""


def voiced(rng: Rng, text: str, **blanks: object) -> str:
    """On one line, with one of each set of [alternatives|options] chosen."""
    chosen = re.sub(r"\[(.*?)\]", lambda found: pick(rng, found[1].split("|")), " ".join(text.split()))
    return chosen.format(**blanks)


def said(rng: Rng, kind: str, **blanks: object) -> str:
    return voiced(rng, pick(rng, resource("voice")[kind]), **blanks)


@cache
def _name_parts() -> tuple[list[str], list[str]]:
    words = {kind: listed.split() for kind, listed in resource("voice")["names"].items()}
    return [f"{a} {b}" for a in words["first_words"] for b in words["second_words"]], words["surnames"]


def company_name(rng: Rng, code: str, endings: tuple[str, ...], serial: int, *, partners: bool) -> str:
    """Any 2,000 serial numbers in a row give different names."""
    (places, surnames), ending = _name_parts(), pick(rng, endings)
    slot = serial * _STRIDE % len(places)
    form, at = divmod(slot, len(surnames))
    if code.startswith(_NAMED_FOR_PEOPLE) and rng.random() < 0.85:
        if form < len(_INITIALS):
            return f"{_INITIALS[form]}{surnames[at]} {ending}"
        if partners and "&" not in ending:
            return f"{surnames[at]} & {surnames[(at + form * 7) % len(surnames)]} {ending}"
    return f"{places[slot]} {ending}"


def narrative(rng: Rng, company: Company, story: str, years: int, *, with_split: bool) -> str:
    facts = company.facts
    owners = "two" if company.partners else "one" if facts["employees"] > 2 else "alone"
    history = said(rng, f"history_{owners}", years=years, town=company.town)
    parts = [voiced(rng, story)]
    if company.sites > 1:
        parts.append(said(rng, "sites", sites=("two", "three", "four")[company.sites - 2]))
    if with_split:
        (share, activity), (rest, side) = facts["revenue_split"]
        parts.append(said(rng, "split", share=share, activity=activity, rest=rest, side=side))
    parts.insert(0 if rng.random() < 0.5 else len(parts), history)
    closing, asides, wanted = (
        said(rng, "closing"),
        shuffled(rng, resource("voice")["asides"]),
        whole(rng, 108, 126),
    )
    while len(" ".join([*parts, closing]).split()) < wanted:
        parts.append(voiced(rng, asides.pop(), town=company.town))
    return " ".join([*parts, closing])
