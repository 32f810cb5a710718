"""Fairmark for programs: build a pack, and read flags and results into pandas. See docs/python.md."""

from reviewer_app.analysis.frames import read_attempts, read_flags, read_results
from task_packs.model.errors import UserError
from task_packs.model.forms import Choice, ChoiceSet, Figure, Grid, Option, Text, Tolerance, When
from task_packs.model.keys import Planted, Working
from task_packs.model.places import Evidence
from task_packs.packs.building import build_pack, item, prose, read_pack, table, triangle

__all__ = [
    "Choice",
    "ChoiceSet",
    "Evidence",
    "Figure",
    "Grid",
    "Option",
    "Planted",
    "Text",
    "Tolerance",
    "UserError",
    "When",
    "Working",
    "build_pack",
    "item",
    "prose",
    "read_attempts",
    "read_flags",
    "read_pack",
    "read_results",
    "table",
    "triangle",
]
