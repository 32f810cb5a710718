"""Compliance tasks."""
