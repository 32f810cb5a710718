"""RSV-03: chain-ladder ultimates where case adequacy may have changed."""
