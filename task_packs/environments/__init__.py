"""The tools that serve an instance's environment. Nothing here imports keys, scoring or tasks."""
