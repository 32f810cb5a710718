"""The command line. It serves maintainers, and calls the same code as the window."""
