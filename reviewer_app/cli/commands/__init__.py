"""One module a command, named after it, with a Typer function `command`. Heavy imports go inside it."""
