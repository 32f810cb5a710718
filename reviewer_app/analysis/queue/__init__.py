"""Ranks items by the evidence that something is wrong with them."""
