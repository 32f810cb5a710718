"""The pages, in order, and when each has something to say."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from reviewer_app.analysis.results.accuracy import every_slice, one_slice, overview
from reviewer_app.analysis.results.asking import SERVICE, ServiceLevel
from reviewer_app.analysis.results.checks import check_items, checks
from reviewer_app.analysis.results.harnesses import harnesses, variants
from reviewer_app.analysis.results.review import review
from reviewer_app.analysis.results.selection import Selection
from reviewer_app.analysis.results.service import service
from reviewer_app.analysis.results.underwriting import conversations, underwriting
from reviewer_app.analysis.results.versions import versions
from widgets.charts.blocks import Block


@dataclass(frozen=True)
class Asked:
    level: ServiceLevel
    picks: Mapping[str, str] = field(default_factory=dict)
    """By each picker's label."""
    whole: bool = False
    """For a report, where there is nothing to pick from, so every slice is given."""


@dataclass(frozen=True)
class Page:
    title: str
    blocks: Callable[[Selection, Asked], Iterable[Block]]
    applies: Callable[[Selection], object]
    otherwise: str
    """What to do next, where it does not apply."""


def _people(selection: Selection, asked: Asked) -> Iterable[Block]:
    # It loads statsmodels, which the other pages can open without.
    from reviewer_app.analysis.results.people.page import every_baseline, one_cohort

    return every_baseline(selection) if asked.whole else one_cohort(selection, asked.picks)


SLICES = "Slices"
_NO_ITEMS = "No items are included. Widen the choice on the left, or import a pack or a file of traces."
_NO_ATTEMPTS = "No model has attempted these items. Import a file of traces, or run a model on them."

PAGES = (
    Page("Overview", lambda chosen, _: overview(chosen), lambda chosen: chosen.takers, _NO_ATTEMPTS),
    Page(
        SLICES,
        lambda chosen, asked: every_slice(chosen) if asked.whole else one_slice(chosen, asked.picks),
        lambda chosen: chosen.takers,
        _NO_ATTEMPTS,
    ),
    Page(
        SERVICE,
        lambda chosen, asked: service(chosen, asked.level),
        lambda chosen: chosen.takers,
        _NO_ATTEMPTS,
    ),
    Page(
        "People and models",
        _people,
        lambda chosen: len(chosen.everyone) > len(chosen.attempts),
        "Nobody has sat these items. Plan a baseline on the Sittings screen, or start a quick sitting there.",
    ),
    Page(
        "Harnesses",
        lambda chosen, _: harnesses(chosen),
        variants,
        "Run one model again with other harness settings, and its results appear here side by side.",
    ),
    Page(
        "Check tasks",
        lambda chosen, asked: checks(chosen, asked.picks),
        lambda chosen: check_items(chosen)[chosen.attempts.item[chosen.attempts.scored]].any(),
        "No check task among these items has a scored attempt. Run a model on the actuarial pack.",
    ),
    Page(
        "Underwriting and tools",
        lambda chosen, _: underwriting(chosen),
        lambda chosen: conversations(chosen).any(),
        "No attempt here is at underwriting or uses tools. Run a model on the underwriting pack, "
        "or import Snorkel's conversations.",
    ),
    Page(
        "Flaws and review",
        lambda chosen, _: review(chosen),
        lambda chosen: chosen.on(flagged=True, overrides=True).items.any(),
        _NO_ITEMS,
    ),
    Page(
        "Versions and methods",
        lambda chosen, _: versions(chosen),
        lambda chosen: chosen.items.any(),
        _NO_ITEMS,
    ),
)
