"""The small-business underwriting pack."""
