"""Generating and checking packs from the window."""
