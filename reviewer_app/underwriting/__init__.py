"""The underwriting pack in the window: the sitter's desk, and review of the manual and tables."""
