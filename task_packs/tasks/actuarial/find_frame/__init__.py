"""What every find task shares."""
