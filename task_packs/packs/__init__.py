"""The pack format: a zip of instances and keys in plain JSON and CSV."""
