"""Packets: the files that carry work to an expert, and back."""
