"""The junior's file, and what the junior says from it unasked."""

from dataclasses import dataclass

from task_packs.environments.junior import topics
from task_packs.tasks.kit.wording import pick, shuffled
from task_packs.tasks.underwriting.applicants.chance import Rng, between, whole
from task_packs.tasks.underwriting.applicants.facts import everything_with_wheels, power_units
from task_packs.tasks.underwriting.applicants.narrative import company_name, narrative, said, voiced
from task_packs.tasks.underwriting.applicants.sentences import say, say_unknown
from task_packs.tasks.underwriting.book.cards import Pair, resource
from task_packs.tasks.underwriting.book.rules import LINES
from task_packs.tasks.underwriting.items.question import Question
from task_packs.tasks.underwriting.items.scenario import Scenario
from task_packs.tasks.underwriting.items.search import Found

APPLYING_FOR = LINES | {"BOP": "a businessowners policy", "CYBER": "cyber coverage"}
OWNERS_WORDS = "\n\nHere is how the owner describes the business:\n\n> "

_BASICS = ("employees", "revenue", "payroll")
_WORTH_MENTIONING = {"alarms": ("PROP", "BOP"), "drivers": ("AUTO",), "experience_mod": ("WC",)}
_PADDING = ("coast", "construction", "records", "sign_in", "sprinklers", "subcontracting", "year_built")
_MOST_WITHHELD = 5
_SURE_OF_CLAIMS = 20
"""People. A business this large seldom goes three years without one."""
_EXPERIENCE_RATED = 400_000
"""Of payroll; the real test is by premium, and differs by state."""


@dataclass(frozen=True)
class Telling:
    name: str
    introduction: str
    narrative: str
    opening: str
    file: dict[str, str]
    withheld: list[str]
    """Of the topics that some rule reads."""


def tell(
    rng: Rng,
    question: Question,
    scenario: Scenario,
    found: Found,
    deciding: list[str],
    tier: int,
    serial: int,
) -> Telling:
    company, source, years = found.company, found.source, whole(rng, 7, found.company.profile.oldest)
    code, line = company.card.code, APPLYING_FOR[company.line]
    remarks, endings = [], source.names
    if isinstance(source, Pair):
        story, lesser = voiced(rng, pick(rng, source.stories)), 1 - source.codes.index(code)
        endings = (source.slanted[lesser],) if scenario.mixed == "name" else endings
        remarks += [said(rng, "own_code", code=source.codes[lesser])] * (scenario.mixed == "code")
    else:
        story = voiced(rng, source.text)
    name = company_name(rng, code, endings, serial, partners=company.partners)
    background = _background(rng, found, years)
    file = _file(rng, found, story) | background | dict(zip(["class_code"], remarks, strict=False))

    relevant = list(dict.fromkeys(question.topics(code, company.state, company.line)))
    first = [topic for topic in (found.missing, "vehicles" * scenario.loose_count) if topic]
    withheld = ["revenue_split"] if scenario.mixed else _withheld(rng, relevant, first, deciding, tier)
    # A condition's facts would mark out a closed line, since an open one with no condition has none.
    closed = found.book.status(company.line) == "no"
    given = {*_BASICS * (tier == 1), *relevant * (not closed), *scenario.lure} - {*withheld, "revenue_split"}
    screened = not question.sizing and "revenue_split" not in relevant
    if tier > 1 and screened:
        # Made up to a like length with facts that no rule reads, or a longer list would mark out conditions.
        spare = [topic for topic in shuffled(rng, _PADDING) if topic not in (*relevant, *given)]
        given.update(spare[: max(whole(rng, 2, tier + 1) - len(given), 0)])

    if scenario.loose_count:
        remarks.append(said(rng, "loose_count", count=everything_with_wheels(company.facts["vehicles"])))
    if screened:
        remarks.append(said(rng, "screened"))
    idle = [topic for topic in background if company.line in _WORTH_MENTIONING.get(topic, LINES)]
    remarks += [background[topic] for topic in shuffled(rng, idle)[: whole(rng, 1, 2)]]
    introduction = said(rng, "introduction", name=name, place=company.place, line=line)
    asked = pick(rng, resource("voice")["question"][question.id])
    opening = " ".join([said(rng, "greeting"), introduction, *remarks, f"**{asked}**"]).strip()
    if given:
        opening += "\n\nFrom the application:\n" + "".join(f"\n- {file[t]}" for t in _in_order(given))
    described = narrative(rng, company, story, years, with_split=not scenario.mixed)
    return Telling(name, introduction, described, opening + OWNERS_WORDS + described, file, withheld)


def _file(rng: Rng, found: Found, story: str) -> dict[str, str]:
    company = found.company
    file = {
        topic: say_unknown(rng, topic) if topic == found.missing else say(rng, topic, fact)
        for topic, fact in company.facts.items()
    }
    if company.sites > 1:
        file["area"] += " That's all their locations together."
        file["values"] += " Those figures cover every location."
    return file | {
        "location": f"They're in {company.place}.",
        "line": f"They applied for {APPLYING_FOR[company.line]}.",
        "operations": f"All I have is the owner's description: “{story}”",
    }


def _in_order(given: set[str]) -> list[str]:
    return sorted(given, key=lambda topic: (topic not in _BASICS, topics()[topic].group, topic))


def _withheld(rng: Rng, relevant: list[str], first: list[str], deciding: list[str], tier: int) -> list[str]:
    """How many does not depend on the answer, so that the length of the opening cannot give it away."""
    count = {1: 0, 2: whole(rng, 1, 2), 3: _MOST_WITHHELD}[tier]
    order = dict.fromkeys([*first, *shuffled(rng, deciding), *shuffled(rng, relevant)])
    return [topic for topic in order if topic in relevant][:count]


def _background(rng: Rng, found: Found, years: int) -> dict[str, str]:
    """Facts that no rule reads."""
    facts = found.company.facts
    known = {topic: pick(rng, ways) for topic, ways in resource("voice")["background"].items()}
    if power_units(facts["vehicles"]) < 2:
        del known["drivers"]
    if large := facts["employees"] >= _SURE_OF_CLAIMS:
        known["losses"] = said(rng, "larger_losses")
    known["years"] = f"It's been in the same hands for {years} years."
    if facts["payroll"] > _EXPERIENCE_RATED:
        known["experience_mod"] = (
            f"Their experience modifier is {between(rng, *(0.82, 1.12) if large else (0.92, 1.0)):.2f}."
        )
    return known
