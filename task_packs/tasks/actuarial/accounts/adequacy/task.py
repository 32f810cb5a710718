"""The errors, scenarios and gates."""

from collections.abc import Iterator

from task_packs.model.forms import Figure, Tolerance
from task_packs.model.keys import Margin
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.accounts.adequacy.method import (
    Account,
    price_account,
    read,
)
from task_packs.tasks.actuarial.accounts.adequacy.simulation import simulate
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Condition, Error, Figures, Scenario, at_least
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.kit.tables import cells_at

_SMALL = ("losses_undeveloped", "expenses_as_markup")
_FULL = (*_SMALL, "capped_before_trend", "expiring_exposure_used")


class PricingAdequacy(CheckTask[Account]):
    id = "UW-01"
    title = "Pricing adequacy of a quoted account"
    area = "Account pricing"
    minutes = {1: 12, 2: 22, 3: 28}  # noqa: RUF012
    errors = (
        Error(
            "losses_undeveloped",
            "Losses not developed",
            "Every development factor is taken as 1, in the experience rate and in its credibility.",
            "the price with no loss development",
        ),
        Error(
            "capped_before_trend",
            "Capped before trend",
            "Each claim is capped first and trended afterwards.",
            "the price with claims capped before they are trended",
        ),
        Error(
            "expiring_exposure_used",
            "Expiring exposure used",
            "The rate is applied to the expiring vehicles of the locations kept, not to those projected.",
            "the price on expiring vehicles",
        ),
        Error(
            "expenses_as_markup",
            "Expenses as a markup",
            "Cost is multiplied by one plus commission, variable expense and profit, not divided by one "
            "minus them.",
            "the price with expenses added as a markup",
        ),
        Error(
            "sold_operation_kept",
            "Sold operation kept",
            "The losses and vehicles of a location that was sold stay in the experience.",
            "the price with the sold location left in the experience",
        ),
        Error(
            "continuing_operation_removed",
            "Continuing operation removed",
            "The losses and vehicles of a location that is still insured are taken out of the experience.",
            "the price with a continuing location taken out of the experience",
        ),
    )
    scenarios = (
        Scenario(1, _SMALL),
        Scenario(2, _FULL),
        Scenario(3, (*_FULL, "sold_operation_kept"), "depot_sold", "The worst depot was sold", "trap"),
        Scenario(
            3, (*_FULL, "continuing_operation_removed"), "depot_kept", "The worst depot remains", "decoy"
        ),
    )
    direct = "sold_operation_kept"
    overcorrection = "continuing_operation_removed"

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(price_account)

    def fields(self, data: Account) -> Fields:
        return (
            Figure(
                id="premium", label="Technical premium", unit="$", decimals=0, tolerance=Tolerance(0.005, 1)
            ),
            Figure(
                id="adequacy", label="Quoted over technical", decimals=3, tolerance=Tolerance(absolute=0.006)
            ),
        )

    def condition(self, data: Account) -> Condition | None:
        if not data.restructured:
            return None
        evidence = (
            cells_at("schedule", [data.named], "status"),
            Evidence("letter", quote=data.restructured.quote),
        )
        said = (
            f"{data.locations[data.named]} drives the losses, and the broker says that it was restructured."
        )
        if data.sold[data.named]:
            return Condition("depot_sold", f"{said} The location schedule shows that it was sold.", evidence)
        return Condition(
            "depot_kept", f"{said} It is still on the location schedule, so it counts.", evidence
        )

    def reconcile(self, data: Account) -> Iterator[str]:
        if (data.paid_and_reserved != data.incurred).any():
            yield "Paid and reserved amounts do not sum to incurred."
        if ((data.projected == 0) != data.sold).any():
            yield "The schedule's vehicles disagree with what it says was sold."

    def symptom(self, data: Account) -> float:
        """The named location's losses per vehicle over the rest of the fleet's."""
        there, vehicles = data.claim_location == data.named, data.vehicles[:-1].sum(axis=0)
        elsewhere = data.incurred[~there].sum() / (vehicles.sum() - vehicles[data.named])
        return float(data.incurred[there].sum() / vehicles[data.named] / elsewhere)

    def gates(self, data: Account, scenario: Scenario) -> Iterator[Margin]:
        if scenario.variant:
            times = self.symptom(data)
            said = f"The named location loses {times:.1f} times as much a vehicle as the rest; 2 is required."
            yield at_least(SIGNAL, said, times, 2)

    def plausible(self, data: Account, figures: Figures) -> bool:
        return bool(0.6 < figures["adequacy"] < 1.45)


TASKS = (PricingAdequacy(),)
