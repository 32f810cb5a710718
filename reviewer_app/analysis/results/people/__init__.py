"""The human baseline."""
