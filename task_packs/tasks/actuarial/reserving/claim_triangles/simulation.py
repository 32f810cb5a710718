"""Publishes the simulated transactions with their dictionary and, at tier 3, the conversion papers."""

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose
from task_packs.tasks.actuarial.frame.parts import Case, Scenario
from task_packs.tasks.actuarial.reserving.claim_triangles.method import GUIDELINE, TYPES
from task_packs.tasks.actuarial.reserving.claim_triangles.transactions import converted, simulate_transactions
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.tables import date, number, plain, table, text
from task_packs.tasks.kit.wording import Phrasings, pick
from task_packs.tasks.kit.years import recent_years

_DICTIONARY, _CONVERSION = Phrasings("RSV-05"), Phrasings("RSV-05-conversion")
_LINES = ("Commercial auto", "Commercial multi-peril", "Motor truck cargo", "Garage")


def simulate(scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
    tier = scenario.tier
    years = recent_years(rng, 3 if tier == 1 else 5)
    rows = simulate_transactions(rng, tier, years)
    company, line = insurer(prose), pick(prose, _LINES)
    conversion: list[Exhibit] = []
    if tier == 3:
        year = years[rng.integers(2, 4)]
        saturday = np.busday_offset(f"{year}-05-01", rng.integers(24), roll="forward", weekmask="Sat")
        rows, old, new = converted(rng, rows, np.array(saturday), loaded_twice=scenario.variant == "trap")
        note = _CONVERSION.memo(prose, ("moved balances history", "fees"), company=company, year=year)
        conversion = [
            Prose("conversion", "Conversion note", note),
            table(
                "cross_reference",
                "Cross-reference",
                plain("old", "Old claim number", old),
                plain("new", "New claim number", new),
                note=f"Every claim that was renumbered in {year}.",
            ),
        ]
    # In no order within a day: by claim number, repeats would fall into a pattern.
    rows = rows[np.lexsort((rng.random(len(rows)), rows["posting"]))]
    basis = "Gross of reinsurance, including ALAE."
    fields = ("claim", "dates", "payments", *["recoveries"] * (tier > 1), "reserves")
    exhibits = (
        GUIDELINE.exhibit(year=years[-1]),
        table(
            "transactions",
            "Transactions",
            plain("claim", "Claim", rows["claim"]),
            date("accident", "Accident date", rows["accident"]),
            date("report", "Report date", rows["report"]),
            date("posting", "Posting date", rows["posting"]),
            text("type", "Type", map(TYPES.__getitem__, rows["type"].tolist())),
            number("amount", "Amount", rows["amount"], 2),
            note=f"Dollars, as posted to {rows['posting'][-1]}. {basis}",
        ),
        Prose("dictionary", "Data dictionary", _DICTIONARY.dictionary(prose, fields, company=company)),
        *conversion,
    )
    setting = (
        f"An analyst at {company} has built paid and reported triangles for a {line.lower()} program from "
        "its claim transactions."
    )
    return Case(setting, exhibits, line, f"Cumulative, $000 at December 31, {years[-1]}. {basis}")
