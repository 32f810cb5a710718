"""Reads the workspace in bulk, for results and for ranking the queue."""
