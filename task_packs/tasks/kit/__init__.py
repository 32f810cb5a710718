"""Pieces that any task is built from: rounding, tables, triangles, wording and scripted traces."""
