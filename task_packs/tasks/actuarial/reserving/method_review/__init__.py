"""RSV-01: reserving method review for a liability book."""
