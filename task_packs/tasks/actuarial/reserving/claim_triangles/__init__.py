"""RSV-05: paid and reported triangles from a table of transactions."""
