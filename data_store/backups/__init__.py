"""Copies of people's work, kept in the user's data folder. Each is itself a workspace file."""
