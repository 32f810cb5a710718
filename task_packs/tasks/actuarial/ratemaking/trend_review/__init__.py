"""PRC-03: loss trend selection review."""
