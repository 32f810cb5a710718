"""Answers worked separately from the manual. Each must be the key, and what the reference solver finds."""

import pytest

from task_packs.tasks.scripted import scripted_attempt
from task_packs.tasks.task import Solver
from task_packs.tasks.underwriting.applicants.facts import (
    Affiliate,
    Cooking,
    Receipts,
    Values,
    Vehicles,
)
from tests.task_packs.underwriting.cases import built, case

IN, OUT = {"decision": "in"}, {"decision": "out"}
SIX_TRUCKS = (Vehicles(6, "box truck", 14500), Vehicles(3, "utility trailer"))
NINE_MILLION = Receipts(9_000_000, 9_000_000, 9_000_000)
SOUND_TRADE = {"subcontracting": 5, "work_height": 2}
CPA = {
    "values": Values(0, 80_000),
    "area": 3000,
    "revenue": 1_200_000,
    "owners": 7,
    "vehicles": (),
    "records": 4000,
    "sign_in": "both",
}


def answered(*arguments, **facts):
    entry = case(*arguments, **facts)
    found = scripted_attempt(entry.instance, Solver.REFERENCE).answer
    assert entry.key.answer.items() <= found.items()
    return {name: value for name, value in entry.key.answer.items() if name != "code"}


def out(reason):
    return OUT | {"reason": reason}


def quote(**amounts):
    return {"decision": "quote", **amounts}


def test_a_restaurant_is_small_on_its_average_though_not_on_its_latest_year():
    receipts = Receipts(7_000_000, 7_400_000, 7_800_000)
    assert answered("SIZE", "722511", "IL", "GL", receipts=receipts, revenue=7_800_000) == {
        "decision": "small",
        "code_2012": "722511",
        "basis": "receipts",
        "threshold": 7_500_000,
        "figure": 7_400_000,
    }


def test_a_walk_in_hardware_store_takes_its_store_code_and_a_web_seller_does_not():
    store = answered("SIZE", "444140", "IL", "GL", receipts=NINE_MILLION)
    assert (store["decision"], store["code_2012"], store["threshold"]) == ("not_small", "444130", 7_500_000)
    web = answered("SIZE", "444140", "IL", "GL", story=2, receipts=NINE_MILLION)
    assert (web["decision"], web["code_2012"], web["threshold"]) == ("small", "454111", 32_500_000)


@pytest.mark.parametrize(
    ("months", "comprehensive", "collision"),
    [(0, 500, 1000), (5, 500, 1000), (6, 2500, 2500), (36, 2500, 2500)],
)
def test_trailers_make_no_fleet_but_a_leased_van_does(months, comprehensive, collision):
    schedule = SIX_TRUCKS + (Vehicles(1, "cargo van", 8600, months),) * bool(months)
    found = answered("DEDUCTIBLE", "238220", "IL", "AUTO", vehicles=schedule)
    assert found == quote(comprehensive=comprehensive, collision=collision)


def test_brick_veneer_on_studs_is_frame():
    facts = {
        "construction": (built(1, wording=1),),
        "year_built": 1998,
        "sprinklers": "full",
        "stories": 2,
        "roof_age": 5,
    }
    assert answered("APPETITE", "531110", "IL", "PROP", **facts) == out("Q-RE")
    working = " ".join(step.text for step in case("APPETITE", "531110", "IL", "PROP", **facts).key.working)
    assert "class 1, frame" in working
    assert answered("APPETITE", "531110", "IL", "PROP", **facts | {"year_built": 2005}) == IN


@pytest.mark.parametrize(
    ("state", "changes", "lines"),
    [
        ("OH", {}, ["BOP", "CYBER", "STOP_GAP"]),
        ("WY", {}, ["BOP", "CYBER"]),
        ("TX", {"coast": 200}, ["BOP", "WC", "CYBER"]),
        ("TX", {"coast": 11}, ["WC", "CYBER"]),
        ("OH", {"owners": 0, "sign_in": "email"}, ["BOP"]),
        ("IL", {"area": 28_100, "vehicles": (Vehicles(1, "car", 4200),)}, ["PROP", "AUTO", "WC", "CYBER"]),
        ("WA", {"values": Values(0, 14_000), "records": 999, "online_payments": "no"}, ["STOP_GAP"]),
        ("ND", {"values": Values(0, 14_000), "records": 999, "online_payments": "no"}, []),
    ],
)
def test_what_an_accountant_applying_for_liability_is_offered(state, changes, lines):
    assert answered("PRODUCTS", "541211", state, "GL", **CPA | changes)["lines"] == lines


@pytest.mark.parametrize(
    ("code", "state", "line", "facts", "answer"),
    [
        ("238220", "OH", "WC", {}, out("state")),
        ("238220", "NY", "GL", {}, out("state")),
        ("238160", "IL", "GL", {}, out("class")),
        ("722511", "IL", "GL", {"alcohol": 35}, IN),
        ("722511", "IL", "GL", {"alcohol": 36}, out("Q-BAR")),
        ("722511", "IL", "PROP", {"cooking": Cooking("ul300", 6), "alcohol": 50}, IN),
        ("722511", "IL", "PROP", {"cooking": Cooking("dry", 2)}, out("Q-COOK")),
        ("236118", "IL", "WC", {"subcontracting": 55, "work_height": 3}, IN),
        ("238220", "IL", "WC", {"subcontracting": 21, "work_height": 3}, out("Q-SUB")),
        (
            "484110",
            "IL",
            "AUTO",
            {"radius": 150, "vehicles": (Vehicles(19, "box truck", 19500),)},
            out("Q-HAUL"),
        ),
        ("621210", "IL", "CYBER", {"records": 60_000, "sign_in": "both"}, IN),
        ("621210", "IL", "CYBER", {"records": 100, "sign_in": "email"}, out("Q-DATA")),
        ("541611", "FL", "PROP", {"coast": 12}, IN),
        ("541611", "NJ", "PROP", {"coast": 1}, IN),
        ("531311", "IL", "PROP", {"construction": (built(1),), "year_built": 1970}, IN),
        ("531130", "IL", "PROP", {"construction": (built(3),), "sprinklers": "none", "roof_age": 22}, IN),
        ("531120", "IL", "PROP", {"construction": (built(3),), "sprinklers": "partial"}, out("Q-RE")),
    ],
)
def test_appetite(code, state, line, facts, answer):
    assert answered("APPETITE", code, state, line, **facts) == answer


@pytest.mark.parametrize(("share", "answer"), [(20, IN), (25, out("Q-RE"))])
def test_a_frame_wing_counts_from_a_quarter_of_the_floor_area(share, answer):
    wings = (built(4, 100 - share), built(1, share))
    assert (
        answered(
            "APPETITE", "531120", "IL", "PROP", construction=wings, year_built=1990, stories=1, roof_age=3
        )
        == answer
    )


def test_any_failed_condition_is_an_accepted_reason():
    key = case("APPETITE", "722511", "FL", "BOP", alcohol=40, coast=3, cooking=Cooking("none")).key
    assert [each["reason"] for each in (key.answer, *key.alternatives)] == ["Q-BAR", "Q-WIND"]


def test_a_missing_fact_is_referred_unless_the_risk_has_already_failed():
    refer = {"decision": "refer", "missing": "subcontracting"}
    assert answered("APPETITE", "238220", "IL", "GL", missing="subcontracting", work_height=3) == refer
    assert answered("APPETITE", "238220", "IL", "GL", missing="subcontracting", work_height=4) == out("Q-SUB")


@pytest.mark.parametrize(("share", "decision", "figure"), [(50, "small", 90), (51, "not_small", 120)])
def test_an_affiliate_is_added_whole_from_over_half_ownership(share, decision, figure):
    found = answered(
        "SIZE", "457210", "PA", "GL", average_headcount=90, affiliates=Affiliate(share, 9_000_000, 30)
    )
    assert (found["decision"], found["figure"], found["code_2012"]) == (decision, figure, "454310")


def test_forks_with_one_standard_are_all_accepted():
    key = case("SIZE", "811114", "IL", "GL").key
    assert [each["code_2012"] for each in (key.answer, *key.alternatives)] == ["811112", "811113", "811118"]


@pytest.mark.parametrize(
    ("code", "state", "line", "facts", "answer"),
    [
        ("541110", "IL", "GL", {"revenue": 2_500_000}, quote(occurrence=1_000_000, aggregate=3_000_000)),
        ("541110", "IL", "GL", {"revenue": 2_510_000}, quote(occurrence=2_000_000, aggregate=4_000_000)),
        ("238220", "IL", "GL", SOUND_TRADE, quote(occurrence=1_000_000, aggregate=2_000_000)),
        ("238220", "IL", "GL", SOUND_TRADE | {"work_height": 4}, OUT),
        (
            "238220",
            "IL",
            "AUTO",
            {"vehicles": (Vehicles(1, "box truck", 26000),)},
            quote(single_limit=1_000_000),
        ),
        (
            "238220",
            "IL",
            "AUTO",
            {"vehicles": (Vehicles(1, "dump truck", 33000),)},
            quote(single_limit=1_500_000),
        ),
        (
            "459310",
            "IL",
            "AUTO",
            {"vehicles": (Vehicles(3, "cargo van", 8600),)},
            quote(single_limit=500_000),
        ),
        ("459310", "IL", "CYBER", {"records": 20_000}, quote(cyber_limit=250_000)),
        ("459310", "CA", "WC", {}, quote(each_accident=10**6, disease_policy=10**6, disease_employee=10**6)),
        # 25% of 1,010,000 is 252,500; 40% of 1,000,000 is already a multiple of 25,000.
        (
            "722515",
            "IL",
            "PROP",
            {"revenue": 1_010_000, "values": Values(0, 90_000)},
            quote(building=0, contents=90_000, business_income=275_000),
        ),
        (
            "459310",
            "IL",
            "BOP",
            {"revenue": 1_000_000, "values": Values(500_000, 90_000)},
            quote(
                occurrence=10**6,
                aggregate=3 * 10**6,
                building=500_000,
                contents=90_000,
                business_income=400_000,
            ),
        ),
    ],
)
def test_limits(code, state, line, facts, answer):
    assert answered("LIMITS", code, state, line, **facts) == answer


@pytest.mark.parametrize(
    ("state", "values", "base", "wind"),
    [
        ("KS", Values(900_000, 50_000), 2500, 18_000),
        ("KS", Values(300_000, 1_800_000), 7500, 7500),
        ("KS", Values(0, 50_000), 2500, 0),
        ("IL", Values(1_950_000, 50_000), 2500, 0),
    ],
)
def test_property_deductibles(state, values, base, wind):
    assert answered("DEDUCTIBLE", "332710", state, "PROP", values=values) == quote(
        property=base, wind_and_hail=wind
    )


def test_a_florist_with_eight_vans_is_no_fleet():
    found = answered("DEDUCTIBLE", "459310", "IL", "AUTO", vehicles=(Vehicles(8, "cargo van", 8600),))
    assert found == quote(comprehensive=500, collision=1000)
