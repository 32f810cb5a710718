"""Estimates and their 95% intervals, over plain arrays."""
