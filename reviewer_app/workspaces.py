"""The workspaces that Fairmark makes unasked, in the user's own data folder."""

from pathlib import Path

from data_store.backups.shelf import latest_backup
from data_store.home import home
from data_store.integrity import glance_over
from data_store.workspace import SUFFIX, Workspace
from task_packs.model.identity import digest

DEMO_MADE = "demo/made"
"""The state that is set once the demo is whole; one that was cut short is finished at the next launch."""


def own_folder() -> Path:
    return (home() / "workspaces").resolve()


def is_own(path: Path) -> bool:
    return path.resolve().is_relative_to(own_folder())


def demo_path() -> Path:
    return own_folder() / f"Demo{SUFFIX}"


def blank_path() -> Path:
    """On show when the workspace that was wanted will not open. Nothing is ever imported into it."""
    return own_folder() / f"No workspace{SUFFIX}"


def workspace_for(opened: Path) -> Path:
    """Opening the same file again leads back to the same work."""
    place = opened.resolve()
    return own_folder() / f"{place.stem[:60]} {digest(ascii(str(place)))[:6]}{SUFFIX}"


def open_checked(path: Path) -> Workspace:
    """For the window, which is about to write to it. One of Fairmark's own is made if need be."""
    if create := is_own(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # An empty file that has a backup once held work. One without was never finished.
        create = not (path.exists() and not path.stat().st_size and latest_backup(path))
    workspace = Workspace(path, create=create)
    try:
        glance_over(workspace)
    except BaseException:
        workspace.close()
        raise
    return workspace
