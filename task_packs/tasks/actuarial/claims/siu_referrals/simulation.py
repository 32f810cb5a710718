"""A year of claims, with referrals that follow the scores but for scattered slips and the planted group."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from task_packs.model.exhibits import Column, Prose, Table
from task_packs.tasks.actuarial.claims.siu_referrals.method import (
    EARLY_DAYS,
    FIELDS,
    GUIDELINE,
    INDICATORS,
    LATE_DAYS,
    POINTS,
    REFER_AT,
    Flags,
    Whole,
)
from task_packs.tasks.actuarial.find_frame.parts import NONE, Plan, Staged
from task_packs.tasks.actuarial.frame.parts import Redraw
from task_packs.tasks.kit.names import insurer, places
from task_packs.tasks.kit.tables import Filled, date, number, table, text
from task_packs.tasks.kit.wording import Phrasings, pick

_PHRASINGS = Phrasings("CLM-01")
_PATTERNS = np.array(list(product((False, True), repeat=len(POINTS))))
_RATES = np.array([0.055, 0.08, 0.09, 0.08, 0.08])
_DAYS_BEFORE = 3700
_WATCHED, _CHAINS, _SITES = 3, 5, 4
"""Of the owners with several providers, the first few are watched. Each has two clinics and two shops."""


class Year:
    """Claims as indicators and codes, before they are given dates and names."""

    def __init__(self, plan: Plan) -> None:
        shape, rng, small = plan.shape, plan.data, plan.tier == 1
        self.rng = rng
        self.count = count = int(shape.integers(220, 251) if small else shape.integers(1500, 1900))
        self.adjusters = 4 if small else int(shape.integers(8, 12))
        self.territories = 4 if small else int(shape.integers(12, 16))
        due = rng.permutation(count) < count * (
            shape.uniform(0.27, 0.31) if small else shape.uniform(0.08, 0.105)
        )
        odds = np.where(_PATTERNS, _RATES * (2 if small else 1), 1 - _RATES).prod(axis=1)
        pattern = np.zeros(count, int)
        for side in (True, False):
            weights = odds * ((_PATTERNS @ POINTS >= REFER_AT) == side)
            pattern[due == side] = rng.choice(len(odds), (due == side).sum(), p=weights / weights.sum())
        self.seeming: Flags = _PATTERNS[pattern].T
        """As if every policy were new business."""
        self.owner = np.where(self.seeming[4], rng.integers(_WATCHED, size=count), -1)
        self.adjuster = rng.choice(self.adjusters, count, p=rng.dirichlet(np.full(self.adjusters, 25)))
        self.territory = rng.choice(self.territories, count, p=rng.dirichlet(np.full(self.territories, 30)))
        self.rewrite = ~due & (rng.random(count) < (0 if small else 0.3))

    @property
    def points(self) -> Whole:
        points: Whole = POINTS @ self.seeming - POINTS[0] * (self.seeming[0] & self.rewrite)
        return points

    def decided_by(self, indicator: int) -> Flags:
        points = self.points
        decided: Flags = (
            self.seeming[indicator] & (points >= REFER_AT) & (points - POINTS[indicator] < REFER_AT)
        )
        return decided

    def gather(self, rows: Whole, adjuster: int) -> None:
        """Hands just over half of these claims to one adjuster, and none of the rest."""
        self.adjuster[rows] = (adjuster + self.rng.integers(1, self.adjusters, len(rows))) % self.adjusters
        self.adjuster[self.rng.permutation(rows)[: int(len(rows) * 0.56)]] = adjuster


def simulate(plan: Plan) -> Staged:
    year, rng = Year(plan), plan.data
    group, at = _clusters(year, plan) if plan.tier == 3 else _group(year, plan)
    points = year.points
    due = points >= REFER_AT
    chance = np.where(due, rng.uniform(0.03, 0.05), 0.01) * (points > 0) * (plan.tier > 1)
    # A decoy's cluster is nearly all unreferred, so a trap's must be too.
    chance[group] = 0.98 if plan.tier == 3 else rng.uniform(0.8, 0.95)
    referred = due ^ (rng.random(year.count) < chance)

    names = _Names(year, plan)
    company, calendar = insurer(plan.prose), int(plan.shape.integers(2023, 2026))
    notes = _PHRASINGS.memo(plan.prose, ["scope", "providers"], company=company, year=calendar)
    field = FIELDS.get(plan.condition, "adjuster")
    options = {
        "adjuster": names.adjusters,
        "indicator": INDICATORS,
        "owner": names.owners,
        "territory": names.territories,
    }
    return Staged(
        f"{company} wants to know whether its personal auto claims of {calendar} were referred to "
        "the special investigations unit as its guideline requires.",
        (
            GUIDELINE.exhibit(),
            *_claim_tables(year, referred, names, calendar, points_shown=plan.tier == 1),
            *names.tables(calendar),
            Prose("notes", "Claims notes", notes),
        ),
        "Personal auto",
        {field: options[field][at]},
    )


def _group(year: Year, plan: Plan) -> tuple[Flags, int]:
    """The claims of one group that is large enough to show the condition."""
    points = year.points
    due, scored = points >= REFER_AT, (points > 0) & (points < REFER_AT)
    if plan.condition == NONE:
        return np.zeros(year.count, bool), 0
    groups = {
        "adjuster_under_refers": [due & (year.adjuster == at) for at in range(year.adjusters)],
        "indicator_not_scored": [year.decided_by(at) for at in range(4)],
        "provider_group_missed": [due & (year.owner == at) for at in range(_WATCHED)],
        "territory_over_referred": [scored & (year.territory == at) for at in range(year.territories)],
    }[plan.condition]
    large = [at for at, group in enumerate(groups) if group.sum() >= 17]
    if not large:
        raise Redraw("no group is large enough")
    at = pick(year.rng, large)
    return groups[at], at


def _clusters(year: Year, plan: Plan) -> tuple[Flags, int]:
    """Tier 3 always has both: one owner's claims, and as many early losses, each gathered on an adjuster."""
    rng, size = year.rng, int(plan.shape.integers(27, 33))
    due, owner = year.points >= REFER_AT, int(rng.integers(_WATCHED))
    watched = rng.permutation(np.flatnonzero(due & year.seeming[4]))
    year.owner[watched] = (owner + rng.integers(1, _WATCHED, len(watched))) % _WATCHED
    year.owner[watched[:size]] = owner
    early = rng.permutation(np.flatnonzero(year.decided_by(0) & (year.owner != owner)))[:size]
    if min(len(watched), len(early)) < size:
        raise Redraw("too few claims for a cluster")
    first, second = rng.permutation(year.adjusters)[:2]
    year.gather(watched[:size], first)
    year.gather(early, second)
    year.rewrite[early] = plan.variant == "decoy"
    return due & (year.owner == owner) & (plan.variant == "trap"), owner


class _Names:
    def __init__(self, year: Year, plan: Plan) -> None:
        prose = self.prose = plan.prose
        surnames = _PHRASINGS.several(prose, "surnames", year.adjusters)
        self.adjusters = [f"{pick(prose, 'ADEJKLMRST')}. {surname}" for surname in surnames]
        self.territories = [f"T{at + 1:02}" for at in range(year.territories)]
        self.count = _CHAINS * _SITES + 2 * int(
            plan.shape.integers(1, 3) if plan.tier == 1 else plan.shape.integers(6, 11)
        )
        kinds = ("clinics", "shops") * self.count
        self.providers = [
            f"{n} {_PHRASINGS.say(prose, k)}" for n, k in zip(places(prose, self.count), kinds, strict=False)
        ]
        chains = _CHAINS * _SITES
        self.owner_of = [at // _SITES if at < chains else _CHAINS + at - chains for at in range(self.count)]
        self.owners = [
            f"{name} {_PHRASINGS.say(prose, 'owners')}" for name in places(prose, self.owner_of[-1] + 1)
        ]

    def tables(self, calendar: int) -> tuple[Table, Table]:
        order = sorted(range(self.count), key=self.providers.__getitem__)
        register = table(
            "providers",
            "Provider register",
            text("provider", "Provider", (self.providers[at] for at in order)),
            text("kind", "Type", (("Clinic", "Repair shop")[at % 2] for at in order)),
            text("owner", "Owner", (self.owners[self.owner_of[at]] for at in order)),
            number("years", "Years in business", self.prose.integers(2, 31, self.count)),
        )
        listed = np.datetime64(f"{calendar}-01-01") - self.prose.integers(40, 900, _WATCHED)
        owners = text("owner", "Owner", sorted(self.owners[:_WATCHED]))
        return register, table("watch_list", "Watch list", owners, date("listed", "Listed since", listed))


@cache
def _dates(calendar: int) -> NDArray[np.object_]:
    """Each day spelt once, from well before the year to well after it."""
    return (np.datetime64(f"{calendar}-01-01") + np.arange(-_DAYS_BEFORE, 500)).astype(str).astype(object)


def _claim_tables(
    year: Year, referred: Flags, names: _Names, calendar: int, *, points_shown: bool
) -> list[Table]:
    rng, count = year.rng, year.count
    early, late, repeat, unwitnessed, watched = year.seeming
    injury = unwitnessed | (rng.random(count) < 0.2)
    police = ~unwitnessed & (injury | (rng.random(count) < 0.55))
    loss = _DAYS_BEFORE + np.sort(rng.integers(365, size=count))
    older = np.minimum(EARLY_DAYS + 1 + rng.exponential(650, count), 3000)
    start = loss - np.where(early, rng.integers(1, EARLY_DAYS + 1, count), older.astype(int))
    lags = np.minimum(rng.exponential((3, 18), (count, 2)), (LATE_DAYS, 100)).astype(int)
    report = loss + np.where(late, LATE_DAYS + 1 + lags[:, 1], lags[:, 0])
    pairs = _SITES // 2
    unwatched = rng.integers(_WATCHED * pairs, names.count // 2, count)
    provider = (
        2 * np.where(watched, year.owner * pairs + rng.integers(pairs, size=count), unwatched) + ~injury
    )
    policies = (rng.choice(9_000_000, count, replace=False) + 1_000_000).tolist()

    def dated(column_id: str, title: str, day: Whole) -> Filled:
        return Column(column_id, title, "date"), _dates(calendar)[day].tolist()

    def named(column_id: str, title: str, options: list[str], codes: Whole | Flags) -> Filled:
        return Column(column_id, title), np.array(options, object)[codes.astype(int)].tolist()

    claims = table(
        "claims",
        "Claims",
        (
            Column("claim", "Claim", "plain"),
            (calendar % 100 * 100_000 + rng.integers(1, 9, count).cumsum()).tolist(),
        ),
        (Column("policy", "Policy", "plain"), policies),
        dated("start", "Policy start", start),
        dated("loss", "Loss date", loss),
        dated("report", "Report date", report),
        named("adjuster", "Adjuster", names.adjusters, year.adjuster),
        named("territory", "Territory", names.territories, year.territory),
        named("provider", "Provider", names.providers, provider),
        number(
            "prior", "Prior claims", np.where(repeat, 1 + rng.geometric(0.7, count), rng.random(count) < 0.3)
        ),
        named("injury", "Injury", ["No", "Yes"], injury),
        named("police", "Police report", ["No", "Yes"], police),
        number("incurred", "Incurred", rng.lognormal(8.2 + 1.1 * injury, 0.75)),
        *([number("points", "Points", year.points)] if points_shown else []),
        named("referred", "Referred", ["No", "Yes"], referred),
        note=f"Losses of {calendar}, in dollars at June 30, {calendar + 1}, gross and without ALAE. "
        "Policy start is when this policy number was first written. Prior claims are those of the three "
        "years before.",
    )
    if points_shown:
        return [claims]
    young = np.array(sorted(np.flatnonzero(loss - start <= 90), key=policies.__getitem__))
    rewrite, began = year.rewrite[young], start[young]
    returning = rewrite | (rng.random(len(young)) < 0.3)
    ended = began - np.where(rewrite, 0, rng.integers(20, 400, len(young)))
    prior = (
        (
            Column("prior_policy", "Prior policy", "plain"),
            rng.integers(100_000, 1_000_000, len(young)).tolist(),
        ),
        dated("prior_start", "Prior start", ended - rng.integers(180, 2400, len(young))),
        dated("prior_end", "Prior end", ended),
    )
    history = table(
        "history",
        "Policy history",
        (Column("policy", "Policy", "plain"), [policies[at] for at in young]),
        dated("start", "Policy start", began),
        *(
            (column, [cell if had else None for cell, had in zip(cells, returning, strict=True)])
            for column, cells in prior
        ),
        note="Every policy that had its claim within 90 days of starting, "
        "with the insured's last policy with us, if any.",
    )
    return [claims, history]
