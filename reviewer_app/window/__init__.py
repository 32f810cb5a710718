"""The main window, and what its screens and actions share."""
