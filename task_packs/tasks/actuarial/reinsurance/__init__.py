"""Catastrophe, capital and reinsurance."""
