"""RSV-04: a Cape Cod estimate."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from task_packs.model.exhibits import Exhibit, Prose
from task_packs.model.forms import Figure, Tolerance
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Case, Condition, Error, Figures, Run, Scenario
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats, half_up
from task_packs.tasks.kit.tables import Papers, cells_at, number, percent, plain, table, text
from task_packs.tasks.kit.wording import Statement, pick

_LINES = ("General liability", "Commercial auto liability", "Commercial multi-peril liability")
_UNTRENDED = ("premium_not_used_up", "premium_not_on_level", "paid_pattern_on_reported")
_TRENDED = (*_UNTRENDED, "losses_not_trended", "elr_not_detrended")


@dataclass(frozen=True)
class Book:
    years: tuple[str, ...]
    premium: Floats
    on_level: Floats
    reported: Floats
    paid: Floats
    reported_cdf: Floats
    paid_cdf: Floats
    trend: float
    cession: Floats
    ceded_premium: Floats
    net: Statement | None = None
    """The footnote that puts premium net of the quota share."""
    gross: Statement | None = None


class CapeCod(CheckTask[Book]):
    id = "RSV-04"
    title = "Cape Cod ultimate"
    area = "Reserving"
    minutes = {1: 8, 2: 14, 3: 20}  # noqa: RUF012
    errors = (
        Error(
            "premium_not_used_up",
            "Premium not used up",
            "The expected loss ratio is taken on full on-level premium, not on used-up premium.",
            "the estimate with full premium in place of used-up premium",
        ),
        Error(
            "premium_not_on_level",
            "Premium not on level",
            "Earned premium is used throughout without the on-level factors.",
            "the estimate without on-level factors",
        ),
        Error(
            "losses_not_trended",
            "Losses not trended",
            "Every trend factor is taken as 1.",
            "the estimate with no loss trend",
        ),
        Error(
            "elr_not_detrended",
            "Loss ratio not detrended",
            "The expected loss ratio is applied to every year without dividing by that year's trend factor.",
            "the estimate with the loss ratio left at the latest year's level",
        ),
        Error(
            "paid_pattern_on_reported",
            "Paid pattern on reported losses",
            "The paid factors to ultimate are used throughout in place of the reported ones.",
            "the estimate with paid development factors on reported losses",
        ),
        Error(
            "basis_mismatch",
            "Reinsurance bases differ",
            "Premium that is net of reinsurance is set against gross losses.",
            "the estimate with net premium against gross losses",
        ),
    )
    scenarios = (
        Scenario(1, _UNTRENDED),
        Scenario(2, _TRENDED),
        Scenario(3, (*_TRENDED, "basis_mismatch"), "premium_net", "Premium net of a quota share", "trap"),
        Scenario(3, _TRENDED, "experience_worsened", "Treaty in place, but all amounts gross", "decoy"),
    )
    direct = "basis_mismatch"
    overcorrection = "gross_premium_grossed_up"

    def simulate(self, scenario: Scenario, rng: np.random.Generator, prose: np.random.Generator) -> Case:
        tier = scenario.tier
        count = 5 if tier == 1 else int(rng.integers(8, 11))
        years, back = int(rng.integers(2023, 2026)) - np.arange(count)[::-1], np.arange(count)[::-1]
        trend = 0.0 if tier == 1 else half_up(rng.uniform(0.03, 0.08), 3)
        on_level = half_up(_on_level_factors(rng, count, trend), 3)
        volume = rng.uniform(25_000, 110_000) / (1 + trend + rng.uniform(0, 0.03)) ** back
        premium = half_up(volume * rng.normal(1, 0.015, count) / on_level)
        cession = np.zeros(count)
        if tier == 3:
            cession[-int(rng.integers(2, 4)) :] = pick(rng, (0.15, 0.2, 0.25, 0.3, 0.35))
        # Trap and decoy show the same figures: only what the premium column means differs.
        loss_ratio = rng.uniform(0.55, 0.72 if tier == 3 else 0.8) / (1 + trend) ** back / (1 - cession)
        ultimate = premium * on_level * loss_ratio * rng.normal(1, 0.02 if tier == 1 else 0.045, count)
        first, decay = np.log(rng.uniform(1.8, 4.0)), rng.uniform(0.45, 0.58)
        reported_cdf = half_up(np.exp(first * decay**back), 3)
        paid_cdf = half_up(np.exp((first + rng.uniform(0.6, 1.0)) * (decay + 0.1) ** back), 3)
        reported = half_up(ultimate / reported_cdf)
        paid = ultimate / paid_cdf ** rng.normal(1, 0.04, count)

        company, line = insurer(prose), pick(prose, _LINES)
        valued = f"$000 at December 31, {years[-1]}, including ALAE."
        claims = ultimate * (1 + trend) ** back / rng.uniform(18, 45) / reported_cdf**0.3
        experience = table(
            "experience",
            "Experience",
            plain("year", "Accident year", years),
            number("premium", "Earned premium", premium),
            number("on_level", "On-level factor", on_level, 3),
            *([number("claims", "Reported claims", rng.poisson(claims))] if tier > 1 else []),
            number("paid", "Paid losses", paid),
            number("reported", "Reported losses", reported),
            number("paid_cdf", "Paid factor to ultimate", paid_cdf, 3),
            number("reported_cdf", "Reported factor to ultimate", reported_cdf, 3),
            note=f"{valued} The finance notes give the reinsurance basis.",
        )
        trap = scenario.variant == "trap"
        facts = ["treaty", "premium_net" if trap else "premium_gross"] if tier == 3 else ["no_treaty"]
        notes = self.phrasings.memo(prose, facts, company=company, start=years[cession.argmax()])
        exhibits: list[Exhibit] = [self.guideline.exhibit(trend=trend), experience]
        if tier == 3:
            schedule = table(
                "cessions",
                "Cession schedule",
                plain("year", "Accident year", years),
                percent("share", "Share ceded", cession),
                number("premium", "Ceded earned premium", premium * cession / (1 - cession * trap)),
                number("reported", "Ceded reported losses", reported * cession),
                percent(
                    "commission", "Ceding commission", np.where(cession, rng.integers(24, 33) / 100, np.nan)
                ),
                note=valued,
            )
            exhibits.append(schedule)
        setting = (
            f"An analyst at {company} has estimated the expected loss ratio and total IBNR of its "
            f"{line.lower()} book at December 31, {years[-1]}."
        )
        exhibits.append(Prose("notes", "Finance notes", notes))
        return Case(setting, tuple(exhibits), line, f"{valued} Gross of reinsurance.")

    def read(self, papers: Papers) -> Book:
        names = ("premium", "on_level", "reported", "paid", "reported_cdf", "paid_cdf")
        premium, on_level, reported, paid, reported_cdf, paid_cdf = (
            papers.figures("experience", n) for n in names
        )
        ceded, notes = "cessions" in papers, papers.prose("notes")
        return Book(
            papers.labels("experience", "year"),
            premium,
            on_level,
            reported,
            paid,
            reported_cdf,
            paid_cdf,
            trend=self.guideline.parameters(papers.prose("guideline"))["trend"],
            cession=papers.figures("cessions", "share") if ceded else 0 * premium,
            ceded_premium=papers.figures("cessions", "premium") if ceded else 0 * premium,
            net=self.phrasings.stated(notes, "premium_net"),
            gross=self.phrasings.stated(notes, "premium_gross"),
        )

    def fields(self, data: Book) -> Fields:
        return (
            Figure(
                id="elr", label="Expected loss ratio", unit="%", decimals=1, tolerance=Tolerance(absolute=0.2)
            ),
            Figure(id="ibnr", label="Total IBNR", unit="$000", decimals=0, tolerance=Tolerance(0.005, 1)),
        )

    def method(self, data: Book, run: Run) -> Figures:
        grossed = (data.net and "basis_mismatch" not in run) or "gross_premium_grossed_up" in run
        gross = run.rounded(data.premium / (1 - data.cession), 0) if grossed else data.premium
        premium = gross if "premium_not_on_level" in run else run.rounded(gross * data.on_level, 0)
        rate = 0 if "losses_not_trended" in run else data.trend
        trend = run.rounded((1 + rate) ** np.arange(len(premium))[::-1].astype(float))
        cdf = data.paid_cdf if "paid_pattern_on_reported" in run else data.reported_cdf
        used_up = premium if "premium_not_used_up" in run else run.rounded(premium / cdf, 0)
        trended = run.rounded(data.reported * trend, 0)
        elr = run.rounded(float(trended.sum() / used_up.sum()), 4)
        by_year = elr / (np.ones_like(trend) if "elr_not_detrended" in run else trend)
        unreported = run.rounded(1 - 1 / cdf, 4)
        ibnr = run.rounded(by_year * premium * unreported, 0)
        if run.shown:
            years = text("year", "Accident year", data.years)
            run.step(
                "Premium for the treaty years is net, so it is divided by one minus the share ceded."
                if grossed
                else "Premium is taken as gross, as it stands.",
                table(
                    "premium",
                    "Premium",
                    years,
                    number("shown", "As shown", data.premium),
                    number("gross", "Gross", gross),
                    number("factor", "On-level factor used", premium / gross, 3),
                    number("on_level", "On level", premium),
                ),
                [self.guideline.at("Reinsurance basis")],
            )
            run.step(
                f"Losses of {trended.sum():,.0f} over premium of {used_up.sum():,.0f} give an expected loss "
                f"ratio of {elr:.2%}.",
                table(
                    "elr",
                    "Expected loss ratio",
                    years,
                    number("reported", "Reported", data.reported),
                    number("trend", "Trend factor", trend, 3),
                    number("trended", "Trended", trended),
                    number("cdf", "Factor to ultimate", cdf, 3),
                    number("used_up", "Premium in the ratio", used_up),
                ),
                [self.guideline.at("Expected loss ratio")],
            )
            run.step(
                f"Loss ratio times premium times the unreported share gives IBNR of {ibnr.sum():,.0f}.",
                table(
                    "ibnr",
                    "IBNR",
                    years,
                    percent("elr", "Loss ratio", by_year, 2),
                    percent("unreported", "Unreported", unreported, 2),
                    number("ibnr", "IBNR", ibnr),
                    number("ultimate", "Ultimate", data.reported + ibnr),
                ),
                [self.guideline.at("IBNR")],
            )
        return {"elr": 100 * elr, "ibnr": float(ibnr.sum())}

    def condition(self, data: Book) -> Condition | None:
        footnote = data.net or data.gross
        if footnote is None:
            return None
        rows = np.flatnonzero(data.cession)
        evidence = Evidence("notes", quote=footnote.quote), cells_at("cessions", rows, "share", "premium")
        jump = f"Loss ratios jump from {data.years[rows[0]]}, when a {data.cession[-1]:.0%} quota share began"
        if data.net:
            return Condition(
                "premium_net", f"{jump}, because premium is net of it and losses are gross.", evidence
            )
        return Condition(
            "experience_worsened", f"{jump}, but both columns are gross: the jump is real.", evidence
        )

    def reconcile(self, data: Book) -> Iterator[str]:
        if (data.paid > data.reported).any():
            yield "Paid losses exceed reported losses."
        gross = data.premium + (data.ceded_premium if data.net else 0)
        if np.abs(gross * data.cession - data.ceded_premium).max() > 1:
            yield "Ceded premium is not the stated share of gross premium."

    def symptom(self, data: Book) -> float:
        ratios = data.reported * data.reported_cdf / data.premium
        return float(ratios[-2:].mean() / ratios[:-3].mean())


def _on_level_factors(rng: np.random.Generator, count: int, trend: float) -> Floats:
    """Rates drift upwards through a market cycle; the latest year is nearly at today's level."""
    cycle = np.sin(rng.uniform(0, 2 * np.pi) + np.arange(count) * 2 * np.pi / rng.uniform(6, 9))
    changes = (
        rng.uniform(0.02, 0.03)
        + trend / 4
        + (0.055 if trend else 0.015) * cycle
        + rng.normal(0, 0.008, count)
    )
    changes[-1] /= 2
    factors: Floats = (1 + changes)[::-1].cumprod()[::-1]
    return factors


TASKS = (CapeCod(),)
