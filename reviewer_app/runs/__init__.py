"""Runs of models, scripted solvers and the judge on a workspace, and the sitter's Python."""
