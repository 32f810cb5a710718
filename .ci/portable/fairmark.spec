"""PyInstaller's recipe for the portable folder. `python .ci/launch.py build` runs it."""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from reviewer_app import VERSION
from reviewer_app.associations import KINDS

sys.path.insert(0, SPECPATH)
from trimming import MODULES, finish, trimmed

ROOT = Path(SPECPATH).parents[1]
OURS = ("data_store", "resources", "reviewer_app", "task_packs", "widgets")

# PyInstaller makes the .ico or .icns from a PNG.
icon = str(Path(workpath, "icon.png"))
drawing = QImageReader(str(ROOT / "resources" / "theme" / "icon.svg"))
drawing.setScaledSize(QSize(1024, 1024))
if not drawing.read().save(icon):
    sys.exit(f"The icon could not be drawn: {drawing.errorString()}")

found = Analysis(
    [str(ROOT / "reviewer_app" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=[
        # Features, commands, tasks and formats are found by listing their folders.
        *(module for name in OURS for module in collect_submodules(name)),
        "sqlglot.dialects.sqlite",  # Loaded by its name.
        "PySide6.QtTest",  # For the smoke test.
    ],
    datas=[
        *(file for name in (*OURS, "chainladder") for file in collect_data_files(name)),
        *copy_metadata("chainladder"),
    ],
    excludes=list(MODULES),
    runtime_hooks=[str(Path(SPECPATH, "without_numba.py"))],
    # On Linux a model's confined Python may read the libraries' folders, but not the executable.
    # Elsewhere modules are packed into it, which spares a virus scanner thousands of files.
    noarchive=sys.platform == "linux",
)
binaries, datas = trimmed(found.binaries, found.datas)
# These would run before every start and every job. The first imports nltk, which takes two seconds.
scripts = [each for each in found.scripts if not each[0].startswith(("pyi_rth_nltk", "pyi_rth_pyqtgraph"))]
modules = PYZ(found.pure)


def program(name, *, console):
    options = [("X utf8", None, "OPTION")]
    pictured = None if sys.platform == "linux" else icon
    return EXE(
        modules, scripts, options, name=name, console=console, icon=pictured, exclude_binaries=True
    )


# On Windows a program either has a console or cannot print, so the command line is a second program.
programs = (program("fairmark-cli", console=True), program("Fairmark", console=False))
folder = COLLECT(*programs, binaries, datas, name="Fairmark")
finish(Path(folder.name))

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Fairmark.app",
        icon=icon,
        version=VERSION,
        info_plist={
            "CFBundleExecutable": "Fairmark",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": title, "CFBundleTypeExtensions": [ending], "CFBundleTypeRole": "Editor"}
                for ending, title in KINDS.items()
            ],
        },
    )
