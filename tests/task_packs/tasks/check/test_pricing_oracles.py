"""Published examples for the credibility, severity and layer methods."""

import numpy as np
import pytest

from task_packs.tasks.actuarial.accounts.credibility.method import Group, loss_costs, variance_components
from task_packs.tasks.actuarial.frame.parts import Run
from task_packs.tasks.actuarial.reinsurance.layers import in_layer
from task_packs.tasks.actuarial.reinsurance.retained_loss.method import tail_years
from task_packs.tasks.actuarial.severity.limited_severity.method import Bands, limited_severities
from task_packs.tasks.actuarial.severity.pareto.method import LargeLosses, fit_curve
from task_packs.tasks.kit.wording import Statement
from tests.oracles import oracle


def test_buhlmann_straub(shared):
    given, published = oracle(shared, "buhlmann-straub")
    # The second account has three years to the first's four, so it was insured elsewhere in one.
    claims = np.array([given["claims"][0], [0, *given["claims"][1]]], float)
    exposure = np.array([given["exposures"][0], [1, *given["exposures"][1]]], float)
    elsewhere = Statement("", {"account": "B", "first": 1, "second": 1})
    group = Group(("A", "B"), ("1", "2", "3", "4"), exposure, claims, elsewhere=elsewhere)
    run = Run.of("exposure_weighted_complement", shown=True)

    assert loss_costs(group, run)["loss_cost"].tolist() == published["estimate"]
    assert run.working[-1].table.column("z") == published["z"]
    epv, vhm = variance_components(claims / exposure, exposure * ~group.cells(elsewhere))
    assert (epv, vhm) == (published["epv"], published["vhm"])


def bands(limits, rows, **notes):
    policy_limit, top, claims, indemnity = np.array(rows, float).T
    return Bands(np.array(limits, float), policy_limit, top, claims, indemnity, indemnity * 0, **notes)


def test_limited_average_severity_from_the_ground_up(shared):
    given, published = oracle(shared, "las-uncensored")
    rows = [
        (np.inf, *band) for band in zip(given["band_tops"], given["counts"], given["losses"], strict=True)
    ]
    found = limited_severities(bands([100_000, 250_000], rows), Run())

    assert found["severity"].tolist() == [published["las_100k"], published["las_250k"]]
    assert found["factor"] == published["ilf_250k"]


def test_limited_average_severity_from_capped_claims(shared):
    given, published = oracle(shared, "las-censored")
    rows = [
        (policies["limit"], *band)
        for policies in given["by_policy_limit"]
        for band in zip(policies["band_tops"], policies["counts"], policies["losses"], strict=True)
    ]
    found = limited_severities(bands(given["layer_tops"], rows, capped=Statement("", {})), Run())["severity"]

    assert found.tolist() == published["las"]
    assert np.diff(found, prepend=0).tolist() == published["layer_per_claim"]


def test_pareto_on_truncated_and_censored_losses(shared):
    given, published = oracle(shared, "pareto-truncated-censored")
    deductible, losses = given["threshold"], np.array(given["uncensored"] + given["censored"], float)
    ones, limit = np.ones(len(losses)), given["censored"][0] - deductible
    terms = {"threshold": deductible, "bottom": 10, "top": 20}
    data = LargeLosses(
        terms, (), losses - deductible, ones * deductible, ones, ones == 0, ones * limit, ones * limit
    )
    found = fit_curve(data, Run())

    assert found["alpha"] == published["alpha"]
    # The layer's cost is the area under the survival curve.
    sizes = np.linspace(10, 20, 2001)
    assert found["layer"] == pytest.approx(np.trapezoid((5 / sizes) ** found["alpha"], sizes))


def test_claims_allocated_to_layers(shared):
    given, published = oracle(shared, "layer-allocation")
    claims = np.array(given["claims"], float)
    totals = [in_layer(claims, bottom, (top or np.inf) - bottom).sum() for bottom, top in given["layers"]]

    assert totals == published["totals"]


def test_value_at_risk_of_a_discrete_loss(shared):
    given, published = oracle(shared, "var-discrete")
    years = np.repeat(given["values"], [round(chance * 100) for chance in given["probabilities"]])

    assert [years[tail_years(years, level)[0]] for level in given["levels"]] == published["var"]
