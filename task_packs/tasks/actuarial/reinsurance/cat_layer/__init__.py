"""CAT-01: the expected loss to a catastrophe layer."""
