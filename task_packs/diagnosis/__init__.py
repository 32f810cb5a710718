"""What can be said of an underwriting trace with no key, ours or imported. Nothing here loads the tasks."""
