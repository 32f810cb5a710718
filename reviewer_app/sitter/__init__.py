"""The sitter's window. It is handed a `Paper`, and imports neither keys, scoring nor the workspace."""
