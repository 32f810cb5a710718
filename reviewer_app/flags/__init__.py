"""Writing, listing and editing flags."""
