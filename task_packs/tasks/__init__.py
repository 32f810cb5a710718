"""The built-in tasks. A module below here that defines `TASKS` is found without being listed."""
