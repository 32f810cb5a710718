"""Ratemaking tasks."""
