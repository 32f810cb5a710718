"""What every check task shares. A task subclasses `task.CheckTask`, using the types in `parts`."""
