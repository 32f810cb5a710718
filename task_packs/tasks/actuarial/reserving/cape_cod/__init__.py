"""RSV-04: a Cape Cod estimate."""
