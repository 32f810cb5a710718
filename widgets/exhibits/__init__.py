"""An item's question and exhibits."""
