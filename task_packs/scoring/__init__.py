"""The one scorer that marks models, scripted solvers and people."""
