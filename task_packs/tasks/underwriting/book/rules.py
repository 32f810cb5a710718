"""The one rule set. The manual's figures, the appetite table and every key are made from it."""

from dataclasses import dataclass

Codes = tuple[str, ...]
"""Class codes or their first digits; or postal codes; or lines."""

LINES = {
    "GL": "general liability",
    "PROP": "commercial property",
    "BOP": "businessowners",
    "AUTO": "commercial auto",
    "WC": "workers' compensation",
    "CYBER": "cyber",
}
STOP_GAP = "STOP_GAP"


@dataclass(frozen=True)
class Scope:
    """Where a rule applies. What is left empty does not narrow it."""

    lines: Codes = ()
    classes: Codes = ()
    states: Codes = ()
    but: Codes = ()
    """Classes that are left out."""

    def covers(self, code: str, state: str, line: str) -> bool:
        """A BOP holds liability and property cover, so their rules are its rules too."""
        parts = ("BOP", "GL", "PROP") if line == "BOP" else (line,)
        return (
            (not self.classes or code.startswith(self.classes))
            and (not self.states or state in self.states)
            and (not self.lines or any(part in self.lines for part in parts))
            and not code.startswith(self.but)
        )


def _codes(listed: str) -> Codes:
    return tuple(listed.split())


# G2, the size screen.
WEB_SELLERS = "454111"
AFFILIATE_SHARE = 50

# G3, the appetite table. The manual does not repeat these.
FUND_STATES = _codes("ND OH WA WY")
DECLINED = (
    Scope(states=_codes("AK HI")),
    Scope(
        classes=_codes(
            "11 21 22 55 92 324 325920 332992 332993 332994 481 482 483 486 491 521 525 5622 622 623 7132 "
            "721120 814"
        )
    ),
    Scope(("WC",), states=FUND_STATES),
    Scope(("WC",), _codes("237 238120 238130 238160 484 561320 561330")),
    Scope(("GL",), _codes("237 238120 238160 561612 722410")),
    Scope(("GL",), ("23",), ("NY",)),
    Scope(("PROP",), _codes("321 423930 562")),
    Scope(("PROP",), ("721",), ("CA",)),
    Scope(("AUTO",), states=("LA",)),
    Scope(("AUTO",), _codes("4411 484121 484122 484230 485 488410 5321")),
    Scope(("CYBER",), _codes("518 522 541214 541513")),
    Scope(("BOP",), _codes("23 441 457 48 49 721")),
    Scope(("BOP",), _codes("31 32 33"), but=_codes("311811 323")),
)

# G4, conditions on qualified business.
BAR = Scope(("GL",), _codes("722320 722511 722513"))
BAR_ALCOHOL = 35
COOK = Scope(("PROP",), BAR.classes)
HOOD_MONTHS = 6
SUB = Scope(("GL", "WC"), _codes("236 238"))
BUILDERS = ("236",)
BUILDER_SUBCONTRACTING = 55
TRADE_SUBCONTRACTING = 20
WORK_STORIES = 3
HAUL = Scope(("AUTO",), _codes("484110 484210 484220 492"))
HAUL_MILES = 150
HAUL_UNITS = 18
DATA = Scope(("CYBER",), _codes("524 5411 5412 621"))
DATA_RECORDS = 60_000
WIND = Scope(("PROP",), states=_codes("AL FL GA LA MS NC SC TX"))
WIND_MILES = 12
PACKAGE = Scope(("BOP",))
BOP_REVENUE = 6_000_000
BOP_AREA = 28_000
BOP_VALUES = 4_000_000

# G5, the real estate cohort.
COHORT = Scope(("PROP",), _codes("531110 531120 531130"))
STORAGE = "531130"
FRAME_YEAR = 2005
JOISTED_STORIES = 2
MOST_STORIES = {1: 3, 2: 4, 4: 4, 5: 6, 6: 8}
MIXED_SHARE = 25
ROOF_YEARS = 22

CONDITIONS = {
    "Q-BAR": BAR,
    "Q-COOK": COOK,
    "Q-SUB": SUB,
    "Q-HAUL": HAUL,
    "Q-DATA": DATA,
    "Q-WIND": WIND,
    "Q-BOP": PACKAGE,
    "Q-RE": COHORT,
}

# G6, limits.
GL_LIMITS = {"occurrence": 1_000_000, "aggregate": 3_000_000}
INCOME_SHARE = 40
INCOME_STEP = 25_000
AUTO_LIMIT = 500_000
EMPLOYERS_LIMIT = 500_000
UNLIMITED_STATES = ("NY",)
CYBER_LIMIT = 250_000
CONTRACTORS = ("23",)
CONTRACTOR_GL = {"occurrence": 1_000_000, "aggregate": 2_000_000}
HIGHER_GL = {"occurrence": 2_000_000, "aggregate": 4_000_000}
PROFESSIONS = ("541",)
PROFESSION_REVENUE = 2_500_000
COHORT_INCOME_SHARE = 100
FOOD_SERVICE = ("722",)
FOOD_INCOME_SHARE = 25
HEAVY_AUTO_LIMIT = 1_500_000
HEAVY_POUNDS = 26_000
MIDDLE_AUTO_LIMIT = 1_000_000
MIDDLE_AUTO_CLASSES = _codes("23 42")
MIDDLE_AUTO_UNITS = 4
HIGHER_EMPLOYERS_LIMIT = 1_000_000
HIGHER_EMPLOYERS_STATES = ("CA",)
HIGHER_EMPLOYERS_CLASSES = _codes("23 31 32 33")
HIGHER_EMPLOYERS_PAYROLL = 1_800_000
HIGHER_CYBER_LIMIT = 750_000
MANY_RECORDS = 20_000

# G7, deductibles.
PROPERTY_DEDUCTIBLE = 2_500
AUTO_DEDUCTIBLES = {"comprehensive": 500, "collision": 1_000}
CYBER_DEDUCTIBLE = 5_000
DAMAGE_CLASSES = _codes("23 5617")
DAMAGE_DEDUCTIBLE = 1_500
APARTMENTS = "531110"
APARTMENT_DEDUCTIBLE = 10_000
LARGE_VALUES = 2_000_000
LARGE_DEDUCTIBLE = 7_500
HAIL_STATES = _codes("CO KS NE OK")
WIND_PERCENT = 2
FLEET_UNITS = 7
FLEET_CLASSES = _codes("23 42 484 492 5617")
FLEET_DEDUCTIBLES = {"comprehensive": 2_500, "collision": 2_500}
HIGHER_CYBER_DEDUCTIBLE = 15_000

# G8, counting vehicles.
LEASE_MONTHS = 6

# G9, other lines to offer.
LEAST_CONTENTS = 15_000
LEAST_RECORDS = 1_000
STOP_GAP_STATES = _codes("OH WA")


def appetite_status(code: str, state: str, line: str) -> str:
    if any(scope.covers(code, state, line) for scope in DECLINED):
        return "no"
    return "qualified" if any(scope.covers(code, state, line) for scope in CONDITIONS.values()) else "yes"
