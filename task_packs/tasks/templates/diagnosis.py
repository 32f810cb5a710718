"""IB-DIAG: whether an anomaly in a pair of triangles follows a row, a column or a diagonal."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from task_packs.model.forms import Answer, Choice, Option, Text
from task_packs.model.instances import Instance
from task_packs.model.keys import Margin, Planted
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.parts import Run, at_least
from task_packs.tasks.draws import Draw
from task_packs.tasks.kit import triangles
from task_packs.tasks.kit.names import insurer
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, percent, table, text
from task_packs.tasks.kit.wording import Phrasings
from task_packs.tasks.kit.years import recent_years
from task_packs.tasks.templates.template import Template

_SIZE = 6
_CLASSES = (
    Option(
        "accident_year",
        "Accident year",
        "One year's link ratios depart from the other years' at several ages.",
    ),
    Option(
        "development_age",
        "Development age",
        "One age's link ratios break the decay of the pattern in every year.",
    ),
    Option(
        "calendar_year", "Calendar year", "The link ratios along one diagonal depart from those above them."
    ),
)
_LABELS = {option.id: option.label for option in _CLASSES}
_COMMENTS = {
    "cause": "Likely cause",
    "effect": "Effect on a plain chain ladder",
    "alternative": "What you would do instead",
    "questions": "Questions for operations",
}
_FORM = (
    Choice(id="pattern", label="The anomaly follows", options=_CLASSES),
    Choice(
        id="triangle",
        label="Where it is clearest",
        options=(Option("paid", "Paid"), Option("incurred", "Incurred")),
        scored=False,
    ),
    *(Text(id=field, label=label, scored=False) for field, label in _COMMENTS.items()),
)
_WORDING = Phrasings("IB-DIAG")


@dataclass(frozen=True, order=True)
class Sign:
    """The best evidence for one class."""

    size: float
    pattern: str
    triangle: str
    place: str
    cells: tuple[tuple[int, int], ...]
    """Row and link."""

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.triangle, tuple((row, str(12 * link + 24)) for row, link in self.cells))


class Diagnosis(Template):
    id = "IB-DIAG"
    title = "Triangle diagnosis"
    area = "Reserving"
    minutes = {2: 6}  # noqa: RUF012
    scored = "pattern"
    slips = {  # noqa: RUF012
        "accident_year": "the oddest link ratio being put down to its accident year",
        "development_age": "the oddest link ratio being put down to its age",
        "calendar_year": "the oddest link ratio being put down to its calendar year",
    }
    direct = "accident_year"

    def pose(self, draw: Draw, rng: np.random.Generator) -> Instance:
        years = recent_years(rng, _SIZE)
        paid, incurred = _simulate(rng, _CLASSES[int(3 * draw.dealt("class", 6))].id)
        note = f"Cumulative, $000 at December 31, {years[-1]}. Gross of reinsurance, including ALAE."
        exhibits = (
            triangles.as_triangle("paid", "Paid losses", paid, years, "paid", note),
            triangles.as_triangle("incurred", "Incurred losses", incurred, years, "reported", note),
        )
        question = (
            f"These triangles are from a liability book of {insurer(draw.stream('prose'))}. Incurred losses "
            "are paid losses plus case reserves. There is one anomaly in how they develop.\n\nDoes it "
            "follow an accident year, a development age or a calendar year? Only that choice is marked; "
            "the other answers are recorded."
        )
        return self.instance(draw, question=question, exhibits=exhibits, form=_FORM)

    def method(self, papers: Papers, run: Run) -> Answer:
        if run.shown:
            for name in ("paid", "incurred"):
                triangle = papers.triangle(name)
                links = triangles.link_ratios(triangles.as_array(triangle))
                shown = triangles.by_age(f"{name.capitalize()} link ratios", triangle.origins, links, 3)
                run.step(f"Each {name} amount is divided by the one before it.", shown)
        for pattern in run.switches:
            return _by_oddest_link(papers, pattern, run)
        signs = _signs(papers)
        best = signs[0]
        if run.shown:
            run.step(
                "A row or diagonal is measured by its second largest departure from the median at each "
                "age, so that one odd cell does not count; an age, by how far all its link ratios exceed "
                f"the age before. The clearest is {best.place}, in the {best.triangle} triangle.",
                table(
                    "signs",
                    "The best case for each class",
                    text("class", "Class", (_LABELS[sign.pattern] for sign in signs)),
                    text("place", "Where", (f"{sign.triangle.capitalize()}, {sign.place}" for sign in signs)),
                    percent("size", "Departure", [sign.size for sign in signs]),
                ),
                [best.evidence],
            )
        fact = f"calendar_year_{best.triangle}" if best.pattern == "calendar_year" else best.pattern
        comments = dict(zip(_COMMENTS, _WORDING.facts[fact], strict=True))
        return {"pattern": best.pattern, "triangle": best.triangle, **comments}

    def planted(self, papers: Papers) -> Planted:
        best = _signs(papers)[0]
        said = (
            f"The {best.triangle} link ratios of {best.place} are out of pattern, by {best.size:.0%} or more."
        )
        return Planted(best.pattern, f"{_LABELS[best.pattern]} effect", said, (best.evidence,))

    def margins(self, instance: Instance) -> Iterator[Margin]:
        best, rival, _ = _signs(Papers(instance.exhibits))
        yield at_least(SIGNAL, f"The anomaly is {best.size:.1%}; 8% is required.", best.size, 0.08)
        said = f"The best case for another class is {rival.size:.1%}; the anomaly must be three times that."
        yield at_least("No accidental plant", said, best.size, 3 * max(rival.size, 0.001))


def _simulate(rng: np.random.Generator, pattern: str) -> tuple[Floats, Floats]:
    """Paid and incurred squares."""
    effect, fading = rng.uniform(0.15, 0.3), 0.6 ** np.arange(_SIZE - 1)
    noise = rng.uniform(0.005, 0.02) * fading
    links = (
        1 + rng.uniform(0.22, 0.4) * 0.42 ** np.arange(_SIZE - 1) + rng.normal(0, noise, (_SIZE, _SIZE - 1))
    )
    if pattern == "accident_year":
        row = int(rng.integers(1, 4))
        links[row, rng.permutation(min(3, _SIZE - 1 - row))[:2]] *= 1 + effect
    elif pattern == "development_age":
        links[:, rng.integers(2, 4)] *= 1 + effect
    first = rng.uniform(1000, 9000) * rng.uniform(0.955, 1.045, _SIZE)
    incurred = np.column_stack([first, links]).cumprod(axis=1)
    outstanding = np.array([0.68, 0.53, 0.4, 0.28, 0.17, 0.09]) * rng.uniform(0.9, 1.05)
    case = incurred * outstanding * rng.normal(1, noise[1] / 2, (_SIZE, _SIZE))
    paid = incurred - case
    if pattern == "calendar_year":
        since = triangles.years_back(_SIZE) <= rng.integers(2)
        # Either way the first link ratio moves by the effect, and only case reserves are scaled.
        if rng.random() < 0.65:
            incurred += since * case * effect / outstanding[1]
        else:
            paid += since * case * effect * (1 / outstanding[1] - 1)
    return paid, incurred


def _departures(papers: Papers, name: str) -> tuple[Floats, Floats]:
    """Link ratios, and for the ages with three or more, each one's distance from their median."""
    links = triangles.link_ratios(triangles.as_array(papers.triangle(name)))[:-1]
    medians = [np.median(links[: len(links) - at, at]) for at in range(len(links) - 2)]
    return links, np.abs(links[:, :-2] / medians - 1)


def _signs(papers: Papers) -> list[Sign]:
    """One for each class, clearest first."""
    signs, years = [], papers.triangle("paid").origins
    for name in ("paid", "incurred"):
        links, departures = _departures(papers, name)
        known = [(int(row), int(link)) for row, link in np.argwhere(~np.isnan(departures))]
        for at, year in enumerate(years):
            lines = {
                "accident_year": tuple(cell for cell in known if cell[0] == at),
                "calendar_year": tuple(cell for cell in known if sum(cell) + 1 == at),
            }
            for pattern, cells in lines.items():
                if len(cells) > 1:
                    size = float(sorted(departures[cell] for cell in cells)[-2])
                    signs.append(Sign(size, pattern, name, f"{_LABELS[pattern].lower()} {year}", cells))
        for at, span in list(enumerate(triangles.spans(len(years))))[1:-1]:
            excess = max(float(np.nanmin(links[:, at]) / np.nanmean(links[:, at - 1])) - 1, 0)
            cells = tuple((row, at) for row in range(len(links) - at))
            signs.append(Sign(excess, "development_age", name, f"ages {span}", cells))
    return sorted(
        (max(sign for sign in signs if sign.pattern == pattern) for pattern in _LABELS), reverse=True
    )


def _by_oddest_link(papers: Papers, pattern: str, run: Run) -> Answer:
    departures = {name: _departures(papers, name)[1] for name in ("paid", "incurred")}
    name = max(departures, key=lambda name: np.nanmax(departures[name]))
    row, link = divmod(int(np.nanargmax(departures[name])), departures[name].shape[1])
    run.step(
        f"The oddest link ratio is the {name} one for {papers.triangle(name).origins[row]} at "
        f"{triangles.spans(_SIZE)[link]}, {departures[name][row, link]:.1%} from the median. I put it down "
        f"to its {_LABELS[pattern].lower()} and look no further."
    )
    return {"pattern": pattern, "triangle": name}


TASKS = (Diagnosis(),)
