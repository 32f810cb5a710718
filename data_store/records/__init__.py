"""People's work, as records that are only ever appended."""
