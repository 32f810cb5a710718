"""The benchmark itself: its types, scoring, pack format, built-in tasks, importers and harness."""
