"""The actuarial pack."""
