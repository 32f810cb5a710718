"""The errors, scenarios and gates."""

from collections.abc import Iterator

import numpy as np

from task_packs.model.forms import Grid, Tolerance
from task_packs.model.keys import Margin
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.claims.litigation.method import NEVER, Extract, litigation, read
from task_packs.tasks.actuarial.claims.litigation.simulation import simulate
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Condition, Error, Figures, Run, Scenario, at_least
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.kit.tables import cells_at

_SMALL = ("latest_valuation_used", "alae_omitted", "closed_claims_only")
_FULL = (*_SMALL, "claimants_counted", "nil_claims_in_base")
_LEAST_JUMP = 1.25


class Litigation(CheckTask[Extract]):
    id = "CLM-02"
    title = "Litigation rate and severity by accident year"
    area = "Claims analytics"
    minutes = {1: 10, 2: 18, 3: 24}  # noqa: RUF012
    errors = (
        Error(
            "latest_valuation_used",
            "Latest valuation used",
            "Reports, suits, closings and amounts are all taken at the latest valuation, not at 24 months.",
            "the figures at the latest valuation",
        ),
        Error(
            "representation_as_suit",
            "Representation as suit",
            "A claim counts as litigated from the listing's attorney date or litigation flag, even where no "
            "suit was filed.",
            "the figures with attorneys' letters counted as suits",
        ),
        Error(
            "claimants_counted",
            "Claimants counted",
            "Each claimant is treated as a claim.",
            "the figures by claimant",
        ),
        Error(
            "nil_claims_in_base",
            "Nil claims in the base",
            "Claims closed with no indemnity and no suit stay in the base.",
            "the rate with nil claims in the base",
        ),
        Error(
            "alae_omitted",
            "ALAE omitted",
            "Severity is of indemnity alone.",
            "the severity without ALAE",
        ),
        Error(
            "closed_claims_only",
            "Closed claims only",
            "Severity is averaged over only the litigated claims that had closed; the rate is unaffected.",
            "the severity of closed claims only",
        ),
    )
    scenarios = (
        Scenario(1, (*_SMALL, "representation_as_suit")),
        Scenario(2, (*_FULL, "representation_as_suit")),
        Scenario(3, (*_FULL, "representation_as_suit"), "flag_widened", "The flag took in letters", "trap"),
        Scenario(3, _FULL, "more_suits", "Suits really rose", "decoy"),
    )
    direct = "representation_as_suit"

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(litigation)

    def fields(self, data: Extract) -> Fields:
        rows = tuple(map(str, data.years))
        return tuple(
            Grid(
                id=name,
                label=label,
                rows=rows,
                columns=(label,),
                unit=unit,
                decimals=places,
                tolerance=within,
            )
            for name, label, unit, places, within in (
                ("rate", "Litigation rate", "%", 2, Tolerance(absolute=0.1)),
                ("severity", "Litigated severity", "$", 0, Tolerance(0.005, 1)),
            )
        )

    def condition(self, data: Extract) -> Condition | None:
        if (definition := data.flag_widened or data.flag_unchanged) is None:
            return None
        quoted = Evidence("definitions", quote=definition.quote)
        said = (
            f"The flagged rate is {self.symptom(data):.1f} times as high from {definition.blanks['year']:.0f}"
        )
        letters = np.flatnonzero(data.claimants.attorney != data.claimants.suit)
        if len(letters):
            said += (
                f", when the flag took in attorneys' letters: {len(letters)} flagged claimants filed no suit."
            )
            return Condition("flag_widened", said, (quoted, cells_at("claimants", letters, "attorney")))
        return Condition("more_suits", f"{said}, and the register has a suit for every flag.", (quoted,))

    def reconcile(self, data: Extract) -> Iterator[str]:
        rows = data.claimants
        in_order = (data.accident <= rows.reported) & (
            rows.reported <= np.minimum(rows.attorney, rows.closed)
        )
        sued = rows.suit != NEVER
        if not (in_order.all() and ((rows.attorney <= rows.suit) & (rows.suit <= rows.closed))[sued].all()):
            yield "A claimant's dates are out of order."
        settled = rows.closed <= data.at_24_months[rows.year]
        if (np.diff(rows.indemnity + rows.alae, axis=0)[0] != 0)[settled].any():
            yield "A claimant's amounts move after closing."
        if data.flag_unchanged and (rows.attorney != rows.suit).any():
            yield "The flag is said to follow suits, but the register disagrees."

    def symptom(self, data: Extract) -> float:
        """The flagged rate from the year that the definitions name, over that of the years before."""
        definition = data.flag_widened or data.flag_unchanged
        assert definition
        rates, at = np.asarray(litigation(data, Run.of(self.direct))["rate"]), definition.blanks["year"]
        return float(rates[np.array(data.years) >= at].mean() / rates[np.array(data.years) < at].mean())

    def gates(self, data: Extract, scenario: Scenario) -> Iterator[Margin]:
        claims, least = data.claims, 10 if scenario.tier == 1 else 30
        suits = np.bincount(claims.year, claims.suit <= data.at_24_months[claims.year]).min()
        yield at_least(
            SIGNAL, f"The thinnest year has {suits:.0f} suits; {least} are required.", suits, least
        )
        if scenario.variant:
            jump = self.symptom(data)
            yield at_least(
                SIGNAL,
                f"The flagged rate jumps {jump:.2f} times; {_LEAST_JUMP} is required.",
                jump,
                _LEAST_JUMP,
            )

    def plausible(self, data: Extract, figures: Figures) -> bool:
        """Every figure keeps to one length, which would otherwise say which way an error went."""
        severity = np.asarray(figures["severity"])
        return bool(np.min(figures["rate"]) >= 10 and 10_000 <= severity.min() <= severity.max() < 99_999)


TASKS = (Litigation(),)
