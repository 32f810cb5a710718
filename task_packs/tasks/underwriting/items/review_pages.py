"""What only a reviewer sees: the whole submission on one page, and what the junior held back."""

import math

from task_packs.environments.junior import topics
from task_packs.model.exhibits import Prose
from task_packs.tasks.underwriting.applicants.chance import CUT, roughly
from task_packs.tasks.underwriting.applicants.company import (
    PAY_SIGMA,
    RENT,
    REVENUE_SIGMA,
    Company,
    usual_pay,
    usual_ratio,
)
from task_packs.tasks.underwriting.items.telling import APPLYING_FOR, Telling

SUBMISSION, HELD_BACK = "submission", "held_back"

_PAGE = {
    "Business": ("revenue_split", "channel", "years", "entity"),
    "Size": ("receipts", "owners", "affiliates"),
    "Premises": (
        "values",
        "area",
        "stories",
        "construction",
        "year_built",
        "roof_age",
        "sprinklers",
        "coast",
    ),
    "Vehicles": ("vehicles", "radius"),
    "Exposures": ("alcohol", "cooking", "subcontracting", "work_height"),
    "Data": ("records", "sign_in", "online_payments"),
    "History": ("losses", "prior_carrier", "experience_mod"),
}
_NOTHING_TO_SAY = (0, "none", ("none", 0))


def submission(company: Company, telling: Telling) -> Prose:
    card, file = company.card, telling.file
    lines = [
        f"**{telling.name}**, {company.place}, applying for {APPLYING_FOR[company.line]}. "
        f"Class {card.code}, {card.title}.",
        "\n".join(f"| {' | '.join(row)} |" for row in _figures(company)),
    ]
    for heading, listed in _PAGE.items():
        worth_saying = [
            file[topic]
            for topic in listed
            if topic in file
            and (company.facts.get(topic) not in _NOTHING_TO_SAY or topic in ("sprinklers", "sign_in"))
        ]
        lines += [f"**{heading}.** {' '.join(worth_saying)}"] * bool(worth_saying)
    pay = (
        "our estimate" if company.profile.pay else "the Census Bureau's for the class and headcount, trended"
    )
    estimated = company.profile.ratio or company.profile.lessor
    ratio = "our estimate" if estimated else "from the Census Bureau's ratio to payroll in the subsector"
    lines.append(f"*Typical pay is {pay}. Typical revenue is {ratio}. The ranges are our own.*")
    return Prose(SUBMISSION, "Submission", "\n\n".join(lines))


def _figures(company: Company) -> list[tuple[str, ...]]:
    card, profile, facts = company.card, company.profile, company.facts
    staff, payroll, revenue = facts["employees"], facts["payroll"], facts["revenue"]
    pay, spread = usual_pay(card, profile, staff), math.exp(CUT * PAY_SIGMA)
    if profile.lessor:
        low, high = (share * facts["values"].building / staff for share in RENT)
    else:
        wider = math.exp(CUT * math.hypot(PAY_SIGMA, REVENUE_SIGMA))
        low, high = (pay * usual_ratio(card, profile) * factor for factor in (1 / wider, wider))
    return [
        (f"Headcount {staff}", "In all", "A head", "Usual for the class"),
        ("---", "--:", "--:", "--:"),
        ("Payroll", f"${payroll:,}", *_against(payroll / staff, pay / spread, pay * spread)),
        ("Revenue", f"${revenue:,}", *_against(revenue / staff, low, high)),
    ]


def _against(figure: float, low: float, high: float) -> tuple[str, str]:
    figure, low, high = roughly(figure), roughly(low, 2), roughly(high, 2)
    remark = " (low)" if figure < low else " (high)" if figure > high else ""
    return f"${figure:,}{remark}", f"${low:,} to ${high:,}"


def held_back(telling: Telling, deciding: list[str]) -> Prose:
    parts = []
    for decides, heading in (
        (True, "The answer turns on these"),
        (False, "These do not change the answer here"),
    ):
        listed = [topic for topic in telling.withheld if (topic in deciding) == decides]
        lines = [f"- **{topics()[topic].label}.** {telling.file[topic]}" for topic in listed]
        parts += [f"{heading}, and the junior gives them only when asked:\n\n" + "\n".join(lines)] * bool(
            lines
        )
    return Prose(
        HELD_BACK, "Held back", "\n\n".join(parts) or "The junior held back no fact that a rule reads."
    )
