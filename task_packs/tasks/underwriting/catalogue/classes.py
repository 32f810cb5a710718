"""Scenarios: classification."""

from task_packs.tasks.underwriting.catalogue.common import (
    Tiers,
)
from task_packs.tasks.underwriting.items.scenario import Scenario

CLASS: Tiers = {
    1: (Scenario("one_activity", "One main activity", 100),),
    2: (Scenario("two_classes", "Two classes fit the story", 100, mixed="plain"),),
    3: (
        Scenario("misleading_name", "The name suggests the smaller activity", 50, mixed="name"),
        Scenario("own_code", "The applicant gives the wrong code", 50, mixed="code"),
    ),
}
