"""REG-01: rating variable review for a multistate filing."""
