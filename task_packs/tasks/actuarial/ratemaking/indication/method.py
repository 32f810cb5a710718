"""Projects premium and losses to the new rates' period, and turns their ratio into a rate change."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.parts import Condition, Figures, Run
from task_packs.tasks.actuarial.ratemaking.credibility import square_root_rule
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, number, plain, table
from task_packs.tasks.kit.wording import Guideline, Phrasings, Statement
from task_packs.tasks.kit.years import in_years

GUIDELINE = Guideline("PRC-04")
PHRASINGS = Phrasings("PRC-04")


@dataclass(frozen=True)
class Provisions:
    """In the order of the exhibit's rows."""

    premium_trend: float
    loss_trend: float
    catastrophe_load: float
    ulae_load: float
    fixed: float
    variable: float
    profit: float
    complement: float


@dataclass(frozen=True)
class Book:
    years: Floats
    premium: Floats
    on_level: Floats
    reported: Floats
    cdf: Floats
    claims: Floats
    catastrophes: Floats
    """The listing's losses by year."""
    provisions: Provisions
    effective: float
    effective_by_day: float
    term: float
    """In years."""
    included: Statement | None = None
    """The note that reported losses include the listed catastrophes."""
    excluded: Statement | None = None

    @property
    def loss_ratios(self) -> Floats:
        """Developed and on level, as the figures stand."""
        return self.reported * self.cdf / (self.premium * self.on_level)


def read(papers: Papers) -> Book:
    years, notes = papers.figures("experience", "year"), papers.prose("notes")
    catastrophes, effective = np.zeros(len(years)), papers.dates("filing", "effective")
    if "catastrophes" in papers:
        in_year = papers.figures("catastrophes", "year") == years[:, None]
        catastrophes = in_year @ papers.figures("catastrophes", "reported")
    columns = ("premium", "on_level", "reported", "cdf", "claims")
    return Book(
        years=years,
        catastrophes=catastrophes,
        provisions=Provisions(*papers.figures("provisions", "value").tolist()),
        effective=in_years(effective)[0],
        effective_by_day=in_years(effective, by_day=True)[0],
        term=papers.figures("filing", "term")[0] / 12,
        included=PHRASINGS.stated(notes, "included"),
        excluded=PHRASINGS.stated(notes, "excluded"),
        **{name: papers.figures("experience", name) for name in columns},
    )


def trend_periods(years: Floats, effective: float, term: float) -> Floats:
    """Premium starts half a term earlier than losses and ends half a term earlier, so one serves both."""
    return effective + term / 2 - years


def indicate(data: Book, run: Run) -> Figures:
    provisions = data.provisions
    effective = data.effective_by_day if "days" in run else data.effective
    periods = trend_periods(data.years, effective, data.term)
    on_level = np.ones_like(periods) if "premium_not_on_level" in run else data.on_level
    premium_trend = run.rounded((1 + provisions.premium_trend) ** periods)
    premium = run.rounded(data.premium * on_level * premium_trend, 0)

    removes = (
        "catastrophes_counted_twice" not in run if data.included else "catastrophes_removed_twice" in run
    )
    removed = data.catastrophes * removes
    loss_periods = effective - (data.years + 0.5) if "losses_trended_to_effective_date" in run else periods
    loss_trend = run.rounded((1 + provisions.loss_trend) ** loss_periods)
    ulae = 1 if "ulae_omitted" in run else 1 + provisions.ulae_load
    loads = (1 + provisions.catastrophe_load) * ulae
    losses = run.rounded((data.reported - removed) * data.cdf * loss_trend * loads, 0)
    if run.shown:
        years = plain("year", "Year", data.years)
        run.step(
            f"Projected premium comes to {premium.sum():,.0f}.",
            table(
                "premium",
                "Projected premium",
                years,
                number("earned", "Earned premium", data.premium),
                number("on_level", "On-level factor used", on_level, 4),
                number("period", "Years of trend", periods, 3),
                number("trend", "Trend factor", premium_trend, 4),
                number("projected", "Projected", premium),
            ),
            [GUIDELINE.at("Premium")],
        )
        run.step(
            f"{'Listed catastrophes are taken out' if removed.any() else 'Losses are as reported'}. "
            f"Developed, trended and multiplied by {1 + provisions.catastrophe_load:.3f} for catastrophes "
            f"and {ulae:.3f} for ULAE, they come to {losses.sum():,.0f}.",
            table(
                "losses",
                "Projected losses",
                years,
                number("reported", "Reported", data.reported),
                number("removed", "Taken out", removed),
                number("cdf", "Factor to ultimate", data.cdf, 3),
                number("period", "Years of trend", loss_periods, 3),
                number("trend", "Trend factor", loss_trend, 4),
                number("projected", "Projected", losses),
            ),
            [GUIDELINE.at("Catastrophes"), GUIDELINE.at("Losses")],
        )
    return rate_change(float(losses.sum() / premium.sum()), float(data.claims.sum()), provisions, run)


def rate_change(loss_ratio: float, claims: float, provisions: Provisions, run: Run) -> Figures:
    loss_ratio, permissible = run.rounded(loss_ratio, 4), 1 - provisions.variable - provisions.profit
    fixed = provisions.fixed
    if "fixed_expense_as_variable" in run:
        fixed, permissible = 0, permissible - fixed
    indicated = run.rounded((loss_ratio + fixed) / permissible - 1, 4)
    weight = run.rounded(float(square_root_rule(claims)), 4)
    change = weight * indicated + (1 - weight) * provisions.complement
    if run.shown:
        run.step(
            f"The loss ratio is {loss_ratio:.2%}. Adding {fixed:.1%} of fixed expense and dividing by "
            f"{permissible:.1%} indicates {indicated:+.2%}.",
            evidence=[GUIDELINE.at("Indication")],
        )
        run.step(
            f"{claims:,.0f} claims have credibility of {weight:.4f}. With a complement of "
            f"{provisions.complement:+.1%}, the change is {change:+.2%}.",
            evidence=[GUIDELINE.at("Credibility")],
        )
    return {"loss_ratio": 100 * loss_ratio, "change": 100 * change}


def condition(data: Book) -> Condition | None:
    note = data.included or data.excluded
    if note is None:
        return None
    at = int(data.catastrophes.argmax())
    evidence = Evidence("notes", quote=note.quote), cells_at("experience", [at], "reported")
    said = f"Accident year {data.years[at]:.0f} is high"
    if data.included:
        said += f" because it includes {data.catastrophes[at]:,.0f} of catastrophe losses, in $000."
        return Condition("catastrophes_included", said, evidence)
    said += ", but its losses already exclude the listed catastrophes: nothing is taken out."
    return Condition("catastrophes_excluded", said, evidence)


def reconcile(data: Book) -> Iterator[str]:
    if (data.catastrophes >= data.reported).any():
        yield "A year's catastrophe losses are not less than its reported losses."
    if data.catastrophes.any() and data.catastrophes.argmax() != data.loss_ratios.argmax():
        yield "The year that the notes call the worst is not."
    if data.effective <= data.years[-1] + 1:
        yield "The new rates take effect before the experience period ends."
