"""The command line, windows, screens and exports."""

VERSION = "0.2.0"
