"""The conditions, slips and form."""

from collections import Counter
from collections.abc import Iterator

from task_packs.model.forms import Choice, Option
from task_packs.tasks.actuarial.compliance.rating_variables import method, simulation
from task_packs.tasks.actuarial.compliance.rating_variables.method import Filing
from task_packs.tasks.actuarial.find_frame.parts import location
from task_packs.tasks.actuarial.find_frame.task import FindTask

_ON_THE_PAGES = ("banned_variable_used", "spread_cap_exceeded", "factor_unsupported")


class RatingVariables(FindTask[Filing]):
    id = "REG-01"
    title = "Rating variable review for a multistate filing"
    area = "Compliance"
    minutes = {1: 7, 2: 16, 3: 22}  # noqa: RUF012
    conditions = (
        Option(
            "banned_variable_used",
            "Banned variable used",
            "A variable in use measures a banned characteristic.",
        ),
        Option(
            "banned_input_embedded",
            "Banned input embedded",
            "A score or tier in use takes a banned characteristic as an input.",
        ),
        Option(
            "spread_cap_exceeded",
            "Spread cap exceeded",
            "Highest over lowest proposed factor is above a cap.",
        ),
        Option(
            "factor_unsupported",
            "Factor unsupported",
            "A proposed factor is not between current and indicated.",
        ),
    )
    plantable = {1: _ON_THE_PAGES, 2: _ON_THE_PAGES, 3: ("banned_input_embedded",)}  # noqa: RUF012
    decoy_label = "Banned input, but another version or a later start"
    slips = {  # noqa: RUF012
        "factor_pages_only": "a review of the factor pages that never opens the score definitions",
        "countrywide_definitions": "a review of the countrywide scores against every ban, whatever its dates",
        "dates_ignored": "a review that applies every rule, whatever its dates",
        "bulletins_ignored": "a review that takes start dates as enacted, without the bulletins",
        "neutral_counted": "a review that treats a neutralised variable as used",
        "highest_factor_as_spread": "a review that holds the highest factor, not the spread, to the cap",
    }
    direct = "factor_pages_only"
    overcorrection = "countrywide_definitions"

    simulate = staticmethod(simulation.simulate)
    read = staticmethod(method.read)
    innocent_cause = staticmethod(method.why_no_breach)
    method = staticmethod(method.review_filing)

    def locations(self, data: Filing) -> tuple[Choice, ...]:
        return (
            location("state", "State", data.effective, self.conditions),
            location("variable", "Rating variable", data.measures, self.conditions),
        )

    def reconcile(self, data: Filing) -> Iterator[str]:
        citations = Counter((rule.state, rule.citation) for rule in data.rules)
        if max(citations.values()) > 1 or data.moved.keys() - citations.keys():
            yield "A citation does not name exactly one rule."
        if len(data.pages) != len(data.effective) * len(data.measures):
            yield "Some state has no page for a variable in the dictionary."
        if any(rule.end and rule.end < rule.start for rule in data.rules):
            yield "A rule ends before it starts."

    def symptom(self, data: Filing) -> float:
        return float(len(method.exposed_bans(data)))


TASKS = (RatingVariables(),)
