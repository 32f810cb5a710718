"""The command line, windows, screens and exports."""
