"""Full-text search of items, traces and flags."""
