"""SEV-01: limited average severities from claims grouped by size."""
