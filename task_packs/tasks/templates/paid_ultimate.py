"""IB-ULT: the chain-ladder ultimate of a paid triangle."""

import numpy as np

from task_packs.model.forms import Answer, AnswerForm, Figure, Grid, Tolerance
from task_packs.model.instances import Instance
from task_packs.tasks.actuarial.frame.parts import Run
from task_packs.tasks.draws import Draw
from task_packs.tasks.kit import triangles
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells, number, table, text
from task_packs.tasks.kit.years import recent_years
from task_packs.tasks.templates.template import Template


class PaidUltimate(Template):
    id = "IB-ULT"
    title = "Chain-ladder ultimate"
    area = "Reserving"
    minutes = {3: 8}  # noqa: RUF012
    scored = "total"
    slips = {  # noqa: RUF012
        "simple_average": "the chain ladder with simple averages of the link ratios",
        "latest_link_only": "the chain ladder with the latest link ratios alone",
        "unmatched_rows": "the chain ladder with the unmatched latest year in each denominator",
        "cdf_one_age_out": "the chain ladder with each cumulative factor taken one age late",
        "reserve_for_ultimate": "the reserve, not the ultimate",
        "thousands_for_dollars": "the total in thousands, not dollars",
    }
    direct = "simple_average"

    def pose(self, draw: Draw, rng: np.random.Generator) -> Instance:
        size = 5 + int(3 * draw.dealt("size", 6))
        years = recent_years(rng, size)
        volume = np.geomspace(rng.uniform(450, 750), rng.uniform(1500, 2300), size) * rng.normal(
            1, 0.06, size
        )
        pattern = np.geomspace(rng.uniform(0.5, 1.2), rng.uniform(0.02, 0.06), size - 1)
        # The pattern drifts as the book grows; otherwise every average would give the same total.
        drift = 1 + rng.choice((-1, 1)) * rng.uniform(0.14, 0.24) * np.linspace(-1, 1, size)[:, None]
        links = 1 + pattern * drift * rng.normal(1, 0.07, (size, size - 1))
        paid = np.column_stack([volume, links]).cumprod(axis=1)
        note = f"Cumulative, $000 at December 31, {years[-1]}. Gross of reinsurance, including ALAE."
        triangle = triangles.as_triangle("paid", "Paid losses", paid, years, "paid", note)
        question = (
            f"Estimate the total ultimate losses of {insurer(draw.stream('prose'))} for all accident years, "
            "by the chain ladder on its paid triangle. Use volume-weighted factors over all available "
            f"years. There is no development past {12 * size} months.\n\nThe triangle is in thousands; give "
            "the total in dollars. Only the total is marked."
        )
        return self.instance(draw, question=question, exhibits=(triangle,), form=_form(triangle.origins))

    def method(self, papers: Papers, run: Run) -> Answer:
        triangle = papers.triangle("paid")
        paid, size = triangles.as_array(triangle), len(triangle.ages)
        factors, how = _factors(paid, run)
        cdfs = triangles.to_ultimate(factors)
        applied = np.append(cdfs[1:], 1) if "cdf_one_age_out" in run else cdfs
        ultimates, latest = triangles.develop(paid, applied), triangles.latest(paid)
        thousands = float(ultimates.sum() - latest.sum() * ("reserve_for_ultimate" in run))
        total = round(thousands * (1 if "thousands_for_dollars" in run else 1000), 2)
        if run.shown:
            run.step(
                f"Each factor is {how}.",
                table(
                    "factors",
                    "Development factors",
                    text("ages", "Ages", triangles.spans(size)),
                    number("factor", "Factor", factors, 4),
                    number("cdf", "To ultimate", cdfs[:-1], 4),
                ),
            )
            less = f", less {latest.sum():,.0f} paid" if "reserve_for_ultimate" in run else ""
            run.step(
                f"The years add up to {ultimates.sum():,.1f}{less}, which is given as ${total:,.0f}.",
                table(
                    "ultimates",
                    "Ultimates",
                    text("year", "Accident year", triangle.origins),
                    number("latest", "Latest paid", latest),
                    number("cdf", "To ultimate", applied[::-1], 4),
                    number("ultimate", "Ultimate", ultimates, 1),
                ),
                [triangles.on_diagonal("paid", size, range(size))],
            )
        return {
            "factors": cells(factors[:, None], 6),
            "cdfs": cells(cdfs[:-1, None], 6),
            "ultimates": cells(ultimates[:, None], 3),
            "total": total,
        }


def _factors(paid: Floats, run: Run) -> tuple[Floats, str]:
    if "simple_average" in run:
        return np.nanmean(triangles.link_ratios(paid), axis=0), "the simple average of the link ratios"
    if "latest_link_only" in run:
        return triangles.weighted_factors(paid, 1), "the latest link ratio"
    if "unmatched_rows" in run:
        totals = np.nansum(paid, axis=0)
        return totals[1:] / totals[:-1], "the whole next column's total over this column's"
    return triangles.weighted_factors(
        paid
    ), "the next age's sum over this age's, for the years that have both"


def _form(years: tuple[str, ...]) -> AnswerForm:
    def working(field: str, label: str, rows: tuple[str, ...], decimals: int, unit: str = "") -> Grid:
        return Grid(
            id=field, label=label, rows=rows, columns=(label,), unit=unit, decimals=decimals, scored=False
        )

    size = len(years)
    # The marked figure comes first, or the three optional grids would push it out of sight.
    return (
        Figure(
            id="total", label="Total ultimate", unit="$", decimals=0, tolerance=Tolerance(0.0015, 500 * size)
        ),
        working("factors", "Age-to-age factors", tuple(triangles.spans(size)), 4),
        working("cdfs", "Factors to ultimate", tuple(map(str, triangles.ages(size - 1))), 4),
        working("ultimates", "Ultimates", years, 0, "$000"),
    )


TASKS = (PaidUltimate(),)
