"""The dialogs that start a run."""
