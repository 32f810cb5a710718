"""What the frame gives every check task: labels, solvers, slips, and an audit that can fail."""

from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from task_packs.model.verdicts import Outcome
from task_packs.scoring.scorer import score_answer
from task_packs.tasks.actuarial.frame.labels import deal_error, deal_scenario
from task_packs.tasks.actuarial.frame.parts import Redraw, Run
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.ratemaking.expenses.task import Expenses
from task_packs.tasks.draws import Draw
from task_packs.tasks.kit.tables import Papers
from task_packs.tasks.kit.wording import Phrasings
from task_packs.tasks.registry import all_tasks
from task_packs.tasks.task import Solver
from tests.task_packs.tasks.check.items import edited, item

CHECK_TASKS = [task.id for task in all_tasks().values() if isinstance(task, CheckTask)]
EXPENSES = all_tasks()["PRC-05"]


def marked(entry, solver, seed=0):
    solution = all_tasks()[entry.instance.task].solve(entry.instance, solver, seed)
    return score_answer(entry.instance.form, entry.key, solution.answer)


def failed_checks(task, instance, key):
    return {check for check, _ in task.audit(instance, key)}


@pytest.mark.parametrize("task_id", CHECK_TASKS)
def test_the_direct_solver_fails_a_trap_and_passes_a_decoy(task_id):
    assert marked(item(task_id, 3, "trap"), Solver.DIRECT).outcome is Outcome.INCORRECT
    assert marked(item(task_id, 3, "decoy"), Solver.DIRECT).outcome is Outcome.CORRECT


def test_every_twenty_items_have_eight_right_figures_and_nine_decoys():
    for start in (0, 20, 40):
        draws = [Draw(3, "PRC-05", 3, start + number) for number in range(20)]
        scenarios = [deal_scenario(draw, EXPENSES.scenarios) for draw in draws]
        errors = [deal_error(*pair, EXPENSES.direct) for pair in zip(draws, scenarios, strict=True)]
        assert errors.count("") == 8
        assert Counter(scenario.variant for scenario in scenarios) == {"trap": 11, "decoy": 9}
        assert all(error in ("", *scenario.errors) for error, scenario in zip(errors, scenarios, strict=True))


def test_the_data_does_not_depend_on_which_figures_are_presented(monkeypatch):
    made = []
    for error in ("", "profit_omitted"):
        monkeypatch.setattr("task_packs.tasks.actuarial.frame.task.deal_error", lambda *_, e=error: e)
        made.append(EXPENSES.generate(Draw(3, "PRC-05", 3, 0))[0])
    right, wrong = made
    assert (right.question, right.form, right.exhibits[:-1]) == (
        wrong.question,
        wrong.form,
        wrong.exhibits[:-1],
    )
    assert right.exhibits[-1].columns == wrong.exhibits[-1].columns
    assert right.exhibits[-1].rows != wrong.exhibits[-1].rows


def test_verdict_error_and_figures_must_all_be_right():
    entry = item("PRC-05", 2, error="profit_omitted")
    form, key = entry.instance.form, entry.key
    assert (
        score_answer(form, key, key.answer | {"fixed": key.answer["fixed"] + 0.09}).outcome is Outcome.CORRECT
    )
    for change in (
        {"verdict": "correct"},
        {"error": "lae_in_expenses"},
        {"fixed": key.answer["fixed"] + 0.11},
    ):
        assert score_answer(form, key, key.answer | change).outcome is Outcome.INCORRECT
    assert marked(entry, Solver.ALWAYS_CORRECT).outcome is Outcome.INCORRECT
    assert marked(item("PRC-05", 2, error=""), Solver.ALWAYS_CORRECT).outcome is Outcome.CORRECT


@pytest.mark.parametrize("presented", ["", "paid_basis_used"])
def test_a_wrong_answer_is_told_which_error_it_matches(presented):
    verdict = marked(item("RSV-03", 3, "trap", presented), Solver.DIRECT)
    assert verdict.reason == "The answer matches the chain ladder with no Berquist-Sherman adjustment."


def test_correcting_a_decoy_is_named_though_it_is_not_a_listed_error():
    entry, task = item("RSV-04", 3, "decoy", ""), all_tasks()["RSV-04"]
    figures = task.method(task.read(Papers(entry.instance.exhibits)), Run.of(task.overcorrection))
    answer = {"verdict": "incorrect", "error": "basis_mismatch"} | figures
    assert "already gross" in score_answer(entry.instance.form, entry.key, answer).reason


def test_the_careless_solver_slips_at_times_and_its_slip_is_recognised():
    verdicts = [marked(item("PRC-05", 2, error=""), Solver.CARELESS, seed) for seed in range(20)]
    wrong = [verdict for verdict in verdicts if verdict.outcome is Outcome.INCORRECT]
    assert 3 <= len(wrong) <= 12
    assert all(verdict.slip for verdict in wrong)


def test_the_working_ends_with_each_error_and_its_distance():
    key = item("PRC-05", 3, "trap", "profit_omitted").key
    rows = {row["error"]: row for row in key.working[-1].table.records()}
    keyed, presented = rows["As the guideline says"], rows["Profit omitted"]
    assert (keyed["distance"], presented["remark"]) == (0, "Presented")
    assert presented["distance"] == pytest.approx(
        1000 * (presented["total_plr"] - keyed["total_plr"]), abs=0.2
    )
    assert rows["Recurring cost removed"]["remark"] == "Makes no difference here"


@pytest.mark.parametrize(
    ("task_id", "innocent"),
    [
        ("RSV-04", "premium_gross"),
        ("PRC-02", "at_renewal"),
        ("PRC-04", "excluded"),
        ("PRC-05", "continuing"),
        ("PRC-06", "ground_up"),
    ],
)
def test_changing_only_the_deciding_sentence_makes_the_direct_route_right(task_id, innocent):
    entry, task = item(task_id, 3, "trap"), all_tasks()[task_id]
    deciding, before = entry.key.planted.evidence[0], task.read(Papers(entry.instance.exhibits))
    filing = before.in_force.blanks["filing"] if task_id == "PRC-02" else 0
    for phrasing in Phrasings(task_id).facts[innocent]:
        memo = entry.instance.exhibit(deciding.exhibit).text.replace(
            deciding.quote, phrasing.format(filing=int(filing))
        )
        after = task.read(Papers(edited(entry.instance, deciding.exhibit, text=memo).exhibits))
        np.testing.assert_equal(task.method(after, Run()), task.method(before, Run.of(task.direct)))
        assert task.condition(after).id != task.condition(before).id


def test_the_audit_catches_a_key_or_presented_figure_that_was_changed():
    entry = item("PRC-05", 3, "trap", "")
    instance, key = entry.instance, entry.key
    nudged = replace(key, answer=key.answer | {"fixed": key.answer["fixed"] + 0.05})
    assert failed_checks(EXPENSES, instance, key) == set()
    assert failed_checks(EXPENSES, instance, nudged) == {"Key from exhibits"}
    shown = edited(instance, "presented", rows=((0.1, 0.7, 0.6),))
    assert failed_checks(EXPENSES, shown, key) == {"Key from exhibits"}


def test_the_audit_catches_a_telling_memo_and_exhibits_that_disagree():
    entry, task = item("RSV-03", 3, "trap"), all_tasks()["RSV-03"]
    telling = edited(entry.instance, "claims_memo", text="Reserves were strengthened.")
    assert failed_checks(task, telling, entry.key) == {"No key in the taker's copy"}
    (first, *rest), *rows = entry.instance.exhibit("reported_count").values
    miscounted = edited(entry.instance, "reported_count", values=((first + 1, *rest), *rows))
    assert failed_checks(task, miscounted, entry.key) == {"Exhibits reconcile"}


class Faulty(Expenses):
    """Gives the key's figures, moved by `by`, whenever `when` holds of the run."""

    readings = {"rival": "Another reading"}  # noqa: RUF012

    def __init__(self, when, by):
        self.when, self.by = when, by

    def method(self, data, run):
        if not self.when(run):
            return EXPENSES.method(data, run)
        return {field: figure + self.by for field, figure in EXPENSES.method(data, Run()).items()}


@pytest.mark.parametrize(
    ("when", "by", "check"),
    [
        (lambda run: run.switches == {"profit_omitted"}, 0.2, "Errors separate"),
        (lambda run: run.switches in ({"profit_omitted"}, {"lae_in_expenses"}), 5, "Errors separate"),
        (lambda run: run.switches == {"profit_omitted", "lae_in_expenses"}, 0, "Errors separate"),
        (lambda run: run.rounds, 0.08, "Honest rounding passes"),
        (lambda run: "rival" in run, 0.11, "Rival readings agree"),
        (lambda run: run.switches == {"one_off_included"}, 5, "Tier 3 earns its name"),
    ],
)
def test_an_unfair_method_fails_its_check_and_is_never_published(monkeypatch, when, by, check):
    entry, task = item("PRC-05", 3, "decoy", ""), Faulty(when, by)
    assert failed_checks(task, entry.instance, entry.key) == {check}
    monkeypatch.setattr("task_packs.tasks.actuarial.frame.task._MOST_DRAWS", 3)
    draw = next(
        draw
        for draw in (Draw(3, "PRC-05", 3, number) for number in range(20))
        if deal_scenario(draw, task.scenarios).variant == "decoy"
    )
    with pytest.raises(RuntimeError) as refusal:
        task.generate(draw)
    assert isinstance(refusal.value.__cause__, Redraw)
