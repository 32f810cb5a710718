"""Python for takers: confined for a model, and plain for a sitter, whose own code it is."""
