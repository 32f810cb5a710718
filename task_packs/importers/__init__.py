"""Reads what other people wrote: traces from many harnesses, and items from spreadsheets."""
