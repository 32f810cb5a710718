"""Data only: theme, guideline prose, class cards and templates."""
