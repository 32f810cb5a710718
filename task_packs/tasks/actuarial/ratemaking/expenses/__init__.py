"""PRC-05: expense provisions and permissible loss ratios."""
