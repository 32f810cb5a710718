"""The errors, scenarios and gates."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from task_packs.model.forms import Figure, Grid, Tolerance
from task_packs.model.keys import Margin
from task_packs.model.places import Evidence
from task_packs.tasks.actuarial.frame.fairness import SIGNAL
from task_packs.tasks.actuarial.frame.figures import Fields
from task_packs.tasks.actuarial.frame.parts import Condition, Error, Figures, Scenario, at_least
from task_packs.tasks.actuarial.frame.task import CheckTask
from task_packs.tasks.actuarial.severity.limited_severity.method import (
    Bands,
    limited_severities,
    read,
)
from task_packs.tasks.actuarial.severity.limited_severity.simulation import simulate
from task_packs.tasks.kit.tables import cells_at

_ALWAYS = ("claims_above_limit_dropped", "alae_included")


class LimitedSeverity(CheckTask[Bands]):
    id = "SEV-01"
    title = "Limited average severities by layer"
    area = "Severity"
    minutes = {1: 7, 2: 15, 3: 20}  # noqa: RUF012
    errors = (
        Error(
            "censoring_ignored",
            "Censoring ignored",
            "Every claim is used for every layer, although amounts are capped at policy limits.",
            "the severities with capped claims used in every layer",
        ),
        Error(
            "claims_above_limit_dropped",
            "Large claims dropped",
            "Claims above a layer's top add nothing to that layer's losses, though they stay in its count.",
            "the severities with nothing for the claims above each layer",
        ),
        Error(
            "layer_not_weighted",
            "Layer not weighted",
            "A layer's losses are divided only by the claims that enter it.",
            "the severities with each layer averaged over the claims that enter it",
        ),
        Error(
            "alae_included",
            "ALAE included",
            "ALAE is added in full to the losses of the first layer.",
            "the severities with ALAE included",
        ),
        Error(
            "uncapped_data_excluded",
            "Uncapped data excluded",
            "Claims on low-limit policies are left out of higher layers, although amounts are not capped.",
            "the severities without the uncapped claims of low-limit policies",
        ),
    )
    # An unweighted layer gives a factor near 10, which nobody would need to check, so it is never presented.
    scenarios = (
        Scenario(1, _ALWAYS),
        Scenario(2, (*_ALWAYS, "censoring_ignored")),
        Scenario(3, (*_ALWAYS, "censoring_ignored"), "policy_caps", "Clusters at policy limits", "trap"),
        Scenario(
            3,
            (*_ALWAYS, "uncapped_data_excluded"),
            "round_settlements",
            "Clusters of round settlements",
            "decoy",
        ),
    )
    direct = "censoring_ignored"
    overcorrection = "uncapped_data_excluded"
    presented_title = "Presented severities"
    row_title = "Limit"

    simulate = staticmethod(simulate)
    read = staticmethod(read)
    method = staticmethod(limited_severities)

    def fields(self, data: Bands) -> Fields:
        return (
            Grid(
                id="severity",
                label="Limited average severity",
                rows=tuple(f"${limit:,.0f}" for limit in data.limits),
                columns=("Severity",),
                unit="$",
                decimals=0,
                tolerance=Tolerance(0.002, 1),
            ),
            Figure(id="factor", label="Top limit factor", decimals=3, tolerance=Tolerance(absolute=0.005)),
        )

    def condition(self, data: Bands) -> Condition | None:
        entry = data.capped or data.uncapped
        if data.pooled is None or entry is None:
            return None
        rows = np.flatnonzero(
            _round_amounts(data) & ((data.top == data.policy_limit) | (entry is data.uncapped))
        )
        evidence = Evidence("dictionary", quote=entry.quote), cells_at("by_limit", rows, "claims")
        said = "Claims cluster at round amounts"
        if data.capped:
            return Condition(
                "policy_caps",
                f"{said}, mostly at their own policy's limit, and none is above it: they are capped.",
                evidence,
            )
        said += " on policies of every limit, and amounts are recorded before limits."
        return Condition("round_settlements", said, evidence)

    def reconcile(self, data: Bands) -> Iterator[str]:
        if data.capped and (data.indemnity > data.claims * data.policy_limit).any():
            yield "Some claims exceed their policy limit, although amounts are said to be capped."
        if (data.indemnity / data.top > data.claims).any():
            yield "A band's average claim is above its top."
        if data.pooled is not None:
            parts = np.array([data.claims, data.indemnity, data.alae]).reshape(3, -1, data.pooled.shape[1])
            if (parts.sum(axis=1) != data.pooled).any():
                yield "The bands by policy limit do not sum to the pooled ones."

    def symptom(self, data: Bands) -> float:
        return float(data.claims[_round_amounts(data)].sum() / data.claims.sum())

    def gates(self, data: Bands, scenario: Scenario) -> Iterator[Margin]:
        used = data.policy_limit >= data.limits[-1] * bool(data.capped)
        claims = data.claims[used & (data.top > data.limits[-2])].sum()
        yield at_least(SIGNAL, f"{claims:,.0f} claims enter the top layer; 30 are required.", claims, 30)

    def plausible(self, data: Bands, figures: Figures) -> bool:
        severities = np.asarray(figures["severity"])
        return bool(severities[0] > 10_000 and severities[-1] < 99_999 and 1.25 < figures["factor"] < 3)


def _round_amounts(data: Bands) -> NDArray[np.bool_]:
    return np.isin(data.top, data.limits)


TASKS = (LimitedSeverity(),)
