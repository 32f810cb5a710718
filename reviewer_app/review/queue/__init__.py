"""The list of items or search hits down the left of the desk."""
