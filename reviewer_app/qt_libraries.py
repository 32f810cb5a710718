"""Names the Linux packages that Qt needs and this computer lacks. It imports no Qt."""

import re
import subprocess
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

_NEEDED = ("lib/libQt6Widgets.so.6", "plugins/platforms/libqxcb.so")
_GLIB = ("libglib-2.0.so.0", "libgthread-2.0.so.0", "libgobject-2.0.so.0")


def why_qt_failed(said: str) -> str:
    """`said` is the loader's or Qt's own message."""
    if not (missing := sorted({*re.findall(r"(lib[\w.+-]+): cannot open shared", said), *_unresolved()})):
        return f"Fairmark could not open a window. Check that this session has a display.\n{said}"
    fedora = " ".join(f"'{library}()(64bit)'" for library in missing)
    return (
        f"Fairmark's window needs system libraries that are not installed: {', '.join(missing)}.\n"
        f"On Debian or Ubuntu:  sudo apt install {' '.join(sorted(set(map(debian_package, missing))))}\n"
        f"On Fedora or RHEL:    sudo dnf install {fedora}"
    )


def debian_package(library: str) -> str:
    """By Debian's naming rule, to which GLib is the one exception among Qt's needs."""
    if library in _GLIB:
        return "libglib2.0-0"
    name, _, version = library.lower().partition(".so.")
    return f"{name}-{version}" if name[-1].isdigit() else name + version


def _unresolved() -> list[str]:
    """The loader stops at the first; `ldd` lists them all."""
    with suppress(OSError):
        if (spec := find_spec("PySide6")) and spec.origin:
            files = [Path(spec.origin).parent / "Qt" / name for name in _NEEDED]
            listing = subprocess.run(["ldd", *files], capture_output=True, text=True).stdout
            return re.findall(r"(\S+) => not found", listing)
    return []
