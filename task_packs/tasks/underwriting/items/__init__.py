"""From a company to an item and its key."""
