"""Bringing files into a workspace."""
