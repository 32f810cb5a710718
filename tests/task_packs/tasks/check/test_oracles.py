"""Published worked examples, put through the tasks' own methods."""

from dataclasses import replace

import numpy as np
import pytest

from task_packs.model.exhibits import Triangle
from task_packs.tasks.actuarial.frame.parts import Run
from task_packs.tasks.actuarial.ratemaking.credibility import FULL_STANDARD
from task_packs.tasks.actuarial.ratemaking.deductibles import method as deductibles
from task_packs.tasks.actuarial.ratemaking.expenses import method as expenses
from task_packs.tasks.actuarial.ratemaking.indication import method as indication
from task_packs.tasks.actuarial.ratemaking.on_level import method as on_level
from task_packs.tasks.actuarial.ratemaking.territories import method as territories
from task_packs.tasks.actuarial.reserving.cape_cod import method as cape_cod
from task_packs.tasks.actuarial.reserving.case_adequacy import average_case, restated
from task_packs.tasks.kit import triangles
from task_packs.tasks.kit.rounding import half_up
from task_packs.tasks.kit.tables import Papers, number, percent, table, text
from task_packs.tasks.kit.wording import Statement
from task_packs.tasks.registry import all_tasks
from tests.oracles import oracle


def _triangle(name, rows):
    years = tuple(str(2021 + at) for at in range(len(rows)))
    return Triangle(name, name, years, triangles.ages(len(rows)), tuple(map(tuple, rows)))


def _shown(run, table_id, column):
    [shown] = [step.table for step in run.working if step.table and step.table.id == table_id]
    return np.array(shown.column(column))


def test_chain_ladder_factors_and_ultimates(shared):
    case = oracle(shared, "cl-us-auto-reported")
    losses = case.given("triangle")
    simple = np.array([links[~np.isnan(links)][-3:].mean() for links in triangles.link_ratios(losses).T])
    cdfs = half_up(triangles.to_ultimate(half_up(simple, 3), case.given("tail")), 3)
    case.agrees(
        volume_latest5=triangles.weighted_factors(losses, 5),
        simple_latest3=simple,
        cdf=cdfs,
        ultimate=triangles.develop(losses, cdfs),
    )


def test_the_taylor_ashe_reserve(shared):
    case = oracle(shared, "mack-taylor-ashe")
    case.agrees(
        reserve=(
            triangles.chain_ladder(case.given("triangle")) - triangles.latest(case.given("triangle"))
        ).sum()
    )


def _berquist_sherman(case):
    average = average_case(case.given("paid"), case.given("reported"), case.given("open_counts"))
    return restated(
        case.given("paid"),
        case.given("open_counts"),
        triangles.diagonal(average),
        case.given("severity_trend"),
    )


def test_berquist_sherman_on_medical_malpractice(shared):
    case = oracle(shared, "bs-medmal-15pct")
    case.agrees(adjusted_reported=_berquist_sherman(case))


def test_berquist_sherman_with_a_cell_that_has_no_open_claims(shared):
    case = oracle(shared, "bs-exam-2019f-21")
    case.agrees(
        unpaid_latest_year=triangles.chain_ladder(_berquist_sherman(case))[-1] - case.given("paid")[-1, 0]
    )


@pytest.mark.parametrize("name", ["capecod-us-auto", "capecod-xyz-trend-tort"])
def test_cape_cod(shared, name):
    case = oracle(shared, name)
    reported, cdf = case.given("reported"), case.given("cdf")
    # Tort reform scales a year's losses going in and its IBNR coming out. In dollars, the working is exact.
    reform, nil, run = np.array(case.inputs.get("other_loss_factor", 1)), 0 * cdf, Run(shown=True)
    book = cape_cod.Book(
        years=tuple(map(str, range(len(cdf)))),
        premium=1000 * case.given("on_level_premium"),
        on_level=nil + 1,
        reported=1000 * reported * reform,
        paid=nil,
        reported_cdf=cdf,
        paid_cdf=cdf,
        trend=case.given("loss_trend"),
        cession=nil,
        ceded_premium=nil,
    )
    figures = cape_cod.estimate(book, run)
    ultimates = reported + _shown(run, "ibnr", "ibnr") / 1000 / reform
    results = {"ultimate": ultimates, "total": ultimates.sum(), "ibnr": figures["ibnr"] / 1000}
    results["expected_ratio"] = figures["elr"] / 100
    case.agrees(**{name: results[name] for name in case.expected})


def test_territory_relativities(shared):
    case = oracle(shared, "territory-adjusted-pure-premium")
    book = territories.Book(
        territories=("1", "2", "3"),
        base=1,
        cap=1e6,
        exposure=case.given("exposures"),
        claims=np.full(3, FULL_STANDARD),
        losses=case.given("losses"),
        current=np.ones(3),
        by_class=np.diag(case.given("exposures")),
        class_relativities=case.given("average_other_relativity"),
        large=np.zeros(1),
        large_territory=np.zeros(1, int),
    )
    adjusted, one_way = (
        np.insert(territories.relativities(book, run)["relativities"], 1, 1)
        for run in (Run(), Run.of("class_mix_ignored"))
    )
    case.agrees(adjusted=adjusted, one_way=one_way)


@pytest.mark.parametrize("name", ["onlevel-annual", "onlevel-auto-five-years", "onlevel-law-change"])
def test_on_level_factors(shared, name):
    case = oracle(shared, name)
    by_law = case.inputs.get("in_force_changes", [])
    log = sorted(case.inputs["rate_changes"] + by_law)
    dates, changes = zip(*log, strict=True)
    book = on_level.Book(
        years=case.given("calendar_years"),
        premium=np.ones_like(case.given("calendar_years")),
        term=case.given("term_months"),
        filings=np.arange(len(log)) + 1.0,
        effective=np.array(dates, "datetime64[D]"),
        changes=np.array(changes),
        in_force=Statement("", {"filing": log.index(by_law[0]) + 1}) if by_law else None,
    )
    case.agrees(factors=on_level.on_level(book, Run())["premium"])


def test_the_overall_indication(shared):
    case, run = oracle(shared, "indication-auto"), Run(shown=True)
    provisions = indication.Provisions(
        0,
        0,
        0,
        case.given("ulae_factor") - 1,
        case.given("fixed"),
        case.given("variable"),
        case.given("profit"),
        case.given("complement"),
    )
    # The source trends in two steps and prints the factors, so they go in with the other factors.
    book = indication.Book(
        years=np.arange(2011.0, 2016),
        premium=case.given("earned_premium"),
        on_level=case.given("on_level") * case.given("premium_trend"),
        reported=case.given("losses"),
        cdf=case.given("cdf") * case.given("loss_trend"),
        claims=np.full(5, case.given("claims") / 5),
        catastrophes=np.zeros(5),
        provisions=provisions,
        effective=2017,
        effective_by_day=2017,
        term=0.5,
    )
    figures = indication.indicate(book, run)
    unweighted = indication.indicate(replace(book, claims=1000 * book.claims), Run())
    assert case.given("full_standard") == FULL_STANDARD
    case.agrees(
        projected_premium=_shown(run, "premium", "projected").sum(),
        projected_losses=_shown(run, "losses", "projected").sum(),
        loss_ratio=figures["loss_ratio"] / 100,
        indication=unweighted["change"] / 100,
        weighted=figures["change"] / 100,
    )


def test_weighting_with_a_complement(shared):
    case = oracle(shared, "complement-exam-2019f-3")
    net_trend = ((1 + case.given("loss_trend")) / (1 + case.given("premium_trend"))) ** case.given("years")
    complement = net_trend * (1 + case.given("prior_indicated")) / (1 + case.given("prior_taken")) - 1
    # The source has its own standard; this many claims give the same credibility under ours.
    claims = case.given("claims") * FULL_STANDARD / (case.given("z") / case.given("k")) ** 2
    provisions = indication.Provisions(0, 0, 0, 0, 0, 0, 0, complement)
    case.agrees(
        weighted=indication.rate_change(1 + case.given("indication"), claims, provisions, Run())["change"]
        / 100
    )


def test_expense_provisions(shared):
    case = oracle(shared, "expense-provision-auto")
    figures = expenses.permissible(
        case.given("ratios"), case.given("fixed_share"), case.given("profit"), Run()
    )
    left = figures["variable_plr"] / 100
    case.agrees(fixed=figures["fixed"] / 100, variable_plr=left, variable=1 - case.given("profit") - left)


def test_a_loss_elimination_ratio(shared):
    case = oracle(shared, "ler-250")
    book = deductibles.Book(
        0, case.given("deductible"), 1, case.given("counts"), case.given("losses"), np.zeros(2)
    )
    case.agrees(ler=deductibles.eliminate(book, Run())["ler"])


def test_the_published_net_liability(shared):
    case = oracle(shared, "insurebench-net-liability")
    ceded = (
        text("name", "", ["Reinsurer"]),
        number("recoverable", "", [case.given("ceded_recoverable")]),
        percent("share", "", [case.given("uncollectible")]),
    )
    exhibits = (
        table("balance", "", number("amount", "", [case.given("gross_unpaid")])),
        table("reinsurers", "", *ceded),
    )
    case.agrees(**all_tasks()["IB-RE"].method(Papers(exhibits), Run()))


def test_the_published_chain_ladder(shared):
    case = oracle(shared, "insurebench-chain-ladder")
    answer = all_tasks()["IB-ULT"].method(Papers([_triangle("paid", case.inputs["triangle"])]), Run())
    case.agrees(
        total=answer["total"] / 1000, sum_of_rounded_ultimates=half_up(np.array(answer["ultimates"])).sum()
    )


def test_the_published_diagnosis(shared):
    case = oracle(shared, "insurebench-diagnosis")
    papers = Papers([_triangle(name, case.inputs[name]) for name in ("paid", "incurred")])
    answer = all_tasks()["IB-DIAG"].method(papers, Run())
    case.agrees(is_calendar_year=answer["pattern"] == "calendar_year")
    assert answer["triangle"] == "incurred"
