"""Reserving tasks."""
