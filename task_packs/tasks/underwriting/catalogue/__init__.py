"""The scenarios of each task and tier."""
