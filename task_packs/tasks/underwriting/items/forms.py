"""The answer forms."""

from task_packs.environments.junior import topics
from task_packs.model.forms import (
    AnswerForm,
    Choice,
    ChoiceSet,
    Field,
    Figure,
    Option,
    Text,
    Tolerance,
    When,
)
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.decisions.amounts import DEDUCTIBLE_READS, LIMIT_READS
from task_packs.tasks.underwriting.decisions.conditions import CONDITION_READS, CONDITIONS

NOTE = Text(id="note", label="Note for the file", scored=False)

_LIABILITY = {"occurrence": "Liability, each occurrence", "aggregate": "Liability, general aggregate"}
_PROPERTY = {
    "building": "Building (0 for none)",
    "contents": "Contents",
    "business_income": "Business income",
}
_LIMITS = {
    "GL": _LIABILITY,
    "PROP": _PROPERTY,
    "BOP": _LIABILITY | _PROPERTY,
    "AUTO": {"single_limit": "Combined single limit"},
    "WC": {
        "each_accident": "Employers liability, each accident",
        "disease_policy": "Disease, policy limit",
        "disease_employee": "Disease, each employee",
    },
    "CYBER": {"cyber_limit": "Annual aggregate"},
}
_ON_PROPERTY = {"property": "Property, each loss", "wind_and_hail": "Wind and hail (0 for none)"}
_DEDUCTIBLES = {
    "GL": {"property_damage": "Each property damage claim (0 for none)"},
    "PROP": _ON_PROPERTY,
    "BOP": _ON_PROPERTY,
    "AUTO": {"comprehensive": "Comprehensive", "collision": "Collision"},
    "CYBER": {"cyber_deductible": "Each incident"},
}
_SIZE_FACTS = ("receipts", "average_headcount", "affiliates", "channel")
_OTHER_FACTS = {"owners", "online_payments"} | {
    topic for _, read in (*CONDITION_READS, *LIMIT_READS, *DEDUCTIBLE_READS) for topic in read
}


def class_form(line: str) -> AnswerForm:
    return Text(id="code", label="Six-digit 2022 NAICS code", marked_by="match"), NOTE


def size_form(line: str) -> AnswerForm:
    when = When("decision", ("small", "not_small"))
    bases = (Option("receipts", "Receipts"), Option("employees", "Employees"))
    return _form(
        {"small": "Small", "not_small": "Not small"},
        Text(id="code_2012", label="Six-digit 2012 NAICS code", marked_by="match", when=when),
        Choice(id="basis", label="Basis", options=bases, when=when),
        Figure(id="threshold", label="Threshold, in dollars or people", when=when),
        Figure(id="figure", label="Applicant's figure", tolerance=Tolerance(relative=0.002), when=when),
        facts=set(_SIZE_FACTS),
    )


def appetite_form(line: str) -> AnswerForm:
    reasons = [Option("class", "The class"), Option("state", "The state")]
    reasons += [Option(name, f"{name}: {condition.name}") for name, condition in CONDITIONS.items()]
    reason = Choice(id="reason", label="Reason", options=tuple(reasons), when=When("decision", ("out",)))
    return _form({"in": "In appetite", "out": "Out of appetite"}, reason)


def products_form(line: str) -> AnswerForm:
    products = {**rules.LINES, rules.STOP_GAP: "stop-gap endorsement"}
    options = tuple(Option(code, name.capitalize()) for code, name in products.items())
    lines = ChoiceSet(id="lines", label="To offer", options=options, when=When("decision", ("offer",)))
    return _form({"offer": "Offer these, if any"}, lines)


def limits_form(line: str) -> AnswerForm:
    return _quote(_LIMITS[line])


def deductibles_form(line: str) -> AnswerForm:
    return _quote(_DEDUCTIBLES[line])


def _quote(amounts: dict[str, str]) -> AnswerForm:
    when = When("decision", ("quote",))
    figures = (Figure(id=id, label=label, unit="$", decimals=0, when=when) for id, label in amounts.items())
    return _form({"quote": "Quote", "out": "Out of appetite"}, *figures)


def _form(decisions: dict[str, str], *fields: Field, facts: set[str] = _OTHER_FACTS) -> AnswerForm:
    options = (*(Option(*decision) for decision in decisions.items()), Option("refer", "Refer"))
    missing = tuple(sorted((Option(fact, topics()[fact].label) for fact in facts), key=lambda o: o.label))
    return (
        Choice(id="decision", label="Decision", options=options),
        *fields,
        Choice(id="missing", label="Missing fact", options=missing, when=When("decision", ("refer",))),
        Text(id="code", label="Class code used", marked_by="match", scored=False),
        NOTE,
    )
