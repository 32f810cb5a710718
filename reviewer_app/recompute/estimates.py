"""What the library hands back to the window."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    method: str
    ultimates: list[float]
    factors: list[float] | None = None
    """From each age to the next, where the method works them out."""
    errors: list[float] | None = None
    """Mack's standard error for each origin, and last for the total."""
    loss_ratio: float | None = None
    """Cape Cod's, at the latest origin's level."""


@dataclass(frozen=True)
class Recomputed:
    estimates: list[Estimate]
    notes: list[str]
    """How each method was run, or why it was not."""
