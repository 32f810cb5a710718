"""Leaves out of the portable folder what PyInstaller gathers and Fairmark never uses."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

MODULES = (
    # Libraries name these in code that Fairmark never reaches.
    *("babel", "hypothesis", "mypy", "pkg_resources", "pytest", "setuptools", "tkinter"),
    # A console shows only text, and Fairmark's own charts are drawn by Qt.
    *("matplotlib", "PIL"),
    # See without_numba.py.
    *("llvmlite", "numba"),
    # Of Arrow, only the reading of a local Parquet file is wanted.
    *(f"pyarrow.{name}" for name in ("flight", "_flight", "_azurefs", "_gcsfs", "_hdfs", "_s3fs", "tests")),
    "PySide6.QtNetwork",
)
_UNUSED = re.compile(
    r"""
      \.(a|c|cc|cpp|h|hpp|lib|pxd|pxi|pyi|pyx|tp)$
    | ^(numpy|pandas|pyarrow|scipy|sklearn|statsmodels|chainladder)/(.*/)?(tests|include)/
    | ^(sklearn/datasets/(data|descr|images)|pyqtgraph/examples)/
    | ^pyarrow/(lib)?arrow_\w+\.(dll|so|\d+\.dylib|dylib)
    | ^pyarrow/_(flight|azurefs|gcsfs|hdfs|s3fs)\.
    | ^PySide6/(.*/)?(translations/|opengl32sw)
    | ^PySide6/.*plugins/(egldeviceintegrations|generic|networkinformation|tls)/
    | ^PySide6/.*plugins/imageformats/(lib)?q(?!svg|ico)
    | ^PySide6/.*plugins/platforms/(lib)?q(?!cocoa|offscreen|wayland|windows|xcb)
    | ^PySide6/.*plugins/platformthemes/libqgtk3
    """,
    re.VERBOSE,
)
LONGEST_PATH = 140
r"""Windows allows 259 characters. This leaves 119 for where the folder is unpacked, and
C:\Users\firstname.lastname\OneDrive - A Long Company Name\Downloads\Fairmark-windows-latest (1)\ takes 97."""


def trimmed(binaries, datas):
    """An unused library stays if one that is kept links to it, and otherwise takes its own needs along."""
    files = {PurePath(name).name.lower(): source for name, source, _ in binaries}

    @cache
    def needs(name):
        return {PurePath(each).name.lower() for each, _ in get_imports(files[name])} & files.keys()

    def with_needs(names):
        reached = list(names)
        for name in reached:
            reached += needs(name).difference(reached)
        return set(reached)

    unused = {PurePath(name).name.lower() for name, _, _ in binaries if _is_unused(name)}
    # On macOS a library is part of a framework, which must stay whole.
    doubtful = unused if sys.platform == "darwin" else with_needs(unused)
    gone = doubtful - with_needs(files.keys() - doubtful)
    return (
        [entry for entry in binaries if PurePath(entry[0]).name.lower() not in gone],
        [
            (name, source, kind)
            for name, source, kind in datas
            if PurePath(name).name.lower() not in gone and (kind == "SYMLINK" or not _is_unused(name))
        ],
    )


def finish(folder):
    """Python's own debugging symbols go. Those of wheels stay, since stripping can break a repaired one."""
    if sys.platform == "linux" and shutil.which("strip"):
        own = (*folder.glob("_internal/libpython*"), *folder.glob("_internal/python3*/lib-dynload/*.so"))
        subprocess.run(["strip", "--strip-debug", *own], check=True)
    files = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    longest = max((str(path.relative_to(folder.parent)) for path in files), key=len)
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    print(f"{folder}: {megabytes:,.0f} MB in {len(files):,} files; the longest path is {len(longest)}")
    if len(longest) > LONGEST_PATH:
        sys.exit(f"This path is too long to unpack on Windows: {longest}")


def _is_unused(name):
    return bool(_UNUSED.search(Path(name).as_posix()))
