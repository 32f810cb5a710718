"""A second opinion on an item's reserves from the chainladder library, set beside the key."""
