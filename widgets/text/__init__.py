"""Selectable text that can be flagged, drawn only where it is visible."""
