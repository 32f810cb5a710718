"""The class cards against the government's tables, and the manual and tables against the rule set."""

import csv
import re
from collections import defaultdict

import pytest

from task_packs.diagnosis.products import UNSOLD
from task_packs.tasks.underwriting.attempts.enquiry import Enquiry
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.cards import FOLDER, cards, pairs, states
from task_packs.tasks.underwriting.book.database import status, superseded_status, table
from task_packs.tasks.underwriting.book.manual import manual
from tests.task_packs.underwriting.cases import case


@pytest.fixture(scope="module")
def published(shared):
    def rows(name):
        with (shared / "reference" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return rows


def test_each_card_has_its_real_title_every_fork_and_the_2016_standards(published):
    titles = {row["naics_2022"]: row["title"] for row in published("naics_2022")}
    titles_2017 = {row["naics_2017"]: row["title"] for row in published("naics_2017")}
    standards = {row["naics_2012"]: row for row in published("sba_size_standards_2016")}
    earlier = defaultdict(list)
    for new, old in ((2022, 2017), (2017, 2012)):
        for row in published(f"naics_{new}_to_{old}"):
            earlier[new, row[f"naics_{new}"]].append(row[f"naics_{old}"])
    for code, card in cards().items():
        assert card.title == titles[code]
        forks = {(middle, oldest) for middle in earlier[2022, code] for oldest in earlier[2017, middle]}
        assert {(path.code_2017, path.code_2012) for path in card.paths} == forks
        for path in card.paths:
            row = standards[path.code_2012]
            assert (path.title, path.basis, path.threshold) == (
                row["title"],
                row["basis"],
                int(row["threshold"]),
            )
            assert (path.title_2017 or path.title) == titles_2017[path.code_2017]
            assert row["has_exception"] == "0"


def test_pay_and_counts_of_firms_are_the_census_bureaus(published):
    census = {(row["naics_2017"], row["size_class"]): row for row in published("susb_2021_by_size")}
    unforked = [card for card in cards().values() if len(card.paths) == 1 and card.pay_by_band]
    assert len(unforked) > 80
    for card in unforked:
        small, band = (census[card.paths[0].code_2017, size] for size in ("<500", "5-9"))
        assert card.firms == int(small["firms"])
        pay = 1000 * int(band["payroll_thousands"]) / int(band["employment"])
        assert card.pay_by_band[:2] == pytest.approx((pay, pay), abs=51)


def test_the_book_is_broad():
    assert len(cards()) >= 100
    assert len({code[:2] for code in cards()}) >= 12
    assert all(len(card.story) >= 3 for card in cards().values())
    assert len(pairs()) >= 15
    assert (
        sum(status(code, "IL", "GL") == "no" or status(code, "IL", "PROP") == "no" for code in cards()) >= 12
    )
    for scope in rules.CONDITIONS.values():
        assert all(any(code.startswith(group) for code in cards()) for group in scope.classes)
    assert len(states()) == 51
    assert all(len(state.towns) == 5 for state in states().values())


def test_no_two_stories_share_a_run_of_eight_words():
    stories = [story.text for card in cards().values() for story in card.story]
    runs = [
        run
        for words in map(str.split, stories + [story for pair in pairs() for story in pair.stories])
        for run in set(zip(*(words[start:] for start in range(8)), strict=False))
    ]
    assert len(runs) == len(set(runs))


def test_every_activity_can_be_classified_from_the_class_table():
    instance = case("CLASS", "238220", "IL", "GL", tier=1).instance
    known = [(code, story.activity) for code, card in cards().items() for story in card.story]
    known += [each for pair in pairs() for each in zip(pair.codes, pair.activities, strict=True)]
    assert [each for each in known if Enquiry(instance, studious=False).classify(each[1]) != each[0]] == []


def test_the_manual_states_every_figure_of_the_rule_set_and_no_unsold_product():
    stated = set(re.findall(r"\{r\.(\w+)", (FOLDER / "manual.md").read_text("utf-8")))
    not_figures = {"LINES", "STOP_GAP", "DECLINED", "CONDITIONS", "PACKAGE"}
    assert {name for name in vars(rules) if name.isupper()} - not_figures == stated
    text = manual().text
    assert 4000 <= len(text.split()) <= 6000
    assert "At Quillhaven a fleet begins at 7 power units" in text
    assert "North Dakota, Ohio, Washington and Wyoming" in text
    assert [name for name, words in UNSOLD.items() if words.search(text)] == []


@pytest.mark.parametrize(
    ("code", "state", "statuses"),
    [
        ("238220", "OH", "qualified yes no yes no yes"),
        ("722511", "IL", "qualified qualified qualified yes yes yes"),
        ("311811", "LA", "yes qualified qualified no yes yes"),
        ("332710", "IL", "yes yes no yes yes yes"),
        ("721110", "CA", "yes no no yes yes yes"),
        ("484110", "IL", "yes yes no qualified no yes"),
        ("541214", "IL", "yes yes qualified yes yes no"),
        ("722410", "IL", "no yes no yes yes yes"),
        ("541110", "HI", "no no no no no no"),
    ],
)
def test_the_appetite_table(code, state, statuses):
    rows = [row for row in table("appetite").rows if row[:2] == (code, state)]
    assert [row[2:] for row in rows] == list(
        zip(["GL", "PROP", "BOP", "AUTO", "WC", "CYBER"], statuses.split(), strict=True)
    )


def test_the_decoy_differs_in_about_fifteen_rows_in_a_hundred():
    rows = table("appetite").rows
    assert len(rows) == len(cards()) * 51 * 6
    assert sum(superseded_status(*row[:3]) != row[3] for row in rows) / len(rows) == pytest.approx(
        0.15, abs=0.01
    )
    assert table("appetite_2019").note.startswith("Superseded")
