"""Puts items to a model through an OpenAI-compatible endpoint, and records the attempts."""
