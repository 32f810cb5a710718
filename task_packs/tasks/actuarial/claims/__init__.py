"""Claims analytics tasks."""
