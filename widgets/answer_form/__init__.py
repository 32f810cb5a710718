"""The form in which a person answers an item."""
