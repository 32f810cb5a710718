"""The carrier: its rule set, the classes that it rates, its manual and its tables."""
