"""Timed sittings: plans, who may sit what, the clock, answers, and their marking."""
