"""A sitter's Python console."""
