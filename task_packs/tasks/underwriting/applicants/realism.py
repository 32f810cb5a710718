"""The realism flags that a reviewer can raise, and the ones that a program can check."""

import re
from collections.abc import Iterator

from task_packs.model.entries import SubKind
from task_packs.tasks.underwriting.applicants.company import RENT, Company, usual_pay, usual_ratio
from task_packs.tasks.underwriting.applicants.facts import THIS_YEAR, power_units
from task_packs.tasks.underwriting.book.cards import resource, states

MOST_STAFF, MOST_STAFF_FOR_SIZE = 99, 250
MOST_SITES = 4
NARRATIVE_WORDS = (80, 180)

_MOST_REVENUE = 60_000_000
_ROUNDING = 1.03

SUB_KINDS = (
    SubKind("unrealistic", "would_not_apply", "Would not buy direct"),
    SubKind("unrealistic", "class_mismatch", "The story fits another class"),
    SubKind("unrealistic", "payroll_off", "Payroll is off"),
    SubKind("unrealistic", "revenue_off", "Revenue is off"),
    SubKind("unrealistic", "vehicles_off", "Vehicles are off"),
    SubKind("unrealistic", "building_off", "The building is off"),
    SubKind("unrealistic", "location_off", "The location is off"),
    SubKind("unrealistic", "no_exposure", "No exposure for the line"),
    SubKind("unrealistic", "law_conflict", "Conflicts with the law"),
    SubKind("unrealistic", "contradiction", "The file contradicts itself"),
    SubKind("unrealistic", "templated", "The same story again, or a real firm's name"),
    SubKind("unrealistic", "unnatural_dialogue", "No junior talks like this"),
    SubKind("unrealistic", "unsound_rule", "No carrier would write this rule"),
    SubKind("unfair", "unanswerable", "A deciding fact or rule is out of reach"),
    SubKind("ambiguous", "ambiguous_key", "Two defensible answers"),
    SubKind("wrong_key", "wrong_key", "The key goes against the manual"),
    SubKind("leak", "giveaway", "The opening gives the answer away"),
)


def oddities(company: Company, *, sizing: bool) -> Iterator[str]:
    """What an underwriter would not believe of its figures. A fact that is missing is not judged."""
    card, profile, facts = company.card, company.profile, company.facts
    staff, payroll, revenue = facts["employees"], facts["payroll"], facts["revenue"]
    building = facts["values"].building
    if staff > (MOST_STAFF_FOR_SIZE if sizing else MOST_STAFF) or revenue > _MOST_REVENUE:
        yield "it is too large to buy direct"
    figures = {
        "receipts": max(facts["receipts"] or [revenue]),
        "employees": max(staff, facts["average_headcount"]),
    }
    if not sizing and any(figures[path.basis] > path.threshold for path in card.paths):
        yield "it is said to be small, and is over a size standard"
    if not 0.5 <= payroll / staff / usual_pay(card, profile, staff) <= 2:
        yield "payroll a head is far from the class's"
    if profile.lessor and not RENT[0] / _ROUNDING * building <= revenue <= RENT[1] * _ROUNDING * building:
        yield "the rent does not suit the building"
    if not profile.lessor and not 0.5 <= revenue / payroll / usual_ratio(card, profile) <= 2:
        yield "revenue is far from what the payroll suggests"
    if payroll / revenue + (facts["subcontracting"] or 0) / 100 >= 0.85:
        yield "payroll and subcontractors take nearly all the revenue"
    if not min(profile.least, staff) <= power_units(facts["vehicles"]) <= staff:
        yield "the vehicles do not suit the trade or the headcount"
    if sum(earner.share for earner in facts["revenue_split"]) != 100:
        yield "the shares of revenue do not add up"
    if company.town not in states()[company.state].towns or company.state not in (profile.states or states()):
        yield "it is in the wrong place"
    yield from _in_building(company)


def _in_building(company: Company) -> Iterator[str]:
    facts, materials = company.facts, resource("materials")
    building = facts["values"].building
    if facts["stories"] > materials["era"][str(facts["construction"][0].iso_class)][2]:
        yield "the building is too tall for what it is made of"
    if (facts["roof_age"] or 0) > THIS_YEAR - facts["year_built"]:
        yield "the roof is older than the building"
    if bool(building) != (facts["tenure"] == "owner"):
        yield "the values and the ownership disagree"
    least, most = materials["building"][company.profile.building]["cost"]
    if building and not least / _ROUNDING <= building / facts["area"] <= most * _ROUNDING:
        yield "the building's value does not suit its size"


def giveaways(company: Company, opening: str, narrative: str) -> Iterator[str]:
    card = company.card
    if card.code in opening or (len(card.title.split()) > 2 and card.title.lower() in opening.lower()):
        yield "the opening names the class"
    if re.search(r"joisted masonry|noncombustible|fire resistive|frame construction", opening, re.IGNORECASE):
        yield "the opening names the construction class"
    if not NARRATIVE_WORDS[0] <= len(narrative.split()) <= NARRATIVE_WORDS[1]:
        yield "the owner's description is too short or too long"
