"""The workspace: one SQLite file that holds the benchmark and what people did about it."""
