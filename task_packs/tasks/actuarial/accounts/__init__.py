"""Pricing single accounts and groups of them."""
