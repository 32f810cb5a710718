"""Invented companies, and the file that the junior holds on each."""
