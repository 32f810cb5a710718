"""CAP-01: VaR and TVaR of retained aggregate loss."""
