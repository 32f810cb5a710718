"""Scores each claim, and looks for a group in which referrals part from the scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from task_packs.tasks.actuarial.find_frame.parts import ACCIDENT, NONE, SIGNAL, Found, Review
from task_packs.tasks.actuarial.frame.parts import at_least, at_most
from task_packs.tasks.kit.rounding import Floats
from task_packs.tasks.kit.tables import Papers, cells_at, number, percent, table, text
from task_packs.tasks.kit.wording import Guideline

Flags = NDArray[np.bool_]
Whole = NDArray[np.int64]

GUIDELINE = Guideline("CLM-01")
INDICATORS = ("Early loss", "Late report", "Prior claims", "No police report", "Watched provider")
POINTS = np.array([3, 2, 2, 2, 3])
REFER_AT, EARLY_DAYS, LATE_DAYS = 5, 30, 21
FIELDS = {
    "adjuster_under_refers": "adjuster",
    "indicator_not_scored": "indicator",
    "provider_group_missed": "owner",
    "territory_over_referred": "territory",
}
_FEWEST, _SHARE = 10, 0.40


@dataclass(frozen=True)
class Coded:
    names: list[str]
    codes: Whole
    """Each claim's position among the names; -1 for none of them."""

    @staticmethod
    def of(cells: Any, names: list[str]) -> "Coded":
        positions = {name: at for at, name in enumerate(names)}
        return Coded(names, np.array([positions.get(cell, -1) for cell in cells]))


@dataclass(frozen=True)
class Claims:
    policy_age: Whole
    """Days from the policy's start to the loss."""
    cover_age: Whole
    """Days from the start of continuous cover."""
    lag: Whole
    prior: Whole
    unwitnessed: Flags
    referred: Flags
    adjuster: Coded
    territory: Coded
    owner: Coded
    """Watched owners only."""
    shown_points: Whole | None
    history_rows: dict[int, int]
    """By claim, where the policy history shows continuous cover."""
    register_rows: dict[str, list[int]]
    unregistered: int


def read(papers: Papers) -> Claims:
    listing, register = papers.table("claims"), papers.table("providers")
    cells: dict[str, Any] = dict(
        zip((c.id for c in listing.columns), zip(*listing.rows, strict=True), strict=True)
    )
    start, loss, report = (np.array(cells[name], "datetime64[D]") for name in ("start", "loss", "report"))
    cover, history_rows = start.copy(), {}
    if "history" in papers:
        claim_of = {policy: at for at, policy in enumerate(cells["policy"])}
        for at, (policy, began, _, prior_start, prior_end) in enumerate(papers.table("history").rows):
            if prior_end and str(prior_end) >= str(began):
                cover[claim_of[policy]], history_rows[claim_of[policy]] = prior_start, at
    owners = dict(zip(register.column("provider"), papers.labels("providers", "owner"), strict=True))
    watched = list(papers.labels("watch_list", "owner"))
    injury, police, referred = (
        np.array(cells[name], object) == "Yes" for name in ("injury", "police", "referred")
    )
    return Claims(
        policy_age=(loss - start).astype(int),
        cover_age=(loss - cover).astype(int),
        lag=(report - loss).astype(int),
        prior=np.array(cells["prior"]),
        unwitnessed=injury & ~police,
        referred=referred,
        adjuster=Coded.of(cells["adjuster"], sorted(set(cells["adjuster"]))),
        territory=Coded.of(cells["territory"], sorted(set(cells["territory"]))),
        owner=Coded.of(map(owners.get, cells["provider"]), watched),
        shown_points=np.array(cells["points"]) if "points" in cells else None,
        history_rows=history_rows,
        register_rows={name: [at for at, by in enumerate(owners.values()) if by == name] for name in watched},
        unregistered=len(set(cells["provider"]) - owners.keys()),
    )


def indicators(claims: Claims, review: Review) -> Flags:
    """A row for each indicator."""
    unread = review.switches & {"claim_table_only", "history_ignored"}
    age, edge = claims.policy_age if unread else claims.cover_age, "edges_moved" in review
    watched = (claims.owner.codes >= 0) & ("watch_list_ignored" not in review)
    return np.array(
        [
            age <= EARLY_DAYS - edge,
            claims.lag > LATE_DAYS - edge,
            claims.prior >= 2,
            claims.unwitnessed,
            watched,
        ]
    )


class Groups:
    """Every group that the guideline tests, over the claims that have any points."""

    def __init__(self, claims: Claims, review: Review) -> None:
        met = indicators(claims, review)
        points = POINTS @ met
        self.rows = np.flatnonzero(points)
        met, points = met[:, self.rows], points[self.rows]
        self.due = points >= REFER_AT + ("more_than_five" in review)
        self.breach = self.due != claims.referred[self.rows]

        def each(coded: Coded, among: Flags) -> tuple[list[str], Flags]:
            return coded.names, np.equal.outer(np.arange(len(coded.names)), coded.codes[self.rows]) & among

        decisive = met[:4] & self.due & (points - POINTS[:4, None] < REFER_AT)
        kinds = {
            "adjuster_under_refers": each(claims.adjuster, self.due),
            "indicator_not_scored": (list(INDICATORS[:4]), decisive),
            "provider_group_missed": each(claims.owner, self.due),
            "territory_over_referred": each(claims.territory, ~self.due),
        }
        if "claim_table_only" in review:
            del kinds["provider_group_missed"]
        self.names = [(kind, name) for kind, (names, _) in kinds.items() for name in names]
        self.members: Flags = np.concatenate([members for _, members in kinds.values()])
        self.breaches, self.counted, self.rates = self.tally()

    def tally(self, aside: int | None = None) -> tuple[Whole, Whole, Floats]:
        members = self.members if aside is None else self.members & ~self.members[aside]
        breaches, counted = np.count_nonzero(members & self.breach, axis=1), np.count_nonzero(members, axis=1)
        return breaches, counted, breaches / np.maximum(counted, 1)

    def qualifying(self, aside: int | None = None) -> list[int]:
        breaches, _, rates = self.tally(aside)
        return sorted(
            np.flatnonzero((breaches >= _FEWEST) & (rates >= _SHARE)).tolist(), key=lambda at: -rates[at]
        )

    def label(self, at: int) -> str:
        return f"{FIELDS[self.names[at][0]]} {self.names[at][1]}"


def review_claims(claims: Claims, review: Review) -> list[Found]:
    groups = Groups(claims, review)
    qualifying = groups.qualifying()
    chosen = [at for at in qualifying if not groups.qualifying(aside=at)] or qualifying
    if not review.switches:
        _note_margins(groups, chosen[0] if chosen else None, review)
    if review.shown:
        _show(claims, groups, qualifying, review)
    found = []
    for at in chosen:
        condition, name = groups.names[at]
        kind = "referred with under 5 points" if FIELDS[condition] == "territory" else "missed"
        told = (
            f"Of {groups.counted[at]} claims counted for {groups.label(at)}, {groups.breaches[at]} "
            f"({groups.rates[at]:.0%}) were {kind}."
        )
        evidence = [cells_at("claims", groups.rows[groups.members[at] & groups.breach], "referred")]
        if rows := claims.register_rows.get(name):
            told += f" The register shows {len(rows)} differently named providers under that owner."
            evidence.insert(0, cells_at("providers", rows, "provider", "owner"))
        found.append(Found(condition, {FIELDS[condition]: name}, told, tuple(evidence)))
    return found


def _note_margins(groups: Groups, chosen: int | None, review: Review) -> None:
    breaches, counted, rates = groups.tally(chosen)
    # A handful of breaches in a small group is a high rate, but nowhere near a finding.
    worst = int(np.minimum(rates / 0.2, breaches / 4).argmax())
    said = (
        f"Otherwise the nearest group, {groups.label(worst)}, has {breaches[worst]} breaches "
        f"in {counted[worst]} claims; 20%, or four breaches, are allowed."
    )
    review.margins.append(at_most(ACCIDENT, said, min(rates[worst] / 0.2, breaches[worst] / 4), 1))
    if chosen is None:
        return
    count, rate = groups.breaches[chosen], groups.rates[chosen]
    said = f"The planted group has {count} breaches, on {rate:.0%} of its claims; 12 and 70% are required."
    review.margins.append(at_least(SIGNAL, said, min(rate / 0.7, count / 12), 1))
    shared = (groups.breaches - breaches) / count
    shared[chosen] = 0
    rival = groups.label(int(shared.argmax()))
    said = f"The closest rival, {rival}, holds {shared.max():.0%} of those breaches; 60% is allowed."
    review.margins.append(at_most(SIGNAL, said, shared.max(), 0.6))


def _show(claims: Claims, groups: Groups, qualifying: list[int], review: Review) -> None:
    due, breach = groups.due, groups.breach
    cover = (
        "the policy's own start"
        if review.switches & {"claim_table_only", "history_ignored"}
        else "first continuous cover"
    )
    review.step(
        f"Each claim is scored, with early losses measured from {cover}. {due.sum()} of "
        f"{len(claims.lag):,} are due for referral, and {(due & breach).sum()} of those were missed; "
        f"{(~due & breach).sum()} were over-referred.",
        table(
            "indicators",
            "Indicators",
            text("indicator", "Indicator", INDICATORS),
            number("points", "Points", POINTS),
            number("claims", "Claims", indicators(claims, review).sum(axis=1)),
        ),
        [GUIDELINE.at("Breaches")],
    )
    order = np.argsort(-groups.rates, kind="stable")[:12]
    left = {
        at: ", ".join(map(groups.label, groups.qualifying(aside=at))) or "No other group" for at in qualifying
    }
    review.step(
        "Breaches are counted by group"
        + (", with each provider taken alone and no owner groups" if "claim_table_only" in review else "")
        + f". Groups that qualify: {len(qualifying) or 'none'}.",
        table(
            "groups",
            "Groups with the highest breach rates",
            text("kind", "Group", (FIELDS[groups.names[at][0]].capitalize() for at in order)),
            text("name", "Name", (groups.names[at][1] for at in order)),
            number("counted", "Claims counted", groups.counted[order]),
            number("breaches", "Breaches", groups.breaches[order]),
            percent("rate", "Rate", groups.rates[order], 0),
            text("left", "Still qualifies with it set aside", map(left.get, order.tolist())),
        ),
        [GUIDELINE.at("Findings"), GUIDELINE.at("Overlapping groups")],
    )


def worst_adjuster_rate(claims: Claims) -> float:
    """As it looks from the claim table alone."""
    return float(
        Groups(claims, Review(frozenset({"claim_table_only"}))).rates[: len(claims.adjuster.names)].max()
    )


def why_no_misses(claims: Claims) -> Found:
    seeming, real = (POINTS @ indicators(claims, Review(frozenset(s))) for s in (["history_ignored"], []))
    rows = np.flatnonzero((seeming >= REFER_AT) & (real < REFER_AT) & ~claims.referred).tolist()
    told = (
        f"{len(rows)} unreferred claims seem to reach 5 points as early losses, but the policy "
        "history shows that each policy continues earlier cover without a gap."
    )
    history = cells_at("history", sorted(claims.history_rows[row] for row in rows), "start", "prior_end")
    return Found(NONE, {}, told, (history, cells_at("claims", rows, "start", "loss")))
