"""The fairness and leak checks behind `fairmark check`."""
