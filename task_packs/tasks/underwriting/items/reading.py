"""Reads an applicant back from a saved item."""

import re
from dataclasses import dataclass

from task_packs.environments.carrier import Carrier
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.tasks.underwriting.applicants.company import Company
from task_packs.tasks.underwriting.applicants.sentences import read
from task_packs.tasks.underwriting.book.cards import cards, mixed_profile, pairs, profile_of, states
from task_packs.tasks.underwriting.items.telling import APPLYING_FOR, OWNERS_WORDS


@dataclass(frozen=True)
class Opening:
    """What the junior said at first."""

    said: str
    narrative: str
    town: str
    state: str
    line: str

    @staticmethod
    def of(instance: Instance) -> "Opening":
        said, _, narrative = instance.question.partition(OWNERS_WORDS)
        first = said.partition("\n")[0]
        [(town, state)] = [
            (town, code)
            for code, state in states().items()
            if f", {state.name}" in first
            for town in state.towns
            if re.search(rf"(?:in|of) {re.escape(town)}, {state.name}", first)
        ]
        [line] = [line for line, name in APPLYING_FOR.items() if name in first]
        return Opening(said, narrative, town, state, line)


def company_in(instance: Instance, key: Key) -> Company:
    """Raises LookupError, TypeError or ValueError for an item that has been rewritten by hand."""
    opening = Opening.of(instance)
    facts = {topic: read(topic, text) for topic, text in Carrier.of(instance).file.items()}
    code = key.answer["code"]
    leading = {earner.activity for earner in facts["revenue_split"][:2]}
    if pair := next((pair for pair in pairs() if set(pair.activities) == leading), None):
        profile = mixed_profile(code, pair.codes[1 - pair.codes.index(code)])
    else:
        profile = profile_of(code, facts["revenue_split"][0].activity)
    return Company(cards()[code], profile, opening.state, opening.town, opening.line, facts)
