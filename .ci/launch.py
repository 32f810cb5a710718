"""Opens, tests or builds Fairmark, from a checkout, on a machine that has only Python.

    python .ci/launch.py app [FILE]
    python .ci/launch.py test [PYTEST OPTIONS]
    python .ci/launch.py build     makes the portable folder, dist/Fairmark
    python .ci/launch.py smoke     takes that folder through a review, a sitting and a report

The first run makes `.venv` and installs into it; later runs install only when pyproject.toml has changed.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(target: str) -> None:
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed{target}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing Fairmark's libraries into .venv. This takes a minute or two, once.", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", target], cwd=ROOT):
        sys.exit("The libraries could not be installed; pip's message is above.")
    stamp.write_bytes(wanted)


def main(what: str = "", *options: str) -> int | str | None:
    if sys.version_info < (3, 11):  # noqa: UP036
        return "Fairmark needs Python 3.11 or later."
    if what == "app":
        install(".")
        return subprocess.call([PYTHON, "-m", "reviewer_app", *options])
    if what == "test":
        install(".[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *options], cwd=ROOT)
    if what == "build":
        install(".[build]")
        recipe = ROOT / ".ci" / "portable" / "fairmark.spec"
        return subprocess.call([PYTHON, "-m", "PyInstaller", "--noconfirm", *options, recipe], cwd=ROOT)
    if what == "smoke":
        return subprocess.call([sys.executable, ROOT / ".ci" / "portable" / "smoke.py", *options])
    return __doc__


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
