"""Each check passes a clean pack by another author, and catches a defect planted in it."""

import json
import random

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from reviewer_app.cli.app import build
from task_packs.checks.results import Status
from task_packs.checks.run import check_source
from task_packs.model.entries import Entry, PackInfo, Source
from task_packs.model.errors import Unreadable
from task_packs.model.exhibits import Column, Prose, Table
from task_packs.model.forms import Choice, Figure, Option, Text, Tolerance, When
from task_packs.model.instances import Environment, Instance
from task_packs.model.keys import Key, Margin, Planted, Slip
from task_packs.model.places import Evidence
from task_packs.packs.writing import write_pack
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry, pack_info

SEED = 731_904_558_102_446
ERRORS = {"tail_omitted": 0.9, "tail_doubled": 1.1, "paid_used": 0.8, "trend_reversed": 1.2}
PLACES = ["north", "south", "east", "west", "centre"]
WORDS = ["claims", "staff", "moved", "office", "audit", "broker", "system", "review", "policy", "branch"]


def choice(name, options, **more):
    return Choice(id=name, label=name, options=tuple(Option(o, o) for o in options), **more)


WRONG = When("verdict", ("incorrect",))
CHECK_FORM = (
    choice("verdict", ["correct", "incorrect"]),
    choice("error", ERRORS, when=WRONG),
    Figure(id="reserve", label="Reserve", decimals=0, tolerance=Tolerance(0.005), when=WRONG),
)
FIND_FORM = (choice("condition", ["a_b", "none"]), choice("place", PLACES, when=When("condition", ("a_b",))))


def table(name, figures):
    return Table(name, name, (Column("amount", "Amount", "number", 0),), tuple((f,) for f in figures))


def check_item(rng, correct=0.4, errors=tuple(ERRORS), decoys=0.45):
    losses = [rng.randrange(20_000, 90_000) for _ in range(12)]
    right, error = sum(losses) + 0.0, None if rng.random() < correct else rng.choice(errors)
    memo = Prose("memo", "Memo", " ".join(rng.sample(WORDS, rng.randrange(4, 9))))
    exhibits = (memo, table("losses", losses), table("presented", [round(right * ERRORS.get(error, 1))]))
    name = f"{rng.getrandbits(48):012x}"
    instance = Instance(
        benchmark="b", id=name, task="T", question="Right?", exhibits=exhibits, form=CHECK_FORM
    )
    key = Key(
        answer={"verdict": "incorrect" if error else "correct", "error": error, "reserve": right},
        tier=3,
        variant="decoy" if rng.random() < decoys else "trap",
        slips=tuple(Slip(name, name, {"reserve": right * factor}) for name, factor in ERRORS.items()),
        symptom=rng.random(),
        direct={"verdict": rng.choice(["correct", "incorrect"])},
    )
    return Entry(instance, key)


def find_item(rng, none=0.3, places=PLACES):
    entry = check_item(rng)
    found = {"condition": "a_b", "place": rng.choice(places)}
    key = Key(answer={"condition": "none"} if rng.random() < none else found)
    return Entry(replace(entry.instance, form=FIND_FORM, exhibits=entry.instance.exhibits[:2]), key)


def items(count=300, make=check_item, seed=0, **options):
    rng = random.Random(seed)
    return [make(rng, **options) for _ in range(count)]


def checked(entries):
    return check_source(Source("pack.zip", "", entries, pack=PackInfo("theirs", seed=SEED)))


def failures(entries):
    return {result.check: result for result in checked(entries).results if result.status is Status.FAILED}


def wrong(entry):
    return entry.key.answer["verdict"] == "incorrect"


def shown(entry, **changes):
    return replace(entry, instance=replace(entry.instance, **changes))


def keyed(entry, **changes):
    return replace(entry, key=replace(entry.key, **changes))


def with_exhibit(entry, new):
    return shown(entry, exhibits=tuple(new if old.id == new.id else old for old in entry.instance.exhibits))


def saying(entry, words):
    memo = entry.instance.exhibit("memo")
    return with_exhibit(entry, replace(memo, text=f"{memo.text} {words}"))


def figures(entry, name):
    return entry.instance.exhibit(name).column("amount")


def rescaled(entry, factor):
    return with_exhibit(entry, table("losses", [round(loss * factor) for loss in figures(entry, "losses")]))


def test_a_large_clean_pack_passes_every_check():
    report = checked(items(2000))
    assert [result.text for result in report.results if result.status is not Status.PASSED] == []
    assert {result.check for result in report.results} == {str(check) for check in range(9, 17)}
    assert report.unaudited == 2000


def test_many_small_clean_tasks_do_not_fail_by_chance_and_no_classifier_is_called_passed():
    entries = [shown(entry, task=f"T{at % 30}") for at, entry in enumerate(items(1800))]
    report = checked(entries)
    assert report.failed == 0
    assert {r.status for r in report.results if r.check in ("11", "13", "14")} == {Status.TOO_FEW}


def test_places_named_afresh_in_each_item_are_judged_by_their_order():
    def renamed(entry, at, keyed_at):
        names = [f"{place} {at % 400}" for place in PLACES]
        form = (FIND_FORM[0], replace(FIND_FORM[1], options=tuple(Option(name, name) for name in names)))
        answer = entry.key.answer | ({"place": names[keyed_at]} if "place" in entry.key.answer else {})
        return keyed(shown(entry, form=form), answer=answer)

    entries = list(enumerate(items(600, find_item)))
    rng = random.Random(1)
    spread = checked([renamed(entry, at, rng.randrange(5)) for at, entry in entries])
    assert {result.status for result in spread.results if result.check == "10"} == {Status.PASSED}
    assert "option 1" in failures([renamed(entry, at, 0) for at, entry in entries])["10"].text


def test_three_items_are_too_few_for_any_share():
    results = checked(items(3, correct=1)).results
    assert {r.status for r in results if r.check in ("10", "11", "12", "13", "14", "15")} == {Status.TOO_FEW}


@pytest.mark.parametrize(
    ("options", "check", "words"),
    [
        ({"correct": 0.1}, "10", "“correct”"),
        ({"correct": 0.7}, "15", "Always"),
        ({"errors": ["paid_used"] * 9 + list(ERRORS)}, "10", "paid_used"),
        ({"errors": ["paid_used"]}, "10", "paid_used"),
        ({"decoys": 0.1}, "10", "Decoys"),
        ({"make": find_item, "none": 0.55}, "15", "Always “none”"),
        ({"make": find_item, "places": ["west"]}, "10", "west"),
        ({"make": find_item, "places": ["west"] * 6 + PLACES}, "10", "west"),
    ],
)
def test_an_unbalanced_pack_fails(options, check, words):
    assert words in failures(items(**options))[check].text


def rounded(entry):
    return with_exhibit(entry, table("presented", [round(figures(entry, "presented")[0], -2)]))


def negative(entry):
    slips = tuple(replace(slip, answer={"reserve": -5.0}) for slip in entry.key.slips)
    return keyed(entry, slips=slips) if entry.key.answer["error"] == "paid_used" else entry


@pytest.mark.parametrize(
    ("spoil", "check", "words"),
    [
        (lambda e: rescaled(e, 1.5), "10", "the level of “amount” in “losses”"),
        (lambda e: saying(e, "oh"), "11", "the word “oh”"),
        (lambda e: saying(e, " " * 80), "11", "the length of “memo”"),
        (lambda e: saying(e, e.key.answer["error"][::-1]), "11", "The error"),
        (lambda e: with_exhibit(e, table("losses", sorted(figures(e, "losses")))), "11", "order of rows"),
        (lambda e: shown(e, exhibits=e.instance.exhibits[::-1]), "11", "in place"),
        (rounded, "12", "trailing zeros"),
        (negative, "12", "“Reserve” is negative"),
        (lambda e: shown(e, id=e.instance.id[:-1] + "x"), "13", "“x”"),
        (lambda e: keyed(e, direct={"verdict": "correct"}), "14", "direct answer"),
    ],
)
def test_a_mark_on_the_wrong_items_fails(spoil, check, words):
    assert words in failures([spoil(entry) if wrong(entry) else entry for entry in items(500)])[check].text


def test_a_word_in_a_third_of_the_wrong_items_is_found_among_2000():
    entries = [saying(e, "oh") if wrong(e) and at % 3 == 0 else e for at, e in enumerate(items(2000))]
    assert "the word “oh”" in failures(entries)["11"].text


def test_the_deciding_sentence_is_no_leak():
    def decided(entry):
        sentence = "Sold." if wrong(entry) else "Kept."
        planted = Planted("sale", "Sale", evidence=(Evidence("memo", quote=sentence),))
        return keyed(saying(entry, sentence), planted=planted)

    assert failures([decided(entry) for entry in items()]) == {}


def test_a_pack_in_order_of_verdict_or_tier_fails():
    assert "13" in failures(sorted(items(), key=wrong))
    in_tiers = [keyed(entry, tier=at // 100 + 1) for at, entry in enumerate(items())]
    assert "The tier" in failures(in_tiers)["13"].text


def test_a_symptom_that_is_larger_in_traps_fails():
    entries = [keyed(e, symptom=e.key.symptom + 0.4 * (e.key.variant == "trap")) for e in items()]
    assert "symptom" in failures(entries)["14"].text


def test_any_form_is_checked_for_a_constant_answer_and_for_wording():
    def asked(entry, answer, question):
        form = (Text(id="answer", label="Answer"),)
        return Entry(replace(entry.instance, form=form, question=question), Key(answer={"answer": answer}))

    assert "15" in failures([asked(entry, "in", "Well?") for entry in items()])
    telling = [asked(e, *(("out", "Sadly?") if wrong(e) else ("in", "Truly?"))) for e in items()]
    assert "sadly" in failures(telling)["11"].text


def near_miss(entry):
    return keyed(
        entry,
        slips=tuple(
            replace(s, answer={"reserve": sum(figures(entry, "losses")) + 1.0}) for s in entry.key.slips
        ),
    )


@pytest.mark.parametrize(
    ("spoil", "check"),
    [
        (lambda e: saying(e, str(SEED)), "9"),
        (lambda e: saying(e, e.key.answer["error"]), "9"),
        (lambda e: saying(e, f"It should be {e.key.answer['reserve']:,.0f}."), "9"),
        (lambda e: saying(e, f"Scenario: {e.key.variant}"), "9"),
        (lambda e: shown(e, title="Reserves, tier 3"), "9"),
        (lambda e: shown(e, id="q7-incorrect"), "9"),
        (lambda e: shown(e, environment=Environment("file", {"answer": 1})), "9"),
        (near_miss, "15"),
        (lambda e: keyed(e, margins=(Margin("2", "Two errors are too close.", 0.8),)), "2"),
    ],
)
def test_one_faulty_item_fails_and_is_named(spoil, check):
    entry = spoil(next(entry for entry in items(9) if wrong(entry)))
    assert failures([entry])[check].items == (entry.instance.id,)


def test_a_guideline_may_print_the_whole_list_of_errors():
    assert failures([saying(entry, " ".join(ERRORS)) for entry in items(20)]) == {}


@pytest.mark.parametrize("copy", [lambda e: e, lambda e: rescaled(e, 1.37), lambda e: saying(e, "reworded")])
def test_a_copy_fails(copy):
    entries = items(40)
    assert failures([*entries, shown(copy(entries[3]), id="again")])["16"].items == ("again",)


def test_items_may_share_a_reference_table():
    entries = [with_exhibit(e, table("losses", range(1000, 9000, 500))) for e in items(40, find_item)]
    assert "16" not in failures(entries)


def test_an_empty_pack_is_refused():
    with pytest.raises(Unreadable, match="no items"):
        checked([])


def test_the_command_reports_and_exits_with_the_result(tmp_path):
    scored, practice = str(tmp_path / "scored.zip"), str(tmp_path / "practice.zip")
    write_pack(tmp_path / "scored.zip", PackInfo("scored"), items(30))
    write_pack(tmp_path / "practice.zip", PackInfo("practice"), [*items(5, seed=1), rescaled(items(1)[0], 2)])

    clean = CliRunner().invoke(build(), ["check", scored])
    assert clean.exit_code == 0
    assert "too few items" in clean.stdout
    assert "Checks 1 to 8 were not run on 30 items" in clean.stdout

    shared = CliRunner().invoke(build(), ["check", scored, "--against", practice, "--json"])
    report = json.loads(shared.stdout)
    assert (shared.exit_code, report["items"], report["failed"]) == (1, 30, 1)
    [failure] = [result for result in report["results"] if result["status"] == "failed"]
    assert "of the other pack" in failure["text"]


def test_a_built_in_pack_is_solved_again_and_regenerated():
    made = [generate_entry(Draw(5, "RSV-04", 3, number)) for number in range(3)]

    def faults(entries):
        report = check_source(Source("pack.zip", "", entries, pack=pack_info("actuarial", 5)))
        assert report.unaudited == 0
        return {(r.check, *r.items) for r in report.results if r.status is Status.FAILED}

    assert faults(made) == set()
    first, second, third = made
    miskeyed = keyed(second, answer=second.key.answer | {"ibnr": 1.0})
    gutted = shown(third, exhibits=third.instance.exhibits[:1])
    assert faults([shown(first, question="Reworded."), miskeyed, gutted]) == {
        ("16", first.instance.id),
        ("1", second.instance.id, third.instance.id),
    }
