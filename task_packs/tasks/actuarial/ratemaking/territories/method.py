"""Caps losses, adjusts exposure for class mix, and weights each territory by its credibility."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from task_packs.tasks.actuarial.frame.parts import Condition, Figures, Run
from task_packs.tasks.actuarial.ratemaking.credibility import FULL_STANDARD, square_root_rule
from task_packs.tasks.kit.rounding import Floats, Ints
from task_packs.tasks.kit.tables import Papers, cells_at, number, table, text
from task_packs.tasks.kit.wording import Guideline

GUIDELINE = Guideline("PRC-01")
_STANDS_OUT = 1.2
"""A pure premium this far above the current relativity is tier 3's symptom."""


@dataclass(frozen=True)
class Book:
    territories: tuple[str, ...]
    base: int
    cap: float
    exposure: Floats
    claims: Floats
    losses: Floats
    current: Floats
    by_class: Floats
    """Car-years, with a row for each territory."""
    class_relativities: Floats
    large: Floats
    large_territory: Ints

    @cached_property
    def excess(self) -> Floats:
        return self.by_territory(np.maximum(self.large - self.cap, 0))

    @cached_property
    def class_level(self) -> Floats:
        """The average class relativity."""
        return self.by_class @ self.class_relativities / self.exposure

    @cached_property
    def above_current(self) -> Floats:
        """Capped losses per car-year, against the base territory's, over the current relativity."""
        pure = (self.losses - self.excess) / self.exposure
        ratios: Floats = pure / pure[self.base] / self.current
        return ratios

    def by_territory(self, amounts: Floats) -> Floats:
        return np.bincount(self.large_territory, amounts, len(self.territories)).astype(float)


def read(papers: Papers) -> Book:
    parameters = GUIDELINE.parameters(papers.prose("guideline"))
    territories = papers.labels("experience", "territory")
    classes = papers.table("class_mix").columns[1:]
    return Book(
        territories=territories,
        base=territories.index(parameters["base"]),
        cap=parameters["cap"],
        by_class=np.column_stack([papers.figures("class_mix", column.id) for column in classes]),
        class_relativities=papers.figures("classes", "relativity"),
        large=papers.figures("large_claims", "amount"),
        large_territory=np.array(list(map(territories.index, papers.labels("large_claims", "territory")))),
        **{name: papers.figures("experience", name) for name in ("exposure", "claims", "losses", "current")},
    )


def relativities(data: Book, run: Run) -> Figures:
    uncapped, mix_ignored = "large_claims_uncapped" in run, "class_mix_ignored" in run
    losses = data.losses if uncapped else data.losses - data.excess
    exposure = data.exposure if mix_ignored else run.rounded(data.exposure * data.class_level, 0)
    pure = run.rounded(losses / exposure, 2)
    statewide = run.rounded(float(losses.sum() / exposure.sum()), 2)
    indicated = run.rounded(pure / statewide)
    mean = 1.0 if "complement_not_normalised" in run else float(data.current @ exposure / exposure.sum())
    complement = run.rounded(data.current / run.rounded(mean, 4))
    weight, rule = _credibility(data.claims, run)
    weighted = run.rounded(weight * indicated + (1 - weight) * complement)
    divisor = 1.0 if "not_rebased" in run else weighted[data.base]
    rebased = weighted / divisor
    if run.shown:
        names = text("territory", "Territory", data.territories)
        run.step(
            f"Losses are {'left uncapped' if uncapped else f'capped at ${data.cap:,.0f} a claim'} and "
            f"car-years are {'taken as they stand' if mix_ignored else 'adjusted for class mix'}. The "
            f"statewide pure premium is ${statewide:,.2f}.",
            table(
                "indicated",
                "Indicated relativities",
                names,
                number("excess", "Excess removed", data.losses - losses),
                number("losses", "Losses used", losses),
                number("level", "Class factor", exposure / data.exposure, 4),
                number("exposure", "Exposure used", exposure),
                number("pure", "Pure premium", pure, 2),
                number("indicated", "Indicated", indicated, 4),
            ),
            [GUIDELINE.at("Adjusted exposure")],
        )
        run.step(
            f"The complement is the current relativity over {mean:.4f}, and credibility is {rule}. The "
            f"weighted relativities are divided by {divisor:.4f}.",
            table(
                "weighted",
                "Weighted relativities",
                names,
                number("weight", "Credibility", weight, 4),
                number("complement", "Complement", complement, 4),
                number("weighted", "Weighted", weighted, 4),
                number("rebased", "Relativity", rebased, 4),
            ),
            [GUIDELINE.at("Credibility")],
        )
    return {"relativities": np.delete(rebased, data.base)}


def _credibility(claims: Floats, run: Run) -> tuple[Floats, str]:
    if "credibility_ignored" in run:
        return np.ones_like(claims), "taken as full everywhere"
    if "linear_credibility" in run:
        return np.minimum(claims / FULL_STANDARD, 1), "claims over 1,082"
    return run.rounded(square_root_rule(claims), 4), "the square root of claims over 1,082"


def condition(data: Book) -> Condition | None:
    at = int(data.above_current.argmax())
    if data.above_current[at] < _STANDS_OUT:
        return None
    mix = data.class_level[at] / data.class_level[data.base]
    said = f"{data.territories[at]}'s pure premium is {data.above_current[at] - 1:.0%} above its relativity"
    classes = (f"class_{column}" for column in range(len(data.class_relativities)))
    evidence = (cells_at("class_mix", [at], *classes), cells_at("experience", [at], "losses", "current"))
    if mix >= _STANDS_OUT:
        said += f", because young drivers put its average class relativity {mix - 1:.0%} above the base's."
        return Condition("young_drivers", said, evidence)
    return Condition("territory_worse", f"{said}, and its class mix is ordinary: the gap is real.", evidence)


def reconcile(data: Book) -> Iterator[str]:
    if (data.by_class.sum(axis=1) != data.exposure).any():
        yield "Car-years by class do not sum to the territory's."
    if (data.by_territory(data.large) > data.losses).any():
        yield "A territory's large claims exceed its losses."
    if data.current[data.base] != 1:
        yield "The base territory's current relativity is not 1."
