"""Claim severity by layer."""
