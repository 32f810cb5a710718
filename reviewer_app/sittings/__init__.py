"""The Sittings screen, and the way from the main window into a sitting and back."""
